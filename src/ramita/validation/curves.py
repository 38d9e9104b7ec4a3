"""Training and held-out score as something grows: the rows learnt from, or the tree."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from ramita.folds import Rows
from ramita.metrics import Answers, Estimate
from ramita.table import Column
from ramita.validation.experiment import Experiment, Learner

_SHARES = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1)
_FEWEST_ROWS = 10


@dataclass(frozen=True)
class Point:
    size: int
    """Training rows on a learning curve; the most leaves allowed on a size curve."""
    train: Estimate
    held_out: Estimate


@dataclass(frozen=True)
class ValidationCurve:
    metric: str
    points: tuple[Point, ...]

    def to_dict(self) -> dict[str, Any]:
        points = [
            {"size": p.size, "train": p.train.to_dict(), "held_out": p.held_out.to_dict()}
            for p in self.points
        ]
        return {"metric": self.metric, "points": points}


def learning_curve(experiment: Experiment, learner: Learner, metric: str) -> ValidationCurve:
    """Would more rows help? Learn again from a sixteenth, an eighth… of each fold's rows."""
    once = replace(experiment, plan=replace(experiment.plan, repeats=experiment.plan.repeats[:1]))
    rows = np.mean([len(train) for train, _test in once.plan.repeats[0]])
    points = []
    for share in _SHARES:
        if share == 1 or share * rows >= _FEWEST_ROWS:
            (pairs,) = once.over_folds(partial(_from_a_share, learner, once.target, share))
            train, held_out = (once.scoring.of_folds([side]) for side in zip(*pairs, strict=True))
            points.append(
                Point(round(share * rows), train.metrics[metric], held_out.metrics[metric])
            )
    return ValidationCurve(metric, tuple(points))


def _from_a_share(
    learner: Learner, target: Column, share: float, train: Rows, test: Rows
) -> tuple[Answers, Answers]:
    shuffled = np.random.default_rng(0).permutation(train)
    by_class = shuffled[np.argsort(target.values[shuffled], kind="stable")]
    some = np.sort(by_class[:: round(1 / share)])
    model = learner(some)
    return model(some), model(test)
