"""What a model says of some rows, and the counts that they reduce to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ramita._kernel import scores as kernel
from ramita.metrics.rows.checks import Floats
from ramita.metrics.rows.curve import Curve, Summary
from ramita.metrics.rows.labels import Codes
from ramita.metrics.rows.pairs import Pairs, pairs_of_codes
from ramita.table import Label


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
    leaves: Codes | None = None
    """The row of `y_score` that each entry has. `None`: its own."""
    by_class: Sequence["Answers"] = ()
    """In place of `y_score`, where each class's score was tallied by itself."""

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
        leaves, classes = cells = np.nonzero(np.asarray(counts))
        rows, weights, squares = (
            None if totals is None else np.asarray(totals)[cells].astype(np.float64)
            for totals in (counts, weights, squares)
        )
        if y_score is not None and y_score.shape[1:] > (2,):  # Too large to copy for each class.
            return cls(classes, y_pred[leaves], y_score, weights, training, rows, squares, leaves)
        scores = None if y_score is None else y_score[leaves]
        return cls(classes, y_pred[leaves], scores, weights, training, rows, squares)

    @classmethod
    def of_matrix(cls, counts: ArrayLike, by_class: Sequence["Answers"] = ()) -> Self:
        """From the rows by `[actual][predicted]`."""
        matrix = np.asarray(counts)
        return replace(cls.of_leaves(matrix.T, np.arange(len(matrix))), by_class=by_class)

    @classmethod
    def of_scores(cls, scores: ArrayLike, counts: ArrayLike) -> Self:
        """From the rows by `[score][actual class]`, with no predictions yet."""
        values = np.asarray(scores, dtype=np.float64)
        return cls.of_leaves(counts, np.zeros(len(values), np.intp), values)

    @classmethod
    def joined(cls, folds: Sequence[Self]) -> Self:
        if len(folds) == 1:
            return folds[0]
        names = "y_true", "y_pred", "y_score", "weights", "counts", "squares"
        parts: dict[str, Any] = {name: [getattr(fold, name) for fold in folds] for name in names}
        parts = {name: np.concatenate(part) for name, part in parts.items() if part[0] is not None}
        if folds[0].leaves is not None:
            starts = np.cumsum([0, *(len(fold.scores) for fold in folds[:-1])])
            shifted = [fold.leaves + start for fold, start in zip(folds, starts, strict=True)]
            parts["leaves"] = np.concatenate(shifted)
        return cls(**parts)

    def take(self, entries: NDArray[Any]) -> Self:
        names = ["y_true", "y_pred", "weights", "counts", "squares"]
        names.append("y_score" if self.leaves is None else "leaves")
        parts: dict[str, Any] = {name: getattr(self, name) for name in names}
        taken = {name: part[entries] for name, part in parts.items() if part is not None}
        return replace(self, **taken)

    @property
    def has_scores(self) -> bool:
        return self.y_score is not None or bool(self.by_class)

    @property
    def has_weight(self) -> bool:
        return bool(len(self.y_true) if self.amounts is None else self.amounts.any())

    @property
    def scores(self) -> Floats:
        assert self.y_score is not None
        return self.y_score

    @property
    def amounts(self) -> Floats | None:
        """What each entry adds to a figure. `None`: 1."""
        return self.counts if self.weights is None else self.weights

    def cells(self, labels: Sequence[Label], *, weighted: bool = True) -> Pairs:
        amounts = self.amounts if weighted else self.counts
        return pairs_of_codes(labels, self.y_true, self.y_pred, amounts)

    def curve(self, at: int) -> Curve:
        """Of one class against the rest."""
        if self.by_class:
            return self.by_class[at].curve(at)
        scores = self.scores if self.scores.ndim == 1 else self.scores[:, at]
        scores = scores if self.leaves is None else scores[self.leaves]
        return Curve.of_rows(self.y_true == at, scores, self.amounts)

    def class_summaries(self) -> Floats:
        """A `Summary` for each class. For all but average precision, the classes weigh alike."""
        if self.by_class:
            return np.array([each._own_summary(at) for at, each in enumerate(self.by_class)])
        entries = len(self.y_true)
        leaves = np.arange(entries) if self.leaves is None else self.leaves
        amounts = np.ones(entries) if self.amounts is None else self.amounts
        return kernel.rank_classes(
            self.scores, leaves.astype(np.int64), self.y_true.astype(np.int64), amounts
        )

    def _own_summary(self, at: int) -> Summary:
        amounts = np.ones(len(self.y_true)) if self.amounts is None else self.amounts
        sizes = np.bincount(self.y_true, amounts)[self.y_true]
        alike = replace(self, weights=amounts / np.where(sizes > 0, sizes, 1))
        precision = self.curve(at).summary.average_precision
        return alike.curve(at).summary._replace(average_precision=precision)

    def worth(self) -> float:
        """Kish's effective rows for each unit of weight, in the class where they are fewest."""
        if self.weights is None:
            return 1.0
        each = self.squares
        if each is None:
            each = self.weights**2 / (1 if self.counts is None else np.maximum(self.counts, 1))
        sums, squares = np.bincount(self.y_true, self.weights), np.bincount(self.y_true, each)
        return float(np.min(sums[squares > 0] / squares[squares > 0]))
