"""The apostrophe that keeps a spreadsheet from taking text in a CSV file for a formula."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ramita.table.text import Cells

_STARTS_A_FORMULA = re.compile(r"\s*[-+=@]")
_SAFE_AFTER_ALL = re.compile(
    r"\s*([-+][-+/]*|[-+][€$£]?[\d\0.,\s]+([eE][-+]?\d+)?[%€$£]?|-[\d\0]+(:[\d\0.,]+)+)\s*"
)


def guarded(text: str) -> str:
    """Signs alone, as in `+/-`, and signed numbers need no guard."""
    is_risky = _STARTS_A_FORMULA.match(text) and not _SAFE_AFTER_ALL.fullmatch(text)
    return "'" + text if is_risky else text


def unguarded(text: str) -> str:
    return text[1:] if text[:1] == "'" and _STARTS_A_FORMULA.match(text, 1) else text


def without_guards(cells: Cells) -> Cells:
    shapes = list(map(unguarded, cells.shapes))
    return cells if shapes == list(cells.shapes) else replace(cells, shapes=shapes)


def copied_columns(names: Sequence[str]) -> int | None:
    """If these are the names in a file that `predict` wrote, how many it copied from its input."""
    for at, name in enumerate(names[:-1]):
        if name == "prediction" and names[at + 1].startswith("p_"):
            return at
    return None
