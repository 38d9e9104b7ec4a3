"""The verdict: does the model generalise? It depends on nothing but figures."""

from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

import numpy as np

from ramita.messages import Message, Spoken, _, multilingual
from ramita.metrics import Evaluation, figure_text, interval_text, metric_name
from ramita.validation import advice
from ramita.validation.standing import (
    FEWEST_IN_A_CLASS,
    FEWEST_ROWS,
    MARGIN,
    Circumstances,
    beats_blanket,
    beats_chance,
    best_blanket,
    chance,
    class_sizes,
    clear_fall,
    gain,
    hard_class,
    ranking_metric,
)

Code = Literal["too_little_data", "shifted", "overfits", "no_signal", "no_gain", "generalises"]


CodeT = TypeVar("CodeT")


@dataclass(frozen=True)
class Conclusion(Spoken, Generic[CodeT]):
    code: CodeT
    title: Message
    reason: Message
    advice: Message
    """What to try next."""

    @multilingual
    def __str__(self) -> str:
        return " ".join(part.again() for part in (self.title, self.reason, self.advice))


class Verdict(Conclusion[Code]):
    """On how a model generalises."""


def judge(
    train: Evaluation,
    held_out: Evaluation,
    aim: str | None = None,
    circumstances: Circumstances | None = None,
) -> Verdict:
    """The first verdict that applies. `aim` is the metric that the model was to do well at."""
    known = circumstances or Circumstances()
    return (
        _too_little_data(held_out)
        or _shifted(held_out, known.in_folds)
        or _overfits(train, held_out, known)
        or _no_signal(held_out, known)
        or _no_gain(train, held_out, aim, known)
        or _generalises(train, held_out, aim, known)
    )


def _too_little_data(held_out: Evaluation) -> Verdict | None:
    if (reason := why_too_few(held_out)) is None:
        return None
    next_step = _("Take the model as a description of these rows, and gather more.")
    return Verdict("too_little_data", _("Too little data to tell."), reason, next_step)


def why_too_few(held_out: Evaluation) -> Message | None:
    sizes = class_sizes(held_out)
    second = int(np.argsort(-sizes, kind="stable")[1])
    if held_out.rows < FEWEST_ROWS:
        return _(
            "A verdict takes at least {least} held-out rows, and there are {rows:,}.",
            least=FEWEST_ROWS,
            rows=held_out.rows,
        )
    if sizes[second] < FEWEST_IN_A_CLASS:
        return _(
            "A verdict takes at least {least} held-out rows of two classes, and “{label}” has "
            "{rows:,.0f}.",
            least=FEWEST_IN_A_CLASS,
            label=str(held_out.labels[second]),
            rows=sizes[second],
        )
    return None


def _shifted(on_test: Evaluation, in_folds: Evaluation | None) -> Verdict | None:
    if in_folds is None or not beats_chance(in_folds):
        return None
    if (metric := clear_fall(in_folds, on_test)) is None:
        return None
    reason = _(
        "Its {metric} is {before} within its own table, but only {after} on the test table.",
        metric=metric_name(metric),
        before=figure_text(metric, in_folds.metrics[metric].value),
        after=figure_text(metric, on_test.metrics[metric].value),
    )
    next_step = _(
        "A simpler model would not help. Save it, and ramita check will show which columns and "
        "leaves changed. Or learn from rows more like the test table’s."
    )
    return Verdict("shifted", _("The test rows are of another kind."), reason, next_step)


def _overfits(train: Evaluation, held_out: Evaluation, known: Circumstances) -> Verdict | None:
    if known.leaves == 1:  # It has learnt nothing, so any gap is the luck of the rows held out.
        return None
    # Memorising a rare class hardly moves accuracy, so the ranking is checked too.
    for metric in ("accuracy", ranking_metric(held_out)):
        seen, unseen = train.metrics[metric].value, held_out.metrics[metric]
        if seen is None or unseen.high is None or seen - unseen.high <= MARGIN:
            continue
        reason = _(
            "Its {metric} is {seen} on the rows it learnt from, but only {unseen} on others.",
            metric=metric_name(metric),
            seen=figure_text(metric, seen),
            unseen=figure_text(metric, unseen.value),
        )
        return Verdict("overfits", _("It overfits."), reason, advice.if_overfit(held_out, known))
    return None


