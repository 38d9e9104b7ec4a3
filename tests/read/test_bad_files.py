"""What isn't a table, or is past a limit, gets one plain message, and soon."""

import gzip
import io
import subprocess
import sys
import zipfile

import openpyxl
import pytest

from ramita import RamitaError, read_table
from tests.read.helpers import cells, read

ODS = """<office:document-content xmlns:office="o" xmlns:table="t"><office:body><office:spreadsheet>
<table:table table:name="s">{}</table:table></office:spreadsheet></office:body>
</office:document-content>"""


def workbook(**values):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for place, value in values.items():
        book.active[place] = value
    book.save(file)
    return file.getvalue()


def ods(rows, columns):
    cell = f'<table:table-cell table:number-columns-repeated="{columns}" '
    cell += 'office:value-type="float" office:value="1.234"/>'
    row = f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>'
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", ODS.format(row))
    return file.getvalue()


def test_a_stored_number_is_never_ambiguous():
    assert cells(read(ods(2, 1), decimal=",")) == {"column_1": [1.234, 1.234]}


BAD = {
    "empty": (b"", "is empty"),
    "blank": (b"\xef\xbb\xbf,,\n \n,,\n", "is empty"),
    "bare UTF-16": ("name,size\nx,1".encode("utf-16-le"), "--encoding"),
    "picture": (b"\x89PNG\r\n\x1a\n" + bytes(50), "not a table"),
    "binary": (bytes(range(128)) * 9, "not a table"),
    "json": (b'[{"a": 1, "b": 2}]', "not a table"),
    "cut gzip": (gzip.compress(b"a,b\n1,2\n")[:-9], "damaged"),
    "cut workbook": (workbook(A1=1)[:900], "damaged"),
    "cut parquet": (b"PAR1\x15" + bytes(90), "damaged"),
    "empty workbook": (workbook(), "is empty"),
    "password": (
        b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600) + "EncryptedPackage".encode("utf-16-le"),
        "has a password",
    ),
    "no usual encoding": ("a,b\nPlzeň,Košťál\n".encode("cp1250"), "--encoding"),
}


@pytest.mark.parametrize("case", BAD)
def test_what_is_not_a_table(case):
    with pytest.raises(RamitaError, match=BAD[case][1]):
        read(BAD[case][0])


def test_a_folder_and_no_file(tmp_path):
    with pytest.raises(RamitaError, match="is a folder"):
        read_table(tmp_path)
    with pytest.raises(RamitaError, match="There is no file"):
        read_table(tmp_path / "absent.csv")


@pytest.mark.parametrize(
    "options",
    [
        {"separator": "ab"},
        {"decimal": ";"},
        {"encoding": "hex"},
        {"header_row": 9},
        {"sheet": "other"},
        {"sep": ";"},
        {"numeric": "a", "date": "a"},
    ],
)
def test_bad_options(options):
    with pytest.raises(RamitaError):
        read(workbook(A1="a", A2=1), **options)


PAST_A_LIMIT = {
    "columns": (lambda: b"a," * 200_000, "the limit is 100,000"),
    "cell": (lambda: b"a,b\n1," + b"x" * 2_000_000, "line 2: a cell is longer"),
    "gzip": (lambda: gzip.compress(b"0,0\n" * 2**20) * 5_000, "unpacks to more|too large"),
    "far cell": (lambda: workbook(A1="a", XFD1048576=1), "as far as XFD1048576"),
    "repeated cells": (lambda: ods(1_000_000, 90), "too large"),
    "sparse": (
        lambda: b"@relation r\n" + b"@attribute a real\n" * 9_000 + b"@data\n" + b"{}\n" * 10**6,
        "too large",
    ),
}
UNDER_A_CAP = """
import resource, sys
from ramita.cli import main
resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9, 2 * 10**9))
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
sys.exit(main(["columns", "-"]))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no `resource`")
@pytest.mark.parametrize("case", PAST_A_LIMIT)
def test_past_a_limit_under_a_cap_on_memory_and_time(case):
    make, message = PAST_A_LIMIT[case]
    command = [sys.executable, "-c", UNDER_A_CAP]
    done = subprocess.run(command, input=make(), capture_output=True, check=False)
    assert done.returncode == 2
    assert any(part in done.stderr.decode() for part in message.split("|"))
