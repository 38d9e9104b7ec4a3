"""Which shapes are dates, and where each one keeps its year, month, day and time."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ramita.table.matching import folded
from ramita.table.moments import DAY, EXCEL_1970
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

USUAL_LAST_YEAR = 2049
"""Years of two digits are 1950 to 2049, unless the column shows otherwise."""
_FIELDS = ("year", "month", "day", "hour", "minute", "second", "fraction")
_ZONE_FIELDS = ("zone_hour", "zone_minute")
_LONGEST = 80
_MONTH_NAMES = (
    "january february march april may june july august september october november december",
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
)
_MONTHS = {"setiembre": 9, "set": 9, "sept": 9} | {
    spelling: number
    for names in _MONTH_NAMES
    for number, name in enumerate(names.split(), 1)
    for spelling in (name, name[:3])
}

# The patterns see a shape folded, and with a 9 for each digit that it lacks.
_WEEKDAY = r"(?:(?:lun|mar|mie|jue|vie|sab|dom|mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_NAME, _GAP = r"(?P<name>[a-z]{3,10})\.?", r"(?: del? |,? |[-/.])?"
_NTH, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th|º)?", r"(?P<year>\d{4}|\d\d)"
_OFFSET = r"(?P<zone_sign>[-+])(?P<zone_hour>\d\d?)(?::?(?P<zone_minute>\d\d))?"
_ZONE = rf"(?P<zone>z|utc|gmt|(?:utc|gmt)?{_OFFSET})"
_TIME = (
    r"(?:(?:t|,? )(?P<hour>\d\d?):(?P<minute>\d\d)"
    rf"(?::(?P<second>\d\d)(?:[.,](?P<fraction>\d{{1,18}}))?)?{HALF_DAY}(?: ?{_ZONE})?)?"
)
_EITHER_ORDER = (
    rf"(?P<day>\d\d?)(?P<either>[-/]|\.(?=\d\d\.|\d\.\d{{4}}))(?P<month>\d\d?)(?P=either){_YEAR}"
)
_PATTERNS = (
    rf"(?P<year>\d{{4}})(?P<gap>[-/.])(?P<month>\d\d?)(?P=gap)(?P<day>\d\d?){_TIME}",
    rf"{_EITHER_ORDER}{_TIME}",
    rf"{_WEEKDAY}{_NTH}{_GAP}{_NAME}{_GAP}{_YEAR}{_TIME}",
    rf"{_WEEKDAY}{_NAME}[-/ ]{_NTH}(?:, ?|[-/ ]){_YEAR}{_TIME}",
    rf"(?P<year>\d{{4}})[-/ ]{_NAME}(?:[-/ ]{_NTH}{_TIME})?",
    rf"{_NAME}(?:-| del? |[ /](?=\d{{4}})){_YEAR}",
    r"(?P<year>\d{4})-(?P<month>\d\d)",
    r"(?P<month>\d\d)/(?P<year>\d{4})",
)


@dataclass(frozen=True)
class DateShape:
    fields: Mapping[str, Field] = field(default_factory=dict)
    fraction_unit: float = 0.0
    half_day: str = ""
    """`a` or `p`, for a twelve-hour clock."""
    short_year: bool = False
    either_order: str | None = None
    """The mark between a day and a month that could be the other way round."""
    zone_sign: int = 0
    """1 east of Greenwich and -1 west of it; 0 where no zone is written."""


@lru_cache(maxsize=4096)
def date_of(shape: str, pattern: re.Pattern[str] | None = None) -> DateShape | None:
    """How to read a tidy shape as a date, if it is one; by the usual patterns, or by `pattern`."""
    if len(shape) > _LONGEST or DIGIT not in shape:
        return None
    shape = folded(shape)
    for candidate in [pattern] if pattern else _usual_patterns():
        found = candidate.fullmatch(shape.replace(DIGIT, "9"))
        if found and found.groupdict().get("name", "may") in _MONTHS:
            return _date_shape(shape, found)
    return None


def dates_in(
    cells: Cells,
    day_first: bool = True,
    pattern: re.Pattern[str] | None = None,
    *,
    last_year: int | None = None,
) -> NDArray[np.float64]:
    """Seconds since 1970, by the clock on the wall; NaN where a cell isn't a date."""
    positions, distinct = cells.distinct
    shapes = [date_of(shape, pattern) or DateShape() for shape in cells.tidy_shapes]
    layouts = [shape.fields for shape in shapes]
    year, month, day, hour, minute, second, fraction = (
        field_values(distinct, layouts, name) for name in _FIELDS
    )
    last_year = last_year or USUAL_LAST_YEAR
    is_short = by_cell(distinct, [shape.short_year for shape in shapes])
    year = np.where(is_short, last_year - (last_year - year) % 100, year)
    swapped = by_cell(distinct, [bool(shape.either_order) and not day_first for shape in shapes])
    month, day = np.where(swapped, day, month), np.where(swapped, month, day)
    hour = on_24_hours(hour, by_cell(distinct, [shape.half_day for shape in shapes]))
    seconds = _midnights(year, month, day) + hour * 3600 + minute * 60 + second
    seconds += fraction * by_cell(distinct, [shape.fraction_unit for shape in shapes])
    seconds[(hour > 23) | (minute > 59) | (second > 59)] = np.nan
    return np.asarray(seconds.take(positions))


