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
from ramita.metrics import Answers, Evaluation
from ramita.metrics.classes import Costs
from ramita.metrics.columns import as_labels, as_scores, label_as_in
from ramita.metrics.from_counts import Terms, evaluate_answers
from ramita.metrics.labelling import Labelling, settle_labels
from ramita.metrics.rows.labels import encode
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
    positive: object = None
    lower_is_positive: bool = False
    threshold: float | None = None
    min_recall: float | None = None
    costs: Costs | None = None

    @property
    def label_columns(self) -> list[str]:
        return [self.truth] if self.pred is None else [self.truth, self.pred]


@dataclass(frozen=True, eq=False)
class _Plan:
    labelling: Labelling
    terms: Terms
    rounding: Rounding


@dataclass(frozen=True, eq=False)
class _Counts:
    matrix: NDArray[np.int64]
    tallies: list[ScoreTally]
    notes: Sequence[Note]


def evaluate_on_cluster(
    cluster: Cluster, data: Any, reading: ReadOptions, query: Query
) -> Evaluation:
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
    return _judged(counts, plan.terms, [*notes, *counts.notes])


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
    truth, *rest = [encode_labels(miniature_labels(profile)) for profile in profiles]
    labelling = settle_labels(
        encode(truth, query.truth).sizes(),
        encode(rest[0], "y_pred").classes if rest else None,
        query.scores,
        query.positive,
        [label_as_in(truth, label) for label in query.labels] or None,
        notes,
        query.lower_is_positive,
    )
    terms = labelling.terms(query.costs, query.threshold, query.min_recall)
    classes, cut = len(terms.labels), 0.5 if query.threshold is None else query.threshold
    cut = -cut if terms.lower_is_positive else cut
    return _Plan(labelling, terms, Rounding.of(classes, classes if classes > 2 else 1, cut))


def _count(
    share: Sequence[Piece], schema: TableSchema, query: Query, plan: _Plan
) -> _Counts | None:
    found, labelling, classes = None, plan.labelling, len(plan.terms.labels)
    of_labels = labelling.of_truth, labelling.of_predicted
    for origin, table, numbers, _dropped in _labelled(share, schema, query):
        if not len(table):
            continue
        with naming(origin):
            actual, *predicted = (
                _classes(as_labels(table[name], numbers), codes)
                for name, codes in zip(query.label_columns, of_labels, strict=False)
            )
            scores = [as_scores(table[name], numbers).values for name in query.scores]
        if scores:
            scores = list(np.atleast_2d(labelling.scores_of(np.column_stack(scores)).T))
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


def _judged(counts: _Counts, terms: Terms, notes: list[Note]) -> Evaluation:
    scored = [Answers.of_scores(tally.scores, tally.rows) for tally in counts.tallies]
    if len(scored) == 1 and not terms.has_predictions:
        answers = scored[0]
    else:
        answers = Answers.of_matrix(counts.matrix, scored * 2 if len(scored) == 1 else scored)
    return evaluate_answers(answers, terms, [*notes, *_rounding_notes(counts.tallies)])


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
