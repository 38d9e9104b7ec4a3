"""Which rows to learn from and which to hold out: seeded folds, by class, group or time."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.intp]
Fold = tuple[Rows, Rows]
"""The training rows and the held-out rows, each ascending."""

# Groups past this many, by size, are too small to unbalance a fold, and are dealt like rows.
_GROUPS_PLACED_WITH_CARE = 1000


def make_folds(
    labels: NDArray[Any],
    count: int,
    seed: int | None,
    groups: NDArray[Any] | None = None,
    times: NDArray[Any] | None = None,
) -> list[Fold]:
    """Up to `count` folds: fewer, or none, when there are too few rows, groups or moments.

    `labels` are class codes from 0. Each row is held out once, and each fold gets its share of each
    class. Rows with equal `groups` are never on both sides. With `times`, a fold trains only on
    rows earlier than all those it holds out, so the earliest rows are never held out.
    """
    if len(labels) < 2 or count < 1:
        return []
    if groups is not None:
        groups = np.unique(groups, return_inverse=True)[1]
    if times is not None:
        folds = _forward_in_time(times, count, groups)
    else:
        rng = np.random.default_rng(seed)
        fold_of = (
            _deal(labels, count, rng) if groups is None else _place(labels, groups, count, rng)
        )
        folds = [(np.flatnonzero(fold_of != f), np.flatnonzero(fold_of == f)) for f in range(count)]
    return [(train, test) for train, test in folds if len(train) and len(test)]


def sample_of_each_class(labels: NDArray[Any], rows: int) -> Rows:
    """About so many rows of each class, or all of a smaller one, in random order."""
    rng = np.random.default_rng(0)
    chance = rows / np.maximum(np.bincount(labels), 1)
    return rng.permutation(np.flatnonzero(rng.random(len(labels)) < chance[labels]))


def _deal(labels: NDArray[Any], count: int, rng: np.random.Generator) -> NDArray[np.int32]:
    """Shuffle, sort by class and deal like cards: each row's fold."""
    shuffled = rng.permutation(len(labels))
    narrow = labels.astype(np.min_scalar_type(labels.max(initial=0)))  # These sort by radix.
    fold_of = np.empty(len(labels), np.int32)
    fold_of[shuffled[np.argsort(narrow[shuffled], kind="stable")]] = np.arange(len(labels)) % count
    return fold_of


def _place(
    labels: NDArray[Any], groups: Rows, count: int, rng: np.random.Generator
) -> NDArray[np.int32]:
    """Put each group, largest first, in the fold that has least of its classes: each row's fold."""
    sizes, class_sizes = np.bincount(groups), np.bincount(labels)
    by_group, ends = np.argsort(groups, kind="stable"), np.cumsum(sizes)
    shuffled = rng.permutation(len(sizes))
    by_size = shuffled[np.argsort(-sizes[shuffled], kind="stable")]
    largest, rest = np.split(by_size, [_GROUPS_PLACED_WITH_CARE])
    fold_of = np.empty(len(sizes), np.int32)
    fold_of[rest] = _deal(labels[by_group[ends[rest] - 1]], count, rng)
    held = np.zeros((count, len(class_sizes)))
    for group in largest:
        members = labels[by_group[ends[group] - sizes[group] : ends[group]]]
        shares = np.bincount(members, minlength=len(class_sizes)) / np.maximum(class_sizes, 1)
        fold_of[group] = np.lexsort((held.sum(axis=1), held @ shares))[0]
        held[fold_of[group]] += shares
    return fold_of[groups]


def _forward_in_time(times: NDArray[Any], count: int, groups: Rows | None) -> list[Fold]:
    """Cut time into `count + 1` periods of about equal rows, each predicted from its past."""
    ordered = np.sort(times)
    starts = ordered[len(times) * np.arange(1, count + 1) // (count + 1)]
    # The first moment can't start a held-out period: nothing comes before it.
    second = ordered[min(np.searchsorted(ordered, ordered[0], side="right"), len(times) - 1)]
    starts = np.unique(np.where(starts < second, second, starts))
    period = np.searchsorted(starts, times, side="right")
    folds = []
    for present in range(1, len(starts) + 1):
        train, test = np.flatnonzero(period < present), np.flatnonzero(period == present)
        if groups is not None:
            train = train[~np.isin(groups[train], groups[test])]
        folds.append((train, test))
    return folds
