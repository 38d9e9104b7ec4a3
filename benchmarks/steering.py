"""What steering a tree costs, in held-out AUC and in time.

python -m benchmarks.steering [monotonic] [time]

monotonic  On each two-class field table and its five folds, every numeric column gets the direction
           of its coefficient in a logistic regression on the training rows. scikit-learn's tree
           gets the same, with entropy, 5 rows a leaf, and its leaves tuned by Brier score.
time       A steered fit over the plain fit, and `alternatives=3` over the plain `learn`.
"""

import sys
from functools import partial

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GridSearchCV
from sklearn.preprocessing import scale
from sklearn.tree import DecisionTreeClassifier

import ramita
from benchmarks.harness import DATA, geometric_mean, print_header, print_row, seconds

TIMED = [
    ("uci/diabetes.arff", "class", "age", "plas"),
    ("wild/telco-customer-churn.csv", "Churn", "tenure", "MonthlyCharges"),
    ("uci/adult.arff", "class", "age", "education-num"),
]


def monotonic_fold(X: pd.DataFrame, y: np.ndarray, test: np.ndarray) -> list[float]:
    """AUC and leaves of Ramita's constrained tree, of scikit-learn's, and of the plain one."""
    numbers = X.select_dtypes("number")
    # scikit-learn's constrained tree takes no missing values.
    coded = pd.get_dummies(X.fillna(numbers[~test].median()), dtype=float)
    linear = LogisticRegression(max_iter=1000).fit(scale(coded[~test]), y[~test])
    signs = np.sign(linear.coef_[0]).astype(int) * coded.columns.isin(numbers.columns)
    ours = ramita.TreeClassifier(
        increasing=list(coded.columns[signs > 0]), decreasing=list(coded.columns[signs < 0])
    )
    theirs = GridSearchCV(
        DecisionTreeClassifier(
            criterion="entropy", min_samples_leaf=5, monotonic_cst=signs, random_state=0
        ),
        {"max_leaf_nodes": [2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64]},
        scoring="neg_brier_score",
    )
    figures = []
    for model, rows in ((ours, X), (theirs, coded), (ramita.TreeClassifier(), X)):
        model.fit(rows[~test], y[~test])
        auc = roc_auc_score(y[test], model.predict_proba(rows[test])[:, 1])
        figures += [auc, getattr(model, "best_estimator_", model).get_n_leaves()]
    return figures


def monotonic() -> None:
    print_header("table", "Ramita: AUC, leaves", "scikit-learn", "Ramita, unconstrained")
    results = []
    for folds in sorted((DATA / "field" / "folds").glob("*.txt")):
        X = pd.read_csv(DATA / "field" / f"{folds.stem}.csv")
        classes, y = np.unique(X.pop(X.columns[-1]), return_inverse=True)
        if len(classes) == 2:
            fold_of = np.array(list(folds.read_text().strip()), dtype=int)
            results.append(np.mean([monotonic_fold(X, y, fold_of == k) for k in range(5)], axis=0))
            print_row(folds.stem, *(f"{a:.3f}, {n:.1f}" for a, n in results[-1].reshape(3, 2)))
    by_model = np.transpose(results).reshape(3, 2, -1)
    print_row("mean", *(f"{auc.mean():.3f}, {geometric_mean(n):.1f}" for auc, n in by_model))


def time() -> None:
    headings = "first", "start", "increasing", "step", "column_costs", "all", "alternatives=3"
    print_header("table", *headings)
    for file, target, one, other in TIMED:
        table = ramita.read_table(DATA / file)
        table = table.drop(*{"customerID"} & set(table.names))
        steerings = [
            {"first": one},
            {"start": f"{one} <= 30?\n  yes: {other}?\n  no: ..."},
            {"increasing": [other]},
            {"step": {one: 10}},
            {"column_costs": {other: 20}},
        ]
        steerings.append({name: value for each in steerings[1:] for name, value in each.items()})
        plain, *steered = (
            seconds(partial(ramita.TreeClassifier(**each).fit, table.drop(target), table[target]))
            for each in ({}, *steerings)
        )
        learn = partial(ramita.learn, table, target)
        alternatives = seconds(partial(learn, alternatives=3)) / seconds(learn)
        print_row(file, *(f"{each / plain:.2f}×" for each in steered), f"{alternatives:.1f}×")


if __name__ == "__main__":
    for part in (monotonic, time):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
