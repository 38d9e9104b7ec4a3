import json
from dataclasses import replace
from pathlib import Path

import pytest

import ramita
from ramita.table import as_table
from ramita.tree.record import Histogram, Record
from ramita.tree.storage import from_json, to_json

SIZES = Histogram("size", cuts=(1.0, 5.0), shares=(0.5, 0.25, 0.25, 0.0))
COLOURS = Histogram("colour", categories=("red",), shares=(0.5, 0.25, 0.25))
RECORD = Record("f1", {"f1": (0.5, 0.4, 0.6)}, 200, (SIZES, COLOURS))


def saved():
    tree = ramita.load(Path(__file__).with_name("models") / "version-1.json")
    return to_json(replace(tree, record=RECORD))


def test_each_value_has_its_bin():
    table = as_table({"size": [1, 1.5, 9, None], "colour": ["red", "blue", None, "red"]})
    assert SIZES.bins_of(table["size"]).tolist() == [0, 1, 2, 3]
    assert COLOURS.bins_of(table["colour"]).tolist() == [0, 1, 2, 0]


def test_the_record_is_saved():
    assert from_json(saved()).record == RECORD


@pytest.mark.parametrize(
    ("key", "value"),
    [("column", "other"), ("cuts", [5, 1]), ("shares", [1]), ("shares", [0, 0, 0, 0])],
)
def test_a_damaged_histogram_is_named(key, value):
    document = json.loads(saved())
    document["record"]["histograms"][0][key] = value
    with pytest.raises(ramita.RamitaError, match=rf"histograms\[0\].{key}"):
        from_json(json.dumps(document))
