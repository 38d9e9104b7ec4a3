"""One column from a numpy array or from Python objects."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ramita.errors import RamitaError
from ramita.messages import _
from ramita.table.categories import numbers_as_categories, sorted_categories
from ramita.table.column import Column, Label
from ramita.table.moments import as_seconds, iso_text
from ramita.table.reading import Reading

_DURATION, _CLOCK, _INSTANTS = Reading(time="duration"), Reading(time="clock"), Reading(zone="UTC")


def column_of(name: str, cells: NDArray[Any] | Sequence[Any], *, codes: bool = False) -> Column:
    """Type `cells` by what they are in Python. With `codes`, numbers are labels."""
    if not isinstance(cells, np.ndarray):
        return _from_objects(name, cells, codes)
    if isinstance(cells, np.ma.MaskedArray):
        return _from_objects(name, cells.tolist(), codes)
    match cells.dtype.kind:
        case "f" | "i" | "u" if codes:
            return numbers_as_categories(name, cells)
        case "f" | "i" | "u":
            return Column(name, "numeric", cells.astype(np.float64, copy=False))
        case "b":
            coded = numbers_as_categories(name, cells.view(np.uint8))
            return Column(name, "categorical", coded.values, tuple(map(bool, coded.categories)))
        case "M":
            return Column(name, "date", (cells - np.datetime64(0, "s")) / np.timedelta64(1, "s"))
        case "m":
            return Column(name, "numeric", cells / np.timedelta64(1, "s"), reading=_DURATION)
        case "c":
            raise RamitaError(_("Complex data not supported: see column “{name}”.", name=name))
    return _from_objects(name, cells.tolist(), codes)


def _from_objects(name: str, cells: Sequence[Any], codes: bool) -> Column:
    if not codes and set(map(type, cells)) <= {float, int, type(None)}:
        return Column(name, "numeric", np.array(cells, dtype=np.float64))
    try:
        position = {cell: at for at, cell in enumerate(dict.fromkeys(cells))}
    except TypeError as error:
        raise _NotACellError(
            _("Column “{name}” has a cell that is not text, a number or a date.", name=name)
        ) from error
    rows = np.fromiter(map(position.__getitem__, cells), np.int32, len(cells))
    distinct = [_plain(cell) for cell in position]
    kinds = {type(cell) for cell in distinct if cell is not None}
    if kinds == {datetime}:
        return _dates(name, distinct).take(rows)
    if kinds and kinds <= {time, timedelta}:
        return _times(name, distinct, _CLOCK if kinds == {time} else _DURATION).take(rows)
    if kinds <= {int, float} and not (codes and kinds == {int}):
        return column_of(name, np.array(distinct, dtype=np.float64)[rows], codes=codes)
    return sorted_categories(name, rows, [_label(cell) for cell in distinct])


def _dates(name: str, dates: Sequence[datetime | None]) -> Column:
    local = [None if cell is None else as_seconds(cell.replace(tzinfo=None)) for cell in dates]
    column = Column(name, "date", np.array(local, dtype=np.float64))
    if not any(cell.tzinfo for cell in dates if cell):
        return column
    instants = np.array([None if cell is None else as_seconds(cell) for cell in dates], np.float64)
    return as_instants(column, instants)


def as_instants(local: Column, instants: NDArray[np.float64]) -> Column:
    return replace(local, values=instants, reading=_INSTANTS, wall_clock=local.values)


def _times(name: str, times: Sequence[time | timedelta | None], reading: Reading) -> Column:
    def seconds(cell: time | timedelta) -> float:
        if isinstance(cell, timedelta):
            return cell.total_seconds()
        return cell.hour * 3600 + cell.minute * 60 + cell.second + cell.microsecond / 1e6

    values = np.array([None if cell is None else seconds(cell) for cell in times], np.float64)
    labels = sorted_categories(name, np.arange(len(times)), list(map(_label, times)))
    return Column(name, "numeric", values, reading=reading, as_labels=labels)


class _NotACellError(RamitaError, TypeError):
    """A list or a dict where a cell should be. scikit-learn expects a `TypeError`."""


def _plain(cell: object) -> Any:
    """`cell` as a built-in text, number, truth value, datetime or time; `None` if it is missing."""
    if isinstance(cell, np.datetime64 | np.timedelta64):
        cell = cell.astype(f"{cell.dtype.char}8[us]")
    if isinstance(cell, np.generic):
        cell = cell.item()
    if cell is None or type(cell).__name__ in ("NAType", "NaTType"):
        return None
    if isinstance(cell, bool):
        return cell
    if isinstance(cell, int):
        return int(cell)
    if isinstance(cell, Real | Decimal):
        return float(cell) if cell == cell else None
    if isinstance(cell, date | time | timedelta):
        return _plain_moment(cell)
    return cell.decode(errors="replace") if isinstance(cell, bytes) else str(cell)


def _plain_moment(cell: date | time | timedelta) -> datetime | time | timedelta:
    if isinstance(cell, datetime):
        offset = cell.utcoffset()
        zone = None if offset is None else timezone(offset)
        return datetime.combine(cell.date(), cell.time(), zone)
    if isinstance(cell, date):
        return datetime(cell.year, cell.month, cell.day)
    return cell if isinstance(cell, time) else timedelta(seconds=cell.total_seconds())


def _label(cell: Label | datetime | time | timedelta | None) -> Label | None:
    if isinstance(cell, datetime):
        return iso_text(cell.replace(tzinfo=None))
    return str(cell) if isinstance(cell, time | timedelta) else cell
