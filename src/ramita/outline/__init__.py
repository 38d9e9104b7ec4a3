"""A tree as text that a person can type. docs/outlines.md describes it."""

from typing import TYPE_CHECKING

from ramita.lazy import loader

if TYPE_CHECKING:
    from ramita.outline.lines import read_outline_text as read_outline_text
    from ramita.outline.nodes import Ask as Ask
    from ramita.outline.nodes import Leaf as Leaf
    from ramita.outline.nodes import Open as Open
    from ramita.outline.nodes import Outline as Outline
    from ramita.outline.parsing import parse_outline as parse_outline
    from ramita.outline.writing import to_outline as to_outline

_HOMES = {
    "Ask": "nodes",
    "Leaf": "nodes",
    "Open": "nodes",
    "Outline": "nodes",
    "parse_outline": "parsing",
    "read_outline_text": "lines",
    "to_outline": "writing",
}
__all__ = list(_HOMES)
__getattr__ = loader(__name__, _HOMES)
__dir__ = __all__.copy
