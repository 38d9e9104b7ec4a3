import pickle

import numpy as np
import pytest

import ramita
from ramita.study import memory
from ramita.table import as_table


def patients(rows=600, seed=0, noise=0.1):
    """Sick if old and a smoker, but for some noise."""
    rng = np.random.default_rng(seed)
    age, smokes = rng.uniform(20, 90, rows), rng.choice(["yes", "no"], rows)
    sick = ((age > 45) & (smokes == "yes")) ^ (rng.random(rows) < noise)
    state = np.where(sick, "sick", "well")
    return {"age": age, "smokes": smokes, "height": rng.normal(170, 9, rows), "state": state}


@pytest.fixture(scope="module")
def study():
    return ramita.learn({"id": range(600), **patients()}, target="state")


def test_the_result_has_its_fixed_keys(study):
    result = study.to_dict()
    assert result["data"] == {
        "rows": 600,
        "dropped_rows": 0,
        "used_columns": ["age", "smokes", "height"],
        "ignored_columns": ["id"],
    }
    assert (result["tree"]["leaves"], result["tree"]["depth"]) == (3, 2)
    validation = result["validation"]
    assert validation["verdict"] == "generalises"
    assert validation["metrics"]["accuracy"]["value"] == pytest.approx(0.9, abs=0.03)
    assert np.sum(validation["confusion"]["counts"]) == 600
    assert set(validation["train"]) == set(validation["baseline"]) == set(validation["metrics"])


def test_training_figures_are_those_of_the_printed_tree(study):
    right = study.tree.predict(patients()) == patients()["state"]
    assert study.validation.train.metrics["accuracy"].value == pytest.approx(right.mean())


def test_the_size_curve_shows_the_tree_that_is_too_small(study):
    two, four, *_larger = study.validation.size_curve.points
    assert (two.size, four.size) == (2, 4)
    assert two.held_out.high < four.held_out.low


def test_a_study_can_be_pickled(study):
    assert pickle.loads(pickle.dumps(study)).to_dict() == study.to_dict()


def test_threads_change_nothing():
    one, two = (ramita.learn(patients(100), "state", repeats=1, n_jobs=n) for n in (1, 2))
    assert one.to_dict() == two.to_dict()


