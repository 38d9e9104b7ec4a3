"""`learn` for a table that a Dask cluster holds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ramita.cluster import refusal
from ramita.cluster.column_sketch import MOST_CATEGORIES, ColumnSketch
from ramita.cluster.connection import Cluster, connect
from ramita.cluster.fit import Grown, Problem, fit_on_cluster
from ramita.cluster.holdout import HeldOutTable, open_test
from ramita.cluster.loading import LoadedTable, load
from ramita.cluster.miniature import miniature
from ramita.cluster.roles import JUDGING, held_out_share
from ramita.cluster.schema import schema_of, survey_of
from ramita.cluster.sources import shares_of
from ramita.errors import RamitaError
from ramita.grow.options import Options
from ramita.grow.task import check_class_count
from ramita.messages import Message, Note, _, listed
from ramita.metrics import Evaluation, evaluate_counts
from ramita.read.options import ReadOptions, with_overrides
from ramita.study.judging import sizes_to_show, validation_of
from ramita.study.preparation import Names, Prepared, dropped_note, prepare
from ramita.study.result import DataSummary, Study
from ramita.study.trees import options_for, scoring_for
from ramita.table import ColumnSpec, Label, find_column
from ramita.table.matching import find_columns
from ramita.tree import Tree
from ramita.validation import Scheme, Validation
from ramita.validation.experiment import Progress, Scoring

_ONLY_ON_ONE_MACHINE = ("group", "time", "folds", "repeats", "n_jobs", "time_limit", "leaf_cost")
_USUAL_PASSES = 24


@dataclass(frozen=True)
class HeldOutShare(Scheme):
    share: float = 0.1

    @property
    def description(self) -> Message:
        return _("{share:.0%} of the rows, held out from a twin of this tree", share=self.share)


def learn_on_cluster(
    data: Any,
    target: str,
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    reading: ReadOptions | None = None,
    categorical: Iterable[str | int] | None = None,
    test: Any = None,
    ignore: Names = None,
    keep: Names = None,
    positive: Label | Iterable[Label] | None = None,
    progress: Progress | None = None,
    **given: Any,
) -> Study:
    """See `learn`."""
    given = _without_refused(given)
    reading = reading or with_overrides(None, {"categorical": categorical})
    with connect(workers, scheduler, progress) as cluster:
        cluster.passes_left = _USUAL_PASSES
        names, loaded, notes = _load(cluster, data, reading, target, ignore)
        prepared, problem, set_aside = _prepare(loaded, find_column(names, target), keep, positive)
        options = options_for(prepared, given)
        holdout = None if test is None else _open_test(cluster, test, reading, problem)
        fit, *trial = fit_on_cluster(loaded, problem, options, judged=test is None)
        judging = _Judging(fit, sizes_to_show(fit), scoring_for(fit.tree, prepared, options))
        if holdout:
            validation = judging.on_test(holdout)
        else:
            validation = judging.by_trial(trial[0], held_out_share(problem.target.rows))
    used = tuple(column.name for column in problem.columns)
    summary = DataSummary(
        rows=problem.target.rows,
        dropped_rows=loaded.contents.dropped_rows,
        used_columns=used,
        ignored_columns=tuple(n for n in names if n not in (*used, problem.target.name)),
        notes=(*notes, *set_aside),
    )
    return Study(summary, fit.tree, validation)


def _without_refused(given: dict[str, Any]) -> dict[str, Any]:
    if given.get("search") in ("lookahead", "optimal"):
        raise refusal(f"--search {given['search']}")
    for name in _ONLY_ON_ONE_MACHINE:
        if given.get(name) not in (None, 0):
            flag = "--" + name.replace("_", "-")
            raise refusal(f"{flag} ({name})" if "_" in name else flag)
    kept = {name: value for name, value in given.items() if name not in _ONLY_ON_ONE_MACHINE}
    Options(**kept)  # A wrong value is better told before a cluster starts.
    return kept


def _load(
    cluster: Cluster, data: Any, reading: ReadOptions, target: str, ignore: Names
) -> tuple[Sequence[str], LoadedTable, list[Note]]:
    """All the table's names, its loaded columns, and what reading them has to tell."""
    shares = shares_of(cluster, data, reading)
    survey = survey_of(shares, reading)
    names = survey.columns
    target = find_column(names, target)
    ignored = {name for each in _several(ignore) for name in find_columns(names, each)} - {target}
    schema = schema_of(survey, reading, [name for name in names if name not in ignored])
    loaded = load(shares, schema, target)
    dropped = loaded.contents.dropped_rows
    if not loaded.contents.profiles:
        empty = _("“{name}” is empty, so there is nothing to learn.", name=target)
        raise RamitaError(empty if dropped else _("The table has no rows."))
    notes = [*schema.notes, *loaded.contents.notes]
    return names, loaded, [*notes, dropped_note(dropped, target)] if dropped else notes


