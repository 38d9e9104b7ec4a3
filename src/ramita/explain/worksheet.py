"""The worksheet of one node: each column's best question and its arithmetic, best first."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self, overload

from ramita.explain.arithmetic import ClassTotals, Split
from ramita.explain.conditions import Condition
from ramita.explain.discretion import without_spelling
from ramita.explain.midpoints import Midpoints
from ramita.files import FilePath
from ramita.messages import Note, Spoken, language, multilingual
from ramita.table import Label, find_column
from ramita.tree import Criterion, impurity


@dataclass(frozen=True, eq=False, repr=False)
class Worked(Spoken):
    """Arithmetic that can become a page."""

    full: bool = field(default=False, kw_only=True)
    """Whether it is shown with every column, category and class."""

    @multilingual
    def to_html(self: Any, path: FilePath, lang: str | None = None) -> None:
        """Write one page that needs no network."""
        from ramita.report.html import write_report

        write_report(self, path, lang)

    @multilingual
    def _repr_html_(self: Any) -> str:
        from ramita.report.html.boards import boards_html

        return boards_html(self, in_notebook=True)


@dataclass(frozen=True, eq=False, repr=False)
class Worksheet(Worked, Sequence[Split]):
    """A sequence of splits, best first. `worksheet["age"]` is one column's."""

    node: int
    conditions: tuple[Condition, ...]
    """What is true of the rows at this node."""
    target: str
    classes: tuple[Label, ...]
    criterion: Criterion
    totals: ClassTotals
    splits: tuple[Split, ...]
    asked: Split | None
    """The tree's own question; `None` at a leaf."""
    children: tuple[int, ...]
    """The node that each branch of `asked` leads to."""
    prediction: Label
    """What the tree answers here, or would if this were a leaf."""
    positive: int | None = None
    """The position of the positive class, of two."""
    stop: Note | None = None
    """At a leaf, why the tree asks nothing."""
    rare: Mapping[str, frozenset[Label]] = field(default_factory=dict)
    """By column, the categories that a page for others should not spell."""
    remarks: tuple[Note, ...] = ()
    """How the tree's question stands to the winner, and why."""
    midpoints: tuple[Midpoints, ...] = ()
    notes: tuple[Note, ...] = ()
    """How the rows and columns were chosen."""

    @property
    def rows(self) -> int:
        return int(self.totals.counts.sum())

    @property
    def impurity(self) -> float:
        """Before any question."""
        return float(impurity(self.totals.weights, self.criterion))

    @cached_property
    def weighted(self) -> bool:
        """Whether the arithmetic is on weights that differ from the counts."""
        return bool((self.totals.weights != self.totals.counts).any()) or any(
            (split.branches.weights != split.counts).any() for split in self.splits
        )

    @property
    def winner(self) -> Split | None:
        """The best question at first sight, if any lowers impurity."""
        return self.splits[0] if self.splits and self.splits[0].gain > 0 else None

    @cached_property
    def own(self) -> Split | None:
        """`asked`, as the very one of `splits` if it is its column's best question."""
        if self.asked is None:
            return None
        best = self[self.asked.column]
        return best if best.question == self.asked.question else self.asked

    def discreet(self) -> Self:
        """With no rare category spelt, except in the question that the tree asks."""
        splits = [
            replace(split, asks=without_spelling(split.asks, self.rare[split.column]))
            if split.asks is not None and self.rare.get(split.column) and split is not self.own
            else split
            for split in self.splits
        ]
        return replace(self, splits=tuple(splits))

    def to_dict(self) -> dict[str, Any]:
        with language("en"):
            conditions = [str(condition) for condition in self.conditions]
        midpoints = [each.to_dict() for each in self.midpoints]
        return {
            "node": self.node,
            "conditions": conditions,
            "criterion": self.criterion,
            "classes": list(self.classes),
            "counts": self.totals.counts.tolist(),
            "impurity": self.impurity,
            "splits": [split.to_dict() for split in self.splits],
            "asked": None if self.asked is None else self.asked.to_dict(),
            "children": list(self.children),
            "winner": None if self.winner is None else self.winner.column,
            "prediction": self.prediction,
            "stop": None if self.stop is None else self.stop.to_dict(),
            **({"midpoints": midpoints} if midpoints else {}),
            "notes": [note.to_dict() for note in (*self.notes, *self.remarks)],
        }

    @overload
    def __getitem__(self, key: int | str) -> Split: ...
    @overload
    def __getitem__(self, key: slice) -> Sequence[Split]: ...
    def __getitem__(self, key: int | str | slice) -> Split | Sequence[Split]:
        if isinstance(key, str):
            names = [split.column for split in self.splits]
            return self.splits[names.index(find_column(names, key))]
        return self.splits[key]

    def __iter__(self) -> Iterator[Split]:
        return iter(self.splits)

    def __len__(self) -> int:
        return len(self.splits)

    @multilingual
    def __str__(self) -> str:
        from ramita.report.terminal.worksheet import worksheet_text

        return worksheet_text(self)

    __repr__ = __str__
