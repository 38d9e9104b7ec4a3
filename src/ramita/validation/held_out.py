"""Trees tallied on rows that they did not learn from: what either backend gives to be judged."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from ramita.messages import Note
from ramita.metrics import Answers
from ramita.table import Label
from ramita.tree import Tally, Tree
from ramita.validation.plan import Scheme


@dataclass(frozen=True, eq=False)
class FoldTallies:
    trees: Sequence[Tree]
    """The tree that the fold chose, then that of each size asked for."""
    training: Sequence[Tally]
    held_out: Sequence[Tally]
    by_group: Mapping[str, Tally] = field(default_factory=dict)
    """The held-out rows of each group that was asked for, in the first tree."""


@dataclass(frozen=True, eq=False)
class HeldOut:
    repeats: Sequence[Sequence[FoldTallies]]
    """A test table, or a cluster's held-out share, is one fold of one repeat."""
    scheme: Scheme
    notes: Sequence[Note] = ()
    new_classes: tuple[Label, ...] = ()
    """Those of a test table that the tree never saw."""
    in_folds: "Callable[[], HeldOut] | None" = None
    """With a test table: runs the folds, should it be necessary to compare with them."""


def answers_of(
    tree: Tree, tally: Tally, training: Tally | None = None, *, scored: bool = True
) -> Answers:
    """What a tree says of the rows in `tally`, in the form that the metrics take."""
    leaves, scores = tree.shape.is_leaf, None
    if scored:
        new_classes = tally.rows.shape[1] - len(tree.classes)
        scores = np.pad(tree.probabilities[leaves], ((0, 0), (0, new_classes)))

    def of(rows: Tally, seen: Answers | None) -> Answers:
        weights, squares = (None if w is None else w[leaves] for w in (rows.weights, rows.squares))
        decisions = tree.decisions[leaves]
        return Answers.of_leaves(rows.rows[leaves], decisions, scores, weights, squares, seen)

    return of(tally, None if training is None else of(training, None))
