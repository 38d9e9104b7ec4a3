import numpy as np
import pandas as pd
import pytest

from ramita import RamitaError, evaluate

GRADES = [0, 0, 0, 1, 2, 3, 4]
POOLED = ["0", "0", "1|2|3|4", "1|2|3|4", "0", "1|2|3|4", "1|2|3|4"]
OUTCOMES = {"tp": 3, "fp": 1, "fn": 1, "tn": 2}


@pytest.mark.parametrize("positive", ["1,2,3,4", [4, 3, 2, 1], ("1", "2,3", "4")])
@pytest.mark.parametrize("predicted", [POOLED, [0, 0, 2, 4, 0, 1, 1]])
def test_pooled_classes(positive, predicted):
    result = evaluate(GRADES, predicted, positive=positive)
    assert (result.labels, result.positive) == (("0", "1|2|3|4"), "1|2|3|4")
    assert (result.outcomes, result.notes) == (OUTCOMES, ())


@pytest.mark.parametrize(
    ("truth", "predicted", "positive"),
    [
        ([0, 0, 0, 1, 2, 2, 4], POOLED, "1,2,3,4"),
        (list("bbbaaaa"), ["b|c", "b|c", "a", "a", "b|c", "a", "a"], "a"),
        (list("bcdaaaa"), ["other", "other", "a", "a", "other", "a", "a"], "a"),
    ],
)
def test_a_file_may_lack_a_class_that_the_tree_pooled(truth, predicted, positive):
    assert evaluate(truth, predicted, positive=positive).outcomes == OUTCOMES


@pytest.mark.parametrize("positive", [None, 1, "1,2,3", "1|2|3|4"])
def test_another_pooling_than_the_trees_is_refused(positive):
    with pytest.raises(RamitaError, match="pooled some classes"):
        evaluate(GRADES, POOLED, positive=positive)


def test_the_scores_of_pooled_classes():
    shares = np.random.default_rng(0).dirichlet(np.ones(5), 7)
    pooled = {"p_1|2|3|4": 1 - shares[:, 0], "p_0": shares[:, 0]}
    expected = evaluate(np.array(GRADES) > 0, y_score=pooled["p_1|2|3|4"]).metrics["brier"].value
    for scores in (shares, pooled, {"p_0": pooled["p_0"]}, pooled["p_1|2|3|4"]):
        result = evaluate(GRADES, y_score=scores, positive="1,2,3,4")
        assert result.metrics["brier"].value == pytest.approx(expected)


@pytest.mark.parametrize("name", ["prob_0", "p0", "P(0)", ".pred_0", "proba class 0", "0_score"])
@pytest.mark.parametrize("positive", [None, 0, 1])
def test_a_score_named_after_a_class_is_never_upside_down(name, positive):
    result = evaluate([0, 0, 1], y_score=pd.Series([0.9, 0.8, 0.1], name=name), positive=positive)
    assert [result.metrics[key].value for key in ("auc", "accuracy")] == [1, 1]
    assert result.metrics["brier"].value == pytest.approx(0.02)


@pytest.mark.parametrize("name", ["model_0", "fold 0", "score0"])
def test_other_names_say_nothing_of_the_class(name):
    assert evaluate([0, 0, 1], y_score=pd.Series([0.1, 0.2, 0.9], name=name)).positive == 1


def test_a_low_score_that_is_positive_is_the_negated_one():
    random = np.random.default_rng(0)
    truth = random.integers(2, size=80)
    marker, rival = random.normal(13 - 2 * truth, size=(2, 80)).round(1)
    low = evaluate(truth, y_score=marker, against=rival, lower_is_positive=True)
    high = evaluate(truth, y_score=-marker, against=-rival)
    assert (low.metrics, low.against, low.gains) == (high.metrics, high.against, high.gains)
    assert [-each.score for each in low.thresholds] == [each.score for each in high.thresholds]
    called = evaluate(truth, y_score=marker, threshold=12, lower_is_positive=True).outcomes
    assert called["tp"] + called["fp"] == np.sum(marker <= 12)
    assert "lower_is_positive=True" in str(evaluate(truth, y_score=marker).notes[-1])


def test_labels_that_a_spreadsheet_was_kept_from_running():
    result = evaluate(["=A", "@b"], ["'=A", "'@b"], positive="=A")
    assert (result.metrics["accuracy"].value, result.notes) == (1, ())
