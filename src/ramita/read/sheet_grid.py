"""The cells of a workbook's sheet, as text."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime
from typing import Any

import numpy as np
from python_calamine import CalamineSheet

from ramita.messages import Note, ngettext
from ramita.messages.quoting import quoted_cell
from ramita.read.grid import Grid
from ramita.read.number_formats import as_percent, as_shown, is_percent
from ramita.read.stored import cell_text
from ramita.read.styles import Styles
from ramita.table import Reading
from ramita.table.text import Cells


def sheet_grid(sheet: CalamineSheet, styles: Styles, *, keep_all: bool) -> Grid:
    rows, (top, left) = sheet.to_python(), sheet.start or (0, 0)
    for column, errors in styles.errors.items():
        for row in errors:  # In an ods file, an error has a value: 0, or its own text.
            if 0 <= row - top < len(rows) and 0 <= column - left < sheet.width:
                rows[row - top][column - left] = ""
    _fill_merged(rows, sheet)
    columns, copies, stored = [], [], {}
    for place, values in enumerate(zip(*rows, strict=True)):
        formats = {row - top: code for row, code in styles.formats[place + left].items()}
        errors = {row - top: text for row, text in styles.errors[place + left].items()}
        stored[place] = _stored_as(values, formats.values())
        columns.append(_cells(values, _percent_text if stored[place].scale != 1 else cell_text))
        if keep_all:
            copies.append(_as_shown(values, formats, errors) if formats or errors else columns[-1])
    filled, reach = np.zeros((2, len(rows)), np.int64)
    for place, cells in enumerate(columns, 1):
        has_value = ~cells.where({""})
        filled += has_value
        reach[has_value] = place
    numbers, lengths = np.arange(len(rows)) + top + 1, np.full(len(rows), len(columns))
    return Grid(columns, numbers, lengths, filled, reach, copies, stored)


def error_notes(styles: Styles) -> list[Note]:
    cells = sorted((row, at, text) for at, of in styles.errors.items() for row, text in of.items())
    notes = []
    if errors := [(row, text) for row, _column, text in cells if text]:
        message = ngettext(
            "{n:,} cell has an error, “{error}” in row {row}, and was read as missing.",
            "{n:,} cells have errors, such as “{error}” in row {row}, and were read as missing.",
            len(errors),
            error=quoted_cell(errors[0][1]),
            row=errors[0][0] + 1,
        )
        notes.append(Note("error_cells", message))
    if unsaved := [row for row, _column, text in cells if not text]:
        message = ngettext(
            "{n:,} formula, in row {row}, has no saved result and was read as missing. "
            "Open the workbook and save it.",
            "{n:,} formulas, from row {row}, have no saved result and were read as missing. "
            "Open the workbook and save it.",
            len(unsaved),
            row=unsaved[0] + 1,
        )
        notes.append(Note("unsaved_formulas", message))
    return notes


def _fill_merged(rows: list[list[Any]], sheet: CalamineSheet) -> None:
    """A value merged down a column belongs to each of its rows, but only the first has it."""
    top, left = sheet.start or (0, 0)
    for (first, column), (last, last_column) in sheet.merged_cell_ranges or ():
        if column == last_column and first >= top and 0 <= column - left < sheet.width:
            merged = rows[first - top : last - top + 1]
            for row in merged[1:]:
                if row.count("") < len(row):  # A title may be merged over empty rows.
                    row[column - left] = merged[0][column - left]


def _stored_as(values: Sequence[Any], formats: Iterable[str]) -> Reading:
    """A sheet stores 12 % as 0.12 and saves it in CSV as `12%`. Both must be read as 12.

    If most of a column's numbers are shown as percentages, all are read so: it has one scale.
    """
    types, percentages = Counter(map(type, values)), sum(map(is_percent, formats))
    if percentages and 2 * percentages >= types[int] + types[float]:
        return Reading(stored="number", scale=100)
    dates = types[date] + types[datetime]
    are_dates = dates and 2 * dates >= len(values) - values.count("")
    return Reading(stored="date" if are_dates else None)


def _cells(values: Sequence[Any], text_of: Callable[[Any], str]) -> Cells:
    keys = list(zip(map(type, values), values, strict=True))  # True equals 1, and mustn't here.
    position = {key: at for at, key in enumerate(dict.fromkeys(keys))}
    rows = np.fromiter(map(position.__getitem__, keys), np.intp, len(keys))
    return Cells.of(text_of(value) for _type, value in position).take(rows)


def _as_shown(values: Sequence[Any], formats: dict[int, str], errors: dict[int, str]) -> Cells:
    return Cells.of(
        as_shown(value, formats[row])
        if row in formats and _is_number(value)
        else errors.get(row) or cell_text(value)
        for row, value in enumerate(values)
    )


def _is_number(value: object) -> bool:
    return type(value) in (int, float)


def _percent_text(value: Any) -> str:
    return as_percent(value) if _is_number(value) else cell_text(value)
