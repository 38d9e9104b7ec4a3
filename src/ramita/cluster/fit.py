"""The whole fit on a cluster. Two trees grow side by side.

    the trial   on most of the rows. Some held-out rows choose how hard to prune, others judge it.
    the tree    on all the rows, pruned just as hard.

As with folds on one machine, the verdict is on the way of learning, and no row goes to waste.
"""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ramita.cluster.binning import WEIGHTLESS, BinnedTable, TableUse, bin_blocks
from ramita.cluster.counting import ask, tally
from ramita.cluster.growing import HistogramGrower, SearchBounds
from ramita.cluster.loading import LoadedTable
from ramita.cluster.roles import GROWING, JUDGING, ROLES, SIZING
from ramita.errors import RamitaError
from ramita.grow import Fit, Recipe
from ramita.grow.aims import answering_for, objective_for
from ramita.grow.finishing import Finisher, method_for
from ramita.grow.fit import describing_recipe
from ramita.grow.growers import within_limits
from ramita.grow.growth import Growth
from ramita.grow.notes import described_note
from ramita.grow.penalties import with_penalties
from ramita.grow.result import fit_of
from ramita.grow.rules import Rules, rules_for
from ramita.grow.selection import independent_row_weight
from ramita.grow.significance import is_associated
from ramita.grow.sizing import Choice, Sizer, needs_trials, prices_for
from ramita.grow.steering.coding import Coding
from ramita.grow.task import make_task
from ramita.grow.trials import try_prices
from ramita.messages import Note, _, ngettext
from ramita.problem import Problem, Sample
from ramita.problem.weights import Floats, class_weights, on_grid, tilted
from ramita.tree import Shape, Tally, Tree

MOST_LEAVES = 1024
"""How far a tree grows before it is pruned, unless the user sets a limit."""
_PASSES_FOR_A_LEVEL = 3
# A trial looks only round each best cut. To prove that no other is a hair better is most of the
# work, and would not move its figures.
_BOUNDS_OF_A_TRIAL = SearchBounds(rounds=2, windows=3)


@dataclass(frozen=True, eq=False)
class ClusterFit:
    fit: Fit
    sums: Floats
    """By node of the growth, field of a `Tally`, role and class: of all the rows."""
    design_effect: float
    """How many rows tell as much as one would, were it in no group (Kish, 1965)."""

    def held_out(self, tree: Tree) -> Tally:
        """One share has no folds to show how groups widen an interval, so the tally says it."""
        tally = self.tally(tree, [JUDGING])
        if self.design_effect == 1:
            return tally
        weights, squares = (
            tally.rows.astype(float) if w is None else w for w in (tally.weights, tally.squares)
        )
        return Tally(tally.rows, weights, squares * self.design_effect)

    def tally(self, tree: Tree, roles: Iterable[int] = range(ROLES)) -> Tally:
        """`tree` is a pruning of the growth."""
        sums = self.sums[_nodes_of(tree.shape, self.fit.choice.growth.shape)]
        wanted = [role + more for role in roles for more in (0, WEIGHTLESS)]
        rows, *weights = sums[:, :, wanted].sum(axis=2).swapaxes(0, 1)
        return Tally(rows.astype(np.int64), *weights)


@dataclass(frozen=True, eq=False)
class _Plan:
    """What the recipe comes to for one table."""

    recipe: Recipe
    finisher: Finisher
    rules: Rules
    weights: Floats
    """By class."""
    tilted: Floats
    """Those to grow by."""
    coding: Coding


@dataclass(frozen=True, eq=False)
class _Grown:
    growth: Growth
    """Within the user's own limits on size."""
    gaps: Floats
    sums: Floats

    def gaps_of(self, pruning: Shape) -> Floats:
        return self.gaps[_nodes_of(pruning, self.growth.shape)]


