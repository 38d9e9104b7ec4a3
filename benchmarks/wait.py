"""How long a user waits, as ratios of wall time to what they would otherwise run.

The commands are whole processes, with their bytecode compiled as in an install. rpart.R is spared
the identifier columns, and cross-validates only to size its tree: it gives no verdict. Each pair is
timed in turns, and the best run of each counts. It needs R, with rpart.

    python -m benchmarks.wait [titanic] [telco] [report] [million] [identifiers] [numbers]
"""

import os
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import polars as pl
from sklearn.datasets import make_classification

import ramita
from benchmarks.harness import DATA, print_header, print_row, seconds
from benchmarks.reading import make_identifiers, make_table

Work = Callable[[], object]
TITANIC = DATA / "wild" / "titanic.csv"
TELCO = DATA / "wild" / "telco-customer-churn.csv"
TURNS, SECONDS_FOR_A_ROW = 9, 20


def process(folder: Path, *words: object) -> Work:
    compiled = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
    command, environment = list(map(str, words)), os.environ | compiled
    return partial(subprocess.run, command, check=True, capture_output=True, env=environment)


def learn(folder: Path, path: Path, target: str, *flags: object) -> Work:
    return process(
        folder, sys.executable, "-m", "ramita", "learn", path, "--target", target, *flags
    )


def rpart(folder: Path, *words: object) -> Work:
    return process(folder, "Rscript", Path(__file__).with_name("rpart.R"), *words)


def titanic(folder: Path) -> tuple[Work, Work]:
    """`learn` on titanic, over the R script"""
    dropped = "PassengerId", "Name", "Ticket", "Cabin"
    return learn(folder, TITANIC, "Survived"), rpart(folder, TITANIC, "Survived", *dropped)


def telco(folder: Path) -> tuple[Work, Work]:
    """the same on telco"""
    return learn(folder, TELCO, "Churn"), rpart(folder, TELCO, "Churn", "customerID")


def report(folder: Path) -> tuple[Work, Work]:
    """`learn --report` on titanic, over plain `learn`"""
    plain = partial(learn, folder, TITANIC, "Survived")
    return plain("--report", folder / "report.html"), plain()


def million(folder: Path) -> tuple[Work, Work]:
    """`ramita.learn` on a CSV of 1,000,000 rows by 20, over one exact fit of depth 8"""
    (X, y), path = make_classification(1_000_000, 20, random_state=0), folder / "million.csv"
    pl.DataFrame(X).with_columns(y=y).write_csv(path)
    exact = ramita.TreeClassifier(search="greedy", prune="none", max_depth=8)
    return partial(ramita.learn, path, "y"), partial(exact.fit, X, y)


def identifiers(folder: Path) -> tuple[Work, Work]:
    """reading 500,000 rows of 20 mixed columns and two of UUIDs, over pandas"""
    rows, path = 500_000, folder / "identifiers.csv"
    make_table(rows).hstack(make_identifiers(rows).select("id0", "id1")).write_csv(path)
    return partial(ramita.read_table, path), partial(pd.read_csv, path)


def numbers(folder: Path) -> tuple[Work, Work]:
    """reading 1,000,000 rows of 20 numbers, over polars"""
    path = folder / "numbers.csv"
    pl.DataFrame(np.random.default_rng(0).normal(size=(1_000_000, 20)).round(4)).write_csv(path)
    return partial(ramita.read_table, path), partial(pl.read_csv, path)


def best_times(ours: Work, theirs: Work) -> tuple[float, float]:
    turns: list[tuple[float, float]] = []
    while len(turns) < 2 or (len(turns) < TURNS and np.sum(turns) < SECONDS_FOR_A_ROW):
        turns.append((seconds(ours, most=1), seconds(theirs, most=1)))
    return tuple(np.min(turns, axis=0))


ROWS = {row.__name__: row for row in (titanic, telco, report, million, identifiers, numbers)}

if __name__ == "__main__":
    print_header("time of", "ours, s", "the other, s", "ratio")
    for name in sys.argv[1:] or ROWS:
        with TemporaryDirectory() as folder:
            pair = ROWS[name](Path(folder))
            os.sync()  # Or the system would still be writing the file while it is read.
            ours, theirs = best_times(*pair)
        print_row(ROWS[name].__doc__, f"{ours:.2f}", f"{theirs:.2f}", f"{ours / theirs:.2f}×")
