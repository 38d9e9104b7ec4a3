"""Rows in memory, each with its class, its weight, its group and its time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ramita.errors import RamitaError
from ramita.folds import Rows
from ramita.messages import Note, _, ngettext, option
from ramita.metrics.columns import as_groups
from ramita.metrics.groups import check_group_count
from ramita.options import StudyOptions
from ramita.problem.weights import Floats, checked_weights
from ramita.table import Column, Table, match_column
from ramita.table.categories import as_categorical
from ramita.tree import Tally, Tree

MOST_COUNTED_ROWS, MOST_COUNTED_CELLS = 50_000_000, 250_000_000
"""Counted rows are written out one by one, so that all is exactly as for the long table."""


@dataclass(frozen=True, eq=False)
class Sample:
    table: Table
    labels: Column
    """Categorical, with none missing."""
    weights: Floats | None = None
    groups: NDArray[Any] | None = None
    """Rows with equal groups are never on both sides of a fold."""
    times: NDArray[Any] | None = None
    """A fold learns only from rows earlier than those that it holds out."""
    by: Column | None = None
    """Categorical: the figures are given for each of its labels too."""

    def __len__(self) -> int:
        return len(self.table)

    def take(self, rows: Rows) -> Self:
        weights, groups, times = (
            None if each is None else each[rows] for each in (self.weights, self.groups, self.times)
        )
        table, by = self.table.take(rows), None if self.by is None else self.by.take(rows)
        return type(self)(table, self.labels.take(rows), weights, groups, times, by)

    def tally(self, tree: Tree, n_jobs: int | None = None) -> Tally:
        leaves, labels = tree.apply(self.table, n_jobs=n_jobs), self.labels
        return Tally.of(tree.shape, leaves, labels.values, len(labels.categories), self.weights)

    def tally_by_group(self, tree: Tree) -> dict[str, Tally]:
        """Of those groups of `by` that have rows here."""
        if self.by is None:
            return {}
        leaves, classes = tree.apply(self.table, n_jobs=1), len(self.labels.categories)
        tallies = {}
        for at, group in enumerate(self.by.categories):
            if (own := self.by.values == at).any():
                weights = None if self.weights is None else self.weights[own]
                labels = self.labels.values[own]
                tallies[str(group)] = Tally.of(tree.shape, leaves[own], labels, classes, weights)
        return tallies


def checked_sample(
    table: Table,
    labels: Column,
    weights: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    times: ArrayLike | None = None,
) -> Sample:
    """From separate arrays, as scikit-learn gives them."""
    rows = len(table)
    if not rows:
        raise RamitaError(_("There are no rows to learn from."))
    if not table.columns:
        raise RamitaError(_("There are no columns to ask about."))
    if len(labels) != rows:
        raise RamitaError(
            _("There are {rows:,} rows but {labels:,} labels.", rows=rows, labels=len(labels))
        )
    if labels.values.min() < 0:
        raise RamitaError(_("Row {row:,} has no label.", row=labels.values.argmin() + 1))
    if any(each is not None and np.shape(each) != (rows,) for each in (groups, times)):
        raise RamitaError(_("There must be a group, or a time, for each row."))
    return Sample(
        table,
        labels,
        None if weights is None else checked_weights(weights, rows),
        None if groups is None else np.asarray(groups),
        None if times is None else np.asarray(times),
    )


def sample_of(table: Table, labels: Column, options: StudyOptions) -> tuple[Sample, int]:
    """The rows that have a label, each as often as its count says; and how many have none."""
    has_label = ~labels.missing
    weights = table.weights
    if options.weight is not None:
        given = amounts_of(table[options.weight], has_label, "weight")
        weights = given if weights is None else given * weights
    sample = Sample(
        replace(table, weights=None),
        labels,
        weights,
        None if options.group is None else group_codes(table[options.group]),
        None if options.time is None else moments(table[options.time], has_label),
        None if options.by is None else _groups_to_report(table[options.by]),
    )
    if options.count is None:
        dropped = int(np.count_nonzero(~has_label))
        return (sample.take(np.flatnonzero(has_label)) if dropped else sample), dropped
    counts = _counts(table, table[options.count], has_label)
    rows = np.repeat(np.flatnonzero(has_label), counts[has_label].astype(np.intp))
    return sample.take(rows), int(np.nansum(counts[~has_label]))


def dropped_notes(count: int, target: str) -> list[Note]:
    message = ngettext(
        "{n:,} row has no “{name}”, and was left out.",
        "{n:,} rows have no “{name}”, and were left out.",
        count,
        name=target,
    )
    return [Note("rows_without_target", message)] if count else []


def about_test_table(notes: Iterable[Note]) -> list[Note]:
    return [Note(note.code, _("In the test table: {note}", note=note.message)) for note in notes]


def options_for_test(
    names: Sequence[str], options: StudyOptions
) -> tuple[StudyOptions, list[Note]]:
    """A survey's weights, or a textbook's counts, may well be judged on plain rows."""
    found, notes = {}, []
    for keyword, name in (("weight", options.weight), ("count", options.count)):
        if name is not None and match_column(names, name) is None:
            message = _(
                "There is no “{name}” for {option}, so each row counts once.",
                name=name,
                option=option(keyword),
            )
            notes.append(Note("test_unweighted", message))
        else:
            found[keyword] = name
    return StudyOptions(weight=found.get("weight"), count=found.get("count"), by=options.by), notes


def amounts_of(
    column: Column,
    needed: NDArray[np.bool_],
    keyword: str,
    numbers: Sequence[int] | NDArray[Any] | None = None,
) -> Floats:
    """The weights or the counts. An error calls the rows by `numbers`, or else 1, 2, 3…"""
    if column.kind != "numeric":
        raise RamitaError(
            _("“{name}” must hold numbers, for {option}.", name=column.name, option=option(keyword))
        )
    values: Floats = column.values
    usable = np.isfinite(values) & (values >= 0)
    expected = _("a number from 0")
    if keyword == "count":
        usable &= values == np.floor(values)
        expected = _("a whole number from {least}", least=0)
    if len(wrong := np.flatnonzero(needed & ~usable)):
        raise RamitaError(
            _(
                "For {option}, “{name}” must be {expected} in every row, and in row {row:,} it "
                "is not.",
                option=option(keyword),
                name=column.name,
                expected=expected,
                row=wrong[0] + 1 if numbers is None else numbers[wrong[0]],
            )
        )
    return values


def _groups_to_report(column: Column) -> Column:
    groups = as_groups(column)
    check_group_count(len(groups.categories), column.name)
    return groups


def _counts(table: Table, column: Column, needed: NDArray[np.bool_]) -> Floats:
    counts = amounts_of(column, needed, "count")
    most = min(MOST_COUNTED_ROWS, MOST_COUNTED_CELLS // len(table.columns))
    if counts[needed].sum() > most:
        raise RamitaError(
            _(
                "“{name}” counts {rows:,.0f} rows, and the limit for so many columns is {most:,}. "
                "Give it as {weight} instead.",
                name=column.name,
                rows=counts[needed].sum(),
                most=most,
                weight=option("weight", column.name),
            )
        )
    return np.where(np.isfinite(counts), counts, 0).clip(0)


def group_codes(column: Column) -> NDArray[Any]:
    """A number for each group. A row with no group is alone in its own."""
    codes = as_categorical(column).values
    return np.where(codes >= 0, codes, len(codes) + codes.max() + np.arange(len(codes)))


def moments(column: Column, needed: NDArray[np.bool_] | bool = True) -> NDArray[Any]:
    """Times as numbers, or an error if they can't be put in order."""
    if column.kind == "categorical":
        raise RamitaError(
            _(
                "“{name}” can't put the rows in order of time: it must hold dates or numbers.",
                name=column.name,
            )
        )
    if len(absent := np.flatnonzero(column.missing & needed)):
        raise RamitaError(
            _(
                "“{name}” is empty in row {row:,}, and every row needs its time.",
                name=column.name,
                row=absent[0] + 1,
            )
        )
    return column.values
