"""Tables and labels from whatever a program has at hand."""

import math
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from numbers import Integral
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ramita.errors import RamitaError
from ramita.messages import _
from ramita.table.arrays import column_of
from ramita.table.categories import FEW_LABELS, as_categorical, sorted_categories, without_unused
from ramita.table.column import Column
from ramita.table.matching import find_columns
from ramita.table.names import distinct_names
from ramita.table.table import Table

Codes = Iterable[str | int] | str | int | None
_LONG_INTEGER = 2**53
_MOST_CELLS_FROM_SPARSE = 500_000_000


def as_table(data: Any, categorical: Codes = None) -> Table:
    """A Table from a Table, an array, a list of rows, a dict, a list of dicts or a dataframe.

    A dict of scalars is one row. `categorical` gives the names or positions of the columns whose
    numbers are codes. The columns of a float64 array are views of it. Text is kept as it is,
    unless it has more than 20 different values and a file's would be read as numbers or dates.
    """
    if isinstance(data, Table):
        codes = positions_of(categorical, data.names)
        if not codes:
            return data
        columns = (as_categorical(c) if at in codes else c for at, c in enumerate(data.columns))
        return replace(data, columns=tuple(columns))
    given, cells, rows = _split_into_columns(data)
    names = distinct_names(given) if given else [f"x{at}" for at in range(len(cells))]
    codes = positions_of(categorical, names)
    typed, notes = [], []
    for at, each in enumerate(cells):
        column = _column(names[at], each, codes=at in codes)
        if column.categories and at not in codes and _may_hide_quantities(column, each):
            from ramita.table.retyping import quantities_from_text

            column, more = quantities_from_text(column)
            notes += more
        typed.append(column)
    return Table(tuple(typed), rows, named=bool(given), notes=tuple(notes))


def encode_labels(y: Any) -> Column:
    """The labels `y` as a categorical column of the classes present, sorted; -1 where missing.

    Numbers come back as ints where all are whole.
    """
    if isinstance(y, Table) and len(y.columns) == 1:
        y = y.columns[0]
    name = getattr(y, "name", None)
    if (
        isinstance(y, Column)
        and y.as_labels is not None
        and y.as_labels.missing.sum() < y.missing.sum()
    ):
        y = replace(y, as_labels=None)  # The reader has said that those cells are missing.
    column = without_unused(_column(name if name and isinstance(name, str) else "y", y, codes=True))
    ordered = sorted_categories(column.name, column.values[:0], column.categories)
    if ordered.categories != column.categories:
        ordered = sorted_categories(column.name, column.values, column.categories)
        column = replace(ordered, reading=column.reading)
    return replace(column, ordered=False)


def positions_of(wanted: Codes, names: Sequence[str]) -> set[int]:
    """Where the columns `wanted`, given by name or by position, are among `names`."""
    if wanted is None:
        return set()
    positions: set[int] = set()
    for item in [wanted] if isinstance(wanted, str | Integral | int) else wanted:
        if isinstance(item, bool | np.bool_):
            raise RamitaError(_("Give columns by name or position, not as true or false."))
        if not isinstance(item, Integral):
            positions.update(map(names.index, find_columns(names, item)))
        elif -len(names) <= int(item) < len(names):
            positions.add(int(item) % len(names))
        else:
            raise RamitaError(
                _("There is no column {at}: the table has {count:,}.", at=item, count=len(names))
            )
    return positions


def _column(name: str, cells: Any, *, codes: bool) -> Column:
    if isinstance(cells, Column):
        column = replace(cells, name=name)
    elif isinstance(cells, np.ndarray):
        column = column_of(name, _flat(name, cells), codes=codes)
    elif isinstance(cells, list | tuple | range):
        column = column_of(name, cells, codes=codes)
    else:
        from ramita.table import frames

        if (series := frames.series_of(cells)) is not None:
            column = frames.column_of_series(name, series, codes=codes)
        else:
            column = column_of(name, _flat(name, np.asarray(cells)), codes=codes)
    if codes:
        return as_categorical(column)
    if column.kind == "numeric" and _has_long_integers(column, cells):
        return replace(column, as_labels=_column(name, cells, codes=True))
    return column


def _has_long_integers(column: Column, cells: Any) -> bool:
    """Whether floats have rounded some of the cells, which may turn out to be codes."""
    dtype = getattr(cells, "dtype", "")
    name = dtype.type.__name__ if isinstance(dtype, np.dtype) else str(dtype)  # Numpy's is slow.
    is_float = name.lower().startswith("float")
    if isinstance(cells, Column) or is_float or column.reading.time:
        return False
    return bool(np.fmax.reduce(np.abs(column.values), initial=0) >= _LONG_INTEGER)


