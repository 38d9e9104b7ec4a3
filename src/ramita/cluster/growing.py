"""A greedy tree that grows from counts: it says what it needs, and takes in the reply.

A node is first counted by bin, then looked at through a few rounds of windows, and then divided.
Nodes don't wait for one another, so one pass serves several levels.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import count
from operator import sub

import numpy as np

from ramita._kernel import cluster as kernel
from ramita.cluster.bins import Bins
from ramita.cluster.counting import WINDOW, BinTotals, CountReply, CountRequest, Records
from ramita.cluster.nodes import BestSplit, GrowingNode, best_first, in_preorder, shape_of
from ramita.grow.rules import Rules
from ramita.problem.weights import Floats
from ramita.tree import Shape

_KEPT_HISTOGRAMS = 256
_BYTES_OF_A_CELL = 24


@dataclass(frozen=True)
class SearchBounds:
    """How far the search goes round a node's best cut, and how much one pass may bring."""

    rounds: int = 6
    windows: int = 2048
    """For one node in one round."""
    cells: int = 32_768
    """The slices and values that those windows share."""
    reply_bytes: int = 8_000_000


@dataclass(eq=False)
class _OpenSearch:
    node: GrowingNode
    native: kernel.SplitSearch
    windows: Records
    rounds: int = 0


@dataclass(frozen=True, eq=False)
class _Siblings:
    """Siblings to count in this pass. `rest` has what they leave of their parent's histogram."""

    counted: list[GrowingNode]
    parent: GrowingNode | None = None
    rest: GrowingNode | None = None


