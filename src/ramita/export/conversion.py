"""What an export must work out to have the number or the date that the tree asks about."""

import math
import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import count
from typing import Literal, assert_never

import numpy as np

from ramita.export import date_forms
from ramita.export.expressions import (
    CELL,
    MISSING,
    NUMBER,
    AtMost,
    Except,
    Floor,
    Numeric,
    OneOf,
    Parse,
    Predicate,
    Sum,
    Word,
    choose,
    evaluate,
    replaced,
)
from ramita.export.number_forms import number_formula
from ramita.export.stored import unfaithful
from ramita.messages import _
from ramita.table import Column, ColumnSpec, Reading, conform
from ramita.table.categories import sorted_categories
from ramita.table.moments import DAY, EXCEL_1970, as_datetime, as_seconds

Measure = Literal["number", "time", "stamp", "instant", "compact", "serial"]
_ISO = re.compile(r"9999-99-99([ T]99:99(:99(\.9{1,6})?)?)?")


@dataclass(frozen=True)
class Conversion:
    of_number: Numeric = NUMBER
    of_text: Numeric | None = None
    """`None` where a text is either a plain number or missing."""
    measures: Measure = "number"
    """What the formulas give, which keeps the order of the tree's values."""
    is_scaled: bool = False

    def measured(self, value: float) -> float:
        """What the formulas give for a cell that the tree knows as `value`."""
        match self.measures:
            case "number" | "time":
                return value
            case "stamp":
                return date_forms.stamp(value)
            case "instant":
                return date_forms.instant(value)
            case "compact":
                return date_forms.stamp(value) // 100_000
            case "serial":
                return value / DAY + EXCEL_1970
        assert_never(self.measures)

    def bound(self, threshold: float) -> float:
        """What they are compared with. It lies clear of their rounding errors."""
        if self.measures == "number":
            return last_of_15_digits(threshold) if self.is_scaled else threshold
        if self.measures == "serial":  # Such dates are read to the nearest second.
            return self.measured(math.floor(threshold) + 0.5)
        return self.measured(half_a_millisecond_past(threshold))


def conversion_for(column: ColumnSpec, *, new_bounds: bool = False) -> Conversion | None:
    """`None` where cells need no work. With `new_bounds`, any column of numbers reads `<5`."""
    reading = column.reading
    if column.kind == "categorical":
        return None
    conversion = _of_dates(reading) if column.kind == "date" else _of_numbers(column, new_bounds)
    if conversion is not None:
        _check(column, conversion)
    return conversion


def has_plain_dates(reading: Reading) -> bool:
    """Whether they are stored as dates, or as the ISO text that any program takes for one."""
    is_iso = all(map(_ISO.fullmatch, reading.forms))
    return is_iso and not reading.date_form and not _markers_with_digits(reading)


def last_moment(seconds: float) -> datetime:
    """The last microsecond that is not past `seconds`."""
    moment = as_datetime(seconds)
    is_past = as_seconds(moment) > seconds
    return moment - timedelta(microseconds=is_past)


def half_a_millisecond_past(seconds: float) -> float:
    return (math.floor(round(seconds * 1000, 3)) + 0.5) / 1000


def last_of_15_digits(threshold: float) -> float:
    """The greatest number that is not past `threshold` once it is rounded to 15 digits."""
    low, high = threshold - abs(threshold) * 1e-13, threshold + abs(threshold) * 1e-13
    while low < (middle := (low + high) / 2) < high:
        low, high = (middle, high) if float(f"{middle:.15g}") <= threshold else (low, middle)
    return low


def _of_numbers(column: ColumnSpec, new_bounds: bool) -> Conversion | None:
    reading = column.reading
    if reading.time:
        of_text = _unless_marked(reading, date_forms.time_formula(reading))
        return Conversion(_without_markers(reading, NUMBER), of_text, "time")
    is_scaled = reading.scale != 1
    of_number = _without_markers(reading, NUMBER)
    of_number = Sum(((reading.scale, of_number),)) if is_scaled else of_number
    if not (reading.forms or reading.bounds or new_bounds):
        is_plain = of_number == NUMBER and not reading.markers
        return None if is_plain else Conversion(of_number, is_scaled=is_scaled)
    of_text = number_formula(reading, bounds=new_bounds or bool(reading.bounds))
    of_text = _without_markers(reading, of_text)
    if is_scaled:  # Among text, a loader makes text of the stored numbers too.
        plain = _without_markers(reading, Parse(CELL))
        of_text = choose([(AtMost(plain, 1e307), Sum(((reading.scale, plain),)))], of_text)
    if loads_as_decimals(reading):
        of_number, is_scaled = _thousands(column, of_number), True
    return Conversion(of_number, _unless_marked(reading, of_text), is_scaled=is_scaled)


