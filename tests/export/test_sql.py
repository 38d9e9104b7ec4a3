import sqlite3
from datetime import date

import numpy as np
import pytest
import sqlglot
from sqlglot import exp

from ramita import RamitaError
from ramita.export import to_sql
from ramita.export.dialects import DIALECTS
from tests.explain.samples import chain, grow, random_case
from tests.export.running import load_rows, run_sql


def assert_same_leaves(engine, tree, rows, types=None):
    load_rows(*engine, rows, types)
    assert run_sql(*engine, tree, output="leaf") == tree.apply(rows).tolist()


@pytest.mark.parametrize("seed", range(12))
def test_gives_what_predict_does(engine, seed):
    tree, rows = random_case(seed)
    assert_same_leaves(engine, tree, rows)
    labels = run_sql(*engine, tree)
    if isinstance(tree.classes[0], float):
        labels = list(map(float, labels))
    assert labels == tree.predict(rows).tolist()
    shares = run_sql(*engine, tree, output="probability", positive=tree.classes[1])
    assert shares == tree.predict_proba(rows)[:, 1].tolist()


@pytest.mark.parametrize(
    "pair", [(0.0, 1e-7), (20180131, 20180132), (1700000000, 1700000001), (0.1, 0.2), (0.0, 1e-323)]
)
def test_tells_close_values_apart(engine, pair):
    rows = {"x": list(pair)}
    load_rows(*engine, rows)
    assert run_sql(*engine, grow(rows, [0, 1])) == [0, 1]


def test_a_lone_leaf_is_still_a_case(engine):
    tree = grow({"x": [1.0, 1.0, 1.0]}, ["a", "b", "b"])
    load_rows(*engine, {"x": [1.0, None]})
    assert to_sql(tree, engine[1]).startswith("CASE")
    assert run_sql(*engine, tree) == ["b", "b"]


@pytest.mark.parametrize("kind", ["INTEGER", "REAL", "NUMERIC(9, 2)"])
def test_takes_any_type_of_number(engine, kind):
    tree = grow({"x": [1.0, 2.0, 3.3, 4.4, None]}, list("abcdb"))
    assert_same_leaves(engine, tree, {"x": [1, 2, 3, 4, None]}, [kind])


def test_takes_dates_with_no_time(engine):
    rows = {"day": [date(2024, 1, 1), date(2024, 1, 2), date(2024, 1, 3), None]}
    load_rows(*engine, {"day": [day and day.isoformat() for day in rows["day"]]}, ["DATE"])
    assert run_sql(*engine, grow(rows, list("abcb"))) == list("abcb")


@pytest.mark.parametrize("dialect", ["sqlite", "duckdb"])
def test_tells_case_apart_under_a_collation_that_does_not(request, dialect):
    rows = {"x": ["red", "Red", "RED"]}
    engine = request.getfixturevalue(dialect), dialect
    assert_same_leaves(engine, grow(rows, [0, 1, 2]), rows, ["TEXT COLLATE NOCASE"])


@pytest.mark.parametrize("dialect", ["mysql", "sqlserver"])
def test_asks_for_exact_text_only_where_categories_could_be_confused(dialect):
    assert "BIN" in to_sql(grow({"x": ["año", "ano"]}, [0, 1]), dialect)
    assert "BIN" not in to_sql(grow({"x": ["año", "mes"]}, [0, 1]), dialect)


def test_a_long_chain_runs(engine):
    tree, rows = chain()
    assert tree.depth == 10_000
    assert_same_leaves(engine, tree, {"x": rows["x"][::250]})


def test_nests_no_deeper_than_sql_server_allows(sqlite):
    bits = np.arange(4096)[:, None] >> np.arange(12) & 1
    rows = {f"bit{at}": bits[:, at].astype(float).tolist() for at in range(12)}
    tree = grow(rows, bits.sum(axis=1) % 2)
    assert tree.n_leaves == 4096
    words = [word for word in to_sql(tree, "sqlserver").split() if word in ("CASE", "END")]
    assert np.cumsum([1 if word == "CASE" else -1 for word in words]).max() == 10
    assert_same_leaves((sqlite, "sqlite"), tree, {name: cells[::3] for name, cells in rows.items()})


