"""An option is a field of a dataclass, with a declaration in the field's metadata."""

from dataclasses import dataclass, field, fields
from typing import Any, Literal, TypeVar

from ramita.errors import RamitaError
from ramita.messages import Message, _, option
from ramita.options.values import ValueType

Section = Literal["everyday", "steering", "tuning", "reading"]
T = TypeVar("T")


@dataclass(frozen=True)
class Declaration:
    default: Any
    value_type: ValueType
    help: Message
    section: Section | None
    """The heading that its flag stands under in `--help`; `None` if it has no flag."""
    on_cluster: bool
    """Whether a cluster honours it. If not, it is refused there by name."""
    in_provenance: bool
    """False if it can't change the result."""


def declare(
    default: T,
    value_type: ValueType,
    help: Message,
    *,
    section: Section | None = "tuning",
    on_cluster: bool = True,
    in_provenance: bool = True,
) -> T:
    declaration = Declaration(default, value_type, help, section, on_cluster, in_provenance)
    return field(default=default, metadata={"option": declaration})


def declarations(options: Any) -> dict[str, Declaration]:
    """By keyword, for a class of options or one of its instances."""
    return {each.name: each.metadata["option"] for each in fields(options) if each.metadata}


def changed(options: Any) -> dict[str, Any]:
    """The keywords whose values are not the defaults."""
    found = {}
    for each in fields(options):
        value = getattr(options, each.name)
        # An array can't be compared with `==`, and is never a default.
        if (hasattr(value, "__len__") and type(value) is not type(each.default)) or (
            value != each.default
        ):
            found[each.name] = value
    return found


def check(options: Any) -> None:
    declared = declarations(options)
    for name, value in changed(options).items():
        if name in declared and not declared[name].value_type.accepts(value):
            raise RamitaError(
                _(
                    "{name} must be {expected}, not {value}.",
                    name=option(name),
                    expected=declared[name].value_type.expected,
                    value=str(value),
                )
            )


def plain(options: Any) -> dict[str, Any]:
    """What the provenance keeps: JSON that is the same for a flag as for its keyword."""
    declared, kept = declarations(options), {}
    for name, value in changed(options).items():
        if name not in declared:
            kept[name] = value
        elif declared[name].in_provenance:
            kept[name] = None if value is None else declared[name].value_type.plain(value)
    return kept


def part_of(options: Any, base: type) -> dict[str, Any]:
    """The values of the options that `base` declares, to make another class of them."""
    return {name: getattr(options, name) for name in declarations(base)}
