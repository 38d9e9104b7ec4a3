"""Two ways in which held-out figures flatter: a column that tells the answer, and copied rows."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ramita.folds import Fold, sample_of_each_class
from ramita.messages import Note, _, listed, ngettext, option, quoted
from ramita.problem import headers
from ramita.problem.copies import has_repeats, row_hashes
from ramita.table import Column

_ROWS_PER_CLASS = 2000
_FEWEST_ROWS, _FEWEST_IN_A_CLASS = 20, 5
_CONFUSION_LEFT_BY_A_LEAK = 0.05
_SHARE_OF_COPIES = 0.02
_SHARE_OF_RENUMBERED_COPIES = 0.25
_FEWEST_COPIES = 8
_TIMES_CHANCE = 2


def leak_notes(
    columns: Sequence[Column],
    target: Column,
    folds: Sequence[Fold],
    identifiers: Sequence[Column] = (),
) -> list[Note]:
    """Rows that differ in their `identifiers` are different cases, unless very many repeat."""
    if not columns:
        return []
    cells = [column.values for column in (*columns, target)]
    copies = copy_notes([*cells, *(column.values for column in identifiers)], folds)
    if identifiers and not copies:
        copies = copy_notes(cells, folds, _SHARE_OF_RENUMBERED_COPIES)
    return [*giveaway_notes(columns, target), *copies]


def giveaway_notes(columns: Iterable[Column], target: Column) -> list[Note]:
    """Name the columns that, each alone, predict the target almost without error."""
    rows = sample_of_each_class(target.values, _ROWS_PER_CLASS)
    labels = target.values[rows]
    sizes = np.sort(np.bincount(labels))
    if len(rows) < _FEWEST_ROWS or len(sizes) < 2 or sizes[-2] < _FEWEST_IN_A_CLASS:
        return []
    by_chance = 1 - np.sum((sizes / len(rows)) ** 2)
    classes = int(np.count_nonzero(sizes))
    telling = [
        column
        for column in columns
        if _disagreement(column.take(rows), labels, classes)
        <= _CONFUSION_LEFT_BY_A_LEAK * by_chance
    ]
    dates = [column.name for column in telling if tells_when(column)]
    names = [column.name for column in telling if column.name not in dates]
    return [*map(_date_note, dates[:1]), *([_leak_note(names)] if names else [])]


def tells_when(column: Column) -> bool:
    """Whether it may say when each row was recorded, as `--time` needs."""
    words = headers.words_of(column.name)
    is_period = column.kind == "numeric" and bool(words) and words <= headers.PERIOD
    is_time = is_period or (column.kind == "date" and not words & headers.BIRTH)
    return is_time and not column.missing.any()


def _date_note(name: str) -> Note:
    message = _(
        "“{name}” alone gives the answer away, which it won’t do for later rows. To judge on the "
        "future, add {time}.",
        name=name,
        time=option("time", name),
    )
    return Note("leaking_column", message)


def _leak_note(names: Sequence[str]) -> Note:
    message = ngettext(
        "{names} alone gives the answer away. If it is only known afterwards, it is a leak: "
        "leave it out ({option}).",
        "{names} each give the answer away. If one is only known afterwards, it is a leak: "
        "leave it out ({option}).",
        len(names),
        names=listed(map(quoted, names), most=4),
        option=option("ignore", names[0]),
    )
    return Note("leaking_column", message)


def copy_notes(
    columns: Sequence[NDArray[Any]], folds: Sequence[Fold], least_share: float = _SHARE_OF_COPIES
) -> list[Note]:
    """Count the held-out rows that equal a training row in all of `columns`."""
    held_out = sum(len(test) for _train, test in folds)
    copies = _copies(columns, folds)
    if copies < max(least_share * held_out, _FEWEST_COPIES):
        return []
    # A few columns with a few values each repeat by themselves, and just as much when shuffled.
    rng = np.random.default_rng(0)
    if copies < _TIMES_CHANCE * _copies([rng.permutation(each) for each in columns], folds):
        return []
    message = _(
        "{share:.0%} of the held-out rows are identical to a training row. If they are copies, "
        "and not different cases, the held-out figures are too good: remove them.",
        share=copies / held_out,
    )
    return [Note("identical_rows", message)]


def _disagreement(column: Column, labels: NDArray[Any], classes: int) -> float:
    """How often two rows that are neighbours in the column are of different classes."""
    order = np.argsort(column.values, kind="stable")
    differ = np.diff(labels[order]) != 0
    if column.kind != "categorical":
        # Even a perfect column passes from each class to the next.
        return float((differ.sum() - (classes - 1)) / len(differ))
    alike = np.diff(column.values[order]) == 0
    return float(differ[alike].mean()) if alike.mean() > 0.5 else 1.0


def _copies(cells: Sequence[NDArray[Any]], folds: Sequence[Fold]) -> int:
    if not has_repeats(row_hashes(cells[:3])):  # Often a few columns tell all the rows apart.
        return 0
    kinds = np.unique(row_hashes(cells), return_inverse=True)[1]
    return sum(int(np.isin(kinds[test], kinds[train], kind="table").sum()) for train, test in folds)
