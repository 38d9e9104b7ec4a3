"""The whole fit: grow, choose a size, and finish the tree."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from numpy.typing import ArrayLike

from ramita.grow.effort import effort_for
from ramita.grow.finishing import Finisher, date_unit, method_for
from ramita.grow.growers import growers_for
from ramita.grow.growth import Growth
from ramita.grow.recipe import Recipe, recipe_for
from ramita.grow.remarks import remarks
from ramita.grow.selection import inner_folds, select
from ramita.grow.sizing import needs_trials
from ramita.grow.task import Task, make_task
from ramita.grow.tidying import tidied
from ramita.options import TreeOptions
from ramita.problem import LabelCounts, Problem, Sample, Target, problem_of
from ramita.problem.sample import checked_sample
from ramita.problem.weights import Counts
from ramita.table import Column, Table, as_table
from ramita.table.coverage import spec_with_coverage
from ramita.tree import Method, Tree


@dataclass(frozen=True, eq=False)
class Fit:
    tree: Tree
    growth: Growth
    chosen: Growth
    """What `tree` was finished from."""
    finisher: Finisher
    counts: Callable[[Growth], Counts]
    """The real rows of each class at each node of a pruning."""

    def at_sizes(self, sizes: Sequence[int]) -> list[Tree]:
        """For each size, the best tree of up to so many leaves that the same growth holds, or the
        chosen one where that is small enough and better."""
        objective, setting = self.finisher.objective, self.finisher.setting
        trees = []
        for size, best in zip(sizes, self.growth.within(sizes, objective), strict=True):
            if self.tree.n_leaves <= size:
                best = max(best, self.chosen, key=lambda one: one.score(objective, setting))
            trees.append(self.finisher.tree(best, self.counts(best)))
        return trees


def fit_table(
    table: Table,
    labels: Column,
    options: TreeOptions,
    *,
    weights: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    times: ArrayLike | None = None,
) -> Fit:
    """Learn `labels` from every row and column, as `TreeClassifier` does."""
    recipe = recipe_for(options)
    sample = checked_sample(as_table(table, options.categorical), labels, weights, groups, times)
    return fit_tree(problem_of(LabelCounts.of(labels), options), recipe, sample)


def fit_tree(problem: Problem, recipe: Recipe, sample: Sample) -> Fit:
    task, groups, times = make_task(problem, recipe, sample), sample.groups, sample.times
    objective = task.objective
    method = method_for(problem, recipe, task.rules, task.class_weight)
    effort = effort_for(task.size, len(task.cells), recipe)
    has_choices = recipe.search == "default" or needs_trials(method, objective)
    folds = inner_folds(task, effort.trials, groups, times) if has_choices else []
    growers = growers_for(task, method, effort, runs=1 + len(folds))

    if folds:
        winner = select(task, growers, folds, groups)
        method, growth, choice = winner.grower.method, winner.growth, winner.choice
        pruned, setting = growth.cut_at(choice.leaves), choice.setting
        if method.search == "auto" and effort.may_look_ahead and objective.is_loss:
            pruned = tidied(task, winner.grower.lesson, pruned, choice.price)
    else:
        pruned = growth = growers[0](task.rows, task.threads)
        choice, setting = None, objective.settings[0]

    finisher = _finisher(task, problem.target, method, setting)
    tree = finisher.tree(pruned, task.counts(pruned))
    if pruned.lower_bound is not None and objective.is_loss:
        proved = any(note.code == "optimal" for note in pruned.notes)
        method = replace(method, proved_optimal=proved, lower_bound=pruned.lower_bound)
    notes = remarks(tree, pruned, objective, choice)
    used = {column.name for column in tree.used_columns}
    columns = (spec_with_coverage(c) if c.name in used else c.spec for c in sample.table.columns)
    tree = replace(tree, columns=tuple(columns), method=method, notes=notes)
    return Fit(tree, growth, pruned, finisher, task.counts)


def _finisher(task: Task, target: Target, method: Method, setting: float) -> Finisher:
    columns = task.table.columns
    dates = {at: date_unit(c.values) for at, c in enumerate(columns) if c.kind == "date"}
    return Finisher(
        columns=tuple(column.spec for column in columns),
        named=task.table.named,
        target=target,
        objective=task.objective,
        method=method,
        setting=setting,
        date_units={at: unit for at, unit in dates.items() if unit},
    )
