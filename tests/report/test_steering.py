"""How the expert's constraints, stability and alternatives are shown."""

from dataclasses import replace
from html import unescape

import numpy as np
import pytest

import ramita
from ramita.explain import Worksheets
from ramita.plot import tree_svg
from ramita.report.html.pages import page_html
from ramita.table import as_table, encode_labels
from ramita.tree.constraints import Constraints


@pytest.fixture(scope="module")
def study():
    random = np.random.default_rng(0)
    x = random.random(400)
    table = {"dear": x, "cheap": x + random.normal(0, 0.01, 400), "y": random.random(400) < x}
    return ramita.learn(table, "y", search="greedy", folds=3, repeats=1, alternatives=1)


def test_stability_and_alternatives_are_in_the_terminal_and_on_the_page(study):
    first = study.tree.question(0).column.name
    same = round(3 * study.stability.first_question.get(first, 0))
    (other,) = study.alternatives
    page = unescape(page_html(study))
    for text in (" ".join(str(study).split()), page):
        assert f"“{first}” is the first question in {same} of the 3 trees" in text
        assert other.option in text
    assert 'data-chart="stability"' in page
    assert tree_svg(other.tree) in page_html(study)


def test_each_constraint_is_said_and_a_monotonic_tree_shows_probabilities(study):
    costs = {"dear": 6, "cheap": 6}
    given = Constraints(fixed=(0,), increasing=("dear",), step={"cheap": 0.5}, column_costs=costs)
    tree = replace(study.tree, constraints=given)
    steered = replace(study, tree=tree, plain_mean_cost=4 * tree.mean_cost)
    for text in (" ".join(str(steered).split()), unescape(page_html(steered))):
        for words in ("node 0 was given", "never falls as dear rises", "steps of 0.5", "saves 75%"):
            assert words in text
        assert f"{tree.probabilities[-1, 1]:.1%}" in text


def test_a_worksheet_cuts_an_ordered_column_in_its_order():
    table = as_table({"stage": list("aaabbbbccc")})
    labels = encode_labels([1, 1, 1, 0, 0, 0, 0, 1, 1, 0])
    tree = ramita.TreeClassifier(search="greedy", prune="none").fit(table, labels).tree_
    assert Worksheets(tree, table, labels).at(0)[0].question == "stage = b"
    ordered = replace(tree, columns=(replace(tree.columns[0], ordered=True),))
    split = Worksheets(ordered, table, labels).at(0)[0]
    assert (split.question, split.counts.tolist()) == ("stage <= a", [[0, 3], [5, 2]])


def test_a_worksheet_has_the_tree_s_round_threshold_in_place_of_the_midpoint():
    x = np.repeat([13.7, 16.9], 40)
    study = ramita.learn(
        {"x": x, "y": x > 15}, "y", folds=2, repeats=1, threshold=0.3, ungrouped=True
    )
    assert [split.question for split in study.worksheets.at(0)] == ["x <= 15"]
    assert "from a probability of 0.3." in " ".join(str(study).split())


def test_an_outline_s_unreachable_leaf_is_shown_and_is_never_the_way_out():
    outline = "x <= 5?\n  yes: x > 8?\n    yes: -> b\n    no: -> a\n  no: -> b\n"
    x = np.arange(60) / 6
    table = {"x": x, "y": np.where(x > 5, "b", "a")}
    study = ramita.learn(table, "y", start=outline, folds=2, repeats=1)
    empty = study.segments[-1]
    assert (empty.rows, empty.rule) == (0, "no value of x fits")
    assert study.tree.why({"x": 1})[0].change.leaf != empty.leaf
    page = page_html(study)
    assert "nan%" not in page + str(study)
    assert "--start outline.txt" in page
    assert "<br>  yes: x &gt; 8?<br>" in page
