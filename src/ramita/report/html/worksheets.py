"""A node's worksheet for a page: the questions that competed there, and their arithmetic."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from typing import cast

import numpy as np
from numpy.typing import NDArray

from ramita.explain import Split, Worksheet, Worksheets
from ramita.explain.arithmetic import ClassTotals
from ramita.explain.conditions import conditions_at
from ramita.explain.formulas import gain_lines, impurity_formula, mean_lines
from ramita.explain.rates import positive_of
from ramita.explain.wording import amount_text, figure_text, impurity_name
from ramita.messages import _, listed, ngettext
from ramita.plot.tree import captions
from ramita.table import Label
from ramita.tree import Question, Tree
from ramita.tree.wording import asks_if_missing

_MOST_WORKED, _MOST_LISTED = 10, 20
_MOST_BRANCHES = 6
_FEW_CLASSES = 4
_MOST_CATEGORIES = 8


@dataclass(frozen=True)
class ClassCount:
    label: str
    amount: str
    position: int | None
    """Among the classes. None for the rarer of many classes, taken together."""


@dataclass(frozen=True)
class BranchRow:
    answer: str
    counts: list[ClassCount]
    impurity: str


@dataclass(frozen=True)
class QuestionRow:
    question: str
    asked: bool
    merit: str
    """The gain, or the gain ratio if that is the criterion."""
    share: float
    """Of the best merit."""
    branches: list[BranchRow]
    arithmetic: list[str]


@dataclass(frozen=True)
class NodeSheet:
    node: int
    conditions: list[str]
    counts: list[ClassCount]
    impurity: str
    impurity_name: str
    onward: list[tuple[str, int]]
    """Each answer whose node has a worksheet on the page, and that node."""
    rivals: list[QuestionRow] = field(default_factory=list)
    """Best first. There are none at a leaf, and only one if the rows are not at hand."""
    remarks: list[object] = field(default_factory=list)
    footnotes: list[object] = field(default_factory=list)


def sheet_for(
    tree: Tree, node: int, worksheets: Worksheets | None, explained: Container[int]
) -> NodeSheet:
    """`explained` has the nodes that get a worksheet."""
    criterion = tree.method.criterion
    sheet = NodeSheet(
        node=node,
        conditions=captions.condition_captions(conditions_at(tree, node), _MOST_CATEGORIES),
        counts=_counts(tree.classes, tree.counts[node]),
        impurity=_impurity(tree, node),
        impurity_name=impurity_name(criterion),
        onward=[
            (captions.answer_name(tree.question(node), branch, _MOST_CATEGORIES), child)
            for branch, child in enumerate(tree.children(node))
            if child in explained
        ],
    )
    if tree.is_leaf(node) or not tree.counts[node].any():
        return sheet
    if worksheets is None:
        lack = _("The rows are not at hand, so the questions that lost can't be shown.")
        return replace(sheet, rivals=[_from_counts(tree, node)], footnotes=[lack])
    return _with_rivals(tree, sheet, worksheets.at(node).discreet())


def _impurity(tree: Tree, node: int) -> str:
    weights = tree.weights[node]
    if not weights.any():
        return figure_text(None)
    return impurity_formula(weights, tree.method.criterion, positive_of(tree))


def _with_rivals(tree: Tree, sheet: NodeSheet, worksheet: Worksheet) -> NodeSheet:
    own, ranked = worksheet.own, [split for split in worksheet if split.asks is not None]
    shown = ranked[:_MOST_LISTED]
    if own is not None and own not in shown:
        ahead = sum(split.lead_over(own) > 0 for split in shown)
        shown.insert(ahead, own)
    best = max(map(_merit, shown))
    rivals = [
        _rival(split, tree, split is own, best, place < _MOST_WORKED or split is own)
        for place, split in enumerate(shown)
    ]
    footnotes: list[object] = [note for note in worksheet.remarks if note.code == "teacher"]
    remarks: list[object] = [note for note in worksheet.remarks if note not in footnotes]
    if worksheet.weighted:
        footnotes.append(_("Rows have weights, so the figures are of sums of weights."))
    if rest := [split.column for split in ranked[_MOST_LISTED:]]:
        footnotes.append(_("Further behind: {names}.", names=listed(rest, _MOST_CATEGORIES)))
    return replace(sheet, rivals=rivals, remarks=remarks, footnotes=footnotes)


def _from_counts(tree: Tree, node: int) -> QuestionRow:
    """The tree's own question, whose arithmetic needs only its children's counts."""
    question, children = tree.question(node), list(tree.children(node))
    branches = ClassTotals(tree.counts[children], tree.weights[children])
    nobody = ClassTotals(0 * tree.counts[node], 0 * tree.weights[node])
    split = Split(question.column, question, tree.method.criterion, branches, nobody)
    return _rival(split, tree, asked=True, best=_merit(split), worked=True)


def _merit(split: Split) -> float:
    return split.gain_ratio if split.criterion == "gain_ratio" else split.gain


def _rival(split: Split, tree: Tree, asked: bool, best: float, worked: bool) -> QuestionRow:
    question = cast(Question, split.asks)
    formulas = [
        f"{captions.answer_name(question, at, _MOST_CATEGORIES)}: "
        + impurity_formula(weights, split.criterion, positive_of(tree))
        for at, weights in enumerate(split.branches.weights[:_MOST_BRANCHES])
        if asked and weights.any()
    ]
    return QuestionRow(
        question=_("{question}?", question=captions.question_caption(question, _MOST_CATEGORIES)),
        asked=asked,
        merit=figure_text(_merit(split)),
        share=_merit(split) / best if best else 0,
        branches=_branches(split, question, tree.classes) if worked else [],
        arithmetic=[*formulas, *_arithmetic(split, question)] if worked else [],
    )


def _branches(split: Split, question: Question, classes: tuple[Label, ...]) -> list[BranchRow]:
    """Of many, the heaviest."""
    weights, impurities = split.branches.weights, split.impurities
    order = np.argsort(-weights.sum(axis=1), kind="stable")
    branches = [
        BranchRow(
            captions.answer_name(question, at, _MOST_CATEGORIES),
            _counts(classes, weights[at]),
            figure_text(impurities[at]),
        )
        for at in sorted(order[:_MOST_BRANCHES].tolist())
    ]
    if len(rest := order[_MOST_BRANCHES:]):
        others = ngettext("{n:,} other answer", "{n:,} other answers", len(rest))
        branches.append(BranchRow(others, _counts(classes, weights[rest].sum(axis=0)), "…"))
    return branches


def _counts(classes: tuple[Label, ...], amounts: NDArray[np.number]) -> list[ClassCount]:
    """Of many classes, the commonest."""
    shown, rest = np.arange(len(classes)), amounts[:0]
    if len(classes) > _FEW_CLASSES:
        present = np.argsort(-amounts, kind="stable")[: np.count_nonzero(amounts)]
        shown, rest = present[: _FEW_CLASSES - 1], amounts[present[_FEW_CLASSES - 1 :]]
    counts = [ClassCount(str(classes[at]), amount_text(amounts[at]), at) for at in shown.tolist()]
    return (
        [*counts, ClassCount(_("others"), amount_text(rest.sum()), None)] if len(rest) else counts
    )


def _arithmetic(split: Split, question: Question) -> list[str]:
    weights, criterion = split.branches.weights, split.criterion
    lines = [*mean_lines(weights, criterion), *gain_lines(split)]
    if (missing := split.missing.counts.sum()) and not asks_if_missing(question):
        line = ngettext(
            "{n:,} row with no value counts under “{answer}”; without it, the mean is {known}",
            "{n:,} rows with no value count under “{answer}”; without them, the mean is {known}",
            missing,
            answer=captions.answer_name(question, question.missing_branch, _MOST_CATEGORIES),
            known=figure_text(split.impurity_known),
        )
        lines.append(line)
    return lines
