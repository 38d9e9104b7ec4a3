"""The options and a model's kinds, for the formats whose columns come already typed."""

from dataclasses import replace

from ramita.messages import Note
from ramita.read.nines import with_nines
from ramita.read.options import ReadOptions, given_names
from ramita.read.typed import by_spec, hints_of, matching_specs, wanted_kinds
from ramita.table import Column, Reading, Table, find_column
from ramita.table.categories import as_categorical
from ramita.table.marked import without_marked
from ramita.table.names import distinct_names
from ramita.table.reading import Stored
from ramita.table.retyping import cells_of, retyped
from ramita.table.text import TextColumn
from ramita.table.units import dropped_share


def by_options(table: Table, options: ReadOptions) -> Table:
    if options.names:
        names = distinct_names(given_names(options, len(table.columns)))
        renamed = (replace(c, name=name) for c, name in zip(table.columns, names, strict=True))
        table = replace(table, columns=tuple(renamed))
    options, notes = with_nines(options, table.names, table.columns)
    return with_kinds(replace(table, notes=(*table.notes, *notes)), options)


def with_kinds(table: Table, options: ReadOptions) -> Table:
    """It decides nothing from the values, so the parts of a table may go through it one by one."""
    kinds, specs = wanted_kinds(table.names, options), matching_specs(table.names, options)
    table = with_missing(table, options)
    rows, hints = range(1, len(table) + 1), hints_of(options)
    columns = []
    notes: list[Note] = []
    for at, column in enumerate(table.columns):
        told, spec = kinds.get(at), specs.get(at)
        learnt = spec.reading if spec else Reading()
        column = without_marked(column, learnt.missing)
        reading = replace(column.reading, stored=_stored(column))
        if reading.stored == "boolean":
            reading = replace(reading, truth=(False, True))
        column = replace(column, reading=reading)
        kind = spec.kind if spec else told or column.kind
        if kind == "categorical":
            column = as_categorical(column)
        elif kind != column.kind or (spec and told) or dropped_share(reading, learnt):
            text = TextColumn(column.name, cells_of(column), rows, told, spec)
            column, more = retyped(text, hints)
            reading = replace(
                column.reading, stored=reading.stored, stored_name=reading.stored_name
            )
            column = replace(column, reading=reading)
            notes += more
        columns.append(by_spec(column, spec))
    return replace(table, columns=tuple(columns), notes=(*table.notes, *notes))


def with_missing(table: Table, options: ReadOptions) -> Table:
    """`table` with the options' markers applied, and kept in each column's reading."""
    for name, _marker in options.missing_by_column:
        find_column(table.names, name)
    hints, columns = hints_of(options), []
    for column in table.columns:
        if own := hints.missing_for(column.name):
            reading = replace(column.reading, missing=(*own, *column.reading.missing))
            column = without_marked(replace(column, reading=reading), own)
        columns.append(column)
    return replace(table, columns=tuple(columns))


def _stored(column: Column) -> Stored:
    if column.reading.stored:
        return column.reading.stored
    if column.kind != "categorical":
        return "date" if column.kind == "date" else "time" if column.reading.time else "number"
    types = set(map(type, column.categories))
    return "boolean" if types == {bool} else "text" if str in types else "number"
