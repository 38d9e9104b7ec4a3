"""The tests on one column, spelt in SQL.

A condition may come to NULL where its test fails: `WHEN` takes that for false.
"""

import unicodedata
from collections.abc import Mapping
from typing import assert_never

from ramita.export.categories import are_doubles, labels_by_number, labels_by_text
from ramita.export.conversion import Conversion, conversion_for, last_moment
from ramita.export.dialects import Dialect
from ramita.export.sql_formulas import SqlCell
from ramita.export.steps import BoundTest, LabelTest, MissingTest, Test
from ramita.export.stored import had_blanks, stored_name
from ramita.table import ColumnSpec, Label


class SqlColumn:
    def __init__(self, column: ColumnSpec, dialect: Dialect) -> None:
        self.column, self.dialect = column, dialect
        self.name = dialect.name(stored_name(column))
        self.conversion = conversion_for(column)
        if dialect.keeps_text and had_blanks(column) and column.kind == "numeric":
            self.conversion = self.conversion or Conversion()
        self.texts = labels_by_text(column)
        self.numbers = labels_by_number(column, markers_are_null=False)
        # A pooled column has labels that the model doesn't know, and so can't rule out.
        self.is_confusable = column.reading.pooled or _confusable(self.texts)
        self.value = self.name
        if self.conversion:
            self.value = SqlCell(dialect, self.name).value(self.conversion)
        elif dialect.keeps_text and had_blanks(column) and are_doubles(self.numbers):
            self.value = dialect.parse.format(self.name)
        elif column.kind == "date":
            typed = dialect.date_text if column.reading.forms else dialect.date_column
            self.value = typed.format(self.name)

    def condition(self, test: Test) -> str:
        match test:
            case BoundTest() if self.conversion:
                return self._converted_bound(test, self.conversion.bound(test.threshold))
            case BoundTest():
                nan_holds = test.relation == ">" and self.dialect.nan_is_greatest
                return self._with_missing(self._bound(test), test.takes_missing, nan_holds)
            case MissingTest():
                holds = None if test.takes_missing else f"{self.value} IS NOT NULL"
                return self._with_missing(holds, test.takes_missing, not test.takes_missing)
            case LabelTest():
                takes_null = test.holds(self.column.reading.null_label)
                return self._with_missing(self._membership(test), takes_null, nan_holds=False)
        assert_never(test)

    def _with_missing(self, holds: str | None, takes_missing: bool, nan_holds: bool) -> str:
        """`holds` is what a value must meet; `None` if no value will do."""
        is_nan = None
        if self.dialect.is_nan and self.column.kind == "numeric" and not self.conversion:
            is_nan = self.dialect.is_nan.format(self.name)
        if not takes_missing:
            holds = holds or "1 = 0"
            return f"{holds} AND NOT ({is_nan})" if is_nan and nan_holds else holds
        either = [holds, f"{self.value} IS NULL", None if nan_holds else is_nan]
        return " OR ".join(part for part in either if part)

    def _bound(self, test: BoundTest) -> str:
        dialect = self.dialect
        if self.column.kind == "date":
            return f"{self.value} {test.relation} {dialect.moment(last_moment(test.threshold))}"
        return (
            f"{self.value} {test.relation} {dialect.bound.format(dialect.number(test.threshold))}"
        )

    def _converted_bound(self, test: BoundTest, bound: float) -> str:
        """A formula may be long, so a number that passes stands in for a missing one."""
        value = self.value
        if test.takes_missing:
            passing = -1e308 if test.relation == "<=" else 1e308
            value = f"COALESCE({value}, {self.dialect.number(passing)})"
        return f"{value} {test.relation} {self.dialect.number(bound)}"

    def _membership(self, test: LabelTest) -> str | None:
        if self.numbers is None:
            cell, members = self._texts(test)
        else:
            cell, members = self.value, list(map(self.dialect.label, test.members(self.numbers)))
        if not members:
            return None if test.inside else f"{self.value} IS NOT NULL"
        if len(members) == 1:
            return f"{cell} {'=' if test.inside else '<>'} {members[0]}"
        return f"{cell} {'IN' if test.inside else 'NOT IN'} ({', '.join(members)})"

    def _texts(self, test: LabelTest) -> tuple[str, list[str]]:
        """The cell, and the literals that it is compared with."""
        dialect, cell, texts = self.dialect, self.name, test.members(self.texts)
        is_plain = list(self.texts) == list(self.column.categories)
        if self.is_confusable or not is_plain:
            cell = dialect.as_text.format(cell)
        if self.is_confusable and dialect.pads_text:
            cell = f"({dialect.concat.format(cell, dialect.text('|'))})"
            texts = [f"{text}|" for text in texts]
        if self.is_confusable:
            cell = dialect.exact_text.format(cell)
        return cell, list(map(dialect.text, texts))


def _confusable(labels: Mapping[str, Label | None]) -> bool:
    """Whether a collation might take the texts of two labels for the same.

    Collations ignore case, accents and spaces at the end. What they make of `ø`, `ß` or an emoji
    varies, so any such character is doubtful.
    """
    seen: dict[str, Label | None] = {}
    for text, label in labels.items():
        letters = unicodedata.normalize("NFKD", text.casefold())
        key = "".join(char for char in letters if char > " " and not unicodedata.combining(char))
        if not key.isascii() or seen.setdefault(key, label) != label:
            return True
    return False
