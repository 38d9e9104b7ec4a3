"""Why a row gets its prediction: the questions asked, its answers, and what would alter it.

Rows are routed at once by the kernel. An explanation is put into words only when it is read, from
pieces that the rows of one call share.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import repeat
from typing import Any, Literal, assert_never

import numpy as np
from numpy.typing import NDArray

from ramita.explain import reasons
from ramita.explain.changes import nearest_other_leaves
from ramita.explain.regions import Region, Regions, regions_of
from ramita.messages import _, current_language, language
from ramita.table import Column, Label, as_table
from ramita.tree import IsMissing, Question, Subset, Threshold, Tree
from ramita.tree.shape import Ints
from ramita.tree.wording import answer_text, asks_if_missing, question_text, value_text

Status = Literal["known", "missing", "new", "unseen"]
_MOST_CATEGORIES = 6


@dataclass(frozen=True)
class Step:
    """One question, and one row's answer to it."""

    node: int
    question: Question
    branch: int
    value: Label | None
    """A number, a date as seconds since 1970, a category, or `None` if missing."""
    status: Status
    """A "new" category was in no training row; an "unseen" one, in none that reached the node."""

    def __str__(self) -> str:
        """`age <= 30? no (31.5)`"""
        question = self.question
        answer = answer_text(question, self.branch, _MOST_CATEGORIES)
        if self.value is not None and self.status == "known":
            value = value_text(question.column, self.value)
            answer = value if question.branches > 2 else f"{answer} ({value})"
        elif not (self.status == "missing" and asks_if_missing(question)):
            answer = self._assumption()
        asked = question_text(question, _MOST_CATEGORIES)
        return str(_("{question}? {answer}", question=asked, answer=answer))

    def to_dict(self) -> dict[str, Any]:
        column, value = self.question.column, self.value
        if column.kind == "date" and value is not None:
            value = value_text(column, value)
        with language("en"):
            return {
                "node": self.node,
                "column": column.name,
                "question": str(question_text(self.question)),
                "answer": str(answer_text(self.question, self.branch)),
                "value": value,
                "status": self.status,
            }

    def _assumption(self) -> str:
        answer, value = answer_text(self.question, self.branch, _MOST_CATEGORIES), str(self.value)
        if self.status == "new":
            return _("{value} is new, taken as {answer}", value=value, answer=answer)
        if self.status == "unseen":
            return _("{value} was not seen here, taken as {answer}", value=value, answer=answer)
        question = self.question
        if question.branches > 2 and question.saw_missing:
            return _("missing")  # The branch has "missing" in its name.
        return _("missing, taken as {answer}", answer=answer)


@dataclass(frozen=True)
class Change:
    """The smallest change to a row that would alter its answer. `str()` is a sentence."""

    leaf: int
    """The one that the row would then reach."""
    prediction: Label
    needed: tuple[Region, ...] = field(repr=False)
    """For each column that must change, the values that would do."""

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(region.spec.name for region in self.needed)

    def to_dict(self) -> dict[str, Any]:
        with language("en"):
            sentence = str(self)
        return {
            "prediction": self.prediction,
            "leaf": self.leaf,
            "columns": list(self.columns),
            "sentence": sentence,
        }

    def __str__(self) -> str:
        return reasons.change_sentence(list(self.needed), self.prediction)


@dataclass(frozen=True, slots=True, repr=False, eq=False)
class Explanation:
    """One row's way through a tree. `str()` gives its reasons, and then its `change`."""

    row: int
    """Its position among the rows given, from 0."""
    leaf: int
    _batch: "_Batch" = field(repr=False)

    @property
    def steps(self) -> tuple[Step, ...]:
        batch = self._batch
        return tuple(batch.step(*turn, self.row) for turn in batch.tree.path(self.leaf))

    @property
    def change(self) -> Change | None:
        """`None` if every leaf gives the same answer."""
        return self._batch.change(self.row)

    @property
    def prediction(self) -> Label:
        tree = self._batch.tree
        return tree.classes[int(tree.decisions[self.leaf])]

    @property
    def counts(self) -> dict[Label, int]:
        """The training rows of each class in the leaf."""
        tree = self._batch.tree
        return dict(zip(tree.classes, tree.counts[self.leaf].tolist(), strict=True))

    @property
    def probabilities(self) -> dict[Label, float]:
        tree = self._batch.tree
        return dict(zip(tree.classes, tree.probabilities[self.leaf].tolist(), strict=True))

    def to_dict(self) -> dict[str, Any]:
        return {
            "prediction": self.prediction,
            "leaf": self.leaf,
            "counts": self.counts,
            "probabilities": self.probabilities,
            "steps": [step.to_dict() for step in self.steps],
            "change": None if self.change is None else self.change.to_dict(),
        }

    def __str__(self) -> str:
        (text,) = self._batch.texts(np.array([self.row]))
        return text

    def __repr__(self) -> str:
        return f"<Explanation: {self}>"


