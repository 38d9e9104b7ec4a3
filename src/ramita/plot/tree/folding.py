"""Which of a tree's nodes a picture has room for."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, field

from ramita.errors import RamitaError
from ramita.messages import _
from ramita.tree import Tree

MOST_LEAVES = 64


@dataclass(eq=False)
class Shown:
    """A node in the picture. One that asks a question but shows no children is folded."""

    node: int
    branch: int | None = None
    """The parent's branch that leads here."""
    children: list["Shown"] = field(default_factory=list)
    others: tuple[int, ...] = ()
    """Siblings that are folded together with this node, where a question has too many branches."""

    def walk(self) -> Iterator["Shown"]:
        """In preorder."""
        waiting = [self]
        while waiting:
            shown = waiting.pop()
            yield shown
            waiting.extend(reversed(shown.children))


def fold(tree: Tree, node: int = 0, most_leaves: int = MOST_LEAVES) -> Shown:
    """Open the nodes with most rows first. A tree that must fold at all is folded to half."""
    if not 0 <= node < tree.n_nodes:
        raise RamitaError(_("The tree has no node {node}.", node=node))
    whole = leaves_below(tree, node) <= most_leaves
    spare = (most_leaves if whole else max(most_leaves // 2, 2)) - 1
    root = Shown(node)
    waiting = [(0, node, root)]
    while waiting and spare > 0:
        shown = heapq.heappop(waiting)[-1]
        branches = len(tree.children(shown.node))
        if branches == 0 or (branches > spare + 1 and shown is not root):
            continue
        shown.children = shown_branches(tree, shown.node, spare + 1)
        spare -= len(shown.children) - 1
        for child in shown.children:
            heapq.heappush(waiting, (-tree.counts[child.node].sum(), child.node, child))
    return root


def leaves_below(tree: Tree, node: int) -> int:
    return int(tree.shape.is_leaf[node : tree.shape.ends[node]].sum())


def shown_branches(tree: Tree, node: int, most: int) -> list[Shown]:
    children = [Shown(child, branch) for branch, child in enumerate(tree.children(node))]
    if len(children) <= most:
        return children
    children.sort(key=lambda child: -tree.counts[child.node].sum())
    first, *others = (child.node for child in children[most - 1 :])
    kept = sorted(children[: most - 1], key=lambda child: child.node)
    return [*kept, Shown(first, others=tuple(others))]
