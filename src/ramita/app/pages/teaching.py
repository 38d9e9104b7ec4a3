"""Lessons for a class. What a student changes is in the address's query, and makes no draft."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from flask import Blueprint, abort, request
from werkzeug import Response

from ramita.app.choices import Choices
from ramita.app.frame import awaited, choices_with, onward, page, workspace
from ramita.app.pages.opening import example
from ramita.app.steps import OF_THE_BACKEND
from ramita.errors import RamitaError
from ramita.explain.wording import criterion_name
from ramita.messages import _
from ramita.plot.colours import class_colours
from ramita.plot.tree.growing import scene_up_to
from ramita.report.html.lessons import depth_values, roc_values
from ramita.report.sentences.working import counts_working
from ramita.report.sentences.worksheet import Board, Room, general_formula
from ramita.study.memory import MemoryDataset
from ramita.study.overfitting import telling_pair, try_depths
from ramita.study.roc import RocSteps, steps_of_column, steps_of_tree
from ramita.tree import Criterion

pages = Blueprint("teaching", __name__)
_LESSONS = ("tree_steps", "depths", "roc")
_CRITERIA: tuple[Criterion, ...] = ("gini", "entropy", "purity", "gain_ratio")
_DEEPEST, _FEW_ROWS = 6, 200
_MOST_BRANCHES_OR_CLASSES = 5
_FIRST_COUNTS = {"n00": "105", "n01": "39", "n10": "34", "n11": "125"}
_MOST_CLASSES_OFFERED = 40


@pages.get("/class")
def start() -> str:
    return page("lessons.html")


@pages.post("/class")
def open_example() -> Response:
    name, lesson = request.form["name"], request.form["lesson"]
    if lesson not in _LESSONS:
        abort(400)
    is_id3 = (name, lesson) == ("weather", "tree_steps")
    query = {"criterion": "entropy", "branching": "multiway"} if is_id3 else {}
    return onward(example(name), f".{lesson}", **query)


@pages.get("/<draft>/class/steps")
def tree_steps() -> str:
    table, steps = _table(), workspace().steps
    rows = awaited(("rows", table), lambda: steps.backend(table).profile.rows)
    criterion = cast(Criterion, _among("criterion", _CRITERIA))
    branching = _among("branching", ("binary", "multiway"))
    depth = _within("depth", 1, _DEEPEST, _DEEPEST if rows <= _FEW_ROWS else 3)
    choices = table.setting(
        search="greedy",
        prune="none",
        criterion=criterion,
        branching=branching,
        max_depth=str(depth),
    )
    tree = awaited(("textbook", choices), lambda: steps.grown(choices).fit.tree)
    node = _within("node", 0, tree.n_nodes - 1, 0)
    sheet = awaited(("step", choices, node), lambda: steps.grown(choices).worksheets.step(node))
    return page(
        "lesson_steps.html",
        criteria={each: criterion_name(each) for each in _CRITERIA},
        formula=general_formula(criterion),
        branching=branching,
        depth=depth,
        deepest=_DEEPEST,
        last=tree.n_nodes - 1,
        scene=scene_up_to(tree, node),
        board=Board(sheet, Room(worked=8, ranked=8)),
        colours=class_colours(len(sheet.classes), sheet.positive),
    )


@pages.get("/class/counts")
@pages.get("/<draft>/class/counts")
def counts() -> str:
    shape = [_within(name, 2, _MOST_BRANCHES_OR_CLASSES, 2) for name in ("branches", "classes")]
    given = request.args or _FIRST_COUNTS
    cells = [[given.get(f"n{row}{at}", "") for at in range(shape[1])] for row in range(shape[0])]
    branches = [_("branch {number}", number=at + 1) for at in range(shape[0])]
    classes = [_("class {letter}", letter=chr(ord("A") + at)) for at in range(shape[1])]
    workings, problem = [], None
    try:
        typed = [[cell or "0" for cell in row] for row in cells]
        workings = [counts_working(typed, branches, classes, each) for each in _CRITERIA]
    except RamitaError as error:
        problem = error.args[0]
    return page(
        "lesson_counts.html",
        cells=cells,
        branches=branches,
        classes=classes,
        most=_MOST_BRANCHES_OR_CLASSES,
        colours=class_colours(len(classes), None),
        workings=workings,
        problem=problem,
    )


@pages.get("/<draft>/class/depth")
def depths() -> str:
    table = _table()
    numbers, pair = awaited(("pair", table), lambda: _numbers_and_pair(table))
    if len(numbers) < 2:
        return page("lesson_depth.html", problem=_("This lesson needs two columns of numbers."))
    x = _among("x", [*pair, *numbers])
    y = _among("y", [name for name in (*pair, *numbers) if name != x])
    trial = awaited(("depths", table, x, y), lambda: try_depths(_dataset(table, x, y)))
    depth = _within("depth", 1, len(trial.trees), 1)
    values = depth_values(trial, depth)
    return page("lesson_depth.html", problem=None, numbers=numbers, x=x, y=y, **values)


@pages.get("/<draft>/class/roc")
def roc() -> str:
    table, steps = _table(), workspace().steps
    numbers, _pair = awaited(("pair", table), lambda: _numbers_and_pair(table))
    labels = awaited(("labels", table), lambda: steps.backend(table).profile.labels.rows)
    usual = awaited(("positive", table), lambda: steps.job(table).problem.target.positive)
    classes = [str(label) for label in labels][:_MOST_CLASSES_OFFERED]
    positive = _among("positive", classes if usual is None else [str(usual), *classes])
    # A lone column of numbers is likely a score. The empty name stands for the tree.
    score = _among("score", [*numbers, ""] if len(numbers) == 1 else ["", *numbers])
    choices = table.setting(positive=positive)
    taken_apart = awaited(("roc", choices, score), lambda: _roc_steps(choices, score))
    return page(
        "lesson_roc.html",
        numbers=numbers,
        score=score,
        classes=classes,
        positive=positive,
        **roc_values(taken_apart, _within("step", 0, taken_apart.last, 0)),
    )


def _table() -> Choices:
    """The draft's rows, columns and target, without its aims or its steering."""
    return choices_with("target").only(OF_THE_BACKEND)


def _among(name: str, words: Sequence[str]) -> str:
    """The query's word, or else the first."""
    return request.args[name] if request.args.get(name) in words else words[0]


def _within(name: str, least: int, most: int, default: int) -> int:
    return max(least, min(request.args.get(name, default, type=int), most))


def _dataset(choices: Choices, *names: str) -> MemoryDataset:
    """With just these columns, if any are named."""
    job = workspace().steps.job(choices)
    columns = replace(job.columns, used=names) if names else job.columns
    return workspace().steps.backend(choices).select(job.problem, columns)


def _numbers_and_pair(choices: Choices) -> tuple[list[str], list[str]]:
    columns = _dataset(choices).sample.table.columns
    numbers = [column.name for column in columns if column.kind != "categorical"]
    return numbers, telling_pair(_dataset(choices, *numbers)) if len(numbers) > 2 else numbers


def _roc_steps(choices: Choices, score: str) -> RocSteps:
    if score:
        return steps_of_column(_dataset(choices, score), score)
    grown = workspace().steps.grown(choices)
    return steps_of_tree(grown.dataset, grown.fit.tree)
