"""The one reading of the table: each worker types its share, keeps it, and profiles it."""

import pickle
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np
from distributed import Future

from ramita.cluster.amounts import Amounts, check_rows
from ramita.cluster.column_sketch import (
    MOST_CATEGORIES,
    ColumnSketch,
    column_sketch_of,
    merged_column_sketches,
)
from ramita.cluster.connection import Cluster
from ramita.cluster.scratch import Arrays, DiskBlock, summary_of, write_arrays
from ramita.cluster.table import DistributedTable
from ramita.errors import RamitaError
from ramita.messages import Note, _
from ramita.options import StudyOptions
from ramita.problem import LabelCounts
from ramita.read.parts.part import Part, Piece, first_notes, naming, rows_in_a_part
from ramita.read.parts.schema import TableSchema
from ramita.table import Column, Label, Table
from ramita.table.categories import as_categorical, without_unused
from ramita.table.hashing import value_hashes


@dataclass(frozen=True, eq=False)
class TableSketch:
    """Of the rows that have a target."""

    profiles: Sequence[ColumnSketch] = ()
    """In the schema's order. The target's has labels, whatever its kind."""
    dropped_rows: int = 0
    notes: Sequence[Note] = ()
    weights: Counter[Label] = field(default_factory=Counter)
    """The total of each of the target's labels, if its rows count unequally."""

    def __add__(self, other: "TableSketch") -> "TableSketch":
        return merged_table_sketches([self, other])


@dataclass(frozen=True, eq=False)
class LoadedTable:
    cluster: Cluster
    blocks: list[Future[Any]]
    """In the table's order. A chunk has each column's values under its name, and their
    categories under 0. Where those are too many to keep, the values are their `value_hashes`.
    """
    contents: TableSketch


def load(
    table: DistributedTable, schema: TableSchema, target: str, options: StudyOptions
) -> LoadedTable:
    cluster = table.cluster
    blocks = table.map(partial(_load, schema, target, options, cluster.run))
    contents = cluster.merge(cluster.map(summary_of, blocks), merged_table_sketches)
    for profile in contents.profiles:
        profile.check()
        check_rows(profile.rows)
    return LoadedTable(cluster, blocks, contents)


def categories_in(chunk: Arrays) -> dict[str, tuple[Label, ...]]:
    """The chunk's own, by column."""
    categories: dict[str, tuple[Label, ...]] = pickle.loads(chunk[0].data)
    return categories


def _load(
    schema: TableSchema, target: str, options: StudyOptions, run: str, share: Sequence[Piece]
) -> DiskBlock:
    chunks, found = [], []
    for part, whole in schema.tables(share):
        _refuse_infinity(part, whole)
        with naming(part.origin):
            amounts = Amounts.of(part, whole, target, options)
        found.append(TableSketch((), amounts.dropped, whole.notes))
        for table in _labelled(whole, amounts, is_counted=options.count is not None):
            columns = {c.name: as_categorical(c) if c.name == target else c for c in table.columns}
            profiles = [column_sketch_of(c, part.origin, table[n].kind) for n, c in columns.items()]
            own = TableSketch(profiles)
            if options.weight is not None:
                totals = LabelCounts.of(columns[target], table[options.weight].values).weights
                own.weights.update(totals or {})
            found = [merged_table_sketches([*found, own])]
            chunks.append((write_arrays(run, _arrays(list(columns.values()))),))
    return DiskBlock(run, tuple(chunks), merged_table_sketches(found))


def _labelled(whole: Table, amounts: Amounts, *, is_counted: bool) -> Iterator[Table]:
    """Counted rows are written out one by one, so that all is exactly as for the long table."""
    if is_counted:
        for table in map(whole.take, amounts.written_out(rows_in_a_part(whole.names, ()))):
            yield replace(table, columns=tuple(map(_as_if_read, table.columns)))
    elif len(amounts.kept):
        yield whole if len(amounts.kept) == len(whole) else whole.take(amounts.kept)


def _as_if_read(column: Column) -> Column:
    return without_unused(column) if column.categories and not column.ordered else column


def _arrays(columns: Sequence[Column]) -> Arrays:
    categories = {c.name: c.categories for c in columns if len(c.categories) <= MOST_CATEGORIES}
    arrays: Arrays = {
        c.name: c.values if c.name in categories else value_hashes(c.values, c.categories)
        for c in columns
    }
    return arrays | {0: np.frombuffer(pickle.dumps(categories), np.uint8)}


def merged_table_sketches(contents: list[TableSketch]) -> TableSketch:
    profiles = zip(*(each.profiles for each in contents if each.profiles), strict=True)
    weights = Counter[Label]()
    for each in contents:
        weights.update(each.weights)
    return TableSketch(
        [merged_column_sketches(alike) for alike in profiles],
        sum(each.dropped_rows for each in contents),
        first_notes(note for each in contents for note in each.notes),
        weights,
    )


def _refuse_infinity(part: Part, table: Table) -> None:
    for column in table.columns:
        if column.kind == "numeric" and (infinite := np.isinf(column.values)).any():
            raise RamitaError(
                _(
                    "Row {row:,} of “{column}” in {file} is infinity. Give it a value, or make it "
                    "missing.",
                    row=int(part.rows[int(infinite.argmax())]),
                    column=column.name,
                    file=part.origin,
                )
            )
