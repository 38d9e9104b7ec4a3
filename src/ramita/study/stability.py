"""How much of a tree comes back when the rows change a little. The folds' trees tell, for free."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ramita.validation.held_out import HeldOut


@dataclass(frozen=True)
class Stability:
    """Shares of the folds' trees, by column, the largest first."""

    first_question: Mapping[str, float]
    columns: Mapping[str, float]
    trees: int
    leaves: tuple[int, int]
    """The fewest and the most."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "first_question": dict(self.first_question),
            "columns": dict(self.columns),
            "trees": self.trees,
            "leaves": list(self.leaves),
        }


def stability_of(held_out: HeldOut) -> Stability | None:
    """`None` where there were no folds."""
    trees = [fold.trees[0] for repeat in held_out.repeats for fold in repeat]
    if len(trees) < 2:
        return None

    def shares(names: Iterable[str]) -> dict[str, float]:
        return {name: count / len(trees) for name, count in Counter(names).most_common()}

    sizes = [tree.n_leaves for tree in trees]
    return Stability(
        shares(tree.question(0).column.name for tree in trees if tree.n_leaves > 1),
        shares(column.name for tree in trees for column in tree.used_columns),
        len(trees),
        (min(sizes), max(sizes)),
    )
