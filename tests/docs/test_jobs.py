"""The manual's jobs on public tables: each page runs as written, and what it makes is right."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import ramita
from tests.docs.pages import PAGES, is_a_job, rerun


def questions(tree, column):
    asked = (tree.question(node) for node in range(tree.n_nodes) if not tree.is_leaf(node))
    return [question for question in asked if question.column.name == column]


def steering():
    churn = ramita.load("churn.json")
    assert churn.question(0).column.name == "Contract"
    years = [question.threshold / 12 for question in questions(churn, "tenure")]
    assert years
    assert all(map(float.is_integer, years))

    diabetes, patients = ramita.load("diabetes.json"), ramita.read_table("diabetes.arff")
    rows = pd.DataFrame({name: np.asarray(patients[name]) for name in patients.names})
    risks = [diabetes.predict_proba(rows.assign(plas=level))[:, 1] for level in range(60, 200, 5)]
    assert np.diff(risks, axis=0).min() == 0
    assert (risks[-1] > risks[0]).all()

    rule = ramita.learn("heart-c.arff", "num", start=Path("rule.txt"), repeats=1)
    assert rule.tree.n_leaves == 4
    accuracy = rule.validation.metrics["accuracy"].value
    assert accuracy == pytest.approx(rule.validation.train.metrics["accuracy"].value, abs=0.01)

    scale = questions(ramita.load("credit.json"), "MontoCuota")
    assert {sum(each.groups, ()) for each in scale} == {("MuyBajo", "Bajo", "Medio", "Alto")}

    chosen, other = ramita.load("heart.json"), ramita.load("heart.alt1.json")
    assert other.question(0).column != chosen.question(0).column
    again = ramita.learn("heart-c.arff", **other.provenance.options)
    assert str(again.tree) == str(other)


def whom_to_call():
    tree = ramita.load("calls.json")
    assert "duration" not in [column.name for column in tree.columns]
    rates = tree.counts[:, 1] / tree.counts.sum(axis=1)
    assert np.array_equal(tree.decisions[tree.shape.is_leaf], rates[tree.shape.is_leaf] > 0.1)

    calls = pd.read_excel("april-calls.xlsx", engine="calamine")
    gain = np.where(calls["y"] == "yes", 90, -10)
    assert len(calls) == 1000
    assert gain[calls["prediction"] == "yes"].sum() > 1.5 * gain.sum() > 0
    assert len(pd.read_excel("calls.xlsx", sheet_name=None, engine="calamine")) >= 3
    assert ramita.check(tree, "april.csv").status == "holds"


def clinical_rule():
    found = ramita.check(ramita.load("rule.json"), "south.csv", by="sex").to_dict()
    validation = found["validation"]
    assert validation["confusion"]["labels"] == ["0", "1|2|3|4"]
    assert len(validation["by"]) == 2
    for name in ("recall", "specificity", "precision", "npv", "lr_positive", "calibration_slope"):
        figure = validation["metrics"][name]
        assert figure["low"] < figure["value"] < figure["high"]
    assert validation["metrics"]["lr_positive"]["low"] > 1
    charts = " ".join(path.name for path in Path("figures").glob("*.pdf"))
    assert all(name in charts for name in ("tree", "roc", "calibration", "decision"))


def credit_rule():
    tree = ramita.load("credito.json")
    assert tree.predict(ramita.read_table("solicitud.csv", specs=tree.columns)).tolist() == ["No"]
    assert tree.record.held_out["cost"][2] < 0.705 / 2  # Half that of lending to everyone.
    sha256 = json.loads(Path("credito.json").read_text("utf-8"))["provenance"]["data"]["sha256"]
    assert sha256 in Path("credito.html").read_text("utf-8")


@pytest.mark.usefixtures("data")
@pytest.mark.parametrize("page", list(filter(is_a_job, PAGES)), ids=lambda page: page.name)
def test_a_job_runs_as_its_page_says(page):
    text = rerun(page, then=globals()[page.stem.replace("-", "_")])
    assert text == page.read_text(encoding="utf-8"), "Run `python -m tests.docs.pages`."
