"""The steering options, checked against one table and turned from names into positions."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from os import PathLike

import numpy as np

from ramita.errors import RamitaError
from ramita.grow.recipe import Recipe
from ramita.grow.steering.coding import Coding
from ramita.grow.steering.grafting import lines_of
from ramita.messages import _, option
from ramita.options import TreeOptions
from ramita.options.values import several
from ramita.outline import Ask, Open, Outline, parse_outline, read_outline_text
from ramita.outline.lines import mistake
from ramita.problem import Target
from ramita.problem.weights import Floats
from ramita.table import Column, Table
from ramita.table.coverage import spec_with_coverage
from ramita.table.matching import find_column
from ramita.table.moments import DAY
from ramita.tree import Constraints, Subset

_SECONDS_IN_A_MINUTE = 60
_MOST_STEPS = 2**50
"""Past this many, floats can no longer tell one multiple from the next."""


@dataclass(frozen=True, eq=False)
class Steering:
    outline: Outline | None = None
    coding: Coding = field(default_factory=Coding)
    directions: Mapping[int, int] = field(default_factory=dict)
    """By column: 1 where the second class's probability may only rise, and -1 where only fall."""
    costs: Floats | None = None
    """Of each column."""
    constraints: Constraints = field(default_factory=Constraints)

    @property
    def binds_the_shape(self) -> bool:
        """Whether only greedy growth can honour it."""
        return self.outline is not None or bool(self.directions) or self.costs is not None

    def directions_by_column(self, columns: int) -> tuple[int, ...]:
        """As the kernel takes them."""
        return tuple(self.directions.get(at, 0) for at in range(columns)) if self.directions else ()

    @property
    def leaves_room(self) -> bool:
        """Whether any part of the tree is left to grow."""
        return self.outline is None or any(isinstance(n, Open) for n in lines_of(self.outline))


def with_outline_text(options: TreeOptions) -> TreeOptions:
    """The file is read once, and the provenance keeps its text."""
    if not isinstance(options.start, PathLike):
        return options
    return replace(options, start=read_outline_text(options.start))


def steering_for(recipe: Recipe, table: Table, target: Target) -> Steering:
    def named(name: object) -> str:
        return find_column(table.names, name)

    constraints = Constraints(
        increasing=tuple(map(named, several(recipe.increasing))),
        decreasing=tuple(map(named, several(recipe.decreasing))),
        step={named(name): float(step) for name, step in (recipe.step or {}).items()},
        column_costs={named(name): float(c) for name, c in (recipe.column_costs or {}).items()},
    )
    directions = _directions(constraints, table, target)
    levels = {
        at: len(column.categories)
        for at, column in enumerate(table.columns)
        # With a branch for each category the order has no part, unless risk must follow it.
        if column.ordered and (recipe.branching == "binary" or at in directions)
    }
    steps = {table.names.index(n): _step(table[n], step) for n, step in constraints.step.items()}
    costs = None
    if constraints.column_costs:
        costs = np.array([constraints.column_costs.get(name, 1.0) for name in table.names])
    outline = outline_of(recipe, table, target)
    if outline is not None:
        _check_outline(outline, recipe, directions)
    return Steering(outline, Coding(levels, steps), directions, costs, constraints)


def _directions(constraints: Constraints, table: Table, target: Target) -> dict[int, int]:
    directions: dict[int, int] = {}
    for keyword, sign in (("increasing", 1), ("decreasing", -1)):
        for name in getattr(constraints, keyword):
            flag, column = option(keyword, name), table[name]
            if len(target.classes) != 2:
                raise RamitaError(
                    _(
                        "{name} needs two classes. Set some against the rest with {positive}.",
                        name=flag,
                        positive=option("positive"),
                    )
                )
            if column.kind == "categorical" and not column.ordered:
                raise RamitaError(
                    _(
                        "{name} needs the order of that column's categories: give it with {order}.",
                        name=flag,
                        order=option("order"),
                    )
                )
            direction = sign if target.positive_at == 1 else -sign
            if directions.setdefault(table.names.index(name), direction) != direction:
                raise RamitaError(_("“{name}” can't be both increasing and decreasing.", name=name))
    return directions


def _step(column: Column, step: float) -> float:
    """In the units of the column's values."""
    if column.kind == "categorical":
        raise RamitaError(
            _(
                "{name} is for numbers and dates, and “{column}” has categories.",
                name=option("step"),
                column=column.name,
            )
        )
    if column.kind == "date":
        step *= DAY
    elif column.reading.time is not None:
        step *= _SECONDS_IN_A_MINUTE
    values = column.values[np.isfinite(column.values)]
    if np.abs(values).max(initial=0) > _MOST_STEPS * step:
        raise RamitaError(_("The step of “{name}” is too small for its values.", name=column.name))
    return step


def outline_of(recipe: Recipe, table: Table, target: Target) -> Outline | None:
    if recipe.first is not None:
        column = table.names.index(find_column(table.names, recipe.first))
        return Ask(column, None, (Open(1), Open(1)), 1)
    if recipe.start is None:
        return None
    assert isinstance(recipe.start, str)
    return parse_outline(recipe.start, list(map(spec_with_coverage, table.columns)), target.classes)


def _check_outline(outline: Outline, recipe: Recipe, directions: Mapping[int, int]) -> None:
    lines = list(lines_of(outline))
    leaves = sum(not isinstance(line, Ask) for line in lines)
    for keyword, most in (("max_leaf_nodes", recipe.max_leaf_nodes), ("leaves", recipe.leaves)):
        if most is not None and leaves > most:
            raise RamitaError(
                _(
                    "The questions that you fixed already make {leaves:,} leaves: more than "
                    "{limit} allows.",
                    leaves=leaves,
                    limit=option(keyword, most),
                )
            )
    for line in lines:
        if isinstance(line, Ask) and line.column in directions:
            question = line.question
            if isinstance(question, Subset) and not _keeps_the_order(question):
                message = _(
                    "Risk must follow the order of “{name}”, so its levels can't be grouped out "
                    "of order.",
                    name=question.column.name,
                )
                raise mistake(line.line, message)


def _keeps_the_order(question: Subset) -> bool:
    branches = [question.branch(level) for level in question.column.categories]
    return int(np.count_nonzero(np.diff(branches))) < len(set(branches))
