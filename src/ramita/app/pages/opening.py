"""Step 1: a file, pasted cells or an example, and how its columns were read."""

import io
from dataclasses import dataclass
from typing import Any

from flask import Blueprint, abort, current_app, redirect, request, url_for
from werkzeug import Response

from ramita.app.choices import READING, VALUE_TYPES, Choices
from ramita.app.controls import accepting
from ramita.app.frame import awaited, choices_with, draft, onward, page, workspace
from ramita.app.histograms import LabelBars, NumberBars, bars_of
from ramita.app.steps import OF_THE_TABLE
from ramita.app.uploads import MOST_MEGABYTES, Upload
from ramita.errors import RamitaError
from ramita.examples import EXAMPLES
from ramita.messages import _, current_language
from ramita.report.html.reading import table_facts
from ramita.report.sentences.reading import kind_name
from ramita.table import Column
from ramita.tree.storage import from_json

pages = Blueprint("opening", __name__)
_EXAMPLES = {
    "customers": {"en": ("customers.csv", "churn"), "es": ("clientes.csv", "baja")},
    "heart": {"en": ("heart.csv", "sick"), "es": ("corazon.csv", "enfermo")},
    "weather": {"en": ("weather.csv", "play"), "es": ("tiempo.csv", "jugar")},
    "exams": {"en": ("exams.csv", "passed"), "es": ("examenes.csv", "aprobó")},
    "scores": {"en": ("scores.csv", "sick"), "es": ("puntuaciones.csv", "enfermo")},
}
"""Each one's file and target."""
_KINDS = ("numeric", "categorical", "date")
_OF_THE_FILE = ("sheet", "header_row", "separator", "decimal", "day_first", "encoding", "names")
_COLUMNS_A_PAGE, _MOST_BARS, _MOST_LABELS, _MOST_LEVELS = 48, 24, 4, 30


@dataclass(frozen=True)
class ColumnCard:
    at: int
    column: Column
    missing: int
    bars: NumberBars | LabelBars | None
    markers: list[str]
    can_be_ordered: bool


@pages.get("/start")
def start() -> Response:
    """Where the printed address leads."""
    given = workspace().given
    return redirect(url_for(".home")) if given is None else opened(given)


@pages.get("/")
def home() -> str:
    return page("home.html", most_megabytes=MOST_MEGABYTES, recent=workspace().recent())


@pages.post("/open")
def open_file() -> Response:
    return opened(uploaded())


@pages.post("/example")
def open_example() -> Response:
    return onward(example(request.form["name"]), ".table")


def example(name: str) -> Choices:
    file, target = (_EXAMPLES.get(name) or abort(400))[current_language()]
    return Choices(Upload.of_path(EXAMPLES / file)).setting(target=target)


def uploaded() -> Upload:
    """The file, or else the pasted cells, that a form has sent."""
    if file := request.files.get("file"):
        return Upload(file.filename or "", file.stream)
    if not (cells := request.form.get("cells", "")).strip():
        raise RamitaError(_("Choose a file, or paste some cells."))
    return Upload(_("pasted") + ".txt", io.BytesIO(cells.encode()))


def opened(upload: Upload) -> Response:
    if upload.is_model:
        model = from_json(upload.open().getvalue(), upload.name)
        return onward(Choices(model=model), "seeing.model")
    return onward(Choices(upload), "opening.table")


@pages.get("/<draft>/table")
def table() -> str:
    choices = choices_with().only(OF_THE_TABLE)
    first = max(0, request.args.get("first", 0, type=int))
    values = awaited(("table", choices, first), lambda: _table_values(choices, first))
    return page("table.html", allowed=READING, of_the_file=_OF_THE_FILE, **values)


def _table_values(choices: Choices, first: int) -> dict[str, Any]:
    read = workspace().steps.table(choices)
    shown = list(enumerate(read.columns))[first : first + _COLUMNS_A_PAGE]
    return {
        "table": read,
        "facts": table_facts(read),
        "cards": [_card(at, column, choices) for at, column in shown],
        "kinds": {kind: kind_name(kind) for kind in _KINDS},
        "first": first,
        "a_page": _COLUMNS_A_PAGE,
    }


def _card(at: int, column: Column, choices: Choices) -> ColumnCard:
    bars = bars_of(column, _MOST_LABELS if column.kind == "categorical" else _MOST_BARS)
    prefix = f"{column.name}="
    markers = [w.removeprefix(prefix) for w in choices.words("missing") if w.startswith(prefix)]
    can_be_ordered = column.ordered or 2 < len(column.categories) <= _MOST_LEVELS
    return ColumnCard(at, column, int(column.missing.sum()), bars, markers, can_be_ordered)


@pages.post("/<draft>/reading")
def mend_reading() -> Response:
    given = {keyword: request.form.get(keyword, "").strip() for keyword in _OF_THE_FILE}
    return onward(_reading_again(choices_with(), given), ".table")


def _reading_again(choices: Choices, given: dict[str, str]) -> Choices:
    """What was said of the old columns doesn't hold where a file is read into others."""
    of_the_layout = {"sheet", "header_row", "separator", "encoding", "names"}
    if any(word != choices.word(key) for key, word in given.items() if key in of_the_layout):
        choices = choices.only((*_OF_THE_FILE, "exact_labels"))
    return choices.setting(**given)


@pages.post("/<draft>/column")
def mend_column() -> Response:
    form, choices = request.form, choices_with()
    name, kind = form["name"], form["kind"]
    prefix = f"{name}="
    if kind != form["was"]:
        for each in _KINDS:
            others = [word for word in choices.words(each) if word != name]
            choices = choices.setting(**{each: [*others, name] if each == kind else others})

    def replacing(keyword: str, words: list[str]) -> list[str]:
        others = [word for word in choices.words(keyword) if not word.startswith(prefix)]
        return [*others, *(prefix + word for word in words)]

    markers = [marker.strip() for marker in form.getlist("marker") if marker.strip()]
    levels = [level for level in form.getlist("level") if level not in markers]
    order = [",".join(levels)] if "ordered" in form and kind == "categorical" else []
    choices = choices.setting(
        missing=replacing("missing", markers), order=replacing("order", order)
    )
    return onward(choices, ".table", first=form.get("first", type=int) or None)


@pages.post("/<draft>/accept")
def accept() -> Response:
    """Take up what a note or an error offered, and go back to the page that showed it."""
    keyword, word, on = request.form["keyword"], request.form["word"], request.form["on"]
    if keyword not in VALUE_TYPES or on not in current_app.view_functions:
        abort(400)
    choices = draft().choices
    if keyword in _OF_THE_FILE and on == "opening.table":
        return onward(_reading_again(choices, {keyword: word}), on)
    return onward(accepting(choices, keyword, word), on)
