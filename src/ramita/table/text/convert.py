"""Converting a column's cells by its spelling, and saying what that left out."""

from bisect import bisect_left

import numpy as np
from numpy.typing import NDArray

from ramita.errors import RamitaError
from ramita.messages import Note, _, listed, ngettext
from ramita.table.categories import numbers_as_categories, recode, sorted_categories
from ramita.table.column import Column
from ramita.table.reading import Reading
from ramita.table.text.bounds import bound_of, bounds_in
from ramita.table.text.cells import DIGIT, Cells, tidy
from ramita.table.text.codes import ends_in_zeros
from ramita.table.text.dates import dates_in, numbers_as_dates, zone_offsets
from ramita.table.text.markers import FORMULA_ERRORS, IN_ANY_COLUMN, MAY_MEAN_ZERO, without_markers
from ramita.table.text.numbers import number_of, numbers_in, units_and_marks
from ramita.table.text.record import recorded
from ramita.table.text.spelling import Spelling, TextColumn
from ramita.table.text.times import times_in
from ramita.table.units import dropped_share

_MOST_LABELS = 10_000


def convert(name: str, cells: Cells, spelling: Spelling) -> Column:
    """The typed column, with its reading. A cell that doesn't fit is missing: see `notes_on`."""
    column = _converted(
        name, without_markers(cells, spelling.missing, spelling.decimal or "."), spelling
    )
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
    if bounds := _bounds_among(cells, spelling):
        rows = cells.where(bounds)
        numbers[rows] = bounds_in(cells.take(rows), spelling.decimal, spelling.unit)
    return Column(name, "numeric", numbers)


def _bounds_among(cells: Cells, spelling: Spelling) -> set[str]:
    return set() if spelling.reading.version_1 else set(filter(bound_of, cells.census))


def _loses_labels(cells: Cells, reading: Reading) -> bool:
    """Whether the numbers wouldn't give the cells back, were they to turn out to be labels."""
    has_words = any(tidy(text) not in IN_ANY_COLUMN for text in reading.markers)
    is_padded = any(number.is_code for number in map(number_of, cells.census) if number)
    if not (has_words or reading.time or reading.bounds or is_padded or ends_in_zeros(cells)):
        return False
    return len(cells.take(slice(2 * _MOST_LABELS)).distinct[1]) <= _MOST_LABELS


def notes_on(source: TextColumn, spelling: Spelling, column: Column) -> list[Note]:
    """What converting `source` to `column` dropped or assumed.

    Raises if a model wants numbers or dates, and the column plainly holds something else.
    """
    notes = _error_notes(source, spelling)
    if spelling.kind == "categorical":
        return notes
    notes += (_date_notes if spelling.kind == "date" else _number_notes)(source, spelling)
    strays = strays_in(source.cells, spelling, column)
    if np.count_nonzero(strays):
        if source.spec and not source.kind:
            _refuse_another_kind(source, strays, present=int(np.count_nonzero(~column.missing)))
        notes.append(_strays_note(source, strays))
    return notes


def strays_in(cells: Cells, spelling: Spelling, column: Column) -> NDArray[np.bool_]:
    """Which of the `cells` are missing in `column` because they didn't fit."""
    absent = column.missing
    if not np.count_nonzero(absent):
        return absent
    return absent & ~without_markers(cells, spelling.missing, spelling.decimal or ".").where(
        spelling.missing
    )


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


def _refuse_another_kind(source: TextColumn, strays: NDArray[np.bool_], present: int) -> None:
    """A few strays are forgiven, as they were when the model learnt, and so is a bound like <5."""
    words = strays & source.cells.where({s for s in source.cells.census if s[:1] not in "<>≤≥"})
    if np.count_nonzero(words) <= present:
        return
    values = {"name": source.name, "cell": source.example(words)}
    if source.spec and source.spec.kind == "date":
        raise RamitaError(
            _(
                "The model needs dates in column “{name}”, but it has {cell}. "
                "To read such cells as missing, name the column with --date.",
                **values,
            )
        )
    raise RamitaError(
        _(
            "The model needs numbers in column “{name}”, but it has {cell}. "
            "To read such cells as missing, name the column with --numeric.",
            **values,
        )
    )


