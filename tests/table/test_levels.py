"""Ordered categories."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from ramita import RamitaError
from ramita.explain import Condition
from ramita.table import as_table
from ramita.table.levels import with_order
from ramita.tree import Subset
from ramita.tree.wording import condition_text

LEVELS = ("low", "mid", "high", "top")
CELLS = ["high", "low", None]


@pytest.mark.parametrize(
    "make",
    [
        lambda: pd.DataFrame({"a": pd.Categorical(CELLS, LEVELS, ordered=True)}),
        lambda: pl.DataFrame({"a": pl.Series(CELLS, dtype=pl.Enum(LEVELS))}),
        lambda: pa.table({"a": pa.DictionaryArray.from_arrays([2, 0, None], LEVELS, ordered=True)}),
        lambda: with_order(as_table({"a": CELLS}), {"A": "LOW, mid,High,top"}),
    ],
)
def test_an_order_is_kept_with_its_unseen_levels(make):
    column = as_table(make())["a"]
    assert (column.ordered, column.categories, column.values.tolist()) == (True, LEVELS, [2, 0, -1])


def test_a_plain_categorical_type_has_no_order():
    frames = (
        pd.DataFrame({"a": pd.Categorical(CELLS)}),
        pl.DataFrame({"a": CELLS}, {"a": pl.Categorical}),
    )
    assert not any(as_table(frame)["a"].ordered for frame in frames)


def test_numbers_can_be_levels():
    column = with_order(as_table({"a": [1.0, 3.0, np.nan]}), {"a": ["3", "2", "1"]})["a"]
    assert (column.categories, column.values.tolist()) == (
        (3, 2, 1),
        [2, 0, -1],
    )


@pytest.mark.parametrize(
    ("levels", "told"), [("low,mid", "lacks “high”"), ("low,high,Low", "twice")]
)
def test_an_order_has_each_label_once(levels, told):
    with pytest.raises(RamitaError, match=told):
        with_order(as_table({"a": CELLS}), {"a": levels})


def test_levels_are_worded_as_numbers_are():
    spec = with_order(as_table({"a": CELLS}), {"a": LEVELS})["a"].spec
    first, last = (Subset(spec, (LEVELS[:at], LEVELS[at:]), 0, 0, False) for at in (1, 3))
    assert [condition_text(first, branch) for branch in (0, 1)] == ["a <= low", "a > low"]
    assert str(Condition(spec).narrowed(first, 1).narrowed(last, 0)) == "low < a <= high"
