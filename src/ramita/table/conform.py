"""Reading a column of new rows by the kind that a model remembers."""

from collections import Counter
from dataclasses import replace

import numpy as np

from ramita.errors import RamitaError
from ramita.messages import _
from ramita.table.categories import as_categorical, recode
from ramita.table.column import Column, ColumnSpec, Label
from ramita.table.matching import label_key
from ramita.table.units import check_units


def conform(column: Column, spec: ColumnSpec) -> Column:
    """`column` with the name and kind of `spec`.

    The categories of `spec` keep their codes, and new categories follow them.
    """
    if column.kind == spec.kind == "numeric":
        check_units(column, spec.reading)
    if column.kind == spec.kind and column.categories == spec.categories:
        return column if column.name == spec.name else replace(column, name=spec.name)
    if spec.kind == "categorical":
        return _with_categories(as_categorical(column), spec)
    if column.missing.all():
        return Column(spec.name, spec.kind, np.full(len(column), np.nan))
    return _as_quantities(column, spec)


def _with_categories(column: Column, spec: ColumnSpec) -> Column:
    exact = {label: code for code, label in enumerate(spec.categories)}
    codes = [exact.get(label, -1) for label in column.categories]
    new: list[Label] = []
    if -1 in codes:
        lenient = _lenient_codes(spec.categories)
        for at in np.unique(column.values[column.values >= 0]).tolist():
            label = column.categories[at]
            if codes[at] < 0:
                codes[at] = lenient.get(label_key(label), len(spec.categories) + len(new))
            if codes[at] >= len(spec.categories):
                new.append(label)
    return Column(spec.name, "categorical", recode(column.values, codes), (*spec.categories, *new))


def _lenient_codes(categories: tuple[Label, ...]) -> dict[str, int]:
    keys = [label_key(label) for label in categories]
    uses = Counter(keys)
    return {key: code for code, key in enumerate(keys) if uses[key] == 1}


def _as_quantities(column: Column, spec: ColumnSpec) -> Column:
    """Numbers or dates from a column of another kind, which is read as if it were text."""
    from ramita.table.retyping import cells_of
    from ramita.table.text import Hints, TextColumn, convert, decide, strays_in

    if column.kind == "categorical" and set(map(type, column.categories)) == {bool}:
        numbers = np.array([*column.categories, np.nan])[column.values]
        column = Column(column.name, "numeric", numbers)
    text = TextColumn(spec.name, cells_of(column), range(1, len(column) + 1), spec=spec)
    [(spelling, _notes)] = decide([text], Hints())
    typed = convert(spec.name, text.cells, spelling)
    strays = strays_in(text.cells, spelling, typed)
    if not strays.any():
        return conform(typed, spec)
    values = {"name": spec.name, "cell": text.example(strays)}
    if spec.kind == "date":
        raise RamitaError(_("Column “{name}” must hold dates, but has {cell}.", **values))
    raise RamitaError(_("Column “{name}” must hold numbers, but has {cell}.", **values))
