import numpy as np
import pytest

from ramita import RamitaError, TreeClassifier
from ramita.explain import segments
from ramita.tree import Tally


@pytest.fixture(scope="module")
def rows():
    random = np.random.default_rng(0)
    x = random.integers(0, 5, 600)
    return {"x": x}, np.where(random.random(600) < np.array([1, 4, 0.5, 7, 2])[x] / 10, "yes", "no")


def fitted(rows, sample_weight=None, **options):
    model = TreeClassifier(search="greedy", prune="none", **options)
    return model.fit(*rows, sample_weight=sample_weight).tree_


@pytest.mark.parametrize("class_weight", [None, {"yes": 5}])
def test_the_figures_are_those_of_the_rows_in_each_leaf(rows, class_weight):
    weights = np.random.default_rng(1).random(600) + 0.5
    tree = fitted(rows, weights, class_weight=class_weight)
    leaves, bought = tree.apply(rows[0]), weights * (rows[1] == "yes")
    table, above = segments(tree), np.zeros(600, bool)
    for segment in table:
        inside = leaves == segment.leaf
        above |= inside
        rate = bought[inside].sum() / weights[inside].sum()
        assert segment.rows == inside.sum()
        assert segment.share == pytest.approx(weights[inside].sum() / weights.sum())
        assert segment.rate.low < segment.rate.value == pytest.approx(rate)
        assert segment.lift == pytest.approx(rate * weights.sum() / bought.sum())
        assert segment.captured == pytest.approx(bought[above].sum() / bought.sum())
    assert [each["rule"] for each in table.to_dict()[:2]] == ["2.5 < x <= 3.5", "0.5 < x <= 1.5"]
    assert not table.held_out


def test_other_rows_give_held_out_rates_and_may_leave_a_leaf_empty(rows):
    tree = fitted(rows)
    labels = np.array([1] * 81 + [0] * 182, np.int32)
    counts = tree.shape.totals(tree.apply({"x": [2] * 263}), labels, 2)
    first, *rest = table = segments(
        tree, Tally(rows=counts, weights=2 * counts, squares=4 * counts)
    )
    assert table.held_out
    assert (first.rate.low, first.rate.high) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert {(each.rows, each.rate.value, each.lift, each.captured) for each in rest} == {
        (0, None, None, 1)
    }


def test_three_classes_have_no_segments():
    with pytest.raises(RamitaError, match="two classes"):
        segments(fitted(({"x": [1, 2, 3]}, list("abc"))))
