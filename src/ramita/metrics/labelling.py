"""The classes of a test set, settled from its labels and its columns' names. It needs no rows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ramita.errors import RamitaError
from ramita.messages import Note, _, option
from ramita.metrics.classes import (
    Costs,
    choose_positive,
    stated_positive,
    typed_labels,
    usual_positive,
)
from ramita.metrics.from_counts import Terms
from ramita.metrics.pooling import Pools, pools_for, rest_of
from ramita.metrics.rows.checks import Floats, label_list
from ramita.metrics.score_columns import class_named_by, column_order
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
class Labelling:
    labels: list[Label]
    positive: int | None
    of_truth: Mapping[Label, int]
    """The class of each true label, as it is written."""
    of_predicted: Mapping[Label, int]
    """Empty if there are no predictions."""
    score_columns: Sequence[int] = ()
    """With two classes, those that add up to the positive one's score; with more, one for each."""
    lower_is_positive: bool = False
    pools: Pools | None = None

    def terms(self, costs: Costs | None, threshold: float | None, recall: float | None) -> Terms:
        given, lower = bool(self.of_predicted), self.lower_is_positive
        return Terms(self.labels, self.positive, costs, given, threshold, recall, lower)

    def scores_of(self, columns: Floats) -> Floats:
        """As `Answers` take them, from one column or several."""
        if len(self.labels) > 2:
            return np.take(columns, self.score_columns, axis=1)
        scores = columns if columns.ndim == 1 else columns[:, self.score_columns].sum(axis=1)
        return -scores if self.lower_is_positive else scores

    def of_rival(self, labels: Sequence[Label], notes: list[Note]) -> dict[Label, int]:
        """The class of each label of another model; -1 for one that is no class."""
        known = list(self.of_truth) if self.pools else self.labels
        spelt = respelt(labels, known, notes)
        if self.pools:
            spelt = {label: self.pools.class_of(each) for label, each in spelt.items()}
        check_shared(self.labels, list(spelt.values()), notes)
        position = {label: at for at, label in enumerate(self.labels)}
        return {label: position.get(each, -1) for label, each in spelt.items()}


def settle_labels(
    truth: Mapping[Label, float],
    predicted: Sequence[Label] | None,
    score_names: Sequence[str],
    positive: object,
    labels: Any,
    notes: list[Note],
    lower_is_positive: bool = False,
) -> Labelling:
    """`truth` has each true label's rows. A column of scores with no name is called ""."""
    given = [] if labels is None else _distinct(labels)
    _limit_classes(max(len(truth), len(predicted or ())))
    actual = respelt(list(truth), given, notes)
    classes = given or in_order(actual.values())
    said = respelt(predicted or [], classes, notes)
    pools = pools_for(classes, list(said.values()), score_names, positive, notes)
    if given:
        _require_listed([*actual.values(), *(() if pools else said.values())], given)
    if pools:
        actual, said = ({k: pools.class_of(v) for k, v in each.items()} for each in (actual, said))
        found, positive = list(pools.labels), pools.positive
    else:
        positive = next(iter(typed_labels(classes, positive)), None)
        found = given or _all_labels(classes, list(said.values()), positive, notes)
        note_lookalikes(found, notes)
    position = {label: at for at, label in enumerate(found)}
    of_truth = {label: position[each] for label, each in actual.items()}
    of_predicted = {label: position[each] for label, each in said.items()}
    settled = Labelling(found, None, of_truth, of_predicted, pools=pools)
    sizes = np.bincount(list(of_truth.values()), list(truth.values()), len(found)).astype(float)
    chosen, is_lower = _positive(found, sizes, score_names, positive, lower_is_positive, notes)
    if len(score_names) < 2 or chosen is None or len(found) > 2:
        columns = column_order(score_names, found, labels_given=bool(given))
    elif pools and len(score_names) > 2:
        order = column_order(score_names, classes, labels_given=bool(given))
        columns = [at for at, each in zip(order, classes, strict=True) if each in pools.members]
    else:
        columns = [column_order(score_names, found, labels_given=bool(given))[chosen]]
    return replace(settled, positive=chosen, score_columns=columns, lower_is_positive=is_lower)


def _distinct(labels: Any) -> list[Label]:
    given = [plain_label(label) for label in label_list(labels)]
    if len(set(given)) < len(given):
        raise RamitaError(_("The list of labels must have each class once."))
    _limit_classes(len(given))
    return given


def _require_listed(found: Sequence[Label], given: Sequence[Label]) -> None:
    if strange := in_order(set(found) - set(given)):
        raise RamitaError(_("The list of labels lacks {labels}.", labels=label_names(strange)))


def _all_labels(
    classes: list[Label], said: list[Label], positive: object, notes: list[Note]
) -> list[Label]:
    """A lone class gets an opposite, which no row has, so that FP and TN mean something."""
    found = in_order(classes + said)
    _limit_classes(len(found))
    check_shared(classes, said, notes)
    if len(found) > 1:
        return found
    only = found[0]
    if positive is not None and label_key(positive) != label_key(only):
        return in_order([only, plain_label(positive)])
    return in_order([only, _OPPOSITES.get(label_key(only), rest_of(only))])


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


def _positive(
    labels: list[Label],
    sizes: Floats,
    score_names: Sequence[str],
    wanted: object,
    is_lower: bool,
    notes: list[Note],
) -> tuple[int | None, bool]:
    """The positive class, and whether a low score points to it."""
    if is_lower and len(score_names) != 1:
        raise RamitaError(
            _("{option} needs one column of scores.", option=option("lower_is_positive", True))
        )
    has_one_score = len(score_names) == 1
    named = class_named_by(score_names[0], labels) if has_one_score else None
    if wanted is None and named is not None:
        return (1 - named if is_lower else named), is_lower
    if wanted is None:
        return _unstated_positive(labels, sizes, has_one_score, notes), is_lower
    position = labels.index(find_label(labels, wanted))
    if len(labels) > 2:
        message = _(
            "With more than two classes the figures are averages. See the row for “{label}”.",
            label=str(labels[position]),
        )
        notes.append(Note("positive_among_many", message))
    if named is None or named == position:
        return position, is_lower
    message = _(
        "“{name}” is the score of “{other}”, so a low one points to “{label}”.",
        name=score_names[0],
        other=str(labels[named]),
        label=str(labels[position]),
    )
    notes.append(Note("score_of_other_class", message))
    return position, True


def _unstated_positive(
    labels: list[Label], sizes: Floats, has_one_score: bool, notes: list[Note]
) -> int | None:
    if (stated := stated_positive(labels)) is not None:
        return stated
    if len(labels) == 2 and rest_of(labels[commoner := int(sizes.argmax())]) in labels:
        return commoner
    if has_one_score and (len(labels) > 2 or usual_positive(labels) is None):
        raise RamitaError(
            _(
                "Which class does a high score point to? The classes are {labels}. Name it with "
                "{option}, or give a column of scores for each class.",
                option=option("positive", among=map(str, labels)),
                labels=label_names(labels),
            )
        )
    if len(labels) > 2:
        return None
    position = choose_positive(labels, sizes)
    message = _(
        "“{label}” was taken as positive. Name another class with {option}.",
        option=option("positive", among=[str(labels[1 - position])] if len(labels) == 2 else ()),
        label=str(labels[position]),
    )
    notes.append(Note("positive_chosen", message))
    return position
