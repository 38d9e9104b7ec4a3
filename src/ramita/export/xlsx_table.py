"""Columns as a workbook. A cell is a number or a date only if it then looks as it did."""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, timedelta
from decimal import Decimal
from functools import cache, partial
from pathlib import Path

from ramita.errors import RamitaError
from ramita.export.spreadsheet import SheetColumn
from ramita.export.xlsx_file import new_workbook, write_text
from ramita.messages import _
from ramita.table import Source
from ramita.table.moments import DAY, EXCEL_1970, as_seconds
from ramita.table.text.cells import POINT

Stored = tuple[str | float | bool, str]
"""A cell's value, and its number format."""

_SHEET_ROWS, _SHEET_COLUMNS, _SHEET_CELL = 1_048_576, 16_384, 32_767
_DIGITS_KEPT, _DIGITS_SHOWN = 15, 11
_FIRST_TRUE_DAY = datetime(1900, 3, 1)
_NUMBERS = {
    mark: re.compile(
        rf"(?P<whole>-?(0|[1-9][0-9]*|[1-9][0-9]{{0,2}}(?P<groups>\{group}[0-9]{{3}})+))"
        rf"([{mark}{POINT}](?P<fraction>[0-9]+))?(?P<exponent>e[-+][0-9]{{2,3}})?(?P<percent> ?%)?"
    )
    for mark, group in (".,", ",.")
}
_CODE = re.compile(rf"0[\d\0]+|[\d\0]{{{_DIGITS_KEPT + 1},}}")
_DATE = re.compile(r"(\d{4}|\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d?)( \d\d?:\d\d(:\d\d)?)?", re.ASCII)
_TIME = re.compile(r"(\d{1,7}):([0-5]\d):([0-5]\d)", re.ASCII)


class _ExactFloat(float):
    """xlsxwriter would write 16 digits, and a float may need 17."""

    def __format__(self, _spec: str) -> str:
        return repr(self).removesuffix(".0").upper()


def write_xlsx(columns: Sequence[SheetColumn], path: Path, source: Source | None) -> None:
    _check_fits(columns)
    with new_workbook(path, "predictions", constant_memory=True) as book:
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        bold = book.add_format({"bold": True})
        style_of = cache(lambda code: book.add_format({"num_format": code}) if code else None)
        for at, column in enumerate(columns):
            longest = max(len(column.name), 10, *map(len, column.cells.census))
            sheet.set_column(at, at, min(longest, 60) + 2)
            write_text(sheet, 0, at, column.name, bold)
        stored = [_stored(column, source) for column in columns]
        for row, cells in enumerate(zip(*stored, strict=True), 1):
            for at, (value, code) in enumerate(cells):
                if isinstance(value, bool):
                    sheet.write_boolean(row, at, value)
                elif isinstance(value, float):
                    sheet.write_number(row, at, _ExactFloat(value), style_of(code))
                elif value:
                    write_text(sheet, row, at, value)


def _stored(column: SheetColumn, source: Source | None) -> Iterator[Stored]:
    readers = _readers(column, source)

    def stored(text: str) -> Stored:
        found = (reader(text.strip()) for reader in readers)
        return next(filter(None, found), (text.replace(POINT, "."), ""))

    positions, distinct = column.cells.distinct
    values = [stored(distinct.as_typed(row)) for row in range(len(distinct))]
    return map(values.__getitem__, positions.tolist())


def _readers(column: SheetColumn, source: Source | None) -> list[Callable[[str], Stored | None]]:
    """Those that may store this column's cells as something other than text."""
    readers: list[Callable[[str], Stored | None]] = []
    if source and source.format == "workbook":
        readers.append(_truth_or_time)
    if (typed := column.typed) is None:
        return readers
    if typed.kind == "date":
        readers.append(partial(_date, day_first=typed.reading.day_first))
    has_words = any(isinstance(label, str) for label in typed.categories)
    if not (has_words or any(map(_CODE.fullmatch, column.cells.census))):
        mark = typed.reading.decimal or (source and source.decimal) or "."
        readers.append(partial(_number, mark=mark))
    return readers


def _number(text: str, mark: str) -> Stored | None:
    if not (found := _NUMBERS[mark].fullmatch(text)):
        return None
    whole, fraction = re.sub("[.,]", "", found["whole"]), found["fraction"] or ""
    exact = Decimal(f"{whole}.{fraction}{found['exponent'] or ''}")
    if Decimal(repr(float(exact))) != exact:
        return None
    code = ("#,##0" if found["groups"] else "0") + ("." + "0" * len(fraction)).rstrip(".")
    if found["percent"]:
        return float(exact / 100), code + found["percent"]
    # With no format, Excel drops zeros at the end and shows a long number as 1.2E+11.
    needs_code = found["groups"] or fraction.endswith("0") or len(whole) > _DIGITS_SHOWN
    return float(exact), code if needs_code and not found["exponent"] else ""


def _date(text: str, day_first: bool | None) -> Stored | None:
    if not (found := _DATE.fullmatch(text)):
        return None
    first, gap, second, third, time, seconds = found.groups("")
    order = "ymd" if len(first) == 4 else "mdy" if day_first is False else "dmy"
    parts = dict(zip(order, (first, second, third), strict=True))
    fields = [{"y": "%Y", "m": "%m", "d": "%d"}[letter] for letter in order]
    clock_fields = " %H:%M" * bool(time) + ":%S" * bool(seconds)
    try:
        moment = datetime.strptime(text, gap.join(fields) + clock_fields)
    except ValueError:
        return None
    if moment < _FIRST_TRUE_DAY:  # Excel's calendar is wrong before then.
        return None
    code = f"\\{gap}".join(letter * len(part) for letter, part in parts.items())
    clock = " hh:mm" * bool(time) + ":ss" * bool(seconds)
    return as_seconds(moment) / DAY + EXCEL_1970, code + clock


def _truth_or_time(text: str) -> Stored | None:
    if text in ("TRUE", "FALSE"):
        return text == "TRUE", ""
    if not (found := _TIME.fullmatch(text)):
        return None
    hours, minutes, seconds = map(int, found.groups())
    days = timedelta(hours=hours, minutes=minutes, seconds=seconds) / timedelta(days=1)
    return days, "hh:mm:ss" if days < 1 and len(found[1]) == 2 else "[h]:mm:ss"


def _check_fits(columns: Sequence[SheetColumn]) -> None:
    longest = max(len(shape) for column in columns for shape in column.cells.shapes)
    too_many = len(columns[0].cells) >= _SHEET_ROWS or len(columns) > _SHEET_COLUMNS
    if too_many or longest > _SHEET_CELL:
        raise RamitaError(
            _(
                "An Excel sheet holds {rows:,} rows, {columns:,} columns and {length:,} characters "
                "in a cell. This table needs more: write a .csv file.",
                rows=_SHEET_ROWS,
                columns=_SHEET_COLUMNS,
                length=_SHEET_CELL,
            )
        )
