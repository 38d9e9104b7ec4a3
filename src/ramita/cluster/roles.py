"""Which rows are held out. That depends on a row's cells and the seed, never on where it is.

Rows with equal cells would then all share one role, and a table with few different rows could lose
whole kinds of them. So the copies of a common row are numbered through the whole table, and take
the roles in turn. Which copy gets which number doesn't matter: they are alike.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ramita.table.hashing import GOLDEN, Hashes, scrambled

GROWING, SIZING, JUDGING = range(3)
ROLES = 3
COMMON = 16_384
"""A row is common if at least one in so many is a copy of it."""
_LARGE_TABLE = 100_000


@dataclass(frozen=True, eq=False)
class Copies:
    """Some rows, by ascending key, and a number for each."""

    keys: Hashes
    numbers: NDArray[np.int64]


def held_out_share(rows: int) -> float:
    """The share that chooses the size; as much again gives the verdict."""
    return 0.1 if rows >= _LARGE_TABLE else 0.2


def row_keys(fingerprints: Hashes, labels: NDArray[np.int32]) -> Hashes:
    return fingerprints + labels.astype(np.uint64) * GOLDEN


def maybe_common(keys: Hashes) -> Hashes:
    """A row that is common in the table is common in at least one part of it."""
    ordered, reach = np.sort(keys), -(-len(keys) // COMMON) - 1
    later = ordered[reach:]
    return np.unique(later[later == ordered[: len(later)]])


def copies_among(keys: Hashes, wanted: Hashes) -> Copies:
    found, counts = np.unique(keys, return_counts=True)
    kept = np.isin(found, wanted, assume_unique=True)
    return Copies(found[kept], counts[kept])


def added_up(copies: Sequence[Copies]) -> Copies:
    keys, at = np.unique(np.concatenate([each.keys for each in copies]), return_inverse=True)
    counts = np.bincount(at, np.concatenate([each.numbers for each in copies]), len(keys))
    return Copies(keys, counts.astype(np.int64))


def first_numbers(by_block: Sequence[Copies], rows: int) -> list[Copies]:
    """For each block, the common rows that it has, and the number of its first copy of each."""
    total = added_up(by_block)
    common = total.keys[total.numbers * COMMON >= rows]
    taken, firsts = np.zeros(len(common), np.int64), []
    for block in by_block:
        kept = np.isin(block.keys, common, assume_unique=True)
        at = np.searchsorted(common, block.keys[kept])
        firsts.append(Copies(block.keys[kept], taken[at]))
        taken[at] += block.numbers[kept]
    return firsts


def copy_numbers(keys: Hashes, next_numbers: Copies) -> Hashes:
    """Each row's number among its copies; 0 unless it is common. Advances `next_numbers`."""
    numbers = np.zeros(len(keys), np.uint64)
    if not len(next_numbers.keys):
        return numbers
    at = np.searchsorted(next_numbers.keys, keys).clip(max=len(next_numbers.keys) - 1)
    rows = np.flatnonzero(next_numbers.keys[at] == keys)
    rows = rows[np.argsort(at[rows].astype(np.uint16), kind="stable")]
    counts = np.bincount(at[rows], minlength=len(next_numbers.keys))
    before = np.cumsum(counts) - counts
    numbers[rows] = np.arange(len(rows)) + np.repeat(next_numbers.numbers - before, counts)
    next_numbers.numbers[:] += counts
    return numbers


def draws_for(fingerprints: Hashes, numbers: Hashes, seed: int) -> Hashes:
    """The label has no say: if it had, the held-out rows would have what the others lack."""
    return scrambled(fingerprints, seed) + numbers * GOLDEN


def roles_of(draws: Hashes, share: float) -> NDArray[Any]:
    step = int(share * 2**64)
    return (draws < np.uint64(step)).view(np.uint8) + (draws < np.uint64(2 * step)).view(np.uint8)
