"""The flags that say how to read a file, shared by every command that reads one."""

from collections.abc import Callable
from dataclasses import fields
from functools import partial, wraps
from typing import Any

import click

from ramita.cli.flags import DeclaredFlag
from ramita.messages import _
from ramita.read.options import ReadOptions


def reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the reading flags to a command, which gets them as one argument, `reading`.

    @click.command()
    @click.argument("data")
    @reading_options
    def command(data: str, reading: ReadOptions) -> None:
        table = read_table(data, reading)
    """

    @wraps(command)
    def with_reading(*args: Any, **values: Any) -> None:
        names = [field.name for field in fields(ReadOptions) if field.name in values]
        reading = ReadOptions(**{name: values.pop(name) for name in names})
        command(*args, reading=reading, **values)

    decorated: Callable[..., None] = with_reading
    for flag in reversed(_flags()):
        decorated = flag(decorated)
    return decorated


def _flags() -> list[Callable[[Callable[..., None]], Callable[..., None]]]:
    flag = partial(click.option, cls=DeclaredFlag, section="reading")
    return [
        flag("--separator", metavar=_("CHAR"), help=_("What separates cells, such as ; or tab.")),
        flag("--decimal", metavar=".|,", help=_("The decimal mark.")),
        flag(
            "--encoding", metavar=_("NAME"), help=_("The text's encoding, such as utf-8 or cp1252.")
        ),
        flag(
            "--header-row",
            type=int,
            metavar="N",
            help=_("The row with the columns' names; 0 if there is none."),
        ),
        flag(
            "--names", metavar="A,B,…", help=_("A name for each column, as for a file with none.")
        ),
        flag("--sheet", metavar=_("NAME"), help=_("The sheet to read, by name or number.")),
        flag(
            "--missing",
            multiple=True,
            metavar=_("TEXT"),
            help=_("A text that means “no value”, in place of NA and the like. Can be repeated."),
        ),
        flag(
            "--day-first/--month-first",
            default=None,
            help=_("Whether 03/04/2024 is 3 April or March 4."),
        ),
        flag(
            "--categorical",
            multiple=True,
            metavar=_("COL"),
            help=_("Read this column as labels, even if they are numbers. Can be repeated."),
        ),
        flag(
            "--numeric",
            multiple=True,
            metavar=_("COL"),
            help=_("Read this column as numbers; other cells are missing. Can be repeated."),
        ),
        flag(
            "--date",
            multiple=True,
            metavar=_("COL"),
            help=_("Read this column as dates; other cells are missing. Can be repeated."),
        ),
        flag(
            "--exact-labels",
            is_flag=True,
            help=_("Keep apart labels that differ only in case or accents."),
        ),
    ]
