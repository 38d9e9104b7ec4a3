"""A ROC curve taken apart: the confusion matrix at each of its thresholds."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ramita.errors import RamitaError
from ramita.messages import _
from ramita.metrics import Curve, Evaluation, evaluate
from ramita.metrics.from_counts import evaluate_counts
from ramita.study.memory import MemoryDataset
from ramita.tree import Tree
from ramita.validation.experiment import Scoring
from ramita.validation.held_out import answers_of

_MOST_THRESHOLDS = 100


@dataclass(frozen=True, eq=False)
class RocSteps:
    """At step 0 no row is called positive. Each further step takes in one more threshold."""

    whole: Evaluation
    every: Curve

    @classmethod
    def of(cls, evaluation: Evaluation) -> "RocSteps":
        curve = evaluation.curve
        if curve is None or not curve.positives or not curve.negatives:
            raise RamitaError(_("This chart needs scores, and rows of exactly two classes."))
        return cls(evaluation, curve)

    @cached_property
    def curve(self) -> Curve:
        """Of many thresholds, some that are evenly spread."""
        return self.every.thinned(_MOST_THRESHOLDS)

    @property
    def last(self) -> int:
        return len(self.curve.thresholds)

    def called_positive(self, step: int) -> tuple[float, float]:
        """The true positives, and the false."""
        return (self.curve.tp[step - 1], self.curve.fp[step - 1]) if step else (0, 0)

    def added_by(self, step: int) -> tuple[float, float]:
        (tp, fp), (tp_before, fp_before) = map(self.called_positive, (step, step - 1))
        return tp - tp_before, fp - fp_before

    def at(self, step: int) -> Evaluation:
        (tp, fp), whole = self.called_positive(step), self.whole
        counts = np.array([[self.curve.negatives - fp, fp], [self.curve.positives - tp, tp]])
        order = 1 if whole.labels[1] == whole.positive else -1
        return evaluate_counts(whole.labels, counts[::order, ::order], positive=whole.positive)


def steps_of_column(dataset: MemoryDataset, name: str) -> RocSteps:
    """The column's values are the scores, in whichever direction points to the positive class."""
    target = dataset.problem.target
    sample = dataset.sample.take(np.flatnonzero(~dataset.sample.table[name].missing))

    def judged(*, lower_is_positive: bool) -> RocSteps:
        evaluation = evaluate(
            sample.labels,
            y_score=sample.table[name].values,
            positive=target.positive,
            sample_weight=sample.weights,
            lower_is_positive=lower_is_positive,
        )
        return RocSteps.of(evaluation)

    steps = judged(lower_is_positive=False)
    return steps if steps.every.summary.auc >= 0.5 else judged(lower_is_positive=True)


def steps_of_tree(dataset: MemoryDataset, tree: Tree) -> RocSteps:
    """The leaves' probabilities are the scores, of the rows that the tree learnt from."""
    answers = answers_of(tree, dataset.sample.tally(tree))
    return RocSteps.of(Scoring.of_problem(dataset.problem).of(answers))
