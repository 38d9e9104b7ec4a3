"""Which shapes are numbers, and what they are worth under each decimal mark."""

import math
import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from ramita.table.text.cells import DIGIT, POINT, Cells

MARKS = (".", ",")
_LONGEST = 400
_EXACT_DIGITS = 15
_LARGEST_EXPONENT = 308
_PLAIN_SIGNS = str.maketrans("\u2212\u2013\u2012\xa0\u202f\u2009’", "---   '")
_CURRENCY = r"(?:[A-Z]{1,3}\$|[€$£¥₡₹₲]|S/\.?|EUR|USD|GBP|MXN|ARS|COP|CLP|CHF)"
_SAME_UNIT = {"EUR": "€", "GBP": "£", "USD": "$", "US$": "$", "ºC": "°C", "ºF": "°F"}
# These are units in any case, and even with no space before them. Any other word needs one.
_MEASURES = "(?i:kg|mg|lb|km|cm|mm|ml|min)|[gmh]"
_PLURAL = re.compile("(?<=mes)es$|(?<=[a-zñí]{3})s$")
_ACCOUNTING_ZERO = re.compile(rf"{_CURRENCY} *-|- *{_CURRENCY}")
_ACCOUNTING_DEBT = re.compile(rf"({_CURRENCY})? *\(([^()]*)\) *({_CURRENCY})?")
_SYMBOL = re.compile(rf"{_CURRENCY}|[%‰]")
_NUMBER = re.compile(
    rf"""(?P<open>\()? (?P<sign>[-+]\ ?)? (?:(?P<currency>{_CURRENCY})\ *(?P<late_sign>[-+])?)?
    (?P<body>[.,{POINT}]?[0-9\0](?:[.,{POINT}'\ ]?[0-9\0])*[.,]?)
    (?:[eE](?P<exponent>[-+]?[0-9]{{1,3}}))? (?P<last_sign>-)?
    (?:\ *(?P<symbol>{_CURRENCY}|[%‰]|[°º][CF])
      | (?P<word>{_MEASURES}|\ [^\W\d_][\w/²³]{{0,11}}\.?))?
    (?(open)\))""",
    re.VERBOSE,
)
# A whole part, bare or in groups of three (or of two then three, as in India), and a fraction.
_BODIES = {
    mark: re.compile(
        rf"(\d*|[1-9]\d{{0,2}}(?P<group>[{other}' ])(?:(?:\d{{3}}(?P=group))*|(?:\d\d,)+)\d{{3}})"
        rf"(?:[{mark}{POINT}](?P<fraction>\d*))?"
    )
    for mark, other in (MARKS, MARKS[::-1])
}


@dataclass(frozen=True)
class NumberForm:
    """What a shape says about its cells' digits."""

    sign: float
    exponents: dict[str, int]
    """The power of ten that they are multiplied by, under each decimal mark that fits."""
    unit: str
    word: str
    """Its unit, unless that is a currency or a percent sign, which any cell may have."""
    is_code: bool
    """Whether it has leading zeros, or more digits than a number would keep."""

    @cached_property
    def mark(self) -> str | None:
        """The decimal mark, if only one fits."""
        return next(iter(self.exponents)) if len(self.exponents) == 1 else None

    @cached_property
    def is_ambiguous(self) -> bool:
        """As 1.234 is."""
        return len(set(self.exponents.values())) > 1


@lru_cache(maxsize=4096)
def number_of(shape: str) -> NumberForm | None:
    """How to read a tidy shape as a number, if it is one."""
    found = _NUMBER.fullmatch(_plainer(shape)) if len(shape) <= _LONGEST else None
    if found is None:
        return None
    signs = [found[name] for name in ("open", "sign", "late_sign", "last_sign") if found[name]]
    if len(signs) > 1:
        return None
    body = found["body"].replace(DIGIT, "9")
    _held, any_held, rest = found["body"].rpartition(DIGIT)
    exponent = int(found["exponent"] or 0) + (sum(map(str.isdigit, rest)) if any_held else 0)
    exponents = {
        mark: exponent - len(parts["fraction"] or "")
        for mark, pattern in _BODIES.items()
        if (parts := pattern.fullmatch(body))
    }
    if not exponents or max(exponents.values()) + shape.count(DIGIT) > _LARGEST_EXPONENT:
        return None
    is_bare = body.isdigit() and not found["exponent"]
    unit = _one_spelling(found["word"] or found["symbol"] or found["currency"] or "")
    return NumberForm(
        sign=-1.0 if signs and signs[0][0] != "+" else 1.0,
        exponents=exponents,
        unit=unit,
        word="" if _SYMBOL.fullmatch(unit) else unit,
        is_code=is_bare and (len(body) > _EXACT_DIGITS or (len(body) > 1 and body[0] == "0")),
    )


def _plainer(shape: str) -> str:
    """Excel's accounting format writes 0 as `$ -`, and -5 as `$ (5)` or `(5) €`."""
    shape = shape.translate(_PLAIN_SIGNS)
    if _ACCOUNTING_ZERO.fullmatch(shape):
        return shape.replace("-", "0")
    debt = _ACCOUNTING_DEBT.fullmatch(shape)
    return f"({''.join(debt.groups(''))})" if debt else shape


def _one_spelling(unit: str) -> str:
    """EUR is €, Kg is kg and años is año. Other short units keep their case: mW is not MW."""
    unit = unit.strip().removesuffix(".")
    if re.fullmatch(_MEASURES, unit) or (len(unit) > 3 and unit.isalpha()):
        return _PLURAL.sub("", unit.lower())
    return _SAME_UNIT.get(unit, unit)


def numbers_in(cells: Cells, decimal: str = ".", unit: str = "") -> NDArray[np.float64]:
    """NaN where a cell isn't a number. `decimal` settles the cells that could be read two ways."""
    worths = map(_worth, cells.tidy_shapes, repeat(decimal), repeat(unit))
    return cells.scaled(*zip(*worths, strict=True))


@lru_cache(maxsize=4096)
def _worth(shape: str, decimal: str, unit: str) -> tuple[float, int]:
    """The sign of its cells, and the power of ten that their digits are multiplied by."""
    number = number_of(shape)
    if number is None or number.word not in ("", unit):
        return math.nan, 0
    return number.sign, number.exponents[number.mark or decimal]


@lru_cache(maxsize=1024)
def units_and_marks(shapes: frozenset[str], unit: str) -> tuple[tuple[str, ...], frozenset[str]]:
    """Of those `shapes` that are numbers. The columns of a wide table often have the same ones."""
    numbers = [n for n in map(number_of, shapes) if n and n.word in ("", unit)]
    units = sorted({number.unit for number in numbers if number.unit})
    return tuple(units), frozenset(number.mark for number in numbers if number.mark)
