"""Parquet, whose columns come already typed. A cluster reads it a batch of rows at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from ramita.messages import Note, _, listed
from ramita.read.arrow import arrow_rows
from ramita.read.contents import Contents, damaged
from ramita.read.limits import check_cells
from ramita.read.options import ReadOptions
from ramita.read.retype import by_options
from ramita.read.typed import Rows, codes_among
from ramita.table import Source

_BUFFER = 1 << 18


def parquet_rows(contents: Contents, options: ReadOptions, *, keep_all: bool) -> Rows:
    with open_parquet(pa.BufferReader(contents.data), contents.name) as file:
        names, notes = usable_columns(file.schema_arrow, keep_all=keep_all)
        check_cells(contents.name, file.metadata.num_rows, len(names), len(contents.data))
        stored = file.read(names)
        rows = arrow_rows(stored, codes_among(stored.column_names, options), keep_cells=keep_all)
    table = by_options(rows.table, options)
    source = Source(contents.name, "parquet")
    return Rows(replace(table, notes=(*notes, *table.notes), source=source), rows.cells)


@contextmanager
def open_parquet(file: "Path | pa.BufferReader", name: str) -> Iterator[Any]:
    """A `pyarrow.parquet.ParquetFile`. A fault met while it is open is reported as damage."""
    try:
        with pq.ParquetFile(
            file,
            # With a buffer, a row group is streamed, and may be larger than a worker's memory.
            buffer_size=_BUFFER,
            pre_buffer=False,
            page_checksum_verification=True,
            # Spark's timestamps would otherwise be nanoseconds, which overflow in the year 2262.
            coerce_int96_timestamp_unit="us",
        ) as opened:
            yield opened
    except MemoryError:
        raise
    except (pa.ArrowException, OSError, UnicodeError):
        raise damaged(name) from None


def usable_columns(schema: Any, *, keep_all: bool = False) -> tuple[list[str], list[Note]]:
    """All but pandas' unnamed index and, with a note, the columns of lists or records."""
    if keep_all:
        return list(schema.names), []
    nested = [f.name for f in schema if pa.types.is_nested(getattr(f.type, "storage_type", f.type))]
    names = [n for n in schema.names if n not in nested and not n.startswith("__index_level_")]
    text = _("Columns of lists or records were set aside: {names}.", names=listed(nested, 8))
    return names, [Note("nested_columns", text)] if nested else []
