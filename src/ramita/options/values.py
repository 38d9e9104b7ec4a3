"""The types of value that options take: how each is typed, checked and recorded."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral, Real
from os import PathLike
from pathlib import Path
from typing import Any

from ramita.errors import RamitaError
from ramita.messages import Message, _
from ramita.options.numbers import typed_number

Label = str | int | float | bool
Names = str | Iterable[str] | None


@dataclass(frozen=True)
class ValueType:
    metavar: Message | str
    """What stands for the value in `--help`."""
    expected: Message
    """Completes "… must be"."""
    accepts: Callable[[Any], bool]
    parse: Callable[[Any, str], Any] = lambda typed, _flag: typed
    """From what was typed after a flag (a tuple, if it `repeats`) to the keyword's value."""
    plain: Callable[[Any], Any] = lambda value: value
    """From the keyword's value to JSON."""
    choices: tuple[str, ...] = ()
    repeats: bool = False
    words: int = 1
    """How many follow the flag."""
    opposite: str | None = None
    """For a switch, the flag that turns it off."""


def several(value: Any) -> tuple[Any, ...]:
    """One value, any number of them, or `None`."""
    if isinstance(value, Iterable) and not isinstance(value, str):
        return tuple(value)
    return () if value is None else (value,)


def one_of(*choices: str) -> ValueType:
    expected = _("one of {choices}", choices=", ".join(choices))
    return ValueType(
        "", expected, lambda value: isinstance(value, str) and value in choices, choices=choices
    )


def whole(least: int, most: float = math.inf, *, or_none: bool = False) -> ValueType:
    def accepts(value: Any) -> bool:
        return (or_none and value is None) or (_is_whole(value) and least <= value <= most)

    expected = _("a whole number from {least}", least=least)
    if most < math.inf:
        expected = _("a whole number from {least} to {most}", least=least, most=most)
    return ValueType("N", expected, accepts, _typed_whole, int)


def threads() -> ValueType:
    expected = _("a whole number other than 0")
    return ValueType("N", expected, lambda value: _is_whole(value) and value != 0, _typed_whole)


def amount(
    expected: Message | None = None, within: Callable[[float], bool] = lambda value: value >= 0
) -> ValueType:
    """A number. Where the default is "auto", that may be typed too."""

    def parse(typed: str, flag: str) -> float | str:
        return typed if typed == "auto" else typed_number(typed, flag)

    def accepts(value: Any) -> bool:
        return _is_number(value) and within(value)

    return ValueType("X", expected or _("a number from 0"), accepts, parse, float)


def share() -> ValueType:
    return amount(_("a share above 0 and up to 1, such as 0.9"), lambda value: 0 < value <= 1)


def rows_or_share(least: int) -> ValueType:
    def accepts(value: Any) -> bool:
        return bool(value >= least if _is_whole(value) else _is_number(value) and 0 < value <= 1)

    def plain(value: float) -> float:
        return int(value) if _is_whole(value) else float(value)

    expected = _("a whole number from {least}, or a share of the rows", least=least)
    return ValueType("X", expected, accepts, typed_number, plain)


def switch() -> ValueType:
    return ValueType("", _("true or false"), lambda value: isinstance(value, bool), words=0)


def column() -> ValueType:
    return ValueType(_("COL"), _("the name of a column"), _is_label, plain=str)


def columns() -> ValueType:
    return _texts(_("COL"), _("the names of columns"))


def labels() -> ValueType:
    return _texts(_("LABEL"), _("one or more labels"))


def levels() -> ValueType:
    """A list, or a text with commas."""

    def plain(value: Any) -> list[str]:
        return [
            str(each).strip() for each in (value.split(",") if isinstance(value, str) else value)
        ]

    def accepts(value: Any) -> bool:
        return isinstance(value, Iterable) and all(map(_is_label, value))

    return ValueType("A,B,C", _("a list of labels"), accepts, plain=plain)