def _strays_note(source: TextColumn, strays: NDArray[np.bool_]) -> Note:
    return Note(
        "stray_cells",
        ngettext(
            "In “{name}”, {n:,} cell doesn't fit the column and was read as missing: {cells}.",
            "In “{name}”, {n:,} cells don't fit the column and were read as missing, "
            "such as {cells}.",
            int(np.count_nonzero(strays)),
            name=source.name,
            cells=source.examples(strays),
        ),
    )


def _number_notes(source: TextColumn, spelling: Spelling) -> list[Note]:
    units, marks = units_and_marks(frozenset(source.cells.census), spelling.unit)
    if spelling.reading.time:
        return []
    notes = _word_notes(source, spelling)
    if units:
        text = _(
            "In “{name}”, the numbers were read without their unit: {units}.",
            name=source.name,
            units=listed(units, most=4),
        )
        notes.append(Note("unit_dropped", text))
    if "%" in units and (bare := _without_unit(source.cells)):
        text = _(
            "“{name}” has percentages, where 12 % is 12, and also {cell}, which was read as it is.",
            name=source.name,
            cell=source.example(source.cells.where(bare)),
        )
        notes.append(Note("mixed_percentages", text))
    if (share := dropped_share(spelling.reading, source.learnt)) and _without_unit(source.cells):
        text = _(
            "The tree learnt “{name}” in {unit}, so {cell} was taken to be in {unit} too.",
            name=source.name,
            unit=share,
            cell=source.example(source.cells.where(_without_unit(source.cells))),
        )
        notes.append(Note("unit_assumed", text))
    if len(marks) > 1:
        text = _("“{name}” has both decimal points and decimal commas.", name=source.name)
        notes.append(Note("mixed_decimal_marks", text))
    return notes


def _error_notes(source: TextColumn, spelling: Spelling) -> list[Note]:
    cells = source.cells
    if len(cells.shapes) > _MOST_LABELS or FORMULA_ERRORS.isdisjoint(cells.census):
        return []
    if not (rows := cells.where(FORMULA_ERRORS & spelling.missing)).any():
        return []
    text = ngettext(
        "In “{name}”, {n:,} cell has a spreadsheet's error and was read as missing: {cells}.",
        "In “{name}”, {n:,} cells have a spreadsheet's error and were read as missing, "
        "such as {cells}.",
        int(np.count_nonzero(rows)),
        name=source.name,
        cells=source.examples(rows),
    )
    return [Note("error_cells", text)]


def _word_notes(source: TextColumn, spelling: Spelling) -> list[Note]:
    cells, notes = source.cells, []
    if bounds := _bounds_among(cells, spelling):
        text = _(
            "In “{name}”, a bound was read as a number just beyond it: {cells}.",
            name=source.name,
            cells=source.examples(cells.where(bounds)),
        )
        notes.append(Note("bounds", text))
    words = {shape for shape in cells.census if shape.casefold() in MAY_MEAN_ZERO}
    words = words.intersection(spelling.missing).difference(
        spelling.reading.missing, source.learnt.missing
    )
    if words:
        rows = cells.where(words)
        text = ngettext(
            "In “{name}”, {n:,} cell was read as missing, not as 0: {cells}.",
            "In “{name}”, {n:,} cells were read as missing, not as 0, such as {cells}.",
            int(np.count_nonzero(rows)),
            name=source.name,
            cells=source.examples(rows),
        )
        notes.append(Note("missing_or_zero", text))
    return notes


def _without_unit(cells: Cells) -> set[str]:
    """Zero is left out: it is the same on any scale."""
    return {s for s in cells.census if DIGIT in s and (number := number_of(s)) and not number.unit}


def _date_notes(source: TextColumn, spelling: Spelling) -> list[Note]:
    if spelling.decimal and not source.kind:
        text = _(
            "“{name}” has numbers that were read as dates, such as {cell}. "
            "If they aren't, name it with --numeric.",
            name=source.name,
            cell=source.example(source.cells.digits > 0),
        )
        return [Note("numbers_as_dates", text)]
    if last := spelling.reading.last_year:
        text = _(
            "In “{name}”, years of two digits were read as {first} to {last}.",
            name=source.name,
            first=last - 99,
            last=last,
        )
        return [Note("short_years", text)]
    return []
