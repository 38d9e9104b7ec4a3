"""A column's profile, without its rows. The sketches of two parts merge into that of their union.

Different values are counted by the k-minimum-values sketch (Bar-Yossef and others, 2002).
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np

from ramita._kernel import cluster as kernel
from ramita.errors import RamitaError
from ramita.grow.pooling import pooled_spec
from ramita.grow.rounding import date_unit
from ramita.messages import Message, _
from ramita.problem.weights import Floats
from ramita.table import Column, ColumnSpec, Kind, Label, Reading, Table
from ramita.table.categories import sorted_categories
from ramita.table.coverage import spans_of
from ramita.table.hashing import scrambled, value_hashes
from ramita.table.levels import with_order
from ramita.table.reading import merged_readings

MOST_CATEGORIES = 65_535
SAMPLE_SIZE = 4096
_ERROR_OF_AN_ESTIMATE = 5 / SAMPLE_SIZE**0.5


@dataclass(frozen=True, eq=False)
class ColumnSketch:
    name: str
    rows: int
    known: int = 0
    contents: dict[str, str] = field(default_factory=dict)
    """What the cells are (see `_described`), each with the first file that has such cells."""
    low: float = np.inf
    high: float = -np.inf
    is_whole: bool = True
    date_unit: float = 86_400.0
    """0 if the dates have fractions of a second."""
    sample: Floats = field(default_factory=lambda: np.empty(0))
    """The different values that have the lowest hashes, ascending: all, if they are few.
    Labels are here as numbers: their `value_hashes`."""
    labels: Counter[Label] | None = field(default_factory=Counter)
    """With their rows. None past `MOST_CATEGORIES`."""
    order: tuple[Label, ...] | None = None
    """That of the categories, if every part gives the same."""
    reading: Reading = field(default_factory=Reading)
    ordered: bool = False
    is_ascending: bool = True
    """Whether each known number is above the one before it."""

    @property
    def kind(self) -> Kind:
        contents = next(iter(self.contents), "numeric")
        return (
            "numeric" if contents == "numeric" else "date" if contents == "date" else "categorical"
        )

    @property
    def distinct(self) -> int:
        """An estimate for a column of very many numbers, to within a few hundredths."""
        if self.kind == "categorical":
            return self.known if self.labels is None else len(+self.labels)
        return self._estimate

    @property
    def repeats(self) -> bool:
        """Whether its values have several rows each, however many those values are."""
        return self.known >= 1.5 * (self._estimate if self.labels is None else self.distinct) > 0

    @property
    def _estimate(self) -> int:
        if len(self.sample) < SAMPLE_SIZE:
            return len(self.sample)
        estimate = (SAMPLE_SIZE - 1) * 2.0**64 / float(scrambled(self.sample.view(np.uint64)).max())
        return self.known if estimate > self.known * (1 - _ERROR_OF_AN_ESTIMATE) else int(estimate)

    @property
    def varies(self) -> bool:
        return self.known > 0 and (self.known < self.rows or self.distinct > 1)

    @property
    def categories(self) -> tuple[Label, ...]:
        if self.order is not None:
            return self.order
        labels = list(self.labels or ())
        if any(isinstance(label, float) for label in labels):
            labels = list(map(float, labels))
        return sorted_categories(self.name, np.empty(0, np.int32), labels).categories

    @property
    def classes(self) -> list[Label]:
        """The labels that have rows, sorted. Raises if they are too many, or the files disagree."""
        self.check()
        if self.labels is None:
            raise RamitaError(
                _("“{name}” has too many different values to hold classes.", name=self.name)
            )
        labels = [label for label in self.categories if self.labels[label]]
        return sorted(labels, key=lambda label: (isinstance(label, str), label))

    @property
    def spec(self) -> ColumnSpec:
        categories = self.categories if self.kind == "categorical" else ()
        return ColumnSpec(self.name, self.kind, categories, self.reading, self.ordered)

    @property
    def spec_with_coverage(self) -> ColumnSpec:
        """What a model remembers of a column that it asks about."""
        is_measured = self.kind == "numeric" and self.known
        spans = spans_of([self.low, *self.sample, self.high]) if is_measured else ()
        reading = replace(self.reading, spans=spans, filled=round(self.known / self.rows, 3))
        return replace(self.spec, reading=reading)

    def pooled(self) -> "ColumnSketch":
        """With its rare categories as one, where the default tree would have them so."""
        spec, counts = self.spec, self.labels or Counter[Label]()
        found = pooled_spec(spec, np.array([counts[label] for label in spec.categories], np.int64))
        return replace(self, order=found[0].categories, reading=found[0].reading) if found else self

    def in_order(self, levels: Iterable[Label] | str) -> "ColumnSketch":
        labels = tuple(self.classes)
        each_once = Column(self.name, "categorical", np.arange(len(labels), dtype=np.int32), labels)
        ordered = with_order(Table((each_once,), len(labels)), {self.name: levels}).columns[0]
        return replace(self, order=ordered.categories, ordered=True)

    def as_levels(self) -> "ColumnSketch":
        """Ordered categories as the numbers of their levels."""
        counts = self.labels or Counter[Label]()
        codes = np.flatnonzero([counts[label] for label in self.categories]).astype(np.float64)
        return ColumnSketch(self.name, self.rows, low=codes[0], high=codes[-1], sample=codes)

    def check(self) -> None:
        if len(self.contents) > 1:
            (one, first), (other, second), *_rest = self.contents.items()
            raise RamitaError(
                _(
                    "Column “{name}” holds {one} in {first}, but {other} in {second}.",
                    name=self.name,
                    one=_described(one),
                    first=first,
                    other=_described(other),
                    second=second,
                )
            )


def column_sketch_of(column: Column, origin: str, as_read: Kind) -> ColumnSketch:
    """`as_read` is the kind that the column had, if it has since been made labels."""
    if column.kind == "categorical":
        profile = _of_labels(column, origin)
        return profile if as_read == column.kind else replace(profile, contents={as_read: origin})
    values, low, high = column.values, column.values.min(), column.values.max()
    if np.isnan(low):
        values = values[~np.isnan(values)]
        if not len(values):
            return ColumnSketch(column.name, len(column), reading=column.reading)
        low, high = values.min(), values.max()
    return ColumnSketch(
        column.name,
        len(column),
        len(values),
        {column.kind: origin},
        float(low),
        float(high),
        is_whole=all(np.array_equal(part, np.rint(part)) for part in (values[:100], values)),
        date_unit=(date_unit(values) or 0) if column.kind == "date" else 0,
        sample=_lowest_hashes(values),
        is_ascending=all((part[1:] > part[:-1]).all() for part in (values[:100], values)),
        reading=column.reading,
    )


def merged_column_sketches(profiles: Sequence[ColumnSketch]) -> ColumnSketch:
    labels: Counter[Label] | None = Counter()
    contents: dict[str, str] = {}
    for each in profiles:
        contents |= {key: origin for key, origin in each.contents.items() if key not in contents}
        if labels is None or each.labels is None:
            labels = None
        else:
            labels.update(each.labels)
    filled = [each for each in profiles if each.known]
    orders = {each.order for each in profiles if each.labels}
    fits = labels is not None and len(labels) <= MOST_CATEGORIES
    order = orders.pop() if fits and len(orders) == 1 else None
    return ColumnSketch(
        profiles[0].name,
        sum(each.rows for each in profiles),
        sum(each.known for each in profiles),
        contents,
        min(each.low for each in profiles),
        max(each.high for each in profiles),
        all(each.is_whole for each in profiles),
        min(each.date_unit for each in profiles),
        _lowest_hashes(np.concatenate([each.sample for each in profiles])),
        labels if fits else None,
        order,
        _merged_reading(profiles, (filled or profiles)[0].reading),
        order is not None and all(each.ordered for each in filled),
        all(each.is_ascending for each in filled)
        and all(one.high < other.low for one, other in pairwise(filled)),
    )


def _merged_reading(sketches: Sequence[ColumnSketch], usual: Reading) -> Reading:
    """A part with no values shows nothing but its markers."""
    return merged_readings(
        [
            each.reading if each.known else replace(usual, markers=each.reading.markers)
            for each in sketches
        ]
    )


def _of_labels(column: Column, origin: str) -> ColumnSketch:
    counts = np.bincount(column.values + 1, minlength=len(column.categories) + 1)[1:]
    known, fits = int(counts.sum()), len(counts) <= MOST_CATEGORIES
    if not known:
        return ColumnSketch(column.name, len(column), reading=column.reading)
    last = column.categories[-1]
    contents = "text" if isinstance(last, str) else "truth" if isinstance(last, bool) else "codes"
    labels = Counter(dict(zip(column.categories, counts.tolist(), strict=True))) if fits else None
    order = column.categories if fits else None
    hashes = value_hashes(np.flatnonzero(counts).astype(np.int32), column.categories)
    sample = _lowest_hashes(hashes.astype(np.float64))
    profile = ColumnSketch(column.name, len(column), known, {contents: origin}, sample=sample)
    return replace(
        profile, labels=labels, order=order, reading=column.reading, ordered=column.ordered
    )


def _lowest_hashes(values: Floats) -> Floats:
    few: Floats = values[:0]
    if len(values) > 4 * SAMPLE_SIZE:  # Where most values differ, a few hashes need be sorted.
        limit = 2**64 // len(values) * (SAMPLE_SIZE * 9 // 8)
        few = np.unique(kernel.with_low_hashes(np.ascontiguousarray(values), limit))
    if len(few) < SAMPLE_SIZE:
        few = np.unique(values) + 0.0  # -0 is 0.
    if len(few) <= SAMPLE_SIZE:
        return few
    hashes = scrambled(few.view(np.uint64))
    return few.compress(hashes <= np.partition(hashes, SAMPLE_SIZE - 1)[SAMPLE_SIZE - 1])


def _described(contents: str) -> Message:
    descriptions = {
        "numeric": _("numbers"),
        "codes": _("numbers as labels"),
        "date": _("dates"),
        "text": _("text"),
        "truth": _("true and false"),
    }
    return descriptions[contents]
