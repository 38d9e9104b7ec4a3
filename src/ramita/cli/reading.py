"""The flags that say how to read a file, shared by every command that reads one."""

from functools import wraps
from typing import Any

from ramita.cli.flags import Command, flags_of, keywords
from ramita.options import declarations
from ramita.read.options import ReadOptions


def reading_options(command: Command) -> Command:
    """Add the reading flags to a command, which gets them as one argument, `reading`."""

    @wraps(command)
    def with_reading(*args: Any, **values: Any) -> None:
        flags = {name: values.pop(name) for name in declarations(ReadOptions)}
        command(*args, reading=ReadOptions(**keywords(flags)), **values)

    return flags_of(ReadOptions)(with_reading)
