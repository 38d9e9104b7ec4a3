"""The models that a tree is compared with. All that they learn, they learn inside the fold.

Each is given the tree's aim: the same costs, recall target or metric set its threshold.
"""

import math
import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.utils.validation import has_fit_parameter

from ramita.folds import Rows, make_folds
from ramita.grow import Recipe
from ramita.metrics import Answers, choose_threshold
from ramita.metrics.classes import cost_matrix
from ramita.problem import Problem, Sample
from ramita.table import Table
from ramita.threads import thread_count

Floats = NDArray[np.float64]
RIVALS = ("knn", "logistic", "forest")
_MOST_NEIGHBOURS = 25
_MOST_CATEGORIES = 50
_INNER_FOLDS = 5


@dataclass(frozen=True, eq=False)
class Rivals:
    data: Sample
    problem: Problem
    recipe: Recipe

    def answers(self, train: Rows, test: Rows) -> list[Answers]:
        """What the commonest class, then each of `RIVALS`, says of `test` after seeing `train`."""
        seen, unseen = self.data.take(train), self.data.take(test)
        encoder = _encoder(seen.table)
        X, new = (
            encoder.fit_transform(_matrix(seen.table)),
            encoder.transform(_matrix(unseen.table)),
        )
        shares = _shares(seen, len(test))
        said = [(shares.argmax(axis=1), shares)]
        for model in self._models(len(train)):
            scores = _fit_and_score(model, X, seen, new)
            said.append((self._decide(scores, model, X, seen), scores))
        return [Answers(unseen.labels.values, *each, unseen.weights) for each in said]

    def _models(self, rows: int) -> list[Any]:
        threads = thread_count(self.recipe.n_jobs)
        neighbours = min(_MOST_NEIGHBOURS, math.isqrt(rows) // 2 * 2 - 1) if rows >= 9 else 1
        return [
            KNeighborsClassifier(neighbours),
            LogisticRegression(max_iter=500),
            RandomForestClassifier(
                oob_score=self._has_threshold,
                random_state=self.recipe.random_state,
                n_jobs=threads if rows > 2000 else 1,
            ),
        ]

    def _decide(self, scores: Floats, model: Any, X: Floats, seen: Sample) -> NDArray[Any]:
        aim, classes = self.problem.aim, seen.labels.categories
        if aim.threshold is not None and len(classes) == 2:
            positive = classes.index(self.problem.target.positive)
            return np.where(scores[:, positive] >= aim.threshold, positive, 1 - positive)
        if self._has_threshold:
            positive = classes.index(self.problem.target.positive)
            held_out = _held_out_scores(model, X, seen)[:, positive]
            threshold = _threshold(held_out, seen, positive, aim.min_recall)
            return np.where(scores[:, positive] >= threshold, positive, 1 - positive)
        costs = cost_matrix(aim.costs, classes)
        if costs is None:
            costs = 1 - np.eye(len(classes))
        if aim.metric == "balanced_accuracy":
            costs /= _shares(seen, 1).T.clip(1e-9)
        return np.asarray((scores @ costs).argmin(axis=1))

    @property
    def _has_threshold(self) -> bool:
        wanted = self.problem.aim.min_recall is not None or self.problem.aim.metric == "f1"
        return wanted and len(self.data.labels.categories) == 2


def _shares(seen: Sample, rows: int) -> Floats:
    sizes = np.bincount(seen.labels.values, seen.weights, len(seen.labels.categories))
    return np.tile(sizes / sizes.sum(), (rows, 1))


def _fit_and_score(model: Any, X: Floats, seen: Sample, new: Floats) -> Floats:
    """Fit `model` in place, and give each class's probability for the `new` rows."""
    codes, weights = seen.labels.values, seen.weights
    if (codes == codes[0]).all() or len(codes) < getattr(model, "n_neighbors", 0):
        return _shares(seen, len(new))
    weighted = {"sample_weight": weights} if has_fit_parameter(model, "sample_weight") else {}
    # The warnings are about models that the user never set up, and can't mend.
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        model.fit(X, codes, **weighted)
    scores = np.zeros((len(new), len(seen.labels.categories)))
    scores[:, model.classes_] = model.predict_proba(new)
    return scores


def _held_out_scores(model: Any, X: Floats, seen: Sample) -> Floats:
    """For each training row, the scores of a model that hadn't seen it; NaN if there is none."""
    if hasattr(model, "oob_decision_function_") and seen.groups is None and seen.times is None:
        return np.asarray(model.oob_decision_function_)
    scores = np.full((len(X), len(seen.labels.categories)), np.nan)
    for train, test in make_folds(seen.labels.values, _INNER_FOLDS, 0, seen.groups, seen.times):
        scores[test] = _fit_and_score(clone(model), X[train], seen.take(train), X[test])
    return scores


def _threshold(scores: Floats, seen: Sample, positive: int, min_recall: float | None) -> float:
    """The highest that reaches `min_recall` or, with none, the one with the best F1."""
    known = ~np.isnan(scores)
    answers = Answers(seen.labels.values, seen.labels.values, scores, seen.weights).take(known)
    if not np.any(answers.y_true == positive):
        return 0.5
    curve = answers.curve(positive)
    if min_recall is None:
        return choose_threshold(curve, "f1").score
    return choose_threshold(curve, "recall", min_recall=min_recall).score


def _matrix(table: Table) -> Floats:
    cells = np.column_stack([column.values for column in table.columns]).astype(np.float64)
    return np.where(np.isfinite(cells), cells, np.nan)


def _encoder(table: Table) -> Any:
    """Numbers are imputed and scaled. Categories, "missing" among them, become 0/1 columns."""
    coded = np.array([column.kind == "categorical" for column in table.columns])
    imputer = SimpleImputer(strategy="median", add_indicator=True, keep_empty_features=True)
    one_hot = OneHotEncoder(
        handle_unknown="infrequent_if_exist", max_categories=_MOST_CATEGORIES, sparse_output=False
    )
    return make_column_transformer(
        (make_pipeline(imputer, StandardScaler()), ~coded), (one_hot, coded)
    )