def zone_offsets(cells: Cells) -> NDArray[np.int64]:
    """How many seconds each cell's clock is ahead of UTC; 0 where it doesn't say."""
    positions, distinct = cells.distinct
    shapes = [date_of(shape) or DateShape() for shape in cells.tidy_shapes]
    layouts = [shape.fields for shape in shapes]
    hours, minutes = (field_values(distinct, layouts, name) for name in _ZONE_FIELDS)
    signs = by_cell(distinct, [shape.zone_sign for shape in shapes])
    return np.asarray((signs * (hours * 3600 + minutes * 60)).take(positions))


def short_years(cells: Cells) -> set[int]:
    """The years that are written with two digits, from 0 to 99."""
    distinct = cells.distinct[1]
    shapes = [date_of(shape) or DateShape() for shape in cells.tidy_shapes]
    years = field_values(distinct, [shape.fields for shape in shapes], "year")
    return set(years[by_cell(distinct, [shape.short_year for shape in shapes])].tolist())


def numbers_as_dates(numbers: NDArray[np.float64]) -> NDArray[np.float64]:
    """20240131 as that day, and 45322 as Excel counts days (1927 to 2173); NaN for the rest."""
    whole = np.where((numbers >= 1e7) & (numbers < 1e8), numbers, 0).astype(np.int64)
    compact = _midnights(whole // 10_000, whole // 100 % 100, whole % 100)
    is_serial = (numbers >= 1e4) & (numbers < 1e5)
    serial = np.rint((np.where(is_serial, numbers, np.nan) - EXCEL_1970) * DAY)
    return np.where((whole == numbers) & (whole > 18e6) & (whole < 22e6), compact, serial)


def _midnights(year: NDArray[Any], month: NDArray[Any], day: NDArray[Any]) -> NDArray[np.float64]:
    months = (year - 1970) * 12 + month - 1
    first, following = (
        each.astype("datetime64[M]").astype("datetime64[D]").astype(np.int64)
        for each in (months, months + 1)
    )
    exists = (year >= 1) & (month >= 1) & (month <= 12) & (day >= 1) & (day <= following - first)
    return np.where(exists & (year <= 9999), (first + day - 1) * DAY, np.nan)


@cache
def _usual_patterns() -> list[re.Pattern[str]]:
    return [re.compile(pattern, re.ASCII) for pattern in _PATTERNS]


def _date_shape(shape: str, found: re.Match[str]) -> DateShape:
    parts = found.groupdict()
    unwritten = {"year": 1970, "month": _MONTHS.get(parts.get("name", ""), 1), "day": 1}
    names = (*_FIELDS, *_ZONE_FIELDS)
    return DateShape(
        {name: field_of(shape, found, name, unwritten.get(name, 0)) for name in names},
        fraction_unit=fraction_unit(found),
        half_day=parts.get("half") or "",
        short_year=len(parts.get("year", "")) == 2,
        either_order=parts.get("either"),
        zone_sign=-1 if parts.get("zone_sign") == "-" else int(bool(parts.get("zone"))),
    )
