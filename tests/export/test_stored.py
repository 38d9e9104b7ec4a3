"""Each export gives what `predict` does on the training file, however that is loaded."""

from dataclasses import replace

import numpy as np
import openpyxl
import pandas as pd
import pytest
import sqlglot

import ramita
from ramita.export import to_onnx, to_python, to_sql
from ramita.export.conversion import last_of_15_digits
from ramita.export.dialects import DIALECTS
from tests.explain.samples import grow
from tests.export.files import KINDS, case, cells_of, options_of, tree_for
from tests.export.running import load_rows, run_onnx, run_python, run_sql

AS_TEXT = {"dtype": str, "keep_default_na": False}
each_kind = pytest.mark.parametrize("kind", KINDS)


@each_kind
def test_sql_on_what_pandas_loads(kind, engine):
    path, tree, leaves = case(kind)
    assert tree.n_leaves > 1
    load_rows(*engine, cells_of(pd.read_csv(path)))
    assert run_sql(*engine, tree, output="leaf") == leaves


@each_kind
def test_sql_on_what_a_database_loads(kind, sqlite, duckdb):
    path, tree, leaves = case(kind, 1)
    load_rows(sqlite, "sqlite", cells_of(pd.read_csv(path, **AS_TEXT)))  # As its `.import` does.
    assert run_sql(sqlite, "sqlite", tree, output="leaf") == leaves
    duckdb.execute(
        "CREATE OR REPLACE TABLE t AS SELECT n AS position_, x FROM read_csv(?)", [str(path)]
    )
    assert run_sql(duckdb, "duckdb", tree, output="leaf") == leaves


@each_kind
def test_python(kind):
    path, tree, leaves = case(kind)
    for options in {}, AS_TEXT:
        rows = pd.read_csv(path, **options).to_dict("list")
        assert run_python(tree, rows, output="leaf") == leaves


@each_kind
def test_onnx(kind):
    path, tree, leaves = case(kind)
    assert run_onnx(tree, cells_of(pd.read_csv(path)), output="leaf")[0] == leaves


@pytest.mark.parametrize("dialect", ["sqlserver", "bigquery"])
@pytest.mark.parametrize("kind", ["truth", "collations", "euros", "clock", "iso"])
def test_the_other_dialects_parse(kind, dialect):
    parsed = sqlglot.parse_one(to_sql(case(kind)[1], dialect), read=DIALECTS[dialect].sqlglot)
    assert {column.name for column in parsed.find_all(sqlglot.exp.Column)} == {"x"}


def assert_all_give(leaves, tree, rows, engine, **options):
    load_rows(*engine, rows)
    assert run_sql(*engine, tree, output="leaf", **options) == leaves
    assert run_python(tree, rows, output="leaf", **options) == leaves
    assert run_onnx(tree, rows, output="leaf", **options)[0] == leaves


def test_a_workbook_s_percentages_and_heading_are_as_it_stores_them(engine, tmp_path):
    book = openpyxl.Workbook()
    for cell in ["share\nof sales", *(at / 100 for at in (6, 7, 8, 28, 29, 57, 58, 110))]:
        book.active.append([cell])
        book.active.cell(book.active.max_row, 1).number_format = "0%"
    book.save(path := tmp_path / "shares.xlsx")
    tree, leaves = tree_for(ramita.read_table(path))
    assert tree.columns[0].name == "share of sales"
    assert_all_give(leaves, tree, cells_of(pd.read_excel(path, engine="openpyxl")), engine)


def test_a_scaled_number_is_rounded_before_it_meets_a_threshold():
    assert 7 < 0.07 * 100 <= last_of_15_digits(7.0) < 7.00000000000001


@pytest.mark.parametrize("kind", ["euros", "decimal comma", "day first", "short years", "zones"])
def test_values_that_a_loader_has_typed_still_work(kind, engine):
    path, tree, leaves = case(kind)
    [column] = tree.line_up(ramita.read_table(path, **options_of(kind))).values()
    rows = cells_of(pd.DataFrame({"x": np.asarray(column)}))
    rows["x"] = [cell.to_pydatetime() if hasattr(cell, "date") else cell for cell in rows["x"]]
    load_rows(*engine, rows)
    assert run_sql(*engine, tree, output="leaf") == run_python(tree, rows, output="leaf") == leaves
    assert_all_give(leaves, tree, rows, engine, clean=True)


@pytest.mark.parametrize("kind", ["euros", "kilos", "month first", "month names", "twelve hours"])
def test_new_rows_may_have_other_widths_and_months(kind, sqlite):
    tree, rows = case(kind)[1], cells_of(pd.read_csv(case(kind, 1)[0]))
    assert_all_give(tree.apply(rows).tolist(), tree, rows, (sqlite, "sqlite"))


def test_python_takes_a_label_spelt_in_a_new_way_as_predict_does():
    for kind, cells in ("spellings", ["sí", " QUIZA", "NA"]), ("alleles", ["aA", "AA "]):
        tree, rows = case(kind)[1], {"x": cells}
        assert run_python(tree, rows, output="leaf") == tree.apply(rows).tolist()


@pytest.mark.parametrize("export", [to_sql, to_python, to_onnx])
@pytest.mark.parametrize(
    ("cells", "options", "reason"),
    [
        ("3.1|3.10|3.2", {"categorical": ["x"]}, "“3.1” and “3.10” as one number"),
        ("2|2.000|950|3.500", {"decimal": ","}, "both 2.000 and 2"),
        ("Jan 5 2024|31/01/2024|2 Feb 2024", {}, "cells written as"),
    ],
)
def test_refuses_what_it_would_misread(export, cells, options, reason, tmp_path):
    path = tmp_path / "rows.csv"
    path.write_text("n;x\n" + "".join(f"1;{cell}\n" for cell in cells.split("|")))
    tree = tree_for(ramita.read_table(path, **options))[0]
    with pytest.raises(ramita.RamitaError, match=f"“x”.*{reason}.*clean=True"):
        export(tree)
    assert export(tree, clean=True)


def test_a_saved_threshold_reaches_every_export(sqlite):
    rows = {"x": [1.0] * 10 + [2.0] * 10}
    tree = grow(rows, ["yes"] * 3 + ["no"] * 17, threshold=0.2)
    expected = ["yes"] * 10 + ["no"] * 10
    load_rows(sqlite, "sqlite", rows)
    assert run_sql(sqlite, "sqlite", tree) == run_python(tree, rows) == expected
    assert run_onnx(tree, rows)[0] == expected
    assert '"yes","no")' in ramita.export.to_excel(tree)
    assert "then y = yes" in ramita.export.to_rules(tree)


@pytest.mark.parametrize("export", [to_sql, to_python, to_onnx])
def test_a_model_of_version_1_takes_values_as_given(export):
    tree = case("missing code")[1]
    [column] = tree.columns
    old = replace(column, reading=replace(column.reading, version_1=True))
    assert export(replace(tree, columns=(old,))) == export(tree, clean=True) != export(tree)


@pytest.mark.parametrize("name", [int, "shop {}".format])
def test_rare_categories_go_with_their_pool(name, engine):
    codes = [*list(range(30)) * 20, *range(30, 90)]
    rows, y = {"x": list(map(name, codes))}, [code % 3 == 0 or code >= 30 for code in codes]
    tree = ramita.TreeClassifier(categorical=["x"]).fit(pd.DataFrame(rows), y).tree_
    assert tree.columns[0].reading.pooled
    assert tree.predict(rows).tolist() == y
    assert_all_give(tree.apply(rows).tolist(), tree, rows, engine)
