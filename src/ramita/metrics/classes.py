"""Which class is positive, and what each error costs. Both go by label, never by position."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ramita.errors import RamitaError
from ramita.messages import _
from ramita.metrics.rows.checks import Floats
from ramita.options.values import several
from ramita.table import Label, find_label, label_key

Costs = Mapping[tuple[Any, Any], float]
YES = frozenset(
    {"1", "true", "yes", "si", "+", "pos", "positive", "positives"}
    | {"positivo", "positiva", "positivos", "positivas"}
)
NO = frozenset(
    {"0", "-1", "false", "no", "-", "\u2212", "neg", "negative", "negatives"}
    | {"negativo", "negativa", "negativos", "negativas"}
)
_PAIRS = {"y": "n", "s": "n", "t": "f", "abnormal": "normal", "anormal": "normal"}
"""Labels that mean yes only beside their own no."""
_LAB_RESULT = re.compile(r"(?:no|not|non|un|in)[ _-]?(reactiv[eoa]|detect(?:ed|ad[oa]|able))")
"""A test's negative result, with the positive one inside it."""
POOLING_MARK = "|"
REST = "other"
"""The name of the pooled negative classes, if they are too many to list."""
_MOST_LABELS_IN_A_NAME = 5
_UNBALANCED = 2
"""Classes are unbalanced when the commonest has more than this many times the rarest's rows."""


def stated_positive(labels: Sequence[Label]) -> int | None:
    """Of two labels, the one that says yes where the other says no: `HIV+` beside `HIV-`."""
    if len(labels) != 2:
        return None
    keys = [label_key(label) for label in labels]
    first, second = (set(re.findall(r"[^\W_]+|[-+\u2212]", key)) for key in keys)
    differences = [" ".join(first - second), " ".join(second - first)]
    for pair in (keys, differences) if not re.search(r"\d", "".join(differences)) else (keys,):
        for at in (0, 1):
            if (pair[at] in YES and pair[1 - at] in NO) or _is_denied(keys[at], keys[1 - at]):
                return at
    return None


def _is_denied(label: str, by: str) -> bool:
    result = _LAB_RESULT.fullmatch(by)
    return result[1] == label if result else _PAIRS.get(label) == by


def usual_positive(labels: Sequence[Label]) -> int | None:
    """The position of the only label that is `1`, `true`, `yes`, `sí`, `positive` or the like."""
    found = [at for at, label in enumerate(labels) if label_key(label) in YES]
    return found[0] if len(found) == 1 else stated_positive(labels)


def choose_positive(labels: Sequence[Label], class_counts: ArrayLike) -> int:
    """The usual positive label, else the class with fewest rows (the last, in a tie).

    `class_counts` are unweighted: weights say how much errors matter, not what a class means.
    """
    usual = usual_positive(labels)
    if usual is not None:
        return usual
    return len(labels) - 1 - int(np.argmin(np.asarray(class_counts)[::-1]))


def typed_labels(classes: Sequence[Label], positive: Any) -> list[Any]:
    """`positive` as a list. It is one label, several, or a text such as `1,2,3`."""
    typed = []
    for each in several(positive):
        is_a_list = "," in str(each) and label_key(each) not in map(label_key, classes)
        typed += [part.strip() for part in str(each).split(",")] if is_a_list else [each]
    return typed


def positive_labels(classes: Sequence[Label], positive: object) -> list[Label]:
    """The classes that `positive` names, in their own order."""
    found = {find_label(classes, each) for each in typed_labels(classes, positive)}
    if found and len(found) == len(classes):
        raise RamitaError(_("Every class is named as positive. Leave at least one out."))
    return [label for label in classes if label in found]


def pooled_name(labels: Iterable[Label]) -> str:
    return POOLING_MARK.join(map(str, labels))


def pooled_classes(classes: Sequence[Label], positives: Sequence[Label]) -> dict[Label, Label]:
    """The class that each label becomes: `1`, `2` and `3` become `1|2|3`."""
    if not positives or len(classes) == 2:
        return {label: label for label in classes}
    rest = [label for label in classes if label not in positives]
    ours, theirs = pooled_name(positives), pooled_name(rest)
    if len(rest) > _MOST_LABELS_IN_A_NAME and ours != REST:
        theirs = REST
    return {label: ours if label in positives else theirs for label in classes}


def rare_class(class_sizes: ArrayLike) -> int | None:
    """The rarest class that occurs, if the classes are unbalanced."""
    sizes = np.asarray(class_sizes, dtype=np.float64)
    rarest = int(np.argmin(np.where(sizes > 0, sizes, np.inf)))
    return rarest if sizes.max() > _UNBALANCED * sizes[rarest] else None


def recommended_metric(class_sizes: ArrayLike, positive: int | None) -> str:
    """The key of the metric to trust. The F1 of a common class flatters, so it is never that."""
    rare = rare_class(class_sizes)
    if rare is None:
        return "accuracy"
    return "f1" if positive == rare or np.size(class_sizes) > 2 else "balanced_accuracy"


def positive_position(
    labels: Sequence[Label], class_counts: Floats, positive: object
) -> int | None:
    """Of the class that was named. Two classes always have a positive one."""
    if positive is not None:
        return list(labels).index(find_label(labels, positive))
    return choose_positive(labels, class_counts) if len(labels) <= 2 else None


def cost_matrix(costs: Costs | None, labels: Sequence[Label]) -> Floats | None:
    """By `[actual][predicted]`. An error that `costs` doesn't name costs 1. A gain is negative."""
    if not costs:
        return None
    if not isinstance(costs, Mapping) or not all(
        isinstance(pair, tuple) and len(pair) == 2 for pair in costs
    ):
        raise RamitaError(
            _("Give costs by label, as in {example}.", example="{('bad', 'good'): 5}")
        )
    matrix = 1 - np.eye(len(labels))
    for pair, cost in costs.items():
        if not isinstance(cost, Real) or not math.isfinite(cost):
            raise RamitaError(_("A cost must be a number, not {cost}.", cost=str(cost)))
        actual, predicted = (list(labels).index(find_label(labels, label)) for label in pair)
        matrix[actual, predicted] = cost
    return matrix
