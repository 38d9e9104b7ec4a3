"""A tree as grown, before its size is chosen."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from ramita.grow.objectives import Flags, Objective
from ramita.grow.pruning import leaves_at, leaves_within
from ramita.messages import Note
from ramita.problem.weights import Floats
from ramita.tree import Shape


@dataclass(frozen=True, eq=False)
class Growth:
    shape: Shape
    totals: Floats
    """The weight of each class at each node, among the real rows."""
    guide: Floats
    """The same among the rows that pruning goes by, which may include a teacher's."""
    barred: Flags | None = None
    """The nodes that no real row reaches, which may not be leaves."""
    notes: tuple[Note, ...] = ()
    """What a search says of its result."""
    lower_bound: float | None = None

    def risk(self, objective: Objective) -> Floats:
        """What each node would lose as a leaf, as a share of what the root would."""
        risk = objective.risk(self.totals, self.guide)
        risk = risk / (risk[0] or 1)
        return risk if self.barred is None else risk + 2 * self.barred

    def cut_at(self, leaves: Flags) -> Self:
        """With these nodes as leaves."""
        kept = self.shape.nodes_kept(~leaves)
        if kept.all():
            return self
        barred = None if self.barred is None else self.barred[kept]
        return type(self)(self.shape.pruned(~leaves), self.totals[kept], self.guide[kept], barred)

    def score(self, objective: Objective, setting: float) -> float:
        """On the real rows that it was grown on."""
        leaves = self.shape.is_leaf[None]
        return float(
            objective.score(objective.measure(self.totals, self.totals, leaves, setting))[0]
        )

    def within(self, sizes: Sequence[int], objective: Objective) -> list[Self]:
        """For each size, the best subtree of up to so many leaves."""
        by_judge = [self._least_risk(sizes, judge) for judge in objective.judges if sizes]
        return [
            max(rivals, key=lambda one: one.score(objective, objective.settings[0]))
            for rivals in zip(*by_judge, strict=True)
        ]

    def _least_risk(self, sizes: Sequence[int], objective: Objective) -> list[Self]:
        # The exact choice is a loop over nodes: first drop those that are far from being chosen.
        prices = np.append(np.geomspace(1, 1e-7, 36), 0)
        leaves = leaves_at(self.shape, self.risk(objective), prices)
        ample = np.append(leaves.sum(axis=1)[:-1] >= max(2 * max(sizes), 32), True)
        near = self.cut_at(leaves[ample.argmax()])
        if near.shape.is_leaf.sum() <= min(sizes):
            return [near] * len(sizes)
        return list(map(near.cut_at, leaves_within(near.shape, near.risk(objective), sizes)))
