"""New rows that have lost a column, or changed its unit, are stopped."""

import numpy as np
import pytest

from ramita import RamitaError
from ramita.table import as_table, conform
from ramita.table.coverage import check_coverage, coverage_of, merged_coverage, spec_with_coverage

RANDOM = np.random.default_rng(0)
GLUCOSE = np.append(RANDOM.uniform(60, 200, 200).round(), [0] * 5)
DAYS = np.datetime64("2020-01-01") + np.arange(100)


def check(old, new):
    """In three parts, as on a cluster."""
    spec = spec_with_coverage(as_table({"x": old})["x"])
    column = conform(as_table({"x": new})["x"], spec)
    parts = [coverage_of({0: column.take(slice(at, None, 3))}, [spec]) for at in range(3)]
    counts = merged_coverage(parts)
    assert counts == coverage_of({0: column}, [spec])
    check_coverage(counts, [spec], flag="--anyway")
    return counts["x"]


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        (GLUCOSE, GLUCOSE / 18, "200 of 205 values lie outside"),
        (np.arange(72), np.arange(72) * 30, "If the unit has changed"),
        (GLUCOSE, [None] * 40, "empty in all 40 rows"),
        (["male", "female"] * 5, ["M", "F", "male"] * 20, "40 of 60 cells have labels"),
    ],
)
def test_what_is_stopped(old, new, told):
    with pytest.raises(RamitaError, match=f"{told}.*--anyway"):
        check(old, new)


@pytest.mark.parametrize(
    ("old", "new", "outside"),
    [
        (GLUCOSE, GLUCOSE, 0),
        (GLUCOSE, GLUCOSE[:20] / 18, 20),
        ([10, 20, 50] * 9, [30] * 50, 0),
        ([1, *[None] * 99], [None] * 50, 0),
        (DAYS, DAYS + 900, 0),
        ([f"shop {c}" for c in "abcdefghijklmnop"], ["another"] * 50, 0),
    ],
)
def test_what_goes_on(old, new, outside):
    assert check(old, new).outside == outside


@pytest.mark.parametrize("scale", [1e-9, 1, 1e12])
def test_spans_hold_every_training_value_and_give_none_away(scale):
    values = RANDOM.lognormal(0, 2, 300) * RANDOM.choice([-scale, scale], 300)
    assert check(values, values).outside == 0
    spans = spec_with_coverage(as_table({"x": values})["x"]).reading.spans
    assert not np.isin(values, spans).any()
