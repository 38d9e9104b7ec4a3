"""Accuracy and size of the default tree on the 28 classic sets, beside the peers' figures.

Each set is scored on its ten given folds, and every choice is made inside the training folds.
Accuracy is pooled over the folds; leaves are a mean over them. Over the sets, accuracy is averaged
and leaves take a geometric mean.

    python -m benchmarks.quality [sets] [seeds] [ingredients] [best] [time]
"""

import csv
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from unittest import mock

import numpy as np

import ramita
from benchmarks.harness import DATA, geometric_mean, print_header, print_row, seconds
from ramita.grow import effort, fit, fit_table
from ramita.options import TreeOptions
from ramita.table import Column, Table, encode_labels
from ramita.threads import map_threads, thread_count

SETS = sorted(path.stem for path in (DATA / "uci").glob("*.arff"))
NAMED_ROWS = ("splice", "zoo")  # The peers' figures leave their first column out too.


@dataclass(frozen=True)
class Result:
    accuracy: float
    leaves: float
    questions: float
    auc: float


@cache
def load(name: str) -> tuple[Table, Column, np.ndarray]:
    table = ramita.read_table(DATA / "uci" / f"{name}.arff")
    unused = [table.names[-1], *table.names[: name in NAMED_ROWS]]
    digits = (DATA / "uci" / "folds" / f"{name}.txt").read_text().strip()
    return table.drop(*unused), encode_labels(table.columns[-1]), np.array(list(digits), dtype=int)


def score(name: str, options: TreeOptions) -> Result:
    table, target, fold_of = load(name)

    def one_fold(fold: int) -> tuple[float, ...]:
        train, test = np.flatnonzero(fold_of != fold), np.flatnonzero(fold_of == fold)
        tree = fit_table(table.take(train), target.take(train), replace(options, n_jobs=1)).tree
        leaves, labels = tree.apply(table.take(test)), target.values[test]
        right = (tree.decisions[leaves] == labels).sum()
        return right, tree.n_leaves, tree.mean_questions, _auc(labels, tree.probabilities[leaves])

    right, leaves, questions, auc = np.transpose(
        map_threads(one_fold, range(10), thread_count(None))
    )
    return Result(right.sum() / len(table), leaves.mean(), questions.mean(), auc.mean())


def _auc(labels: np.ndarray, probabilities: np.ndarray) -> float:
    """Each class that the fold has against the rest, weighted by its rows."""
    present, rows = np.unique(labels, return_counts=True)
    areas = [ramita.metrics.roc_auc_score(labels == c, probabilities[:, c]) for c in present]
    return float(np.average(areas, weights=rows))


@cache
def score_all(options: TreeOptions) -> dict[str, Result]:
    return {name: score(name, options) for name in SETS}


def summary(results: dict[str, Result]) -> list[str]:
    each = results.values()
    return [
        f"{np.mean([r.accuracy for r in each]):.2%}",
        f"{geometric_mean(r.leaves for r in each):.1f}",
        f"{np.mean([r.questions for r in each]):.2f}",
        f"{np.mean([r.auc for r in each]):.3f}",
    ]


def by_set() -> None:
    with (DATA / "uci" / "peers.csv").open() as file:
        peers = {(row["peer"], row["set"]): row for row in csv.DictReader(file)}
    ours = score_all(TreeOptions())
    shown = ("rpart_cv", "rpart_1se")
    print_header("set", "accuracy", "leaves", "questions per row", "AUC", *shown)
    for name, result in ours.items():
        theirs = [peers[peer, name] for peer in shown]
        cells = [f"{float(row['accuracy']):.1%} at {float(row['leaves']):.0f}" for row in theirs]
        print_row(name, *summary({name: result}), *cells)
    print_row("all", *summary(ours), "", "")

    print_header("peer", "accuracy", "leaves", "Ramita wins", "ties", "losses", "Ramita smaller")
    for peer in sorted({peer for peer, _name in peers}):
        accuracy, leaves = (
            np.array([float(peers[peer, name][key]) for name in SETS])
            for key in ("accuracy", "leaves")
        )
        lead = np.array([result.accuracy for result in ours.values()]) - accuracy
        smaller = sum(
            result.leaves < size for result, size in zip(ours.values(), leaves, strict=True)
        )
        outcomes = (lead > 1e-4).sum(), (abs(lead) <= 1e-4).sum(), (lead < -1e-4).sum()
        print_row(
            peer, f"{accuracy.mean():.2%}", f"{geometric_mean(leaves):.1f}", *outcomes, smaller
        )


def by_seed() -> None:
    print_header("seed", "accuracy", "leaves", "questions per row", "AUC")
    for seed in range(3):
        print_row(seed, *summary(score_all(TreeOptions(random_state=seed))))


def best_score() -> None:
    print_header("procedure", "accuracy", "leaves", "questions per row", "AUC")
    print_row("parsimony=0", *summary(score_all(TreeOptions(parsimony=0))))


@contextmanager
def without(**spared: object) -> Iterator[None]:
    """Fits in which these fields of their effort are turned off."""

    def lesser(*arguments: object) -> effort.Effort:
        return replace(effort.effort_for(*arguments), **spared)

    with mock.patch.object(fit, "effort_for", lesser):
        yield


def by_ingredient() -> None:
    print_header("procedure", "accuracy", "leaves", "questions per row", "AUC")
    greedy = TreeOptions(search="greedy")
    print_row("textbook CART, unpruned", *summary(score_all(replace(greedy, prune="none"))))
    print_row("pruned by cross-validation", *summary(score_all(replace(greedy, parsimony=0))))
    print_row("+ a price on size", *summary(score_all(greedy)))
    print_row("+ entropy", *summary(score_all(replace(greedy, criterion="entropy"))))
    with without(made_up_rows=0, may_look_ahead=False):
        print_row("+ charges for luck", *summary(score_all.__wrapped__(TreeOptions())))
    with without(may_look_ahead=False):
        print_row("+ a teacher", *summary(score_all.__wrapped__(TreeOptions())))
    print_row("+ tidying: the default", *summary(score_all(TreeOptions())))


def against_scikit_learn() -> None:
    """One fit on the first fold's training rows. scikit-learn's one-hot step is not timed."""
    from sklearn.model_selection import GridSearchCV
    from sklearn.tree import DecisionTreeClassifier

    print_header("set", "Ramita, s", "scikit-learn's search, s", "ratio")
    ratios = []
    for name in SETS:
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
    "best": best_score,
    "time": against_scikit_learn,
}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
