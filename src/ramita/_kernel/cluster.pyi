from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

_Bytes = NDArray[np.uint8]
_Counts = NDArray[np.uint32]
_Floats = NDArray[np.float64]
_Ints = NDArray[np.int32]

def bin_columns(
    columns: Sequence[NDArray[Any]], rows: int, bins: object
) -> tuple[NDArray[np.uint16], NDArray[np.uint64], _Floats, _Floats]: ...
def with_low_hashes(values: _Floats, limit: int, /) -> _Floats: ...

class Descent:
    def __init__(self, shape: object, bins: object, /) -> None: ...

class HistogramCounter:
    def __init__(
        self,
        bins: object,
        classes: int,
        weighted: bool,
        roles_used: int,
        counted: _Ints,
        windows: _Bytes,
        /,
    ) -> None: ...
    def add(self, descent: Descent, chunk: object, row_order: _Counts, /) -> _Counts | None: ...
    def take(self) -> tuple[_Counts, _Floats, _Counts, _Floats, _Floats, _Floats, bytes]: ...

class SearchSettings:
    def __init__(
        self, bins: object, rules: object, class_weights: _Floats, most_windows: int, cells: int, /
    ) -> None: ...

class SplitSearch:
    def __init__(self, settings: SearchSettings, node: int, histogram: object, /) -> None: ...
    def windows(self) -> bytes: ...
    def narrow(
        self, totals: object, low: _Floats, high: _Floats, listed: _Bytes, first_window: int, /
    ) -> None: ...
    def best_split(
        self,
    ) -> (
        tuple[
            int,
            int,
            float,
            int,
            int,
            list[tuple[int, int]],
            float,
            bool,
            tuple[float, float],
            list[int],
            list[bool],
        ]
        | None
    ): ...
