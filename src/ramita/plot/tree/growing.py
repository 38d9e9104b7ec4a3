"""The tree's picture part-way through its growth, which goes in the order of its nodes."""

from collections.abc import Container
from dataclasses import replace

from ramita.plot.colours import MUTED, PAPER, VIOLET, tint
from ramita.plot.marks import Box, Group, Scene
from ramita.plot.tree.captions import rows_caption
from ramita.plot.tree.cards import card_for
from ramita.plot.tree.folding import Shown, shown_branches
from ramita.plot.tree.scene import laid_out
from ramita.plot.tree.shading import Shading
from ramita.tree import Tree

_MOST_NODES_OPEN, _MOST_BRANCHES = 15, 12
_HALO = 5


def scene_up_to(tree: Tree, node: int) -> Scene:
    """`node` is marked. A branch that is still to grow ends in its rows and a question mark."""
    on_the_way = {node, *(parent for parent, _branch in tree.path(node))}
    # Later on, the finished branches are folded, so that the one in hand can still be read.
    root = _opening(tree, range(node + 1) if node < _MOST_NODES_OPEN else on_the_way)
    shading = Shading.of(tree)
    cards = {shown: card_for(tree, shown, shading) for shown in root.walk()}
    for shown, card in cards.items():
        if shown.node > node:
            rows = rows_caption(card.counts.sum())
            blank = replace(card, role="folded", fill=PAPER, outline=MUTED)
            cards[shown] = replace(blank, heading="?", detail="", footer=rows)
    scene = laid_out(tree, root, cards, shading)
    groups = (_marked(g) if g.node == node and g.role != "branch" else g for g in scene.groups)
    return replace(scene, groups=tuple(groups))


def _opening(tree: Tree, opened: Container[int]) -> Shown:
    root = Shown(0)
    for shown in root.walk():  # It looks at a node's children only after giving the node.
        if shown.node in opened and not shown.others:
            shown.children = shown_branches(tree, shown.node, _MOST_BRANCHES)
    return root


def _marked(card: Group) -> Group:
    box = next(mark for mark in card.marks if isinstance(mark, Box))
    width, height = box.width + 2 * _HALO, box.height + 2 * _HALO
    corner = box.x - _HALO, box.y - _HALO
    halo = Box(*corner, width, height, tint(VIOLET, 0.45), VIOLET, box.radius + _HALO)
    return replace(card, marks=(halo, *card.marks))
