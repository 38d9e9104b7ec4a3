"""The values of each column with which a row reaches a node, exactly as rows are routed.

A `Condition` says what the training rows had in common. A region also knows where a missing value
or a category that a question never saw would go, and tests whole columns at once.
"""

import math
from dataclasses import dataclass, replace
from typing import Any, Self, assert_never

import numpy as np
from numpy.typing import NDArray

from ramita.table import ColumnSpec
from ramita.tree import QuestionKind, Shape, Tree

Flags = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Region:
    spec: ColumnSpec
    allowed: Flags
    """For each category, and then for any new one."""
    named: Flags
    """Those of them that every question on the way names."""
    above: float = -math.inf
    up_to: float = math.inf
    allows_missing: bool = True

    @classmethod
    def whole(cls, spec: ColumnSpec) -> Self:
        every = np.ones(len(spec.categories) + 1, bool)
        return cls(spec, every, every)

    @property
    def allows_values(self) -> bool:
        if self.spec.kind == "categorical":
            return bool(self.allowed[:-1].any())
        return self.above < self.up_to

    def narrowed(self, shape: Shape, node: int, branch: int) -> Self:
        """This region, for the rows that take `branch` at `node`."""
        heavier, missing = shape.heavier_branch[node], shape.missing_branch[node]
        takes_missing = branch == (heavier if missing < 0 else missing)
        both = replace(self, allows_missing=self.allows_missing and bool(takes_missing))
        match kind := QuestionKind(shape.kind[node]):
            case QuestionKind.THRESHOLD if branch == 0:
                return replace(both, up_to=min(self.up_to, float(shape.threshold[node])))
            case QuestionKind.THRESHOLD:
                return replace(both, above=max(self.above, float(shape.threshold[node])))
            case QuestionKind.IS_MISSING:
                return replace(both, above=math.inf) if branch else both
            case QuestionKind.SUBSET:
                seen = slice(shape.category_start[node], shape.category_start[node + 1])
                branches = np.full(len(self.allowed), -1)
                branches[shape.category[seen]] = shape.category_branch[seen]
                named = branches == branch
                allowed = named | ((branches < 0) & (branch == heavier))
                return replace(both, allowed=self.allowed & allowed, named=self.named & named)
            case QuestionKind.LEAF:
                return self
            case _:
                assert_never(kind)

    def holds(self, cells: NDArray[Any]) -> Flags:
        """`cells` are those of a column that has been lined up with the tree's."""
        if self.spec.kind == "categorical":
            return np.where(cells < 0, self.allows_missing, self.allowed.take(cells, mode="clip"))
        within = (cells <= self.up_to) & ((cells > self.above) | (self.above == -math.inf))
        return np.where(np.isnan(cells), self.allows_missing, within & self.allows_values)


Regions = dict[int, Region]
"""By the column's position, in the order first asked."""


def regions_of(tree: Tree) -> list[Regions]:
    """For each node."""
    shape = tree.shape
    found: list[Regions] = [{} for _node in range(len(shape))]
    for node in np.flatnonzero(~shape.is_leaf).tolist():
        column = int(shape.column[node])
        so_far = found[node].get(column) or Region.whole(tree.columns[column])
        for branch, child in enumerate(shape.children(node)):
            found[child] = found[node] | {column: so_far.narrowed(shape, node, branch)}
    return found
