import json
import pickle

import numpy as np
import pandas as pd
import pytest
import sklearn.metrics as peer

from ramita import RamitaError, evaluate, language
from ramita.metrics import evaluate_counts


def sample(classes, rows=200, seed=0):
    random = np.random.default_rng(seed)
    truth = random.choice(classes, rows, p=np.arange(classes, 0, -1) / sum(range(classes + 1)))
    shares = random.integers(1, 9, (rows, classes)) + 3.0 * np.eye(classes)[truth]
    return truth, shares.argmax(axis=1), shares / shares.sum(axis=1, keepdims=True)


def values(evaluation):
    return {key: figure.value for key, figure in evaluation.metrics.items()}


def codes(evaluation):
    return [note.code for note in evaluation.notes]


@pytest.mark.parametrize("weights", [None, np.arange(200) % 5 / 3])
def test_two_classes_agree_with_scikit_learn(weights):
    truth, predicted, shares = sample(2)
    labels, scores, options = (truth, predicted), (truth, shares[:, 1]), {"sample_weight": weights}
    found = values(evaluate(truth, predicted, shares, **options))
    del found["calibration_slope"], found["calibration_intercept"]  # See test_calibration.py.
    ratios = peer.class_likelihood_ratios(*labels, **options)
    assert found == pytest.approx(
        {
            "npv": peer.precision_score(*labels, pos_label=0, **options),
            "lr_positive": ratios[0],
            "lr_negative": ratios[1],
            "brier": peer.brier_score_loss(*scores, **options),
            "accuracy": peer.accuracy_score(*labels, **options),
            "precision": peer.precision_score(*labels, **options),
            "recall": peer.recall_score(*labels, **options),
            "specificity": peer.recall_score(*labels, pos_label=0, **options),
            "f1": peer.f1_score(*labels, **options),
            "balanced_accuracy": peer.balanced_accuracy_score(*labels, **options),
            "mcc": peer.matthews_corrcoef(*labels, **options),
            "kappa": peer.cohen_kappa_score(*labels, **options),
            "auc": peer.roc_auc_score(*scores, **options),
            "average_precision": peer.average_precision_score(*scores, **options),
        }
    )


def test_many_classes_agree_with_scikit_learn():
    truth, predicted, shares = sample(4)
    result = evaluate(truth, y_score=shares)
    keys = "precision", "recall", "f1"
    macro, weighted = (
        dict(
            zip(
                keys,
                peer.precision_recall_fscore_support(truth, predicted, average=a),
                strict=False,
            )
        )
        for a in ("macro", "weighted")
    )
    assert result.weighted_average == pytest.approx(weighted)
    assert values(result) == pytest.approx(
        macro
        | {
            "accuracy": peer.accuracy_score(truth, predicted),
            "balanced_accuracy": peer.balanced_accuracy_score(truth, predicted),
            "mcc": peer.matthews_corrcoef(truth, predicted),
            "kappa": peer.cohen_kappa_score(truth, predicted),
            "auc": peer.roc_auc_score(truth, shares, multi_class="ovo"),
            "average_precision": peer.average_precision_score(truth, shares),
        }
    )


@pytest.mark.parametrize("classes", [2, 3])
def test_counts_give_what_their_rows_give(classes):
    truth, predicted, shares = sample(classes)
    tallies = [(column, np.eye(classes)[truth]) for column in shares.T]
    counts = peer.confusion_matrix(truth, predicted)
    from_counts = evaluate_counts(range(classes), counts, tallies)
    for key, figure in evaluate(truth, predicted, shares).metrics.items():
        twin = from_counts.metrics[key]
        assert (twin.value, twin.low, twin.high) == pytest.approx(
            (figure.value, figure.low, figure.high)
        )


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(150))
def test_any_small_table_gives_sound_figures_or_reasons(seed):
    classes, rows = 2 + seed % 3, 1 + seed % 7
    truth, predicted, shares = sample(classes, rows, seed)
    weights = [None, np.append(2.5, np.arange(rows - 1) % 3 / 7)][seed % 2]
    result = evaluate(
        truth,
        predicted if seed % 5 else None,
        shares,
        labels=range(classes),
        costs={(1, 0): 4},
        sample_weight=weights,
        against=None if seed % 2 else predicted[::-1],
    )
    json.dumps(result.to_dict(), allow_nan=False)
    assert result.rows == rows
    for figure in (*result.metrics.values(), *result.baseline.values()):
        assert figure.why if figure.value is None else figure.low <= figure.value <= figure.high


def test_undefined_is_not_zero():
    result = evaluate([1, 0, 0], [0, 0, 0])
    assert result.metrics["precision"].why == "no row was predicted as “1”"
    assert [values(result)[key] for key in ("precision", "mcc", "f1")] == [None, None, 0]
    assert evaluate(list("abc"), list("abb")).metrics["precision"].why == "never predicted: c"


