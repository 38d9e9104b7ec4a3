"""What one column's own cells say: its kind, and which decimal marks or date orders they show."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from ramita.table.column import Kind
from ramita.table.matching import words_of
from ramita.table.text.bounds import bound_of
from ramita.table.text.cells import DIGIT, Cells
from ramita.table.text.codes import are_number_codes, are_versions, ends_in_zeros
from ramita.table.text.dates import date_of, dates_in, numbers_as_dates
from ramita.table.text.markers import IN_ANY_COLUMN, markers_of, usual_markers, without_markers
from ramita.table.text.numbers import NumberForm, number_of, numbers_in, units_and_marks
from ramita.table.text.spelling import Hints, TextColumn
from ramita.table.text.times import are_times, time_of, times_in

_MANY_SHAPES = 2_000
_SAMPLED_SHAPES = 300
_MANY_VALUES = 12
_FEW_STRAY_SHAPES = 5
_VALUES_BETWEEN_BOUNDS = 4
_DATE_WORD = re.compile(r"(?<![a-z])(fecha|date|dob)(?![a-z])")


@dataclass(frozen=True)
class Survey:
    column: TextColumn
    kind: Kind
    numbers: dict[str, NumberForm]
    """Its shapes that are numbers, if its cells are written as numbers."""
    unit: str = ""
    is_mixed: bool = False
    """Whether it is mostly numbers, and yet is better read as labels."""
    is_time: bool = False

    @property
    def units(self) -> tuple[str, ...]:
        return units_and_marks(frozenset(self.numbers), self.unit)[0]

    @cached_property
    def marks(self) -> frozenset[str]:
        return units_and_marks(frozenset(self.numbers), self.unit)[1]

    @property
    def doubtful(self) -> list[str]:
        """Its shapes that are worth something else under each decimal mark."""
        return [shape for shape, number in self.numbers.items() if number.is_ambiguous]


def survey(column: TextColumn, hints: Hints) -> Survey:
    wanted = column.spec.kind if column.spec else column.kind
    if wanted in (None, "categorical") and _is_free_text(column.cells):
        return Survey(column, "categorical", {})
    if (
        wanted is None
        and not hints.missing_for(column.name)
        and not _is_named_as_a_date(column.name)
    ):
        plain = _plain_numbers(column.cells.shapes_in_use)
        if plain and not are_versions(column.cells):
            return Survey(column, "numeric", plain)
    markers = markers_of(column, hints, quantities=True)
    cells = without_markers(column.cells, markers)
    census = {shape: count for shape, count in cells.census.items() if shape not in markers}
    numbers, unit = _numbers_among(census, column.learnt.units)
    if wanted == "categorical":
        are_numbers = _are_number_labels(column, cells, census, numbers)
        return Survey(column, wanted, numbers if are_numbers else {})
    if wanted == "date" and any(map(date_of, census)):
        return Survey(column, wanted, {})
    may_be_times = column.learnt.time if column.spec else wanted != "date"
    times = are_times(census) if may_be_times else set()
    if times and (column.spec or _most_fit(cells, census, times, times_in)):
        return Survey(column, "numeric", {}, is_time=True)
    if wanted:
        return Survey(column, wanted, numbers | _bounds_among(census, unit), unit)
    return _guess(column, cells, census, numbers, unit)


def _guess(
    column: TextColumn,
    cells: Cells,
    census: dict[str, int],
    numbers: dict[str, NumberForm],
    unit: str,
) -> Survey:
    if not census:  # Nothing but markers: two different ones, such as None and -, are labels.
        labels = cells.census.keys() - usual_markers(cells, quantities=False)
        return Survey(column, "categorical" if labels else "numeric", {})
    measured = numbers | _bounds_among(census, unit)
    if not numbers or not _most(census, measured) or are_number_codes(column.name, cells, numbers):
        dated = {shape for shape in census if date_of(shape)}
        kind: Kind = "date" if _most_fit(cells, census, dated, _dates_either_way) else "categorical"
        return Survey(column, kind, {}, is_mixed=_are_in_several_units(cells, census))
    if (len(numbers) < len(census) or unit) and not _are_measurements(cells, census, numbers):
        return Survey(column, "categorical", {}, is_mixed=not (unit or _are_codes(census, numbers)))
    is_date = _is_named_as_a_date(column.name) and _numbers_are_dates(cells)
    return Survey(column, "date" if is_date else "numeric", measured, unit)


def _bounds_among(census: dict[str, int], unit: str) -> dict[str, NumberForm]:
    return {s: bound for s in census if (bound := bound_of(s)) and bound.word in ("", unit)}


def _is_free_text(cells: Cells) -> bool:
    """A quick way out for names and identifiers, of which each cell may have its own shape."""
    if len(cells.shapes) <= _MANY_SHAPES:
        return False
    common = np.flatnonzero(cells.counts > len(cells) / 100).tolist()
    if any(is_quantity(cells.shapes[code].strip()) for code in common):
        return False
    codes = range(1, len(cells.shapes), len(cells.shapes) // _SAMPLED_SHAPES)
    return sum(is_quantity(cells.shapes[code].strip()) for code in codes) < len(codes) / 100


@lru_cache(maxsize=1024)
def _plain_numbers(shapes: frozenset[str]) -> dict[str, NumberForm]:
    """A quick way out for the columns of a wide table; empty if any shape needs a closer look."""
    numbers = {shape: number for shape in shapes if (number := number_of(shape))}
    is_plain = not any(number.unit or number.is_code for number in numbers.values())
    return numbers if is_plain and shapes.difference(numbers) <= IN_ANY_COLUMN else {}


def is_quantity(shape: str) -> bool:
    return bool(number_of(shape) or date_of(shape) or time_of(shape) or bound_of(shape))


def _numbers_among(
    census: dict[str, int], learnt: Collection[str]
) -> tuple[dict[str, NumberForm], str]:
    """The shapes that are numbers, and their unit.

    A word counts if a model has `learnt` it, or if it is the only one and most cells have it.
    """
    numbers = {shape: number for shape in census if (number := number_of(shape))}
    words: Counter[str] = Counter()
    for shape, number in numbers.items():
        if number.word:
            words[number.word] += census[shape]
    is_clear = len(words) == 1 and 2 * words.total() > sum(census.values())
    unit = next((word for word in words if is_clear or word in learnt), "")
    return {shape: number for shape, number in numbers.items() if number.word in ("", unit)}, unit


def _most(census: dict[str, int], some: dict[str, NumberForm]) -> bool:
    return 2 * sum(map(census.__getitem__, some)) >= sum(census.values())


def _are_measurements(cells: Cells, census: dict[str, int], numbers: dict[str, NumberForm]) -> bool:
    """Whether the cells that aren't numbers are strays, and not labels like the 3+ of 0, 1, 2."""
    count = sum(census[shape] for shape in numbers)
    stray_share = 1 - count / sum(census.values())
    words = [shape for shape in census if shape not in numbers and not bound_of(shape)]
    if stray_share > 0.1 and len(words) > _FEW_STRAY_SHAPES:
        return False
    values = len(cells.take(cells.where(numbers)).distinct[1])
    if not words and stray_share and values >= _VALUES_BETWEEN_BOUNDS:
        return True
    return 0 < stray_share <= 0.01 or values > _MANY_VALUES or values >= max(3, 0.6 * count)


