"""From an outline's file to its lines, nested by their indentation."""

import codecs
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from ramita.errors import RamitaError
from ramita.files import FilePath
from ramita.messages import Message, _
from ramita.messages.reasons import reason_for
from ramita.outline.quoting import Phrase

MOST_BYTES = 5_000_000
MOST_LINES = 50_000
MOST_DEPTH = 200
_TAB = 4
# The lines of a drawn tree and the bullets of a list are indentation too.
_INDENT = re.compile(r"(?:[\s│├└─•◦▪·\uf0a7\uf0b7\ufeff\u200b]|[-*–](?=\s)|o(?=\t))*")
_COMMENT = re.compile(r"(?<!\S)#")


@dataclass(frozen=True)
class Line:
    number: int
    indent: int
    phrase: Phrase
    below: "list[Line]" = field(default_factory=list)


class OutlineError(RamitaError):
    """A mistake that has been given its line."""


def mistake(line: int, what: Message | str) -> OutlineError:
    return OutlineError(_("Line {line} of the outline: {what}", line=line, what=what))


def read_outline_text(path: FilePath) -> str:
    """The text of a file as Notepad or Word saves it: UTF-8, UTF-16 or Windows' own code page."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        reason = reason_for(error)
        raise RamitaError(_("Can't read {path}: {reason}.", path=path, reason=reason)) from error
    if len(data) > MOST_BYTES:
        raise _too_long()
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    if b"\0" in data or data.startswith((b"{\\rtf", b"%PDF")):
        raise RamitaError(_("{path} is not plain text. Save it as a .txt file.", path=path))
    try:
        return data.decode()
    except UnicodeError:
        return data.decode("cp1252", errors="replace")


def nested_lines(text: str, is_name: Callable[[str], bool]) -> Line:
    """The first line, with the others below it. A `#` starts a comment, unless `is_name` of it."""
    typed = re.split(r"\r\n|[\r\n\v\u2028]", text, maxsplit=MOST_LINES)
    if len(text) > MOST_BYTES or (len(typed) > MOST_LINES and typed[-1].strip()):
        raise _too_long()
    path: list[Line] = []
    for number, each in enumerate(typed, 1):
        line = _line(number, each, is_name)
        if not line.phrase.text:
            continue
        if path and line.indent <= path[0].indent:
            raise mistake(number, _("Indent it under the question that it answers."))
        while path and line.indent <= path[-1].indent:
            path.pop()
        if path:
            path[-1].below.append(line)
        path.append(line)
        if len(path) > MOST_DEPTH + 1:
            raise mistake(number, _("An outline may be {most} levels deep.", most=MOST_DEPTH))
    if not path:
        raise RamitaError(_("The outline is empty."))
    return path[0]


def _line(number: int, text: str, is_name: Callable[[str], bool]) -> Line:
    text = text.replace("\0", " ").encode(errors="replace").decode()
    indent = found[0] if (found := _INDENT.match(text)) else ""
    phrase = Phrase.of(text[len(indent) :])
    for comment in _COMMENT.finditer(phrase.mask):
        if not is_name(phrase.text[comment.start() : comment.start() + 200]):
            phrase = phrase[: comment.start()]
            break
    return Line(number, len(indent.lstrip("\ufeff").expandtabs(_TAB)), phrase)


def _too_long() -> RamitaError:
    return RamitaError(
        _(
            "An outline may have {lines:,} lines and {size} MB at most.",
            lines=MOST_LINES,
            size=MOST_BYTES // 10**6,
        )
    )