@pytest.mark.parametrize(
    ("positive", "negative"), [(1, 0), (1.0, -1.0), (True, False), ("Sí", "No"), ("YES", "no")]
)
def test_the_usual_positive_labels(positive, negative):
    result = evaluate([positive, positive, negative], y_score=[0.9, 0.8, 0.1])
    assert (result.positive, values(result)["auc"], codes(result)) == (positive, 1, [])


def test_other_labels_make_the_rarer_class_positive_and_say_so():
    result = evaluate(["ill", "well", "well"], ["ill", "ill", "well"])
    assert (result.positive, codes(result)) == ("ill", ["positive_chosen"])
    assert result.outcomes == {"tp": 1, "fp": 1, "fn": 0, "tn": 1}


@pytest.mark.parametrize("name", ["well", "p_well"])
def test_a_score_named_after_a_class_is_for_that_class(name):
    result = evaluate(["ill", "well", "well"], y_score=pd.Series([0.1, 0.7, 0.8], name=name))
    assert (result.positive, values(result)["auc"]) == ("well", 1)


@pytest.mark.parametrize(
    ("truth", "predicted", "notes"),
    [
        (["Sí", "No"], ["si ", "NO"], ["labels_respelt"]),
        (["yes", "no"], [1, 0], ["labels_respelt"]),
        ([1, 0], ["1.0", "0.0"], ["labels_respelt"]),
        ([1, 0], [1.0, 0.0], []),
        ([1, 0], ["1", "0"], []),
        ([1, 0], [True, False], []),
    ],
)
def test_two_spellings_are_one_label(truth, predicted, notes):
    result = evaluate(truth, predicted)
    assert (values(result)["accuracy"], codes(result)) == (1, notes)
    assert result.labels == tuple(sorted(truth))


def test_labels_that_the_truth_tells_apart_stay_apart():
    result = evaluate(["a", "A", "b"], ["A", "a", "b"])
    assert (values(result)["accuracy"], codes(result)) == (1 / 3, ["labels_alike"])


def test_one_score_for_many_classes_is_one_against_the_rest():
    result = evaluate(list("abcc"), list("bacb"), [0, 0.1, 0.9, 0.4], "c", against=list("aacc"))
    assert result.outcomes == {"tp": 1, "fp": 0, "fn": 1, "tn": 2}
    assert (values(result)["auc"], codes(result)) == (1, ["one_against_rest"])
    assert result.against.disagreements == (0, 1)


@pytest.mark.parametrize("names", ["{}", "p_{}", ".pred_{}", "{} prob"])
def test_columns_of_scores_go_by_name(names):
    scores = pd.DataFrame(np.eye(3), columns=[names.format(n) for n in ("VF", "M", "F")])
    assert values(evaluate(["VF", "M", "F"], y_score=scores))["accuracy"] == 1


@pytest.mark.parametrize("positive", [0, 1])
def test_thresholds_are_the_best_of_all_and_do_what_they_say(positive):
    truth, _predicted, shares = sample(2, 60)
    given = {"y_score": shares[:, positive], "positive": positive, "costs": {(1, 0): 5}}
    every = {cut: values(evaluate(truth, threshold=cut, **given)) for cut in {*given["y_score"], 2}}
    found = {each.aim: each for each in evaluate(truth, min_recall=0.8, **given).thresholds}
    for aim, merit in [
        ("f1", lambda figures: figures["f1"]),
        ("youden", lambda figures: 2 * figures["balanced_accuracy"] - 1),
        ("cost", lambda figures: -figures["total_cost"]),
    ]:
        best = max(map(merit, every.values()))
        assert merit(every[min(found[aim].score, 2)]) == pytest.approx(best)
        assert found[aim].value == pytest.approx(abs(best))
    assert found["recall"].score == max(cut for cut in every if every[cut]["recall"] >= 0.8)


def test_the_threshold_is_stated():
    assert evaluate([0, 1], y_score=[0.4, 0.5]).to_dict()["threshold"] == 0.5
    result = evaluate([0, 0, 1, 1], y_score=[10, 20, 30, 40])
    assert (result.threshold, codes(result)) == (30, ["threshold_chosen"])


@pytest.mark.parametrize(("positives", "metric"), [(50, "accuracy"), (40, "accuracy"), (10, "f1")])
def test_advice(positives, metric):
    result = evaluate(np.arange(100) < positives, np.zeros(100, bool))
    assert result.recommended_metric == metric
    assert f"{positives}" in result.advice[0]
    assert "no better" in result.advice[1]
    assert result.baseline["accuracy"].value == 1 - positives / 100


