"""The tree's picture part-way through its growth, laid out as it will be at the end."""

from dataclasses import replace

from ramita.plot.colours import MUTED, PAPER, VIOLET, tint
from ramita.plot.lettering import Font
from ramita.plot.marks import Box, Group, Scene, Words
from ramita.plot.tree.folding import MOST_LEAVES
from ramita.plot.tree.scene import scene_of
from ramita.tree import Tree

_HALO = 5


def scene_up_to(tree: Tree, node: int) -> Scene:
    """The nodes up to `node`, which is marked, and an empty card at the end of each open branch."""
    scene = scene_of(tree, 0, MOST_LEAVES)
    groups = []
    for group in scene.groups:
        if group.node is None or group.node < node:
            groups.append(group)
        elif group.role == "branch":
            groups += [group] if tree.shape.parent[group.node] <= node else []
        elif group.node == node:
            groups.append(replace(group, marks=(_halo(_outline(group)), *group.marks)))
        elif tree.shape.parent[group.node] <= node:
            groups.append(_still_to_do(group))
    return replace(scene, groups=tuple(groups))


def _outline(card: Group) -> Box:
    return next(mark for mark in card.marks if isinstance(mark, Box))


def _halo(box: Box) -> Box:
    width, height = box.width + 2 * _HALO, box.height + 2 * _HALO
    corner = box.x - _HALO, box.y - _HALO
    return Box(*corner, width, height, tint(VIOLET, 0.45), VIOLET, box.radius + _HALO)


def _still_to_do(card: Group) -> Group:
    box = replace(_outline(card), fill=PAPER, stroke=MUTED, dashed=True)
    mark = Words(box.x + box.width / 2, box.y + box.height / 2 + 7, "?", Font(20), MUTED)
    return Group("waiting", (box, mark), card.node)
