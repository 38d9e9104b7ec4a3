"""The rows that must share a fold though nobody asked: a subject's, and copies of one row."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ramita.folds import Rows
from ramita.messages import Note, _, listed, option, quoted
from ramita.problem.copies import originals, row_hashes
from ramita.problem.subjects import find_subjects, is_named
from ramita.table import Column


@dataclass(frozen=True, eq=False)
class FoundGroups:
    codes: Rows | None = None
    """Each row's group. `None`: every row stands alone."""
    set_aside: tuple[str, ...] = ()
    """A column that only says whose a row is, and so is of no use on new subjects."""
    notes: tuple[Note, ...] = ()
    by: tuple[str, ...] = ()
    """The columns in which a group's rows are equal."""


def find_groups(
    columns: Sequence[Column], labels: NDArray[Any], identifiers: Sequence[Column] = ()
) -> FoundGroups:
    """`columns` may be learnt from. `identifiers` were set aside, and copies may differ in them."""
    if not columns:
        return FoundGroups()
    codes, notes = originals(columns, labels), []
    if codes is None:
        subject = find_subjects(columns, identifiers, labels)
    else:
        # Among copies every column repeats, so subjects are sought among the originals.
        rows = np.unique(codes)
        found = find_subjects(_at(columns, rows), _at(identifiers, rows), labels[rows])
        names = {column.name for column in found}
        subject = tuple(column for column in (*identifiers, *columns) if column.name in names)
        notes.append(_copies_note(len(labels) - len(rows)))
    if not subject:
        return FoundGroups(codes, (), tuple(notes), () if codes is None else _names(columns))
    owners = _owners(subject)
    notes.append(subjects_note(_names(subject)))
    only_names = [c.name for c in subject if c.kind == "categorical" or is_named(c)]
    return FoundGroups(
        owners if codes is None else owners[codes], tuple(only_names), tuple(notes), _names(subject)
    )


def _names(columns: Sequence[Column]) -> tuple[str, ...]:
    return tuple(column.name for column in columns)


def _at(columns: Sequence[Column], rows: Rows) -> list[Column]:
    return [column.take(rows) for column in columns]


def _owners(subject: Sequence[Column]) -> Rows:
    """The first row of each row's subject. A row with no subject stands alone."""
    hashes = row_hashes([column.values for column in subject])
    _distinct, first, kind = np.unique(hashes, return_index=True, return_inverse=True)
    unknown = np.logical_and.reduce([column.missing for column in subject])
    return np.where(unknown, np.arange(len(kind)), first[kind])


def _copies_note(copies: int) -> Note:
    message = _(
        "{copies:,} rows are copies of others, so each was held out together with its original. "
        "If they are different cases, add {undo}.",
        copies=copies,
        undo=option("ungrouped", True),
    )
    return Note("identical_rows", message)


def subjects_note(names: Sequence[str]) -> Note:
    message = _(
        "Rows with the same {names} seem to be of one person or place, so they were held out "
        "together: the figures are for new ones. To treat the rows as unrelated, add {undo}.",
        names=listed(map(quoted, names)),
        undo=option("ungrouped", True),
    )
    return Note("possible_groups", message)
