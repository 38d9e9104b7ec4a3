"""Step 3: the report's own page, with a slider through the sizes."""

from dataclasses import dataclass
from typing import Any

from flask import Blueprint, abort, request
from werkzeug import Response

from ramita.app.choices import LEARNING, Choices
from ramita.app.frame import awaited, choices_with, draft, finished, onward, page, workspace
from ramita.app.jobs import announce
from ramita.explain.rates import positive_of, segments
from ramita.messages import _
from ramita.metrics.figures.estimate import Estimate
from ramita.report.html.pages import study_values
from ramita.report.html.segments import segment_table_of
from ramita.report.html.tree import picture_of, tree_part
from ramita.report.sentences.aims import aim_sentences
from ramita.study import Study

pages = Blueprint("seeing", __name__)


@dataclass(frozen=True)
class SizeStop:
    limit: int | None
    """What `leaves` takes for this tree. `None` for the tree on the page."""
    leaves: int
    held_out: Estimate
    training: Estimate


@pages.get("/<draft>/see")
def see() -> str:
    choices = choices_with("target")
    return page("see.html", allowed=LEARNING, **awaited(("see", choices), lambda: _values(choices)))


def _values(choices: Choices) -> dict[str, Any]:
    study = workspace().steps.study(choices)
    announce(_("Drawing…"))
    curve = study.validation.size_curve
    return study_values(study) | {"stops": _stops(study, choices), "by": curve and curve.metric}


def _stops(study: Study, choices: Choices) -> list[SizeStop]:
    """One for each tree of a different size."""
    validation, curve = study.validation, study.validation.size_curve
    if curve is None or choices.words("start"):
        return []
    figures = validation.metrics[curve.metric], validation.train.metrics[curve.metric]
    stops = {study.tree.n_leaves: SizeStop(None, study.tree.n_leaves, *figures)}
    trees = workspace().steps.grown(choices).fit.at_sizes([point.size for point in curve.points])
    for point, tree in zip(curve.points, trees, strict=True):
        stop = SizeStop(point.size, tree.n_leaves, point.held_out, point.train)
        stops.setdefault(tree.n_leaves, stop)
    return [stops[leaves] for leaves in sorted(stops)]


@pages.get("/<draft>/size/<int(min=1):leaves>")
def size(leaves: int) -> str:
    """The picture alone, for the slider."""
    choices, steps = choices_with("target"), workspace().steps
    tree = finished(
        ("size", choices, leaves), lambda: steps.grown(choices).fit.at_sizes([leaves])[0]
    )
    return page("size.html", picture=picture_of(tree))


@pages.post("/<draft>/size")
def keep_size() -> Response:
    return onward(choices_with("target").setting(leaves=request.form["leaves"]), ".see")


@pages.get("/<draft>/model")
def model() -> str:
    """A saved tree, whose rows are not at hand."""
    tree = draft().choices.model or abort(404)
    return page(
        "model.html",
        tree=tree_part(tree, None, aim_sentences(tree)),
        segments=None if positive_of(tree) is None else segment_table_of(segments(tree)),
    )
