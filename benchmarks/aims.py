"""Do costs, recall targets and F1 give the tree that the problem calls for?

Every figure is held out, over ten stratified folds, with one seed for both the folds and the fit.
Last, how often the default gives a lone leaf on shuffled labels.
"""

import numpy as np

import ramita
from benchmarks.harness import DATA, print_header, print_row
from benchmarks.quality import load
from ramita.folds import make_folds
from ramita.grow import fit_table
from ramita.options import TreeOptions
from ramita.table import Column, Table, encode_labels
from ramita.threads import map_threads, thread_count


def confusion(table: Table, target: Column, seed: int, **options: object) -> np.ndarray:
    def one_fold(fold: tuple[np.ndarray, np.ndarray]) -> np.ndarray:
        train, test = fold
        wanted = TreeOptions(random_state=seed, n_jobs=1, **options)
        tree = fit_table(table.take(train), target.take(train), wanted).tree
        given = tree.decisions[tree.apply(table.take(test))]
        return np.bincount(2 * target.values[test] + given, minlength=4).reshape(2, 2)

    return sum(map_threads(one_fold, make_folds(target.values, 10, seed), thread_count(None)))


def main() -> None:
    print_header("problem", "figure", "held out")
    table = ramita.read_table(DATA / "wild" / "es-credito.csv")
    problem = table.drop("BuenPagador"), encode_labels(table["BuenPagador"])
    matrices = [confusion(*problem, seed, costs={("No", "Si"): 5}) for seed in range(5)]
    costs = [5 * matrix[0, 1] + matrix[1, 0] for matrix in matrices]
    print_row(
        "es-credito, 5 seeds", "total cost", f"{np.mean(costs):.0f} ({min(costs)} to {max(costs)})"
    )

    table = ramita.read_table(DATA / "wild" / "processed.cleveland.csv")
    problem = table.drop(table.names[-1]), encode_labels(table.columns[-1].values > 0)
    matrix = sum(confusion(*problem, seed, min_recall=0.9) for seed in range(10))
    specificity, recall = np.diag(matrix) / matrix.sum(axis=1)
    print_row(
        "cleveland, min_recall=0.9, 10 seeds",
        "recall, specificity",
        f"{recall:.3f}, {specificity:.3f}",
    )

    for metric in ("auto", "f1"):
        matrix = confusion(*load("bank-marketing")[:2], 0, metric=metric)
        f1 = 2 * matrix[1, 1] / (matrix[1].sum() + matrix[:, 1].sum())
        print_row(f"bank-marketing, metric={metric}", "F1", f"{f1:.3f}")

    def is_lone_leaf(seed: int) -> bool:
        rng = np.random.default_rng(seed)
        model = ramita.TreeClassifier(n_jobs=1).fit(
            rng.normal(size=(300, 10)), rng.integers(2, size=300)
        )
        return model.get_n_leaves() == 1

    lone = sum(map_threads(is_lone_leaf, range(100), thread_count(None)))
    print_row("random labels, 300 rows by 10", "lone leaves", f"{lone} of 100")


if __name__ == "__main__":
    main()
