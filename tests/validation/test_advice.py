"""Each piece of advice is typed as it was printed, on a table that gets it, and must help."""

import ast
import re

import numpy as np

import ramita

QUICK = {"search": "greedy", "folds": 4, "repeats": 1}


def before_and_after(table, keyword, **options):
    before = ramita.learn(table, "y", **QUICK | options)
    advice = before.validation.verdict.advice
    typed = re.search(rf'{keyword}=("[^"]*"|\d+(?:\.\d+)?)', advice)
    assert typed, advice
    return before, ramita.learn(
        table, "y", **QUICK | options | {keyword: ast.literal_eval(typed[1])}
    )


def figure(study, metric):
    return study.validation.metrics[metric].value


def test_a_larger_size():
    x, z = np.random.default_rng(0).random((2, 800))
    table = {"x": x, "z": z, "y": np.where(x < 0.5, z < 0.2, z < 0.8)}
    before, after = before_and_after(table, "leaves", leaves=2)
    assert figure(after, "accuracy") > figure(before, "accuracy") + 0.1


def test_a_smaller_size():
    x, noise, flip = np.random.default_rng(0).random((3, 400))
    table = {"x": x, "noise": noise, "y": (x < 0.5) ^ (flip < 0.2)}
    before, after = before_and_after(table, "leaves", prune="none")
    assert [each.validation.verdict.code for each in (before, after)] == ["overfits", "generalises"]
    assert figure(after, "accuracy") > figure(before, "accuracy")


def test_judging_on_the_future():
    days = np.arange(600)
    table = {
        "seen": np.datetime64("2024-01-01") + days,
        "noise": np.random.default_rng(0).random(600),
        "y": days // 50 % 2,
    }
    before, after = before_and_after(table, "time")
    assert 'time="seen"' in next(
        str(note) for note in before.notes if note.code == "leaking_column"
    )
    assert (figure(before, "auc") > 0.9, after.validation.verdict.code) == (True, "no_signal")


def test_pooling_grades():
    rng = np.random.default_rng(0)
    x = rng.random(500)
    table = {"x": x, "y": np.where(x + rng.normal(0, 0.1, 500) < 0.5, 0, rng.integers(1, 4, 500))}
    before, after = before_and_after(table, "positive")
    assert 'positive="1,2,3"' in before.validation.verdict.advice
    assert figure(after, "kappa") > figure(before, "kappa") + 0.2


def test_finding_more_of_a_class():
    rng = np.random.default_rng(0)
    band = rng.choice(3, 3000, p=[0.6, 0.3, 0.1])
    table = {"band": band, "y": rng.random(3000) < np.array([0.15, 0.46, 0.9])[band]}
    before, after = before_and_after(table, "metric", prune="none")
    assert figure(after, "recall") > figure(before, "recall") + 0.2


def test_a_test_table_of_another_kind_is_not_called_overfitting():
    x, noise, flip = np.random.default_rng(0).random((3, 800))
    table = {"x": x, "noise": noise, "y": (x < 0.5) ^ (flip < 0.15)}
    ours, like = ({name: each[half::2] for name, each in table.items()} for half in (0, 1))
    unlike = like | {"y": like["noise"] < 0.5}

    def study(test, **options):
        return ramita.learn(ours, "y", test=test, **QUICK | options)

    studies = study(unlike), study(like), study(like, prune="none")
    codes = [each.validation.verdict.code for each in studies]
    assert codes == ["shifted", "generalises", "overfits"]
    assert ramita.check(studies[0].tree, unlike).status == "degraded"


def test_a_threshold_of_ones_own_gets_a_better_one():
    x, luck = np.random.default_rng(0).random((2, 900))
    table = {"x": x, "y": luck < np.select([x < 0.5, x < 0.9], [0.05, 0.65], 0.95)}
    before, after = before_and_after(table, "threshold", threshold=0.85, leaves=3)
    assert figure(after, "balanced_accuracy") > figure(before, "balanced_accuracy") + 0.1


def test_rows_that_costs_give_up_are_not_held_against_the_tree():
    x, luck = np.random.default_rng(0).random((2, 600))
    table = {"x": x, "y": np.where(luck < np.where(x < 0.25, 0.02, 0.5), "yes", "no")}
    verdict = ramita.learn(table, "y", costs={("yes", "no"): 5}, **QUICK).validation.verdict
    assert (verdict.code, "misses" in verdict.advice) == ("generalises", False)
