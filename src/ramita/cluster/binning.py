"""Readies the loaded blocks for growing: bins, classes, and each row's role."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from distributed import Future
from numpy.typing import NDArray

from ramita._kernel import cluster as kernel
from ramita.cluster import roles
from ramita.cluster.bins import Bins, bins_for
from ramita.cluster.column_sketch import ColumnSketch
from ramita.cluster.connection import Cluster
from ramita.cluster.hashing import Hashes, scrambled, value_hashes
from ramita.cluster.loading import LoadedTable, categories_in
from ramita.cluster.scratch import Arrays, DiskBlock, summary_of, write_arrays
from ramita.problem import Sample, Target
from ramita.problem.weights import Floats, on_grid_for
from ramita.table import Column, Label, Table
from ramita.table.categories import recode

# What a chunk gains here. The columns' own keys are their names.
BINS, LABELS, FINGERPRINTS, ROLE, GROWING_WEIGHTS, WEIGHTS, SQUARES = range(1, 8)
WEIGHTLESS = roles.ROLES
"""Added to the role of a row that weighs nothing, so that no tree grows on it."""
_SAMPLED_ROWS, _SAMPLED_CELLS = 20_000, 2_000_000


@dataclass(frozen=True, eq=False)
class TableUse:
    """What the columns of a loaded table are for."""

    columns: Sequence[ColumnSketch]
    labels: ColumnSketch
    target: Target
    weight: ColumnSketch | None
    class_totals: Floats
    """The weight of each class, or else its rows."""
    group: str | None

    def rows_in(self, classes: NDArray[np.bool_]) -> int:
        labels = (self.labels.labels or {}).items()
        return sum(rows for label, rows in labels if rows and classes[self.target.codes[label]])


@dataclass(frozen=True, eq=False)
class BinnedTable:
    cluster: Cluster
    blocks: list[Future[Any]]
    names: tuple[str, ...]
    bins: Bins
    classes: int
    weighted: bool
    some_rows: Sample
    """A uniform sample, drawn as the roles are."""


@dataclass(frozen=True, eq=False)
class _Coding:
    columns: Mapping[str, Mapping[Label, int] | None]
    """The code of each category; None for a column of numbers."""
    target: str
    classes: Mapping[Label, int]

    def cells(self, chunk: Arrays, rows: Any = slice(None)) -> list[NDArray[Any]]:
        """The classes, and then each column's values."""
        own, columns = categories_in(chunk), {self.target: self.classes, **self.columns}
        return [_coded(chunk[name][rows], own[name], codes) for name, codes in columns.items()]


@dataclass(frozen=True, eq=False)
class _Dealing:
    seed: int
    held_out_share: float
    sampled_share: float
    group: str | None
    weight: str | None
    factors: Floats
    """By class, to grow by."""
    totals: Mapping[int, float]
    """Over the whole table, of each array of weights."""


@dataclass(frozen=True, eq=False)
class _Seen:
    low: Floats
    high: Floats
    maybe_common: Hashes


def bin_blocks(loaded: LoadedTable, use: TableUse, factors: Floats, seed: int) -> BinnedTable:
    """A row's weight in growing is its own times its class's factor."""
    cluster, edges, rows = loaded.cluster, bins_for(use.columns), use.labels.rows
    codes = {
        column.name: {label: code for code, label in enumerate(column.categories)}
        if column.kind == "categorical"
        else None
        for column in use.columns
    }
    coding = _Coding(codes, use.labels.name, use.target.codes)
    blocks = cluster.map(partial(_bin, coding=coding, edges=edges), loaded.blocks)
    seen = cluster.merge(cluster.map(summary_of, blocks), _merged)
    copies = [roles.Copies(seen.maybe_common[:0], np.zeros(0, np.int64))] * len(blocks)
    if len(seen.maybe_common):
        copies = cluster.gather(cluster.map(partial(_copies, wanted=seen.maybe_common), blocks))
    deal = partial(_deal, dealing=_dealing(use, factors, seed), coding=coding)
    dealt = cluster.map(deal, blocks, roles.first_numbers(copies, rows))
    sampled = [part for parts in cluster.gather(cluster.map(summary_of, dealt)) for part in parts]
    bins, weighted = replace(edges, low=seen.low, high=seen.high), use.weight is not None
    sample = _sample(use, *map(np.concatenate, zip(*sampled, strict=True)))
    return BinnedTable(cluster, dealt, tuple(codes), bins, len(factors), weighted, sample)


