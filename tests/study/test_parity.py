"""Every way of asking one question gets one answer."""

import hashlib
import json

import numpy as np
import pandas as pd
import pytest

import ramita
from ramita.cli import main

FOLDS = {"folds": 3, "repeats": 1}
# For two classes, then for four: keywords, each with its flags.
CASES = [
    (2, {}, ""),
    (2, {"metric": "f1", "max_depth": 3}, "--metric f1 --max-depth 3"),
    (2, {"costs": {("sick", "well"): 5}}, "--cost sick well 5"),
    (2, {"min_recall": 0.9, "class_weight": {"sick": 9}}, "--min-recall 0,9 --class-weight sick=9"),
    (2, {"weight": "w", "criterion": "log_loss"}, "--weight w --criterion log_loss"),
    (2, {"categorical": ["ward"], "ignore": ["age"]}, "--categorical ward --ignore age"),
    (4, {"search": "greedy", "leaves": 4}, "--search greedy --leaves 4"),
    (4, {"positive": [2, 3], "threshold": 0.3}, "--positive 2 --positive 3 --threshold 30%"),
]
each_case = pytest.mark.parametrize("seed", range(len(CASES)))


def patients(seed, classes, rows=150):
    rng = np.random.default_rng(seed)
    age, ward = rng.integers(20, 90, rows), rng.choice([3, 7, 12], rows)
    dose = np.where(rng.random(rows) < 0.1, np.nan, rng.normal(5, 2, rows).round(1))
    town = rng.choice(["León", "Lugo", "Soria"], rows)
    risk = age / 20 + (ward == 7) + 2 * (town == "Lugo") + rng.normal(0, 0.7, rows)
    grade = np.digitize(risk, np.quantile(risk, [0.25, 0.5, 0.75]))
    state = grade if classes == 4 else np.where(grade == 3, "sick", "well")
    weights = rng.integers(1, 9, rows) / 2
    columns = {"age": age, "ward": ward, "dose": dose, "town": town, "w": weights, "state": state}
    return pd.DataFrame(columns)


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(command):
        assert main(command.split()) == 0
        printed = capsys.readouterr().out
        return json.loads(printed) if "--json" in command else printed

    return run


def figures(study):
    """All that was found, without where it came from."""
    found = json.loads(json.dumps(study.to_dict()))
    return {**found, "provenance": None, "notes": None, "data": found["data"]["used_columns"]}


@each_case
def test_the_command_is_python(run, tmp_path, seed):
    classes, keywords, flags = CASES[seed]
    patients(seed, classes).to_csv("t.csv", index=False)
    printed = run(f"learn t.csv --target state --folds 3 --repeats 1 --json --out a.json {flags}")
    study = ramita.learn("t.csv", "state", **FOLDS, **keywords)
    study.tree.save("b.json")
    assert printed == json.loads(json.dumps(study.to_dict()))
    assert (tmp_path / "a.json").read_bytes() == (tmp_path / "b.json").read_bytes()


@each_case
def test_a_path_is_a_dataframe_is_a_table(tmp_path, seed):
    classes, keywords, _flags = CASES[seed]
    frame, path = patients(seed + 10, classes), tmp_path / "t.csv"
    frame.to_csv(path, index=False)
    one, *others = (
        figures(ramita.learn(data, "state", **FOLDS, **keywords))
        for data in (path, frame, ramita.read_table(path))
    )
    assert others == [one, one]


@pytest.mark.parametrize(
    ("seed", "classes", "keywords"),
    [
        (0, 2, {"metric": "accuracy"}),
        (1, 2, {"metric": "f1"}),
        (2, 2, {"costs": {("sick", "well"): 4}}),
        (3, 2, {"min_recall": 0.8, "class_weight": "balanced"}),
        (4, 4, {}),
        (5, 4, {"metric": "auc"}),
    ],
)
def test_learn_is_validate_of_the_estimator(seed, classes, keywords):
    frame = patients(seed + 20, classes)
    weights = frame.pop("w") if seed % 2 else None
    data, given = (frame, {}) if weights is None else (frame.assign(w=weights), {"weight": "w"})
    learnt = ramita.learn(data, "state", **FOLDS, **keywords, **given).validation
    model, X = ramita.TreeClassifier(**keywords), frame.drop(columns="state")
    validated = ramita.validate(model, X, frame["state"], sample_weight=weights, **FOLDS)
    assert np.array_equal(learnt.held_out.confusion, validated.held_out.confusion)
    assert learnt.main_metric == validated.main_metric
    for name, ours in learnt.metrics.items():
        assert validated.metrics[name].to_dict() == pytest.approx(ours.to_dict()), name


