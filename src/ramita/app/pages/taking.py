"""Step 5: the report, the model and its exports, and the command that makes the same tree."""

from collections.abc import Callable

from flask import Blueprint, abort, request
from werkzeug import Response

from ramita import export
from ramita.app.downloads import attachment, download, file_name, written_by
from ramita.app.frame import awaited, choices_with, draft, finished, page, workspace
from ramita.export.dialects import DIALECTS
from ramita.messages import _
from ramita.report.sentences.provenance import OUTLINE_FILE, command_for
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
    choices, steps = draft().choices, workspace().steps
    if choices.model is not None:
        return choices.model
    return finished(("study", choices_with("target")), lambda: steps.study(choices)).tree


@pages.get("/<draft>/export/<form>")
def export_tree(form: str) -> Response:
    write, ending = _EXPORTS.get(form) or abort(404)
    tree = finished_tree()
    options = {"dialect": request.args.get("dialect", "sqlite")} if form == "sql" else {}
    return download(lambda: (write(tree, **options), file_name(tree.target, ending)))


@pages.get("/<draft>/report")
def report() -> Response:
    choices, steps = choices_with("target"), workspace().steps
    name = file_name(choices.word("target"), ".html")
    return download(lambda: (written_by(steps.study(choices).to_html, ".html"), name))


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
