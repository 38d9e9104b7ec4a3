import json
from dataclasses import replace

import numpy as np
import pytest

from ramita.metrics import (
    Answers,
    average_precision_score,
    evaluate,
    evaluate_counts,
    evaluate_folds,
    roc_auc_score,
)


def folds_of(truth, classes, seed, count=5):
    """Each fold's model has its own offset, so that pooled scores would mislead."""
    random = np.random.default_rng(seed)
    folds = []
    for rows in np.array_split(random.permutation(len(truth)), count):
        scores = random.normal(size=(len(rows), classes)) + 2 * np.eye(classes)[truth[rows]]
        folds.append(Answers(truth[rows], scores.argmax(axis=1), scores + random.normal()))
    return folds


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("seed", range(10))
def test_pooled_counts_and_intervals_no_narrower_than_one_test_sets(classes, seed):
    folds = folds_of(np.arange(20 + 30 * seed) % classes, classes, seed)
    pooled = Answers.joined(folds)
    once = evaluate(pooled.y_true, pooled.y_pred, pooled.y_score)
    result = evaluate_folds([folds], range(classes))
    assert np.array_equal(result.confusion, once.confusion)
    for key, figure in result.metrics.items():
        single = once.metrics[key]
        assert figure.high - figure.low >= single.high - single.low - 1e-9
        assert key in ("auc", "average_precision") or figure.value == pytest.approx(single.value)


def test_auc_is_the_mean_of_the_folds_that_have_both_classes():
    folds = folds_of(np.arange(100) % 2, 2, seed=0)
    expected = np.mean([roc_auc_score(fold.y_true, fold.y_score[:, 1]) for fold in folds])
    one_class = Answers([0, 0], [0, 1], [[1, 0], [0, 1]])
    assert evaluate_folds([[*folds, one_class]], [0, 1]).metrics["auc"].value == pytest.approx(
        expected
    )


def test_average_precision_gains_nothing_from_ties_that_pooling_breaks():
    random, truth = np.random.default_rng(0), np.arange(1000) % 2
    scores = random.normal(2 * truth, size=(5, 1000))
    called = scores > np.linspace(0, 2, 5)[:, None]
    # Each fold is one question, and scores a leaf by its share of positives.
    folds = [Answers(truth, c * 1, np.where(c, truth[c].mean(), truth[~c].mean())) for c in called]
    each = [average_precision_score(truth, fold.y_score) for fold in folds]
    pooled = Answers.joined(folds)
    value = evaluate_folds([folds], [0, 1]).metrics["average_precision"].value
    assert value == pytest.approx(np.mean(each))
    assert value < average_precision_score(pooled.y_true, pooled.y_score) - 0.03


def test_folds_of_one_row_pool_their_scores_and_say_so():
    folds = [Answers([y], [y], [[1 - s, s]]) for y, s in [(0, 0.1), (0, 0.6), (1, 0.5), (1, 0.9)]]
    result = evaluate_folds([folds], [0, 1])
    assert (result.metrics["auc"].value, result.notes[0].code) == (0.75, "auc_pooled")


def test_repeats_keep_each_class_its_rows():
    truth = np.arange(47) % 3
    result = evaluate_folds([folds_of(truth, 3, seed) for seed in range(7)], list("abc"))
    assert result.confusion.sum(axis=1).tolist() == [16, 16, 15]


def test_repeating_the_same_folds_adds_no_certainty():
    folds = folds_of(np.arange(80) % 2, 2, seed=1)
    once, thrice = (evaluate_folds([folds] * n, [0, 1], costs={(1, 0): 5}) for n in (1, 3))
    assert thrice.curve.positives == 40
    for key, figure in once.metrics.items():
        twin = thrice.metrics[key]
        assert (twin.value, twin.low, twin.high) == pytest.approx(
            (figure.value, figure.low, figure.high)
        )


def test_folds_that_differ_widen_the_interval():
    def width(wrong_by_fold):
        truth = np.arange(200) % 2
        folds = [Answers(truth, truth ^ (np.arange(200) < wrong)) for wrong in wrong_by_fold]
        accuracy = evaluate_folds([folds], [0, 1]).metrics["accuracy"]
        assert accuracy.value == 0.8
        return accuracy.high - accuracy.low

    assert width([0, 10, 40, 70, 80]) > 3 * width([40] * 5)


def test_a_single_fold_is_one_test_set():
    fold = replace(Answers.joined(folds_of(np.arange(60) % 2, 2, seed=2)), weights=np.arange(60.0))
    expected = evaluate(fold.y_true, fold.y_pred, fold.y_score, sample_weight=fold.weights)
    assert evaluate_folds([[fold]], [0, 1]).metrics == expected.metrics


