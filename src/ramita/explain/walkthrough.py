"""A whole tree worked through, a worksheet for each node."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, overload

import numpy as np

from ramita.explain.worksheet import Worked, Worksheet
from ramita.explain.worksheets import Worksheets
from ramita.messages import Note, _, multilingual, option
from ramita.tree import Tree

_MOST_QUESTIONS_WHOLE = 40
_QUESTIONS_OF_A_LARGE_TREE = 12


@dataclass(frozen=True, eq=False, repr=False)
class Walkthrough(Worked, Sequence[Worksheet]):
    """A sequence of worksheets, in the order of the tree's nodes."""

    tree: Tree
    steps: tuple[Worksheet, ...]
    left_out: tuple[int, ...] = ()
    """The nodes at which it breaks off, in a tree that is too large to read."""
    notes: tuple[Note, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """The first node's worksheet, with `steps` and `left_out`."""
        first = replace(self.steps[0], notes=self.notes).to_dict()
        steps = [sheet.to_dict() for sheet in self.steps]
        return first | {"steps": steps, "left_out": list(self.left_out)}

    @overload
    def __getitem__(self, key: int) -> Worksheet: ...
    @overload
    def __getitem__(self, key: slice) -> Sequence[Worksheet]: ...
    def __getitem__(self, key: int | slice) -> Worksheet | Sequence[Worksheet]:
        return self.steps[key]

    def __iter__(self) -> Iterator[Worksheet]:
        return iter(self.steps)

    def __len__(self) -> int:
        return len(self.steps)

    @multilingual
    def __str__(self) -> str:
        from ramita.report.terminal.worksheet import walkthrough_text

        return walkthrough_text(self)

    __repr__ = __str__


def walk_through(
    sheets: Worksheets, node: int = 0, midpoints: Sequence[str] = (), *, full: bool = False
) -> Walkthrough:
    """From `node` down. Unless `full`, a large tree has only the questions that most rows meet."""
    tree, first = sheets.tree, sheets.step(node, midpoints)
    under = np.arange(node, tree.shape.ends[node])
    under = under[sheets.rows_by_node[under] > 0]
    asking = under[~tree.shape.is_leaf[under]]
    worked, notes = asking, []
    if not full and len(asking) > _MOST_QUESTIONS_WHOLE:
        # A parent has its child's rows and an earlier number, so these hang together.
        busiest = np.argsort(-sheets.rows_by_node[asking], kind="stable")
        worked = asking[busiest[:_QUESTIONS_OF_A_LARGE_TREE]]
        notes.append(_cut_note(len(worked), len(asking)))
    reached = under[np.isin(tree.shape.parent[under], worked)]
    is_shown = np.isin(reached, worked) | tree.shape.is_leaf[reached]
    steps = [first, *(sheets.step(each, midpoints) for each in reached[is_shown].tolist())]
    left_out = tuple(reached[~is_shown].tolist())
    steps = [replace(sheet, full=full) for sheet in steps]
    return Walkthrough(tree, tuple(steps), left_out, tuple(notes), full=full)


def _cut_note(shown: int, questions: int) -> Note:
    message = _(
        "The tree has {questions:,} questions: the {shown} that most rows meet are worked out. "
        "For all of them, add {full}; for one branch, {node}; for a small tree, {depth}.",
        questions=questions,
        shown=shown,
        full=option("full", True),
        node=option("node"),
        depth=option("max_depth", 3),
    )
    return Note("steps_left_out", message)
