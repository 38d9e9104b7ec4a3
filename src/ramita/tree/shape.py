"""The bare structure of a tree, as flat arrays: what the kernel grows and routes rows through."""

from dataclasses import dataclass, fields
from enum import IntEnum
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ramita._kernel.trees import Router

Ints = NDArray[np.int32]


class QuestionKind(IntEnum):
    """What a node asks. The twin of kernel/common/shape.hpp."""

    LEAF = 0
    THRESHOLD = 1
    """`x <= threshold` takes branch 0, and the rest branch 1."""
    IS_MISSING = 2
    """Of a numeric column: values take branch 0, and missing ones branch 1."""
    SUBSET = 3
    """The codes that the node saw, ascending, are `category[category_start[node] :
    category_start[node + 1]]`, each with its `category_branch`."""


@dataclass(frozen=True, eq=False)
class Shape:
    """One entry per node, in preorder. A node's branches are its children, in that order."""

    parent: Ints
    """-1 at the root."""
    kind: NDArray[np.int8]
    """Each node's `QuestionKind`."""
    column: Ints
    """-1 at a leaf."""
    threshold: NDArray[np.float64]
    """0 for the other kinds."""
    missing_branch: Ints
    """-1 where the node saw no missing value."""
    heavier_branch: Ints
    """Where a value goes that the node never saw: a missing one, or another category."""
    category_start: Ints
    category: Ints
    category_branch: Ints

    def __len__(self) -> int:
        return len(self.parent)

    @cached_property
    def is_leaf(self) -> NDArray[np.bool_]:
        return self.column < 0

    @cached_property
    def depths(self) -> NDArray[np.intp]:
        """The number of questions above each node."""
        # Pointer jumping: each pass doubles the reach, so a long chain needs few passes.
        depths = (self.parent >= 0).astype(np.intp)
        above = np.maximum(self.parent, 0).astype(np.intp)
        while above.any():
            depths += depths[above]
            above = above[above]
        return depths

    @cached_property
    def ends(self) -> NDArray[np.intp]:
        """A node's subtree is the nodes from itself up to, and without, its end."""
        last = np.arange(len(self))
        np.maximum.at(last, self.parent[1:], np.arange(1, len(self)))
        while not self.is_leaf[last].all():
            last = last[last]
        return last + 1

    @cached_property
    def router(self) -> Router:
        return Router(self)

    def children(self, node: int) -> tuple[int, ...]:
        children = []
        child = node + 1
        while child < self.ends[node]:
            children.append(child)
            child = int(self.ends[child])
        return tuple(children)

    def subtree_sums(self, values: NDArray[Any]) -> NDArray[Any]:
        """For each node, the sum of `values` (a row per node) over its subtree."""
        running = np.zeros((len(self) + 1, *values.shape[1:]), np.result_type(values, np.intp))
        np.cumsum(values, axis=0, out=running[1:])
        sums: NDArray[Any] = running[self.ends] - running[:-1]
        return sums

    def totals(
        self, leaves: Ints, labels: Ints, classes: int, weights: NDArray[np.float64] | None = None
    ) -> NDArray[Any]:
        """The rows (or weight) of each class at each node, given each row's leaf."""
        cells = np.bincount(leaves * np.intp(classes) + labels, weights, len(self) * classes)
        return self.subtree_sums(cells.reshape(len(self), classes))

    def nodes_kept(self, asks: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """The nodes that remain if only those in `asks` keep their question."""
        cut = np.flatnonzero(~asks & ~self.is_leaf)
        size = len(self) + 1
        cuts_above = np.bincount(cut + 1, None, size) - np.bincount(self.ends[cut], None, size)
        kept: NDArray[np.bool_] = np.cumsum(cuts_above[:-1]) == 0
        return kept

    def pruned(self, asks: NDArray[np.bool_]) -> "Shape":
        """The tree of `nodes_kept(asks)`, numbered anew."""
        kept = self.nodes_kept(asks)
        asks = asks & kept & ~self.is_leaf
        parent = (np.cumsum(kept, dtype=np.int32) - 1)[self.parent[kept]]
        parent[0] = -1
        sizes = np.diff(self.category_start)
        categories = np.repeat(asks, sizes)
        return Shape(
            parent=parent,
            kind=(self.kind * asks)[kept],
            column=np.where(asks, self.column, -1)[kept],
            threshold=np.where(asks, self.threshold, 0.0)[kept],
            missing_branch=np.where(asks, self.missing_branch, -1)[kept],
            heavier_branch=np.where(asks, self.heavier_branch, 0)[kept],
            category_start=np.append(0, np.cumsum((sizes * asks)[kept])).astype(np.int32),
            category=self.category[categories],
            category_branch=self.category_branch[categories],
        )

    def __reduce__(self) -> tuple[Any, ...]:
        # The cached router can't be pickled, and is quick to make again.
        return Shape, tuple(getattr(self, field.name) for field in fields(self))
