"""Running a way of learning over the folds, and scoring its answers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, islice
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from ramita.folds import Fold, Rows
from ramita.metrics import Answers, Evaluation, evaluate_folds
from ramita.problem import Problem
from ramita.table import Column, Label
from ramita.threads import map_threads
from ramita.validation.plan import Plan

Model = Callable[[Rows], Answers]
"""Something fitted: it answers for the rows with these numbers."""
Learner = Callable[[Rows], Model]
"""A whole way of learning, every choice included: it fits the rows with these numbers."""
Progress = Callable[[int, int], None]
"""Is told the steps done and their total."""
Outcome = TypeVar("Outcome")


@dataclass(frozen=True, eq=False)
class Scoring:
    """What makes figures comparable: the classes, which is positive, and what errors cost."""

    labels: tuple[Label, ...]
    positive: Label | None = None
    costs: Mapping[tuple[Label, Label], float] | None = None
    design_effect: float = 1
    only: tuple[str, ...] | None = None
    """The metrics that are needed, if not all are."""

    @classmethod
    def of_problem(cls, problem: Problem, design_effect: float = 1) -> Self:
        target = problem.target
        return cls(target.classes, target.positive, problem.aim.costs, design_effect)

    def of_folds(
        self, repeats: Sequence[Sequence[Answers]], final: Answers | None = None
    ) -> Evaluation:
        return evaluate_folds(
            repeats,
            self.labels,
            self.positive,
            self.costs,
            final=final,
            design_effect=self.design_effect,
            only=self.only,
        )

    def of(self, answers: Answers) -> Evaluation:
        return self.of_folds([[answers]])


@dataclass(frozen=True, eq=False)
class Experiment:
    target: Column
    plan: Plan
    scoring: Scoring
    threads: int = 1

    @property
    def all_rows(self) -> NDArray[Any]:
        return np.arange(len(self.target))

    @property
    def fold_count(self) -> int:
        return sum(map(len, self.plan.repeats))

    def over_folds(
        self, work: Callable[[Rows, Rows], Outcome], progress: Progress | None = None
    ) -> list[list[Outcome]]:
        """`work(training rows, held-out rows)` for each fold of each repeat."""
        folds = [fold for repeat in self.plan.repeats for fold in repeat]
        done = count(1)

        def step(fold: Fold) -> Outcome:
            outcome = work(*fold)
            if progress:
                progress(next(done), len(folds))
            return outcome

        outcomes = iter(map_threads(step, folds, self.threads))
        return [list(islice(outcomes, len(repeat))) for repeat in self.plan.repeats]
