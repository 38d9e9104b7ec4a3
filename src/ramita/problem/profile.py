"""All that is needed of a table to settle its problem."""

from collections.abc import Sequence
from dataclasses import dataclass

from ramita.messages import Note
from ramita.problem.target import LabelCounts
from ramita.table import Table
from ramita.table.profile import Profile


@dataclass(frozen=True, eq=False)
class TableProfile:
    """Of the rows that have a target."""

    names: tuple[str, ...]
    """Of all the table's columns."""
    columns: Sequence[Profile]
    """All but the target's, and perhaps not those that the user leaves out."""
    labels: LabelCounts
    dropped_rows: int
    notes: tuple[Note, ...]
    file_name: str | None = None
    sha256: str | None = None
    table: Table | None = None
    """As it was read, if it is in memory."""

    @property
    def rows(self) -> int:
        return sum(self.labels.rows.values())
