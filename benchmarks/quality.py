"""The default tree's quality and size on the 18 field tables and the 28 classic sets.

Each table is scored on its given folds, and every choice is made inside the training folds.
Accuracy and skill (1 less the Brier score over that of the training shares) are pooled over the
folds; AUC and leaves are means over them. Over the tables, leaves take a geometric mean.

    python -m benchmarks.quality [sets] [seeds] [ingredients] [time]
"""

import csv
import sys
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple
from unittest import mock

import numpy as np

import ramita
from benchmarks.harness import DATA, geometric_mean, print_header, print_row, seconds
from ramita.grow import fit_table, tuning
from ramita.options import TreeOptions
from ramita.table import Column, Table, encode_labels
from ramita.threads import map_threads, thread_count

SETS = {
    group: sorted(path.stem for path in (DATA / group / "folds").glob("*.txt"))
    for group in ("field", "uci")
}
NAMED_ROWS = ("splice", "zoo")  # The peers' figures leave their first column out too.
SEEDS = range(3)
FIGURES = ("accuracy", "AUC", "skill", "leaves")

# Each is left out by the constants that turn it off.
INGREDIENTS: dict[str, dict[str, float]] = {
    "the teacher": {"TAUGHT_COLUMNS": 0},
    "penalties on gains": {"PER_LOG_THRESHOLD": 0, "PER_CATEGORY": 0, "PER_LONE_CATEGORY": 0},
    "the tests for luck": {"HELD_OUT_EVIDENCE": -np.inf},
    "the permutation test": {"SIGNIFICANCE": 0},
    "doubting tiny leaves": {"TINY_LEAF_ROWS": -1, "RATELESS_ROWS": -1},
    "errors in the risk": {"ERRORS_IN_RISK": 0},
}


class Result(NamedTuple):
    accuracy: float
    auc: float
    skill: float
    leaves: float

    @classmethod
    def mean(cls, results: Iterable["Result"]) -> "Result":
        *scores, leaves = zip(*results, strict=True)
        return cls(*np.mean(scores, axis=1), geometric_mean(leaves))

    def cells(self) -> list[str]:
        return [
            f"{self.accuracy:.2%}",
            f"{self.auc:.3f}",
            f"{self.skill:.3f}",
            f"{self.leaves:.1f}",
        ]


@cache
def load(name: str) -> tuple[Table, Column, np.ndarray]:
    group, suffix = ("field", "csv") if name in SETS["field"] else ("uci", "arff")
    table = ramita.read_table(DATA / group / f"{name}.{suffix}")
    unused = [table.names[-1], *table.names[: name in NAMED_ROWS]]
    digits = (DATA / group / "folds" / f"{name}.txt").read_text().strip()
    return table.drop(*unused), encode_labels(table.columns[-1]), np.array(list(digits), dtype=int)


def score(name: str, **options: Any) -> Result:
    table, target, fold_of = load(name)

    def one_fold(fold: int) -> tuple[float, ...]:
        train, test = np.flatnonzero(fold_of != fold), np.flatnonzero(fold_of == fold)
        wanted = TreeOptions(n_jobs=1, **options)
        tree = fit_table(table.take(train), target.take(train), wanted).tree
        chances, labels = tree.predict_proba(table.take(test)), target.values[test]
        truth = labels[:, None] == np.arange(len(tree.classes))
        brier, blind = (((truth - said) ** 2).sum() for said in (chances, tree.probabilities[0]))
        right = (chances.argmax(axis=1) == labels).mean()
        return len(test), right, brier, blind, _auc(labels, chances), tree.n_leaves

    folds = map_threads(one_fold, range(fold_of.max() + 1), thread_count(None))
    rows, right, brier, blind, auc, leaves = np.transpose(folds)
    skill = 1 - brier.sum() / blind.sum()
    return Result(np.average(right, weights=rows), auc.mean(), skill, leaves.mean())


