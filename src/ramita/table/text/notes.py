"""Saying what converting a column left out, or assumed."""

import numpy as np
from numpy.typing import NDArray

from ramita.errors import RamitaError
from ramita.messages import Note, _, as_flag, listed, ngettext
from ramita.table.column import Column
from ramita.table.text.bounds import bound_shapes
from ramita.table.text.cells import DIGIT, Cells
from ramita.table.text.markers import FORMULA_ERRORS, MAY_MEAN_ZERO, without_markers
from ramita.table.text.numbers import number_of, units_and_marks
from ramita.table.text.spelling import Spelling, TextColumn
from ramita.table.units import dropped_share

_MOST_SHAPES = 10_000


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


def _refuse_another_kind(source: TextColumn, strays: NDArray[np.bool_], present: int) -> None:
    """A few strays are forgiven, as they were when the model learnt, and so is a bound like <5."""
    words = strays & source.cells.where({s for s in source.cells.census if s[:1] not in "<>≤≥"})
    if np.count_nonzero(words) <= present:
        return
    values = {"name": source.name, "cell": source.example(words)}
    if source.spec and source.spec.kind == "date":
        raise RamitaError(
            _(
                "The model needs dates in column “{name}”, but it has {cell}. To read such cells "
                "as missing, name the column with {date}.",
                date=as_flag("date", among=[values["name"]]),
                **values,
            )
        )
    raise RamitaError(
        _(
            "The model needs numbers in column “{name}”, but it has {cell}. To read such "
            "cells as missing, name the column with {numeric}.",
            numeric=as_flag("numeric", among=[values["name"]]),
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
    units, marks = units_and_marks(source.cells.shapes_in_use, spelling.unit)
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
    if len(cells.shapes) > _MOST_SHAPES or FORMULA_ERRORS.isdisjoint(cells.census):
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
    if bounds := bound_shapes(cells, spelling.reading):
        text = _(
            "In “{name}”, a value written as a limit was read as a number just past that limit: "
            "{cells}.",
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
            "“{name}” has numbers that were read as dates, such as {cell}. If they aren't, "
            "name it with {numeric}.",
            name=source.name,
            cell=source.example(source.cells.digits > 0),
            numeric=as_flag("numeric", among=[source.name]),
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
