"""Any classifier, from a file of its predictions or from a confusion matrix typed into boxes."""

import re
from functools import partial
from typing import Any

from flask import Blueprint, request
from werkzeug import Response

from ramita.app.choices import READING, YES, Choices
from ramita.app.downloads import attachment, download, written_by
from ramita.app.frame import awaited, choices_with, onward, page, workspace
from ramita.app.jobs import announce
from ramita.app.pages.opening import uploaded
from ramita.app.uploads import Upload
from ramita.errors import RamitaError
from ramita.examples import EXAMPLES
from ramita.messages import _, current_language
from ramita.messages.spelling import options_as_flags
from ramita.metrics import Evaluation
from ramita.metrics.from_counts import evaluate_counts
from ramita.report.html import write_report
from ramita.report.html.pages import evaluation_values
from ramita.study.evaluating import evaluate_table, predictions_table
from ramita.table import Table

pages = Blueprint("judging", __name__)
_FIELDS = ("truth", "pred", "scores", "positive", "against", "by", "weight", "count", "threshold")
_OPTIONS = (*_FIELDS, "lower_is_positive")
_EXAMPLES = {
    "en": ("screening.csv", "actual", "predicted", "risk", "sick"),
    "es": ("cribado.csv", "real", "predicho", "riesgo", "enfermo"),
}
_MOST_CLASSES = 8
_COUNT = re.compile(r"\d{1,9}", re.ASCII)


@pages.get("/judge")
def start() -> str:
    return page("judge.html", **_boxes())


def _boxes() -> dict[str, Any]:
    """The matrix as it was typed, which the address holds. A row is an actual class."""
    size = min(max(request.args.get("classes", 2, type=int), 2), _MOST_CLASSES)
    usual = [_("no"), _("yes")] if size == 2 else list("ABCDEFGH")
    return {
        "labels": [request.args.get(f"label{at}", "").strip() or usual[at] for at in range(size)],
        "cells": [
            [request.args.get(f"cell{actual}{said}", "").strip() for said in range(size)]
            for actual in range(size)
        ],
        "most_classes": _MOST_CLASSES,
    }


def _of_the_boxes() -> Evaluation:
    boxes = _boxes()
    labels, cells = [str(label) for label in boxes["labels"]], boxes["cells"]
    if len(set(labels)) < len(labels):
        raise RamitaError(_("Give each class a different name."))
    if not all(_COUNT.fullmatch(cell or "0") for row in cells for cell in row):
        raise RamitaError(_("Each box takes a count: a whole number from 0, of up to nine digits."))
    counts = [[int(cell or 0) for cell in row] for row in cells]
    if not any(map(any, counts)):
        raise RamitaError(_("Type how many cases fell in each box."))
    return evaluate_counts(labels, counts, positive=labels[1] if len(labels) == 2 else None)


@pages.get("/matrix")
def matrix() -> str:
    try:
        evaluation = _of_the_boxes()
    except RamitaError as error:
        return page("judge.html", problem=error.args[0], **_boxes())
    return page("judged.html", **_boxes(), **evaluation_values(evaluation, None))


@pages.get("/matrix/report")
def matrix_report() -> Response:
    with options_as_flags():
        return attachment(*_report(_of_the_boxes(), None))


@pages.post("/judge")
def open_file() -> Response:
    if "example" not in request.form:
        return onward(Choices(uploaded()), ".judge")
    name, truth, pred, scores, positive = _EXAMPLES[current_language()]
    example = Choices(Upload.of_path(EXAMPLES / name))
    return onward(
        example.setting(truth=truth, pred=pred, scores=scores, positive=positive), ".judge"
    )


@pages.get("/<draft>/judge")
def judge() -> str:
    choices, steps = choices_with(), workspace().steps
    reading = choices.only(READING)
    names = awaited(("names", reading), lambda: steps.table(reading).names)
    form = {"names": names, "allowed": (*READING, *_OPTIONS)}
    if not choices.words("truth"):
        return page("columns.html", **form)
    try:
        evaluation, table = awaited(("judge", choices), lambda: _of_the_file(choices))
    except RamitaError as error:
        return page("columns.html", problem=error.args[0], **form)
    return page("judged.html", **form, **evaluation_values(evaluation, table))


def _of_the_file(choices: Choices) -> tuple[Evaluation, Table]:
    options = choices.keywords(_OPTIONS)
    if "pred" not in options and "scores" not in options:
        raise RamitaError(_("Choose the column with the model’s labels, its scores, or both."))
    announce(_("Reading the file…"))
    table = predictions_table(
        choices.open(), choices.reading(), options["truth"], options.get("pred")
    )
    announce(_("Working…"))
    return evaluate_table(table, **options), table


@pages.post("/<draft>/judge")
def choose_columns() -> Response:
    given = {keyword: request.form.getlist(keyword) for keyword in _FIELDS}
    is_reversed = YES if "lower_is_positive" in request.form else ""
    return onward(choices_with().setting(**given, lower_is_positive=is_reversed), ".judge")


@pages.get("/<draft>/judge/report")
def report() -> Response:
    choices = choices_with("truth")
    return download(lambda: _report(*_of_the_file(choices)))


def _report(evaluation: Evaluation, table: Table | None) -> tuple[bytes, str]:
    contents = written_by(partial(write_report, evaluation, table=table), ".html")
    return contents, _("evaluation") + ".html"
