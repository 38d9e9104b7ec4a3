"""The reference of flags in docs/commands.md, made from the commands themselves.

`python -m tests.docs.pages` writes it, and test_reference.py holds the page equal to it.
"""

import subprocess
import sys
from importlib import import_module
from itertools import groupby
from pathlib import Path

import click

from ramita.cli import COMMANDS
from ramita.messages import language
from ramita.messages.spelling import options_as_flags

PAGE = Path(__file__).resolve().parents[2] / "docs" / "commands.md"
MARK = "<!-- The rest is made from the code, by python -m tests.docs.pages -->\n"
_SECTIONS = {"steering": "Steering the tree", "tuning": "Tuning the tree and the folds"}


def with_todays_flags(text):
    """Made in another process: a command's help stays in the language of its first import."""
    flags = subprocess.check_output([sys.executable, "-X", "utf8", __file__], encoding="utf-8")
    return f"{text[: text.index(MARK)]}{MARK}\n{flags}"


def _paragraphs():
    """A flag is explained under the first command that has it. Reading flags come last."""
    explained, reading = set(), {}
    for name in sorted(COMMANDS, key=lambda name: name != "learn"):
        command = import_module(f"ramita.cli.{name}").command
        context = click.Context(command)
        arguments = [each.metavar for each in command.params if isinstance(each, click.Argument)]
        yield f"## `{name}`"
        yield f"`{' '.join(['ramita', name, *arguments])}`. {command.help}"
        own, shared, reads = [], [], False
        for flag in (each for each in command.params if isinstance(each, click.Option)):
            row, section = flag.get_help_record(context), getattr(flag, "section", None)
            if section == "reading":
                reading[row], reads = None, True
            elif row in explained:
                shared.append(f"`{flag.opts[0]}`")
            else:
                explained.add(row)
                own.append((_SECTIONS.get(section, ""), row))
        for title, rows in groupby(sorted(own, key=_title), _title):
            yield from [f"### {title}"] if title else []
            yield _table(row for _section, row in rows)
        if shared:
            yield f"As above: {', '.join(shared)}."
        if reads:
            yield "It takes the flags for [reading the file](#reading-the-file)."
    yield "## Reading the file"
    yield _table(reading)


def _title(titled_row):
    return titled_row[0]


def _table(rows):
    cells = ((f"`{flag}`", " ".join(meaning.split())) for flag, meaning in rows)
    lines = [" | ".join(cell.replace("|", r"\|") for cell in row) for row in cells]
    return "\n".join(f"| {line} |" for line in ["flag | meaning", "--- | ---", *lines])


if __name__ == "__main__":
    with language("en"), options_as_flags():
        print(*_paragraphs(), sep="\n\n")
