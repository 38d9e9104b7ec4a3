"""Codes for "no answer", such as an age of 999, in columns that come already typed as numbers."""

from collections.abc import Iterable
from dataclasses import replace

from ramita.messages import Note
from ramita.read.options import ReadOptions
from ramita.read.typed import hints_of, wanted_kinds
from ramita.table import Column
from ramita.table.matching import name_key
from ramita.table.text.markers import far_nines, nines_note, sampled_rows


def with_nines(
    options: ReadOptions, names: tuple[str, ...], columns: Iterable[Column]
) -> tuple[ReadOptions, list[Note]]:
    """`options` with those codes as each column's markers, by the rule for a text file's cells.

    `columns` are some or all of the table's `names`. A model's new rows have its markers only.
    """
    if options.specs:
        return options, []
    hints, told = hints_of(options), {names[at] for at in wanted_kinds(names, options)}
    unused = set(map(name_key, options.unused))
    markers, notes = list(options.missing_by_column), []
    for column in columns:
        name, reading = column.name, column.reading
        is_told = name in told or reading.missing or hints.missing_for(name) or hints.counts(name)
        if column.kind != "numeric" or reading.time or is_told or name_key(name) in unused:
            continue
        if nines := far_nines(column.values[sampled_rows(len(column))]):
            markers += [(name, text) for text in nines]
            notes.append(nines_note(name, nines))
    return replace(options, missing_by_column=tuple(markers)), notes
