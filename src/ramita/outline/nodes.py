"""What an outline says. Each node knows its line, counted from 1."""

from dataclasses import dataclass

from ramita.table import Label
from ramita.tree import Question


@dataclass(frozen=True)
class Ask:
    column: int
    """A position among the columns that the outline was parsed with."""
    question: Question | None
    """`None` for a bare column, whose cut is left to Ramita."""
    branches: "tuple[Outline, ...]"
    """In the question's own order, whichever way round the text asked it."""
    line: int
    missing_given: bool = False
    """Whether the text placed missing values. If not, `missing_branch` is only a filler."""
    other_given: bool = True
    """Likewise for a subset's `other_branch`, which `in {…}` places and `stage <= II` doesn't."""


@dataclass(frozen=True)
class Leaf:
    answer: Label | None
    """`None` for `stop`, whose answer comes from its rows."""
    line: int


@dataclass(frozen=True)
class Open:
    """A branch that is left to grow."""

    line: int


Outline = Ask | Leaf | Open
