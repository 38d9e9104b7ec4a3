from dataclasses import replace

import numpy as np
import pytest

import ramita
from ramita.study import comparing
from tests.study.test_learning import patients

QUICK = {"folds": 3, "repeats": 1}


def test_the_tree_has_the_folds_of_learn_and_wins_on_a_rule():
    table = patients(400)
    comparison = ramita.compare(table, "state", **QUICK)
    assert list(comparison.models) == ["baseline", "tree", "knn", "logistic", "forest"]
    learnt = ramita.learn(table, "state", **QUICK).validation
    assert comparison.to_dict()["models"][1]["metrics"] == learnt.to_dict()["metrics"]
    assert (
        comparison.models["baseline"].metrics["accuracy"].value == learnt.baseline["accuracy"].value
    )
    assert not comparison.clearly_behind


def test_the_tree_is_clearly_behind_on_a_sum_of_many_columns():
    X = np.random.default_rng(0).normal(size=(500, 10))
    table = {f"x{at}": X[:, at] for at in range(10)} | {"y": X.sum(axis=1) > 0}
    comparison = ramita.compare(table, "y", **QUICK)
    assert (comparison.best, comparison.clearly_behind) == ("logistic", True)
    assert "The tree is clearly behind" in str(comparison)
    assert "The tree may be behind" in str(replace(comparison, clearly_behind=False))


def test_rivals_are_given_the_recall_target():
    models = ramita.compare(patients(400, noise=0.2), "state", min_recall=0.9, **QUICK).models
    for rival in ("knn", "logistic", "forest"):
        assert models[rival].metrics["recall"].value == pytest.approx(0.9, abs=0.06)


def test_rivals_are_given_the_costs():
    models = ramita.compare(patients(200), "state", costs={("sick", "well"): 30}, **QUICK).models
    assert models["logistic"].metrics["recall"].value > 0.95


def test_a_tiny_table_with_gaps_and_a_lone_class():
    table = {"x": [1.5, None, 3, 4, 5], "kind": ["a", "b", None, "a", "c"], "y": list("uuuuv")}
    assert ramita.compare(table, "y", repeats=1).models["knn"].rows == 5


def test_a_large_table_is_sampled(monkeypatch):
    monkeypatch.setattr(comparing, "MOST_ROWS", 60)
    comparison = ramita.compare(patients(), "state", folds=2, repeats=1)
    assert comparison.models["tree"].rows == 60
    assert "sampled_rows" in [note.code for note in comparison.notes]


def test_each_tree_has_the_options_that_make_it_again():
    x, z = np.random.default_rng(0).random((2, 80))
    table = {"x": x, "z": z, "y": x > 0.5}
    result = ramita.compare(table, "y", first="z", search="greedy", folds=2, repeats=1)
    for tree in result.tree, result.expert:
        assert str(ramita.learn(table, **tree.provenance.options).tree) == str(tree)
