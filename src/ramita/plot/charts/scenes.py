"""A chart laid out as marks."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import assert_never

import numpy as np
from numpy.typing import ArrayLike

from ramita.plot.charts.kinds import Area, BarChart, Chart, LineChart, MatrixChart, Patch, Series
from ramita.plot.colours import FAINT, INK, MUTED, PAPER, RULE, VIOLET, tint
from ramita.plot.legend import LegendEntry, legend, swatch
from ramita.plot.lettering import Font
from ramita.plot.marks import Box, Group, Mark, Point, Polygon, Polyline, Scene, Words, dot

TEXT = Font(12)
NAME_WIDTH = 130
_WIDTH, _FRAME_HEIGHT = 400, 230
_MARGIN = 8
_BAR = 14
_LINE_KEY = 22
_ROOMIEST_CELL, _MATRIX = 90, 480


def chart_scene(chart: Chart, title: str) -> Scene:
    """`title` is not drawn: a page or a paper has its own caption."""
    match chart:
        case LineChart():
            size, groups = _lines(chart)
        case BarChart():
            size, groups = _bars(chart)
        case MatrixChart():
            size, groups = _matrix(chart)
        case _:
            assert_never(chart)
    return Scene(np.ceil(size[0]), np.ceil(size[1]), title, tuple(groups))


@dataclass(frozen=True)
class _Frame:
    """Where a line chart's data go."""

    chart: LineChart
    box: Box

    def across(self, x: ArrayLike) -> list[float]:
        return list(self.box.x + self.box.width * self.chart.x.shares(x))

    def down(self, y: ArrayLike) -> list[float]:
        return list(self.box.y + self.box.height * (1 - self.chart.y.shares(y)))

    def points(self, x: ArrayLike, y: ArrayLike) -> list[Point]:
        return list(zip(self.across(x), self.down(y), strict=True))

    def area(self, area: Area) -> Polygon:
        outline = self.points(area.x, area.high) + self.points(area.x, area.low)[::-1]
        return Polygon(tuple(point for point in outline if not np.isnan(point[1])), area.colour)

    def patch(self, patch: Patch) -> Box:
        (left, bottom), (right, top) = self.points(patch.x, patch.y)
        return Box(left, top, right - left, bottom - top, patch.fill, patch.stroke)

    def axes(self) -> Iterator[Mark]:
        left, top = self.box.x, self.box.y
        right, bottom = left + self.box.width, top + self.box.height
        for value, text in self.chart.x.ticks:
            (x,) = self.across(value)
            yield Polyline(((x, top), (x, bottom)), FAINT)
            half = TEXT.width(text) / 2
            yield Words(min(x, _WIDTH - half), bottom + TEXT.size + 6, text, TEXT, MUTED)
        for value, text in self.chart.y.ticks:
            (y,) = self.down(value)
            yield Polyline(((left, y), (right, y)), FAINT)
            yield Words(left - 7, y + 4, text, TEXT, MUTED, "end")
        yield Polyline(((left, top), (left, bottom), (right, bottom)), RULE)


def _lines(chart: LineChart) -> tuple[Point, list[Group]]:
    y_name = TEXT.wrap(chart.y.name, _FRAME_HEIGHT)
    tick_width = max((TEXT.width(text) for _value, text in chart.y.ticks), default=0)
    left = round(_MARGIN + len(y_name) * TEXT.line_height + tick_width + 10)
    box = Box(left, _MARGIN + 2, _WIDTH - left - 2.5 * _MARGIN, _FRAME_HEIGHT, PAPER)
    frame = _Frame(chart, box)
    marks: list[Mark] = [frame.area(chart.area)] if chart.area else []
    marks += [*frame.axes(), *map(frame.patch, chart.patches)]
    for at, line in enumerate(y_name):
        x = _MARGIN / 2 + TEXT.size + at * TEXT.line_height
        marks.append(Words(x, box.y + box.height / 2, line, TEXT, INK, turned=True))
    for series in chart.series:
        marks += _series_marks(series, frame.points(series.x, series.y))
    x_name = TEXT.wrap(chart.x.name, box.width)
    below = box.y + box.height + 2 * TEXT.size
    marks += _stacked(x_name, left + box.width / 2, below)
    below += len(x_name) * TEXT.line_height + _MARGIN
    key, (_width, height) = legend(_entries(chart), _WIDTH - left, (left, below))
    groups = [Group("frame", (box,)), Group("data", tuple(marks)), Group("legend", key)]
    return (max(_WIDTH, left + _width), below + height + _MARGIN), groups


def _series_marks(series: Series, points: list[Point]) -> Iterator[Mark]:
    runs: list[list[Point]] = [[]]
    for x, y in points:
        if np.isnan(y):
            runs.append([])
        else:
            runs[-1].append((x, y))
    for run in runs:
        if series.width and len(run) > 1:
            yield Polyline(tuple(run), series.colour, series.width, series.dashes)
        if series.dots:
            yield from (_dot(series, x, y) for x, y in run)


