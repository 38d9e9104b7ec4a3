"""The functions with which an exported Python module reads a row's cells."""

import math
from typing import assert_never

from ramita.export import expressions as x
from ramita.export.categories import labels_by_key, labels_by_text, usual_markers
from ramita.export.conversion import conversion_for
from ramita.export.stored import stored_name
from ramita.table import ColumnSpec

# A module gets the ones that it uses.
_HELPERS = {
    "_category": '''\
def _category(cell, labels, by_key):
    """A label may be typed in another case or with other accents, unless two would fit."""
    text = str(cell)
    if text in labels or text.strip() in labels:
        return labels[text if text in labels else text.strip()]
    letters = re.sub("[\\u0300-\\u0302\\u0308]", "", unicodedata.normalize("NFD", text))
    key = " ".join(unicodedata.normalize("NFC", letters).casefold().split())
    return by_key.get(re.sub(r"(?<=[0-9])[.]0+$", "", key), text)
''',
    "_is_missing": """\
def _is_missing(cell):
    return not isinstance(cell, str) and str(cell) in ("None", "nan", "NaN", "NaT", "<NA>")
""",
    "_parse": f"""\
def _parse(text):
    is_number = re.fullmatch("{x.PLAIN_NUMBER}", text)
    return float(text) if is_number else math.nan
""",
    "_word": """\
def _word(text, position):
    return (text.split(" ")[position:] or ["0"])[0]
""",
    "_like": """\
def _like(text, *patterns):
    return any(fnmatchcase(text.lower(), pattern) for pattern in patterns)
""",
    "_except": """\
def _except(number, *markers):
    return math.nan if number in markers else number
""",
}
_IMPORTS = {
    "math.": "import math",
    "re.": "import re",
    "unicodedata.": "import unicodedata",
    "datetime.": "from datetime import datetime",
    "fnmatchcase(": "from fnmatch import fnmatchcase",
}


class PythonCell:
    def __init__(self, column: ColumnSpec, position: int) -> None:
        self.column, self.position, self.function = column, position, f"_read_{position}"
        self.conversion = conversion_for(column)

    @property
    def call(self) -> str:
        name, stored = self.column.name, stored_name(self.column)
        key = repr(name) if name == stored else f"{name!r} if {name!r} in row else {stored!r}"
        return f"{self.function}(row[{key}])"

    def reader(self) -> str:
        """A function from a cell to the value that the tree asks about, or to `None`."""
        lines = [
            f"def {self.function}(cell):  # {self.column.name!r}",
            f"if _is_missing(cell){self._or_blank()}:",
            f"    return {self.column.reading.null_label!r}",
            *self._body(),
        ]
        return self._tables() + "\n    ".join(lines) + "\n"

    def _tables(self) -> str:
        column = self.column
        if column.kind != "categorical":
            return ""
        labels = labels_by_text(column)
        return (
            f"_LABELS_{self.position} = {usual_markers(column) | labels!r}\n"
            f"_KEYS_{self.position} = {labels_by_key(column)!r}\n\n\n"
        )

    def _or_blank(self) -> str:
        return "" if self.column.kind == "categorical" else " or not str(cell).strip()"

    def _body(self) -> list[str]:
        column, conversion = self.column, self.conversion
        if column.kind == "categorical":
            return [f"return _category(cell, _LABELS_{self.position}, _KEYS_{self.position})"]
        if conversion is None:
            moment = "datetime.fromisoformat(str(cell).strip()).replace(tzinfo=None)"
            return [f"return {moment if column.kind == 'date' else 'float(cell)'}"]
        lines = ["text = str(cell).strip()"]
        if conversion.of_text is None or conversion.measures != "number":
            formula = conversion.of_number if conversion.of_text is None else conversion.of_text
            lines += [f"value = {_number(formula)}"]
        else:
            lines += ["if isinstance(cell, str):", f"    value = {_number(conversion.of_text)}"]
            lines += ["else:", f"    value = {_number(conversion.of_number)}"]
        return [*lines, "return None if math.isnan(value) else value"]


def helpers_for(readers: list[str]) -> tuple[str, list[str]]:
    """The imports and the functions that these `readers` need."""
    helpers = [helper for name, helper in _HELPERS.items() if f"{name}(" in "".join(readers)]
    source = "".join([*readers, *helpers])
    imports = "".join(f"{line}\n" for use, line in _IMPORTS.items() if use in source)
    return imports and f"\n{imports}", helpers


def _number(formula: x.Numeric) -> str:
    match formula:
        case float() | int():
            return "math.nan" if math.isnan(formula) else repr(formula)
        case x.CellNumber():
            return "_parse(text)"
        case x.Parse(text):
            return f"_parse({_text(text)})"
        case x.Sum(terms):
            return f"({x.sum_text(terms, _number)})"
        case x.Floor(number):
            return f"({_number(number)} // 1)"
        case x.Except(number, markers):
            return f"_except({_number(number)}, {', '.join(map(repr, markers))})"
        case x.Choose(cases, otherwise):
            choices = (f"{_number(number)} if {_holds(test)} else " for test, number in cases)
            return f"({''.join(choices)}{_number(otherwise)})"
    assert_never(formula)


def _text(formula: x.Text) -> str:
    match formula:
        case x.CellText():
            return "text"
        case x.Replace(text, old, new):
            return f"{_text(text)}.replace({old!r}, {new!r})"
        case x.Word(text, position):
            return f"_word({_text(text)}, {position})"
    assert_never(formula)


def _holds(predicate: x.Predicate) -> str:
    match predicate:
        case x.Like(text, patterns):
            return f"_like({_text(text)}, {', '.join(map(repr, patterns))})"
        case x.OneOf(text, texts):
            return f"{_text(text)} in {texts!r}"
        case x.AtMost(number, bound):
            return f"{_number(number)} <= {bound!r}"
    assert_never(predicate)
