"""`evaluate` for a table of predictions on a cluster: one pass for the labels, one to count."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ramita.cluster.column_sketch import ColumnSketch, column_sketch_of
from ramita.cluster.connection import Cluster
from ramita.cluster.loading import TableSketch, merged_table_sketches
from ramita.cluster.miniature import miniature_labels
from ramita.cluster.parts import Piece, first_notes, naming
from ramita.cluster.schema import TableSchema, schema_of, survey_of
from ramita.cluster.scores import Rounding, ScoreTally
from ramita.cluster.sources import shares_of
from ramita.errors import RamitaError
from ramita.messages import Note, _, ngettext
from ramita.metrics import Evaluation, evaluate_counts
from ramita.metrics.classes import Costs, cost_matrix
from ramita.metrics.figures.confusion import Confusion
from ramita.metrics.from_rows import check_options, default_threshold, remarks_on, thresholds_for
from ramita.metrics.from_table import as_labels, as_scores, label_as_in
from ramita.metrics.predictions import settle
from ramita.metrics.rows.curve import Curve
from ramita.read import ReadOptions
from ramita.table import Column, Label, encode_labels, find_column
from ramita.table.categories import recode


@dataclass(frozen=True)
class Query:
    """The flags of `ramita evaluate`."""

    truth: str
    pred: str | None = None
    scores: Sequence[str] = ()
    labels: Sequence[str] = ()
    positive: Label | None = None
    threshold: float | None = None
    min_recall: float | None = None
    costs: Costs | None = None

    @property
    def label_columns(self) -> list[str]:
        return [self.truth] if self.pred is None else [self.truth, self.pred]


@dataclass(frozen=True, eq=False)
class _Plan:
    labels: list[Label]
    positive: int | None
    codes: Sequence[Mapping[Label, int]]
    """For the truth and any predictions: the class of each label as it is written."""
    scores: Sequence[str]
    """With two classes, the positive one's; with more, one for each."""
    rounding: Rounding


@dataclass(frozen=True, eq=False)
class _Counts:
    matrix: NDArray[np.int64]
    tallies: list[ScoreTally]
    notes: Sequence[Note]


def evaluate_on_cluster(
    cluster: Cluster, data: Any, reading: ReadOptions, query: Query
) -> Evaluation:
    check_options(query.pred, query.threshold, query.min_recall)
    cluster.passes_left = 4
    reading = replace(reading, categorical=(*reading.categorical, *query.label_columns))
    shares = shares_of(cluster, data, reading)
    survey = survey_of(shares, reading)
    find = partial(find_column, survey.columns)
    pred = None if query.pred is None else find(query.pred)
    query = replace(query, truth=find(query.truth), pred=pred, scores=list(map(find, query.scores)))
    schema = schema_of(survey, reading, list(dict.fromkeys([*query.label_columns, *query.scores])))
    of_labels = replace(schema, names=tuple(dict.fromkeys(query.label_columns)))
    profiled = shares.map(partial(_profile, schema=of_labels, query=query))
    contents = cluster.merge(profiled, merged_table_sketches)
    notes = [*schema.notes, *_dropped_notes(contents.dropped_rows, query.truth)]
    plan = _settled(contents.profiles, query, notes)
    counted = shares.map(partial(_count, schema=schema, query=query, plan=plan))
    counts = cluster.merge(counted, partial(_added_up, rounding=plan.rounding))
    assert counts is not None
    return _judged(counts, plan, query, [*notes, *counts.notes])


def _labelled(share: Sequence[Piece], schema: TableSchema, query: Query) -> Iterator[Any]:
    """For each part: its origin, the rows with a true label, their numbers from 0, and the rest."""
    for part, table in schema.tables(share):
        kept = np.flatnonzero(~table[query.truth].missing)
        numbers = np.asarray(part.rows)[kept] - 1
        dropped, table = len(table) - len(kept), table.take(kept)
        for column in table.columns:
            if column.missing.any():
                raise RamitaError(
                    _(
                        "“{name}” has no value in row {row} of {file}. "
                        "Fill it in, or remove the row.",
                        name=column.name,
                        row=int(numbers[column.missing.argmax()]) + 1,
                        file=part.origin,
                    )
                )
        yield part.origin, table, numbers, dropped


def _profile(share: Sequence[Piece], schema: TableSchema, query: Query) -> TableSketch:
    found: list[TableSketch] = []
    for origin, table, numbers, dropped in _labelled(share, schema, query):
        columns = [table[name] for name in query.label_columns if len(table)]
        with naming(origin):
            profiles = [column_sketch_of(as_labels(c, numbers), origin, c.kind) for c in columns]
        found = [merged_table_sketches([*found, TableSketch(profiles, dropped)])]
    return merged_table_sketches(found)


