"""Bars against counting the rows one by one."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from ramita.app.histograms import bars_of
from ramita.table import Column

numbers = st.floats(allow_subnormal=False) | st.integers(-50, 50).map(float)


@given(st.lists(st.tuples(numbers, st.integers(0, 2)), min_size=1, max_size=30))
def test_each_known_value_is_in_the_bar_between_its_edges(rows):
    values, labels = map(np.array, zip(*rows, strict=True))
    classes = Column("y", "categorical", labels.astype(np.int32), ("a", "b", "c"))
    bars = bars_of(Column("x", "numeric", values), 8, classes)
    known = [(value, label) for value, label in rows if np.isfinite(value)]
    if not known:
        assert bars is None
        return
    expected = np.zeros_like(bars.counts)
    for value, label in known:
        expected[sum(edge < value for edge in bars.edges[1:-1]), label] += 1
        assert 0 <= bars.place(value) <= 1
    assert len(expected) <= 8
    assert (bars.counts == expected).all()


def test_labels_come_commonest_first_and_levels_in_their_order():
    codes = np.array([2, 2, 2, 0, 1, 1, -1], np.int32)
    bars = bars_of(Column("x", "categorical", codes, ("a", "b", "c", "d")), 2)
    assert (bars.labels, bars.counts.tolist(), bars.unlisted) == (["c", "b"], [[3], [2]], 1)
    levels = Column("x", "categorical", codes, ("a", "b", "c"), ordered=True)
    assert bars_of(levels, 3).labels == ["a", "b", "c"]
