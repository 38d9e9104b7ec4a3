"""Quotes round a name or a label, so that nothing in it is taken for a word of the outline."""

import json
import re
from dataclasses import dataclass
from typing import Self

# Word turns straight quotes into curly ones. A quote inside a word, as in 5" pipe, is a letter.
_QUOTED = re.compile(
    r'(?<![^\s{\[(,;:=<>≤≥≠→¿])(?:"(?:[^"\\]|\\.)*"|[“„](?:[^“”\\]|\\.)*[”“]|«(?:[^«»\\]|\\.)*»)'
)
_ESCAPE = re.compile(r'\\(u[0-9a-fA-F]{4}|["\\nrtbf])')
_HIDDEN = "\0"
_PLAIN = re.compile(r"\w(?:[\w.%/+()' -]*[\w%+)])?")
_OWN_WORDS = re.compile(
    r"(?i)^(?:falta|faltante|missing|other|anything else|(?:cualquier )?otros?)$|^falta "
    r"|  |valor$|missing$|falta$|faltante$"
    r"| (?:in|en|is|es|est[aá]|not|no|or|o|u|and|y|tiene)(?: |$)"
)


@dataclass(frozen=True)
class Phrase:
    """A piece of a line. Patterns are sought in `mask`, where all that is quoted is hidden."""

    text: str
    mask: str

    @classmethod
    def of(cls, text: str) -> Self:
        return cls(text, _QUOTED.sub(lambda found: _HIDDEN * len(found[0]), text)).stripped()

    def __getitem__(self, part: slice) -> Self:
        return type(self)(self.text[part], self.mask[part]).stripped()

    def stripped(self) -> Self:
        start, stop = len(self.mask) - len(self.mask.lstrip()), len(self.mask.rstrip())
        return type(self)(self.text[start:stop], self.mask[start:stop])

    def fits(self, pattern: str) -> bool:
        return bool(re.fullmatch(pattern, self.mask, re.IGNORECASE))

    def without(self, pattern: str) -> Self | None:
        """What is left when `pattern` is taken from its start or its end, if it is there."""
        found = re.search(pattern, self.mask, re.IGNORECASE)
        if found is None:
            return None
        return self[: found.start()] if found.start() else self[found.end() :]

    def split(self, separator: str) -> list[Self]:
        cuts = [found.span() for found in re.finditer(separator, self.mask)]
        starts, stops = [0, *(stop for _start, stop in cuts)], [start for start, _stop in cuts]
        return [self[a:b] for a, b in zip(starts, [*stops, None], strict=True)]

    @property
    def is_quoted(self) -> bool:
        return bool(self.mask) and not self.mask.strip(_HIDDEN)

    @property
    def meant(self) -> str:
        """The text without its quotes."""
        if not self.is_quoted:
            return self.text
        return _ESCAPE.sub(lambda found: json.loads(f'"{found[0]}"'), self.text[1:-1])


def spelt(text: str) -> str:
    """A name or a label as an outline has it: bare where that is safe."""
    if _PLAIN.fullmatch(text) and not _OWN_WORDS.search(text):
        return text
    return in_quotes(text)


def in_quotes(text: str) -> str:
    quoted = json.dumps(text, ensure_ascii=False)
    return "".join(c if c.isprintable() or c > "\uffff" else f"\\u{ord(c):04x}" for c in quoted)
