"""A column's formula, as ONNX operators. A missing number is NaN.

ONNX can split and join texts, and do little else to them. A split gives as many columns as its
longest row needs, so each text first gets spare separators, to make their number known.
"""

import re
from functools import cache, reduce
from typing import Any, assert_never

import numpy as np
from numpy.typing import NDArray

from ramita.export import expressions as x
from ramita.export.onnx_graph import Graph, onnx_type

_MOST_PIECES = 8
_END = "\x01"


class OnnxCell:
    """Each method gives the name of a vector. A part that is used twice is worked out once."""

    def __init__(self, graph: Graph, name: str) -> None:
        self.add, self.name = graph.add, name
        self.number, self.text = cache(self._number), cache(self._text)

    def _number(self, formula: x.Numeric) -> str:
        add = self.add
        match formula:
            case float() | int():
                return add("Identity", np.array([formula], np.float64))
            case x.CellNumber():
                return self.name
            case x.Parse(text):
                is_number = add("RegexFullMatch", self.text(text), pattern=x.PLAIN_NUMBER)
                typed = add("Where", is_number, self.text(text), _constant("nan"))
                return add("Cast", typed, to=onnx_type(np.float64))
            case x.Sum(terms):
                return add("Sum", *(add("Mul", *map(self.number, term)) for term in terms))
            case x.Floor(number):
                return add("Floor", self.number(number))
            case x.Except(number, markers):
                value = self.number(number)
                is_marker = self._any([add("Equal", value, self.number(m)) for m in markers])
                return add("Where", is_marker, self.number(x.MISSING), value)
            case x.Choose(cases, otherwise):
                chosen = self.number(otherwise)
                for predicate, number in reversed(cases):
                    chosen = add("Where", self._holds(predicate), self.number(number), chosen)
                return chosen
        assert_never(formula)

    def _text(self, formula: x.Text) -> str:
        match formula:
            case x.CellText():  # With no delimiter, a split drops the spaces.
                spare = self._append(self.name, f" {_END}" * (_MOST_PIECES + 1))
                words = self._split(spare, "", _MOST_PIECES)
                return self._before(self._joined(words, " "), f" {_END}")
            case x.Replace(text, old, new):
                spare = self._append(self.text(text), _END + old * _MOST_PIECES)
                return self._before(self._joined(self._split(spare, old, _MOST_PIECES), new), _END)
            case x.Word(text, position):
                spare = self._append(self.text(text), x.spare(position))
                return self._piece(self._split(spare, " ", position + 1), position)
        assert_never(formula)

    def _holds(self, predicate: x.Predicate) -> str:
        match predicate:
            case x.Like(text, patterns):
                either = "|".join(map(re.escape, patterns))
                pattern = "(?is)" + either.replace(r"\*", ".*").replace(r"\?", ".")
                return self.add("RegexFullMatch", self.text(text), pattern=pattern)
            case x.OneOf(text, texts):
                return self._any([self.add("Equal", self.text(text), _constant(t)) for t in texts])
            case x.AtMost(number, bound):
                return self.add("LessOrEqual", self.number(number), self.number(bound))
        assert_never(predicate)

    def _any(self, conditions: list[str]) -> str:
        return reduce(lambda one, other: self.add("Or", one, other), conditions)

    def _append(self, text: str, end: str) -> str:
        return self.add("StringConcat", text, _constant(end))

    def _split(self, text: str, separator: str, times: int) -> str:
        return self.add("StringSplit", text, delimiter=separator, maxsplit=times)

    def _piece(self, pieces: str, position: int) -> str:
        return self.add("Gather", pieces, np.array(position), axis=1)

    def _joined(self, pieces: str, separator: str) -> str:
        ended = self._append(pieces, separator)
        each = (self._piece(ended, position) for position in range(_MOST_PIECES))
        return reduce(lambda start, end: self.add("StringConcat", start, end), each)

    def _before(self, text: str, mark: str) -> str:
        return self._piece(self._split(self._append(text, mark), mark, 1), 0)


def _constant(text: str) -> NDArray[Any]:
    return np.array([text], object)
