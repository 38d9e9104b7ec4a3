"""The tree grown from counts, held against the one-machine grower. Dask has no part in these."""

from dataclasses import replace
from itertools import count

import numpy as np
import pytest

from ramita._kernel import cluster as kernel
from ramita._kernel.trees import Binned
from ramita._kernel.trees import gaps as gaps_in
from ramita.cluster.bins import bins_for
from ramita.cluster.column_sketch import column_sketch_of
from ramita.cluster.counting import BinnedChunk, ChunkCounter, ends_of
from ramita.cluster.growing import HistogramGrower, SearchBounds
from ramita.grow.rules import Rules
from ramita.problem.weights import on_grid
from ramita.table import as_table, encode_labels
from ramita.tree import QuestionKind, Shape
from tests.cluster.tables import assert_same_shape, mixed_table

NARROW = SearchBounds(rounds=50, cells=64, reply_bytes=30_000)
NO_WEIGHTS = np.zeros(0)


def grown_from_counts(table, labels, rules, weights, bounds, by_row=NO_WEIGHTS):
    cells, classes = [np.ascontiguousarray(column.values) for column in table.columns], len(weights)
    edges = bins_for([column_sketch_of(column, "", column.kind) for column in table.columns])
    binned, _fingerprints, low, high = kernel.bin_columns(cells, len(table), edges)
    bins = replace(edges, low=low, high=high)
    grower = HistogramGrower(bins, rules, weights, 1, bounds)
    chunk, row_order = (
        BinnedChunk(binned, cells, labels, np.zeros(len(table), np.uint8), by_row),
        None,
    )
    for turn in count():
        request = grower.request()
        counter = ChunkCounter(request, bins, classes, len(by_row) > 0)
        # Now and then the rows start again from the root, as on a worker that has taken over.
        row_order = counter.add(chunk, row_order if turn % 7 else None)
        if request.is_empty:
            break
        grower.take(counter.reply())
    ends = ends_of(chunk, row_order, len(request.shape), classes)[:, 0, 0]
    shape, gaps, counts = grower.grown(ends)
    if not grower.unproved:
        asks, leaves = shape.kind == QuestionKind.THRESHOLD, shape.router.route(cells, len(table))
        in_memory = gaps_in(shape, cells, leaves, np.arange(len(leaves), dtype=np.uint32))
        np.testing.assert_array_equal(gaps[asks], in_memory[asks])
    return shape, counts, grower.unproved


def assert_like_one_machine(table, labels, rules, weights, bounds):
    shape, counts, unproved = grown_from_counts(table, labels, rules, weights, bounds)
    whole = Binned([column.values for column in table.columns], len(table))
    arrays, totals = whole.grow(labels, len(weights), rules, weights[labels])
    assert unproved == 0
    assert_same_shape(shape, Shape(*arrays))
    np.testing.assert_array_equal(counts * weights, totals)


@pytest.mark.parametrize("bounds", [SearchBounds(), NARROW], ids=["usual", "narrow"])
@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize(
    "rules",
    [
        Rules(),
        Rules("entropy", max_leaves=40),
        Rules("gain_ratio", max_depth=6),
        Rules("purity", max_depth=3),
        Rules("entropy", multiway=True, max_leaves=30, min_leaf_rows=20),
        Rules(min_leaf_weight=100, min_split_rows=300),
        Rules(min_gain=4),
        Rules("entropy", max_depth=5, category_charge=0.5, lone_charge=1),
    ],
)
def test_the_tree_is_that_of_one_machine(rules, classes, bounds):
    frame = mixed_table(1500 if rules == Rules() else 6000, classes, seed=classes)
    table, labels = as_table(frame.drop(columns="y")), encode_labels(frame.y).values
    weights = np.array([1, 2.5, 0.75, 1])[:classes] if bounds is NARROW else np.ones(classes)
    assert_like_one_machine(table, labels, rules, weights, bounds)


@pytest.mark.parametrize(
    "spread",
    [
        lambda x: x * 1.7e308,
        lambda x: 1_700_000_000 + np.rint(x * 5000),
        lambda x: np.sign(x) * 10 ** (600 * np.abs(x) - 300),
        lambda x: np.where(x > 0, x, -0.0),
        lambda x: x * 1e-315,
    ],
    ids=["huge", "timestamps", "every magnitude", "mostly zero", "subnormal"],
)
def test_awkward_numbers_get_the_exact_threshold(spread):
    rng = np.random.default_rng(1)
    x = rng.uniform(-1, 1, (8000, 2))
    labels = (x.sum(axis=1) + rng.normal(size=len(x)) > 0).astype(np.int32)
    assert_like_one_machine(as_table(spread(x)), labels, Rules(max_depth=4), np.ones(2), NARROW)


def test_a_search_that_stops_at_its_bounds_says_so_and_counts_truly():
    frame = mixed_table(6000)
    table, labels = as_table(frame[["x"]]), encode_labels(frame.y).values
    rules, bounds = Rules(max_depth=3), SearchBounds(rounds=0)
    shape, counts, unproved = grown_from_counts(table, labels, rules, np.ones(2), bounds)
    leaves = shape.router.route([frame.x.to_numpy()], len(frame))
    assert unproved > 0
    np.testing.assert_array_equal(counts, shape.totals(leaves, labels, 2))


@pytest.mark.parametrize("bounds", [SearchBounds(), NARROW], ids=["usual", "narrow"])
@pytest.mark.parametrize("rules", [Rules(max_depth=6), Rules("entropy", min_leaf_rows=40)])
def test_rows_may_have_weights_of_their_own(rules, bounds):
    frame = mixed_table(4000, 3)
    table, labels = as_table(frame.drop(columns="y")), encode_labels(frame.y).values
    weights = on_grid(np.random.default_rng(0).lognormal(size=len(labels)))
    shape, _counts, unproved = grown_from_counts(table, labels, rules, np.ones(3), bounds, weights)
    whole = Binned([column.values for column in table.columns], len(table))
    assert unproved == 0
    assert_same_shape(shape, Shape(*whole.grow(labels, 3, rules, weights)[0]))