def _are_in_several_units(cells: Cells, census: dict[str, int]) -> bool:
    """As 5 kg and 300 g are, if they are too many to be meant as labels."""
    measured = {shape: n for shape in census if (n := number_of(shape)) and n.word}
    return _most(census, measured) and len(cells.distinct[1]) > _MANY_VALUES


def _are_codes(census: dict[str, int], numbers: dict[str, NumberForm]) -> bool:
    """Whether the cells that aren't numbers are of many forms like PC 17599, as in a ticket."""
    others = census.keys() - numbers.keys()
    lettered = sum(shape[0].isalpha() and shape.endswith(DIGIT) for shape in others)
    return lettered > max(_FEW_STRAY_SHAPES, 0.8 * len(others))


def _are_number_labels(
    column: TextColumn, cells: Cells, census: dict[str, int], numbers: dict[str, NumberForm]
) -> bool:
    """Whether labels lose nothing as numbers, as 1 and 1.0 don't, and 007 and 3.10 would."""
    if len(numbers) < len(census) or any(number.unit for number in numbers.values()):
        return False
    if column.spec:
        return not any(isinstance(label, str | bool) for label in column.spec.categories)
    return not (any(number.is_code for number in numbers.values()) or ends_in_zeros(cells))


def _most_fit(
    cells: Cells,
    census: dict[str, int],
    shapes: Collection[str],
    values_in: Callable[[Cells], NDArray[np.float64]],
) -> bool:
    """Whether most cells have these `shapes`, and few of those are impossible, as 31/31/2024 is."""
    count, total = sum(census[shape] for shape in shapes), sum(census.values())
    few_strays = len(census) - len(shapes) <= _FEW_STRAY_SHAPES
    if count < (0.5 if few_strays else 0.9) * total:
        return False
    distinct = cells.distinct[1]
    shaped = int(distinct.where(shapes).sum())
    unreal = shaped - np.count_nonzero(~np.isnan(values_in(distinct)))
    return bool(unreal <= shaped / 10 or (unreal == 1 and shaped > 3))


def _dates_either_way(cells: Cells) -> NDArray[np.float64]:
    return np.fmax(dates_in(cells, day_first=True), dates_in(cells, day_first=False))


def _is_named_as_a_date(name: str) -> bool:
    return bool(_DATE_WORD.search(words_of(name)))


def _numbers_are_dates(cells: Cells) -> bool:
    numbers = numbers_in(cells.distinct[1])
    return not np.isnan(numbers_as_dates(numbers[~np.isnan(numbers)])).any()
