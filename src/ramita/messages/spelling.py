"""How an option is named: `prune="none"` in Python, `--prune none` on the command line, and by its
control in the app."""

import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from contextvars import ContextVar
from dataclasses import dataclass

from ramita.messages.context import holding

_IRREGULAR = {
    "costs": "cost",
    "column_costs": "column_cost",
    "labels": "label",
    "y_pred": "pred",
    "y_score": "score",
}


@dataclass(frozen=True)
class Mention:
    """An option that a message names."""

    keyword: str
    value: object = None
    among: tuple[str, ...] = ()
    """With no `value`, those that the user may choose from."""


Speller = Callable[[Mention], str]
_speller: ContextVar[Speller | None] = ContextVar("speller", default=None)


def options_spelt_by(speller: Speller) -> AbstractContextManager[None]:
    return holding(_speller, speller)


def options_as_flags() -> AbstractContextManager[None]:
    return options_spelt_by(flag_text)


def spelt(mention: Mention, in_python: Speller) -> str:
    return (_speller.get() or in_python)(mention)


def flag_for(keyword: str) -> str:
    return "--" + _IRREGULAR.get(keyword, keyword).replace("_", "-")


def keyword_text(mention: Mention) -> str:
    keyword, value = mention.keyword, mention.value
    typed = f'"{value}"' if isinstance(value, str) else value
    return keyword if value is None else f"{keyword}={typed}"


def flag_text(mention: Mention) -> str:
    flag, value = flag_for(mention.keyword), mention.value
    if mention.keyword == "day_first" and value is False:
        return "--month-first"
    if value is None or value is True:
        return flag
    # Double quotes are the ones that every shell takes.
    return f"{flag} {value}" if re.fullmatch(r"[\w.,=-]+", str(value)) else f'{flag} "{value}"'
