"""Grows each candidate on all the rows and on the folds, and keeps the best at its best size."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ramita.folds import make_folds
from ramita.grow.blas import one_blas_thread
from ramita.grow.effort import FOLDS
from ramita.grow.growers import Grower
from ramita.grow.growth import Growth
from ramita.grow.sizing import Choice, Trial, choose_size, prices_for, try_prices
from ramita.grow.task import Rows, Task
from ramita.threads import map_threads

Fold = tuple[Rows, Rows]


@dataclass(frozen=True, eq=False)
class Winner:
    grower: Grower
    growth: Growth
    choice: Choice


def inner_folds(
    task: Task, count: int, groups: ArrayLike | None, times: ArrayLike | None
) -> list[Fold]:
    rows = task.all_rows

    def of_rows(values: ArrayLike | None) -> NDArray[Any] | None:
        return None if values is None else np.asarray(values)[rows]

    rounds = 1 if times is not None else -(-count // FOLDS)  # Time has only one order.
    folds = [
        fold
        for seed in range(task.seed, task.seed + rounds)
        for fold in make_folds(task.labels[rows], FOLDS, seed, of_rows(groups), of_rows(times))
    ]
    return [(rows[train], rows[held_out]) for train, held_out in folds[-count:]]


@one_blas_thread()
def select(
    task: Task, growers: Sequence[Grower], folds: Sequence[Fold], groups: ArrayLike | None
) -> Winner:
    prices = prices_for(growers[0].method)

    def trial(grower: Grower, fold: Fold) -> Trial:
        growth = grower(fold[0], 1)
        return try_prices(growth, task.totals(growth.shape, fold[1]), task.objective, prices)

    jobs: list[Callable[[], Any]] = [partial(grower, task.rows, 1) for grower in growers]
    jobs += [partial(trial, grower, fold) for grower in growers for fold in folds]
    results = map_threads(lambda job: job(), jobs, task.threads)

    parsimony, row_weight = task.recipe.parsimony, _row_weight(task, folds, groups)
    winners = []
    for at, grower in enumerate(growers):
        growth, trials = results[at], results[len(growers) + at * len(folds) :][: len(folds)]
        choice = choose_size(growth, trials, task.objective, parsimony, prices, row_weight)
        winners.append(Winner(grower, growth, choice))
    # Of two that are as good, the one that asks a row fewer questions.
    return max(winners, key=lambda one: (round(one.choice.merit, 9), -_questions_asked(one)))


def _row_weight(task: Task, folds: Sequence[Fold], groups: ArrayLike | None) -> float:
    """How much of the held-out weight is worth one independent row."""
    held = np.bincount(np.concatenate([rows for _train, rows in folds]), minlength=len(task.labels))
    weights = held * (1.0 if task.weights is None else task.weights)
    each = float((weights**2).sum() / weights.sum())
    if groups is None:
        return each
    # Rows of one group tell less, by as much as their labels go together.
    commonest = task.labels == np.bincount(task.labels, weights).argmax()
    surprise = weights * (commonest - np.average(commonest, weights=weights))
    by_group = np.bincount(np.unique(groups, return_inverse=True)[1], surprise)
    return each * max(1.0, float((by_group**2).sum() / ((surprise**2).sum() or 1)))


def _questions_asked(winner: Winner) -> float:
    leaves, growth = winner.choice.leaves, winner.growth
    return float((growth.totals[leaves].sum(axis=1) * growth.shape.depths[leaves]).sum())