def _may_hide_quantities(column: Column, cells: Any) -> bool:
    """Whether labels that no type declares as such are many, and have digits."""
    if len(column.categories) <= FEW_LABELS or isinstance(cells, Column):
        return False
    declared = str(getattr(cells, "dtype", "")).lower().startswith(("categor", "enum"))
    sample = column.categories[:: len(column.categories) // FEW_LABELS]
    with_digits = sum(any(map(str.isdigit, str(label)[:40])) for label in sample)
    return not declared and with_digits > len(sample) / 4


def _flat(name: str, cells: NDArray[Any]) -> NDArray[Any]:
    if cells.ndim == 2 and cells.shape[1] == 1:
        return cells[:, 0]
    if cells.ndim != 1:
        raise RamitaError(_("“{name}” must be one column, with one cell for each row.", name=name))
    return cells


def _split_into_columns(data: Any) -> tuple[list[str], Sequence[Any], int]:
    """The names (none if positions count), each column's cells, and the number of rows."""
    if isinstance(data, np.ndarray):
        return _split_array(data)
    if isinstance(data, str | PathLike):
        raise RamitaError(_("Expected rows, not a text. To read a file, use ramita.read_table."))
    if hasattr(type(data), "toarray"):
        return _split_array(_dense(data))
    if isinstance(data, Mapping):
        return _split_dict(data)
    if isinstance(data, list | tuple):
        return _split_rows(data)
    from ramita.table import frames

    if (frame := frames.frame_of(data)) is None:
        is_pandas_row = hasattr(data, "iloc") and all(isinstance(key, str) for key in data.index)
        if is_pandas_row:
            return _split_dict(data.to_dict())
        return _split_array(np.asarray(data))
    names = list(data.columns) if hasattr(data, "iloc") else frame.columns
    by_position = names == list(range(len(names)))
    cells = list(frames.cells_by_column(frame))
    return [] if by_position else list(map(str, names)), cells, len(frame)


def _dense(sparse: Any) -> NDArray[Any]:
    cells = math.prod(sparse.shape)
    if cells <= _MOST_CELLS_FROM_SPARSE:
        with suppress(MemoryError):
            return np.asarray(sparse.toarray())
    raise RamitaError(
        _(
            "Sparse data is made dense, and {cells:,} cells are too many for that. "
            "Use fewer rows or columns.",
            cells=cells,
        )
    )


def _split_array(array: NDArray[Any]) -> tuple[list[str], Sequence[Any], int]:
    if array.dtype.names and array.ndim == 1:
        return list(array.dtype.names), [array[name] for name in array.dtype.names], len(array)
    if array.ndim != 2:
        raise RamitaError(
            _(
                "Expected a table of rows and columns, not {count} dimensions. "
                "Reshape your data: one row is [[a, b]], one column is [[a], [b]].",
                count=array.ndim,
            )
        )
    if isinstance(array, np.matrix):
        array = np.asarray(array)
    return [], list(array.T), len(array)


def _split_dict(data: Mapping[Any, Any]) -> tuple[list[str], Sequence[Any], int]:
    names = list(map(str, data))
    if not any(map(_is_column, data.values())):
        return names, [[cell] for cell in data.values()], 1
    lengths = [len(cells) if _is_column(cells) else 1 for cells in data.values()]
    rows = max(lengths)
    for name, length in zip(names, lengths, strict=True):
        if length != rows:
            raise RamitaError(
                _(
                    "Columns must be equally long: “{name}” has length {length:,}, not {rows:,}.",
                    name=name,
                    length=length,
                    rows=rows,
                )
            )
    return names, [cells if _is_column(cells) else [cells] for cells in data.values()], rows


def _is_column(cells: object) -> bool:
    return hasattr(cells, "__len__") and not isinstance(cells, str | bytes | Mapping)


def _split_rows(rows: Sequence[Any]) -> tuple[list[str], Sequence[Any], int]:
    if rows and all(isinstance(row, Mapping) for row in rows):
        keys = list(dict.fromkeys(key for row in rows for key in row))
        return list(map(str, keys)), [[row.get(key) for row in rows] for key in keys], len(rows)
    if not rows or not all(map(_is_column, rows)):
        return _split_array(np.empty(len(rows)))
    for at, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise RamitaError(
                _(
                    "Rows must be equally long: row {row} has length {length:,}, not {first:,}.",
                    row=at + 1,
                    length=len(row),
                    first=len(rows[0]),
                )
            )
    return [], list(zip(*rows, strict=True)), len(rows)
