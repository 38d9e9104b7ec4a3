"""What the script needs to ask a tree's questions one at a time: every node, already in words."""

from typing import assert_never

from ramita.explain.rates import positive_of
from ramita.messages import _
from ramita.messages.escaping import legible
from ramita.plot.tree import captions
from ramita.plot.tree.shading import Shading
from ramita.tree import IsMissing, Question, Subset, Threshold, Tree
from ramita.tree.wording import yes_branch


def walk_of(tree: Tree, shading: Shading) -> dict[str, object]:
    return {
        "steps": [
            _answer(tree, node) if tree.is_leaf(node) else _question(tree, node)
            for node in range(tree.n_nodes)
        ],
        "colours": shading.colours,
        "words": {
            "unknown": _("don’t know"),
            "new": _("a new category"),
            "learnt": _("It goes where the training rows with no value went."),
            "heavier": _("The tree never saw that here, so it goes with most rows."),
        },
    }


def _answer(tree: Tree, node: int) -> dict[str, object]:
    decision, counts = int(tree.decisions[node]), tree.counts[node]
    positive = positive_of(tree)
    counted = decision if positive is None else positive
    support = _(
        "Of the training rows that ended here, {some:,} of {rows:,} were “{label}”.",
        some=counts[counted],
        rows=counts.sum(),
        label=str(tree.classes[counted]),
    )
    answer = legible(captions.decision_caption(tree, node))
    return {"answer": answer, "support": legible(support), "class": decision}


def _question(tree: Tree, node: int) -> dict[str, object]:
    question, children = tree.question(node), tree.children(node)
    asked = _("{question}?", question=captions.question_caption(question, None))
    step: dict[str, object] = {
        "question": legible(asked),
        "answers": [
            [legible(captions.answer_name(question, branch)), children[branch]]
            for branch in _in_order(question)
        ],
        "unknown": children[question.branch(None)],
        "learnt": question.saw_missing,
    }
    if (branch := _branch_for_new(question)) is not None:
        step["new"] = children[branch]
    return step


def _branch_for_new(question: Question) -> int | None:
    """For a new category. Where that goes the way of "no", the answer "no" does for it."""
    match question:
        case Subset(other_branch=branch):
            needed = captions.named_branches(question) or branch == yes_branch(question)
            return branch if needed else None
        case Threshold() | IsMissing():
            return None
        case _:
            assert_never(question)


def _in_order(question: Question) -> list[int]:
    """Yes comes first."""
    if question.branches > 2:
        return list(range(question.branches))
    return [yes_branch(question), 1 - yes_branch(question)]
