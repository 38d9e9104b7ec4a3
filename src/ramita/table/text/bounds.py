"""A laboratory's `<5` and `>100`: numbers that are known only to lie beyond a bound."""

import re
from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ramita.table.reading import Reading
from ramita.table.text.cells import Cells
from ramita.table.text.numbers import NumberForm, number_of, numbers_in

_BOUND = re.compile(r"(<=|>=|=<|=>|[<>≤≥]) *(.+)")
_SIDES = {"<": -1, ">": 1}
_PLACES_BEYOND = 3
"""`<5` is 4.999 and `<0.01` is 0.00999: nearer to the bound than the column is measured."""


@lru_cache(maxsize=4096)
def bound_of(shape: str) -> NumberForm | None:
    """The number in a tidy shape that is a bound."""
    found = _BOUND.fullmatch(shape)
    return number_of(found[2]) if found else None


def bound_shapes(cells: Cells, reading: Reading) -> set[str]:
    """To a model of version 1, a bound is a stray like any other."""
    return set() if reading.version_1 else set(filter(bound_of, cells.census))


def bounds_in(cells: Cells, decimal: str, unit: str) -> NDArray[np.float64]:
    """The value that each cell stands for; NaN where it isn't a bound."""
    bare, steps = [], []
    for shape in cells.tidy_shapes:
        found, number = _BOUND.fullmatch(shape), bound_of(shape)
        if found and number:
            exponent = number.exponents[number.mark or decimal] - _PLACES_BEYOND
            bare.append(found[2])
            steps.append(_SIDES.get(found[1], 0) * 10.0**exponent)
        else:
            bare.append("")
            steps.append(0)
    positions, distinct = cells.distinct
    values = numbers_in(replace(distinct, shapes=bare), decimal, unit)
    values += np.take(steps, distinct.codes)
    return np.array([float(f"{value:.15g}") for value in values.tolist()]).take(positions)
