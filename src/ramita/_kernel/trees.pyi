from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

class Router:
    def __init__(self, shape: object) -> None: ...
    def route(
        self,
        columns: Sequence[NDArray[Any] | None],
        size: int,
        rows: NDArray[np.uint32] | None = None,
        threads: int = 1,
    ) -> NDArray[np.int32]: ...
    def route_matrix(self, matrix: NDArray[Any], threads: int = 1) -> NDArray[np.int32]: ...

def gather(
    by_node: NDArray[np.uint8], leaves: NDArray[np.int32], out: NDArray[np.uint8], threads: int
) -> None:
    """`out[:] = by_node[leaves]`, for matrices of bytes."""

class Binned:
    def __init__(self, columns: Sequence[NDArray[Any]], rows: int, threads: int = 1) -> None: ...
    def infinite_column(self) -> int | None: ...
    def grow(
        self,
        labels: NDArray[np.int32],
        classes: int,
        rules: object,
        weights: NDArray[np.float64] | None = None,
        rows: NDArray[np.uint32] | None = None,
        threads: int = 1,
    ) -> tuple[tuple[NDArray[Any], ...], NDArray[np.float64]]: ...
    def forest_votes(
        self,
        labels: NDArray[np.int32],
        classes: int,
        rules: object,
        weights: NDArray[np.float64] | None,
        bags: Sequence[NDArray[np.uint32]],
        seeds: Sequence[int],
        cells: Sequence[NDArray[Any]],
        asked: NDArray[np.uint32],
    ) -> NDArray[np.float64]:
        """Grows a tree on each bag of rows. For the `asked` rows of `cells`, which are columns like
        its own, the sum over the trees of their leaf's class shares."""

def leaves_at(
    parent: NDArray[np.int32], risk: NDArray[np.float64], prices: NDArray[np.float64], slack: float
) -> NDArray[np.uint8]: ...
def gaps(
    shape: object,
    columns: Sequence[NDArray[Any]],
    leaves: NDArray[np.int32],
    rows: NDArray[np.uint32],
) -> NDArray[np.float64]:
    """For each threshold, the greatest value below it and the least above, among those of `rows`
    that reach it; NaN where there is none. `leaves` are those of `rows`."""
