import json

import numpy as np
import pytest

from ramita import load
from ramita.cli import main

SIX_ROWS = "y,guess,p\n1,1,0.9\n1,1,0.8\n1,0,0.2\n0,1,0.7\n1,0,0.4\n0,0,0.1\n"


@pytest.fixture
def run(tmp_path, capsys):
    def run(text, flags, status=0):
        path = tmp_path / "predictions.csv"
        path.write_text(text, encoding="utf-8")
        assert main(["evaluate", str(path), "--truth", "y", *flags.split()]) == status
        out, err = capsys.readouterr()
        return json.loads(out) if "--json" in flags else err if status else out

    return run


def lines(text):
    return [" ".join(line.split()) for line in text.splitlines()]


def test_the_matrix_names_its_axes_and_cells(run):
    usual, turned = (lines(run(SIX_ROWS, f"--pred guess {flag}")) for flag in ("", "--transpose"))
    assert "The positive class is “1”." in usual[0]
    assert usual[3:6] == ["actual ↓ predicted → 0 1", "0 TN 1 FP 1", "1 FN 2 TP 2"]
    assert turned[3:6] == ["predicted ↓ actual → 0 1", "0 TN 1 FN 2", "1 FP 1 TP 2"]


def test_json_ignores_transpose_and_language(run):
    result = run(SIX_ROWS, "--pred guess --score p --json")
    assert result["confusion"] == {"labels": [0, 1], "counts": [[1, 1], [2, 2]]}
    assert run(SIX_ROWS, "--pred guess --score p --json --transpose --lang es") == result


def test_arithmetic(run):
    assert "precision = TP / (TP + FP) = 2 / 3" in run(SIX_ROWS, "--pred guess --arithmetic")


def test_scores_alone_state_their_thresholds(run):
    shown = run(SIX_ROWS, "--score p --threshold 0,3 --min-recall 75% --cost 0 1 9")
    assert "when its score is 0.3 or more" in shown
    assert "chosen on these same rows" in shown
    assert {"recall of 0.75 0.4", "least cost (2) 0.8"} <= {
        " ".join(line.split()[:4]) for line in lines(shown)
    }


def test_a_printed_threshold_parts_the_rows_as_the_exact_one_does(run):
    shown = lines(
        run("y,p\n0,0.1\n0,0.3333311\n1,0.3333339876\n1,0.98765432\n", "--score p --full")
    )
    assert "best F1 0.333333 100.0% 100.0% 100.0% 100.0% 1.000" in shown
    assert "0.9876 0.0% 50.0%" in shown


def test_rows_without_a_true_label_are_left_out_with_a_note(run):
    result = run("y,guess\nSí,si \n,no\nNo,no\n,\nNo,SÍ\n", "--pred guess --json")
    assert result["confusion"] == {"labels": ["No", "Sí"], "counts": [[1, 1], [0, 1]]}
    assert {"rows_without_label", "labels_respelt"} <= {note["code"] for note in result["notes"]}


def test_whole_numbers_match_however_they_are_written(run):
    result = run("y,guess\n1,1.0\n0,0.0\n2,unsure\n", "--pred guess --json")
    assert result["confusion"]["labels"] == [0, 1, 2, "unsure"]
    assert result["metrics"]["accuracy"]["value"] == pytest.approx(2 / 3)


def test_labels_give_the_order_of_unnamed_scores(run):
    text = "y,u,v,w\n2,.8,.1,.1\n0,.1,.8,.1\n1,.1,.1,.8\n"
    scores = "--score u --score v --score w"
    assert "Which class is each score for?" in run(text, scores, status=2)
    result = run(text, f"{scores} --label 2 --label 0 --label 1 --json")
    assert (result["confusion"]["labels"], result["metrics"]["auc"]["value"]) == ([2, 0, 1], 1)


@pytest.mark.parametrize(
    ("flags", "test"),
    [
        ("--pred guess --against y", "McNemar"),
        ("--score p --against y", "DeLong"),
        ("--pred guess --score p --against y", "McNemar"),
    ],
)
def test_against(run, flags, test):
    assert test in run(SIX_ROWS, flags)


def test_a_wide_matrix_is_numbered_or_lists_its_mistakes(run):
    def shown(classes):
        rows = "".join(f"a long name {n},a long name {max(n, 1)}\n" for n in range(classes))
        return lines(run("y,guess\n" + rows, "--pred guess"))

    assert "1 a long name 0 0 1 0 0 0 0" in shown(6)
    assert "a long name 0 a long name 1 1" in shown(40)


def test_labels_stay_text(run):
    shown = run("y,guess\n[red]a,[red]a\nb\x1b[2J,[red]a\n", "--pred guess")
    assert "[red]a" in shown
    assert "\x1b" not in shown


