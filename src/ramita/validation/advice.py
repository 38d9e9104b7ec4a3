"""What to try next. An option is named only with its value, and only where the figures show that
it will help."""

import math
from itertools import combinations

import numpy as np

from ramita.messages import Message, _, listed, option, quoted
from ramita.metrics import Estimate, Evaluation, figure_text, metric_name
from ramita.table import Label
from ramita.validation.standing import (
    Circumstances,
    beats_chance,
    class_sizes,
    gain,
    hard_class,
    standard_error,
)

_NEARLY_PERFECT = 0.995
_WORTH_MORE_LEAVES = 0.01
_RECALL_WORTH_MENDING = 0.6
_WORTH_ANOTHER_THRESHOLD = 0.03
"""In balanced accuracy. The best point of a held-out curve is a little better by luck alone."""
_MOST_CLASSES_POOLED, _MOST_GRADES_POOLED = 6, 12
_KAPPA_GAINED_BY_POOLING, _KAPPAS_ALIKE = 0.12, 0.08
_ACCURACY_WORTH_POOLING = 0.75
_LEAST_SHARE_POOLED = 0.15


def to_improve(held_out: Evaluation, aim: str | None, known: Circumstances) -> Message | None:
    cut, size = _another_threshold(held_out, aim, known), _larger_size(held_out, known)
    return (
        _by_time(known)
        or _pooled_classes(held_out, known)
        # More leaves can only work round a poor threshold of the user's own.
        or ((cut or size) if known.has_threshold else (size or cut))
    )


def otherwise(held_out: Evaluation, aim: str | None) -> Message:
    if (held_out.metrics["balanced_accuracy"].value or 0) >= _NEARLY_PERFECT:
        return _("It is hardly ever wrong: make sure that every column is known before the answer.")
    # Costs and recall targets give up one class's rows on purpose.
    if aim in ("cost", "recall") or (label := _missed_class(held_out)) is None:
        return _("To do better, try other models (ramita compare) or new columns.")
    return _(
        "It misses many “{label}” rows: look for columns that tell them from the others.",
        label=str(label),
    )


def if_only_ranks(held_out: Evaluation) -> Message:
    label = hard_class(held_out)
    if label is None:
        return _("Use its probabilities to rank rows, and not its answers.")
    return _(
        "Use its probabilities to rank rows by their chance of “{label}”, and not its answers.",
        label=str(label),
    )


def if_overfit(held_out: Evaluation, known: Circumstances) -> Message:
    if not beats_chance(held_out) and not known.size_that_ranks:
        return _(
            "It has learnt noise, and does no better than chance. Look for columns that say "
            "more about the target."
        )
    smaller = {size: figure for size, figure in known.size_figures.items() if size < known.leaves}
    size = _smallest_of_the_best(known.size_metric, smaller)
    if size is None or _gain_over(held_out, known.size_metric, smaller[size]) < 0:
        return _pooled_classes(held_out, known) or _(
            "Trust only the held-out figures. More rows would narrow the gap, and so would a "
            "simpler model (for a tree, fewer leaves)."
        )
    return _(
        "Trust only the held-out figures. A smaller tree does at least as well: add {leaves}.",
        leaves=option("leaves", size),
    )


def if_idle(known: Circumstances) -> Message:
    """For a model that treats all rows alike, or nearly, where another would not."""
    if known.size_that_ranks is None:
        return _("The signal is weak: gather more rows, or columns that say more.")
    return _(
        "For a tree that ranks them, add {leaves}.", leaves=option("leaves", known.size_that_ranks)
    )


def _by_time(known: Circumstances) -> Message | None:
    if known.date is None:
        return None
    return _(
        "It leans on “{name}”, and later rows will have dates that it never saw. To judge it on "
        "the future, add {time}.",
        name=known.date,
        time=option("time", known.date),
    )


def _larger_size(held_out: Evaluation, known: Circumstances) -> Message | None:
    metric = known.size_metric
    larger = {size: figure for size, figure in known.size_figures.items() if size > known.leaves}
    if (size := _smallest_of_the_best(metric, larger)) is None:
        return None
    ours = held_out.metrics[metric]
    # Near perfection, a small step removes most of the errors.
    left = abs(ours.value or 0) / 10 if metric == "cost" else 1 - (ours.value or 0)
    enough = max(standard_error(ours), min(_WORTH_MORE_LEAVES, left / 2))
    if _gain_over(held_out, metric, larger[size]) <= enough:
        return None
    return _(
        "A larger tree does better ({metric} {value}): add {leaves}.",
        metric=metric_name(metric),
        value=figure_text(metric, larger[size].value),
        leaves=option("leaves", size),
    )


