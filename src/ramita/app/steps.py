"""The steps of `learn`, each remembered, so that a change repeats only those that it affects.

They run inside jobs. One that is cancelled raises, and so is not remembered.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from ramita.app.choices import LEARNING, READING, Choices
from ramita.app.jobs import advance, announce
from ramita.explain import Worksheet, Worksheets
from ramita.grow import Fit
from ramita.messages import _
from ramita.options import StudyOptions, declarations
from ramita.problem import Problem
from ramita.problem.columns import ColumnChoice
from ramita.problem.groups import FoundGroups
from ramita.read import read_table
from ramita.study import Study
from ramita.study.attempt import attempt_from
from ramita.study.learning import study_of
from ramita.study.memory import MemoryBackend, MemoryDataset
from ramita.study.request import Request, request_of
from ramita.study.settling import Job, settle
from ramita.table import Table
from ramita.table.levels import with_order

OF_THE_TABLE = (*READING, "order")
OF_THE_BACKEND = (*OF_THE_TABLE, "target", *declarations(StudyOptions))
_TABLES_KEPT, _TREES_KEPT = 2, 12


@dataclass(frozen=True, eq=False)
class Grown:
    """A tree that is not judged yet."""

    request: Request
    backend: MemoryBackend
    job: Job
    dataset: MemoryDataset
    fit: Fit
    _sheets: dict[int, Worksheet] = field(default_factory=dict)

    @cached_property
    def worksheets(self) -> Worksheets:
        return self.dataset.worksheets(self.fit.tree)()

    def worksheet_at(self, node: int) -> Worksheet | None:
        """`None` where an outline has left a node with no rows."""
        if node not in self._sheets and self.fit.tree.counts[node].any():
            self._sheets[node] = self.worksheets.at(node)
        return self._sheets.get(node)


class Steps:
    def __init__(self) -> None:
        self._table = lru_cache(_TABLES_KEPT)(_read)
        self._backend = lru_cache(_TABLES_KEPT)(_backend_for)
        self._groups: tuple[object, FoundGroups] = (None, FoundGroups())
        self.grown = lru_cache(_TREES_KEPT)(self._grow)
        self.study = lru_cache(_TREES_KEPT)(self._judge)

    def table(self, choices: Choices) -> Table:
        return self._table(choices.only(OF_THE_TABLE))

    def backend(self, choices: Choices) -> MemoryBackend:
        return self._backend(choices.only(OF_THE_BACKEND))

    def job(self, choices: Choices) -> Job:
        backend = self.backend(choices)

        def find_groups(problem: Problem, columns: ColumnChoice) -> FoundGroups:
            """This passes over all the rows, and an edit seldom changes what it finds."""
            asked, found = self._groups
            now = (backend, problem.target.grouping, columns.used, columns.identifiers)
            if asked != now:
                found = backend.find_groups(problem, columns)
                self._groups = now, found
            return found

        return settle(_request(choices), backend.profile, find_groups)

    def _grow(self, choices: Choices) -> Grown:
        backend, job = self.backend(choices), self.job(choices)
        announce(_("Growing the tree…"))
        dataset = backend.select(job.problem, job.columns)
        return Grown(_request(choices), backend, job, dataset, dataset.fit(job.recipe))

    def _judge(self, choices: Choices) -> Study:
        grown = self.grown(choices)
        announce(_("Testing it on rows that it has not seen…"))
        request, job, profile = grown.request, grown.job, grown.backend.profile
        dataset = replace(grown.dataset, progress=advance)
        chosen = attempt_from(grown.fit, dataset, job.recipe, request.provenance(profile))
        study = study_of(chosen, dataset, job, request, profile)
        # As in the command: the learning curve takes more fits than all the rest.
        return replace(study, validation=replace(study.validation, trace_learning=None))


def _request(choices: Choices) -> Request:
    return request_of(choices.word("target"), choices.keywords(LEARNING))


def _read(choices: Choices) -> Table:
    announce(_("Reading the file…"))
    table = read_table(choices.open(), choices.reading())
    return with_order(table, choices.keywords(["order"]).get("order"))


def _backend_for(choices: Choices) -> MemoryBackend:
    announce(_("Reading the file…"))
    return MemoryBackend(choices.open(), _request(choices))
