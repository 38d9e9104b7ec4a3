"""What a model keeps so that it can be checked later: no rows, and nothing of any one of them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ramita.table import Column, Label


@dataclass(frozen=True)
class Histogram:
    """How the training rows were spread over a column that the tree asks about.

    Numbers and dates have a bin up to each cut, and one above the last. Labels have a bin for each
    of `categories`, and one for all the others. Missing values have the last bin.
    """

    column: str
    cuts: tuple[float, ...] = ()
    categories: tuple[Label, ...] = ()
    shares: tuple[float, ...] = ()

    @property
    def n_bins(self) -> int:
        return len(self.cuts) + len(self.categories) + 2

    def bins_of(self, column: Column) -> NDArray[Any]:
        """Each row's bin."""
        others, missing = self.n_bins - 2, self.n_bins - 1
        if column.kind != "categorical":
            return np.where(column.missing, missing, np.searchsorted(self.cuts, column.values))
        places = {label: at for at, label in enumerate(self.categories)}
        by_code = [places.get(label, others) for label in column.categories]
        return np.take([*by_code, missing], column.values)


@dataclass(frozen=True)
class Record:
    metric: str
    """The one that the verdict was about."""
    held_out: dict[str, tuple[float, float, float]]
    """Each metric's value, and the ends of its 95% interval."""
    rows: int
    """How many independent rows the histograms are worth."""
    histograms: tuple[Histogram, ...]
