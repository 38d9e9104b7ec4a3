"""What a model says of some rows, and the counts that they reduce to."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from ramita.metrics.rows.checks import Floats
from ramita.metrics.rows.curve import Curve
from ramita.metrics.rows.labels import Codes
from ramita.metrics.rows.pairs import pairs_of_codes


@dataclass(frozen=True, eq=False)
class Answers:
    """An entry is a row, or several equal rows. Classes are positions in the list of labels."""

    y_true: Codes
    y_pred: Codes
    y_score: Floats | None = None
    """A column for each label; or, for two classes, the positive one's alone."""
    weights: Floats | None = None
    """The sampling weight of all an entry's rows. `None`: each row weighs 1."""
    training: "Answers | None" = None
    """The same model's answers for the rows that it learnt from."""
    counts: Floats | None = None
    """The rows that an entry stands for. `None`: one."""
    squares: Floats | None = None
    """The sum of the squared weights of an entry's rows. `None`: they weigh the same."""

    @classmethod
    def of_leaves(
        cls,
        counts: ArrayLike,
        y_pred: Codes,
        y_score: Floats | None = None,
        weights: ArrayLike | None = None,
        squares: ArrayLike | None = None,
        training: "Answers | None" = None,
    ) -> Self:
        """From totals by `[leaf][actual class]`, and each leaf's answer and scores."""
        leaves, classes = cells = np.nonzero(counts)
        rows, weights, squares = (
            None if totals is None else np.asarray(totals)[cells].astype(np.float64)
            for totals in (counts, weights, squares)
        )
        scores = None if y_score is None else y_score[leaves]
        return cls(classes, y_pred[leaves], scores, weights, training, rows, squares)

    @classmethod
    def joined(cls, folds: Sequence[Self]) -> Self:
        if len(folds) == 1:
            return folds[0]
        names = "y_true", "y_pred", "y_score", "weights", "counts", "squares"
        parts: dict[str, Any] = {name: [getattr(fold, name) for fold in folds] for name in names}
        parts = {name: np.concatenate(part) for name, part in parts.items() if part[0] is not None}
        return cls(**parts)

    @property
    def amounts(self) -> Floats | None:
        """What each entry adds to a figure. `None`: 1."""
        return self.counts if self.weights is None else self.weights

    def matrix(self, classes: int, *, weighted: bool) -> Floats:
        amounts = self.amounts if weighted else self.counts
        return pairs_of_codes(range(classes), self.y_true, self.y_pred, amounts).matrix()

    def sizes(self, classes: int) -> Floats:
        return np.bincount(self.y_true, self.amounts, classes).astype(np.float64)

    def curve(self, at: int, factors: Floats | None = None) -> Curve:
        """Of one class against the rest, with each class's rows reweighted by its factor."""
        assert self.y_score is not None
        weights = self.amounts
        if factors is not None:
            weights = factors[self.y_true] * (1 if weights is None else weights)
        scores = self.y_score if self.y_score.ndim == 1 else self.y_score[:, at]
        return Curve.of_rows(self.y_true == at, scores, weights)

    def condensed(self) -> Self:
        """With the same curves, from one weighted row for each class and distinct row of scores.

        A tree has only as many of those as leaves, so this saves a long sort for every class.
        """
        assert self.y_score is not None
        classes = self.y_score.shape[1]
        prints = self.y_score @ np.random.default_rng(0).random(classes)
        distinct, kinds = np.unique(prints, return_inverse=True)
        if len(distinct) * classes > len(prints):
            return self
        scores = np.empty((len(distinct), classes))
        scores[kinds] = self.y_score
        if not np.array_equal(scores[kinds], self.y_score):  # Unlike rows had the same print.
            return self
        weights = np.bincount(kinds * classes + self.y_true, self.amounts).astype(np.float64)
        kind, actual = np.divmod(cells := np.flatnonzero(weights), classes)
        return type(self)(actual, actual, scores[kind], weights[cells])

    def worth(self) -> float:
        """Kish's effective rows for each unit of weight, in the class where they are fewest."""
        if self.weights is None:
            return 1.0
        each = self.squares
        if each is None:
            each = self.weights**2 / (1 if self.counts is None else np.maximum(self.counts, 1))
        sums, squares = np.bincount(self.y_true, self.weights), np.bincount(self.y_true, each)
        return float(np.min(sums[squares > 0] / squares[squares > 0]))
