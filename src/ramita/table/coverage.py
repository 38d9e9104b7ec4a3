"""Whether a column of new rows has become empty, or has changed its unit, since a tree learnt.

A model remembers the ranges in which each column lay, and how much of it was filled. New rows are
counted against that in parts, whose counts add up, and the sum is checked.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ramita.errors import RamitaError
from ramita.messages import Message, _, listed, number
from ramita.table.column import Column, ColumnSpec
from ramita.table.moments import time_text

_SAMPLED_ROWS = 20_000
_FEW_VALUES = 12
"""So few different values are codes or steps, and the gaps between them say nothing."""
_WIDE_GAP = 0.15
"""As a share of the whole range. Glucose may be 0 or else over 40, and then 5 is outside."""
_MARGIN = 0.1
_RARE_ROWS, _RARE_SHARE = 10, 0.25
_FEW_ROWS = 36
"""A handful of new rows may well be all alike, and all unusual."""
_FEW_KNOWN = 12
_UNLIKELY = 0.001


@dataclass(frozen=True)
class Coverage:
    """Counts of one column's new rows."""

    rows: int = 0
    known: int = 0
    outside: int = 0
    """Those beyond the training ranges, or with a label that training never saw."""

    def __add__(self, other: "Coverage") -> "Coverage":
        return Coverage(
            self.rows + other.rows, self.known + other.known, self.outside + other.outside
        )


def spec_with_coverage(column: Column) -> ColumnSpec:
    """What a model remembers of a training column.

    Dates get no ranges: they have no unit to change, and new rows are usually later ones.
    """
    step = len(column) // _SAMPLED_ROWS + 1
    values = np.ascontiguousarray(column.values[::step])  # One pass over a matrix's strided cells.
    known = values[values >= 0] if column.kind == "categorical" else values[~np.isnan(values)]
    spans = spans_of(known) if column.kind == "numeric" else ()
    filled, are_rare = round(len(known) / max(1, len(values)), 3), False
    if column.kind == "categorical":
        sizes = np.bincount(known)
        is_varied = np.count_nonzero(sizes) > _FEW_VALUES
        are_rare = bool(is_varied and sizes[sizes <= _RARE_ROWS].sum() > _RARE_SHARE * len(known))
    reading = replace(column.reading, spans=spans, filled=filled, rare_labels=are_rare)
    return ColumnSpec(column.name, column.kind, column.categories, reading, column.ordered)


def spans_of(values: Iterable[float]) -> tuple[tuple[float, float], ...]:
    """The ranges of these values, a little widened, and rounded so that they give away no row."""
    ordered = np.sort(np.asarray(values, np.float64))
    ordered = ordered[ordered.searchsorted(-1e300, "right") : ordered.searchsorted(1e300)]
    if not len(ordered):
        return ()
    steps, low, high = ordered[1:] - ordered[:-1], ordered.item(0), ordered.item(-1)
    has_gaps = np.count_nonzero(steps) >= _FEW_VALUES
    gaps = (steps > _WIDE_GAP * (high - low)).nonzero()[0].tolist() if has_gaps else []
    firsts, lasts = [0, *(at + 1 for at in gaps)], [*gaps, -1]
    return tuple(map(_widened, map(ordered.item, firsts), map(ordered.item, lasts)))


def _widened(low: float, high: float) -> tuple[float, float]:
    margin = _MARGIN * (high - low or abs(high))
    if margin < 1e-300:
        return low, high
    places = -math.floor(math.log10(margin))
    return round(low - margin, places), round(high + margin, places)


def coverage_of(columns: Mapping[int, Column], specs: Sequence[ColumnSpec]) -> dict[str, Coverage]:
    """The counts of the columns that `Tree.line_up` gives, by name."""
    return {specs[at].name: _counted(column, specs[at]) for at, column in columns.items()}


def merged_coverage(parts: Iterable[Mapping[str, Coverage]]) -> dict[str, Coverage]:
    merged: dict[str, Coverage] = {}
    for part in parts:
        for name, counts in part.items():
            merged[name] = merged.get(name, Coverage()) + counts
    return merged


def _counted(column: Column, spec: ColumnSpec) -> Coverage:
    known = ~column.missing
    if column.kind == "categorical":
        outside = (column.values >= len(spec.categories)) & (not spec.reading.rare_labels)
    else:
        outside = known & bool(spec.reading.spans)
        for low, high in spec.reading.spans:
            outside &= (column.values < low) | (column.values > high)
    return Coverage(len(column), int(known.sum()), int(outside.sum()))


def check_coverage(
    counts: Mapping[str, Coverage], specs: Sequence[ColumnSpec], flag: Message
) -> None:
    """Raise if a column has become empty or mostly strange. `flag` is the option that goes on."""
    for spec in specs:
        found, filled = counts.get(spec.name), spec.reading.filled
        if found is None or filled is None or found.rows <= _FEW_ROWS:
            continue
        if not found.known and (1 - filled) ** found.rows < _UNLIKELY:
            raise RamitaError(
                _(
                    "The tree asks about “{name}”, which is empty in all {rows:,} rows. Fill it "
                    "in or, to predict without it, add {flag}.",
                    name=spec.name,
                    rows=found.rows,
                    flag=flag,
                )
            )
        if found.known >= _FEW_KNOWN and 2 * found.outside > found.known:
            raise RamitaError(_mostly_outside(spec, found, flag))


def _mostly_outside(spec: ColumnSpec, found: Coverage, flag: Message) -> Message:
    values = {"name": spec.name, "outside": found.outside, "known": found.known, "flag": flag}
    if spec.kind == "categorical":
        return _(
            "In “{name}”, {outside:,} of {known:,} cells have labels that the tree never saw. It "
            "knows {labels}. Spell them alike or, to predict anyway, add {flag}.",
            labels=listed(spec.categories, most=6),
            **values,
        )

    def text(value: float) -> str:
        return time_text(value) if spec.reading.time else number(value, ".15g")

    spans = [
        _("{low} to {high}", low=text(a), high=text(b)) for a, b in spec.reading.spans if a < b
    ]
    return _(
        "In “{name}”, {outside:,} of {known:,} values lie outside what the tree learnt from "
        "(about {spans}). If the unit has changed, convert them. To predict anyway, add {flag}.",
        spans=listed(spans or [text(spec.reading.spans[0][0])], most=3),
        **values,
    )
