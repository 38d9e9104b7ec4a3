"""Rows under the names that still belong to the header, in files of survey tools and Orange."""

import re
from dataclasses import replace

from ramita.read.grid import Grid

_COLUMNS = 60
_QUALTRICS_ID = '{"ImportId":'
_SURVEYMONKEY = ("Response", "Open-Ended Response")
_ORANGE_TYPE = re.compile("[cdst]|continuous|discrete|string|text|time|basket")
_ORANGE_FLAGS = re.compile(r"((class|meta|ignore|weight|[cmiw]|\S+=\S+)\s*)*")


def subheader_rows(header: Grid, top: Grid) -> int:
    """How many of the `top` rows, which follow the names and aren't empty, such a tool wrote."""
    top = replace(top, columns=top.columns[:_COLUMNS])
    rows = [top.row(at) for at in range(min(len(top), 2))]
    for at, row in enumerate(rows):
        if any(text.startswith(_QUALTRICS_ID) for text in row):
            return at + 1
    if len(rows) > 1 and _are_captions(top):
        return 1
    if len(rows) < 2 or top.numbers[0] != header.numbers[0] + 1 or not _are_orange_types(top):
        return 0
    if top.numbers[1] > top.numbers[0] + 1:  # The row of flags is empty.
        return 1
    return 2 if all(map(_ORANGE_FLAGS.fullmatch, rows[1])) else 0


def _are_captions(top: Grid) -> bool:
    """A clinical table may have `Response` as a label, so it must stand in two columns, once."""
    found = [at for at, text in enumerate(top.row(0)) if text in _SURVEYMONKEY]
    return len(found) > 1 and not any(top.recurs(0, column) for column in found)


def _are_orange_types(top: Grid) -> bool:
    """Each is a type, or lists a column's labels. A table may also have labels such as `c`."""
    row, below = top.row(0), top.take(slice(2, None))
    types = [at for at, text in enumerate(row) if _ORANGE_TYPE.fullmatch(text)]
    lists = [at for at, text in enumerate(row) if _lists_labels(text, below, at)]
    is_new = [not below.columns[at].equal_to(row[at]).any() for at in types + lists]
    return len(is_new) == sum(map(bool, row)) and 2 * sum(is_new) > len(is_new)


def _lists_labels(text: str, below: Grid, column: int) -> bool:
    labels = [label.replace("\\ ", " ") for label in re.split(r"(?<!\\) ", text)]
    found = set(below.columns[column].texts()[1]) - {"", "?"}
    return len(labels) > 1 and bool(found) and found <= set(labels)
