"""Files of SPSS, Stata and SAS."""

from datetime import date

import pandas as pd
import pyreadstat
import pytest

import ramita
from ramita import RamitaError, read_table
from ramita.read import read_rows
from tests.read.helpers import cells, read

FRAME = pd.DataFrame(
    {
        "sex": [1, 2, 2, 1, 9],
        "pain": [3, 1, 2, 3, 1],
        "age": [30.5, 90, 41, 999, 52],
        "town": ["León", "", "Vigo", "León", "Vigo"],
        "seen": [date(2024, 1, 31)] * 5,
    }
)
LABELS = {
    "sex": {1: "Hombre", 2: "Mujer", 9: "No consta"},
    "pain": {1: "none", 2: "mild", 3: "severe", 4: "dire"},
    "age": {90: "90 or more"},
}


@pytest.fixture
def sav(tmp_path):
    pyreadstat.write_sav(
        FRAME,
        tmp_path / "a.sav",
        variable_value_labels=LABELS,
        missing_ranges={"sex": [9], "age": [{"lo": 900, "hi": 1000}]},
        variable_measure={"sex": "nominal", "pain": "ordinal", "age": "scale"},
    )
    return tmp_path / "a.sav"


def test_spss(sav):
    table = read_table(sav)
    assert cells(table) == {
        "sex": ["Hombre", "Mujer", "Mujer", "Hombre", None],
        "pain": ["severe", "none", "mild", "severe", "none"],
        "age": [30.5, 90, 41, None, 52],
        "town": ["León", None, "Vigo", "León", "Vigo"],
        "seen": ["2024-01-31"] * 5,
    }
    assert [column.name for column in table.columns if column.ordered] == ["pain"]
    assert table["pain"].categories == ("none", "mild", "severe", "dire")
    assert read_rows(sav).cells[0].text(1) == "Mujer"


def test_codes_where_they_are_asked_for(sav):
    assert cells(read_table(sav, numeric="pain"))["pain"] == [3, 1, 2, 3, 1]
    specs = [read("sex\n1\n2\n", categorical="sex")["sex"].spec]
    assert cells(read_table(sav, specs=specs))["sex"] == [1, 2, 2, 1, None]


def test_new_rows_may_have_the_codes(sav):
    table = read_table(sav).drop("pain", "town", "seen")
    tree = ramita.TreeClassifier(search="greedy", prune="none").fit(table, list("abbaa")).tree_
    found = read("sex,age\n2,999\n9,30\n1.0,40\n", specs=tree.columns)
    assert cells(found) == {"sex": ["Mujer", None, "Hombre"], "age": [None, 30, 40]}
    by_labels = tree.predict(pd.read_spss(sav)).tolist()
    assert tree.predict(FRAME).tolist() == by_labels == list("abbaa")


@pytest.mark.parametrize("version", [8, 12, 15])
def test_stata(tmp_path, version):
    frame = pd.DataFrame({"job": [1, 2, "a", 3], "pay": [1.5, None, 2, 3]})
    labels = {"job": {1: "cook", 2: "other", 3: "other", "a": "refused"}}
    flags = {"variable_value_labels": labels, "missing_user_values": {"job": ["a"]}}
    pyreadstat.write_dta(frame, tmp_path / "a.dta", version=version, **flags)
    assert cells(read_table(tmp_path / "a.dta")) == {
        "job": ["cook", "other (2)", None, "other (3)"],
        "pay": [1.5, None, 2, 3],
    }


@pytest.mark.parametrize("version", [5, 8])
def test_sas_transport(tmp_path, version):
    pyreadstat.write_xport(FRAME[["age", "town"]], tmp_path / "a.xpt", file_format_version=version)
    assert cells(read_table(tmp_path / "a.xpt"))["town"] == ["León", None, "Vigo", "León", "Vigo"]


def test_spss_portable(tmp_path):
    pyreadstat.write_por(FRAME[["age"]], tmp_path / "a.por")
    assert cells(read_table(tmp_path / "a.por")) == {"AGE": FRAME["age"].tolist()}


def test_a_cut_file(sav):
    with pytest.raises(RamitaError, match="damaged"):
        read(sav.read_bytes()[:-60])


def test_sas_labels_come_from_the_catalogue_beside_the_table(tmp_path, monkeypatch):
    """No Python library writes these two formats, so pyreadstat's answers are stood in for."""
    pyreadstat.write_xport(FRAME[["sex"]].head(3), tmp_path / "a.xpt")
    values, about = pyreadstat.read_xport(tmp_path / "a.xpt", output_format="dict")
    about.variable_to_label, about.value_labels = {"sex": "sexf8."}, {"SEXF": LABELS["sex"]}
    for name in ("read_sas7bdat", "read_sas7bcat"):
        monkeypatch.setattr(pyreadstat, name, lambda *_args, **_flags: (values, about))
    (tmp_path / "a.sas7bdat").write_bytes(bytes(12) + b"\xc2\xea\x81\x60")
    assert cells(read_table(tmp_path / "a.sas7bdat")) == {"sex": [1, 2, 2]}
    (tmp_path / "formats.sas7bcat").touch()
    assert cells(read_table(tmp_path / "a.sas7bdat")) == {"sex": ["Hombre", "Mujer", "Mujer"]}
