"""The tree of the books, and the walk through it."""

import json

import numpy as np
import pytest

import ramita
from ramita.cli import main
from ramita.table import as_table
from tests.explain.samples import WEATHER

COUNTS = {"pain": ["yes", "yes", "no", "no"], "sick": ["yes", "no"] * 2, "n": [105, 39, 34, 125]}


def noise(rows, columns=2):
    rng = np.random.default_rng(0)
    table = {f"x{at}": rng.normal(size=rows).round(3) for at in range(columns)}
    return table | {"y": rng.integers(0, 2, rows)}


def test_id3_gives_the_five_leaves_under_outlook():
    columns = {name: cells for name, cells in WEATHER.items() if name != "play"}
    fitted = ramita.TreeClassifier(textbook="id3").fit(columns, WEATHER["play"]).tree_
    learnt = ramita.learn(WEATHER, "play", textbook="id3", repeats=1).tree
    walked = ramita.rank_splits(WEATHER, "play", textbook="id3", steps=True)
    for tree in fitted, learnt, walked.tree:
        assert (tree.n_leaves, tree.question(0).column.name) == (5, "outlook")
    assert [round(split.gain, 3) for split in walked[0]] == [0.247, 0.152, 0.048, 0.029]
    assert [sheet.asked.column for sheet in walked if sheet.asked] == [
        "outlook",
        "windy",
        "humidity",
    ]


def test_cart_has_midpoints_and_answers_the_commonest_class_though_one_is_rare():
    table = {"x": [1.5] * 90 + [2.2] * 10, "y": ["no"] * 96 + ["yes"] * 4}
    tree = ramita.learn(table, "y", textbook="cart", repeats=1).tree
    assert (tree.method.criterion, tree.question(0).threshold) == ("gini", 1.85)
    assert tree.predict({"x": 2.2}).tolist() == ["no"]


@pytest.mark.parametrize(
    ("book", "options", "named"),
    [
        ("cart", {"criterion": "entropy"}, 'criterion="entropy"'),
        ("cart", {"branching": "multiway"}, 'branching="multiway"'),
        ("id3", {"branching": "binary"}, 'branching="binary"'),
        ("id3", {"prune": "cv", "search": "optimal"}, 'search="optimal" and prune="cv"'),
        ("cart", {"metric": "f1"}, 'metric="f1"'),
        ("cart", {"ccp_alpha": 0.1}, "ccp_alpha"),
        ("cart", {"min_recall": 0.9}, "min_recall"),
        ("cart", {"step": {"x0": 5}}, "step"),
    ],
)
def test_what_contradicts_the_book_is_refused_by_name(book, options, named):
    with pytest.raises(ramita.RamitaError, match=f'textbook="{book}" contradicts {named}'):
        ramita.TreeClassifier(textbook=book, **options).fit([[0], [1]], [0, 1])


def test_what_agrees_with_the_book_or_only_limits_it_is_taken():
    options = {"criterion": "log_loss", "prune": "none", "max_depth": 1}
    assert ramita.learn(WEATHER, "play", textbook="id3", repeats=1, **options).tree.n_leaves == 3


def test_counts_are_worked_as_the_long_table_and_say_why_it_stops():
    walked = ramita.rank_splits(COUNTS, "sick", count="n", steps=True)
    text = str(walked)
    assert "1 − (105/144)² − (39/144)² = 0.395" in text
    assert "159/303 × 0.336 + 144/303 × 0.395 = 0.364" in text
    assert [sheet.stop and sheet.stop.code for sheet in walked] == [None, *["no_question"] * 2]
    assert "1 − (105/144)² − (39/144)² = 0.395" in str(
        ramita.rank_splits(COUNTS, "sick", count="n")
    )


@pytest.mark.parametrize(
    ("options", "codes"),
    [
        ({}, {"one_class"}),
        ({"max_depth": 1}, {"one_class", "max_depth"}),
        ({"min_samples_leaf": 4}, {"one_class", "min_samples_leaf"}),
    ],
)
def test_why_it_stops(options, codes):
    walked = ramita.rank_splits(WEATHER, "play", textbook="id3", steps=True, **options)
    assert {sheet.stop.code for sheet in walked if sheet.stop} == codes


def test_a_threshold_is_worked_out_from_its_neighbours():
    walked = ramita.rank_splits({"x": [-4.5, -1.5, 7.5], "y": [0, 1, 1]}, "y", steps=True)
    assert "(-4.5 + (-1.5))/2 = -3" in str(walked)


def test_a_large_tree_is_cut_where_it_says_unless_asked_for_in_full():
    cut, whole = (ramita.rank_splits(noise(220), "y", steps=True, full=f) for f in (False, True))
    assert [sheet.node for sheet in whole] == list(range(whole.tree.n_nodes))
    assert (whole.left_out, whole.notes) == ((), ())
    children = {child for sheet in cut for child in sheet.children}
    assert {0, *children} == {sheet.node for sheet in cut} | set(cut.left_out)
    assert len(cut) < 30
    assert "full=True" in str(cut.notes[0])
    branch = ramita.rank_splits(noise(220), "y", steps=True, node=cut.left_out[0])
    assert branch[0].to_dict() == whole[cut.left_out[0]].to_dict()


def test_the_command_gives_json_and_a_page_in_spanish(tmp_path, capsys):
    data, page = tmp_path / "t.csv", tmp_path / "steps.html"
    data.write_text("<b>x,y,n\na,sí,3\na,no,3\nb,sí,4\n", encoding="utf-8")
    flags = ["--target", "y", "--count", "n", "--textbook", "id3", "--steps", "--lang", "es"]
    assert main(["splits", str(data), *flags, "--json", "--report", str(page)]) == 0
    result = json.loads(capsys.readouterr().out)
    assert [step["node"] for step in result["steps"]] == [0, 1, 2]
    assert result["splits"] == result["steps"][0]["splits"]
    assert result["steps"][2]["stop"]["code"] == "one_class"
    html = page.read_text(encoding="utf-8")
    assert "−(3/6) log₂(3/6) − (3/6) log₂(3/6) = 1 bit" in html
    assert "paso a paso" in html
    assert "<b>x" not in html


def test_a_notebook_draws_tables_worksheets_and_a_fitted_classifier():
    table = as_table({"<i>": ["<u>", None, "b"], "x": [0.25, 1.5, None]})
    html = table._repr_html_()
    assert all(text in html for text in ("&lt;i&gt;", "&lt;u&gt;", "<td>0.25</td>", "missing"))
    assert "(105/144)²" in ramita.rank_splits(COUNTS, "sick", count="n")._repr_html_()
    assert "<svg" in ramita.rank_splits(COUNTS, "sick", count="n", steps=True)._repr_html_()
    model = ramita.TreeClassifier(textbook="cart")
    assert "≤ 0.5" not in model._repr_mimebundle_()["text/html"]
    assert "≤ 0.5" in model.fit([[0], [1]], [0, 1])._repr_mimebundle_()["text/html"]
