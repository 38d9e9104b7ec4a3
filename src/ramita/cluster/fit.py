"""The whole fit on a cluster. Two trees grow side by side.

    the trial   on most of the rows. Some held-out rows choose how hard to prune, others judge it.
    the tree    on all the rows, pruned just as hard.

As with folds on one machine, the verdict is on the way of learning, and no row goes to waste.
"""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
from numpy.typing import NDArray

from ramita.cluster.binning import BinnedTable, bin_blocks
from ramita.cluster.column_sketch import ColumnSketch
from ramita.cluster.counting import ask, tally
from ramita.cluster.growing import HistogramGrower, SearchBounds
from ramita.cluster.loading import LoadedTable
from ramita.cluster.roles import JUDGING, ROLES, SIZING
from ramita.errors import RamitaError
from ramita.grow.aims import objective_for
from ramita.grow.fairness import with_charges
from ramita.grow.finishing import Finisher, method_for
from ramita.grow.growers import within_limits
from ramita.grow.growth import Growth
from ramita.grow.options import Options
from ramita.grow.remarks import remarks
from ramita.grow.rules import Rules, rules_for
from ramita.grow.sizing import choose_size, needs_trials, prices_for, try_prices
from ramita.grow.task import seed_of
from ramita.grow.weights import Floats, class_weights, on_grid, tilted
from ramita.messages import Note, _, ngettext
from ramita.table import Label
from ramita.tree import Shape, Tree

MOST_LEAVES = 1024
"""How far a tree grows before it is pruned, unless the user sets a limit."""
_PASSES_FOR_A_LEVEL = 3
# A trial looks only round each best cut. To prove that no other is a hair better is most of the
# work, and would not move its figures.
_BOUNDS_OF_A_TRIAL = SearchBounds(rounds=2, windows=3)

Rows = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Problem:
    columns: Sequence[ColumnSketch]
    target: ColumnSketch
    classes: tuple[Label, ...]
    class_codes: Mapping[Label, int]
    """The class of each of the target's labels."""

    @property
    def class_sizes(self) -> Rows:
        labels: Mapping[Label, int] = self.target.labels or {}
        rows = [labels[label] for label in self.class_codes]
        return np.bincount(list(self.class_codes.values()), rows).astype(np.int64)


@dataclass(frozen=True, eq=False)
class Grown:
    """A growth, and the trees that it can be pruned to."""

    growth: Growth
    rows: Rows
    """By node, role and class: all the rows, whether or not it grew on them."""
    counts: Rows
    """By node and class: those that it grew on."""
    finisher: Finisher
    pruned: Growth
    notes: tuple[Note, ...] = ()

    @cached_property
    def tree(self) -> Tree:
        return self._finished(self.pruned)

    def at_sizes(self, sizes: list[int]) -> list[Tree]:
        return list(map(self._finished, self.growth.within(sizes, self.finisher.objective)))

    def nodes_of(self, pruning: Shape) -> list[int]:
        """Where each node of a pruning is in the growth."""
        return _nodes_of(pruning, self.growth.shape)

    def _finished(self, pruned: Growth) -> Tree:
        return self.finisher.tree(pruned, self.counts[self.nodes_of(pruned.shape)], self.notes)


@dataclass(frozen=True, eq=False)
class _Plan:
    """What the options come to for one table."""

    options: Options
    finisher: Finisher
    rules: Rules
    weights: Floats
    """By class."""
    tilted: Floats
    """Those to grow by."""


def fit_on_cluster(
    loaded: LoadedTable, problem: Problem, options: Options, *, judged: bool
) -> list[Grown]:
    """The tree; then the trial, if there is something to choose or a verdict to give."""
    plan = _plan(problem, options)
    has_choices = needs_trials(plan.finisher.method, plan.finisher.objective)
    seed = seed_of(options)
    binned = bin_blocks(
        loaded, problem.columns, problem.target, problem.class_codes, plan.weights > 0, seed
    )
    roles_used = [ROLES, SIZING] if has_choices else [ROLES, JUDGING] if judged else [ROLES]
    pairs = zip(roles_used, (SearchBounds(), _BOUNDS_OF_A_TRIAL), strict=False)
    growers = [HistogramGrower(binned.bins, plan.rules, plan.tilted, *pair) for pair in pairs]
    tallies = _grow(binned, growers)
    grown = list(map(partial(_grown, plan), growers, tallies, roles_used))
    if len(grown) > 1 and not (grown[1].rows[0] @ plan.weights).all():
        raise RamitaError(
            _("There are too few rows to hold some out on a cluster. Learn on one machine.")
        )
    return [_sized(each, grown[1], plan) for each in grown] if has_choices else grown


