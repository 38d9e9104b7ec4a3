"""Metrics, costs and recall targets shape the tree, under every search."""

import numpy as np
import pytest
from sklearn import metrics

import ramita
from ramita.grow.objectives import BestAuc
from tests.grow.tables import fit, questions_of, textbook

SEARCHES = [{}, {"search": "greedy"}, {"search": "lookahead", "max_depth": 3}]
SEARCHES += [{"search": "optimal", "max_depth": 2}]


def patients(seed, rows):
    """One in seven is sick, and hardly anywhere are the sick the most."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, 3)).round(1)
    return X, np.where(X[:, 0] + X[:, 1] / 2 + 1.3 * rng.normal(size=rows) > 1.85, "sick", "well")


TRAIN, (X_NEW, Y_NEW) = patients(0, 1500), patients(1, 20_000)


@pytest.mark.parametrize("search", SEARCHES, ids=str)
def test_costs_lower_the_cost(search):
    def cost(tree):
        wrong = tree.predict(X_NEW) != Y_NEW
        return (wrong * np.where(Y_NEW == "sick", 8, 1)).mean()

    tree = fit(*TRAIN, costs={("sick", "well"): 8}, **search)
    assert cost(tree) < 0.7 * cost(fit(*TRAIN, **search))
    assert tree.probabilities[0, 0] == pytest.approx((TRAIN[1] == "sick").mean())


@pytest.mark.parametrize("search", SEARCHES, ids=str)
@pytest.mark.parametrize("metric", ["f1", "balanced_accuracy", "auc"])
def test_a_metric_beats_the_default_on_that_metric(search, metric):
    def score(tree):
        if metric == "auc":
            return metrics.roc_auc_score(Y_NEW == "sick", tree.predict_proba(X_NEW)[:, 0])
        measure = metrics.f1_score if metric == "f1" else metrics.balanced_accuracy_score
        return measure(Y_NEW == "sick", tree.predict(X_NEW) == "sick")

    rival = score(fit(*TRAIN, **search))
    assert score(fit(*TRAIN, metric=metric, positive="sick", **search)) > rival


@pytest.mark.parametrize("search", SEARCHES, ids=str)
def test_a_recall_target_is_met_on_new_rows_and_after_loading(search, tmp_path):
    fit(*TRAIN, min_recall=0.9, positive="sick", **search).save(tmp_path / "model.json")
    flagged = ramita.load(tmp_path / "model.json").predict(X_NEW) == "sick"
    assert flagged[Y_NEW == "sick"].mean() > 0.86
    assert flagged[Y_NEW == "well"].mean() < 0.8


def test_a_recall_target_out_of_reach_is_said_so():
    rng = np.random.default_rng(0)
    tree = fit(rng.normal(size=(300, 3)), rng.integers(2, size=300), min_recall=0.95)
    assert [note.code for note in tree.notes] == ["recall_out_of_reach"]


def test_a_recall_target_among_many_classes_needs_a_positive_one():
    X, y = np.arange(90.0)[:, None], np.arange(90) // 30
    with pytest.raises(ramita.RamitaError, match="positive"):
        fit(X, y, min_recall=0.9)
    assert (fit(X, y, min_recall=0.9, positive=2).predict(X) == y).all()


def test_class_weights_reweight_probabilities_but_not_counts():
    tree = textbook([[0]] * 4, ["a", "a", "a", "b"], class_weight={"b": 9})
    assert tree.counts.tolist() == [[3, 1]]
    assert tree.probabilities.tolist() == [[0.25, 0.75]]
    balanced = textbook([[0]] * 4, [0, 0, 0, 1], class_weight="balanced")
    assert balanced.probabilities[0, 0] == pytest.approx(0.5)


def test_the_auc_of_counts_is_that_of_the_rows():
    tree = textbook(*TRAIN, max_depth=4)
    leaves = tree.apply(X_NEW)
    held_out = tree.shape.totals(leaves, (Y_NEW == "well") * 1, 2).astype(float)
    objective = BestAuc(1 - np.eye(2), positive=0)
    measured = objective.measure(
        tree.weights, tree.probabilities, held_out, tree.shape.is_leaf[None], 0
    )
    expected = metrics.roc_auc_score(Y_NEW == "sick", tree.probabilities[leaves, 0])
    assert objective.score(measured)[0] == pytest.approx(expected)


@pytest.mark.parametrize(
    "options",
    [
        {"criterion": "gain"},
        {"max_depth": 0},
        {"max_depth": 2.5},
        {"max_leaf_nodes": 1},
        {"min_samples_leaf": 0},
        {"min_samples_split": 1},
        {"min_weight_fraction_leaf": 0.6},
        {"min_recall": 90},
        {"parsimony": -1},
        {"ccp_alpha": float("nan")},
        {"n_jobs": 0},
        {"time_limit": 5},
        {"costs": [[0, 1], [5, 0]]},
        {"class_weight": "even"},
    ],
    ids=str,
)
def test_an_option_out_of_range_is_named(options):
    with pytest.raises(ramita.RamitaError, match=next(iter(options))):
        fit(*TRAIN, **options)


def test_learn_answers_for_f1_on_the_classifier_s_own_tree():
    X, y = TRAIN
    columns = {f"x{at}": X[:, at] for at in range(3)}
    advised, plain = (
        ramita.learn({**columns, "y": y}, "y", folds=2, repeats=1).tree,
        fit(columns, y),
    )
    assert questions_of(advised) == questions_of(plain)
    says_sick = advised.predict(X_NEW) == "sick"
    np.testing.assert_array_equal(
        says_sick, advised.predict_proba(X_NEW)[:, 0] >= advised.method.threshold
    )
    truth, likeliest = Y_NEW == "sick", plain.predict(X_NEW) == "sick"
    assert metrics.f1_score(truth, says_sick) > metrics.f1_score(truth, likeliest)


def test_a_threshold_changes_the_answers_and_is_saved(tmp_path):
    fit(*TRAIN, threshold=0.1, positive="sick").save(tmp_path / "model.json")
    tree = ramita.load(tmp_path / "model.json")
    assert tree.method.threshold == 0.1
    np.testing.assert_array_equal(tree.decisions == 0, tree.probabilities[:, 0] >= 0.1)


def test_a_gain_is_a_cost_forgone(tmp_path):
    gains = {("sick", "sick"): -7, ("sick", "well"): 1}
    fit(*TRAIN, costs=gains).save(tmp_path / "model.json")
    by_gains, by_costs = (
        ramita.load(tmp_path / "model.json"),
        fit(*TRAIN, costs={("sick", "well"): 8}),
    )
    np.testing.assert_array_equal(by_gains.predict(X_NEW), by_costs.predict(X_NEW))


def test_costs_that_never_change_the_answer_still_give_a_ranking():
    assert fit(*TRAIN, costs={("well", "sick"): 30}).n_leaves > 1
