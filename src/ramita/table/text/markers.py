"""The texts that mean "no value"."""

import re
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ramita.messages import Note, _, listed, option
from ramita.table.matching import folded
from ramita.table.reading import marker_number
from ramita.table.text.cells import Cells, tidy
from ramita.table.text.numbers import numbers_in
from ramita.table.text.spelling import Hints, TextColumn

_ERRORS = "DIV/0! VALUE! REF! NAME? NUM! NULL! ¡DIV/0! ¡VALOR! ¡REF! ¿NOMBRE? ¡NUM! ¡NULO!"
FORMULA_ERRORS = frozenset(f"#{error}" for error in _ERRORS.split())
_USUAL = "? NA N/A n/a NaN nan NULL null <NA> NaT \\N #N/A #N/D"
# Case counts among labels: Na is sodium, and Nan is a name.
IN_ANY_COLUMN = FORMULA_ERRORS.union(["", *_USUAL.split()])
MAY_MEAN_ZERO = frozenset(["none", "-", "--", "–", "—"])
_SIGNS_OF_NOTHING = ". .. ... s/d s.d. n/d n.d. nd n.a. na"
_AMONG_QUANTITIES = MAY_MEAN_ZERO.union(_SIGNS_OF_NOTHING.split(), map(str.casefold, IN_ANY_COLUMN))
_CODE = re.compile("[A-Z]{1,5}")
_ANSWERS = {"SI", "NO", "OK", "KO"}
_REGIONS = {"emea", "apac", "apj", "latam", "lac", "anz", "mena", "mea", "europe", "asia"}
_MOST_SHAPES = 10_000
"""Beyond this a column holds names or free text."""

_NINES = re.compile(r"-?9{2,}(\.9+)?|-9")
_SURVEY_CODE = re.compile(r"-?(9+[5-9](\.9+)?|88+|77+)|-[7-9]")
SAMPLED_ROWS = 20_000
_FEWEST_VALUES, _FEWEST_ROWS = 4, 8
_RANGES_APART = 2
"""A marker lies so many times the others' range from them. Nearer, it may be a real extreme."""
_MANY_VALUES, _SPIKE, _RANGES_TO_A_SPIKE = 12, 3, 0.5
"""But a measurement's extreme doesn't come several times over, with nothing near it."""
_MEDIAN_OF_A_LONG_TAIL = 0.25
"""As a share of the range. After a long tail, as of incomes, 99999 is a cap: a high value."""


def markers_of(column: TextColumn, hints: Hints, *, quantities: bool) -> frozenset[str]:
    """The texts that mean "no value" here: the user's or else the usual ones, and the model's."""
    usual = frozenset([""]) if hints.missing else usual_markers(column.cells, quantities)
    learnt = (*column.learnt.missing, *column.learnt.markers)
    if column.learnt.version_1 and quantities:  # A marker 0 never matched a number then.
        learnt = tuple(text for text in learnt if marker_number(text) != 0)
    own = (*hints.missing_for(column.name), *learnt)
    return usual.union(map(tidy, own)) if own else usual


def usual_markers(cells: Cells, quantities: bool) -> frozenset[str]:
    if quantities:
        own = list(filter(is_marker, cells.census))
        return IN_ANY_COLUMN.union(own) if own else IN_ANY_COLUMN
    return IN_ANY_COLUMN - {"NA"} if na_is_a_code(cells) else IN_ANY_COLUMN


@lru_cache(maxsize=4096)
def is_marker(text: str) -> bool:
    return text.casefold() in _AMONG_QUANTITIES


def na_is_a_code(cells: Cells) -> bool:
    """Whether `NA` stands among codes like itself, as Namibia and North America do."""
    if not cells.counts[cells.codes_of("NA")].any():
        return False
    others = cells.census.keys() - IN_ANY_COLUMN
    if len(others) <= len(_REGIONS) and _REGIONS.intersection(map(folded, others)):
        return True
    return all(map(_CODE.fullmatch, others)) and any(len(code) == 2 for code in others - _ANSWERS)


def without_markers(cells: Cells, markers: frozenset[str], decimal: str = ".") -> Cells:
    """`cells`, blank where they hold one of the `markers` that have digits: 0 is also 0.0.

    The other markers are shapes, and need no look at the rows.
    """
    with_digits = [marker for marker in markers - IN_ANY_COLUMN if re.search("[0-9]", marker)]
    if not with_digits:
        return cells
    is_gone = np.zeros(len(cells), bool)
    for marker in with_digits:
        if Cells.of([marker]).census.keys() <= cells.census.keys():
            is_gone |= cells.equal_to(marker)
    numbers = [number for number in map(marker_number, with_digits) if number is not None]
    if numbers and len(cells.shapes) <= _MOST_SHAPES:
        is_gone |= np.isin(numbers_in(cells, decimal), numbers)
    return cells.blanked(is_gone) if is_gone.any() else cells


def sampled_rows(rows: int) -> slice:
    """Enough of a long column to find its codes in."""
    return slice(None, None, rows // SAMPLED_ROWS + 1)


def far_nines(numbers: NDArray[np.float64]) -> list[str]:
    """The codes for "no answer" in a column of numbers: 999 among ages, -99 among counts.

    They are nines, with perhaps the 998 or 888 that surveys set beside them, far from all the rest.
    """
    ends = (np.fmin.reduce(numbers, initial=np.inf), np.fmax.reduce(numbers, initial=-np.inf))
    if not any(abs(end) >= 9 and _NINES.fullmatch(f"{end:.15g}") for end in map(float, ends)):
        return []
    values, counts = np.unique(numbers[~np.isnan(numbers)], return_counts=True)
    texts = [f"{value:.15g}" for value in values.tolist()]
    is_code = np.array([bool(_SURVEY_CODE.fullmatch(text)) for text in texts])
    rest = values[~is_code]
    if len(rest) < _FEWEST_VALUES or counts[~is_code].sum() < _FEWEST_ROWS:
        return []
    if np.mean(np.floor(rest) % 10 == 9) > 1 / 2:  # Prices: 199, 249 and 999.
        return []
    is_spike = len(rest) >= _MANY_VALUES and (counts[[0, -1]] * is_code[[0, -1]]).max() >= _SPIKE
    span = rest[-1] - rest[0]
    has_long_tail = np.median(rest) - rest[0] < _MEDIAN_OF_A_LONG_TAIL * span
    reach = (_RANGES_TO_A_SPIKE if is_spike and not has_long_tail else _RANGES_APART) * span
    is_far = (values > rest[-1] + reach) | (values < rest[0] - reach)
    if rest[0] >= 0:
        is_far |= values < 0
    found = [texts[at] for at in np.flatnonzero(is_far)]
    return found if any(map(_NINES.fullmatch, found)) else []


def nines_note(name: str, nines: list[str]) -> Note:
    message = _(
        "In “{name}”, {markers} was read as missing: it lies far from all the other numbers. "
        "If it is a real value, use {flag}.",
        name=name,
        markers=listed(nines, most=4),
        flag=option("numeric", name),
    )
    return Note("far_nines", message)
