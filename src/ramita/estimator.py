"""The scikit-learn face of Ramita."""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import estimator_html_repr
from sklearn.utils.validation import check_is_fitted, column_or_1d

from ramita.errors import RamitaError
from ramita.grow import fit_table
from ramita.grow.steering import with_outline_text
from ramita.messages import _
from ramita.options import TreeOptions, check_tree_options, declarations, part_of, plain
from ramita.table import Column, Label, Table, as_table, encode_labels
from ramita.tree import Provenance, Tree
from ramita.tree.answers import by_row, label_array
from ramita.version import __version__


def _parameters() -> str:
    declared = declarations(TreeOptions).items()
    return "\n".join(
        f"    {name} : default={each.default!r}\n        {each.help.english}"
        for name, each in declared
    )


class TreeClassifier(ClassifierMixin, BaseEstimator, TreeOptions):  # type: ignore[misc]
    __doc__ = f"""The smallest decision tree that predicts well, with nothing to tune.

    It takes numbers, categories, dates and missing values as they are: no encoding or imputing.

    >>> model = TreeClassifier(search="greedy", prune="none").fit([[0.1], [0.2]], ["no", "yes"])
    >>> model.predict([[0.15], [0.16]]).tolist()
    ['no', 'yes']

    Parameters
    ----------
{_parameters()}

    Attributes
    ----------
    tree_ : Tree
        Print it, save it, or ask it `why`.
    classes_, n_features_in_, feature_names_in_, feature_importances_
        As in scikit-learn.
    """

    tree_: Tree

    def fit(
        self,
        X: Any,
        y: Any,
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
        times: ArrayLike | None = None,
    ) -> Self:
        """Learn from an array, a dataframe or a Table.

        In the folds that choose the size, rows with equal `groups` stay together, and with `times`
        only the past is learnt from.
        """
        options = self._options()
        table = _checked_table(as_table(X, self.categorical))
        target = _checked_labels(y)
        weights = table.weights if sample_weight is None else sample_weight
        fit = fit_table(table, target, options, weights=weights, groups=groups, times=times)
        self.tree_ = replace(
            fit.tree, provenance=Provenance(__version__, plain(options), len(table))
        )
        self.classes_ = _in_type_of(y, fit.tree.classes)
        self.n_features_in_ = len(table.columns)
        if table.named:
            self.feature_names_in_ = np.array(table.names, dtype=object)
        elif hasattr(self, "feature_names_in_"):
            del self.feature_names_in_
        self._class_by_node = self.classes_[fit.tree.decisions]
        return self

    def apply(self, X: Any) -> NDArray[np.int32]:
        """The number of the leaf that each row reaches."""
        tree = self._fitted_tree()
        if type(X) is np.ndarray and X.ndim == 2:
            self._check_columns(X.shape[1], named=False)
        else:
            X = as_table(X)
            self._check_columns(len(X.columns), X.named)
        return tree.apply(X, n_jobs=self.n_jobs)

    def predict(self, X: Any) -> NDArray[Any]:
        leaves = self.apply(X)
        return by_row(self._class_by_node, leaves, self.n_jobs)

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        leaves = self.apply(X)
        return by_row(self.tree_.probabilities, leaves, self.n_jobs)

    def predict_log_proba(self, X: Any) -> NDArray[np.float64]:
        with np.errstate(divide="ignore"):
            return np.log(self.predict_proba(X))

    def score(self, X: Any, y: Any, sample_weight: ArrayLike | None = None) -> float:
        """The accuracy of `predict`."""
        if isinstance(y, Column):
            target = encode_labels(y)
            y = np.array(target.categories)[target.values] if not target.missing.any() else y
        return float(super().score(X, y, sample_weight))

    def get_n_leaves(self) -> int:
        return self._fitted_tree().n_leaves

    def get_depth(self) -> int:
        return self._fitted_tree().depth

    @property
    def feature_importances_(self) -> NDArray[np.float64]:
        return self._fitted_tree().importances

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.input_tags.string = True
        tags.input_tags.sparse = True
        return tags

    def _repr_html_(self) -> str:
        """In a notebook: the tree or, before `fit`, scikit-learn's own box."""
        if "tree_" not in vars(self):
            return str(estimator_html_repr(self))
        from ramita.report.html.notebook import estimator_html

        return estimator_html(repr(self), self.tree_)

    def _repr_mimebundle_(self, **_settings: Any) -> dict[str, str]:
        return {"text/plain": repr(self), "text/html": self._repr_html_()}

    def _fitted_tree(self) -> Tree:
        if "tree_" not in vars(self):  # The usual check would be most of the time for one row.
            check_is_fitted(self, "tree_")
        return self.tree_

    def _check_columns(self, count: int, named: bool) -> None:
        """In scikit-learn's own words, which its checks and its users' warning filters look for."""
        if named and self.tree_.named:
            return
        name = type(self).__name__
        if count != self.n_features_in_:
            raise RamitaError(
                f"X has {count} features, but {name} is expecting {self.n_features_in_} features "
                "as input."
            )
        if named:
            said = f"X has feature names, but {name} was fitted without feature names"
        elif self.tree_.named:
            said = f"X does not have valid feature names, but {name} was fitted with feature names"
        else:
            return
        warnings.warn(f"{said}: columns are matched by position.", stacklevel=4)

    def _options(self) -> TreeOptions:
        values = part_of(self, TreeOptions)
        if isinstance(seed := values["random_state"], np.random.RandomState):
            values["random_state"] = int(seed.randint(2**31 - 1))
        options = TreeOptions(**values)
        check_tree_options(options)
        return with_outline_text(options)


def _checked_table(table: Table) -> Table:
    if len(table) and not table.columns:
        raise RamitaError(
            f"Found 0 feature(s) (shape=({len(table)}, 0)) while a minimum of 1 is required."
        )
    return table


def _checked_labels(y: Any) -> Column:
    if y is None:
        raise RamitaError("TreeClassifier requires y to be passed, but the target y is None.")
    if isinstance(y, list) and y and isinstance(y[0], list):
        y = np.array(y, dtype=object)
    if isinstance(y, np.ndarray) and y.shape[1:] == (1,):
        y = column_or_1d(y, warn=True)
    target = encode_labels(y)
    if any(isinstance(label, float) and not label.is_integer() for label in target.categories):
        raise RamitaError(
            _(
                "Unknown label type: continuous. The labels look like measurements, and a "
                "classifier needs classes."
            )
        )
    return target


def _in_type_of(y: Any, classes: Sequence[Label]) -> NDArray[Any]:
    dtype = getattr(y, "dtype", None)
    if isinstance(dtype, np.dtype) and dtype.kind in "biufU":
        return np.array(classes, dtype)
    return label_array(classes)
