"""Clock times and durations, such as `3:05 pm` and `30:15:00`. Both are numbers of seconds."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ramita.table.matching import folded
from ramita.table.moments import DAY
from ramita.table.text.cells import DIGIT, Cells
from ramita.table.text.fields import (
    HALF_DAY,
    Field,
    by_cell,
    field_of,
    field_values,
    fraction_unit,
    on_24_hours,
)

_LONGEST = 40
_FIELDS = ("days", "hour", "minute", "second", "fraction")
_FRACTION = r"(?:[.,](?P<fraction>\d{1,9}))"
# The patterns see a shape folded, and with a 9 for each digit that it lacks.
_PATTERNS = (
    r"(?P<minus>-)?(?:(?P<days>\d{1,6}) (?:days?|dias?|d),? \+?)?(?P<hour>\d{1,6}):(?P<minute>\d\d)"
    rf"(?::(?P<second>\d\d){_FRACTION}?)?{HALF_DAY}(?: ?h(?:s|rs?)?\.?)?",
    rf"(?P<minus>-)?(?P<minute>\d{{1,3}}):(?P<second>\d\d){_FRACTION}",
    r"(?P<hour>\d{1,6}) ?h ?(?P<minute>\d\d)",
    r"(?:(?P<days>\d{1,6}) ?d ?)?(?:(?P<hour>\d{1,6}) ?h ?)?(?:(?P<minute>\d{1,4}) ?m(?:in)? ?)?"
    r"(?:(?P<second>\d{1,6}) ?s)?",
)


@dataclass(frozen=True)
class TimeShape:
    fields: Mapping[str, Field] = field(default_factory=dict)
    """Those that are written."""
    sign: float = np.nan
    fraction_unit: float = 0.0
    half_day: str = ""
    has_colon: bool = False

    @property
    def is_short(self) -> bool:
        """As `45:30` is, which could be hours and minutes, or minutes and seconds."""
        return self.has_colon and self.fields.keys() == {"hour", "minute"} and not self.half_day


@lru_cache(maxsize=4096)
def time_of(shape: str) -> TimeShape | None:
    """How to read a tidy shape as a time, if it is one."""
    if len(shape) > _LONGEST or not (DIGIT in shape or "0" in shape):
        return None
    shape = folded(shape)
    for pattern in _PATTERNS:
        if found := re.fullmatch(pattern, shape.replace(DIGIT, "9"), re.ASCII):
            parts = found.groupdict()
            fields = {name: field_of(shape, found, name) for name in _FIELDS if parts.get(name)}
            sign = -1.0 if parts.get("minus") else 1.0
            time = TimeShape(
                fields, sign, fraction_unit(found), parts.get("half") or "", ":" in shape
            )
            return time if fields else None
    return None


def are_times(shapes: Collection[str]) -> set[str]:
    """Those that are times. `45 min` is one only beside the like of `1 h 30 min`."""
    times = {shape: time for shape in shapes if (time := time_of(shape))}
    return set(times) if any(len(time.fields) > 1 for time in times.values()) else set()


def times_in(cells: Cells, minutes_first: bool = False) -> NDArray[np.float64]:
    """Seconds; NaN where a cell isn't a time. With `minutes_first`, `45:30` is 45½ minutes."""
    positions, distinct = cells.distinct
    shapes = [time_of(shape) or TimeShape() for shape in cells.tidy_shapes]
    layouts = [shape.fields for shape in shapes]
    days, hour, minute, second, fraction = (field_values(distinct, layouts, n) for n in _FIELDS)
    hour = on_24_hours(hour, by_cell(distinct, [shape.half_day for shape in shapes]))
    seconds = (hour * 3600 + minute * 60 + second).astype(np.float64)
    seconds += fraction * by_cell(distinct, [shape.fraction_unit for shape in shapes])
    if minutes_first:
        seconds /= by_cell(distinct, [60 if shape.is_short else 1 for shape in shapes])
    # Python and pandas sign the days alone: `-1 days +23:00:00` is an hour less than nothing.
    sign = by_cell(distinct, [shape.sign for shape in shapes])
    seconds = np.where(days > 0, sign * days * DAY + seconds, sign * seconds)
    has_hour = by_cell(distinct, [shape.has_colon and "hour" in shape.fields for shape in shapes])
    has_colon = by_cell(distinct, [shape.has_colon for shape in shapes])
    seconds[(has_hour & (minute > 59)) | (has_colon & (second > 59))] = np.nan
    return np.asarray(seconds.round(9).take(positions))


def has_minutes_first(cells: Cells) -> bool:
    """Whether `59:30` stands beside `1:02:10`, as in the results of a race."""
    times = {shape: time for shape in cells.census if (time := time_of(shape))}
    short = {shape for shape, time in times.items() if time.is_short}
    if not short or len(short) == len(times):
        return False
    seconds = times_in(cells)
    is_short = cells.where(short)
    longest_short = np.fmax.reduce(seconds[is_short], initial=0)
    return bool(max(DAY, np.fmax.reduce(seconds[~is_short], initial=0)) < longest_short < 3600 * 60)


def are_on_a_clock(cells: Cells) -> bool:
    times = filter(None, map(time_of, cells.census))
    if not all(time.has_colon and "hour" in time.fields for time in times):
        return False
    seconds = times_in(cells.distinct[1])
    return not ((seconds < 0) | (seconds > DAY)).any()
