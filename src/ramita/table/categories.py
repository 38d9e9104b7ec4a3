"""Making categorical columns, whose categories never depend on the order of the rows."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ramita.table.column import Column, Label
from ramita.table.moments import iso_date

FEW_LABELS = 20
"""A program's texts are labels if they are so few, even where they look like numbers."""
# Whole numbers that span no more than this are coded by counting, which needs no sort.
_COUNTABLE_SPAN = 1 << 16


def sorted_categories(name: str, codes: NDArray[Any], labels: Sequence[Label | None]) -> Column:
    """The column whose cells are `labels[codes]`. Labels may repeat; `None` and -1 are missing."""
    distinct = {label for label in labels if label is not None}
    categories = tuple(sorted(distinct, key=lambda label: (isinstance(label, str), label)))
    position: dict[Label | None, int] = {label: at for at, label in enumerate(categories)}
    recoded = recode(codes, [position.get(label, -1) for label in labels])
    return Column(name, "categorical", recoded, categories)


def recode(codes: NDArray[Any], new_codes: Sequence[int] | NDArray[Any]) -> NDArray[np.int32]:
    """`new_codes[codes]`, where -1 stays -1."""
    recoded: NDArray[np.int32] = np.append(new_codes, -1).astype(np.int32).take(codes)
    return recoded


def numbers_as_categories(name: str, numbers: NDArray[Any]) -> Column:
    """Numbers as labels: ints where all are whole."""
    if numbers.dtype.kind in "iu" and numbers.size:
        low, high = int(numbers.min()), int(numbers.max())
        if high - low <= _COUNTABLE_SPAN and high < 2**63:
            offsets = np.subtract(numbers, low, dtype=np.intp, casting="unsafe")
            present = np.bincount(offsets) > 0
            labels = tuple(low + offset for offset in np.flatnonzero(present).tolist())
            return Column(name, "categorical", recode(offsets, present.cumsum() - 1), labels)
    distinct = np.unique(numbers)
    distinct = distinct[distinct == distinct]
    codes = np.searchsorted(distinct, numbers).astype(np.int32)
    codes[codes == len(distinct)] = -1  # NaN sorts last.
    return Column(name, "categorical", codes, _whole_if_all_are(distinct.tolist()))


def as_categorical(column: Column) -> Column:
    """Any column as labels. Dates become ISO text."""
    if column.kind == "categorical":
        return column
    if column.as_labels is not None:
        return replace(column.as_labels, name=column.name)
    coded = numbers_as_categories(column.name, column.values)
    if column.kind == "numeric":
        return replace(coded, reading=column.reading)
    dates = [iso_date(float(seconds)) for seconds in coded.categories]
    return sorted_categories(column.name, coded.values, dates)


def without_unused(column: Column) -> Column:
    """A categorical column with only the categories that its rows have."""
    present = np.bincount(column.values + 1, minlength=len(column.categories) + 1)[1:] > 0
    if present.all():
        return column
    kept = tuple(column.categories[at] for at in np.flatnonzero(present))
    return replace(column, values=recode(column.values, present.cumsum() - 1), categories=kept)


def _whole_if_all_are(numbers: list[float]) -> tuple[Label, ...]:
    if all(float(number).is_integer() for number in numbers):
        return tuple(int(number) for number in numbers)
    return tuple(numbers)
