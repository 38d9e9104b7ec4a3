import json

import pytest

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
