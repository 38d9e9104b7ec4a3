"""Small tables and trees for the tests of explanations and exports."""

from datetime import datetime, timedelta
from functools import cache

import numpy as np

from ramita.grow import fit_table
from ramita.options import TreeOptions
from ramita.table import as_table, encode_labels
from ramita.table.moments import as_datetime
from ramita.tree import Threshold

WEATHER = {
    "outlook": [{"s": "sunny", "o": "overcast", "r": "rainy"}[c] for c in "ssorrrossrsoor"],
    "temperature": [{"h": "hot", "m": "mild", "c": "cool"}[c] for c in "hhhmcccmcmmmhm"],
    "humidity": [{"h": "high", "n": "normal"}[c] for c in "hhhhnnnhnnnhnh"],
    "windy": [{"t": "yes", "f": "no"}[c] for c in "ftfffttfffttft"],
    "play": [{"y": "yes", "n": "no"}[c] for c in "nnyyynynyyyyyn"],
}

NAMES = [
    'it\'s "x"',
    "back\\slash\\",
    "select",
    "a]b`c",
    "año %s ?",
    "two\nlines",
    "label",
    "é&lt;",
]
WORDS = ["O'Neil", 'say "hi"', "C:\\", "\\n", "Red", "red", "sí", "si", "NULL", "a\nb", "--", "猫"]
CLASSES = [["no", "it's\\"], [0, 1, 2], [False, True], [0.1, 2.5], ["a", 'b"', "c\n", "é"]]


def grow(columns, y, **options):
    """The textbook tree, unless the options say otherwise."""
    options = TreeOptions(**{"search": "greedy", "prune": "none", **options})
    return fit_table(as_table(columns, options.categorical), encode_labels(y), options).tree


def random_columns(rng, rows):
    """Columns of every kind, with awkward names and values; some have missing ones."""
    start = datetime(2024, 2, 27)
    pools = [
        np.round(rng.normal(size=12), 1).tolist(),
        (rng.normal(size=12) * 10.0 ** rng.integers(-310, 300)).tolist(),
        [float(1_700_000_000 + step) for step in range(6)],
        rng.permutation(WORDS)[: rng.integers(2, 12)].tolist(),
        rng.permutation(WORDS)[:3].tolist(),
        [False, True],
        [start + timedelta(days=int(day)) for day in rng.integers(0, 9, 6)],
        [start + timedelta(milliseconds=int(ms)) for ms in rng.integers(0, 5000, 6)],
    ]
    columns = {}
    for name, pool in zip(rng.permutation(NAMES).tolist(), pools, strict=True):
        gaps = rng.random(rows) < rng.choice([0, 0.25])
        picks = rng.integers(len(pool), size=rows)
        columns[name] = [None if gap else pool[at] for gap, at in zip(gaps, picks, strict=True)]
    columns["code"] = rng.choice([1, 2, 30, -4], rows).tolist()
    return columns


@cache
def random_case(seed):
    """A tree, and rows for it that have missing values, new categories and its own thresholds."""
    rng = np.random.default_rng(seed)
    columns, classes = random_columns(rng, 70), CLASSES[seed % len(CLASSES)]
    y = [classes[at] for at in rng.integers(len(classes), size=70)]
    aims = [{}, {"costs": {(classes[0], classes[1]): 4}, "max_depth": 3}, {"max_depth": 4}]
    if len(classes) == 2:
        aims[2] = {"min_recall": 0.9, "positive": classes[1], "max_depth": 3}
    branching = "multiway" if seed % 4 == 3 else "binary"
    tree = grow(columns, y, categorical=["code"], branching=branching, **aims[seed % 3])
    rows = {}
    for spec in tree.columns:
        pool = [*columns[spec.name], *[None] * 12, *_awkward_values(tree, spec) * 2]
        rows[spec.name] = [pool[at] for at in rng.integers(len(pool), size=150)]
    return tree, rows


def _awkward_values(tree, spec):
    if spec.kind == "categorical":
        return {str: ["never seen"] * 4, int: [99] * 4, bool: []}[type(spec.categories[0])]
    questions = [tree.question(node) for node in np.flatnonzero(~tree.shape.is_leaf)]
    bounds = [q.threshold for q in questions if isinstance(q, Threshold) and q.column == spec]
    if spec.kind == "date":
        moments = [as_datetime(bound) for bound in bounds]
        moments = [m - timedelta(microseconds=m.microsecond % 1000) for m in moments]
        return [m + timedelta(milliseconds=step) for m in moments for step in (0, 1)]
    beside = [float(np.nextafter(bound, way)) for bound in bounds for way in (-np.inf, np.inf)]
    return [*bounds, *bounds, *beside, float("nan"), float("nan")]


@cache
def chain(depth=10_000):
    """Alternating classes make the textbook tree peel off one row at each question."""
    rows = {"x": np.arange(depth + 1.0).tolist()}
    return grow(rows, np.arange(depth + 1) % 2), rows


def as_dicts(columns):
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
