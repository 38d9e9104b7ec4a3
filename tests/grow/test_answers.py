"""Inputs that other tools get wrong. Each stands for a kind of fault."""

import numpy as np
import pytest

import ramita
from ramita.tree import IsMissing
from ramita.tree.wording import question_text
from tests.grow.tables import fit, questions_of, textbook


@pytest.mark.parametrize(
    ("low", "high"),
    [
        (0, 1e-7),
        (20180131, 20180132),
        (1700000000, 1700000001),
        (2**53 - 1, 2**53),
        (1.0, np.nextafter(1, 2)),
        (0, 5e-324),
        (-1.7e308, 1.7e308),
        (1.6e308, 1.7e308),
        (1e-300, 3e-300),
    ],
)
def test_any_two_values_can_be_told_apart(low, high):
    X = np.array([[low], [high]], dtype=float)
    tree = textbook(X, [0, 1])
    assert tree.predict(X).tolist() == [0, 1]
    assert float(question_text(tree.question(0)).split()[-1]) == tree.question(0).threshold


@pytest.mark.parametrize(
    ("low", "high", "printed"),
    [
        (0.1, 0.2, "0.15"),
        (0.001, 0.002, "0.0015"),
        (-100.1, 100.3, "0.1"),
        (-1, 1, "0"),
        (2, 6, "4"),
        (1e-12, 2e-12, "1.5e-12"),
    ],
)
def test_the_printed_threshold_is_the_one_that_is_used(low, high, printed):
    tree = textbook({"x": [low, high]}, [0, 1])
    assert question_text(tree.question(0)) == f"x <= {printed}"
    at = float(printed)
    assert tree.predict({"x": [at, np.nextafter(at, np.inf)]}).tolist() == [0, 1]


@pytest.mark.parametrize("value", [0.0, "a"])
def test_is_it_missing_is_a_question(value):
    tree = textbook({"x": [value] * 3 + [None] * 2}, [0, 0, 0, 1, 1])
    assert tree.n_leaves == 2
    assert question_text(tree.question(0)) == "x is missing"
    assert isinstance(tree.question(0), IsMissing) == (value == 0)


def test_xor_after_a_constant_column():
    X, y = [[5, 0, 0], [5, 0, 1], [5, 1, 0], [5, 1, 1]], [0, 1, 1, 0]
    tree = textbook(X, y)
    assert tree.n_leaves == 4
    assert tree.predict(X).tolist() == y


def test_a_question_that_never_pays_is_not_kept():
    assert textbook([[0], [0], [1], [1]], [0, 1, 0, 1]).n_leaves == 1
    assert textbook([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0], max_depth=1).n_leaves == 1


def test_ties_go_to_the_earlier_column_whatever_the_seed():
    trees = [textbook([[0, 0], [1, 1]], [0, 1], random_state=seed) for seed in range(8)]
    assert {tree.predict([[0, 1]])[0] for tree in trees} == {0}


def test_a_new_category_takes_the_heavier_branch_with_a_note():
    tree = textbook({"x": ["a", "a", "b"]}, ["yes", "yes", "no"])
    assert tree.predict({"x": ["c", None]}).tolist() == ["yes", "yes"]
    (note,) = tree.notes_on({"x": ["c", "a"]})
    assert note.code == "new_category"
    assert "(c)" in str(note)


def test_heavier_is_by_weight():
    tree = textbook({"x": [1, 1, 2]}, ["light", "light", "heavy"], [1, 1, 5])
    assert tree.predict({"x": None}).tolist() == ["heavy"]


@pytest.mark.parametrize("seed", range(4))
def test_a_tree_for_accuracy_keeps_no_question_whose_leaves_agree(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(400, 4))
    tree = fit(X, X[:, 0] + X[:, 1] + rng.normal(size=400) > 0, parsimony=0.002, metric="accuracy")
    assert tree.n_leaves > 1
    for node in np.flatnonzero(~tree.shape.is_leaf):
        below = slice(node, tree.shape.ends[node])
        assert len(set(tree.decisions[below][tree.shape.is_leaf[below]])) > 1


@pytest.mark.parametrize("weight", [-1, np.nan, np.inf])
def test_a_bad_weight_is_named_by_its_row(weight):
    with pytest.raises(ramita.RamitaError, match="Row 2 "):
        textbook([[0], [1]], [0, 1], [1, weight])


def test_a_question_on_dates_is_a_date():
    days = np.array(["2024-02-28", "2024-02-29"], dtype="datetime64[D]")
    tree = textbook({"when": days}, [0, 1])
    assert question_text(tree.question(0)) == "when <= 2024-02-28"
    assert tree.predict({"when": days}).tolist() == [0, 1]


def test_a_chain_ten_thousand_deep(tmp_path):
    X, y = np.arange(10_001.0)[:, None], np.arange(10_001) % 2
    tree = textbook(X, y)
    assert tree.depth == 10_000
    tree.save(tmp_path / "chain.json")
    loaded = ramita.load(tmp_path / "chain.json")
    np.testing.assert_array_equal(loaded.predict(X), y)
    assert questions_of(loaded) == questions_of(tree)
