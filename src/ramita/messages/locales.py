"""Which language is in force, and its gettext catalogue."""

import gettext
import locale
import os
import re
from contextlib import AbstractContextManager
from contextvars import ContextVar
from functools import cache
from importlib import resources
from pathlib import Path

from ramita.messages.context import holding

LANGUAGES = ("en", "es")
_DOMAIN = "ramita"
# In an editable install, the compiled catalogues are not beside this file.
_FOLDER = Path(str(resources.files("ramita.messages") / "es")).parent
_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
_chosen: ContextVar[str | None] = ContextVar("language", default=None)


def current_language() -> str:
    """The language that was chosen, else the locale's, else English."""
    return _chosen.get() or _locale_language(*map(os.environ.get, _VARIABLES))


def in_force(lang: str | None) -> AbstractContextManager[None]:
    # The locale is looked up once for the block, and not for each message and number in it.
    return holding(_chosen, lang or current_language())


@cache
def catalogue(lang: str) -> gettext.NullTranslations:
    if lang == "en":
        return gettext.NullTranslations()
    return gettext.translation(_DOMAIN, _FOLDER, [lang])


@cache
def _locale_language(*variables: str | None) -> str:
    """gettext reads the `variables` itself. They are here to tell the cache when they change."""
    # Windows sets none, but Python takes the user's locale from it: `Spanish_Mexico.1252`.
    system = None if any(variables) else re.split("[-_]", locale.setlocale(locale.LC_CTYPE))[:1]
    # English has an empty file in place of a catalogue, so that it is found before a later choice.
    found = gettext.find(_DOMAIN, _FOLDER, system)
    return Path(found).parents[1].name if found else "en"
