"""What the kernel's greedy grower is asked for: the twin of kernel/trees/rules.hpp."""

import math
from dataclasses import dataclass
from numbers import Integral

from ramita.grow.recipe import Recipe
from ramita.tree import Criterion


@dataclass(frozen=True)
class Rules:
    """Gains are in weight × impurity, with entropy in nats. `None` is no limit."""

    criterion: Criterion = "gini"
    multiway: bool = False
    max_depth: int | None = None
    max_leaves: int | None = None
    min_split_rows: int = 2
    min_leaf_rows: int = 1
    min_leaf_weight: float = 0.0
    min_gain: float = 0.0
    category_charge: float = 0.0
    threshold_charge: float = 0.0
    lone_charge: float = 0.0
    row_weight: float = 1.0
    exact_categories: int = 12
    directions: tuple[int, ...] = ()
    gain_factors: tuple[float, ...] = ()
    columns_tried: int | None = None
    seed: int = 0


def rules_for(recipe: Recipe, rows: int, weight: float) -> Rules:
    """The user's limits, for a table of so many `rows` that weigh `weight`."""
    criterion = recipe.criterion
    per_bit = math.log(2) if criterion in ("entropy", "gain_ratio") else 1
    return Rules(
        criterion=criterion,
        multiway=recipe.branching == "multiway",
        max_depth=recipe.max_depth and min(int(recipe.max_depth), rows),
        max_leaves=recipe.max_leaf_nodes and min(int(recipe.max_leaf_nodes), rows),
        min_split_rows=_as_rows(recipe.min_samples_split, rows),
        min_leaf_rows=_as_rows(recipe.min_samples_leaf, rows),
        min_leaf_weight=recipe.min_weight_fraction_leaf * weight,
        min_gain=recipe.min_impurity_decrease * weight * per_bit,
    )


def _as_rows(limit: float, rows: int) -> int:
    return min(int(limit), rows + 1) if isinstance(limit, Integral) else math.ceil(limit * rows)
