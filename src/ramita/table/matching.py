"""Matching names and labels as people type them: exactly, else leniently where that is safe."""

import difflib
import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

import numpy as np

from ramita.errors import RamitaError
from ramita.messages import _, listed
from ramita.table.column import Label

L = TypeVar("L", bound=Label)

# Grave, acute, circumflex and diaeresis. The tilde stays: año is not ano.
_ACCENTS = dict.fromkeys([0x300, 0x301, 0x302, 0x308])
FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_PLAINER = _ACCENTS | FULL_WIDTH
_PLAIN_NUMBER = re.compile(r"[-+]?[0-9]{1,15}([.,][0-9]{1,17})?")
_INTEGER = re.compile(r"[-+]?[0-9]{1,100}")
_PAIRED_LETTERS = re.compile(r"(?:([^\W\d_])(?:[/|]?\1)+[ /|-]?)+")
_CAMEL_HUMP = re.compile("(?<=[a-z])(?=[A-Z])")
_TRUTH_VALUES = {"verdadero": "true", "falso": "false"}


def folded(text: str) -> str:
    """`text` without case, accents or spare spaces: `SI ` and `Sí` give the same."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", unicodedata.normalize("NFD", text).translate(_PLAINER))
    return " ".join(text.casefold().split())


def label_key(label: object) -> str:
    """What is equal for all the spellings of one label: `1`, `1.0` and `"1"`; `Sí` and `si `."""
    if isinstance(label, float | np.floating):
        return str(int(label)) if math.isfinite(label) and label == int(label) else str(label)
    text = folded(str(label))
    if _INTEGER.fullmatch(text):
        return str(int(text))
    if _PLAIN_NUMBER.fullmatch(text):
        return label_key(float(text.replace(",", ".")))
    return _TRUTH_VALUES.get(text, text)


def case_has_meaning(text: str) -> bool:
    """Whether a label's own form shows it: the genotype `Aa`, the rating `AAA`, the unit `mW`."""
    if _PAIRED_LETTERS.fullmatch(folded(text)):
        return True
    return is_short_code(text, most=3) and text not in (text.lower(), text.upper(), text.title())


def is_short_code(text: str, most: int = 2) -> bool:
    """Whether it has so few letters that their case may be all that tells it from another."""
    return 0 < sum(map(str.isalpha, text)) <= most and folded(text) not in ("si", "no", "ok")


def matching_labels(labels: Iterable[L], known: Iterable[Label]) -> dict[L, Label]:
    """Each of the `labels` that can only be one of the `known`, however it is spelt, with that one.

    `si ` is `Sí` and `1.0` is `1`. But `aa` is not `AA`, nor is `b` the `B` of `A`, `a` and `B`.
    """
    exact = {label: label for label in known}
    matches: dict[L, Label] = {}
    others = []
    for label in labels:
        if label in exact:
            matches[label] = exact[label]
        else:
            others.append(label)
    alike = _by_key(exact) if others else {}
    case_counts = any(len(group) > 1 and is_short_code(str(group[0])) for group in alike.values())
    for key, spellings in _by_key(others).items():
        for label in spellings:
            found = alike.get(key, [])
            text = " ".join(str(label).split())
            same = [each for each in found if " ".join(str(each).split()) == text]
            if len(same) == 1:
                matches[label] = same[0]
            elif len(found) == 1 and not (
                case_has_meaning(text)
                or case_has_meaning(str(found[0]))
                or (case_counts and is_short_code(text))
                or (len(spellings) > 1 and "." in key and _PLAIN_NUMBER.fullmatch(key))  # 3.1, 3.10
            ):
                matches[label] = found[0]
    return matches


def _by_key(labels: Iterable[L]) -> dict[str, list[L]]:
    groups = defaultdict(list)
    for label in labels:
        groups[label_key(label)].append(label)
    return groups


def find_column(names: Sequence[str], wanted: object) -> str:
    """The name that `wanted` stands for, or an error that suggests the nearest."""
    found = match_column(names, wanted)
    if found is not None:
        return found
    numbered = f"column_{wanted}"  # As the columns of a file with no header are called.
    if near := numbered if numbered in names else _nearest(names, wanted):
        raise RamitaError(
            _("There is no column “{name}”. Did you mean “{near}”?", name=str(wanted), near=near)
        )
    raise RamitaError(
        _(
            "There is no column “{name}”. The columns are {names}.",
            name=str(wanted),
            names=listed(names, most=20),
        )
    )


def find_columns(names: Sequence[str], wanted: object) -> list[str]:
    """As `find_column`, where `a,b` stands for two columns unless it is the name of one."""
    parts = [part for part in str(wanted).split(",") if part.strip()]
    if len(parts) < 2 or match_column(names, wanted) is not None:
        return [find_column(names, wanted)]
    return [find_column(names, part.strip()) for part in parts]


def match_column(names: Sequence[str], wanted: object) -> str | None:
    """As `find_column`, with `None` where no name fits, or more than one."""
    if str(wanted) in names:
        return str(wanted)
    return _only_match(names, wanted, name_key)


def find_label(labels: Iterable[L], wanted: object) -> L:
    """The label that `wanted` stands for, or an error that suggests the nearest."""
    labels = list(labels)
    for key in (_itself, str, label_key):
        if (found := _only_match(labels, wanted, key)) is not None:
            return found
    if near := _nearest(labels, wanted):
        raise RamitaError(
            _("There is no label “{label}”. Did you mean “{near}”?", label=str(wanted), near=near)
        )
    raise RamitaError(
        _(
            "There is no label “{label}”. The labels are {labels}.",
            label=str(wanted),
            labels=listed(labels, most=20),
        )
    )


def _itself(label: object) -> object:
    return label


def name_key(name: object) -> str:
    """What is equal for all the spellings of a column's name."""
    return folded(str(name).replace("_", " "))


def words_of(name: str) -> str:
    """`StartDate` as `start date`."""
    return folded(_CAMEL_HUMP.sub(" ", name))


def _only_match(known: Sequence[L], wanted: object, key: Callable[[object], object]) -> L | None:
    target = key(wanted)
    matches = [item for item in known if key(item) == target]
    return matches[0] if len(matches) == 1 else None


def _nearest(known: Sequence[Label], wanted: object) -> str | None:
    by_key = {folded(str(item))[:80]: str(item) for item in known}
    close = difflib.get_close_matches(folded(str(wanted))[:80], by_key, n=1)
    return by_key[close[0]] if close else None
