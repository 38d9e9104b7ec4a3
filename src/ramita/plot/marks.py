"""What a picture is made of. Lengths are CSS pixels, from the top left corner."""

from dataclasses import dataclass
from typing import Literal

from ramita.plot.lettering import Font

Point = tuple[float, float]
Dashes = tuple[float, ...]
"""The lengths drawn and skipped, in turn. A solid line has none."""


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float
    height: float
    fill: str
    stroke: str | None = None
    radius: float = 0
    dashed: bool = False


@dataclass(frozen=True)
class Words:
    """One line of text."""

    x: float
    y: float
    """Of the baseline."""
    text: str
    font: Font
    colour: str
    anchor: Literal["start", "middle", "end"] = "middle"
    """The part of it that is at `x`."""
    turned: bool = False
    """Whether it runs upwards."""


@dataclass(frozen=True)
class Band:
    """A thick line: straight, then a cubic curve, then straight again."""

    points: tuple[Point, Point, Point, Point, Point, Point]
    width: float
    colour: str


@dataclass(frozen=True)
class Polyline:
    points: tuple[Point, ...]
    colour: str
    width: float = 1
    dashes: Dashes = ()


@dataclass(frozen=True)
class Polygon:
    points: tuple[Point, ...]
    fill: str


Mark = Box | Words | Band | Polyline | Polygon


def dot(x: float, y: float, radius: float, fill: str, stroke: str | None = None) -> Box:
    return Box(x - radius, y - radius, 2 * radius, 2 * radius, fill, stroke, radius)


@dataclass(frozen=True)
class Group:
    """The marks of one part, such as a card, a branch or the legend."""

    role: str
    marks: tuple[Mark, ...]
    node: int | None = None
    title: str = ""


@dataclass(frozen=True)
class Scene:
    width: float
    height: float
    title: str
    groups: tuple[Group, ...]
    """From back to front."""
