"""A chart on matplotlib's axes. Its look is set on them alone: the settings are the user's."""

from collections.abc import Iterable
from typing import Any, assert_never

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis

from ramita.messages.escaping import legible
from ramita.plot.artists import families, line_style
from ramita.plot.charts.kinds import BarChart, Chart, LineChart, MatrixChart, Series
from ramita.plot.charts.scenes import NAME_WIDTH
from ramita.plot.colours import FAINT, INK, MUTED, PAPER, RULE, VIOLET
from ramita.plot.lettering import Font

_TEXT = Font(10)
_INCHES = (5.2, 3.9)


def draw(chart: Chart, ax: Axes | None) -> Axes:
    ax = ax or _new_axes(chart)
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(RULE)
    ax.spines[:].set_zorder(1)
    ax.tick_params(which="both", length=0, pad=6)
    match chart:
        case LineChart():
            _draw_lines(chart, ax)
        case BarChart():
            _draw_bars(chart, ax)
        case MatrixChart():
            _draw_matrix(chart, ax)
        case _:
            assert_never(chart)
    return ax


def _new_axes(chart: Chart) -> Axes:
    from matplotlib import pyplot  # Here, since it starts a window system.

    width, height = _INCHES
    if isinstance(chart, BarChart):
        height = 0.8 + sum(0.12 + 0.17 * len(_name_lines(bar.name)) for bar in chart.bars)
    elif isinstance(chart, MatrixChart):
        width, height = (max(side, 0.3 * len(chart.labels) + 1.5) for side in _INCHES)
    return pyplot.subplots(figsize=(width, height), layout="constrained")[1]


def _draw_lines(chart: LineChart, ax: Axes) -> None:
    for series in chart.series:
        _draw_series(series, ax)
    for patch in chart.patches:
        ax.fill_between(patch.x, *patch.y, fc=patch.fill, ec=patch.stroke, zorder=1)
    if area := chart.area:
        ax.fill_between(area.x, area.low, area.high, fc=area.colour, label=area.label, zorder=0)
    ax.set_xscale("log" if chart.x.log else "linear")
    ax.minorticks_off()
    for axis, scale in ((ax.xaxis, chart.x), (ax.yaxis, chart.y)):
        places, texts = [at for at, _text in scale.ticks], [text for _at, text in scale.ticks]
        axis.set_ticks(places, texts, **_as_text(color=MUTED))
    ax.set(xlim=(chart.x.low, chart.x.high), ylim=(chart.y.low, chart.y.high), axisbelow=True)
    ax.grid(color=FAINT)
    _name_axes(ax, chart.x.name, chart.y.name)
    place: dict[str, Any] = {"loc": chart.free_corner}
    if chart.free_corner is None:  # Above the axes, it can't hide a line.
        place = {"loc": "lower left", "bbox_to_anchor": (0, 1), "ncols": 2, "borderaxespad": 0.2}
    font = {"family": families(), "size": _TEXT.size - 1}
    legend = ax.legend(**place, prop=font, labelcolor=INK, edgecolor="none", framealpha=0.85)
    for text in legend.get_texts():
        text.set(text=legible(text.get_text()), parse_math=False, usetex=False)


def _draw_series(series: Series, ax: Axes) -> None:
    style = line_style(series.dashes, series.width) if series.width else "none"
    (line,) = ax.plot(series.x, series.y, color=series.colour, label=series.label, clip_on=False)
    line.set(linewidth=series.width, linestyle=style)
    if series.dots:
        marker = "s" if series.marker == "square" else "o"
        line.set(marker=marker, markersize=2 * series.dots, markeredgecolor=PAPER)
    if series.marker == "ring":
        line.set(markerfacecolor="none", markeredgecolor=series.colour)


def _draw_bars(chart: BarChart, ax: Axes) -> None:
    values = [bar.value for bar in chart.bars]
    bars = ax.barh(range(len(values)), values, height=0.55, color=VIOLET)
    ax.bar_label(bars, [bar.text for bar in chart.bars], padding=4, **_as_text())
    _name_ticks(ax.yaxis, (bar.name for bar in chart.bars))
    ax.set(xticks=[], xlim=(0, 1.2 * chart.longest), ylim=(len(values) - 0.5, -0.6))
    ax.spines["bottom"].set_visible(False)
    _name_axes(ax, chart.measure, "")


def _draw_matrix(chart: MatrixChart, ax: Axes) -> None:
    classes = len(chart.colours)
    pixels = np.frombuffer(bytes.fromhex("".join(c[1:] for c in chart.colours.flat)), np.uint8)
    ax.imshow(pixels.reshape(classes, classes, 3), interpolation="none", aspect="auto")
    ax.xaxis.set(ticks_position="top", label_position="top")
    _name_axes(ax, chart.x_name, chart.y_name)
    width, height = (72 * side / ax.figure.dpi / classes for side in ax.bbox.size)
    longest = max((len(text) for row in chart.texts for text in row), default=1)
    size = min(_TEXT.size + 2, 0.6 * height, 1.2 * width / longest)
    for row, texts in enumerate(chart.texts):
        for column, text in enumerate(texts):
            if text:
                ax.text(column, row, text, **_as_text(size=size, ha="center", va="center"))
    widest = max(
        (_TEXT.width(line) for name in chart.labels for line in _name_lines(name)), default=0
    )
    small = min(_TEXT.size, 0.8 * height)
    _name_ticks(ax.yaxis, chart.labels, size=small)
    _name_ticks(ax.xaxis, chart.labels, size=small, rotation=90 if widest > width else 0)


def _as_text(**style: Any) -> dict[str, Any]:
    """The keywords for any text. With them, a name such as `$a_b$` is not taken for a formula."""
    plain = {"parse_math": False, "usetex": False}
    return {"family": families(), "size": _TEXT.size, "color": INK} | plain | style


def _name_axes(ax: Axes, x: str, y: str) -> None:
    ax.set_xlabel("\n".join(_TEXT.wrap(x, 280)), labelpad=7, **_as_text())
    ax.set_ylabel("\n".join(_TEXT.wrap(y, 210)), labelpad=7, **_as_text())


def _name_ticks(axis: Axis, names: Iterable[str], **style: Any) -> None:
    """A name at 0, 1, 2…"""
    labels = ["\n".join(_name_lines(name)) for name in names]
    axis.set_ticks(range(len(labels)), labels, **_as_text(**style))


def _name_lines(name: str) -> list[str]:
    return _TEXT.shortened(name, NAME_WIDTH)
