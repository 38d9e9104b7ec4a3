import json
import pickle
from datetime import date

import numpy as np
import pytest

from ramita import language
from tests.explain.samples import WEATHER, grow, random_case


def said(tree, row):
    (explanation,) = tree.why(row)
    return "; ".join(map(str, explanation.steps))


@pytest.mark.parametrize("seed", range(8))
def test_the_steps_are_the_row_s_way_to_its_leaf(seed):
    tree, rows = random_case(seed)
    for explanation, label in zip(tree.why(rows), tree.predict(rows), strict=True):
        node = 0
        for step in explanation.steps:
            assert (step.node, step.branch) == (node, tree.question(node).branch(step.value))
            node = tree.children(node)[step.branch]
        assert (explanation.leaf, explanation.prediction) == (node, label)
        assert list(explanation.counts.values()) == tree.counts[node].tolist()
        json.dumps(explanation.to_dict(), allow_nan=False)


def test_gives_the_questions_and_the_answers():
    tree = grow({"age": [20, 40, 40, 40], "sex": list("ffmm")}, ["no", "yes", "no", "no"])
    assert said(tree, {"age": 31.5, "sex": "f"}) == ("sex = f? yes (f); age <= 30? no (31.5)")


def test_says_when_a_value_is_missing_or_new():
    tree = grow({"x": list("aab")}, ["yes", "yes", "no"])
    assert said(tree, {"x": "c"}) == "x = a? c is new, taken as yes"
    assert said(tree, {"x": None}) == "x = a? missing, taken as yes"
    steps = [each.steps[0] for each in tree.why({"x": ["a", "c", None]})]
    assert [step.status for step in steps] == ["known", "new", "missing"]


def test_a_category_that_never_reached_the_node_is_not_called_new():
    tree = grow({"n": [1, 1, 1, 2, 2], "x": list("aabca")}, list("ppqrr"))
    assert "x = a? c was not seen here, taken as yes" in said(tree, {"n": 1, "x": "c"})


def test_a_question_about_missing_values_is_simply_answered():
    tree = grow({"x": [0, 0, 0, None, None]}, [0, 0, 0, 1, 1])
    assert said(tree, {"x": None}) == "x is missing? yes"


def test_a_multiway_question_is_answered_by_the_category():
    columns = {name: cells for name, cells in WEATHER.items() if name != "play"}
    tree = grow(columns, WEATHER["play"], branching="multiway")
    assert str(tree.why(columns)[2].steps[0]) == "outlook? overcast"


def test_dates_are_given_as_dates():
    tree = grow({"day": [date(2024, 1, 1), date(2024, 1, 3)]}, [0, 1])
    (explanation,) = tree.why({"day": date(2024, 5, 6)})
    assert str(explanation.steps[0]) == "day <= 2024-01-02? no (2024-05-06)"
    assert explanation.to_dict()["steps"][0]["value"] == "2024-05-06"


def test_a_lone_leaf_has_no_steps():
    assert said(grow({"x": [1, 1, 1]}, list("abb")), {"x": 5}) == ""


def test_is_worded_when_read_but_its_dict_never_changes():
    (explanation,) = grow({"x": [1, 2]}, [0, 1]).why({"x": 0.25})
    english, as_dict = str(explanation), explanation.to_dict()
    with language("es"):
        assert "1,5" in str(explanation)
        assert explanation.to_dict() == as_dict
    assert "1.5" in english


def test_outlives_changes_to_the_caller_s_array():
    rows = np.array([[1.0], [2.0]])
    explanation = grow(rows, [0, 1]).why(rows)[0]
    rows[0] = 9
    assert explanation.steps[0].value == 1
    assert str(pickle.loads(pickle.dumps(explanation))) == str(explanation)
