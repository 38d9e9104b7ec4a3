"""How a column's cells, as they are stored, become the values that a tree asks about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

Label = str | int | float | bool
Stored = Literal["text", "number", "boolean", "date", "time"]
MOST_MARKERS = 100
_NUMBER = re.compile(r"\s*[-+]?[0-9]+([.,][0-9]+)?\s*")


@dataclass(frozen=True)
class Reading:
    """Plain data, saved in the model. New rows and every export go by it, in this order:

    1. A cell in `markers` or `missing` is missing, and one in `bounds` has the value given there.
    2. A label is looked up in `spellings`, or in `truth` if it was loaded as a boolean.
    3. A number or a date is parsed by its form, and a stored number is multiplied by `scale`.

    Texts are as typed, with any spaces round them. `Reading()` leaves values as they are.
    """

    stored_name: str | None = None
    """The name in the file, if it had to be tidied."""
    stored: Stored | None = None
    """The type that pandas or a database gives the file's column. `None` if there was no file."""

    missing: tuple[str, ...] = ()
    """The user's own markers, such as `-999`. A number stands for all its spellings."""
    markers: tuple[str, ...] = ()
    """Each cell of the training file that was read as missing, but for the empty one."""
    more_markers: bool = False
    """Whether there were too many of those to list."""

    spellings: tuple[tuple[str, Label], ...] = ()
    """Each cell that was not spelt as its label is, with that label."""
    truth: tuple[Label | None, Label | None] | None = None
    """The labels of false and of true, where a loader would make booleans of them."""
    null_label: Label | None = None
    """A label that pandas loads as missing, such as `None`, in a column where no other cell is.
    A program's missing value then stands for it."""

    forms: tuple[str, ...] = ()
    """The ways that quantities were typed, with 9 for each digit: `9.999,99 €`, `99/99/9999`.
    Empty where all were plain numbers, or were stored as what they are."""
    date_form: Literal["compact", "serial"] | None = None
    """Set where dates are numbers: 20240131, or 45322 as Excel counts days."""
    units: tuple[str, ...] = ()
    """Those that the numbers were read without, each in one spelling, such as `%` or `kg`."""
    scale: float = 1
    """A workbook stores 31 % as 0.31, so its scale is 100. Products are rounded to 15 digits."""
    decimal: str | None = None
    day_first: bool | None = None
    """Like `decimal`, `None` unless the file showed it or the user told it."""
    last_year: int | None = None
    """Years of two digits fall in the hundred years that end with this one."""
    zone: Literal["UTC"] | None = None
    """Set where dates are instants. Otherwise they go by the clock on the wall."""
    time: Literal["clock", "duration"] | None = None
    """Set where the numbers are seconds: since midnight, or elapsed."""
    minutes_first: bool = False
    """Whether `45:30` is minutes and seconds, as it is beside `1:02:10`."""
    bounds: tuple[tuple[str, float], ...] = ()
    """Each cell such as `<5`, with its value, which lies just beyond the bound."""
    version_1: bool = False
    """Set in a model of that version: `<5` is missing, and a program's values stand as given."""

    spans: tuple[tuple[float, float], ...] = ()
    """The ranges, lowest first, in which all the training values lay. Only in a tree's columns."""
    filled: float | None = None
    """The share of the training rows that had a value. Only in a tree's columns."""
    rare_labels: bool = False
    """Whether so many rows had a rare label that new labels are to be expected."""
    pooled: bool = False
    """Whether the last category stands for all the rare labels, and for any new one."""

    @property
    def missing_numbers(self) -> tuple[float, ...]:
        """The markers that are numbers."""
        numbers = map(marker_number, (*self.missing, *self.markers))
        return tuple(sorted({number for number in numbers if number is not None}))


def marker_number(text: str) -> float | None:
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def merged_readings(parts: Sequence[Reading]) -> Reading:
    """The reading of a whole column, from those of its parts."""
    markers = sorted({text for part in parts for text in part.markers})
    stored = {part.stored for part in parts}
    truths = [part.truth for part in parts if part.truth]
    false, true = (next((t[at] for t in truths if t[at] is not None), None) for at in (0, 1))
    nulls = {part.null_label for part in parts} - {None}
    return replace(
        parts[0],
        stored=stored.pop() if len(stored) == 1 else "text",
        markers=tuple(markers[:MOST_MARKERS]),
        more_markers=len(markers) > MOST_MARKERS or any(part.more_markers for part in parts),
        spellings=tuple(sorted(dict(pair for part in parts for pair in part.spellings).items())),
        truth=(false, true) if len(truths) == len(parts) else None,
        null_label=nulls.pop() if len(nulls) == 1 else None,
        forms=tuple(sorted({form for part in parts for form in part.forms})),
        bounds=tuple(sorted({pair for part in parts for pair in part.bounds})),
    )
