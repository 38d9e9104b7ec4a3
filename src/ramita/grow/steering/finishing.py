"""The last steps of a steered tree: the expert's thresholds and answers, and monotonic risk."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from ramita.errors import RamitaError
from ramita.grow.objectives import Decisions, Flags
from ramita.grow.steering.grafting import given_nodes
from ramita.grow.steering.monotonic import isotonic
from ramita.grow.steering.resolving import Steering
from ramita.messages import Note, _
from ramita.outline import Ask, Leaf
from ramita.problem import Target
from ramita.problem.weights import Floats
from ramita.tree import Shape


def with_given_thresholds(rounded: Shape, grown: Shape, steering: Steering) -> Shape:
    """Rounding leaves alone a threshold that the outline gives, or that is a multiple of a step."""
    if steering.outline is None and not steering.coding.steps:
        return rounded
    is_given = np.isin(grown.column, list(steering.coding.steps))
    for node, line in given_nodes(steering.outline, grown):
        is_given[node] |= isinstance(line, Ask) and line.question is not None
    return replace(rounded, threshold=np.where(is_given, grown.threshold, rounded.threshold))


def monotonic_chances(shape: Shape, chances: Floats, totals: Floats, order: Flags) -> Floats:
    leaves, chances = shape.is_leaf, chances.copy()
    second = isotonic(chances[leaves, 1], totals[leaves].sum(axis=1), order)
    chances[leaves] = np.column_stack([1 - second, second])
    return chances


def given_answers(shape: Shape, steering: Steering, target: Target) -> dict[int, int]:
    """By node, the position of the class that the outline gives it."""
    return {
        node: target.classes.index(line.answer)
        for node, line in given_nodes(steering.outline, shape)
        if isinstance(line, Leaf) and line.answer is not None
    }


def with_answers(
    shape: Shape, decisions: Decisions, given: Mapping[int, int], order: Flags | None
) -> Decisions:
    """In a monotonic tree, a given answer also binds the leaves above or below it."""
    decisions = decisions.copy()
    leaves = np.flatnonzero(shape.is_leaf)
    for node, answer in given.items():
        bound = [node]
        if order is not None:
            bound = leaves[_reached(order if answer else order.T, leaves == node)].tolist()
        if any(given.get(other, answer) != answer for other in bound):
            raise RamitaError(_("The outline's answers go against a column's direction."))
        decisions[bound] = answer
    return decisions


def uncut_notes(shape: Shape, steering: Steering, names: tuple[str, ...]) -> list[Note]:
    """For each bare column that could not be asked about."""
    return [
        Note(
            "no_cut",
            _(
                "“{name}” is not asked about at node {node}: its rows are of one class, or no cut "
                "of it parts them as the other options allow.",
                name=names[line.column],
                node=node,
            ),
        )
        for node, line in given_nodes(steering.outline, shape)
        if isinstance(line, Ask) and shape.is_leaf[node]
    ]


def _reached(order: Flags, start: Flags) -> Flags:
    reached, fresh = start.copy(), start
    while fresh.any():
        fresh = order[fresh].any(axis=0) & ~reached
        reached |= fresh
    return reached
