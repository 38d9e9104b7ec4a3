"""Everything that a person reads, in their language."""

from ramita.messages.choosing import Spoken, language, multilingual
from ramita.messages.locales import LANGUAGES, current_language
from ramita.messages.message import (
    Message,
    Note,
    _,
    as_flag,
    listed,
    mentions_in,
    ngettext,
    number,
    option,
    pretranslated,
    quoted,
    translations,
)

__all__ = [
    "LANGUAGES",
    "Message",
    "Note",
    "Spoken",
    "_",
    "as_flag",
    "current_language",
    "language",
    "listed",
    "mentions_in",
    "multilingual",
    "ngettext",
    "number",
    "option",
    "pretranslated",
    "quoted",
    "translations",
]
