"""The tree's part of a page: its picture, its rules, and what the script needs to walk it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from ramita.explain import Worksheets, rules_of
from ramita.plot.svg import as_svg
from ramita.plot.tree import captions
from ramita.plot.tree.cards import Card, card_for, tag_for
from ramita.plot.tree.folding import MOST_LEAVES, fold
from ramita.plot.tree.scene import scene_of
from ramita.plot.tree.shading import Shading
from ramita.report.html.walk import walk_of
from ramita.report.html.worksheets import NodeSheet, sheet_for
from ramita.tree import Tree

_READABLE_ON_A_PHONE = 480
_MOST_SHEETS = 200


@dataclass(frozen=True)
class Picture:
    svg: Markup
    width: float
    height: float
    nodes: list[int]
    """Those that it shows."""

    @property
    def narrow(self) -> bool:
        """Whether it can still be read when a phone shows it whole."""
        return self.width <= _READABLE_ON_A_PHONE


@dataclass(frozen=True)
class ListedNode:
    """A card as a line of an indented list, which a phone has room for."""

    node: int | None
    depth: int
    answer: str
    """Of the branch that leads to it."""
    card: Card


@dataclass(frozen=True)
class RuleRow:
    leaf: int
    conditions: list[str]
    rows: int
    precision: float | None


@dataclass(frozen=True)
class TreePart:
    model: Tree
    remarks: Sequence[object]
    picture: Picture
    listed: list[ListedNode]
    shading: Shading
    sheets: list[NodeSheet]
    rules: list[RuleRow]
    """Of a large tree, those that cover most rows."""
    walk: dict[str, object]

    @property
    def folded(self) -> bool:
        return len(self.picture.nodes) < self.model.n_nodes

    def decision(self, node: int) -> str:
        return captions.decision_caption(self.model, node)


def tree_part(tree: Tree, worksheets: Worksheets | None, remarks: Sequence[object]) -> TreePart:
    picture, shading = picture_of(tree, linked=True), Shading.of(tree)
    busiest = np.argsort(-tree.counts.sum(axis=1), kind="stable")[:_MOST_SHEETS]
    explained = {*picture.nodes, *busiest.tolist()}
    return TreePart(
        model=tree,
        remarks=remarks,
        picture=picture,
        listed=[] if picture.narrow else _listed(tree, shading),
        shading=shading,
        sheets=[sheet_for(tree, node, worksheets, explained) for node in sorted(explained)],
        rules=_rules(tree),
        walk=walk_of(tree, shading),
    )


def picture_of(tree: Tree, *, linked: bool = False) -> Picture:
    scene = scene_of(tree, 0, MOST_LEAVES)
    cards = (group for group in scene.groups if group.role != "branch")
    nodes = [card.node for card in cards if card.node is not None]
    return Picture(Markup(as_svg(scene, linked=linked)), scene.width, scene.height, nodes)


def _listed(tree: Tree, shading: Shading) -> list[ListedNode]:
    return [
        ListedNode(
            None if shown.others else shown.node,
            int(tree.shape.depths[shown.node]),
            tag_for(tree, shown).text,
            card_for(tree, shown, shading),
        )
        for shown in fold(tree, 0, MOST_LEAVES).walk()
    ]


def _rules(tree: Tree) -> list[RuleRow]:
    rules = sorted(rules_of(tree), key=lambda rule: -rule.rows)[:MOST_LEAVES]
    return [
        RuleRow(
            rule.leaf,
            captions.condition_captions(rule.conditions, captions.MOST_CATEGORIES),
            rule.rows,
            rule.precision,
        )
        for rule in rules
    ]
