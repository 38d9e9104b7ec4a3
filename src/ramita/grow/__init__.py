"""From a problem, a recipe and some rows to a tree: grow, choose a size, prune."""

from ramita.grow.fit import Fit, fit_table, fit_tree
from ramita.grow.recipe import Recipe, recipe_for

__all__ = ["Fit", "Recipe", "fit_table", "fit_tree", "recipe_for"]
