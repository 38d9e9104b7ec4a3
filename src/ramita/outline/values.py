"""The values in an outline's questions: labels, numbers, dates and times."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from ramita.errors import RamitaError
from ramita.messages import _
from ramita.outline.quoting import Phrase
from ramita.table import ColumnSpec, Label, find_label
from ramita.table.moments import FIRST_DATE, LAST_DATE
from ramita.table.text import Cells
from ramita.table.text.cells import shortened
from ramita.table.text.dates import dates_in, zone_offsets
from ramita.table.text.numbers import number_of, numbers_in
from ramita.table.text.times import times_in

_BRACKETS = r"\{.*\}|\[.*\]|\(.*\)"


class Labels:
    """A column's categories, or the classes, to be looked up as they are typed."""

    def __init__(self, labels: Sequence[Label]) -> None:
        self._labels = labels
        self._by_text: dict[str, list[Label]] = defaultdict(list)
        for label in labels:
            self._by_text[str(label)].append(label)

    def has(self, phrase: Phrase) -> bool:
        return phrase.meant in self._by_text

    def one(self, phrase: Phrase) -> Label:
        """Where a column has both the number 1 and the text 1, quotes choose the text."""
        if self.has(phrase):
            alike = self._by_text[phrase.meant]
            return max(alike, key=lambda label: isinstance(label, str) == phrase.is_quoted)
        return find_label(self._labels, re.sub(r"^['\u2018](.*)['\u2019]$", r"\1", phrase.meant))

    def several(self, phrase: Phrase) -> list[Label]:
        """`{a, b}`, with or without its braces; `{1,5; 2,5}` where commas are decimal marks."""
        if self.has(phrase) and not phrase.fits(r"\{.*\}"):
            return [self.one(phrase)]
        inner = phrase[1:-1] if phrase.fits(_BRACKETS) else phrase
        for separator in (";", ", ", "(?!)"):
            if (separator == "(?!)" or separator in inner.mask) and all(
                map(self.has, parts := inner.split(separator))
            ):
                return list(map(self.one, parts))
        parts = [part for part in inner.split(";" if ";" in inner.mask else ",") if part.text]
        return [self.one(part) for part in parts or [inner]]


def quantity(text: str, column: ColumnSpec) -> float:
    """A threshold, in the column's own terms."""
    cells = Cells.of([text])
    values = {"text": shortened(text), "name": column.name}
    if column.kind == "date":
        if not FIRST_DATE <= (value := _date(cells, column)) <= LAST_DATE:
            raise RamitaError(_("“{name}” has dates: write “{text}” as 2024-01-31.", **values))
    elif column.reading.time:
        if math.isnan(value := times_in(cells, column.reading.minutes_first).item()):
            raise RamitaError(_("“{name}” has times: write “{text}” as 15:30.", **values))
    elif not math.isfinite(value := _number(text, cells, column)):
        raise RamitaError(_("“{name}” has numbers, and “{text}” is not one.", **values))
    return value


def _date(cells: Cells, column: ColumnSpec) -> float:
    """NaN too where the day and the month could be either way round, and the file doesn't tell."""
    reading = column.reading
    ways = {
        order: seconds
        for order in (True, False)
        if not math.isnan(seconds := dates_in(cells, order, last_year=reading.last_year).item())
    }
    if len(set(ways.values())) > 1:
        ways = {order: seconds for order, seconds in ways.items() if order == reading.day_first}
    local: float = next(iter(ways.values()), math.nan)
    return local - int(zone_offsets(cells).item()) if reading.zone else local


def _number(text: str, cells: Cells, column: ColumnSpec) -> float:
    number = number_of(next(iter(cells.census)))
    if number and number.is_ambiguous:
        return _decimal_or_thousands(text, cells, column)
    with suppress(ValueError):
        return float(text.replace(",", "."))
    if number is None or (number.word and column.reading.units not in ((), (number.word,))):
        return math.nan
    return float(numbers_in(cells, unit=number.word).item())


def _decimal_or_thousands(text: str, cells: Cells, column: ColumnSpec) -> float:
    """`2,455` is whichever lies among the column's values; else a decimal, unless it ends in 0."""
    word = number.word if (number := number_of(next(iter(cells.census)))) else ""
    decimal, thousands = sorted((numbers_in(cells, mark, word).item() for mark in ".,"), key=abs)
    spans = column.reading.spans
    inside = [v for v in (decimal, thousands) if spans and spans[0][0] <= v <= spans[-1][1]]
    if len(inside) == 1:
        return float(inside[0])
    if thousands % 10:
        return float(decimal)
    raise RamitaError(
        _(
            "“{text}” could be {decimal:g} or {thousands:.0f}. Write one of those.",
            text=text,
            decimal=decimal,
            thousands=thousands,
        )
    )
