"""One figure: its value and 95% interval, or the reason that it has none."""

from dataclasses import dataclass, field
from typing import Any, Self, SupportsFloat

from ramita.messages import Message
from ramita.metrics.figures.intervals import Interval, hull


@dataclass(frozen=True)
class Estimate:
    value: float | None
    low: float | None = None
    high: float | None = None
    why: Message | None = None
    """Why `value` is undefined."""
    arithmetic: Message | None = None
    """Such as `precision = TP / (TP + FP) = 2 / 3`."""
    limits: Interval = field(default=(0.0, 1.0), repr=False)
    """The least and the most that the figure can be."""

    @classmethod
    def within(
        cls,
        value: float,
        interval: Interval,
        arithmetic: Message | None = None,
        limits: Interval = (0.0, 1.0),
    ) -> Self:
        """With the interval stretched to hold the value, and cut to what the figure can be."""
        low, high = max(interval[0], limits[0]), min(interval[1], limits[1])
        bounds = float(min(low, value)), float(max(high, value))
        return cls(float(value), *bounds, None, arithmetic, limits)

    @classmethod
    def undefined(cls, why: Message) -> Self:
        return cls(None, why=why)

    def widened(self, interval: Interval) -> Self:
        """With its interval stretched to hold `interval` too."""
        if self.value is None:
            return self
        return self.within(self.value, hull(self.interval, interval), self.arithmetic, self.limits)

    @property
    def interval(self) -> Interval:
        """Of a figure that has a value."""
        assert self.low is not None
        assert self.high is not None
        return self.low, self.high

    @property
    def width(self) -> float:
        return 0.0 if self.low is None or self.high is None else self.high - self.low

    def to_dict(self) -> dict[str, Any]:
        figures: dict[str, Any] = {"value": self.value, "low": self.low, "high": self.high}
        for key, message in (("why", self.why), ("arithmetic", self.arithmetic)):
            if message is not None:
                figures[key] = message.english
        return figures


def amount(count: SupportsFloat) -> float:
    """A count as it should be shown: whole if it is, and short if it is a sum of weights."""
    count = float(count)
    return int(count) if count.is_integer() else float(f"{count:.6g}")
