"""`validate`: the folds and the verdict for any classifier with scikit-learn's interface."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ramita.errors import RamitaError
from ramita.folds import Rows
from ramita.messages import _, multilingual
from ramita.metrics import Answers
from ramita.options import AimOptions, StudyOptions, check, part_of
from ramita.problem import LabelCounts, Problem, problem_of
from ramita.problem.columns import is_an_identifier
from ramita.problem.groups import FoundGroups, find_groups
from ramita.problem.sample import group_codes, moments
from ramita.problem.weights import Floats, checked_weights
from ramita.table import Column, Label, Table, as_table, encode_labels, find_label
from ramita.table.profile import ColumnProfile
from ramita.validation.curves import learning_curve
from ramita.validation.experiment import Experiment, Model, Scoring
from ramita.validation.leaks import leak_notes
from ramita.validation.plan import plan_folds
from ramita.validation.result import Validation


@multilingual
def validate(
    estimator: Any,
    X: Any,
    y: Any,
    *,
    positive: Label | None = None,
    costs: Mapping[tuple[Label, Label], float] | None = None,
    sample_weight: ArrayLike | None = None,
    groups: Any = None,
    times: Any = None,
    ungrouped: bool = False,
    folds: int | None = None,
    repeats: int | None = None,
    random_state: int | None = 0,
    lang: str | None = None,
) -> Validation:
    """Cross-validate a classifier or pipeline, and say whether it generalises.

    Copies of `estimator` are fitted; it is left as it was. `groups` and `times` have a value for
    each row: a group's rows stay in one fold, and with times each fold trains on its past only.
    With neither, copies of a row and the rows of one person share a fold, unless `ungrouped`.
    `sample_weight` weighs the figures, and the fit too if the estimator takes it.

    >>> print(validate(LogisticRegression(), X, y).verdict)  # doctest: +SKIP
    """
    _check_classifier(estimator)
    check(StudyOptions(ungrouped=ungrouped, folds=folds, repeats=repeats))
    target = encode_labels(y)
    _check_target(target)
    _check_lengths(len(target), X=X, groups=groups, times=times)
    groups = None if groups is None else group_codes(encode_labels(groups))
    times = None if times is None else moments(as_table({"times": times})["times"])
    columns, identifiers = _columns_of(X)
    found = FoundGroups(groups)
    if groups is None and times is None and not ungrouped:
        found = find_groups(columns, target.values, identifiers)
    groups = found.codes
    plan = plan_folds(
        target, folds=folds, repeats=repeats, seed=random_state, groups=groups, times=times
    )
    if sample_weight is None and isinstance(X, Table):
        sample_weight = X.weights
    weights = None if sample_weight is None else checked_weights(sample_weight, len(target))
    estimator, problem = _settled(estimator, target, positive, costs)
    scoring = Scoring.of_problem(problem, plan.scheme.design_effect)
    experiment = Experiment(target, plan, scoring)
    learner = _Learner(estimator, X, target, weights, groups, times)

    def try_fold(train: Rows, test: Rows) -> Answers:
        model = learner(train)
        return replace(model(test), training=model(train))

    final = learner(experiment.all_rows)(experiment.all_rows)
    held_out = scoring.of_folds(experiment.over_folds(try_fold), final)
    return Validation(
        held_out,
        scoring.of(final),
        plan.scheme,
        (*plan.notes, *found.notes, *leak_notes(columns, target, plan.repeats[0], identifiers)),
        problem.aim.headline,
        trace_learning=partial(learning_curve, experiment, learner, held_out.recommended_metric),
    )


def _settled(
    estimator: Any,
    target: Column,
    positive: Label | None,
    costs: Mapping[tuple[Label, Label], float] | None,
) -> tuple[Any, Problem]:
    """Ramita's own estimator brings its aim, and must care for one class in every fold."""
    from sklearn.base import clone

    is_ours = isinstance(estimator, AimOptions)
    options = AimOptions(**part_of(estimator, AimOptions)) if is_ours else AimOptions()
    if positive is not None:
        options.positive = positive
    options.costs = costs or options.costs
    check(options)
    problem = problem_of(LabelCounts.of(target), options)
    if is_ours and estimator.positive is None:
        estimator = clone(estimator).set_params(positive=problem.target.positive)
    return estimator, problem


