import numpy as np
import pytest

from ramita import RamitaError, evaluate


def scored(seed, separation, groups=3, rows=450):
    random = np.random.default_rng(seed)
    truth, group = random.integers(2, size=rows), random.integers(groups, size=rows)
    return truth, random.normal(truth * np.array(separation)[group]), group


def test_each_group_is_judged_at_the_threshold_of_the_whole():
    truth, scores, group = scored(0, [2, 2, 0.3])
    result = evaluate(truth, y_score=scores, by=group)
    assert list(result.to_dict()["by"]) == ["0", "1", "2"]
    for name, own in result.by.items():
        rows = group == int(name)
        alone = evaluate(truth[rows], y_score=scores[rows], threshold=result.threshold)
        assert own.to_dict() == alone.to_dict()
    assert any("AUC" in each and each.endswith("“2”.") for each in result.differences)


def test_groups_that_are_alike_are_seldom_said_to_differ():
    trials = (scored(seed, [1.5] * 3) for seed in range(60))
    said = [evaluate(y, 1 * (s > 0.75), s, by=group).differences[0] for y, s, group in trials]
    assert sum("clearly differ" in each for each in said) <= 5


def test_a_group_of_one_class_keeps_the_labels_of_the_whole():
    own = evaluate([0, 0, 1, 0], [0, 1, 1, 0], by=list("aabb")).by["a"]
    assert (own.labels, own.positive, own.metrics["recall"].value) == ((0, 1), 1, None)


def test_too_many_groups():
    with pytest.raises(RamitaError, match="at most 100"):
        evaluate([0, 1] * 60, [0, 1] * 60, by=range(120))
