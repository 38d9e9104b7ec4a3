"""What the HTML report adds to `ramita learn`, as whole processes, and how large it is."""

import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.harness import DATA, print_header, print_row, seconds

FIFTY_LEAVES = ["--search", "greedy", "--prune", "none", "--max-leaf-nodes", "50"]
CASES = {
    "titanic": [DATA / "wild" / "titanic.csv", "--target", "Survived"],
    "telco": [DATA / "wild" / "telco-customer-churn.csv", "--target", "Churn"],
    "adult, 50 leaves": [DATA / "uci" / "adult.arff", "--target", "class", *FIFTY_LEAVES],
}


def learn(*words: object) -> float:
    command = [sys.executable, "-m", "ramita", "learn", *map(str, words)]
    return seconds(lambda: subprocess.run(command, check=True, capture_output=True), budget=6)


def main() -> None:
    print_header("table", "learn, s", "with --report, s", "ratio", "size, MB")
    for case, words in CASES.items():
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "report.html"
            plain, reported = learn(*words), learn(*words, "--report", path)
            figures = (plain, reported, reported / plain, path.stat().st_size / 1e6)
        print_row(case, *(f"{figure:.2f}" for figure in figures))


if __name__ == "__main__":
    main()
