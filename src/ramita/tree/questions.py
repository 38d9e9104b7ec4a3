"""What a question means. Exporters, pictures and explanations all ask this module.

A question sends a value to one of its branches, numbered from 0. Of two, branch 0 is "yes".
Values are in the column's own terms: a number, a date as seconds since 1970, a category's label,
or `None` for a missing one. `branch` is the plain twin of the kernel's router.
"""

from dataclasses import dataclass
from typing import ClassVar, assert_never, cast

from ramita.errors import RamitaError
from ramita.messages import _
from ramita.table import ColumnSpec, Label
from ramita.tree.shape import QuestionKind, Shape


@dataclass(frozen=True)
class Threshold:
    """`column <= threshold`."""

    column: ColumnSpec
    threshold: float
    missing_branch: int
    saw_missing: bool
    """If not, `missing_branch` is merely the heavier branch."""
    branches: ClassVar[int] = 2

    def branch(self, value: Label | None) -> int:
        if value is None:
            return self.missing_branch
        return int(cast(float, value) > self.threshold)


@dataclass(frozen=True)
class IsMissing:
    """Has a numeric or date column a value (branch 0), or is it missing (branch 1)?"""

    column: ColumnSpec
    missing_branch: ClassVar[int] = 1
    saw_missing: ClassVar[bool] = True
    branches: ClassVar[int] = 2

    def branch(self, value: Label | None) -> int:
        return int(value is None)


@dataclass(frozen=True)
class Subset:
    """`column in {…}`, with a group of categories for each branch.

    A group is empty where its branch is for missing values alone.
    """

    column: ColumnSpec
    groups: tuple[tuple[Label, ...], ...]
    other_branch: int
    """The heavier branch, taken by any category that is in no group."""
    missing_branch: int
    saw_missing: bool

    @property
    def branches(self) -> int:
        return len(self.groups)

    def branch(self, value: Label | None) -> int:
        if value is None:
            return self.missing_branch
        found = (branch for branch, group in enumerate(self.groups) if value in group)
        return next(found, self.other_branch)


Question = Threshold | IsMissing | Subset


def question_at(shape: Shape, node: int, column: ColumnSpec) -> Question:
    heavier = int(shape.heavier_branch[node])
    saw_missing = bool(shape.missing_branch[node] >= 0)
    missing = int(shape.missing_branch[node]) if saw_missing else heavier
    match kind := QuestionKind(shape.kind[node]):
        case QuestionKind.THRESHOLD:
            return Threshold(column, float(shape.threshold[node]), missing, saw_missing)
        case QuestionKind.IS_MISSING:
            return IsMissing(column)
        case QuestionKind.SUBSET:
            return Subset(column, _groups(shape, node, column), heavier, missing, saw_missing)
        case QuestionKind.LEAF:
            raise RamitaError(_("Node {node} asks no question.", node=node))
        case _:
            assert_never(kind)


def _groups(shape: Shape, node: int, column: ColumnSpec) -> tuple[tuple[Label, ...], ...]:
    groups: list[list[Label]] = [[] for _ in shape.children(node)]
    seen = slice(shape.category_start[node], shape.category_start[node + 1])
    for code, branch in zip(shape.category[seen], shape.category_branch[seen], strict=True):
        groups[branch].append(column.categories[code])
    return tuple(map(tuple, groups))
