"""What the pages do, without a browser."""

import csv
import io
import json
import shlex
import threading
from contextlib import chdir

import numpy as np
import pytest
import xlsxwriter

import ramita
from ramita.app import frame, steps
from ramita.cli import main
from ramita.examples import EXAMPLES
from ramita.threads import check_stop
from ramita.tree.storage import from_json
from tests.app.visitor import Visitor

CUSTOMERS, HEART = EXAMPLES / "customers.csv", EXAMPLES / "heart.csv"
OUTLINE = """plan = monthly?
  yes: visits_a_month <= 4?
    yes: months <= 17?
      yes: stop
      no: -> yes
    no: distance_km <= 6 or missing?
      yes: stop
      no: stop
  no: stop
"""
PLAN, MONTHS, VISITS, FEE, AGE, DISTANCE = map(str, range(6))


def model_of(tab):
    return from_json(tab.download("export/model"))


def options_of(tab):
    return model_of(tab).provenance.options


def assert_the_command_gives_the_same_model(tab, folder):
    program, *words = shlex.split(tab.download("command").decode())
    (folder / words[1]).write_bytes(tab.download("data"))
    if "--start" in words:
        (folder / "outline.txt").write_bytes(tab.download("outline"))
    with chdir(folder):
        assert (program, main(words)) == ("ramita", 0)
    assert (folder / "model.json").read_bytes() == tab.download("export/model")


@pytest.fixture
def steered(tab):
    tab.upload("gym.csv", CUSTOMERS.read_bytes()).go("target", {"target": "churn"})
    return tab.go("outline", {"outline": OUTLINE.replace("\n", "\r\n")})


@pytest.mark.parametrize(
    ("answers", "options"),
    [
        ({"positive": "yes", "usual_positive": "yes"}, {}),
        ({"aim": "recall", "recall": "87,5", "positive": "yes"}, {"min_recall": 0.875}),
        (
            {"aim": "cost", "cost": "4", "positive": "yes", "class": ["no", "yes"]},
            {"costs": [["yes", "no", 4.0]]},
        ),
        ({"used": "chest_pain", "max_leaf_nodes": "2"}, {"ignore": ["chest_pain"]}),
    ],
)
def test_plain_words_become_the_commands_options(tab, tmp_path, answers, options):
    given = options_of(tab.learn(HEART, "sick", **answers))
    assert given.items() >= options.items()
    assert options or given == {"target": "sick"}
    assert_the_command_gives_the_same_model(tab, tmp_path)


def test_mended_columns_and_edits_in_spanish_give_the_commands_model(server, tmp_path):
    tab = Visitor(server, "es").upload("mis clientes.csv", (EXAMPLES / "clientes.csv").read_bytes())
    numbers, labels = ({"kind": kind, "was": kind} for kind in ("numeric", "categorical"))
    tab.go("column", {"name": "meses", "marker": "72"} | numbers)
    tab.go("column", {"name": "edad", "kind": "categorical", "was": "numeric"})
    levels = ["mensual", "anual", "familiar"]
    tab.go("column", {"name": "plan", "ordered": "on", "level": levels} | labels)
    tab.go("target", {"target": "baja"}).edit(0, column=FEE, cut="40,25").edit(1, ask=AGE)

    tree = model_of(tab)
    assert tree.question(0).threshold == 40.25
    assert tree.question(1).column.kind == "categorical"
    assert tree.columns[0].categories == tuple(levels)
    assert tree.provenance.options["missing_by_column"] == [["meses", "72"]]
    assert_the_command_gives_the_same_model(tab, tmp_path)


def test_a_size_from_the_slider_is_the_tree_that_was_previewed(tab, tmp_path):
    preview = tab.learn(CUSTOMERS, "churn").send("size/2").text
    tree = model_of(tab.go("size", {"leaves": "2"}))
    assert tree.n_leaves == 2
    assert ramita.export.to_svg(tree).strip() in preview
    assert_the_command_gives_the_same_model(tab, tmp_path)


