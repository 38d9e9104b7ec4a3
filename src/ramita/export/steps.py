"""A tree as a program of early returns, which Python, SQL and Excel each spell in their own way.

At each question one branch is left untested, and its steps follow at the same level:

    if a <= 1:          Test
        return leaf 1       Answer
    if b in {x, y}:     Test
        return leaf 3       Answer
    return leaf 4       Answer

That branch is the one that needs most levels, so a chain of any length is flat, and nesting
`k` levels deep takes 2 ** k leaves. Python allows 100 levels, and SQL Server 10.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeVar, assert_never

from ramita.table import ColumnSpec, Label
from ramita.tree import IsMissing, Question, Subset, Threshold, Tree

Cell = TypeVar("Cell")


@dataclass(frozen=True)
class BoundTest:
    column: ColumnSpec
    takes_missing: bool
    relation: Literal["<=", ">"]
    threshold: float


@dataclass(frozen=True)
class MissingTest:
    """Any value fails it if it `takes_missing`, and passes it if not."""

    column: ColumnSpec
    takes_missing: bool


@dataclass(frozen=True)
class LabelTest:
    column: ColumnSpec
    takes_missing: bool
    labels: tuple[Label, ...]
    inside: bool
    """Whether `labels` pass it. Any other category does the opposite."""

    def holds(self, label: Label | None) -> bool:
        return self.takes_missing if label is None else (label in self._named) == self.inside

    def members(self, cells: Mapping[Cell, Label | None]) -> list[Cell]:
        """Of `cells`, each with its label, those that don't go the way of a new category."""
        return [cell for cell, label in cells.items() if self.holds(label) == self.inside]

    @cached_property
    def _named(self) -> frozenset[Label]:
        return frozenset(self.labels)


Test = BoundTest | MissingTest | LabelTest
"""What a row must have in a column to take a branch."""


@dataclass(frozen=True)
class Block:
    """The first of `cases` whose test holds decides. If none does, the row is at `leaf`."""

    cases: tuple[tuple[Test, "Block"], ...]
    leaf: int


def as_block(tree: Tree) -> Block:
    levels = _levels(tree)

    def block_at(node: int) -> Block:
        cases = []
        while children := tree.children(node):
            question = tree.question(node)
            # In a tie, leave untested the branch for any other category, or else the last.
            spare = children[question.other_branch if isinstance(question, Subset) else -1]
            node = max((spare, *children), key=levels.__getitem__)
            cases += [
                (branch_test(question, branch), block_at(child))
                for branch, child in enumerate(children)
                if child != node
            ]
        return Block(tuple(cases), node)

    return block_at(0)


def _levels(tree: Tree) -> list[int]:
    """How deep each node's steps nest: its Strahler number, from 0."""
    levels = [0] * tree.n_nodes
    for node in reversed(range(tree.n_nodes)):
        if children := tree.children(node):
            *_rest, second, first = sorted(levels[child] for child in children)
            levels[node] = max(first, second + 1)
    return levels


def branch_test(question: Question, branch: int) -> Test:
    column, takes_missing = question.column, question.branch(None) == branch
    match question:
        case Threshold():
            return BoundTest(column, takes_missing, ">" if branch else "<=", question.threshold)
        case IsMissing():
            return MissingTest(column, takes_missing)
        case Subset() if branch != question.other_branch:
            return LabelTest(column, takes_missing, question.groups[branch], inside=True)
        case Subset():
            others = (group for at, group in enumerate(question.groups) if at != branch)
            labels = tuple(label for group in others for label in group)
            return LabelTest(column, takes_missing, labels, inside=False)
    assert_never(question)
