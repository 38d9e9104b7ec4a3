"""What one run of the app holds.

Each change makes a new draft, with an address of its own, and leaves the old one as it was. That
is all there is to undo, to the browser's Back and Reload, and to keeping two tabs apart.
"""

from dataclasses import dataclass
from secrets import token_urlsafe
from threading import Event

from ramita.app.choices import Choices
from ramita.app.jobs import Jobs
from ramita.app.steps import Steps
from ramita.app.uploads import Upload

_MOST_RECENT = 6


@dataclass(frozen=True, eq=False)
class Draft:
    name: str
    choices: Choices
    previous: "Draft | None"
    """The one that it was made from."""
    made_on: str
    """The page where that was done, to go back to."""
    opens_on: str
    """The page that it was first shown on."""

    @property
    def learnt_in(self) -> "Draft | None":
        """For new rows, the draft whose tree they were given to, if it was grown in this run."""
        earlier: Draft | None = self
        while earlier is not None and earlier.choices.model is not None:
            earlier = earlier.previous
        return earlier


class Workspace:
    def __init__(self) -> None:
        self.drafts: dict[str, Draft] = {}
        self.refused: set[Draft] = set()
        """Those that led to an error, which are not offered to go on with."""
        self.jobs, self.steps = Jobs(), Steps()
        self.given: Upload | None = None
        """The file named on the command line."""
        self.closed = Event()

    def add(self, choices: Choices, previous: Draft | None, made_on: str, opens_on: str) -> Draft:
        draft = Draft(token_urlsafe(6), choices, previous, made_on, opens_on)
        self.drafts[draft.name] = draft
        return draft

    def recent(self) -> list[Draft]:
        """The last draft of each of the last few files, latest first."""
        last: dict[object, Draft] = {}
        for draft in reversed(list(self.drafts.values())):
            if draft not in self.refused:
                last.setdefault(draft.choices.upload or draft.choices.model, draft)
        return list(last.values())[:_MOST_RECENT]

    def close(self) -> None:
        self.jobs.close()
        for upload in {self.given, *(draft.choices.upload for draft in self.drafts.values())}:
            if upload is not None:
                upload.close()
