"""Each node's class probabilities: the m-estimate (Cestnik, 1990), with its parent as the prior."""

import numpy as np

from ramita.grow.tuning import BORROWED_ROWS
from ramita.problem.weights import Floats
from ramita.tree import Shape


def shares(totals: Floats) -> Floats:
    """All 0 where there are no rows."""
    return np.asarray(totals / totals.sum(axis=1, keepdims=True).clip(1e-300))


def _shrunk_shares(shape: Shape, totals: Floats, rows: Floats, borrowed: float) -> Floats:
    """Shares pulled toward the parent's, the more so the fewer `rows` a node has."""
    pull = borrowed / (rows[:, None] + borrowed)
    pull[0] = 0
    shrunk, above = shares(totals) * (1 - pull), np.maximum(shape.parent, 0)
    # Pointer jumping: each pass doubles the number of ancestors that have been taken in.
    while pull.any():
        shrunk += pull * shrunk[above]
        pull, above = pull * pull[above], above[above]
    return shrunk


def smoothed_shares(
    shape: Shape, totals: Floats, rows: Floats, borrowed: float = BORROWED_ROWS
) -> Floats:
    """As if each node had `borrowed` more rows, or fewer if that would change its class."""
    own, shrunk = shares(totals), _shrunk_shares(shape, totals, rows, borrowed)
    # Among tied classes, the parent's favourite is the likeliest.
    top = np.where(own == own.max(axis=1, keepdims=True), shrunk, -1).argmax(axis=1)
    nodes = np.flatnonzero(shrunk[np.arange(len(own)), top] < shrunk.max(axis=1))
    own, toward, top = own[nodes], shrunk[nodes], top[nodes, None]
    lead = np.take_along_axis(own, top, axis=1) - own
    lag = toward - np.take_along_axis(toward, top, axis=1)
    overtaken_at = np.divide(lead, lead + lag, out=np.ones_like(own), where=lag > 0)
    shrunk[nodes] = own + 0.9 * overtaken_at.min(axis=1, keepdims=True) * (toward - own)
    return shrunk
