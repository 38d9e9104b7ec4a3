"""A fit: the tree, and the trees of other sizes that the same growth holds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ramita.grow.finishing import Finisher
from ramita.grow.notes import notes_on
from ramita.grow.sizing import Choice
from ramita.tree import Tree


@dataclass(frozen=True, eq=False)
class Fit:
    tree: Tree
    finisher: Finisher
    choice: Choice
    chosen_leaves: int
    """Those of the tree that `choice` gives, which is not `tree` if the user named a size."""

    def at_sizes(self, sizes: Sequence[int]) -> list[Tree]:
        """For each size, the best tree of up to so many leaves that the same growth holds, or the
        chosen one where that has just so many, or fewer and is better."""
        objective, choice = self.finisher.objective, self.choice
        trees = []
        for size, best in zip(sizes, choice.growth.within(sizes, objective), strict=True):
            if self.chosen_leaves == size:
                best = choice.pruned
            elif self.chosen_leaves < size:
                best = max(best, choice.pruned, key=lambda g: g.score(objective, choice.setting))
            trees.append(self.finisher.tree(best, choice))
        return trees


def fit_of(finisher: Finisher, choice: Choice, leaves: int | None) -> Fit:
    """With `leaves`, its tree is the one of that size."""
    tree = finisher.tree(choice.pruned, choice)
    fit = Fit(tree, finisher, choice, tree.n_leaves)
    if leaves is not None:
        return replace(fit, tree=fit.at_sizes([int(leaves)])[0])
    return replace(fit, tree=replace(tree, notes=notes_on(tree, finisher.objective, choice)))
