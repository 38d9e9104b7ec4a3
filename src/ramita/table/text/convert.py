"""Converting a column's cells by its spelling."""

import re
from bisect import bisect_left
from functools import partial

import numpy as np

from ramita.table.categories import numbers_as_categories, recode, sorted_categories
from ramita.table.column import Column
from ramita.table.deferred import DeferredColumn
from ramita.table.reading import Reading
from ramita.table.text.bounds import bound_shapes, bounds_in
from ramita.table.text.cells import Cells, tidy
from ramita.table.text.codes import ends_in_zeros
from ramita.table.text.dates import dates_in, numbers_as_dates, zone_offsets
from ramita.table.text.markers import IN_ANY_COLUMN, without_markers
from ramita.table.text.numbers import number_of, numbers_in
from ramita.table.text.record import recorded, recorded_names
from ramita.table.text.spelling import Spelling
from ramita.table.text.times import times_in

_MOST_LABELS = 10_000


def convert(name: str, cells: Cells, spelling: Spelling) -> Column:
    """The typed column, with its reading. A cell that doesn't fit is missing: see `notes_on`."""
    kept = without_markers(cells, spelling.missing, spelling.decimal or ".")
    if kept is cells and _are_names(cells, spelling):
        reading = recorded_names(spelling, cells)
        return DeferredColumn.of(name, reading, partial(_labels, name, cells, spelling))
    column = _converted(name, kept, spelling)
    reading, as_labels = recorded(spelling, cells, column), None
    if column.kind == "numeric" and _loses_labels(cells, reading):
        markers = IN_ANY_COLUMN.union(reading.missing)
        as_text = Spelling("categorical", markers, reading=Reading(missing=reading.missing))
        as_labels = convert(name, cells, as_text)
    values, categories = column.values, column.categories
    return Column(
        name,
        column.kind,
        values,
        categories,
        reading,
        as_labels=as_labels,
        wall_clock=column.wall_clock,
    )


def _are_names(cells: Cells, spelling: Spelling) -> bool:
    """Whether they are text, need no tidying, and mostly differ."""
    if spelling.kind != "categorical" or spelling.decimal or spelling.merged:
        return False
    # A marker with digits is more than a shape, and takes the rows to find.
    has_digits = any(re.search("[1-9]", marker) for marker in spelling.missing - IN_ANY_COLUMN)
    mostly_differ = len(cells.shapes) > len(cells) // 2 + _MOST_LABELS and len(cells) > _MOST_LABELS
    return mostly_differ and cells.are_plain and not has_digits


def _converted(name: str, cells: Cells, spelling: Spelling) -> Column:
    reading = spelling.reading
    if reading.time:
        return Column(name, "numeric", times_in(cells, reading.minutes_first))
    if spelling.kind == "categorical" and not spelling.decimal:
        return _labels(name, cells, spelling)
    if not spelling.decimal:
        local = dates_in(cells, spelling.day_first, last_year=reading.last_year)
        if reading.zone:
            return Column(name, "date", local - zone_offsets(cells), wall_clock=local)
        return Column(name, "date", local)
    if spelling.kind == "date":
        positions, distinct = cells.distinct
        dates = numbers_as_dates(numbers_in(distinct, spelling.decimal))
        return Column(name, "date", dates.take(positions))
    numbers = numbers_in(cells, spelling.decimal, spelling.unit)
    if spelling.kind == "categorical":
        return numbers_as_categories(name, numbers)
    if bounds := bound_shapes(cells, reading):
        rows = cells.where(bounds)
        numbers[rows] = bounds_in(cells.take(rows), spelling.decimal, spelling.unit)
    return Column(name, "numeric", numbers)


def _loses_labels(cells: Cells, reading: Reading) -> bool:
    """Whether the numbers wouldn't give the cells back, were they to turn out to be labels."""
    has_words = any(tidy(text) not in IN_ANY_COLUMN for text in reading.markers)
    is_padded = any(number.is_code for number in map(number_of, cells.census) if number)
    has_signs = reading.time or reading.bounds or reading.units
    if not (has_words or has_signs or is_padded or ends_in_zeros(cells)):
        return False
    return len(cells.take(slice(2 * _MOST_LABELS)).distinct[1]) <= _MOST_LABELS


def _labels(name: str, cells: Cells, spelling: Spelling) -> Column:
    positions, texts = cells.texts()
    if spelling.merged:
        labels = [
            None if text in spelling.missing else spelling.merged.get(text, text) for text in texts
        ]
        return sorted_categories(name, positions, labels)
    # There may be a million names: the few markers are sought among them, and not the reverse.
    places = {bisect_left(texts, marker) for marker in spelling.missing}
    gone = [at for at in places if at < len(texts) and texts[at] in spelling.missing]
    if gone:
        is_kept = np.ones(len(texts), bool)
        is_kept[gone] = False
        positions = recode(positions, np.where(is_kept, is_kept.cumsum() - 1, -1))
        for at in sorted(gone, reverse=True):
            del texts[at]
    return Column(name, "categorical", positions, tuple(texts))
