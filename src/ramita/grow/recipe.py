"""The options of growth, resolved once: no "auto" is left."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ramita.options import Limits, TreeOptions, check_tree_options, part_of
from ramita.tree import Criterion


@dataclass(kw_only=True, eq=False)
class Recipe(Limits):
    criterion: Criterion
    search: Literal["default", "greedy", "lookahead", "optimal"]
    """"default" is Ramita's own: several growers compete on the folds."""
    prune: Literal["cv", "none", "ccp_alpha"]
    parsimony: float | None
    """`None` is the tuned penalty on size, which depends on how much there is to gain."""

    @property
    def seed(self) -> int:
        return int(np.random.SeedSequence(self.random_state).generate_state(1)[0])


def recipe_for(options: TreeOptions) -> Recipe:
    check_tree_options(options)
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
        criterion=_criterion(options),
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
