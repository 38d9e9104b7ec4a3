"""Where a table is held: in memory, or on a cluster. The jobs are written once, over this."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from typing import TYPE_CHECKING, Any, Protocol

from ramita.cluster import is_for_cluster, refuse_unsupported, require_dask
from ramita.grow import Fit, Recipe
from ramita.problem import Problem, Sample
from ramita.problem.columns import ColumnChoice
from ramita.problem.groups import FoundGroups
from ramita.problem.profile import TableProfile
from ramita.read.parts.folders import files_of
from ramita.study.memory import MemoryBackend
from ramita.study.request import Request
from ramita.tree import Tally, Tree
from ramita.validation import ValidationCurve
from ramita.validation.experiment import Progress
from ramita.validation.held_out import HeldOut

if TYPE_CHECKING:
    from ramita.explain import Worksheets


class Dataset(Protocol):
    """The rows and columns of one problem."""

    @property
    def problem(self) -> Problem: ...

    def fit(self, recipe: Recipe) -> Fit:
        """Grow a tree on all the rows."""

    def tally(self, trees: Sequence[Tree]) -> list[Tally]:
        """All the rows, in trees of that fit."""

    def hold_out(self, recipe: Recipe, trees: Sequence[Tree], sizes: Sequence[int]) -> HeldOut:
        """Tally `trees`, the fit's own and one for each of `sizes`, on the test table. With none,
        grow their like on some rows, and tally those on the others."""

    def some_rows(self) -> Sample:
        """After `fit`: all the rows or, of many, some thousands chosen at random."""

    def worksheets(self, tree: Tree) -> Callable[[], "Worksheets"] | None:
        """Work left until it is asked for, like `learning_curve`. Both need the rows at hand."""

    def learning_curve(self, recipe: Recipe) -> Callable[[], ValidationCurve] | None: ...


class Backend(Protocol):
    """A table that has been read."""

    @property
    def profile(self) -> TableProfile: ...

    def find_groups(self, problem: Problem, columns: ColumnChoice) -> FoundGroups:
        """The rows that must share a fold, though the user named no group."""

    def select(self, problem: Problem, columns: ColumnChoice, test: Any = None) -> Dataset:
        """`test` is another table to judge on."""


@contextmanager
def backend_for(
    data: Any,
    request: Request,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Iterator[Backend]:
    if not is_for_cluster(data, workers, scheduler):
        yield MemoryBackend(data, request, progress)
        return
    if isinstance(data, str | PathLike) and workers is None and scheduler is None:
        files_of(data)  # A wrong path is the likelier fault, and is told at once.
    require_dask()
    refuse_unsupported(request.tree, request.study)
    from ramita.cluster.backend import DaskBackend
    from ramita.cluster.connection import connect

    with connect(workers, scheduler, progress) as cluster:
        order = request.tree.order or {}
        yield DaskBackend(cluster, data, request.target, request.reading, request.study, order)
