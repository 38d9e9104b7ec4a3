"""The status of a check, in words: does the tree still hold?"""

from collections.abc import Sequence
from typing import Literal

from ramita.messages import Message, _, listed, quoted
from ramita.metrics import Evaluation, figure_text, metric_name
from ramita.study.checking.changes import ColumnChange, FigureChange, RateChange
from ramita.validation.standing import FEWEST_ROWS
from ramita.validation.verdict import Conclusion, why_too_few

StatusCode = Literal["holds", "degraded", "changed", "too_little_data"]


class Status(Conclusion[StatusCode]):
    """On whether a tree still holds."""


def with_outcomes(
    now: Evaluation,
    figures: Sequence[FigureChange],
    rate: RateChange | None,
    columns: Sequence[ColumnChange],
) -> Status:
    if now.rows >= FEWEST_ROWS and (reason := _why_degraded(now, figures, rate)):
        advice = _("Learn it again from recent rows.")
        if names := _names(columns):
            advice = _(
                "Find out why {names} changed. If that is no fault in the file, learn the tree "
                "again from recent rows.",
                names=names,
            )
        return Status("degraded", _("It does worse than it did."), reason, advice)
    if reason := why_too_few(now):
        return _too_little_data(reason)
    main = figures[0]
    reason = _(
        "Its {metric} was {then} and is {now}. No figure is worse by more than luck would explain.",
        metric=metric_name(main.metric),
        then=figure_text(main.metric, main.then.value),
        now=figure_text(main.metric, main.now.value),
    )
    advice = _("Keep using it, and check it again with later rows.")
    if names := _names(columns):
        advice = _("The rows have changed in {names}, though: check it again soon.", names=names)
    return Status("holds", _("It holds."), reason, advice)


def without_outcomes(
    rows: int, columns: Sequence[ColumnChange], leaves_moved: bool, target: str
) -> Status:
    if rows < FEWEST_ROWS:
        reason = _(
            "A check takes at least {least} rows, and there are {rows:,}.",
            least=FEWEST_ROWS,
            rows=rows,
        )
        return _too_little_data(reason)
    if names := _names(columns):
        reason = _("They differ from the training rows in {names}.", names=names)
    elif leaves_moved:
        reason = _("No column has changed much alone, but the rows reach other leaves.")
    else:
        reason = _("No column that the tree asks about has clearly changed.")
        advice = _(
            "That doesn’t show that its answers are still right. Check again once “{target}” is "
            "known.",
            target=target,
        )
        return Status("holds", _("The rows are like those it learnt from."), reason, advice)
    advice = _(
        "Look for a change of units, codes or source. Whether its answers are still right will "
        "show once “{target}” is known.",
        target=target,
    )
    return Status("changed", _("The rows have changed."), reason, advice)


def _why_degraded(
    now: Evaluation, figures: Sequence[FigureChange], rate: RateChange | None
) -> Message | None:
    for each in figures:
        if each.fell:
            return _(
                "Its {metric} was {then}, and on these rows it is {now}.",
                metric=metric_name(each.metric),
                then=figure_text(each.metric, each.then.value),
                now=figure_text(each.metric, each.now.value),
            )
    return foretold_text(rate, now) if rate is not None and rate.is_clear else None


def foretold_text(rate: RateChange, now: Evaluation) -> Message:
    return _(
        "Its leaves foretold {then:.1%} of “{label}” among these rows, and there is {now:.1%}.",
        then=rate.then,
        now=rate.now,
        label=str(now.positive),
    )


def _too_little_data(reason: Message) -> Status:
    advice = _("Check again with more rows.")
    return Status("too_little_data", _("Too little data to tell."), reason, advice)


def _names(columns: Sequence[ColumnChange]) -> Message | None:
    names = [quoted(each.column.name) for each in columns if each.is_clear]
    return listed(names, most=4) if names else None
