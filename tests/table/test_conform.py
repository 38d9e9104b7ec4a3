import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from ramita import RamitaError
from ramita.table import ColumnSpec, as_table, conform, find_column, find_label
from ramita.table.matching import matching_labels
from ramita.tree.storage import from_json
from tests.read.helpers import cells, column


def conformed(cells, kind, categories=()):
    return conform(as_table({"x": cells})["x"], ColumnSpec("x", kind, categories))


@pytest.mark.parametrize(
    ("cells", "known", "codes", "new"),
    [
        (["b", "z", None, "a"], ("b", "a"), [0, 2, -1, 1], ("z",)),
        ([1.0, 2.0], ("1", "x"), [0, 2], (2,)),
        (["1", "2.0"], (1, 2), [0, 1], ()),
        (["si ", "NO"], ("No", "Sí"), [1, 0], ()),
        (["hId", "HID"], ("hid", "hId"), [1, 2], ("HID",)),
        (["TRUE", "falso"], (False, True), [1, 0], ()),
        ([None, None], ("a",), [-1, -1], ()),
    ],
)
def test_known_categories_keep_their_codes(cells, known, codes, new):
    column = conformed(cells, "categorical", known)
    assert (column.values.tolist(), column.categories) == (codes, known + new)


def test_text_is_read_by_the_kind():
    np.testing.assert_array_equal(conformed(["1,5", "NA", 2], "numeric").values, [1.5, np.nan, 2])
    assert conformed([True, False], "numeric").values.tolist() == [1, 0]
    assert conformed(["1970-01-02"], "date").values.tolist() == [86400]
    assert conformed([None], "date").missing.all()


@pytest.mark.parametrize(("first", "kind"), [("1", "numeric"), ("2020-01-01", "date")])
def test_other_text_is_named(first, kind):
    with pytest.raises(RamitaError, match=r"“x”.*“tall” in row 2"):
        conformed([first, "tall"], kind)


def test_a_dataframes_text_that_holds_many_numbers_is_numeric():
    texts = [" ", *(f"{number}.5" for number in range(30))]
    frame = pd.DataFrame({"text": texts, "declared": pd.Categorical(texts), "few": "1"})
    table = as_table(frame)
    assert [column.kind for column in table.columns] == ["numeric", "categorical", "categorical"]
    assert [note.code for note in table.notes] == ["text_retyped"]


def test_names_and_labels_match_leniently_only_where_that_is_clear():
    assert find_column(["Año_de alta", "b"], "año de ALTA ") == "Año_de alta"
    assert find_label([0, 1], "1.0") == 1
    assert find_label(["hid", "hId"], "hId") == "hId"
    with pytest.raises(RamitaError, match="no label “HID”"):
        find_label(["hid", "hId"], "HID")
    with pytest.raises(RamitaError, match="Did you mean “species”"):
        as_table({"species": [1]})["specis"]


@pytest.mark.parametrize(
    ("labels", "known", "matches"),
    [
        (["si ", "NO", "ny", 1.0], ["Sí", "No", "NY", "1"], ["Sí", "No", "NY", "1"]),
        (["aa", "AA ", "mw"], ["AA", "mW"], [None, "AA", None]),
        (["b"], ["A", "a", "B"], [None]),
        (["3.1", "3.10"], [3.1], [3.1, None]),
        ([3.1], ["3.1", "3.10"], ["3.1"]),
    ],
)
def test_labels_are_joined_only_where_nothing_is_lost(labels, known, matches):
    assert list(map(matching_labels(labels, known).get, labels)) == matches


def test_codes_are_taken_from_the_cells_and_not_from_their_numbers():
    wards = column(*range(1, 30), "ICU").drop("id")
    assert np.asarray(as_table(wards, categorical="x")["x"])[-1] == "ICU"
    shops = (2**53, 2**53 + 1)
    for given in (np.array(shops), list(shops), pd.Series([*shops, None], dtype="Int64")):
        assert conformed(given, "categorical", shops).values.tolist()[:2] == [0, 1]


def test_a_model_of_version_1_reads_as_it_did():
    model = json.loads((Path(__file__).parents[1] / "tree/models/version-1.json").read_text())
    since, colour, size = from_json(json.dumps(model)).columns

    def values(spec, *texts):
        return cells(column(*texts, specs=[replace(spec, name="x")]))["x"]

    assert values(size, "<5", "3", "-999") == [None, 3, None]
    assert values(since, "1/2/44", "1/2/55", "2024-03-01T09:00-06:00") == [
        "2044-02-01",
        "1955-02-01",
        "2024-03-01 09:00:00",
    ]
    assert conform(as_table({"x": [-999]})["x"], size).values.tolist() == [-999]
    assert values(replace(colour, categories=("AA", "Bb")), "aa") == ["AA"]
