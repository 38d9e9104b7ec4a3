"""The options and a model's kinds, for the formats whose columns come already typed."""

from dataclasses import replace

import numpy as np

from ramita.messages import Note
from ramita.read.options import ReadOptions, given_names
from ramita.read.typed import by_spec, hints_of, matching_specs, wanted_kinds
from ramita.table import Column, Reading, Table, label_key
from ramita.table.categories import as_categorical, without_unused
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
    kinds, specs = wanted_kinds(table.names, options), matching_specs(table.names, options)
    rows, hints = range(1, len(table) + 1), hints_of(options)
    columns = []
    notes: list[Note] = []
    for at, column in enumerate(table.columns):
        told, spec = kinds.get(at), specs.get(at)
        learnt = spec.reading if spec else Reading()
        own = hints.missing_for(column.name)
        if markers := own + learnt.missing:
            column = _without(column, markers)
        reading = replace(
            column.reading, stored=_stored(column), missing=own + column.reading.missing
        )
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


def _stored(column: Column) -> Stored:
    if column.reading.stored:
        return column.reading.stored
    if column.kind != "categorical":
        return "date" if column.kind == "date" else "time" if column.reading.time else "number"
    types = set(map(type, column.categories))
    return "boolean" if types == {bool} else "text" if str in types else "number"


def _without(column: Column, markers: tuple[str, ...]) -> Column:
    keys = set(map(label_key, markers))
    if column.kind == "categorical":
        gone = [code for code, label in enumerate(column.categories) if label_key(label) in keys]
        codes = np.where(np.isin(column.values, gone), -1, column.values)
        return without_unused(replace(column, values=codes)) if gone else column
    numbers = [float(key) for key in keys if key.lstrip("-").replace(".", "", 1).isdecimal()]
    is_marker = np.isin(column.values, numbers) & (column.kind == "numeric")
    return replace(column, values=np.where(is_marker, np.nan, column.values), as_labels=None)
