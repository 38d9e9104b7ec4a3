import csv
import io
import json
from datetime import datetime

import openpyxl
import pytest

import ramita
from ramita.cli import main
from tests.read.helpers import read

TRAINING = (
    "size,zone,day,y\n" + "1.5,1,2024-01-31,sí\n9.5,1,2024-01-31,no\n1.5,2,2024-02-20,no\n" * 3
)


@pytest.fixture
def predict(tmp_path, capsys):
    table = read(TRAINING, categorical="zone")
    model = ramita.TreeClassifier(search="greedy", prune="none").fit(table.drop("y"), table["y"])
    model.tree_.save(tmp_path / "model.json")

    def run(text, *flags, status=0):
        (tmp_path / "new.csv").write_text(text, encoding="utf-8")
        words = ["predict", tmp_path / "model.json", tmp_path / "new.csv", *flags]
        assert main(list(map(str, words))) == status
        return capsys.readouterr()

    return run


def test_one_row_in_another_locale_and_order(predict):
    assert predict("extra;ZONE;day;size\n007;1,0;whenever; 1,50\n").out == (
        "extra;ZONE;day;size;prediction;p_no;p_sí\n007;1,0;whenever; 1,50;sí;0;1\n"
    )


def test_one_row_out_for_each_row_in(predict):
    result = predict("size,zone,prediction\n,1,a\n,,\n,7,b\n", "--why")
    rows = list(csv.DictReader(io.StringIO(result.out)))
    assert [row["prediction_2"] for row in rows] == ["a", "", "b"]
    assert all(row["prediction"] in ("sí", "no") and row["why"] for row in rows)
    assert "new value" in result.err


def test_no_header_and_no_rows(predict):
    assert predict("9.5,1,2024-01-31\n").out.splitlines()[1] == "9.5,1,2024-01-31,no,1,0"
    assert predict("size,zone\n").out == "size,zone,prediction,p_no,p_sí\n"


def test_text_where_the_tree_needs_numbers(predict):
    assert "“size”, but it has “big” in row 2" in predict("size,zone\nbig,1\n", status=2).err
    assert "“<5” in row 2" in " ".join(predict("size,zone\n<5,1\n").err.split())


def test_text_never_becomes_a_formula(predict, tmp_path):
    cells = ["=1+1", "+A1", "-2+3", "@x", " =1", "-4.5"]
    text = "size,zone,=name,day\n" + "".join(f"-1.5,1,{cell},31/01/2024\n" for cell in cells)
    predict(text, "--out", tmp_path / "out.csv")
    written = (tmp_path / "out.csv").read_bytes()
    assert written.startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(io.StringIO(written.decode("utf-8-sig"))))
    assert [row[2] for row in rows] == ["'=name", *(f"'{cell}" for cell in cells[:-1]), "-4.5"]
    predict(text, "--out", tmp_path / "out.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert [(c.value, c.data_type) for c in sheet["C"]] == [(t, "s") for t in ["=name", *cells]]
    assert [c.value for c in sheet[2]] == [-1.5, 1, "=1+1", datetime(2024, 1, 31), "sí", 0, 1]


@pytest.mark.parametrize("out", ["new.csv", "model.json", "out.xls", "absent/out.xlsx"])
def test_an_output_that_cant_be_written_loses_nothing(predict, tmp_path, out):
    predict("size,zone\n1,1\n", "--out", tmp_path / out, status=2)
    assert (tmp_path / "new.csv").read_text() == "size,zone\n1,1\n"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["model.json", "new.csv"]


def test_columns(tmp_path, capsys):
    path = tmp_path / "t.csv"
    path.write_text("Title\npeso;[red]\x1b\n1,5;red\n?;RED\n2;red\n")
    assert main(["columns", str(path)]) == 0
    shown = capsys.readouterr()
    assert "separator “;” · decimal comma · names in row 2" in shown.out
    assert "[red]\\x1b" in shown.out
    assert "“RED” as “red”" in shown.err
    assert main(["columns", str(path), "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert found["rows"] == 3
    assert [(c["kind"], c["missing"]) for c in found["columns"]] == [
        ("numeric", 1),
        ("categorical", 0),
    ]


def test_percentages_stay_percentages_in_a_workbook(predict, tmp_path):
    predict("size,zone\n1.5%,1\n9.5%,1\n", "--numeric", "size", "--out", tmp_path / "out.xlsx")
    cell = openpyxl.load_workbook(tmp_path / "out.xlsx").active["A2"]
    assert (cell.value, cell.number_format) == (0.015, "0.0%")
    assert ramita.read_table(tmp_path / "out.xlsx")["size"].values.tolist() == [1.5, 9.5]


def test_no_header_and_other_columns(predict):
    rows = "7,9.5,1,2024-01-31\n"
    assert "--names" in predict(rows, status=2).err
    assert predict(rows, "--names", "id,size,zone,day").out.endswith(",no,1,0\n")


def test_a_lone_row_that_may_have_a_thousands_point_gets_a_note(predict):
    assert "“30.000” in row 2 was read as a decimal" in predict("size,zone\n30.000,1\n").err
    assert not predict("size,zone\n30.000,1\n0.5,1\n").err
