"""Seeded tables and options, through the commands: a cluster says what one machine says."""

import json
from itertools import chain

import numpy as np
import pytest

from tests.cluster.tables import differences, mixed_table, write_parts

# Nothing here holds rows out, since a cluster holds out a share where one machine uses folds.
CHOICES = [
    [f"--criterion {name}" for name in ("gini", "entropy", "gain_ratio", "purity")],
    ["--max-depth 3", "--max-leaf-nodes 6", "--max-depth 4 --ccp-alpha 0.01"],
    ["", "--min-samples-leaf 25", "--min-samples-split 0.2", "--min-impurity-decrease 0.01"],
    ["", "--branching multiway", "--categorical few", "--ignore x --missing few=0"],
    ["", "--class-weight balanced", "--cost yes no 4", "--positive yes"],
    ["", "--order town=g,e,b,a,h,c,d,f", "--order few=5,3,1,0,2,4"],
    ["", "--count n", "--weight w", "--count n --weight w"],
]


def table_with_amounts(classes, seed):
    rng = np.random.default_rng(seed)
    table = mixed_table(700, classes, seed).assign(ward=rng.choice(["a", None], 700))
    return table.assign(n=rng.integers(0, 4, 700), w=rng.integers(0, 40, 700) / 8)


def comparable(output):
    """Without what names the files, or sets the test's rows beside the training rows."""
    result = json.loads(output)
    result.get("provenance", {}).pop("data", None)
    result.get("tree", {}).get("provenance", {}).pop("data", None)
    (result.get("validation") or {}).pop("notes", None)
    return result | {"notes": None}


@pytest.mark.parametrize("seed", range(4))
def test_learn_predict_evaluate_and_check(run, tmp_path, seed):
    rng, suffix = np.random.default_rng(seed), (".parquet", ".csv")[seed % 2]
    *growing, amounts = (each[(seed + at) % len(each)].split() for at, each in enumerate(CHOICES))
    flags = ["--search", "greedy", "--prune", "none", "--ungrouped", *amounts, *chain(*growing)]
    train, test = (table_with_amounts(2 + seed % 3 // 2, each) for each in (seed, seed + 100))
    results = []
    for alone, cuts in (True, ()), (False, np.sort(rng.random(3))):
        folder = tmp_path / str(alone)
        folder.mkdir()
        old, new = (
            write_parts(table, folder / name, cuts, suffix) / (f"part0{suffix}" if alone else "")
            for table, name in ((train, "old"), (test, "new"))
        )
        model, scored = folder / "model.json", folder / "scored.csv"
        scores = [word for label in sorted(set(test.y)) for word in ("--score", f"p_{label}")]
        judging = ["--by", "ward", "--json", *amounts]
        commands = [
            ["learn", old, "--target", "y", "--test", old, "--out", model, "--json", *flags],
            ["check", model, new, *judging],
            ["predict", model, new, "--leaf", "--out", scored],
            ["evaluate", scored, "--truth", "y", "--pred", "prediction", *judging],
        ]
        commands[-1] += [] if "--positive" in flags else scores
        done = [run(*words, alone=alone) for words in commands]
        assert [status for status, _out, _errors in done] == [0] * 4, done
        results.append([comparable(out) for _status, out, _errors in done if out])
    assert differences(*results) == []
