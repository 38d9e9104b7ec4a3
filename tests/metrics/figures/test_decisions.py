import numpy as np
import pytest
from statsmodels.stats.proportion import confint_proportions_2indep

from ramita import evaluate
from ramita.metrics import Curve, best_cut, choose_threshold, evaluate_counts


@pytest.fixture
def rows():
    random = np.random.default_rng(0)
    chances = random.integers(0, 11, 157) / 10
    return random.random(157) < 0.1 + 0.7 * chances, chances, random.uniform(0.5, 2, 157)


def test_gains_share_tied_scores_pro_rata(rows):
    truth, chances, weights = rows
    gains = evaluate(truth, y_score=chances, weight=weights).to_dict()["gains"]
    assert [each["share"] for each in gains] == [n / 10 for n in range(1, 11)]
    for gain in gains:
        room, found = gain["share"] * weights.sum(), 0
        for score in sorted(set(chances), reverse=True):
            tied = weights * (chances == score)
            taken = min(room, tied.sum())
            room, found = room - taken, found + taken * (tied @ truth) / tied.sum()
        assert gain["captured"] == pytest.approx(found / (weights @ truth))
        assert gain["lift"] == pytest.approx(gain["captured"] / gain["share"])
        assert gain["low"] <= gain["captured"] <= gain["high"]


@pytest.mark.parametrize("lower", [False, True])
def test_net_benefit_at_each_percentage(rows, lower):
    truth, chances, _weights = rows
    scores = (1 - chances).round(1) if lower else chances
    points = evaluate(truth, y_score=scores, lower_is_positive=lower).to_dict()["net_benefit"]
    assert [each["threshold"] for each in points] == [n / 100 for n in range(1, 100)]
    for point in points:
        cut = point["threshold"]
        benefits = np.where(truth, 1, -cut / (1 - cut))
        assert point["model"] == pytest.approx(np.mean(benefits * (chances >= cut)))
        assert point["all"] == pytest.approx(benefits.mean())
        assert point["low"] < point["model"] < point["high"]


def test_likelihood_ratios_have_nearly_the_score_interval():
    figures = evaluate_counts([0, 1], [[54, 32], [27, 231]]).metrics
    for key, hits, others in (("lr_positive", 231, 32), ("lr_negative", 27, 54)):
        expected = confint_proportions_2indep(hits, 258, others, 86, "score", "ratio")
        assert figures[key].interval == pytest.approx(expected, rel=0.02)


def test_a_likelihood_ratio_with_nothing_to_divide_by():
    figures = evaluate_counts([0, 1], [[9, 0], [0, 9]]).metrics
    assert "no false positives" in figures["lr_positive"].why
    assert figures["lr_negative"].value == 0 < figures["lr_negative"].high < 1


@pytest.mark.parametrize("aim", ["f1", "youden", "recall", "cost"])
def test_many_curves_at_once_are_cut_as_each_alone(aim):
    found, others = np.random.default_rng(0).integers(0, 4, (2, 40, 9)).astype(float)
    options = {"min_recall": 0.8, "costs": np.array([[0, 3], [1, -1]])}
    tp, fp = found.cumsum(axis=1), others.cumsum(axis=1)
    for at, cut in enumerate(best_cut(tp, fp, aim, **options)):
        curve = Curve.of_counts(-np.arange(9), found[at], others[at])
        assert choose_threshold(curve, aim, **options).score == (-cut if cut >= 0 else np.inf)


def test_the_most_profitable_cut(rows):
    truth, chances, _weights = rows
    costs = {(True, True): -40, (False, True): 25, (True, False): 0}
    result = evaluate(truth, y_score=chances, costs=costs)
    profits = {cut: np.where(truth, 40, -25) @ (chances >= cut) for cut in set(chances)}
    best = result.to_dict()["thresholds"]["cost"]
    assert (-best["value"], profits[best["threshold"]]) == (max(profits.values()),) * 2
    assert result.metrics["total_cost"].value == -profits[0.5]
    assert result.metrics["total_cost"].low < -profits[0.5] < result.metrics["total_cost"].high
    assert "most profit" in str(result)
