import json
import shutil
import subprocess
import sys
from dataclasses import fields

import polars as pl
import pytest

import ramita
from ramita.cli import main
from ramita.options import TreeOptions
from tests.study.test_learning import patients

QUICK = ["--target", "state", "--folds", "2", "--repeats", "1"]


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "patients.csv"
    pl.DataFrame({"id": range(300), **patients(300)}).write_csv(path)
    return str(path)


@pytest.fixture
def run(capsys):
    def run(*words, status=0):
        assert main(list(map(str, words))) == status
        return capsys.readouterr()

    return run


def test_learn_prints_one_screen_that_ends_with_the_verdict(run, file):
    out, err = run("learn", file, *QUICK)
    assert "smokes = yes" in out
    assert out.split("\n\n")[-1].startswith("Verdict: It generalises.")
    assert len(out.splitlines()) <= 40
    assert "id was set aside" in err


def test_json_is_the_study_in_any_language(run, file):
    expected = ramita.learn(file, "state", folds=2, repeats=1).to_dict()
    assert json.loads(run("learn", file, *QUICK, "--json").out) == expected
    assert json.loads(run("--lang", "es", "learn", file, *QUICK, "--json").out) == expected


def test_the_language_may_come_last_and_sets_the_decimal_mark(run, file):
    assert "0,500" in run("learn", file, *QUICK, "--lang=es").out


def test_show_prints_the_saved_tree_and_its_costs(run, file, tmp_path):
    model = tmp_path / "model.json"
    run("learn", file, *QUICK, "--out", model, "--cost", "sick", "well", "2,5")
    shown = run("show", model).out
    assert shown.startswith(str(ramita.load(model)))
    assert "really “sick” costs 2.5" in shown


def test_the_learning_curve_is_given_on_demand(run, file):
    result = json.loads(run("learn", file, *QUICK, "--learning-curve", "--json").out)
    assert result["validation"]["learning_curve"]["points"][-1]["size"] == 150


@pytest.mark.parametrize("command", ["learn", "compare"])
def test_every_option_is_a_flag(run, command):
    text = run(command, "--help").out
    for field in fields(TreeOptions):
        assert "--" + field.name.replace("_", "-").replace("costs", "cost") in text


def test_out_never_overwrites_the_input(run, file, tmp_path):
    file = shutil.copy(file, tmp_path / "patients.txt")
    assert "is an input" in run("learn", file, *QUICK, "--out", file, status=2).err
    assert len(ramita.read_table(file)) == 300


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--target stat", "Did you mean “state”?"),
        ("--target age", "looks like a measurement"),
        ("", "--target is needed"),
        ("--targte state", "Did you mean --target?"),
        ("--target my state", "state was not expected"),
        ("--target state --max-depth two", "needs a whole number"),
        ("--target state --max-depth -1", "--max-depth must"),
        ("--target state --min-recall 90", "--min-recall must"),
        ("--target state --min-recall most", "needs a number"),
        ("--target state --criterion best", "gini"),
        ("--target state --cost sick well", "too few or too many"),
        ("--target state --cost sick well 1,000", "Write 1000 or 1,0000"),
        ("--target state --cost sick well 1.000 --lang es", "Escribe 1000 o 1.0000"),
        ("--target state --out tree.png", "--out writes .json, not .png"),
        ("--target state --report report.PDF", "--report writes .html, not .pdf"),
        ("--target state --cost sik well 5", "Did you mean “sick”?"),
        ("--target state --out no/such/folder.json", "folder that exists"),
        ("--target state --out same --report ./same", "file of its own"),
        ("--target state --class-weight sick", "LABEL=WEIGHT"),
    ],
)
def test_bad_input_gets_one_plain_message(run, file, words, message):
    out, err = run("learn", file, *words.split(), status=2)
    assert message in err
    assert (out, err.count("\n")) == ("", 1)


def test_a_misspelt_command(run):
    assert "Did you mean learn?" in run("lern", status=2).err


def test_ctrl_c_ends_quietly(run, file, monkeypatch):
    def interrupt(*_args, **_options):
        raise KeyboardInterrupt

    monkeypatch.setattr("ramita.study.memory.fit_tree", interrupt)
    assert "".join(run("learn", file, *QUICK, status=130)).strip() == ""


def test_a_closed_pipe_ends_quietly(file):
    command = [sys.executable, "-m", "ramita", "learn", file, *QUICK, "--ignore", "id"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize("learning", [False, True])
def test_nothing_heavy_is_loaded(file, learning):
    words = ["learn", file, *QUICK] if learning else ["--help"]
    code = f"import sys, ramita.cli; assert not ramita.cli.main({words}); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").split()
    assert not {"sklearn", "scipy.stats", "matplotlib", "pandas"} & set(loaded)


def test_titanic(run, data):
    words = "learn", data / "wild/titanic.csv", "--target", "Survived", "--json"
    result = json.loads(run(*words).out)
    assert {"PassengerId", "Name"} <= set(result["data"]["ignored_columns"])
    assert result["validation"]["confusion"]["labels"] == [0, 1]
    assert result["validation"]["metrics"]["accuracy"]["value"] > 0.78
    assert result["validation"]["verdict"] == "generalises"


@pytest.mark.parametrize(("name", "message"), [(".", "is a folder"), ("a[1].csv", "is no file")])
def test_a_wrong_path_is_told_before_any_need_of_dask(name, message, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("ramita.cluster.find_spec", lambda name: None)
    assert main(["learn", str(tmp_path / name), "--target", "y"]) == 2
    assert message in capsys.readouterr().err


def test_a_wrong_value_for_a_column_is_named_as_it_was_typed(capsys):
    assert main(["learn", "any.csv", "--target", "y", "--step", "age=0"]) == 2
    assert "--step age must be a number above 0, not 0." in capsys.readouterr().err