def test_moving_a_cut_changes_nothing_else(steered):
    assert options_of(steered)["start"] == OUTLINE
    moved = options_of(steered.edit(1, column=VISITS, cut="6").edit(5, column=DISTANCE, cut="4.5"))
    expected = OUTLINE.replace("<= 4?", "<= 6?").replace("<= 6 or", "<= 4.5 or")
    assert moved["start"] == expected


def test_stopping_and_growing_on(steered):
    assert model_of(steered.edit(1, stop="")).n_leaves == 2
    grown = model_of(steered.edit(2, ask=VISITS))
    assert grown.is_leaf(1)
    assert grown.question(2).column.name == "visits_a_month"


def test_labels_can_be_parted_another_way(steered):
    before = model_of(steered)
    categories = before.question(0).column.categories
    ticked = [categories.index(label) for label in ("monthly", "family")]
    after = model_of(steered.edit(0, column=PLAN, category=ticked))
    assert {after.question(0).branch(label) for label in ("monthly", "family")} == {0}
    assert after.question(0).branch("yearly") == 1
    assert after.question(1) == before.question(1)
    assert "Tick some" in steered.edit(0, column=PLAN).said


def test_an_edit_is_judged_as_learn_would_judge_it(steered):
    said = steered.edit(1, stop="").go("standing").said
    for start in (options_of(steered)["start"], None):
        f1 = ramita.learn(CUSTOMERS, "churn", start=start).validation.metrics["f1"]
        assert f"{f1.value:.3f} {f1.low:.3f} to {f1.high:.3f}" in said


def test_a_node_with_no_rows_can_be_shown_and_left(steered):
    steered.edit(2, column=MONTHS, cut="1000").go("steer?node=4")
    assert "No question can part these rows" in steered.said
    assert model_of(steered.edit(2, stop="")).n_leaves == 4


def test_a_change_leaves_other_tabs_as_they_were(server, steered):
    other, before = Visitor(server).go(steered.path), steered.download("export/model")
    assert model_of(steered.edit(0, stop="")).n_leaves == 1
    assert "Line 1" in steered.edit(0, column=AGE, cut="old").said
    assert "not a table" in steered.upload("photo.png", b"\x89PNG" + bytes(99)).said
    assert other.download("export/model") == before
    assert "photo.png" not in steered.go("/").said
    assert "gym.csv" in steered.said


@pytest.mark.parametrize("answers", [{"max_leaf_nodes": "3"}, {"textbook": "id3"}])
def test_an_edit_keeps_what_was_asked_and_can_be_given_up(tab, tmp_path, answers):
    own = tab.learn(EXAMPLES / "weather.csv", "play", **answers).download("export/model")
    assert model_of(tab.edit(1, stop="")).is_leaf(1)
    assert answers.keys() < options_of(tab).keys()
    assert_the_command_gives_the_same_model(tab, tmp_path)
    assert "Your tree" in tab.go("standing").said
    assert tab.go("own", {}).download("export/model") == own


def test_an_ambiguous_file_is_a_question(tab):
    tab.upload("visits.csv", "day,ok\n01/02/2024,a\n03/04/2024,b\n")
    assert list(tab.offers) == ["Day first", "Month first"]
    assert "--" not in tab.said
    assert "2024-01-02" in tab.accept("Month first").said


def test_a_workbooks_other_sheets_are_offered(tab):
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        for name, cells in (("long", ["size", 1, 2, 3]), ("short", ["colour", "red"])):
            book.add_worksheet(name).write_column(0, 0, cells)
    assert "size" in tab.upload("two.xlsx", file.getvalue()).said
    assert "colour" in tab.accept("Sheet: short").said


