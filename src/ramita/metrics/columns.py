"""A table's columns as labels, scores or groups. `rows` number their cells, for errors."""

from dataclasses import replace
from itertools import compress

import numpy as np

from ramita.errors import RamitaError
from ramita.folds import Rows
from ramita.messages import _, as_flag
from ramita.table import Column, Label, encode_labels, label_key
from ramita.table.matching import matching_labels

NO_GROUP = "(missing)"
"""The group of the rows whose cell is empty. It is a key in JSON, so it is not translated."""


def as_labels(column: Column, rows: Rows, other: Column | None = None) -> Column:
    """Fractions are scores, unless the `other` column of labels has them too, as grades."""
    coded = encode_labels(column)
    fractions = np.array([isinstance(n, float) and not n.is_integer() for n in coded.categories])
    if fractions.any():
        texts = tuple(map(label_key, coded.categories))
        others = set() if other is None else set(map(label_key, other.categories))
        if others.intersection(compress(texts, fractions)):
            return replace(coded, categories=texts)
        at = int(np.argmax(fractions[coded.values]))
        raise RamitaError(
            _(
                "“{name}” should hold labels, but has {value} in row {row}. If it holds the "
                "model’s scores, give it with {score}.",
                name=column.name,
                value=coded.categories[coded.values[at]],
                row=int(rows[at]) + 1,
                score=as_flag("y_score"),
            )
        )
    return coded


def as_scores(column: Column, rows: Rows) -> Column:
    if column.kind == "numeric":
        values, usable = column.values, np.isfinite(column.values)
    elif column.kind == "date":
        values, usable = column.values, np.zeros(len(column), dtype=bool)
    else:
        values = np.array([_number(label) for label in column.categories])[column.values]
        usable = np.isfinite(values)
    if not usable.all():
        at = int(np.argmin(usable))
        raise RamitaError(
            _(
                "“{name}” should hold scores, but has “{cell}” in row {row}. If it holds "
                "predicted labels, give it with {pred}.",
                name=column.name,
                cell=str(np.asarray(column.take([at]))[0]),
                row=int(rows[at]) + 1,
                pred=as_flag("y_pred"),
            )
        )
    return Column(column.name, "numeric", values)


def _number(label: Label) -> float:
    try:
        return float(label_key(label) if isinstance(label, str) else label)
    except ValueError:
        return np.nan


def is_mostly_numbers(column: Column) -> bool:
    known = np.isfinite([_number(label) for label in column.categories])
    return column.kind == "numeric" or 2 * known.sum() > len(known)


def label_as_in(truth: Column, typed: str) -> Label:
    """A label typed on the command line, as the file has it."""
    return matching_labels([typed], truth.categories).get(typed, typed)


def as_groups(column: Column) -> Column:
    """With every value as a label, and the rows that have none in a group of their own."""
    coded = encode_labels(column)
    names = [str(label) if isinstance(label, float) else label for label in coded.categories]
    if coded.missing.any():
        names = [*map(str, names), NO_GROUP]
    codes = np.where(coded.missing, len(names) - 1, coded.values).astype(np.int32)
    return Column(column.name, "categorical", codes, tuple(names))
