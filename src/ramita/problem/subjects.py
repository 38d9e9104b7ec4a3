"""The column that says whose each row is, where a person or a site has several rows.

If the target goes with the subject, a model can score well by recognising subjects, and folds that
part their rows reward it. But the target goes with a good ordinary category too. So a column must
also look like a subject, in one of three ways:

named    its header or its cells say so: `patient`, `hospital_id`, e-mail addresses
traits   it has many values, and other columns stay fixed within each, as age and height do
erratic  it has many values with few rows each, rows with equal values share a class, and rows
         with the next value don't. No measurement acts so: it is a code, or it happens to tell
         people apart. Two columns may do that together, where the subject's own column is gone
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ramita.folds import Rows
from ramita.problem import headers
from ramita.table import Column

_FEWEST_NAMED, _FEWEST_UNNAMED, _FEWEST_LABELS = 8, 15, 30
"""With fewer values, a column is an ordinary category, and new rows will have the same ones."""
_MOST_ROWS_EACH, _MOST_ROWS_A_LABEL = 50, 20
_AGREEMENT_NAMED, _AGREEMENT_TRAITS, _AGREEMENT_ERRATIC = 0.1, 0.2, 0.35
"""The least kappa between the classes of two rows of one subject: the less a column looks like a
subject, the more harm it must do."""
_STANDARD_ERRORS = 4
_FIXED = 0.85
"""The least share of a trait's variance that lies between subjects."""
_TIMES_CHANCE = 4
_MOST_SUSPECTS = 6
_ROWS_EXAMINED = 10_000


def find_subjects(
    columns: Sequence[Column], identifiers: Sequence[Column], labels: NDArray[Any]
) -> tuple[Column, ...]:
    """The columns in which one subject's rows are equal: one, two, or none if there is no risk."""
    if (labels == labels[0]).all():
        return ()
    named = [*identifiers, *filter(is_named, columns)]
    for runs in _finest_first(named, labels, _FEWEST_NAMED):
        is_sure = is_named(runs.columns[0]) or headers.is_identifier(runs.columns[0].name)
        if runs.share_repeated >= (0.2 if is_sure else 0.5) and runs.agrees(_AGREEMENT_NAMED):
            return runs.columns
    unnamed = [c for c in columns if not headers.words_of(c.name) & headers.CATEGORY]
    repeating = [
        runs
        for runs in _finest_first(unnamed, labels, _FEWEST_UNNAMED)
        if runs.share_repeated >= 0.5
    ]
    suspects = [runs for runs in repeating if runs.agrees(_AGREEMENT_TRAITS)]
    for runs in suspects[:_MOST_SUSPECTS]:
        is_code = runs.are_small and headers.is_identifier(runs.columns[0].name)
        if is_code or runs.are_erratic or _has_traits(runs, columns):
            return runs.columns
    return next(_erratic_pairs(repeating, labels), ())


def is_named(column: Column) -> bool:
    if not headers.names_one_of(column.name, headers.PERSON | headers.SITE):
        return False
    return column.kind != "date" and not (np.modf(_spread_out(column.values))[0] > 0).any()


def _finest_first(columns: Sequence[Column], labels: NDArray[Any], fewest: int) -> list["_Runs"]:
    varied = [column for column in columns if len(np.unique(_spread_out(column.values))) >= fewest]
    return sorted((_Runs.of((each,), labels) for each in varied), key=lambda runs: runs.collisions)


def _erratic_pairs(singles: list["_Runs"], labels: NDArray[Any]) -> Iterator[tuple[Column, ...]]:
    numbers = [runs for runs in singles if runs.columns[0].kind != "categorical"]
    for one, other in combinations(numbers[:_MOST_SUSPECTS], 2):
        runs = _Runs.of(one.columns + other.columns, labels)
        if runs.collisions > _TIMES_CHANCE * one.collisions * other.collisions and runs.are_erratic:
            yield runs.columns


def _spread_out(values: NDArray[Any]) -> NDArray[Any]:
    """Some of many values, at random: a stride may fall in step with the visits."""
    if len(values) <= _ROWS_EXAMINED:
        return values
    return values[np.random.default_rng(0).integers(len(values), size=_ROWS_EXAMINED)]


