"""`rank_splits`: from a table and a target to the worksheet of one node."""

import os
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from ramita.errors import RamitaError
from ramita.explain import Worksheet, Worksheets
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

_SETTLED_BY_A_MODEL = ("ignore", "keep", "positive")


@multilingual
def rank_splits(
    data: Any,
    target: str | None = None,
    criterion: str = "auto",
    *,
    model: Tree | FilePath | None = None,
    node: int = 0,
    midpoints: Names = None,
    lang: str | None = None,
    **options: Any,
) -> Worksheet:
    """Each column's best question at a node, with its arithmetic, best first.

    data       a path, a dataframe or a Table; rows and columns are chosen as `learn` does
    criterion  "auto" is the model's, or Gini without one
    model      a tree or its file; it gives the target, the columns and any option left unset
    node       of the model or, without one, of the unpruned textbook tree
    midpoints  numeric or date columns for which to list every threshold
    options    as for `learn`: `branching`, `min_samples_leaf`, `class_weight`, `weight`, `count`,
               `ignore`, `keep`, `positive`, and those of `read_table`

    >>> rank_splits("weather.csv", "play", "entropy")[0].column  # doctest: +SKIP
    'outlook'
    """
    given = {name: value for name, value in options.items() if value is not None}
    if criterion != "auto":
        given["criterion"] = criterion
    if model is None:
        sheets, notes = _of_textbook_tree(data, target, given)
        notes += [_textbook_note()] if node else []
    elif given.keys() & _SETTLED_BY_A_MODEL:
        raise RamitaError(
            _(
                "A model has its own columns and classes: leave out {names}.",
                names=listed(map(option, _SETTLED_BY_A_MODEL)),
            )
        )
    else:
        sheets, notes = _of_model(_tree_of(model), data, target, given)
    sheet = sheets.at(node)
    lists = tuple(sheets.midpoints(name, node) for name in several(midpoints))
    return replace(sheet, midpoints=lists, notes=tuple(notes))


def _tree_of(model: Any) -> Tree:
    tree = load(model) if isinstance(model, str | os.PathLike) else getattr(model, "tree_", model)
    if not isinstance(tree, Tree):
        raise RamitaError(_("The model must be a tree, or the file of a saved one."))
    return tree


def _of_textbook_tree(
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
    return dataset.worksheets(dataset.fit(job.recipe).tree)(), list(job.summary.notes)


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
