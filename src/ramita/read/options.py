"""What the user can tell about a file, in place of each guess."""

import codecs
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Any

from ramita.errors import RamitaError
from ramita.messages import _, listed

if TYPE_CHECKING:
    from ramita.table import ColumnSpec

_MARKS_BY_NAME = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}
_MARKS_BY_NAME |= {"bar": "|", "point": ".", "coma": ",", "punto": "."}


@dataclass(frozen=True)
class ReadOptions:
    """`None` and empty mean: work it out from the file."""

    separator: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    header_row: int | None = None
    """The row with the names, counted from 1; 0 if there is none."""
    names: tuple[str, ...] = ()
    """A name for each column, in place of the file's; or one text with commas between them."""
    sheet: str | int | None = None
    """A name, or a position counted from 1."""
    missing: tuple[str, ...] = ()
    """The texts that mean "no value", in place of the usual ones. `age=999`, or a dict such as
    `{"age": ["999"]}`, adds one to a single column, and is moved to `missing_by_column`."""
    day_first: bool | None = None
    categorical: tuple[str | int, ...] = ()
    numeric: tuple[str | int, ...] = ()
    date: tuple[str | int, ...] = ()
    exact_labels: bool = False
    """Keep apart labels that differ only in case or accents."""
    specs: "tuple[ColumnSpec, ...]" = ()
    """A model's columns. Those that the file has are read by these kinds and categories."""
    unused: tuple[str, ...] = ()
    """Columns that won't be looked at: they get no notes, and never stop the reading."""
    missing_by_column: tuple[tuple[str, str], ...] = ()
    """Each a column's name and one of its own markers."""

    def __post_init__(self) -> None:
        shared, own = _markers(self.missing)
        object.__setattr__(self, "missing", shared)
        object.__setattr__(self, "missing_by_column", (*self.missing_by_column, *own))
        names = self.names.split(",") if isinstance(self.names, str) else self.names or ()
        object.__setattr__(self, "names", tuple(str(name).strip() for name in names))
        for name in ("categorical", "numeric", "date", "specs", "unused"):
            object.__setattr__(self, name, _as_tuple(getattr(self, name)))
        for name in ("separator", "decimal"):
            mark = getattr(self, name)
            object.__setattr__(self, name, _MARKS_BY_NAME.get(mark, mark))
        if self.separator is not None and not _can_separate(self.separator):
            raise RamitaError(_("The separator must be one character, such as ; or , or tab."))
        if self.decimal not in (None, ".", ","):
            raise RamitaError(_("The decimal mark must be a point or a comma."))
        if not isinstance(self.header_row, int | None) or (self.header_row or 0) < 0:
            raise RamitaError(_("The header row is counted from 1, and is 0 if there is none."))
        if self.encoding is not None and not _is_encoding(self.encoding):
            raise RamitaError(
                _("There is no encoding “{name}”. Try utf-8 or cp1252.", name=self.encoding)
            )


def given_names(options: ReadOptions, columns: int) -> list[str]:
    if len(options.names) != columns:
        raise RamitaError(
            _(
                "--names must name every column: it has {given:,}, and the table has {columns:,}.",
                given=len(options.names),
                columns=columns,
            )
        )
    return list(options.names)


def with_overrides(options: ReadOptions | None, overrides: Mapping[str, Any]) -> ReadOptions:
    known = [field.name for field in fields(ReadOptions)]
    if unknown := [name for name in overrides if name not in known]:
        raise RamitaError(
            _(
                "There is no reading option {name}. The options are {names}.",
                name=unknown[0],
                names=listed(known),
            )
        )
    return replace(options or ReadOptions(), **overrides)


def _markers(given: object) -> tuple[tuple[str, ...], list[tuple[str, str]]]:
    """Those for all the columns, and those for one."""
    if isinstance(given, Mapping):
        return (), [(str(name), str(text)) for name in given for text in _as_tuple(given[name])]
    shared, own = [], []
    for text in map(str, _as_tuple(given)):
        name, equals, marker = text.partition("=")
        if equals and any(map(str.isalnum, name)):
            own.append((name.strip(), marker))
        else:
            shared.append(text)
    return tuple(shared), own


def _as_tuple(value: object) -> tuple[object, ...]:
    if isinstance(value, Iterable) and not isinstance(value, str):
        return tuple(value)
    return () if value is None else (value,)


def _can_separate(mark: str) -> bool:
    return len(mark) == 1 and mark.isascii() and not mark.isalnum() and mark not in '"\r\n\0'


def _is_encoding(name: str) -> bool:
    try:
        "a".encode(codecs.lookup(name).name)
    except (LookupError, ValueError):
        return False
    return True
