"""How long a new process takes, from its start to its end, beside `import sklearn.tree` alone.

Each is the best of up to seven runs, with the files in the system's cache. `predict` reads the 303
rows of the example heart.csv and prints its answers.
"""

import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import print_header, print_row, seconds
from ramita.examples import EXAMPLES

HEART = EXAMPLES / "heart.csv"


def python(*words: object) -> None:
    subprocess.run([sys.executable, *map(str, words)], check=True, capture_output=True)


def main() -> None:
    ramita = partial(python, "-m", "ramita")
    with TemporaryDirectory() as folder:
        model = Path(folder) / "model.json"
        ramita("learn", HEART, "--target", "sick", "--prune", "none", "--out", model)
        runs = {
            "`import sklearn.tree`": partial(python, "-c", "import sklearn.tree"),
            "`import ramita`": partial(python, "-c", "import ramita"),
            "`ramita --help`": partial(ramita, "--help"),
            "`ramita predict`": partial(ramita, "predict", model, HEART),
            "`ramita predict --why`": partial(ramita, "predict", model, HEART, "--why"),
        }
        times = {name: seconds(run, budget=4) for name, run in runs.items()}
    print_header("process", "seconds", "share of scikit-learn's import")
    for name, time in times.items():
        print_row(name, f"{time:.2f}", f"{time / times['`import sklearn.tree`']:.2f}")


if __name__ == "__main__":
    main()
