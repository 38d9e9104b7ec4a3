"""Columns as CSV that Excel opens properly, and in which text never becomes a formula."""

import codecs
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import IO

from ramita._kernel import cells as kernel
from ramita.read.guards import guarded
from ramita.table import Column
from ramita.table.text import Cells
from ramita.table.text.cells import DIGIT, POINT

_ROWS_AT_A_TIME = 50_000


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
class CsvDialect:
    separator: str = ","
    decimal: str = "."
    line_end: str = "\n"
    marks_utf8: bool = False
    """Whether to start with a byte-order mark, without which Excel garbles accents."""


def write_csv(
    columns: Sequence[SheetColumn], file: IO[bytes], dialect: CsvDialect, *, names: bool = True
) -> None:
    """Without `names`, only the rows are written: for a later part of one file."""
    ends = [dialect.separator] * (len(columns) - 1) + [dialect.line_end]
    pairs = list(zip(columns, ends, strict=True))
    header = "".join(_csv_cell(column.name, dialect) + end for column, end in pairs)
    shapes = [_csv_shapes(list(column.cells.shapes), dialect, end) for column, end in pairs]
    if names:
        is_ascii = all("".join(texts).isascii() for texts in [[header], *shapes])
        file.write(codecs.BOM_UTF8 * (dialect.marks_utf8 and not is_ascii) + header.encode())
    # Each call takes in all the shapes, so there are few calls where there are many.
    step = max(_ROWS_AT_A_TIME, *map(len, shapes))
    for start in range(0, len(columns[0].cells), step):
        cells = [column.cells.take(slice(start, start + step)) for column in columns]
        file.write(kernel.lines([c.codes for c in cells], [c.digits for c in cells], shapes))


def _csv_shapes(shapes: list[str], dialect: CsvDialect, end: str) -> list[str]:
    """Identifiers have a shape for each row, so one look at them all comes first."""
    joined = "".join(shapes)
    has_marks = any(mark in joined for mark in ('"', "\r", "\n", ",", ";", "\t", POINT))
    if has_marks or not {shape.lstrip()[:1] for shape in shapes}.isdisjoint("-+=@"):
        shapes = [_csv_cell(shape, dialect) for shape in shapes]
    return [shape + end for shape in shapes]


def _csv_cell(shape: str, dialect: CsvDialect) -> str:
    shape = guarded(shape.replace(POINT, dialect.decimal))
    # Either separator is quoted: an Excel that splits at the other must not find a formula there.
    is_plain = not re.search(r'["\r\n]|[,;\t]\s*[-+=@]', shape) and dialect.separator not in shape
    return shape if is_plain else '"' + shape.replace('"', '""') + '"'
