"""A column of text in little: enough to decide its spelling, however the rows are divided.

For each shape of cell (see `Cells`) it keeps the number of cells, and the few different ones with
the lowest hashes. The sketches of two parts merge into just the sketch of their union.
"""

import math
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from heapq import nsmallest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ramita.cluster.hashing import scrambled
from ramita.messages import Message, _
from ramita.table import ColumnSpec, Kind
from ramita.table.text import Cells, TextColumn
from ramita.table.text.cells import shortened

_MOST_SHAPES = 2_500
_CELLS_OF_A_SHAPE = 64
_SAMPLE_ROWS = 50_000

SampledCell = tuple[int, str, int]
"""A cell's digits, and the file and row where it is first found."""


@dataclass(frozen=True, eq=False)
class TextSketch:
    counts: dict[str, int]
    samples: dict[str, dict[int, SampledCell]]
    """By shape and hash."""

    @property
    def different_cells(self) -> int:
        """Exact while they are few."""
        return sum(len(samples) for shape, samples in self.samples.items() if shape)

    def sample(
        self, name: str, kind: Kind | None, spec: ColumnSpec | None, *, needed: bool
    ) -> TextColumn:
        """A short column with the same shapes, in the same proportions."""
        scale = min(1, _SAMPLE_ROWS / max(1, sum(self.counts.values())))
        shapes = sorted({"", *self.counts})
        codes, cells = [], []
        for code, shape in enumerate(shapes):
            found = [sample for _hash, sample in sorted(self.samples.get(shape, {}).items())]
            size = max(len(found), math.ceil(self.counts.get(shape, 0) * scale))
            cells += (found * math.ceil(size / max(1, len(found))))[:size]
            codes += [code] * size
        digits = np.array([cell[0] for cell in cells], np.uint64)
        text = Cells(shapes, np.array(codes, np.int32), digits)
        rows, files = [cell[2] for cell in cells], [cell[1] for cell in cells]
        return _FromManyFiles(name, text, rows, kind, spec, needed, files)


@dataclass(frozen=True, eq=False)
class _FromManyFiles(TextColumn):
    files: Sequence[str] = field(default=())

    def cell_at(self, row: int) -> Message:
        cell, number = shortened(self.cells.text(row)), int(self.rows[row])
        return _("“{cell}” in row {row} of {file}", cell=cell, row=number, file=self.files[row])


def text_sketch_of(cells: Cells, origin: str, rows: Sequence[int] | NDArray[Any]) -> TextSketch:
    counts = {shape: cells.census[shape] for shape in _first_shapes(cells.census)}
    positions, distinct = cells.distinct
    first_row = np.empty(len(distinct), np.intp)
    first_row[positions[::-1]] = np.arange(len(cells))[::-1]
    hashes = scrambled(distinct.digits)
    # Four times as many as are kept pass this test, on average: the lowest are surely among them.
    limits = 2.0**64 * 4 * _CELLS_OF_A_SHAPE / np.maximum(distinct.counts, 1)
    samples: dict[str, dict[int, SampledCell]] = {shape: {} for shape in counts}
    for at in np.flatnonzero(hashes <= limits[distinct.codes]).tolist():
        if (shape := cells.tidy_shapes[distinct.codes[at]]) in samples:
            found = int(distinct.digits[at]), origin, int(rows[first_row[at]])
            samples[shape].setdefault(int(hashes[at]), found)
    return merged_text_sketches([TextSketch(counts, samples)])


def merged_text_sketches(sketches: Sequence[TextSketch]) -> TextSketch:
    counts, samples = {}, {}
    for shape in _first_shapes({shape for sketch in sketches for shape in sketch.counts}):
        counts[shape] = sum(sketch.counts.get(shape, 0) for sketch in sketches)
        found: dict[int, SampledCell] = {}
        for sketch in reversed(sketches):
            found |= sketch.samples.get(shape, {})
        samples[shape] = {key: found[key] for key in sorted(found)[:_CELLS_OF_A_SHAPE]}
    return TextSketch(counts, samples)


def _first_shapes(shapes: Iterable[str]) -> list[str]:
    return nsmallest(_MOST_SHAPES, shapes, key=lambda shape: (zlib.crc32(shape.encode()), shape))
