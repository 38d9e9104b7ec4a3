"""Predictions for a table on a cluster. The workers write the text; the driver passes it on."""

import codecs
import io
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Any

import numpy as np
from distributed import Future

from ramita.cluster.connection import Cluster
from ramita.cluster.parts import Part, Piece, first_notes, naming, notes_from
from ramita.cluster.schema import TableSchema, schema_of, survey_of
from ramita.cluster.scratch import DiskBlock, summary_of, write_arrays
from ramita.cluster.sources import shares_of
from ramita.errors import RamitaError
from ramita.export.predictions import dialect_like, prediction_columns
from ramita.export.spreadsheet import Dialect, SheetColumn, write_csv
from ramita.messages import Note, _, current_language, language
from ramita.read import ReadOptions
from ramita.read.typed import Rows, matching_specs
from ramita.table import Column, Table
from ramita.tree import Tree

_CHUNKS_ON_THEIR_WAY = 2


@dataclass(frozen=True)
class OutputStyle:
    why: bool = False
    for_excel: bool = False
    separator: str | None = None
    """In place of the input's."""
    spell: Callable[[str], str] | None = None
    """Applied to every text."""


@dataclass(frozen=True, eq=False)
class PredictedText:
    rows: int
    notes: Sequence[Note]
    text: Iterator[bytes]
    """The CSV file, bit by bit, for as long as the cluster lasts."""


@dataclass(frozen=True, eq=False)
class _PredictJob:
    tree: Tree
    names: tuple[str, ...]
    schema: TableSchema
    style: OutputStyle
    dialect: Dialect
    language: str
    run: str


@dataclass(frozen=True, eq=False)
class _Written:
    header: bytes
    chunks: int
    rows: int
    is_ascii: bool
    notes: Sequence[Note]


def predict_on_cluster(
    cluster: Cluster, tree: Tree, data: Any, reading: ReadOptions, style: OutputStyle
) -> PredictedText:
    """Every row is predicted before any is given, so that an error leaves no half of an output."""
    unused = {spec.name for spec in tree.columns} - {spec.name for spec in tree.used_columns}
    reading = replace(reading, specs=tree.columns, unused=tuple(unused))
    shares = shares_of(cluster, data, reading, keep_all=True)
    survey = survey_of(shares, reading)
    names = survey.columns
    schema = schema_of(survey, reading, [names[at] for at in matching_specs(names, reading)])
    dialect = dialect_like(schema.source, for_excel=style.for_excel)
    plain = replace(dialect, separator=style.separator or dialect.separator, marks_utf8=False)
    job = _PredictJob(tree, names, schema, style, plain, current_language(), cluster.run)
    blocks = shares.map(partial(_predict, job=job))
    written: list[_Written] = cluster.gather(cluster.map(summary_of, blocks))
    header = max(each.header for each in written)
    if not header:
        raise RamitaError(_("The table has no rows."))
    if dialect.marks_utf8 and not all(each.is_ascii for each in written):
        header = codecs.BOM_UTF8 + header
    chunks = [(b, at) for b, each in zip(blocks, written, strict=True) for at in range(each.chunks)]
    return PredictedText(
        sum(each.rows for each in written),
        [*schema.notes, *first_notes(note for each in written for note in each.notes)],
        _fetched(cluster, header, chunks),
    )


def _predict(share: Sequence[Piece], job: _PredictJob) -> DiskBlock:
    header, chunks, rows, is_ascii, notes = b"", [], 0, True, list[Note]()
    parts = (part for piece in share for part in piece.parts(job.schema.reading, job.names))
    for part in (part for part in parts if len(part.rows)):
        given = _rows(part, job)
        with naming(part.origin), language(job.language):
            columns = prediction_columns(job.tree, given, why=job.style.why)
            new = notes_from(part.origin, job.tree.notes_on(given.table))
        if job.style.spell:
            columns = [column.spelt(job.style.spell) for column in columns]
        header = _csv(
            [SheetColumn(c.name, c.cells.take(slice(0))) for c in columns], job.dialect, names=True
        )
        text = _csv(columns, job.dialect, names=False)
        chunks.append((write_arrays(job.run, {0: np.frombuffer(text, np.uint8)}),))
        rows, is_ascii = rows + len(part.rows), is_ascii and header.isascii() and text.isascii()
        notes = first_notes([*notes, *given.table.notes, *new])
    return DiskBlock(job.run, tuple(chunks), _Written(header, len(chunks), rows, is_ascii, notes))


def _rows(part: Part, job: _PredictJob) -> Rows:
    """Text that the tree doesn't ask about is written out again without being typed."""
    typed, untyped = job.schema.table(part), np.broadcast_to(np.nan, len(part.rows))
    known = part.columns | {column.name: column for column in typed.columns}
    columns = (known[n] if n in known else Column(n, "numeric", untyped) for n in job.names)
    table = Table(tuple(columns), len(typed), notes=typed.notes)
    return Rows(table, [part.cells.get(name) for name in job.names])


def _csv(columns: Sequence[SheetColumn], dialect: Dialect, *, names: bool) -> bytes:
    text = io.BytesIO()
    write_csv(columns, text, dialect, names=names)
    return text.getvalue()


def _text(block: DiskBlock, chunk: int) -> bytes:
    return block.open(chunk)[0].tobytes()


def _fetched(
    cluster: Cluster, header: bytes, chunks: list[tuple[Future[Any], int]]
) -> Iterator[bytes]:
    yield header
    asked = (cluster.map(_text, [block], [at])[0] for block, at in chunks)
    on_their_way = deque(islice(asked, _CHUNKS_ON_THEIR_WAY))
    while on_their_way:
        yield on_their_way.popleft().result()
        on_their_way.extend(islice(asked, 1))
