"""A part: rows that a worker has in memory at once, before their text is typed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Protocol

from numpy.typing import NDArray

from ramita.errors import RamitaError
from ramita.messages import Note, _
from ramita.read.options import ReadOptions
from ramita.table import Column, Source
from ramita.table.text import Cells

# Every pass opens and maps each part, so they are as large as a worker of 512 MB can well hold.
_NUMBERS_IN_A_PART = 6_000_000
_NUMBERS_AS_LARGE_AS_A_TEXT = 3
_MOST_NOTES_ALIKE = 3


@dataclass(frozen=True, eq=False)
class Part:
    origin: str
    """The file or partition, as the user knows it."""
    names: Sequence[str]
    """All the origin's columns."""
    rows: Sequence[int] | NDArray[Any]
    """Each row's number in the origin."""
    cells: dict[str, Cells] = field(default_factory=dict)
    """The columns that are still to be typed."""
    columns: dict[str, Column] = field(default_factory=dict)
    """Those that came typed."""
    texts: Sequence[str] = ()
    """Those of `columns` that are plain text, and may hold numbers or dates."""
    copies: dict[str, Cells] = field(default_factory=dict)
    """The cells to write out again, if they were asked for."""
    stored_names: Mapping[str, str | None] = field(default_factory=dict)
    """Of the `cells`: see `Reading`."""
    source: Source | None = None
    notes: Sequence[Note] = ()


class Piece(Protocol):
    """A stretch of a table that can be read without the rest."""

    @property
    def cells(self) -> int:
        """Roughly how many it has."""

    def parts(self, reading: ReadOptions, wanted: Sequence[str] | None) -> Iterator[Part]:
        """The `wanted` columns that it has. With `None`, its text, in at least one part."""


def rows_in_a_part(columns: Sequence[str], texts: Sequence[str]) -> int:
    width = len(columns) + (_NUMBERS_AS_LARGE_AS_A_TEXT - 1) * len({*columns} & {*texts})
    return min(max(_NUMBERS_IN_A_PART // max(width, 1), 64), 1 << 18)


@contextmanager
def naming(origin: str) -> Iterator[None]:
    """Make an error say which file it is about."""
    try:
        yield
    except RamitaError as error:
        if origin in str(error):
            raise
        raise RamitaError(_("In {file}: {message}", file=origin, message=error.args[0])) from None


def notes_from(origin: str, notes: Iterable[Note]) -> list[Note]:
    return [Note(n.code, _("In {file}: {message}", file=origin, message=n.message)) for n in notes]


def first_notes(notes: Iterable[Note]) -> list[Note]:
    """A thousand files may each have the same to say."""
    by_code: dict[str, list[Note]] = {}
    for note in dict.fromkeys(notes):
        by_code.setdefault(note.code, []).append(note)
    return [note for alike in by_code.values() for note in alike[:_MOST_NOTES_ALIKE]]
