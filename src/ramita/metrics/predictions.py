"""What was passed to `evaluate`, settled: the list of labels, the positive one, and coded rows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ramita.errors import RamitaError
from ramita.messages import Note, _, option
from ramita.metrics.classes import choose_positive, stated_positive, usual_positive
from ramita.metrics.rows.checks import Floats, label_list, require_rows
from ramita.metrics.rows.labels import Coded, encode
from ramita.metrics.score_columns import Scores, by_label, class_named_by, note_sums, read_scores
from ramita.metrics.spelling import (
    check_shared,
    in_order,
    label_names,
    note_lookalikes,
    plain_label,
    respelt,
)
from ramita.table import Label, find_label, label_key

MOST_CLASSES = 1000
_OPPOSITES: dict[str, Label] = {"0": 1, "-1": 1, "false": True, "no": "yes"}
_OPPOSITES |= {"1": 0, "true": False, "yes": "no", "si": "no"}


@dataclass(frozen=True, eq=False)
class Predictions:
    labels: list[Label]
    positive: int | None
    truth: Coded
    predicted: Coded | None
    scores: Floats | None
    """With two classes, the positive one's; with more, a column for each label."""


def settle(
    y_true: Any, y_pred: Any, y_score: Any, positive: object, labels: Any, notes: list[Note]
) -> Predictions:
    if y_pred is None and y_score is None:
        raise RamitaError(_("Give predictions (y_pred), scores (y_score) or both."))
    given = None if labels is None else _distinct(labels)
    truth = read_labels(y_true, "y_true", given or [], notes)
    predicted = None
    if y_pred is not None:
        predicted = read_labels(y_pred, "y_pred", given or truth.classes, notes)
        require_rows(len(truth), len(predicted), "y_pred")
    found = _all_labels(truth, predicted, given, notes)
    scores = None if y_score is None else read_scores(y_score, "y_score", len(truth))
    if len(found) == 1:
        found = _with_an_opposite(found[0], positive)
    position = _positive(found, truth, scores, positive, notes)
    settled = Predictions(found, position, truth, predicted, None)
    if scores is not None:
        settled = _with_scores(settled, scores, given is not None, notes)
    if positive is not None and len(settled.labels) > 2:
        message = _(
            "With more than two classes the figures are averages. See the row for “{label}”.",
            label=str(find_label(found, positive)),
        )
        notes.append(Note("positive_among_many", message))
    return settled


def read_labels(cells: Any, name: str, known: Sequence[Label], notes: list[Note]) -> Coded:
    column = encode(cells, name)
    _limit_classes(len(column.classes))
    return respelt(column, known, notes)


def against_the_rest(column: Coded, positive: Label) -> Coded:
    classes = [positive if label == positive else _rest(positive) for label in column.classes]
    return Coded(classes, column.codes)


def _distinct(labels: Any) -> list[Label]:
    given = [plain_label(label) for label in label_list(labels)]
    if len(set(given)) < len(given):
        raise RamitaError(_("The list of labels must have each class once."))
    return given


def _all_labels(
    truth: Coded, predicted: Coded | None, given: list[Label] | None, notes: list[Note]
) -> list[Label]:
    found = in_order(truth.classes + (predicted.classes if predicted else []))
    _limit_classes(len(given or found))
    if given and (strange := [label for label in found if label not in given]):
        raise RamitaError(_("The list of labels lacks {labels}.", labels=label_names(strange)))
    if predicted and not given:
        check_shared(truth, predicted, notes)
    note_lookalikes(given or found, notes)
    return given or found


def _limit_classes(count: int) -> None:
    if count > MOST_CLASSES:
        raise RamitaError(
            _(
                "There are {count:,} different labels, and the limit is {most:,}. "
                "Are the columns really classes?",
                count=count,
                most=MOST_CLASSES,
            )
        )


def _with_an_opposite(only: Label, positive: object) -> list[Label]:
    """A second class, which no row has, so that FP and TN mean something."""
    if positive is not None and label_key(positive) != label_key(only):
        return in_order([only, plain_label(positive)])
    return in_order([only, _OPPOSITES.get(label_key(only), _rest(only))])


def _rest(label: Label) -> str:
    return f"≠ {label}"


def _positive(
    labels: list[Label], truth: Coded, scores: Scores | None, wanted: object, notes: list[Note]
) -> int | None:
    if wanted is not None:
        return labels.index(find_label(labels, wanted))
    has_one_score = scores is not None and scores.values.ndim == 1
    if scores and has_one_score and (named := class_named_by(scores, labels)) is not None:
        return named
    if (stated := stated_positive(labels)) is not None:
        return stated
    usual = usual_positive(labels) if len(labels) == 2 else None
    if len(labels) == 2 and _rest(truth.classes[0]) in labels:
        return labels.index(truth.classes[0])
    if has_one_score and usual is None:
        raise RamitaError(
            _(
                "Which class does a high score point to? The classes are {labels}. Name it with "
                "{option}, or give a column of scores for each class.",
                option=option("positive"),
                labels=label_names(labels),
            )
        )
    if len(labels) > 2:
        return None
    position = choose_positive(labels, np.bincount(truth.recoded(labels), minlength=2))
    message = _(
        "“{label}” was taken as positive. Name another class with {option}.",
        option=option("positive"),
        label=str(labels[position]),
    )
    notes.append(Note("positive_chosen", message))
    return position


def _with_scores(
    settled: Predictions, scores: Scores, labels_given: bool, notes: list[Note]
) -> Predictions:
    labels, position = settled.labels, settled.positive
    if scores.values.ndim == 2:
        columns = by_label(scores, labels, labels_given=labels_given)
        note_sums(columns, notes)
        return replace(settled, scores=columns[:, position] if len(labels) == 2 else columns)
    if len(labels) == 2:
        return replace(settled, scores=scores.values)
    positive = labels[position or 0]
    message = _(
        "There is one score for {count:,} classes, so “{label}” is judged against all the rest.",
        count=len(labels),
        label=str(positive),
    )
    notes.append(Note("one_against_rest", message))
    truth = against_the_rest(settled.truth, positive)
    predicted = settled.predicted and against_the_rest(settled.predicted, positive)
    return Predictions([_rest(positive), positive], 1, truth, predicted, scores.values)
