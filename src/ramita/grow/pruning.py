"""Which of a tree's questions to keep, given what each node would risk as a leaf."""

from collections.abc import Sequence

import numpy as np

from ramita._kernel import trees as kernel
from ramita.grow.objectives import Decisions, Flags
from ramita.problem.weights import Floats
from ramita.tree import Shape

# A question must save more than this share of the root's risk: less is only rounding.
_ROUNDING = 1e-12


def leaves_at(shape: Shape, risk: Floats, prices: Floats) -> Flags:
    """Cost-complexity pruning. For each price per leaf, a row that is true at the leaves of the
    smallest subtree with the least risk plus price."""
    return kernel.leaves_at(shape.parent, risk, prices, _ROUNDING * abs(risk[0])).view(bool)


def leaves_within(shape: Shape, risk: Floats, sizes: Sequence[int]) -> Flags:
    """For each size, a row that is true at the leaves of the subtree of least risk among those
    with up to so many leaves.

    Of equal ones it is the smallest, and then the one that is shallowest on the whole.
    """
    most = max(sizes)
    tie_break = _ROUNDING * abs(risk[0]) * (1 + shape.depths / (len(shape) * most))
    risk = risk + tie_break
    # least[node][i] is the least risk with i + 1 leaves, and shares[node][i] how the children
    # divide them.
    least: dict[int, Floats] = {}
    shares: dict[int, list[Decisions]] = {}
    for node in np.flatnonzero(shape.depths < most)[::-1].tolist():
        room = most - int(shape.depths[node])
        children = shape.children(node) if room > 1 else ()
        least[node] = risk[node : node + 1]
        if children:
            together, shares[node] = _combine([least.pop(child) for child in children], room)
            least[node] = np.append(risk[node], together[1:])

    return np.array([_leaves_of(shape, shares, int(least[0][:size].argmin())) for size in sizes])


def _leaves_of(shape: Shape, shares: dict[int, list[Decisions]], extra: int) -> Flags:
    """Hands the root's `extra` leaves, those past the first, down the tree."""
    leaves = np.zeros(len(shape), dtype=bool)
    waiting = [(0, extra)]
    while waiting:
        node, extra = waiting.pop()
        if extra == 0:
            leaves[node] = True
            continue
        first, *others = shape.children(node)
        for child, share in zip(reversed(others), reversed(shares[node]), strict=True):
            waiting.append((child, int(share[extra])))
            extra -= int(share[extra]) + 1
        waiting.append((first, extra))
    return leaves


def _combine(children: list[Floats], room: int) -> tuple[Floats, list[Decisions]]:
    """The least risk of siblings by their number of leaves, and each later sibling's part in it."""
    together, shares = children[0], []
    for child in children[1:]:
        table = np.full((len(child), len(together) + len(child)), np.inf)
        own = np.arange(len(child))[:, None]
        table[own, own + 1 + np.arange(len(together))] = child[:, None] + together
        shares.append(table[:, :room].argmin(axis=0))
        together = table[:, :room].min(axis=0)
    return together, shares


def mixed_below(shape: Shape, decisions: Decisions | Floats) -> Flags:
    """True at the nodes whose leaves don't all give one class."""
    given = decisions[shape.is_leaf]
    changes = np.append(0, np.cumsum(given[1:] != given[:-1]))
    leaves_before = np.append(0, np.cumsum(shape.is_leaf))
    return np.asarray(changes[leaves_before[shape.ends] - 1] > changes[leaves_before[:-1]])
