"""A file in pieces, each of which can be read without the rest."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ramita.errors import RamitaError
from ramita.messages import _
from ramita.messages.reasons import reason_for
from ramita.read.options import ReadOptions
from ramita.read.parts.folders import PARQUET_SUFFIXES, DataFile
from ramita.read.parts.part import Part, Piece
from ramita.table.text import Cells


@dataclass(frozen=True)
class KeyedPiece:
    """A piece of a file whose folders give it more columns. The file's own come first."""

    piece: Piece
    keys: Mapping[str, str]

    @property
    def cells(self) -> int:
        return self.piece.cells

    def parts(self, reading: ReadOptions, wanted: Sequence[str] | None) -> Iterator[Part]:
        for part in self.piece.parts(reading, wanted):
            keys = {name: text for name, text in self.keys.items() if name not in part.names}
            first = np.zeros(len(part.rows), np.intp)
            cells = {name: Cells.of([text]).take(first) for name, text in keys.items()}
            names = [*part.names, *keys]
            yield replace(part, names=names, cells=part.cells | cells, copies=part.copies | cells)


def pieces_of(file: DataFile, reading: ReadOptions, keep_all: bool, size: int) -> Sequence[Piece]:
    """`size` is the bytes of text in a piece. For `keep_all`, see `find_table`."""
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
        from ramita.read.parts.parquet import parquet_pieces

        return parquet_pieces(path, name, keep_all)
    from ramita.read.parts.delimited import text_pieces

    return text_pieces(path, name, reading, keep_all, size)
