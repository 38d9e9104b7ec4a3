"""Text in pictures: how wide it is, and where it breaks.

Widths are Arial's, which Helvetica and Liberation Sans share. They come from a table, so a picture
is the same on every machine and no font need be loaded.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from ramita.messages.escaping import legible

CSS_FAMILY = "Arial, Helvetica, 'Liberation Sans', sans-serif"

# In ems.
_REGULAR = {
    0.22: "'ijl’\u202f",
    0.28: " !,./:;I[\\]ft·|\xa0",
    0.33: "()-`r{}“”¡",
    0.39: '"*°',
    0.5: "Jcksvxyz^",
    0.556: "#$0123456789?L_abdeghnopqu–«»€£≤≥",
    0.61: "+<=>~−×FTZ¿",
    0.67: "&ABEKPSVXY",
    0.72: "CDHNRUw",
    0.83: "GOQMm",
    0.94: "%W",
}
_BOLD = {
    0.28: "' ,./I\\ijl|·’\xa0\u202f",
    0.33: "!()-:;[]`ft¡",
    0.39: "*r{}°",
    0.5: '"z“”',
    0.556: "#$0123456789J_aceksvxy–«»€£≤≥",
    0.61: "+<=>^~−×?FLTZbdghnopqu¿",
    0.67: "EPSVXY",
    0.72: "&ABCDHKNRU",
    0.78: "GOQw",
    0.94: "M%mW",
}
_OTHER_SMALL_LETTER, _OTHER, _WIDE = 0.75, 1.02, 1.25

_WORD, _PART = re.compile(r"[^ ]* +|[^ ]+"), re.compile(r"[^_/]*[_/]+|[^_/]+")
_LONGEST_WORD = 20
"""In ems: some forty letters. Anything longer is a code, or a script that has no spaces."""


@dataclass(frozen=True)
class Font:
    size: float
    bold: bool = False

    @property
    def line_height(self) -> float:
        return round(1.3 * self.size)

    def width(self, text: str) -> float:
        return self.size * sum(_ems(character, self.bold) for character in text)

    def wrap(self, text: object, width: float) -> list[str]:
        """All of `text`, in lines of `width`. A longer word stays whole, on a line of its own."""
        lines = [""]
        for piece in self._pieces(legible(text), max(width, _LONGEST_WORD * self.size)):
            if lines[-1] and self.width((lines[-1] + piece).rstrip()) > width:
                lines.append("")
            lines[-1] += piece
        return [line.strip() for line in lines]

    def shortened(self, name: object, width: float, most_lines: int = 3) -> list[str]:
        """A very long name keeps both its ends, since either may tell it apart."""
        lines = self.wrap(name, width)
        if len(lines) > most_lines:
            lines[most_lines - 1 :] = ["… " + lines[-1]]
        return lines

    def _pieces(self, text: str, longest: float) -> Iterator[str]:
        """Words. One too long is cut after `_` or `/`, or failing that, anywhere."""
        for word in _WORD.findall(text):
            for part in [word] if self.width(word.rstrip()) <= longest else _PART.findall(word):
                yield from [part] if self.width(part.rstrip()) <= longest else part


@cache
def _ems(character: str, bold: bool) -> float:
    if unicodedata.combining(character):
        return 0
    bare = unicodedata.normalize("NFD", character)[0]
    if bare == "i" and character != bare:
        bare = "I"  # An accent is wider than the dot.
    for ems, characters in (_BOLD if bold else _REGULAR).items():
        if bare in characters:
            return ems
    if unicodedata.east_asian_width(character) in "WF":
        return _WIDE
    return _OTHER_SMALL_LETTER if character.islower() else _OTHER
