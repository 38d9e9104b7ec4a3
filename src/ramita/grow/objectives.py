"""What a good tree is: which class a leaf gives, what it risks, and how held-out rows score.

Methods work on many prunings of one tree at once. `totals` is the weight of each class at each
node, `chances` its probability there, and `leaves` has a row for each pruning, true at its leaves.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from ramita.grow import tuning
from ramita.metrics import METRICS, Counts
from ramita.problem.weights import Floats, balancing
from ramita.tree import impurity

Flags = NDArray[np.bool_]
Decisions = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Objective:
    """The least loss: accuracy, balanced accuracy or cost. Subclasses change what differs."""

    loss: Floats
    """By `[actual][predicted]`, with a 0 in each row. It steers growth, whatever the answers."""
    positive: int | None
    probabilities: bool = field(default=False, kw_only=True)
    """Whether the leaves' probabilities count as well as their answers."""
    penalty_factor: float = field(default=1, kw_only=True)
    """How many times the usual penalty on size it pays."""
    is_loss: ClassVar[bool] = True
    """Whether the answers are those of least `loss`. If not, it stands in for a ranking."""

    @property
    def answers_only(self) -> bool:
        """If so, a question whose leaves all give one class is of no use."""
        return not self.probabilities

    @property
    def settings(self) -> Sequence[float]:
        """The ways of deciding that cross-validation chooses among; the first is the default."""
        return (0.0,)

    @property
    def pruners(self) -> Sequence["Objective"]:
        """Whose risks are worth pruning by, when the leaves are limited."""
        return (self,)

    @cached_property
    def counts_errors(self) -> bool:
        """Whether every error loses the same."""
        return np.array_equal(self.loss, 1 - np.eye(len(self.loss)))

    @cached_property
    def tilt(self) -> Floats | None:
        """Class weights for growing: what getting each class wrong costs. None if all alike."""
        stakes = self.loss.sum(axis=1)
        if self.counts_errors or np.allclose(stakes, stakes[0]):
            return None
        return np.asarray(np.maximum(stakes / stakes.max(), 1e-6))

    def tilted(self, totals: Floats) -> Floats:
        return totals if self.tilt is None else totals * self.tilt

    def losses(self, totals: Floats) -> Floats:
        """What each node would lose by giving each class."""
        if not self._is_by_class:
            return totals @ self.loss
        # The product with `loss` would take the square of the classes.
        staked = totals * self._stakes
        return np.asarray(np.subtract(staked.sum(axis=-1, keepdims=True), staked, out=staked))

    def risk(self, totals: Floats, guide: Floats) -> Floats:
        """What each node would lose on the `guide` rows as a leaf, as a share of the root's."""
        if not self.probabilities:
            return _of_root(self.answers_risk(totals, guide))
        errors, tilted = Objective.answers_risk(self, totals, guide), self.tilted(guide)
        entropy = tilted.sum(axis=1) * impurity(tilted, "entropy")
        share = tuning.ERRORS_IN_RISK
        return share * _of_root(errors) + (1 - share) * _of_root(entropy)

    def answers_risk(self, totals: Floats, guide: Floats) -> Floats:
        decisions = self.losses(totals).argmin(axis=1)
        return np.asarray(self.losses(guide)[np.arange(len(totals)), decisions])

    def decide(self, totals: Floats, chances: Floats, leaves: Flags, setting: float) -> Decisions:
        best = chances.argmax(axis=1) if self.counts_errors else self.losses(totals).argmin(axis=1)
        return np.broadcast_to(best, leaves.shape)

    def measure(
        self, totals: Floats, chances: Floats, held_out: Floats, leaves: Flags, setting: float
    ) -> Floats:
        """For each pruning, figures that add up over folds."""
        return self.measure_answers(self.decide(totals, chances, leaves, setting), held_out, leaves)

    def measure_answers(self, decisions: Decisions, held_out: Floats, leaves: Flags) -> Floats:
        """For each pruning and class, the weight that was rightly given it, that has it, and that
        was given it, and what giving it lost."""
        classes, weight = held_out.shape[1], held_out.sum(axis=1)
        pruning, node = np.nonzero(leaves & (weight > 0))
        given = decisions[pruning, node]
        hits, predicted, lost = (
            np.bincount(pruning * classes + given, each, len(leaves) * classes).reshape(-1, classes)
            for each in (held_out[node, given], weight[node], self.losses(held_out)[node, given])
        )
        return np.stack([hits, np.broadcast_to(held_out[0], hits.shape), predicted, lost], axis=1)

    def score(self, measured: Floats) -> Floats:
        """Higher is better and 1 is perfect, on the scale of an accuracy."""
        worst = measured[..., 1, :] @ self._stakes
        return np.asarray(1 - measured[..., 3, :].sum(axis=-1) / np.maximum(worst, 1e-300))

    def shortfall(self, measured: Floats) -> Floats:
        """How far each pruning is from what it must reach."""
        return np.zeros(measured.shape[:-2])

    @cached_property
    def _stakes(self) -> Floats:
        return np.asarray(self.loss.max(axis=1))

    @cached_property
    def _is_by_class(self) -> bool:
        """Whether an error's loss depends only on the actual class."""
        return np.array_equal(self.loss, (1 - np.eye(len(self.loss))) * self._stakes[:, None])


class MacroF1(Objective):
    def score(self, measured: Floats) -> Floats:
        return metric_of("f1", measured, None)


class BestAuc(Objective):
    is_loss = False

    @property
    def answers_only(self) -> bool:
        return False

    def answers_risk(self, totals: Floats, guide: Floats) -> Floats:
        balanced = guide * balancing(guide[0])
        return np.asarray(balanced.sum(axis=1) * impurity(balanced, "gini"))

    def decide(self, totals: Floats, chances: Floats, leaves: Flags, setting: float) -> Decisions:
        return np.broadcast_to(chances.argmax(axis=1), leaves.shape)

    def measure(
        self, totals: Floats, chances: Floats, held_out: Floats, leaves: Flags, setting: float
    ) -> Floats:
        """For each class against the rest: the pairs of rows ranked rightly, and all the pairs."""
        labels = range(totals.shape[1]) if self.positive is None else [self.positive]
        pairs, weight = np.zeros((len(leaves), len(labels), 2)), held_out.sum(axis=1)
        for at, label in enumerate(labels):
            order = np.argsort(chances[:, label])
            ties = np.unique(chances[order, label], return_index=True)[1]
            own, rest = (
                np.add.reduceat(leaves[:, order] * each[order], ties, axis=1)
                for each in (held_out[:, label], weight - held_out[:, label])
            )
            pairs[:, at, 0] = (own * (np.cumsum(rest, axis=1) - rest / 2)).sum(axis=1)
            pairs[:, at, 1] = own.sum(axis=1) * rest.sum(axis=1)
        return pairs

    def score(self, measured: Floats) -> Floats:
        right, pairs = measured[..., 0], measured[..., 1]
        return np.asarray(np.where(pairs > 0, right / np.maximum(pairs, 1e-300), 0.5).mean(axis=-1))


def metric_of(key: str, measured: Floats, positive: int | None) -> Floats:
    """A metric of what `Objective.measure` gives; 0 where it is undefined."""
    hits, actual, predicted, _lost = np.moveaxis(measured, -2, 0)
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.nan_to_num(METRICS[key].value(Counts(hits, actual, predicted, positive)))


def _of_root(risk: Floats) -> Floats:
    return np.asarray(risk / (risk[0] or 1))
