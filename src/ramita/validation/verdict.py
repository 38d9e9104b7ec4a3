"""The verdict: does the model generalise? It depends on nothing but two sets of figures."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ramita.messages import Message, Spoken, _, multilingual, option
from ramita.metrics import Evaluation, figure_text, interval_text, metric_name

FEWEST_ROWS = 30
FEWEST_IN_A_CLASS = 8
OVERFITTING_MARGIN = 0.05
"""A gap is real when training beats the top of the held-out interval by more than this."""
CHANCE = 0.5
SIGNAL_MARGIN = 0.02
"""The AUC's interval must clear chance by this much: folds share rows, so luck is shared too."""
_RECALL_WORTH_MENDING = 0.6


@dataclass(frozen=True)
class Verdict(Spoken):
    code: Literal["too_little_data", "overfits", "no_signal", "generalises"]
    title: Message
    reason: Message
    advice: Message
    """What to try next."""

    @multilingual
    def __str__(self) -> str:
        return " ".join(part.again() for part in (self.title, self.reason, self.advice))


def judge(train: Evaluation, held_out: Evaluation, aim: str | None = None) -> Verdict:
    """The first that applies of: too little data, overfits, no signal, generalises.

    `aim`, the metric that the model was told to do well at, changes only the words.
    """
    return (
        _too_little_data(held_out)
        or _overfits(train, held_out)
        or _no_signal(train, held_out)
        or _generalises(held_out, aim)
    )


def _too_little_data(held_out: Evaluation) -> Verdict | None:
    sizes = np.sum(held_out.confusion, axis=1)
    second = int(np.argsort(-sizes, kind="stable")[1])
    if held_out.rows < FEWEST_ROWS:
        reason = _(
            "A verdict takes at least {least} held-out rows, and there are {rows:,}.",
            least=FEWEST_ROWS,
            rows=held_out.rows,
        )
    elif sizes[second] < FEWEST_IN_A_CLASS:
        reason = _(
            "A verdict takes at least {least} held-out rows of two classes, and “{label}” has "
            "{rows:,.0f}.",
            least=FEWEST_IN_A_CLASS,
            label=str(held_out.labels[second]),
            rows=sizes[second],
        )
    else:
        return None
    advice = _("Take the model as a description of these rows, and gather more.")
    return Verdict("too_little_data", _("Too little data to tell."), reason, advice)


def _overfits(train: Evaluation, held_out: Evaluation) -> Verdict | None:
    # Memorising a rare class hardly moves accuracy, so the ranking is checked too.
    for metric in ("accuracy", _ranking_metric(held_out)):
        seen, unseen = train.metrics[metric].value, held_out.metrics[metric]
        if seen is None or unseen.high is None or seen - unseen.high <= OVERFITTING_MARGIN:
            continue
        reason = _(
            "Its {metric} is {seen} on the rows it learnt from, but only {unseen} on others.",
            metric=metric_name(metric),
            seen=figure_text(metric, seen),
            unseen=figure_text(metric, unseen.value),
        )
        if beats_chance(held_out):
            advice = _(
                "Trust only the held-out figures. More rows would narrow the gap, and so would a "
                "simpler model (for a tree, fewer leaves)."
            )
        else:
            advice = _(
                "It has learnt noise, and does no better than chance. Look for columns that say "
                "more about the target."
            )
        return Verdict("overfits", _("It overfits."), reason, advice)
    return None


def _no_signal(train: Evaluation, held_out: Evaluation) -> Verdict | None:
    metric = _ranking_metric(held_out)
    if not beats_chance(held_out):
        reason = _(
            "On unseen rows its {metric} is {value}, not clearly above chance ({chance}).",
            metric=metric_name(metric),
            value=figure_text(metric, held_out.metrics[metric].value),
            chance=figure_text(metric, _chance(held_out)),
        )
    elif train.metrics[metric].value == _chance(held_out):
        reason = _("The folds found a little, but the final model treats all rows alike.")
    else:
        return None
    advice = _("Look for columns that say more about the target, or gather more rows.")
    return Verdict("no_signal", _("It finds no signal."), reason, advice)


def _generalises(held_out: Evaluation, aim: str | None) -> Verdict:
    metric = aim or held_out.recommended_metric
    reason = _(
        "It beats chance on unseen rows, with no clear drop from training: expect its {metric} "
        "on new rows to be {interval}.",
        metric=metric_name(metric),
        interval=interval_text(metric, held_out.metrics[metric]),
    )
    return Verdict("generalises", _("It generalises."), reason, _next_step(held_out, aim))


def _next_step(held_out: Evaluation, aim: str | None) -> Message:
    """For a model that ranks rows well, but may still give the wrong answers."""
    if len(held_out.labels) == 2 and aim is None and "cost" not in held_out.metrics:
        label = min(held_out.labels, key=lambda c: held_out.per_class[c]["recall"].value or 0)
        if (held_out.per_class[label]["recall"].value or 0) < _RECALL_WORTH_MENDING:
            return _(
                "It misses many “{label}” rows: if they matter most, learn with {f1}, {costs} or "
                "{recall}.",
                f1=option("metric", "f1"),
                costs=option("costs"),
                recall=option("min_recall"),
                label=str(label),
            )
    if _no_better_than_guessing(held_out, aim or held_out.recommended_metric):
        return _("Yet its answers are no better than guessing: use its probabilities to rank rows.")
    return _("To do better, try other models (ramita compare) or new columns.")


def _no_better_than_guessing(held_out: Evaluation, metric: str) -> bool:
    ours, guess = held_out.metrics[metric].value, held_out.baseline[metric].value
    if ours is None or guess is None or metric not in ("accuracy", "cost"):
        return False
    return ours >= guess if metric == "cost" else ours <= guess


def _ranking_metric(held_out: Evaluation) -> str:
    """AUC or, for a model that gives no scores, its twin for labels."""
    has_auc = "auc" in held_out.metrics and held_out.metrics["auc"].low is not None
    return "auc" if has_auc else "balanced_accuracy"


def _chance(held_out: Evaluation) -> float:
    if _ranking_metric(held_out) == "auc":
        return CHANCE
    return 1 / int(np.count_nonzero(np.sum(held_out.confusion, axis=1)))


def beats_chance(held_out: Evaluation) -> bool:
    low = held_out.metrics[_ranking_metric(held_out)].low
    if low is not None and low > _chance(held_out) + SIGNAL_MARGIN:
        return True
    # A mean over the classes is as unsure as its smallest class, however well the others are told
    # apart. Kappa counts rows, and moves twice as far from chance as AUC does.
    sizes, kappa = np.sum(held_out.confusion, axis=1), held_out.metrics["kappa"].low
    is_blurred = len(sizes) > 2 and bool(sizes.min() < FEWEST_IN_A_CLASS)
    return is_blurred and kappa is not None and kappa > 2 * SIGNAL_MARGIN
