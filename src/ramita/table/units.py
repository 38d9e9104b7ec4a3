"""New numbers must be on the scale that a model learnt: 12 % is 12, and 5 lb is not 5 kg."""

import numpy as np

from ramita.errors import RamitaError
from ramita.messages import _, as_flag, listed
from ramita.table.column import Column
from ramita.table.reading import Reading

SHARES = frozenset("%‰")


def check_units(column: Column, learnt: Reading) -> None:
    """Numbers from a program are taken to be on the model's scale."""
    if column.reading.stored is None:
        _check_thousands(column, learnt)
        return
    other = [unit for unit in column.reading.units if unit not in learnt.units]
    if other and learnt.units:
        raise RamitaError(
            _(
                "Column “{name}” is in {unit}, but the tree learnt it in {learnt}. Convert it or,"
                " to take the numbers as they are, name the column with {numeric}.",
                name=column.name,
                unit=other[0],
                learnt=listed(learnt.units),
                numeric=as_flag("numeric", among=[column.name]),
            )
        )
    if shares := sorted(SHARES.intersection(other)):
        raise RamitaError(
            _(
                "Column “{name}” is in {unit}, but the tree learnt it from bare numbers, so its "
                "scale is unknown. Write it as they were or, to read 12 {unit} as 12, name the "
                "column with {numeric}.",
                name=column.name,
                unit=shares[0],
                numeric=as_flag("numeric", among=[column.name]),
            )
        )
    if (unit := dropped_share(column.reading, learnt)) and _may_be_fractions(column):
        raise RamitaError(
            _(
                "The tree learnt “{name}” in {unit}, and here it has bare numbers no larger than "
                "1, which may be fractions. Write them with {unit} or, to read 0.5 as 0.5 {unit},"
                " name the column with {numeric}.",
                name=column.name,
                unit=unit,
                numeric=as_flag("numeric", among=[column.name]),
            )
        )


def _check_thousands(column: Column, learnt: Reading) -> None:
    """Unless it is told otherwise, pandas loads the whole number 2.262 as two and a bit."""
    is_grouped = learnt.stored == "number" and any("." in form for form in learnt.forms)
    if is_grouped and learnt.decimal == "," and (column.values % 1 > 0).any():
        raise RamitaError(
            _(
                "The tree learnt “{name}” with points between the thousands, and here it has "
                "decimals. Load it with the point as the thousands mark, or as text.",
                name=column.name,
            )
        )


def dropped_share(reading: Reading, learnt: Reading) -> str | None:
    """The `%` or `‰` that the model's numbers had, if these have no unit."""
    return None if reading.units else min(SHARES.intersection(learnt.units), default=None)


def _may_be_fractions(column: Column) -> bool:
    """Zero is the same on any scale."""
    return bool(0 < np.fmax.reduce(np.abs(column.values), initial=0) <= 1)
