"""A tree as text that a person can type. docs/outlines.md describes it."""

from ramita.outline.lines import read_outline_text
from ramita.outline.nodes import Ask, Leaf, Open, Outline
from ramita.outline.parsing import parse_outline
from ramita.outline.writing import to_outline

__all__ = ["Ask", "Leaf", "Open", "Outline", "parse_outline", "read_outline_text", "to_outline"]
