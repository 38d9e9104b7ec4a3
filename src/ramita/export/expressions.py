"""Formulas over one cell, which SQL, Python, ONNX and Excel each spell in their own way.

They use only what all four can do: SQLite has no regular expressions, and ONNX no substrings.
`evaluate` says what they mean.
"""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import assert_never

PLAIN_NUMBER = "[-+]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][-+]?[0-9]+)?"


@dataclass(frozen=True)
class CellText:
    """The cell as text, without the spaces round it."""


@dataclass(frozen=True)
class Replace:
    text: "Text"
    old: str
    new: str


@dataclass(frozen=True)
class Word:
    """Words are counted from 0, and each space ends one. One past the end is `0`."""

    text: "Text"
    position: int


Text = CellText | Replace | Word


@dataclass(frozen=True)
class CellNumber:
    """The cell, where it is stored as a number."""


@dataclass(frozen=True)
class Parse:
    """Missing unless the text is a `PLAIN_NUMBER`."""

    text: Text


@dataclass(frozen=True)
class Sum:
    """Of (factor, number) terms. Missing if any of them is."""

    terms: tuple[tuple[float, "Numeric"], ...]


@dataclass(frozen=True)
class Floor:
    """Of a number that is not negative."""

    number: "Numeric"


@dataclass(frozen=True)
class Except:
    """Missing where the number is one of the `markers`."""

    number: "Numeric"
    markers: tuple[float, ...]


@dataclass(frozen=True)
class Choose:
    """The number of the first case that holds."""

    cases: tuple[tuple["Predicate", "Numeric"], ...]
    otherwise: "Numeric"


Numeric = float | CellNumber | Parse | Sum | Floor | Except | Choose
MISSING = math.nan


@dataclass(frozen=True)
class Like:
    """Whether the text, in lower case, fits any pattern. `?` is one character, and `*` any."""

    text: Text
    patterns: tuple[str, ...]


@dataclass(frozen=True)
class OneOf:
    text: Text
    texts: tuple[str, ...]


@dataclass(frozen=True)
class AtMost:
    number: Numeric
    bound: float


Predicate = Like | OneOf | AtMost
CELL, NUMBER = CellText(), CellNumber()


def replaced(text: Text, changes: dict[str, str]) -> Text:
    for old, new in changes.items():
        text = Replace(text, old, new)
    return text


def choose(cases: list[tuple[Predicate, Numeric]], otherwise: Numeric) -> Numeric:
    """One flat choice, since SQL Server and Excel limit nesting."""
    if isinstance(otherwise, Choose):
        return Choose((*cases, *otherwise.cases), otherwise.otherwise)
    return Choose(tuple(cases), otherwise) if cases else otherwise


def spare(position: int) -> str:
    """What to put after a text so that it has a word at `position`."""
    return " 0" * (position + 1)


def sum_text(terms: Iterable[tuple[float, Numeric]], spell: Callable[[Numeric], str]) -> str:
    return " + ".join(
        spell(term) if factor == 1 else f"{spell(factor)} * {spell(term)}" for factor, term in terms
    )


def evaluate(formula: Numeric, cell: str) -> float:
    match formula:
        case float() | int():
            return formula
        case CellNumber():
            return float(cell)
        case Parse(text):
            typed = _text(text, cell)
            return float(typed) if re.fullmatch(PLAIN_NUMBER, typed) else MISSING
        case Sum(terms):
            return sum(factor * evaluate(term, cell) for factor, term in terms)
        case Floor(number):
            return evaluate(number, cell) // 1
        case Except(number, markers):
            value = evaluate(number, cell)
            return MISSING if value in markers else value
        case Choose(cases, otherwise):
            chosen = (number for predicate, number in cases if _holds(predicate, cell))
            return evaluate(next(chosen, otherwise), cell)
    assert_never(formula)


def _text(formula: Text, cell: str) -> str:
    match formula:
        case CellText():
            return cell.strip(" ")
        case Replace(text, old, new):
            return _text(text, cell).replace(old, new)
        case Word(text, position):
            return (_text(text, cell) + spare(position)).split(" ")[position]
    assert_never(formula)


def _holds(predicate: Predicate, cell: str) -> bool:
    match predicate:
        case Like(text, patterns):
            return any(fnmatchcase(_text(text, cell).lower(), each) for each in patterns)
        case OneOf(text, texts):
            return _text(text, cell) in texts
        case AtMost(number, bound):
            return evaluate(number, cell) <= bound
    assert_never(predicate)
