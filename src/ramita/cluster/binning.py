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
from ramita.cluster.hashing import Hashes
from ramita.cluster.loading import LoadedTable, categories_in
from ramita.cluster.scratch import Arrays, DiskBlock, summary_of, write_arrays
from ramita.problem.weights import Floats
from ramita.table import Label
from ramita.table.categories import recode

# What a chunk gains here. The columns' own keys are their names.
BINS, LABELS, FINGERPRINTS, ROLE = range(1, 5)
WEIGHTLESS = roles.ROLES
"""Added to the role of a row whose class weighs nothing, so that no tree grows on it."""


@dataclass(frozen=True, eq=False)
class BinnedTable:
    cluster: Cluster
    blocks: list[Future[Any]]
    names: tuple[str, ...]
    bins: Bins
    classes: int


@dataclass(frozen=True, eq=False)
class _Coding:
    edges: Bins
    columns: Mapping[str, Mapping[Label, int] | None]
    """The code of each category; None for a column of numbers."""
    target: str
    classes: Mapping[Label, int]


@dataclass(frozen=True, eq=False)
class _Seen:
    low: Floats
    high: Floats
    maybe_common: Hashes


def bin_blocks(
    loaded: LoadedTable,
    columns: Sequence[ColumnSketch],
    target: ColumnSketch,
    class_codes: Mapping[Label, int],
    weighs: NDArray[np.bool_],
    seed: int,
) -> BinnedTable:
    """`class_codes` has the class of each of the target's labels, and `weighs` is by class."""
    cluster, edges = loaded.cluster, bins_for(columns)
    codes = {
        column.name: {label: code for code, label in enumerate(column.categories)}
        if column.kind == "categorical"
        else None
        for column in columns
    }
    coding = _Coding(edges, codes, target.name, class_codes)
    blocks = cluster.map(partial(_bin, coding=coding), loaded.blocks)
    seen = cluster.merge(cluster.map(summary_of, blocks), _merged)
    copies = [roles.Copies(seen.maybe_common[:0], np.zeros(0, np.int64))] * len(blocks)
    if len(seen.maybe_common):
        copies = cluster.gather(cluster.map(partial(_copies, wanted=seen.maybe_common), blocks))
    deal = partial(_deal, share=roles.held_out_share(target.rows), weighs=weighs, seed=seed)
    dealt = cluster.map(deal, blocks, roles.first_numbers(copies, target.rows))
    bins = replace(edges, low=seen.low, high=seen.high)
    return BinnedTable(cluster, dealt, tuple(codes), bins, len(weighs))


def _bin(block: DiskBlock, coding: _Coding) -> DiskBlock:
    endless = np.full(len(coding.edges), np.inf)
    chunks, seen = [], [_Seen(endless, -endless, np.zeros(0, np.uint64))]
    for at, files in enumerate(block.chunks):
        chunk = block.open(at)
        categories = categories_in(chunk)
        labels = _coded(chunk[coding.target], categories[coding.target], coding.classes)
        cells = [_coded(chunk[n], categories[n], codes) for n, codes in coding.columns.items()]
        bins, fingerprints, low, high = kernel.bin_columns(cells, len(labels), coding.edges)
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


def _deal(
    block: DiskBlock, firsts: roles.Copies, share: float, weighs: NDArray[np.bool_], seed: int
) -> DiskBlock:
    chunks, next_numbers = [], replace(firsts, numbers=firsts.numbers.copy())
    added = np.where(weighs, 0, WEIGHTLESS).astype(np.uint8)
    for at, files in enumerate(block.chunks):
        chunk = block.open(at)
        numbers = roles.copy_numbers(_keys(chunk), next_numbers)
        role = roles.roles_of(chunk[FINGERPRINTS], numbers, share, seed) + added[chunk[LABELS]]
        chunks.append((*files, write_arrays(block.run, {ROLE: role})))
    return DiskBlock(block.run, tuple(chunks))