def test_sqlite_reads_each_number_exactly(sqlite):
    rng = np.random.default_rng(0)
    numbers = rng.random(6000) * 10.0 ** rng.choice([-315, -300, -40, -2, 0, 3, 200], 6000)
    for value in numbers.tolist():
        assert sqlite.execute(f"SELECT {DIALECTS['sqlite'].number(value)}").fetchone() == (value,)


def test_an_absent_column_is_an_error_in_sqlite(sqlite):
    load_rows(sqlite, "sqlite", {"other": [1.0]})
    with pytest.raises(sqlite3.OperationalError, match="no such column: x"):
        run_sql(sqlite, "sqlite", grow({"x": [1, 2]}, [0, 1]))


@pytest.mark.parametrize("dialect", ["mysql", "sqlserver", "bigquery"])
@pytest.mark.parametrize("seed", range(5))
def test_parses_with_names_and_labels_intact(dialect, seed):
    tree = random_case(seed)[0]
    parsed = sqlglot.parse_one(to_sql(tree, dialect), read=DIALECTS[dialect].sqlglot)
    assert isinstance(parsed, exp.Case)
    names = {column.name for column in parsed.find_all(exp.Column)}
    assert names == {column.name for column in tree.used_columns}
    texts = {node.this for node in parsed.find_all(exp.Literal, exp.National)}
    given = {tree.classes[at] for at in tree.decisions[tree.shape.is_leaf]}
    assert {label for label in given if isinstance(label, str)} <= texts


def test_sql_server_gets_unicode_text_and_no_truth_values():
    tree = grow({"x": ["猫\\\n", "b", "b"]}, [True, False, False])
    assert to_sql(tree, "tsql").endswith(" = N'猫\\' + N'\n|' THEN 1\n  ELSE 0\nEND\n")


def test_tells_spaces_at_the_end_apart(engine):
    rows = {"x": ["A", "A ", "A  "]}
    tree = grow(rows, [0, 1, 2])
    assert_same_leaves(engine, tree, rows)
    assert "+ N'|')" in to_sql(tree, "sqlserver")


def test_the_probability_is_the_positive_class_s(sqlite):
    rows = {"x": [1.0, 1.0, 1.0, 2.0]}
    load_rows(sqlite, "sqlite", rows)
    tree = grow(rows, ["yes", "yes", "no", "no"])
    assert run_sql(sqlite, "sqlite", tree, output="probability") == [2 / 3, 2 / 3, 2 / 3, 0]


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        ({"x": [1, 2, 3]}, {"dialect": "oracle"}, "dialect must be one of sqlite"),
        ({"x": [1, 2, 3]}, {"output": "class"}, "output must be one of label"),
        ({"x": [1, 2, 3]}, {"output": "probability"}, "positive: 0, 1 and 2"),
        ({"x": [1, 2, 3]}, {"positive": 1}, 'only for output="probability"'),
        ({"x": [1, 2, 2], "X": [1, 1, 2]}, {}, "“x” and “X” for the same one"),
        ({"x\0": [1, 2, 3]}, {}, "null character"),
    ],
)
def test_refuses_what_it_can_not_write(rows, options, message):
    with pytest.raises(RamitaError, match=message):
        to_sql(grow(rows, [0, 1, 2]), **options)


def test_sqlite_compares_numbers_that_were_imported_as_text(sqlite):
    sqlite.execute("CREATE TEMP TABLE imported (x TEXT)")
    sqlite.execute("INSERT INTO imported VALUES ('10'), ('5.5'), ('-7')")
    query = f"SELECT {to_sql(grow({'x': [5, 6]}, ['low', 'high']))} FROM imported"
    assert sqlite.execute(query).fetchall() == [("high",), ("low",), ("low",)]
