"""What `learn` and `compare` give back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from ramita.explain import Segments
from ramita.files import FilePath
from ramita.messages import Message, Note, Spoken, multilingual, option
from ramita.metrics import Evaluation
from ramita.study.stability import Stability
from ramita.table import Table
from ramita.tree import Tree
from ramita.validation import Scheme, Validation

if TYPE_CHECKING:
    from ramita.explain import Worksheets


@dataclass(frozen=True)
class DataSummary:
    rows: int
    """Those learnt from."""
    dropped_rows: int
    used_columns: tuple[str, ...]
    """Those that the tree could ask about."""
    ignored_columns: tuple[str, ...]
    notes: tuple[Note, ...] = ()
    table: Table | None = field(default=None, repr=False)
    """As it was read, with all its columns."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "rows": self.rows,
            "dropped_rows": self.dropped_rows,
            "used_columns": list(self.used_columns),
            "ignored_columns": list(self.ignored_columns),
        }


@dataclass(frozen=True, eq=False)
class Alternative:
    """Another tree that does about as well. One option more makes `learn` give it."""

    tree: Tree
    held_out: Evaluation
    keyword: Literal["ignore", "first"]
    column: str

    @property
    def option(self) -> Message:
        return option(self.keyword, self.column)

    def to_dict(self) -> dict[str, Any]:
        return {
            "columns": [column.name for column in self.tree.used_columns],
            "first_question": self.tree.question(0).column.name,
            "leaves": self.tree.n_leaves,
            "metrics": {name: each.to_dict() for name, each in self.held_out.metrics.items()},
            "options": {self.keyword: self.column},
        }


class _Reportable(Spoken):
    """What a result needs in order to become a page."""

    prepare_worksheets: Callable[[], "Worksheets"] | None

    @cached_property
    def worksheets(self) -> "Worksheets | None":
        """The arithmetic behind each of the tree's questions, if its rows are at hand."""
        return self.prepare_worksheets() if self.prepare_worksheets else None

    @multilingual
    def to_html(self: Any, path: FilePath, lang: str | None = None) -> None:
        """Write a report: one page that needs no network."""
        from ramita.report.html import write_report

        write_report(self, path, lang)

    @multilingual
    def _repr_html_(self: Any) -> str:
        from ramita.report.html import notebook_html

        return notebook_html(self)


@dataclass(frozen=True, eq=False, repr=False)
class Study(_Reportable):
    """A tree learnt from all the rows, and how that way of learning does on unseen ones."""

    data: DataSummary
    tree: Tree
    validation: Validation
    prepare_worksheets: Callable[[], "Worksheets"] | None = None
    segments: Segments | None = None
    """Of two classes: on the test table if there is one, or else on the training rows."""
    stability: Stability | None = None
    """`None` where there were no folds."""
    alternatives: tuple[Alternative, ...] = ()
    plain_mean_cost: float | None = None
    """With `column_costs`: what a row would pay in the tree that takes no heed of them."""

    @property
    def notes(self) -> tuple[Note, ...]:
        return (*self.data.notes, *self.tree.notes, *self.validation.notes)

    def to_dict(self, *, learning_curve: bool = False) -> dict[str, Any]:
        """What `ramita learn --json` prints."""
        tree = self.tree
        return {
            "data": self.data.to_dict(),
            "tree": {
                "target": tree.target,
                "leaves": tree.n_leaves,
                "depth": tree.depth,
                "mean_questions": tree.mean_questions,
                "mean_cost": tree.mean_cost,
                "plain_mean_cost": self.plain_mean_cost,
                "columns": [column.name for column in tree.used_columns],
                "proved_optimal": tree.method.proved_optimal,
                "lower_bound": tree.method.lower_bound,
            },
            "validation": self.validation.to_dict(learning_curve=learning_curve),
            "segments": self.segments and self.segments.to_dict(),
            "stability": self.stability and self.stability.to_dict(),
            "alternatives": [each.to_dict() for each in self.alternatives],
            "provenance": tree.provenance and tree.provenance.to_dict(),
            "notes": [note.to_dict() for note in self.notes],
        }

    @multilingual
    def __str__(self) -> str:
        from ramita.report.terminal.study import study_text

        return study_text(self)

    __repr__ = __str__


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(_Reportable):
    """Several models' held-out figures, on the same folds."""

    data: DataSummary
    scheme: Scheme
    models: Mapping[str, Evaluation]
    """Of `baseline`, `tree`, `knn`, `logistic` and `forest`; with an outline, of `expert` too."""
    tree: Tree
    """Learnt from all the rows."""
    aim: str | None
    """As in `Validation`."""
    metric: str
    """The one that the models are ranked by."""
    best: str
    clearly_behind: bool
    """Whether the tree is."""
    notes: tuple[Note, ...] = ()
    prepare_worksheets: Callable[[], "Worksheets"] | None = None
    expert: Tree | None = None
    """Grown from the outline, or from the first question, that was given. `tree` was not."""
    ahead: Literal["tree", "expert"] | None = None
    """Which of those two is clearly the better, if either is."""

    def to_dict(self) -> dict[str, Any]:
        """What `ramita compare --json` prints."""
        models = [
            {"name": name, "metrics": evaluation.to_dict()["metrics"]}
            for name, evaluation in self.models.items()
        ]
        return {
            "data": self.data.to_dict(),
            "scheme": self.scheme.to_dict(),
            "positive": self.models["tree"].positive,
            "models": models,
            "leaves": self.tree.n_leaves,
            "expert": self.expert and {"leaves": self.expert.n_leaves, "ahead": self.ahead},
            "metric": self.metric,
            "best": self.best,
            "clearly_behind": self.clearly_behind,
            "provenance": self.tree.provenance and self.tree.provenance.to_dict(),
            "notes": [note.to_dict() for note in self.notes],
        }

    @multilingual
    def __str__(self) -> str:
        from ramita.report.terminal.comparison import comparison_text

        return comparison_text(self)

    __repr__ = __str__
