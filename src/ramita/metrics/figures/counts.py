"""What every figure is drawn from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from ramita.metrics.figures.calibration import Calibration
from ramita.metrics.figures.ranking import Ranking
from ramita.metrics.rows.checks import Floats
from ramita.metrics.rows.pairs import Pairs
from ramita.table import Label


@dataclass(frozen=True, eq=False)
class Counts:
    """Rows, or their weights, which add up over folds and machines.

    The last axis is the class. Any axes before it are models, which a formula scores all at once.
    """

    hits: Floats
    actual: Floats
    predicted: Floats
    positive: int | None = None
    """The class that precision, recall and F1 are about. `None`: they are means over classes."""
    spent: Floats | None = None
    """What the answers cost for the rows of each actual class, if there are costs."""
    ranking: Ranking | None = None
    """Of one model's scores."""
    calibration: Calibration | None = None
    """Of one model's scores, if they are the probabilities of two classes."""

    @classmethod
    def of_matrix(
        cls, matrix: ArrayLike, positive: int | None = None, costs: Floats | None = None
    ) -> Self:
        """From confusion matrices, whose last two axes are `[actual][predicted]`."""
        cells = np.asarray(matrix, dtype=np.float64)
        spent = None if costs is None else (cells * costs).sum(axis=-1)
        return cls(cells.diagonal(0, -2, -1), cells.sum(-1), cells.sum(-2), positive, spent)

    @staticmethod
    def stacked(models: Sequence["Counts"]) -> "Counts":
        """Along a new first axis, without their scores."""
        margins = np.array([(each.hits, each.actual, each.predicted) for each in models])
        spent = None if models[0].spent is None else np.array([each.spent for each in models])
        return Counts(margins[:, 0], margins[:, 1], margins[:, 2], models[0].positive, spent)

    def summed(self) -> "Counts":
        """Over the first axis."""
        spent = None if self.spent is None else self.spent.sum(axis=0)
        hits, actual, predicted = np.sum([self.hits, self.actual, self.predicted], axis=1)
        return Counts(hits, actual, predicted, self.positive, spent)

    @property
    def total(self) -> Floats:
        return np.asarray(self.actual.sum(axis=-1))

    @property
    def right(self) -> Floats:
        return np.asarray(self.hits.sum(axis=-1))

    @property
    def outcomes(self) -> tuple[Floats, Floats, Floats, Floats]:
        """TP, FP, FN and TN, for two classes."""
        assert self.positive is not None
        yes, no = self.positive, 1 - self.positive
        missed = self.actual - self.hits
        return self.hits[..., yes], missed[..., no], missed[..., yes], self.hits[..., no]


@dataclass(frozen=True, eq=False, kw_only=True)
class Evidence(Counts):
    """One model's counts, with what their intervals and explanations need besides."""

    cells: Pairs
    costs: Floats | None = None
    """By `[actual][predicted]`."""
    worth: float = 1.0
    """How many independent rows each count is worth. Intervals widen as it falls."""

    @classmethod
    def of(cls, cells: Pairs, positive: int | None, costs: Floats | None, worth: float = 1) -> Self:
        """With more than two classes the figures are means, whichever is `positive`."""
        about = positive if len(cells.labels) == 2 else None
        spent = None if costs is None else cells.spent(costs)
        return cls(*cells.margins(), about, spent, cells=cells, costs=costs, worth=worth)

    @property
    def labels(self) -> list[Label]:
        return self.cells.labels
