"""The leaves of a two-class tree as segments: who is in each, and its rate of the positive class.

Read from the top, the table is a gains table: `captured` is the share of all the positives in
that segment and those above it, and `lift` is the segment's rate over that of all the rows.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ramita.errors import RamitaError
from ramita.explain.conditions import Condition, all_text
from ramita.explain.rules import rules_of
from ramita.messages import Message, _, language
from ramita.metrics import Estimate
from ramita.metrics.figures.intervals import rate_interval
from ramita.table import Label
from ramita.tree import Tally, Tree


@dataclass(frozen=True)
class Segment:
    leaf: int
    conditions: tuple[Condition, ...]
    prediction: Label
    rows: int
    share: float
    """Of all the rows. Like the figures below, it goes by the sampling weights."""
    positive_share: float | None
    """The value of `rate`."""
    independent_rows: float
    lift: float | None
    captured: float | None
    """Both are `None` if no row at all is positive."""
    why_no_rate: Message | None = None
    """If it is not that no row reached the leaf."""

    @cached_property
    def rate(self) -> Estimate:
        """Of the positive class. Undefined if no row reached the leaf."""
        share, rows = self.positive_share, self.independent_rows
        if share is None:
            return Estimate.undefined(self.why_no_rate or _("No row reached this leaf."))
        return Estimate.within(share, rate_interval(share * rows, rows))

    @property
    def rule(self) -> str:
        """In the current language."""
        return all_text(self.conditions) or str(_("all the rows"))

    def to_dict(self) -> dict[str, Any]:
        with language("en"):
            rule = self.rule
        return {
            "leaf": self.leaf,
            "rule": rule,
            "prediction": self.prediction,
            "rows": self.rows,
            "share": self.share,
            "rate": self.rate.to_dict(),
            "lift": self.lift,
            "captured": self.captured,
        }


@dataclass(frozen=True)
class Segments:
    """A segment for each leaf, highest rate first."""

    positive: Label
    held_out: bool
    """If not, the rows are those that the tree was fitted to, and the rates flatter."""
    each: tuple[Segment, ...]

    def __len__(self) -> int:
        return len(self.each)

    def __iter__(self) -> Iterator[Segment]:
        return iter(self.each)

    def __getitem__(self, place: int) -> Segment:
        return self.each[place]

    def to_dict(self) -> list[dict[str, Any]]:
        """What the key `segments` holds in JSON."""
        return [segment.to_dict() | {"held_out": self.held_out} for segment in self]


def positive_of(tree: Tree) -> int | None:
    """The position of the class whose rate the leaves show. Only two classes have one."""
    if len(tree.classes) != 2 or tree.method.positive is None:
        return None
    return tree.classes.index(tree.method.positive)


def sampled_weights(tree: Tree) -> NDArray[np.float64]:
    """By node and class, without the class weights: those say what matters, not what is common."""
    by_class = np.array(tree.method.class_weight or [1.0] * len(tree.classes))
    weights = tree.counts.astype(np.float64)
    np.divide(tree.weights, by_class, out=weights, where=by_class > 0)
    return weights


def node_rates(tree: Tree) -> NDArray[np.float64] | None:
    """Each node's rate of the positive class in training; NaN where it had no rows.

    A monotonic tree gives its probabilities: those keep the order, and its rows' rates need not.
    """
    positive = positive_of(tree)
    if positive is None:
        return None
    if tree.constraints.increasing or tree.constraints.decreasing:
        return tree.probabilities[:, positive]
    weights = sampled_weights(tree)
    return _shares(weights[:, positive], weights.sum(axis=1))


def segments(tree: Tree, tally: Tally | None = None, *, held_out: bool = True) -> Segments:
    """From the tree's training rows, or from a `tally` by node and class of other rows.

    Pass `held_out=False` with a tally of the training rows themselves.
    """
    positive = positive_of(tree)
    if positive is None:
        raise RamitaError(_("Segments need a target with two classes."))
    counted = tally or Tally(tree.counts, sampled_weights(tree))
    rows = counted.rows.sum(axis=1)
    weights = counted.rows if counted.weights is None else counted.weights
    independent = rows
    if counted.squares is not None:
        # Kish's effective sample size: unequal weights tell less than their number of rows.
        independent = _shares(weights.sum(axis=1) ** 2, counted.squares.sum(axis=1))
    sizes, hits = weights.sum(axis=1), weights[:, positive]
    rates, shares = _shares(hits, sizes), np.nan_to_num(_shares(sizes, sizes[0]))
    # Leaves with no rows go last, and of equal rates the larger comes first.
    falling = np.nan_to_num(-rates, nan=1)
    rules = sorted(rules_of(tree), key=lambda rule: (falling[rule.leaf], -sizes[rule.leaf]))
    caught = np.cumsum(hits[[rule.leaf for rule in rules]])
    found = []
    for rule, so_far in zip(rules, caught, strict=True):
        leaf = rule.leaf
        segment = Segment(
            leaf=leaf,
            conditions=rule.conditions,
            prediction=rule.prediction,
            rows=int(rows[leaf]),
            share=float(shares[leaf]),
            positive_share=None if np.isnan(rates[leaf]) else float(rates[leaf]),
            independent_rows=float(independent[leaf]),
            lift=float(rates[leaf] / rates[0]) if hits[0] and sizes[leaf] else None,
            captured=float(so_far / caught[-1]) if hits[0] else None,
        )
        found.append(segment)
    return Segments(tree.classes[positive], held_out and tally is not None, tuple(found))


def _shares(parts: NDArray[Any], wholes: NDArray[Any]) -> NDArray[np.float64]:
    shares = np.full(len(parts), np.nan)
    np.divide(parts, wholes, out=shares, where=wholes > 0)
    return shares
