"""The backend for a table that a Dask cluster holds."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from ramita.cluster.binning import TableUse
from ramita.cluster.coding import ChunkCoder, first_rows
from ramita.cluster.column_sketch import MOST_CATEGORIES, ColumnSketch
from ramita.cluster.connection import Cluster
from ramita.cluster.fit import ClusterFit, fit_on_cluster
from ramita.cluster.holdout import HeldOutTable
from ramita.cluster.loading import LoadedTable, load
from ramita.cluster.roles import held_out_share
from ramita.cluster.table import DistributedTable
from ramita.errors import RamitaError
from ramita.grow import Fit, Recipe
from ramita.messages import Message, Note, _, listed
from ramita.options import StudyOptions
from ramita.options.values import several
from ramita.problem import LabelCounts, Problem, Sample
from ramita.problem.columns import ColumnChoice
from ramita.problem.groups import FoundGroups, find_groups, subjects_note
from ramita.problem.profile import TableProfile
from ramita.read.options import ReadOptions
from ramita.table import Label
from ramita.table.matching import find_column, find_columns
from ramita.tree import Tally, Tree
from ramita.validation import Scheme
from ramita.validation.held_out import FoldTallies, HeldOut
from ramita.validation.leaks import giveaway_notes

_USUAL_PASSES = 24


@dataclass(frozen=True)
class HeldOutShare(Scheme):
    share: float = 0.1

    @property
    def description(self) -> Message:
        way = _(
            "{share:.0%} of the rows, held out from a second tree grown in the same way",
            share=self.share,
        )
        return _("{method}, with groups kept whole", method=way) if self.by_group else way


class DaskBackend:
    def __init__(
        self,
        cluster: Cluster,
        data: Any,
        target: str,
        reading: ReadOptions,
        options: StudyOptions,
        order: Mapping[str, Iterable[Label] | str],
    ) -> None:
        cluster.passes_left = _USUAL_PASSES
        table = DistributedTable(cluster, data, reading)
        names, target = table.names, find_column(table.names, target)
        roles = (target, options.weight, options.count, options.group)
        needed = {find_column(names, name) for name in roles if name is not None}
        ignored = {n for each in several(options.ignore) for n in find_columns(names, str(each))}
        levels = {find_column(names, name): each for name, each in order.items()}
        wanted = [name for name in names if name in needed or name not in ignored]
        schema = table.schema(wanted, labels=[*levels])
        if has_numbers := target in schema.losing_labels:  # An “unsure” among 0s and 1s is a class.
            schema = table.schema(wanted, labels=[*levels, target])
        self._reading, self._options = reading, options
        self._loaded = load(table, schema, target, options)
        contents = self._loaded.contents
        if not contents.profiles:
            empty = _("“{name}” is empty, so there is nothing to learn.", name=target)
            raise RamitaError(empty if contents.dropped_rows else _("The table has no rows."))
        self._sketches = {
            each.name: each.in_order(levels[each.name]) if each.name in levels else each
            for each in contents.profiles
        }
        labels = _label_counts(self._sketches[target], contents.weights)
        self.profile = TableProfile(
            names=names,
            columns=[sketch for name, sketch in self._sketches.items() if name != target],
            labels=replace(labels, kind="numeric") if has_numbers else labels,
            dropped_rows=contents.dropped_rows,
            notes=(*schema.notes, *contents.notes),
            file_name=Path(data).absolute().name if isinstance(data, str | PathLike) else None,
            sha256=table.sha256(),
        )

    def find_groups(self, problem: Problem, columns: ColumnChoice) -> FoundGroups:
        """By one machine's rules on the first rows, or else by an identifier that repeats."""
        if self._options.ungrouped or self._options.group is not None:
            return FoundGroups()
        sketches = [self._sketches[name] for name in (*columns.used, *columns.identifiers)]
        _check_categories(sketches[: len(columns.used)])
        specs = [sketch.spec for sketch in sketches if sketch.labels is not None]
        top = first_rows(self._loaded, ChunkCoder(specs, problem.target, None))
        used = [top.table[name] for name in columns.used]
        found = find_groups(used, top.labels.values, top.table.drop(*columns.used).columns)
        if len(top) == self.profile.rows:
            return found
        repeated = [name for name in columns.identifiers if self._sketches[name].repeats]
        if repeated and not found.by:
            return FoundGroups(notes=(subjects_note(repeated[:1]),), by=(repeated[0],))
        among = (
            Note(n.code, _("In the first {rows:,} rows: {note}", rows=len(top), note=n.message))
            for n in found.notes
        )
        return replace(found, notes=tuple(among))

    def select(self, problem: Problem, columns: ColumnChoice, test: Any = None) -> "DaskDataset":
        sketches, target = [self._sketches[name] for name in columns.used], problem.target
        _check_categories(sketches)
        labels, options = self.profile.labels, self._options
        totals = target.totals(labels.weights or labels.rows)
        weight, group = (self._sketch(name) for name in (options.weight, options.group))
        if weight is not None:
            _check_weights(weight)
        by = columns.grouped_by if group is None else (group.name,)
        use = TableUse(sketches, self._sketches[target.name], target, weight, totals, by)
        held_out = None
        if test is not None:
            specs = (*(sketch.spec for sketch in sketches), target.spec)
            reading = replace(self._reading, specs=specs, categorical=())
            table = DistributedTable(self._loaded.cluster, test, reading)
            held_out = HeldOutTable.open(table, target, options)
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
        if recipe.search == "default":
            self.use = replace(self.use, columns=[column.pooled() for column in self.use.columns])
        self._fits, self._some_rows = fit_on_cluster(
            self.loaded, self.use, self.problem, recipe, judged=self.test is None
        )
        fit = self._fits[0].fit
        used = {column.name for column in fit.tree.used_columns}
        columns = (c.spec_with_coverage if c.name in used else c.spec for c in self.use.columns)
        return replace(fit, tree=replace(fit.tree, columns=tuple(columns)))

    def some_rows(self) -> Sample:
        """After `fit`, and for as long as this object lasts."""
        return self._some_rows

    def tally(self, trees: Sequence[Tree]) -> list[Tally]:
        return [self._fits[0].tally(tree) for tree in trees]

    def hold_out(self, recipe: Recipe, trees: Sequence[Tree], sizes: Sequence[int]) -> HeldOut:
        leaks = giveaway_notes(self._some_rows.table.columns, self._some_rows.labels)
        if self.test is None:
            return replace(self._by_trial(sizes), notes=leaks)
        found = self.test.held_out(trees)
        in_folds = partial(self._by_trial, []) if len(self._fits) > 1 else None
        return replace(found, notes=[*found.notes, *leaks], in_folds=in_folds)

    def _by_trial(self, sizes: Sequence[int]) -> HeldOut:
        trial = self._fits[1]
        trees = [trial.fit.tree, *trial.fit.at_sizes(sizes)]
        fold = FoldTallies(trees, [], [trial.held_out(tree) for tree in trees])
        share, by_group = held_out_share(self.use.labels.rows), bool(self.use.group)
        return HeldOut([[fold]], HeldOutShare(by_group=by_group, share=share))

    def worksheets(self, tree: Tree) -> None:
        """They need the rows at hand, as the learning curve does."""

    def learning_curve(self, recipe: Recipe) -> None:
        pass


def _label_counts(sketch: ColumnSketch, weights: Mapping[Label, float]) -> LabelCounts:
    labels, counts = sketch.classes, sketch.labels or Counter[Label]()
    rows = {label: counts[label] for label in labels}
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