@pytest.mark.parametrize(
    ("text", "flags", "cause"),
    [
        (SIX_ROWS, "", "--pred"),
        (SIX_ROWS, "--pred gues", "Did you mean “guess”?"),
        (SIX_ROWS, "--pred p", "has 0.9 in row 1. If it holds the model’s scores"),
        ("y,p\n,0.5\n1,0.9\n0,\n", "--score p", "“p” is empty or unreadable in row"),
        ("y,p\n1,0.9\n0,low\n", "--score p", "“low” in row 2"),
        ("y,p\n,0.9\n,0.1\n", "--score p", "no labels"),
        ("y,p\nill,0.9\nwell,0.1\n", "--score p", "--positive"),
    ],
)
def test_mistakes_get_one_plain_message(run, text, flags, cause):
    assert cause in run(text, flags, status=2)


def test_one_word_among_many_numbers_is_a_label_and_not_a_gap(run):
    result = run("y,guess\n" + "1,1\n0,0\n" * 100 + "1,unsure\nother,0\n", "--pred guess --json")
    assert result["rows"] == 202
    assert result["metrics"]["accuracy"]["value"] == pytest.approx(200 / 202)


def test_four_typed_cells_are_the_long_table(run):
    cells = {"sí,sí": 2, "sí,no": 2, "no,sí": 1, "no,no": 1}
    typed = "y,guess,n\n" + "".join(f"{cell},{n}\n" for cell, n in cells.items())
    long = "y,guess\n" + "".join(f"{cell}\n" * n for cell, n in cells.items())
    result = run(typed, "--pred guess --count n --json")
    assert result["metrics"]["f1"]["value"] == pytest.approx(4 / 7)
    assert result == run(long, "--pred guess --json")
    weighted = run(typed, "--pred guess --weight n --json")
    assert weighted["metrics"]["f1"]["value"] == pytest.approx(4 / 7)
    assert "whole number" in run(typed + "no,no,1.5\n", "--pred guess --count n", status=2)


def test_no_row_is_lost_for_want_of_a_group(run):
    text = "y,guess,dose\n1,1,0.5\n0,1,0.5\n1,0,\n0,0,2.5\n"
    groups = run(text, "--pred guess --by dose --json")["by"]
    assert {name: each["rows"] for name, each in groups.items()} == {
        "0.5": 2,
        "2.5": 1,
        "(missing)": 1,
    }
    assert "0.5 2 50.0% 50.0% 100.0% 0.0%" in lines(run(text, "--pred guess --by dose"))


def test_the_output_is_about_a_screen_unless_it_is_full(run):
    short, full = (run(SIX_ROWS, f"--pred guess --score p {flag}") for flag in ("", "--full"))
    assert len(lines(short)) <= 30
    for part in ("likelihood ratio", "Brier", "Gains", "Calibration", "Net benefit", "ROC points"):
        assert part in full
        assert part not in short


@pytest.mark.parametrize(
    ("rows", "accuracy"),
    [("AA,aa\naa,AA\nAa,Aa\n", 1 / 3), ("NA,EMEA\nEMEA,EMEA\nAPAC,APAC\n", 2 / 3)],
)
def test_labels_are_neither_joined_nor_dropped(run, rows, accuracy):
    result = run("y,guess\n" + rows * 20, "--pred guess --json")
    assert (result["rows"], result["metrics"]["accuracy"]["value"]) == (60, accuracy)


@pytest.mark.parametrize(
    ("labels", "positive"),
    [
        ("0 1 2 3", "--positive 1,2,3"),
        ("0 1 2 3", "--positive 3 --positive 2"),
        ("a b c d e f g h", "--positive h"),
        ("- +", ""),
        ("=no =yes", ""),
    ],
)
def test_learn_predict_and_evaluate_give_the_training_figures(tmp_path, capsys, labels, positive):
    def ramita(line):
        assert main(line.format(tmp_path).split()) == 0
        return capsys.readouterr().out

    random, labels = np.random.default_rng(0), labels.split()
    classes = random.integers(len(labels), size=160)
    rows = (f"{random.normal(at):.2f},{labels[at]}\n" for at in classes)
    (tmp_path / "rows.csv").write_text("x,y\n" + "".join(rows))
    quick = "--folds 2 --repeats 1 --prune none --max-depth 2"
    ramita(f"learn {{0}}/rows.csv --target y {positive} {quick} --out {{0}}/tree.json")
    ramita("predict {0}/tree.json {0}/rows.csv --out {0}/said.csv")
    tree = load(tmp_path / "tree.json")
    scores = " ".join(f"--score p_{label}" for label in tree.classes)
    flags = f"--truth y --pred prediction {scores} {positive} --json"
    result = json.loads(ramita(f"evaluate {{0}}/said.csv {flags}"))
    leaves = tree.shape.is_leaf
    expected = tree.counts[leaves].T @ np.eye(2)[tree.decisions[leaves]]
    assert result["confusion"] == {"labels": list(tree.classes), "counts": expected.tolist()}
    assert result["metrics"]["auc"]["value"] > 0.6
