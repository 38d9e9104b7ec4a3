"""The default's thresholds are the roundest that part the same rows."""

from dataclasses import replace
from fractions import Fraction
from itertools import count

import numpy as np
import pytest

from ramita.grow.rounding import roundest, with_round_thresholds
from ramita.tree import QuestionKind
from tests.grow.tables import awkward_table, fit, task_of, textbook


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [
        (15, 16, 15),
        (15.4817, 15.5205, 15.5),
        (0.3, 0.31, 0.3),
        (-3, 8, 0),
        (-1, 0, -1),
        (12, 58, 30),
        (0, 5e-324, 0),
        (1.6e308, 1.7e308, 1.6e308),
        (0.1 + 0.2, 0.3000000000000001, 0.1 + 0.2),
    ],
)
def test_the_roundest_number_in_a_gap(low, high, expected):
    assert roundest(low, high, low / 2 + high / 2) == expected


def test_it_agrees_with_a_search_among_exact_fractions():
    rng = np.random.default_rng(0)
    for _case in range(300):
        low, high = sorted((rng.normal(size=2) * 10.0 ** rng.integers(-8, 9, 2)).tolist())
        near = low / 2 + high / 2
        steps = (Fraction(10) ** power for power in count(10, -1))
        beside = ([float((Fraction(near) // step + up) * step) for up in (0, 1)] for step in steps)
        inside = next(filter(None, ([x for x in pair if low <= x < high] for pair in beside)))
        assert roundest(low, high, near) == min(inside, key=lambda value: abs(value - near))


@pytest.mark.parametrize("seed", range(8))
def test_a_gap_lies_between_the_rows_of_its_two_branches(seed):
    task = task_of(*awkward_table(seed, rows=150))
    shape = task.grow_greedily(task.rules, task.rows, 1).shape
    task = replace(task, rows=task.all_rows[::3].copy())  # So that some branches have no rows.
    leaves, expected = task.leaves(shape, task.rows), np.full((len(shape), 2), np.nan)
    for node in np.flatnonzero(shape.kind == QuestionKind.THRESHOLD):
        values = task.cells[shape.column[node]][task.rows]
        low, high = (values[(leaves >= c) & (leaves < shape.ends[c])] for c in shape.children(node))
        expected[node] = np.fmax.reduce(low, initial=np.nan), np.fmin.reduce(high, initial=np.nan)
    np.testing.assert_array_equal(task.gaps(shape), expected)


def test_times_are_rounded_as_a_clock_shows_them():
    assert roundest(53_500, 54_700, 54_100, steps=(3600, 60)) == 15 * 3600


@pytest.mark.parametrize("seed", range(8))
def test_every_row_reaches_the_leaf_that_it_did(seed):
    task = task_of(*awkward_table(seed, rows=150))
    shape = task.grow_greedily(task.rules, task.rows, 1).shape
    rounded = with_round_thresholds(shape, task.gaps(shape), [c.spec for c in task.table.columns])
    np.testing.assert_array_equal(task.leaves(rounded, None), task.leaves(shape, None))


def test_textbook_trees_keep_their_midpoints():
    X, y = np.arange(60.0)[:, None], np.arange(60) > 15
    trees = fit(X, y), textbook(X, y)
    thresholds = [t.shape.threshold[t.shape.kind == QuestionKind.THRESHOLD].tolist() for t in trees]
    assert thresholds == [[15], [15.5]]
