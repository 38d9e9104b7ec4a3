"""Arrays of labels, scores and weights from whatever was passed, or an error that names the row."""

from collections.abc import Iterable
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from ramita.errors import RamitaError
from ramita.messages import Message, _, option
from ramita.table import Column

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
LabelCells = NDArray[Any] | Column


def label_cells(labels: Any, name: str) -> LabelCells:
    """One label for each row. A categorical Column stays as it is, since it is already coded."""
    if isinstance(labels, Column) and labels.kind == "categorical" and len(labels):
        return labels
    try:
        cells = np.asarray(labels.toarray() if hasattr(labels, "toarray") else labels)
    except ValueError:  # A list of lists of several lengths.
        refuse_multilabel(name)
    if cells.dtype.kind == "U" and isinstance(labels, list | tuple):
        cells = np.array(labels, dtype=object)  # Else a NaN among texts would become "nan".
    if cells.ndim == 2 and cells.shape[1] == 1:
        cells = cells[:, 0]
    if cells.ndim > 1:
        refuse_multilabel(name)
    if cells.ndim == 0 or len(cells) == 0:
        raise RamitaError(_("{name} must have one label for each row, and has no rows.", name=name))
    return cells


def label_list(labels: Any) -> list[Any]:
    """The `labels` option, as Python values."""
    is_list = isinstance(labels, Iterable) and not isinstance(labels, str)
    listed = [
        label.item() if isinstance(label, np.generic) else label
        for label in (labels if is_list else [labels])
    ]
    if not listed:
        raise RamitaError(_("labels must have at least one label."))
    return listed


def refuse_multilabel(name: str) -> NoReturn:
    raise RamitaError(
        _(
            "{name} has several values in each row, and multilabel input is not supported. "
            "Give one label for each row.",
            name=name,
        )
    ) from None


def numbers(values: Any, name: str, rows: int) -> Floats:
    """Finite numbers: one for each row, or a row of them for each row."""
    try:
        array = np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError):
        raise RamitaError(_first_non_number(values, name)) from None
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim not in (1, 2):
        raise RamitaError(_("{name} must have a number, or several, for each row.", name=name))
    require_rows(rows, len(array), name)
    finite = np.isfinite(array)
    if not finite.all():
        row = int(np.argmin(finite.reshape(rows, -1).all(axis=1)))
        raise RamitaError(
            _("{name} is missing (NaN) or infinite in {row}.", name=name, row=row_name(row))
        )
    return array


def one_score(values: Any, name: str, rows: int) -> Floats:
    scores = numbers(values, name, rows)
    require_one_column(scores, name)
    return scores


def require_one_column(scores: Floats, name: str) -> None:
    if scores.ndim != 1:
        raise RamitaError(
            _("{name} must be one column here: the score of the positive class.", name=name)
        )


def row_weights(values: Any, rows: int, name: str = "sample_weight") -> Floats | None:
    if values is None:
        return None
    weights = numbers(values, name, rows)
    if weights.ndim != 1:
        raise RamitaError(_("{name} must have one number for each row.", name=name))
    if weights.min() < 0:
        row = row_name(int(np.argmax(weights < 0)))
        raise RamitaError(_("{name} is negative in {row}.", name=name, row=row))
    if not weights.any():
        raise RamitaError(_("{name} is zero in every row.", name=name))
    return np.ascontiguousarray(weights)


def row_counts(values: Any, rows: int, name: str = "count") -> Floats | None:
    counts = row_weights(values, rows, name)
    if counts is not None and (broken := counts != np.floor(counts)).any():
        raise RamitaError(
            _(
                "{name} is not a whole number in {row}. For sampling weights, use {option}.",
                name=name,
                row=row_name(int(np.argmax(broken))),
                option=option("weight"),
            )
        )
    return counts


def require_rows(rows: int, length: int, name: str) -> None:
    if length != rows:
        raise RamitaError(
            _(
                "The lengths differ: {rows:,} for the true labels and {length:,} for {name}.",
                rows=rows,
                length=length,
                name=name,
            )
        )


def require_choice(name: str, value: object, choices: tuple[object, ...]) -> None:
    if value not in choices:
        raise RamitaError(
            _(
                "{name} must be one of {choices} here, not {value}.",
                name=name,
                choices=", ".join(map(repr, choices)),
                value=repr(value),
            )
        )


def require_pos_label(pos_label: object, classes: list[Any]) -> None:
    """With a single class, the positive one may be the one that is absent."""
    if len(classes) > 1 and pos_label not in classes:
        raise RamitaError(
            _(
                "pos_label={label} is not a valid label. It should be one of {labels}.",
                label=repr(pos_label),
                labels=repr(classes),
            )
        )


def row_name(index: int) -> Message:
    return _("row {row} (index {index})", row=index + 1, index=index)


def _first_non_number(values: Any, name: str) -> Message:
    for index, cells in enumerate(np.atleast_1d(np.asarray(values, dtype=object))):
        try:
            np.asarray(cells, dtype=np.float64)
        except (TypeError, ValueError):
            return _(
                "{name} must hold numbers, but has “{cell}” in {row}.",
                name=name,
                cell=str(cells),
                row=row_name(index),
            )
    return _("{name} must have as many numbers in each row.", name=name)
