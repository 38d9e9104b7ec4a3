"""`predict` loses no row and changes no cell, and `evaluate` reads what it writes."""

import csv
import json
import re
from datetime import datetime, time, timedelta
from pathlib import Path

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import ramita
from ramita.cli import main
from ramita.read import read_rows


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    learn(["no", "yes"])

    def run(*words):
        assert main(list(words)) == 0
        return capsys.readouterr().out

    return run


def learn(classes):
    rows = {"x": [1, 90, 2, 99], "z": [0, 0, 0, 0]}
    ramita.TreeClassifier(search="greedy", prune="none").fit(rows, classes * 2).tree_.save("m.json")


def write(rows, name="new.csv"):
    with Path(name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)


def sheet_rows(name="out.xlsx"):
    return [list(row) for row in openpyxl.load_workbook(name).active.values]


@pytest.mark.parametrize(
    "text",
    [
        "firm,x,note\nA,3,ok\nB,80,ok\nTotal Fitness,90,\n",
        "x,z,note\n10,,a\n20,,b\n5,,c\n15,,d\n50,,\n",
        "who,x,z\nAnn,unknown,unknown\nBo,3,1\nCy,80,2\nDi,9,1\n",
        "who,x\nAnn,3\nwho,x\nBo,80\nCy,7\nSource: ours,\n",
        "x,z\n,\n3,1\n,\n80,2\n,\n",
        "x\n\n3\n\n\n80\n9\n",
        "x,code\n3,\uff11\uff12\n80,٣\n",
    ],
)
def test_every_row_comes_out_in_its_place(run, tmp_path, text):
    (tmp_path / "new.csv").write_text(text, encoding="utf-8")
    written = run("predict", "m.json", "new.csv").splitlines()
    assert [line.rsplit(",", 3)[0] for line in written] == text.splitlines()


CELLS = st.sampled_from(
    [
        *"+34600123456 1E5 007 0 -0 5 12.50 1,234.5 (4) 5% 1e-05 0.30000000000000004".split(),  # noqa: SIM905
        *"1541815603606036481 9007199254740993 1.00000000000000000001 TRUE NA €5 08:30".split(),  # noqa: SIM905
        *["2020-01-01T10:00:00+02:00", "1890-05-01", "ene-24", "2024-01-31", " a ", "=1", "5 kg"],
        "<r><t>x</t></r>",
    ]
)


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(cells=st.lists(CELLS, min_size=1, max_size=3))
def test_a_workbook_shows_the_cells_that_went_in(run, cells):
    write([["x", "copied"], *([3.5, cell] for cell in cells)])
    run("predict", "m.json", "new.csv", "--out", "out.xlsx")
    found = read_rows("out.xlsx").cells[1]
    shown = [found.as_typed(row).replace("⎖", ".") for row in range(len(found))]
    same = {"1234.5": "1,234.5"}  # The comma is in its format.
    assert all(old in (new, same.get(new)) for new, old in zip(shown, cells, strict=True))


def test_a_workbooks_own_cells_keep_their_types(run):
    values = [80, time(8, 30), timedelta(hours=30), False, datetime(2024, 1, 2, 3, 4), 7]
    book = openpyxl.Workbook()
    book.active.append(list("xabcde"))
    book.active.append(values)
    book.active["F2"].number_format = "00000"
    lookup = book.create_sheet("lookup")
    for row in [["x", "z"], *[[1, 2]] * 50]:
        lookup.append(row)
    book.save("new.xlsx")
    run("predict", "m.json", "new.xlsx", "--out", "out.xlsx")
    assert sheet_rows()[1:] == [[*values[:-1], "00007", "yes", 0, 1]]


@pytest.mark.parametrize("out", ["out.csv", "out.tsv", "out.xlsx"])
@pytest.mark.parametrize(
    "classes", [["-", "+"], ["-ve", "+ve"], ["<50K", "=50K"], ["a", "Total"], ["1.5", "2.5"]]
)
def test_evaluate_reads_what_predict_writes(run, classes, out):
    learn(classes)
    low, high = classes
    rows = [
        ["a", 1, low, "n"],
        ["b", 2, low, "n"],
        ["c", 3, high, "n"],
        ["Total Oil", 99, high, ""],
    ]
    write([["who", "x", "y", "note"], *rows])
    run("predict", "m.json", "new.csv", "--out", out)
    flags = ["--truth=y", "--pred=prediction", f"--score=p_{high}", f"--positive={high}", "--json"]
    metrics = json.loads(run("evaluate", out, *flags))["metrics"]
    assert (metrics["accuracy"]["value"], metrics["recall"]["value"]) == (0.75, 0.5)


def test_each_rows_leaf(run):
    write([["x", "leaf"], [3, "oak"], [80, "elm"]])
    written = list(csv.DictReader(run("predict", "m.json", "new.csv", "--leaf").splitlines()))
    assert [(row["leaf_2"], row["leaf"]) for row in written] == [("oak", "1"), ("elm", "2")]


@pytest.mark.parametrize(("cell", "cause"), [("", "empty in all 50 rows"), (5000, "lie outside")])
def test_a_column_that_has_changed_stops_it(run, capsys, cell, cause):
    write([["x", "y"], *([x, "ab"[x > 30]] for x in range(60) for _copy in range(2))], "old.csv")
    run("learn", "old.csv", "--target", "y", "--out", "m.json")
    write([["x", "who"], *[[cell, "a"]] * 50])
    assert main(["predict", "m.json", "new.csv", "--out", "out.csv"]) == 2
    assert re.search(f"{cause}.*--anyway", capsys.readouterr().err, re.DOTALL)
    assert not Path("out.csv").exists()
    assert len(run("predict", "m.json", "new.csv", "--anyway").splitlines()) == 51


def test_classes_keep_their_units(run):
    write([["x", "dose"], *([x % 30, ["10%", "20%"][x % 30 > 15]] for x in range(60))])
    run("learn", "new.csv", "--target", "dose", "--out", "m.json")
    written = csv.DictReader(run("predict", "m.json", "new.csv").splitlines())
    assert {(row["dose"], row["prediction"]) for row in written} == {("10%", "10%"), ("20%", "20%")}
