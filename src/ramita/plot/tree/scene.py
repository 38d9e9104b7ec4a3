r"""The whole picture as marks: the legend, then the branches, then the cards on top of them.

A small tree grows downwards. One that would be too wide for a page grows to the right, where a
leaf needs only its height. The geometry is the same, in terms of `across` and `along`:

    along ↓    card        each depth has a strip for tags and a strip for cards,
              /    \       and between two depths is a gap for the branches to bend in,
            tag    tag     so a branch never passes behind another node
            card   card
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ramita.messages import _, number
from ramita.plot.colours import RULE, rate_shade
from ramita.plot.legend import LegendEntry, legend, swatch
from ramita.plot.marks import Band, Box, Group, Mark, Point, Scene
from ramita.plot.tree.cards import PLAIN, STRONG, Card, Tag, card_for, tag_for
from ramita.plot.tree.folding import Shown, fold
from ramita.plot.tree.placing import centres
from ramita.plot.tree.shading import Shading
from ramita.tree import Tree

_PAGE = 1250
_MARGIN = 12
_WIDEST_BAND, _THINNEST_BAND = 38, 1.5
_UNDER_TAG = 6
_NARROWEST_LEGEND = 300
_RAMP_STEPS, _RAMP_STEP = 5, 10


def scene_of(tree: Tree, node: int, most_leaves: int) -> Scene:
    root, shading = fold(tree, node, most_leaves), Shading.of(tree)
    cards = {shown: card_for(tree, shown, shading) for shown in root.walk()}
    return laid_out(tree, root, cards, shading)


def laid_out(tree: Tree, root: Shown, cards: dict[Shown, Card], shading: Shading) -> Scene:
    tags = {shown: tag_for(tree, shown) for shown in cards}
    depths = {
        shown: int(tree.shape.depths[shown.node] - tree.shape.depths[root.node]) for shown in cards
    }
    layout, sideways = (
        _Layout(root, cards, tags, depths, shading, turned) for turned in (False, True)
    )
    if layout.size[0] > max(_PAGE, sideways.size[0]):
        layout = sideways
    entries = _legend_entries(tree, shading)
    room = min(max(layout.size[0], _NARROWEST_LEGEND), _PAGE / 2)
    legend_width, legend_height = legend(entries, room)[1]
    width = max(layout.size[0], legend_width) + 2 * _MARGIN
    corner = (width - layout.size[0]) / 2, legend_height + 2 * _MARGIN + 2
    # Over the root, which is where a reader who must scroll starts.
    left = np.clip(
        corner[0] + layout.root_x - legend_width / 2, _MARGIN, width - _MARGIN - legend_width
    )
    key = Group("legend", legend(entries, room, (round(left), _MARGIN))[0])
    title = _("The tree for {target}", target=tree.target)
    height = corner[1] + layout.size[1] + _MARGIN
    return Scene(np.ceil(width), np.ceil(height), title, (key, *layout.groups(corner)))


@dataclass(frozen=True, eq=False)
class _Layout:
    root: Shown
    cards: dict[Shown, Card]
    tags: dict[Shown, Tag]
    depths: dict[Shown, int]
    shading: Shading
    sideways: bool

    @cached_property
    def size(self) -> Point:
        across = max(self._centres[shown] + self._breadth(shown) / 2 for shown in self.cards)
        return self._turn((across, self._strips[-1][-1]))

    @property
    def root_x(self) -> float:
        return self._turn((self._centres[self.root], 0))[0]

    def groups(self, corner: Point) -> Iterator[Group]:
        for shown in self.cards:
            yield from self._branches(shown, corner)
        for shown, card in self.cards.items():
            marks = card.marks(*self._corner(shown, card.size, self._start(shown), corner))
            yield Group(card.role, tuple(marks), None if shown.others else shown.node, card.title)

    def _turn(self, pair: Point) -> Point:
        """(x, y) to (across, along), or back."""
        return (pair[1], pair[0]) if self.sideways else pair

    def _breadth(self, shown: Shown) -> float:
        return max(self._turn(part[shown].size)[0] for part in (self.cards, self.tags))

    @cached_property
    def _centres(self) -> dict[Shown, float]:
        breadths = {shown: self._breadth(shown) for shown in self.cards}
        return centres(self.root, breadths, gap=8 if self.sideways else 14)

    @cached_property
    def _strips(self) -> list[tuple[float, float, float]]:
        """For each depth, where its tags start, and where its cards start and end."""
        lengths = np.zeros((max(self.depths.values()) + 1, 3))
        for shown, depth in self.depths.items():
            reach = max(
                (abs(self._centres[c] - self._centres[shown]) for c in shown.children), default=0
            )
            sizes = (self._turn(part[shown].size)[1] for part in (self.tags, self.cards))
            lengths[depth] = np.maximum(lengths[depth], [*sizes, reach])
        strips, end = [], -float(_UNDER_TAG)
        for tag, card, reach in lengths:
            start = end + tag + _UNDER_TAG
            strips.append((end, start, start + card))
            # A branch that goes far aside needs a longer bend, or it would kink.
            end = start + card + round(min(22 + reach / 9, 70))
        return strips

    def _start(self, shown: Shown) -> float:
        return self._strips[self.depths[shown]][1]

    def _point(self, across: float, along: float, corner: Point) -> Point:
        x, y = self._turn((across, along))
        return corner[0] + x, corner[1] + y

    def _corner(self, shown: Shown, size: Point, along: float, corner: Point) -> Point:
        return self._point(round(self._centres[shown] - self._turn(size)[0] / 2), along, corner)

    def _branches(self, parent: Shown, corner: Point) -> Iterator[Group]:
        """They leave side by side, as wide as their share of the rows."""
        rows = np.array([self.cards[child].counts.sum() for child in parent.children])
        widths = _WIDEST_BAND * rows / max(self.cards[self.root].counts.sum(), 1)
        exits = self._centres[parent] + np.cumsum(widths) - widths / 2 - widths.sum() / 2
        _tags, start, bend_from = self._strips[self.depths[parent]]
        for child, width, leaves_at in zip(parent.children, widths, exits, strict=True):
            bend_to, end, _end = self._strips[self.depths[child]]
            middle, centre, tag = (bend_from + bend_to) / 2, self._centres[child], self.tags[child]
            a, b, c = (self._point(leaves_at, at, corner) for at in (start + 9, bend_from, middle))
            d, e, f = (self._point(centre, at, corner) for at in (middle, bend_to, end + 9))
            colour = RULE if child.others else self.shading.branch_colour(child.node)
            band = Band((a, b, c, d, e, f), max(width, _THINNEST_BAND), colour)
            along = end - _UNDER_TAG - self._turn(tag.size)[1]
            marks = tag.marks(*self._corner(child, tag.size, along, corner))
            yield Group("branch", (band, *marks), child.node)


def _legend_entries(tree: Tree, shading: Shading) -> list[LegendEntry]:
    """The target's name, a swatch for each class, and what the leaves' shades mean."""
    classes = zip(tree.classes, shading.colours, strict=True)
    entries = [LegendEntry(tree.target, STRONG)]
    entries += [swatch(str(label), PLAIN, colour) for label, colour in classes]
    if shading.rates is None:
        return entries

    def ramp(x: float, y: float) -> Iterator[Mark]:
        for step in range(_RAMP_STEPS):
            shade = rate_shade(step / (_RAMP_STEPS - 1))
            yield Box(x + step * _RAMP_STEP, y - 5, _RAMP_STEP, 10, shade, RULE)

    low, high, label = number(0, ".0%"), number(shading.top, ".0%"), str(tree.method.positive)
    text = _("{low} to {high} “{label}”", low=low, high=high, label=label)
    return [*entries, LegendEntry(text, PLAIN, _RAMP_STEPS * _RAMP_STEP, ramp)]
