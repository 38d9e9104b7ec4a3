"""`evaluate` for a table on a cluster: one pass settles the labels, and one counts the answers."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ramita.cluster.amounts import Amounts
from ramita.cluster.column_sketch import ColumnSketch, column_sketch_of
from ramita.cluster.loading import TableSketch
from ramita.cluster.summing import summed
from ramita.cluster.table import DistributedTable
from ramita.errors import RamitaError
from ramita.folds import Rows
from ramita.messages import Note, _, ngettext
from ramita.metrics import Answers, Evaluation
from ramita.metrics.classes import Costs
from ramita.metrics.columns import NO_GROUP, as_labels, as_scores
from ramita.metrics.from_counts import evaluate_answers
from ramita.metrics.groups import check_group_count
from ramita.metrics.labelling import Labelling, settle_labels
from ramita.metrics.rows.checks import Floats
from ramita.metrics.rows.labels import Codes
from ramita.metrics.rows.score_tally import Rounding, ScoreTally, sums_by
from ramita.metrics.score_columns import note_sums
from ramita.options import StudyOptions
from ramita.problem import LabelCounts
from ramita.read.parts.part import Part
from ramita.table import Label, Table, encode_labels, find_column
from ramita.table.categories import recode
from ramita.table.matching import matching_labels

_ALL_ROWS = None
"""The key of the whole table, among the groups'."""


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
    weight: str | None = None
    count: str | None = None
    by: str | None = None

    @property
    def label_columns(self) -> list[str]:
        return [self.truth] if self.pred is None else [self.truth, self.pred]


@dataclass(frozen=True, eq=False)
class _GroupCounts:
    matrix: Floats
    """By predicted class, actual class and addend."""
    tallies: list[ScoreTally]

    def answers(self, *, has_predictions: bool) -> Answers:
        scored = [
            _answers(each.sums, np.zeros(len(each.sums), int), each.scores) for each in self.tallies
        ]
        if len(scored) == 1 and not has_predictions:
            return scored[0]
        by_class = scored * 2 if len(scored) == 1 else scored
        return replace(_answers(self.matrix, np.arange(len(self.matrix))), by_class=by_class)


@dataclass(frozen=True, eq=False)
class _TableCounts:
    groups: dict[Label | None, _GroupCounts]
    rounding: Rounding
    furthest_sum: float
    """Of a row's scores, from 1."""

    def __add__(self, other: "_TableCounts") -> "_TableCounts":
        groups = self.groups | other.groups
        for key in self.groups.keys() & other.groups.keys():
            ours, theirs = self.groups[key], other.groups[key]
            tallies = map(self.rounding.merged, zip(ours.tallies, theirs.tallies, strict=True))
            groups[key] = _GroupCounts(ours.matrix + theirs.matrix, list(tallies))
        furthest = max(self.furthest_sum, other.furthest_sum, key=lambda total: abs(total - 1))
        return _TableCounts(groups, self.rounding, furthest)


def evaluate_in_parts(table: DistributedTable, query: Query) -> Evaluation:
    columns = [*query.label_columns, query.by, query.count]
    of_labels = table.schema(columns, query.label_columns)
    found, _notes = summed(table, of_labels, partial(_sketch, query))
    notes = _dropped_notes(found.dropped_rows, query.truth)
    names = [find_column(table.names, name) for name in query.scores]
    labelling = _settled(found, query, names, notes)
    terms = labelling.terms(query.costs, query.threshold, query.min_recall)
    groups = [] if query.by is None else _groups_in(found.profiles[-1])
    classes, cut = len(terms.labels), 0.5 if query.threshold is None else query.threshold
    tallies = (classes if classes > 2 else 1) * (1 + len(groups))
    rounding = Rounding.of(classes, tallies, -cut if terms.lower_is_positive else cut)
    schema = table.schema([*columns, *names, query.weight], query.label_columns)
    counts, of_reading = summed(table, schema, partial(_count, query, labelling, rounding))
    note_sums(np.array([[counts.furthest_sum]]), notes)
    notes += _rounding_notes(counts.groups[_ALL_ROWS].tallies)
    answers = {
        key: each.answers(has_predictions=terms.has_predictions)
        for key, each in counts.groups.items()
    }
    if not answers[_ALL_ROWS].has_weight:
        raise RamitaError(_("{name} is zero in every row.", name=query.weight))
    by = {str(key): answers[key] for key in groups if key in answers and answers[key].has_weight}
    by_column = None if query.by is None else found.profiles[-1].name
    return evaluate_answers(answers[_ALL_ROWS], terms, [*of_reading, *notes], by, by_column)


