"""From a problem, a recipe and some rows to a tree: grow, choose a size, prune."""

from ramita.grow.fit import fit_table, fit_tree
from ramita.grow.recipe import Recipe, recipe_for
from ramita.grow.result import Fit

__all__ = ["Fit", "Recipe", "fit_table", "fit_tree", "recipe_for"]
