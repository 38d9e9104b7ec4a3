"""An export is run on a table as it is stored, so it goes by each column's reading."""

from collections.abc import Sequence
from dataclasses import replace

from ramita.errors import RamitaError
from ramita.messages import Message, _, option
from ramita.table import ColumnSpec, Reading
from ramita.tree import Tree


def with_clean_cells(tree: Tree) -> Tree:
    """The tree, for a table that has its names and values as the tree shows them."""
    return replace(tree, columns=tuple(replace(c, reading=Reading()) for c in tree.columns))


def stored_name(column: ColumnSpec) -> str:
    return column.reading.stored_name or column.name


def had_blanks(column: ColumnSpec) -> bool:
    """Whether its file had cells with no value, which a loader may leave as empty text."""
    reading = column.reading
    is_from_a_file = reading.stored is not None and not reading.version_1
    return is_from_a_file and reading.filled != 1 and reading.null_label is None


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
