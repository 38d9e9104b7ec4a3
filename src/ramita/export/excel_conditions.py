"""The tests on one column, as Excel formulas.

A sheet has typed what it could: 31% is 0.31, a date is a count of days, and a time a part of one.
What it left as text is read by the column's formula.
"""

import math
from datetime import datetime
from typing import assert_never

from ramita.export import date_forms
from ramita.export.categories import usual_markers
from ramita.export.conversion import Conversion, conversion_for, half_a_millisecond_past
from ramita.export.excel_labels import SheetLabels
from ramita.export.excel_syntax import ExcelCell, Syntax
from ramita.export.expressions import CELL, NUMBER, Except, Numeric, Parse, Replace, Sum
from ramita.export.steps import BoundTest, LabelTest, MissingTest, Test
from ramita.table import ColumnSpec, Reading
from ramita.table.moments import DAY, EXCEL_1970, as_seconds
from ramita.table.text import Cells
from ramita.table.text.dates import dates_in

_FIRST_DAY = as_seconds(datetime(1900, 3, 1))
_LAST_SERIAL = "3E6"


class ExcelColumn:
    """`reading` is the part of each condition that depends on no question.

    A workbook works it out once, in the cell `read_in`, and so has room to allow for more slips.
    A formula that is `short` of room leaves it to the sheet to type the cells that it can.
    """

    def __init__(
        self,
        column: ColumnSpec,
        syntax: Syntax,
        cell: str,
        *,
        read_in: str | None = None,
        short: bool = False,
    ) -> None:
        self.column, self.syntax, self.cell = column, syntax, cell
        self.conversion = _conversion(column, new_bounds=read_in is not None)
        self.skips_text = short and bool(self.conversion) and _is_typed_by_sheets(column.reading)
        if column.kind == "categorical":
            self.labels = SheetLabels(column, "áéíóú" if read_in else "")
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
                found = syntax.either(
                    [self._among(*each, labels.brackets) for each in lists if each[1]]
                )
                return found if test.inside else call("NOT", found)
        assert_never(test)

    def guard(self) -> str:
        """#N/A for a text that `skips_text` would take for a missing value, and otherwise 0."""
        call, reading = self.syntax.call, self.column.reading
        markers = [*usual_markers(self.column), *reading.missing, *reading.markers]
        is_marker = self._among(self.cell, list(dict.fromkeys(markers)), ("[", "]"))
        return call("IF", call("ISTEXT", self.cell), call("IF", is_marker, "0", call("NA")), "0")

    def _among(self, cell: str, texts: list[str], brackets: tuple[str, str]) -> str:
        """`FIND` has no wildcards, and a list in one text needs no array."""
        syntax, (start, end) = self.syntax, brackets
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
        if self.column.kind == "date":
            return self._serial() if self.skips_text else cell.number(conversion.of_text)
        scale = DAY if reading.time else 100 if reading.units == ("%",) else reading.scale
        number = _without(reading.missing_numbers)
        of_number = cell.number(number if scale == 1 else Sum(((scale, number),)))
        if self.skips_text:
            return of_number
        return call("IF", call("ISNUMBER", self.cell), of_number, cell.number(conversion.of_text))

    @property
    def _has_two_scales(self) -> bool:
        """Whether a date's text is read as a stamp, beside the sheet's own count of days."""
        reads_text = self.conversion and self.conversion.of_text and not self.skips_text
        return bool(self.column.kind == "date" and reads_text)

    def _bound(self, threshold: float) -> float:
        if self.column.kind == "date" and (self.skips_text or not self.conversion):
            return _serial(half_a_millisecond_past(threshold))
        return self.conversion.bound(threshold) if self.conversion else threshold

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


def _conversion(column: ColumnSpec, new_bounds: bool) -> Conversion | None:
    """Excel leaves a date before March 1900 as text."""
    conversion, spans = conversion_for(column, new_bounds=new_bounds), column.reading.spans
    if conversion is None and column.kind == "date" and spans and spans[0][0] < _FIRST_DAY:
        return Conversion(of_text=date_forms.stamp_formula(column.reading), measures="stamp")
    if column.reading.units == ("%",) and not column.reading.forms and column.reading.scale == 1:
        of_text = Parse(Replace(CELL, "%", ""))  # The model knows the unit, but not the forms.
        return Conversion(of_text=of_text, is_scaled=True)
    return conversion


def _is_typed_by_sheets(reading: Reading) -> bool:
    """As `1.234,5 €` and `31/01/2024` are, but not `12 kg`, `<5` or a time with a zone."""
    has_words = any(unit.isalpha() for unit in reading.units)
    return bool(reading.forms) and not (has_words or reading.bounds or reading.zone)


def _without(markers: tuple[float, ...]) -> Numeric:
    return Except(NUMBER, markers) if markers else NUMBER


def _serial(seconds: float) -> float:
    return seconds / DAY + EXCEL_1970
