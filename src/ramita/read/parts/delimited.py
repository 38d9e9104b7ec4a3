"""Text files: a small one whole, and a large one in stretches that end where a row does."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

from ramita.errors import RamitaError
from ramita.messages import _
from ramita.read.contents import Contents, load
from ramita.read.delimited import likeliest_separator
from ramita.read.encoding import Text, text_of
from ramita.read.formats import open_file
from ramita.read.layout import Extent, find_table
from ramita.read.naming import Sheet
from ramita.read.options import ReadOptions
from ramita.read.parts.part import Part, naming
from ramita.read.scan import Scanner
from ramita.read.typed import Rows
from ramita.table import Source

_BYTES_PER_CELL = 8
_TOP = 1 << 18


@dataclass(frozen=True)
class WholeFile:
    path: Path
    name: str
    cells: int
    keep_all: bool
    """As in `find_table`."""

    def parts(self, reading: ReadOptions, wanted: Sequence[str] | None) -> Iterator[Part]:
        yield _part(self.name, *_sheet(self.path, self.name, reading, self.keep_all), wanted)


@dataclass(frozen=True)
class Stretch:
    path: Path
    source: Source
    header: bytes
    """The line with the names, which is put before the stretch; empty if there is none."""
    start: int
    stop: int
    first_line: int
    keep_all: bool
    extent: Extent

    @property
    def cells(self) -> int:
        return (self.stop - self.start) // _BYTES_PER_CELL

    def parts(self, reading: ReadOptions, wanted: Sequence[str] | None) -> Iterator[Part]:
        name, separator = self.source.name, self.source.separator
        line = self.first_line - len(self.header.splitlines())
        data = self.header + load(self.path)[1][self.start : self.stop]
        scanner = Scanner(text_of(Contents(name, data, "csv"), reading.encoding), separator, line)
        grid = scanner.whole(int(scanner.head(2).lengths.max(initial=1)))
        if not grid.filled.any():
            return
        reading = replace(reading, header_row=line if self.header else 0)
        sheet = find_table(
            name, grid, reading, keep_all=self.keep_all, separator=separator, extent=self.extent
        )
        del data, scanner, grid
        yield _part(name, sheet, self.source, wanted)


def text_pieces(
    path: Path, name: str, reading: ReadOptions, keep_all: bool, most_bytes: int
) -> Sequence[WholeFile | Stretch]:
    """A file of no bytes has no pieces. One that is packed, in UTF-16 or of one column is whole."""
    size = path.stat().st_size
    whole = [WholeFile(path, name, size // _BYTES_PER_CELL, keep_all)] if size else []
    if size <= most_bytes:
        return whole
    data = load(path)[1]
    if b"\0" in data[:_TOP] or data[:2] in (b"\x1f\x8b", b"PK"):
        return whole
    separator = reading.separator or likeliest_separator(Text(name, data))
    top = io.BytesIO(data[: Scanner(Text(name, data), separator).rows_within(_TOP)[0]])
    top.name = name
    sheet, source = _sheet(top, name, reading, keep_all)
    if not len(sheet.rows) or source.separator is None:
        return whole
    source = replace(source, name=name, header_row=sheet.header_row)
    lines = top.getvalue().splitlines(keepends=True)[: int(sheet.rows[0]) - 1]
    header = b"".join(lines[sheet.header_row - 1 :]) if sheet.header_row else b""
    header = header[: Scanner(Text(name, header), source.separator).rows_within(1)[0]]
    start, line, pieces = sum(map(len, lines)), len(lines) + 1, []
    while start < size:
        # Mapped anew each time, or all the pages seen so far would count as the worker's memory.
        scanner = Scanner(Text(name, load(path)[1], start), source.separator, line)
        stop, next_line = scanner.rows_within(most_bytes)
        extent: Extent = "middle" if stop < size else "end"
        pieces.append(Stretch(path, source, header, start, stop, line, keep_all, extent))
        start, line = stop, next_line
    return pieces


def _sheet(
    file: Path | IO[bytes], name: str, reading: ReadOptions, keep_all: bool
) -> tuple[Sheet, Source]:
    with naming(Path(name).name):
        found = open_file(file, reading, keep_all=keep_all)
    if isinstance(found, Rows):
        raise RamitaError(_("A cluster reads CSV and Parquet, and {name} is neither.", name=name))
    return found


def _part(name: str, sheet: Sheet, source: Source, wanted: Sequence[str] | None) -> Part:
    places = {n: at for at, n in enumerate(sheet.names) if wanted is None or n in wanted}
    return Part(
        name,
        sheet.names,
        sheet.rows,
        cells={column: sheet.columns[at] for column, at in places.items()},
        copies={column: sheet.copies[at] for column, at in places.items() if sheet.copies},
        stored_names={sheet.names[at]: each.stored_name for at, each in sheet.stored.items()},
        source=source,
        notes=sheet.notes,
    )