def file_or_text() -> ValueType:
    """A file after the flag. In Python a `Path`, since a `str` is the text itself."""
    return ValueType(
        _("FILE"),
        _("a Path, or the text itself"),
        lambda value: isinstance(value, str | PathLike),
        lambda typed, _flag: Path(typed),
    )


def costs_by_pair(value: Any) -> Any:
    """JSON has no pairs as keys, so the provenance lists `[actual, predicted, cost]`."""
    is_listed = isinstance(value, list) and all(
        isinstance(entry, list) and len(entry) == 3 and all(map(_is_label, entry))
        for entry in value
    )
    return {(actual, said): cost for actual, said, cost in value} if is_listed else value


def error_costs() -> ValueType:
    def accepts(value: Any) -> bool:
        costs = costs_by_pair(value)
        return _maps_to(costs, _is_number) and all(
            isinstance(pair, tuple) and len(pair) == 2 for pair in costs
        )

    def parse(typed: Sequence[Sequence[str]], flag: str) -> dict[tuple[str, str], float]:
        return {(actual, said): typed_number(cost, flag) for actual, said, cost in typed}

    def plain(value: Mapping[tuple[Label, Label], float]) -> list[list[str | float]]:
        pairs = costs_by_pair(value).items()
        return [[str(actual), str(said), float(cost)] for (actual, said), cost in pairs]

    expected = _("a number for each pair of labels (actual, predicted)")
    metavar = _("ACTUAL PREDICTED COST")
    return ValueType(metavar, expected, accepts, parse, plain, repeats=True, words=3)


def class_weights() -> ValueType:
    by_label = by_name(_("LABEL=WEIGHT"), amount())

    def is_balanced(value: Any) -> bool:
        return isinstance(value, str) and value == "balanced"

    return ValueType(
        by_label.metavar,
        _("“balanced”, or a number from 0 for each label"),
        lambda value: is_balanced(value) or by_label.accepts(value),
        lambda typed, flag: "balanced" if typed == ("balanced",) else by_label.parse(typed, flag),
        lambda value: value if is_balanced(value) else by_label.plain(value),
        repeats=True,
    )


def by_name(metavar: Message, each: ValueType) -> ValueType:
    """A dict, typed as `NAME=VALUE` once for each entry."""

    def parse(typed: Sequence[str], flag: str) -> dict[str, Any]:
        if wrong := [entry for entry in typed if "=" not in entry]:
            raise RamitaError(
                _("{name} takes {form}, not “{text}”.", name=flag, form=metavar, text=wrong[0])
            )
        # A number holds no "=", though a name may; a list of levels such as `<=5,>5` may too.
        pairs = (e.rsplit("=", 1) if each.metavar == "X" else e.split("=", 1) for e in typed)
        parsed = {name.strip(): each.parse(value.strip(), flag) for name, value in pairs}
        for name, value in parsed.items():
            if not each.accepts(value):
                raise RamitaError(
                    _(
                        "{name} must be {expected}, not {value}.",
                        name=f"{flag} {name}",
                        expected=each.expected,
                        value=str(value),
                    )
                )
        return parsed

    return ValueType(
        metavar,
        _("for each name, {value}", value=each.expected),
        lambda value: _maps_to(value, each.accepts),
        parse,
        lambda value: {str(name): each.plain(entry) for name, entry in value.items()},
        repeats=True,
    )


def _texts(metavar: Message, expected: Message) -> ValueType:
    return ValueType(
        metavar,
        expected,
        lambda value: all(map(_is_label, several(value))),
        plain=lambda value: list(map(str, several(value))),
        repeats=True,
    )


def _typed_whole(typed: str, flag: str) -> int:
    try:
        return int(typed)
    except ValueError:
        raise RamitaError(_("{name} needs a whole number.", name=flag)) from None


def _is_label(value: Any) -> bool:
    return isinstance(value, str) or not isinstance(value, Iterable)


def _is_whole(value: Any) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and abs(float(value)) < math.inf


def _maps_to(value: Any, accepts: Callable[[Any], bool]) -> bool:
    return isinstance(value, Mapping) and all(map(accepts, value.values()))
