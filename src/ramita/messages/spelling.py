"""How an option is typed: `prune="none"` in Python, and `--prune none` on the command line."""

import re
from contextlib import AbstractContextManager
from contextvars import ContextVar

from ramita.messages.context import holding

_as_flags: ContextVar[bool] = ContextVar("options as flags", default=False)
_IRREGULAR = {
    "costs": "cost",
    "column_costs": "column_cost",
    "labels": "label",
    "y_pred": "pred",
    "y_score": "score",
}


def options_as_flags() -> AbstractContextManager[None]:
    return holding(_as_flags, True)


def flag_for(keyword: str) -> str:
    return "--" + _IRREGULAR.get(keyword, keyword).replace("_", "-")


def spelt(keyword: str, value: object) -> str:
    if not _as_flags.get():
        typed = f'"{value}"' if isinstance(value, str) else value
        return keyword if value is None else f"{keyword}={typed}"
    flag = flag_for(keyword)
    if value is None or value is True:
        return flag
    # Double quotes are the ones that every shell takes.
    return f"{flag} {value}" if re.fullmatch(r"[\w.,-]+", str(value)) else f'{flag} "{value}"'
