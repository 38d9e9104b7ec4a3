import pytest

from ramita.metrics import choose_positive, recommended_metric


@pytest.mark.parametrize(
    "labels",
    [
        ("Positivo", "Negativo"),
        ("POSITIVE", "negative"),
        ("+", "-"),
        ("HIV+", "HIV-"),
        ("tested_positive", "tested_negative"),
        ("Sí", "No"),
        ("Y", "N"),
        ("Reactivo", "No reactivo"),
        ("detectable", "undetectable"),
        ("Detected", "Not detected"),
        ("abnormal", "normal"),
        (1, -1),
    ],
)
def test_a_label_that_says_yes_is_positive_however_common(labels):
    assert choose_positive(labels, [90, 10]) == 0
    assert choose_positive(labels[::-1], [10, 90]) == 1


@pytest.mark.parametrize("labels", [("ok", "fraud"), ("ward 1", "ward 0"), ("65+", "18-64")])
def test_otherwise_the_rarer_is(labels):
    assert choose_positive(labels, [90, 10]) == 1


def test_f1_is_recommended_only_for_the_rare_class():
    assert recommended_metric([60, 40], 1) == "accuracy"
    assert recommended_metric([90, 10], 1) == "f1"
    assert recommended_metric([90, 10], 0) == "balanced_accuracy"
    assert recommended_metric([90, 10, 50], None) == "f1"
