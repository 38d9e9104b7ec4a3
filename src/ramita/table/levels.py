"""Ordered categories: levels such as the stages I to IV, lowest first."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from ramita.errors import RamitaError
from ramita.messages import _, listed, quoted
from ramita.table.categories import as_categorical, recode, without_unused
from ramita.table.column import Column, Label
from ramita.table.matching import find_column, matching_labels
from ramita.table.reading import marker_number
from ramita.table.table import Table


def with_order(table: Table, order: Mapping[str, Iterable[Label] | str] | None) -> Table:
    """`table` with these columns as levels. A column's levels are a list, or the text `A,B,C`."""
    columns = dict(zip(table.names, table.columns, strict=True))
    for wanted, levels in (order or {}).items():
        name = find_column(table.names, wanted)
        if isinstance(levels, str):
            levels = [level.strip() for level in levels.split(",")]
        columns[name] = in_order(as_categorical(columns[name]), list(levels))
    return replace(table, columns=tuple(columns.values())) if order else table


def in_order(column: Column, levels: Sequence[Label]) -> Column:
    """A categorical column with `levels` as its categories. Those that no row has are kept too."""
    column = without_unused(column)
    own = matching_labels(levels, column.categories)
    are_numbers = {type(label) for label in column.categories} in ({int}, {float})
    spelt = [own.get(level, _as_number(level) if are_numbers else level) for level in levels]
    position = {level: at for at, level in enumerate(spelt)}
    if len(position) < len(spelt):
        twice = next(level for at, level in enumerate(spelt) if position[level] != at)
        raise RamitaError(
            _("The order of “{name}” has “{level}” twice.", name=column.name, level=str(twice))
        )
    if lacking := [label for label in column.categories if label not in position]:
        raise RamitaError(
            _(
                "The order of “{name}” lacks {labels}. List all its labels, lowest first: "
                "it has {all}.",
                name=column.name,
                labels=listed(map(quoted, lacking), most=6),
                all=listed(column.categories, most=12),
            )
        )
    codes = recode(column.values, [position[label] for label in column.categories])
    return replace(column, values=codes, categories=tuple(spelt), ordered=True)


def _as_number(level: Label) -> Label:
    number = marker_number(str(level))
    return level if number is None else int(number) if number.is_integer() else number
