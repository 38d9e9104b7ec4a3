import json
import sys

import onnx
import pytest

from ramita import RamitaError
from ramita.export import to_onnx
from tests.explain.samples import chain, grow, random_case
from tests.export.running import run_onnx


@pytest.mark.parametrize("seed", range(20))
def test_gives_what_predict_does(seed):
    tree, rows = random_case(seed)
    labels, shares, leaves = run_onnx(tree, rows)
    assert leaves == tree.apply(rows).tolist()
    assert labels == tree.predict(rows).tolist()
    assert shares == tree.predict_proba(rows).tolist()


def test_the_output_asked_for_comes_first():
    rows = {"x": [1700000000, 1700000001]}
    tree = grow(rows, ["a", "b"])
    assert run_onnx(tree, rows, output="leaf")[0] == [1, 2]
    assert run_onnx(tree, rows, output="probability")[0] == [[1, 0], [0, 1]]


@pytest.mark.parametrize("cells", [[1.0, 1.0, 1.0], ["a", "a", "a"]])
def test_a_lone_leaf(cells):
    assert run_onnx(grow({"x": cells}, list("abb")), {"x": [cells[0], None]})[0] == ["b", "b"]


def test_codes_too_long_for_a_double_are_text():
    rows = {"x": [2**60, 2**60 + 1]}
    assert run_onnx(grow(rows, ["a", "b"], categorical=["x"]), rows)[0] == ["a", "b"]


@pytest.mark.skipif(sys.platform == "win32", reason="onnxruntime overflows its stack there")
def test_a_long_chain_runs():
    tree, rows = chain()
    assert run_onnx(tree, rows)[2] == tree.apply(rows).tolist()


def test_names_its_classes():
    model = onnx.load_from_string(to_onnx(grow({"x": [1, 2]}, ["no", "sí"])))
    assert json.loads({p.key: p.value for p in model.metadata_props}["classes"]) == ["no", "sí"]


def test_says_what_to_install(monkeypatch):
    monkeypatch.setattr("ramita.export.onnx.find_spec", lambda name: None)
    with pytest.raises(RamitaError, match=r"ramita\[onnx\]"):
        to_onnx(grow({"x": [1, 2]}, [0, 1]))


def test_the_empty_text_may_be_a_category():
    rows = {"x": ["", "a", "a", "b"]}
    assert run_onnx(grow(rows, ["p", "q", "q", "q"]), rows)[0] == ["p", "q", "q", "q"]
