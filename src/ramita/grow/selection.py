"""Grows each candidate on all the rows and on the folds, and keeps the best at its best size."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ramita.folds import make_folds
from ramita.grow import tuning
from ramita.grow.blas import one_blas_thread
from ramita.grow.growers import Grower
from ramita.grow.sizing import Choice, Sizer, prices_for
from ramita.grow.task import Rows, Task
from ramita.grow.trials import Trial, try_prices
from ramita.problem import Sample
from ramita.threads import map_threads

Fold = tuple[Rows, Rows]


def inner_folds(task: Task, sample: Sample) -> list[Fold]:
    rows = task.all_rows
    groups, times = (None if each is None else each[rows] for each in (sample.groups, sample.times))
    folds = make_folds(task.labels[rows], tuning.FOLDS, task.seed, groups, times)
    needed = -(-tuning.FOLDS * tuning.HELD_OUT_ROWS // task.size)
    return [(rows[train], rows[held_out]) for train, held_out in folds[-needed:]]


@one_blas_thread()
def select(
    task: Task, growers: Sequence[Grower], folds: Sequence[Fold], sizer: Sizer
) -> tuple[Grower, Choice]:
    # A large table has few jobs, of unequal lengths: those that last use the cores left idle.
    each = max(1, 2 * task.threads // (len(growers) * (1 + len(folds))))

    def trial(grower: Grower, fold: Fold) -> Trial:
        growth = grower(fold[0], each)
        held_out = task.totals(growth.shape, fold[1], each)
        return try_prices(growth, held_out, task.objective, prices_for(task.recipe))

    jobs: list[Callable[[], Any]] = [partial(grower, task.rows, each) for grower in growers]
    jobs += [partial(trial, grower, fold) for grower in growers for fold in folds]
    # Each job holds several figures for each node and class, which with many fill the memory.
    threads = task.threads if len(task.classes) <= tuning.MANY_CLASSES else min(task.threads, 2)
    results = map_threads(lambda job: job(), jobs, threads)
    starts = range(len(growers), len(jobs), len(folds))
    trials = [results[start : start + len(folds)] for start in starts]
    winner, choice = sizer.choose(list(zip(results, trials, strict=False)))
    return growers[winner], choice


def independent_row_weight(task: Task, groups: NDArray[Any] | None) -> float:
    """How much weight is worth one independent row: Kish's design effect (1965)."""
    weights = np.ones(len(task.labels)) if task.weights is None else task.weights
    each = float((weights**2).sum() / weights.sum())
    if groups is None:
        return each
    # Rows of one group tell less, by as much as their labels go together.
    commonest = task.labels == np.bincount(task.labels, weights).argmax()
    surprise = weights * (commonest - np.average(commonest, weights=weights))
    by_group = np.bincount(np.unique(groups, return_inverse=True)[1], surprise)
    return each * max(1.0, float((by_group**2).sum() / ((surprise**2).sum() or 1)))
