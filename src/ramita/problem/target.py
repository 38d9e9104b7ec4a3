"""The target: its classes, the labels that each stands for, and the positive one."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from ramita.errors import RamitaError
from ramita.messages import _, option
from ramita.metrics.classes import REST
from ramita.problem.weights import Floats
from ramita.table import Column, ColumnSpec, Kind, Label, Reading, conform, find_label
from ramita.table.categories import recode
from ramita.tree import Tree

MOST_CLASSES = 1000
_MOST_NUMBERS_AS_CLASSES = 20
_MOST_DECIMALS_AS_CLASSES = 10
_MOSTLY = 2 / 3


@dataclass(frozen=True)
class LabelCounts:
    """The target column, without its rows."""

    name: str
    rows: Mapping[Label, int]
    """Of each label, in sorted order."""
    weights: Mapping[Label, float] | None = None
    kind: Kind = "categorical"
    """As it was read, before its values were taken for labels."""
    reading: Reading = field(default_factory=Reading)

    @classmethod
    def of(cls, labels: Column, weights: Floats | None = None, kind: Kind = "categorical") -> Self:
        def by_label(amounts: Floats | None) -> dict[Label, int]:
            totals = np.bincount(labels.values, amounts, len(labels.categories))
            return dict(zip(labels.categories, totals.tolist(), strict=True))

        weighed = None if weights is None else by_label(weights)
        return cls(labels.name, by_label(None), weighed, kind, labels.reading)


@dataclass(frozen=True)
class Target:
    name: str
    classes: tuple[Label, ...]
    positive: Label | None = None
    grouping: tuple[tuple[Label, Label], ...] = ()
    """Each label in the file with its class, where some labels were set against the rest."""
    reading: Reading = field(default_factory=Reading)

    @classmethod
    def of_tree(cls, tree: Tree) -> Self:
        positive = tree.method.positive
        return cls(tree.target, tree.classes, positive, tree.grouping, tree.target_reading)

    @property
    def positive_at(self) -> int | None:
        return None if self.positive is None else self.classes.index(self.positive)

    @cached_property
    def codes(self) -> Mapping[Label, int]:
        """The position of the class of each label in the file."""
        pairs = self.grouping or [(label, label) for label in self.classes]
        position = {label: at for at, label in enumerate(self.classes)}
        return {label: position[joined] for label, joined in pairs}

    @property
    def spec(self) -> ColumnSpec:
        """By which to read this column in another table."""
        return ColumnSpec(self.name, "categorical", tuple(self.codes), self.reading)

    def totals(self, by_label: Mapping[Label, float]) -> Floats:
        """The rows, or the weight, of each class."""
        codes = [self.codes[label] for label in by_label]
        return np.bincount(codes, list(by_label.values()), len(self.classes)).astype(np.float64)

    def find(self, typed: object) -> Label:
        """The class that the user means by a label, or by a class's own name."""
        label = find_label(dict.fromkeys([*self.codes, *self.classes]), typed)
        return self.classes[self.codes[label]] if label in self.codes else label

    def classes_in(self, column: Column) -> Column:
        """A column of labels as these classes. Labels that are new follow them, as new classes."""
        labels = conform(column, self.spec)
        if not self.grouping:
            return labels
        classes, codes = list(self.classes), list(self.codes.values())
        for label in labels.categories[len(codes) :]:
            joined = REST if label not in classes and REST in self.classes else label
            if joined not in classes:
                classes.append(joined)
            codes.append(classes.index(joined))
        return replace(labels, values=recode(labels.values, codes), categories=tuple(classes))


def check_learnable(labels: LabelCounts) -> None:
    """Refuse a column that offers no choice between classes."""
    name, count = labels.name, len(labels.rows)
    if count == 0:
        raise RamitaError(_("“{name}” is empty, so there is nothing to learn.", name=name))
    if count == 1:
        raise RamitaError(
            _(
                "“{name}” is “{label}” in every row. A tree needs two classes to tell apart.",
                name=name,
                label=str(next(iter(labels.rows))),
            )
        )
    if labels.kind != "categorical" and _looks_measured(labels):
        raise RamitaError(
            _(
                "“{name}” looks like a measurement: it has {count:,} different values. Ramita "
                "predicts classes. Group the values (such as low and high) or, if each is a "
                "class, add {as_classes}.",
                as_classes=option("categorical", name),
                name=name,
                count=count,
            )
        )
    if count > max(_MOST_NUMBERS_AS_CLASSES, _MOSTLY * sum(labels.rows.values())):
        raise RamitaError(
            _(
                "“{name}” is different in most rows, so it has no classes to learn. "
                "Choose another target.",
                name=name,
            )
        )


def check_class_count(count: int) -> None:
    if count > MOST_CLASSES:
        raise RamitaError(
            _(
                "There are {count:,} classes, and the limit is {most:,}.",
                count=count,
                most=MOST_CLASSES,
            )
        )


def _looks_measured(labels: LabelCounts) -> bool:
    count, sizes = len(labels.rows), np.array(list(labels.rows.values()))
    first, *_between, last = labels.rows
    if labels.kind == "date" or isinstance(first, float):
        return count > _MOST_DECIMALS_AS_CLASSES or count > max(2, sizes.sum() / 2)
    if count <= _MOST_NUMBERS_AS_CLASSES:
        return bool(count > _MOST_DECIMALS_AS_CLASSES and count > sizes.sum() / 2)
    # Many classes may still be numbered 1, 2, 3…; ages and counts have gaps or thin tails.
    numbered = first in (0, 1) and last == int(first) + count - 1
    return not (numbered and np.median(sizes) > 1 and sizes.max() <= 4 * np.median(sizes))
