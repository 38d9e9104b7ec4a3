"""From a request and a table's profile to the problem, the recipe and the columns to use."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from ramita.errors import RamitaError
from ramita.grow import Recipe, recipe_for
from ramita.grow.pooling import with_pools
from ramita.grow.steering.grafting import lines_of
from ramita.grow.steering.resolving import outline_of
from ramita.messages import Note, _, option
from ramita.options.values import Names, several
from ramita.outline import Ask
from ramita.problem import Problem, problem_of
from ramita.problem.columns import ColumnChoice, choose_columns
from ramita.problem.groups import FoundGroups
from ramita.problem.problem import advised
from ramita.problem.profile import TableProfile
from ramita.problem.sample import dropped_notes
from ramita.problem.target import check_learnable
from ramita.study.request import Request
from ramita.study.result import DataSummary
from ramita.table.matching import find_column, find_columns

GroupFinder = Callable[[Problem, ColumnChoice], FoundGroups]


@dataclass(frozen=True, eq=False)
class Job:
    problem: Problem
    recipe: Recipe
    columns: ColumnChoice
    summary: DataSummary


def settle(request: Request, profile: TableProfile, find_groups: GroupFinder | None = None) -> Job:
    """`find_groups` is for the jobs that hold rows out."""
    options, labels = request.tree, profile.labels
    check_learnable(labels)
    recipe = recipe_for(options)
    problem = problem_of(labels, options, pool=True)
    if recipe.prune == "cv":  # A textbook's leaves give their commonest class.
        refers_to_positive = (
            options.positive is not None or options.increasing or options.decreasing
        )
        problem = advised(problem, labels, may_turn=not refers_to_positive)
    kept = _named(profile.names, request.study.keep) | _steered(recipe, profile, problem)
    columns = _columns(request, profile, kept)
    if find_groups is not None:
        columns = _grouped(columns, find_groups(problem, columns), kept)
    dropped = dropped_notes(profile.dropped_rows, labels.name)
    summary = DataSummary(
        rows=profile.rows,
        dropped_rows=profile.dropped_rows,
        used_columns=columns.used,
        ignored_columns=tuple(_without(profile.names, {*columns.used, labels.name})),
        notes=(*profile.notes, *dropped, *columns.notes, *problem.notes),
        table=profile.table,
    )
    return Job(problem, recipe.about(columns.used, profile.names), columns, summary)


def _steered(recipe: Recipe, profile: TableProfile, problem: Problem) -> set[str]:
    """The columns that the expert's questions are about: to name one is to keep it."""
    if profile.table is None or (recipe.start is None and recipe.first is None):
        return set()
    whole = profile.table.drop(problem.target.name)
    # An identifier has no pool worth asking about, and its many labels are slow to look through.
    identifiers = {each.name for each in whole.columns if len(each.categories) == len(whole)}
    table = with_pools(whole, recipe, but=identifiers)
    outline = outline_of(recipe, table, problem.target)
    lines = () if outline is None else lines_of(outline)
    return {table.names[line.column] for line in lines if isinstance(line, Ask)}


def _columns(request: Request, profile: TableProfile, kept: set[str]) -> ColumnChoice:
    study, names = request.study, profile.names
    in_other_roles = set()
    for role in ("weight", "count", "group", "time"):
        if (wanted := getattr(study, role)) is not None:
            if (name := find_column(names, wanted)) == profile.labels.name:
                raise RamitaError(_("The target can't also be {option}.", option=option(role)))
            in_other_roles.add(name)
    left_out = _named(names, study.ignore) | (in_other_roles - kept)
    return choose_columns([each for each in profile.columns if each.name not in left_out], kept)


def _grouped(columns: ColumnChoice, found: FoundGroups, kept: set[str]) -> ColumnChoice:
    used = tuple(_without(columns.used, set(found.set_aside) - kept)) or columns.used
    notes = [*columns.notes, *found.notes]
    for name in _without(columns.used, set(used)):
        message = _("{name} was set aside: it tells nothing about new ones.", name=name)
        notes.append(Note("group_column", message))
    return replace(columns, used=used, notes=tuple(notes), groups=found.codes, grouped_by=found.by)


def _named(names: Sequence[str], wanted: Names) -> set[str]:
    return {name for each in several(wanted) for name in find_columns(names, str(each))}


def _without(names: Sequence[str], others: set[str]) -> list[str]:
    return [name for name in names if name not in others]
