"""A legend: entries that flow like words, each a small key and its text."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from ramita.plot.colours import INK
from ramita.plot.lettering import Font
from ramita.plot.marks import Box, Mark, Point, Words

_SWATCH = 11
_LONGEST_LINE = 300


@dataclass(frozen=True)
class LegendEntry:
    text: str
    font: Font
    key_width: float = 0
    key: Callable[[float, float], Iterable[Mark]] = lambda _x, _y: ()
    """Its marks, given their left end and their middle's height."""


def swatch(text: str, font: Font, colour: str) -> LegendEntry:
    def key(x: float, y: float) -> list[Mark]:
        return [Box(x, y - _SWATCH / 2, _SWATCH, _SWATCH, colour, radius=2)]

    return LegendEntry(text, font, _SWATCH, key)


def legend(
    entries: Sequence[LegendEntry], room: float, corner: Point = (0, 0)
) -> tuple[tuple[Mark, ...], Point]:
    """The marks, in lines of width `room` from `corner`, and their size."""
    marks: list[Mark] = []
    x = top = bottom = widest = 0.0
    for entry in entries:
        font, lines = entry.font, entry.font.wrap(entry.text, _LONGEST_LINE)
        indent = entry.key_width and entry.key_width + 5
        width = indent + max(map(font.width, lines))
        if x and x + width > room:
            x, top = 0, bottom + 3
        left, first = corner[0] + x, corner[1] + top + font.size
        marks += entry.key(left, first - 0.35 * font.size)
        for at, line in enumerate(lines):
            marks.append(
                Words(left + indent, first + at * font.line_height, line, font, INK, "start")
            )
        bottom, widest = max(bottom, top + len(lines) * font.line_height), max(widest, x + width)
        x += width + 14
    return tuple(marks), (widest, bottom)
