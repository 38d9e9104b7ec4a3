import numpy as np
import pytest
import statsmodels.api as sm
from scipy.special import expit, logit
from sklearn.metrics import brier_score_loss

from ramita import evaluate
from ramita.metrics.figures import calibration


def risks(kind, rows=400):
    random = np.random.default_rng(0)
    odds = random.normal(-1, 1.5, rows)
    truth = (random.random(rows) < expit(0.4 + 0.7 * odds)).astype(int)
    chances = expit(odds)
    if kind == "tied":
        chances = chances.round(1).clip(0.05, 0.95)
    if kind == "with 0 and 1":
        chances = chances.round(1)
        truth[chances.argmin()] = 1
    if kind == "upside down":
        chances = expit(-8 * odds).clip(1e-6, 1 - 1e-6)
    return truth, chances


@pytest.mark.parametrize("kind", ["distinct", "tied", "with 0 and 1", "upside down"])
def test_slope_intercept_and_brier_are_those_of_other_programs(kind):
    truth, chances = risks(kind)
    result = evaluate(truth, y_score=chances)
    figures, family = result.metrics, sm.families.Binomial()
    assert figures["brier"].value == pytest.approx(brier_score_loss(truth, chances))
    assert ("wrongly_certain" in {note.code for note in result.notes}) == (kind == "with 0 and 1")
    in_doubt = (chances > 0) & (chances < 1)
    truth, odds = truth[in_doubt], logit(chances[in_doubt])
    models = {
        "calibration_slope": sm.GLM(truth, sm.add_constant(odds), family),
        "calibration_intercept": sm.GLM(truth, np.ones(len(truth)), family, offset=odds),
    }
    for key, model in models.items():
        fits = [model.fit(cov_type=covariance) for covariance in ("nonrobust", "HC0")]
        few_rows = 1 + 2 * len(fits[0].params) / np.bincount(truth).min()
        widest = max(np.ptp(each.conf_int()[-1]) for each in fits)
        assert figures[key].value == pytest.approx(fits[0].params[-1], abs=1e-5)
        assert figures[key].width == pytest.approx(widest * few_rows, rel=1e-3)


@pytest.mark.parametrize(
    ("truth", "chances", "why"),
    [
        ([0, 0, 1, 1], [0.1, 0.4, 0.4, 0.9], "overlap too little"),
        ([0, 1, 1], [0.4, 0, 1], "only probabilities of 0 and 1"),
        ([0, 1, 1], [0.3, 0.3, 0.3], "the same probability"),
        ([1, 1], [0.3, 0.6], "only one class"),
    ],
)
def test_a_slope_that_has_no_value_says_why(truth, chances, why):
    assert why in evaluate(truth, y_score=chances).metrics["calibration_slope"].why


def test_scores_that_are_not_probabilities_have_gains_and_no_calibration():
    result = evaluate([0, 1, 0, 1], y_score=[3, 9, 5, 4]).to_dict()
    assert "gains" in result
    assert not {"calibration", "net_benefit", "brier"} & {*result, *result["metrics"]}


def test_the_plot_has_tenths_of_the_rows_and_keeps_ties_together():
    truth, chances = risks("distinct")
    tenths = np.argsort(chances).reshape(10, -1)
    points = evaluate(truth, y_score=chances).calibration
    expected = [(chances[rows].mean(), truth[rows].mean(), 40) for rows in tenths]
    assert np.allclose([(p.predicted, p.observed, p.rows) for p in points], expected)
    tied = evaluate([0, 1, 1, 1, 0], y_score=[0, 0, 1, 1, 1]).calibration
    assert [(p.predicted, p.observed, p.rows) for p in tied] == [(0, 1 / 2, 2), (1, 2 / 3, 3)]


@pytest.mark.parametrize("lower", [False, True])
def test_merging_very_many_scores_hardly_moves_a_figure(monkeypatch, lower):
    truth, chances = risks("distinct", 20_000)
    chances[:2], truth[:2] = (0, 1), (1, 0)
    exact = evaluate(truth, y_score=chances).metrics
    monkeypatch.setattr(calibration, "_MOST_POINTS", 8000)
    merged = evaluate(truth, y_score=1 - chances if lower else chances, lower_is_positive=lower)
    for key in ("brier", "calibration_slope", "calibration_intercept"):
        assert merged.metrics[key].value == pytest.approx(exact[key].value, abs=1e-5)
