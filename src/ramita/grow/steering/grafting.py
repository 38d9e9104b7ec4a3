"""Grows a tree from an outline: its questions are put to the rows, and its open ends are grown."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, assert_never

import numpy as np
from numpy.typing import NDArray

from ramita.outline import Ask, Leaf, Open, Outline
from ramita.tree import IsMissing, Question, QuestionKind, Shape, Subset, Threshold

Rows = NDArray[np.uint32]


@dataclass(frozen=True, eq=False)
class Grafter:
    cells: Sequence[NDArray[Any]]
    grow: Callable[[Rows, tuple[int, ...]], Shape]
    """Grows an open end on its rows, given the columns that were asked about above it."""
    best_cut: Callable[[Rows, int, bool], Shape]
    """The best question about one column; a lone leaf if it has none. The flag asks for exactly
    two branches."""

    def shape(self, outline: Outline, rows: Rows, above: tuple[int, ...] = ()) -> Shape:
        match outline:
            case Leaf():
                return _LEAF
            case Open():
                return self.grow(rows, above) if len(rows) else _LEAF
            case Ask():
                stump = self._stump(outline, rows)
                if len(stump) == 1:
                    return _LEAF
                reached, above = self._route(stump, rows), (*above, outline.column)
                below = _branches_of(outline, len(stump) - 1)
                parts = [self.shape(b, rows[reached == at], above) for at, b in enumerate(below, 1)]
                return _joined(stump, parts)
            case _:
                assert_never(outline)

    def _stump(self, ask: Ask, rows: Rows) -> Shape:
        if ask.question is None:
            is_open = all(isinstance(branch, Open) for branch in ask.branches)
            return self.best_cut(rows, ask.column, not is_open) if len(rows) else _LEAF
        stump, values = _stump_of(ask.question, ask.column), self.cells[ask.column][rows]
        is_missing = values < 0 if isinstance(ask.question, Subset) else np.isnan(values)
        if isinstance(ask.question, IsMissing):
            return stump
        # What the text does not place goes with most of the rows, as in any tree.
        if not (isinstance(ask.question, Subset) and ask.other_given):
            sizes = np.bincount(self._route(stump, rows[~is_missing]), minlength=len(stump))
            stump.heavier_branch[0] = sizes[1:].argmax()
        if not ask.missing_given:
            stump.missing_branch[0] = stump.heavier_branch[0] if is_missing.any() else -1
        return replace(stump)  # Without the router that was made before these were placed.

    def _route(self, stump: Shape, rows: Rows) -> NDArray[np.int32]:
        if not len(rows):
            return np.empty(0, np.int32)
        return stump.router.route(self.cells, len(self.cells[0]), rows)


def given_nodes(
    outline: Outline | None, shape: Shape, node: int = 0
) -> Iterator[tuple[int, Ask | Leaf]]:
    """The nodes of a tree grown from `outline` that the outline has a line for."""
    if outline is None or isinstance(outline, Open):
        return
    yield node, outline
    if isinstance(outline, Ask) and (children := shape.children(node)):
        for branch, child in zip(_branches_of(outline, len(children)), children, strict=True):
            yield from given_nodes(branch, shape, child)


def fixed_questions(outline: Outline | None, shape: Shape) -> NDArray[np.bool_]:
    """True at the nodes whose question, or whose column, the outline gives."""
    fixed = np.zeros(len(shape), dtype=np.bool_)
    fixed[[node for node, _line in given_nodes(outline, shape)]] = True
    return fixed & ~shape.is_leaf


def lines_of(outline: Outline) -> Iterator[Outline]:
    yield outline
    if isinstance(outline, Ask):
        for branch in outline.branches:
            yield from lines_of(branch)


def _branches_of(ask: Ask, count: int) -> Sequence[Outline]:
    """A bare column with nothing under it may get a branch for each of its categories."""
    return ask.branches if len(ask.branches) == count else [Open(ask.line)] * count


def _stump_of(question: Question, column: int) -> Shape:
    threshold, other, listed = 0.0, 0, []
    match question:
        case Threshold():
            kind, threshold = QuestionKind.THRESHOLD, question.threshold
        case IsMissing():
            kind = QuestionKind.IS_MISSING
        case Subset():
            kind, other = QuestionKind.SUBSET, question.other_branch
            codes = {label: code for code, label in enumerate(question.column.categories)}
            groups = enumerate(question.groups)
            listed = sorted((codes[label], branch) for branch, group in groups for label in group)
        case _:
            assert_never(question)
    leaves = question.branches

    def by_node(root: float, leaf: float, dtype: type = np.int32) -> NDArray[Any]:
        return np.array([root] + [leaf] * leaves, dtype)

    category, branch = np.array(listed, np.int32).reshape(-1, 2).T.copy()
    return Shape(
        parent=by_node(-1, 0),
        kind=by_node(kind, QuestionKind.LEAF, np.int8),
        column=by_node(column, -1),
        threshold=by_node(threshold, 0, np.float64),
        missing_branch=by_node(question.missing_branch, -1),
        heavier_branch=by_node(other, 0),
        category_start=np.append(by_node(0, len(listed)), len(listed)).astype(np.int32),
        category=category,
        category_branch=branch,
    )


def _joined(stump: Shape, parts: Sequence[Shape]) -> Shape:
    """The stump's question, with a part in place of each of its leaves."""
    offsets = np.cumsum([1, *map(len, parts[:-1])])
    parents = [np.append(0, part.parent[1:] + at) for part, at in zip(parts, offsets, strict=True)]
    sizes = [stump.category_start[:2], *(np.diff(part.category_start) for part in parts)]
    by_node = {
        name: np.concatenate([getattr(stump, name)[:1], *(getattr(part, name) for part in parts)])
        for name in ("kind", "column", "threshold", "missing_branch", "heavier_branch")
    }
    return Shape(
        parent=np.concatenate([[-1], *parents]).astype(np.int32),
        category_start=np.cumsum(np.concatenate(sizes)).astype(np.int32),
        category=np.concatenate([each.category for each in (stump, *parts)]),
        category_branch=np.concatenate([each.category_branch for each in (stump, *parts)]),
        **by_node,
    )


_LEAF = Shape(
    parent=np.array([-1], np.int32),
    kind=np.array([QuestionKind.LEAF], np.int8),
    column=np.array([-1], np.int32),
    threshold=np.zeros(1),
    missing_branch=np.array([-1], np.int32),
    heavier_branch=np.zeros(1, np.int32),
    category_start=np.zeros(2, np.int32),
    category=np.empty(0, np.int32),
    category_branch=np.empty(0, np.int32),
)