def _prepare(
    loaded: LoadedTable, target: str, keep: Names, positive: Label | Iterable[Label] | None
) -> tuple[Prepared, Problem, list[Note]]:
    """The classes and columns that one machine would choose, and notes on those set aside."""
    profiles = {profile.name: profile for profile in loaded.contents.profiles}
    table = miniature(loaded.contents.profiles, profiles[target])
    prepared = prepare(table, target, keep=keep, positive=positive)
    classes = prepared.target.categories
    check_class_count(len(classes))
    columns = [profiles[name] for name in prepared.table.names]
    _check_categories(columns)
    codes = {label: classes.index(joined) for label, joined in prepared.class_of.items()}
    notes = [note for note in prepared.notes if note.code != "possible_groups"]
    return prepared, Problem(columns, profiles[target], classes, codes), notes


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


def _open_test(cluster: Cluster, test: Any, reading: ReadOptions, problem: Problem) -> HeldOutTable:
    labels = ColumnSpec(problem.target.name, "categorical", tuple(problem.class_codes))
    specs = [*(column.spec for column in problem.columns), labels]
    return open_test(cluster, test, reading, specs, problem.class_codes)


def _several(names: Names) -> Iterable[str]:
    return [names] if isinstance(names, str) else names or ()


@dataclass(frozen=True, eq=False)
class _Judging:
    """Figures for a fit, and for the same growth at each of `sizes`, from counts by leaf."""

    fit: Grown
    sizes: list[int]
    scoring: Scoring

    def by_trial(self, trial: Grown, share: float) -> Validation:
        held_out = self._of_own_rows(trial, trial.rows[:, JUDGING])
        return self._validation(held_out, HeldOutShare(share=share), [])

    def on_test(self, test: HeldOutTable) -> Validation:
        trees = self._trees(self.fit)
        found = test.landings(trees)
        notes = list(found.notes)
        if found.dropped_rows:
            notes.append(dropped_note(found.dropped_rows, trees[0].target))
        notes = [Note(n.code, _("In the test table: {note}", note=n.message)) for n in notes]
        return self._validation(list(map(self._evaluation, trees, found.rows)), Scheme(), notes)

    def _trees(self, grown: Grown) -> list[Tree]:
        return [grown.tree, *grown.at_sizes(self.sizes)]

    def _of_own_rows(self, grown: Grown, rows: NDArray[np.int64]) -> list[Evaluation]:
        return [self._evaluation(t, rows[grown.nodes_of(t.shape)]) for t in self._trees(grown)]

    def _evaluation(self, tree: Tree, rows: NDArray[np.int64]) -> Evaluation:
        """All the rows of a leaf have one score, so counts by leaf give the exact AUC."""
        leaves, scoring = tree.shape.is_leaf, self.scoring
        matrix = np.zeros((len(tree.classes),) * 2)
        np.add.at(matrix.T, tree.decisions[leaves], rows[leaves])
        tallies = [(scores, rows[leaves]) for scores in tree.probabilities[leaves].T]
        return evaluate_counts(scoring.labels, matrix, tallies, scoring.positive, scoring.costs)

    def _validation(
        self, held_out: list[Evaluation], scheme: Scheme, notes: list[Note]
    ) -> Validation:
        train = self._of_own_rows(self.fit, self.fit.rows.sum(axis=1))
        return validation_of(self.fit.tree, self.sizes, train, held_out, scheme, notes)