def _plan(problem: Problem, options: Options) -> _Plan:
    sizes, columns = problem.class_sizes, problem.columns
    by_class = class_weights(options.class_weight, problem.classes, sizes.astype(float))
    weights = np.ones(len(sizes)) if by_class is None else on_grid(by_class, sizes)
    objective = objective_for(options, problem.classes, weights * sizes)
    to_grow_by = tilted(weights, np.arange(len(sizes), dtype=np.int32), objective.tilt, sizes)
    assert to_grow_by is not None
    rules = rules_for(options, problem.target.rows, float(weights @ sizes))
    method = method_for(options, rules, problem.classes, objective, by_class)
    if method.search == "auto":
        ample = replace(rules, max_leaves=max(MOST_LEAVES, rules.max_leaves or 0))
        rules = with_charges(ample, to_grow_by * sizes, int(sizes[weights > 0].sum()))
    elif method.prune == "cv":
        rules = replace(rules, max_leaves=rules.max_leaves or MOST_LEAVES)
    units = {at: column.date_unit for at, column in enumerate(columns) if column.kind == "date"}
    finisher = Finisher(
        columns=tuple(column.spec for column in columns),
        named=True,
        target=problem.target.name,
        classes=problem.classes,
        objective=objective,
        method=method,
        setting=objective.settings[0],
        date_units={at: unit for at, unit in units.items() if unit},
    )
    return _Plan(options, finisher, rules, weights, to_grow_by)


def _grow(binned: BinnedTable, growers: Sequence[HistogramGrower]) -> list[Rows]:
    """Gives each one's `tally`. While the driver works on one's reply, the workers have another."""
    asked = deque((grower, ask(binned, grower.request())) for grower in growers)
    tallies = {}
    while asked:
        grower, reply = asked.popleft()
        grower.take(reply())
        request = grower.request()
        if request.is_empty:
            tallies[grower] = tally(binned, request)
        else:
            asked.append((grower, ask(binned, request)))
        levels = sum(each.levels_left for each, _reply in asked)
        binned.cluster.passes_left = len(growers) + len(asked) + _PASSES_FOR_A_LEVEL * levels
    return [tallies[grower]() for grower in growers]


def _grown(plan: _Plan, grower: HistogramGrower, ends: Rows, roles_used: int) -> Grown:
    """Within the user's own limits on size."""
    shape, rows = grower.grown(ends)
    counts = rows[:, :roles_used].sum(axis=1) * (plan.weights > 0)
    growth = Growth(shape, counts * plan.weights, counts * plan.weights)
    growth = within_limits(growth, plan.options, plan.finisher.method, plan.finisher.objective)
    kept = _nodes_of(growth.shape, shape)
    return Grown(growth, rows[kept], counts[kept], plan.finisher, growth, _notes(grower))


def _sized(grown: Grown, trial: Grown, plan: _Plan) -> Grown:
    objective, held_out = plan.finisher.objective, trial.rows[:, SIZING] * plan.weights
    prices = prices_for(plan.finisher.method)
    tried = try_prices(trial.growth, held_out, objective, prices)
    parsimony = plan.options.parsimony
    row_weight = float(held_out[0] @ plan.weights / held_out[0].sum())
    choice = choose_size(grown.growth, [tried], objective, parsimony, prices, row_weight)
    finisher = replace(plan.finisher, setting=choice.setting)
    sized = replace(grown, finisher=finisher, pruned=grown.growth.cut_at(choice.leaves))
    return replace(sized, notes=sized.notes + remarks(sized.tree, sized.pruned, objective, choice))


def _nodes_of(pruning: Shape, whole: Shape) -> list[int]:
    nodes = [0]
    for is_leaf in pruning.is_leaf[:-1]:
        nodes.append(int(whole.ends[nodes[-1]]) if is_leaf else nodes[-1] + 1)
    return nodes


def _notes(grower: HistogramGrower) -> tuple[Note, ...]:
    message = ngettext(
        "At {n:,} node too many thresholds were nearly as good to try them all. "
        "One machine might choose another.",
        "At {n:,} nodes too many thresholds were nearly as good to try them all. "
        "One machine might choose others.",
        grower.unproved,
    )
    return (Note("thresholds_bounded", message),) if grower.unproved else ()
