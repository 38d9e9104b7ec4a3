"""How often is the verdict right? Run as `python -m benchmarks.verdicts [SEEDS]`.

Each seed draws a new table of eight normal columns. The target follows a rule of three questions,
with 15% of its labels flipped, and is then shuffled in the cases that have no signal. By
person, each ten rows share three columns and a label given at random. Oversampled, an eighth of
the rows are positive at random, and are copied until the classes are even. Ramita's trees
are judged by `learn`, other models by `validate`, with their usual folds.
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat

import numpy as np
from sklearn.linear_model import LogisticRegression

import ramita
from benchmarks.harness import print_header, print_row

VERDICTS = ("too_little_data", "overfits", "no_signal", "no_gain", "generalises")
MODELS = {
    "default tree": {},
    "unpruned tree": {"search": "greedy", "prune": "none"},
    "greedy tree of depth 2": {"search": "greedy", "prune": "none", "max_depth": 2},
}
# The labels, the model, the rows, and the verdicts that are right.
CASES = [
    ("shuffled", "default tree", 200, ("no_signal", "overfits")),
    ("shuffled", "greedy tree of depth 2", 600, ("no_signal", "overfits")),
    ("shuffled", "logistic regression", 100, ("no_signal", "overfits")),
    ("shuffled", "logistic regression", 600, ("no_signal", "overfits")),
    ("by person", "default tree", 600, ("no_signal", "overfits")),
    ("oversampled", "default tree", 200, ("no_signal", "overfits")),
    ("noisy", "unpruned tree", 200, ("overfits",)),
    ("noisy", "unpruned tree", 600, ("overfits",)),
    ("noisy", "default tree", 200, ("generalises",)),
]


def verdict(labels: str, model: str, rows: int, seed: int) -> str:
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, 8))
    y = np.where(X[:, 0] > 0, X[:, 1] > -0.7, X[:, 2] > 1) ^ (rng.random(rows) < 0.15)
    if labels == "shuffled":
        y = rng.permutation(y)
    elif labels == "by person":
        person = np.arange(rows) // 10
        X[:, :3], y = X[person, :3], rng.permutation(y)[person]
    elif labels == "oversampled":
        y = rng.permutation(rows) < rows // 8
        copied = np.append(np.arange(rows), rng.choice(np.flatnonzero(y), 3 * rows // 4))
        X, y = X[copied], y[copied]
    if model not in MODELS:
        return ramita.validate(LogisticRegression(), X, y, random_state=seed).verdict.code
    table = {f"x{at}": column for at, column in enumerate(X.T)} | {"y": y}
    study = ramita.learn(table, "y", random_state=seed, n_jobs=1, **MODELS[model])
    return study.validation.verdict.code


def main(seeds: int) -> None:
    print_header("labels", "model", "rows", *VERDICTS, f"right, of {seeds}")
    with ProcessPoolExecutor() as pool:
        for *case, right in CASES:
            found = Counter(pool.map(verdict, *map(repeat, case), range(seeds)))
            print_row(*case, *(found[code] for code in VERDICTS), sum(found[c] for c in right))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 100)
