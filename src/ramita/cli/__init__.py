"""The `ramita` command. Each subcommand is the `command` of the module with its name.

Those modules load on demand, with the language already in force, so their help is plain `_()` text.
They import the library inside the command's function, which keeps `--help` quick.
"""

import sys
import warnings
from collections.abc import Sequence
from difflib import get_close_matches
from importlib import import_module

import click

from ramita import __version__
from ramita.cli.output import print_error
from ramita.cli.process import (
    Terminated,
    is_closed_pipe,
    is_out_of_memory,
    own_streams,
    terminating_cleanly,
    tune_for_one_job,
)
from ramita.cli.usage import chosen_language, speak_our_language, usage_message
from ramita.errors import RamitaError
from ramita.messages import _, language
from ramita.messages.reasons import reason_for
from ramita.messages.spelling import options_as_flags

COMMANDS = (
    "app",
    "learn",
    "splits",
    "predict",
    "check",
    "evaluate",
    "compare",
    "show",
    "export",
    "columns",
    "examples",
)
MENDABLE, INTERRUPTED = 2, 130


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            nearest = get_close_matches(cmd_name, COMMANDS, n=1, cutoff=0)[0]
            raise RamitaError(
                _(
                    "There is no command {name}. Did you mean {nearest}?",
                    name=cmd_name,
                    nearest=nearest,
                )
            )
        command: click.Command = import_module(f"ramita.cli.{cmd_name}").command
        command.name = cmd_name
        return speak_our_language(command)


def main(args: Sequence[str] | None = None) -> int:
    """Run the command line, and return its exit status."""
    if args is None:
        tune_for_one_job()
    words = list(sys.argv[1:] if args is None else args)
    with language(chosen_language(words)), options_as_flags():
        try:
            # What a user must know is a note. Warnings are for programmers, who have `python -W`.
            quiet = warnings.catch_warnings(action=None if sys.warnoptions else "ignore")
            with quiet, terminating_cleanly(), own_streams():
                return _group().main(words or ["--help"], "ramita", standalone_mode=False) or 0
        except (click.Abort, KeyboardInterrupt):
            return INTERRUPTED
        except RamitaError as error:
            message = str(error)
        except click.ClickException as error:
            message = usage_message(error)
        except OSError as error:
            if is_closed_pipe(error):
                return 1  # As click does on the other systems.
            message = _("The system stopped the job: {reason}.", reason=reason_for(error))
        except (MemoryError, ImportError, RuntimeError) as error:
            if not is_out_of_memory(error):
                raise
            message = _(
                "There is not enough memory. Close other programs, use fewer rows or columns, or "
                "work on the table in parts with --workers."
            )
        except Terminated as stop:
            return stop.status
        print_error(message)
    return MENDABLE


def _group() -> click.Command:
    group = _Commands(
        help=_(
            "Learn the smallest decision tree that predicts a table well, and judge it honestly."
        ),
        epilog=_("Start with: ramita learn FILE --target COLUMN"),
        subcommand_metavar=_("COMMAND ..."),
    )
    show_version = click.version_option(
        __version__, message="ramita %(version)s", help=_("Show the version.")
    )
    return speak_our_language(show_version(group))
