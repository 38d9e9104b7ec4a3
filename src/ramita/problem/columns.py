"""The columns that a tree may ask about: all but those that only tell rows apart or never vary.

A tree could memorise its rows by a name or a row number, or read the answer off the file's order.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from ramita.errors import RamitaError
from ramita.messages import Note, _, listed, ngettext, option
from ramita.table.matching import folded
from ramita.table.profile import Profile

_IDENTIFYING_WORDS = frozenset(
    {"id", "identifier", "identificador", "uuid", "dni", "nif", "nhc", "folio", "rownumber"}
)
_WORDS = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\d_A-Z]*")
_FEWEST_ROWS = 5  # In a smaller table any column may be all different.
_MANY_VALUES = 20
_MOSTLY = 2 / 3


@dataclass(frozen=True)
class ColumnChoice:
    used: tuple[str, ...]
    identifiers: tuple[str, ...] = ()
    notes: tuple[Note, ...] = ()


def choose_columns(columns: Sequence[Profile], kept: Collection[str]) -> ColumnChoice:
    """Those in `kept` are used whatever they look like."""
    if not columns:
        raise RamitaError(_("There is no column to learn from, besides the target."))
    doubted = [column for column in columns if column.name not in kept]
    constant = [column.name for column in doubted if not column.varies]
    found = [column for column in doubted if _identifies_rows(column)]
    if len(constant) + len(found) == len(columns):
        # With nothing else to go on, 1, 2, 3… is likelier the measurement than a row number.
        found = [c for c in found if c.kind != "numeric" or _named_as_identifier(c.name)]
    identifiers = [column.name for column in found]
    set_aside = {*constant, *identifiers}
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
    subjects = [c.name for c in doubted if c.name not in set_aside and _identifies_groups(c)]
    return ColumnChoice(used, tuple(identifiers), tuple(_notes(identifiers, constant, subjects)))


def _identifies_rows(column: Profile) -> bool:
    """Names, codes and row numbers do. A measurement doesn't, however different its values."""
    if column.kind == "date" or column.rows < _FEWEST_ROWS:
        return False
    if column.kind == "numeric" and not column.is_whole:
        return False
    distinct = column.distinct
    all_different = distinct == column.rows
    mostly_different = distinct >= _MANY_VALUES and distinct > _MOSTLY * column.known
    if column.kind == "categorical" or _named_as_identifier(column.name):
        return all_different or mostly_different
    # A counter. Ages in a small table may be consecutive too, but don't start from 0 or 1.
    consecutive = all_different and column.high - column.low < 1.1 * distinct
    return consecutive and distinct >= (10 if column.low in (0, 1) else 100)


def _identifies_groups(column: Profile) -> bool:
    """Whether it looks like the number of a patient or customer who has several rows."""
    return _named_as_identifier(column.name) and _MANY_VALUES <= column.distinct < column.rows


def _named_as_identifier(name: str) -> bool:
    """`PassengerId`, `customerID` and `id_paciente`, but not `humid` or `ácido`."""
    return not _IDENTIFYING_WORDS.isdisjoint(map(folded, [name, *_WORDS.findall(name)]))


def _notes(identifiers: list[str], constant: list[str], subjects: list[str]) -> list[Note]:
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
    if subjects:
        message = _(
            "“{name}” looks like an identifier that several rows share. If those rows are of one "
            "person or thing, add {group}, or the held-out figures will be too good.",
            group=option("group", subjects[0]),
            name=subjects[0],
        )
        notes.append(Note("possible_groups", message))
    return notes
