"""From a glob, a folder or a Dask dataframe to shares of it: one for each task of a pass."""

import hashlib
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from dask.delayed import delayed
from distributed import Future

from ramita.cluster import is_dask_frame
from ramita.cluster.connection import Cluster
from ramita.cluster.folders import PARQUET_SUFFIXES, DataFile, listing_of
from ramita.cluster.frames import share_of
from ramita.cluster.parts import KeyedPiece, Piece
from ramita.errors import RamitaError
from ramita.messages import Note, _
from ramita.messages.reasons import reason_for
from ramita.read import ReadOptions

CELLS_IN_A_SHARE = 60_000_000
# A share takes about 10 bytes a cell on disk, and a worker may have to receive a whole one.
_MEMORY_FOR_A_CELL = 16
BYTES_IN_A_PIECE = 1 << 24
"""Of a text file."""


@dataclass(frozen=True, eq=False)
class Shares:
    """In the table's order. Each is a list of pieces, or else a task that makes one."""

    cluster: Cluster
    items: Sequence[Any]
    are_tasks: bool = False
    files: Sequence[DataFile] = ()
    notes: Sequence[Note] = ()

    def map(self, work: Callable[[Sequence[Piece]], Any]) -> list[Future[Any]]:
        if not self.are_tasks:
            return self.cluster.map(work, self.items)
        # In one graph with their work, partitions are let go as soon as it is done.
        tasks = [delayed(work, pure=False)(item) for item in self.items]
        return list(self.cluster.client.compute(tasks))

    def sha256(self) -> str | None:
        """A lone file's own. That of several is the digest of what `sha256sum` prints for them."""
        digests = self.cluster.gather(self.cluster.map(_sha256, [f.path for f in self.files]))
        if len(digests) <= 1:
            return next(iter(digests), None)
        pairs = zip(digests, self.files, strict=True)
        lines = "".join(f"{digest}  {file.name}\n" for digest, file in pairs)
        return hashlib.sha256(lines.encode(errors="surrogateescape")).hexdigest()


def shares_of(
    cluster: Cluster, data: Any, reading: ReadOptions, *, keep_all: bool = False
) -> Shares:
    """With `keep_all`, a text file keeps its index column and its empty rows."""
    if is_dask_frame(data):
        tasks = [delayed(share_of)(part, at) for at, part in enumerate(data.to_delayed())]
        return Shares(cluster, tasks, are_tasks=True)
    if not isinstance(data, str | os.PathLike):
        raise RamitaError(_("A cluster takes a glob, a folder, a file or a Dask dataframe."))
    listing = listing_of(data)
    cut = partial(_pieces, reading=reading, keep_all=keep_all, size=BYTES_IN_A_PIECE)
    pieces = [piece for found in cluster.gather(cluster.map(cut, listing.files)) for piece in found]
    if not pieces:
        raise RamitaError(_("The table has no rows."))
    return Shares(cluster, _grouped(pieces, cluster), files=listing.files, notes=listing.notes)


def _pieces(file: DataFile, reading: ReadOptions, keep_all: bool, size: int) -> Sequence[Piece]:
    pieces = _own_pieces(file.path, file.name, reading, keep_all, size)
    return [KeyedPiece(piece, file.keys) for piece in pieces] if file.keys else pieces


def _own_pieces(
    path: Path, name: str, reading: ReadOptions, keep_all: bool, size: int
) -> Sequence[Piece]:
    try:
        if not path.is_file():
            raise RamitaError(
                _("A worker finds no file {path}. All need it at that path.", path=str(path))
            )
        with path.open("rb") as file:
            is_parquet = file.read(5) == b"PAR1\x15" or name.lower().endswith(PARQUET_SUFFIXES)
    except OSError as error:
        raise RamitaError(
            _("Can't read {path}: {reason}.", path=str(path), reason=reason_for(error))
        ) from None
    if is_parquet:
        from ramita.cluster.parquet import parquet_pieces

        return parquet_pieces(path, name, keep_all)
    from ramita.cluster.delimited import text_pieces

    return text_pieces(path, name, reading, keep_all, size)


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
