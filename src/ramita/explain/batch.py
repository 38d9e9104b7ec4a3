"""The work behind the explanations of many rows, which is done once and only if it is read."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, cached_property
from itertools import repeat
from typing import Any, Self, assert_never

import numpy as np
from numpy.typing import NDArray

from ramita.explain import reasons
from ramita.explain.changes import nearest_other_leaves
from ramita.explain.regions import Regions, regions_of
from ramita.explain.steps import Change, Status, Step
from ramita.table import Column, as_table
from ramita.tree import IsMissing, Subset, Threshold, Tree
from ramita.tree.shape import Ints


class Batch:
    """The rows of one call, and what has been worked out about them so far."""

    def __init__(self, tree: Tree, columns: dict[int, Column], leaves: Ints) -> None:
        self.tree, self.leaves, self._columns = tree, leaves, columns
        self._question = cache(tree.question)

    @classmethod
    def of(cls, tree: Tree, rows: object) -> Self:
        table = as_table(rows)
        # Copies, since a column may be a view of an array that the caller goes on to change.
        columns = {at: replace(c, values=c.values.copy()) for at, c in tree.line_up(table).items()}
        return cls(tree, columns, tree.apply(table))

    def __reduce__(self) -> tuple[Any, ...]:
        return Batch, (self.tree, self._columns, self.leaves)

    @cached_property
    def _regions(self) -> list[Regions]:
        return regions_of(self.tree)

    @cached_property
    def _other_leaves(self) -> Ints:
        cells = {at: column.values for at, column in self._columns.items()}
        return nearest_other_leaves(self.tree, self._regions, cells, self.leaves)

    def step(self, node: int, branch: int, row: int) -> Step:
        question, column = self._question(node), self._columns[self.tree.shape.column.item(node)]
        cell = column.values.item(row)
        if cell < 0 if column.kind == "categorical" else math.isnan(cell):
            return Step(node, question, branch, None, "missing")
        match question:
            case Threshold() | IsMissing():
                return Step(node, question, branch, cell, "known")
            case Subset():
                label = column.categories[cell]
                status: Status = "known" if label in question.groups[branch] else "unseen"
                is_new = cell >= len(question.column.categories)
                return Step(node, question, branch, label, "new" if is_new else status)
            case _:
                assert_never(question)

    def change(self, row: int) -> Change | None:
        leaf = int(self._other_leaves[row])
        if leaf < 0:
            return None
        regions = self._regions[leaf].items()
        needed = tuple(region for at, region in regions if not region.holds(self._cells(at, row)))
        return Change(leaf, self.tree.classes[self.tree.decisions[leaf]], needed)

    def groups(self) -> Iterator[NDArray[np.intp]]:
        """The rows, in groups whose explanations differ only in the rows' own values."""
        pairs = self.leaves * np.int64(self.tree.n_nodes + 1) + self._other_leaves
        for rows in _equal_keys(pairs):
            leaf, other = self.leaves[rows[0]], self._other_leaves[rows[0]]
            own = self._regions[leaf].items()
            needed = self._regions[other] if other >= 0 else {}
            traits = [reasons.states_of(region, self._cells(at, rows)) for at, region in own]
            traits += [region.holds(self._cells(at, rows)) for at, region in needed.items()]
            keys = np.zeros(len(rows), np.intp)
            for trait in traits:
                if (trait != trait[0]).any():
                    keys = np.unique(keys * len(reasons.STATES) + trait, return_inverse=True)[1]
            yield from (rows[alike] for alike in _equal_keys(keys))

    def texts(self, rows: NDArray[np.intp]) -> list[str]:
        """For the rows of one of the `groups`."""
        first, leaf = int(rows[0]), self.leaves[rows[0]]
        states = {
            at: reasons.STATES[reasons.states_of(region, self._cells(at, first)).item()]
            for at, region in self._regions[leaf].items()
        }
        answer, change = self.tree.classes[self.tree.decisions[leaf]], self.change(first)
        phrasing = reasons.reason_phrasing(self._regions[leaf], states, answer)
        *pieces, last = phrasing.pieces
        parts: list[Iterable[str]] = []
        for piece, at in zip(pieces, phrasing.columns, strict=True):
            values = reasons.cell_texts(self.tree.columns[at], self._columns[at], rows)
            parts += [repeat(piece, len(rows)), values]
        parts.append(repeat(last if change is None else f"{last} {change}", len(rows)))
        return list(map("".join, zip(*parts, strict=True)))

    def _cells(self, column: int, rows: int | NDArray[np.intp]) -> NDArray[Any]:
        return np.atleast_1d(self._columns[column].values[rows])


def _equal_keys(keys: NDArray[Any]) -> list[NDArray[np.intp]]:
    """The positions of each distinct key."""
    order = np.argsort(keys, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(keys[order])) + 1) if len(keys) else []
