"""Rows that are copies of each other, as after oversampling or a join gone wrong.

Equal rows are natural where the columns are few or coarse. So a repeated row counts as a copy only
if chance would hardly have made it twice, by two estimates of how many equal rows to expect: that
of independent columns, and that of the rows which differ from it in just one column.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ramita.folds import Rows, sample_of_each_class
from ramita.table import Column

Hashes = NDArray[np.uint64]
Floats = NDArray[np.float64]

_FEWEST_COPIES = 8
_SHARE_OF_A_CLASS = 0.05
"""With fewer of each class's rows repeated, no figure moves by more than a few points."""
_UNLIKELY = 0.1
"""A repeat is unlikely where fewer equal rows than this are expected."""
_TIMES_NEAR_REPEATS, _MOST = 3, 2 / 3
_SAME_CLASS = 0.9
"""Copies have their original's class. Different cases that are equal by chance often don't."""
_ROWS_PROBED = 4000
_ROWS_FOR_SHARES = 20_000


def originals(columns: Sequence[Column], labels: NDArray[Any]) -> Rows | None:
    """The first of each row's copies (itself, if it has none), or None if there are few copies."""
    cells = [column.values for column in columns]
    # Often a few columns already tell all the rows apart.
    if not has_repeats(row_hashes(cells[:3])) or not has_repeats(hashes := row_hashes(cells)):
        return None
    _distinct, first, kind, sizes = np.unique(
        hashes, return_index=True, return_inverse=True, return_counts=True
    )
    is_pure = np.bincount(kind, labels != labels[first][kind]) == 0
    probes = sample_of_each_class(labels, _ROWS_PROBED // (labels.max() + 1) + 1)
    repeated, pure = sizes[kind[probes]] > 1, is_pure[kind[probes]]
    cells = _without_twins(columns, probes)
    shares = np.array([_shares(values, probes) for values in cells])
    unlikely = (len(labels) - 1) * shares.prod(axis=0) < _UNLIKELY
    if np.count_nonzero(unlikely & repeated) < _FEWEST_COPIES:
        return None
    nearly_repeated = np.zeros_like(repeated)
    hashes = row_hashes([values[first] for values in cells])
    for at, (values, share) in enumerate(zip(cells, shares, strict=True)):
        others = hashes - _cell_hashes(values[first], at)
        neighbours = _occurrences(others[kind[probes]], others) - 1
        nearly_repeated |= neighbours > 0
        unlikely &= neighbours * share <= _UNLIKELY * (1 - share)

    # Class by class, since oversampling copies only the rare one.
    def by_class(rows: NDArray[np.bool_] | None) -> NDArray[Any]:
        return np.bincount(labels[probes], rows)

    copies = by_class(unlikely & repeated & pure)
    are_many = copies >= np.maximum(_SHARE_OF_A_CLASS * by_class(None), _FEWEST_COPIES)
    keep_their_class = copies >= _SAME_CLASS * by_class(unlikely & repeated)
    # Both estimates are low where columns go together, but then near repeats are common too.
    beyond_doubt = (copies >= _TIMES_NEAR_REPEATS * by_class(nearly_repeated)) | (
        copies >= _MOST * by_class(unlikely)
    )
    if not (are_many & keep_their_class & beyond_doubt).any():
        return None
    return np.where(is_pure[kind], first[kind], np.arange(len(labels)))


def row_hashes(columns: Sequence[NDArray[Any]]) -> Hashes:
    """The sum of its cells' hashes, so that a column can be taken out again."""
    hashes = np.zeros(len(columns[0]), np.uint64)
    for at, values in enumerate(columns):
        hashes += _cell_hashes(values, at)
    return hashes


def _cell_hashes(values: NDArray[Any], salt: int) -> Hashes:
    """The mixer of SplitMix64 (Steele, Lea and Flood, 2014)."""
    bits: Hashes = np.where(values == values, values + 0.0, np.nan).view(np.uint64)  # One NaN, 0.
    bits += np.uint64((salt + 1) * 0x9E3779B97F4A7C15 % 2**64)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        bits ^= bits >> np.uint64(shift)
        bits *= np.uint64(factor)
    return bits ^ (bits >> np.uint64(31))


def has_repeats(hashes: Hashes) -> bool:
    return 2 * int(np.count_nonzero(np.diff(np.sort(hashes)) == 0)) >= _FEWEST_COPIES


def _without_twins(columns: Sequence[Column], probes: Rows) -> list[NDArray[Any]]:
    """A column that restates another, as the year of birth does the age, makes no row rarer."""
    by_pattern = {}
    for column in columns:
        values = column.values[probes]
        _values, first, ranks = np.unique(values, return_index=True, return_inverse=True)
        patterns = [first[ranks]] if column.kind == "categorical" else [ranks, ranks.max() - ranks]
        by_pattern[min(each.tobytes() for each in patterns)] = column.values
    return list(by_pattern.values())


def _shares(values: NDArray[Any], probes: Rows) -> Floats:
    """The share of the rows that have each probe's value."""
    some = values[:: len(values) // _ROWS_FOR_SHARES + 1]
    return np.asarray(_occurrences(values[probes], some).clip(1) / len(some))


def _occurrences(wanted: NDArray[Any], among: NDArray[Any]) -> Rows:
    # In order, each search starts where the last ended.
    ordered, order = np.sort(among), np.argsort(wanted)
    sought, found = wanted[order], np.empty(len(wanted), np.intp)
    found[order] = np.searchsorted(ordered, sought, "right") - np.searchsorted(ordered, sought)
    return found
