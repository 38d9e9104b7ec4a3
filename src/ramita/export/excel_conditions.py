"""The tests on one column, as Excel formulas.

A sheet has typed what it could: 31% is 0.31, a date is a count of days, and a time a part of one.
What it left as text is read by the column's formula.
"""

import math
import re
from datetime import datetime
from typing import assert_never

from ramita.export import date_forms
from ramita.export.categories import labels_by_key, labels_by_text, usual_markers
from ramita.export.conversion import Conversion, conversion_for, half_a_millisecond_past
from ramita.export.excel_syntax import ExcelCell, Syntax
from ramita.export.expressions import NUMBER, Except, Numeric, Sum
from ramita.export.steps import BoundTest, LabelTest, MissingTest, Test
from ramita.table import ColumnSpec, Label
from ramita.table.matching import folded
from ramita.table.moments import DAY, EXCEL_1970, as_seconds
from ramita.table.text import Cells
from ramita.table.text.dates import dates_in

_FIRST_DAY = as_seconds(datetime(1900, 3, 1))
_LAST_SERIAL = "3E6"
_BRACKETS = (("[", "]"), ("{", "}"), ("<", ">"), ("«", "»"), ("\ue000", "\ue001"))
_TRUTH_AS_TEXT = {"true": ("TRUE", "VERDADERO"), "false": ("FALSE", "FALSO")}


class ExcelColumn:
    """`reading` is the part of each condition that depends on no question.

    A workbook works it out once, in the cell `read_in`, and so has room to allow for more slips.
    """

    def __init__(
        self, column: ColumnSpec, syntax: Syntax, cell: str, read_in: str | None = None
    ) -> None:
        self.column, self.syntax, self.cell = column, syntax, cell
        self.conversion = _conversion(column, new_bounds=read_in is not None)
        if column.kind == "categorical":
            self.labels = _Labels(column, "áéíóú" if read_in else "")
            self.reading = self._key()
        else:
            self.reading = self._quantity()
        self.read = read_in or self.reading

    def condition(self, test: Test) -> str:
        syntax, call = self.syntax, self.syntax.call
        match test:
            case BoundTest():
                holds = f"{self.read}{test.relation}{syntax.bound(self._bound(test.threshold))}"
                if self._has_two_scales:
                    bound = syntax.bound(_serial(half_a_millisecond_past(test.threshold)))
                    holds = self._if_serial(f"{self._serial()}{test.relation}{bound}", holds)
                return call("IFERROR", holds, syntax.label(test.takes_missing))
            case MissingTest():
                read = self.read
                read = self._if_serial(self._serial(), read) if self._has_two_scales else read
                return call("ISERROR" if test.takes_missing else "ISNUMBER", read)
            case LabelTest():
                labels = self.labels
                exact = self._text() if labels.spaces_count else call("TRIM", self._text())
                lists = (
                    (self.read, test.members(labels.by_key)),
                    (exact, test.members(labels.exact)),
                )
                found = syntax.either([self._among(cell, texts) for cell, texts in lists if texts])
                return found if test.inside else call("NOT", found)
        assert_never(test)

    def _among(self, cell: str, texts: list[str]) -> str:
        """`FIND` has no wildcards, and a list in one text needs no array."""
        syntax, (start, end) = self.syntax, self.labels.brackets
        listed = syntax.text("".join(f"{start}{text}{end}" for text in texts))
        return syntax.call("ISNUMBER", syntax.call("FIND", f'"{start}"&{cell}&"{end}"', listed))

    def _text(self) -> str:
        return self.syntax.call("IFERROR", f'{self.cell}&""', '""')

    def _key(self) -> str:
        call = self.syntax.call
        key = call("LOWER", call("TRIM", self._text()))
        for accented, plain in self.labels.accents.items():
            key = call("SUBSTITUTE", key, f'"{accented}"', f'"{plain}"')
        return key

    def _quantity(self) -> str:
        call, reading, conversion = self.syntax.call, self.column.reading, self.conversion
        cell = ExcelCell(self.syntax, self.cell)
        if conversion is None and self.column.kind == "date":
            return call("VALUE", call("SUBSTITUTE", self.cell, '"T"', '" "'))
        if conversion is None or conversion.of_text is None:
            return cell.number(conversion.of_number if conversion else NUMBER)
        of_text = cell.number(conversion.of_text)
        if self._has_two_scales:
            return of_text
        scale = DAY if reading.time else 100 if reading.units == ("%",) else reading.scale
        number = _without(reading.missing_numbers)
        of_number = cell.number(number if scale == 1 else Sum(((scale, number),)))
        return call("IF", call("ISNUMBER", self.cell), of_number, of_text)

    @property
    def _has_two_scales(self) -> bool:
        return bool(self.column.kind == "date" and self.conversion and self.conversion.of_text)

    def _bound(self, threshold: float) -> float:
        if self.conversion:
            return self.conversion.bound(threshold)
        is_date = self.column.kind == "date"
        return _serial(half_a_millisecond_past(threshold)) if is_date else threshold

    def _if_serial(self, then: str, otherwise: str) -> str:
        """A number past Excel's last day is a date such as 20240131."""
        call = self.syntax.call
        is_serial = call("IF", call("ISNUMBER", self.cell), f"{self.cell}<{_LAST_SERIAL}")
        return call("IF", is_serial, then, otherwise)

    def _serial(self) -> str:
        reading = self.column.reading
        days = dates_in(Cells.of(["", *reading.missing]), reading.day_first is not False)
        markers = {_serial(day) for day in days.tolist() if not math.isnan(day)}
        markers.update(reading.missing_numbers)
        return ExcelCell(self.syntax, self.cell).number(_without(tuple(sorted(markers))))