def _dealing(use: TableUse, factors: Floats, seed: int) -> _Dealing:
    rows, total, weight = use.labels.rows, float(use.class_totals.sum()), use.weight
    sampled = min(_SAMPLED_ROWS, _SAMPLED_CELLS / len(use.columns)) / rows
    totals = {GROWING_WEIGHTS: float(use.class_totals @ factors), WEIGHTS: total}
    totals[SQUARES] = total * (weight.high if weight else 1)  # A bound will do.
    name = weight.name if weight else None
    return _Dealing(seed, roles.held_out_share(rows), sampled, use.group, name, factors, totals)


def _sample(use: TableUse, weights: Floats, labels: NDArray[Any], *cells: NDArray[Any]) -> Sample:
    specs = [sketch.spec for sketch in use.columns]
    columns = (
        Column(spec.name, spec.kind, values, spec.categories, spec.reading, spec.ordered)
        for spec, values in zip(specs, cells, strict=True)
    )
    classes = Column(use.target.name, "categorical", labels, use.target.classes)
    return Sample(Table(tuple(columns), len(labels)), classes, weights if use.weight else None)


def _bin(block: DiskBlock, coding: _Coding, edges: Bins) -> DiskBlock:
    endless = np.full(len(edges), np.inf)
    chunks, seen = [], [_Seen(endless, -endless, np.zeros(0, np.uint64))]
    for at, files in enumerate(block.chunks):
        labels, *cells = coding.cells(block.open(at))
        bins, fingerprints, low, high = kernel.bin_columns(cells, len(labels), edges)
        seen.append(_Seen(low, high, roles.maybe_common(roles.row_keys(fingerprints, labels))))
        added = write_arrays(block.run, {BINS: bins, LABELS: labels, FINGERPRINTS: fingerprints})
        chunks.append((*files, added))
    return DiskBlock(block.run, tuple(chunks), _merged(seen))


def _coded(
    values: NDArray[Any], own: Sequence[Label], codes: Mapping[Label, int] | None
) -> NDArray[Any]:
    """A chunk in which a column has no values may have taken it for another kind."""
    are_codes = values.dtype == np.int32
    if codes is None:
        return np.full(len(values), np.nan) if are_codes else values
    if not are_codes:
        return np.full(len(values), -1, np.int32)
    return recode(values, [codes.get(label, -1) for label in own])


def _merged(seen: list[_Seen]) -> _Seen:
    return _Seen(
        np.min([each.low for each in seen], axis=0),
        np.max([each.high for each in seen], axis=0),
        np.unique(np.concatenate([each.maybe_common for each in seen])),
    )


def _keys(chunk: Arrays) -> Hashes:
    return roles.row_keys(chunk[FINGERPRINTS], chunk[LABELS])


def _copies(block: DiskBlock, wanted: Hashes) -> roles.Copies:
    found = [roles.copies_among(_keys(block.open(at)), wanted) for at in range(len(block.chunks))]
    return roles.added_up([roles.copies_among(wanted[:0], wanted), *found])


def _deal(block: DiskBlock, firsts: roles.Copies, dealing: _Dealing, coding: _Coding) -> DiskBlock:
    chunks, sampled, next_numbers = [], [], replace(firsts, numbers=firsts.numbers.copy())
    for at, files in enumerate(block.chunks):
        chunk = block.open(at)
        numbers = roles.copy_numbers(_keys(chunk), next_numbers)
        draws = roles.draws_for(chunk[FINGERPRINTS], numbers, dealing.seed)
        rows = np.flatnonzero(scrambled(draws) <= dealing.sampled_share * 2.0**64)
        weights = np.ones(len(draws)) if dealing.weight is None else chunk[dealing.weight]
        sampled.append([weights[rows], *coding.cells(chunk, rows)])
        if dealing.group is not None:
            groups = value_hashes(chunk[dealing.group], categories_in(chunk).get(dealing.group, ()))
            draws = np.where(groups > 0, scrambled(groups, dealing.seed), draws)
        growing = weights * dealing.factors[chunk[LABELS]]
        role = roles.roles_of(draws, dealing.held_out_share) + (growing == 0) * np.uint8(WEIGHTLESS)
        added: Arrays = {ROLE: role}
        if dealing.weight is not None:
            exact = {GROWING_WEIGHTS: growing, WEIGHTS: weights, SQUARES: weights**2}
            added.update((key, on_grid_for(dealing.totals[key], exact[key])) for key in exact)
        chunks.append((*files, write_arrays(block.run, added)))
    return DiskBlock(block.run, tuple(chunks), sampled)
