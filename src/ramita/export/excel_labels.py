"""A column's labels, as a sheet shows them and as its formulas can compare them."""

import re

from ramita.export.categories import labels_by_key, labels_by_text, usual_markers
from ramita.table import ColumnSpec, Label
from ramita.table.matching import folded

_BRACKETS = (("[", "]"), ("{", "}"), ("<", ">"), ("«", "»"), ("\ue000", "\ue001"))
_TRUTH_AS_TEXT = {"true": ("TRUE", "VERDADERO"), "false": ("FALSE", "FALSO")}


class SheetLabels:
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
