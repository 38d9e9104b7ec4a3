import numpy as np
import pytest

from ramita.folds import make_folds
from ramita.table import as_table, encode_labels
from ramita.validation.leaks import leak_notes

rng = np.random.default_rng(0)
SICK = np.sort(rng.random(400) < 0.3)
NOISE = rng.normal(size=400)


def leaks(columns, y=SICK, identifiers=()):
    target = encode_labels(y)
    notes = leak_notes(
        as_table(columns).columns, target, make_folds(target.values, 5, 0), identifiers
    )
    return {note.code: str(note) for note in notes}


@pytest.mark.parametrize(
    "telling",
    [
        np.where(SICK, "treated", "home"),
        SICK * 10 + NOISE,
        np.where(SICK, NOISE, np.nan),
        np.where(SICK, NOISE / 100, 5 * np.sign(NOISE) + NOISE),
        SICK ^ (np.arange(400) % 150 == 0),
    ],
)
def test_a_column_that_gives_the_answer_away_is_named(telling):
    message = leaks({"age": NOISE[::-1], "telling": telling})["leaking_column"]
    assert "“telling”" in message
    assert "“age”" not in message


@pytest.mark.parametrize("honest", [SICK * 2 + NOISE, np.zeros(400), [f"n{i}" for i in range(400)]])
def test_other_columns_are_no_leak(honest):
    assert not leaks({"honest": honest, "noise": NOISE})


def test_a_leak_of_a_rare_class_is_found_in_a_large_table():
    y = np.arange(100_000) % 5000 == 0
    assert "leaking_column" in leaks({"refund": y * 1.0}, y)


def test_copied_rows_are_counted():
    rows = np.tile(np.arange(400), 2)
    gappy = np.where(NOISE > 0, NOISE, np.nan)
    message = leaks({"a": NOISE[rows], "b": gappy[rows]}, SICK[rows])["identical_rows"]
    assert 70 <= int(message.split("%")[0]) <= 90  # A copy is in another fold four times in five.


@pytest.mark.parametrize(
    ("copies", "renumbered", "noticed"), [(40, False, True), (40, True, False), (400, True, True)]
)
def test_rows_with_their_own_identifiers_get_the_benefit_of_the_doubt(copies, renumbered, noticed):
    rows = np.arange(400 + copies) % 400
    ids = as_table({"id": np.arange(len(rows)) if renumbered else rows}).columns
    assert (
        "identical_rows" in leaks({"a": NOISE[rows], "b": rows % 7}, SICK[rows], ids)
    ) == noticed


def test_rows_that_repeat_by_chance_are_not_copies():
    assert not leaks({"a": NOISE > 0, "b": np.arange(400) % 3})
