"""The arithmetic of one question: from class counts by branch to impurity and gain."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, cmp_to_key
from typing import Any, Self, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ramita.errors import RamitaError
from ramita.messages import _, language
from ramita.table import ColumnSpec
from ramita.tree import Criterion, Question, impurity
from ramita.tree.wording import answer_text, question_text

Floats = NDArray[np.float64]
ROUNDING = 1e-13
"""Figures this close are equal, as they are for the kernel."""


def split_impurity(counts: ArrayLike, criterion: Criterion = "gini") -> float:
    """The branches' mean impurity, each weighted by its rows. `counts` has a row for each branch.

    Entropy is in bits, and is gain ratio's impurity too. Purity's is 1 − purity.

    >>> round(split_impurity([[105, 39], [34, 125]], "gini"), 3)
    0.364
    """
    if criterion not in get_args(Criterion):
        raise RamitaError(
            _(
                "{name} must be {expected}, not {value}.",
                name="criterion",
                expected=_("one of {choices}", choices=", ".join(get_args(Criterion))),
                value=str(criterion),
            )
        )
    return float(mean_impurity(_checked(counts), criterion))


def mean_impurity(weights: Floats, criterion: Criterion) -> Floats:
    """Of class weights whose last two axes are branches and classes."""
    sizes = weights.sum(axis=-1)
    return np.asarray((sizes * impurity(weights, criterion)).sum(axis=-1) / sizes.sum(axis=-1))


def gain(weights: Floats, criterion: Criterion) -> Floats:
    lowered = impurity(weights.sum(axis=-2), criterion) - mean_impurity(weights, criterion)
    return np.where(lowered > ROUNDING, lowered, 0.0)


def split_information(weights: Floats) -> Floats:
    """The entropy of the branches' sizes, in bits."""
    return impurity(weights.sum(axis=-1), "entropy")


def score(weights: Floats, criterion: Criterion) -> Floats:
    """What the criterion ranks questions by: the gain, or the gain ratio."""
    if criterion != "gain_ratio":
        return gain(weights, criterion)
    return gain(weights, criterion) / np.maximum(split_information(weights), ROUNDING)


@dataclass(frozen=True, eq=False)
class ClassTotals:
    """Class totals, as real rows and under the weights in force. Classes are the last axis."""

    counts: NDArray[np.int64]
    weights: Floats


