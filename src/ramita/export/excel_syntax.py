"""How Excel spells a formula, in English or in Spanish. A missing number is an error value."""

import math
import re
from dataclasses import dataclass
from decimal import ROUND_FLOOR, Context
from typing import Literal, assert_never

from ramita.export import expressions as x
from ramita.table import Label

LONGEST_FORMULA, DEEPEST_FORMULA = 8192, 64
_LONGEST_LITERAL = 120
"""Excel allows 255 units of UTF-16, and a character may take two."""
_WIDE = 200
_SPANISH = {
    "CHAR": "CARACTER",
    "EXACT": "IGUAL",
    "FALSE": "FALSO",
    "FIND": "ENCONTRAR",
    "IF": "SI",
    "IFERROR": "SI.ERROR",
    "INT": "ENTERO",
    "ISERROR": "ESERROR",
    "ISNUMBER": "ESNUMERO",
    "ISTEXT": "ESTEXTO",
    "LOWER": "MINUSC",
    "MATCH": "COINCIDIR",
    "MID": "EXTRAE",
    "NA": "NOD",
    "NOT": "NO",
    "NUMBERVALUE": "VALOR.NUMERO",
    "OFFSET": "DESREF",
    "OR": "O",
    "REPT": "REPETIR",
    "ROW": "FILA",
    "SEARCH": "HALLAR",
    "SUBSTITUTE": "SUSTITUIR",
    "TRIM": "ESPACIOS",
    "TRUE": "VERDADERO",
    "VALUE": "VALOR",
}


@dataclass(frozen=True)
class Syntax:
    style: Literal["en", "es", "file"]
    """As typed in English, as typed in Spain (`SI(A2<=1,5;…)`), or as an xlsx file holds it."""

    @property
    def spanish(self) -> bool:
        return self.style == "es"

    def call(self, function: str, *arguments: str) -> str:
        return f"{self._name(function)}({(';' if self.spanish else ',').join(arguments)})"

    def text(self, text: str) -> str:
        """On one line, and in pieces that Excel takes."""
        pieces = re.findall(f"[\0-\x1f]|[^\0-\x1f]{{1,{_LONGEST_LITERAL}}}", text) or [""]
        return "&".join(
            self.call("CHAR", str(ord(piece)))
            if "" < piece < " "
            else '"{}"'.format(piece.replace('"', '""'))
            for piece in pieces
        )

    def number(self, value: float) -> str:
        text = f"{value:.15G}"
        return text.replace(".", ",") if self.spanish else text

    def bound(self, value: float) -> str:
        """Excel keeps 15 digits. Rounded up, a bound could take in the next value."""
        return self.number(float(Context(15, ROUND_FLOOR).create_decimal(repr(value))))

    def label(self, label: Label) -> str:
        if isinstance(label, bool):
            return self._name(str(label).upper())
        held = in_a_cell(label)
        return self.text(held) if isinstance(held, str) else self.number(held)

    def either(self, conditions: list[str]) -> str:
        if len(conditions) == 1:
            return conditions[0]
        return self.call("OR", *conditions) if conditions else self.label(False)

    def _name(self, name: str) -> str:
        if self.style == "file" and name == "NUMBERVALUE":
            return f"_xlfn.{name}"  # So are all the functions that came after Excel 2007.
        return _SPANISH[name] if self.spanish else name


@dataclass(frozen=True)
class ExcelCell:
    syntax: Syntax
    reference: str

    def number(self, formula: x.Numeric) -> str:
        syntax, call = self.syntax, self.syntax.call
        match formula:
            case float() | int():
                return call("NA") if math.isnan(formula) else syntax.number(formula)
            case x.CellNumber():  # By way of text, since an empty cell would count as 0.
                return call("VALUE", f'{self.reference}&""')
            case x.Parse(text):  # With an exponent, an empty text is no number.
                return call("NUMBERVALUE", f'{self.text(text)}&"E0"', '"."', '"_"')
            case x.Sum(terms):
                return f"({x.sum_text(terms, self.number)})"
            case x.Floor(number):
                return call("INT", self.number(number))
            case x.Except(number, markers):
                value = self.number(number)
                is_marker = syntax.either([f"{value}={syntax.number(each)}" for each in markers])
                return call("IF", is_marker, call("NA"), value)
            case x.Choose(cases, otherwise):
                chosen = self.number(otherwise)
                for predicate, number in reversed(cases):
                    chosen = call("IF", self._holds(predicate), self.number(number), chosen)
                return chosen
        assert_never(formula)

    def text(self, formula: x.Text) -> str:
        call, literal = self.syntax.call, self.syntax.text
        match formula:
            case x.CellText():
                return call("TRIM", self.reference)
            case x.Replace(text, old, new):
                return call("SUBSTITUTE", self.text(text), literal(old), literal(new))
            case x.Word(text, position):
                words = f"{self.text(text)}&{literal(x.spare(position))}"
                apart = call("SUBSTITUTE", words, '" "', call("REPT", '" "', str(_WIDE)))
                return call("TRIM", call("MID", apart, str(position * _WIDE + 1), str(_WIDE)))
        assert_never(formula)

    def _holds(self, predicate: x.Predicate) -> str:
        syntax, call = self.syntax, self.syntax.call
        match predicate:
            case x.Like(text, patterns):
                whole = f'"|"&{self.text(text)}&"|"'
                found = (call("SEARCH", syntax.text(f"|{each}|"), whole) for each in patterns)
                return syntax.either([call("ISNUMBER", place) for place in found])
            case x.OneOf(text, texts):
                return syntax.either(
                    [call("EXACT", self.text(text), syntax.text(t)) for t in texts]
                )
            case x.AtMost(number, bound):
                holds = f"{self.number(number)}<={syntax.number(bound)}"
                return call("IFERROR", holds, syntax.label(False))
        assert_never(predicate)


def in_a_cell(label: Label) -> Label:
    """A number of more than 15 digits would lose some, so it is held as text."""
    return label if isinstance(label, str) or float(f"{label:.15g}") == label else str(label)


def fits(formula: str) -> bool:
    """Whether Excel would take it. LibreOffice allows more."""
    depth = deepest = 0
    for bracket in re.findall(r'"[^"]*"|([()])', formula):
        depth += {"(": 1, ")": -1, "": 0}[bracket]
        deepest = max(depth, deepest)
    return (
        len(formula.encode("utf-16-le", "replace")) <= 2 * LONGEST_FORMULA
        and deepest <= DEEPEST_FORMULA
    )