def _dot(series: Series, x: float, y: float) -> Box:
    match series.marker:
        case "disc":
            return dot(x, y, series.dots, series.colour, PAPER)
        case "square":  # Of the same area.
            return replace(dot(x, y, 0.89 * series.dots, series.colour, PAPER), radius=0)
        case "ring":
            return dot(x, y, series.dots, "none", series.colour)
        case _:
            assert_never(series.marker)


def _entries(chart: LineChart) -> list[LegendEntry]:
    def entry(series: Series, label: str) -> LegendEntry:
        width = _LINE_KEY if series.width else 2 * series.dots

        def key(x: float, y: float) -> Iterator[Mark]:
            if series.width:
                yield Polyline(((x, y), (x + width, y)), series.colour, series.width, series.dashes)
            if series.dots:
                yield _dot(series, x + width / 2, y)

        return LegendEntry(label, TEXT, width, key)

    entries = [entry(series, series.label) for series in chart.series if series.label]
    if chart.area and chart.area.label:
        entries.append(swatch(chart.area.label, TEXT, chart.area.colour))
    return entries


def _bars(chart: BarChart) -> tuple[Point, list[Group]]:
    names = [TEXT.shortened(bar.name, NAME_WIDTH) for bar in chart.bars]
    left = _MARGIN + max((TEXT.width(line) for name in names for line in name), default=0) + 8
    room = _WIDTH - left - max((TEXT.width(bar.text) for bar in chart.bars), default=0) - 14
    marks: list[Mark] = []
    top = float(_MARGIN)
    for bar, name in zip(chart.bars, names, strict=True):
        height = len(name) * TEXT.line_height + 10
        middle = top + height / 2
        low, high, end = (
            left + room * max(value, 0) / chart.longest
            for value in (*(bar.interval or (bar.value, bar.value)), bar.value)
        )
        fill = tint(VIOLET, 0.4) if bar.interval else VIOLET
        marks.append(Box(left, middle - _BAR / 2, end - left, _BAR, fill))
        if bar.interval:
            marks.append(Polyline(((low, middle), (high, middle)), VIOLET, 2))
        marks.append(Words(high + 6, middle + 4, bar.text, TEXT, INK, "start"))
        for at, line in enumerate(name):
            baseline = top + 4 + TEXT.size + at * TEXT.line_height
            marks.append(Words(left - 8, baseline, line, TEXT, INK, "end"))
        top += height
    marks.append(Polyline(((left, _MARGIN), (left, top)), RULE))
    measure = TEXT.wrap(chart.measure, _WIDTH - left)
    marks += _stacked(measure, (left + _WIDTH) / 2, top + 4, MUTED)
    return (_WIDTH, top + 12 + len(measure) * TEXT.line_height), [Group("data", tuple(marks))]


def _matrix(chart: MatrixChart) -> tuple[Point, list[Group]]:
    """As on the page: actual classes down the side, and predicted ones along the top."""
    classes = len(chart.colours)
    cell = min(_ROOMIEST_CELL, _MATRIX / classes)
    font = Font(min(TEXT.size, 0.8 * cell))
    most_lines = max(1, min(3, int(cell // TEXT.line_height)))
    names = [font.shortened(label, _ROOMIEST_CELL, most_lines) for label in chart.labels]
    widest = max((font.width(line) for name in names for line in name), default=0)
    turned = widest > cell
    left = 2 * _MARGIN + TEXT.line_height + widest
    deepest = max(map(len, names), default=0) * font.line_height
    top = 2 * _MARGIN + TEXT.line_height + (widest if turned else deepest)
    side = classes * cell
    marks: list[Mark] = [
        Box(left, top, side, side, PAPER, FAINT),
        Words(left + side / 2, _MARGIN + TEXT.size, chart.x_name, TEXT, MUTED),
        Words(_MARGIN + TEXT.size, top + side / 2, chart.y_name, TEXT, MUTED, turned=True),
    ]
    for row, column in np.argwhere(chart.colours != PAPER).tolist():
        marks.append(
            Box(left + column * cell, top + row * cell, cell, cell, chart.colours[row, column])
        )
    longest = max((len(text) for row in chart.texts for text in row), default=1)
    for row, texts in enumerate(chart.texts):
        for column, text in enumerate(texts):
            digits = Font(min(16, 0.6 * cell, 1.5 * cell / longest), bold=row == column)
            x, y = left + (column + 0.5) * cell, top + (row + 0.5) * cell + 0.35 * digits.size
            marks += [Words(x, y, text, digits, INK)] if text else []
    for at, name in enumerate(names):
        for place, line in enumerate(name):
            along = (at + 0.5) * cell + (place - len(name) / 2) * font.line_height + font.size
            marks.append(Words(left - 5, top + along, line, font, INK, "end"))
            if turned:
                marks.append(Words(left + along, top - 5, line, font, INK, "start", turned=True))
            else:
                y = top - 6 - (len(name) - 1 - place) * font.line_height
                marks.append(Words(left + (at + 0.5) * cell, y, line, font, INK))
    return (left + side + _MARGIN, top + side + _MARGIN), [Group("data", tuple(marks))]


def _stacked(lines: list[str], centre: float, top: float, colour: str = INK) -> Iterator[Words]:
    for at, line in enumerate(lines):
        yield Words(centre, top + TEXT.size + at * TEXT.line_height, line, TEXT, colour)
