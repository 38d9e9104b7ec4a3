"""`learn` on real worker processes."""

import os
import signal
from hashlib import sha256
from pathlib import Path

import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest

import ramita
from ramita.options import StudyOptions, TreeOptions, declarations
from tests.cluster.tables import (
    TEXTBOOK,
    assert_same_shape,
    assert_same_tree,
    differences,
    mixed_table,
    write_parts,
)

SMALL = {"max_depth": 3}


@pytest.fixture(scope="module")
def table():
    return mixed_table()


@pytest.fixture(scope="module")
def folder(table, tmp_path_factory):
    return write_parts(table, tmp_path_factory.mktemp("parts"))


@pytest.fixture(scope="module")
def study(learn, folder):
    return learn(folder, **SMALL)


def on_one_machine(table, **options):
    return ramita.TreeClassifier(**options).fit(table.drop(columns="y"), table.y).tree_


@pytest.mark.parametrize(
    "options",
    [
        {"max_depth": 4},
        {"max_leaf_nodes": 6, "class_weight": "balanced", "min_samples_leaf": 0.05},
        {"max_depth": 3, "costs": {("yes", "no"): 4}, "ccp_alpha": 0.004},
        {"max_depth": 2, "class_weight": {"maybe": 0}, "categorical": ["few"]},
    ],
    ids=["plain", "balanced", "costs", "weightless"],
)
def test_textbook_cart_is_the_tree_of_one_machine(learn, tmp_path, options):
    table = mixed_table(classes=3)
    found = learn(write_parts(table, tmp_path), **TEXTBOOK, **options).tree
    assert_same_tree(found, on_one_machine(table, **TEXTBOOK, **options))


@pytest.mark.parametrize("book", ["cart", "id3"])
def test_the_textbook_switch_gives_the_tree_of_one_machine(learn, folder, table, book):
    found = learn(folder, textbook=book, **SMALL).tree
    assert_same_tree(found, on_one_machine(table, textbook=book, **SMALL))


@pytest.mark.parametrize("way", ["sorted", "one file", "text", "dataframe"])
def test_nothing_depends_on_how_the_rows_are_divided(
    learn, table, study, tmp_path, way, monkeypatch
):
    monkeypatch.setattr("ramita.cluster.table.CELLS_IN_A_SHARE", 1000)
    monkeypatch.setattr("ramita.cluster.table.BYTES_IN_A_PIECE", 50_000)
    if way == "sorted":
        data = write_parts(table.sort_values(["y", "town"]), tmp_path, np.linspace(0, 1, 9))
    elif way == "one file":
        data = write_parts(table[::-1], tmp_path, ()) / "*.parquet"
    elif way == "text":
        data = write_parts(table, tmp_path, (0.1, 0.1), ".csv", sep=";", decimal=",")
    else:
        data = dd.from_pandas(table.assign(kept=True).reindex(range(-2000, len(table))), 4)
        data = data[data.kept.notnull()].drop(columns="kept")
    other = learn(data, **SMALL)
    assert_same_tree(other.tree, study.tree)
    assert other.validation.to_dict() == study.validation.to_dict()


def test_the_verdict_is_on_a_share_of_the_rows(study, table):
    result = study.to_dict()
    assert result["data"]["rows"] == len(table) == study.tree.counts[0].sum()
    assert result["validation"]["verdict"] == "generalises"
    assert study.validation.held_out.rows == pytest.approx(0.2 * len(table), rel=0.15)
    assert "20% of the rows" in str(study)


def test_figures_from_counts_are_those_from_rows(learn, folder, table, tmp_path):
    test = mixed_table(1000, seed=1)
    study = learn(folder, test=write_parts(test, tmp_path), **SMALL)
    for rows, found in (test, study.validation.held_out), (table, study.validation.train):
        tree = study.tree
        expected = ramita.evaluate(rows.y, tree.predict(rows), tree.predict_proba(rows))
        np.testing.assert_array_equal(found.confusion, expected.confusion)
        assert found.metrics["auc"].value == pytest.approx(expected.metrics["auc"].value, abs=1e-12)


def test_copies_of_a_row_are_shared_among_the_roles(learn, tmp_path):
    rng = np.random.default_rng(0)
    a, b = rng.random((2, 40_000)) < 0.5
    table = pd.DataFrame({"a": a, "b": b, "y": (a & b) ^ (rng.random(len(a)) < 0.1)})
    shuffled = learn(write_parts(table, tmp_path / "shuffled"))
    ordered = learn(write_parts(table.sort_values(["a", "y"]), tmp_path / "sorted", (0.45,)))
    assert shuffled.tree.n_leaves == 3
    assert shuffled.validation.held_out.rows == pytest.approx(8000, abs=20)
    assert shuffled.validation.metrics["accuracy"].value == pytest.approx(0.9, abs=0.005)
    assert shuffled.to_dict() | {"provenance": None} == ordered.to_dict() | {"provenance": None}


