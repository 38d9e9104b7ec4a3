"""Predictions for a table on a cluster: each part is written as a whole table would be."""

import codecs
import io
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain

from ramita.cluster.connection import Cluster
from ramita.cluster.rewriting import Rewriting
from ramita.cluster.table import DistributedTable
from ramita.export.predictions import coverage_in, dialect_for
from ramita.export.spreadsheet import CsvDialect, SheetColumn, write_csv
from ramita.messages import Note, current_language, language
from ramita.read import ReadOptions
from ramita.read.parts.part import first_notes, notes_from
from ramita.read.typed import Rows
from ramita.table.coverage import Coverage, merged_coverage
from ramita.tree import Tree

ColumnsOf = Callable[[Rows], Sequence[SheetColumn]]


@dataclass(frozen=True, eq=False)
class PredictedText:
    rows: int
    notes: Sequence[Note]
    coverage: dict[str, Coverage]
    text: Iterator[bytes]
    """Bit by bit, for as long as the cluster lasts."""


@dataclass(frozen=True, eq=False)
class _WrittenPart:
    header: bytes
    rows: int
    is_ascii: bool
    notes: Sequence[Note]
    coverage: dict[str, Coverage]


def predict_on_cluster(
    cluster: Cluster,
    tree: Tree,
    data: str,
    reading: ReadOptions,
    columns_of: ColumnsOf,
    out: str | None,
) -> PredictedText:
    """`reading` has the tree's columns. `out` only chooses the dialect."""
    table = DistributedTable(cluster, data, reading, keep_all=True)
    schema = table.schema()
    dialect = dialect_for(schema.source, out)
    write = partial(_write, tree, columns_of, dialect, current_language())
    parts, text = Rewriting(schema, table.names, write).of(table)
    is_marked = dialect.marks_utf8 and not all(part.is_ascii for part in parts)
    return PredictedText(
        sum(part.rows for part in parts),
        [*schema.notes, *first_notes(note for part in parts for note in part.notes)],
        merged_coverage(part.coverage for part in parts),
        chain([codecs.BOM_UTF8 * is_marked + parts[0].header], text),
    )


def _write(
    tree: Tree, columns_of: ColumnsOf, dialect: CsvDialect, lang: str, origin: str, rows: Rows
) -> tuple[bytes, _WrittenPart]:
    with language(lang):
        columns = columns_of(rows)
    header, body = io.BytesIO(), io.BytesIO()
    plain = replace(dialect, marks_utf8=False)
    write_csv([SheetColumn(c.name, c.cells.take(slice(0))) for c in columns], header, plain)
    write_csv(columns, body, plain, names=False)
    names, text = header.getvalue(), body.getvalue()
    notes = [*rows.table.notes, *notes_from(origin, tree.notes_on(rows.table))]
    is_ascii = names.isascii() and text.isascii()
    return text, _WrittenPart(names, len(rows.table), is_ascii, notes, coverage_in(tree, rows))
