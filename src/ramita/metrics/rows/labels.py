"""A column of labels as its sorted classes and a code for each row."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from ramita._kernel import scores as kernel
from ramita.errors import RamitaError
from ramita.messages import _
from ramita.metrics.rows.checks import Flags, Floats, label_cells, refuse_multilabel, row_name
from ramita.table import Column, Label

Codes = NDArray[np.integer[Any]]
_WIDEST_SPAN = 1 << 16


@dataclass(frozen=True, eq=False)
class Coded:
    classes: list[Label]
    """What each code stands for. From `encode`, they all occur, once each and sorted."""
    codes: Codes

    def __len__(self) -> int:
        return len(self.codes)

    def has(self, label: object) -> Flags:
        """Which rows have this label."""
        if label not in self.classes:
            return np.zeros(len(self), dtype=bool)
        return np.equal(self.codes, self.classes.index(label))

    def sizes(self, counts: Floats | None = None) -> dict[Label, float]:
        """The rows of each class that has any."""
        if counts is None and len(self.classes) == 2:  # Far quicker than a general count.
            sizes = [len(self) - (second := int(np.count_nonzero(self.codes))), second]
        else:
            sizes = np.bincount(self.codes, counts, len(self.classes)).tolist()
        return {label: size for label, size in zip(self.classes, sizes, strict=True) if size}

    def recoded(self, classes: Sequence[Label]) -> Codes:
        """Each row's position in `classes`, which must include all of ours."""
        position = {label: at for at, label in enumerate(classes)}
        return renumbered(self.codes, [position[label] for label in self.classes])


def encode(labels: Any, name: str) -> Coded:
    cells = label_cells(labels, name)
    if isinstance(cells, Column):
        return _of_column(cells, name)
    if cells.dtype.kind in "biuf":
        return _of_numbers(cells, name)
    if cells.dtype.kind == "U":
        codes, first_rows = kernel.encode_text(np.ascontiguousarray(cells)[:, None].view(np.uint8))
        return _in_order(cells[first_rows].tolist(), codes, name)
    return _of_objects(cells.tolist(), name)


def renumbered(codes: Codes, positions: Sequence[int]) -> Codes:
    if list(positions) == list(range(len(positions))):
        return codes
    return np.array(positions, dtype=np.int32)[codes]


def sample_of(cells: NDArray[Any]) -> NDArray[Any]:
    """Enough cells to guess the classes from. An odd step sees both of two that alternate."""
    return cells[:: len(cells) // 2048 | 1]


def sorted_labels(labels: set[Label]) -> list[Label]:
    try:
        return sorted(labels)
    except TypeError:
        text = min(label for label in labels if isinstance(label, str))
        other = min(str(label) for label in labels if not isinstance(label, str))
        raise RamitaError(
            _(
                "The labels mix text, such as “{text}”, and numbers, such as {number}.",
                text=text,
                number=other,
            )
        ) from None


def _of_numbers(cells: NDArray[Any], name: str) -> Coded:
    sample = sample_of(cells)
    lowest, highest = sample.min().item(), sample.max().item()
    if lowest < highest and np.all((sample == lowest) | (sample == highest)):
        is_highest = cells == highest
        if np.count_nonzero(is_highest) + np.count_nonzero(cells == lowest) == len(cells):
            return _in_order([lowest, highest], is_highest.view(np.uint8), name)
    if cells.dtype.kind == "i" and int(cells.max()) - (lowest := int(cells.min())) < _WIDEST_SPAN:
        offsets = np.subtract(cells, lowest, dtype=np.int64)
        present = np.bincount(offsets) > 0
        classes = (np.flatnonzero(present) + lowest).tolist()
        return Coded(classes, renumbered(offsets, (np.cumsum(present) - 1).tolist()))
    distinct = np.unique(cells)
    return _in_order(distinct.tolist(), np.searchsorted(distinct, cells), name)


def _of_objects(cells: list[Any], name: str) -> Coded:
    try:
        position = {label: at for at, label in enumerate(dict.fromkeys(cells))}
    except TypeError:
        refuse_multilabel(name)
    codes = np.fromiter(map(position.__getitem__, cells), np.int32, len(cells))
    found = [label.item() if isinstance(label, np.generic) else label for label in position]
    return _in_order(found, codes, name)


def _of_column(column: Column, name: str) -> Coded:
    if column.values.min() < 0:
        _refuse(None, int(np.argmax(column.missing)), name)
    used = _of_numbers(column.values, name)
    return _in_order([column.categories[int(at)] for at in used.classes], used.codes, name)


def _in_order(found: list[Any], codes: Codes, name: str) -> Coded:
    """Check the labels that `codes` point at, and sort them."""
    if bad := [at for at, label in enumerate(found) if not _is_label(label)]:
        row = int(np.argmax(np.isin(codes, bad)))
        _refuse(found[codes[row]], row, name)
    classes = sorted_labels(set(found))
    return Coded(classes, Coded(found, codes).recoded(classes))


def _is_label(label: object) -> bool:
    return isinstance(label, str | int) or (isinstance(label, float) and label.is_integer())


def _refuse(label: object, row: int, name: str) -> NoReturn:
    if isinstance(label, tuple | frozenset):
        refuse_multilabel(name)
    if isinstance(label, Real) and label == label:
        raise RamitaError(
            _(
                "{name} has {value} in {row}, which looks like a score and not a label.",
                name=name,
                value=label,
                row=row_name(row),
            )
        )
    if label is not None and str(label) not in ("nan", "<NA>", "NaT"):
        raise RamitaError(
            _(
                "{name} has {value} in {row}. A label is a text, a whole number, true or false.",
                name=name,
                value=repr(label),
                row=row_name(row),
            )
        )
    raise RamitaError(_("{name} has a missing label in {row}.", name=name, row=row_name(row)))
