"""Randomness that depends on a value alone, and so not on where its row is."""

import zlib
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Hashes = NDArray[np.uint64]
GOLDEN = np.uint64(0x9E3779B97F4A7C15)
"""2⁶⁴ over the golden ratio: its multiples spread evenly over the 64-bit numbers."""


def scrambled(bits: Hashes, seed: int = 0) -> Hashes:
    """Different bits give different hashes."""
    mixed = bits + np.uint64((seed + 1) * int(GOLDEN) % 2**64)
    for shift in (32, 29):
        mixed ^= mixed >> np.uint64(shift)
        mixed *= GOLDEN
    return mixed


def value_hashes(values: NDArray[Any], categories: Sequence[object]) -> Hashes:
    """For a column's values, whatever codes its part gave them. 0 where one is missing."""
    if values.dtype == np.uint64:
        return values
    if values.dtype == np.int32:
        own = [zlib.crc32(str(label).encode(errors="replace")) + 1 for label in categories]
        return np.array([*own, 0], np.uint64).take(values)
    return np.where(np.isnan(values), 0, (values + 0.0).view(np.uint64) + 1)
