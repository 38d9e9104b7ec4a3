import json
from dataclasses import replace

import pytest

import ramita
from ramita import RamitaError
from ramita.report.terminal import as_text
from ramita.report.terminal.worksheet import worksheet_view
from ramita.study.splits import rank_splits
from tests.explain.samples import WEATHER, grow


def heart():
    """The counts of the heart example: sick, then healthy, each as yes, no and missing."""
    counts = {
        "chest_pain": [105, 34, 0, 39, 125, 0],
        "good_circulation": [37, 100, 2, 127, 33, 4],
        "blocked_arteries": [92, 45, 2, 31, 129, 4],
    }
    answers = ["yes", "no", None] * 2
    columns = {
        name: [answer for answer, size in zip(answers, sizes, strict=True) for _ in range(size)]
        for name, sizes in counts.items()
    }
    return {**columns, "sick": ["yes"] * 139 + ["no"] * 164}


def figures(sheet, name):
    return [round(getattr(split, name), 3) for split in sheet]


def test_the_heart_example():
    sheet = rank_splits(heart(), "sick")
    assert [s.column for s in sheet] == ["good_circulation", "chest_pain", "blocked_arteries"]
    assert figures(sheet, "impurity_known") == [0.360, 0.364, 0.381]
    assert figures(sheet, "impurity") == [0.362, 0.364, 0.382]
    assert sheet["chest_pain"].impurities.round(3).tolist() == [0.336, 0.395]
    by_purity = rank_splits(heart(), "sick", "purity")
    assert [round(1 - split.impurity_known, 3) for split in by_purity] == [0.764, 0.759, 0.744]


def test_the_heart_example_as_printed():
    text = str(rank_splits(heart(), "sick"))
    assert "159/303 × 0.336 + 144/303 × 0.395 = 0.364" in text
    assert "The 6 rows with no value go with good_circulation = yes" in text
    assert "133/297 × 0.373 + 164/297 × 0.349 = 0.360" in text
    assert "Winner: good_circulation" in text


def test_the_weather_example():
    sheet = rank_splits(WEATHER, "play", "entropy", branching="multiway")
    assert [split.column for split in sheet] == ["outlook", "humidity", "windy", "temperature"]
    assert figures(sheet, "gain") == [0.247, 0.152, 0.048, 0.029]
    _overcast, rainy, sunny = (
        rank_splits(WEATHER, "play", "entropy", branching="multiway", node=node)
        for node in sheet.children
    )
    assert (str(*rainy.conditions), rainy.winner.column) == ("outlook = rainy", "windy")
    assert (str(*sunny.conditions), sunny.winner.column) == ("outlook = sunny", "humidity")
    assert [note.code for note in sunny.notes] == ["textbook_tree"]


def test_the_examples_files_give_the_same(data):
    sheet = rank_splits(data / "worked/corazon.csv", "enfermo")
    assert figures(sheet, "impurity") == [0.362, 0.364, 0.382]
    sheet = rank_splits(
        data / "worked/weather.nominal.arff", "play", "entropy", branching="multiway"
    )
    assert figures(sheet, "gain") == [0.247, 0.152, 0.048, 0.029]


def test_gain_ratio_is_the_gain_over_the_entropy_of_the_sizes():
    best = rank_splits(WEATHER, "play", "gain_ratio", branching="multiway").to_dict()["splits"][0]
    assert (best["column"], best["gain_ratio"]) == ("outlook", pytest.approx(0.156, abs=5e-4))
    assert best["impurity"] == pytest.approx(0.694, abs=5e-4)


def test_chooses_rows_and_columns_as_learn_does():
    table = {**heart(), "patient_id": list(range(303))}
    table["sick"][0] = None
    sheet = rank_splits(table, "sick", ignore="chest_pain")
    assert (sheet.rows, len(sheet)) == (302, 2)
    assert [note.code for note in sheet.notes] == ["rows_without_target", "identifier_columns"]


