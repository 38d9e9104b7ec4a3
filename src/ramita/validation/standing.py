"""Where held-out figures stand: against chance, a blanket answer, and each other."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ramita.metrics import METRICS, Estimate, Evaluation, rare_class
from ramita.metrics.figures.intervals import Z
from ramita.table import Label

FEWEST_ROWS = 30
FEWEST_IN_A_CLASS = 8
CHANCE = 0.5
MARGIN = 0.05
"""A smaller gap between two figures is not worth a word, however sure it is."""
SIGNAL_MARGIN = 0.02
"""The AUC's interval must clear chance by this much: folds share rows, so luck is shared too."""
CHANCE_METRICS = "auc", "balanced_accuracy", "kappa"
"""Those that `beats_chance` reads."""


@dataclass(frozen=True, eq=False)
class Circumstances:
    """What `learn` knows of a tree, beyond its own two sets of figures."""

    leaves: int = 0
    """0 for any other kind of model, to which Ramita's options don't apply."""
    sizes: Mapping[int, Evaluation] = field(default_factory=dict)
    """The held-out figures of the trees with so many leaves."""
    size_metric: str = "accuracy"
    in_folds: Evaluation | None = None
    """The figures within its own table, if it was judged on a test table and did badly."""
    date: str | None = None
    """A date that it leans on, though the folds mixed past and future."""
    is_textbook: bool = False
    """If so its leaves give their commonest class, and it takes no aim."""
    has_threshold: bool = False
    """Whether the user set one, which no metric would move."""

    @property
    def size_figures(self) -> dict[int, Estimate]:
        return {size: each.metrics[self.size_metric] for size, each in self.sizes.items()}

    @property
    def size_that_ranks(self) -> int | None:
        """The smallest that beats chance. Several are tried, so each needs twice the margin."""
        ranking = (size for size, each in self.sizes.items() if beats_chance(each, times=2))
        return min(ranking, default=None)


def ranking_metric(held_out: Evaluation) -> str:
    """AUC or, for a model that gives no scores, its twin for labels."""
    has_auc = "auc" in held_out.metrics and held_out.metrics["auc"].low is not None
    return "auc" if has_auc else "balanced_accuracy"


def chance(held_out: Evaluation) -> float:
    if ranking_metric(held_out) == "auc":
        return CHANCE
    return 1 / int(np.count_nonzero(class_sizes(held_out)))


def beats_chance(held_out: Evaluation, times: int = 1) -> bool:
    margin = times * SIGNAL_MARGIN
    low = held_out.metrics[ranking_metric(held_out)].low
    if low is not None and low > chance(held_out) + margin:
        return True
    # A mean over the classes is as unsure as its smallest class, however well the others are told
    # apart. Kappa counts rows, and moves twice as far from chance as AUC does.
    sizes, kappa = class_sizes(held_out), held_out.metrics["kappa"].low
    is_blurred = len(sizes) > 2 and bool(sizes.min() < FEWEST_IN_A_CLASS)
    return is_blurred and kappa is not None and kappa > 2 * margin


def best_blanket(held_out: Evaluation, metric: str) -> tuple[Label, float]:
    """The best single answer for every row, and its figure."""
    sizes = held_out.weighted.sum(axis=1)
    if metric == "cost" and held_out.costs is not None:
        costs = sizes @ held_out.costs / sizes.sum()
        return held_out.labels[costs.argmin()], float(costs.min())
    if metric == "f1" and len(sizes) == 2 and held_out.positive is not None:
        share = sizes[held_out.labels.index(held_out.positive)] / sizes.sum()
        return held_out.positive, float(2 * share / (1 + share))
    return held_out.majority.label, held_out.baseline[metric].value or 0


def beats_blanket(held_out: Evaluation, metric: str) -> bool:
    """By half a standard error, so that a row or two of luck is no gain."""
    ours = held_out.metrics[metric]
    blanket = best_blanket(held_out, metric)[1]
    return ours.value is not None and gain(metric, ours.value, blanket) > standard_error(ours) / 2


def class_sizes(evaluation: Evaluation) -> NDArray[np.int64]:
    return np.asarray(np.sum(evaluation.confusion, axis=1))


def hard_class(held_out: Evaluation) -> Label | None:
    """Of two classes, the rare one, whichever is called positive."""
    rare = rare_class(class_sizes(held_out))
    return None if rare is None or len(held_out.labels) != 2 else held_out.labels[rare]


def gain(metric: str, ours: float, other: float) -> float:
    """By how much `ours` is the better."""
    return METRICS[metric].direction * (ours - other)


def standard_error(figure: Estimate) -> float:
    return figure.width / 2 / Z


def clear_fall(before: Evaluation, after: Evaluation) -> str | None:
    """The metric, of the ranking's and accuracy, in which `after` is clearly the worse."""
    for metric in (ranking_metric(after), "accuracy"):
        drop, error = fall(metric, before.metrics[metric], after.metrics[metric])
        if drop > max(MARGIN, Z * error):
            return metric
    return None


def fall(metric: str, before: Estimate, after: Estimate) -> tuple[float, float]:
    """How much worse `after` is, and the standard error of that, for independent samples.

    Each interval lends the side that faces the other (MOVER: Zou and Donner, 2008).
    """
    if before.value is None or after.value is None:
        return 0.0, math.inf
    worse_end = 1 if METRICS[metric].direction < 0 else 0
    near, far = before.interval[worse_end], after.interval[1 - worse_end]
    error = math.hypot(near - before.value, far - after.value) / Z
    return gain(metric, before.value, after.value), error
