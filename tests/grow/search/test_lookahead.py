from dataclasses import replace

import numpy as np
import pytest

from ramita.grow.search import lookahead, optimal
from tests.grow.search.oracle import measure
from tests.grow.search.tasks import LEAF, greedy, numeric, problem_of, random_problem, same_shape


@pytest.mark.parametrize("seed", range(90))
def test_keeps_the_limits_and_never_loses_to_its_start(seed):
    problem = random_problem(seed, 50, 3, 8, [1, 2, 3, 4, 7, None][seed % 6])
    # At depth 3 this start is often better than anything that lookahead finds by itself.
    start = optimal(
        replace(problem, max_depth=min(problem.max_depth or 2, 3 - seed // 6 % 2)), LEAF
    )
    found = lookahead(problem, start.shape)
    measured = measure(problem, found.shape, problem.max_depth)
    assert measured[:2] <= measure(problem, start.shape)[:2]
    assert found.loss == pytest.approx(float(measured[0]))
    assert not found.proved


@pytest.mark.parametrize("seed", range(12))
def test_large_nodes_keep_the_limits_on_any_number_of_threads(seed):
    problem = random_problem(seed, 5000, 3, 40, 2 + seed % 3)
    found = lookahead(problem, LEAF)
    assert found.loss == pytest.approx(float(measure(problem, found.shape, problem.max_depth)[0]))
    assert same_shape(found.shape, lookahead(replace(problem, threads=3), LEAF).shape)


@pytest.mark.parametrize(
    "limits", [{}, {"max_depth": 2}, {"max_depth": 3}, {"max_leaves": 4}], ids=str
)
@pytest.mark.parametrize("binary", [True, False])
@pytest.mark.parametrize("rows", [200, 3000, 10_000])
def test_solves_xor_among_twenty_noise_columns_with_four_leaves(rows, binary, limits):
    cells = np.random.default_rng(rows).random((22, rows))
    labels = (cells[7] > 0.5) ^ (cells[15] > 0.5)
    problem = problem_of([numeric(x.round() if binary else x) for x in cells], labels, **limits)
    found = lookahead(problem, greedy(problem))
    assert (found.loss, found.shape.is_leaf.sum()) == (0, 4)


def test_a_start_too_deep_to_search_comes_back_whole():
    problem = problem_of([numeric(range(600))], np.arange(600) % 2)
    start = greedy(problem)
    assert start.depths.max() > 256
    assert same_shape(lookahead(problem, start).shape, start)
