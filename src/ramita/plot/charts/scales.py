"""An axis: its name, its range, and round ticks worded in the current language."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ramita.messages import number

_MOST_TICKS = 6
_MOST_SIZES = 8


@dataclass(frozen=True)
class Scale:
    name: str
    low: float
    high: float
    ticks: tuple[tuple[float, str], ...]
    log: bool = False

    def shares(self, values: ArrayLike) -> NDArray[np.float64]:
        """How far along the axis each value lies, from 0 to 1."""
        places = np.append(np.asarray(values, np.float64), [self.low, self.high])
        # Halved, since the difference of two huge numbers may not fit in a float.
        places = np.log(places) if self.log else places / 2
        along: NDArray[np.float64] = (places[:-2] - places[-2]) / (places[-1] - places[-2])
        return along


def percent_scale(name: str) -> Scale:
    return Scale(name, 0, 1, tuple((at / 4, number(at / 4, ".0%")) for at in range(5)))


def linear_scale(
    name: str,
    values: ArrayLike,
    form: Callable[[float], str] | None = None,
    most: int = _MOST_TICKS,
) -> Scale:
    """A little wider than `values`, except at an end that is 0. `form` words a tick."""
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    room = high / 25 - low / 25 or abs(high) / 25 or 1
    low, high = low and low - room, high + room
    ticks = _round_numbers(low, high, most)
    spec = _spec_for(ticks)
    worded = ((float(at), form(float(at)) if form else number(float(at), spec)) for at in ticks)
    return Scale(name, low, high, tuple(worded))


def size_scale(name: str, sizes: Sequence[int]) -> Scale:
    """Logarithmic, with ticks at the `sizes` themselves, as many as have room."""
    low, high = min(sizes) / 1.1, max(sizes) * 1.1
    ticks = [min(sizes)]
    for size in sorted(sizes):
        if size / ticks[-1] >= (high / low) ** (1 / (1.5 * _MOST_SIZES)):
            ticks.append(size)
    return Scale(name, low, high, tuple((size, number(size, ",")) for size in ticks), log=True)


def _round_numbers(low: float, high: float, most: int) -> list[Decimal]:
    """The multiples within the range of a step that is 1, 2 or 5 times a power of ten."""
    first, last = Decimal(low), Decimal(high)
    least = (last - first) / most
    steps = (Decimal(digit).scaleb(least.adjusted()) for digit in (1, 2, 5, 10))
    step = next(step for step in steps if step >= least)
    return [at * step for at in range(math.ceil(first / step), math.floor(last / step) + 1)]


def _spec_for(ticks: list[Decimal]) -> str:
    """As many decimals as the most exacting tick needs, or exponents at extreme scales."""
    if not Decimal("1e-4") < max(map(abs, ticks), default=0) < Decimal("1e12"):
        return "z.12g"
    decimals = max(-int(tick.normalize().as_tuple().exponent) for tick in ticks)
    return f"z,.{max(0, decimals)}f"
