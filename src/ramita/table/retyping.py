"""Typing a dataframe's cells as a file's would be: its text may hold numbers or dates."""

from dataclasses import replace

import numpy as np

from ramita.messages import Note, _
from ramita.table.categories import as_categorical
from ramita.table.column import Column
from ramita.table.moments import time_text
from ramita.table.text import Cells, Hints, TextColumn, convert, decide, notes_on
from ramita.table.text.cells import POINT
from ramita.table.text.digits import with_usual_digits


def cells_of(column: Column) -> Cells:
    """A column as text that reads back as the same values; empty where missing."""
    labelled = as_categorical(column)
    if column.reading.time and column.as_labels is None:
        times = [time_text(float(seconds), in_full=True) for seconds in labelled.categories]
        labelled = replace(labelled, categories=tuple(times))
    texts = [
        repr(label).removesuffix(".0").replace(".", POINT)
        if isinstance(label, float)
        else str(label).encode(errors="replace").decode()
        for label in labelled.categories
    ]
    return with_usual_digits(Cells.of([*texts, ""])).take(labelled.values)


def retyped(text: TextColumn, hints: Hints) -> tuple[Column, list[Note]]:
    [(spelling, notes)] = decide([text], hints)
    column = convert(text.name, text.cells, spelling)
    return column, notes + notes_on(text, spelling, column)


def quantities_from_text(column: Column) -> tuple[Column, list[Note]]:
    """A column of labels as numbers or dates, if a file's would be read so; else as it is."""
    text = TextColumn(column.name, cells_of(column), np.arange(len(column)) + 1, needed=False)
    [(spelling, notes)] = decide([text], Hints(exact_labels=True))
    if spelling.kind == "categorical":
        return column, []
    typed = convert(text.name, text.cells, spelling)
    typed = replace(typed, reading=replace(typed.reading, stored="text"), as_labels=column)
    message = _("“{name}” is text that holds numbers or dates, and was read so.", name=column.name)
    return typed, [Note("text_retyped", message), *notes, *notes_on(text, spelling, typed)]
