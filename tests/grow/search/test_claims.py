from dataclasses import replace

import numpy as np
import pytest

from ramita.grow.search import optimal
from tests.grow.search.tasks import LEAF, categorical, numeric, problem_of

STRIPES = problem_of([numeric(range(12))], np.arange(12) % 2)


def said(problem):
    return {note.code: str(note) for note in optimal(problem, LEAF).notes}


def test_a_proof_names_its_limits():
    assert said(replace(STRIPES, max_depth=2, min_samples_leaf=3)) == {
        "optimal": "Optimal: no tree does better on the training rows, given a depth of at most 2"
        " and at least 3 rows per leaf."
    }


def test_with_no_limit_the_depth_is_three_and_a_note_says_so():
    assert optimal(STRIPES, LEAF).shape.depths.max() == 3
    assert list(said(STRIPES)) == ["optimal", "default_depth"]


def test_with_only_a_number_of_leaves_any_depth_is_searched():
    assert said(replace(STRIPES, max_leaves=6))["optimal"].endswith("given at most 6 leaves.")


@pytest.mark.parametrize(
    ("categories", "limits", "codes"),
    [
        (12, {"max_depth": 2}, ["optimal"]),
        (13, {"max_depth": 2}, ["optimal_among_tried", "some_subsets"]),
        (13, {"max_depth": 1}, ["optimal"]),
        (13, {"max_depth": 1, "min_samples_leaf": 2}, ["optimal_among_tried", "some_subsets"]),
        (13, {"max_depth": 2, "multiway": True}, ["optimal"]),
    ],
)
def test_it_says_when_some_subsets_went_untried(categories, limits, codes):
    rows = np.arange(60)
    notes = said(problem_of([categorical(rows % categories, "town")], rows % 7 % 3, **limits))
    assert list(notes) == codes
    assert "town" in notes.get("some_subsets", "town")
