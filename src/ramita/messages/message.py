"""Translated text that remembers its template, so that it can be said again in another language.

A note is made once, but is read in Spanish in a report and in English in JSON.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from numbers import Real
from typing import Any, Self

from ramita.messages.locales import LANGUAGES, catalogue, current_language, in_force
from ramita.messages.spelling import (
    Mention,
    flag_text,
    keyword_text,
    options_as_flags,
    options_spelt_by,
    spelt,
)

# A narrow no-break space groups thousands: next to a decimal comma, a point would be misread.
_SPANISH_MARKS = str.maketrans({".": ",", ",": "\u202f", "%": "\u00a0%"})
# Spanish says "edad e ingresos", but "agua y hielo".
_SOUNDS_LIKE_Y = re.compile(r"\W*h?[ií](?![aeoáéó])\w", re.IGNORECASE)


class Message(str):
    """Text in the language in force when it was made. `again()` says it in the current one."""

    _say: Callable[[], str]

    def __new__(cls, say: Callable[[], str]) -> Self:
        message = super().__new__(cls, say())
        message._say = say
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._say,)

    def again(self) -> str:
        return self._say()

    @cached_property
    def english(self) -> str:
        """As JSON has it: the same whoever asks, so with options as flags."""
        with in_force("en"), options_as_flags():
            return self._say()


@dataclass(frozen=True)
class Note:
    """Something that the user should know. Programs read `code`, which never changes."""

    code: str
    message: Message

    def __str__(self) -> str:
        return self.message.again()

    def to_dict(self) -> dict[str, str]:
        return {"code": self.code, "message": self.message.english}


def _(template: str, /, **values: object) -> Message:
    """Translate and fill a template: `_("Accuracy {value:.1%}", value=0.5)`.

    Numbers take the language's decimal mark. Pass labels and names as `str`, to keep them as typed.
    """
    return Message(partial(_say, template, values))


def ngettext(singular: str, plural: str, n: int, /, **values: object) -> Message:
    """As `_`, for a text that depends on a count, which the templates call `{n}`."""
    return Message(partial(_say_counted, singular, plural, n, values))


def listed(items: Iterable[object], most: int | None = None) -> Message:
    """`a, b and c`; past `most` items, `a, b and 5 more`."""
    words = [item if isinstance(item, Message) else str(item) for item in items]
    if most is not None and len(words) > most + 1:
        words[most:] = [_("{count:,} more", count=len(words) - most)]
    if len(words) < 2:
        return Message(partial(_join, words))
    first, last = Message(partial(_join, words[:-1])), words[-1]
    if _SOUNDS_LIKE_Y.match(last) and not isinstance(last, Message):
        return _("{first} and {last_with_i}", first=first, last_with_i=last)
    return _("{first} and {last}", first=first, last=last)


def quoted(label: object) -> Message:
    """A name or a label in the language's quotation marks."""
    return _("“{label}”", label=str(label))


def option(keyword: str, value: object = None, among: Iterable[str] = ()) -> Message:
    """An option, perhaps with a value, as this user would type it: a keyword, or a flag."""
    return Message(partial(spelt, Mention(keyword, value, tuple(among)), keyword_text))


def as_flag(keyword: str, value: object = None, among: Iterable[str] = ()) -> Message:
    """As `option`, but a flag in Python too, as the options for reading a file are named."""
    return Message(partial(spelt, Mention(keyword, value, tuple(among)), flag_text))


def mentions_in(message: Message) -> list[Mention]:
    """The options that a message names, for a page to offer."""
    found: list[Mention] = []

    def record(mention: Mention) -> str:
        found.append(mention)
        return ""

    with options_spelt_by(record):
        message.again()
    return list(dict.fromkeys(found))


def number(value: float, spec: str = "") -> str:
    """`format(value, spec)` with the marks of the current language."""
    text = format(value, spec)
    return text.translate(_SPANISH_MARKS) if current_language() == "es" else text


def translations(message: Message) -> dict[str, str]:
    """A message in every language, to be stored."""
    texts = {}
    for lang in LANGUAGES:
        with in_force(lang), options_as_flags():
            texts[lang] = message.again()
    return texts


def pretranslated(texts: Mapping[str, str]) -> Message:
    """The message that `translations` stored."""
    return Message(partial(_pick, texts))


@dataclass(slots=True)
class _Local:
    """A message or a number, which a template shows in the current language."""

    value: Any

    def __format__(self, spec: str) -> str:
        if isinstance(self.value, Message):
            return format(self.value.again(), spec)
        return number(self.value, spec)


def _filled(template: str, values: Mapping[str, object]) -> str:
    # English writes numbers as Python does.
    local = Message if current_language() == "en" else (Message, Real)
    return template.format_map(
        {name: _Local(each) if isinstance(each, local) else each for name, each in values.items()}
    )


def _say(template: str, values: dict[str, object]) -> str:
    return _filled(catalogue(current_language()).gettext(template), values)


def _say_counted(singular: str, plural: str, n: int, values: dict[str, object]) -> str:
    template = catalogue(current_language()).ngettext(singular, plural, int(n))
    return _filled(template, {"n": n, **values})


def _join(words: list[str]) -> str:
    return ", ".join(word.again() if isinstance(word, Message) else word for word in words)


def _pick(texts: Mapping[str, str]) -> str:
    return texts.get(current_language(), texts["en"])
