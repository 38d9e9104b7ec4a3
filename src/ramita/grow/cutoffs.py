"""Objectives that give the positive class to the leaves whose probability reaches a cut-off."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ramita.grow import tuning
from ramita.grow.objectives import Decisions, Flags, Objective, metric_of
from ramita.metrics import best_cut
from ramita.problem.weights import Floats
from ramita.tree import impurity


@dataclass(frozen=True, eq=False)
class CutOff(Objective):
    positive: int
    is_loss = False

    @property
    def pruners(self) -> Sequence[Objective]:
        # Its own risk may spend a few leaves on odds that all fall on one side of the cut-off.
        return self, Objective(self.loss, self.positive)

    def answers_risk(self, totals: Floats, guide: Floats) -> Floats:
        # Leaves of one class but of different odds are worth having: the cut-off may part them.
        tilted = self.tilted(guide)
        return np.asarray(tilted.sum(axis=1) * impurity(tilted, "gini"))

    def decide(self, totals: Floats, chances: Floats, leaves: Flags, setting: float) -> Decisions:
        losses = self.losses(totals)
        losses[:, self.positive] = np.inf
        cut_offs = self.cut_offs(totals, chances[:, self.positive], leaves, setting)
        is_positive = chances[:, self.positive] >= cut_offs[:, None]
        return np.where(is_positive, self.positive, losses.argmin(axis=1))

    def cut_offs(self, totals: Floats, chance: Floats, leaves: Flags, setting: float) -> Floats:
        """For each pruning, the least `chance` that gives the positive class."""
        order = np.argsort(-chance, kind="stable")
        found = totals[:, self.positive]
        ends = np.flatnonzero(np.diff(chance[order], append=-1))  # Equal leaves go together.
        hits, alarms = (
            np.cumsum(leaves[:, order] * each[order], axis=1)[:, ends]
            for each in (found, totals.sum(axis=1) - found)
        )
        return np.asarray(chance[order[ends]][self.last_positive(hits, alarms, setting)])

    def last_positive(self, hits: Floats, alarms: Floats, setting: float) -> Decisions:
        """Where to stop, given the positives and the negatives in the leaves so far."""
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class GivenCutOff(CutOff):
    threshold: float

    def cut_offs(self, totals: Floats, chance: Floats, leaves: Flags, setting: float) -> Floats:
        return np.full(len(leaves), self.threshold)


@dataclass(frozen=True, eq=False)
class BestCutOff(CutOff):
    """For F1, or for Youden's index, which ranks cut-offs as balanced accuracy does."""

    aim: Literal["f1", "youden"]

    def last_positive(self, hits: Floats, alarms: Floats, setting: float) -> Decisions:
        if self.probabilities:
            # Where F1 is only advised, calling every row positive is no answer, whatever it scores.
            is_all = hits + alarms == hits[:, -1:] + alarms[:, -1:]
            alarms = np.where(is_all & (self.aim == "f1"), np.finfo(np.float32).max, alarms)
        return best_cut(hits, alarms, self.aim)

    def score(self, measured: Floats) -> Floats:
        if self.aim == "f1":
            return metric_of("f1", measured, self.positive)
        return metric_of("balanced_accuracy", measured, self.positive)


@dataclass(frozen=True, eq=False)
class RecallTarget(CutOff):
    """The best score among the trees that reach a recall on held-out rows."""

    recall: float
    otherwise: Objective

    @property
    def settings(self) -> Sequence[float]:
        """Recalls on the training rows."""
        return [1 - (1 - self.recall) * slack for slack in tuning.RECALL_SLACKS]

    def last_positive(self, hits: Floats, alarms: Floats, setting: float) -> Decisions:
        return best_cut(hits, alarms, "recall", min_recall=setting)

    def measure(
        self, totals: Floats, chances: Floats, held_out: Floats, leaves: Flags, setting: float
    ) -> Floats:
        given = self.decide(totals, chances, leaves, setting)
        return self.otherwise.measure_answers(given, held_out, leaves)

    def score(self, measured: Floats) -> Floats:
        return self.otherwise.score(measured)

    def shortfall(self, measured: Floats) -> Floats:
        rows, missed = np.maximum(measured[..., 1, self.positive], 1e-300), 1 - self.recall
        margin = np.minimum(tuning.RECALL_MARGIN * np.sqrt(self.recall * missed / rows), missed / 3)
        reached = metric_of("recall", measured, self.positive)
        return np.asarray((self.recall + margin - reached - 1e-12).clip(0))
