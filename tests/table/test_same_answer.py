"""A file's rows reach the same leaves when it is learnt from, predicted, or loaded by pandas."""

import csv
import io
from datetime import datetime, time, timedelta

import numpy as np
import openpyxl
import pandas as pd
import pytest

from ramita import RamitaError, TreeClassifier
from ramita.read import ReadOptions
from ramita.study.tables import table_of
from ramita.table import as_table, conform
from ramita.tree.storage import from_json, to_json
from tests.read.helpers import column, read

ROWS = 60
START = datetime(2024, 1, 13)
ZONES = {"Z": 0, "-06:00": -6, "+09:00": 9}


def one_of(*cells):
    return lambda n: cells[n % len(cells)]


def zoned(n):
    zone = list(ZONES)[n % 3]
    return f"{START + timedelta(hours=n + ZONES[zone]):%Y-%m-%dT%H:%M:%S}{zone}"


# Each kind of column: its name, the cell for a number from 0 to 99, and the reading options.
TYPED = {
    "truth values": ("x", one_of("TRUE", "FALSE", "true"), {}),
    "spellings": ("x", one_of("Sí", "si", "SI ", "No", "no", " Quizá"), {}),
    "short codes": ("x", one_of("AA", "Aa", "aa", "AA ", "NY", "ny"), {}),
    "a label like a null": ("x", one_of("None", "Basic", "Full"), {}),
    "a region like a null": ("x", one_of("NA", "EMEA", "APAC"), {}),
    "codes": ("x", one_of("007", "08001", "28", "1"), {}),
    "long codes": ("x", lambda n: 2**53 + n % 5, {"categorical": "x"}),
    "told codes": (
        "x",
        one_of("1", "2.0", "2", "?", "3", "-1"),
        {"categorical": "x", "missing": "x=-1"},
    ),
    "a marker": ("x", lambda n: n if n % 5 else "-5.0", {"missing": -5}),
    "a marker 0": ("x", lambda n: n / 2 if n % 5 else "0.0", {"missing": {"x": 0}}),
    "a marker among labels": ("x", one_of("a", "b", "unknown"), {"missing": "x=unknown"}),
    "nines": ("x", lambda n: n if n % 5 else 999, {}),
    "strays": ("x", lambda n: {0: "pending", 1: "s/d", 2: "5 or 6"}.get(n % 15, n), {}),
    "bounds": ("x", lambda n: "<20" if n < 20 else ">= 80" if n >= 80 else n, {}),
    "money": ("x", lambda n: f"{n * 37.5:,.2f} €".translate({44: ".", 46: ","}), {}),
    "thousands": ("x", lambda n: f"{n * 31:,}", {}),
    "percentages": ("x", lambda n: f"{n / 2}%", {}),
    "padded": ("x", lambda n: f"{n % 21:02}", {}),
    "clock": ("x", lambda n: f"{START + timedelta(minutes=13 * n):%I:%M %p}", {}),
    "race": ("x", lambda n: f"{n}:30" if n < 60 else f"1:{n - 60:02}:30", {}),
    "zones": ("x", zoned, {}),
    "births": ("birth", lambda n: f"{1 + n % 28}/6/{n % 70 + 25}", {}),
    "month first": ("x", lambda n: f"{1 + n % 12}/{1 + n % 11}/2024", {"day_first": False}),
    "compact dates": (
        "date",
        lambda n: f"{START + timedelta(n):%Y%m%d}" if n % 9 else 0,
        {"date": "date"},
    ),
    "a broken name": (" Weight\n(kg) ", lambda n: n, {}),
}
STORED = {
    "percentages": (lambda n: n / 100, "0%"),
    "percentages and words": (lambda n: n / 100 if n % 12 else "pending", "0%"),
    "times": (lambda n: time(n % 24, n % 60), "hh:mm"),
    "durations": (lambda n: timedelta(minutes=47 * n), "[h]:mm:ss"),
    "dates": (lambda n: START + timedelta(n), "yyyy-mm-dd"),
    "truth values": (one_of(True, False), "General"),
    "numbers and labels": (one_of(1, 2, "ICU", "icu", 2.5), "General"),
}


def cells_and_labels(cell_for, holes):
    random = np.random.default_rng(holes)
    cells = [cell_for(int(n)) for n in random.integers(0, 100, ROWS)]
    labels = random.integers(0, 2, ROWS)
    return [None if holes and at % 11 == 5 else cell for at, cell in enumerate(cells)], labels


def assert_same_leaves(file, options, labels, frames):
    table = read(file, **options).drop("row")
    grown = TreeClassifier(search="greedy", prune="none").fit(table, labels).tree_
    tree = from_json(to_json(grown))
    leaves = grown.apply(table).tolist()
    assert tree.n_leaves > 1
    assert (
        np.bincount(leaves)[tree.shape.is_leaf].tolist()
        == tree.counts.sum(1)[tree.shape.is_leaf].tolist()
    )
    assert tree.apply(read(file, specs=tree.columns)).tolist() == leaves
    for frame in frames:
        assert tree.apply(frame).tolist() == leaves
        assert tree.apply(frame.tail(1)).tolist() == leaves[-1:]


