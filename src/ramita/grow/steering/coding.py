"""Columns that may be cut only in certain places, coded so that any cut is one of those.

An ordered category becomes the number of its level. A column with a step becomes the number of the
least multiple that is not below the value. The growers see these codes; all else sees the columns.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

import numpy as np

from ramita.problem.weights import Floats
from ramita.table import Column
from ramita.tree import QuestionKind, Shape


@dataclass(frozen=True, eq=False)
class Coding:
    levels: Mapping[int, int] = field(default_factory=dict)
    """How many each ordered column has, by the column's position."""
    steps: Mapping[int, float] = field(default_factory=dict)

    def columns(self, columns: Sequence[Column]) -> list[Column]:
        coded = list(columns)
        for at in self.levels:
            codes = np.where(columns[at].missing, np.nan, columns[at].values)
            coded[at] = Column(columns[at].name, "numeric", codes)
        for at, step in self.steps.items():
            coded[at] = Column(columns[at].name, "numeric", _steps_up_to(columns[at].values, step))
        return coded

    def decoded(self, shape: Shape) -> Shape:
        """A tree that was grown on the codes, as it asks about the columns themselves."""
        for at, step in self.steps.items():
            multiples = _multiples(np.floor(shape.threshold), step)
            shape = replace(shape, threshold=np.where(_cuts(shape, at), multiples, shape.threshold))
        return _as_subsets(shape, self.levels) if self.levels else shape

    def encoded(self, shape: Shape) -> Shape:
        """The reverse of `decoded`."""
        for at, step in self.steps.items():
            codes = _steps_up_to(shape.threshold, step) + 0.5
            shape = replace(shape, threshold=np.where(_cuts(shape, at), codes, shape.threshold))
        return _as_thresholds(shape, self.levels) if self.levels else shape


def _cuts(shape: Shape, column: int) -> np.typing.NDArray[np.bool_]:
    return np.asarray((shape.column == column) & (shape.kind == QuestionKind.THRESHOLD))


def _multiples(counts: Floats, step: float) -> Floats:
    """As a person would write them: three times 0.1 is 0.3, not 0.30000000000000004."""
    numerator, denominator = Decimal(repr(step)).as_integer_ratio()
    return counts * float(numerator) / float(denominator)


def _steps_up_to(values: Floats, step: float) -> Floats:
    counts: Floats = np.ceil(values / step)
    # The division may have rounded across a multiple, either way.
    counts -= _multiples(counts - 1, step) >= values
    counts += _multiples(counts, step) < values
    return counts


def _as_subsets(shape: Shape, levels: Mapping[int, int]) -> Shape:
    """Each lists all the levels, so that one which its node never saw goes by the order."""
    sizes = np.diff(shape.category_start)
    for at, count in levels.items():
        sizes[shape.column == at] = count
    is_ordered = np.isin(shape.column, list(levels))
    starts = np.append(0, np.cumsum(sizes)).astype(np.int32)
    category = (np.arange(starts[-1]) - np.repeat(starts[:-1], sizes)).astype(np.int32)
    last_low = np.where(shape.kind == QuestionKind.IS_MISSING, np.inf, shape.threshold)
    branch = (category > np.repeat(last_low, sizes)).astype(np.int32)
    others = np.repeat(~is_ordered, sizes)
    category[others], branch[others] = shape.category, shape.category_branch
    return replace(
        shape,
        kind=np.where(is_ordered, QuestionKind.SUBSET, shape.kind).astype(np.int8),
        threshold=np.where(is_ordered, 0, shape.threshold),
        category_start=starts,
        category=category,
        category_branch=branch,
    )


def _as_thresholds(shape: Shape, levels: Collection[int]) -> Shape:
    sizes, is_ordered = np.diff(shape.category_start), np.isin(shape.column, list(levels))
    high = np.bincount(np.repeat(np.arange(len(shape)), sizes), shape.category_branch, len(shape))
    kind = np.where(high > 0, QuestionKind.THRESHOLD, QuestionKind.IS_MISSING)
    others = np.repeat(~is_ordered, sizes)
    return replace(
        shape,
        kind=np.where(is_ordered, kind, shape.kind).astype(np.int8),
        threshold=np.where(is_ordered & (high > 0), sizes - high - 0.5, shape.threshold),
        category_start=np.append(0, np.cumsum(sizes * ~is_ordered)).astype(np.int32),
        category=shape.category[others],
        category_branch=shape.category_branch[others],
    )
