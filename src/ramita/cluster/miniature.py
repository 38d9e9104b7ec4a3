"""Short columns with the proportions of long ones.

What one machine decides from a column's rows (is it an identifier, a measurement, which class is
the positive one?) it can decide for a cluster, from these.
"""

from collections.abc import Sequence

import numpy as np

from ramita.cluster.column_sketch import ColumnSketch
from ramita.errors import RamitaError
from ramita.messages import _
from ramita.table import Column, Table

_ROWS = 20_000
_VALUES_ALWAYS_KEPT = 100


def miniature(profiles: Sequence[ColumnSketch], target: ColumnSketch) -> Table:
    labels = miniature_labels(target)
    columns = (labels if each is target else _like(each, len(labels)) for each in profiles)
    return Table(tuple(columns), len(labels))


def miniature_labels(profile: ColumnSketch) -> Column:
    """Every label is in it, however rare."""
    if profile.labels is None:
        raise RamitaError(
            _("“{name}” has too many different values to hold classes.", name=profile.name)
        )
    labels = profile.categories
    sizes = np.array([profile.labels[label] for label in labels])
    sizes = np.ceil(sizes * min(1, _ROWS / profile.rows)).astype(int)
    codes = np.repeat(np.arange(len(labels), dtype=np.int32), sizes)
    if profile.kind == "numeric":
        return Column(profile.name, "numeric", np.array(labels, np.float64)[codes])
    return Column(profile.name, "categorical", codes, labels)


def _like(profile: ColumnSketch, rows: int) -> Column:
    """With the same share of different values, as far apart, and gaps if it has any."""
    known = min(profile.known, rows - (profile.known < profile.rows))
    distinct = round(profile.distinct * known / max(1, profile.known))
    distinct = max(distinct, min(profile.distinct, _VALUES_ALWAYS_KEPT), 1)
    codes = np.append(np.arange(known) % distinct, np.full(rows - known, -1)).astype(np.int32)
    if profile.kind == "categorical":
        return Column(profile.name, "categorical", codes, tuple(range(distinct)))
    values = codes + 0.5
    if profile.is_whole and known:
        span = min(profile.high - profile.low, 2.0**40 * profile.distinct)
        first = profile.low if abs(profile.low) < 2**40 else 2**40
        values = first + np.rint(codes * (span / max(1, profile.distinct - 1)))
    return Column(profile.name, profile.kind, np.where(codes < 0, np.nan, values))