@pytest.mark.parametrize("holes", [0, 1])
@pytest.mark.parametrize("kind", TYPED)
def test_text_files(kind, holes):
    name, cell_for, options = TYPED[kind]
    cells, labels = cells_and_labels(cell_for, holes)
    file = io.StringIO()
    csv.writer(file).writerows([(name, "row"), *zip(cells, range(ROWS), strict=True)])
    loadings = [{"dtype": str, "keep_default_na": False}]
    if not (holes and ("null" in kind or "long" in kind)):  # There pandas itself loses cells.
        loadings.append({})
    frames = [pd.read_csv(io.StringIO(file.getvalue()), **each) for each in loadings]
    assert_same_leaves(file.getvalue(), options, labels, frames)


@pytest.mark.parametrize("holes", [0, 1])
@pytest.mark.parametrize("kind", STORED)
def test_workbooks(kind, holes):
    cell_for, shown_as = STORED[kind]
    cells, labels = cells_and_labels(cell_for, holes)
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["x", "row"])
    for row, cell in enumerate(cells, 2):
        book.active.append([cell, row])
        book.active.cell(row, 1).number_format = shown_as
    book.save(file)
    assert_same_leaves(file.getvalue(), {}, labels, [pd.read_excel(file, engine="openpyxl")])


def learnt(*texts, **options):
    table = column(*texts, **options).drop("id")
    return TreeClassifier(search="greedy", prune="none").fit(table, range(len(texts))).tree_


@pytest.mark.parametrize("header", ["x,x", "a,", "a, b "])
def test_names_are_found_as_pandas_gives_them(header):
    text = f"{header}\n0,1\n0,2\n"
    tree = TreeClassifier(search="greedy", prune="none").fit(read(text, header_row=1), [0, 1]).tree_
    assert tree.predict(pd.read_csv(io.StringIO(text))).tolist() == [0, 1]


@pytest.mark.parametrize(
    ("cells", "marker"),
    [
        ([1, 2, 5], 5),
        (["a", "b", "?"], "?"),
        (pd.to_datetime(["2020", "2021", "2099"]), "2099-01-01"),
    ],
)
def test_a_dataframe_takes_markers_too(cells, marker):
    frame = pd.DataFrame({"x": cells})
    table = table_of(frame, ReadOptions(missing={"x": marker}))
    assert table["x"].missing.tolist() == [False, False, True]
    assert conform(as_table(frame)["x"], table["x"].spec).missing.tolist() == [False, False, True]


def test_a_mark_that_was_told_need_not_be_told_again():
    specs = learnt("950", "2.262", decimal=",").columns
    assert read("x,z\n2.262,0.5\n", specs=specs)["x"].values.tolist() == [2262]


def test_an_array_is_read_as_a_dataframe_is():
    tree = learnt("1", "2", "-5", missing=-5)
    assert tree.predict(np.array([[1], [2], [-5]])).tolist() == [0, 1, 2]


def test_instants_are_compared_whatever_their_zone():
    tree = learnt("2024-03-01T10:00Z", "2024-03-01T14:00Z")
    when = pd.Series(pd.to_datetime(["2024-03-01T11:00Z", "2024-03-01T13:00Z"]))
    for zone in ("UTC", "Asia/Tokyo", "America/Lima"):
        local = when.dt.tz_convert(zone)
        assert tree.predict(pd.DataFrame({"x": local})).tolist() == [0, 1]
        assert tree.predict({"x": [each.to_pydatetime() for each in local]}).tolist() == [0, 1]


def test_a_tree_that_knows_no_zones_goes_by_the_clock_on_the_wall():
    tree = learnt("2024-03-01 10:00", "2024-03-01 14:00")
    assert tree.predict(column("2024-03-01T11:00-06:00")).tolist() == [0]
    assert tree.predict({"x": pd.Timestamp("2024-03-01T11:00-06:00")}).tolist() == [0]


@pytest.mark.parametrize(
    ("texts", "options", "loaded"),
    [(["3.1", "3.10"], {"categorical": "x"}, 3.1), (["950", "2.262"], {"decimal": ","}, 2.262)],
)
def test_what_pandas_has_lost_is_refused(texts, options, loaded):
    with pytest.raises(RamitaError, match="as text"):
        learnt(*texts, **options).predict({"x": loaded})


def test_the_model_has_no_cell_of_a_column_that_it_never_asks_about():
    rows = [f"{at % 2},{at},{'Ana ' if at % 3 else 'ANA'}" for at in range(30)]
    table = read("\n".join(["x,age,name", *rows, "0,ask Luis,Eva"]))
    model = TreeClassifier(search="greedy", prune="none").fit(table, table["x"].values)
    text = to_json(model.tree_).lower()
    assert not any(name in text for name in ('"ana', "luis", '"eva'))
