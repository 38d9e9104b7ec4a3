"""A finished tree on new rows: its predictions, and whether it still holds."""

from functools import partial
from pathlib import PurePath
from typing import Any

import numpy as np
from flask import Blueprint, abort, request
from werkzeug import Response

from ramita.app.choices import READING, Choices
from ramita.app.downloads import download, file_name, written_by
from ramita.app.frame import awaited, choices_with, onward, page
from ramita.app.jobs import announce
from ramita.app.pages.opening import uploaded
from ramita.app.pages.taking import finished_tree
from ramita.explain import why_texts
from ramita.export import predictions
from ramita.messages import _, option
from ramita.plot.tree.shading import Shading
from ramita.read import read_rows
from ramita.read.typed import Rows
from ramita.report.html.check import check_values
from ramita.study.checking import Check, check
from ramita.table.coverage import check_coverage
from ramita.tree import Tree

pages = Blueprint("using", __name__)
_ROWS_SHOWN, _CLASSES_SHOWN = 8, 12


@pages.post("/<draft>/rows")
def open_rows() -> Response:
    return onward(Choices(uploaded(), finished_tree()), ".predict")


def _choices() -> tuple[Choices, Tree]:
    choices = choices_with()
    return choices, choices.model or abort(404)


def _rows(choices: Choices, tree: Tree) -> Rows:
    announce(_("Reading the file…"))
    rows = read_rows(choices.open(), predictions.reading_for(tree, choices.reading()))
    checked = () if choices.words("anyway") else tree.used_columns
    check_coverage(predictions.coverage_in(tree, rows), checked, option("anyway", True))
    return rows


@pages.get("/<draft>/predict")
def predict() -> str:
    choices, tree = _choices()
    rows = awaited(("rows", choices), lambda: _rows(choices, tree))
    return page("predict.html", allowed=READING, **_glimpse(tree, rows))


def _glimpse(tree: Tree, rows: Rows) -> dict[str, Any]:
    leaves, colours = tree.apply(rows.table), Shading.of(tree).colours
    counts = np.bincount(tree.decisions[leaves], minlength=len(tree.classes))
    commonest = np.argsort(-counts, kind="stable")[:_CLASSES_SHOWN]
    first = rows.table.take(np.arange(min(len(leaves), _ROWS_SHOWN)))
    return {
        "model": tree,
        "rows": len(leaves),
        "notes": [*rows.table.notes, *tree.notes_on(rows.table)],
        "classes": [(str(tree.classes[at]), int(counts[at]), colours[at]) for at in commonest],
        "first_rows": list(zip(leaves.tolist(), why_texts(tree, first), strict=False)),
        "colours": colours,
    }


@pages.get("/<draft>/predictions")
def save_predictions() -> Response:
    choices, tree = _choices()
    ending = ".csv" if request.args.get("form") == "csv" else ".xlsx"
    why = "why" in request.args

    def make() -> tuple[bytes, str]:
        rows = _rows(choices, tree)
        announce(_("Writing the file…"))
        columns, source = predictions.prediction_columns(tree, rows, why=why), rows.table.source
        contents = written_by(partial(predictions.save_predictions, columns, source=source), ending)
        stem = PurePath(source.name if source else "").stem
        return contents, file_name(f"{stem}_{_('predictions')}", ending)

    return download(make)


def _checked(choices: Choices, tree: Tree) -> Check:
    announce(_("Reading the file…"))
    return check(tree, choices.open(), **choices.keywords(READING))


@pages.get("/<draft>/check")
def check_rows() -> str:
    choices, tree = _choices()
    result = awaited(("check", choices), lambda: _checked(choices, tree))
    return page("checked.html", allowed=READING, **check_values(result))


@pages.get("/<draft>/check/report")
def check_report() -> Response:
    choices, tree = _choices()
    name = file_name(f"{tree.target}_check", ".html")
    return download(lambda: (written_by(_checked(choices, tree).to_html, ".html"), name))
