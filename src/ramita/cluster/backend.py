"""The backend for a table that a Dask cluster holds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from ramita.cluster.binning import TableUse
from ramita.cluster.column_sketch import MOST_CATEGORIES, ColumnSketch
from ramita.cluster.connection import Cluster
from ramita.cluster.fit import ClusterFit, fit_on_cluster
from ramita.cluster.holdout import HeldOutTable
from ramita.cluster.loading import LoadedTable, load
from ramita.cluster.roles import JUDGING, ROLES, held_out_share
from ramita.cluster.schema import schema_of, survey_of
from ramita.cluster.sources import shares_of
from ramita.errors import RamitaError
from ramita.grow import Fit, Recipe
from ramita.messages import Message, _, listed
from ramita.options import StudyOptions
from ramita.options.values import several
from ramita.problem import LabelCounts, Problem, Sample
from ramita.problem.columns import ColumnChoice
from ramita.problem.groups import FoundGroups, not_grouped
from ramita.problem.profile import TableProfile
from ramita.read.options import ReadOptions
from ramita.table import Label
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
        way = _("{share:.0%} of the rows, held out from a twin of this tree", share=self.share)
        return _("{method}, with groups kept whole", method=way) if self.by_group else way


class DaskBackend:
    def __init__(
        self, cluster: Cluster, data: Any, target: str, reading: ReadOptions, options: StudyOptions
    ) -> None:
        cluster.passes_left = _USUAL_PASSES
        shares = shares_of(cluster, data, reading)
        survey = survey_of(shares, reading)
        names = survey.columns
        target = find_column(names, target)
        roles = (target, options.weight, options.count, options.group)
        needed = {find_column(names, name) for name in roles if name is not None}
        ignored = {n for each in several(options.ignore) for n in find_columns(names, str(each))}
        wanted = [name for name in names if name in needed or name not in ignored]
        schema = schema_of(survey, reading, wanted)
        if has_numbers := target in schema.losing_labels:  # An “unsure” among 0s and 1s is a class.
            as_labels = replace(reading, categorical=(*reading.categorical, target))
            schema = schema_of(survey, as_labels, wanted)
        self._reading, self._options = reading, options
        self._loaded = load(shares, schema, target, options)
        contents = self._loaded.contents
        if not contents.profiles:
            empty = _("“{name}” is empty, so there is nothing to learn.", name=target)
            raise RamitaError(empty if contents.dropped_rows else _("The table has no rows."))
        self._sketches = {sketch.name: sketch for sketch in contents.profiles}
        labels = _label_counts(self._sketches[target], contents.weights)
        self.profile = TableProfile(
            names=names,
            columns=[sketch for sketch in contents.profiles if sketch.name != target],
            labels=replace(labels, kind="numeric") if has_numbers else labels,
            dropped_rows=contents.dropped_rows,
            notes=(*schema.notes, *contents.notes),
            file_name=Path(data).absolute().name if shares.files else None,
            sha256=shares.sha256(),
        )

    def find_groups(self, problem: Problem, columns: ColumnChoice) -> FoundGroups:
        return not_grouped([self._sketches[name] for name in columns.identifiers])

    def select(self, problem: Problem, columns: ColumnChoice, test: Any = None) -> "DaskDataset":
        sketches, target = [self._sketches[name] for name in columns.used], problem.target
        _check_categories(sketches)
        labels, options = self.profile.labels, self._options
        amounts: Mapping[Label, float] = labels.weights or labels.rows
        totals = np.bincount([target.codes[label] for label in amounts], list(amounts.values()))
        weight, group = (self._sketch(name) for name in (options.weight, options.group))
        if weight is not None:
            _check_weights(weight)
        use = TableUse(
            sketches, self._sketches[target.name], target, weight, totals, group and group.name
        )
        held_out = None
        if test is not None:
            specs = (*(sketch.spec for sketch in sketches), target.spec)
            reading = replace(self._reading, specs=specs, categorical=())
            shares = shares_of(self._loaded.cluster, test, reading)
            held_out = HeldOutTable.open(shares, reading, target, options)
        return DaskDataset(self._loaded, problem, use, held_out)

    def _sketch(self, name: str | None) -> ColumnSketch | None:
        return None if name is None else self._sketches[find_column(list(self._sketches), name)]


@dataclass(eq=False)
class DaskDataset:
    loaded: LoadedTable
    problem: Problem
    use: TableUse
    test: HeldOutTable | None
    _fits: Sequence[ClusterFit] = field(init=False)
    """The tree and its trial grow side by side, in the same passes."""
    _some_rows: Sample = field(init=False)

    def fit(self, recipe: Recipe) -> Fit:
        self._fits, self._some_rows = fit_on_cluster(
            self.loaded, self.use, self.problem, recipe, judged=self.test is None
        )
        return self._fits[0].fit

    def some_rows(self) -> Sample:
        """After `fit`, and for as long as this object lasts."""
        return self._some_rows

    def tally(self, trees: Sequence[Tree]) -> list[Tally]:
        return [self._fits[0].tally(tree, range(ROLES)) for tree in trees]

    def hold_out(self, recipe: Recipe, trees: Sequence[Tree], sizes: Sequence[int]) -> HeldOut:
        if self.test is not None:
            return self.test.held_out(trees)
        trial = self._fits[1]
        trees = [trial.fit.tree, *trial.fit.at_sizes(sizes)]
        fold = FoldTallies(trees, [], [trial.tally(tree, [JUDGING]) for tree in trees])
        share, by_group = held_out_share(self.use.labels.rows), self.use.group is not None
        return HeldOut([[fold]], HeldOutShare(by_group=by_group, share=share))

    def worksheets(self, tree: Tree) -> None:
        """They need the rows at hand, as the learning curve does."""

    def learning_curve(self, recipe: Recipe) -> None:
        pass


def _label_counts(sketch: ColumnSketch, weights: Mapping[Label, float]) -> LabelCounts:
    if sketch.labels is None:
        raise RamitaError(
            _("“{name}” has too many different values to hold classes.", name=sketch.name)
        )
    labels = [label for label in sketch.categories if sketch.labels[label]]
    labels.sort(key=lambda label: (isinstance(label, str), label))
    rows = {label: sketch.labels[label] for label in labels}
    weighed = {label: weights[label] for label in labels} if weights else None
    return LabelCounts(sketch.name, rows, weighed, sketch.kind, sketch.reading)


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


def _check_weights(column: ColumnSketch) -> None:
    if column.high == 0:
        raise RamitaError(_("All the weights are zero: there is nothing to learn from."))
    if not 1e-30 < column.high < 1e30:  # The kernel multiplies several weights together.
        raise RamitaError(
            _(
                "On a cluster the greatest of “{name}” must lie between 1e-30 and 1e30.",
                name=column.name,
            )
        )
