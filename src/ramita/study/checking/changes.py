"""What has changed since a tree was learnt: its columns, its leaves and its figures."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from ramita.explain.conditions import Condition
from ramita.explain.rates import positive_of, sampled_weights
from ramita.explain.rules import rules_of
from ramita.metrics import Estimate
from ramita.problem.weights import Floats
from ramita.study.checking.counts import NewCounts, histograms_for
from ramita.table import ColumnSpec
from ramita.tree import Tally, Tree
from ramita.tree.record import Histogram
from ramita.validation.drift import Shift
from ramita.validation.standing import fall

FALSE_ALARMS = 0.01
"""The chance that any column or leaf is said to have moved when none has. Each test has a share."""
_OTHERS, _MISSING = -2, -1
_STANDARD_ERRORS_OF_AUC, _STANDARD_ERRORS = 1.7, 2.8
"""One-sided. AUC is the main test; the others only add to its false alarms."""
_LEAST_FALL = 0.03
_LEAST_RISE_IN_COST = 0.1
_LEAST_ODDS_RATIO, _STANDARD_ERRORS_OF_RATES = 1.5, 3.3


@dataclass(frozen=True, eq=False)
class ColumnChange:
    column: ColumnSpec
    shift: Shift
    """Over the histogram's bins or, with no record, over the branches of `node`."""
    histogram: Histogram
    node: int | None
    moved: bool
    missing: tuple[float, float] | None
    """The shares then and now, if they clearly rose. So has `new_labels`."""
    new_labels: tuple[float, float] | None
    unseen: tuple[str, ...]
    """Some of the labels that the tree doesn't list."""

    @property
    def is_clear(self) -> bool:
        return bool(self.moved or self.missing or self.new_labels)

    def to_dict(self) -> dict[str, Any]:
        return {
            "column": self.column.name,
            "psi": self.shift.psi,
            "changed": self.is_clear,
            "more_missing": self.missing is not None,
            "more_new": self.new_labels is not None,
            "new_categories": list(self.unseen),
        }


@dataclass(frozen=True)
class RateChange:
    """Of the positive class or, among more than two classes, of right answers."""

    then: float
    now: float
    is_clear: bool

    @classmethod
    def of(cls, then: float, now: float, rows_then: float, rows_now: float) -> "RateChange":
        both = (then * rows_then + now * rows_now) / (rows_then + rows_now)
        # With Yates's correction, since a leaf may have very few rows.
        spread = 1 / rows_then + 1 / rows_now
        gap, error = abs(now - then) - spread / 2, math.sqrt(max(0, both * (1 - both)) * spread)
        odds = sorted((then * (1 - now), now * (1 - then)))
        is_large = odds[1] > _LEAST_ODDS_RATIO * odds[0]
        return cls(then, now, is_large and gap > _STANDARD_ERRORS_OF_RATES * error)


@dataclass(frozen=True)
class LeafChange:
    leaf: int
    conditions: tuple[Condition, ...]
    rows: int
    share_then: float
    share_now: float
    rate_then: float | None
    rate: RateChange | None
    """`None` if no row with an outcome reached the leaf."""


@dataclass(frozen=True)
class FigureChange:
    metric: str
    then: Estimate
    now: Estimate
    fell: bool

    @classmethod
    def of(cls, metric: str, then: Estimate, now: Estimate, flattery: float) -> "FigureChange":
        """`flattery` is by how much `then` may be too good."""
        drop, error = fall(metric, then, now)
        least = _LEAST_RISE_IN_COST * abs(then.value or 0) if metric == "cost" else _LEAST_FALL
        errors = _STANDARD_ERRORS_OF_AUC if metric == "auc" else _STANDARD_ERRORS
        return cls(metric, then, now, drop - flattery > max(least, errors * error))


