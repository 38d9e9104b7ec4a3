"""Trees that really differ from the chosen one, and are not clearly worse on the same folds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Literal, NamedTuple

from ramita.grow import Recipe
from ramita.messages import Note, _, listed, option
from ramita.options.values import several
from ramita.problem import Problem
from ramita.problem.profile import TableProfile
from ramita.study.attempt import Attempt, judged
from ramita.study.backend import Dataset
from ramita.study.memory import MemoryDataset
from ramita.study.request import Request
from ramita.study.result import Alternative
from ramita.tree import Tree
from ramita.validation.differences import Contender, is_clearly_behind
from ramita.validation.experiment import Scoring
from ramita.validation.held_out import answers_of

_SPARE_TRIES = 1
"""Each try costs as much as the study itself, so few more are made than were asked for."""


class Variation(NamedTuple):
    """One option more, which makes `learn` give another tree."""

    keyword: Literal["ignore", "first"]
    column: str

    def of(self, request: Request) -> Request:
        if self.keyword == "first":
            return replace(request, tree=replace(request.tree, first=self.column))
        ignore = (*several(request.study.ignore), self.column)
        return replace(request, study=replace(request.study, ignore=ignore))


def find_alternatives(
    dataset: Dataset, recipe: Recipe, chosen: Attempt, request: Request, profile: TableProfile
) -> tuple[list[Alternative], list[Note]]:
    if not (wanted := request.study.alternatives):
        return [], []
    assert isinstance(dataset, MemoryDataset)  # A cluster refuses the option.
    found: list[Alternative] = []
    worse: list[Variation] = []
    seen = [chosen.tree]
    for variation in _variations(seen, recipe):
        if len(found) == wanted or len(found) + len(worse) == wanted + _SPARE_TRIES:
            break
        varied, its_recipe = _varied(dataset, recipe, variation)
        tree = varied.fit(its_recipe).tree
        if any(_essence(tree) == _essence(each) for each in seen):
            continue
        seen.append(tree)
        other = judged(varied, its_recipe, variation.of(request).provenance(profile), [tree], [])
        if tree.n_leaves == 1 or _is_clearly_worse(other, chosen, dataset.problem):
            worse.append(variation)
        else:
            found.append(Alternative(other.tree, other.validation.held_out, *variation))
    return found, _notes(len(found), wanted, worse)


def _variations(seen: Sequence[Tree], recipe: Recipe) -> Iterator[Variation]:
    """Doing without each column that the tree leans on, in turn with starting from another.

    `seen` grows meanwhile: a column that took the first one's place may deserve to go first.
    """
    tree = seen[0]
    first, fixed = _first_column(tree), {tree.shape.column[n] for n in tree.constraints.fixed}
    given = {tree.columns[at].name for at in fixed}
    leant_on = _by_importance(tree)
    others = [name for name in leant_on if name != first]
    without = [name for name in (first, *others) if name and name not in given]
    may_start = not given and recipe.search in ("default", "greedy")
    for left_out, start in zip_longest(without, others if may_start else []):
        if left_out is not None and len(tree.columns) > 1:
            yield Variation("ignore", left_out)
        if start is not None:
            yield Variation("first", start)
    if may_start and len(seen) > 1:
        stand_ins = [name for name in _by_importance(seen[1]) if name not in leant_on]
        yield from (Variation("first", name) for name in stand_ins)


def _varied(
    dataset: MemoryDataset, recipe: Recipe, variation: Variation
) -> tuple[MemoryDataset, Recipe]:
    if variation.keyword == "first":
        return dataset, replace(recipe, first=variation.column)
    varied = dataset.without(variation.column)
    return varied, recipe.about(varied.sample.table.names, dataset.sample.table.names)


def _is_clearly_worse(other: Attempt, chosen: Attempt, problem: Problem) -> bool:
    aim, scoring = problem.aim, Scoring.of_problem(problem)
    metrics = {aim.ranking_metric, "auc"} if aim.probabilities else {aim.ranking_metric}
    # Wide intervals may hide the gap, but a tree that is of no use is no alternative.
    is_useless = other.validation.verdict.code in ("no_signal", "no_gain")
    if is_useless and chosen.validation.verdict.code == "generalises":
        return True
    one, ours = _contender(other), _contender(chosen)
    return any(is_clearly_behind(one, ours, scoring, metric) for metric in metrics)


def _contender(attempt: Attempt) -> Contender:
    repeats = [
        [answers_of(fold.trees[0], fold.held_out[0]) for fold in repeat]
        for repeat in attempt.held_out.repeats
    ]
    return Contender(attempt.validation.held_out, repeats)


def _by_importance(tree: Tree) -> list[str]:
    importance = dict(zip((column.name for column in tree.columns), tree.importances, strict=True))
    return sorted((column.name for column in tree.used_columns), key=lambda name: -importance[name])


def _first_column(tree: Tree) -> str | None:
    return tree.question(0).column.name if tree.n_leaves > 1 else None


def _essence(tree: Tree) -> tuple[str | None, set[str]]:
    return _first_column(tree), {column.name for column in tree.used_columns}


def _notes(found: int, wanted: int, worse: Sequence[Variation]) -> list[Note]:
    notes = []
    if worse:
        message = _(
            "Also tried, and clearly worse: {options}.",
            options=listed(option(*each) for each in worse),
        )
        notes.append(Note("alternatives_worse", message))
    if found < wanted:
        message = _(
            "Other trees that do about as well: {found} found, of the {wanted} asked for.",
            found=found,
            wanted=wanted,
        )
        notes.append(Note("few_alternatives", message))
    return notes
