"""The options of growth, resolved once: no "auto" is left."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np

from ramita.options import Limits, SteeringOptions, TreeOptions, check_tree_options, part_of
from ramita.options.tree import TEXTBOOKS
from ramita.options.values import several
from ramita.table import find_column
from ramita.tree import Criterion


@dataclass(kw_only=True, eq=False)
class Recipe(Limits, SteeringOptions):
    criterion: Criterion
    branching: Literal["binary", "multiway"]
    search: Literal["default", "greedy", "lookahead", "optimal"]
    """"default" is Ramita's own: several growers compete on the folds."""
    prune: Literal["cv", "none", "ccp_alpha"]
    parsimony: float | None
    """`None` is the tuned penalty on size, which depends on how much there is to gain."""

    @property
    def seed(self) -> int:
        return int(np.random.SeedSequence(self.random_state).generate_state(1)[0])

    def about(self, used: Collection[str], names: Sequence[str]) -> Self:
        """Without the constraints on those of the table's columns, `names`, that are not `used`."""

        def is_used(name: object) -> bool:
            return find_column(names, name) in used

        return replace(
            self,
            increasing=tuple(filter(is_used, several(self.increasing))),
            decreasing=tuple(filter(is_used, several(self.decreasing))),
            step={name: step for name, step in (self.step or {}).items() if is_used(name)},
            column_costs={n: cost for n, cost in (self.column_costs or {}).items() if is_used(n)},
        )


def recipe_for(options: TreeOptions) -> Recipe:
    check_tree_options(options)
    if options.textbook is not None:
        options = replace(options, **TEXTBOOKS[options.textbook])
    prune = _prune(options)
    search: Literal["default", "greedy", "lookahead", "optimal"]
    if options.search == "auto":
        # The default's ways only pay when something is to be left out.
        is_sized = prune == "cv" or (prune == "none" and options.max_leaf_nodes is not None)
        search = "default" if is_sized else "greedy"
    else:
        search = options.search
    return Recipe(
        **part_of(options, Limits),
        **part_of(options, SteeringOptions),
        criterion=_criterion(options),
        branching="binary" if options.branching == "auto" else options.branching,
        search=search,
        prune=prune,
        parsimony=None if options.parsimony == "auto" else float(options.parsimony),
    )


def _prune(options: TreeOptions) -> Literal["cv", "none", "ccp_alpha"]:
    if options.ccp_alpha is not None:
        return "ccp_alpha"
    if options.prune == "auto":
        return "none" if options.search == "optimal" else "cv"
    return options.prune


def _criterion(options: TreeOptions) -> Criterion:
    if options.criterion == "auto":
        return "gini" if options.search == "greedy" else "entropy"
    return "entropy" if options.criterion == "log_loss" else options.criterion