def test_columns_and_rows_are_set_aside_as_on_one_machine(learn, tmp_path):
    table = mixed_table(30_000, classes=3)[["x", "few", "gaps", "y"]]
    numbers = np.arange(len(table))
    table = table.assign(row=numbers, name=[f"n{n}x" for n in numbers], one=1, amount=numbers * 7)
    table.loc[:9, "y"] = None
    options = {"ignore": "gaps", "positive": ["yes", "maybe"], "max_depth": 1}
    study = learn(write_parts(table, tmp_path), **options)
    assert study.data.to_dict() == {
        "rows": 29_990,
        "dropped_rows": 10,
        "used_columns": ["x", "few", "amount"],
        "ignored_columns": ["gaps", "row", "name", "one"],
    }
    assert study.tree.classes == ("maybe|yes", "no")


def test_a_worker_killed_in_the_middle_changes_nothing(learn, client, folder, study):
    before, reports = client.run(os.getpid), []

    def kill_one(done, total):
        reports.append(done)
        if done >= 800 and max(reports[:-1]) < 800:
            holder = max(client.has_what().items(), key=lambda held: len(held[1]))[0]
            os.kill(before[holder], signal.SIGTERM if os.name == "nt" else signal.SIGKILL)

    again = learn(folder, progress=kill_one, **SMALL)
    client.wait_for_workers(2)
    assert set(client.run(os.getpid).values()) != set(before.values())
    assert_same_tree(again.tree, study.tree)
    assert again.to_dict() == study.to_dict()


def test_an_interrupted_fit_leaves_nothing_on_the_workers(learn, client, folder):
    def scratch_files():
        homes = client.run(lambda dask_worker: dask_worker.local_directory).values()
        return [file for home in homes for file in Path(home).glob("ramita-*/*")]

    def interrupt(done, total):
        if scratch_files():
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        learn(folder, progress=interrupt)
    assert not scratch_files()


UNSUPPORTED = {
    "time_limit": {"search": "optimal", "time_limit": 1},
    "leaf_cost": {"search": "lookahead", "leaf_cost": 1},
    "start": {"start": "x?"},
    **{name: {name: "x"} for name in ("time", "first", "increasing", "decreasing", "by")},
    **{name: {name: 2} for name in ("folds", "repeats", "n_jobs", "alternatives")},
    **{name: {name: {"x": 2}} for name in ("step", "column_costs")},
}


@pytest.mark.parametrize("options", UNSUPPORTED.values(), ids=UNSUPPORTED)
def test_an_option_that_cannot_work_is_refused_by_name(learn, folder, options):
    with pytest.raises(ramita.RamitaError, match=f"{next(iter(options))}.* on a cluster"):
        learn(folder, **options)


def test_the_manual_lists_every_option_that_is_refused():
    declared = declarations(TreeOptions()) | declarations(StudyOptions())
    refused = {name for name, each in declared.items() if not each.on_cluster}
    manual = (Path(__file__).parents[2] / "docs/cluster.md").read_text("utf-8")
    assert refused == UNSUPPORTED.keys()
    assert all(f"`--{name.replace('_', '-').removesuffix('s')}" in manual for name in refused)


def test_a_count_column_gives_the_long_table(learn, tmp_path):
    short = mixed_table(400).assign(n=np.random.default_rng(0).integers(0, 9, 400))
    short.loc[:4, "y"] = None
    long = short.loc[short.index.repeat(short.n)].drop(columns="n")
    counted = learn(write_parts(short, tmp_path / "short"), count="n", **SMALL)
    plain = learn(write_parts(long, tmp_path / "long"), **SMALL)
    assert_same_tree(counted.tree, plain.tree)
    assert counted.validation.to_dict() == plain.validation.to_dict()
    assert counted.data.dropped_rows == plain.data.dropped_rows > 0


@pytest.mark.parametrize("options", [{}, {"class_weight": "balanced", "count": "few"}])
def test_weights_are_those_of_one_machine(learn, tmp_path, options):
    rng = np.random.default_rng(0)
    train, test = (
        mixed_table(1500, seed=seed).assign(w=rng.lognormal(size=1500) * (rng.random(1500) > 0.1))
        for seed in (0, 1)
    )
    options = {**TEXTBOOK, **SMALL, **options, "weight": "w"}
    found = learn(
        write_parts(train, tmp_path / "a"), test=write_parts(test, tmp_path / "b"), **options
    )
    expected = ramita.learn(train, "y", test=test, **options)
    assert_same_shape(found.tree.shape, expected.tree.shape)
    np.testing.assert_array_equal(found.tree.counts, expected.tree.counts)
    np.testing.assert_allclose(found.tree.probabilities, expected.tree.probabilities)
    assert differences(found.validation.to_dict(), expected.validation.to_dict()) == []


