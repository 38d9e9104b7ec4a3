"""Taking the fields of a date or a time out of a cell's digits, which are held as one integer."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ramita.table.text.cells import DIGIT, Cells

HALF_DAY = r"(?: ?(?P<half>[ap])\.? ?m\.?)?"


class Field(NamedTuple):
    """Its value is `digits // divisor % modulus * factor + addend`."""

    divisor: int = 1
    modulus: int = 1
    factor: int = 1
    addend: int = 0


def field_of(shape: str, found: re.Match[str], name: str, absent: int = 0) -> Field:
    """The group `name` of a match on `shape`. Its digits past the cell's 19th are in the shape."""
    if not found.groupdict().get(name):
        return Field(addend=absent)
    text = shape[found.start(name) : found.end(name)]
    held = text.count(DIGIT)
    if not held:
        return Field(addend=int(text))
    following = text.rpartition(DIGIT)[2]
    divisor = 10 ** shape.count(DIGIT, found.end(name))
    return Field(divisor, 10**held, 10 ** len(following), int(following or 0))


def fraction_unit(found: re.Match[str]) -> float:
    """What the field `fraction` counts, in seconds."""
    return 10.0 ** -len(found.groupdict().get("fraction") or "")


def by_cell(cells: Cells, by_shape: Sequence[Any]) -> NDArray[Any]:
    return np.array(by_shape).take(cells.codes)


def field_values(
    cells: Cells, by_shape: Sequence[Mapping[str, Field]], name: str
) -> NDArray[np.int64]:
    """One field of each cell. It is 0 where a shape lacks it."""
    fields = np.array([each.get(name, Field()) for each in by_shape], np.uint64)
    divisor, modulus, factor, addend = fields.take(cells.codes, axis=0).T
    values: NDArray[np.int64] = (cells.digits // divisor % modulus * factor + addend).astype(int)
    return values


def on_24_hours(hour: NDArray[np.int64], half_day: NDArray[np.str_]) -> NDArray[np.int64]:
    """`half_day` is `a` or `p` where the clock has twelve hours."""
    is_midnight, is_afternoon = (hour == 12) & (half_day == "a"), (hour < 12) & (half_day == "p")
    return np.asarray(hour - 12 * is_midnight + 12 * is_afternoon)
