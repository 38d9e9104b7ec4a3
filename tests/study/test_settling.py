import numpy as np
import pytest

from ramita import RamitaError
from ramita.study.memory import MemoryBackend
from ramita.study.request import request_of
from ramita.study.settling import settle

ROWS = 200
rng = np.random.default_rng(0)
BASE = {"dose": rng.normal(size=ROWS), "y": rng.integers(2, size=ROWS)}
DIFFERENT = rng.choice(90_000, ROWS, replace=False)


def settled(table, target, **options):
    request = request_of(target, options)
    backend = MemoryBackend(table, request)
    job = settle(request, backend.profile)
    return job, backend.select(job.problem, job.columns).sample


def prepare(table, target, **options):
    return settled(table, target, **options)[0].summary


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("n", np.arange(ROWS)),
        ("order", rng.permutation(ROWS) + 5000),
        ("customerID", DIFFERENT),
        ("id_paciente", DIFFERENT),
        ("Name", [f"person {at % 190}" for at in range(ROWS)]),
        ("country", ["Peru"] * ROWS),
        ("blank", [None] * ROWS),
    ],
)
def test_useless_columns_are_set_aside_with_a_note_unless_kept(name, cells):
    prepared = prepare({name: cells, **BASE}, "y")
    assert prepared.ignored_columns == (name,)
    assert name in str(prepared.notes[0])
    assert prepare({name: cells, **BASE}, "y", keep=name).used_columns == (name, "dose")


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("income", DIFFERENT),
        ("paid", np.sort(DIFFERENT)),
        ("ácido", DIFFERENT),
        ("LIPID", DIFFERENT),
        ("id_ratio", DIFFERENT + 0.5),
        ("debt", -DIFFERENT / 7),
        ("town", [f"town {at % 60}" for at in range(ROWS)]),
        ("ticked", [1 if at % 3 else None for at in range(ROWS)]),
        ("day", np.datetime64("2020-01-01") + np.arange(ROWS)),
    ],
)
def test_measurements_and_categories_are_kept(name, cells):
    assert prepare({name: cells, **BASE}, "y").ignored_columns == ()


def test_a_counter_is_kept_when_there_is_nothing_else():
    assert prepare({"hours": range(ROWS), "y": BASE["y"]}, "y").used_columns == ("hours",)


def test_a_shared_identifier_is_set_aside():
    table = {"patient_id": np.arange(ROWS) // 4, **BASE}
    assert [note.code for note in prepare(table, "y").notes] == ["personal_columns"]
    grouped = prepare(table, "y", group="patient_id")
    assert (grouped.notes, grouped.used_columns) == ((), ("dose",))


def test_rows_with_no_target_are_dropped_and_labels_stay_as_typed():
    table = {"x": [5, 6, 7, 8], "t": [1, None, 3, 4], "y": [1.0, np.nan, 0.0, 1.0]}
    job, sample = settled(table, "y", time="t")
    assert job.summary.dropped_rows == 1
    assert sample.times.tolist() == [1, 3, 4]
    assert sample.table["x"].values.tolist() == [5, 7, 8]
    assert list(map(str, sample.labels.categories)) == ["0", "1"]


@pytest.mark.parametrize("positive", [[1, 2, 3], ["3", "1", "2"], "1,2,3"])
def test_several_positive_labels_stand_against_the_rest(positive):
    grade = np.arange(ROWS) % 4
    job, sample = settled({**BASE, "y": grade}, "y", positive=positive)
    assert job.problem.target.classes == ("0", "1|2|3")
    assert job.problem.target.positive == "1|2|3"
    assert (sample.labels.values == (grade > 0)).all()


def test_many_numbered_classes_are_classes():
    assert len(settled({**BASE, "y": np.arange(ROWS) % 50}, "y")[1].labels.categories) == 50


def test_a_measurement_can_be_declared_classes():
    table = {**BASE, "y": np.arange(ROWS) % 30 / 4}
    assert len(settled(table, "y", categorical=["y"])[1].labels.categories) == 30


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        ({"x": [], "y": []}, {}, "no rows"),
        ({"x": [1, 2], "y": [None, None]}, {}, "is empty"),
        ({"x": [1, 2], "y": ["a", "a"]}, {}, "two classes"),
        ({**BASE, "y": BASE["dose"]}, {}, "looks like a measurement"),
        ({**BASE, "y": rng.integers(18, 80, ROWS)}, {}, "looks like a measurement"),
        ({**BASE, "y": [f"n{n}" for n in DIFFERENT]}, {}, "different in most rows"),
        ({"y": BASE["y"]}, {}, "no column to learn from"),
        ({"id": range(ROWS), "y": BASE["y"]}, {}, "name it in keep"),
        (BASE, {"ignore": "dosis"}, "Did you mean “dose”"),
        (BASE, {"positive": [0, 1]}, "Leave at least one out"),
        (BASE, {"group": "y"}, "target can't also"),
        ({**BASE, "t": [1, None] * 100}, {"time": "t"}, "row 2"),
    ],
)
def test_bad_input(table, options, message):
    with pytest.raises(RamitaError, match=message):
        prepare(table, "y", **options)
