"""Readies the loaded blocks for growing: bins, classes, and each row's role."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from distributed import Future

from ramita._kernel import cluster as kernel
from ramita.cluster import roles
from ramita.cluster.bins import Bins, bins_for
from ramita.cluster.coding import ChunkCoder
from ramita.cluster.column_sketch import ColumnSketch
from ramita.cluster.connection import Cluster
from ramita.cluster.loading import LoadedTable, categories_in
from ramita.cluster.scratch import Arrays, DiskBlock, Key, summary_of, write_arrays
from ramita.problem import Sample, Target
from ramita.problem.weights import Floats, on_grid_for
from ramita.table import Label
from ramita.table.hashing import Hashes, scrambled, value_hashes

# What a chunk gains here. The columns' own keys are their names.
BINS, LABELS, FINGERPRINTS, ROLE, GROWING_WEIGHTS, WEIGHTS, SQUARES = range(1, 8)
_LEVELS = 8
"""Added to an ordered column's position, for the key of its levels as numbers."""
WEIGHTLESS = roles.ROLES
"""Added to the role of a row that weighs nothing, so that no tree grows on it."""


@dataclass(frozen=True, eq=False)
class TableUse:
    """What the columns of a loaded table are for."""

    columns: Sequence[ColumnSketch]
    labels: ColumnSketch
    target: Target
    weight: ColumnSketch | None
    class_totals: Floats
    """The weight of each class, or else its rows."""
    group: Sequence[str]
    """Rows that are equal in these columns share a role."""

    @property
    def class_sizes(self) -> list[int]:
        sizes = [0] * len(self.target.classes)
        for label, code in self.target.codes.items():
            sizes[code] += (self.labels.labels or Counter[Label]())[label]
        return sizes


@dataclass(frozen=True, eq=False)
class BinnedTable:
    cluster: Cluster
    blocks: list[Future[Any]]
    keys: tuple[Key, ...]
    """Of the values of each column."""
    bins: Bins
    classes: int
    weighted: bool
    some_rows: Sample
    """A uniform sample, drawn as the roles are."""


@dataclass(frozen=True, eq=False)
class _Dealing:
    seed: int
    held_out_share: float
    sampled_share: float
    group: Sequence[str]
    factors: Floats
    """By class, to grow by."""
    totals: Mapping[int, float]
    """Over the whole table, of each array of weights."""


@dataclass(frozen=True, eq=False)
class _Seen:
    low: Floats
    high: Floats
    maybe_common: Hashes


def bin_blocks(
    loaded: LoadedTable, use: TableUse, levels: Collection[int], factors: Floats, seed: int
) -> BinnedTable:
    """The columns at `levels` are cut as numbers. A row weighs its own times its class's factor."""
    cluster, rows = loaded.cluster, use.labels.rows
    edges = bins_for([c.as_levels() if at in levels else c for at, c in enumerate(use.columns)])
    specs = [column.spec for column in use.columns]
    coder = ChunkCoder(specs, use.target, None if use.weight is None else use.weight.name)
    blocks = cluster.map(
        partial(_bin, coder=coder, edges=edges, levels=levels), cluster.by_worker(loaded.blocks)
    )
    seen = cluster.merge(cluster.map(summary_of, blocks), _merged)
    copies = [roles.Copies(seen.maybe_common[:0], np.zeros(0, np.int64))] * len(blocks)
    if len(seen.maybe_common):
        copies = cluster.gather(cluster.map(partial(_copies, wanted=seen.maybe_common), blocks))
    deal = partial(_deal, dealing=_dealing(use, factors, seed, coder.sampled_rows), coder=coder)
    dealt = cluster.map(deal, blocks, roles.first_numbers(copies, rows))
    sampled = [part for parts in cluster.gather(cluster.map(summary_of, dealt)) for part in parts]
    bins, weighted = replace(edges, low=seen.low, high=seen.high), use.weight is not None
    keys = tuple(_LEVELS + at if at in levels else spec.name for at, spec in enumerate(specs))
    parts, draws = zip(*sampled, strict=True)
    sample = replace(coder.sample(parts), groups=np.concatenate(draws) if use.group else None)
    return BinnedTable(cluster, dealt, keys, bins, len(factors), weighted, sample)


def _dealing(use: TableUse, factors: Floats, seed: int, sampled: int) -> _Dealing:
    rows, total = use.labels.rows, float(use.class_totals.sum())
    totals = {GROWING_WEIGHTS: float(use.class_totals @ factors), WEIGHTS: total}
    totals[SQUARES] = total * (use.weight.high if use.weight else 1)  # A bound will do.
    return _Dealing(seed, roles.held_out_share(rows), sampled / rows, use.group, factors, totals)


def _bin(block: DiskBlock, coder: ChunkCoder, edges: Bins, levels: Collection[int]) -> DiskBlock:
    endless = np.full(len(edges), np.inf)
    chunks, seen = [], [_Seen(endless, -endless, np.zeros(0, np.uint64))]
    for at, files in enumerate(block.chunks):
        labels, *cells = coder.rows(block.open(at))[: 1 + len(coder.columns)]
        arrays: Arrays = {}
        for column in levels:
            cells[column] = np.where(cells[column] < 0, np.nan, cells[column])
            arrays[_LEVELS + column] = cells[column]
        bins, fingerprints, low, high = kernel.bin_columns(cells, len(labels), edges)
        seen.append(_Seen(low, high, roles.maybe_common(roles.row_keys(fingerprints, labels))))
        arrays |= {BINS: bins, LABELS: labels, FINGERPRINTS: fingerprints}
        chunks.append((*files, write_arrays(block.run, arrays)))
    return DiskBlock(block.run, tuple(chunks), _merged(seen))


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


def _groups(chunk: Arrays, names: Sequence[str]) -> Hashes:
    """0 for a row that has no value in any of the columns, and so is in no group."""
    categories, groups = categories_in(chunk), np.zeros(len(chunk[LABELS]), np.uint64)
    for seed, name in enumerate(names):
        own = value_hashes(chunk[name], categories.get(name, ()))
        groups += scrambled(own, seed) * (own > 0)
    return groups


def _deal(
    block: DiskBlock, firsts: roles.Copies, dealing: _Dealing, coder: ChunkCoder
) -> DiskBlock:
    chunks, sampled, next_numbers = [], [], replace(firsts, numbers=firsts.numbers.copy())
    for at, files in enumerate(block.chunks):
        chunk = block.open(at)
        numbers = roles.copy_numbers(_keys(chunk), next_numbers)
        draws = roles.draws_for(chunk[FINGERPRINTS], numbers, dealing.seed)
        rows = np.flatnonzero(scrambled(draws) <= dealing.sampled_share * 2.0**64)
        weights = np.ones(len(draws)) if coder.weight is None else chunk[coder.weight]
        if dealing.group:
            groups = _groups(chunk, dealing.group)
            draws = np.where(groups > 0, scrambled(groups, dealing.seed), draws)
        sampled.append((coder.rows(chunk, rows), draws[rows]))
        growing = weights * dealing.factors[chunk[LABELS]]
        role = roles.roles_of(draws, dealing.held_out_share) + (growing == 0) * np.uint8(WEIGHTLESS)
        added: Arrays = {ROLE: role}
        if coder.weight is not None:
            exact = {GROWING_WEIGHTS: growing, WEIGHTS: weights, SQUARES: weights**2}
            added.update((key, on_grid_for(dealing.totals[key], exact[key])) for key in exact)
        chunks.append((*files, write_arrays(block.run, added)))
    return DiskBlock(block.run, tuple(chunks), sampled)
