"""Overfitting made visible: the textbook tree of two numeric columns, cut at each depth.

There is one held-out share in place of folds, so that every row can be drawn as one or the other.
"""

from dataclasses import dataclass, replace

import numpy as np

from ramita.errors import RamitaError
from ramita.grow import recipe_for
from ramita.messages import Note, _, ngettext
from ramita.options import TreeOptions
from ramita.problem import Aim, Sample
from ramita.study.memory import MemoryDataset
from ramita.tree import Tree
from ramita.validation.curves import Point, ValidationCurve
from ramita.validation.experiment import Scoring
from ramita.validation.held_out import answers_of

MOST_ROWS = 900
"""More would hide each other in a scatter plot."""
_FEWEST_ROWS, _DEEPEST, _ONE_HELD_OUT_IN = 9, 30, 3


@dataclass(frozen=True, eq=False)
class DepthTrial:
    training: Sample
    held_out: Sample
    trees: tuple[Tree, ...]
    """Of depth 1, 2, 3…"""
    curve: ValidationCurve
    """Their accuracy, by depth."""
    notes: tuple[Note, ...]

    @property
    def best(self) -> Point:
        """The shallowest of those that do best on the held-out rows."""
        return max(self.curve.points, key=lambda point: point.held_out.value or 0)


def telling_pair(dataset: MemoryDataset) -> list[str]:
    """The two columns that a small textbook tree leans on most."""
    rows = np.random.default_rng(0).permutation(len(dataset.sample))[: 5 * MOST_ROWS]
    tree = _cart(dataset.take(rows), depth=3)
    return [tree.columns[at].name for at in np.argsort(-tree.importances, kind="stable")[:2]]


def try_depths(dataset: MemoryDataset) -> DepthTrial:
    """`dataset` has just the two columns."""
    dataset = replace(dataset, problem=replace(dataset.problem, aim=Aim(), class_weight=None))
    sample = dataset.sample
    is_complete = ~np.any([column.missing for column in sample.table.columns], axis=0)
    if sample.weights is not None:
        is_complete &= sample.weights > 0
    complete = np.flatnonzero(is_complete)
    if len(complete) < _FEWEST_ROWS:
        raise RamitaError(_("Too few rows have a value in both columns. Choose others."))
    drawn = np.random.default_rng(0).permutation(complete)[:MOST_ROWS]
    by_class = np.argsort(sample.labels.values[drawn], kind="stable")
    is_held_out = np.zeros(len(drawn), dtype=bool)
    is_held_out[by_class[1::_ONE_HELD_OUT_IN]] = True
    training, held_out = dataset.take(drawn[~is_held_out]), sample.take(drawn[is_held_out])

    scoring, deepest = Scoring.of_problem(dataset.problem), _cart(training, _DEEPEST).depth
    trees, points = [], []
    for depth in range(1, max(deepest, 1) + 1):
        tree = _cart(training, depth)
        seen, unseen = (
            scoring.of(answers_of(tree, rows.tally(tree), scored=False)).metrics["accuracy"]
            for rows in (training.sample, held_out)
        )
        trees.append(tree)
        points.append(Point(depth, seen, unseen))
    notes = _notes(len(sample), len(complete))
    return DepthTrial(
        training.sample, held_out, tuple(trees), ValidationCurve("accuracy", tuple(points)), notes
    )


def _cart(dataset: MemoryDataset, depth: int) -> Tree:
    return dataset.fit(recipe_for(TreeOptions(textbook="cart", max_depth=depth))).tree


def _notes(rows: int, complete: int) -> tuple[Note, ...]:
    notes = []
    if complete < rows:
        message = ngettext(
            "{n:,} row can't be drawn, and is left out.",
            "{n:,} rows can't be drawn, and are left out.",
            rows - complete,
        )
        notes.append(Note("not_drawn", message))
    if complete > MOST_ROWS:
        message = _(
            "The lesson uses {some:,} of the {rows:,} rows, taken at random.",
            some=MOST_ROWS,
            rows=complete,
        )
        notes.append(Note("sampled", message))
    return tuple(notes)