@each_case
def test_learn_predict_evaluate_gives_the_training_figures(run, seed):
    classes, keywords, flags = CASES[seed]
    patients(seed + 30, classes).to_csv("t.csv", index=False)
    learnt = run(f"learn t.csv --target state --folds 2 --repeats 1 --json --out m.json {flags}")
    run("predict m.json t.csv --out p.csv")
    judging = "--positive 2,3" if "positive" in keywords else ""
    judging += " --weight w" if "weight" in keywords else ""
    judged = run(f"evaluate p.csv --truth state --pred prediction --json {judging}")
    for name in ("accuracy", "precision", "recall", "f1"):
        expected = learnt["validation"]["train"][name]["value"]
        assert judged["metrics"][name]["value"] == pytest.approx(expected), name


@each_case
def test_a_count_column_is_the_long_table(seed):
    classes, keywords, _flags = CASES[seed]
    frame = patients(seed + 40, classes, rows=70)
    counts = np.random.default_rng(seed).integers(0, 5, len(frame))
    long = frame.loc[frame.index.repeat(counts)]
    counted = ramita.learn(frame.assign(n=counts), "state", count="n", **FOLDS, **keywords)
    assert figures(counted) == figures(ramita.learn(long, "state", **FOLDS, **keywords))


def test_a_textbooks_four_counts_give_its_gini(run, tmp_path):
    rows = "pain,n,sick\nyes,105,yes\nyes,39,no\nno,34,yes\nno,125,no\n"
    (tmp_path / "t.csv").write_text(rows)
    sheet = run("splits t.csv --target sick --count n --json")
    assert [round(split["impurity"], 3) for split in sheet["splits"]] == [0.364]
    assert run("learn t.csv --target sick --count n --json")["data"]["rows"] == 303


def test_weights_never_choose_the_positive_class():
    rng = np.random.default_rng(0)
    kind = np.array(["fraud"] * 38 + ["ok"] * 262)
    table = {"x": rng.normal(size=300) + 2 * (kind == "fraud"), "kind": kind}
    study = ramita.learn(table, "kind", class_weight={"fraud": 10}, min_recall=0.9, **FOLDS)
    assert study.tree.method.positive == "fraud"
    assert study.validation.train.metrics["recall"].value >= 0.9


@pytest.mark.parametrize(
    ("common", "rare", "keywords", "positive"),
    [
        ("yes", "no", {}, "no"),
        (1, 0, {}, 0),
        ("yes", "no", {"positive": "yes"}, "yes"),
        ("yes", "no", {"min_recall": 0.9}, "yes"),
        ("Positivo", "Negativo", {}, "Positivo"),
    ],
)
def test_a_rare_no_is_the_class_to_find_unless_told(common, rare, keywords, positive):
    table = {"x": np.arange(60) % 30 / 7, "y": np.where(np.arange(60) % 30 < 6, rare, common)}
    assert ramita.learn(table, "y", **FOLDS, **keywords).tree.method.positive == positive


def test_the_provenance_makes_the_same_model_again(run, tmp_path):
    patients(0, 4).to_csv("t.csv", index=False, sep=";")
    run("learn t.csv --target state --positive 2,3 --max-depth 2 --folds 2 --n-jobs 1 --out a.json")
    provenance = ramita.load("a.json").provenance
    assert (provenance.name, provenance.rows) == ("t.csv", 150)
    assert provenance.sha256 == hashlib.sha256((tmp_path / "t.csv").read_bytes()).hexdigest()
    ramita.learn(provenance.name, **provenance.options).tree.save("b.json")
    assert (tmp_path / "a.json").read_bytes() == (tmp_path / "b.json").read_bytes()


@pytest.mark.parametrize(
    ("keyword", "cells", "message"),
    [
        ("count", [1, 2.5, 1, 1], "whole number from 0 in every row, and in row 2"),
        ("count", [1, 1, 1e12, 1], "the limit"),
        ("weight", [1, 1, -1, 1], "row 3"),
        ("weight", [1, 1, 1, None], "row 4"),
        ("weight", list("abcd"), "must hold numbers"),
    ],
)
def test_bad_counts_and_weights(keyword, cells, message):
    with pytest.raises(ramita.RamitaError, match=message):
        ramita.learn({"x": [1, 2, 1, 2], "n": cells, "y": list("abab")}, "y", **{keyword: "n"})
