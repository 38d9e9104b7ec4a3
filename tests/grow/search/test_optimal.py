from _thread import interrupt_main
from dataclasses import replace
from threading import Timer

import numpy as np
import pytest

from ramita.grow.search import optimal, searches
from tests.grow.search.oracle import exhaustive, measure
from tests.grow.search.tasks import (
    LEAF,
    categorical,
    greedy,
    numeric,
    problem_of,
    random_problem,
    same_shape,
    with_tidy_labels,
)

# Rows, columns, most values per column, depth.
SIZES = [
    (12, 2, 6, 1),
    (20, 3, 10, 2),
    (40, 2, 25, 2),
    (14, 3, 5, 3),
    (24, 2, 10, 3),
    (11, 2, 5, 4),
]


@pytest.mark.parametrize("seed", range(120))
def test_equals_exhaustive_search(seed):
    problem = random_problem(seed, *SIZES[seed % len(SIZES)])
    found = optimal(problem, LEAF)
    measured = measure(problem, found.shape, problem.max_depth)
    assert measured == exhaustive(problem, problem.max_depth)
    assert found.proved
    assert found.lower_bound == found.loss == pytest.approx(float(measured[0]))


@pytest.mark.parametrize("seed", range(24))
def test_equals_exhaustive_search_where_a_tree_can_be_flawless(seed):
    problem = with_tidy_labels(random_problem(seed, 14, 2, 8, 3 + seed % 2))
    found = optimal(problem, LEAF)
    assert measure(problem, found.shape) == exhaustive(problem, problem.max_depth)


@pytest.mark.parametrize("seed", range(18))
def test_threads_and_the_size_of_the_cache_change_nothing(seed, monkeypatch):
    depth = 2 + seed % 3
    rows = 80_000 // 4**depth  # Enough for threads to be started.
    problem = random_problem(seed, rows, 3, 6, depth)
    plain = optimal(problem, LEAF).shape
    monkeypatch.setattr(searches, "_CACHE_BYTES", 1000)
    assert same_shape(plain, optimal(replace(problem, threads=3), LEAF).shape)


@pytest.mark.parametrize("seed", range(3))
def test_equals_exhaustive_search_on_more_rows_than_a_byte_counts(seed):
    rng = np.random.default_rng(seed)
    columns = [numeric(rng.integers(10, size=300)) for _ in range(2)]
    columns.append(categorical(rng.integers(-1, 4, size=300)))
    problem = problem_of(columns, rng.integers(2 + seed % 3, size=300), max_depth=2)
    assert measure(problem, optimal(problem, LEAF).shape) == exhaustive(problem, 2)


@pytest.mark.parametrize("seed", range(10))
def test_many_categories_do_as_well_as_their_ranking_taken_as_numbers(seed):
    rng = np.random.default_rng(seed)
    codes, labels = rng.permutation(np.arange(90) % 15), rng.integers(3, size=90)
    shares = np.bincount(codes, labels == np.bincount(labels).argmax()) / np.bincount(codes)
    ranks = np.argsort(np.argsort(shares, kind="stable"))
    other = numeric(rng.integers(6, size=90))
    limits = {"max_depth": 2 + seed % 2, "min_samples_leaf": 1 + seed % 3}
    problem = problem_of([categorical(codes), other], labels, **limits)
    found = optimal(problem, LEAF)
    assert measure(problem, found.shape)[0] == found.loss
    assert (
        found.loss <= optimal(replace(problem, columns=[numeric(ranks[codes]), other]), LEAF).loss
    )


def test_ties_go_to_the_earlier_column_and_then_the_lower_threshold():
    x = numeric([0.1, 0.2, 0.3, 0.4])
    shape = optimal(problem_of([x, x], [0, 1, 0, 1], max_depth=1), LEAF).shape
    assert (shape.column[0], shape.threshold[0]) == (0, 0.15)


def test_costs_tie_as_they_were_typed():
    # In binary fractions, three errors at 0.1 cost a little more than a leaf at 0.3.
    loss = np.array([[0, 1], [0.1, 0]])
    problem = problem_of([numeric([0, 1, 1, 1])], [0, 1, 1, 1], loss=loss, leaf_cost=0.3)
    assert len(optimal(problem, LEAF).shape) == 1


def noisy(rows, columns, **options):
    cells = np.random.default_rng(0).random((columns + 1, rows))
    return problem_of([numeric(x) for x in cells[1:]], cells[0] < cells[1], **options)


@pytest.mark.parametrize("threads", [1, 2])
def test_a_time_limit_gives_the_best_so_far_and_claims_no_proof(threads):
    problem = noisy(1000, 10, max_depth=6, time_limit=0.1, threads=threads)
    start = greedy(problem)
    found = optimal(problem, start)
    assert found.lower_bound < found.loss == measure(problem, found.shape, 6)[0]
    assert found.loss <= measure(problem, start)[0]
    assert not found.proved
    assert [note.code for note in found.notes] == ["time_limit"]


@pytest.mark.parametrize("seconds", [0, 0.002, 0.005, 0.01, 0.02, 0.04])
def test_the_optimum_lies_between_the_bounds_whenever_time_runs_out(seconds):
    problem = noisy(300, 6, max_depth=3)
    found = optimal(replace(problem, time_limit=seconds), LEAF)
    assert found.lower_bound <= optimal(problem, LEAF).loss <= found.loss


def test_the_lower_bound_counts_identical_rows_with_different_labels():
    problem = problem_of([numeric([0, 0, 0, 1, 1, 1])], [0, 0, 1, 1, 1, 0], time_limit=0)
    assert optimal(problem, LEAF).lower_bound == 2


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_it(threads):
    problem = noisy(1000, 10, max_depth=6, threads=threads)
    Timer(0.1, interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        optimal(problem, LEAF)  # Left alone, it would run for years.
