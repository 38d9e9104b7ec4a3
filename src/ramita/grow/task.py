"""One fit's table, labels, weights and limits, checked and ready for the kernel."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ramita._kernel.trees import Binned, gaps
from ramita.errors import RamitaError
from ramita.grow import tuning
from ramita.grow.aims import objective_for
from ramita.grow.growth import Growth
from ramita.grow.objectives import Objective
from ramita.grow.recipe import Recipe
from ramita.grow.rules import Rules, rules_for
from ramita.grow.search import SearchTask
from ramita.grow.steering import Steering, steering_for
from ramita.grow.steering.column_costs import gain_factors
from ramita.grow.steering.grafting import Grafter
from ramita.messages import _
from ramita.problem import Problem, Sample
from ramita.problem.weights import Floats, class_weights, on_grid, tilted
from ramita.table import Column, Label, Table
from ramita.threads import thread_count
from ramita.tree import Shape
from ramita.tree.shape import Ints

Rows = NDArray[np.uint32]


@dataclass(frozen=True, eq=False)
class Task:
    table: Table
    binned: Binned
    """Of the columns as `steering` codes them."""
    classes: tuple[Label, ...]
    labels: Ints
    weights: Floats | None
    """Sample weights times class weights."""
    class_weight: Floats | None
    class_totals: Floats
    """The weight of each class."""
    rows: Rows | None
    """The rows that weigh anything; None for all."""
    recipe: Recipe
    rules: Rules
    steering: Steering
    objective: Objective
    seed: int
    threads: int

    @property
    def size(self) -> int:
        return len(self.table) if self.rows is None else len(self.rows)

    @cached_property
    def all_rows(self) -> Rows:
        return np.arange(self.size, dtype=np.uint32) if self.rows is None else self.rows

    @cached_property
    def cells(self) -> list[NDArray[Any]]:
        return [column.values for column in self.table.columns]

    @cached_property
    def coded_columns(self) -> list[Column]:
        return self.steering.coding.columns(self.table.columns)

    @cached_property
    def tilted_weights(self) -> Floats | None:
        """The weights to grow by: a class counts for more where its errors cost more."""
        return tilted(self.weights, self.labels, self.objective.tilt)

    def leaves(self, shape: Shape, rows: Rows | None, threads: int = 1) -> Ints:
        return shape.router.route(self.cells, len(self.table), rows, threads)

    def totals(self, shape: Shape, rows: Rows | None, threads: int = 1) -> Floats:
        """The weight of each class at each node, among `rows`."""
        chosen = slice(None) if rows is None else rows
        weights = None if self.weights is None else self.weights[chosen]
        leaves = self.leaves(shape, rows, threads)
        return shape.totals(leaves, self.labels[chosen], len(self.classes), weights).astype(float)

    def growth(
        self, shape: Shape, rows: Rows | None, guide: Floats | None = None, threads: int = 1
    ) -> Growth:
        """A tree with `rows` counted in it. `guide` is for one that other rows shaped."""
        chosen, classes = slice(None) if rows is None else rows, len(self.classes)
        leaves, labels = self.leaves(shape, rows, threads), self.labels[chosen]
        totals = counts = shape.totals(leaves, labels, classes).astype(float)
        if self.weights is not None:
            totals = shape.totals(leaves, labels, classes, self.weights[chosen])
        return Growth(shape, counts, totals, totals if guide is None else guide)

    def grow_shape(self, rules: Rules, rows: Rows | None, threads: int) -> tuple[Shape, Floats]:
        """The greedy tree, and the tilted weight of each class at each node."""
        if (outline := self.steering.outline) is None:
            return self.grow_freely(rules, self.tilted_weights, rows, threads)
        open_end, cut = partial(self._grow_open_end, rules, threads), partial(self._cut, rules)
        rows = self.all_rows if rows is None else rows
        shape = Grafter(self.cells, open_end, cut).shape(outline, rows)
        weights = None if self.tilted_weights is None else self.tilted_weights[rows]
        leaves = self.leaves(shape, rows, threads)
        totals = shape.totals(leaves, self.labels[rows], len(self.classes), weights)
        return shape, totals.astype(float)

    def grow_freely(
        self, rules: Rules, weights: Floats | None, rows: Rows | None, threads: int = 1
    ) -> tuple[Shape, Floats]:
        """As `grow_shape`, with no heed to an outline."""
        classes = len(self.classes)
        arrays, totals = self.binned.grow(self.labels, classes, rules, weights, rows, threads)
        return self.steering.coding.decoded(Shape(*arrays)), totals

    def _grow_open_end(self, rules: Rules, threads: int, rows: Rows, above: Sequence[int]) -> Shape:
        depth = None if rules.max_depth is None else max(rules.max_depth - len(above), 0)
        factors = (1.0 if at in above else each for at, each in enumerate(rules.gain_factors))
        rules = replace(rules, max_depth=depth, gain_factors=tuple(factors))
        return self.grow_freely(rules, self.tilted_weights, rows, threads)[0]

    def _cut(self, rules: Rules, rows: Rows, column: int, in_two: bool) -> Shape:
        """The best question about one column, however little it gains."""
        rules = replace(
            rules,
            multiway=rules.multiway and not in_two,
            max_depth=1,
            max_leaves=None,
            min_gain=-math.inf,
            directions=rules.directions[column : column + 1],
            gain_factors=(),
        )
        binned = Binned([self.coded_columns[column].values[rows]], len(rows))
        weights = None if self.tilted_weights is None else self.tilted_weights[rows]
        stump = Shape(*binned.grow(self.labels[rows], len(self.classes), rules, weights)[0])
        asked = np.where(stump.is_leaf, -1, column).astype(np.int32)
        return self.steering.coding.decoded(replace(stump, column=asked))

    def grow_greedily(self, rules: Rules, rows: Rows | None, threads: int) -> Growth:
        shape, totals = self.grow_shape(rules, rows, threads)
        if self.tilted_weights is None:
            return Growth(shape, totals, totals, totals)
        return self.growth(shape, rows, threads=threads)

    def gaps(self, shape: Shape) -> Floats:
        """The two values that each threshold lies between."""
        return gaps(shape, self.cells, self.leaves(shape, self.rows, self.threads), self.all_rows)

    def search_task(self, rules: Rules, rows: Rows | None, threads: int) -> SearchTask:
        """The task as the searches take it."""
        return SearchTask(
            columns=self.coded_columns,
            labels=self.labels,
            classes=len(self.classes),
            rows=rows,
            weights=self.weights,
            loss=None if self.objective.counts_errors else self.objective.loss,
            max_depth=rules.max_depth,
            max_leaves=rules.max_leaves,
            min_samples_leaf=rules.min_leaf_rows,
            min_samples_split=rules.min_split_rows,
            min_weight_leaf=rules.min_leaf_weight,
            leaf_cost=self.recipe.leaf_cost,
            multiway=rules.multiway,
            criterion=rules.criterion,
            threads=threads,
        )


def make_task(problem: Problem, recipe: Recipe, sample: Sample) -> Task:
    table, classes, row_weights = sample.table, problem.target.classes, sample.weights
    labels = np.ascontiguousarray(sample.labels.values)
    totals = np.bincount(labels, row_weights, len(classes)).astype(float)
    by_class = class_weights(problem.class_weight, classes, totals)
    if by_class is not None:
        row_weights = by_class[labels] * (1 if row_weights is None else row_weights)
    rows = None
    if row_weights is not None:
        row_weights = on_grid(row_weights)
        totals = np.bincount(labels, row_weights, len(classes)).astype(float)
        rows = None if row_weights.all() else np.flatnonzero(row_weights).astype(np.uint32)
    threads = thread_count(recipe.n_jobs)
    steering = steering_for(recipe, table, problem.target)
    rules = replace(
        rules_for(recipe, len(table), float(totals.sum())),
        directions=steering.directions_by_column(len(table.columns)),
        gain_factors=gain_factors(steering.costs, tuning.COST_EXPONENT),
    )
    return Task(
        table=table,
        binned=binned_columns(steering.coding.columns(table.columns), threads),
        classes=classes,
        labels=labels,
        weights=row_weights,
        class_weight=by_class,
        class_totals=totals,
        rows=rows,
        recipe=recipe,
        rules=rules,
        steering=steering,
        objective=objective_for(problem, totals),
        seed=recipe.seed,
        threads=threads,
    )


def binned_columns(columns: Sequence[Column], threads: int = 1) -> Binned:
    binned = Binned([column.values for column in columns], len(columns[0]), threads)
    if (at := binned.infinite_column()) is not None:
        column = columns[at]
        raise RamitaError(
            _(
                "Row {row:,} of “{column}” is infinity. Give it a value, or make it missing.",
                row=np.isinf(column.values).argmax() + 1,
                column=column.name,
            )
        )
    return binned
