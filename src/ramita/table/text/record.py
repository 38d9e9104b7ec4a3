"""Recording how a column's cells were stored, so that an export can do without Ramita's rules."""

import re
from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ramita.table.column import Column, Label
from ramita.table.reading import MOST_MARKERS, Reading, Stored
from ramita.table.text.bounds import bound_of
from ramita.table.text.cells import DIGIT, POINT, Cells, tidy
from ramita.table.text.spelling import Spelling

# What pandas.read_csv takes for missing values and for booleans.
_NULLS = "|#N/A|#N/A N/A|#NA|-NaN|-nan|<NA>|N/A|NA|NULL|NaN|None|n/a|nan|null"
_LOADED_AS_NULL = frozenset(_NULLS.split("|"))
_LOADED_AS_TRUTH = frozenset(["True", "TRUE", "true", "False", "FALSE", "false"])
_TRUTH_WORDS = (("false", "true"), ("no", "yes"), ("f", "t"))
"""DuckDB makes booleans of all these."""
_PLAIN_NUMBER = re.compile(
    rf" *[-+]?([\d\0]+[.{POINT}]?[\d\0]*|[.{POINT}][\d\0]+)([eE][-+]?\d+)? *"
)
_ANY_DIGIT = re.compile(f"[0-9{DIGIT}]")


def recorded(spelling: Spelling, cells: Cells, column: Column) -> Reading:
    """The spelling's reading, with what these `cells` show, of which `column` was made."""
    absent = column.missing
    markers: list[str] = []
    known = cells.counts
    if np.count_nonzero(absent):
        gone = cells.take(absent)
        known = known - gone.counts
        if gone.codes.any():
            markers = [text for text in gone.texts(as_typed=True)[1] if text]
    reading = _with_markers(spelling.reading, cells, markers)
    if column.kind == "categorical":
        return _of_labels(reading, cells, column, is_joined=bool(spelling.merged))
    if reading.stored == "number" and reading.decimal != ",":
        return reading
    shapes = list(compress(cells.shapes, known.tolist()))
    # A reading that already has forms is of a longer column, in which some cells are not plain.
    if not reading.forms and all(_is_plain(shape, reading.decimal) for shape in shapes):
        return reading
    forms = sorted({form_of(shape) for shape in shapes})
    bounds = {tidy(shape) for shape in shapes if bound_of(tidy(shape))}
    values = _by_text(cells, column, cells.where(bounds) & ~absent) if bounds else {}
    return replace(reading, forms=tuple(forms), bounds=tuple(values.items()))


def recorded_names(spelling: Spelling, cells: Cells) -> Reading:
    """What `recorded` gives for tidy names, with no need of their column. No marker has digits."""
    used = [code for code in cells.codes_of(*spelling.missing) if cells.counts[code]]
    markers = sorted({cells.shapes[code] for code in used} - {""})
    return _with_markers(spelling.reading, cells, markers)


def _with_markers(reading: Reading, cells: Cells, markers: list[str]) -> Reading:
    stored = _stored(cells)
    if not markers and stored == reading.stored:
        return reading
    listed, are_more = tuple(markers[:MOST_MARKERS]), len(markers) > MOST_MARKERS
    return replace(reading, stored=stored, markers=listed, more_markers=are_more)


def form_of(shape: str) -> str:
    return _ANY_DIGIT.sub("9", shape).replace(POINT, ".")


def _stored(cells: Cells) -> Stored:
    """The type that pandas would give the column."""
    is_number = is_boolean = True
    for code in cells.counts.nonzero()[0]:  # One by one: the first of a million names settles it.
        shape = cells.shapes[int(code)]
        if shape not in _LOADED_AS_NULL:
            is_number = is_number and _is_plain(shape, None)
            is_boolean = is_boolean and shape in _LOADED_AS_TRUTH
            if not (is_number or is_boolean):
                return "text"
    return "number" if is_number else "boolean"


@lru_cache(maxsize=4096)
def _is_plain(shape: str, decimal: str | None) -> bool:
    return bool(_PLAIN_NUMBER.fullmatch(shape)) and not (decimal == "," and "." in shape)


def _of_labels(reading: Reading, cells: Cells, column: Column, *, is_joined: bool) -> Reading:
    labels: Collection[Label] = column.categories
    spellings = {}
    # Most columns have a label for each spelling, and may have a million.
    is_text = all(isinstance(label, str) for label in column.categories[:1])
    if is_joined or not (is_text and _is_tidy(cells)):
        for text, code in _by_text(cells, column, ~column.missing).items():
            if text != str(column.categories[code]):
                spellings[text] = column.categories[code]
    if reading.stored == "number":  # A number has no spelling.
        spellings = {}
    reading = replace(reading, spellings=tuple(spellings.items()))
    by_word = {str(label).lower(): label for label in labels} if len(labels) <= 2 else {}
    for false, true in _TRUTH_WORDS:
        if by_word and by_word.keys() <= {false, true}:
            reading = replace(reading, truth=(by_word.get(false), by_word.get(true)))
    nulls = {spellings.get(text, text) for text in _nulls_among(cells)}
    if len(nulls) == 1 and (null := nulls.pop()) in labels:
        reading = replace(reading, null_label=null)
    return reading


def _is_tidy(cells: Cells) -> bool:
    return cells.are_plain or list(cells.shapes) == cells.tidy_shapes


def _nulls_among(cells: Cells) -> set[str]:
    if len(cells.shapes) > len(cells) // 2 + MOST_MARKERS:  # Names, which no tree asks about.
        return set()
    return set(_LOADED_AS_NULL.intersection(compress(cells.shapes, cells.counts.tolist())))


def _by_text(cells: Cells, column: Column, rows: NDArray[np.bool_]) -> dict[str, Any]:
    """Each different cell among `rows`, as typed, with what the column holds for it."""
    positions, texts = cells.take(rows).texts(as_typed=True)
    values = np.empty(len(texts), column.values.dtype)
    values[positions] = column.values[rows]
    return dict(zip(texts, values.tolist(), strict=True))
