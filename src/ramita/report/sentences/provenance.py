"""A model's provenance as the command that makes it again."""

import re
import shlex
from collections.abc import Iterator, Mapping
from typing import Any

from ramita.messages import _
from ramita.messages.spelling import flag_for
from ramita.tree import Provenance

OUTLINE_FILE = "outline.txt"
"""The provenance keeps an outline's text, but the flag takes a file."""


def command_for(provenance: Provenance) -> str:
    words = ["ramita", "learn", provenance.name or _("DATA")]
    for keyword, value in provenance.options.items():
        words += _words(keyword, value)
    return " ".join(map(_quoted, words))


def _words(keyword: str, value: Any) -> Iterator[str]:
    flag = flag_for(keyword)
    match keyword, value:
        case "day_first", False:
            yield "--month-first"
        case "missing_by_column", _:
            yield from _words("missing", ["=".join(pair) for pair in value])
        case "start", _:
            yield from (flag, OUTLINE_FILE)
        case "names", _:
            yield from (flag, _typed(value))
        case _, True:
            yield flag
        case _, Mapping():
            for name, entry in value.items():
                yield from (flag, f"{name}={_typed(entry)}")
        case _, list() | tuple():
            for entry in value:
                parts = entry if isinstance(entry, list | tuple) else [entry]
                yield from (flag, *map(_typed, parts))
        case _:
            yield from (flag, _typed(value))


def _typed(value: Any) -> str:
    if isinstance(value, list | tuple):
        return ",".join(map(_typed, value))
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return "tab" if value == "\t" else str(value)


def _quoted(word: str) -> str:
    """Double quotes are the ones that every shell takes, unless it would read what is in them."""
    if re.fullmatch(r"[\w.=-]+", word):
        return word
    return shlex.quote(word) if re.search(r'["$`\\!]', word) else f'"{word}"'
