"""Every type that Parquet stores is read, and copied without loss."""

import hashlib
import io
import subprocess
import sys
from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal
from uuid import UUID

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from ramita.read import read_rows
from tests.read.helpers import cells, codes, read

ID = 2**62 + 1
KEY = UUID("12345678-9abc-def0-1234-56789abcdef0")
KATHMANDU = timezone(timedelta(hours=5, minutes=45))
LONG = "123456789012345678901234567890123456789012.50"


def parquet(values, **options):
    file = io.BytesIO()
    pq.write_table(pa.table({"x": values}), file, **options)
    return file.getvalue()


@pytest.mark.parametrize(
    ("value", "dtype", "text"),
    [
        (ID, pa.int64(), str(ID)),
        (2**64 - 1, pa.uint64(), str(2**64 - 1)),
        (0.1, pa.float32(), "0.1"),
        (0.1 + 0.2, pa.float64(), "0.30000000000000004"),
        (Decimal(LONG), pa.decimal256(50, 2), LONG),
        (Decimal("0.0000000010"), pa.decimal128(12, 10), "0.0000000010"),
        (KEY.bytes, pa.uuid(), str(KEY)),
        ("caña".encode(), pa.binary(), "caña"),
        (b"\xff\x01", pa.binary(), "ff01"),
        (True, pa.bool_(), "True"),
        (" 007", pa.dictionary(pa.int32(), pa.string()), " 007"),
        (date(1, 1, 1), pa.date32(), "0001-01-01"),
        (datetime(2021, 3, 4), pa.timestamp("ns"), "2021-03-04"),
        (
            datetime(2021, 3, 4, 5, tzinfo=KATHMANDU),
            pa.timestamp("ms", "+05:45"),
            "2021-03-04 05:00:00+05:45",
        ),
        (time(7, 30), pa.time64("us"), "07:30:00"),
        (-timedelta(hours=26, seconds=1.5), pa.duration("ms"), "-26:00:01.5"),
        ([1, 2], pa.list_(pa.int8()), "[1, 2]"),
        (None, pa.null(), ""),
    ],
)
def test_the_stored_value_is_copied(value, dtype, text):
    [copied] = read_rows(io.BytesIO(parquet(pa.array([value, None], dtype)))).cells
    assert [copied.as_typed(row).replace("⎖", ".") for row in range(2)] == [text, ""]


@pytest.mark.parametrize("dtype", [pa.int64(), pa.decimal128(30, 0)])
def test_long_codes_stay_apart(dtype):
    table = read(parquet(pa.array([ID, ID + 1, None], dtype)), categorical="x")
    assert cells(table) == {"x": [ID, ID + 1, None]}


def test_wide_decimals_are_numbers():
    assert cells(read(parquet(pa.array([Decimal("0.07")], pa.decimal256(60, 2))))) == {"x": [0.07]}


def test_sparks_last_day():
    data = parquet([datetime(9999, 12, 31)], use_deprecated_int96_timestamps=True)
    assert cells(read(data)) == {"x": ["9999-12-31"]}


@pytest.mark.parametrize("frequency", ["D", "M", "Q", "Q-MAR", "Y", "Y-JUN", "W", "W-WED", "min"])
def test_a_period_is_its_start(frequency):
    periods = pd.Series(pd.PeriodIndex(["1965-02-17 10:30", None, "2023-11-05"], freq=frequency))
    starts = read(periods.dt.start_time.to_frame("x").to_parquet())
    assert cells(read(periods.to_frame("x").to_parquet())) == cells(starts)


def test_lists_are_set_aside():
    assert codes(read(parquet([[1], [2]]))) == ["nested_columns"]


def test_the_source_has_the_files_hash():
    for data in (parquet([1, 2]), b"a,b\n1,2\n"):
        assert read(data).source.sha256 == hashlib.sha256(data).hexdigest()


def test_neither_pandas_nor_polars_is_needed():
    frame = pd.DataFrame({"x": pd.period_range("2020-05", periods=1, freq="M"), "y": ["a"]})
    script = (
        "import sys\n"
        "class Absent:\n"
        "    def find_spec(name, *_):\n"
        "        if name in ('pandas', 'polars'): raise ModuleNotFoundError(name)\n"
        "sys.meta_path.insert(0, Absent)\n"
        "import numpy, ramita\n"
        "print(*(numpy.asarray(column)[0] for column in ramita.read_table('-').columns))"
    )
    command = [sys.executable, "-c", script]
    done = subprocess.run(command, input=frame.to_parquet(), capture_output=True, check=True)
    assert done.stdout.split() == [b"2020-05-01T00:00:00.000", b"a"]
