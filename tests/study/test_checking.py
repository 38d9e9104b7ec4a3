"""`check`: a saved tree on later rows."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import ramita
from ramita.cli import main
from ramita.options import StudyOptions
from ramita.study.checking.counts import count_rows
from ramita.study.checking.then_and_now import check_of
from ramita.table import as_table
from ramita.tree.storage import to_json
from ramita.validation.drift import Shift, histogram_of

QUICK = {"search": "greedy", "folds": 3, "repeats": 1}


def rows(seed, count=1000):
    rng = np.random.default_rng(seed)
    x, plan = rng.normal(size=count), rng.choice(["a", "b", "c"], count)
    is_yes = x + 1.5 * (plan == "a") + rng.normal(0, 0.6, count) > 0.5
    sex = rng.choice(["f", "m"], count)
    return pd.DataFrame({"x": x, "plan": plan, "sex": sex, "y": np.where(is_yes, "yes", "no")})


NEW = rows(1)
BARE = NEW.drop(columns=["y", "sex"])
SHUFFLED = NEW.assign(y=NEW.y.where(NEW.index > 400, NEW.y[::-1].to_numpy()))


@pytest.fixture(scope="module")
def tree():
    return ramita.learn(rows(0, 2000), "y", leaves=4, **QUICK).tree


@pytest.mark.parametrize("has_record", [True, False])
@pytest.mark.parametrize(
    ("new", "status", "changed"),
    [
        (NEW, "holds", []),
        (BARE, "holds", []),
        (NEW.assign(y=None), "holds", []),
        (SHUFFLED, "degraded", []),
        (NEW.assign(y="no"), "degraded", []),
        (BARE.assign(x=BARE.x + 1), "changed", ["x"]),
        (BARE.assign(plan=BARE.plan.where(BARE.index > 100, "new")), "changed", ["plan"]),
        (NEW[:20], "too_little_data", []),
        (BARE[:20], "too_little_data", []),
    ],
)
def test_the_status(tree, has_record, new, status, changed):
    found = ramita.check(tree if has_record else replace(tree, record=None), new).to_dict()
    assert found["status"] == status
    assert [each["column"] for each in found["drift"] if each["changed"]] == changed
    assert (found["validation"] is None) == ("y" not in new or new.y.isna().all())
    assert sum(each["rows"] for each in found["segments"]) == len(new)


def test_more_missing_values_are_a_change(tree):
    found = ramita.check(tree, BARE.assign(x=BARE.x.where(BARE.index >= 80)))
    assert (found.status, found.drift[0].missing) == ("changed", (0, 0.08))


def test_new_labels_are_named(tree):
    found = ramita.check(tree, BARE.assign(plan=BARE.plan.where(BARE.index > 3, "zeta")))
    assert (found.status, "new here: zeta" in str(found)) == ("holds", True)


def test_new_labels_are_noticed_where_rare_ones_were_pooled():
    old = rows(0, 2000)
    old.loc[:59, "plan"] = [f"rare{at}" for at in range(60)]
    tree = ramita.learn(old, "y", **QUICK | {"search": "auto"}).tree
    assert "rare7" not in to_json(tree)
    found = ramita.check(tree, BARE.assign(plan=BARE.plan.where(BARE.index >= 120, "zeta")))
    assert found.drift[0].new_labels == (0.03, 0.12)


def test_the_figures_are_those_of_evaluate(tree):
    scores = tree.predict_proba(NEW)[:, 1]
    plain = ramita.evaluate(NEW.y, tree.predict(NEW), scores, by=NEW.sex)
    found = ramita.check(tree, NEW, by="sex").validation
    for ours, theirs in [(found, plain), (found.by["f"], plain.by["f"])]:
        for metric in ("accuracy", "auc", "brier"):
            assert ours.metrics[metric].interval == pytest.approx(theirs.metrics[metric].interval)


def test_counts_are_the_long_table_and_parts_add_up(tree):
    short = NEW[:200].assign(n=np.arange(200) % 4)
    long = short.loc[short.index.repeat(short.n)]
    expected = ramita.check(tree, long, by="sex").to_dict()
    assert ramita.check(tree, short, count="n", by="sex").to_dict() == expected
    first, second = (
        count_rows(tree, StudyOptions(), "sex", as_table(long[long.sex == sex])) for sex in "mf"
    )
    assert check_of(tree, first + second, (), "sex").to_dict() == expected


def test_weights_can_undo_a_biased_sample(tree):
    biased = BARE[(BARE.x > 0) | (BARE.index % 5 == 0)]
    weighed = biased.assign(w=np.where(biased.x > 0, 1, 5))
    assert ramita.check(tree, biased).status == "changed"
    assert ramita.check(tree, weighed, weight="w").status == "holds"
    with pytest.raises(ramita.RamitaError, match="weight of 0"):
        ramita.check(tree, NEW.assign(w=0), weight="w")
    men = ramita.check(tree, NEW.assign(w=(NEW.sex == "m") * 1), weight="w", by="sex")
    assert list(men.validation.by) == ["m"]


def test_the_counts_that_a_tree_was_learnt_with_are_used_again():
    short = pd.DataFrame({"x": [0, 0, 1, 1], "y": [0, 1, 0, 1], "n": [90, 10, 20, 80]})
    found = ramita.check(ramita.learn(short, "y", count="n", **QUICK).tree, short)
    assert (found.rows, found.status) == (200, "holds")


def test_pooled_grades_are_pooled_again_and_a_misspelt_outcome_stops(tree):
    def graded(table):
        return table.assign(y=np.where(table.y == "no", 0, 1 + table.index % 3))

    pooled = ramita.learn(graded(rows(0)), "y", positive="1,2,3", **QUICK).tree
    assert ramita.check(pooled, graded(NEW)).validation.metrics["accuracy"].value > 0.75
    with pytest.raises(ramita.RamitaError, match="never saw: pending"):
        ramita.check(tree, NEW.assign(y=NEW.y.where(NEW.index > 5, "pending")))


def test_psi_by_hand():
    shift = Shift(np.array([0.5, 0.5]), np.array([0.2, 0.8]), 100, 100)
    assert shift.psi == pytest.approx(0.3 * np.log(2.5) + 0.3 * np.log(1.6))
    assert shift.p_value == pytest.approx(8.6877e-6, rel=1e-3)  # χ² = 19.78, on 1 degree.


def test_the_record_points_to_no_row(tree):
    kept = json.loads(to_json(tree))["record"]
    cuts = [cut for each in kept["histograms"] for cut in each["cuts"]]
    assert len(cuts) == 9
    assert not set(cuts) & set(rows(0, 2000).x)
    table = as_table({"town": ["big"] * 50 + ["tiny"] * 9, "pay": [0] * 50 + [7777] * 9})
    assert histogram_of(table["town"]).categories == ("big",)
    assert histogram_of(table["pay"]).cuts == ()


@pytest.mark.parametrize("new", [SHUFFLED, BARE.assign(x=BARE.x + 1)])
def test_the_command_agrees_and_writes_its_report(tree, new, tmp_path, capsys):
    model, data, report = (str(tmp_path / name) for name in ("m.json", "d.csv", "r.html"))
    tree.save(model)
    new.to_csv(data, index=False)
    assert main(["check", model, data, "--json", "--report", report]) == 0
    found = ramita.check(tree, new)
    assert json.loads(capsys.readouterr().out) == json.loads(json.dumps(found.to_dict()))
    assert str(found.verdict.title) in Path(report).read_text("utf-8")
    assert str(found.verdict.title) in str(found)


def test_a_version_1_model():
    old = ramita.load(Path(__file__).parents[1] / "tree" / "models" / "version-1.json")
    since = np.full(60, np.datetime64("2020-01-01"))
    found = ramita.check(old, {"colour": ["red"] * 60, "size": [1.0] * 60, "since": since})
    assert [note.code for note in found.notes] == ["no_record"]
    assert {each.column for each in found.drift} == set(old.used_columns)