@dataclass(frozen=True, eq=False)
class _Learner:
    estimator: Any
    X: Any
    target: Column
    weights: Floats | None
    groups: NDArray[Any] | None
    times: NDArray[Any] | None

    def __call__(self, rows: Rows) -> Model:
        from sklearn.base import clone

        codes = self.target.values[rows]
        if (codes == codes[0]).all():  # Many estimators refuse a single class.
            return partial(self._always, codes[0])
        model = clone(self.estimator)
        by_row = {"sample_weight": self.weights, "groups": self.groups, "times": self.times}
        taken = {
            name: values[rows]
            for name, values in by_row.items()
            if values is not None and _fit_takes(model, name)
        }
        labels = np.array(self.target.categories)[codes]
        model.fit(self._cells(rows, rows), labels, **taken)
        return partial(self._ask, model, rows)

    def _always(self, code: int, rows: Rows) -> Answers:
        predicted = np.full(len(rows), code)
        return self._answers(rows, predicted, np.eye(len(self.target.categories))[predicted])

    def _ask(self, model: Any, learnt_from: Rows, rows: Rows) -> Answers:
        X = self._cells(rows, learnt_from)
        predicted = self._codes(model.predict(X))
        scores = np.zeros((len(rows), len(self.target.categories)))
        if (known := _scores(model, X)) is None:
            scores[np.arange(len(rows)), predicted] = 1
        elif np.isnan(known).any():
            raise RamitaError(_("The model gave NaN as a score, so it can't be judged."))
        else:
            scores[:, self._codes(model.classes_)] = np.nan_to_num(known)  # Infinities.
        return self._answers(rows, predicted, scores)

    def _answers(self, rows: Rows, predicted: NDArray[Any], scores: Floats) -> Answers:
        weights = None if self.weights is None else self.weights[rows]
        return Answers(self.target.values[rows], predicted, scores, weights)

    def _cells(self, rows: Rows, learnt_from: Rows) -> Any:
        from sklearn.utils import _safe_indexing  # Public and documented, despite its name.

        if isinstance(self.X, Table):
            return self.X.take(rows)
        cells = _safe_indexing(self.X.tocsr() if hasattr(self.X, "tocsr") else self.X, rows)
        # A precomputed kernel or distance has a column for each row that was learnt from.
        is_pairwise = (tags := _tags(self.estimator)) and tags.input_tags.pairwise
        return _safe_indexing(cells, learnt_from, axis=1) if is_pairwise else cells

    def _codes(self, labels: Any) -> NDArray[np.intp]:
        classes = np.array(self.target.categories).tolist()  # As the model was given them.
        distinct, positions = np.unique(np.ravel(labels), return_inverse=True)
        codes = [classes.index(find_label(classes, label)) for label in distinct.tolist()]
        return np.array(codes, dtype=np.intp)[positions]


def _fit_takes(model: Any, name: str) -> bool:
    """A search passes `groups` on to its splitter, without naming them in `fit`."""
    from sklearn.utils.metadata_routing import get_routing_for_object
    from sklearn.utils.validation import has_fit_parameter

    splitter = get_routing_for_object(getattr(model, "cv", None))
    return bool(has_fit_parameter(model, name) or splitter.consumes("split", [name]))


def _scores(model: Any, X: Any) -> Any:
    """A column for each class that the model knows, or `None` if it gives no such scores."""
    if not hasattr(model, "classes_"):
        return None
    if hasattr(model, "predict_proba"):
        return model.predict_proba(X)
    if not hasattr(model, "decision_function"):
        return None
    margins = np.asarray(model.decision_function(X))
    if margins.ndim == 1:
        return np.column_stack([-margins, margins])
    # A column for each pair of classes can't be told by its shape: three classes have three pairs.
    by_pairs = any(isinstance(v, str) and v == "ovo" for v in model.get_params().values())
    return None if by_pairs or margins.shape[1] != len(model.classes_) else margins


def _tags(estimator: Any) -> Any:
    """`None` for an estimator that follows scikit-learn's interface without inheriting it."""
    from sklearn.utils import get_tags

    try:
        return get_tags(estimator)
    except AttributeError:
        return None


def _columns_of(X: Any) -> tuple[list[Column], list[Column]]:
    """The ordinary columns, and the identifiers."""
    if hasattr(X, "tocsr"):  # Too large to write out.
        return [], []
    try:
        columns = as_table(X).columns
    except RamitaError:  # Texts, for a pipeline.
        return [], []
    identifiers = [column for column in columns if is_an_identifier(ColumnProfile(column))]
    return [column for column in columns if column not in identifiers], identifiers


def _check_classifier(estimator: Any) -> None:
    usable = all(hasattr(estimator, name) for name in ("fit", "predict", "get_params"))
    tags = None if isinstance(estimator, type) else _tags(estimator)
    is_another_kind = tags is not None and tags.estimator_type not in (None, "classifier")
    if isinstance(estimator, type) or not usable or is_another_kind:
        raise RamitaError(
            _("validate needs a classifier or a pipeline, such as LogisticRegression().")
        )


def _check_target(target: Column) -> None:
    if len(absent := np.flatnonzero(target.missing)):
        raise RamitaError(_("y has no label in row {row:,}.", row=absent[0] + 1))
    if len(target.categories) < 2:
        raise RamitaError(_("y needs at least two classes."))


def _check_lengths(labels: int, **others: Any) -> None:
    for name, values in others.items():
        if values is None:
            continue
        rows = values.shape[0] if hasattr(values, "shape") else len(values)
        if rows != labels:
            raise RamitaError(
                _(
                    "{name} has {rows:,} rows, but y has {labels:,}.",
                    name=name,
                    rows=rows,
                    labels=labels,
                )
            )
