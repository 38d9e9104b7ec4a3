"""The tree's picture, and the charts.

A chart draws on the matplotlib axes given as `ax`, or on a new figure's, and returns them.
`lang` is "en" or "es"; by default, that of the result drawn, or else the locale's.
"""

from ramita.plot.on_axes import (
    column_importance,
    confusion_matrix,
    impurity_by_threshold,
    learning_curve,
    precision_recall_curve,
    roc_curve,
    size_curve,
)
from ramita.plot.tree import tree_png, tree_svg

__all__ = [
    "column_importance",
    "confusion_matrix",
    "impurity_by_threshold",
    "learning_curve",
    "precision_recall_curve",
    "roc_curve",
    "size_curve",
    "tree_png",
    "tree_svg",
]
