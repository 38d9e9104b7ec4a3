"""A column's formula, spelt in SQL. A missing number is NULL."""

import math
from dataclasses import dataclass
from typing import assert_never

from ramita.export import expressions as x
from ramita.export.conversion import Conversion
from ramita.export.dialects import Dialect


@dataclass(frozen=True)
class SqlCell:
    dialect: Dialect
    name: str
    """Of the column, quoted."""

    def value(self, conversion: Conversion) -> str:
        """It runs whether the loader left the column as text or gave it a type."""
        of_text, of_number, is_text = conversion.of_text, conversion.of_number, self.dialect.is_text
        if of_text is None:
            return self.number(of_number)
        if is_text is None or conversion.measures != "number":
            return self.number(of_text)
        return (
            f"CASE WHEN {is_text.format(self.name)} THEN {self.number(of_text)} "
            f"ELSE {self.number(of_number)} END"
        )

    def number(self, formula: x.Numeric) -> str:
        dialect = self.dialect
        match formula:
            case float() | int():
                return "NULL" if math.isnan(formula) else dialect.number(float(formula))
            case x.CellNumber():
                # SQLite would cut a number to 15 digits on making text of it.
                return dialect.parse.format(self.name if dialect.keeps_text else self.text(x.CELL))
            case x.Parse(text):
                return dialect.parse.format(self.text(text))
            case x.Sum(terms):
                return f"({x.sum_text(terms, self.number)})"
            case x.Floor(number):
                return dialect.floor.format(self.number(number))
            case x.Except(number, markers):
                ends = "".join(f", {self.number(marker)})" for marker in markers)
                return "NULLIF(" * len(markers) + self.number(number) + ends
            case x.Choose(cases, otherwise):
                whens = (f"WHEN {self.holds(test)} THEN {self.number(n)}" for test, n in cases)
                return f"CASE {' '.join(whens)} ELSE {self.number(otherwise)} END"
        assert_never(formula)

    def text(self, formula: x.Text) -> str:
        dialect = self.dialect
        match formula:
            case x.CellText():
                return f"TRIM({dialect.as_text.format(self.name)})"
            case x.Replace(text, old, new):
                return f"REPLACE({self.text(text)}, {dialect.text(old)}, {dialect.text(new)})"
            case x.Word(text, position):
                words = dialect.concat.format(self.text(text), dialect.text(x.spare(position)))
                return dialect.word.format(text=words, position=position, number=position + 1)
        assert_never(formula)

    def holds(self, predicate: x.Predicate) -> str:
        dialect = self.dialect
        match predicate:
            case x.Like(text, patterns):
                lower = f"LOWER({self.text(text)})"
                spelt = (pattern.replace("*", "%").replace("?", "_") for pattern in patterns)
                return " OR ".join(f"{lower} LIKE {dialect.text(pattern)}" for pattern in spelt)
            case x.OneOf(text, texts):
                return f"{self.text(text)} IN ({', '.join(map(dialect.text, texts))})"
            case x.AtMost(number, bound):
                return f"{self.number(number)} <= {self.number(bound)}"
        assert_never(predicate)
