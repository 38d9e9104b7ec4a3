"""A node's card and the tag on the branch that leads to it: their words, size and marks."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ramita.explain.wording import counts_text, rate_text
from ramita.messages import _, ngettext
from ramita.plot.colours import INK, MUTED, PAPER, RULE
from ramita.plot.lettering import Font
from ramita.plot.marks import Box, Mark, Words
from ramita.plot.tree import captions
from ramita.plot.tree.folding import Shown, leaves_below
from ramita.plot.tree.shading import Shading
from ramita.tree import Tree

STRONG, PLAIN, SMALL = Font(13, bold=True), Font(13), Font(11)
_PADDING = 9
_BAR = 7
_ROUND_BAR = 5
"""The room above and below the bar."""
_NARROWEST = 64
_LINE = 150
_TAG_LINE = 110

Line = tuple[str, Font]


@dataclass(frozen=True, eq=False)
class Card:
    role: Literal["question", "leaf", "folded"]
    heading: str
    detail: str
    """Under the heading: what is asked of a column, or a leaf's rate."""
    counts: NDArray[np.int64]
    colours: list[str]
    """Of the classes."""
    number: str
    """The node's. Folded siblings have none."""
    footer: str
    fill: str
    outline: str
    title: str

    @cached_property
    def lines(self) -> list[Line]:
        font = SMALL if PLAIN.width(self.detail) > 3 * _LINE else PLAIN
        below = _lines(self.detail, font) if self.detail else []
        font = PLAIN if self.role == "folded" else STRONG
        return [*_lines(self.heading, font, max(_LINE, _widest(below))), *below]

    @cached_property
    def size(self) -> tuple[float, float]:
        width = max(_NARROWEST, SMALL.width(f"{self.number}   {self.footer}"), _widest(self.lines))
        height = _height(self.lines) + _BAR + 2 * _ROUND_BAR + SMALL.size
        return np.ceil(width) + 2 * _PADDING, height + 2 * _PADDING - 4

    def marks(self, x: float, y: float) -> Iterator[Mark]:
        width, height = self.size
        dashed = self.role == "folded"
        yield Box(x, y, width, height, self.fill, self.outline, radius=7, dashed=dashed)
        top = y + _PADDING - 2
        yield from _stacked(self.lines, x + width / 2, top)
        top += _height(self.lines) + _ROUND_BAR - 1
        yield from self._bar(x + _PADDING, top, width - 2 * _PADDING)
        baseline, colour = y + height - _PADDING + 1, MUTED if self.fill == PAPER else INK
        if self.number:
            yield Words(x + _PADDING, baseline, self.number, SMALL, colour, "start")
        yield Words(x + width - _PADDING, baseline, self.footer, SMALL, colour, "end")

    def _bar(self, x: float, y: float, width: float) -> Iterator[Box]:
        if self.fill != PAPER:  # A white rim, or a shaded card would swallow its own colour.
            yield Box(x, y, width, _BAR, PAPER, PAPER)
        for at in np.flatnonzero(self.counts):
            length = width * self.counts[at] / self.counts.sum()
            yield Box(x, y, length, _BAR, self.colours[at])
            x += length


@dataclass(frozen=True, eq=False)
class Tag:
    """A branch's answer. The root has none, and its tag has no size."""

    text: str

    @cached_property
    def lines(self) -> list[Line]:
        return _lines(self.text, SMALL, _TAG_LINE) if self.text else []

    @cached_property
    def size(self) -> tuple[float, float]:
        return (
            (np.ceil(_widest(self.lines)) + 12, _height(self.lines) + 3) if self.lines else (0, 0)
        )

    def marks(self, x: float, y: float) -> Iterator[Mark]:
        yield Box(x, y, *self.size, PAPER, RULE, radius=8)
        yield from _stacked(self.lines, x + self.size[0] / 2, y + 1)


def card_for(tree: Tree, shown: Shown, shading: Shading) -> Card:
    node, nodes = shown.node, [shown.node, *shown.others]
    counts = tree.counts[nodes].sum(axis=0)
    detail, footer, fill = "", captions.rows_caption(counts.sum()), PAPER
    role: Literal["question", "leaf", "folded"]
    if shown.children:
        role, outline = "question", RULE
        heading, detail = _question_words(tree, node)
    elif tree.is_leaf(node) and not shown.others:
        role, heading = "leaf", captions.decision_caption(tree, node)
        fill, outline = shading.fill(node), shading.answer_colour(node)
        if shading.rates is None:
            footer = _("{some:,} of {rows:,}", some=counts[tree.decisions[node]], rows=counts.sum())
        else:
            detail = rate_text(tree, shading.rates[node])
    else:
        leaves = sum(leaves_below(tree, each) for each in nodes)
        role, heading, outline = "folded", _("… {leaves:,} leaves", leaves=leaves), MUTED
    title, number = counts_text(tree.classes, counts.tolist()), ""
    if not shown.others:
        title, number = _("Node {node}. {counts}", node=node, counts=title), f"#{node}"
    return Card(
        role, heading, detail, counts, shading.colours, number, footer, fill, outline, title
    )


def tag_for(tree: Tree, shown: Shown) -> Tag:
    if shown.others:
        answer: str = ngettext("{n:,} other answer", "{n:,} other answers", len(shown.others) + 1)
    elif shown.branch is None:
        return Tag("")
    else:
        question = tree.question(int(tree.shape.parent[shown.node]))
        answer = captions.answer_caption(question, shown.branch)
    return Tag(answer)


def _question_words(tree: Tree, node: int) -> tuple[str, str]:
    """The column's name, and what is asked of it."""
    question = tree.question(node)
    name, text = question.column.name, captions.question_caption(question)
    return (name, text.removeprefix(name).strip()) if text.startswith(name) else (text, "")


def _lines(text: str, font: Font, width: float = _LINE) -> list[Line]:
    # A long text gets longer lines, so that its card stays about twice as wide as it is tall.
    width = max(width, (2 * font.width(text) * font.line_height) ** 0.5)
    return [(line, font) for line in font.wrap(text, width)]


def _widest(lines: list[Line]) -> float:
    return max((font.width(text) for text, font in lines), default=0)


def _height(lines: list[Line]) -> float:
    return sum(font.line_height for _text, font in lines)


def _stacked(lines: list[Line], centre: float, top: float) -> Iterator[Words]:
    for text, font in lines:
        yield Words(centre, top + font.size, text, font, INK)
        top += font.line_height
