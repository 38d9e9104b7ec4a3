"""Reading a column of new rows by the kind that a model remembers."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ramita.errors import RamitaError
from ramita.messages import _, listed, quoted
from ramita.table.categories import FEW_LABELS, as_categorical, recode
from ramita.table.column import Column, ColumnSpec, Label
from ramita.table.marked import without_marked
from ramita.table.matching import label_key, matching_labels
from ramita.table.reading import Reading, marker_number
from ramita.table.units import check_units


def conform(column: Column, spec: ColumnSpec) -> Column:
    """`column` with the name and kind of `spec`, and read by its reading.

    The categories of `spec` keep their codes, and new categories follow them.
    """
    if column.name != spec.name:
        column = replace(column, name=spec.name)
    if spec.kind == "categorical":
        return _with_categories(as_categorical(column), spec)
    if column.as_labels is not None and _was_guessed(column, spec.reading):
        return _as_quantities(column.as_labels, spec)
    if column.kind == spec.kind == "numeric":
        check_units(column, spec.reading)
        return _on_the_scale(column, spec.reading)
    if column.kind == spec.kind:
        if column.wall_clock is not None and not spec.reading.zone:
            column = Column(column.name, "date", column.wall_clock)
        return without_marked(column, () if spec.reading.version_1 else spec.reading.missing)
    if column.missing.all():
        return Column(spec.name, spec.kind, np.full(len(column), np.nan))
    return _as_quantities(column, spec)


def _was_guessed(column: Column, learnt: Reading) -> bool:
    """Whether it is a program's text that was typed with no model at hand, and in another way."""
    is_from_a_program = column.as_labels is not None and column.as_labels.reading.stored is None
    is_alike = column.reading == replace(learnt, spans=(), filled=None)
    return is_from_a_program and column.reading.stored == "text" and not is_alike


def changes_numbers(reading: Reading) -> bool:
    """Whether a program's numbers need more than to be compared with the thresholds."""
    return not reading.version_1 and bool(reading.missing_numbers or reading.scale != 1)


def _on_the_scale(column: Column, reading: Reading) -> Column:
    if not changes_numbers(reading):
        return column
    values = np.where(np.isin(column.values, reading.missing_numbers), np.nan, column.values)
    if column.reading.stored is not None or reading.scale == 1:
        return replace(column, values=values)
    distinct, positions = np.unique(values * reading.scale, return_inverse=True)
    rounded = [float(f"{value:.15g}") for value in distinct.tolist()]  # 0.07 × 100 is not 7.
    return replace(column, values=np.take(rounded, positions), reading=reading)


def _with_categories(column: Column, spec: ColumnSpec) -> Column:
    code_of: dict[Label | None, int] = {label: at for at, label in enumerate(spec.categories)}
    # A file tells a label such as None from a missing value, and pandas doesn't.
    null = code_of.get(spec.reading.null_label, -1) if column.reading.stored is None else -1
    if column.categories == spec.categories and null < 0:
        return column
    codes = [code_of.get(label, -1) for label in column.categories]
    new: list[Label] = []
    if -1 in codes:
        present = np.unique(column.values[column.values >= 0]).tolist()
        unknown = [at for at in present if codes[at] < 0]
        meant = _meanings([column.categories[at] for at in unknown], spec)
        for at in unknown:
            label = meant.get(column.categories[at], column.categories[at])
            if label is not None and label not in code_of and spec.reading.pooled:
                label = spec.categories[-1]
            elif label is not None and label not in code_of:
                code_of[label] = len(code_of)
                new.append(label)
            codes[at] = code_of.get(label, -1)
    values = recode(column.values, codes)
    if null >= 0:
        values[column.values < 0] = null
    categories = (*spec.categories, *new)
    return Column(spec.name, "categorical", values, categories, column.reading, spec.ordered)


def _meanings(labels: Sequence[Label], spec: ColumnSpec) -> dict[Label, Label | None]:
    """What those of the `labels` that the model can place stand for: its own, or `None`."""
    reading = spec.reading
    if reading.version_1:
        uses = Counter(map(label_key, spec.categories))
        only = {key: each for each in spec.categories if uses[key := label_key(each)] == 1}
        return {label: only[key] for label in labels if (key := label_key(label)) in only}
    _refuse_merged_numbers(labels, spec)
    meant: dict[Label, Label | None] = dict(matching_labels(labels, spec.categories))
    recorded: dict[Label, Label | None] = dict(reading.spellings)
    if reading.truth:
        recorded |= {bool(at): label for at, label in enumerate(reading.truth) if label is not None}
    recorded |= dict.fromkeys((*reading.missing, *reading.markers))
    if reading.stored and "" not in spec.categories:
        recorded[""] = None
    numbers = reading.missing_numbers
    for label in labels:
        if label in recorded:
            meant[label] = recorded[label]
        elif str(label) in recorded and label not in meant:  # The code of an SPSS label.
            meant[label] = recorded[str(label)]
        elif numbers and marker_number(str(label)) in numbers:
            meant[label] = None
    return meant


def _refuse_merged_numbers(labels: Sequence[Label], spec: ColumnSpec) -> None:
    keys = {label_key(label) for label in labels if not isinstance(label, str | bool)}
    uses = Counter(map(label_key, spec.categories) if keys else ())
    if merged := {key for key in keys if uses[key] > 1}:
        alike = [each for each in spec.categories if label_key(each) in merged]
        raise RamitaError(
            _(
                "Column “{name}” was loaded as numbers, which can't tell {labels} apart. "
                "Load it as text.",
                name=spec.name,
                labels=listed(map(quoted, alike), most=4),
            )
        )


def _with_numbers_scaled(column: Column, reading: Reading) -> Column:
    """A workbook's column of percentages with some words in it is loaded as a mixture."""
    labels = [
        each
        if isinstance(each, str)
        else f"{each * reading.scale:.15g}{''.join(reading.units[:1])}"
        for each in column.categories
    ]
    return replace(column, categories=tuple(labels))


def _as_quantities(column: Column, spec: ColumnSpec) -> Column:
    """Numbers or dates from a column of another kind, which is read as if it were text."""
    from ramita.table.retyping import cells_of
    from ramita.table.text import Hints, TextColumn, convert, decide, strays_in

    if column.kind == "categorical" and set(map(type, column.categories)) == {bool}:
        numbers = np.array([*column.categories, np.nan])[column.values]
        column = Column(column.name, "numeric", numbers)
    if spec.reading.scale != 1 and column.kind == "categorical":
        column = _with_numbers_scaled(column, spec.reading)
    text = TextColumn(spec.name, cells_of(column), range(1, len(column) + 1), spec=spec)
    [(spelling, _notes)] = decide([text], Hints())
    typed = convert(spec.name, text.cells, spelling)
    strays = strays_in(text.cells, spelling, typed)
    # A few strays among many different values are forgiven, as they would be in training.
    are_few = len(column.categories) > FEW_LABELS and strays.sum() <= (~typed.missing).sum()
    if spec.reading.more_markers or are_few or not strays.any():
        return conform(replace(typed, as_labels=None), spec)
    values = {"name": spec.name, "cell": text.example(strays)}
    if spec.kind == "date":
        raise RamitaError(_("Column “{name}” must hold dates, but has {cell}.", **values))
    raise RamitaError(_("Column “{name}” must hold numbers, but has {cell}.", **values))
