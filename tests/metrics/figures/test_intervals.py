import numpy as np
import pytest
from scipy.stats import binom, binomtest

from ramita.metrics import METRICS, Counts, evaluate, evaluate_counts
from ramita.metrics.figures.intervals import (
    Z,
    auc_interval,
    chance_of_at_least,
    rate_interval,
    wilson,
)


@pytest.mark.parametrize(("hits", "total"), [(0, 1), (2, 3), (7, 7), (40, 90)])
def test_wilsons_formula(hits, total):
    expected = binomtest(hits, total).proportion_ci(method="wilson")
    assert wilson(hits, total) == pytest.approx(expected)


@pytest.mark.parametrize("total", [1, 2, 5, 20, 30, 100])
def test_exact_coverage_of_a_rate_near_one(total):
    hits = np.arange(total + 1)
    low, high = np.array([rate_interval(each, total) for each in hits]).T
    assert np.all(np.diff(low) > 0)
    assert np.all(np.diff(high) > 0)
    # Plain Wilson falls to 84% here.
    for rate in 1 - np.linspace(0.01, 1, 200) / max(total, 2):
        assert binom.pmf(hits, total, rate) @ ((low <= rate) & (rate <= high)) >= 0.93


@pytest.mark.parametrize(("few", "total"), [(1, 2), (2, 9), (3, 24)])
def test_exact_bounds_beside_a_few_rows(few, total):
    bound = binomtest(few, total).proportion_ci().low
    assert rate_interval(few, total)[0] == pytest.approx(bound)
    assert rate_interval(total - few, total)[1] == pytest.approx(1 - bound)


def test_the_binomial_tail():
    assert chance_of_at_least(7, 20, 0.2) == pytest.approx(binom.sf(6, 20, 0.2))
    assert chance_of_at_least(0, 0, 0.5) == chance_of_at_least(3, 5, 1) == 1
    assert chance_of_at_least(1, 5, 0) == 0


@pytest.mark.parametrize("key", ["mcc", "kappa", "cost"])
@pytest.mark.parametrize("classes", [2, 5])
def test_the_delta_method_against_numerical_derivatives(key, classes):
    right = np.eye(classes)
    counts = np.random.default_rng(0).integers(0, 9, (classes, classes)) + 9 * right
    result = evaluate_counts(range(classes), counts, costs={(1, 0): 5, (1, 1): -2})
    padded = counts + Z**2 / 2 * np.where(right, 1 / classes, 1 / classes / (classes - 1))
    steps = 1e-5 * np.eye(classes**2).reshape(-1, classes, classes)
    centre, moved = (
        METRICS[key].value(Counts.of_matrix(matrix, costs=result.costs))
        for matrix in (padded, padded + steps)
    )
    margin = Z * np.sqrt(padded.ravel() @ ((moved - centre) / 1e-5) ** 2)
    assert result.metrics[key].interval == pytest.approx((centre - margin, centre + margin), 1e-4)


@pytest.mark.parametrize("auc", [0, 0.5, 1])
def test_an_auc_with_no_observed_variance_is_still_uncertain(auc):
    widths = [np.ptp(auc_interval(auc, 0, positives, 100)) for positives in (3, 30, 300)]
    assert widths[0] > 0.2
    assert widths[0] > widths[1] > widths[2] > 0


def test_few_positives_whose_scores_are_widely_spread():
    random, truth = np.random.default_rng(0), np.arange(100) < 2
    scores = random.normal(0, 1 + truth, (400, 100))
    aucs = [evaluate(truth, truth, each).metrics["auc"] for each in scores]
    assert np.mean([auc.low <= 0.5 <= auc.high for auc in aucs]) >= 0.93


def test_few_positives_and_a_high_auc():
    """Where DeLong's interval covers far too seldom."""
    random, truth = np.random.default_rng(0), np.arange(100) < 5
    aucs = [
        evaluate(truth, truth, random.normal(2.326 * truth)).metrics["auc"] for _trial in range(200)
    ]
    assert np.mean([auc.low <= 0.95 <= auc.high for auc in aucs]) >= 0.93
    assert np.mean([auc.high - auc.low for auc in aucs]) < 0.35


@pytest.mark.parametrize(("classes", "rows"), [(3, 60), (20, 100)])
def test_coverage_with_many_classes(classes, rows):
    random = np.random.default_rng(0)
    shares = 0.85 * np.eye(classes) / classes + 0.15 / classes**2
    truth = evaluate_counts(range(classes), np.rint(shares * 1e9)).metrics
    covered = {key: [] for key in truth}
    for counts in random.multinomial(rows, shares.ravel(), 150):
        for key, figure in evaluate_counts(
            range(classes), counts.reshape(classes, -1)
        ).metrics.items():
            if figure.value is not None:
                covered[key].append(figure.low <= truth[key].value <= figure.high)
    assert min(map(np.mean, covered.values())) >= 0.9
