"""`evaluate` for the columns of a table of predictions, as people keep them in files."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ramita.errors import RamitaError
from ramita.folds import Rows
from ramita.messages import Note, _, listed, multilingual, ngettext
from ramita.metrics import Evaluation, evaluate
from ramita.metrics.columns import as_groups, as_labels, as_scores, is_mostly_numbers, label_as_in
from ramita.options.values import several
from ramita.problem.sample import amounts_of
from ramita.read import ReadOptions
from ramita.study.tables import table_of, target_in
from ramita.table import Column, Table


def predictions_table(data: Any, reading: ReadOptions, *label_columns: str | None) -> Table:
    """As labels, an “unsure” among 0s and 1s is kept; as numbers it would be a missing value."""
    named = [name for name in label_columns if name is not None]
    return table_of(data, replace(reading, categorical=(*reading.categorical, *named)))


@multilingual
def evaluate_table(
    data: Any,
    truth: str,
    pred: str | None = None,
    scores: str | Sequence[str] = (),
    *,
    against: str | None = None,
    labels: Sequence[str] = (),
    weight: str | None = None,
    count: str | None = None,
    by: str | None = None,
    **options: Any,
) -> Evaluation:
    """`evaluate` for a file, a dataframe or a `Table`, with columns given by name.

    Rows with no true label are left out. A row with no prediction or score is an error: leaving it
    out would flatter the model.
    """
    table = predictions_table(data, ReadOptions().with_amounts(weight, count), truth, pred)
    actual = target_in(table, truth)
    rows = np.flatnonzero(~actual.missing)
    if not len(rows):
        raise RamitaError(_("“{name}” has no labels.", name=actual.name))

    def column(name: str) -> Column:
        return _complete(table[name], rows, table.notes)

    y_true = as_labels(column(truth), rows, None if pred is None else column(pred))
    y_pred = None if pred is None else as_labels(column(pred), rows, y_true)
    score_columns = map(column, several(scores))
    y_score = {each.name: as_scores(each, rows) for each in score_columns}
    rival = None if against is None else column(against)
    if rival is not None and not y_score:
        rival = as_labels(rival, rows)
    elif rival is not None and y_pred is None and is_mostly_numbers(rival):
        rival = as_scores(rival, rows)
    weights, counts = table.weights, None
    if weight is not None:
        given = amounts_of(table[weight], ~actual.missing, "weight")
        weights = given if weights is None else given * weights
    if count is not None:
        counts = amounts_of(table[count], ~actual.missing, "count")[rows]
    result = evaluate(
        y_true,
        y_pred,
        y_score or None,
        labels=[label_as_in(y_true, label) for label in labels] or None,
        against=rival,
        weight=None if weights is None else weights[rows],
        count=counts,
        by=None if by is None else as_groups(table[by].take(rows)),
        **options,
    )
    dropped = [_dropped_note(actual)] if len(rows) < len(table) else []
    return replace(result, notes=(*table.notes, *dropped, *result.notes))


def _complete(column: Column, rows: Rows, notes: Sequence[Note]) -> Column:
    kept = column.take(rows)
    if len(gaps := rows[kept.missing]):
        # Notes are shown only with a result, and this one has the cause and the remedy.
        why = [n for n in notes if n.code == "far_nines" and column.name in str(n)]
        if why:
            raise RamitaError(why[0].message)
        raise RamitaError(
            ngettext(
                "“{name}” is empty or unreadable in row {rows} of the data. Mend or remove it.",
                "“{name}” is empty or unreadable in rows {rows} of the data. Mend or remove them.",
                len(gaps),
                name=column.name,
                rows=listed(gaps + 1, most=5),
            )
        )
    return kept


def _dropped_note(truth: Column) -> Note:
    gaps = np.flatnonzero(truth.missing)
    message = ngettext(
        "Left out {n:,} row with no label in “{name}”: row {rows}.",
        "Left out {n:,} rows with no label in “{name}”: rows {rows}.",
        len(gaps),
        name=truth.name,
        rows=listed(gaps + 1, most=5),
    )
    return Note("rows_without_label", message)
