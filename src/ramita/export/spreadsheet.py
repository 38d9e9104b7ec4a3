"""Columns as CSV or xlsx that Excel opens properly, and in which text never becomes a formula."""

import codecs
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from ramita._kernel import cells as kernel
from ramita.errors import RamitaError
from ramita.export.xlsx_file import new_workbook
from ramita.messages import _
from ramita.table import Column
from ramita.table.moments import DAY, EXCEL_1970
from ramita.table.text import Cells
from ramita.table.text.cells import DIGIT, POINT
from ramita.table.text.numbers import number_of

_ROWS_AT_A_TIME = 50_000
_SHEET_ROWS, _SHEET_COLUMNS, _SHEET_CELL = 1_048_576, 16_384, 32_767
_FIRST_TRUE_DAY = 61
_STARTS_A_FORMULA = re.compile(r"\s*[-+=@]")
_SAFE_AFTER_ALL = re.compile(
    r"\s*(-+|[-+][€$£]?[\d\0.,]+([eE][-+]?\d+)?(\s?[%€$£])?|-[\d\0.,\s]+[%€$£]?)\s*"
)


@dataclass(frozen=True, eq=False)
class SheetColumn:
    name: str
    cells: Cells
    typed: Column | None = None
    """Its numbers or dates, which a workbook stores as such."""

    def spelt(self, spell: Callable[[str], str]) -> "SheetColumn":
        """The column with `spell` applied to its name and to all but the digits of its cells."""
        shapes = [DIGIT.join(map(spell, shape.split(DIGIT))) for shape in self.cells.shapes]
        return SheetColumn(spell(self.name), replace(self.cells, shapes=shapes), self.typed)


@dataclass(frozen=True)
class Dialect:
    separator: str = ","
    decimal: str = "."
    line_end: str = "\n"
    marks_utf8: bool = False
    """Whether to start with a byte-order mark, without which Excel garbles accents."""


def write_csv(
    columns: Sequence[SheetColumn], file: IO[bytes], dialect: Dialect, *, names: bool = True
) -> None:
    """Without `names`, only the rows are written: for a later part of one file."""
    ends = [dialect.separator] * (len(columns) - 1) + [dialect.line_end]
    pairs = list(zip(columns, ends, strict=True))
    header = "".join(_csv_cell(column.name, dialect) + end for column, end in pairs)
    shapes = [[_csv_cell(s, dialect) + end for s in column.cells.shapes] for column, end in pairs]
    if names:
        is_ascii = all("".join(texts).isascii() for texts in [[header], *shapes])
        file.write(codecs.BOM_UTF8 * (dialect.marks_utf8 and not is_ascii) + header.encode())
    # Each call takes in all the shapes, so there are few calls where there are many.
    step = max(_ROWS_AT_A_TIME, *map(len, shapes))
    for start in range(0, len(columns[0].cells), step):
        cells = [column.cells.take(slice(start, start + step)) for column in columns]
        file.write(kernel.lines([c.codes for c in cells], [c.digits for c in cells], shapes))


def write_xlsx(columns: Sequence[SheetColumn], path: Path) -> None:
    _check_fits(columns)
    with new_workbook(path, "predictions", constant_memory=True) as book:
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        bold = book.add_format({"bold": True})
        formats = [_format(book, column) for column in columns]
        for at, column in enumerate(columns):
            longest = max(len(column.name), 10, *map(len, column.cells.census))
            sheet.set_column(at, at, min(longest, 60) + 2)
            sheet.write_string(0, at, column.name, bold)
        for row, values in enumerate(zip(*map(_values, columns), strict=True), 1):
            for at, value in enumerate(values):
                if isinstance(value, float):
                    sheet.write_number(row, at, value, formats[at])
                elif value:
                    sheet.write_string(row, at, value)


def _csv_cell(shape: str, dialect: Dialect) -> str:
    shape = shape.replace(POINT, dialect.decimal)
    if _STARTS_A_FORMULA.match(shape) and not _SAFE_AFTER_ALL.fullmatch(shape):
        shape = "'" + shape
    # Either separator is quoted: an Excel that splits at the other must not find a formula there.
    is_plain = not re.search(r'["\r\n]|[,;\t]\s*[-+=@]', shape) and dialect.separator not in shape
    return shape if is_plain else '"' + shape.replace('"', '""') + '"'


def _values(column: SheetColumn) -> Iterator[str | float]:
    """A number where the cell is one, and otherwise its text."""
    positions, texts = column.cells.texts(as_typed=True)
    values = np.array(texts, dtype=object)[positions]
    if column.typed is not None:
        numbers = _numbers(column.typed)
        is_number = np.isfinite(numbers)
        if _is_percent(column):
            numbers = numbers / 100
        else:
            is_number &= ~column.cells.where({s for s, unit in _units(column).items() if unit})
        values[is_number] = numbers[is_number]
    cells: list[str | float] = values.tolist()
    return iter(cells)


def _units(column: SheetColumn) -> dict[str, str]:
    return {shape: number.unit for shape in column.cells.census if (number := number_of(shape))}


def _is_percent(column: SheetColumn) -> bool:
    is_numeric = column.typed is not None and column.typed.kind == "numeric"
    return is_numeric and set(_units(column).values()) == {"%"}


def _numbers(column: Column) -> NDArray[Any]:
    if column.kind == "numeric":
        return column.values
    if column.kind == "date":  # Excel has no days before March 1900.
        days = column.values / DAY + EXCEL_1970
        return np.where(days >= _FIRST_TRUE_DAY, days, np.nan)
    labels = [np.nan if isinstance(label, str | bool) else label for label in column.categories]
    return np.array([*labels, np.nan], dtype=np.float64).take(column.values)


def _format(book: Any, column: SheetColumn) -> Any:
    if _is_percent(column):
        return book.add_format({"num_format": "0.00%"})
    if column.typed is None or column.typed.kind != "date":
        return None
    has_times = np.nansum(column.typed.values % 86_400) > 0
    return book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss" if has_times else "yyyy-mm-dd"})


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
