from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from ramita import split_impurity
from ramita.explain import Worksheets
from ramita.grow import fit_table
from ramita.options import TreeOptions
from ramita.table import as_table, encode_labels
from ramita.tree import Threshold
from tests.explain.samples import grow, random_columns

CRITERIA = ["gini", "entropy", "gain_ratio", "purity"]


def sheets_of(columns, y, **options):
    return Worksheets(grow(columns, y, **options), as_table(columns), encode_labels(y))


def random_fit(seed, criterion):
    rng = np.random.default_rng(seed)
    table, y = as_table(random_columns(rng, 40)), encode_labels(rng.integers(2 + seed % 2, size=40))
    weights = rng.integers(0, 4, 40) * 0.3 if seed % 3 == 1 else None
    options = TreeOptions(
        criterion=criterion,
        search="greedy",
        prune="none",
        branching="multiway" if seed % 4 == 2 else "binary",
        min_samples_leaf=3 if seed % 5 == 3 else 1,
        class_weight="balanced" if seed % 3 == 2 else None,
    )
    tree = fit_table(table, y, options, weights=weights).tree
    return tree, table, y, Worksheets(tree, table, y, weights)


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("seed", range(6))
def test_a_greedy_tree_asks_each_node_s_winner(seed, criterion):
    tree, _table, _y, sheets = random_fit(seed, criterion)
    for node in np.flatnonzero(~tree.shape.is_leaf):
        sheet = sheets.at(node)
        assert sheet.remarks == ()
        assert sheet.asked.counts.tolist() == tree.counts[list(sheet.children)].tolist()
        assert sheet.asked.branches.weights == pytest.approx(tree.weights[list(sheet.children)])
        assert sheet[0].lead_over(sheet.asked) == 0
        if sheet.winner is not None:
            assert sheet.winner.asks == tree.question(node)


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("seed", [0, 3])
def test_the_counts_are_those_of_asking_each_row(seed, criterion):
    tree, table, y, sheets = random_fit(seed, criterion)
    leaves = tree.apply(table)
    for node in range(0, tree.n_nodes, 3):
        rows = np.flatnonzero((leaves >= node) & (leaves < tree.shape.ends[node]))
        for split in (split for split in sheets.at(node) if split.asks is not None):
            column = table[split.column]
            cells = np.asarray(column) if column.kind == "categorical" else column.values
            counts, known = np.zeros((2, *split.counts.shape), int)
            for row in rows:
                value = None if column.missing[row] else cells[row]
                counts[split.asks.branch(value), y.values[row]] += 1
                known[split.asks.branch(value), y.values[row]] += value is not None
            assert split.counts.tolist() == counts.tolist()
            assert split.impurity == pytest.approx(split_impurity(counts, criterion))
            assert split.impurity_known == pytest.approx(split_impurity(known, criterion))


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("seed", [0, 1, 2, 4, 5])
def test_the_best_midpoint_is_the_column_s_question(seed, criterion):
    sheets = random_fit(seed, criterion)[-1]
    for split in sheets.at(0):
        if isinstance(split.asks, Threshold):
            midpoints = sheets.midpoints(split.column)
            sides = midpoints.branches.weights.sum(axis=-1)
            least = min(25, sides[0].sum() / (10 * split.counts.shape[1]))
            allowed = sides.min(axis=1) >= (least if criterion == "gain_ratio" else 0)
            assert midpoints.gain[midpoints.best] == pytest.approx(midpoints.gain[allowed].max())
            assert midpoints.thresholds[midpoints.best] == split.asks.threshold
            assert midpoints.branches.counts[midpoints.best].tolist() == split.counts.tolist()


def test_each_midpoint_is_the_one_that_a_tree_would_use():
    values = [-1e300, -0.3, 0.0, 1e-7, 0.001, 0.002, 0.1, 0.2, 1 / 3, 20180131.0, 20180132.0]
    expected = [grow({"x": list(pair)}, [0, 1]).question(0).threshold for pair in pairwise(values)]
    sheets = sheets_of({"x": values}, [0] * 5 + [1] * 6)
    assert sheets.midpoints("x").thresholds.tolist() == expected


def test_a_thinned_curve_keeps_the_best_midpoint():
    midpoints = sheets_of({"x": np.arange(1000.0)}, np.arange(1000) > 123).midpoints("x", most=20)
    assert len(midpoints.thresholds) == 21
    assert (midpoints.thresholds[midpoints.best], midpoints.impurity[midpoints.best]) == (123.5, 0)


def test_a_column_with_no_gain_still_shows_a_question():
    columns = {"same": [1] * 4, "a": [0, 0, 1, 1], "b": list("pqpq"), "none": [None] * 4}
    sheet = sheets_of(columns, [0, 1, 1, 0]).at(0)
    assert [split.question for split in sheet] == ["a <= 0.5", "b = p", None, None]
    assert [(split.impurity, split.gain) for split in sheet] == [(0.5, 0)] * 4
    assert (sheet.winner, sheet["none"].impurity_known) == (None, None)
    assert "No question lowers impurity" in str(sheet)


def test_ties_in_purity_go_to_the_lower_gini():
    columns = {"far": [0, 1, 1, 1, 1, 1], "near": [0, 0, 0, 0, 1, 1]}
    sheet = sheets_of(columns, [0, 0, 0, 0, 0, 1], criterion="purity").at(0)
    assert [(split.column, split.gain) for split in sheet] == [("near", 0), ("far", 0)]


def test_says_when_a_search_passed_over_the_winner():
    a, b = np.tile([[0, 0, 1, 1], [0, 1, 0, 1]], 5)
    columns = {"lure": np.where(np.arange(20) < 6, 1 - (a ^ b), a ^ b), "a": a, "b": b}
    tree = grow({**columns, "lure": np.zeros(20)}, a ^ b)
    tree = replace(tree, method=replace(tree.method, search="lookahead"))
    sheet = Worksheets(tree, as_table(columns), encode_labels(a ^ b)).at(0)
    assert (sheet.winner.column, sheet.asked.column) == ("lure", "a")
    assert [note.code for note in sheet.remarks] == ["not_best_at_first_sight"]
    assert "The tree asks “a <= 0.5?”" in str(sheet)


def test_shows_the_tree_s_own_threshold_and_its_teacher():
    columns, y = {"x": [1, 2, 3, 4]}, [0, 0, 1, 1]
    tree = grow(columns, y)
    shape = replace(tree.shape, threshold=tree.shape.threshold + 1)
    tree = replace(tree, shape=shape, method=replace(tree.method, search="auto", teacher=True))
    sheet = Worksheets(tree, as_table(columns), encode_labels(y)).at(0)
    assert [note.code for note in sheet.remarks] == ["not_best_at_first_sight", "teacher"]
    assert sheet.asked.counts.tolist() == [[2, 1], [0, 1]]
    assert "The tree's own: x <= 3.5?" in str(sheet)
