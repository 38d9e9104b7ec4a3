"""How much to believe a tree: its stability, its alternatives, and its figures by group."""

import numpy as np
import pytest

import ramita

FOLDS = {"folds": 4, "repeats": 1}


def twins(rows=400):
    """`price` and `size` tell nearly the same, and only `town` tells the rest."""
    rng = np.random.default_rng(0)
    size, town = rng.normal(size=rows), rng.choice(["north", "south"], rows)
    sold = ((size > 0) & (town == "north")) | (size > 1.5)
    price = size + rng.normal(0, 0.05, rows)
    return {"size": size, "price": price, "town": town, "noise": rng.random(rows), "sold": sold}


def test_a_column_with_a_twin_can_be_left_out_and_one_without_cannot():
    study = ramita.learn(twins(), "sold", alternatives=4, **FOLDS)
    left_out = {each.column for each in study.alternatives if each.keyword == "ignore"}
    assert "size" in left_out
    assert "town" not in left_out
    assert 'ignore="town"' in next(str(n) for n in study.notes if n.code == "alternatives_worse")
    for each in study.alternatives:
        again = ramita.learn(twins(), "sold", **FOLDS, **{each.keyword: each.column})
        assert str(again.tree) == str(each.tree)
        assert again.to_dict()["validation"]["metrics"] == each.to_dict()["metrics"]


@pytest.mark.parametrize("seed", range(5))
def test_a_tree_of_noise_is_no_alternative_however_wide_the_intervals(seed):
    x, noise, luck = np.random.default_rng(seed).random((3, 80))
    table = {"x": x, "noise": noise, "y": (x > 0.5) ^ (luck < 0.15)}
    study = ramita.learn(table, "y", alternatives=1, prune="none", max_depth=1, folds=2, repeats=1)
    assert study.validation.verdict.code == "generalises"
    assert study.alternatives == ()


def test_stability_counts_the_folds_trees_and_needs_folds():
    stability = ramita.learn(twins(), "sold", **FOLDS).stability
    assert (stability.trees, stability.columns["town"]) == (4, 1)
    assert sum(stability.first_question.values()) == 1
    assert ramita.learn(twins(), "sold", test=twins(100)).stability is None


@pytest.mark.parametrize("test", [None, twins(150)])
def test_the_groups_add_up_to_all_the_held_out_rows(test):
    held_out = ramita.learn(twins(), "sold", by="town", test=test, **FOLDS).validation.held_out
    assert list(held_out.by) == ["north", "south"]
    assert np.array_equal(sum(each.confusion for each in held_out.by.values()), held_out.confusion)
