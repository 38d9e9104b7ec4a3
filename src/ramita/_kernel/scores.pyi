from typing import Any

import numpy as np
from numpy.typing import NDArray

_Floats = NDArray[np.float64]

def count_pairs(
    actual: NDArray[Any],
    predicted: NDArray[Any],
    weights: _Floats | None,
    lowest: int,
    side: int,
    threads: int,
) -> tuple[NDArray[np.int64], _Floats | None] | None: ...
def encode_text(cells: NDArray[np.uint8], /) -> tuple[NDArray[np.int32], NDArray[np.int64]]: ...
def part_by_class(is_positive: NDArray[np.bool_], scores: _Floats, parted: _Floats) -> int: ...
def merge_classes(
    negatives: _Floats, positives: _Floats, thresholds: _Floats, tp: _Floats, fp: _Floats
) -> int: ...
def summarise(tp: _Floats, fp: _Floats, /) -> tuple[float, float, float, float]: ...
def squared_errors(
    thresholds: _Floats, tp: _Floats, fp: _Floats, flipped: bool, /
) -> tuple[float, float]: ...
def area_under_roc(
    is_positive: NDArray[np.bool_], scores: _Floats, room: NDArray[np.uint64], threads: int
) -> float: ...
def rank_classes(
    scores: _Floats, leaves: NDArray[np.int64], actual: NDArray[np.int64], weights: _Floats, /
) -> _Floats: ...
