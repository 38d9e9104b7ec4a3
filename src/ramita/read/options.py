"""What the user can tell about a file, in place of each guess."""

import codecs
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Any, TypeVar

from ramita.errors import RamitaError
from ramita.messages import Message, _, as_flag, listed
from ramita.options import check, declare, values
from ramita.options.values import ValueType, several

if TYPE_CHECKING:
    from ramita.table import ColumnSpec

_MARKS_BY_NAME = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}
_MARKS_BY_NAME |= {"bar": "|", "point": ".", "coma": ",", "punto": "."}
# A number is a column's position, and a text its name.
_COLUMNS = replace(
    values.columns(), plain=lambda given: [c if isinstance(c, str) else int(c) for c in given]
)
T = TypeVar("T")


def _option(default: T, value_type: ValueType, help: Message) -> T:
    return declare(default, value_type, help, section="reading")


def _text(metavar: Message | str, expected: Message, fits: Callable[[str], bool]) -> ValueType:
    return ValueType(metavar, expected, lambda value: isinstance(value, str) and fits(value))


def _can_separate(mark: str) -> bool:
    return len(mark) == 1 and mark.isascii() and not mark.isalnum() and mark not in '"\r\n\0'


def _is_encoding(name: str) -> bool:
    try:
        "a".encode(codecs.lookup(name).name)
    except (LookupError, ValueError):
        return False
    return True


@dataclass(frozen=True)
class ReadOptions:
    """`None` and empty mean: work it out from the file."""

    separator: str | None = _option(
        None,
        _text(_("CHAR"), _("one character, such as ; or , or tab"), _can_separate),
        _("What separates cells, such as ; or tab."),
    )
    decimal: str | None = _option(
        None, _text(".|,", _("a point or a comma"), {".", ","}.__contains__), _("The decimal mark.")
    )
    encoding: str | None = _option(
        None,
        _text(_("NAME"), _("the name of an encoding, such as utf-8 or cp1252"), _is_encoding),
        _("The text's encoding, such as utf-8 or cp1252."),
    )
    header_row: int | None = _option(
        None, values.whole(0), _("The row with the columns' names; 0 if there is none.")
    )
    names: tuple[str, ...] = _option(
        (),
        replace(values.columns(), metavar="A,B,…", repeats=False),
        _("A name for each column, as for a file with none."),
    )
    sheet: str | int | None = _option(
        None,
        replace(values.column(), metavar=_("NAME")),
        _("The sheet to read, by name or number."),
    )
    missing: tuple[str, ...] = _option(
        (),
        replace(values.labels(), metavar=_("[COL=]TEXT")),
        _(
            "A text that means “no value”. TEXT replaces the usual ones (NA, ? and so on); "
            "COL=TEXT adds one for that column."
        ),
    )
    """`age=999`, or a dict such as `{"age": ["999"]}`, is moved to `missing_by_column`."""
    day_first: bool | None = _option(
        None,
        replace(values.switch(), opposite="--month-first"),
        _("Whether 03/04/2024 is 3 April or March 4."),
    )
    categorical: tuple[str | int, ...] = _option(
        (), _COLUMNS, _("Read this column as labels, even if they are numbers.")
    )
    numeric: tuple[str | int, ...] = _option(
        (), _COLUMNS, _("Read this column as numbers; other cells are missing.")
    )
    date: tuple[str | int, ...] = _option(
        (), _COLUMNS, _("Read this column as dates; other cells are missing.")
    )
    exact_labels: bool = _option(
        False, values.switch(), _("Keep apart labels that differ only in case or accents.")
    )
    specs: "tuple[ColumnSpec, ...]" = ()
    """A model's columns. Those that the file has are read by these kinds and categories."""
    unused: tuple[str, ...] = ()
    """Columns that won't be looked at: they get no notes, and never stop the reading."""
    missing_by_column: tuple[tuple[str, str], ...] = ()
    """Each a column's name and one of its own markers."""
    amounts: tuple[str, ...] = ()
    """The columns of weights and counts, in which no number is taken for a marker."""

    def __post_init__(self) -> None:
        shared, own = _markers(self.missing)
        object.__setattr__(self, "missing", shared)
        object.__setattr__(self, "missing_by_column", (*self.missing_by_column, *own))
        names = self.names.split(",") if isinstance(self.names, str) else self.names or ()
        object.__setattr__(self, "names", tuple(str(name).strip() for name in names))
        for name in ("categorical", "numeric", "date", "specs", "unused"):
            object.__setattr__(self, name, several(getattr(self, name)))
        for name in ("separator", "decimal"):
            mark = getattr(self, name)
            object.__setattr__(self, name, _MARKS_BY_NAME.get(mark, mark))
        check(self)

    def with_amounts(self, *names: str | None) -> "ReadOptions":
        return replace(self, amounts=tuple(name for name in names if name is not None))


def given_names(options: ReadOptions, columns: int) -> list[str]:
    if len(options.names) != columns:
        raise RamitaError(
            _(
                "{names_flag} must name every column: it has {given:,}, and the table has "
                "{columns:,}.",
                given=len(options.names),
                columns=columns,
                names_flag=as_flag("names"),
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
        return (), [(str(name), str(text)) for name in given for text in several(given[name])]
    shared, own = [], []
    for text in map(str, several(given)):
        name, equals, marker = text.partition("=")
        if equals and any(map(str.isalnum, name)):
            own.append((name.strip(), marker))
        else:
            shared.append(text)
    return tuple(shared), own