def _auc(labels: np.ndarray, probabilities: np.ndarray) -> float:
    """Each class that the fold has against the rest, weighted by its rows."""
    present, rows = np.unique(labels, return_counts=True)
    areas = [ramita.metrics.roc_auc_score(labels == c, probabilities[:, c]) for c in present]
    return float(np.average(areas, weights=rows))


@cache
def score_all(group: str, seed: int, **options: Any) -> list[Result]:
    return [score(name, random_state=seed, **options) for name in SETS[group]]


def by_set() -> None:
    """Means over the seeds, beside the best peer's AUC, or for the classic sets its accuracy."""
    for group, key in (("field", "auc"), ("uci", "accuracy")):
        with (DATA / group / "peers.csv").open() as file:
            peers = [row for row in csv.DictReader(file) if row["peer"] != "forest"]
        print_header(group, *FIGURES, f"best peer's {key}")
        by_seed = zip(*(score_all(group, seed) for seed in SEEDS), strict=True)
        results = dict(zip(SETS[group], map(Result.mean, by_seed), strict=True))
        for name, result in results.items():
            best = max(float(row[key]) for row in peers if row["set"] == name)
            print_row(name, *result.cells(), f"{best:.3f}" if key == "auc" else f"{best:.2%}")
        print_row("all", *Result.mean(results.values()).cells(), "")


def by_seed() -> None:
    print_header("tables", "metric", "seed", *FIGURES)
    for group, options in (("field", {}), ("uci", {}), ("uci", {"metric": "accuracy"})):
        for seed in SEEDS:
            result = Result.mean(score_all(group, seed, **options))
            print_row(group, options.get("metric", "auto"), seed, *result.cells())


def by_ingredient() -> None:
    """With seed 0."""
    print_header("procedure", *(f"{group}: {', '.join(FIGURES)}" for group in SETS))

    def row(title: str, **options: Any) -> None:
        results = (Result.mean(score_all.__wrapped__(group, 0, **options)) for group in SETS)
        print_row(title, *(", ".join(result.cells()) for result in results))

    for name, constants in INGREDIENTS.items():
        with mock.patch.multiple(tuning, **constants):
            row(f"without {name}")
    row("`parsimony=0`", parsimony=0)
    row("textbook CART", textbook="cart")


def against_scikit_learn() -> None:
    """One fit on the first fold's training rows. scikit-learn's one-hot step is not timed."""
    from sklearn.model_selection import GridSearchCV
    from sklearn.tree import DecisionTreeClassifier

    print_header("set", "Ramita, s", "scikit-learn's search, s", "ratio")
    ratios = []
    for name in SETS["uci"]:
        table, target, fold_of = load(name)
        train = np.flatnonzero(fold_of != 0)
        table, labels = table.take(train), target.values[train]
        matrix = one_hot(table)
        alphas = {"ccp_alpha": [0, *np.geomspace(1e-4, 0.1, 10)]}
        search = GridSearchCV(DecisionTreeClassifier(random_state=0), alphas, cv=5)
        theirs = seconds(lambda: search.fit(matrix, labels), budget=0.5)  # noqa: B023
        ours = seconds(lambda: ramita.TreeClassifier().fit(table, labels), budget=0.3)  # noqa: B023
        ratios.append(theirs / ours)
        print_row(name, f"{ours:.3f}", f"{theirs:.3f}", f"{ratios[-1]:.1f}×")
    print_row("geometric mean", "", "", f"{geometric_mean(ratios):.1f}×")


def one_hot(table: Table) -> np.ndarray:
    return np.column_stack(
        [
            c.values[:, None] == np.unique(c.values) if c.kind == "categorical" else c.values
            for c in table.columns
        ]
    ).astype(float)


PARTS = {
    "sets": by_set,
    "seeds": by_seed,
    "ingredients": by_ingredient,
    "time": against_scikit_learn,
}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
