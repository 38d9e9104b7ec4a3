import subprocess
import sys
from datetime import date, datetime, time, timedelta

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy import sparse

from ramita import RamitaError
from ramita.table import as_table, encode_labels
from ramita.table.moments import iso_date

CELLS = {
    "size": [1.5, None, 3.0],
    "colour": ["red", "blue", None],
    "ok": [True, None, False],
    "day": [date(2020, 1, 2), None, date(1969, 12, 31)],
    "code": [7, None, 3],
}
FORMS = {
    "dict": lambda: CELLS,
    "dicts": lambda: pl.DataFrame(CELLS).to_dicts(),
    "pandas": lambda: pd.DataFrame(CELLS),
    "pandas objects": lambda: pd.DataFrame(CELLS, dtype=object),
    "pandas nullable": lambda: pd.DataFrame(CELLS).convert_dtypes(),
    "pandas categories": lambda: pd.DataFrame(CELLS).astype({"colour": "category"}),
    "pandas arrow": lambda: pa.table(CELLS).to_pandas(types_mapper=pd.ArrowDtype),
    "polars": lambda: pl.DataFrame(CELLS),
    "polars nan": lambda: pl.DataFrame(CELLS).with_columns(pl.col("size").fill_null(np.nan)),
    "polars categories": lambda: pl.DataFrame(CELLS).cast({"colour": pl.Categorical}),
    "polars lazy": lambda: pl.LazyFrame(CELLS),
    "arrow": lambda: pa.table(CELLS),
    "arrow categories": lambda: pa.table(
        {**CELLS, "colour": pa.array(CELLS["colour"]).dictionary_encode()}
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_container_gives_the_same_table(form):
    table = as_table(FORMS[form](), categorical=["code"])
    assert table.names == tuple(CELLS)
    np.testing.assert_array_equal(table["size"].values, [1.5, np.nan, 3])
    np.testing.assert_array_equal(table["day"].values, [1577923200, np.nan, -86400])
    assert table["day"].kind == "date"
    assert repr([table[name].categories for name in ("colour", "ok", "code")]) == repr(
        [("blue", "red"), (False, True), (3, 7)]
    )
    for name in ("colour", "ok", "code"):
        assert np.asarray(table[name]).tolist() == CELLS[name]


def test_a_float_array_is_not_copied():
    array = np.arange(6.0).reshape(3, 2)
    table = as_table(array)
    assert (table.names, table.named) == (("x0", "x1"), False)
    assert np.shares_memory(table["x1"].values, array)


def test_rows_and_one_row():
    table = as_table([[1, "b"], [2.5, "a"]])
    assert [column.kind for column in table.columns] == ["numeric", "categorical"]
    assert len(as_table({"a": 1, "b": "x", "c": datetime(2020, 1, 1)})) == 1


def test_names_that_are_not_text_or_repeat():
    assert as_table(pd.DataFrame([[1, 2, 3]], columns=[2020, "a", "a"])).names == (
        "2020",
        "a",
        "a_2",
    )
    assert not as_table(pd.DataFrame([[1, 2]])).named


def test_a_declared_order_is_kept():
    order = ("low", "mid", "high")
    frames = [
        pd.DataFrame({"a": pd.Categorical(["high", "low"], order, ordered=True)}),
        pl.DataFrame({"a": pl.Series(["high", "low"], dtype=pl.Enum(order))}),
    ]
    for frame in frames:
        column = as_table(frame)["a"]
        assert (column.categories, column.values.tolist()) == (order, [2, 0])


def test_a_mixed_column_keeps_its_labels():
    assert as_table(pd.DataFrame({"a": ["x", 2, np.nan, 1]}))["a"].categories == (1, 2, "x")


@pytest.mark.parametrize(
    ("y", "classes", "codes"),
    [
        (np.array([5, -2, 5]), (-2, 5), [1, 0, 1]),
        (np.array([127, -128], dtype=np.int8), (-128, 127), [1, 0]),
        (np.array([2**62 + 1, 0]), (0, 2**62 + 1), [1, 0]),
        ([1.0, np.nan, 0.0], (0, 1), [1, -1, 0]),
        ([0.5, 1.0], (0.5, 1.0), [0, 1]),
        (np.array([True, False]), (False, True), [1, 0]),
        (pd.Series(["b", None, "a"]), ("a", "b"), [1, -1, 0]),
        (pd.Categorical(["b", "a"], ["z", "b", "a"]), ("a", "b"), [1, 0]),
        (pl.Series([3, None, 1]), (1, 3), [1, -1, 0]),
        (pa.array(["b", "a"]), ("a", "b"), [1, 0]),
        ([], (), []),
    ],
)
def test_labels(y, classes, codes):
    column = encode_labels(y)
    assert (repr(column.categories), column.values.tolist()) == (repr(classes), codes)


@pytest.mark.parametrize(
    "data",
    [[1, 2], np.zeros(3), [[1], [1, 2]], {"a": [1], "b": [1, 2]}, [[{}]], np.array([[1j]]), None],
)
def test_what_is_not_a_table_is_refused(data):
    with pytest.raises(RamitaError):
        as_table(data)


def test_arrays_need_no_dataframe_library():
    code = (
        "import sys; from ramita.table import as_table; as_table({'a': 'x', 'b': 1});"
        "assert not {'polars', 'narwhals', 'pandas'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_sparse_matrix_is_made_dense_if_it_fits():
    assert as_table(sparse.csr_array([[0, 2], [3, 0]]))["x1"].values.tolist() == [2, 0]
    with pytest.raises(RamitaError, match="too many"):
        as_table(sparse.coo_array((10**6, 10**6)))


def test_times_are_seconds():
    table = as_table({"at": [time(15, 30), None], "took": [timedelta(hours=30), None]})
    assert [(c.reading.time, c.values[0]) for c in table.columns] == [
        ("clock", 55_800),
        ("duration", 108_000),
    ]


def test_the_last_date_can_be_printed():
    assert iso_date(as_table({"end": [datetime.max]})["end"].values[0]) == "9999-12-31 23:59:59"