def column_changes(tree: Tree, counts: NewCounts) -> list[ColumnChange]:
    """Of the columns that the tree asks about, most changed first."""
    level, rows_now = _level(tree), _worth(counts.tally)[0]
    specs, changes = {spec.name: spec for spec in tree.columns}, []
    for histogram, bins in zip(histograms_for(tree), counts.bins, strict=True):
        spec, node = specs[histogram.column], None
        if tree.record is not None:
            shift = by_bin = Shift(
                np.array(histogram.shares), _shares(bins), tree.record.rows, rows_now
            )
            knows_missing = True
        else:
            asking = np.flatnonzero(tree.shape.column == tree.columns.index(spec))
            node = int(asking[tree.counts[asking].sum(axis=1).argmax()])
            shift = _over_nodes(tree, counts.tally, list(tree.children(node)), node)
            # All that the file tells of the training rows is that none had a label it doesn't list.
            by_bin = Shift(np.zeros(len(bins)), _shares(bins), shift.rows_then, rows_now)
            knows_missing = node == 0 and not getattr(tree.question(0), "saw_missing", True)
        missing = by_bin.rise(_MISSING, level) if knows_missing else None
        new = by_bin.rise(_OTHERS, level) if spec.kind == "categorical" else None
        moved, unseen = shift.moved(level), counts.unseen.get(spec.name, ())
        changes.append(ColumnChange(spec, shift, histogram, node, moved, missing, new, unseen))
    return sorted(changes, key=lambda change: (not change.is_clear, -change.shift.psi))


def leaf_shift(tree: Tree, tally: Tally) -> tuple[Shift, bool]:
    """The rows' spread over the leaves, and whether it has clearly moved."""
    shift = _over_nodes(tree, tally, np.flatnonzero(tree.shape.is_leaf).tolist(), 0)
    return shift, shift.moved(_level(tree))


def leaf_changes(tree: Tree, tally: Tally, outcomes: Tally) -> list[LeafChange]:
    """`tally` has all the new rows, and `outcomes` those that have one."""
    then, now = sampled_weights(tree), _amounts(tally).sum(axis=1)
    rates_then, rates_now = _rates(tree, then), _rates(tree, _amounts(outcomes))
    rows_then, rows_now = _training_worth(tree), _worth(outcomes)
    changes = []
    for rule in rules_of(tree):
        at = rule.leaf
        rate_then, rate = float(rates_then[at]) if then[at].any() else None, None
        if rate_then is not None and rows_then[at] and rows_now[at]:
            rate = RateChange.of(rate_then, float(rates_now[at]), rows_then[at], rows_now[at])
        shares = float(then[at].sum() / then[0].sum()), float(now[at] / now[0])
        rows = int(tally.rows[at].sum())
        changes.append(LeafChange(at, rule.conditions, rows, *shares, rate_then, rate))
    return changes


def calibration(tree: Tree, outcomes: Tally) -> RateChange | None:
    """The positives that the leaves' old rates foretold for these rows, against those found."""
    sizes = _amounts(outcomes).sum(axis=1)
    if positive_of(tree) is None or not sizes[0]:
        return None
    foretold = _rates(tree, sampled_weights(tree)) @ (sizes * tree.shape.is_leaf) / sizes[0]
    found = _rates(tree, _amounts(outcomes))[0]
    rows = _training_worth(tree)[0], _worth(outcomes)[0]
    return RateChange.of(float(foretold), float(found), *rows)


def _level(tree: Tree) -> float:
    return FALSE_ALARMS / (3 * len(tree.used_columns) + 1)


def _over_nodes(tree: Tree, tally: Tally, nodes: list[int], above: int) -> Shift:
    then, now = (each[nodes].sum(axis=1) for each in (sampled_weights(tree), _amounts(tally)))
    rows = _training_worth(tree)[above], _worth(tally)[above]
    return Shift(_shares(then), _shares(now if now.any() else then), *np.maximum(rows, 1))


def _rates(tree: Tree, amounts: Floats) -> Floats:
    positive = positive_of(tree)
    sought = tree.decisions if positive is None else positive
    sizes = amounts.sum(axis=1)
    return np.asarray(amounts[np.arange(len(amounts)), sought] / np.where(sizes > 0, sizes, 1))


def _amounts(tally: Tally) -> Floats:
    return tally.rows.astype(np.float64) if tally.weights is None else tally.weights


def _worth(tally: Tally) -> Floats:
    """The independent rows that each node's are worth (Kish's effective sample size)."""
    sums = _amounts(tally).sum(axis=1)
    squares = sums if tally.squares is None else tally.squares.sum(axis=1)
    return np.asarray(sums**2 / np.where(squares > 0, squares, 1))


def _training_worth(tree: Tree) -> Floats:
    rows: Floats = tree.counts.sum(axis=1, dtype=np.float64)
    return rows if tree.record is None else rows * tree.record.rows / rows[0]


def _shares(amounts: Floats) -> Floats:
    return np.asarray(amounts / (amounts.sum() or 1))
