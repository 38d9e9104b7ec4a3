import inspect
import math
import subprocess
import sys

import numpy as np
import pytest
import sklearn.metrics
from sklearn.exceptions import UndefinedMetricWarning

import ramita.metrics
from tests.metrics.sklearn_api.twins import Case, assert_twins

CASES = 100


def weighted(case):
    return {"sample_weight": case.weights}


def by_label(case):
    return weighted(case) | {
        "labels": case.labels,
        "pos_label": case.label,
        "average": case.pick(["binary", "micro", "macro", "weighted", None]),
        "zero_division": case.pick(["warn", 0, 1, np.nan]),
    }


def with_beta(case):
    return by_label(case) | {"beta": case.pick([0, 0.5, 1, 2, math.inf])}


def curve(case):
    options = {
        "pos_label": case.pick([None, case.label]),
        "drop_intermediate": case.pick([True, False]),
    }
    return case.scores, weighted(case) | options


def for_each_class(case):
    return case.shares if len(case.classes) > 2 else case.scores


def sorted_labels(case):
    return case.pick([None, np.sort(case.classes)])


OF_LABELS = {
    "confusion_matrix": lambda c: (
        weighted(c) | {"labels": c.labels, "normalize": c.pick([None, None, "true", "pred", "all"])}
    ),
    "accuracy_score": lambda c: weighted(c) | {"normalize": c.pick([True, False])},
    "balanced_accuracy_score": lambda c: weighted(c) | {"adjusted": c.pick([True, False])},
    "matthews_corrcoef": weighted,
    "cohen_kappa_score": lambda c: (
        weighted(c) | {"labels": c.labels, "weights": c.pick([None, "linear", "quadratic"])}
    ),
    "precision_score": by_label,
    "recall_score": by_label,
    "f1_score": by_label,
    "fbeta_score": with_beta,
    "precision_recall_fscore_support": with_beta,
    "classification_report": lambda c: (
        weighted(c)
        | {"labels": c.labels, "output_dict": True, "zero_division": c.pick([0, 1, np.nan])}
    ),
}
OF_SCORES = {
    "roc_curve": curve,
    "precision_recall_curve": curve,
    "roc_auc_score": lambda c: (
        for_each_class(c),
        weighted(c)
        | {
            "average": c.pick(["macro", "weighted", "micro", None]),
            "multi_class": c.pick(["ovr", "ovo"]),
            "max_fpr": c.pick([None, None, 0.3]) if c.rows > 8 else None,
            "labels": sorted_labels(c),
        },
    ),
    "average_precision_score": lambda c: (
        for_each_class(c),
        weighted(c)
        | {
            "average": c.pick(["macro", "weighted", "micro", "samples", None]),
            "pos_label": c.pick([1, c.label]),
        },
    ),
    "log_loss": lambda c: (
        c.pick([c.shares, c.scores]),
        weighted(c) | {"labels": sorted_labels(c), "normalize": c.pick([True, False])},
    ),
    "brier_score_loss": lambda c: (
        c.pick([c.shares, c.scores]),
        weighted(c)
        | {
            "labels": sorted_labels(c),
            "pos_label": c.pick([None, c.label]),
            "scale_by_half": c.pick(["auto", True, False]),
        },
    ),
}


@pytest.mark.parametrize("name", OF_LABELS)
def test_metrics_of_labels(name):
    cases = map(Case, range(CASES))
    answered = sum(assert_twins(name, c.y_true, c.y_pred, **OF_LABELS[name](c)) for c in cases)
    assert answered > CASES / 2


@pytest.mark.parametrize("name", OF_SCORES)
def test_metrics_of_scores(name):
    answered = 0
    for case in map(Case, range(2 * CASES)):
        scores, options = OF_SCORES[name](case)
        answered += assert_twins(name, case.y_true, scores, **options)
    assert answered > CASES / 2


@pytest.mark.parametrize("multi_class", ["ovr", "ovo"])
@pytest.mark.parametrize("average", ["macro", "weighted"])
def test_auc_of_unequal_classes(multi_class, average):
    random = np.random.default_rng(0)
    y = random.choice(4, 300, p=[0.6, 0.25, 0.1, 0.05])
    shares = random.integers(1, 6, (300, 4)) + np.eye(4)[y] * [1, 0, 3, 2]
    shares /= shares.sum(axis=1, keepdims=True)
    assert assert_twins("roc_auc_score", y, shares, multi_class=multi_class, average=average)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"digits": 4},
        {"labels": [2, 0]},
        {"target_names": ["a name longer than the headings", "b", "c"]},
        {"sample_weight": [1, 2, 3, 1, 1, 2]},
        {"sample_weight": [0.5, 2, 3, 1, 1, 2]},
    ],
)
def test_report_text_is_the_same_to_the_character(options):
    assert assert_twins("classification_report", [0, 1, 2, 2, 1, 0], [0, 2, 2, 1, 1, 0], **options)


@pytest.mark.parametrize("x", [[0, 0.2, 0.2, 1], [3, 2, 1, 0], [0, 2, 1, 3]])
def test_area_under_any_curve(x):
    assert assert_twins("auc", x, [0, 0.5, -0.7, 1]) == (x != [0, 2, 1, 3])


@pytest.mark.parametrize("name", [*OF_LABELS, *OF_SCORES, "auc"])
def test_signatures(name):
    def shape(module):
        parameters = inspect.signature(getattr(module, name)).parameters.values()
        return [(each.name, each.kind, repr(each.default)) for each in parameters]

    assert shape(ramita.metrics) == shape(sklearn.metrics)


@pytest.mark.parametrize("name", ["log_loss", "brier_score_loss"])
@pytest.mark.parametrize("classes", [2, 3])
def test_true_labels_as_a_column_for_each_class(name, classes):
    shares = np.random.default_rng(0).dirichlet(np.ones(classes), 4)
    marks = np.eye(classes)[[0, 1, 1, 0]]
    assert assert_twins(name, marks, shares)
    with pytest.raises(ramita.RamitaError, match="multilabel"):
        getattr(ramita.metrics, name)(np.ones((4, classes)), shares)


def test_what_scikit_learn_refuses_is_refused():
    assert not assert_twins("cohen_kappa_score", [0, 0], [0, 0], replace_undefined_by=2)
    assert not assert_twins("auc", [[0, 1], [2, 3]], [[0, 1], [2, 3]])


@pytest.mark.parametrize("name", ["confusion_matrix", "precision_recall_fscore_support"])
def test_text_labels_for_numbers_are_refused(name):
    with pytest.raises(ramita.RamitaError, match="mix text"):
        getattr(ramita.metrics, name)([0, 1], [0, 1], labels=["0", "1"])


def test_a_filter_for_scikit_learns_warning_catches_ours_at_the_callers_line():
    with pytest.warns(UndefinedMetricWarning, match="Precision is ill-defined") as caught:
        assert ramita.metrics.precision_score([0, 1], [0, 0]) == 0
    assert [warning.filename for warning in caught] == [__file__]


def test_metrics_do_not_load_scikit_learn():
    program = (
        "import sys, ramita.metrics as m; m.f1_score([0, 1], [0, 0]); print(m.evaluate([0], [1]));"
        "sys.exit(any(name in sys.modules for name in ('sklearn', 'scipy.stats', 'pandas')))"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True).returncode == 0