@dataclass(frozen=True, eq=False, repr=False)
class Split:
    """One question at one node, and how it divides the node's rows."""

    spec: ColumnSpec
    asks: Question | None
    """`None` if the column can't divide these rows. They are then all in one branch."""
    criterion: Criterion
    branches: ClassTotals
    """A row for each branch. Rows with a missing value are in the branch that they take."""
    missing: ClassTotals
    """The rows that have no value in this column."""
    least_gain: float = 0.0
    """Under gain ratio, the mean gain of the columns: as in C4.5, one with less can't win."""
    between: tuple[float, float] | None = None
    """The node's two values that a threshold lies between, where they were looked up."""

    @classmethod
    def of_counts(cls, counts: ArrayLike, criterion: Criterion) -> Self:
        """Of no column and no real rows: `counts`, a row for each branch, are its weights."""
        weights = _checked(counts)
        branches, nobody = (
            ClassTotals(np.zeros(w.shape, np.int64), w) for w in (weights, 0 * weights[0])
        )
        return cls(ColumnSpec("", "categorical"), None, criterion, branches, nobody)

    @property
    def column(self) -> str:
        return self.spec.name

    @property
    def question(self) -> str | None:
        return None if self.asks is None else str(question_text(self.asks))

    @property
    def counts(self) -> NDArray[np.int64]:
        return self.branches.counts

    @property
    def impurities(self) -> Floats:
        """Each branch's."""
        return impurity(self.branches.weights, self.criterion)

    @property
    def impurity(self) -> float:
        """The branches' weighted mean, over all the rows."""
        return float(mean_impurity(self.branches.weights, self.criterion))

    @cached_property
    def known(self) -> ClassTotals:
        """`branches` without the rows that have no value."""
        counts, weights = self.branches.counts.copy(), self.branches.weights.copy()
        branch = 0 if self.asks is None else self.asks.branch(None)
        counts[branch] -= self.missing.counts
        weights[branch] -= self.missing.weights
        return ClassTotals(counts, weights)

    @property
    def impurity_known(self) -> float | None:
        """As textbooks count it: over the rows that have a value, if there are any."""
        weights = self.known.weights
        return float(mean_impurity(weights, self.criterion)) if weights.any() else None

    @cached_property
    def gain(self) -> float:
        return float(gain(self.branches.weights, self.criterion))

    @property
    def split_information(self) -> float:
        return float(split_information(self.branches.weights))

    @property
    def gain_ratio(self) -> float:
        return float(score(self.branches.weights, "gain_ratio"))

    def lead_over(self, other: "Split") -> int:
        """1 if this is the better question, -1 if `other` is, and 0 for a tie."""
        tolerance = 1e-11 if self.criterion == "gain_ratio" else ROUNDING
        for ours, theirs in zip(self._merits, other._merits, strict=True):
            if abs(ours - theirs) > tolerance:
                return 1 if ours > theirs else -1
        return 0

    def to_dict(self) -> dict[str, Any]:
        ratio = {"gain_ratio": self.gain_ratio, "split_information": self.split_information}
        with language("en"):
            return {
                "column": self.column,
                "question": self.question,
                "impurity": self.impurity,
                "impurity_known": self.impurity_known,
                "gain": self.gain,
                **(ratio if self.criterion == "gain_ratio" else {}),
                "missing": int(self.missing.counts.sum()),
                "branches": self._branch_dicts(),
            }

    def __repr__(self) -> str:
        asked = self.question or self.column
        return f"<Split {asked!r}: impurity {self.impurity:.3f}, gain {self.gain:.3f}>"

    @cached_property
    def _merits(self) -> tuple[float, ...]:
        # Purity ties almost everywhere: its ties go to the lower Gini.
        by: list[Criterion] = ["purity", "gini"] if self.criterion == "purity" else [self.criterion]
        scores = (float(score(self.branches.weights, criterion)) for criterion in by)
        return (float(self.gain >= self.least_gain - ROUNDING), *scores)

    def _branch_dicts(self) -> list[dict[str, Any]]:
        if self.asks is None:
            return []
        return [
            {
                "answer": str(answer_text(self.asks, branch)),
                "counts": self.counts[branch].tolist(),
                "counts_known": self.known.counts[branch].tolist(),
                "impurity": float(mixed),
            }
            for branch, mixed in enumerate(self.impurities)
        ]


def ranked(splits: Sequence[Split], asked: Split | None) -> tuple[list[Split], Split | None]:
    """Best first, with the tree's own question in place of one that parts the same rows."""
    found = list(splits)
    for at, split in enumerate(splits):
        # The tree may have a rounder threshold than the midpoint.
        if asked and asked.column == split.column and np.array_equal(asked.counts, split.counts):
            found[at] = asked
    gains = [split.gain for split in found if split.asks is not None]
    if gains and found[0].criterion == "gain_ratio":
        mean = sum(gains) / len(gains)
        found = [replace(split, least_gain=mean) for split in found]
        asked = asked and replace(asked, least_gain=mean)
    # The sort is stable, so ties go to the earlier column.
    found.sort(key=lambda split: split.asks is None)
    found.sort(key=cmp_to_key(lambda first, second: second.lead_over(first)))
    return found, asked


def _checked(counts: ArrayLike) -> Floats:
    shape_error = RamitaError(
        _("Give a row of class counts for each branch, such as [[105, 39], [34, 125]].")
    )
    try:
        weights = np.asarray(counts, dtype=np.float64)
    except (TypeError, ValueError):
        raise shape_error from None
    if weights.ndim != 2:
        raise shape_error
    if not (np.isfinite(weights) & (weights >= 0)).all() or not weights.any():
        raise RamitaError(_("Counts must be numbers from 0, and not all 0."))
    return weights