def fit_on_cluster(
    loaded: LoadedTable, use: TableUse, problem: Problem, recipe: Recipe, *, judged: bool
) -> tuple[list[ClusterFit], Sample]:
    """The tree, then the trial if there is a size to choose or a verdict to give; and some rows."""
    rounds = recipe.search == "default"
    unsized = describing_recipe(recipe, use.class_sizes)
    recipe, notes = (unsized, (described_note(),)) if unsized else (recipe, ())
    plan = _plan(use, problem, recipe)
    has_choices = needs_trials(recipe, plan.finisher.objective)
    binned = bin_blocks(loaded, use, plan.coding.levels, plan.tilted, recipe.seed)
    # Rows with weights of their own already carry their class's.
    by_class = np.ones(binned.classes) if binned.weighted else plan.tilted
    roles_used = [ROLES, SIZING] if has_choices else [ROLES, JUDGING] if judged else [ROLES]
    pairs = zip(roles_used, (SearchBounds(), _BOUNDS_OF_A_TRIAL), strict=False)
    growers = [HistogramGrower(binned.bins, plan.rules, by_class, *pair) for pair in pairs]
    tallies = _grow(binned, growers)
    grown = list(map(partial(_grown, plan), growers, tallies, roles_used))
    needed = [GROWING, *[SIZING] * has_choices, *[JUDGING] * judged]
    if len(grown) > 1 and not grown[1].sums[0, 0, needed].any(axis=1).all():
        raise RamitaError(
            _("There are too few rows to hold some out on a cluster. Learn on one machine.")
        )
    sizer, design_effect = _sizer(plan, problem, binned.some_rows, use.labels.rows)
    fits = []
    for each, grower in zip(grown, growers, strict=True):
        finisher, growth = plan.finisher, each.growth
        choice = Choice(growth, growth, 0, finisher.objective.settings[0], has_signal=None)
        if has_choices:
            held_out = _weights_in(grown[1].sums)[:, SIZING] * plan.weights
            tried = try_prices(grown[1].growth, held_out, finisher.objective, prices_for(recipe))
            choice = sizer.choose([(growth, [tried])])[1]
        if rounds:
            finisher = replace(finisher, gaps=each.gaps_of)
        fit = fit_of(finisher, choice, recipe.leaves)
        tree = replace(fit.tree, notes=(*notes, *_notes(grower), *fit.tree.notes))
        fits.append(ClusterFit(replace(fit, tree=tree), each.sums, design_effect))
    return fits, binned.some_rows


def _plan(use: TableUse, problem: Problem, recipe: Recipe) -> _Plan:
    columns, sizes = use.columns, use.class_totals
    by_class = class_weights(problem.class_weight, problem.target.classes, sizes)
    weights = np.ones(len(sizes)) if by_class is None else on_grid(by_class, sizes)
    objective = objective_for(problem, weights * sizes)
    to_grow_by = tilted(weights, np.arange(len(sizes), dtype=np.int32), objective.tilt, sizes)
    assert to_grow_by is not None
    rules = rules_for(recipe, use.labels.rows, float(weights @ sizes))
    method = method_for(problem, recipe, rules, by_class)
    if recipe.search == "default":
        ample = replace(rules, max_leaves=max(MOST_LEAVES, rules.max_leaves or 0))
        rules = with_penalties(
            ample, to_grow_by * sizes, int((weights > 0) @ np.array(use.class_sizes))
        )
    elif method.prune == "cv":
        rules = replace(rules, max_leaves=rules.max_leaves or MOST_LEAVES)
    units = {at: column.date_unit for at, column in enumerate(columns) if column.kind == "date"}
    finisher = Finisher(
        columns=tuple(column.spec for column in columns),
        named=True,
        target=problem.target,
        objective=objective,
        answering=answering_for(problem, objective, weights * sizes),
        method=method,
        date_units={at: unit for at, unit in units.items() if unit},
    )
    is_binary = recipe.branching == "binary"
    levels = {at: len(c.categories) for at, c in enumerate(columns) if c.ordered and is_binary}
    return _Plan(recipe, finisher, rules, weights, to_grow_by, Coding(levels))


def _grow(binned: BinnedTable, growers: Sequence[HistogramGrower]) -> list[Floats]:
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


def _grown(plan: _Plan, grower: HistogramGrower, ends: Floats, roles_used: int) -> _Grown:
    shape, gaps, sums = grower.grown(ends)
    counts = sums[:, 0, :roles_used].sum(axis=1).astype(np.float64)
    totals = _weights_in(sums)[:, :roles_used].sum(axis=1) * plan.weights
    growth = Growth(plan.coding.decoded(shape), counts, totals, totals)
    growth = within_limits(growth, plan.recipe, plan.finisher.objective)
    kept = _nodes_of(growth.shape, shape)
    return _Grown(growth, gaps[kept], sums[kept])


def _sizer(plan: _Plan, problem: Problem, some_rows: Sample, rows: int) -> tuple[Sizer, float]:
    """With the design effect. That, and the permutation test, come from a sample."""
    task = make_task(problem, plan.recipe, some_rows)
    alone, in_groups = (independent_row_weight(task, each) for each in (None, some_rows.groups))
    # The groups are larger in the whole table than in the sample.
    row_weight = alone + (in_groups - alone) * rows / len(some_rows)
    test = partial(is_associated, task) if some_rows.groups is None else None
    sizer = Sizer(plan.finisher.objective, plan.recipe, row_weight, test)
    return sizer, row_weight / alone


def _weights_in(sums: Floats) -> Floats:
    """With no weights, the only sums are of rows, which weigh 1."""
    return sums[:, sums.shape[1] // 2]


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
