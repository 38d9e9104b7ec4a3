"""Held-out figures beside those of training and of guessing, the curves, and the verdict."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from rich.text import Text

from ramita.messages import Message, _, number
from ramita.metrics import figure_text, interval_heading, interval_text, metric_name
from ramita.report.sentences.validation import (
    catches,
    guess_heading,
    guess_text,
    metric_heading,
    shown_metrics,
    training_text,
    what_to_trust,
)
from ramita.report.terminal.layout import (
    as_text,
    grid,
    indented,
    note_lines,
    paragraphs,
    plain,
    prose,
    titled,
)
from ramita.validation import Validation, ValidationCurve, Verdict

_MOST_POINTS = 10
_COLOURS = {"generalises": "green", "holds": "green"} | dict.fromkeys(
    ("overfits", "shifted", "degraded"), "red"
)

if TYPE_CHECKING:
    from ramita.study.checking.status import Status


def validation_text(validation: Validation) -> str:
    return as_text(
        paragraphs(
            note_lines(validation.notes), figures_view(validation), verdict_view(validation.verdict)
        )
    )


def figures_view(validation: Validation, remarks: Sequence[Message] = ()) -> RenderableType:
    """`remarks` replace the tally of rows caught and false alarms."""
    held_out = validation.held_out
    remarks = remarks or catches(held_out)
    metrics, rows = shown_metrics(held_out, validation.aim), []
    for metric in metrics:
        unseen = held_out.metrics[metric]
        style = "bold" if metric == validation.main_metric else ""
        rows.append(
            [
                plain(metric_heading(held_out, metric, gloss=True), style),
                plain(figure_text(metric, unseen.value), style),
                "" if unseen.value is None else interval_text(metric, unseen),
                training_text(metric, validation.train, held_out),
                guess_text(metric, held_out),
            ]
        )
    headings = ["", _("held out"), interval_heading(), _("training"), guess_heading(held_out)]
    return Group(
        titled(_("On unseen rows:"), validation.scheme.description),
        indented(
            grid(headings, rows),
            prose(*remarks),
            prose(*dict.fromkeys(held_out.metrics[metric].why for metric in metrics)),
            prose(what_to_trust(validation)),
        ),
    )


def curve_view(curve: ValidationCurve, size: Message) -> RenderableType:
    points = curve.points if len(curve.points) <= _MOST_POINTS else curve.points[::-2][::-1]
    name = metric_name(curve.metric)
    rows = [
        [
            _("{metric}, held out", metric=name),
            *(figure_text(curve.metric, p.held_out.value) for p in points),
        ],
        [
            _("{metric}, training", metric=name),
            *(figure_text(curve.metric, p.train.value) for p in points),
        ],
    ]
    return grid([size, *(number(point.size, ",") for point in points)], rows)


def verdict_view(verdict: "Verdict | Status") -> RenderableType:
    title = plain(verdict.title, f"bold {_COLOURS.get(verdict.code, 'yellow')}")
    return Group(
        Text.assemble(plain(_("Verdict:"), "bold"), " ", title),
        indented(plain(verdict.reason), plain(verdict.advice)),
    )