def _smallest_of_the_best(metric: str, figures: dict[int, Estimate]) -> int | None:
    """The smallest size within half a standard error of the best."""
    scores = {
        size: gain(metric, figure.value, 0)
        for size, figure in figures.items()
        if figure.value is not None
    }
    if not scores:
        return None
    best = max(scores, key=scores.__getitem__)
    least = scores[best] - standard_error(figures[best]) / 2
    return min(size for size, score in scores.items() if score >= least)


def _gain_over(held_out: Evaluation, metric: str, other: Estimate) -> float:
    return gain(metric, other.value or 0, held_out.metrics[metric].value or 0)


def _missed_class(held_out: Evaluation) -> Label | None:
    if len(held_out.labels) != 2:
        return None
    recalls = {label: held_out.per_class[label]["recall"].value or 0 for label in held_out.labels}
    label = hard_class(held_out)
    label = min(recalls, key=recalls.__getitem__) if label is None else label
    return label if recalls[label] < _RECALL_WORTH_MENDING else None


def _another_threshold(
    held_out: Evaluation, aim: str | None, known: Circumstances
) -> Message | None:
    label = _missed_class(held_out)
    if label is None or held_out.curve is None or aim in ("cost", "recall", "balanced_accuracy"):
        return None
    false_alarms, recalls = held_out.curve.roc()
    best = (1 + np.max(recalls - false_alarms)) / 2
    if best - (held_out.metrics["balanced_accuracy"].value or 0) < _WORTH_ANOTHER_THRESHOLD:
        return None
    if not known.leaves or known.is_textbook:
        return _(
            "It misses many “{label}” rows. To find more, for more false alarms, give that class "
            "more weight or a lower threshold.",
            label=str(label),
        )
    remedy = option("metric", "balanced_accuracy")
    if known.has_threshold:
        cut = held_out.curve.thresholds[np.argmax((recalls - false_alarms)[1:])]
        remedy = option("threshold", max(math.floor(cut * 100), 1) / 100)
    return _(
        "It misses many “{label}” rows. To find more, for more false alarms, add {option}.",
        label=str(label),
        option=remedy,
    )


def _pooled_classes(held_out: Evaluation, known: Circumstances) -> Message | None:
    """Where the errors stay within two sets of classes, as with the grades of a disease."""
    kappa, accuracy = (held_out.metrics[key].value for key in ("kappa", "accuracy"))
    if not known.leaves or kappa is None or (accuracy or 0) > _ACCURACY_WORTH_POOLING:
        return None
    kappas = {pool: _pooled_kappa(held_out, pool) for pool in _pools(held_out)}
    least = max(kappa + _KAPPA_GAINED_BY_POOLING, max(kappas.values(), default=0) - _KAPPAS_ALIKE)
    # Of pools that do about as well, the largest: "any grade" against "none".
    pool = max((pool for pool in kappas if kappas[pool] >= least), key=len, default=None)
    if pool is None:
        return None
    labels = [str(held_out.labels[at]) for at in pool]
    return _(
        "It confuses {labels} with each other. If it is enough to tell them from the rest, add "
        "{positive}.",
        labels=listed(map(quoted, labels)),
        positive=option("positive", ",".join(labels)),
    )


def _pools(held_out: Evaluation) -> list[tuple[int, ...]]:
    """Sets of two or more classes: any, or for numbered grades those above or below a cut."""
    labels, count = held_out.labels, len(held_out.labels)
    if any("," in str(label) for label in labels):
        return []
    if count <= _MOST_GRADES_POOLED and not any(isinstance(label, str) for label in labels):
        order = np.argsort(np.array(labels)).tolist()
        pools = [order[cut:] if cut < count - 1 else order[:cut] for cut in range(1, count)]
        return [tuple(pool) for pool in pools if len(pool) > 1]
    if count > _MOST_CLASSES_POOLED:
        return []
    return [pool for size in range(2, count) for pool in combinations(range(count), size)]


def _pooled_kappa(held_out: Evaluation, pool: tuple[int, ...]) -> float:
    inside = np.isin(np.arange(len(held_out.labels)), pool)
    actual = class_sizes(held_out)[inside].sum() / held_out.rows
    if not _LEAST_SHARE_POOLED <= actual <= 1 - _LEAST_SHARE_POOLED:
        return 0.0
    predicted = held_out.confusion[:, inside].sum() / held_out.rows
    wrong = held_out.confusion[inside[:, None] != inside].sum() / held_out.rows
    return float(1 - wrong / (actual * (1 - predicted) + predicted * (1 - actual)))
