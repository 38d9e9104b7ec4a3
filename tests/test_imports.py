"""What is slow to load is loaded only by the jobs that need it."""

import subprocess
import sys
from importlib import import_module

import pytest

import ramita

SLOW = {"sklearn", "scipy", "matplotlib", "pandas", "polars", "dask", "jinja2", "sqlglot"}


def loaded_by(code, folder=None):
    words = [sys.executable, "-c", f"import sys; {code}; print(*sys.modules)"]
    return set(subprocess.check_output(words, cwd=folder, encoding="utf-8").split())


def command(line):
    return f"from ramita.cli import main; assert main({line.split()}) == 0"


@pytest.mark.parametrize("code", ["import ramita", command("--help")])
def test_starting_loads_no_numbers(code):
    assert not loaded_by(code) & {"numpy", *SLOW}


def test_predicting_loads_nothing_slow(tmp_path):
    (tmp_path / "rows.csv").write_text("x,y\n1,a\n2,b\n")
    table = ramita.read_table(tmp_path / "rows.csv")
    model = ramita.TreeClassifier(prune="none").fit(table.drop("y"), table["y"])
    model.tree_.save(tmp_path / "model.json")
    loaded = loaded_by(command("predict model.json rows.csv"), tmp_path)
    assert "numpy" in loaded
    assert not loaded & {*SLOW, "ramita.grow", "ramita.metrics", "ramita.plot"}


def test_learning_loads_nothing_slow_for_figures_that_it_does_not_show(tmp_path):
    rows = (f"{at % 7},{int(at % 7 > 2) ^ (at % 5 == 0)}\n" for at in range(600))
    (tmp_path / "rows.csv").write_text("x,y\n" + "".join(rows), encoding="utf-8")
    loaded = loaded_by(command("learn rows.csv --target y --folds 2"), tmp_path)
    assert not loaded & {*SLOW, "ramita.explain.worksheets", "ramita.study.comparing"}


@pytest.mark.parametrize("package", ["", ".explain", ".export", ".outline", ".study"])
def test_every_name_loads(package):
    module = import_module(f"ramita{package}")
    assert set(module.__all__) <= set(dir(module))
    assert all(getattr(module, name) is not None for name in dir(module))
