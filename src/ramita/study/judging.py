"""How a tree does on unseen rows, and how it would at other sizes: from tallies, on any backend."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

import numpy as np

from ramita.errors import RamitaError
from ramita.grow import Fit
from ramita.messages import Note, _
from ramita.metrics import Answers, Evaluation, with_groups
from ramita.problem import Aim, Problem, Sample
from ramita.table import Column
from ramita.tree import Tally, Tree
from ramita.validation import Point, Validation, ValidationCurve
from ramita.validation.experiment import Scoring
from ramita.validation.held_out import FoldTallies, HeldOut, answers_of
from ramita.validation.leaks import tells_when
from ramita.validation.standing import CHANCE_METRICS, Circumstances, beats_chance, clear_fall
from ramita.validation.verdict import why_too_few

# The size curve goes at least this far, and at least twice as far as the tree that was chosen.
_SIZE_WORTH_SHOWING = 32
_ROWS_A_LEAF_THAT_CANNOT_FLATTER = 2000
_IMPORTANCE_OF_A_DATE = 1 / 3


def sizes_to_show(fit: Fit) -> list[int]:
    """2, 4, 8, … leaves, as far as the growth goes and is of interest."""
    limit = max(_SIZE_WORTH_SHOWING, 2 * fit.tree.n_leaves)
    fewest, largest = fit.choice.growth.fewest_leaves, fit.at_sizes([limit])[0].n_leaves
    powers = [2**power for power in range(1, limit.bit_length())]
    return [size for size in powers if fewest <= size < 2 * largest and largest > fewest]


def validation_of(
    problem: Problem,
    trees: Sequence[Tree],
    training: Sequence[Tally],
    held_out: HeldOut,
    sizes: Sequence[int],
    some_rows: Sample,
) -> Validation:
    """`trees` are the chosen tree, then one for each of `sizes`; `training` has their tallies."""
    scoring, metric = (
        Scoring.of_problem(problem, held_out.scheme.design_effect),
        problem.aim.ranking_metric,
    )
    own = FoldTallies(trees, [], training)
    chosen, *others = _answers(own, metric == "auc")
    seen = [scoring.of(chosen), *map(replace(scoring, only=(metric,)).of, others)]
    unseen = _evaluations(scoring, held_out, own, metric == "auc", (metric, *CHANCE_METRICS))
    if sizes and metric != "auc" and (trees[0].n_leaves == 1 or not beats_chance(unseen[0])):
        # Does any other size rank the rows?
        unseen = _evaluations(scoring, held_out, own, True, (metric, *CHANCE_METRICS))
    if some_rows.by is not None:
        unseen[0] = with_groups(
            unseen[0], _by_group(scoring, held_out, some_rows.by), some_rows.by.name
        )
    circumstances = Circumstances(
        leaves=trees[0].n_leaves,
        sizes=dict(zip(sizes, unseen[1:], strict=True)),
        size_metric=metric,
        is_textbook=trees[0].provenance is not None and "textbook" in trees[0].provenance.options,
        has_threshold=problem.aim.threshold is not None,
        in_folds=_within_its_table(scoring, held_out, own, seen[0], unseen[0]),
        date=_date_leant_on(trees[0], some_rows) if held_out.scheme.folds else None,
    )
    points = (
        Point(size, train.metrics[metric], test.metrics[metric])
        for size, train, test in zip(sizes, seen[1:], unseen[1:], strict=True)
    )
    notes = (*held_out.notes, *_recall_notes(problem.aim, unseen[0]), *fixed_notes(trees[0]))
    curve = ValidationCurve(metric, tuple(points))
    return Validation(
        unseen[0], seen[0], held_out.scheme, notes, problem.aim.headline, curve, circumstances
    )


def _evaluations(
    scoring: Scoring,
    held_out: HeldOut,
    own: FoldTallies,
    all_scored: bool,
    of_others: tuple[str, ...] = (),
) -> list[Evaluation]:
    """Of the chosen tree, and then of the other sizes, which get only the metrics `of_others`."""
    folds = [[_answers(fold, all_scored) for fold in repeat] for repeat in held_out.repeats]
    scoring = replace(scoring, labels=scoring.labels + held_out.new_classes)
    return [
        (replace(scoring, only=of_others) if at else scoring).of_folds(
            [[fold[at] for fold in repeat] for repeat in folds], final
        )
        for at, final in enumerate(_answers(own, all_scored)[: len(folds[0][0])])
    ]


def _by_group(scoring: Scoring, held_out: HeldOut, by: Column) -> dict[str, Evaluation]:
    scoring = replace(scoring, labels=scoring.labels + held_out.new_classes)
    found = {group for fold in held_out.repeats[0] for group in fold.by_group}
    in_order = [group for group in map(str, by.categories) if group in found]

    def of(group: str) -> Evaluation:
        folds = ([fold for fold in repeat if group in fold.by_group] for repeat in held_out.repeats)
        return scoring.of_folds(
            [[answers_of(fold.trees[0], fold.by_group[group]) for fold in each] for each in folds]
        )

    return {group: of(group) for group in (*in_order, *sorted(found.difference(in_order)))}


def _answers(fold: FoldTallies, all_scored: bool) -> list[Answers]:
    """Of the other sizes only one metric is shown, so they may be spared the figures of scores."""
    each = zip_longest(fold.trees, fold.held_out, fold.training)
    return [answers_of(*tallied, scored=all_scored or not at) for at, tallied in enumerate(each)]


def _within_its_table(
    scoring: Scoring, held_out: HeldOut, own: FoldTallies, train: Evaluation, test: Evaluation
) -> Evaluation | None:
    """After a poor test, what tells a tree that overfits from a test table of another kind."""
    if held_out.scheme.folds or not clear_fall(train, test):
        return None
    if train.rows >= _ROWS_A_LEAF_THAT_CANNOT_FLATTER * own.trees[0].n_leaves:
        return train
    if held_out.in_folds is None or why_too_few(train):
        return None
    try:
        in_folds = held_out.in_folds()
    except RamitaError:  # One group, or one moment, leaves nothing to hold out.
        return None
    scoring = replace(scoring, design_effect=in_folds.scheme.design_effect)
    return _evaluations(scoring, in_folds, own, False)[0]


def _date_leant_on(tree: Tree, some_rows: Sample) -> str | None:
    if some_rows.times is not None or len(tree.columns) < 2:
        return None
    leant_on = np.flatnonzero(tree.importances >= _IMPORTANCE_OF_A_DATE)
    names = (tree.columns[at].name for at in leant_on)
    return next((name for name in names if tells_when(some_rows.table[name])), None)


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


def fixed_notes(tree: Tree) -> list[Note]:
    message = _(
        "The questions that you fixed were not chosen inside the folds. If they were chosen by "
        "looking at these rows, expect less on new ones."
    )
    return [Note("fixed_questions", message)] if tree.constraints.fixed else []
