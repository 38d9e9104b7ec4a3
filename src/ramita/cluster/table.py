"""A glob, a folder or a Dask dataframe, in shares: one for each task of a pass."""

import hashlib
import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from dask.delayed import delayed
from distributed import Future

from ramita.cluster import is_dask_frame
from ramita.cluster.connection import Cluster
from ramita.errors import RamitaError
from ramita.messages import _
from ramita.read import ReadOptions
from ramita.read.nines import with_nines
from ramita.read.parts.folders import Listing, listing_of
from ramita.read.parts.frames import Partition
from ramita.read.parts.part import Piece
from ramita.read.parts.pieces import pieces_of
from ramita.read.parts.schema import TableSchema, schema_of
from ramita.read.parts.survey import first_numbers, merged_surveys, survey_of
from ramita.read.typed import matching_specs
from ramita.table import Column, find_column
from ramita.table.text.markers import SAMPLED_ROWS

CELLS_IN_A_SHARE = 60_000_000
# A share takes about 10 bytes a cell on disk, and a worker may have to receive a whole one.
_MEMORY_FOR_A_CELL = 16
BYTES_IN_A_PIECE = 1 << 24
"""Of a text file."""


class DistributedTable:
    def __init__(
        self, cluster: Cluster, data: Any, reading: ReadOptions, *, keep_all: bool = False
    ) -> None:
        """Surveys the table. With `keep_all`, it keeps every row, and the cells to copy."""
        self.cluster, self.reading, self._listing = cluster, reading, Listing([])
        if is_dask_frame(data):
            parts = enumerate(data.to_delayed())
            self._shares = [[delayed(Partition)(frame, number)] for number, frame in parts]
        elif isinstance(data, str | os.PathLike):
            self._listing = listing_of(data)
            cut = partial(pieces_of, reading=reading, keep_all=keep_all, size=BYTES_IN_A_PIECE)
            by_file = cluster.gather(cluster.map(cut, self._listing.files))
            self._shares = _grouped([piece for pieces in by_file for piece in pieces], cluster)
        else:
            raise RamitaError(_("A cluster takes a glob, a folder, a file or a Dask dataframe."))
        if not self._shares:
            raise RamitaError(_("The table has no rows."))
        survey = cluster.merge(self.map(partial(survey_of, reading=reading)), merged_surveys)
        self._survey = replace(survey, notes=[*self._listing.notes, *survey.notes])
        self.names = survey.columns
        if not (reading.specs or survey.untyped.issuperset(self.names)):
            self.reading, notes = with_nines(reading, self.names, self._first_numbers())
            self._survey = replace(self._survey, notes=[*self._survey.notes, *notes])

    def _first_numbers(self) -> list[Column]:
        """The first rows of the columns that come typed as numbers."""
        wanted = [name for name in self.names if name not in self._survey.sketches]
        work = partial(first_numbers, self.reading, wanted)
        found: list[dict[str, Any]] = []
        for share in self._shares if wanted else ():
            found += self.cluster.gather(self._map(work, [share]))[0]
            if sum(max(map(len, part.values()), default=0) for part in found) >= SAMPLED_ROWS:
                break
        numbers = {name: [part[name] for part in found if name in part] for name in wanted}
        return [Column(n, "numeric", np.concatenate(each)) for n, each in numbers.items() if each]

    def map(self, work: Callable[[Sequence[Piece]], Any]) -> list[Future[Any]]:
        """In the table's order."""
        return self._map(work, self._shares)

    def _map(self, work: Callable[[Sequence[Piece]], Any], shares: list[Any]) -> list[Future[Any]]:
        if self._listing.files:
            return self.cluster.map(work, shares)
        # In one graph with their work, a dataframe's partitions are let go as soon as it is done.
        tasks = [delayed(work, pure=False)(share) for share in shares]
        return list(self.cluster.client.compute(tasks))

    def schema(self, columns: Iterable[str | None] = (), labels: Sequence[str] = ()) -> TableSchema:
        """For these columns, and any of a model's. `labels` are read as such, even if numbers."""
        wanted = [self.names[at] for at in matching_specs(self.names, self.reading)]
        wanted += [find_column(self.names, name) for name in columns if name is not None]
        reading = replace(self.reading, categorical=(*self.reading.categorical, *labels))
        return schema_of(self._survey, reading, wanted)

    def sha256(self) -> str | None:
        """A lone file's own. That of several is the digest of what `sha256sum` prints for them."""
        files = self._listing.files
        digests = self.cluster.gather(self.cluster.map(_sha256, [file.path for file in files]))
        if len(digests) <= 1:
            return next(iter(digests), None)
        pairs = zip(digests, files, strict=True)
        lines = "".join(f"{digest}  {file.name}\n" for digest, file in pairs)
        return hashlib.sha256(lines.encode(errors="surrogateescape")).hexdigest()


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _grouped(pieces: list[Piece], cluster: Cluster) -> list[list[Piece]]:
    """Few shares, since each sends its own counts; and, if it can be, as many for each thread."""
    total, threads = sum(piece.cells for piece in pieces) + 1, cluster.threads
    most = min([CELLS_IN_A_SHARE, *(each // _MEMORY_FOR_A_CELL for each in cluster.memory_limits)])
    count = threads * -(-total // (threads * most))
    shares: dict[int, list[Piece]] = {}
    before = 0
    for piece in pieces:
        shares.setdefault((before + piece.cells // 2) * count // total, []).append(piece)
        before += piece.cells
    return list(shares.values())
