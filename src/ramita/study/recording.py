"""What a model keeps of its study, for `check` to compare later rows with."""

from dataclasses import replace

import numpy as np

from ramita.problem import Sample
from ramita.tree import Tree
from ramita.tree.record import Record
from ramita.validation import Validation
from ramita.validation.drift import histogram_of

_KEPT = ("accuracy", "balanced_accuracy", "precision", "recall", "specificity", "f1", "auc", "cost")
_MOST_ROWS_AS_ONE = 10
"""A person's rows are worth little more than one. A site's are of many people."""


def record_of(tree: Tree, validation: Validation, some_rows: Sample) -> Record:
    held_out = validation.held_out
    if validation.verdict.code == "shifted" and validation.circumstances.in_folds:
        held_out = validation.circumstances.in_folds  # The histograms are of those rows too.
    figures = {
        metric: (round(figure.value, 6), round(figure.low, 6), round(figure.high, 6))
        for metric, figure in held_out.metrics.items()
        if metric in _KEPT
        if figure.value is not None and figure.low is not None and figure.high is not None
    }
    lined_up = tree.line_up(some_rows.table).items()
    columns = (replace(column, reading=tree.columns[at].reading) for at, column in lined_up)
    histograms = tuple(histogram_of(column, some_rows.weights) for column in columns)
    return Record(validation.main_metric, figures, _independent_rows(some_rows), histograms)


def _independent_rows(sample: Sample) -> int:
    weights = np.ones(len(sample)) if sample.weights is None else sample.weights
    rows = weights.sum() ** 2 / (weights @ weights)  # Kish's effective sample size.
    if sample.groups is not None:
        rows /= min(len(sample) / len(np.unique(sample.groups)), _MOST_ROWS_AS_ONE)
    return max(1, round(rows))
