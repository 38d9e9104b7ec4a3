"""From the counts of new rows to a Check."""

import math
import sys
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ramita.errors import RamitaError
from ramita.explain import Segments, segments
from ramita.explain.rates import positive_of, sampled_weights
from ramita.messages import Note, _, listed, ngettext, option
from ramita.metrics import Estimate, Evaluation, check_group_count, with_groups
from ramita.problem import Aim, Target
from ramita.study.checking import status
from ramita.study.checking.changes import (
    FigureChange,
    LeafChange,
    calibration,
    column_changes,
    leaf_changes,
    leaf_shift,
)
from ramita.study.checking.counts import NEW_CLASS, NO_OUTCOME, NewCounts
from ramita.study.checking.result import Check
from ramita.tree import Tally, Tree
from ramita.validation.experiment import Scoring
from ramita.validation.held_out import answers_of

_SHOWN = ("auc", "accuracy", "recall", "precision", "cost")
_FLATTERY = 0.35


def check_of(tree: Tree, counts: NewCounts, notes: Sequence[Note], by: str | None) -> Check:
    rows = int(counts.tally.rows[0].sum())
    if not rows:
        raise RamitaError(_("The table has no rows."))
    if not _has_weight(counts.tally):
        raise RamitaError(_("Every row has a weight of 0."))
    _refuse_misspelt_outcomes(tree, counts)
    stop = NO_OUTCOME if counts.new_labels else NEW_CLASS
    outcomes = _first_classes(counts.tally, stop)
    known = int(outcomes.rows[0].sum())
    columns, (shift, moved) = column_changes(tree, counts), leaf_shift(tree, counts.tally)
    leaves = leaf_changes(tree, counts.tally, outcomes)
    unchecked = Check(
        tree=tree,
        rows=rows,
        verdict=status.without_outcomes(rows, columns, moved, tree.target),
        drift=columns,
        leaves=leaves,
        leaf_psi=shift.psi,
        segments=_segments(tree, outcomes, leaves),
        notes=(*notes, *_notes(tree, rows, known, is_grouped=by is not None)),
    )
    if not _has_weight(outcomes):
        return unchecked
    scoring = _scoring(tree, counts)
    now = scoring.of(answers_of(tree, outcomes))
    groups = {group: _first_classes(tally, stop) for group, tally in counts.by_group.items()}
    if by is not None:
        check_group_count(len(groups), by)
        each = {
            group: scoring.of(answers_of(tree, tally))
            for group, tally in sorted(groups.items(), key=lambda pair: _in_order(pair[0]))
            if _has_weight(tally)
        }
        now = with_groups(now, each, by)
    figures, rate = _figures(tree, now), calibration(tree, outcomes)
    verdict = status.with_outcomes(now, figures, rate, columns)
    if verdict.code == "too_little_data" and unchecked.status == "changed":
        verdict = unchecked.verdict
    return replace(unchecked, verdict=verdict, validation=now, figures=figures, calibration=rate)


def _has_weight(tally: Tally) -> bool:
    return bool((tally.rows if tally.weights is None else tally.weights).any())


def _in_order(group: str) -> tuple[int, str]:
    """Parts of a table may come in any order. Whole numbers sort by their length first."""
    return len(group) if group.isdigit() else sys.maxsize, group


def _first_classes(tally: Tally, stop: int) -> Tally:
    weights, squares = (None if w is None else w[:, :stop] for w in (tally.weights, tally.squares))
    return Tally(tally.rows[:, :stop], weights, squares)


def _scoring(tree: Tree, counts: NewCounts | None = None) -> Scoring:
    new = ("|".join(sorted(map(str, counts.new_labels))),) if counts and counts.new_labels else ()
    return Scoring((*tree.classes, *new), tree.method.positive, Aim.of_method(tree.method).costs)


def _figures(tree: Tree, now: Evaluation) -> list[FigureChange]:
    """The figure that the tree was made for comes first. Only it and AUC can fail the tree."""
    if tree.record is not None:
        main, flattery = tree.record.metric, 0.0
        then = {metric: Estimate(*figure) for metric, figure in tree.record.held_out.items()}
    else:
        weights, rows = sampled_weights(tree), np.maximum(tree.counts, 1)
        training = Tally(tree.counts, weights, weights**2 / rows)
        seen = _scoring(tree).of(answers_of(tree, training))
        main, then = Aim.of_method(tree.method).headline or "accuracy", seen.metrics
        flattery = _flattery(tree)
    changes = []
    for metric in dict.fromkeys([main, *_SHOWN]):
        if metric in then and metric in now.metrics:
            change = FigureChange.of(metric, then[metric], now.metrics[metric], flattery)
            changes.append(change if metric in (main, "auc") else replace(change, fell=False))
    return changes


def _flattery(tree: Tree) -> float:
    """About how far training figures are above true ones, as simulated trees have it.

    It goes by the questions for each row outside the commonest class: as its root for a pruned
    tree, and in proportion for one that has a leaf for every few rows.
    """
    sizes = tree.counts[0]
    questions = (tree.n_leaves - 1) / max(1, int(sizes.sum() - sizes.max()))
    return max(_FLATTERY * math.sqrt(questions), questions)


def _segments(tree: Tree, outcomes: Tally, leaves: Sequence[LeafChange]) -> Segments | None:
    if positive_of(tree) is None:
        return None
    if outcomes.rows.any():
        return segments(tree, outcomes)
    new = {change.leaf: change for change in leaves}
    old = segments(tree)
    each = tuple(
        replace(
            s,
            rows=new[s.leaf].rows,
            share=new[s.leaf].share_now,
            positive_share=None,
            why_no_rate=_("These rows have no outcomes."),
            lift=None,
            captured=None,
        )
        for s in old
    )
    return replace(old, held_out=True, each=each)


def _refuse_misspelt_outcomes(tree: Tree, counts: NewCounts) -> None:
    """Among many classes, a rare one may be new. With two, a new label is a misspelling."""
    has_known = counts.tally.rows[0, :NEW_CLASS].any()
    if counts.new_labels and (len(tree.classes) == 2 or not has_known):
        raise RamitaError(
            _(
                "“{name}” has labels that the tree never saw: {new}. It knows {known}. If they "
                "mean that the outcome is not known yet, name them with {missing}.",
                name=tree.target,
                new=listed(sorted(map(str, counts.new_labels)), most=5),
                known=listed(Target.of_tree(tree).codes, most=5),
                missing=option("missing"),
            )
        )


def _notes(tree: Tree, rows: int, known: int, *, is_grouped: bool) -> list[Note]:
    notes = []
    if tree.record is None:
        message = _(
            "This model keeps no record of its held-out figures or its columns, so the rows are "
            "compared with its training counts, which shows less. Learn it again for a full check."
        )
        notes.append(Note("no_record", message))
    if 0 < known < rows:
        message = ngettext(
            "{n:,} row has no “{name}”: it counts for the columns, and not for the figures.",
            "{n:,} rows have no “{name}”: they count for the columns, and not for the figures.",
            rows - known,
            name=tree.target,
        )
        notes.append(Note("rows_without_target", message))
    if is_grouped and not known:
        message = _("With no outcomes, there are no figures for {by}.", by=option("by"))
        notes.append(Note("by_without_outcomes", message))
    return notes
