"""Made-up tables, ways to divide them into files, and what it takes for two trees to be one."""

from dataclasses import fields
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

TEXTBOOK = {"search": "greedy", "criterion": "gini", "prune": "none"}


def mixed_table(rows=3000, classes=2, seed=0):
    """Columns of every kind, some with gaps, and a noisy target that depends on most of them."""
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(
        {
            "x": rng.normal(size=rows),
            "skewed": np.exp(4 * rng.normal(size=rows)) * (rng.random(rows) < 0.7),
            "few": rng.integers(0, 6, rows),
            "gaps": np.where(rng.random(rows) < 0.2, np.nan, rng.random(rows).round(3)),
            "town": rng.choice([*"abcdefg", None], rows),
            "day": np.datetime64("2020-01-01", "us") + rng.integers(0, 900, rows).astype("m8[D]"),
        }
    )
    signal = (
        table.x
        + (table.skewed > 2)
        + 0.3 * table.few * table.gaps.fillna(1.5)
        + table.town.isin(["b", "e"])
        - table.town.isna()
        + (table.day > "2021-03-01")
        + rng.normal(size=rows)
    )
    ranks = np.digitize(signal, np.quantile(signal, np.linspace(0, 1, classes + 1)[1:-1] ** 0.6))
    return table.assign(y=np.array(["no", "yes", "maybe", "other"])[ranks])


def write_parts(table, folder, cuts=(0.3, 0.3, 0.8), suffix=".parquet", **settings):
    """Equal cuts make an empty file."""
    folder.mkdir(exist_ok=True)
    for at, (start, stop) in enumerate(pairwise([0, *cuts, 1])):
        part, path = table[int(start * len(table)) : int(stop * len(table))], f"part{at}{suffix}"
        write = part.to_parquet if suffix == ".parquet" else part.to_csv
        write(folder / path, index=False, **settings)
    return folder


def assert_same_shape(found, expected):
    for field in fields(expected):
        arrays = (getattr(shape, field.name) for shape in (found, expected))
        np.testing.assert_array_equal(*arrays, err_msg=field.name)


def assert_same_tree(found, expected):
    assert (found.columns, found.classes) == (expected.columns, expected.classes)
    assert_same_shape(found.shape, expected.shape)
    for name in ("counts", "weights", "decisions", "probabilities"):
        np.testing.assert_array_equal(getattr(found, name), getattr(expected, name), err_msg=name)


def differences(found, expected, where=""):
    """The places at which two JSON results differ by more than the order of a sum would explain."""
    if isinstance(found, dict) and isinstance(expected, dict) and found.keys() == expected.keys():
        keys = found
    elif isinstance(found, list) and isinstance(expected, list) and len(found) == len(expected):
        keys = range(len(found))
    else:
        are_floats = isinstance(found, float) and isinstance(expected, float)
        is_same = found == (pytest.approx(expected, abs=1e-9) if are_floats else expected)
        return [] if is_same else [(where, found, expected)]
    return [d for key in keys for d in differences(found[key], expected[key], f"{where}/{key}")]
