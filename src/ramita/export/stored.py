"""An export is run on a table as it is stored, so it goes by each column's reading."""

from collections.abc import Sequence
from dataclasses import replace

from ramita.errors import RamitaError
from ramita.messages import Message, _, option
from ramita.table import ColumnSpec, Reading
from ramita.tree import Tree


def as_exported(tree: Tree, *, clean: bool = False) -> Tree:
    """With no readings if the table is `clean`: if it has names and values as the tree shows them.

    A model of version 1 takes values as given. Only its units still count, for Excel's percentages.
    """

    def reading_of(column: ColumnSpec) -> Reading:
        if clean:
            return Reading()
        return Reading(units=column.reading.units) if column.reading.version_1 else column.reading

    return replace(tree, columns=tuple(replace(c, reading=reading_of(c)) for c in tree.columns))


def stored_name(column: ColumnSpec) -> str:
    return column.reading.stored_name or column.name


def had_blanks(column: ColumnSpec) -> bool:
    """Whether its file had cells with no value, which a loader may leave as empty text."""
    reading = column.reading
    return reading.stored is not None and reading.filled != 1 and reading.null_label is None


def check_names(columns: Sequence[ColumnSpec], *, ignoring_case: bool) -> None:
    seen: dict[str, str] = {}
    for column in columns:
        name = stored_name(column)
        first = seen.setdefault(name.lower() if ignoring_case else name, column.name)
        if first != column.name:
            raise RamitaError(
                _(
                    "This export would take the columns “{first}” and “{second}” for the same "
                    "one. Rename one, and learn the tree again.",
                    first=first,
                    second=column.name,
                )
            )


def unfaithful(column: ColumnSpec, reason: Message) -> RamitaError:
    return RamitaError(
        _(
            "This export would not read “{name}” as predict does: {reason}. Use predict or, if "
            "your table has the values as the tree shows them, add {clean}.",
            name=column.name,
            reason=reason,
            clean=option("clean", True),
        )
    )
