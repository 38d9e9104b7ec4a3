"""click's own words (help headings, complaints about options), said in the user's language."""

from collections.abc import Iterable, Sequence
from copy import copy

import click

from ramita.messages import LANGUAGES, _, listed

LANGUAGE = "ramita.lang"
"""The key under which a context's `meta` has `--lang`, if it was given."""


def chosen_language(words: Sequence[str]) -> str | None:
    """The value of `--lang`, wherever it stands: it is needed before anything else is parsed."""
    scout = click.Command(None, params=[click.Option(["--lang"])], add_help_option=False)
    found = scout.make_context(
        None, list(words), resilient_parsing=True, ignore_unknown_options=True
    ).params["lang"]
    return found if found in LANGUAGES else None


def speak_our_language(command: click.Command) -> click.Command:
    """A copy of `command` with `--lang`, and with translated help."""
    command = copy(command)
    command.params = list(command.params)
    command.context_class = _Context
    command.options_metavar = _("[OPTIONS]")
    command.add_help_option = False
    click.option(
        "--lang",
        type=click.Choice(LANGUAGES),
        expose_value=False,
        callback=_remember_language,
        help=_("The language to speak. Default: your system's."),
    )(command)
    return click.help_option("-h", "--help", help=_("Show this help."))(command)


def _remember_language(context: click.Context, _param: click.Parameter, lang: str | None) -> None:
    if lang is not None:
        context.meta[LANGUAGE] = lang


def choice(*words: str) -> "click.Choice[str]":
    """People write `F1` and `SQL`."""
    return click.Choice(words, case_sensitive=False)


def usage_message(error: click.ClickException) -> str:
    """One plain message for a command that was typed wrongly."""
    if not isinstance(error, click.UsageError):
        return error.format_message()
    if error.ctx is None:
        return _complaint(error)
    hint = _("See: {command} --help", command=error.ctx.command_path)
    return f"{_complaint(error)} {hint}"


def _complaint(error: click.UsageError) -> str:
    match error:
        case click.MissingParameter(param=click.Parameter() as param):
            return _("{name} is needed.", name=_name(param))
        case click.BadParameter(param=click.Parameter() as param):
            return _bad_value(param) or error.format_message()
        case click.NoSuchOption(option_name=name, possibilities=[nearest, *_others]):
            return _(
                "There is no option {name}. Did you mean {nearest}?", name=name, nearest=nearest
            )
        case click.NoSuchOption(option_name=name):
            return _("There is no option {name}.", name=name)
        case click.BadOptionUsage(option_name=name):
            return _("{name} has too few or too many values.", name=name)
    if error.ctx is not None and isinstance(error.ctx.command, click.Group):
        return _("A command is needed.")
    if error.message.startswith("Got unexpected extra argument"):
        return _(
            "{words} was not expected. Put quotes round a name that has spaces.",
            words=error.message.partition("(")[2][:-1],
        )
    return error.format_message()


def _bad_value(param: click.Parameter) -> str | None:
    name, kind = _name(param), param.type
    if isinstance(kind, click.Choice):
        return _("The choices for {name} are {choices}.", name=name, choices=listed(kind.choices))
    return _("{name} needs a whole number.", name=name) if kind is click.INT else None


def _name(param: click.Parameter) -> str:
    return param.opts[0] if isinstance(param, click.Option) else param.human_readable_name


class _Formatter(click.HelpFormatter):
    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        super().write_usage(prog, args, _("Usage:") + " ")

    def write_heading(self, heading: str) -> None:
        ours = {"Options": _("Options"), "Commands": _("Commands")}
        super().write_heading(ours.get(heading, heading))

    def write_dl(
        self, rows: Iterable[tuple[str, str]], col_max: int = 24, col_spacing: int = 2
    ) -> None:
        rows = [(term, text.replace("[required]", _("[required]"))) for term, text in rows]
        super().write_dl(rows, col_max, col_spacing)


class _Context(click.Context):
    formatter_class = _Formatter
