"""Each node's class probabilities."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ramita.problem.weights import Floats
from ramita.tree import Shape

# A node is given this many more rows, shared among the classes as its parent's are.
_BORROWED_ROWS = 4.0


def shares(totals: Floats) -> Floats:
    return np.asarray(totals / totals.sum(axis=1, keepdims=True))


def smoothed_shares(shape: Shape, totals: Floats, counts: NDArray[Any]) -> Floats:
    """Shares pulled toward the parent's, the more so the fewer rows a node has.

    A leaf of three rows then doesn't claim to be certain. The likeliest class never changes.
    """
    raw = shares(totals)
    smooth = raw.copy()
    pull = _BORROWED_ROWS / (counts.sum(axis=1, keepdims=True) + _BORROWED_ROWS)
    by_depth = np.argsort(shape.depths, kind="stable")
    for nodes in np.split(by_depth, np.flatnonzero(np.diff(shape.depths[by_depth])) + 1)[1:]:
        own, toward = raw[nodes], smooth[shape.parent[nodes]]
        # Among tied classes, the parent's favourite is the likeliest.
        top = np.where(own == own.max(axis=1, keepdims=True), toward, -1).argmax(axis=1)[:, None]
        lead = np.take_along_axis(own, top, axis=1) - own
        lag = toward - np.take_along_axis(toward, top, axis=1)
        overtaken_at = np.divide(lead, lead + lag, out=np.ones_like(own), where=lag > 0)
        step = np.minimum(pull[nodes], 0.9 * overtaken_at.min(axis=1, keepdims=True))
        smooth[nodes] = own + step * (toward - own)
    return smooth
