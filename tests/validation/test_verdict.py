import numpy as np
import pytest

from ramita.metrics import Answers, evaluate_counts, evaluate_folds
from ramita.validation import judge
from ramita.validation.standing import Circumstances


def verdict(train, held_out):
    return judge(*(evaluate_counts(["no", "yes"], counts) for counts in (train, held_out)))


@pytest.mark.parametrize(
    ("train", "held_out", "code"),
    [
        ([[10, 0], [0, 10]], [[5, 5], [5, 5]], "too_little_data"),
        ([[995, 0], [0, 5]], [[995, 0], [0, 5]], "too_little_data"),
        ([[500, 0], [0, 500]], [[400, 100], [100, 400]], "overfits"),
        ([[500, 0], [0, 500]], [[250, 250], [250, 250]], "overfits"),
        ([[260, 240], [240, 260]], [[255, 245], [245, 255]], "no_signal"),
        ([[900, 0], [100, 0]], [[900, 0], [100, 0]], "no_signal"),
        ([[420, 80], [80, 420]], [[400, 100], [100, 400]], "generalises"),
    ],
)
def test_the_first_verdict_that_applies(train, held_out, code):
    assert verdict(train, held_out).code == code


def test_a_gap_must_clear_its_interval():
    train = [[92, 8], [8, 92]]
    assert verdict(train, [[16, 4], [4, 16]]).code == "generalises"
    assert verdict(train, [[1600, 400], [400, 1600]]).code == "overfits"


def test_memorising_a_rare_class_is_overfitting_though_accuracy_holds():
    assert verdict([[9900, 0], [0, 100]], [[9850, 50], [70, 30]]).code == "overfits"


def test_the_advice_names_a_class_that_is_mostly_missed():
    counts = [[850, 50], [60, 40]]
    assert "misses many “yes” rows" in verdict(counts, counts).advice


def ranked(leaves, decisions, **terms):
    """The figures of leaves with so many rows of each class."""
    counts = np.array(leaves)
    answers = Answers.of_leaves(counts, np.array(decisions), counts / counts.sum(1, keepdims=True))
    return evaluate_folds([[answers]], ["no", "yes"], **terms)


RISKS = [[1960, 40], [650, 350]]


@pytest.mark.parametrize(
    ("decisions", "aim", "miss", "code"),
    [
        ([0, 0], None, None, "no_gain"),
        ([0, 1], "f1", None, "generalises"),
        ([1, 1], "f1", None, "no_gain"),
        ([1, 1], "recall", None, "no_gain"),
        ([0, 0], "auc", None, "generalises"),
        ([0, 1], "cost", 10, "generalises"),
        ([0, 1], "cost", 100, "no_gain"),
    ],
)
def test_answers_must_beat_the_best_blanket_answer_on_the_aim(decisions, aim, miss, code):
    figures = ranked(RISKS, decisions, costs=miss and {("yes", "no"): miss})
    assert judge(figures, figures, aim).code == code


def test_no_signal_is_not_said_where_another_size_ranks():
    lone = ranked([[2610, 390]], [0])
    assert judge(lone, lone).code == "no_signal"
    found = judge(lone, lone, None, Circumstances(leaves=1, sizes={2: ranked(RISKS, [0, 0])}))
    assert (found.code, "leaves=2" in found.advice) == ("no_gain", True)


def test_a_lone_leaf_cannot_overfit():
    train, unlucky = ranked([[280, 320]], [1]), ranked([[80, 20]], [1])
    assert judge(train, unlucky, None, Circumstances(leaves=1)).code == "no_signal"


def test_a_drop_within_the_interval_is_not_hidden():
    found = verdict([[91, 9], [9, 91]], [[15, 5], [4, 16]])
    assert found.code == "generalises"
    assert "On the training rows it is 91.0%, which is too good" in found.reason


def test_the_headline_is_about_the_rare_class_though_the_common_one_is_positive():
    counts = [[120, 180], [100, 600]]
    found = verdict(counts, counts)
    assert "40% of the “no” rows" in found.reason
    assert "F1" not in found.reason
    assert "“no”" in found.advice
