"""One change to a tree, as an outline that keeps the rest of it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from ramita.messages import _
from ramita.outline.quoting import spelt
from ramita.outline.writing import asked_text, class_text
from ramita.table import ColumnSpec, Label
from ramita.tree import Question, Subset, Threshold, Tree

_OPEN = "..."


@dataclass(frozen=True)
class NodeEdit:
    """What a node asks from now on."""

    question: str | None
    """As an outline has it. `None` makes the node a leaf."""
    answers: Sequence[str] = ()
    keeps_branches: bool = False
    """Whether the questions below it stay. If not, its branches are left to grow."""

    @classmethod
    def asking(cls, question: Question, *, keeps_branches: bool = False) -> Self:
        # Values that the rows never had are left unplaced, and so go with most of the rows.
        heaviest = (
            question.other_branch if isinstance(question, Subset) else question.missing_branch
        )
        return cls(*asked_text(question, heaviest), keeps_branches)

    @classmethod
    def cutting(cls, column: ColumnSpec, typed: str, before: Threshold | None) -> Self:
        """`column <= typed`. If it moves the cut `before`, all else about that question stays."""
        text = f"{spelt(column.name)} <= {' '.join(typed.split())}"
        if before is not None and before.saw_missing and before.missing_branch == 0:
            text = _("{condition} or missing", condition=text)
        elif before is not None and before.saw_missing:
            text = _("{condition} and not missing", condition=text)
        return cls(text, (_("yes"), _("no")), keeps_branches=before is not None)


def edited_outline(
    tree: Tree, changes: Mapping[int, NodeEdit], answers: Mapping[int, Label]
) -> str:
    """The tree's questions, with `changes` at some nodes. A leaf takes its answer from its rows,
    unless it is among `answers`."""

    def lines(node: int, indent: str, answer: str) -> Iterator[str]:
        change = changes.get(node)
        if change is None and not tree.is_leaf(node):
            change = NodeEdit.asking(tree.question(node), keeps_branches=True)
        if change is None and node in answers:
            yield f"{indent}{answer}-> {class_text(answers[node], tree.classes)}\n"
        elif change is None or change.question is None:
            yield f"{indent}{answer}{_('stop')}\n"
        else:
            yield f"{indent}{answer}{_('{question}?', question=change.question)}\n"
            for branch, text in enumerate(change.answers):
                if change.keeps_branches:
                    yield from lines(tree.children(node)[branch], indent + "  ", f"{text}: ")
                else:
                    yield f"{indent}  {text}: {_OPEN}\n"

    return "".join(lines(0, "", ""))
