"""What a chart shows, in the data's own units, with every text already worded."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ramita.plot.charts.scales import Scale
from ramita.plot.colours import INK, MUTED, VIOLET
from ramita.plot.marks import Dashes


@dataclass(frozen=True, eq=False)
class Series:
    x: ArrayLike
    y: ArrayLike
    """NaN leaves a gap."""
    label: str | None = None
    """For the legend."""
    colour: str = VIOLET
    width: float = 2.2
    """Of the line through the points; 0 for none."""
    dashes: Dashes = ()
    dots: float = 0
    """Their radius."""
    marker: Literal["disc", "square", "ring"] = "disc"


def reference(x: ArrayLike, y: ArrayLike, label: str, dashes: Dashes = (4, 4)) -> Series:
    """What the model is set against."""
    return Series(x, y, label, MUTED, 1.2, dashes)


def marked_point(x: float, y: float, label: str) -> Series:
    return Series([x], [y], label, INK, width=0, dots=4.5)


@dataclass(frozen=True, eq=False)
class Area:
    x: ArrayLike
    low: ArrayLike
    high: ArrayLike
    colour: str
    label: str | None = None


@dataclass(frozen=True)
class Patch:
    """A rectangle behind the series: `x` and `y` are each its two ends."""

    x: tuple[float, float]
    y: tuple[float, float]
    fill: str
    stroke: str


@dataclass(frozen=True, eq=False)
class LineChart:
    x: Scale
    y: Scale
    series: tuple[Series, ...]
    """From back to front."""
    area: Area | None = None
    free_corner: Literal["lower right", "lower left", "upper right"] | None = None
    """One that the lines keep out of, where matplotlib may put the legend."""
    patches: tuple[Patch, ...] = ()


@dataclass(frozen=True)
class Bar:
    name: str
    value: float
    text: str
    interval: tuple[float, float] | None = None


@dataclass(frozen=True)
class BarChart:
    measure: str
    bars: tuple[Bar, ...]
    """From the top down. Each starts at 0."""

    @property
    def longest(self) -> float:
        ends = (bar.interval[1] if bar.interval else bar.value for bar in self.bars)
        return max(ends, default=0) or 1


@dataclass(frozen=True, eq=False)
class MatrixChart:
    x_name: str
    y_name: str
    labels: tuple[str, ...]
    """Of the rows and of the columns. None, if there are too many to name or to write counts."""
    texts: list[list[str]]
    colours: NDArray[np.str_]


Chart = LineChart | BarChart | MatrixChart
