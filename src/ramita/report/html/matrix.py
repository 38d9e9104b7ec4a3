"""The confusion matrix as a table, whose text wraps and whose cells a script can change."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ramita.explain.wording import amount_text
from ramita.messages import _
from ramita.metrics import Evaluation
from ramita.plot.charts.confusion import MOST_NAMED, label_colours, shades
from ramita.report import charts

_MOST_ROOMY = 8


@dataclass(frozen=True)
class MatrixCell:
    amount: str
    """Rows, or their weight."""
    colour: str
    outcome: str | None
    """With two classes: tp, fp, fn or tn."""
    name: str | None


@dataclass(frozen=True)
class MatrixTable:
    labels: list[str]
    rows: list[list[MatrixCell]]
    """None of them, if there are so many classes that `chart` stands in."""
    chart: charts.CaptionedChart | None = None

    @property
    def dense(self) -> bool:
        return len(self.labels) > _MOST_ROOMY

    @property
    def turned(self) -> bool:
        """Whether the columns' names must run upwards to fit."""
        return len(self.labels) > 3 and max(map(len, self.labels)) > (3 if self.dense else 10)


def matrix_of(evaluation: Evaluation) -> MatrixTable:
    labels = [str(label) for label in evaluation.labels]
    if len(labels) > MOST_NAMED:
        return MatrixTable(labels, [], charts.of_matrix(evaluation))
    names = {
        "tp": _("true positives"),
        "fp": _("false positives"),
        "fn": _("false negatives"),
        "tn": _("true negatives"),
    }
    rows = [
        [
            MatrixCell(amount_text(count), colour, key, names.get(key))
            for count, colour, key in zip(*row, strict=True)
        ]
        for row in zip(
            evaluation.weighted.tolist(),
            shades(evaluation.weighted, label_colours(evaluation)),
            _outcomes(evaluation),
            strict=True,
        )
    ]
    return MatrixTable(labels, rows)


def _outcomes(evaluation: Evaluation) -> NDArray[np.object_]:
    if evaluation.outcomes is None:
        return np.full(evaluation.weighted.shape, None)
    order = 1 if evaluation.labels[1] == evaluation.positive else -1
    return np.array([["tn", "fp"], ["fn", "tp"]], dtype=object)[::order, ::order]
