"""Parquet files, in pieces of a few row groups."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa

from ramita.read.arrow import arrow_rows
from ramita.read.options import ReadOptions, given_names
from ramita.read.parquet import open_parquet, usable_columns
from ramita.read.parts.part import Part, naming, rows_in_a_part
from ramita.table import Source
from ramita.table.names import distinct_names

_CELLS_IN_A_PIECE = 1 << 21
_TEXT = (pa.string(), pa.large_string(), pa.string_view(), pa.binary(), pa.large_binary())


@dataclass(frozen=True)
class ParquetPiece:
    path: Path
    name: str
    groups: range
    first_row: int
    cells: int
    keep_all: bool

    def parts(self, reading: ReadOptions, wanted: Sequence[str] | None) -> Iterator[Part]:
        with open_parquet(self.path, self.name) as file, naming(self.name):
            usable, notes = usable_columns(file.schema_arrow, keep_all=self.keep_all)
            names = distinct_names(given_names(reading, len(usable)) if reading.names else usable)
            stored = dict(zip(names, usable, strict=True))
            texts = [name for name in names if file.schema_arrow.field(stored[name]).type in _TEXT]
            source, row = Source(self.name, "parquet"), self.first_row
            if wanted is None:
                yield Part(self.name, names, (), source=source, notes=notes)
            read = texts if wanted is None else [name for name in wanted if name in stored]
            codes = [at for at, name in enumerate(read) if name in (*texts, *reading.categorical)]
            copies = self.keep_all and wanted is not None
            for batch in self._batches(
                file, [stored[n] for n in read], rows_in_a_part(read, texts)
            ):
                found = arrow_rows(batch.rename_columns(read), codes, keep_cells=copies)
                columns = dict(zip(read, found.table.columns, strict=True))
                cells = {n: c for n, c in zip(read, found.cells, strict=True) if c is not None}
                rows = range(row, row := row + len(batch))
                yield Part(self.name, names, rows, {}, columns, texts, cells, source=source)

    def _batches(self, file: Any, columns: list[str], rows: int) -> Any:
        return file.iter_batches(rows, self.groups, columns, False) if self.groups else ()


def parquet_pieces(path: Path, name: str, keep_all: bool) -> list[ParquetPiece]:
    with open_parquet(path, name) as file:
        about = file.metadata
    pieces, first, first_row, rows = [], 0, 1, 0
    for group in range(about.num_row_groups):
        rows += about.row_group(group).num_rows
        cells = rows * about.num_columns
        if cells >= _CELLS_IN_A_PIECE or group + 1 == about.num_row_groups:
            groups = range(first, group + 1)
            pieces.append(ParquetPiece(path, name, groups, first_row, cells, keep_all))
            first, first_row, rows = group + 1, first_row + rows, 0
    return pieces or [ParquetPiece(path, name, range(0), 1, 0, keep_all)]
