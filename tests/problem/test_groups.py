"""Rows of one person, and copies, share a fold unasked. Ordinary tables are left alone."""

import numpy as np
import pytest
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier

import ramita
from ramita.problem.groups import find_groups
from ramita.table import as_table, encode_labels

QUICK = {"search": "greedy", "folds": 4, "repeats": 1}


def visits(header="patient", people=60, each=8, text=False, traits=True):
    rng = np.random.default_rng(1)
    who = np.repeat(np.arange(people), each)
    columns = {"pulse": rng.normal(70, 9, len(who)).round(2)}
    if header:
        columns[header] = [f"k{number}" for number in who] if text else who + 500
    if traits:
        columns |= {name: rng.integers(20, 80, people)[who] for name in ("age", "weight")}
    return columns, (rng.random(people) < 0.5)[who] * 1, who


def oversampled(levels=None, width=4):
    rng = np.random.default_rng(2)
    cells = rng.integers(levels, size=(200, width)) if levels else rng.random((200, width)).round(3)
    y = (np.arange(200) < 25) * 1
    rows = np.concatenate([np.arange(200), rng.integers(25, size=150)])
    return {f"x{at}": cells[rows, at] for at in range(width)}, y[rows], rows


def groups_of(columns, y):
    return find_groups(as_table(columns).columns, y).codes


@pytest.mark.parametrize(
    "table",
    [
        visits(),
        visits("Nº de cliente", traits=False),
        visits("clinic", people=12, each=70, traits=False),
        visits("device_id", people=20, each=30, traits=False),
        visits("q", traits=False),
        visits("q", text=True, traits=False),
        visits("q", people=20, each=90, text=True),
        visits(None),
        visits(None, people=200, each=3),
        visits("q", people=9000, each=4),
        oversampled(),
        oversampled(levels=4, width=10),
    ],
)
def test_rows_that_belong_together_are_in_one_group(table):
    columns, y, truth = table
    groups = groups_of(columns, y)
    assert len(set(zip(truth, groups, strict=True))) == len(set(truth))
    assert len(set(groups)) >= 12


def test_ordinary_categories_measurements_and_equal_rows_are_left_alone():
    rng = np.random.default_rng(3)
    kind, age = rng.integers(30, size=1500), rng.integers(18, 90, 1500)
    by_kind = (rng.random(1500) < np.where(kind % 2, 0.9, 0.1)) * 1
    answers = rng.integers(2, size=(1500, 12))
    for columns, y in [
        ({"q": [f"c{each}" for each in kind], "age": age}, by_kind),
        ({"product_id": kind[:400], "age": age[:400]}, by_kind[:400]),
        ({"age": age, "born": 2020 - age, "months": 12 * age}, (age > 50) * 1),
        (answers, answers[:, 0] ^ answers[:, 1]),
        (visits()[0], rng.integers(2, size=480)),
    ]:
        assert groups_of(columns, y) is None


def test_shared_tables_are_left_alone(data):
    for path in [*sorted((data / "field").glob("[!p]*.csv")), data / "wild" / "es-credito.csv"]:
        *columns, target = ramita.read_table(path).columns
        assert find_groups(columns, encode_labels(target).values).codes is None, path.name


@pytest.mark.parametrize(
    ("table", "code"), [(visits(), "possible_groups"), (oversampled(), "identical_rows")]
)
def test_learn_is_not_fooled_and_says_how_to_undo_it(table, code):
    table = table[0] | {"y": table[1]}
    study = ramita.learn(table, "y", **QUICK)
    assert study.validation.verdict.code in ("no_signal", "overfits")
    assert "ungrouped=True" in next(str(note) for note in study.notes if note.code == code)
    fooled = ramita.learn(table, "y", ungrouped=True, **QUICK).validation
    assert not fooled.scheme.by_group
    assert fooled.metrics["auc"].value > 0.8


def test_validate_and_compare_are_not_fooled():
    columns, y, _rows = oversampled()
    X, nearest = np.column_stack(list(columns.values())), KNeighborsClassifier(1)
    assert ramita.validate(nearest, X, y).metrics["auc"].value < 0.6
    assert ramita.validate(nearest, X, y, ungrouped=True).metrics["auc"].value > 0.9
    forest = ramita.compare(columns | {"y": y}, "y", **QUICK | {"folds": 2}).models["forest"]
    assert forest.metrics["auc"].value < 0.75


def test_a_site_is_set_aside_unless_it_is_kept():
    columns, y, _who = visits("clinic", people=12, each=30, traits=False)
    for keep, used in ((None, ("pulse",)), ("clinic", ("pulse", "clinic"))):
        study = ramita.learn(columns | {"y": y}, "y", keep=keep, **QUICK)
        assert (study.data.used_columns, study.validation.scheme.by_group) == (used, True)


def test_copies_do_not_narrow_the_intervals():
    rng = np.random.default_rng(4)
    X = rng.normal(size=(150, 3))
    y = X[:, 0] + rng.normal(size=150) > 0
    once, often = (
        ramita.validate(GaussianNB(), X.repeat(times, axis=0), y.repeat(times), folds=5, repeats=1)
        for times in (1, 8)
    )
    assert often.scheme.design_effect == pytest.approx(8)
    assert often.metrics["auc"].width == pytest.approx(once.metrics["auc"].width, rel=0.3)