def loads_as_decimals(reading: Reading) -> bool:
    """Whether a loader would take the column for numbers, and its 2.262 for a little over two."""
    forms = [form.strip() for form in reading.forms]
    is_plain = all(re.fullmatch(r"[-+]?9+(\.999)?", form) for form in forms)
    return reading.decimal == "," and is_plain and any("." in form for form in forms)


def _thousands(column: ColumnSpec, number: Numeric) -> Numeric:
    """The cells were whole, so one that is not, or is too small, was loaded as a decimal."""
    forms = [form.strip().removeprefix("+") for form in column.reading.forms]
    leading = max(form.index(".") for form in forms if "." in form)
    if any(form.startswith("-") or len(form) <= leading for form in forms):
        raise unfaithful(column, _("a database or pandas would load both 2.000 and 2 as two"))
    scaled = Sum(((1000, number),))
    is_fraction = AtMost(Sum(((1, Floor(number)), (-1, number))), -1e-4)
    return choose([(is_fraction, scaled), (AtMost(number, 10**leading - 1), scaled)], number)


def _of_dates(reading: Reading) -> Conversion | None:
    of_number = _without_markers(reading, NUMBER)
    if reading.date_form == "serial":
        return Conversion(of_number, measures="serial")
    if reading.date_form == "compact":
        digits = Parse(Word(replaced(CELL, {"-": "", "T": " "}), 0))
        of_text = _unless_marked(reading, _without_markers(reading, digits))
        return Conversion(of_number, of_text, "compact")
    if reading.zone:
        formula = date_forms.instant_formula(reading)
        return Conversion(of_text=_unless_marked(reading, formula), measures="instant")
    if has_plain_dates(reading) and not reading.markers:
        return None
    formula = date_forms.stamp_formula(reading)
    return Conversion(of_text=_unless_marked(reading, formula), measures="stamp")


def _without_markers(reading: Reading, number: Numeric) -> Numeric:
    markers = tuple(sorted(reading.missing_numbers))
    return Except(number, markers) if markers else number


def _markers_with_digits(reading: Reading) -> list[str]:
    """No formula would take the others for a value."""
    markers = {marker.strip(" ") for marker in (*reading.missing, *reading.markers)}
    return sorted(marker for marker in markers if re.search("[0-9]", marker))


def _unless_marked(reading: Reading, formula: Numeric) -> Numeric:
    markers = _markers_with_digits(reading)
    # A loader that types a date writes it back with its midnight.
    markers += [f"{day} 00:00:00" for day in markers if re.fullmatch(r"\d{4}-\d\d-\d\d", day)]
    cases: list[tuple[Predicate, Numeric]] = [
        (OneOf(CELL, (cell.strip(" "),)), value) for cell, value in reading.bounds
    ]
    if zeros := tuple(form.strip(" ") for form in reading.forms if "9" not in form):
        cases.append((OneOf(CELL, zeros), 0))  # As accountants write it: `$ -`.
    return choose([(OneOf(CELL, tuple(markers)), MISSING), *cases] if markers else cases, formula)


def _check(column: ColumnSpec, conversion: Conversion) -> None:
    """Hold the formula to Ramita's own reader, on a cell of each form that the file had."""
    forms = [form for form in column.reading.forms if not re.search("[<>≤≥]", form)]  # All listed.
    cells = sorted(set(map(_example, forms)))
    if conversion.of_text is None or not cells:
        return
    read = conform(_labels(column.name, cells), column)
    for cell, value in zip(cells, read.values.tolist(), strict=True):
        found = evaluate(conversion.of_text, cell)
        if not math.isnan(value) and not math.isclose(
            found, conversion.measured(value), rel_tol=1e-15, abs_tol=1e-3 * (column.kind == "date")
        ):
            raise unfaithful(column, _("it has cells written as “{cell}”", cell=cell))


def _labels(name: str, cells: list[str]) -> Column:
    return sorted_categories(name, np.arange(len(cells), dtype=np.int32), cells)


def _example(form: str) -> str:
    """A cell of this form, with digits that suit any field and differ from those of the next."""
    places = count()

    def digits(run: re.Match[str]) -> str:
        place, length = next(places), len(run[0])
        if length <= 2:
            return str(10 + (place + 1) % 3) if length == 2 else str(3 + place % 7)
        is_offset = ":" in form[: run.start()]
        return (("1030" if is_offset else "2013") * length)[:length]

    return re.sub("9+", digits, form)
