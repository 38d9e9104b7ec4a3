"""Step 2: the target, what matters about it, and the columns to learn from."""

from decimal import Decimal
from typing import Any

from flask import Blueprint, request
from werkzeug import Response

from ramita.app.choices import LEARNING, YES, Choices
from ramita.app.frame import awaited, choices_with, onward, page, workspace
from ramita.app.steps import OF_THE_BACKEND, OF_THE_TABLE
from ramita.errors import RamitaError
from ramita.messages import _, number
from ramita.options.numbers import typed_number
from ramita.plot.colours import class_colours

pages = Blueprint("asking", __name__)
_ROLES = ("weight", "count", "group", "time", "by")
_MOST_CLASSES_LISTED = 40


@pages.get("/<draft>/ask")
def ask() -> str:
    choices, steps = choices_with(), workspace().steps
    of_the_table, settled = choices.only(OF_THE_TABLE), choices.only(OF_THE_BACKEND)
    names = awaited(("names", of_the_table), lambda: steps.table(of_the_table).names)
    values: dict[str, Any] = {"names": names, "problem": None, "job": None, "allowed": LEARNING}
    try:
        if choices.words("target"):
            values |= awaited(("ask", settled), lambda: _about_the_target(settled))
    except RamitaError as error:
        values["problem"] = error.args[0]
    return page("ask.html", roles=_ROLES, **_aim_in(choices), **values)


def _about_the_target(choices: Choices) -> dict[str, Any]:
    steps = workspace().steps
    job, rows = steps.job(choices), steps.backend(choices).profile.labels.rows
    target = job.problem.target
    colours = class_colours(len(target.classes), target.positive_at)
    classes = [(str(c), rows[c], colour) for c, colour in zip(target.classes, colours, strict=True)]
    usual = "" if target.positive is None else str(target.positive)
    return {"job": job, "classes": classes[:_MOST_CLASSES_LISTED], "usual_positive": usual}


def _aim_in(choices: Choices) -> dict[str, str]:
    """What the form shows, from the options that it gave."""
    recall, costs = choices.word("min_recall"), choices.words("costs")
    aim = "recall" if recall else "cost" if costs else choices.word("metric") or "auto"
    return {
        "aim": aim,
        "recall": number(100 * typed_number(recall or "0.9", ""), "g"),
        "cost": costs[2] if costs else "5",
    }


@pages.post("/<draft>/target")
def choose_target() -> Response:
    choices, target = choices_with(), request.form["target"]
    if target != choices.word("target"):  # What was said of another target doesn't hold.
        choices = choices.only(OF_THE_TABLE).setting(target=target)
    return onward(choices, ".ask")


@pages.post("/<draft>/ask")
def grow() -> Response:
    form = request.form
    choices = choices_with("target").only((*OF_THE_BACKEND, "metric"))
    choices = _with_aim(_with_columns(choices)).setting(
        **{keyword: form.get(keyword, "").strip() for keyword in (*_ROLES, "max_leaf_nodes")},
        textbook=form.get("textbook", ""),
        ungrouped=YES if "ungrouped" in form else "",
        prune="none" if "prune" in form else "",
    )
    return onward(choices, "seeing.see")


def _with_columns(choices: Choices) -> Choices:
    """Only what differs from Ramita's own choice of columns becomes an option."""
    before, now = request.form.getlist("used"), request.form.getlist("use")
    ignored, kept = choices.words("ignore"), choices.words("keep")
    dropped = [name for name in before if name not in now]
    added = [name for name in now if name not in before]
    return choices.setting(
        ignore=[*(name for name in ignored if name not in added), *dropped],
        keep=[*(n for n in kept if n not in dropped), *(n for n in added if n not in ignored)],
    )


def _with_aim(choices: Choices) -> Choices:
    form = request.form
    aim, positive = form["aim"], form.getlist("positive")
    if aim in ("f1", "recall", "cost") and not any(positive):
        raise RamitaError(_("Say which cases you want to find."))
    is_usual = aim == "auto" and positive == [form.get("usual_positive")]
    choices = choices.setting(positive=() if is_usual else positive, metric="")
    if aim == "recall":
        percent = typed_number(form["recall"].rstrip("% "), _("The share to catch"))
        if not 0 < percent <= 100:
            raise RamitaError(_("The share to catch must be above 0% and up to 100%."))
        return choices.setting(min_recall=str(Decimal(str(percent)) / 100))
    if aim == "cost":
        typed_number(form["cost"], _("The cost of a miss"))
        others = [label for label in form.getlist("class") if label not in positive]
        misses = [(actual, said, form["cost"]) for actual in positive for said in others]
        return choices.setting(costs=[word for miss in misses for word in miss])
    return choices.setting(metric="" if aim == "auto" else aim)
