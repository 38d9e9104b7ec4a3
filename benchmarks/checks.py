"""How often is `check` right on 1,000 new rows? Run as `python -m benchmarks.checks [TREES]`.

Each seed draws a training table, learns the default tree, and checks it on ten new tables of each
kind, with its record and without, as for a version 1 model. The figures are in 100 checks.

The target follows a logistic model of a normal column, a skewed one with gaps, a count and a
category. AUC is lowered by shuffling a share of the new outcomes. The column that is shifted is any
numeric one that the tree asks about, up or down.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import repeat

import numpy as np

import ramita
from benchmarks.harness import print_header, print_row
from ramita.metrics import roc_auc_score

NEW_ROWS = 1000
FALL = 0.10
DRAWS = 10
# The training rows, and the intercept.
CASES = [(3000, 0), (3000, -2), (1000, 0), (400, 0)]


def table(rng: np.random.Generator, rows: int, intercept: float) -> dict[str, np.ndarray]:
    normal, skewed, noise = rng.normal(size=(3, rows))
    count, kind = rng.poisson(2, rows), rng.choice(4, rows, p=[0.5, 0.3, 0.15, 0.05])
    odds = np.exp(intercept + 1.3 * normal + 0.9 * skewed + 0.4 * (count - 2) + (kind == 1) - 0.3)
    return {
        "normal": normal,
        "skewed": np.where(rng.random(rows) < 0.05, np.nan, np.exp(skewed / 2)),
        "count": count * 1.0,
        "kind": np.array(list("abcd"))[kind],
        "noise": noise,
        "y": (rng.random(rows) < odds / (1 + odds)) * 1,
    }


def alarms(rows: int, intercept: float, seed: int) -> np.ndarray:
    """With the record and without: the share of alarms on each kind of new table."""
    rng = np.random.default_rng(seed)
    tree = ramita.learn(table(rng, rows, intercept), "y", random_state=seed, n_jobs=1).tree
    many = table(rng, 50_000, intercept)
    auc = roc_auc_score(many["y"], tree.predict_proba(many)[:, 1])
    numeric = [column.name for column in tree.used_columns if column.kind == "numeric"]
    found = []
    for _draw in range(DRAWS):
        tables = _same, unknown, worse, shifted = [
            table(rng, NEW_ROWS, intercept) for _ in range(4)
        ]
        del unknown["y"], shifted["y"]
        shuffled = rng.choice(NEW_ROWS, round(NEW_ROWS * FALL / (auc - 0.5)), replace=False)
        worse["y"][shuffled] = rng.permutation(worse["y"][shuffled])
        name = rng.choice(numeric)
        shifted[name] += rng.choice([-1, 1]) * np.nanstd(many[name])
        models = tree, replace(tree, record=None)
        found.append([[ramita.check(m, new).status != "holds" for new in tables] for m in models])
    return np.mean(found, axis=0)


def main(trees: int) -> None:
    print_header(
        "training rows",
        "positives",
        "record",
        "false alarms, with outcomes",
        "false alarms, without",
        "fall in AUC found",
        "shift found",
    )
    with ProcessPoolExecutor() as pool:
        for rows, intercept in CASES:
            found = np.mean(
                list(pool.map(alarms, repeat(rows), repeat(intercept), range(trees))), 0
            )
            share = table(np.random.default_rng(0), 50_000, intercept)["y"].mean()
            for record, shares in zip(("yes", "no"), found, strict=True):
                print_row(rows, f"{share:.0%}", record, *(f"{100 * each:.1f}" for each in shares))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 30)