def _no_signal(held_out: Evaluation, known: Circumstances) -> Verdict | None:
    if beats_chance(held_out) or known.size_that_ranks:
        return None
    metric = ranking_metric(held_out)
    reason = _(
        "On unseen rows its {metric} is {value}, not clearly above chance ({chance}).",
        metric=metric_name(metric),
        value=figure_text(metric, held_out.metrics[metric].value),
        chance=figure_text(metric, chance(held_out)),
    )
    next_step = _("Look for columns that say more about the target, or gather more rows.")
    return Verdict("no_signal", _("It finds no signal."), reason, next_step)


def _no_gain(
    train: Evaluation, held_out: Evaluation, aim: str | None, known: Circumstances
) -> Verdict | None:
    ranking = ranking_metric(held_out)
    if not beats_chance(held_out) or train.metrics[ranking].value == chance(held_out):
        reason = _("The rows can be ranked better than by chance, but this model doesn’t do it.")
        return Verdict("no_gain", _("It gains nothing."), reason, advice.if_idle(known))
    # Saying yes to everyone has a perfect recall, so the false alarms must count too.
    metric = "balanced_accuracy" if aim == "recall" else aim or held_out.recommended_metric
    if beats_blanket(held_out, metric) or (aim is None and beats_blanket(held_out, "accuracy")):
        return None
    label, blanket = best_blanket(held_out, metric)
    reason = _(
        "It ranks unseen rows better than chance (AUC {auc}). But its {metric} is {value}, and "
        "always answering “{label}” gives {blanket}.",
        auc=figure_text("auc", held_out.metrics[ranking].value),
        metric=_name_with_class(held_out, metric),
        value=figure_text(metric, held_out.metrics[metric].value),
        label=str(label),
        blanket=figure_text(metric, blanket),
    )
    next_step = advice.to_improve(held_out, aim, known) or advice.if_only_ranks(held_out)
    return Verdict("no_gain", _("Its answers gain nothing."), reason, next_step)


def _generalises(
    train: Evaluation, held_out: Evaluation, aim: str | None, known: Circumstances
) -> Verdict:
    metric = aim or held_out.recommended_metric
    seen, unseen = train.metrics[metric].value, held_out.metrics[metric]
    reason = _(
        "It beats chance on unseen rows: expect its {metric} on new rows to be {interval}.",
        metric=_name_with_class(held_out, metric),
        interval=interval_text(metric, unseen),
    )
    if seen is not None and unseen.value is not None and gain(metric, seen, unseen.value) > MARGIN:
        flattery = _(
            "On the training rows it is {seen}, which is too good to expect.",
            seen=figure_text(metric, seen),
        )
        reason = _("{first} {second}", first=reason, second=flattery)
    if (label := hard_class(held_out)) is not None:
        found = _(
            "It finds {recall:.0%} of the “{label}” rows, the rare class.",
            recall=held_out.per_class[label]["recall"].value or 0,
            label=str(label),
        )
        reason = _("{first} {second}", first=reason, second=found)
    next_step = advice.to_improve(held_out, aim, known) or advice.otherwise(held_out, aim)
    return Verdict("generalises", _("It generalises."), reason, next_step)


def _name_with_class(held_out: Evaluation, metric: str) -> Message:
    if metric not in ("recall", "f1") or len(held_out.labels) != 2:
        return metric_name(metric)
    return _("{metric} of “{label}”", metric=metric_name(metric), label=str(held_out.positive))
