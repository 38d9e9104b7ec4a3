"""New rows, lined up with the columns that a tree was grown on."""

import re
from collections.abc import Sequence

import numpy as np

from ramita.errors import RamitaError
from ramita.messages import Note, _, listed, ngettext
from ramita.messages.quoting import quoted_cell
from ramita.table import Column, ColumnSpec, Table, conform, find_column


def line_up(
    table: Table, specs: Sequence[ColumnSpec], used: Sequence[int], named: bool
) -> dict[int, Column]:
    """The `used` columns, by their position in `specs`, each read by the kind remembered.

    Columns are matched by name where both sides have names, and otherwise by position.
    """
    if not (named and table.named):
        if len(table.columns) != len(specs):
            raise RamitaError(
                _(
                    "The rows have {found} columns, but the tree was grown on {expected}.",
                    found=len(table.columns),
                    expected=len(specs),
                )
            )
        return {at: conform(table.columns[at], specs[at]) for at in used}
    by_name = {column.name: column for column in table.columns}
    # A column that has the exact name of one of the tree's can't stand in for another.
    spare = sorted(by_name.keys() - {spec.name for spec in specs})
    names = {at: _name_for(specs[at], by_name, spare) for at in used}
    return {at: conform(by_name[name], specs[at]) for at, name in names.items()}


def _name_for(spec: ColumnSpec, by_name: dict[str, Column], spare: list[str]) -> str:
    wanted = spec.name
    if wanted in by_name:
        return wanted
    if (loaded := _as_pandas_names_it(spec, spare)) in spare:
        return loaded
    try:
        return find_column(spare, wanted)
    except RamitaError as error:
        raise RamitaError(
            _(
                "The tree asks about the column “{column}”, which these rows lack. "
                "They have {names}.",
                column=wanted,
                names=listed(by_name, most=12),
            )
        ) from error


def _as_pandas_names_it(spec: ColumnSpec, spare: list[str]) -> str:
    """It tidies no name, calls the second `age` `age.1`, and one with no name `Unnamed: 3`."""
    if spec.reading.stored is None or spec.reading.stored_name:
        return spec.reading.stored_name or spec.name
    unnamed = [name for name in spare if name.startswith("Unnamed: ")]
    if re.fullmatch(r"column_\d+", spec.name) and len(unnamed) == 1:
        return unnamed[0]
    repeated = re.fullmatch(r"(.+)_(\d{1,6})", spec.name)
    return f"{repeated[1]}.{int(repeated[2]) - 1}" if repeated else spec.name


def new_category_notes(columns: dict[int, Column], specs: Sequence[ColumnSpec]) -> list[Note]:
    notes = []
    for at, column in columns.items():
        if column.kind != "categorical":
            continue
        new = column.values[column.values >= len(specs[at].categories)]
        if len(new):
            message = ngettext(
                "{n:,} row has a new value of “{column}” ({values}): it takes the heavier branch.",
                "{n:,} rows have a new value of “{column}” ({values}): "
                "they take the heavier branch.",
                len(new),
                column=specs[at].name,
                values=listed(
                    (quoted_cell(str(column.categories[code])) for code in np.unique(new)), most=5
                ),
            )
            notes.append(Note("new_category", message))
    return notes
