"""The columns that a tree may ask about: all but those that name people, only tell rows apart or
never vary.

A tree could memorise its rows by a name or a row number, or read the answer off the file's order.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from ramita.errors import RamitaError
from ramita.folds import Rows
from ramita.messages import Note, _, listed, ngettext, option
from ramita.problem import headers
from ramita.problem.people import names_people
from ramita.table.profile import Profile

_FEWEST_ROWS = 5  # In a smaller table any column may be all different.
_MANY_VALUES = 20
_MOSTLY = 2 / 3


@dataclass(frozen=True)
class ColumnChoice:
    used: tuple[str, ...]
    identifiers: tuple[str, ...] = ()
    """Of rows or of people."""
    notes: tuple[Note, ...] = ()
    groups: Rows | None = None
    """Each row's group, where the columns themselves show that rows belong together."""
    grouped_by: tuple[str, ...] = ()
    """The columns in which such a group's rows are equal."""


def choose_columns(columns: Sequence[Profile], kept: Collection[str]) -> ColumnChoice:
    """Those in `kept` are used whatever they look like."""
    if not columns:
        raise RamitaError(_("There is no column to learn from, besides the target."))
    doubted = [column for column in columns if column.name not in kept]
    constant = [column.name for column in doubted if not column.varies]
    found = [column for column in doubted if _identifies_rows(column)]
    people = [c.name for c in doubted if c not in found and names_people(c)]
    if len(constant) + len(found) + len(people) == len(columns):
        # With nothing else to go on, 1, 2, 3… is likelier the measurement than a row number.
        found = [c for c in found if c.kind != "numeric" or headers.is_identifier(c.name)]
    identifiers = [column.name for column in found]
    set_aside = {*constant, *identifiers, *people}
    used = tuple(column.name for column in columns if column.name not in set_aside)
    if not used:
        raise RamitaError(
            _(
                "There is no column to learn from: the others ({names}) only identify a row or "
                "never vary. To use one anyway, name it in {keep}.",
                keep=option("keep"),
                names=listed([column.name for column in columns], most=6),
            )
        )
    return ColumnChoice(used, (*identifiers, *people), tuple(_notes(identifiers, people, constant)))


def is_an_identifier(column: Profile) -> bool:
    return _identifies_rows(column) or names_people(column)


def _identifies_rows(column: Profile) -> bool:
    """Names, codes and row numbers do. A measurement doesn't, however different its values."""
    if column.kind == "date" or column.rows < _FEWEST_ROWS:
        return False
    if column.kind == "numeric" and not column.is_whole:
        return False
    distinct = column.distinct
    all_different = distinct == column.rows
    mostly_different = distinct >= _MANY_VALUES and distinct > _MOSTLY * column.known
    if column.kind == "categorical" or headers.is_identifier(column.name):
        return all_different or mostly_different
    # A counter rises by ones. Shuffled, or called `dose`, the same numbers are a measurement.
    words = headers.words_of(column.name)
    if words & headers.MEASURE or not (words <= headers.COUNTER or column.is_ascending):
        return False
    consecutive = all_different and column.high - column.low < 1.1 * distinct
    return consecutive and distinct >= (10 if column.low in (0, 1) else 100)


def _notes(identifiers: list[str], people: list[str], constant: list[str]) -> list[Note]:
    notes = []
    if identifiers:
        message = ngettext(
            "{names} was set aside: it does little but identify a row. To use it, add {keep}.",
            "{names} were set aside: they do little but identify a row. To use one, add {keep}.",
            len(identifiers),
            names=listed(identifiers, most=6),
            keep=option("keep", identifiers[0] if len(identifiers) == 1 else None),
        )
        notes.append(Note("identifier_columns", message))
    if constant:
        message = ngettext(
            "{names} was set aside: it is the same in every row.",
            "{names} were set aside: each is the same in every row.",
            len(constant),
            names=listed(constant, most=6),
        )
        notes.append(Note("constant_columns", message))
    if people:
        message = ngettext(
            "{names} was set aside: it seems to point to people, and a model gets passed around. "
            "To use it, add {keep}.",
            "{names} were set aside: they seem to point to people, and a model gets passed "
            "around. To use one, add {keep}.",
            len(people),
            names=listed(people, most=6),
            keep=option("keep", people[0]),
        )
        notes.append(Note("personal_columns", message))
    return notes
