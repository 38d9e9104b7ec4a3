"""The confusion matrix. Everywhere, actual classes are its rows and predicted ones its columns."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ramita.explain.wording import amount_text
from ramita.messages import _
from ramita.metrics import Evaluation
from ramita.plot.charts.kinds import MatrixChart
from ramita.plot.colours import PAPER, class_colours, tint

MOST_NAMED = 40
"""With more classes than this, a cell has no room for its count, nor a class for its name."""
_MOST_WITH_ZEROS = 4
_FAINTEST, _STRONGEST = 0.04, 0.55


def matrix_chart(evaluation: Evaluation) -> MatrixChart:
    counts, labels = evaluation.weighted, tuple(map(str, evaluation.labels))
    colours = shades(counts, label_colours(evaluation))
    if len(labels) > MOST_NAMED:
        return MatrixChart(_("predicted"), _("actual"), (), [], colours)
    texts = [
        [amount_text(count) if count or len(labels) <= _MOST_WITH_ZEROS else "" for count in row]
        for row in counts.tolist()
    ]
    return MatrixChart(_("predicted"), _("actual"), labels, texts, colours)


def label_colours(evaluation: Evaluation) -> list[str]:
    labels, positive = evaluation.labels, evaluation.positive
    return class_colours(len(labels), None if positive is None else labels.index(positive))


def shades(counts: NDArray[np.number], colours: Sequence[str]) -> NDArray[np.str_]:
    """Each cell in its actual class's colour, as deep as its share of that class.

    A rare error still shows, and black text can be read on any.
    """
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), np.finfo(float).tiny)
    cells = np.full(counts.shape, PAPER)
    for actual, predicted in np.argwhere(counts):
        strength = _FAINTEST + (_STRONGEST - _FAINTEST) * shares[actual, predicted]
        cells[actual, predicted] = tint(colours[actual], strength)
    return cells