def _settled(profiles: Sequence[ColumnSketch], query: Query, notes: list[Note]) -> _Plan:
    """One machine's rules for labels and scores, run on a miniature of the table."""
    if not profiles:
        raise RamitaError(_("“{name}” has no labels.", name=query.truth))
    for profile in profiles:
        profile.check()
    columns = [encode_labels(miniature_labels(profile)) for profile in profiles]
    rows = max(map(len, columns))
    truth, *rest = columns = [c.take(np.arange(rows) % len(c)) for c in columns]
    # Each column of scores gets its own constant, to be known again once they are put in order.
    marks = np.cumsum(np.ones(len(query.scores)))
    names = dict(zip(marks / marks.sum(), query.scores, strict=True))
    scores = {name: np.full(rows, mark) for mark, name in names.items()}
    labels = [label_as_in(truth, label) for label in query.labels] or None
    given = settle(truth, rest[0] if rest else None, scores or None, query.positive, labels, notes)
    codes = [
        dict(zip(np.asarray(column).tolist(), coded.recoded(given.labels).tolist(), strict=True))
        for column, coded in zip(columns, (given.truth, given.predicted), strict=False)
        if coded is not None
    ]
    used = [] if given.scores is None else [names[m] for m in np.atleast_1d(given.scores[0])]
    if query.threshold is not None and len(used) > 1:
        raise RamitaError(_("A threshold needs one column of scores, for the positive class."))
    threshold = 0.5 if query.threshold is None else query.threshold
    rounding = Rounding.of(len(given.labels), max(1, len(used)), threshold)
    return _Plan(given.labels, given.positive, codes, used, rounding)


def _count(
    share: Sequence[Piece], schema: TableSchema, query: Query, plan: _Plan
) -> _Counts | None:
    found, classes = None, len(plan.labels)
    for origin, table, numbers, _dropped in _labelled(share, schema, query):
        if not len(table):
            continue
        with naming(origin):
            actual, *predicted = (
                _classes(as_labels(table[name], numbers), codes)
                for name, codes in zip(query.label_columns, plan.codes, strict=True)
            )
            scores = [as_scores(table[name], numbers).values for name in plan.scores]
        called = predicted[0] if predicted else np.argmax(scores, axis=0)
        matrix = np.bincount(actual * classes + called, minlength=classes**2).reshape(classes, -1)
        tallies = [plan.rounding.tally(column, actual) for column in scores]
        found = _added_up([found, _Counts(matrix, tallies, table.notes)], plan.rounding)
    return found


def _classes(column: Column, codes: Mapping[Label, int]) -> NDArray[np.int32]:
    return recode(column.values, [codes[label] for label in column.categories])


def _added_up(parts: Sequence[_Counts | None], rounding: Rounding) -> _Counts | None:
    if not (counts := [part for part in parts if part]):
        return None
    return _Counts(
        np.sum([each.matrix for each in counts], axis=0),
        [rounding.merged(alike) for alike in zip(*(each.tallies for each in counts), strict=True)],
        first_notes(note for each in counts for note in each.notes),
    )


def _judged(counts: _Counts, plan: _Plan, query: Query, notes: list[Note]) -> Evaluation:
    matrix, tallies, threshold, positive = counts.matrix, counts.tallies, None, plan.positive
    if len(tallies) == 1 and positive is not None:
        rows = tallies[0].rows
        if query.pred is None:
            curve = Curve.of_counts(tallies[0].scores, rows[:, positive], rows[:, 1 - positive])
            threshold = query.threshold
            threshold = default_threshold(curve, notes) if threshold is None else threshold
            matrix = np.empty_like(matrix)
            matrix[:, positive] = rows[tallies[0].scores >= threshold].sum(axis=0)
            matrix[:, 1 - positive] = rows.sum(axis=0) - matrix[:, positive]
        tallies = tallies * 2
    result = evaluate_counts(
        plan.labels,
        matrix,
        [(tally.scores, tally.rows) for tally in tallies] or None,
        None if positive is None else plan.labels[positive],
        query.costs,
    )
    thresholds = result.thresholds
    if query.pred is None or query.min_recall is not None or query.costs:
        costs = cost_matrix(query.costs, plan.labels)
        confusion = Confusion(tuple(plan.labels), matrix.astype(float), positive, costs=costs)
        thresholds = thresholds_for(result.curve, confusion, query.min_recall)
    notes += [*remarks_on(result), *_rounding_notes(tallies)]
    return replace(result, notes=tuple(notes), threshold=threshold, thresholds=thresholds)


def _dropped_notes(count: int, truth: str) -> list[Note]:
    message = ngettext(
        "Left out {n:,} row with no label in “{name}”.",
        "Left out {n:,} rows with no label in “{name}”.",
        count,
        name=truth,
    )
    return [Note("rows_without_label", message)] if count else []


def _rounding_notes(tallies: Sequence[ScoreTally]) -> list[Note]:
    error = max((tally.auc_error(at) for at, tally in enumerate(tallies)), default=0)
    message = _(
        "The scores were too many to keep apart, and were rounded. AUC is within {error:.1e} of "
        "its exact value. The confusion matrix is exact.",
        error=error * 1.05,  # So that it is still a bound with only two digits.
    )
    return [Note("scores_binned", message)] if error else []
