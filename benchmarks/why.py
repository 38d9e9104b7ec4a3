"""`ramita predict --why` against plain `predict`, as whole processes that write a CSV file.

The tree asks about a column of 50,000 categories and about two columns of numbers.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

import ramita
from benchmarks.harness import print_header, print_row, seconds

CATEGORIES = 50_000


def prepare(folder: Path, rows: int) -> None:
    random = np.random.default_rng(0)
    shop = random.permutation(rows) % CATEGORIES
    age, spent = random.integers(18, 90, rows), random.gamma(2, 100, rows).round(2)
    buys = np.where(shop % 2, age > 40, (spent > 300) & (age > 60))
    table = {"shop": np.char.add("shop ", shop.astype(str)), "age": age, "spent": spent}
    model = ramita.TreeClassifier(search="greedy", prune="none", max_depth=3).fit(table, buys)
    assert "shop" in [column.name for column in model.tree_.used_columns]
    model.tree_.save(folder / "model.json")
    lines = (",".join(map(str, row)) for row in zip(*table.values(), strict=True))
    (folder / "rows.csv").write_text("\n".join([",".join(table), *lines]))


def predict(folder: Path, *flags: str) -> float:
    words = [sys.executable, "-m", "ramita", "predict", "model.json", "rows.csv", *flags]
    run = {"cwd": folder, "check": True, "capture_output": True}
    return seconds(lambda: subprocess.run([*words, "--out", "answers.csv"], **run), budget=4)


def main() -> None:
    print_header("rows", "predict, s", "with --why, s", "ratio")
    for rows in (100_000, 500_000):
        with tempfile.TemporaryDirectory() as name:
            prepare(Path(name), rows)
            plain, why = predict(Path(name)), predict(Path(name), "--why")
        print_row(f"{rows:,}", *(f"{figure:.2f}" for figure in (plain, why, why / plain)))


if __name__ == "__main__":
    main()
