"""The colours of one tree: its classes' and, with two classes, each node's by its rate."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ramita.explain.rates import node_rates, positive_of
from ramita.plot.colours import RULE, class_colours, rate_shade, tint
from ramita.tree import Tree

_TOPS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1)


@dataclass(frozen=True, eq=False)
class Shading:
    tree: Tree
    colours: list[str]
    """By class."""
    rates: NDArray[np.float64] | None
    top: float
    """The rate that has the deepest shade. It is low where all are, so that they differ."""

    @classmethod
    def of(cls, tree: Tree) -> Self:
        rates = node_rates(tree)
        highest = 1 if rates is None else np.nanmax(rates)
        top = next((top for top in _TOPS if top >= highest), 1)
        return cls(tree, class_colours(len(tree.classes), positive_of(tree)), rates, top)

    def answer_colour(self, node: int) -> str:
        return self.colours[int(self.tree.decisions[node])]

    def fill(self, node: int) -> str:
        if self.rates is None:
            return tint(self.answer_colour(node), 0.13)
        return rate_shade(np.nan_to_num(self.rates[node]) / self.top)

    def branch_colour(self, node: int) -> str:
        """Of the branch that leads to `node`."""
        if self.rates is not None:
            return rate_shade(np.nan_to_num(self.rates[node]) / self.top, tint(RULE, 0.7))
        counts = self.tree.counts[node]
        # Among many classes, the commonest may be too small a part to stand for the node.
        leans = self.tree.is_leaf(node) or 2 * counts.max() >= counts.sum()
        return tint(self.answer_colour(node), 0.38) if leans else RULE
