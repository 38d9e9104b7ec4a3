"""Step 4: change one node by hand, and see what that costs on unseen rows."""

from dataclasses import dataclass, replace
from typing import Any

from flask import Blueprint, abort, request
from werkzeug import Response

from ramita.app.choices import Choices
from ramita.app.frame import awaited, choices_with, finished, onward, page, workspace
from ramita.app.nodes import fixed_answers, node_view
from ramita.app.steps import Grown
from ramita.errors import RamitaError
from ramita.messages import _
from ramita.outline.editing import NodeEdit, edited_outline
from ramita.report.html import headlines
from ramita.report.html.tree import picture_of
from ramita.study import Study
from ramita.tree import Subset, Threshold

pages = Blueprint("steering", __name__)


@dataclass(frozen=True)
class NamedStudy:
    name: str
    study: Study


@pages.get("/<draft>/steer")
def steer() -> str:
    """The tree is drawn as soon as it is grown. Its figures follow, from `standing`."""
    choices = choices_with("target")
    node, column = request.args.get("node", 0, type=int), request.args.get("column", type=int)
    values = awaited(("steer", choices, node, column), lambda: _values(choices, node, column))
    return page("steer.html", **values)


def _values(choices: Choices, node: int, column: int | None) -> dict[str, Any]:
    grown = workspace().steps.grown(choices)
    tree = grown.fit.tree
    return {
        "picture": picture_of(tree, linked=True),
        "model": tree,
        "view": node_view(grown, node if 0 <= node < tree.n_nodes else 0, column),
        "outline": choices.word("start") or edited_outline(tree, {}, {}),
    }


@pages.get("/<draft>/standing")
def standing() -> str:
    choices = choices_with("target")
    contenders = awaited(("standing", choices), lambda: _contenders(choices), patience=0.5)
    if not choices.words("start"):  # While the person thinks, for their first edit.
        steps = workspace().steps
        workspace().jobs.started(("fixed", choices), lambda: steps.study(_own_fixed(choices)))
    validation = contenders[0].study.validation
    metrics = dict.fromkeys([contenders[-1].study.validation.main_metric, "accuracy", "auc"])
    return page(
        "standing.html",
        contenders=contenders,
        metrics=[m for m in metrics if all(m in c.study.validation.metrics for c in contenders)],
        headline=headlines.of_validation(validation),
    )


def _contenders(choices: Choices) -> list[NamedStudy]:
    """Fixed questions were chosen with all the rows in view, which flatters them in the folds.
    So an edited tree is set beside Ramita's own with its questions fixed too."""
    steps, own = workspace().steps, _own(choices)
    if own == choices:
        return [NamedStudy(_("Ramita’s tree"), steps.study(own))]
    contenders = [NamedStudy(_("Your tree"), steps.study(choices))]
    if not choices.words("start"):
        return [*contenders, NamedStudy(_("Ramita’s tree"), steps.study(own))]
    return [
        *contenders,
        NamedStudy(_("Ramita’s tree, fixed like yours"), steps.study(_own_fixed(choices))),
        NamedStudy(_("Ramita’s tree, grown anew in each fold"), steps.study(own)),
    ]


def _own(choices: Choices) -> Choices:
    return choices.without("start", "first", "leaves")


def _own_fixed(choices: Choices) -> Choices:
    own = _own(choices)
    return _from_outline(own, edited_outline(workspace().steps.grown(own).fit.tree, {}, {}))


def _from_outline(choices: Choices, outline: str) -> Choices:
    return _own(choices).setting(start=outline)


@pages.post("/<draft>/edit/<int:node>")
def edit(node: int) -> Response:
    choices, form = choices_with("target"), request.form.to_dict()
    chosen = request.form.getlist("category", type=int)

    def outline() -> str:
        grown = workspace().steps.grown(choices)
        if node >= grown.fit.tree.n_nodes:
            abort(404)
        change = _change(grown, node, form, chosen)
        return edited_outline(grown.fit.tree, {node: change}, fixed_answers(grown))

    edited = finished(("edit", choices, node, *form.items(), *chosen), outline)
    return onward(_from_outline(choices, edited), ".steer", node=node)


def _change(grown: Grown, node: int, form: dict[str, str], chosen: list[int]) -> NodeEdit:
    if "stop" in form:
        return NodeEdit(None)
    tree = grown.fit.tree
    columns = {str(at): column for at, column in enumerate(grown.dataset.sample.table.columns)}
    column = columns.get(form.get("ask") or form.get("column", "")) or abort(400)
    before = None if tree.is_leaf(node) else tree.question(node)
    if before is not None and before.column.name != column.name:
        before = None
    if "ask" in form:
        worksheet = grown.worksheet_at(node) or abort(400)
        best = worksheet[column.name].asks or abort(400)
        moves_the_cut = isinstance(before, Threshold) and isinstance(best, Threshold)
        return NodeEdit.asking(best, keeps_branches=moves_the_cut)
    if column.kind != "categorical":
        typed = form.get("cut", "")
        return NodeEdit.cutting(
            column.spec, typed, before if isinstance(before, Threshold) else None
        )
    yes = tuple(label for code, label in enumerate(column.categories) if code in chosen)
    no = tuple(label for code, label in enumerate(column.categories) if code not in chosen)
    if not yes or not no:
        raise RamitaError(_("Tick some of the labels, but not all."))
    question = Subset(column.spec, (yes, no), other_branch=1, missing_branch=1, saw_missing=False)
    if not isinstance(before, Subset) or before.branches != 2:
        return NodeEdit.asking(question)
    if before.saw_missing:
        question = replace(question, missing_branch=before.missing_branch, saw_missing=True)
    return NodeEdit.asking(question, keeps_branches=True)


@pages.post("/<draft>/outline")
def type_outline() -> Response:
    outline = "".join(f"{line}\n" for line in request.form["outline"].strip("\r\n").splitlines())
    return onward(_from_outline(choices_with("target"), outline), ".steer")


@pages.post("/<draft>/own")
def back_to_own() -> Response:
    return onward(_own(choices_with("target")), ".steer")
