"""A scene as PNG or PDF, through matplotlib. Only this module and `axes` load it."""

import io
import warnings
from functools import cache
from typing import Literal, assert_never

import matplotlib.style
from matplotlib import font_manager, patches
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

from ramita.plot.colours import PAPER
from ramita.plot.marks import Band, Box, Dashes, Mark, Polygon, Polyline, Scene, Words

_POINTS_PER_INCH = 72
"""One of the scene's pixels is drawn as a point, the unit of matplotlib's fonts and lines."""
_MOST_PIXELS = 40e6
_BAND = [Path.MOVETO, Path.LINETO, Path.CURVE4, Path.CURVE4, Path.CURVE4, Path.LINETO]
_ALIGNMENTS = {"start": "left", "middle": "center", "end": "right"}
_LATIN = ("Arial", "Liberation Sans", "Helvetica", "DejaVu Sans")
_OTHER_SCRIPTS = ("Noto Sans CJK JP", "Microsoft YaHei", "Hiragino Sans", "Arial Unicode MS")
# Journals refuse matplotlib's default of Type 3 fonts; 42 is TrueType.
_SETTINGS = {"text.hinting": "no_hinting", "pdf.fonttype": 42}


@cache
def families() -> list[str]:
    """The fonts to draw with, in order of preference, of those that are installed."""
    installed = set(font_manager.get_font_names())
    return [name for name in (*_LATIN, *_OTHER_SCRIPTS) if name in installed]


def drawn(scene: Scene, kind: Literal["png", "pdf"], sharpness: float = 2) -> bytes:
    """`sharpness` is a PNG's pixels along each of the scene's."""
    scale = min(sharpness, (_MOST_PIXELS / (scene.width * scene.height)) ** 0.5)
    inches = scene.width / _POINTS_PER_INCH, scene.height / _POINTS_PER_INCH
    file = io.BytesIO()
    with matplotlib.style.context(["default", _SETTINGS]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")  # It is drawn as a box.
        figure = Figure(inches, _POINTS_PER_INCH * scale, facecolor=PAPER)
        downwards = Affine2D().scale(1 / scene.width, -1 / scene.height).translate(0, 1)
        for mark in (mark for group in scene.groups for mark in group.marks):
            figure.add_artist(_artist(mark)).set(transform=downwards + figure.transFigure, zorder=1)
        # With no date, the same chart gives the same bytes.
        figure.savefig(file, format=kind, metadata={"CreationDate": None})
    return file.getvalue()


def line_style(dashes: Dashes, width: float) -> tuple[float, Dashes] | Literal["solid"]:
    """matplotlib measures dashes in widths of the line."""
    return (0, tuple(length / width for length in dashes)) if dashes else "solid"


def _artist(mark: Mark) -> Artist:
    match mark:
        case Box(x, y, width, height, fill, stroke, radius, dashed):
            corners = patches.BoxStyle.Round(pad=0, rounding_size=radius)
            box = patches.FancyBboxPatch((x, y), width, height, corners)
            box.set(fc=fill, ec=stroke or "none", ls=line_style((4, 3) * dashed, 1))
            return box
        case Words():
            return _text(mark)
        case Band(points, width, colour):
            course = Path(points, _BAND)
            return patches.PathPatch(course, fill=False, ec=colour, lw=width, capstyle="butt")
        case Polyline(points, colour, width, dashes):
            line = patches.PathPatch(Path(points), fill=False, ec=colour, lw=width)
            line.set(linestyle=line_style(dashes, width), joinstyle="round")
            return line
        case Polygon(points, fill):
            return patches.Polygon(points, fc=fill, ec="none")
        case _:
            assert_never(mark)


def _text(words: Words) -> Text:
    weight = "bold" if words.font.bold else "normal"
    text = Text(words.x, words.y, words.text, color=words.colour, size=words.font.size)
    text.set(family=families(), weight=weight, ha=_ALIGNMENTS[words.anchor], parse_math=False)
    text.set(rotation=90 * words.turned, rotation_mode="anchor")
    # Without Arial or its like, the font is matplotlib's own, which is wider than the room left.
    needed = text_to_path.get_text_width_height_descent(
        words.text, text.get_fontproperties(), False
    )
    room = words.font.width(words.text)
    if needed[0] > 1.02 * room:
        text.set_fontsize(words.font.size * room / needed[0])
    return text
