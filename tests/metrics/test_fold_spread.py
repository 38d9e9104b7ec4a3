from dataclasses import replace

import numpy as np
import pytest

from ramita.metrics import METRICS, Answers, Counts, evaluate_counts, evaluate_folds


@pytest.mark.parametrize(("classes", "positive"), [(2, 0), (2, 1), (4, None)])
def test_all_folds_at_once_are_each_fold_alone(classes, positive):
    matrices = np.random.default_rng(0).integers(1, 9, (3, classes, classes))
    for fold, matrix in enumerate(matrices):
        alone = evaluate_counts(range(classes), matrix, positive=positive, costs={(1, 0): 5})
        stack = Counts.of_matrix(matrices, positive, alone.costs)
        for key, figure in alone.metrics.items():
            assert METRICS[key].value(stack)[fold] == pytest.approx(figure.value)
        assert METRICS["f1"].values(stack)[fold, 1] == pytest.approx(alone.per_class[1]["f1"].value)


def test_a_threshold_that_jumps_widens_recall_and_leaves_auc_alone():
    truth = np.arange(400) % 2
    scores = np.random.default_rng(0).normal(truth)
    steady, jumping = (
        evaluate_folds(
            [[Answers(truth, (scores > cut) * 1, scores) for cut in cuts]], [0, 1]
        ).metrics
        for cuts in ([0.5] * 5, [-0.5, 0, 0.5, 1, 1.5])
    )
    assert jumping["recall"].width > 4 * steady["recall"].width
    assert jumping["auc"] == steady["auc"]


def cut_at(threshold, rows, seed):
    truth = np.arange(rows) % 2
    scores = np.random.default_rng(seed).normal(truth)
    return Answers(truth, (scores > threshold) * 1, scores)


def with_final(final, folds_cut_at=0.5):
    training = cut_at(folds_cut_at, 2000, seed=9)
    folds = [replace(cut_at(folds_cut_at, 400, seed), training=training) for seed in range(5)]
    return evaluate_folds([folds], [0, 1], final=final).metrics


def test_a_final_model_like_the_folds_adds_nothing():
    alike, unknown = with_final(cut_at(0.5, 2000, seed=9)), with_final(None)
    for key, figure in unknown.items():
        assert (alike[key].low, alike[key].high) == pytest.approx((figure.low, figure.high))


def test_the_interval_reaches_a_final_model_with_another_threshold():
    moved, unknown = with_final(cut_at(0, 2000, seed=9)), with_final(None)
    assert unknown["recall"].high < 0.8413 < moved["recall"].high  # The normal's share above −1.
    assert moved["specificity"].low < 0.5 < unknown["specificity"].low
    assert moved["recall"].value == unknown["recall"].value
    assert moved["recall"].low == unknown["recall"].low
    assert moved["auc"].width == pytest.approx(unknown["auc"].width)


def test_the_interval_reaches_a_final_model_that_gives_one_class():
    truth = np.arange(2000) % 2
    figures = with_final(Answers(truth, 0 * truth, 0.0 * truth), folds_cut_at=2)
    assert [figures[key].low for key in ("precision", "recall", "f1")] == [0, 0, 0]
    assert figures["specificity"].high == 1
    assert figures["mcc"].low <= 0
    assert figures["auc"].low < 0.5


def test_sites_that_differ_widen_the_figures_of_probabilities():
    def judged(rates):
        random = np.random.default_rng(0)
        chances = random.uniform(0.1, 0.5, 400)
        truths = (1 * (random.random(400) < chances * rate) for rate in rates)
        return evaluate_folds([[Answers(y, 0 * y, chances) for y in truths]], [0, 1])

    alike, unlike = judged([1] * 5), judged([0.2, 0.5, 1, 1.5, 1.8])
    for key in ("brier", "calibration_intercept", "npv"):
        assert unlike.metrics[key].width > 3 * alike.metrics[key].width
    narrow, wide = (result.net_benefit[19] for result in (alike, unlike))
    assert wide.high - wide.low > 3 * (narrow.high - narrow.low)
