"""The one reading of the table: each worker types its share, keeps it, and profiles it."""

import pickle
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from distributed import Future

from ramita.cluster.column_sketch import (
    MOST_CATEGORIES,
    ColumnSketch,
    column_sketch_of,
    merged_column_sketches,
)
from ramita.cluster.connection import Cluster
from ramita.cluster.parts import Part, Piece, first_notes
from ramita.cluster.schema import TableSchema
from ramita.cluster.scratch import Arrays, DiskBlock, summary_of, write_arrays
from ramita.cluster.sources import Shares
from ramita.errors import RamitaError
from ramita.messages import Note, _
from ramita.table import Column, Label, Table
from ramita.table.categories import as_categorical

MOST_ROWS = 4_000_000_000


@dataclass(frozen=True, eq=False)
class TableSketch:
    """Of the rows that have a target."""

    profiles: Sequence[ColumnSketch] = ()
    """In the schema's order. The target's has labels, whatever its kind."""
    dropped_rows: int = 0
    notes: Sequence[Note] = ()


@dataclass(frozen=True, eq=False)
class LoadedTable:
    cluster: Cluster
    blocks: list[Future[Any]]
    """A chunk has each column's values under its name, and their categories under 0."""
    contents: TableSketch


def load(shares: Shares, schema: TableSchema, target: str) -> LoadedTable:
    cluster = shares.cluster
    blocks = shares.map(partial(_load, schema=schema, target=target, run=cluster.run))
    contents = cluster.merge(cluster.map(summary_of, blocks), merged_table_sketches)
    for profile in contents.profiles:
        profile.check()
    if contents.profiles and contents.profiles[0].rows > MOST_ROWS:
        raise RamitaError(_("The table has more than the limit of {most:,} rows.", most=MOST_ROWS))
    return LoadedTable(cluster, cluster.by_worker(blocks), contents)


def categories_in(chunk: Arrays) -> dict[str, tuple[Label, ...]]:
    """The chunk's own, by column."""
    categories: dict[str, tuple[Label, ...]] = pickle.loads(chunk[0].data)
    return categories


def _load(share: Sequence[Piece], schema: TableSchema, target: str, run: str) -> DiskBlock:
    chunks, found = [], []
    for part, table in schema.tables(share):
        _refuse_infinity(part, table)
        lacking = table[target].missing
        found.append(TableSketch((), int(lacking.sum()), table.notes))
        if lacking.all():
            continue
        table = table.take(np.flatnonzero(~lacking)) if lacking.any() else table
        columns = [as_categorical(c) if c.name == target else c for c in table.columns]
        profiles = [column_sketch_of(c, part.origin, table[c.name].kind) for c in columns]
        found = [merged_table_sketches([*found, TableSketch(profiles)])]
        chunks.append((write_arrays(run, _arrays(columns)),))
    return DiskBlock(run, tuple(chunks), merged_table_sketches(found))


def _arrays(columns: Sequence[Column]) -> Arrays:
    categories = {c.name: c.categories for c in columns if len(c.categories) <= MOST_CATEGORIES}
    arrays: Arrays = {c.name: c.values for c in columns if c.name in categories}
    return arrays | {0: np.frombuffer(pickle.dumps(categories), np.uint8)}


def merged_table_sketches(contents: list[TableSketch]) -> TableSketch:
    profiles = zip(*(each.profiles for each in contents if each.profiles), strict=True)
    return TableSketch(
        [merged_column_sketches(alike) for alike in profiles],
        sum(each.dropped_rows for each in contents),
        first_notes(note for each in contents for note in each.notes),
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