def test_a_saved_model_opens_again_and_predicts_and_checks(steered):
    saved = steered.download("export/model")
    assert "The tree for churn" in steered.upload("saved.json", saved).said
    assert steered.download("export/model") == saved
    steered.upload("new.csv", CUSTOMERS.read_bytes(), "rows")
    rows = csv.DictReader(io.StringIO(steered.download("predictions?form=csv").decode("utf-8-sig")))
    expected = from_json(saved).predict(ramita.read_table(CUSTOMERS))
    assert [row["prediction"] for row in rows] == list(expected)
    assert "It holds" in steered.go("check").said
    assert b"It holds" in steered.download("check/report")
    assert "not a Ramita model" in steered.upload("other.json", json.dumps({"a": 1})).said


def test_rows_unlike_the_trees_are_a_question(steered):
    steered.upload(
        "new.csv", "plan,visits_a_month,months,distance_km\n" + "gold,1,1,1\n" * 50, "rows"
    )
    assert "50 rows" in steered.accept("Predict anyway").said


@pytest.mark.parametrize("form", ["rules", "outline", "excel", "sql", "python", "dot", "svg"])
def test_exports_are_the_librarys(steered, form):
    expected = getattr(ramita.export, f"to_{form}")(model_of(steered))
    assert steered.download(f"export/{form}").decode() == expected


def test_a_file_of_scores_is_judged_once_its_class_is_named(tab):
    tab.upload("scores.csv", (EXAMPLES / "screening.csv").read_bytes(), "/judge")
    assert "labels, its scores, or both" in tab.go("judge", {"truth": "actual"}).said
    tab.go("judge", {"truth": "actual", "scores": "risk"}).accept("Cases to find: sick")
    table = ramita.read_table(EXAMPLES / "screening.csv")
    auc = ramita.evaluate(table["actual"], None, table["risk"], "sick").metrics["auc"]
    assert f"{auc.value:.3f} {auc.low:.3f} to" in tab.said


def test_a_typed_matrix(tab):
    said = tab.go("/matrix?cell00=54&cell01=32&cell10=27&cell11=231").said
    assert "82.8%" in said  # 285 / 344
    assert "89.5%" in said  # Recall: 231 / 258.
    assert "whole number" in tab.go("/matrix?cell00=-1").said
    assert "how many cases" in tab.go("/matrix").said
    assert "different name" in tab.go("/matrix?label0=a&label1=a&cell00=1").said


def test_slow_work_shows_progress_and_can_be_cancelled(tab, monkeypatch):
    has_begun, has_ended = threading.Event(), threading.Event()

    def endless(*_arguments):
        has_begun.set()
        try:
            while not has_ended.wait(0.01):
                check_stop()
        finally:
            has_ended.set()

    tab.upload("heart.csv", HEART.read_bytes()).go("target", {"target": "sick"})
    with monkeypatch.context() as patch:
        patch.setattr(steps, "attempt_from", endless)
        patch.setattr(frame, "_PATIENCE", 0)
        tab.go("ask", {"aim": "auc", "on": "asking.ask"}, wait=False)
        waited_on, job = tab.path, tab.text.split('data-job="')[1].split('"')[0]
        assert has_begun.wait(30)
        assert tab.send(job).json["doing"].startswith("Testing it")
        tab.go(f"cancel/{job.rpartition('/')[2]}", {})
        assert has_ended.wait(30)
    assert "What matters most?" in tab.said
    assert "It generalises" in tab.go(waited_on).said


def test_pages_do_not_grow_with_the_rows(tab):
    random, sizes = np.random.default_rng(0), []
    for rows in (3_000, 30_000):
        x = random.normal(size=(rows, 2))
        lines = (f"r{at},{a},{b},{int(a > 0)}\n" for at, (a, b) in enumerate(x))
        tab.upload("big.csv", "id,a,b,y\n" + "".join(lines)).go("target", {"target": "y"})
        sizes.append(sum(len(tab.go(page).text) for page in ("table", "ask", "see", "steer")))
    assert sizes[1] < 1.2 * sizes[0]
