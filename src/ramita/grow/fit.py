"""The whole fit in memory: grow, choose a size, and finish the tree."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from ramita.grow import tuning
from ramita.grow.aims import answering_for, unavoidable_cost
from ramita.grow.finishing import Finisher, method_for
from ramita.grow.growers import growers_for, may_look_ahead
from ramita.grow.notes import described_note
from ramita.grow.pooling import with_pools
from ramita.grow.recipe import Recipe, recipe_for
from ramita.grow.result import Fit, fit_of
from ramita.grow.rounding import date_unit
from ramita.grow.selection import independent_row_weight, inner_folds, select
from ramita.grow.significance import is_associated
from ramita.grow.sizing import Choice, Sizer, needs_trials
from ramita.grow.steering.finishing import uncut_notes
from ramita.grow.steering.repruning import repruned
from ramita.grow.task import Task, make_task
from ramita.grow.tidying import tidied
from ramita.options import TreeOptions
from ramita.problem import LabelCounts, Problem, Sample, problem_of
from ramita.problem.sample import checked_sample
from ramita.table import Column, Table, as_table
from ramita.table.coverage import spec_with_coverage
from ramita.table.levels import with_order
from ramita.tree import Method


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
    table = with_order(as_table(table, options.categorical), options.order)
    sample = checked_sample(table, labels, weights, groups, times)
    return fit_tree(problem_of(LabelCounts.of(labels), options), recipe, sample)


def fit_tree(problem: Problem, recipe: Recipe, sample: Sample) -> Fit:
    is_default = recipe.search == "default"
    sample = replace(sample, table=with_pools(sample.table, recipe))
    labels = sample.labels.values
    sizes = np.bincount(labels if sample.weights is None else labels[sample.weights > 0], None, 1)
    unsized = describing_recipe(recipe, sizes.tolist())
    recipe, describes = unsized or recipe, unsized is not None
    task = make_task(problem, recipe, sample)
    method = method_for(problem, recipe, task.rules, task.class_weight)
    method, choice = _grown_and_sized(task, method, sample, describes=describes)
    fit = fit_of(_finisher(problem, task, method, rounds=is_default), choice, recipe.leaves)

    tree, bound = fit.tree, choice.pruned.lower_bound
    if bound is not None and task.objective.is_loss and recipe.leaves is None:
        proved = any(note.code == "optimal" for note in choice.pruned.notes)
        bound += unavoidable_cost(problem, tree.weights[0])
        tree = replace(tree, method=replace(tree.method, proved_optimal=proved, lower_bound=bound))
    used = {column.name for column in tree.used_columns}
    columns = (spec_with_coverage(c) if c.name in used else c.spec for c in sample.table.columns)
    notes = (described_note(), *tree.notes) if describes else tree.notes
    notes += tuple(uncut_notes(tree.shape, task.steering, sample.table.names))
    return replace(fit, tree=replace(tree, columns=tuple(columns), notes=notes))


def describing_recipe(recipe: Recipe, class_sizes: Sequence[int]) -> Recipe | None:
    """The one to follow instead, where the rows are too few for held-out ones to choose a size."""
    rows, rare = sum(class_sizes), sum(class_sizes) - max(class_sizes)
    has_few_rare = rows < tuning.DESCRIBED_RARE_TABLE and rare < tuning.DESCRIBED_RARE_ROWS
    is_too_small = rows < tuning.DESCRIBED_ROWS or has_few_rare
    if recipe.prune != "cv" or recipe.parsimony is not None or not is_too_small:
        return None
    search = "greedy" if recipe.search == "default" else recipe.search
    return replace(recipe, prune="none", search=search)


def _grown_and_sized(
    task: Task, method: Method, sample: Sample, *, describes: bool
) -> tuple[Method, Choice]:
    recipe, objective = task.recipe, task.objective
    is_default = recipe.search == "default"
    has_choices = not describes and (is_default or needs_trials(recipe, objective))
    folds = inner_folds(task, sample) if has_choices else []
    if not folds:
        growth = growers_for(task, method, runs=1)[0](task.rows, task.threads)
        return method, Choice(growth, growth, 0, objective.settings[0], has_signal=None)

    sizer = Sizer(objective, recipe, independent_row_weight(task, sample.groups))
    if sample.groups is None and sample.times is None:
        sizer = replace(sizer, is_associated=partial(is_associated, task))
    growers = growers_for(task, method, runs=1 + len(folds))
    grower, choice = select(task, growers, folds, sizer)
    is_worth_tidying = objective.is_loss and choice.skill >= tuning.TIDIED_SKILL
    if is_default and may_look_ahead(task) and is_worth_tidying:
        choice = replace(choice, pruned=tidied(task, grower.guide, choice.pruned, choice.price))
    if directions := task.steering.directions:
        specs = [column.spec for column in task.table.columns]
        pruned = repruned(choice.pruned, objective, choice.price, specs, directions)
        choice = replace(choice, pruned=pruned)
    return grower.method, choice


def _finisher(problem: Problem, task: Task, method: Method, *, rounds: bool) -> Finisher:
    columns = task.table.columns
    unrounded = () if rounds else columns  # Rounding takes care of dates too.
    dates = {at: date_unit(c.values) for at, c in enumerate(unrounded) if c.kind == "date"}
    return Finisher(
        columns=tuple(column.spec for column in columns),
        named=task.table.named,
        target=problem.target,
        objective=task.objective,
        answering=answering_for(problem, task.objective, task.class_totals),
        method=method,
        date_units={at: unit for at, unit in dates.items() if unit},
        gaps=task.gaps if rounds else None,
        steering=task.steering,
    )