def test_costs_go_by_label():
    fold = Answers([0, 0, 0, 1], [1, 1, 0, 0])
    result = evaluate_folds([[fold]], ["bad", "good"], costs={("bad", "good"): 5})
    assert (result.metrics["total_cost"].value, result.metrics["cost"].value) == (11, 11 / 4)
    assert result.baseline["total_cost"].value == 1


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("scale", [1, 1e-30])  # Too small to change a row's print.
def test_rows_with_the_same_scores_are_ranked_together(weighted, scale):
    random = np.random.default_rng(0)
    truth, leaves = random.integers(3, size=(2, 3000))
    scores = np.array([[1, 0, 2], [1, 3, 1], [0.5, 3, 0]])[leaves] * [1, scale, scale]
    weights = random.random(3000) if weighted else None
    expected = evaluate(truth, truth, scores, sample_weight=weights).metrics
    found = evaluate_folds([[Answers(truth, truth, scores, weights)]], range(3)).metrics
    for key in ("auc", "average_precision"):
        assert (found[key].value, found[key].low) == pytest.approx(
            (expected[key].value, expected[key].low)
        )


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("weighted", [False, True])
def test_totals_by_leaf_give_the_figures_of_the_long_rows(classes, weighted):
    random = np.random.default_rng(classes)
    long, short = [], []
    for _fold in range(4):
        scores = random.dirichlet(np.ones(classes), 6)
        said, leaves = scores.argmax(axis=1), random.integers(6, size=80)
        actual = np.where(random.random(80) < 0.6, said[leaves], random.integers(classes, size=80))
        weights = random.uniform(0.2, 3, 80) if weighted else np.ones(80)
        totals = np.zeros((3, 6, classes))
        for power in range(3):
            np.add.at(totals[power], (leaves, actual), weights**power)
        long.append(Answers(actual, said[leaves], scores[leaves], weights if weighted else None))
        short.append(Answers.of_leaves(totals[0], said, scores, *(totals[1:] if weighted else ())))
    theirs, ours = (evaluate_folds([folds], range(classes)) for folds in (long, short))
    assert ours.confusion.tolist() == theirs.confusion.tolist()
    assert ours.notes == theirs.notes
    for key, figure in theirs.metrics.items():
        mine = ours.metrics[key]
        assert (mine.value, mine.low, mine.high) == pytest.approx(
            (figure.value, figure.low, figure.high)
        )


@pytest.mark.parametrize("classes", [2, 3])
def test_under_repeats_the_figures_follow_from_the_matrix(classes):
    repeats = [folds_of(np.arange(47) % classes, classes, seed) for seed in range(9)]
    result = evaluate_folds(repeats, range(classes), costs={(1, 0): 5})
    worked_out = evaluate_counts(range(classes), result.confusion, costs={(1, 0): 5})
    for key, figure in worked_out.metrics.items():
        assert result.metrics[key].value == figure.value
        assert result.metrics[key].arithmetic == figure.arithmetic
    right = [sum(np.sum(fold.y_true == fold.y_pred) for fold in folds) for folds in repeats]
    assert abs(result.confusion.trace() - np.mean(right)) < np.std(right)


@pytest.mark.parametrize("seed", range(20))
def test_all_the_classes_at_once_are_each_class_by_itself(seed):
    random = np.random.default_rng(seed)
    counts = random.integers(0, 3, (12, 5)) * random.integers(0, 2, (12, 5)) * [1, 1, 1, 1, 0]
    counts[0, :2] = 1
    scores, weights = random.integers(0, 4, (12, 5)) / 4, counts * random.random((12, 5))
    answers = Answers.of_leaves(counts, scores.argmax(axis=1), scores, weights)
    apart = [Answers.of_leaves(counts, answers.y_true[:1].repeat(12), s, weights) for s in scores.T]
    expected = replace(answers, y_score=None, by_class=apart).class_summaries()
    present = counts.any(axis=0)
    assert answers.class_summaries()[present] == pytest.approx(expected[present], abs=1e-9)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(60))
def test_any_small_folds_give_sound_figures_or_reasons(seed):
    random, classes = np.random.default_rng(seed), 2 + seed % 2

    def tally(rows):
        scores = random.multinomial(3, np.ones(classes) / classes, len(rows)) / 3
        weights = rows * random.integers(1, 4, rows.shape) / 7 if seed % 3 == 0 else None
        return Answers.of_leaves(rows, scores.argmax(axis=1), scores, weights)

    rows = random.integers(0, 3, (3, 1 + seed % 4, classes))
    rows[0, 0, 0] += 1
    whole = rows.sum(axis=0)
    repeats = [[replace(tally(each), training=tally(whole)) for each in rows] for _ in range(2)]
    result = evaluate_folds(repeats, range(classes), costs={(1, 1): -2}, final=tally(whole))
    json.dumps(result.to_dict(), allow_nan=False)
    assert result.rows == whole.sum()
    for figures in (result.metrics, *result.per_class.values()):
        for figure in figures.values():
            assert figure.why if figure.value is None else figure.low <= figure.value <= figure.high


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("count", [1, 5])
def test_a_metric_alone_is_as_among_all(classes, count):
    folds = folds_of(np.arange(90) % classes, classes, 0, count)
    for key, figure in evaluate_folds([folds], range(classes)).metrics.items():
        assert evaluate_folds([folds], range(classes), only=[key]).metrics[key] == figure
