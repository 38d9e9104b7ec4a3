"""A table as new text, row for row. The workers write it, and the driver passes it on in order."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any, Generic

import numpy as np
from distributed import Future

from ramita.cluster.connection import Cluster, Result
from ramita.cluster.scratch import DiskBlock, summary_of, write_arrays
from ramita.cluster.table import DistributedTable
from ramita.errors import RamitaError
from ramita.messages import _
from ramita.read.parts.part import Part, Piece, naming
from ramita.read.parts.schema import TableSchema
from ramita.read.typed import Rows
from ramita.table import Column, Table

_CHUNKS_ON_THEIR_WAY = 2


@dataclass(frozen=True, eq=False)
class Rewriting(Generic[Result]):
    schema: TableSchema
    """Of the columns that `write` needs typed."""
    names: Sequence[str]
    """Of all those whose cells it gets."""
    write: Callable[[str, Rows], tuple[bytes, Result]]
    """From a part's origin and rows to their text, and what there is to tell of them."""

    def of(self, table: DistributedTable) -> tuple[list[Result], Iterator[bytes]]:
        """All is written before any is given, so that an error leaves no half of an output."""
        cluster = table.cluster
        blocks = table.map(partial(self._rewrite, run=cluster.run))
        told = cluster.gather(cluster.map(summary_of, blocks))
        chunks = [
            (block, at) for block, own in zip(blocks, told, strict=True) for at in range(len(own))
        ]
        if not chunks:
            raise RamitaError(_("The table has no rows."))
        return [each for own in told for each in own], _fetched(cluster, chunks)

    def _rewrite(self, share: Sequence[Piece], run: str) -> DiskBlock:
        chunks, told = [], []
        for part, typed in self.schema.tables(share, self.names):
            with naming(part.origin):
                text, result = self.write(part.origin, self._rows(part, typed))
            chunks.append((write_arrays(run, {0: np.frombuffer(text, np.uint8)}),))
            told.append(result)
        return DiskBlock(run, tuple(chunks), told)

    def _rows(self, part: Part, typed: Table) -> Rows:
        untyped = np.broadcast_to(np.nan, len(typed))
        known = part.columns | {column.name: column for column in typed.columns}
        columns = (known[n] if n in known else Column(n, "numeric", untyped) for n in self.names)
        table = Table(tuple(columns), len(typed), notes=typed.notes)
        return Rows(table, [part.copies.get(name) for name in self.names])


def _text(block: DiskBlock, chunk: int) -> bytes:
    return block.open(chunk)[0].tobytes()


def _fetched(cluster: Cluster, chunks: list[tuple[Future[Any], int]]) -> Iterator[bytes]:
    asked = (cluster.map(_text, [block], [at])[0] for block, at in chunks)
    on_their_way = deque(islice(asked, _CHUNKS_ON_THEIR_WAY))
    while on_their_way:
        yield on_their_way.popleft().result()
        on_their_way.extend(islice(asked, 1))
