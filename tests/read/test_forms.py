"""Random tables, saved in every form, come back equal."""

import csv
import gzip
import io
import unicodedata
from datetime import date

import numpy as np
import openpyxl
import polars as pl
from hypothesis import given, settings
from hypothesis import strategies as st

from ramita import read_table
from tests.read.helpers import cells, read

LABELS = ["Sí", "No", "año nuevo", "a, b", "c; d", 'say "x"', "two\nlines", "None", "5% más"]
# The first row settles the decimal mark and the order of dates, so that no form is ambiguous.
FIRST = (1234.56, 5, "Málaga", date(2024, 1, 31))
ROWS = st.lists(
    st.tuples(
        st.none() | st.integers(-(10**9), 10**9).map(lambda cents: cents / 100),
        st.integers(0, 99_998).filter(lambda visits: set(str(visits)) != {"9"}),  # 999 is a marker.
        st.none() | st.sampled_from(LABELS),
        st.none() | st.dates(date(1950, 1, 1), date(2049, 12, 31)),
    ),
    min_size=2,
    max_size=12,
).map(lambda rows: [FIRST, *rows])
NAMES = ["importe", "visitas", "razón", "día"]
MONTHS = ["ene", "feb", "mar", "abr", "may", "jun", "jul", "ago", "sep", "oct", "nov", "dic"]
DATES = [
    str,
    "{:%d/%m/%Y}".format,
    "{0.month}/{0.day}/{0:%y}".format,
    "{:%d.%m.%Y} 0:00".format,
    "{:%B %d, %Y}".format,
    lambda day: f"{day.day} de {MONTHS[day.month - 1]} de {day.year}",
]


def expected(rows):
    columns = dict(zip(NAMES, map(list, zip(*rows, strict=True)), strict=True))
    return columns | {"día": [day and str(day) for day in columns["día"]]}


@st.composite
def spelt(draw, rows):
    """The rows as text, in some locale, with what people put round a table."""

    def one_of(*choices):
        return draw(st.sampled_from(choices))

    decimal, group = one_of((".", ""), (".", ","), (",", ""), (",", "."), (",", "\xa0"))
    marks = str.maketrans({".": decimal, ",": group})
    money, write_date = one_of("{}", "€ {}", "{} €"), one_of(*DATES)
    gap, pad = one_of("", " ", "?", "NA", "N/A", "NULL", "#N/D"), one_of("", " ")
    body = [
        [
            one_of(gap, "s/d", "-") if a is None else money.format(f"{a:,.2f}".translate(marks)),
            f"{b:,}".translate(marks),
            gap if c is None else pad + c + pad,
            gap if d is None else write_date(d),
        ]
        for a, b, c, d in rows
    ]
    body[1:1] = one_of([], [[""] * 4])
    above = one_of([], [["Informe anual"]], [["Informe", "", "", ""], [""] * 4], [["Año:", "2024"]])
    below = one_of([], [["Total", "99", "", ""]], [[], ["Fuente: INE, 2024"]])
    left, right = one_of([], [""]), one_of([], [""])
    table = [*above, [name + pad for name in NAMES], *body, *below]
    return [left + row + right if row else [] for row in table]


@settings(max_examples=150)
@given(ROWS, st.data())
def test_text_files(rows, data):
    def one_of(*choices):
        return data.draw(st.sampled_from(choices))

    separator, end = one_of(*",;\t|"), one_of("\n", "\r\n", "\r")
    file = io.StringIO(newline="")
    file.write(one_of("", f"sep={separator}{end}"))
    quoting = one_of(csv.QUOTE_MINIMAL, csv.QUOTE_ALL)
    writer = csv.writer(file, delimiter=separator, quoting=quoting, lineterminator="\r\n")
    writer.writerows(data.draw(spelt(rows)))
    text = file.getvalue().replace("\r\n", end)
    encoding = one_of("utf-8", "utf-8-sig", "utf-16", "cp1252")
    if encoding != "cp1252":
        text = unicodedata.normalize(one_of("NFC", "NFD"), text)
    assert cells(read(one_of(bytes, gzip.compress)(text.encode(encoding)))) == expected(rows)


@settings(max_examples=20)
@given(ROWS, st.data())
def test_workbooks(rows, data):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("datos")
    for row in data.draw(st.just([NAMES, *rows]) | spelt(rows)):
        sheet.append(row)
    book.save(file)
    table = read(file.getvalue())
    assert (cells(table), table.source.sheet) == (expected(rows), "datos")


@settings(max_examples=10)
@given(ROWS)
def test_parquet(rows):
    file = io.BytesIO()
    pl.DataFrame(rows, NAMES, orient="row").write_parquet(file)
    assert cells(read(file.getvalue())) == expected(rows)


@settings(max_examples=40)
@given(ROWS, st.booleans())
def test_arff(rows, sparse):
    def token(value):
        return "?" if value is None else repr(str(value) if isinstance(value, date) else value)

    types = ["real", "integer [0,99999]", "string", "date yyyy-MM-dd"]
    lines = [f"@attribute {name} {kind}" for name, kind in zip(NAMES, types, strict=True)]
    lines = ["% a comment", "@RELATION r", *lines, "@data"]
    for row in rows:
        pairs = ", ".join(f"{at} {token(value)}" for at, value in enumerate(row) if value != 0)
        lines.append(f"{{{pairs}}} % sparse" if sparse else ",".join(map(token, row)))
    assert cells(read("\n".join(lines))) == expected(rows)


def test_a_large_file_is_mapped_and_scanned_in_pieces(tmp_path):
    rows = 400_000
    lines = (f"{row},5;{'año' if row % 7 else 'x'}\n" for row in range(rows))
    (tmp_path / "large.csv").write_bytes(("Título\na;b\n" + "".join(lines)).encode("cp1252"))
    table = read_table(tmp_path / "large.csv")
    assert (table["a"].values == np.arange(rows) + 0.5).all()
    assert (np.asarray(table["b"]) == np.where(np.arange(rows) % 7, "año", "x")).all()
