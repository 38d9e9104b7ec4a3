"""The backend for a table in memory."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from ramita.errors import RamitaError
from ramita.folds import Rows
from ramita.grow import Fit, Recipe, fit_tree
from ramita.messages import Note, _
from ramita.metrics import Answers
from ramita.options.values import several
from ramita.problem import LabelCounts, Problem, Sample
from ramita.problem.columns import ColumnChoice
from ramita.problem.groups import FoundGroups, find_groups
from ramita.problem.profile import TableProfile
from ramita.problem.sample import sample_of
from ramita.study.request import Request
from ramita.study.tables import read_test, table_of, target_in
from ramita.table import Column, Table, encode_labels
from ramita.table.categories import without_unused
from ramita.table.levels import with_order
from ramita.table.profile import ColumnProfile
from ramita.threads import thread_count
from ramita.tree import Tally, Tree
from ramita.validation import Scheme, ValidationCurve
from ramita.validation.curves import learning_curve
from ramita.validation.experiment import Experiment, Model, Progress, Scoring
from ramita.validation.held_out import FoldTallies, HeldOut, answers_of
from ramita.validation.leaks import copy_notes, giveaway_notes, leak_notes
from ramita.validation.plan import plan_folds

if TYPE_CHECKING:
    from ramita.explain import Worksheets
# Below this many cells, cores are better spent on several folds at once than inside one fit.
_CELLS_WORTH_ALL_CORES = 200_000
_FOLDS_OF_AN_OPTIMAL_SEARCH = 5
_ROWS_SUMMARISED = 20_000


class MemoryBackend:
    def __init__(self, data: Any, request: Request, progress: Progress | None = None) -> None:
        self._request, self._progress = request, progress
        unused = tuple(map(str, several(request.study.ignore)))
        self._reading = replace(request.reading, unused=unused)
        whole = with_order(table_of(data, self._reading), request.tree.order)
        if not len(whole):
            raise RamitaError(_("The table has no rows."))
        target = target_in(whole, request.target)
        sample, dropped = sample_of(whole, encode_labels(target), request.study)
        if request.study.count is not None:
            sample = _without_uncounted(sample)
        self._sample = sample
        self.profile = TableProfile(
            names=whole.names,
            columns=[ColumnProfile(c) for c in sample.table.columns if c.name != target.name],
            labels=LabelCounts.of(sample.labels, sample.weights, target.kind),
            dropped_rows=dropped,
            notes=whole.notes,
            file_name=whole.source.name if whole.source else None,
            sha256=whole.source.sha256 if whole.source else None,
            table=whole,
        )

    def find_groups(self, problem: Problem, columns: ColumnChoice) -> FoundGroups:
        sample, study = self._sample, self._request.study
        # With times, the task is the future of the same people.
        if study.ungrouped or sample.groups is not None or sample.times is not None:
            return FoundGroups()
        used, identifiers = (
            [sample.table[n] for n in ns] for ns in (columns.used, columns.identifiers)
        )
        return find_groups(used, problem.target.classes_in(sample.labels).values, identifiers)

    def select(self, problem: Problem, columns: ColumnChoice, test: Any = None) -> "MemoryDataset":
        whole, study = self._sample.table, self._request.study
        table = Table(tuple(whole[name] for name in columns.used), len(whole), whole.named)
        labels = problem.target.classes_in(self._sample.labels)
        specs = [column.spec for column in table.columns]
        groups = self._sample.groups if columns.groups is None else columns.groups
        return MemoryDataset(
            problem,
            replace(self._sample, table=table, labels=labels, groups=groups),
            tuple(whole[name] for name in columns.identifiers),
            study.folds,
            study.repeats,
            None if test is None else read_test(test, self._reading, specs, problem.target, study),
            self._progress,
        )


@dataclass(frozen=True, eq=False)
class MemoryDataset:
    problem: Problem
    sample: Sample
    identifiers: tuple[Column, ...] = ()
    folds: int | None = None
    repeats: int | None = None
    test: tuple[Sample, list[Note]] | None = None
    progress: Progress | None = field(default=None, repr=False)

    def fit(self, recipe: Recipe) -> Fit:
        return fit_tree(self.problem, recipe, self.sample)

    def tally(self, trees: Sequence[Tree]) -> list[Tally]:
        return [_training_tally(tree, self.sample) for tree in trees]

    def hold_out(self, recipe: Recipe, trees: Sequence[Tree], sizes: Sequence[int]) -> HeldOut:
        if self.test is not None:
            in_folds = partial(replace(self, test=None).hold_out, recipe, trees[:1], [])
            return replace(self._on_test(trees, *self.test), in_folds=in_folds)
        experiment, in_a_fold = self.experiment(recipe)
        folds = experiment.over_folds(partial(self.try_fold, in_a_fold, sizes), self.progress)
        return HeldOut(folds, experiment.plan.scheme, self.fold_notes(experiment))

    def some_rows(self) -> Sample:
        rows, rng = len(self.sample), np.random.default_rng(0)
        if rows <= _ROWS_SUMMARISED:
            return self.sample
        return self.sample.take(np.sort(rng.choice(rows, _ROWS_SUMMARISED, replace=False)))

    def worksheets(self, tree: Tree) -> Callable[[], "Worksheets"]:
        return partial(_worksheets, tree, self.sample)

    def learning_curve(self, recipe: Recipe) -> Callable[[], ValidationCurve]:
        # It holds no fit and no callback, so that a study pickles.
        return partial(replace(self, repeats=1, test=None, progress=None)._learning_curve, recipe)

    def take(self, rows: Rows) -> "MemoryDataset":
        identifiers = tuple(column.take(rows) for column in self.identifiers)
        return replace(self, sample=self.sample.take(rows), identifiers=identifiers)

    def without(self, column: str) -> "MemoryDataset":
        def lacking(sample: Sample) -> Sample:
            return replace(sample, table=sample.table.drop(column))

        test = self.test and (lacking(self.test[0]), self.test[1])
        return replace(self, sample=lacking(self.sample), test=test)

    def experiment(self, recipe: Recipe, *, together: bool = True) -> tuple[Experiment, Recipe]:
        """The folds, and the recipe to follow in each. `together` allows several at once."""
        sample, folds, repeats = self.sample, self.folds, self.repeats
        if recipe.search == "optimal":
            folds, repeats = folds or _FOLDS_OF_AN_OPTIMAL_SEARCH, repeats or 1
        plan = plan_folds(
            sample.labels,
            folds=folds,
            repeats=repeats,
            seed=recipe.random_state,
            groups=sample.groups,
            times=sample.times,
        )
        experiment = Experiment(
            sample.labels, plan, Scoring.of_problem(self.problem, plan.scheme.design_effect)
        )
        if recipe.time_limit is not None:
            return experiment, replace(recipe, time_limit=recipe.time_limit / experiment.fold_count)
        width = max(len(sample.table.columns), len(sample.labels.categories))
        if together and len(sample) * width < _CELLS_WORTH_ALL_CORES:
            threads = thread_count(recipe.n_jobs)
            return replace(experiment, threads=threads), replace(recipe, n_jobs=1)
        return experiment, recipe

    def try_fold(
        self, recipe: Recipe, sizes: Sequence[int], train: Rows, test: Rows
    ) -> FoldTallies:
        seen, unseen = self.sample.take(train), self.sample.take(test)
        fit = fit_tree(self.problem, recipe, seen)
        trees = [fit.tree, *fit.at_sizes(sizes)]
        training = [_training_tally(tree, seen) for tree in trees]
        held_out = [unseen.tally(tree, recipe.n_jobs) for tree in trees]
        return FoldTallies(trees, training, held_out, unseen.tally_by_group(fit.tree))

    def fold_notes(self, experiment: Experiment) -> list[Note]:
        plan, sample = experiment.plan, self.sample
        leaks = leak_notes(sample.table.columns, sample.labels, plan.repeats[0], self.identifiers)
        return [*plan.notes, *leaks]

    def _on_test(self, trees: Sequence[Tree], test: Sample, notes: list[Note]) -> HeldOut:
        tallies = [test.tally(tree) for tree in trees]
        leaks = giveaway_notes(self.sample.table.columns, self.sample.labels)
        notes = [*notes, *_copy_notes(self.sample, test), *trees[0].notes_on(test.table), *leaks]
        new_classes = test.labels.categories[len(self.problem.target.classes) :]
        fold = FoldTallies(trees, [], tallies, test.tally_by_group(trees[0]))
        return HeldOut([[fold]], Scheme(), notes, new_classes)

    def _learning_curve(self, recipe: Recipe) -> ValidationCurve:
        experiment, in_a_fold = self.experiment(recipe)

        def ask(tree: Tree, rows: Rows) -> Answers:
            return answers_of(tree, self.sample.take(rows).tally(tree))

        def learner(rows: Rows) -> Model:
            return partial(ask, self.take(rows).fit(in_a_fold).tree)

        return learning_curve(experiment, learner, self.problem.aim.ranking_metric)


def _worksheets(tree: Tree, sample: Sample) -> "Worksheets":
    from ramita.explain import Worksheets

    return Worksheets(tree, sample.table, sample.labels, sample.weights)


def _training_tally(tree: Tree, sample: Sample) -> Tally:
    """The tree has counted its own rows, unless weights must be added up too."""
    is_counted = sample.weights is None and tree.counts[0].sum() == len(sample)
    return Tally(tree.counts) if is_counted else sample.tally(tree)


def _without_uncounted(sample: Sample) -> Sample:
    """The long table would not have the labels whose count is 0."""
    columns = tuple(
        without_unused(column) if column.kind == "categorical" and not column.ordered else column
        for column in sample.table.columns
    )
    table = replace(sample.table, columns=columns)
    return replace(sample, table=table, labels=without_unused(sample.labels))


def _copy_notes(training: Sample, test: Sample) -> list[Note]:
    pairs = zip(*((*each.table.columns, each.labels) for each in (training, test)), strict=True)
    cells = [np.concatenate([ours.values, theirs.values]) for ours, theirs in pairs]
    ours, theirs = np.split(np.arange(len(training) + len(test)), [len(training)])
    # Rows of a few coded columns repeat by chance, but not all of them in the very same order.
    places = np.concatenate([ours, theirs - len(ours)])
    folds = [(ours, theirs)]
    return copy_notes(cells, folds) or copy_notes([*cells, places], folds, least_share=1)
