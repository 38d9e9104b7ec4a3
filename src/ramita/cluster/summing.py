"""Anything that can be counted in each part of a table, and added up."""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from operator import add
from typing import Any, Protocol, Self, TypeVar

from ramita.cluster.connection import Cluster
from ramita.cluster.table import DistributedTable
from ramita.errors import RamitaError
from ramita.messages import Note, _
from ramita.read import ReadOptions
from ramita.read.parts.part import Part, Piece, first_notes, naming
from ramita.read.parts.schema import TableSchema
from ramita.table import Table


class Addable(Protocol):
    def __add__(self, other: Self, /) -> Self: ...


Sum = TypeVar("Sum", bound=Addable)


def sum_over_parts(
    cluster: Cluster,
    data: Any,
    reading: ReadOptions,
    columns: Sequence[str],
    count: Callable[[Table], Sum],
) -> tuple[Sum, list[Note]]:
    """`count` gets these `columns`, and those of `reading.specs` that the table has."""
    whole = DistributedTable(cluster, data, reading)
    return summed(whole, whole.schema(columns), lambda _part, table: count(table))


def summed(
    whole: DistributedTable, schema: TableSchema, count: Callable[[Part, Table], Sum]
) -> tuple[Sum, list[Note]]:
    """The sum, and what reading the table has to tell."""
    counted = whole.map(partial(_counted, schema, count))
    found: tuple[Sum, list[Note]] | None = whole.cluster.merge(counted, _added_up)
    if found is None:
        raise RamitaError(_("The table has no rows."))
    return found[0], [*schema.notes, *found[1]]


def _counted(
    schema: TableSchema, count: Callable[[Part, Table], Sum], share: Sequence[Piece]
) -> tuple[Sum, list[Note]] | None:
    found = None
    for part, table in schema.tables(share):
        with naming(part.origin):
            found = _added_up([found, (count(part, table), list(table.notes))])
    return found


def _added_up(parts: list[tuple[Sum, list[Note]] | None]) -> tuple[Sum, list[Note]] | None:
    if not (filled := [part for part in parts if part]):
        return None
    sums, notes = zip(*filled, strict=True)
    return reduce(add, sums), first_notes(note for each in notes for note in each)
