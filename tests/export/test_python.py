import ast
from datetime import date, datetime

import numpy as np
import pytest

from ramita import language
from ramita.export import to_onnx, to_python, to_sql
from tests.explain.samples import chain, grow, random_case
from tests.export.running import python_module, run_python


@pytest.mark.parametrize("seed", range(20))
def test_gives_what_predict_does(seed):
    tree, rows = random_case(seed)
    assert run_python(tree, rows, output="leaf") == tree.apply(rows).tolist()
    assert run_python(tree, rows) == tree.predict(rows).tolist()
    shares = run_python(tree, rows, output="probability", positive=tree.classes[0])
    assert shares == tree.predict_proba(rows)[:, 0].tolist()


def test_keeps_the_decisions_that_costs_moved():
    rows = {"x": [1, 1, 1, 2, 2]}
    tree = grow(rows, ["good", "good", "bad", "good", "good"], costs={("bad", "good"): 5})
    assert run_python(tree, rows) == ["bad", "bad", "bad", "good", "good"]


def test_gives_a_probability_for_each_of_many_classes():
    tree = grow({"x": [1, 1, 2]}, list("abc"))
    assert run_python(tree, {"x": [1]}, output="probability") == [{"a": 0.5, "b": 0.5, "c": 0}]


def test_takes_a_date_in_any_usual_form():
    tree = grow({"day": [date(2024, 1, 1), date(2024, 1, 2)]}, ["early", "late"])
    days = [date(2024, 1, 1), "2024-01-01", np.datetime64("2024-01-02"), datetime(2024, 1, 1, 0, 1)]
    assert run_python(tree, {"day": days}) == ["early", "early", "late", "late"]


def test_a_whole_number_is_the_category_that_has_its_digits():
    tree, rows = grow({"x": ["1", "1", "2"]}, list("aab")), {"x": [1, 2]}
    assert run_python(tree, rows) == tree.predict(rows).tolist() == ["a", "b"]


def test_an_absent_column_is_an_error_whatever_the_path():
    tree = grow({"a": [1, 2, 2], "b": [1, 1, 2]}, list("xyz"))
    with pytest.raises(KeyError, match="b"):
        python_module(tree)["predict"]({"a": 1})


def test_a_lone_leaf_needs_no_column():
    assert python_module(grow({"x": [1, 1, 1]}, list("abb")))["predict"]({}) == "b"


def test_a_long_chain_runs():
    tree, rows = chain()
    rows = {"x": rows["x"][::333]}
    assert run_python(tree, rows, output="leaf") == tree.apply(rows).tolist()


def test_imports_only_the_standard_library():
    nodes = ast.walk(ast.parse(to_python(random_case(0)[0])))
    imports = [ast.unparse(node) for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
    assert imports == ["import re", "import unicodedata", "from datetime import datetime"]


@pytest.mark.parametrize("export", [to_python, to_sql, to_onnx])
def test_executable_exports_never_change_with_the_language(export):
    tree = random_case(0)[0]
    with language("es"):
        spanish = export(tree)
    assert spanish == export(tree)
