"""Row weights: checked, combined with class weights, and made exact to add up."""

import math
from collections.abc import Mapping, Sequence
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ramita.errors import RamitaError
from ramita.messages import _
from ramita.table import Label

Floats = NDArray[np.float64]
Counts = NDArray[np.int64]


def checked_weights(weights: ArrayLike, rows: int) -> Floats:
    try:
        values = np.asarray(weights, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise RamitaError(_("Weights must be numbers.")) from error
    if values.ndim == 0:
        values = np.full(rows, values)
    if values.shape != (rows,):
        raise RamitaError(_("There must be one weight for each of the {rows:,} rows.", rows=rows))
    wrong = np.flatnonzero(~(np.isfinite(values) & (values >= 0)))
    if len(wrong):
        raise RamitaError(
            _(
                "Row {row:,} has the weight {weight}. A weight must be a number from 0.",
                row=wrong[0] + 1,
                weight=values[wrong[0]],
            )
        )
    return values


def class_weights(
    wanted: Literal["balanced"] | Mapping[Label, float] | None,
    classes: Sequence[Label],
    totals: Floats,
) -> Floats | None:
    if wanted is None:
        return None
    if wanted == "balanced":
        return balancing(totals)
    weights = np.ones(len(classes))
    for label, weight in wanted.items():
        weights[classes.index(label)] = weight
    return weights


def balancing(totals: Floats) -> Floats:
    """The class weights that give each class the same total."""
    present = totals > 0
    weights: Floats = totals.sum() / (present.sum() * np.where(present, totals, totals.sum()))
    return weights


def tilted(
    weights: Floats | None,
    labels: NDArray[np.int32],
    tilt: Floats | None,
    rows: Floats | None = None,
) -> Floats | None:
    """`weights` times each row's class's `tilt`, with the same total. For `rows`, see `on_grid`."""
    if tilt is None:
        return weights
    own = np.ones(len(labels)) if weights is None else weights
    product = own * tilt[labels]
    return on_grid(product * (_total(own, rows) / _total(product, rows)), rows)


def on_grid(weights: Floats, rows: Floats | None = None) -> Floats:
    """Rounded to a binary grid so fine that their total just fits the 53 bits of a float.

    Every sum of them is then exact, so no tree depends on the order in which rows are added up.
    Whole weights are unchanged, and a weight above 0 stays so. Each is the weight of one row,
    unless `rows` says of how many.
    """
    largest = float(weights.max())
    if largest == 0:
        raise RamitaError(_("All the weights are zero: there is nothing to learn from."))
    if not 1e-30 < largest < 1e30:  # The kernel multiplies several weights together.
        weights = np.ldexp(weights, -math.frexp(largest)[1])
    return on_grid_for(_total(weights, rows), weights)


def on_grid_for(total: float, weights: Floats) -> Floats:
    """As `on_grid`, for some of the weights of a table in which they add up to `total`."""
    step = math.ldexp(1, math.frexp(total)[1] - 52)
    return np.maximum(np.rint(weights / step), weights > 0) * step


def _total(weights: Floats, rows: Floats | None) -> float:
    return float(weights.sum() if rows is None else weights @ rows)
