"""A table's columns, each with a name of its own."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

from numpy.typing import NDArray

from ramita.messages import Note, _, as_flag, listed
from ramita.read.grid import Grid
from ramita.table import Reading
from ramita.table.names import distinct_names
from ramita.table.text import Cells
from ramita.table.text.cells import DIGIT, POINT, tidy

_PANDAS_INDEX = ("", "Unnamed: 0")


@dataclass(frozen=True, eq=False)
class Sheet:
    """A table whose cells are still text."""

    names: list[str]
    columns: list[Cells]
    rows: NDArray[Any]
    """Each row's number in the file."""
    header_row: int
    notes: list[Note]
    stored: dict[int, Reading] = field(default_factory=dict)
    """By position, what the file says of a column and its cells don't."""
    copies: list[Cells] = field(default_factory=list)
    """The cells to write out again, if they were asked for."""


def named_sheet(titles: list[str], body: Grid, header_row: int, notes: list[Note]) -> Sheet:
    """`titles` are as typed. An index column is set aside, unless the cells are to be copied."""
    titles = [title.replace(POINT, ".") for title in titles]
    tidied = [" ".join(tidy(title).splitlines()) for title in titles]
    shown = body.copies or body.columns
    places = [at for at, title in enumerate(tidied) if title or shown[at].census.keys() - {""}]
    may_have_index = header_row and not body.copies and len(places) > 1
    if may_have_index and _is_index(tidied[places[0]], body.columns[places[0]]):
        del places[0]
        text = _("The first column has no name and only numbers the rows, so it was set aside.")
        notes.append(Note("index_column", text))
    if len(places) == 1 and re.search(r"[ ,;|\t:]", tidied[places[0]]):
        text = _(
            "Only one column was found. If there are more, use {separator}.",
            separator=as_flag("separator"),
        )
        notes.append(Note("one_column", text))
    given = [tidied[place] or f"column_{at}" for at, place in enumerate(places, 1)]
    names = distinct_names(given)
    stored = {at: body.stored.get(place, Reading()) for at, place in enumerate(places)}
    for at, place in enumerate(places):
        if tidied[place] and titles[place] != names[at] == given[at]:
            stored[at] = replace(stored[at], stored_name=titles[place])
    return Sheet(
        names,
        [body.columns[place] for place in places],
        body.numbers.copy(),
        header_row,
        notes + _repeated_names(given, names),
        stored,
        [body.copies[place] for place in places if body.copies],
    )


def _is_index(title: str, cells: Cells) -> bool:
    if title not in _PANDAS_INDEX:
        return False
    are_whole = all(shape == "0" or set(shape) == {DIGIT} for shape in cells.census)
    return are_whole and len(cells.distinct[1]) == len(cells)


def _repeated_names(given: list[str], names: list[str]) -> list[Note]:
    if not (repeated := [title for title, uses in Counter(given).items() if uses > 1]):
        return []
    text = _(
        "Some columns share a name ({names}), so the later ones are called {renamed}.",
        names=listed(repeated, most=4),
        renamed=listed([new for new, old in zip(names, given, strict=True) if new != old], 4),
    )
    return [Note("repeated_names", text)]
