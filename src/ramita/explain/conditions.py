"""What is true of the rows that reach a node, with one condition for each column."""

from dataclasses import dataclass, replace
from typing import Self, assert_never

from ramita.messages import _
from ramita.table import ColumnSpec, Label
from ramita.tree import IsMissing, Question, Subset, Threshold, Tree
from ramita.tree.wording import among_text, asks_if_missing, bound_text, levels_text


@dataclass(frozen=True)
class Condition:
    """All that the questions on a path say of one column: `30 < age <= 45`."""

    column: ColumnSpec
    above: float | None = None
    up_to: float | None = None
    categories: tuple[Label, ...] | None = None
    """Those that the questions named; `None` if they named none."""
    allows_values: bool = True
    """If not, only a missing value will do."""
    allows_missing: bool = True
    saw_missing: bool = False
    """If not, a missing value is let in only by the heavier branches, which goes unsaid."""

    def narrowed(self, question: Question, branch: int) -> Self:
        """This condition, and the answer `branch` to another question on the same column."""
        both = replace(
            self,
            allows_missing=self.allows_missing and question.branch(None) == branch,
            saw_missing=self.saw_missing or question.saw_missing,
        )
        match question:
            case Threshold():
                return both._bounded(question.threshold, is_upper=branch == 0)
            case Subset() if _names_categories(question, branch):
                return both._among(question.groups[branch])
            case Subset() | IsMissing():
                takes_values = question.missing_branch != branch
                return replace(both, allows_values=self.allows_values and takes_values)
            case _:
                assert_never(question)

    def text(self, most: int | None = None) -> str:
        """In the current language. `most` shortens a long list of categories."""
        if not self.allows_values and not self.allows_missing:  # An outline may ask for that.
            return _("no value of {column} fits", column=self.column.name)
        if not self.allows_values:
            return _("{column} is missing", column=self.column.name)
        values = self._values_text(most)
        if values is None:
            return _("{column} is not missing", column=self.column.name)
        return _("{condition} or missing", condition=values) if self.or_missing else values

    @property
    def or_missing(self) -> bool:
        """Whether the text has two alternatives."""
        return self.allows_values and self.allows_missing and self.saw_missing

    def __str__(self) -> str:
        return str(self.text())

    def _bounded(self, bound: float, *, is_upper: bool) -> Self:
        above, up_to = self.above, self.up_to
        if is_upper:
            up_to = bound if up_to is None else min(up_to, bound)
        else:
            above = bound if above is None else max(above, bound)
        has_room = above is None or up_to is None or above < up_to
        return replace(
            self, above=above, up_to=up_to, allows_values=self.allows_values and has_room
        )

    def _among(self, group: tuple[Label, ...]) -> Self:
        if self.categories is not None:
            earlier = set(self.categories)
            group = tuple(label for label in group if label in earlier)
        return replace(self, categories=group, allows_values=self.allows_values and bool(group))

    def _values_text(self, most: int | None) -> str | None:
        name = self.column.name
        if self.categories is not None:
            as_levels = levels_text(self.column, self.categories)
            return as_levels or among_text(self.column, self.categories, most)
        if self.up_to is None:
            if self.above is None:
                return None
            return " ".join((name, *bound_text(self.column, self.above, branch=1)))
        text = " ".join((name, *bound_text(self.column, self.up_to)))
        if self.above is None:
            return text
        sign, above = bound_text(self.column, self.above, branch=1)
        return f"{above} {sign.replace('>', '<')} {text}"


def _names_categories(question: Subset, branch: int) -> bool:
    takes_any = asks_if_missing(question) and question.other_branch == branch
    return bool(question.groups[branch]) and not takes_any


Conditions = dict[str, Condition]
"""By column, in the order first asked."""


def with_answer(conditions: Conditions, question: Question, branch: int) -> Conditions:
    name = question.column.name
    so_far = conditions.get(name) or Condition(question.column)
    return {**conditions, name: so_far.narrowed(question, branch)}


def conditions_at(tree: Tree, node: int) -> tuple[Condition, ...]:
    conditions: Conditions = {}
    for above, branch in tree.path(node):
        conditions = with_answer(conditions, tree.question(above), branch)
    return tuple(conditions.values())


def each_text(conditions: tuple[Condition, ...], most: int | None = None) -> list[str]:
    """The conditions in words, ready to be joined by "and": an "or" among them is bracketed."""
    several = len(conditions) > 1
    return [f"({c.text(most)})" if several and c.or_missing else c.text(most) for c in conditions]


def all_text(conditions: tuple[Condition, ...], most: int | None = None) -> str:
    """`sex = male and 30 < age <= 45`."""
    return f" {_('and')} ".join(each_text(conditions, most))
