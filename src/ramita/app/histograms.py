"""A column's rows as a few dozen bars, which is all that a page is ever sent of them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ramita.table import Column
from ramita.tree.wording import value_text

Counts = NDArray[np.int64]
_TAIL = 0.005
"""So much at each end joins the outer bars, or one stray value would squeeze all the others."""


@dataclass(frozen=True, eq=False)
class NumberBars:
    counts: Counts
    """By bar and class."""
    edges: NDArray[np.float64]
    ends: tuple[str, str]
    """The least and the greatest value."""
    are_whole: bool

    def place(self, value: float) -> float:
        """How far along the bars a value lies, from 0 to 1."""
        value = np.floor(value) + 0.5 if self.are_whole else value  # Past that number's own bar.
        return float(np.interp(value, self.edges, np.linspace(0, 1, len(self.edges))))


@dataclass(frozen=True, eq=False)
class LabelBars:
    counts: Counts
    codes: list[int]
    labels: list[str]
    """Levels in their order, and other labels from the commonest."""
    unlisted: int


def bars_of(
    column: Column, most: int, classes: Column | None = None
) -> NumberBars | LabelBars | None:
    """At most so many bars, parted by class. `None` if the column has no values."""
    known = ~column.missing if column.kind == "categorical" else np.isfinite(column.values)
    if not known.any():
        return None
    values = column.values[known]
    labels = np.zeros(len(values), np.intp) if classes is None else classes.values[known]
    width = 1 if classes is None else len(classes.categories)

    def counted(bars: NDArray[np.integer], size: int) -> Counts:
        return np.bincount(bars * np.intp(width) + labels, minlength=size * width).reshape(
            -1, width
        )

    if column.kind == "categorical":
        counts = counted(values, len(column.categories))
        sizes = counts.sum(axis=1)
        order = np.arange(len(sizes)) if column.ordered else np.argsort(-sizes, kind="stable")
        present = order[sizes[order] > 0].tolist()
        names = [str(column.categories[code]) for code in present[:most]]
        return LabelBars(counts[present[:most]], present[:most], names, len(present) - len(names))
    are_whole = bool((values == np.floor(values)).all())
    edges = _edges(values, most, are_whole)
    low, high = (value_text(column.spec, float(end)) for end in (values.min(), values.max()))
    bars = np.searchsorted(edges[1:-1], values)  # A value on an edge goes left, as with `<=`.
    return NumberBars(counted(bars, len(edges) - 1), edges, (low, high), are_whole)


def _edges(values: NDArray[np.float64], most: int, are_whole: bool) -> NDArray[np.float64]:
    low, high = np.quantile(values, [_TAIL, 1 - _TAIL], method="nearest")
    if low == high:
        low, high = values.min(), values.max()
    span = high / 2 - low / 2  # Halved, so that the span of huge numbers still fits in a float.
    if span == 0 or (span < 2**40 and are_whole):
        # Each bar holds as many whole numbers as the others, or their heights would alternate.
        step = np.ceil((2 * span + 1) / most)
        steps = np.arange(np.ceil((2 * span + 1) / step) + 1)
        return np.asarray(low - 0.5 + step * steps, np.float64)
    return 2 * np.linspace(low / 2, high / 2, most + 1)
