"""Rows below the data that aren't data: totals, sources and notes."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ramita.read.grid import Grid
from ramita.table.matching import folded
from ramita.table.text import Cells
from ramita.table.text.markers import is_marker
from ramita.table.text.numbers import number_of, numbers_in
from ramita.table.text.survey import is_quantity

_LONGEST_FOOTER = 30
_FEW_VALUES = 10
_TOTAL = r"(grand? |sub|suma )?total(e?s)?( general(es)?)?|suma?|promedio|average"
_ONLY_TOTAL = re.compile(rf"({_TOTAL}):?")
_STARTS_AS_TOTAL = re.compile(rf"({_TOTAL})\b")
_REMARK = re.compile(r"(fuentes?|sources?|notas?|notes?|elaboracion( propia)?) ?[:.]|\*+ ?\w|©")


def data_rows(body: Grid, width: int, labels: Sequence[int] = ()) -> int:
    """How many of the rows below the header are data. `body` has no empty rows.

    A row that has a label in each of the columns `labels` is data, whatever else it has.
    """
    end = len(body)
    earliest = max(1, end - _LONGEST_FOOTER)
    for at in range(end - 1, earliest - 1, -1):
        is_sparse = body.filled[at] <= max(1, width // 2)
        if _is_labelled(body, at, labels):
            break
        if _is_footer(body, at, width):
            if all(body.filled[at + 1 : end] <= max(1, width // 2)):
                end = at  # What follows a total or a source is more of the same.
        elif not is_sparse:
            break
    return end


def _is_labelled(body: Grid, at: int, labels: Sequence[int]) -> bool:
    """A number that no other row has may be a sum, and such a word, alone, may be `Total`."""
    texts = {column: body.columns[column].text(at) for column in labels}
    if not texts or not all(texts.values()):
        return False
    new = [column for column in labels if not body.recurs(at, column)]
    are_words = not any(_has_number(body, at, column) for column in new)
    is_caption = any(_STARTS_AS_TOTAL.match(folded(texts[column])) for column in new)
    return not new or (are_words and body.filled[at] > 1 and not (is_caption and new == labels))


def _is_footer(body: Grid, at: int, width: int) -> bool:
    row = body.row(at)
    places = [column for column, text in enumerate(row) if text]
    if not places:
        return False
    place = next((c for c in places if _ONLY_TOTAL.fullmatch(folded(row[c]))), places[0])
    cells, text = body.columns[place], folded(row[place])
    if is_marker(text) or _has_number(body, at, place):
        return _is_bare_total(body, at, row)
    filled = len(places)
    is_total = _ONLY_TOTAL.fullmatch(text) or (_STARTS_AS_TOTAL.match(text) and filled < width)
    is_remark = _REMARK.match(text) and (filled < width or width == 1 or body.lengths[at] != width)
    stands_apart = body.numbers[at] > body.numbers[at - 1] + 1 or body.lengths[at] < width
    is_alone = filled == 1 and width > 1
    if not (is_total or is_remark or is_alone):
        return False
    if cells.take(slice(at)).equal_to(row[place]).any():
        return False  # A value of its column, like any other.
    if not _ONLY_TOTAL.fullmatch(text) and any(_is_known_label(body, at, c) for c in places):
        return False  # A firm called Total Fitness, with the labels that other firms have.
    if is_total:
        looks_apart = filled < width or _is_numeric(cells) or bool(stands_apart)
        return (looks_apart and place == places[0]) or _adds_up(body, at)
    return bool(is_remark or stands_apart or _is_numeric(cells) or len(text.split()) > 5)


def _has_number(body: Grid, at: int, column: int) -> bool:
    cells = body.columns[column]
    return is_quantity(cells.tidy_shapes[cells.codes[at]])


def _is_known_label(body: Grid, at: int, column: int) -> bool:
    """Whether the cell is a word that other rows have, or one of a few numbers, such as 0 and 1."""
    cells = body.columns[column]
    if is_marker(cells.text(at)) or not body.recurs(at, column):
        return False
    few = min(_FEW_VALUES, len(body) / 2)
    return (
        not _has_number(body, at, column) or len(cells.take(slice(-1000, None)).distinct[1]) <= few
    )


def _is_numeric(cells: Cells) -> bool:
    numbers = sum(count for shape, count in cells.census.items() if is_quantity(shape))
    return numbers > (len(cells) - cells.census.get("", 0)) / 2


def _is_bare_total(body: Grid, at: int, row: list[str]) -> bool:
    """Whether the row has no label, and only the sums of the rows above."""
    shapes = [cells.shapes[cells.codes[at]].strip() for cells in body.columns]
    is_bare = all(number_of(shape) for shape in shapes if shape) and not all(row)
    return is_bare and at > 3 and _adds_up(body, at, every=True)


def _adds_up(body: Grid, at: int, *, every: bool = False) -> bool:
    """Whether some number in the row, or `every` one, is the sum of several above it."""
    sums = []
    for cells in body.columns:
        if number_of(cells.shapes[cells.codes[at]].strip()):
            readings = (numbers_in(cells.take(slice(at + 1)), mark) for mark in ".,")
            sums.append(any(_ends_with_its_sum(numbers) for numbers in readings))
            if sums[-1] != every:
                break
    return bool(sums) and sums[-1]


def _ends_with_its_sum(numbers: NDArray[np.float64]) -> bool:
    above = np.nan_to_num(numbers[:-1])
    is_sum = np.isclose(above.sum(), numbers[-1], rtol=1e-3, atol=0)
    return bool(is_sum and np.count_nonzero(above) > 1)
