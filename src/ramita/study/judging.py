"""How a tree does on unseen rows, and how it would at other sizes: from tallies, on any backend."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from ramita.grow import Fit
from ramita.messages import Note, _
from ramita.metrics import Answers, Evaluation
from ramita.problem import Aim, Problem
from ramita.tree import Tally, Tree
from ramita.validation import Curve, Point, Validation
from ramita.validation.experiment import Scoring
from ramita.validation.held_out import FoldTallies, HeldOut, answers_of

# The size curve goes at least this far, and at least twice as far as the tree that was chosen.
_SIZE_WORTH_SHOWING = 32


def sizes_to_show(fit: Fit) -> list[int]:
    """2, 4, 8, … leaves, as far as the growth goes and is of interest."""
    limit = max(_SIZE_WORTH_SHOWING, 2 * fit.tree.n_leaves)
    largest = fit.at_sizes([limit])[0].n_leaves
    powers = [2**power for power in range(1, limit.bit_length())]
    return [size for size in powers if size < 2 * largest and largest > 1]


def validation_of(
    problem: Problem,
    trees: Sequence[Tree],
    training: Sequence[Tally],
    held_out: HeldOut,
    sizes: Sequence[int],
) -> Validation:
    """`trees` are the chosen tree, then one for each of `sizes`; `training` has their tallies."""
    scoring, metric = Scoring.of_problem(problem), problem.aim.ranking_metric
    finals = _answers(FoldTallies(trees, [], training), metric)
    seen = [scoring.of(answers) for answers in finals]
    folds = [[_answers(fold, metric) for fold in repeat] for repeat in held_out.repeats]
    scoring = replace(scoring, labels=scoring.labels + held_out.new_classes)
    unseen = scoring.of_each(folds, finals)
    points = (
        Point(size, train.metrics[metric], test.metrics[metric])
        for size, train, test in zip(sizes, seen[1:], unseen[1:], strict=True)
    )
    notes = (*held_out.notes, *_recall_notes(problem.aim, unseen[0]))
    curve = Curve(metric, tuple(points))
    return Validation(unseen[0], seen[0], held_out.scheme, notes, problem.aim.headline, curve)


def _answers(fold: FoldTallies, metric: str) -> list[Answers]:
    """Of the other sizes only `metric` is shown, so they are spared the figures of scores."""
    each = zip_longest(fold.trees, fold.held_out, fold.training)
    return [
        answers_of(*tallied, scored=not at or metric == "auc") for at, tallied in enumerate(each)
    ]


def _recall_notes(aim: Aim, held_out: Evaluation) -> list[Note]:
    wanted, recall = aim.min_recall, held_out.metrics["recall"]
    if wanted is None or recall.high is None or recall.high >= wanted:
        return []
    message = _(
        "The recall target of {wanted:.0%} is not met: on unseen rows, recall is {recall:.0%}.",
        wanted=wanted,
        recall=recall.value,
    )
    return [Note("recall_not_met", message)]