def test_a_wrong_weight_is_named_with_its_file_and_row(learn, table, tmp_path):
    spoilt = table.assign(w=np.where(table.index == 905, -1, 1))
    with pytest.raises(ramita.RamitaError, match=r"part2\.parquet.*“w”.*row 6 "):
        learn(write_parts(spoilt, tmp_path), weight="w")


@pytest.mark.parametrize(
    ("way", "first_rows"), [("told", 3000), ("found", 3000), ("found", 10), ("copies", 3000)]
)
def test_a_persons_rows_are_held_out_together(learn, tmp_path, monkeypatch, way, first_rows):
    monkeypatch.setattr("ramita.cluster.coding._SAMPLED_ROWS", first_rows)
    rng = np.random.default_rng(0)
    people = pd.DataFrame(rng.random((200, 3)), columns=[*"abc"]).assign(y=rng.choice([0, 1], 200))
    visits = people.rename_axis("patient_id").sample(3000, replace=True, random_state=0)
    if way != "copies":
        visits = visits.reset_index().assign(x=rng.random(3000))
    options = {"group": "patient_id"} if way == "told" else {}
    study = learn(write_parts(visits, tmp_path), **TEXTBOOK, max_depth=12, **options)
    assert (
        study.validation.metrics["accuracy"].value
        < 0.7
        < study.validation.train.metrics["accuracy"].value
    )
    accuracy = study.validation.metrics["accuracy"]
    if first_rows == len(visits):
        assert accuracy.high - accuracy.low > 0.2  # As for 40 people, and not for 600 rows.
    assert "groups kept whole" in study.validation.scheme.description


def test_a_word_among_the_targets_numbers_is_a_class_in_every_file(learn, tmp_path):
    table = pd.DataFrame({"x": np.arange(600) / 2, "y": [0] * 300 + [1] * 297 + ["unsure"] * 3})
    assert learn(write_parts(table, tmp_path, suffix=".csv"), **TEXTBOOK).tree.classes == (
        "0",
        "1",
        "unsure",
    )


def test_provenance_is_the_digest_of_the_files_digests(study, folder, table):
    files = sorted(folder.iterdir())
    lines = "".join(f"{sha256(file.read_bytes()).hexdigest()}  {file.name}\n" for file in files)
    data = {"name": folder.name, "rows": len(table), "sha256": sha256(lines.encode()).hexdigest()}
    assert study.to_dict()["provenance"]["data"] == data


def test_the_default_rounds_thresholds_and_spells_no_rare_category(learn, tmp_path):
    rng = np.random.default_rng(0)
    kinds = np.append(rng.choice(["soap", "rice"], 1800), [f"rare {n // 2}" for n in range(200)])
    table = pd.DataFrame({"months": rng.integers(0, 40, 2000), "product": kinds})
    table["y"] = (table.months > 15) ^ table["product"].isin(["soap", "rice"])
    tree = learn(write_parts(table, tmp_path)).tree
    assert tree.columns[1].categories == ("rice", "soap", "(other)")
    assert set(tree.shape.threshold[tree.shape.column == 0]) == {15}
    assert (tree.predict(table) == table.y).all()


def test_leaves_gives_the_tree_of_that_size_and_threshold_cuts_it(learn, folder, study):
    point = study.validation.size_curve.points[1]
    sized = learn(folder, leaves=point.size, **SMALL)
    assert sized.tree.n_leaves == point.size != study.tree.n_leaves
    figures = sized.validation.metrics
    assert figures[study.validation.size_curve.metric].value == point.held_out.value
    cut = learn(folder, threshold=0.2, **SMALL).tree
    leaves = cut.shape.is_leaf
    np.testing.assert_array_equal(cut.decisions[leaves], cut.probabilities[leaves, 1] >= 0.2)


def test_ordered_categories_are_cut_in_their_order(learn, tmp_path):
    rng = np.random.default_rng(0)
    stage = pd.Categorical(
        rng.choice(["low", "mid", "top", None], 900), ["low", "mid", "high", "top"], True
    )
    table = pd.DataFrame(
        {"stage": stage, "x": rng.random(900), "y": (stage == "mid") ^ (rng.random(900) < 0.2)}
    )
    found = learn(write_parts(table, tmp_path), **TEXTBOOK, **SMALL).tree
    assert "stage <= " in str(found)
    assert_same_tree(found, on_one_machine(table, **TEXTBOOK, **SMALL))


@pytest.mark.parametrize(("rows", "options"), [(25, {}), (200, {"textbook": "id3"})])
def test_a_tiny_table_or_a_textbook_gets_one_machines_tree(learn, tmp_path, rows, options):
    table = mixed_table(rows)
    found = learn(write_parts(table, tmp_path), **options).tree
    expected = ramita.learn(table, "y", folds=2, repeats=1, **options).tree
    assert_same_tree(found, expected)
    assert [note.code for note in found.notes] == [note.code for note in expected.notes]
