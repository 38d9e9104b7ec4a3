"""Flags, made from the options' declarations."""

from collections.abc import Callable, Collection
from typing import Any

import click

from ramita.cli.usage import choice
from ramita.messages import Message, _
from ramita.messages.spelling import flag_for
from ramita.options.declaration import Declaration, Section, declarations

Command = Callable[..., None]


class DeclaredFlag(click.Option):
    def __init__(self, *args: Any, section: Section | None, **settings: Any) -> None:
        super().__init__(*args, **settings)
        self.section = section


class CommandWithSections(click.Command):
    """Its many flags are listed under headings, the everyday ones first."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        headings: dict[Section | None, str] = {
            "everyday": _("Options"),
            "steering": _("Steering the tree"),
            "tuning": _("Tuning the tree and the folds"),
            "reading": _("Reading the file"),
        }
        records: dict[Section | None, list[tuple[str, str]]] = {each: [] for each in headings}
        for param in self.get_params(ctx):
            if isinstance(param, click.Option) and (record := param.get_help_record(ctx)):
                section = param.section if isinstance(param, DeclaredFlag) else "everyday"
                records[section].append(record)
        for section, heading in headings.items():
            if records[section]:
                with formatter.section(heading):
                    formatter.write_dl(records[section])


def flags_of(options: type, *names: str, but: Collection[str] = ()) -> Callable[[Command], Command]:
    """Add the flags of these options, or of all that the class has, to a command."""
    declared = declarations(options)
    chosen = names or [name for name, each in declared.items() if each.section and name not in but]

    def with_flags(command: Command) -> Command:
        for name in reversed(chosen):
            command = _flag(name, declared[name])(command)
        return command

    return with_flags


def keywords(flags: dict[str, Any]) -> dict[str, Any]:
    """Those that were given. The others keep the library's defaults."""
    return {name: value for name, value in flags.items() if value is not None and value != ()}


def _flag(name: str, declaration: Declaration) -> Callable[[Command], Command]:
    value_type, flag = declaration.value_type, flag_for(name)

    def parsed(_ctx: click.Context, _param: click.Parameter, typed: Any) -> Any:
        return None if typed is None or typed == () else value_type.parse(typed, flag)

    text = declaration.help.again()
    if value_type.repeats:
        text = f"{text} {_('Can be repeated.')}"
    settings: dict[str, Any] = {"nargs": value_type.words, "multiple": value_type.repeats}
    if value_type.choices:
        settings["type"] = choice(*value_type.choices)
    elif value_type.words == 0:
        settings = {"is_flag": True, "default": None}
    else:
        metavar = value_type.metavar
        settings["metavar"] = metavar.again() if isinstance(metavar, Message) else metavar
    section = declaration.section
    spelling = f"{flag}/{value_type.opposite}" if value_type.opposite else flag
    return click.option(
        spelling, name, cls=DeclaredFlag, section=section, callback=parsed, help=text, **settings
    )
