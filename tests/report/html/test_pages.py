from dataclasses import replace
from html import unescape

import numpy as np
import pytest

import ramita
from ramita.cli import main
from ramita.report.html.pages import page_html
from tests.plot.trees import MARKUP, study_of


@pytest.fixture
def table(tmp_path):
    """Each row has a name that no report may hold."""
    random = np.random.default_rng(0)
    lines = [
        f"secret{at}@example.org,{x:.2f},{'sick' if x + noise > 0.5 else 'well'}"
        for at, (x, noise) in enumerate(random.random((120, 2)) * [1, 0.2])
    ]
    lines = ["secret heading", "", "name,x,state", *lines]
    path = tmp_path / "table.txt"
    path.write_text("\n".join(lines))
    return path


COMMANDS = {
    "learn": ["--target", "state", "--folds", "2", "--repeats", "1", "--search", "greedy"],
    "compare": ["--target", "state", "--folds", "2", "--repeats", "1", "--search", "greedy"],
    "evaluate": ["--truth", "state", "--score", "x", "--positive", "sick"],
}


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_writes_a_page_with_no_cells_and_spares_its_input(command, table):
    arguments, before = [command, str(table), *COMMANDS[command], "--report"], table.read_bytes()
    assert main([*arguments, str(table)]) == 2
    assert table.read_bytes() == before
    assert main([*arguments, str(table.with_suffix(".html"))]) == 0
    page = table.with_suffix(".html").read_text(encoding="utf-8")
    assert page.index('class="verdict') < page.index('id="figures"') < page.index('id="reading"')
    assert "table.txt" in page
    assert "secret" not in page


def test_a_question_that_is_not_the_best_at_first_sight_says_so():
    random = np.random.default_rng(0)
    a, b = random.integers(0, 2, (2, 400))
    decoy = np.where(random.random(400) < 0.7, a ^ b, 1 - (a ^ b))
    study = study_of({"a": a, "b": b, "decoy": decoy}, a ^ b, search="optimal", max_depth=2)
    root = page_html(study).split('id="node-0"')[1].split("</article>")[0]
    assert "not the best at first sight" in root
    assert root.index("decoy") < root.index('class="asked"')


def test_counts_alone_still_give_each_question_its_arithmetic(study):
    without_rows = replace(study, data=replace(study.data, table=None), prepare_worksheets=None)
    page = page_html(without_rows)
    assert page.count('<tr class="asked">') == study.tree.n_leaves - 1
    assert f"= {study.worksheets.at(0).asked.gain:.3f}" in page


def test_fifty_leaves_of_a_wide_table_stay_under_two_megabytes():
    random = np.random.default_rng(0)
    columns = {f"a column with a long name {at}": random.random(1500) for at in range(30)}
    study = study_of(columns, random.integers(0, 4, 1500), max_leaf_nodes=50)
    assert study.tree.n_leaves == 50
    assert len(page_html(study).encode()) < 1_500_000


def test_a_million_scores_stay_small():
    random = np.random.default_rng(0)
    scores = random.random(1_000_000)
    evaluation = ramita.evaluate(random.random(len(scores)) < scores, y_score=scores, positive=True)
    assert len(page_html(evaluation).encode()) < 400_000


def test_spanish_has_decimal_commas_in_text_but_not_in_styles(tmp_path):
    evaluation = ramita.evaluate([1, 1, 1, 0, 1, 0], y_score=[1, 1, 0, 1, 1, 0], positive=1)
    evaluation.to_html(tmp_path / "es.html", lang="es")
    page = (tmp_path / "es.html").read_text(encoding="utf-8")
    assert '<html lang="es">' in page
    assert "AUC 0,625" in page
    assert "left:62.5%" in page


@pytest.mark.parametrize(
    ("truth", "answers"),
    [([1, 1], {"y_score": [0.2, 0.9], "positive": 1}), (range(1000), {"y_pred": range(1000)})],
)
def test_one_class_or_very_many_have_a_page_with_no_slider(truth, answers):
    page = page_html(ramita.evaluate(truth, **answers))
    assert "confusion" in page.lower()
    assert 'id="threshold"' not in page


def test_a_lone_leaf_has_nothing_to_walk():
    page = page_html(study_of({"x": np.arange(40) // 2}, np.arange(40) % 2))
    assert "a single leaf" in page
    assert '<div id="walk"' not in page


def test_results_draw_themselves_in_a_notebook_with_no_scripts(study):
    for result in (study, study.validation, study.validation.held_out):
        cell = result._repr_html_()
        assert "<script" not in cell
        assert "<img" not in cell
        assert MARKUP in unescape(cell)
    assert study.validation.scheme.description in study._repr_html_()
    assert study.tree._repr_svg_() in study._repr_html_()