def test_a_model_brings_its_own_options():
    options = {"criterion": "entropy", "branching": "multiway", "class_weight": {"no": 2}}
    columns = {name: cells for name, cells in WEATHER.items() if name != "play"}
    tree = grow(columns, WEATHER["play"], min_samples_leaf=2, **options)
    sheet = rank_splits(WEATHER, "play", model=tree)
    alone = rank_splits(WEATHER, "play", min_samples_leaf=2, **options)
    assert sheet.weighted
    assert sheet.to_dict() == alone.to_dict()
    other = rank_splits(WEATHER, "play", "gini", model=tree, branching="binary", class_weight={})
    assert figures(other, "gain") == figures(
        rank_splits(WEATHER, "play", min_samples_leaf=2), "gain"
    )


@pytest.mark.parametrize("classes", [3, 9])
def test_a_model_of_some_classes_against_the_rest(classes):
    table = {"x": [at / 2 for at in range(classes)] * 4, "y": list(range(classes)) * 4}
    tree = ramita.learn(table, "y", positive=[0, 1], search="greedy", prune="none").tree
    assert rank_splits(table, model=tree).totals.counts.tolist() == tree.counts[0].tolist()


def test_a_model_needs_only_the_columns_that_it_asks_about():
    tree = grow({"x": [1, 2, 3], "spare": [1, 2, 1]}, list("abb"))
    assert [split.column for split in rank_splits({"x": [1, 2], "y": list("ab")}, model=tree)] == [
        "x"
    ]


def test_many_classes_are_cut_to_the_commonest_unless_in_full():
    sheet = rank_splits({"x": [0.5] * 9 + [1.5], "y": list("abcdefghii")}, "y", keep="x")
    assert "a: 1, b: 1, c: 1, others: 6" in str(sheet)
    assert "g: 1, h: 1, i: 1" in as_text(worksheet_view(replace(sheet, full=True)))


def test_json_never_changes_with_the_language():
    table = {"x": [0.5, 1.0, 2.0, None], "y": list("abba")}
    with ramita.language("es"):
        spanish = json.dumps(rank_splits(table, "y", midpoints="x").to_dict())
    assert spanish == json.dumps(rank_splits(table, "y", midpoints="x").to_dict())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"target": "plya"}, "Did you mean “play”"),
        ({"target": None}, "Give target"),
        ({"node": 99}, "no node 99"),
        ({"node": -1}, "no node -1"),
        ({"criterion": "gin"}, "criterion must be"),
        ({"midpoints": "outlook"}, "has no midpoints"),
        ({"model": 3}, "must be a tree"),
        ({"model": 3, "ignore": ["windy"]}, "its own columns"),
    ],
)
def test_bad_input(options, message):
    with pytest.raises(RamitaError, match=message):
        rank_splits(WEATHER, **{"target": "play", **options})


def test_a_model_refuses_labels_that_it_never_saw():
    with pytest.raises(RamitaError, match="never saw: c"):
        rank_splits({"x": [1, 2], "y": list("ac")}, model=grow({"x": [1, 2]}, list("ab")))


def test_a_saved_model_reads_the_columns_that_it_never_asks_about(tmp_path):
    rows = [
        (at, f"t{at % 10 if at % 9 else at}", "ABC"[at % 3], 999 if at % 7 == 0 else 20 + at % 31)
        for at in range(200)
    ]
    lines = [
        f"{at * 37 % 200},{town},{level},{age},{at * 37 % 200 > 99}"
        for at, town, level, age in rows
    ]
    table, model = tmp_path / "table.csv", tmp_path / "model.json"
    table.write_text("\n".join(["x,town,level,age,y", *lines]), encoding="utf-8")
    tree = ramita.learn(table, "y", order={"level": "C,A,B"}, folds=2, repeats=1).tree
    tree.save(model)
    assert [column.name for column in tree.used_columns] == ["x"]
    assert tree.columns[1].reading.pooled
    saved, held = (figures_by_column(rank_splits(table, model=each)) for each in (model, tree))
    assert [saved[name] for name in ("level", "age")] == [held[name] for name in ("level", "age")]


def figures_by_column(sheet):
    return {split["column"]: split for split in sheet.to_dict()["splits"]}