class HistogramGrower:
    def __init__(
        self, bins: Bins, rules: Rules, weights: Floats, roles_used: int, bounds: SearchBounds
    ) -> None:
        """`weights` has one for each class."""
        self.unproved = 0
        """The nodes at which the search stopped at its bounds."""
        self._rules, self._roles_used, self._bounds = rules, roles_used, bounds
        self._settings = kernel.SearchSettings(bins, rules, weights, bounds.windows, bounds.cells)
        self._classes, self._histogram_size = len(weights), len(bins) * len(weights)
        self._first_column = int(bins.start[1]) * len(weights)
        self._nodes = [GrowingNode(0, -1, 0, 0, is_open=True)]
        self._parents: list[GrowingNode] = []
        """The divided nodes that are sure or likely to be kept, and have an open child."""
        self._searches: dict[GrowingNode, _OpenSearch] = {}
        self._asked: tuple[list[_Siblings], list[_OpenSearch]] = [], []

    @property
    def shape(self) -> Shape:
        """Of all the nodes, as they were made."""
        splits = [node.split if node.children else None for node in self._nodes]
        return shape_of([node.parent for node in self._nodes], splits)

    @property
    def levels_left(self) -> int:
        """An estimate."""
        unsettled = [c for node in self._parents for c in node.children if c.is_open]
        depth = min((node.depth for node in unsettled), default=0)
        levels = max((node.rows.bit_length() for node in unsettled), default=20) // 2
        return min(levels, (self._rules.max_depth or depth + levels) - depth)

    def request(self) -> CountRequest:
        """Empty once the tree is grown."""
        room, batches, searches = self._bounds.reply_bytes, [], []
        for search in self._searches.values():
            if room > 0:
                searches.append(search)
                room -= int(search.windows["cells"].sum()) * _BYTES_OF_A_CELL
        for siblings in self._siblings_to_count():
            if room <= 0:
                break
            batches.append(siblings)
            room -= 4 * self._histogram_size * len(siblings.counted)
        self._asked = batches, searches
        counted = np.array([n.number for siblings in batches for n in siblings.counted], np.int32)
        windows = np.frombuffer(b"".join(search.windows.data for search in searches), WINDOW)
        return CountRequest(self.shape, self._roles_used, counted, windows)

    def take(self, reply: CountReply) -> None:
        batches, searches = self._asked
        self._narrow(searches, reply)
        size = self._histogram_size
        histograms = (reply.histograms[start : start + size] for start in count(0, size))
        for siblings in batches:
            found = {node: next(histograms) for node in siblings.counted}
            if siblings.parent and siblings.parent.histogram is not None:
                if siblings.rest:
                    found[siblings.rest] = reduce(sub, found.values(), siblings.parent.histogram)
                siblings.parent.histogram = None
            for node, histogram in found.items():
                self._start_search(node, histogram)
        self._update_parents()

    def grown(self, ends: Floats) -> tuple[Shape, Floats, Floats]:
        """The tree in preorder, its nodes' gaps, and their sums, from those that end at each."""
        counts = ends.copy()
        for node in reversed(self._nodes[1:]):
            counts[node.parent] += counts[node.number]
        order, asks = in_preorder(self._nodes[0], self._divided())
        position = {node.number: at for at, node in enumerate(order)} | {-1: -1}
        splits = [node.split if node in asks else None for node in order]
        shape = shape_of([position[node.parent] for node in order], splits)
        gaps = np.array([split.gap if split else (0, 0) for split in splits], np.float64)
        return shape, gaps, counts[[node.number for node in order]]

    def _siblings_to_count(self) -> Iterator[_Siblings]:
        if self._nodes[0].is_open and not self._searches:
            yield _Siblings(self._nodes[:1])
        for parent in reversed(self._parents):  # The deepest first, so that few are waiting.
            largest, *others = parent.largest_first
            waiting = [c for c in parent.children if c.is_open and c not in self._searches]
            if parent.histogram is not None and largest in waiting:
                yield _Siblings(others, parent, largest)
            elif waiting:
                yield _Siblings(waiting, parent)

    def _start_search(self, node: GrowingNode, histogram: BinTotals) -> None:
        if node.number == 0:
            counts = histogram.rows[: self._first_column].reshape(-1, self._classes).sum(axis=0)
            node.rows = int(counts.sum())
            node.is_open = bool(np.count_nonzero(counts) > 1) and self._may_split(node.rows, 0)
        if not node.is_open:
            return
        if node.rows * _KEPT_HISTOGRAMS >= self._nodes[0].rows:
            node.histogram = histogram
        native = kernel.SplitSearch(self._settings, node.number, histogram)
        self._searches[node] = _OpenSearch(node, native, np.zeros(0, WINDOW))
        self._review(self._searches[node])

    def _narrow(self, searches: list[_OpenSearch], reply: CountReply) -> None:
        firsts = np.cumsum([0, *(len(search.windows) for search in searches)], dtype=np.uint32)
        listed = reply.listed.take(np.argsort(reply.listed["window"], kind="stable"))
        starts = np.searchsorted(listed["window"], firsts)
        end = 0
        for at, search in enumerate(searches):
            own = slice(end, end := end + int(search.windows["slices"].sum()))
            values = listed[starts[at] : starts[at + 1]].view(np.uint8)
            totals = reply.slices[own.start * self._classes : own.stop * self._classes]
            slices = totals, reply.slice_low[own], reply.slice_high[own]
            search.native.narrow(*slices, values, int(firsts[at]))
            search.rounds += 1
            self._review(search)

    def _review(self, search: _OpenSearch) -> None:
        node, search.windows = search.node, np.frombuffer(search.native.windows(), WINDOW)
        if len(search.windows) and search.rounds < self._bounds.rounds:
            return
        self.unproved += len(search.windows) > 0
        del self._searches[node]
        node.is_open = False
        if (split := search.native.best_split()) is None:
            node.histogram = None
            return
        node.split = BestSplit(*split)
        if self._rules.max_leaves is None:
            self._parents.append(self._with_children(node))

    def _update_parents(self) -> None:
        parents = self._parents if self._rules.max_leaves is None else self._divided()
        self._parents = [node for node in parents if any(c.is_open for c in node.children)]
        # Best-first growth may no longer reach a node that it once would have.
        wanted = {0, *(child.number for node in self._parents for child in node.children)}
        self._searches = {
            node: search for node, search in self._searches.items() if node.number in wanted
        }

    def _divided(self) -> list[GrowingNode]:
        if self._rules.max_leaves is None:
            return [node for node in self._nodes if node.children]
        return list(map(self._with_children, best_first(self._nodes[0], self._rules.max_leaves)))

    def _with_children(self, node: GrowingNode) -> GrowingNode:
        if node.children or not node.split:
            return node
        for rows, is_mixed in zip(node.split.rows, node.split.are_mixed, strict=True):
            is_open = is_mixed and self._may_split(rows, node.depth + 1)
            child = GrowingNode(len(self._nodes), node.number, node.depth + 1, rows, is_open)
            node.children.append(child)
            self._nodes.append(child)
        return node

    def _may_split(self, rows: int, depth: int) -> bool:
        rules = self._rules
        has_room = rules.max_depth is None or depth < rules.max_depth
        return has_room and rows >= rules.min_split_rows