def _labelled(query: Query, part: Part, table: Table) -> tuple[Table, Amounts, Rows]:
    """The rows that have a true label, what each counts for, and their numbers from 0."""
    amounts = Amounts.of(
        part, table, query.truth, StudyOptions(weight=query.weight, count=query.count)
    )
    table, numbers = table.take(amounts.kept), np.asarray(part.rows)[amounts.kept] - 1
    for column in map(table.__getitem__, [*query.label_columns, *query.scores]):
        if column.missing.any():
            raise RamitaError(
                _(
                    "“{name}” has no value in row {row} of {file}. Fill it in, or remove the row.",
                    name=column.name,
                    row=int(numbers[column.missing.argmax()]) + 1,
                    file=part.origin,
                )
            )
    return table, amounts, numbers


def _sketch(query: Query, part: Part, table: Table) -> TableSketch:
    """Of the true labels, any predicted ones and any groups."""
    table, amounts, numbers = _labelled(replace(query, scores=(), weight=None), part, table)
    if not len(table):
        return TableSketch((), amounts.dropped)
    columns = [as_labels(table[name], numbers) for name in query.label_columns]
    sizes = Counter(LabelCounts.of(columns[0], amounts.counts).weights)
    columns += [] if query.by is None else [encode_labels(table[query.by])]
    sketches = [column_sketch_of(column, part.origin, column.kind) for column in columns]
    return TableSketch(sketches, amounts.dropped, weights=sizes)


def _settled(
    found: TableSketch, query: Query, score_names: list[str], notes: list[Note]
) -> Labelling:
    if not found.profiles:
        raise RamitaError(_("“{name}” has no labels.", name=query.truth))
    truth, *rest = [sketch.classes for sketch in found.profiles[: len(query.label_columns)]]
    return settle_labels(
        {label: found.weights[label] for label in truth},
        rest[0] if rest else None,
        score_names,
        query.positive,
        [matching_labels([typed], truth).get(typed, typed) for typed in query.labels] or None,
        notes,
        query.lower_is_positive,
    )


def _groups_in(sketch: ColumnSketch) -> list[Label]:
    check_group_count(sketch.distinct + (sketch.known < sketch.rows), sketch.name)
    return [*sketch.classes, NO_GROUP] if sketch.known < sketch.rows else sketch.classes


def _count(
    query: Query, labelling: Labelling, rounding: Rounding, part: Part, table: Table
) -> _TableCounts:
    table, amounts, numbers = _labelled(query, part, table)
    if not len(table):
        return _TableCounts({}, rounding, 1)

    def classes_in(name: str, codes: Mapping[Label, int]) -> Codes:
        column = as_labels(table[name], numbers)
        return recode(column.values, [codes[label] for label in column.categories])

    scores, furthest, classes = np.empty((len(table), 0)), 1.0, rounding.classes
    if query.scores:
        given = np.column_stack([as_scores(table[name], numbers).values for name in query.scores])
        scores, sums = labelling.scores_of(given).reshape(len(table), -1), given.sum(axis=1)
        furthest = float(sums[np.abs(sums - 1).argmax()]) if len(query.scores) > 1 else 1.0
    actual = classes_in(query.truth, labelling.of_truth)
    said = (
        scores.argmax(axis=1)
        if query.pred is None
        else classes_in(query.pred, labelling.of_predicted)
    )

    def counted(rows: Codes | slice) -> _GroupCounts:
        addends = [each[rows] for each in amounts.addends]
        tallies = [rounding.tally(column, actual[rows], addends) for column in scores[rows].T]
        matrix = sums_by(said[rows], classes, actual[rows], classes, addends)
        return _GroupCounts(matrix, [rounding.merged([tally]) for tally in tallies])

    groups: dict[Label | None, _GroupCounts] = {_ALL_ROWS: counted(slice(None))}
    if query.by is not None:
        by = encode_labels(table[query.by])
        for code in np.unique(by.values):
            groups[(*by.categories, NO_GROUP)[code]] = counted(np.flatnonzero(by.values == code))
    return _TableCounts(groups, rounding, furthest)


def _answers(sums: Floats, said: Codes, scores: Floats | None = None) -> Answers:
    rows, *weights = np.moveaxis(sums, -1, 0)
    return Answers.of_leaves(rows, said, scores, *weights)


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