def why(tree: Tree, rows: object) -> list[Explanation]:
    """For each row, the questions asked, its answers and the leaf that it reached."""
    batch = _batch_of(tree, rows)
    return [Explanation(row, leaf, batch) for row, leaf in enumerate(batch.leaves.tolist())]


def why_texts(tree: Tree, rows: object) -> list[str]:
    """`str()` of each row's explanation, but many times faster."""
    batch = _batch_of(tree, rows)
    texts = np.empty(len(batch.leaves), object)
    with language(current_language()):  # Or each phrase would look it up in the environment.
        for alike in batch.groups():
            texts[alike] = batch.texts(alike)
    return list(texts)


def _batch_of(tree: Tree, rows: object) -> "_Batch":
    table = as_table(rows)
    # Copies, since a column may be a view of an array that the caller goes on to change.
    columns = {at: replace(c, values=c.values.copy()) for at, c in tree.line_up(table).items()}
    return _Batch(tree, columns, tree.apply(table))


class _Batch:
    """The rows of one call, and what has been worked out about them so far."""

    def __init__(self, tree: Tree, columns: dict[int, Column], leaves: Ints) -> None:
        self.tree, self.leaves, self._columns = tree, leaves, columns
        self._question = cache(tree.question)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Batch, (self.tree, self._columns, self.leaves)

    @cached_property
    def _regions(self) -> list[Regions]:
        return regions_of(self.tree)

    @cached_property
    def _other_leaves(self) -> Ints:
        cells = {at: column.values for at, column in self._columns.items()}
        return nearest_other_leaves(self.tree, self._regions, cells, self.leaves)

    def step(self, node: int, branch: int, row: int) -> Step:
        question, column = self._question(node), self._columns[self.tree.shape.column.item(node)]
        cell = column.values.item(row)
        if cell < 0 if column.kind == "categorical" else math.isnan(cell):
            return Step(node, question, branch, None, "missing")
        match question:
            case Threshold() | IsMissing():
                return Step(node, question, branch, cell, "known")
            case Subset():
                label = column.categories[cell]
                status: Status = "known" if label in question.groups[branch] else "unseen"
                is_new = cell >= len(question.column.categories)
                return Step(node, question, branch, label, "new" if is_new else status)
            case _:
                assert_never(question)

    def change(self, row: int) -> Change | None:
        leaf = int(self._other_leaves[row])
        if leaf < 0:
            return None
        regions = self._regions[leaf].items()
        needed = tuple(region for at, region in regions if not region.holds(self._cells(at, row)))
        return Change(leaf, self.tree.classes[self.tree.decisions[leaf]], needed)

    def groups(self) -> Iterator[NDArray[np.intp]]:
        """The rows, in groups whose explanations differ only in the rows' own values."""
        pairs = self.leaves * np.int64(self.tree.n_nodes + 1) + self._other_leaves
        for rows in _equal_keys(pairs):
            leaf, other = self.leaves[rows[0]], self._other_leaves[rows[0]]
            own = self._regions[leaf].items()
            needed = self._regions[other].items() if other >= 0 else {}.items()
            traits = [reasons.states_of(region, self._cells(at, rows)) for at, region in own]
            traits += [region.holds(self._cells(at, rows)) for at, region in needed]
            keys = np.zeros(len(rows), np.intp)
            for trait in traits:
                if (trait != trait[0]).any():
                    keys = np.unique(keys * len(reasons.STATES) + trait, return_inverse=True)[1]
            yield from (rows[alike] for alike in _equal_keys(keys))

    def texts(self, rows: NDArray[np.intp]) -> list[str]:
        """For the rows of one of the `groups`."""
        first, leaf = int(rows[0]), self.leaves[rows[0]]
        states = {
            at: reasons.STATES[reasons.states_of(region, self._cells(at, first)).item()]
            for at, region in self._regions[leaf].items()
        }
        answer, change = self.tree.classes[self.tree.decisions[leaf]], self.change(first)
        phrasing = reasons.reason_phrasing(self._regions[leaf], states, answer)
        *pieces, last = phrasing.pieces
        parts: list[Iterable[str]] = []
        for piece, at in zip(pieces, phrasing.columns, strict=True):
            values = reasons.cell_texts(self.tree.columns[at], self._columns[at], rows)
            parts += [repeat(piece, len(rows)), values]
        parts.append(repeat(last if change is None else f"{last} {change}", len(rows)))
        return list(map("".join, zip(*parts, strict=True)))

    def _cells(self, column: int, rows: int | NDArray[np.intp]) -> NDArray[Any]:
        return np.atleast_1d(self._columns[column].values[rows])


def _equal_keys(keys: NDArray[Any]) -> list[NDArray[np.intp]]:
    """The positions of each distinct key."""
    order = np.argsort(keys, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(keys[order])) + 1) if len(keys) else []
