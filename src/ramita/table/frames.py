"""Columns from pandas, polars and Arrow, through narwhals."""

from collections.abc import Iterator
from typing import Any

import narwhals as nw
import numpy as np

from ramita.table.arrays import as_instants, column_of
from ramita.table.categories import recode, sorted_categories
from ramita.table.column import Column
from ramita.table.levels import in_order


def frame_of(data: object) -> "nw.DataFrame[Any] | None":
    """`data` as a dataframe whose names are texts, if it is one."""
    if nw.dependencies.is_pandas_dataframe(data):
        data = data.set_axis(range(data.shape[1]), axis=1)  # narwhals refuses repeated names.
    frame: Any = nw.from_native(data, pass_through=True)
    if isinstance(frame, nw.LazyFrame):
        return frame.collect()
    return frame if isinstance(frame, nw.DataFrame) else None


def series_of(data: object) -> "nw.Series[Any] | None":
    series: Any = nw.from_native(data, allow_series=True, pass_through=True)
    return series if isinstance(series, nw.Series) else None


def cells_by_column(frame: "nw.DataFrame[Any]") -> Iterator[Any]:
    """Each column, as a series or, where that is much cheaper, as a view of one array."""
    native = frame.to_native()
    if nw.dependencies.is_pandas_dataframe(native):
        dtypes = set(native.dtypes)
        if len(dtypes) == 1 and isinstance(dtype := dtypes.pop(), np.dtype) and dtype.kind in "fiu":
            return iter(list(native.to_numpy().T))
    return frame.iter_columns()


def column_of_series(name: str, series: "nw.Series[Any]", *, codes: bool = False) -> Column:
    dtype = series.dtype
    if dtype in (nw.Categorical, nw.Enum):
        return _from_categorical(name, series)
    if dtype == nw.String and not _holds_objects(series):
        return _from_text(name, series)
    if isinstance(dtype, nw.Datetime) and dtype.time_zone:
        local, instants = (
            column_of(name, each.dt.replace_time_zone(None).to_numpy())
            for each in (series, series.dt.convert_time_zone("UTC"))
        )
        return as_instants(local, instants.values)
    if dtype == nw.Time:
        return column_of(name, series.to_list(), codes=codes)
    if dtype.is_integer() and codes and series.null_count():
        return column_of(name, series.to_list(), codes=True)  # Floats would round long codes.
    if dtype.is_decimal():
        series = series.cast(nw.Float64)
    return column_of(name, series.to_numpy(), codes=codes)


def _holds_objects(series: "nw.Series[Any]") -> bool:
    """narwhals calls a pandas object column text after a look at its first cells only."""
    native = series.to_native()
    return nw.dependencies.is_pandas_series(native) and native.dtype == object


def _from_text(name: str, series: "nw.Series[Any]") -> Column:
    native = series.to_native()
    if nw.dependencies.is_pandas_series(native):
        codes, distinct = native.factorize()
        return sorted_categories(name, codes, distinct.tolist())
    labels = series.drop_nulls().unique().to_list()
    if not labels:
        return sorted_categories(name, np.full(len(series), -1), [])
    coded = series.replace_strict(labels, range(len(labels)), default=-1, return_dtype=nw.Int32)
    return sorted_categories(name, coded.fill_null(-1).to_numpy(), labels)


def _from_categorical(name: str, series: "nw.Series[Any]") -> Column:
    """An ordered type keeps its order. Others list categories as they came, so they are sorted."""
    native = series.to_native()
    if nw.dependencies.is_pandas_series(native) and hasattr(native, "cat"):
        declared = column_of(name, native.cat.categories.to_list(), codes=True)
        if declared.kind == "categorical":
            codes = native.cat.codes.to_numpy()
            labels = [declared.categories[code] for code in declared.values]
            if native.cat.ordered:
                return Column(
                    name, "categorical", codes.astype(np.int32), tuple(labels), ordered=True
                )
            return sorted_categories(name, codes, labels)
    column = column_of(name, series.to_list(), codes=True)
    if isinstance(dtype := series.dtype, nw.Enum) and column.kind == "categorical":
        order = [dtype.categories.index(str(label)) for label in column.categories]
        codes = recode(column.values, order)
        return Column(name, "categorical", codes, tuple(dtype.categories), ordered=True)
    if nw.is_ordered_categorical(series) and column.kind == "categorical":
        return in_order(column, series.to_arrow().dictionary.to_pylist())
    return column
