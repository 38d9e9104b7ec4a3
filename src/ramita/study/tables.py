"""The one way in for a table in memory, for the command and for Python."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ramita.errors import RamitaError
from ramita.messages import Note, _, listed
from ramita.options import StudyOptions, changed
from ramita.problem import Sample, Target
from ramita.problem.sample import about_test_table, dropped_notes, options_for_test, sample_of
from ramita.read import ReadOptions, read_table
from ramita.read.contents import is_file
from ramita.read.nines import with_nines
from ramita.read.retype import with_kinds, with_missing
from ramita.table import Column, ColumnSpec, Table, as_table, conform, match_column

_FOR_ANY_TABLE = {
    "categorical",
    "numeric",
    "missing",
    "missing_by_column",
    "specs",
    "unused",
    "amounts",
}


def table_of(data: Any, reading: ReadOptions) -> Table:
    """`data` is a file, a dataframe or a Table."""
    if is_file(data):
        return read_table(data, reading)
    if names := [name for name in changed(reading) if name not in _FOR_ANY_TABLE]:
        raise RamitaError(_("{names}: only for reading a file.", names=listed(names)))
    table = as_table(data, reading.categorical)
    if not isinstance(data, Table):  # A Table has been read already.
        reading, notes = with_nines(reading, table.names, table.columns)
        table = replace(table, notes=(*table.notes, *notes))
    return with_kinds(table, reading) if reading.numeric else with_missing(table, reading)


def target_in(table: Table, name: str) -> Column:
    try:
        return table[name]
    except RamitaError as error:
        # Notes are shown only with a result, and this one says why the name was not found.
        why = [str(note) for note in table.notes if note.code == "no_header"]
        raise RamitaError(" ".join([str(error), *why])) from None


def read_test(
    data: Any,
    reading: ReadOptions,
    columns: Sequence[ColumnSpec],
    target: Target,
    options: StudyOptions,
) -> tuple[Sample, list[Note]]:
    """Another table's rows, lined up with those learnt from, and what there is to tell of them."""
    # The columns' kinds are settled, and positions in `categorical` were the other table's.
    given = table_of(data, replace(reading, specs=(*columns, target.spec), categorical=()))
    labels = target.classes_in(_column(given, target.name))
    _check_new_labels(labels, target)
    amounts, notes = options_for_test(given.names, options)
    sample, dropped = sample_of(given, labels, amounts)
    if not len(sample):
        raise RamitaError(_("The test table has no rows with a “{name}”.", name=target.name))
    lined_up = tuple(conform(_column(sample.table, spec.name), spec) for spec in columns)
    notes += [*given.notes, *dropped_notes(dropped, target.name)]
    return replace(sample, table=Table(lined_up, len(sample))), about_test_table(notes)


def _column(test: Table, name: str) -> Column:
    if (found := match_column(test.names, name)) is None:
        raise RamitaError(
            _("The test table has no column “{name}”. It needs the same columns.", name=name)
        )
    return test[found]


def _check_new_labels(labels: Column, target: Target) -> None:
    """Among many classes, a rare one may be new. With two, a new label is a misspelling."""
    known = len(target.classes)
    new = labels.categories[known:]
    if new and (known == 2 or (labels.values[~labels.missing] >= known).all()):
        raise RamitaError(
            _(
                "In the test table “{name}” has labels that the tree never saw: {new}. "
                "It knows {known}.",
                name=target.name,
                new=listed(new, most=5),
                known=listed(target.codes, most=5),
            )
        )
