"""What a good tree is: which class a leaf gives, what it risks, and how held-out rows score.

Methods work on many prunings of one tree at once. `totals` is the weight of each class at each
node, and `leaves` has a row for each pruning, true at its leaves.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from ramita.problem.weights import Floats, balancing
from ramita.tree import impurity

Flags = NDArray[np.bool_]
Decisions = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Objective:
    """The least loss: accuracy, balanced accuracy or cost. Subclasses change what differs."""

    loss: Floats
    """By `[actual][predicted]`. It steers growth, whatever the final decisions rest on."""
    positive: int | None
    decisions_only: ClassVar[bool] = True
    """Whether only the class that a leaf gives counts, and not its odds."""
    is_loss: ClassVar[bool] = True
    """Whether `loss` is all that matters, and not just a stand-in for a ranking of the rows."""
    thrift: ClassVar[float] = 1
    """How many times the usual price on size it pays."""

    @property
    def settings(self) -> Sequence[float]:
        """The ways of deciding that cross-validation chooses among; the first is the default."""
        return (0.0,)

    @property
    def judges(self) -> Sequence["Objective"]:
        """Whose risks are worth pruning by, when the leaves are limited."""
        return (self,)

    @property
    def counts_errors(self) -> bool:
        """Whether every error loses the same."""
        return np.array_equal(self.loss, 1 - np.eye(len(self.loss)))

    @property
    def gives_likeliest(self) -> bool:
        """Whether a leaf just gives its likeliest class."""
        return self.counts_errors

    @property
    def tilt(self) -> Floats | None:
        """Class weights for growing: what getting each class wrong costs. None if all alike."""
        stakes = self.loss.sum(axis=1) - self.loss.min(axis=1) * len(self.loss)
        if np.allclose(stakes, stakes[0]):
            return None
        return np.asarray(np.maximum(stakes / stakes.max(), 1e-6))

    def risk(self, totals: Floats, guide: Floats) -> Floats:
        """What each node would lose on the `guide` rows, as a leaf that decides by `totals`."""
        decisions = (totals @ self.loss).argmin(axis=1)
        return np.asarray((guide @ self.loss)[np.arange(len(totals)), decisions])

    def decide(self, totals: Floats, leaves: Flags, setting: float) -> Decisions:
        return np.broadcast_to((totals @ self.loss).argmin(axis=1), leaves.shape)

    def measure(self, totals: Floats, held_out: Floats, leaves: Flags, setting: float) -> Floats:
        """For each pruning, figures that add up over folds: here, the confusion matrix."""
        classes = totals.shape[1]
        pruning, node = np.nonzero(leaves & held_out.any(axis=1))
        cell = pruning * classes + self.decide(totals, leaves, setting)[pruning, node]
        by_actual = [np.bincount(cell, row[node], len(leaves) * classes) for row in held_out.T]
        return np.array(by_actual, dtype=float).reshape(classes, -1, classes).swapaxes(0, 1)

    def score(self, measured: Floats) -> Floats:
        """Higher is better and 1 is perfect, on the scale of an accuracy."""
        worst = measured.sum(axis=-1) @ self.loss.max(axis=1)
        return np.asarray(1 - (measured * self.loss).sum(axis=(-2, -1)) / np.maximum(worst, 1e-300))

    def shortfall(self, measured: Floats) -> Floats:
        """How far each pruning is from what it must reach."""
        return np.zeros(measured.shape[:-2])


class LeastCost(Objective):
    # Whoever has priced each error will read a few more leaves to pay less.
    thrift = 0.5


class MacroF1(Objective):
    def score(self, measured: Floats) -> Floats:
        f1 = _f1_by_class(measured)
        return np.asarray(f1.sum(axis=-1) / (measured.sum(axis=-1) > 0).sum(axis=-1))


@dataclass(frozen=True, eq=False)
class _Ranking(Objective):
    """Gives the positive class to the leaves where it is likeliest, down to some point."""

    positive: int
    is_loss = False

    @property
    def gives_likeliest(self) -> bool:
        return False

    @property
    def judges(self) -> Sequence[Objective]:
        # Its own risk may spend a few leaves on odds that all fall on one side of the point.
        return self, Objective(self.loss, self.positive)

    def risk(self, totals: Floats, guide: Floats) -> Floats:
        # Leaves of one class but of different odds are worth having: the point may fall between.
        tilted = guide if self.tilt is None else guide * self.tilt
        return np.asarray(tilted.sum(axis=1) * impurity(tilted, "gini"))

    def decide(self, totals: Floats, leaves: Flags, setting: float) -> Decisions:
        found, weight = totals[:, self.positive], totals.sum(axis=1)
        share = found / np.maximum(weight, 1e-300)
        order = np.argsort(-share, kind="stable")
        last = self.last_positive(
            np.cumsum(leaves[:, order] * found[order], axis=1),
            np.cumsum(leaves[:, order] * weight[order], axis=1),
            setting,
        )
        losses = totals @ self.loss
        losses[:, self.positive] = np.inf
        return np.where(share >= share[order][last, None], self.positive, losses.argmin(axis=1))

    def last_positive(self, found: Floats, flagged: Floats, setting: float) -> Decisions:
        """Where to stop, given the positives and the rows in the leaves so far."""
        raise NotImplementedError


class BestF1(_Ranking):
    def last_positive(self, found: Floats, flagged: Floats, setting: float) -> Decisions:
        f1 = np.where(flagged > 0, found / np.maximum(flagged + found[:, -1:], 1e-300), -1)
        return np.asarray(f1.argmax(axis=1))

    def score(self, measured: Floats) -> Floats:
        return _f1_by_class(measured)[..., self.positive]


@dataclass(frozen=True, eq=False)
class RecallTarget(_Ranking):
    """The best score among the trees that reach a recall on held-out rows."""

    recall: float
    otherwise: Objective
    # A large tree has many points to stop at, so one of them clears the target by luck.
    thrift = 2.5

    @property
    def settings(self) -> Sequence[float]:
        """Recalls on the training rows, which flatter: more than the target may be needed there."""
        return [1 - (1 - self.recall) * missed for missed in (1, 0.8, 0.6, 0.45, 0.3, 0.15, 0)]

    def last_positive(self, found: Floats, flagged: Floats, setting: float) -> Decisions:
        enough = (found >= setting * found[:, -1:] * (1 - 1e-12)) & (flagged > 0)
        return np.asarray(enough.argmax(axis=1))

    def score(self, measured: Floats) -> Floats:
        return self.otherwise.score(measured)

    def shortfall(self, measured: Floats) -> Floats:
        positives = measured[..., self.positive, :]
        rows = np.maximum(positives.sum(axis=-1), 1e-300)
        # The winner among many just reaches the target by luck, so a margin is added.
        missed = 1 - self.recall
        margin = np.minimum(0.75 * np.sqrt(self.recall * missed / rows), missed / 3)
        return np.asarray(
            (self.recall + margin - positives[..., self.positive] / rows - 1e-12).clip(0)
        )


class BestAuc(Objective):
    decisions_only = False
    is_loss = False

    @property
    def gives_likeliest(self) -> bool:
        return True

    def risk(self, totals: Floats, guide: Floats) -> Floats:
        balanced = guide * balancing(guide[0])
        return np.asarray(balanced.sum(axis=1) * impurity(balanced, "gini"))

    def measure(self, totals: Floats, held_out: Floats, leaves: Flags, setting: float) -> Floats:
        """For each class against the rest: the pairs of rows ranked rightly, and all the pairs."""
        shares = (totals + 0.5) / (totals + 0.5).sum(axis=1, keepdims=True)
        labels = range(totals.shape[1]) if self.positive is None else [self.positive]
        pairs = np.zeros((len(leaves), len(labels), 2))
        for at, label in enumerate(labels):
            order = np.argsort(shares[:, label])
            ties = np.unique(shares[order, label], return_index=True)[1]
            own, rest = (
                np.add.reduceat(leaves[:, order] * weight[order], ties, axis=1)
                for weight in (held_out[:, label], held_out.sum(axis=1) - held_out[:, label])
            )
            pairs[:, at, 0] = (own * (np.cumsum(rest, axis=1) - rest / 2)).sum(axis=1)
            pairs[:, at, 1] = own.sum(axis=1) * rest.sum(axis=1)
        return pairs

    def score(self, measured: Floats) -> Floats:
        right, pairs = measured[..., 0], measured[..., 1]
        return np.asarray(np.where(pairs > 0, right / np.maximum(pairs, 1e-300), 0.5).mean(axis=-1))


def _f1_by_class(confusion: Floats) -> Floats:
    both = confusion.sum(axis=-1) + confusion.sum(axis=-2)
    return np.asarray(2 * np.diagonal(confusion, axis1=-2, axis2=-1) / np.maximum(both, 1e-300))
