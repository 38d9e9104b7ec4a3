"""The backend for a table that a Dask cluster holds."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ramita.cluster.column_sketch import MOST_CATEGORIES, ColumnSketch
from ramita.cluster.connection import Cluster
from ramita.cluster.fit import ClusterFit, fit_on_cluster
from ramita.cluster.holdout import HeldOutTable, open_test
from ramita.cluster.loading import LoadedTable, load
from ramita.cluster.roles import JUDGING, ROLES, held_out_share
from ramita.cluster.schema import schema_of, survey_of
from ramita.cluster.sources import shares_of
from ramita.errors import RamitaError
from ramita.grow import Fit, Recipe
from ramita.messages import Message, Note, _, listed
from ramita.options import StudyOptions
from ramita.options.values import several
from ramita.problem import LabelCounts, Problem
from ramita.problem.columns import ColumnChoice
from ramita.problem.groups import FoundGroups, not_grouped
from ramita.problem.profile import TableProfile
from ramita.problem.sample import dropped_notes
from ramita.read.options import ReadOptions
from ramita.table.matching import find_column, find_columns
from ramita.tree import Tally, Tree
from ramita.validation import Scheme
from ramita.validation.held_out import FoldTallies, HeldOut

_USUAL_PASSES = 24


@dataclass(frozen=True)
class HeldOutShare(Scheme):
    share: float = 0.1

    @property
    def description(self) -> Message:
        return _("{share:.0%} of the rows, held out from a twin of this tree", share=self.share)


class DaskBackend:
    def __init__(
        self, cluster: Cluster, data: Any, target: str, reading: ReadOptions, options: StudyOptions
    ) -> None:
        cluster.passes_left = _USUAL_PASSES
        shares = shares_of(cluster, data, reading)
        survey = survey_of(shares, reading)
        names = survey.columns
        target = find_column(names, target)
        ignored = {name for each in several(options.ignore) for name in find_columns(names, each)}
        schema = schema_of(survey, reading, [n for n in names if n == target or n not in ignored])
        self._reading, self._loaded = reading, load(shares, schema, target)
        contents = self._loaded.contents
        if not contents.profiles:
            empty = _("“{name}” is empty, so there is nothing to learn.", name=target)
            raise RamitaError(empty if contents.dropped_rows else _("The table has no rows."))
        self._sketches = {sketch.name: sketch for sketch in contents.profiles}
        self.profile = TableProfile(
            names=names,
            columns=[sketch for sketch in contents.profiles if sketch.name != target],
            labels=_label_counts(self._sketches[target]),
            dropped_rows=contents.dropped_rows,
            notes=(*schema.notes, *contents.notes),
        )

    def find_groups(self, problem: Problem, columns: ColumnChoice) -> FoundGroups:
        return not_grouped([self._sketches[name] for name in columns.identifiers])

    def select(self, problem: Problem, columns: ColumnChoice, test: Any = None) -> "DaskDataset":
        sketches, target = [self._sketches[name] for name in columns.used], problem.target
        _check_categories(sketches)
        held_out = None
        if test is not None:
            specs = [*(sketch.spec for sketch in sketches), target.spec]
            held_out = open_test(self._loaded.cluster, test, self._reading, specs, target.codes)
        return DaskDataset(self._loaded, problem, sketches, self._sketches[target.name], held_out)


@dataclass(eq=False)
class DaskDataset:
    loaded: LoadedTable
    problem: Problem
    columns: Sequence[ColumnSketch]
    labels: ColumnSketch
    test: HeldOutTable | None
    _fits: Sequence[ClusterFit] = ()
    """The tree and its trial grow side by side, in the same passes."""

    def fit(self, recipe: Recipe) -> Fit:
        self._fits = fit_on_cluster(
            self.loaded, self.columns, self.labels, self.problem, recipe, judged=self.test is None
        )
        return self._fits[0].fit

    def tally(self, trees: Sequence[Tree]) -> list[Tally]:
        return [self._fits[0].tally(tree, range(ROLES)) for tree in trees]

    def hold_out(self, recipe: Recipe, trees: Sequence[Tree], sizes: Sequence[int]) -> HeldOut:
        if self.test is not None:
            return _on_test(self.test, trees)
        trial = self._fits[1]
        trees = [trial.fit.tree, *trial.fit.at_sizes(sizes)]
        fold = FoldTallies(trees, [], [trial.tally(tree, [JUDGING]) for tree in trees])
        return HeldOut([[fold]], HeldOutShare(share=held_out_share(self.labels.rows)))

    def worksheets(self, tree: Tree) -> None:
        """They need the rows at hand, as the learning curve does."""

    def learning_curve(self, recipe: Recipe) -> None:
        pass


def _label_counts(sketch: ColumnSketch) -> LabelCounts:
    if sketch.labels is None:
        raise RamitaError(
            _("“{name}” has too many different values to hold classes.", name=sketch.name)
        )
    labels = [label for label in sketch.categories if sketch.labels[label]]
    labels.sort(key=lambda label: (isinstance(label, str), label))
    rows = {label: sketch.labels[label] for label in labels}
    return LabelCounts(sketch.name, rows, kind=sketch.kind, reading=sketch.reading)


def _check_categories(columns: Sequence[ColumnSketch]) -> None:
    if names := [column.name for column in columns if column.labels is None]:
        raise RamitaError(
            _(
                "On a cluster a column can have {most:,} categories. Leave out {names} with "
                "--ignore.",
                most=MOST_CATEGORIES,
                names=listed(names, most=6),
            )
        )


def _on_test(test: HeldOutTable, trees: Sequence[Tree]) -> HeldOut:
    found = test.landings(trees)
    pairs = zip(trees, found.rows, strict=True)
    fold = FoldTallies(trees, [], [Tally(tree.shape.subtree_sums(rows)) for tree, rows in pairs])
    notes = [*found.notes, *dropped_notes(found.dropped_rows, trees[0].target)]
    notes = [Note(note.code, _("In the test table: {note}", note=note.message)) for note in notes]
    return HeldOut([[fold]], Scheme(), notes)
