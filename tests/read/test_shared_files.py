"""Every public file, against the counts in its table of sources."""

import json
import re

import pytest

from ramita import RamitaError, read_table
from ramita.read import read_rows
from tests.read.helpers import cells


def test_rows_columns_and_missing_cells(data):
    lines = (data / "SOURCES.md").read_text(encoding="utf-8").splitlines()
    facts = [line.split(" | ") for line in lines if re.match(r"\| \S+\.(arff|csv|xlsx) ", line)]
    facts = [row for row in facts if not row[0].startswith("| field/")]  # Those have no counts.
    assert len(facts) > 75
    for name, _origin, _creators, rows, *rest in facts:
        path = data / name[2:]
        if rest and "relational" in rest[-1]:
            with pytest.raises(RamitaError, match="is relational"):
                read_table(path)
            continue
        table = read_table(path)
        assert len(table) == int(rows.strip(" |")), name
        assert not rest or len(table.columns) == int(rest[0]), name
        if rest and (gaps := re.search(r"(\d+|none) (missing|empty c|`|TotalCh)", rest[-1])):
            missing = sum(column.missing.sum() for column in table.columns)
            assert missing == int(gaps[1].replace("none", "0")), name


def test_the_csv_samples_cell_by_cell(data):
    for path in sorted((data / "csv-format" / "csvs").iterdir()):
        rows = read_rows(path)
        found = [
            {
                name: texts.text(row)
                for name, texts in zip(rows.table.names, rows.cells, strict=True)
            }
            for row in range(len(rows.table))
        ]
        answer = data / "csv-format" / "json" / f"{path.stem}.json"
        assert found == json.loads(answer.read_bytes()), path.name


def test_the_spanish_twins_of_the_penguins(data):
    clean = cells(read_table(data / "wild" / "penguins.csv"))
    for name in ("es-pinguinos.csv", "es-pinguinos.xlsx"):
        assert cells(read_table(data / "wild" / name)) == clean