@dataclass(frozen=True, eq=False)
class _Runs:
    """Rows sorted by some columns, so that each subject's are in a run. Of a large table, those
    in a range of the first column's values: that keeps subjects whole, and neighbours too."""

    columns: tuple[Column, ...]
    rows: Rows
    same: NDArray[np.bool_]
    """Whether each row but the first is of the same subject as the one before it."""
    labels: NDArray[Any]
    """Of the whole table."""

    @classmethod
    def of(cls, columns: tuple[Column, ...], labels: NDArray[Any]) -> Self:
        values, rows = columns[0].values, np.arange(len(labels))
        if len(rows) > 2 * _ROWS_EXAMINED:
            some = columns[0].take(_spread_out(rows))
            reach = _ROWS_EXAMINED / len(rows) / 2
            low, high = np.quantile(some.values[~some.missing], [0.5 - reach, 0.5 + reach])
            rows = np.flatnonzero((values >= low) & (values <= high))[: 4 * _ROWS_EXAMINED]
        for column in columns:
            rows = rows[~column.take(rows).missing]
        # Shuffled, so that a file sorted by class doesn't make ties look informative.
        rows = np.random.default_rng(0).permutation(rows)
        rows = rows[np.lexsort([column.values[rows] for column in reversed(columns)])]
        same = np.logical_and.reduce([np.diff(column.values[rows]) == 0 for column in columns])
        return cls(columns, rows, same, labels)

    @cached_property
    def starts(self) -> Rows:
        return np.flatnonzero(np.append(True, ~self.same))

    @cached_property
    def sizes(self) -> Rows:
        return np.diff(self.starts, append=len(self.rows))

    @property
    def share_repeated(self) -> float:
        return float(self.sizes[self.sizes > 1].sum() / max(1, len(self.rows)))

    @property
    def collisions(self) -> float:
        """The chance that two rows of the table are equal in the columns."""
        return float(self.sizes @ (self.sizes - 1) / max(1, len(self.rows)) / len(self.labels))

    @property
    def rows_each(self) -> float:
        """The rows of the median row's subject."""
        return float(np.median(np.repeat(self.sizes, self.sizes)))

    @property
    def are_small(self) -> bool:
        return 1 < self.rows_each <= _MOST_ROWS_EACH

    @property
    def are_erratic(self) -> bool:
        count = len(self.starts)
        if count < _FEWEST_UNNAMED or not self.agrees(_AGREEMENT_ERRATIC) or not self.are_small:
            return False
        # Labels have no order, so any good category is erratic: it takes more of them, and smaller.
        is_coarse = count < _FEWEST_LABELS or self.rows_each > _MOST_ROWS_A_LABEL
        if self.columns[0].kind == "categorical" and is_coarse:
            return False
        within, between = self._kappa(self.same), self._kappa(~self.same)
        noise = 2.5 / count**0.5
        return bool(within - between > max(within / 2, noise))

    def agrees(self, least: float) -> bool:
        """Whether the rows of a subject clearly tend to be of one class."""
        pairs = np.count_nonzero(self.same)
        return bool(pairs and self._kappa(self.same) >= max(least, _STANDARD_ERRORS / pairs**0.5))

    def _kappa(self, pairs: NDArray[np.bool_]) -> float:
        """How far beyond chance these pairs of neighbours are of one class."""
        shares = np.bincount(self.labels) / len(self.labels)
        differ = np.diff(self.labels[self.rows])[pairs] != 0
        return float(1 - differ.mean() / (1 - shares @ shares))


def _has_traits(runs: _Runs, columns: Sequence[Column]) -> bool:
    """Whether two other columns stay fixed within subjects, and can tell most of them apart."""
    others = [column.take(runs.rows) for column in columns if column is not runs.columns[0]]
    traits = [column.values[runs.starts] for column in others if _is_trait(column, runs.same)]
    if len(traits) < 2:
        return False
    kinds = np.unique(np.nan_to_num(np.column_stack(traits)), axis=0)
    return len(kinds) >= 0.8 * len(runs.starts)


def _is_trait(column: Column, same: NDArray[np.bool_]) -> bool:
    """It changes between subjects and not within them. What changes little between one number
    and the next, as the year of birth does with the age, is only the same thing measured again."""
    known = ~column.missing
    pairs = known[1:] & known[:-1]
    if not (pairs & same).any() or not (pairs & ~same).any():
        return False
    _values, codes, sizes = np.unique(column.values, return_inverse=True, return_counts=True)
    if column.kind == "categorical":
        steps, at_random = np.diff(codes) != 0, 1 - np.mean(sizes[codes[known]]) / known.sum()
    else:
        ranks = (np.cumsum(sizes) - sizes / 2)[codes]  # An outlier must not be all the variance.
        steps, at_random = np.diff(ranks) ** 2, 2 * ranks[known].var()
    within, between = steps[pairs & same].mean(), steps[pairs & ~same].mean()
    return bool(within < (1 - _FIXED) * at_random and between > at_random / 2)
