"""Judging some classes together against the rest, as a tree learnt with `positive=[1, 2, 3]` does.

Such a tree predicts `1|2|3`. That name is never taken apart: it is built again, and compared.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from ramita.errors import RamitaError
from ramita.messages import Note, _, option
from ramita.metrics.classes import (
    POOLING_MARK,
    REST,
    pooled_classes,
    pooled_name,
    positive_labels,
    typed_labels,
)
from ramita.metrics.score_columns import class_named_by
from ramita.metrics.spelling import check_shared, in_order, label_names
from ramita.table import Label, label_key


@dataclass(frozen=True)
class Pools:
    members: frozenset[Label]
    """The labels that are positive."""
    positive: Label
    labels: tuple[Label, Label]
    """The two classes, in the order to show them."""

    def class_of(self, label: Label) -> Label:
        if label in self.members or label == self.positive:
            return self.positive
        return self.labels[1 - self.labels.index(self.positive)]


def rest_of(label: Label) -> str:
    return f"≠ {label}"


def pools_for(
    classes: Sequence[Label],
    predicted: Sequence[Label],
    score_names: Sequence[str],
    positive: object,
    notes: list[Note],
) -> Pools | None:
    """`None` if the true `classes` are to be judged as they are."""
    strange = in_order(set(predicted) - set(classes))
    pooled = [label for label in strange if _looks_pooled(label, predicted, classes)]
    typed, known = typed_labels(classes, positive), [*classes, *strange]
    has_one_score = len(score_names) == 1 and len(known) > 2
    if not typed and has_one_score and (at := class_named_by(score_names[0], classes)) is not None:
        typed = [classes[at]]
    if not typed and pooled:
        raise _unknown_pool(pooled)
    has_two_scores = len(score_names) == 2 and len(classes) > 2
    if not typed or not (len(typed) > 1 or pooled or has_one_score or has_two_scores):
        return None

    known = [label for label in known if label not in pooled]
    known = _with_absent(known, typed, pooled)
    members = positive_labels([*known, *pooled], typed)
    if set(members) & set(pooled):
        raise _unknown_pool(pooled)
    if len(members) == 1 and has_one_score and not pooled:
        return _against_the_rest(members[0], len(known), notes)
    ours = pooled_name(members)
    rest = [str(name) for name in pooled_classes(known, members).values() if str(name) != ours]
    others = [label for label in pooled if label != ours]
    # A file that lacks a class builds a shorter name for the rest than the tree's.
    is_the_rest = len(others) == 1 and (others[0] in rest or ours in map(str, predicted))
    if others and not is_the_rest:
        raise _unknown_pool(others)
    theirs = str(others[0]) if others else next(iter(rest), rest_of(ours))
    check_shared([*classes, *pooled], predicted, notes)
    return Pools(frozenset(members), ours, (min(ours, theirs), max(ours, theirs)))


def _looks_pooled(label: Label, predicted: Sequence[Label], classes: Sequence[Label]) -> bool:
    return POOLING_MARK in str(label) or (label == REST and len(predicted) <= 2 < len(classes))


def _with_absent(known: list[Label], typed: list[Label], pooled: list[Label]) -> list[Label]:
    """With the typed labels that no row has, if a predicted name shows that they are no slips."""
    if not pooled:
        return known
    keys, are_whole = set(map(label_key, known)), isinstance(known[0], int)
    absent = [label for label in typed if label_key(label) not in keys]
    absent = [int(label) if are_whole and str(label).isdecimal() else label for label in absent]
    wider = in_order([*known, *absent])
    wanted = set(map(label_key, typed))
    name = pooled_name(label for label in wider if label_key(label) in wanted)
    return wider if len(typed) > 1 and name in pooled else known


def _against_the_rest(label: Label, count: int, notes: list[Note]) -> Pools:
    message = _(
        "There is one score for {count:,} classes, so “{label}” is judged against all the rest.",
        count=count,
        label=str(label),
    )
    notes.append(Note("one_against_rest", message))
    return Pools(frozenset([label]), label, (rest_of(label), label))


def _unknown_pool(names: Sequence[Label]) -> RamitaError:
    return RamitaError(
        _(
            "The predictions have {labels}, as from a tree that pooled some classes. "
            "Give {option} the same classes as when it was learnt.",
            labels=label_names(names),
            option=option("positive"),
        )
    )
