"""A chunk's own codes as those of the whole table, and a few of its rows as a `Sample`."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ramita.cluster.loading import LoadedTable, categories_in
from ramita.cluster.scratch import Arrays, DiskBlock
from ramita.problem import Sample, Target
from ramita.table import Column, ColumnSpec, Label, Table
from ramita.table.categories import recode

CodedRows = list[NDArray[Any]]
"""The classes, then each column's values, then any weights."""
_SAMPLED_ROWS, _SAMPLED_CELLS = 20_000, 2_000_000


class ChunkCoder:
    def __init__(self, columns: Sequence[ColumnSpec], target: Target, weight: str | None) -> None:
        self.columns, self.target, self.weight = columns, target, weight
        self.sampled_rows = min(_SAMPLED_ROWS, _SAMPLED_CELLS // len(columns))
        self._codes = [defaultdict(partial(int, -1), target.codes), *map(_codes_of, columns)]

    def rows(self, chunk: Arrays, rows: Any = slice(None)) -> CodedRows:
        own, names = categories_in(chunk), [self.target.name, *(c.name for c in self.columns)]
        pairs = zip(names, self._codes, strict=True)
        coded = [_coded(chunk[name][rows], own[name], codes) for name, codes in pairs]
        return coded if self.weight is None else [*coded, chunk[self.weight][rows]]

    def sample(self, parts: Sequence[CodedRows]) -> Sample:
        labels, *cells = map(np.concatenate, zip(*parts, strict=True))
        weights = None if self.weight is None else cells.pop()
        columns = (
            Column(spec.name, spec.kind, values, spec.categories, spec.reading, spec.ordered)
            for spec, values in zip(self.columns, cells, strict=True)
        )
        classes = Column(self.target.name, "categorical", labels, self.target.classes)
        return Sample(Table(tuple(columns), len(labels)), classes, weights)


def first_rows(loaded: LoadedTable, coder: ChunkCoder) -> Sample:
    """A person's rows are often together, and a uniform sample would seldom have two of them."""
    parts: list[CodedRows] = []
    for block in loaded.blocks:
        if left := coder.sampled_rows - sum(len(part[0]) for part in parts):
            parts += loaded.cluster.map(partial(_top, coder, left), [block])[0].result()
    return coder.sample(parts)


def _top(coder: ChunkCoder, rows: int, block: DiskBlock) -> list[CodedRows]:
    parts: list[CodedRows] = []
    for at in range(len(block.chunks)):
        if left := rows - sum(len(part[0]) for part in parts):
            parts.append([each.copy() for each in coder.rows(block.open(at), slice(left))])
    return parts


def _codes_of(column: ColumnSpec) -> Mapping[Label, int] | None:
    """A category that is not listed is in the pool, which comes last, or else has no rows."""
    other = len(column.categories) - 1 if column.reading.pooled else -1
    codes = {label: code for code, label in enumerate(column.categories)}
    return defaultdict(partial(int, other), codes) if column.kind == "categorical" else None


def _coded(
    values: NDArray[Any], own: Sequence[Label], codes: Mapping[Label, int] | None
) -> NDArray[Any]:
    """A chunk in which a column has no values may have taken it for another kind."""
    are_codes = values.dtype == np.int32
    if codes is None:
        return np.full(len(values), np.nan) if are_codes else values
    if not are_codes:
        return np.full(len(values), -1, np.int32)
    return recode(values, [codes[label] for label in own])
