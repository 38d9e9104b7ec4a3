"""A tree while it grows on the driver, and how it becomes a Shape."""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

import numpy as np

from ramita.cluster.counting import BinTotals
from ramita.tree import QuestionKind, Shape


class BestSplit(NamedTuple):
    """A node's best question: see `Shape` for the first fields."""

    kind: int
    column: int
    threshold: float
    missing_branch: int
    heavier_branch: int
    categories: list[tuple[int, int]]
    gain: float
    lowers_impurity: bool
    gap: tuple[float, float]
    """The values on each side of a threshold."""
    rows: list[int]
    """By branch."""
    are_mixed: list[bool]
    """Whether each branch has more than one class."""


_NO_QUESTION = BestSplit(QuestionKind.LEAF, -1, 0, -1, 0, [], 0, False, (0, 0), [], [])


@dataclass(eq=False, slots=True)
class GrowingNode:
    number: int
    parent: int
    depth: int
    rows: int
    is_open: bool
    """Whether its question is still to be found."""
    split: BestSplit | None = None
    children: list["GrowingNode"] = field(default_factory=list)
    histogram: BinTotals | None = None
    """Kept at a large node, whose largest child then needs no counting."""

    @property
    def largest_first(self) -> list["GrowingNode"]:
        children = list(self.children)
        largest = max(range(len(children)), key=lambda at: children[at].rows)
        children[0], children[largest] = children[largest], children[0]
        return children


def best_first(root: GrowingNode, most_leaves: int) -> Iterator[GrowingNode]:
    """The nodes that best-first growth divides, if no open node turns out to be better.

    Each must have its children by the time that the next is asked for.
    """
    waiting: list[tuple[float, int, int, GrowingNode]] = []
    fresh, leaves, arrivals = [root], 1, count()
    while leaves < most_leaves:
        for node in fresh:
            if node.split:
                branches = len(node.split.rows)
                heapq.heappush(waiting, (-node.split.gain, next(arrivals), branches, node))
        if not waiting:
            return
        _gain, _arrival, branches, node = heapq.heappop(waiting)
        fresh = []
        if leaves + branches - 1 <= most_leaves:
            leaves += branches - 1
            yield node
            fresh = node.largest_first


def in_preorder(
    root: GrowingNode, divided: Sequence[GrowingNode]
) -> tuple[list[GrowingNode], set[GrowingNode]]:
    """The tree of the `divided` nodes (parents first), and those of them that keep their question.

    A question is dropped if neither it nor any below it lowers impurity.
    """
    asks: set[GrowingNode] = set()
    for node in reversed(divided):
        if (node.split and node.split.lowers_impurity) or not asks.isdisjoint(node.children):
            asks.add(node)
    order, waiting = [], [root]
    while waiting:
        order.append(node := waiting.pop())
        waiting += reversed(node.children) if node in asks else ()
    return order, asks


def shape_of(parents: Sequence[int], splits: Sequence[BestSplit | None]) -> Shape:
    fields = zip(*(split or _NO_QUESTION for split in splits), strict=True)
    kind, column, threshold, missing_branch, heavier_branch, categories, *_rest = fields
    pairs = np.array([pair for each in categories for pair in each], np.int32).reshape(-1, 2)
    return Shape(
        parent=np.array(parents, np.int32),
        kind=np.array(kind, np.int8),
        column=np.array(column, np.int32),
        threshold=np.array(threshold, np.float64),
        missing_branch=np.array(missing_branch, np.int32),
        heavier_branch=np.array(heavier_branch, np.int32),
        category_start=np.cumsum([0, *map(len, categories)], dtype=np.int32),
        category=pairs[:, 0].copy(),
        category_branch=pairs[:, 1].copy(),
    )
