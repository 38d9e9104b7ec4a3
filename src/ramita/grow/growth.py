"""A tree as grown, before its size is chosen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from ramita.grow import tuning
from ramita.grow.objectives import Flags, Objective
from ramita.grow.probabilities import smoothed_shares
from ramita.grow.pruning import leaves_at, leaves_within
from ramita.messages import Note
from ramita.problem.weights import Floats
from ramita.tree import Shape


@dataclass(frozen=True, eq=False)
class Growth:
    shape: Shape
    counts: Floats
    """The real rows of each class at each node."""
    totals: Floats
    """Their weight."""
    guide: Floats
    """The weight of the rows that pruning goes by, which may include a teacher's."""
    doubts_tiny_leaves: bool = False
    """If so, setting a tiny leaf apart is no reason to keep a question."""
    notes: tuple[Note, ...] = ()
    """What a search says of its result."""
    lower_bound: float | None = None
    fixed: Flags | None = None
    """The nodes whose question an expert gave. They are never pruned."""
    paid: Floats | None = None
    """Where columns have costs: what each node, as a leaf, adds to the mean cost of a row."""
    risk_per_cost: float = 0.0

    @cached_property
    def rows(self) -> Floats:
        return np.asarray(self.counts.sum(axis=1))

    @cached_property
    def chances(self) -> Floats:
        return smoothed_shares(self.shape, self.totals, self.rows)

    @cached_property
    def is_tiny(self) -> Flags:
        likeliest = self.totals.argmax(axis=1)
        agrees = likeliest == likeliest[np.maximum(self.shape.parent, 0)]
        is_tiny: Flags = self.rows <= np.where(agrees, tuning.RATELESS_ROWS, tuning.TINY_LEAF_ROWS)
        of_class = self.counts[is_tiny] / self.counts[0].clip(1)
        is_tiny[is_tiny] = of_class.max(axis=1) < tuning.TINY_LEAF_CLASS_SHARE
        return is_tiny

    @cached_property
    def fewest_leaves(self) -> int:
        if self.fixed is None:
            return 1
        return int(1 + self.fixed[self.shape.parent[1:]].sum() - self.fixed.sum())

    def risk(self, objective: Objective) -> Floats:
        """What each node would lose as a leaf, as a share of what the root would."""
        risk, parent = objective.risk(self.totals, self.guide), self.shape.parent[1:]
        if self.doubts_tiny_leaves:
            saved = (risk - np.bincount(parent, risk[1:], len(risk))).clip(0)
            risk[1:] += saved[parent] * self.is_tiny[1:]
        if self.paid is not None:
            risk = risk + self.risk_per_cost * self.paid
        if self.fixed is not None:
            risk = risk + 4 * len(risk) * self.fixed  # More than all the leaves can risk and cost.
        # A node that no real row reaches risks more than the root, so it is never a leaf.
        return np.asarray(risk + 2 * (self.rows == 0))

    def cut_at(self, leaves: Flags) -> Self:
        """With these nodes as leaves."""
        kept = self.shape.nodes_kept(~leaves)
        if kept.all():
            return self
        arrays = self.counts[kept], self.totals[kept], self.guide[kept]
        fixed = None if self.fixed is None else self.fixed[kept]
        paid = None if self.paid is None else self.paid[kept]
        pruned = type(self)(self.shape.pruned(~leaves), *arrays, self.doubts_tiny_leaves)
        return replace(pruned, fixed=fixed, paid=paid, risk_per_cost=self.risk_per_cost)

    def pruned(self, objective: Objective, price: float) -> Self:
        return self.cut_at(leaves_at(self.shape, self.risk(objective), np.array([price]))[0])

    def score(self, objective: Objective, setting: float) -> float:
        """On the real rows that it was grown on."""
        if objective.probabilities:
            return 1 - float(replace(self, guide=self.totals).risk(objective) @ self.shape.is_leaf)
        totals, leaves = self.totals, self.shape.is_leaf[None]
        measured = objective.measure(totals, self.chances, totals, leaves, setting)
        return float(objective.score(measured)[0])

    def within(self, sizes: Sequence[int], objective: Objective) -> list[Self]:
        """For each size, the best subtree of up to so many leaves."""
        if not sizes:
            return []
        sizes = [max(size, self.fewest_leaves) for size in sizes]
        first, *others = (self._least_risk(sizes, pruner) for pruner in objective.pruners)
        if not others:
            return first
        return [
            max(rivals, key=lambda one: one.score(objective, objective.settings[0]))
            for rivals in zip(first, *others, strict=True)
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
