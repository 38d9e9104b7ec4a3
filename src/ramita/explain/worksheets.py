"""Worksheets for the nodes of one tree. The tree's own kernel finds each column's question."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ramita._kernel.trees import Binned
from ramita.errors import RamitaError
from ramita.explain.arithmetic import ClassTotals, Floats, Split, ranked
from ramita.explain.conditions import conditions_at
from ramita.explain.discretion import rare_categories
from ramita.explain.midpoints import Midpoints, divide_at, thresholds_between, with_missing
from ramita.explain.rates import positive_of
from ramita.explain.remarks import remarks_on, why_it_stops
from ramita.explain.thinning import FineBins, NodeRows
from ramita.explain.worksheet import Worksheet
from ramita.grow.rounding import date_unit
from ramita.grow.rules import Rules
from ramita.grow.steering.coding import Coding
from ramita.messages import _, listed
from ramita.problem.weights import checked_weights, on_grid
from ramita.table import Column, ColumnSpec, Table, conform, find_column, match_column
from ramita.threads import map_threads, thread_count
from ramita.tree import Method, Shape, Threshold, Tree
from ramita.tree.questions import question_at
from ramita.tree.rows import line_up

Rows = NDArray[np.intp]
_ROWS_WORTH_THREADS = 20_000


class Worksheets:
    """Make it once and ask for any number of nodes: the rows are routed only once.

    The columns of `table` that the tree was offered compete. `method` replaces the tree's own
    criterion, branching, class weights and minimum leaf size.
    """

    def __init__(
        self,
        tree: Tree,
        table: Table,
        target: Column,
        weights: ArrayLike | None = None,
        method: Method | None = None,
    ) -> None:
        self.tree, self._method = tree, method or tree.method
        self._target, self._classes = target.name, len(tree.classes)
        self._columns = line_up(table, tree.columns, _offered(tree, table), tree.named)
        self._labels = _labels(tree, target)
        self._weights = _weights(weights, self._method, self._labels)
        self._leaves = tree.apply(table)
        if self._weights is not None:
            self._leaves[self._weights == 0] = -1  # As in growing, these rows count for nothing.
        self._rules = Rules(
            criterion=self._method.criterion,
            multiway=self._method.branching == "multiway",
            min_leaf_rows=min(self._method.min_samples_leaf, len(table)),
            max_depth=1,
        )
        self._missing = cache(lambda at: np.flatnonzero(self._columns[at].missing))
        self._date_unit = cache(lambda at: date_unit(self._columns[at].values))
        self._rare = cache(lambda at: rare_categories(self._columns[at]))
        self._fine_bins = cache(lambda at: FineBins(self._columns[at].values))

    @cached_property
    def rows_by_node(self) -> NDArray[np.int64]:
        at_leaves = np.bincount(self._leaves[self._leaves >= 0], minlength=self.tree.n_nodes)
        before = np.append(0, at_leaves.cumsum())
        return np.asarray(before[self.tree.shape.ends] - before[:-1], dtype=np.int64)

    def at(self, node: int = 0, midpoints: Sequence[str] = ()) -> Worksheet:
        """`midpoints` are the columns of which to list every threshold."""
        sample = self._sample(self.rows_at(node))
        return self._sheet(node, sample, list(self._columns), midpoints)

    def step(self, node: int, midpoints: Sequence[str] = ()) -> Worksheet:
        """As `at`, but as in growing, no question is tried in a leaf of one class."""
        sample = self._sample(self.rows_at(node))
        if self.tree.is_leaf(node) and np.ptp(sample.labels) == 0:
            return self._sheet(node, sample, [], ())
        return self._sheet(node, sample, list(self._columns), midpoints)

    def midpoints(self, column: str, node: int = 0, most: int | None = None) -> Midpoints:
        """Impurity by threshold: at every midpoint, or at about `most`, the best among them."""
        positions = {column.name: at for at, column in self._columns.items()}
        at, sample = (
            positions[find_column(list(positions), column)],
            self._sample(self.rows_at(node)),
        )
        spec, values = self.tree.columns[at], self._columns[at].values[sample.rows]
        if spec.kind == "categorical":
            raise RamitaError(_("“{name}” has categories, so it has no midpoints.", name=spec.name))
        thresholds, best = self._rounded(at, thresholds_between(values, most)), None
        if isinstance(question := self._best(at, node, sample).asks, Threshold):
            low, high = _gap_around(question.threshold, values)
            before, after = thresholds[thresholds < low], thresholds[thresholds >= high]
            thresholds, best = np.concatenate([before, [question.threshold], after]), len(before)
        sides, missing = divide_at(thresholds, values, sample)
        criterion, branch = self._method.criterion, None
        if missing.counts.any():
            sides, branch = with_missing(sides, missing, criterion, self._rules.min_leaf_rows)
        return Midpoints(spec, criterion, thresholds, sides, branch, best)

    def _sheet(
        self, node: int, sample: NodeRows, columns: list[int], midpoints: Sequence[str]
    ) -> Worksheet:
        tree, totals = self.tree, _totals(sample)
        threads = thread_count(None) if len(sample.rows) >= _ROWS_WORTH_THREADS else 1
        found = map_threads(lambda at: self._best(at, node, sample), columns, threads)
        found, asked = ranked(found, None if tree.is_leaf(node) else self._asked(node, sample))
        same_terms = self._method == tree.method and bool(
            (totals.counts == tree.counts[node]).all()
        )
        return Worksheet(
            node=int(node),
            conditions=conditions_at(tree, node),
            target=self._target,
            classes=tree.classes,
            criterion=self._method.criterion,
            totals=totals,
            splits=tuple(found),
            asked=asked,
            children=tree.children(node),
            prediction=tree.classes[tree.decisions[node]],
            positive=positive_of(tree),
            stop=None if asked else why_it_stops(totals, found, tree, node, same_terms=same_terms),
            rare={tree.columns[at].name: self._rare(at) for at in columns},
            remarks=remarks_on(asked, found[0], tree, node, same_terms=same_terms) if asked else (),
            midpoints=tuple(self.midpoints(name, node) for name in midpoints),
        )

    def rows_at(self, node: int) -> Rows:
        last = self.tree.n_nodes - 1
        if not isinstance(node, Integral) or not 0 <= node <= last:
            raise RamitaError(
                _(
                    "The tree has no node {node}: its nodes go from 0 to {last}.",
                    node=str(node),
                    last=last,
                )
            )
        rows = np.flatnonzero(self._under(node, self._leaves))
        if not len(rows):
            raise RamitaError(_("None of these rows reaches node {node}.", node=node))
        return rows

    def _under(self, node: int, leaves: NDArray[np.int32]) -> NDArray[np.bool_]:
        return (leaves >= node) & (leaves < int(self.tree.shape.ends[node]))

    def _best(self, at: int, node: int, sample: NodeRows) -> Split:
        spec = self.tree.columns[at]
        coding = Coding({0: len(spec.categories)} if spec.ordered else {})
        named = spec if spec.ordered else self._columns[at].spec  # With any new categories.
        (column,) = coding.columns([self._columns[at]])
        weights: Floats | None
        if spec.kind != "categorical" and sample.worth_thinning:
            values, labels, weights = self._fine_bins(at).thin(sample, self._rules)
        else:
            values, labels, weights = column.values[sample.rows], sample.labels, sample.weights
        stump, totals = _stump(values, labels, weights, self._classes, self._rules)
        counted = len(stump) > 1 and sample.weights is None
        if len(stump) == 1:
            stump = self._stump_without_gain(column.take(sample.rows), sample)
        question = None
        if len(stump) == 1:
            branches = _totals(sample, np.zeros(len(sample.rows), np.intp), 1)
        else:
            rounded = replace(stump, threshold=self._rounded(at, stump.threshold))
            question = question_at(coding.decoded(rounded), 0, named)
            if counted:
                branches = ClassTotals(totals[1:].astype(np.int64), totals[1:])
            else:
                leaves = stump.router.route([column.values[sample.rows]], len(sample.rows))
                branches = _totals(sample, leaves - np.intp(1), question.branches)
        return Split(spec, question, self._rules.criterion, branches, self._missing_at(at, node))

    def _stump_without_gain(self, column: Column, sample: NodeRows) -> Shape:
        """The kernel drops a question that gains nothing, but the worksheet shows one."""
        by_gini = replace(self._rules, criterion="gini")
        if self._rules.criterion == "purity":
            stump = _stump(column.values, sample.labels, sample.weights, self._classes, by_gini)[0]
            if len(stump) > 1:
                return stump
        # All its questions tie, so any will do: ask for one that tells its lowest value apart.
        known = column.values[~column.missing]
        is_lowest = column.values == (known.min() if len(known) else np.nan)
        return _stump(column.values, is_lowest.astype(np.int32), sample.weights, 2, by_gini)[0]

    def _asked(self, node: int, sample: NodeRows) -> Split:
        tree, children = self.tree, self.tree.children(node)
        at = int(tree.shape.column[node])
        branch_to = np.searchsorted(children, np.arange(tree.n_nodes), side="right") - 1
        branches = _totals(sample, branch_to.take(self._leaves[sample.rows]), len(children))
        question, missing, between = tree.question(node), self._missing_at(at, node), None
        if isinstance(question, Threshold):
            between = _gap_around(question.threshold, self._columns[at].values[sample.rows])
        criterion = self._rules.criterion
        return Split(tree.columns[at], question, criterion, branches, missing, between=between)

    def _missing_at(self, at: int, node: int) -> ClassTotals:
        rows = self._missing(at)
        return _totals(self._sample(rows[self._under(node, self._leaves[rows])]))

    def _sample(self, rows: Rows) -> NodeRows:
        weights = None if self._weights is None else self._weights[rows]
        return NodeRows(rows, self._labels[rows], weights, self._classes)

    def _rounded(self, at: int, thresholds: Floats) -> Floats:
        """A date's thresholds have the column's own precision, as they do in a tree."""
        unit = self._date_unit(at) if self._columns[at].kind == "date" else None
        return thresholds if unit is None else np.floor(thresholds / unit) * unit


def _stump(
    values: NDArray[Any],
    labels: NDArray[np.int32],
    weights: Floats | None,
    classes: int,
    rules: Rules,
) -> tuple[Shape, Floats]:
    arrays, totals = Binned([values], len(values)).grow(labels, classes, rules, weights)
    return Shape(*arrays), totals


def _totals(
    sample: NodeRows, taken: NDArray[np.integer] | None = None, branches: int = 1
) -> ClassTotals:
    """By class or, given the branch `taken` by each row, by branch and class."""
    cells = sample.labels if taken is None else taken * sample.classes + sample.labels
    shape = (sample.classes,) if taken is None else (branches, sample.classes)
    counts = np.bincount(cells, None, branches * sample.classes)
    weights = counts if sample.weights is None else np.bincount(cells, sample.weights, counts.size)
    return ClassTotals(counts.reshape(shape), weights.reshape(shape).astype(np.float64))


def _offered(tree: Tree, table: Table) -> list[int]:
    """Where, among the tree's columns, are those that the table has."""
    spare = sorted(set(table.names) - {spec.name for spec in tree.columns})
    by_position = not (tree.named and table.named)
    offered = [
        at
        for at, spec in enumerate(tree.columns)
        if by_position or spec.name in table or match_column(spare, spec.name)
    ]
    if not offered:
        raise RamitaError(_("The table has none of the tree's columns."))
    return offered


def _gap_around(threshold: float, values: Floats) -> tuple[float, float]:
    """Infinite on a side that has no value."""
    low = values.max(initial=-np.inf, where=values <= threshold)
    return float(low), float(values.min(initial=np.inf, where=values > threshold))


def _labels(tree: Tree, target: Column) -> NDArray[np.int32]:
    classes = conform(target, ColumnSpec(tree.target, "categorical", tree.classes))
    if new := classes.categories[len(tree.classes) :]:
        raise RamitaError(
            _(
                "“{name}” has labels that the tree never saw: {new}. It knows {known}.",
                name=target.name,
                new=listed(new, most=5),
                known=listed(tree.classes, most=5),
            )
        )
    if classes.missing.any():
        raise RamitaError(_("Row {row:,} has no label.", row=classes.missing.argmax() + 1))
    return np.ascontiguousarray(classes.values)


def _weights(given: ArrayLike | None, method: Method, labels: NDArray[np.int32]) -> Floats | None:
    weights = None if given is None else checked_weights(given, len(labels))
    if method.class_weight is not None:
        weights = np.array(method.class_weight)[labels] * (1 if weights is None else weights)
    return None if weights is None else on_grid(weights)
