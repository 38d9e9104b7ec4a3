"""A formula for the numbers of a column that were typed as `1.234,5 €`, `(12)` or `<5`."""

import re

from ramita.export.expressions import (
    CELL,
    Like,
    Numeric,
    Parse,
    Predicate,
    Sum,
    Text,
    choose,
    replaced,
)
from ramita.table import Reading

_DECORATION = re.compile(r"^[^9]*?(?=[.,]?9)|(?<=9)[^9]*$")
_SIGNS = {"(": "-", ")": "", "\u2212": "-", "\u2013": "-", "\u2012": "-"}
_PLACES_BEYOND = 3


def number_formula(reading: Reading, *, bounds: bool) -> Numeric:
    """With `bounds`, `<5` is a little less than 5, and `>100` a little more than 100."""
    forms = list(reading.forms)
    changes = _changes(forms, reading.units)
    if not bounds:
        return _signed(replaced(CELL, changes), forms, reading.decimal)
    bare = _signed(replaced(CELL, changes | dict.fromkeys("<>≤≥= ", "")), forms, reading.decimal)
    fractions = re.findall(f"[{reading.decimal or '.'}](9+)", " ".join(forms))
    step = 10.0 ** -(max(map(len, fractions), default=3) + _PLACES_BEYOND)
    sides: list[tuple[Predicate, Numeric]] = [
        (Like(CELL, ("*=*",)), 0),
        (Like(CELL, ("<*",)), -step),
        (Like(CELL, (">*",)), step),
    ]
    return Sum(((1, bare), (1, choose(sides, 0))))


def _changes(forms: list[str], units: tuple[str, ...]) -> dict[str, str]:
    """What takes the units and the spaces off, and leaves a plain minus sign."""
    around = " ".join(part for form in forms for part in _DECORATION.findall(form))
    words = {*units, *re.findall(r"[^-+()<>≤≥=\u2212\u2013\u2012\s]+", around)} - {".", ","}
    changes = dict.fromkeys(sorted(words, key=lambda word: (-len(word), word)), "")
    used = sorted(set("".join(forms)) | ({" "} if words else set()))
    changes |= {char: "" for char in used if char.isspace() or char in "'’"}
    return changes | {char: _SIGNS[char] for char in used if char in _SIGNS}


def _signed(text: Text, forms: list[str], decimal: str | None) -> Numeric:
    number = _with_marks(text, forms, decimal)
    if not any(re.search("9-[^9]*$", form) for form in forms):
        return number
    unsigned = _with_marks(replaced(text, {"-": ""}), forms, decimal)
    return choose([(Like(text, ("*-",)), Sum(((-1, unsigned),)))], number)


def _with_marks(text: Text, forms: list[str], decimal: str | None) -> Numeric:
    if not forms:
        return Parse(text)
    mark, group = (",", ".") if decimal == "," else (".", ",")
    grouped = [f"*{group}???{mark}*"]
    # Among numbers such as 1,125, a loader that knows the decimal comma makes 1.125 of one.
    if any(f"9{group}999" in form for form in forms) or not any(f"{mark}999" in f for f in forms):
        grouped += [f"*{group}???"]
    point = {",": "."}
    without_groups = Parse(replaced(text, {group: ""} | (point if mark == "," else {})))
    return choose([(Like(text, tuple(grouped)), without_groups)], Parse(replaced(text, point)))