class _Labels:
    """A column's texts: `by_key` in lower case and without `accents`, and the others `exact`."""

    def __init__(self, column: ColumnSpec, more_accents: str) -> None:
        labels = usual_markers(column) | labels_by_text(column)
        labels = _as_a_sheet_shows(labels) | labels
        letters = sorted(set("".join(labels).lower() + more_accents))
        self.accents = {c: folded(c) for c in letters if c.isalpha() and folded(c) != c}
        letters_used = set("".join(labels))
        self.brackets = next(pair for pair in _BRACKETS if letters_used.isdisjoint(pair))
        trimmed = {_trimmed(text): label for text, label in labels.items()}
        self.spaces_count = any(trimmed[_trimmed(text)] != label for text, label in labels.items())
        meant: dict[str, set[Label | None]] = {}
        for text, label in labels.items():
            meant.setdefault(self._key(text), set()).add(label)
        lenient = set(labels_by_key(column).values())
        self.by_key = {k: of.pop() for k, of in meant.items() if len(of) == 1 and of <= lenient}
        exact = labels if self.spaces_count else trimmed
        self.exact = {t: label for t, label in exact.items() if self._key(t) not in self.by_key}

    def _key(self, text: str) -> str:
        return _trimmed(text).lower().translate(str.maketrans(self.accents))


def _as_a_sheet_shows(labels: dict[str, Label | None]) -> dict[str, Label | None]:
    """Truth values and decimals become text in the sheet's own language."""
    shown = {t.replace(".", ","): label for t, label in labels.items() if _is_decimal(t, label)}
    for word, texts in _TRUTH_AS_TEXT.items():
        shown |= dict.fromkeys(texts, labels[word]) if word in labels else {}
    return shown


def _is_decimal(text: str, label: Label | None) -> bool:
    return isinstance(label, float) and not text.endswith(".0")


def _trimmed(text: str) -> str:
    return re.sub(" +", " ", text.strip(" "))


def _conversion(column: ColumnSpec, new_bounds: bool) -> Conversion | None:
    """Excel leaves a date before March 1900 as text."""
    conversion, spans = conversion_for(column, new_bounds=new_bounds), column.reading.spans
    if conversion is None and column.kind == "date" and spans and spans[0][0] < _FIRST_DAY:
        return Conversion(of_text=date_forms.stamp_formula(column.reading), measures="stamp")
    return conversion


def _without(markers: tuple[float, ...]) -> Numeric:
    return Except(NUMBER, markers) if markers else NUMBER


def _serial(seconds: float) -> float:
    return seconds / DAY + EXCEL_1970
