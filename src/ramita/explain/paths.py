"""Why a row gets its prediction: the questions asked, its answers, and what would alter it."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ramita.explain.batch import Batch
from ramita.explain.steps import Change, Step
from ramita.messages import current_language, language
from ramita.table import Label
from ramita.tree import Tree


@dataclass(frozen=True, slots=True, repr=False, eq=False)
class Explanation:
    """One row's way through a tree. `str()` gives its reasons, and then its `change`."""

    row: int
    """Its position among the rows given, from 0."""
    leaf: int
    _batch: Batch = field(repr=False)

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
    batch = Batch.of(tree, rows)
    return [Explanation(row, leaf, batch) for row, leaf in enumerate(batch.leaves.tolist())]


def why_texts(tree: Tree, rows: object) -> list[str]:
    """`str()` of each row's explanation, but many times faster."""
    batch = Batch.of(tree, rows)
    texts = np.empty(len(batch.leaves), object)
    with language(current_language()):  # Or each phrase would look it up in the environment.
        for alike in batch.groups():
            texts[alike] = batch.texts(alike)
    return list(texts)
