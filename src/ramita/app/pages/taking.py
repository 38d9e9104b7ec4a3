"""Step 5: the report, the model and its exports, and the command that makes the same tree."""

from collections.abc import Callable

from flask import Blueprint, abort, request
from werkzeug import Response

from ramita import export
from ramita.app.choices import Choices
from ramita.app.downloads import attachment, file_name, written_by
from ramita.app.frame import awaited, choices_with, draft, finished, page, workspace
from ramita.export.dialects import DIALECTS
from ramita.messages import _
from ramita.messages.spelling import options_as_flags
from ramita.report.sentences.provenance import OUTLINE_FILE, command_for
from ramita.study import Study
from ramita.tree import Tree
from ramita.tree.storage import to_json

pages = Blueprint("taking", __name__)
_EXPORTS: dict[str, tuple[Callable[..., str | bytes], str]] = {
    "model": (to_json, ".json"),
    "xlsx": (export.to_xlsx, ".xlsx"),
    "png": (export.to_png, ".png"),
    "svg": (export.to_svg, ".svg"),
    "rules": (export.to_rules, "_rules.txt"),
    "outline": (export.to_outline, "_outline.txt"),
    "excel": (export.to_excel, "_formula.txt"),
    "sql": (export.to_sql, ".sql"),
    "python": (export.to_python, ".py"),
    "onnx": (export.to_onnx, ".onnx"),
    "dot": (export.to_dot, ".dot"),
}


@pages.get("/<draft>/take")
def take() -> str:
    choices, steps = draft().choices, workspace().steps
    if (tree := choices.model) is None:
        choices = choices_with("target")
        tree = awaited(("study", choices), lambda: steps.study(choices)).tree
    return page("take.html", model=tree, dialects=list(DIALECTS))


def finished_tree() -> Tree:
    """The draft's saved tree, or else the one that it gives."""
    return draft().choices.model or _study(choices_with("target")).tree


def _study(choices: Choices) -> Study:
    steps = workspace().steps
    return finished(("study", choices), lambda: steps.study(choices))


@pages.get("/<draft>/export/<form>")
def export_tree(form: str) -> Response:
    write, ending = _EXPORTS.get(form) or abort(404)
    tree = finished_tree()
    options = {"dialect": request.args.get("dialect", "sqlite")} if form == "sql" else {}
    with options_as_flags():
        contents = write(tree, **options)
    return attachment(contents, file_name(tree.target, ending))


@pages.get("/<draft>/report")
def report() -> Response:
    study = _study(choices_with("target"))
    with options_as_flags():
        contents = written_by(study.to_html, ".html")
    return attachment(contents, file_name(study.tree.target, ".html"))


@pages.get("/<draft>/command")
def command() -> Response:
    provenance = finished_tree().provenance or abort(404)
    return attachment(f"{command_for(provenance)} --out model.json\n", _("command") + ".txt")


@pages.get("/<draft>/outline")
def outline() -> Response:
    """The one that the command starts from."""
    provenance = finished_tree().provenance or abort(404)
    return attachment(provenance.options.get("start") or abort(404), OUTLINE_FILE)


@pages.get("/<draft>/data")
def data() -> Response:
    """Pasted cells and examples are nowhere else, and the command needs them."""
    contents = choices_with().open()
    return attachment(contents.getvalue(), contents.name)
