"""A problem in the kernel's terms: whole numbers, whose sums are exact and whose ties are real."""

from dataclasses import dataclass
from fractions import Fraction
from math import frexp, gcd, lcm
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ramita.grow.search.task import SearchTask

# The kernel adds a few losses together in 64 bits.
_LOSS_BITS = 59
_PENALTY_BITS = 24


@dataclass(frozen=True, eq=False, kw_only=True)
class KernelRequest:
    """In the wrong leaf a row loses `stake * unit`, times its penalty if there are `penalties`."""

    columns: list[NDArray[Any]]
    rows: NDArray[np.uint32]
    labels: NDArray[np.int32]
    classes: int
    stakes: NDArray[np.int64]
    unit: int
    penalties: NDArray[np.int64]
    leaf_price: int
    weights: NDArray[np.float64]
    depth: int
    leaves: int | None
    min_samples_leaf: int
    min_samples_split: int
    min_weight_leaf: float
    multiway: bool
    entropy: bool
    threads: int

    scale: Fraction
    """What one of the kernel's units of loss stands for."""
    offset: float
    """The loss that every tree has, and that the kernel leaves out."""

    def real_loss(self, loss: int) -> float:
        return float(loss * self.scale) + self.offset


def request_for(problem: SearchTask, depth: int) -> KernelRequest:
    rows = np.arange(len(problem.labels)) if problem.rows is None else problem.rows
    labels = problem.labels[rows]
    weights = None if problem.weights is None else problem.weights[rows]
    loss = _Loss.of(problem.loss, problem.classes)
    leaf_cost = _as_typed(problem.leaf_cost)

    stakes, step = _whole_weights(weights, len(rows), _LOSS_BITS - loss.largest.bit_length())
    if loss.by_class is not None:
        stakes *= loss.by_class[labels]
    worst = int(stakes.sum()) * int(loss.penalties.max(initial=1))
    # A leaf that costs more than all the errors is never bought, whatever its price.
    price = min(leaf_cost / (step * loss.step), Fraction(worst + 1))
    excess = max(0, int(worst + price * len(rows)).bit_length() - _LOSS_BITS)
    stakes >>= excess
    price /= 2**excess
    unit = min(price.denominator, max(1, 2**_LOSS_BITS // int(worst + price * len(rows) + 1)))
    scale = step * loss.step * 2**excess / unit
    leaf_price = round(price * unit)

    all_stakes = np.zeros(len(problem.labels), np.int64)
    all_stakes[rows] = stakes
    unavoidable = loss.least @ np.bincount(labels, weights, problem.classes)
    unpriced = leaf_cost - leaf_price * scale
    return KernelRequest(
        columns=[column.values for column in problem.columns],
        rows=rows.astype(np.uint32),
        labels=np.ascontiguousarray(problem.labels),
        classes=problem.classes,
        stakes=all_stakes,
        unit=unit,
        penalties=loss.penalties,
        leaf_price=leaf_price,
        weights=np.empty(0) if problem.weights is None else np.ascontiguousarray(problem.weights),
        depth=depth,
        leaves=None if problem.max_leaves is None else min(problem.max_leaves, len(rows)),
        min_samples_leaf=min(problem.min_samples_leaf, len(rows) + 1),
        min_samples_split=min(problem.min_samples_split, len(rows) + 1),
        min_weight_leaf=problem.min_weight_leaf,
        multiway=problem.multiway,
        entropy=problem.criterion in ("entropy", "gain_ratio"),
        threads=problem.threads,
        scale=scale,
        offset=float(unavoidable + unpriced),
    )


@dataclass(frozen=True)
class _Loss:
    """A loss matrix, less each row's `least`, in whole multiples of `step`."""

    least: NDArray[np.float64]
    step: Fraction
    largest: int
    by_class: NDArray[np.int64] | None
    """Where every error on a class costs the same, the matrix is only a weight per class."""
    penalties: NDArray[np.int64]
    """Otherwise the flat matrix, which is slower to search with."""

    @classmethod
    def of(cls, matrix: NDArray[np.float64] | None, classes: int) -> "_Loss":
        none = np.empty(0, np.int64)
        if matrix is None:
            return cls(np.zeros(classes), Fraction(1), 1, None, none)
        values, positions = np.unique(matrix, return_inverse=True)
        multiples, step = _whole_multiples([_as_typed(value) for value in values])
        whole = np.array(multiples, np.int64)[positions].reshape(classes, classes)
        whole -= whole.min(axis=1, keepdims=True)
        least, by_class = matrix.min(axis=1), whole.max(axis=1)
        if np.array_equal(whole, by_class[:, None] * (1 - np.eye(classes, dtype=np.int64))):
            return cls(least, step, int(whole.max()), by_class, none)
        return cls(least, step, int(whole.max()), None, whole.ravel())


def _as_typed(value: float) -> Fraction:
    """0.1 as one tenth, so that ten errors at 0.1 tie with one at 1."""
    exact = Fraction(value)
    simple = exact.limit_denominator(10**6)
    return simple if float(simple) == value else exact


def _whole_multiples(values: list[Fraction]) -> tuple[list[int], Fraction]:
    """The values in steps of their greatest common divisor; rounded, if that is too fine."""
    divisor = gcd(*(value.numerator for value in values)) or 1
    step = Fraction(divisor, lcm(*(value.denominator for value in values)))
    step = max(step, max(map(abs, values)) / 2**_PENALTY_BITS)
    return [round(value / step) for value in values], step


def _whole_weights(
    weights: NDArray[np.float64] | None, rows: int, bits: int
) -> tuple[NDArray[np.int64], Fraction]:
    """The smallest whole numbers in the weights' proportions whose sum fits in `bits`."""
    if weights is None:
        return np.ones(rows, np.int64), Fraction(1)
    exponent = frexp(weights.sum())[1] - bits
    whole = np.rint(np.ldexp(weights, -exponent)).astype(np.int64)
    divisor = int(np.gcd.reduce(whole))
    return whole // divisor, divisor * Fraction(2) ** exponent
