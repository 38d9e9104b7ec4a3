"""A pass over the binned blocks: what the driver asks, and the counts that come back."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial, reduce
from operator import add
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ramita._kernel import cluster as kernel
from ramita.cluster.binning import (
    BINS,
    GROWING_WEIGHTS,
    LABELS,
    ROLE,
    SQUARES,
    WEIGHTLESS,
    WEIGHTS,
    BinnedTable,
)
from ramita.cluster.bins import Bins
from ramita.cluster.connection import Result
from ramita.cluster.scratch import Arrays, DiskBlock, Key
from ramita.problem.weights import Floats
from ramita.tree import Shape

Counts = NDArray[np.uint32]
Records = NDArray[Any]
RowOrder = NDArray[np.uint32]
"""A chunk's rows with each node's together, and then each of those nodes and where its rows end."""

# The twins of those in kernel/cluster/windows.hpp.
WINDOW = np.dtype(
    [
        ("low", "f8"),
        ("high", "f8"),
        ("node", "i4"),
        ("column", "i4"),
        ("slices", "u4"),
        ("cells", "u4"),
    ]
)
LISTED = np.dtype([("value", "f8"), ("weight", "f8"), ("window", "u4"), ("label", "i4")])


@dataclass(frozen=True, eq=False)
class CountRequest:
    """For one tree."""

    shape: Shape
    """Numbered as the nodes were made, and not in preorder."""
    roles_used: int
    """The tree grows on the rows whose role is below this."""
    counted: NDArray[np.int32] = field(default_factory=lambda: np.zeros(0, np.int32))
    windows: Records = field(default_factory=lambda: np.zeros(0, WINDOW))

    @property
    def is_empty(self) -> bool:
        return not len(self.counted) and not len(self.windows)


@dataclass(frozen=True, eq=False)
class BinTotals:
    """By bin or slice, and class; flat."""

    rows: Counts
    weights: Floats
    """Empty if each row weighs 1. They are on a binary grid, so sums and differences are exact."""

    def __add__(self, other: "BinTotals") -> "BinTotals":
        return BinTotals(self.rows + other.rows, self.weights + other.weights)

    def __sub__(self, other: "BinTotals") -> "BinTotals":
        return BinTotals(self.rows - other.rows, self.weights - other.weights)

    def __getitem__(self, at: slice) -> "BinTotals":
        """A copy, so that the whole can be let go."""
        return BinTotals(self.rows[at].copy(), self.weights[at].copy())


@dataclass(frozen=True, eq=False)
class CountReply:
    histograms: BinTotals
    """Those of each counted node in turn."""
    slices: BinTotals
    slice_low: Floats
    slice_high: Floats
    listed: Records


@dataclass(frozen=True, eq=False)
class BinnedChunk:
    bins: NDArray[np.uint16]
    values: Sequence[NDArray[Any]]
    labels: NDArray[np.int32]
    roles: NDArray[np.uint8]
    weights: Floats
    """Empty if each row weighs 1."""


class ChunkCounter:
    """Answers one request, a chunk at a time."""

    def __init__(self, request: CountRequest, bins: Bins, classes: int, weighted: bool) -> None:
        asked = request.roles_used, request.counted, request.windows.view(np.uint8)
        self._counter = kernel.HistogramCounter(bins, classes, weighted, *asked)
        self._descent = kernel.Descent(request.shape, bins)

    def add(self, chunk: BinnedChunk, row_order: RowOrder | None) -> RowOrder:
        """Gives `row_order` itself if no row has moved. With none, they start from the root."""
        if row_order is None:
            order = np.argsort(chunk.roles, kind="stable")
            row_order = np.append(order, [0, len(order)]).astype(np.uint32)
        moved = self._counter.add(self._descent, chunk, row_order)
        return row_order if moved is None else moved

    def reply(self) -> CountReply:
        rows, weights, slice_rows, slice_weights, low, high, listed = self._counter.take()
        totals = BinTotals(rows, weights), BinTotals(slice_rows, slice_weights)
        return CountReply(*totals, low, high, np.frombuffer(listed, LISTED))


def ends_of(
    chunk: BinnedChunk, row_order: RowOrder, nodes: int, classes: int, *weights: Floats
) -> Floats:
    """The rows that end at each node, and each of their `weights`: by node, sum, role and class."""
    order, runs = row_order[: len(chunk.labels)], row_order[len(chunk.labels) :].astype(np.intp)
    width = 2 * WEIGHTLESS * classes
    cells = np.repeat(runs[::2] * width, np.diff(runs[1::2], prepend=0))
    cells += (chunk.roles * np.int32(classes) + chunk.labels).take(order)
    addends = [None, *(each.take(order) for each in weights)]
    sums = [np.bincount(cells, each, nodes * width).reshape(nodes, -1, classes) for each in addends]
    return np.stack(sums, axis=1, dtype=np.float64)


@dataclass(frozen=True, eq=False)
class _Pass:
    keys: tuple[Key, ...]
    bins: Bins
    classes: int
    weighted: bool
    request: CountRequest

    def counter(self) -> ChunkCounter:
        return ChunkCounter(self.request, self.bins, self.classes, self.weighted)

    def over(
        self, block: DiskBlock, counter: ChunkCounter
    ) -> Iterator[tuple[Arrays, BinnedChunk, RowOrder]]:
        for at, files in enumerate(block.chunks):
            arrays = block.open(at)
            values = [arrays[key] for key in self.keys]
            weights = arrays.get(GROWING_WEIGHTS, np.zeros(0))
            chunk = BinnedChunk(arrays[BINS], values, arrays[LABELS], arrays[ROLE], weights)
            # No two trees use the same roles, and a tree has one pass at a time.
            cache = files[-1].cache(self.request.roles_used)
            before = cache.read(np.uint32)
            row_order = counter.add(chunk, before)
            if row_order is not before:
                cache.write(row_order)
            yield arrays, chunk, row_order


def ask(binned: BinnedTable, request: CountRequest) -> Callable[[], CountReply]:
    """Starts the pass, and gives what waits for it."""
    return _start(binned, request, _count, _added_up)


def tally(binned: BinnedTable, request: CountRequest) -> Callable[[], Floats]:
    """Like `ask`, for `ends_of` the whole table."""
    return _start(binned, request, _tally, partial(reduce, add))


def _start(
    binned: BinnedTable,
    request: CountRequest,
    work: Callable[..., Result],
    merge: Callable[[list[Result]], Result],
) -> Callable[[], Result]:
    cluster = binned.cluster
    plan = _Pass(binned.keys, binned.bins, binned.classes, binned.weighted, request)
    return cluster.merging(cluster.map(partial(work, plan=plan), binned.blocks), merge)


def _count(block: DiskBlock, plan: _Pass) -> CountReply:
    counter = plan.counter()
    deque(plan.over(block, counter), maxlen=0)
    return counter.reply()


def _added_up(replies: list[CountReply]) -> CountReply:
    return CountReply(
        reduce(add, (reply.histograms for reply in replies)),
        reduce(add, (reply.slices for reply in replies)),
        reduce(np.minimum, (reply.slice_low for reply in replies)),
        reduce(np.maximum, (reply.slice_high for reply in replies)),
        np.concatenate([reply.listed.view(np.uint8) for reply in replies]).view(LISTED),
    )


def _tally(block: DiskBlock, plan: _Pass) -> Floats:
    keys, nodes = (WEIGHTS, SQUARES) if plan.weighted else (), len(plan.request.shape)
    sums = np.zeros((nodes, 1 + len(keys), 2 * WEIGHTLESS, plan.classes))
    for arrays, chunk, row_order in plan.over(block, plan.counter()):
        sums += ends_of(chunk, row_order, nodes, plan.classes, *(arrays[key] for key in keys))
    return sums
