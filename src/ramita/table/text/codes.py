"""Labels that are written as numbers are, such as the postcode 08001 and the version 3.10."""

import re
from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from ramita.table.matching import words_of
from ramita.table.text.cells import Cells
from ramita.table.text.numbers import NumberForm, number_of, numbers_in

_CODE_WORD = re.compile(r"(?<![a-z])(id|cod|code|codigo|clave|zip|cp|postal)(?![a-z])")
_WIDEST_PADDING = 3
_FEWEST_PADDED = 5
_SPARSEST = 5
"""Marks and ages fill at least one in so many of the numbers in their range."""
_MOST_VERSIONS = 30
_TENTH_VERSION = re.compile(r"[0-9]+\.[1-3]0")
_EARLY_VERSION = re.compile(r"[0-9]+\.[0-9]")
_PADDED_DECIMALS = re.compile(r"\.(0[0-9]|[0-9]0)$")


def are_number_codes(name: str, cells: Cells, numbers: Mapping[str, NumberForm]) -> bool:
    """Zeros in front make codes of 007 and 08001. But marks from 00 to 20 are only padded."""
    width = max((len(shape) for shape, number in numbers.items() if number.is_code), default=0)
    if not width:
        return are_versions(cells)
    if width > _WIDEST_PADDING or _CODE_WORD.search(words_of(name)):
        return True
    values = numbers_in(cells)
    values = values[~np.isnan(values)]
    distinct = np.unique(values)
    is_dense = len(distinct) >= _FEWEST_PADDED and np.ptp(distinct) <= _SPARSEST * len(distinct)
    numbers_the_rows = width == _WIDEST_PADDING and len(distinct) > 0.9 * len(values)
    return numbers_the_rows or not is_dense


def are_versions(cells: Cells) -> bool:
    """Whether 3.10 stands beside 3.9, in a few values that repeat. No program writes numbers so."""
    texts = _few_decimals(cells)
    padded = list(filter(_PADDED_DECIMALS.search, texts))
    if not padded or len(texts) > len(cells) / 2:
        return False
    return all(map(_TENTH_VERSION.fullmatch, padded)) and any(map(_EARLY_VERSION.fullmatch, texts))


def ends_in_zeros(cells: Cells) -> bool:
    """Whether some of a few decimals end in a 0, which a label such as 3.10 must not lose."""
    return any(re.search(r"\.[1-9]0$", text) for text in _few_decimals(cells))


def _few_decimals(cells: Cells) -> list[str]:
    """The different cells, if they are few, and the longest have two decimals."""
    if not _has_two_places(cells.shapes_in_use):
        return []
    if len(set(cells.digits[: 2 * _MOST_VERSIONS].tolist())) > _MOST_VERSIONS:
        return []  # The first rows spare most columns a pass over the rest.
    distinct = cells.distinct[1]
    return distinct.texts()[1] if len(distinct) <= _MOST_VERSIONS else []


@lru_cache(maxsize=1024)
def _has_two_places(shapes: frozenset[str]) -> bool:
    places = {len(shape.partition(".")[2]) for shape in shapes if number_of(shape)}
    return max(places, default=0) == 2
