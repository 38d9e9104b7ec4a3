"""The tree's picture.

`folding` picks the nodes to show, `cards` words and sizes each, `placing` finds room for them,
and `scene` turns all that into marks.
"""

from ramita.messages import multilingual
from ramita.plot.svg import as_svg
from ramita.plot.tree.folding import MOST_LEAVES
from ramita.plot.tree.scene import scene_of
from ramita.tree import Tree


@multilingual
def tree_svg(
    tree: Tree, *, node: int = 0, most_leaves: int = MOST_LEAVES, lang: str | None = None
) -> str:
    """The tree from `node` down. Past `most_leaves`, the branches with fewest rows are folded."""
    return as_svg(scene_of(tree, node, most_leaves))


@multilingual
def tree_png(
    tree: Tree, *, node: int = 0, most_leaves: int = MOST_LEAVES, lang: str | None = None
) -> bytes:
    """The same picture as `tree_svg`, at twice the screen's resolution."""
    from ramita.plot.artists import drawn  # Here, since SVG needs no matplotlib.

    return drawn(scene_of(tree, node, most_leaves), "png")
