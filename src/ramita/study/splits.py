"""`rank_splits`: from a table and a target to the worksheet of one node, or of each."""

import os
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from ramita.errors import RamitaError
from ramita.explain import Walkthrough, Worksheet, Worksheets
from ramita.explain.walkthrough import walk_through
from ramita.files import FilePath
from ramita.grow import recipe_for
from ramita.grow.rules import rules_for
from ramita.messages import Note, _, listed, multilingual, option
from ramita.options import StudyOptions
from ramita.options.values import Names, several
from ramita.problem import Sample, Target
from ramita.problem.sample import dropped_notes, sample_of
from ramita.problem.weights import class_weights
from ramita.study.memory import MemoryBackend
from ramita.study.request import Request, request_of
from ramita.study.settling import settle
from ramita.study.tables import table_of
from ramita.table import match_column
from ramita.tree import Method, Tree, load

_SETTLED_BY_A_MODEL = ("ignore", "keep", "positive", "textbook", "max_depth")


@multilingual
def rank_splits(
    data: Any,
    target: str | None = None,
    criterion: str = "auto",
    *,
    model: Tree | FilePath | None = None,
    node: int = 0,
    midpoints: Names = None,
    steps: bool = False,
    full: bool = False,
    lang: str | None = None,
    **options: Any,
) -> Worksheet | Walkthrough:
    """Each column's best question at a node, with its arithmetic, best first.

    data       a path, a dataframe or a Table; rows and columns are chosen as `learn` does
    criterion  "auto" is the model's, or Gini without one
    model      a tree or its file; it gives the target, the columns and any option left unset
    node       of the model or, without one, of the unpruned textbook tree
    midpoints  numeric or date columns for which to list every threshold
    steps      give a `Walkthrough`: the worksheets of that node and of all those under it
    full       show every column, category and class, and with `steps` every node
    options    as for `learn`: `textbook`, `branching`, `max_depth`, `min_samples_leaf`,
               `class_weight`, `weight`, `count`, `ignore`, `keep`, `positive`, and those of
               `read_table`

    >>> rank_splits("weather.csv", "play", "entropy")[0].column  # doctest: +SKIP
    'outlook'
    """
    given = {name: value for name, value in options.items() if value is not None}
    if criterion != "auto":
        given["criterion"] = criterion
    if model is None:
        sheets, notes = textbook_worksheets(data, target, given)
        notes += [_textbook_note()] if node else []
    elif settled := [name for name in _SETTLED_BY_A_MODEL if name in given]:
        raise RamitaError(
            _(
                "A model has its own columns, classes and questions: leave out {names}.",
                names=listed(map(option, settled)),
            )
        )
    else:
        sheets, notes = _of_model(_tree_of(model), data, target, given)
    if steps:
        walkthrough = walk_through(sheets, node, several(midpoints), full=full)
        return replace(walkthrough, notes=(*notes, *walkthrough.notes))
    return replace(sheets.at(node, several(midpoints)), notes=tuple(notes), full=full)


def _tree_of(model: Any) -> Tree:
    tree = load(model) if isinstance(model, str | os.PathLike) else getattr(model, "tree_", model)
    if not isinstance(tree, Tree):
        raise RamitaError(_("The model must be a tree, or the file of a saved one."))
    return tree


def textbook_worksheets(
    data: Any, target: str | None, given: dict[str, Any]
) -> tuple[Worksheets, list[Note]]:
    if target is None:
        raise RamitaError(
            _(
                "Give {target}, the column to predict, or {model}, a saved tree.",
                target=option("target"),
                model=option("model"),
            )
        )
    request = request_of(target, {"search": "greedy", "prune": "none", **given})
    backend = MemoryBackend(data, request)
    job = settle(request, backend.profile)
    dataset = backend.select(job.problem, job.columns)
    tree = replace(dataset.fit(job.recipe).tree, provenance=request.provenance(backend.profile))
    return dataset.worksheets(tree)(), list(job.summary.notes)


def _of_model(
    tree: Tree, data: Any, name: str | None, given: dict[str, Any]
) -> tuple[Worksheets, list[Note]]:
    target = replace(Target.of_tree(tree), name=name or tree.target)
    request = request_of(target.name, given)
    whole = table_of(data, replace(request.reading, specs=(*tree.columns, target.spec)))
    column = whole[target.name]
    amounts = _amounts(tree, request.study, whole.names)
    sample, dropped = sample_of(whole.drop(column.name), target.classes_in(column), amounts)
    if not len(sample):
        raise RamitaError(_("No row has a “{name}”.", name=column.name))
    method = _method(tree, request, given, sample)
    notes = [*whole.notes, *dropped_notes(dropped, column.name), *tree.notes_on(sample.table)]
    return Worksheets(tree, sample.table, sample.labels, sample.weights, method), notes


def _amounts(tree: Tree, given: StudyOptions, names: tuple[str, ...]) -> StudyOptions:
    """The weights and counts that the tree learnt by, unless others are given."""
    own = tree.provenance.options if tree.provenance else {}
    weight, count = (
        match_column(names, own[keyword]) if keyword in own else None
        for keyword in ("weight", "count")
    )
    return StudyOptions(weight=given.weight or weight, count=given.count or count)


def _method(tree: Tree, request: Request, given: Mapping[str, Any], sample: Sample) -> Method:
    """The tree's own, but for the options `given`."""
    recipe, wanted = recipe_for(request.tree), request.tree.class_weight
    if isinstance(wanted, Mapping):
        wanted = {Target.of_tree(tree).find(label): weight for label, weight in wanted.items()}
    classes = len(tree.classes)
    totals = np.bincount(sample.labels.values, sample.weights, classes)[:classes]
    by_class = class_weights(wanted, tree.classes, totals.astype(float))
    asked: dict[str, Any] = {
        "criterion": recipe.criterion,
        "branching": recipe.branching,
        "min_samples_leaf": rules_for(recipe, len(sample), 0).min_leaf_rows,
        "class_weight": None if by_class is None else tuple(by_class.tolist()),
    }
    return replace(tree.method, **{name: asked[name] for name in asked.keys() & given.keys()})


def _textbook_note() -> Note:
    message = _(
        "Nodes are those of the textbook tree, which always asks the best question and is not "
        "pruned. For the nodes of a tree that you saved, give it as {model}.",
        model=option("model"),
    )
    return Note("textbook_tree", message)
