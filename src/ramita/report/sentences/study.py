"""Sentences about a study: its table, a lone leaf, its costs."""

import numpy as np

from ramita.messages import Message, _, listed, ngettext, option
from ramita.report.sentences.aims import LONE_LEAF_NOTES
from ramita.study import Study
from ramita.tree import Tree

_MOST_CLASSES = 4


def table_size(study: Study) -> Message:
    return ngettext(
        "{rows:,} rows, and {n:,} column to learn from.",
        "{rows:,} rows, and {n:,} columns to learn from.",
        len(study.data.used_columns),
        rows=study.data.rows,
    )


def class_sizes(tree: Tree) -> Message:
    counts = tree.counts[0]
    if len(counts) > _MOST_CLASSES:
        return _(
            "{target} has {count:,} classes, of {least:,} to {most:,} rows.",
            target=tree.target,
            count=len(counts),
            least=counts.min(),
            most=counts.max(),
        )
    parts = [
        _("“{label}” in {count:,}", label=str(tree.classes[at]), count=counts[at])
        for at in np.argsort(-counts, kind="stable")
    ]
    return _("{target} is {classes}.", target=tree.target, classes=listed(parts))


def why_one_leaf(study: Study) -> Message:
    for note in study.tree.notes:
        if note.code in LONE_LEAF_NOTES:
            return note.message
    curve = study.validation.size_curve
    if curve is None or not curve.points:
        return _("No question divides these rows usefully, within the limits that were set.")
    if study.tree.method.prune != "cv":
        return _("The limits that were set leave room for no question.")
    return _(
        "Larger trees were tried, but on held-out rows none did enough better than giving "
        "every row the same answer. To see a tree anyway, add {unpruned}.",
        unpruned=option("prune", "none"),
    )


def cost_sources(study: Study) -> list[Message]:
    """The costliest errors, and the cheapest fixed answer if that isn't the commonest class."""
    held_out = study.validation.held_out
    labels, costs = [str(label) for label in held_out.labels], held_out.costs
    if costs is None or held_out.unweighted:  # A weight is no number of rows.
        return []
    spent = held_out.confusion * costs
    cells = zip(*np.unravel_index(np.argsort(-spent, axis=None)[:2], spent.shape), strict=True)
    said = [
        ngettext(
            "{n:,} “{actual}” row was called “{predicted}”, at a cost of {cost:,.10g}.",
            "{n:,} “{actual}” rows were called “{predicted}”, at {cost:,.10g} each.",
            held_out.confusion[actual, predicted],
            actual=labels[actual],
            predicted=labels[predicted],
            cost=costs[actual, predicted],
        )
        for actual, predicted in cells
        if spent[actual, predicted] > 0
    ]
    if spent.sum() < 0:
        said.append(
            _("With the gains, the tree makes a profit of {total:,.10g}.", total=-spent.sum())
        )
    totals = held_out.confusion.sum(axis=1) @ costs
    if (cheapest := labels[totals.argmin()]) != str(held_out.majority.label):
        said.append(_blanket_answer(cheapest, totals.min()))
    return said


def _blanket_answer(label: str, total: float) -> Message:
    if total < 0:
        return _("Always answering “{label}” would earn {total:,.10g}.", label=label, total=-total)
    return _("Always answering “{label}” would cost {total:,.10g}.", label=label, total=total)