def test_a_rival_gets_the_test_that_fits_its_column():
    truth, predicted, shares = sample(2)
    scores = shares[:, 1]
    assert evaluate(truth, predicted, scores, against=truth).against.test == "mcnemar"
    itself = evaluate(truth, predicted, scores, against=scores).against
    assert (itself.test, itself.p_value, itself.difference.value) == ("delong", 1, 0)


def test_json_and_pickles_do_not_change_with_the_language():
    result = evaluate(*sample(2))
    with language("es"):
        assert pickle.loads(pickle.dumps(evaluate(*sample(2)))).to_dict() == result.to_dict()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "Give predictions"),
        ({"y_pred": [0.2, 0.9, 0.1]}, "looks like a score"),
        ({"y_pred": [0, 1, 0]}, "No predicted label is among"),
        ({"y_pred": list("aba"), "positive": "c"}, "no label “c”"),
        ({"y_pred": list("aba"), "labels": ["a"]}, "lacks “b”"),
        ({"y_pred": list("aba"), "threshold": 0.5}, "not both"),
        ({"y_pred": list("aba"), "costs": [[0, 1], [5, 0]]}, "by label"),
        ({"y_pred": list("aba"), "costs": {("a", "b"): np.inf}}, "must be a number"),
        ({"y_pred": list("aba"), "against": [0.1, 0.2, 0.3]}, "looks like a score"),
        ({"y_score": ["0.1", "high", "0.3"]}, "“high” in row 2"),
        ({"y_score": {}}, "must hold numbers"),
        ({"y_pred": [b"a", b"b", b"a"]}, "A label is a text"),
        ({"y_score": np.eye(3)}, "3 columns of scores"),
        ({"y_score": {"x": [1, 0, 1], "y": [0, 1, 0]}}, "Which class is each score for"),
        ({"y_score": [0.1, 0.2], "positive": "a"}, "lengths differ"),
        ({"y_score": [0.1, 0.2, 0.3], "positive": "a", "min_recall": 90}, "at most 1"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(RamitaError, match=cause):
        evaluate(list("aba"), **options)


def test_too_many_classes_are_refused_before_any_matrix_is_made():
    with pytest.raises(RamitaError, match="100,000 different labels"):
        evaluate(np.arange(100_000), np.arange(100_000))


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("option", ["against labels", "against scores", "weight", "by"])
def test_counts_give_the_long_table(classes, option):
    truth, predicted, shares = sample(classes, 60)
    counts = np.arange(60) % 4
    truth[0], predicted[4] = 7, 8  # Labels that are only in rows that never happened.
    column = {"weight": 1 + shares[:, 0], "against scores": shares[::-1, 0]}.get(option)
    if column is None or classes > 2:
        column = np.arange(60) % classes
    short, long = (
        evaluate(
            truth[rows], predicted[rows], shares[rows], count=n, **{option.split()[0]: column[rows]}
        ).to_dict()
        for rows, n in ((slice(None), counts), (np.repeat(np.arange(60), counts), None))
    )
    assert rounded(short) == rounded(long)


def rounded(result):
    return json.loads(json.dumps(result), parse_float=lambda text: round(float(text), 7))


def test_weighted_figures_follow_from_the_weighted_matrix():
    result = evaluate([0, 0, 1, 1], [0, 1, 1, 1], weight=[1, 2.5, 3, 4])
    assert result.to_dict()["confusion"]["weighted"] == [[1, 2.5], [0, 7]]
    assert (result.rows, values(result)["precision"]) == (4, 7 / 9.5)
    assert "FP 2.5" in str(result)


def test_each_of_many_classes_has_its_own_curve():
    truth, _predicted, shares = sample(4)
    for at, own in enumerate(evaluate(truth, y_score=shares).to_dict()["per_class"]):
        expected = peer.roc_auc_score(truth == at, shares[:, at])
        assert own["auc"]["value"] == pytest.approx(expected)
        assert peer.auc(own["roc"]["fpr"], own["roc"]["tpr"]) == pytest.approx(expected)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(60))
def test_extreme_weights_and_probabilities_give_sound_figures(seed):
    random = np.random.default_rng(seed)
    rows = 3 + seed % 12
    extremes = [0, 1e-300, 1e-17, 0.3, 0.3 + 1e-16, 0.3 + 1e-9, 0.7, 1 - 1e-16, 1]
    chances = random.choice(random.choice(extremes, 2 + seed % 5), rows)
    weights = 10.0 ** random.integers(-7, 7, rows) if seed % 2 else None
    truth, predicted = random.integers(2, size=(2, rows))
    result = evaluate(truth, predicted, chances, 1, weight=weights, lower_is_positive=seed % 3 == 0)
    json.dumps(result.to_dict(), allow_nan=False)
    for figure in result.metrics.values():
        assert figure.why if figure.value is None else figure.low <= figure.value <= figure.high
