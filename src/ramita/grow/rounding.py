"""The roundest thresholds that part the same rows: 15 for 15.5, and 15.6 for 15.5011189."""

import math
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from ramita.problem.weights import Floats
from ramita.table import ColumnSpec
from ramita.table.moments import DAY
from ramita.tree import QuestionKind, Shape

_LARGEST = int(sys.float_info.max)
_STEPS_OF_TIME = (3600, 1800, 900, 300, 60)


def with_round_thresholds(shape: Shape, gaps: Floats, columns: Sequence[ColumnSpec]) -> Shape:
    thresholds = shape.threshold.copy()
    for node in np.flatnonzero((shape.kind == QuestionKind.THRESHOLD) & (gaps[:, 0] < gaps[:, 1])):
        column = columns[shape.column[node]]
        steps: tuple[int, ...] = ()
        if column.kind == "date" or column.reading.time:
            steps = (DAY,) * (column.kind == "date") + _STEPS_OF_TIME
        low, high = gaps[node].tolist()
        thresholds[node] = roundest(low, high, float(thresholds[node]), steps)
    return replace(shape, threshold=thresholds)


def roundest(low: float, high: float, near: float, steps: Sequence[int] = ()) -> float:
    """From `low` up to, and without, `high`: a multiple of the first of `steps` that has one
    there, or else of the largest power of ten. Of several, the closest to `near`."""
    return next(
        min(inside, key=lambda value: abs(value - near))
        for step in _steps(steps, max(abs(low), abs(high)))
        if (inside := [value for value in _beside(near, step) if low <= value < high])
    )


def _steps(first: Sequence[int], largest: float) -> Iterator[tuple[int, int]]:
    """Each as a numerator and a denominator."""
    yield from ((step, 1) for step in first)
    for power in count(1 if first else math.ceil(math.log10(largest)), -1):
        yield (10**power, 1) if power >= 0 else (1, 10**-power)


def _beside(value: float, step: tuple[int, int]) -> list[float]:
    """The multiples of `step` on each side. With floats, 3 × 0.1 would not be 0.3."""
    (top, bottom), (step_top, step_bottom) = value.as_integer_ratio(), step
    below = top * step_bottom // (bottom * step_top) * step_top
    multiples = below, below + step_top
    return [each / step_bottom for each in multiples if abs(each) // step_bottom <= _LARGEST]


def date_unit(seconds: Floats) -> float | None:
    """A day or a second, if all the values are whole numbers of it."""
    known = seconds[~np.isnan(seconds)]
    return next((unit for unit in (float(DAY), 1.0) if not (known % unit).any()), None)
