"""Arrow's columns as typed columns, and as text that keeps each stored value whole."""

import json
from collections.abc import Callable, Collection
from typing import Any
from uuid import UUID

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ramita.read.stored import cell_text
from ramita.read.typed import Rows, threads_for
from ramita.table import Table, as_table
from ramita.table.names import distinct_names
from ramita.table.text import Cells
from ramita.table.text.cells import POINT
from ramita.threads import map_threads

_MONTHS = ["JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC"]
_WEEKDAYS = ["SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT"]
_MONTHS_IN_A_PERIOD = {"M": 1, "Q": 3, "Y": 12, "A": 12}
_NUMPY_UNITS = {"min": "m", "T": "m", "H": "h", "S": "s", "L": "ms", "U": "us", "N": "ns"}
_LONG_INTEGER = 2**53


def arrow_rows(stored: Any, codes: Collection[int] = (), *, keep_cells: bool = False) -> Rows:
    """The rows of an Arrow table or batch. The columns at the positions `codes` are labels."""
    names = distinct_names(stored.schema.names)
    whole = stored if isinstance(stored, pa.Table) else pa.Table.from_batches([stored])

    def finish(at: int) -> tuple[Table, Cells | None]:
        values = _plain(whole.column(at), whole.schema.field(at))
        table = as_table({names[at]: _typable(values, at in codes)}, [0] if at in codes else None)
        return table, _cells(values) if keep_cells else None

    finished = map_threads(finish, range(len(names)), threads_for(len(stored)))
    columns = tuple(table.columns[0] for table, _text in finished)
    notes = tuple(note for table, _text in finished for note in table.notes)
    return Rows(Table(columns, len(stored), notes=notes), [text for _table, text in finished])


def _plain(values: Any, field: Any) -> Any:
    """`values` as numbers, times, truth values or text."""
    dtype = values.type
    if isinstance(dtype, pa.BaseExtensionType):
        extension, frequency = dtype.extension_name, getattr(dtype, "freq", "")
        values = pa.chunked_array([chunk.storage for chunk in values.chunks], dtype.storage_type)
    else:  # An extension is only named here until the library that made it has been imported.
        metadata = field.metadata or {}
        extension = metadata.get(b"ARROW:extension:name", b"").decode()
        about = metadata.get(b"ARROW:extension:metadata", b"")
        frequency = json.loads(about)["freq"] if extension == "pandas.period" else ""
    if extension == "pandas.period":
        return _period_starts(values, frequency)
    dtype = values.type
    if pa.types.is_nested(dtype):
        return _mapped(values, lambda cell: json.dumps(cell, ensure_ascii=False, default=str))
    if dtype == pa.binary(16):
        return _mapped(values, lambda cell: str(UUID(bytes=cell)))
    if dtype in (pa.binary(), pa.large_binary()) or pa.types.is_fixed_size_binary(dtype):
        return _mapped(values, _bytes_text)
    if pa.types.is_float16(dtype) or pa.types.is_null(dtype):
        return values.cast(pa.float32())
    return values.cast(pa.large_string()) if dtype == pa.string_view() else values


def _mapped(values: Any, text_of: Callable[[Any], str]) -> Any:
    texts = [None if cell is None else text_of(cell) for cell in values.to_pylist()]
    return pa.chunked_array([texts], pa.large_string())


def _bytes_text(cell: bytes) -> str:
    """Hive and Impala store text as bytes."""
    try:
        return cell.decode()
    except UnicodeError:
        return cell.hex()


def _period_starts(ordinals: Any, frequency: str) -> Any:
    """pandas counts periods from 1970. `Q-MAR` and `W-SUN` say where a year or a week ends."""
    unit, _dash, end = frequency.lstrip("0123456789").partition("-")
    counts = ordinals.fill_null(0).to_numpy()
    if unit in _MONTHS_IN_A_PERIOD:
        counts, unit = counts * _MONTHS_IN_A_PERIOD[unit] + _MONTHS.index(end or "DEC") - 11, "M"
    elif unit == "W":
        counts, unit = counts * 7 + _WEEKDAYS.index(end or "SUN") - 10, "D"
    elif unit == "B":
        counts, unit = np.busday_offset(np.datetime64("1970-01-01"), counts), "D"
    starts = counts.astype(f"datetime64[{_NUMPY_UNITS.get(unit, unit)}]").astype("datetime64[us]")
    return pa.chunked_array([pa.array(starts, mask=ordinals.is_null().to_numpy())])


def _typable(values: Any, as_labels: bool) -> Any:
    dtype = values.type
    if pa.types.is_decimal(dtype):
        # By way of text, which rounds as a CSV file's numbers are rounded.
        text = values.cast(pa.string())
        values = text.cast(pa.float64())
        if as_labels and (pc.max(pc.abs(values)).as_py() or 0) >= _LONG_INTEGER:
            return text if dtype.scale else [cell and int(cell) for cell in text.to_pylist()]
    is_number = pa.types.is_floating(values.type) or pa.types.is_integer(values.type)
    return values.to_numpy() if is_number and not as_labels else values


def _cells(values: Any) -> Cells:
    if pa.types.is_dictionary(values.type):
        values = values.cast(values.type.value_type)
    distinct = values.drop_null().unique()
    positions = pc.index_in(values, distinct).fill_null(len(distinct)).to_numpy()
    return Cells.of([*_texts(distinct), ""]).take(positions)


def _texts(values: Any) -> list[str]:
    dtype = values.type
    if pa.types.is_duration(dtype):
        return [cell_text(cell) for cell in values.cast(pa.duration("us"), safe=False).to_pylist()]
    if pa.types.is_float64(dtype):
        return [cell_text(cell) if cell == cell else "" for cell in values.to_pylist()]
    if pa.types.is_boolean(dtype):
        return list(map(str, values.to_pylist()))
    if pa.types.is_decimal(dtype):
        return [f"{cell:f}".replace(".", POINT) for cell in values.to_pylist()]
    text = values.cast(pa.large_string())
    if pa.types.is_floating(dtype):
        text = pc.replace_substring(pc.replace_substring(text, "nan", ""), ".", POINT)
    elif pa.types.is_temporal(dtype):
        text = pc.replace_substring_regex(text, r"\.0+($|[-+Z])", r"\1")
        text = pc.replace_substring_regex(text, r"(:\d\d[.\d]*[-+]\d\d)(\d\d)$", r"\1:\2")
        if pc.all(pc.ends_with(text, " 00:00:00")).as_py():
            text = pc.utf8_slice_codeunits(text, 0, -len(" 00:00:00"))
    texts: list[str] = text.to_pylist()
    return texts
