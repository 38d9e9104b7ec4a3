"""Missing markers in a column that is already typed: -999, 1900-01-01 or `unknown`."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

import numpy as np

from ramita.table.categories import without_unused
from ramita.table.column import Column
from ramita.table.matching import label_key
from ramita.table.moments import as_seconds
from ramita.table.reading import marker_number


def without_marked(column: Column, markers: Collection[str]) -> Column:
    """`column`, missing wherever it has the value of one of the `markers`."""
    if not markers:
        return column
    if column.kind == "categorical":
        keys = set(map(label_key, markers))
        gone = [code for code, label in enumerate(column.categories) if label_key(label) in keys]
        if not gone:
            return column
        codes = np.where(np.isin(column.values, gone), -1, column.values)
        return without_unused(replace(column, values=codes))
    values = map(_marker_date if column.kind == "date" else marker_number, markers)
    is_marked = np.isin(column.values, [value for value in values if value is not None])
    local, labels = column.wall_clock, column.as_labels
    return replace(
        column,
        values=np.where(is_marked, np.nan, column.values),
        wall_clock=None if local is None else np.where(is_marked, np.nan, local),
        as_labels=None if labels is None else without_marked(labels, markers),
    )


def _marker_date(text: str) -> float | None:
    with suppress(ValueError):
        return as_seconds(datetime.fromisoformat(text.strip()))
    return None
