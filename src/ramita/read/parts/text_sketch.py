"""A sample of a column of text: enough to decide its spelling, however the rows are divided.

For each shape of cell (see `Cells`) it keeps the different cells with the lowest hashes (a bottom-k
sample), the least and the greatest. A cell that the whole keeps is kept by every part that has it,
so its count is exact, and a column with few different cells is typed just as on one machine.
"""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from heapq import nsmallest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ramita.messages import Message, _
from ramita.table import ColumnSpec, Kind
from ramita.table.hashing import scrambled
from ramita.table.text import Cells, TextColumn
from ramita.table.text.cells import shortened

_MOST_SHAPES = 2_500
_CELLS_OF_A_SHAPE = 256
_SAMPLE_ROWS = 50_000
# `file` and `row` are where the cell is first found.
_CELL = np.dtype(
    [("shape", "i4"), ("digits", "u8"), ("count", "i8"), ("file", "i4"), ("row", "i8")]
)


@dataclass(frozen=True, eq=False)
class TextSketch:
    census: dict[str, int]
    """The number of cells of each shape."""
    cells: NDArray[Any]
    """Records of `_CELL`, whose `shape` is a position in `census`, and `file` one in `files`."""
    files: Sequence[str]

    @property
    def different_cells(self) -> int:
        """Exact while they are few."""
        return len(self.cells) - ("" in self.census)

    def sample(
        self, name: str, kind: Kind | None, spec: ColumnSpec | None, *, needed: bool
    ) -> TextColumn:
        """A short column with the same shapes, in the same proportions."""
        cells = self.cells[np.argsort(self.cells["row"], kind="stable")]
        totals = np.array(list(self.census.values()), float)
        kept = np.bincount(cells["shape"], cells["count"], len(totals))
        scales = totals / np.maximum(kept, 1) * min(1, _SAMPLE_ROWS / max(1, totals.sum()))
        cells = cells.repeat(np.rint(cells["count"] * scales[cells["shape"]]).clip(1).astype(int))
        codes = np.array([at * bool(shape) for at, shape in enumerate(self.census, 1)], np.int32)
        text = Cells(["", *self.census], codes[cells["shape"]], cells["digits"].copy())
        rows, files = cells["row"].copy(), np.array(self.files, object)[cells["file"]]
        return _FromManyFiles(name, text, rows, kind, spec, needed, files)


@dataclass(frozen=True, eq=False)
class _FromManyFiles(TextColumn):
    files: Sequence[str] | NDArray[Any] = ()

    def cell_at(self, row: int) -> Message:
        cell, number = shortened(self.cells.text(row)), int(self.rows[row])
        return _("“{cell}” in row {row} of {file}", cell=cell, row=number, file=self.files[row])


def text_sketch_of(text: Cells, origin: str, rows: Sequence[int] | NDArray[Any]) -> TextSketch:
    census = {shape: text.census[shape] for shape in _first_shapes(text.census)}
    positions, distinct = text.distinct
    shapes = _places(text.tidy_shapes, census)[distinct.codes]
    first = np.empty(len(distinct), np.intp)
    first[positions[::-1]] = np.arange(len(text))[::-1]
    # Twice as many as are kept pass this test, on average: the lowest are surely among them.
    limits = 2.0**65 * _CELLS_OF_A_SHAPE / np.maximum(distinct.counts, 1)
    is_low = scrambled(distinct.digits) <= limits[distinct.codes]
    kept = np.flatnonzero((shapes >= 0) & (is_low | _at_an_end(distinct.codes, distinct.digits)))
    cells = np.empty(len(kept), _CELL)
    cells["shape"], cells["digits"] = shapes[kept], distinct.digits[kept]
    cells["count"] = np.bincount(positions)[kept]
    cells["file"], cells["row"] = 0, [rows[at] for at in first[kept].tolist()]
    return merged_text_sketches([TextSketch(census, cells, [origin])])


def merged_text_sketches(sketches: Sequence[TextSketch]) -> TextSketch:
    shapes = _first_shapes({shape for sketch in sketches for shape in sketch.census})
    census = {shape: sum(each.census.get(shape, 0) for each in sketches) for shape in shapes}
    found = np.concatenate([each.cells for each in sketches])
    found["shape"] = np.concatenate(
        [_places(each.census, census)[each.cells["shape"]] for each in sketches]
    )
    files = list(dict.fromkeys(file for each in sketches for file in each.files))
    found["file"] = np.concatenate([_places(s.files, files)[s.cells["file"]] for s in sketches])
    found = found.compress(found["shape"] >= 0)
    found = found.take(np.lexsort((scrambled(found["digits"]), found["shape"])))
    is_new = np.diff(found["shape"], prepend=-1) != 0
    is_new[1:] |= found["digits"][1:] != found["digits"][:-1]
    cells = found.compress(is_new)
    cells["count"] = np.add.reduceat(found["count"], np.flatnonzero(is_new))
    ranks = np.arange(len(cells)) - np.searchsorted(cells["shape"], cells["shape"])
    is_kept = (ranks < _CELLS_OF_A_SHAPE) | _at_an_end(cells["shape"], cells["digits"])
    return TextSketch(census, cells.compress(is_kept), files)


def _first_shapes(shapes: Iterable[str]) -> list[str]:
    return nsmallest(_MOST_SHAPES, shapes, key=lambda shape: (zlib.crc32(shape.encode()), shape))


def _places(shapes: Iterable[str], among: Iterable[str]) -> NDArray[np.int32]:
    """-1 for those that are not `among` these."""
    places = {shape: at for at, shape in enumerate(among)}
    return np.array([places.get(shape, -1) for shape in shapes], np.int32)


def _at_an_end(shapes: NDArray[np.int32], digits: NDArray[np.uint64]) -> NDArray[np.bool_]:
    """Whether each cell is the least or the greatest of its shape, as a marker such as 9999 is."""
    greatest = np.zeros(shapes.max(initial=0) + 1, np.uint64)
    least = ~greatest
    places = shapes.astype(np.intp)
    np.maximum.at(greatest, places, digits)
    np.minimum.at(least, places, digits)
    ends: NDArray[np.bool_] = (digits == greatest[places]) | (digits == least[places])
    return ends