def test_each_fold_learns_afresh_from_its_own_rows_groups_and_times(monkeypatch):
    calls, fit_tree = [], memory.fit_tree

    def spy(problem, recipe, sample):
        calls.append(sample)
        return fit_tree(problem, recipe, sample)

    monkeypatch.setattr(memory, "fit_tree", spy)
    table = {**patients(120), "day": np.arange(120), "ward": np.arange(120) // 4}
    ramita.learn(table, "state", group="ward", time="day", folds=3, n_jobs=1)
    assert list(map(len, calls)) == [120, 28, 60, 88]
    for sample in calls:
        assert sample.table.names == ("age", "smokes", "height")
        assert sample.times.tolist() == list(range(len(sample)))
        assert len(set(sample.groups)) == len(sample) // 4


def test_shuffled_labels_give_one_leaf_and_the_reason():
    study = ramita.learn(patients(noise=0.5), "state", folds=3)
    assert study.validation.verdict.code == "no_signal"
    assert " ".join(str(study).split()).count("better than luck") == 1


def test_what_the_optimal_search_proved_is_said_once():
    study = ramita.learn(patients(100), "state", search="optimal", max_depth=2)
    assert study.to_dict()["tree"]["proved_optimal"]
    assert " ".join(str(study).split()).count("no tree does better") == 1


def test_an_unpruned_tree_overfits():
    study = ramita.learn(patients(noise=0.2), "state", search="greedy", prune="none")
    assert study.validation.verdict.code == "overfits"


def test_costs_are_spelt_out_and_totalled():
    study = ramita.learn(patients(), "state", costs={("SICK", "well"): 5}, folds=3)
    (_, missed), (alarms, _) = study.validation.held_out.confusion
    assert study.validation.metrics["total_cost"].value == 5 * missed + alarms
    assert "Predicting “well” for a row that is really “sick” costs 5." in str(study)


def test_a_test_table_is_judged_by_name_and_as_people_spell_it():
    new = patients(200, seed=1)
    untidy = {name: new[name] for name in reversed(new)} | {"state": np.char.upper(new["state"])}
    study = ramita.learn(patients(), "state", test=untidy)
    right = study.tree.predict(new) == new["state"]
    assert study.validation.held_out.rows == 200
    assert study.validation.metrics["accuracy"].value == pytest.approx(right.mean())
    assert not study.notes


def test_the_positive_class_is_not_chosen_by_the_test_table():
    new = as_table(patients(200, seed=1))
    mostly_sick = new.take(np.argsort(new["state"].values)[:100])
    validation = ramita.learn(patients(), "state", test=mostly_sick).validation
    assert validation.held_out.majority.label == "sick"
    assert validation.held_out.positive == validation.train.positive == "sick"


@pytest.mark.parametrize("costs", [{(1, 0): 4, (2, 0): 9}, {(1, 2): 4}])
def test_costs_that_joined_classes_cannot_honour(costs):
    table = {**patients(60), "state": np.arange(60) % 3}
    with pytest.raises(ramita.RamitaError, match=r"The classes are 0 and 1\|2"):
        ramita.learn(table, "state", positive=[1, 2], costs=costs)


def test_a_recall_target_shows_its_false_alarms():
    study = ramita.learn(patients(), "state", min_recall=0.8, folds=3)
    assert study.validation.metrics["recall"].value > 0.75
    assert f"False alarms: {study.validation.held_out.outcomes['fp']} of" in str(study)
    assert "aims to catch 80% of the “sick” rows" in str(study)


def test_a_recall_target_that_new_rows_do_not_bear_out_is_said():
    new = patients(200, seed=1) | {"smokes": ["no"] * 200}
    study = ramita.learn(patients(noise=0), "state", min_recall=0.9, test=new)
    assert "recall_not_met" in [note.code for note in study.notes]


def test_testing_on_the_training_rows_is_noticed():
    study = ramita.learn(patients(100), "state", test=patients(100))
    assert [note.code for note in study.notes] == ["identical_rows"]


def test_a_class_seen_only_in_the_test_table_counts_as_an_error():
    train = {"x": [0.5, 1.5, 2.5] * 20, "y": list("abc") * 20}
    study = ramita.learn(train, "y", test={"x": [0.5, 1.5, 2.5, 2.5], "y": list("abcd")})
    assert study.validation.metrics["accuracy"].value == 0.75


@pytest.mark.parametrize(
    ("test", "message"),
    [
        (as_table(patients(9)).drop("age"), "no column “age”"),
        (as_table(patients(9)).drop("state"), "no column “state”"),
        ({**patients(9), "state": ["ill"] * 9}, "never saw: ill"),
        ({**patients(9), "state": [None] * 9}, "no rows"),
    ],
)
def test_a_test_table_that_does_not_fit(test, message):
    with pytest.raises(ramita.RamitaError, match=message):
        ramita.learn(patients(50), "state", test=test)


@pytest.mark.parametrize("labels", ["ab", "aab", "abc", "aaaaaaab", "aaaaaaabbbbbbc"])
def test_tiny_tables_give_a_result(labels):
    study = ramita.learn({"x": np.arange(len(labels)) / 3, "y": list(labels)}, "y")
    assert study.validation.held_out.rows == len(labels)
    assert "Too little data" in str(study)
    assert study.validation.learning_curve.points


def test_a_class_of_one_row_does_not_hide_the_signal_in_the_others():
    table = patients(noise=0.02)
    table["state"] = ["unsure", *table["state"][1:]]
    assert ramita.learn(table, "state", search="greedy").validation.verdict.code == "generalises"


def test_testing_on_the_training_table_is_noticed_however_few_its_columns():
    def notes(seed):
        table, test = ({k: patients(seed=s)[k] for k in ("smokes", "state")} for s in (0, seed))
        return [n.code for n in ramita.learn(table, "state", test=test, search="greedy").notes]

    assert "identical_rows" in notes(seed=0)
    assert "identical_rows" not in notes(seed=1)


@pytest.mark.parametrize(("judge", "judged"), [("time", 225), ("test", 40), ("repeats", 300)])
def test_the_confusion_matrix_sums_to_the_rows_judged(judge, judged):
    table = patients(300) | {"day": np.arange(300) * 0.5}
    how = {"time": "day", "test": patients(40), "repeats": 2}[judge]
    options = {"search": "greedy", "prune": "none", "max_depth": 1, "ignore": "day", judge: how}
    result = ramita.learn(table, "state", folds=3, **options).to_dict()
    validation = result["validation"]
    assert np.sum(validation["confusion"]["counts"]) == validation["rows"] == judged
    assert result["data"]["rows"] == 300


def test_durations_print_with_the_fields_that_were_typed(tmp_path):
    laps = [f"{20 + at}:30,{at >= 20}" for at in range(40)]
    (tmp_path / "laps.csv").write_text("\n".join(["lap,y", *laps]), encoding="utf-8")
    tree = ramita.learn(tmp_path / "laps.csv", "y", folds=2, repeats=1).tree
    assert "lap <= 40:00 " in str(tree)
