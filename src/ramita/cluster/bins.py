"""The bins that every worker counts in. They only save work: the values stay at hand."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ramita.cluster.column_sketch import ColumnSketch
from ramita.problem.weights import Floats

MOST_BINS = 255


@dataclass(frozen=True, eq=False)
class Bins:
    """The bins of all columns follow one another. Each column's last is for missing values."""

    start: NDArray[np.uint32]
    """Of each column's bins, and then their number."""
    categorical: NDArray[np.uint8]
    low: Floats
    high: Floats
    """No value in a bin is outside these."""

    def __len__(self) -> int:
        return int(self.start[-1])


def bins_for(profiles: Sequence[ColumnSketch]) -> Bins:
    """A bin for each category, and for each number if they are few."""
    are_labels = [profile.kind == "categorical" for profile in profiles]
    edges = [
        np.append(np.zeros(len(profile.categories)) if is_labels else _edges(profile), np.inf)
        for profile, is_labels in zip(profiles, are_labels, strict=True)
    ]
    high = np.concatenate(edges)
    start = np.cumsum([0, *map(len, edges)]).astype(np.uint32)
    return Bins(start, np.array(are_labels, np.uint8), np.full(len(high), -np.inf), high)


def _edges(profile: ColumnSketch) -> Floats:
    """Each bin's greatest value. Every bin has at least one value in it."""
    sample = profile.sample
    if len(sample) <= MOST_BINS:
        return sample if len(sample) else np.zeros(1)
    # A floor or a ceiling, such as 0 or -999, is often in many rows, and is best kept apart.
    apart = [profile.low, sample[-1], profile.high]
    steps = np.linspace(0, len(sample) - 1, MOST_BINS - len(apart) + 1, endpoint=False)
    return np.unique([*sample[steps[1:].astype(int)], *apart])
