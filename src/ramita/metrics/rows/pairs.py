"""How often each actual class meets each predicted one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ramita._kernel import scores as kernel
from ramita.metrics.rows.checks import Floats, label_cells, label_list, require_rows, row_weights
from ramita.metrics.rows.labels import Codes, encode, sample_of, sorted_labels
from ramita.table import Label
from ramita.threads import thread_count

_LARGEST_SIDE = 1024
_KERNEL_TYPES = {np.dtype(code) for code in ("?", "u1", "i1", "i2", "i4", "i8", "f4", "f8")}


@dataclass(frozen=True, eq=False)
class Pairs:
    """A sparse confusion matrix, so that thousands of classes cost no more than their rows."""

    labels: list[Label]
    actual: Codes
    predicted: Codes
    amounts: Floats
    """Rows, or their weight."""

    def chosen(self, labels: Any) -> list[Label]:
        """The `labels` option. A text among numbers would match no row, and is refused."""
        if labels is None:
            return self.labels
        wanted = label_list(labels)
        sorted_labels({*self.labels, *wanted})
        return wanted

    def matrix(self, labels: Sequence[Label] | None = None) -> Floats:
        """By `[actual][predicted]`, without the rows that have a label outside `labels`."""
        labels = self.labels if labels is None else labels
        side = len(labels) + 1
        position = {label: at for at, label in enumerate(labels)}
        place = np.array([position.get(label, side - 1) for label in self.labels])
        cells = place[self.actual] * side + place[self.predicted]
        return _sums(cells, self.amounts, side * side).reshape(side, side)[:-1, :-1]

    def margins(self, labels: Sequence[Any] | None = None) -> tuple[Floats, Floats, Floats]:
        """For each label: its hits, its actual rows and its predicted rows."""
        size = len(self.labels)
        wanted: Any = slice(size)
        if labels is not None:
            position = {label: at for at, label in enumerate(self.labels)}
            wanted = [position.get(label, size) for label in labels]
        return (
            _sums(self.actual, self.amounts * (self.actual == self.predicted), size + 1)[wanted],
            _sums(self.actual, self.amounts, size + 1)[wanted],
            _sums(self.predicted, self.amounts, size + 1)[wanted],
        )

    def power_sums(self, values: Floats) -> Floats:
        """Over the rows: the sum of their cells' `values`, and of the squares of those."""
        return np.array([self.amounts @ values, self.amounts @ values**2])

    def spent(self, costs: Floats) -> Floats:
        """What the rows of each actual class cost."""
        each = self.amounts * costs[self.actual, self.predicted]
        return _sums(self.actual, each, len(self.labels))


def count_pairs(y_true: Any, y_pred: Any, sample_weight: Any = None) -> Pairs:
    actual, predicted = label_cells(y_true, "y_true"), label_cells(y_pred, "y_pred")
    require_rows(len(actual), len(predicted), "y_pred")
    weights = row_weights(sample_weight, len(actual))
    if isinstance(actual, np.ndarray) and isinstance(predicted, np.ndarray):
        pairs = _of_small_numbers(actual, predicted, weights)
        if pairs is not None:
            return pairs
    truth, guesses = encode(actual, "y_true"), encode(predicted, "y_pred")
    labels = sorted_labels({*truth.classes, *guesses.classes})
    return pairs_of_codes(labels, truth.recoded(labels), guesses.recoded(labels), weights)


def pairs_of_codes(
    labels: Sequence[Label], actual: Codes, predicted: Codes, weights: Floats | None = None
) -> Pairs:
    """For rows given as positions in `labels`."""
    pairs = _of_range(actual, predicted, weights, 0, len(labels))
    if pairs is not None:
        return Pairs(list(labels), *pairs)
    amounts = np.ones(len(actual)) if weights is None else weights
    return Pairs(list(labels), actual, predicted, amounts)


def _of_small_numbers(
    actual: NDArray[Any], predicted: NDArray[Any], weights: Floats | None
) -> Pairs | None:
    """The usual case in a single read: a sample gives the range, and the kernel checks it."""
    if not {actual.dtype, predicted.dtype} <= _KERNEL_TYPES:
        return None
    sample = np.concatenate([sample_of(actual), sample_of(predicted)])
    lowest, highest = sample.min().item(), sample.max().item()
    if not -(2**23) < lowest <= highest < 2**23:
        return None
    lowest = 0 if 0 <= lowest == highest <= 1 else int(lowest)
    pairs = _of_range(actual, predicted, weights, lowest, int(highest) - lowest + 1)
    if pairs is None:
        return None
    present, places = np.unique(np.concatenate(pairs[:2]), return_inverse=True)
    labels = (present + lowest).astype(sample.dtype).tolist()
    rows, columns = places.reshape(2, -1)
    return Pairs(labels, rows, columns, pairs[2])


def _of_range(
    actual: NDArray[Any], predicted: NDArray[Any], weights: Floats | None, lowest: int, span: int
) -> tuple[Codes, Codes, Floats] | None:
    side = max(2, 1 << (span - 1).bit_length())
    if side > _LARGEST_SIDE or side * side > 16 * len(actual):
        return None
    counted = kernel.count_pairs(
        _for_kernel(actual), _for_kernel(predicted), weights, lowest, side, thread_count(None)
    )
    if counted is None:
        return None
    rows, weighted = counted
    cells = np.nonzero(rows)
    return cells[0], cells[1], (rows if weighted is None else weighted)[cells].astype(np.float64)


def _for_kernel(labels: NDArray[Any]) -> NDArray[Any]:
    labels = np.ascontiguousarray(labels, None if labels.dtype in _KERNEL_TYPES else np.int64)
    return labels.view(np.uint8) if labels.dtype == bool else labels


def _sums(cells: Codes, amounts: Floats, size: int) -> Floats:
    return np.bincount(cells, amounts, size).astype(np.float64, copy=False)
