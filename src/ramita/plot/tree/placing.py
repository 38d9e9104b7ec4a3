"""Room for every node: a tidy tree, with each subtree pushed up against the one before.

Positions are across the tree, whichever way it grows. A subtree's contour is how far it reaches
to each side of its root, at each depth:

            [ a ]          -2 … 2
        [ b ]   [ c ]      -6 … 6
     [ d ] [ e ]           -9 … 1
"""

from collections.abc import Mapping
from itertools import zip_longest

from ramita.plot.tree.folding import Shown

Contour = list[tuple[float, float]]


def centres(root: Shown, breadths: Mapping[Shown, float], gap: float) -> dict[Shown, float]:
    """Where the middle of each node goes. The whole tree starts at 0."""
    nodes = list(root.walk())
    contours: dict[Shown, Contour] = {}
    offsets: dict[Shown, float] = {}
    for shown in reversed(nodes):
        below: Contour = []
        shifts = []
        for child in shown.children:
            shifts.append(_clearance(below, contours[child], gap))
            below = _joined(below, _shifted(contours.pop(child), shifts[-1]))
        middle = shifts[-1] / 2 if shifts else 0
        offsets |= {c: shift - middle for c, shift in zip(shown.children, shifts, strict=True)}
        contours[shown] = [(-breadths[shown] / 2, breadths[shown] / 2), *_shifted(below, -middle)]
    places = {root: -min(low for low, _high in contours[root])}
    for shown in nodes:
        places |= {child: places[shown] + offsets[child] for child in shown.children}
    return places


def _clearance(first: Contour, second: Contour, gap: float) -> float:
    overlaps = (high - low + gap for (_, high), (low, _) in zip(first, second, strict=False))
    return max(overlaps, default=0)


def _shifted(contour: Contour, by: float) -> Contour:
    return [(low + by, high + by) for low, high in contour]


def _joined(first: Contour, second: Contour) -> Contour:
    return [((a or b)[0], (b or a)[1]) for a, b in zip_longest(first, second)]
