"""What an expert imposes holds, alone and together."""

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize

import ramita
from ramita import RamitaError, TreeClassifier
from ramita.examples import EXAMPLES
from ramita.export import to_outline
from ramita.grow.steering.monotonic import isotonic
from ramita.tree import Subset, Threshold
from ramita.tree.storage import from_json, to_json

STAGES = ["I", "II", "III", "IV", "V"]
WAYS = [
    {},
    {"metric": "accuracy"},
    {"metric": "f1"},
    {"metric": "auc", "parsimony": 0},
    {"costs": {(1, 0): 4}},
    {"min_recall": 0.85},
    {"threshold": 0.35, "class_weight": "balanced"},
    {"search": "greedy", "prune": "none", "min_samples_leaf": 3},
    {"search": "greedy", "branching": "multiway", "ccp_alpha": 0.003},
    {"leaves": 12, "positive": 0},
    {"first": "town", "column_costs": {"dose": 9}, "step": {"age": 5}},
    {"start": "age <= 41.5?\n  yes: dose?\n  no: ..."},
]
each_way = pytest.mark.parametrize("seed", range(len(WAYS)))


def patients(seed, rows=300):
    """Risk waves with every column, so a free tree goes against any direction."""
    rng = np.random.default_rng(seed)
    age, stage = rng.integers(18, 90, rows), rng.integers(5, size=rows)
    dose, town = rng.uniform(0, 3, rows).round(2), rng.integers(4, size=rows)
    risk = np.sin(age / 8) + age / 30 + np.array([0, 2, 1, 3, 2])[stage] / 2 + town % 2
    risk += np.cos(4 * dose) - dose / 2 + rng.normal(0, 0.5, rows)
    X = pd.DataFrame(
        {
            "age": age,
            "dose": np.where(rng.random(rows) < 0.1, np.nan, dose),
            "stage": np.where(rng.random(rows) < 0.1, None, np.array(STAGES)[stage]),
            "town": np.array(list("abcd"))[town],
            "seen": np.datetime64("2020-01-01") + rng.integers(900, size=rows),
        }
    )
    return X, (risk > np.quantile(risk, 0.6)).astype(int)


def tree_of(X, y, **options):
    return TreeClassifier(n_jobs=1, **options).fit(X, y).tree_


def questions(tree):
    return [tree.question(node) for node in range(tree.n_nodes) if not tree.is_leaf(node)]


@each_way
def test_a_rise_in_one_column_never_goes_against_its_direction(seed):
    directions = {"increasing": ["age", "stage", "seen"], "decreasing": "dose"}
    tree = tree_of(*patients(seed), order={"stage": STAGES}, **directions, **WAYS[seed])
    positive = tree.classes.index(tree.method.positive)
    rows, others = patients(seed + 100, 3000)[0], patients(seed + 200, 3000)[0]
    rows.loc[::7, "town"], rows.loc[::11, "town"] = "new", None
    for name in ("age", "stage", "seen", "dose"):
        moved = rows.assign(**{name: others[name]})
        before, after = (
            each[name].map(STAGES.index, "ignore") if name == "stage" else each[name]
            for each in (rows, moved)
        )
        rises = (after < before if name == "dose" else after > before).to_numpy()
        old, new = (tree.apply(each)[rises] for each in (rows, moved))
        assert (tree.probabilities[new, positive] >= tree.probabilities[old, positive]).all()
        assert ((tree.decisions[new] == positive) >= (tree.decisions[old] == positive)).all()
    assert tree.n_leaves > 1 or WAYS[seed].get("positive") == 0


@pytest.mark.parametrize("seed", range(10))
def test_pooling_keeps_the_order_and_is_near_the_least_squares(seed):
    rng = np.random.default_rng(seed)
    values, weights = rng.random(8), rng.integers(1, 20, 8).astype(float)
    order = np.triu(rng.random((8, 8)) < 0.3, 1)
    low, high = np.nonzero(order)
    pooled = isotonic(values, weights, order)
    constraint = {"type": "ineq", "fun": lambda x: x[high] - x[low]}
    best = minimize(lambda x: weights @ (x - values) ** 2, pooled, constraints=constraint)
    assert (pooled[low] <= pooled[high]).all()
    assert weights @ (pooled - values) ** 2 <= 1.1 * best.fun + 1e-9


@pytest.mark.parametrize(
    "way", [*WAYS[:2], WAYS[7], {"search": "lookahead"}, {"search": "optimal", "max_depth": 2}]
)
def test_steps_and_levels_hold_in_every_search(way):
    X, y = patients(3)
    tree = tree_of(X, y, order={"stage": STAGES}, step={"age": 12, "dose": 0.1, "seen": 7}, **way)
    steps = {"age": 12, "dose": 0.1, "seen": 7 * 86_400}
    for question in questions(tree):
        name = question.column.name
        if isinstance(question, Threshold):
            count = round(question.threshold / steps[name])
            assert question.threshold == round(count * steps[name], 1)
        elif name == "stage":
            assert [*question.groups[0], *question.groups[1]] == STAGES
    assert np.array_equal(np.bincount(tree.apply(X), minlength=tree.n_nodes), leaf_rows(tree))


def leaf_rows(tree):
    return tree.counts.sum(axis=1) * tree.shape.is_leaf


def test_a_level_that_no_row_has_goes_where_the_order_puts_it():
    X = pd.DataFrame({"stage": pd.Categorical(["II"] * 10 + ["III"] * 40, STAGES, ordered=True)})
    tree = tree_of(X, [0] * 10 + [1] * 40)
    assert tree.predict({"stage": STAGES}).tolist() == [0, 0, 1, 1, 1]
    assert "stage <= II" in str(tree)


@each_way
def test_an_outline_of_any_tree_gives_its_predictions_again(seed):
    X, y = patients(seed)
    X["shop"] = np.random.default_rng(seed).zipf(1.3, len(X)).clip(max=60).astype(str)
    y = np.where(X["shop"].isin(["2", "5"]) | (X["shop"].astype(int) > 30), 1, y)
    X["shop"] = "s" + X["shop"]
    order = {"order": {"stage": STAGES}} if seed % 2 else {}
    tree = tree_of(X, y, **order, **WAYS[seed])
    again = tree_of(X, y, **order, start=to_outline(tree))
    new = patients(seed + 1, 1000)[0].assign(shop=[f"s{n % 70}" for n in range(1000)])
    new.loc[::5, "town"], new.loc[::7, ["age", "town"]] = "new", None
    assert np.array_equal(again.counts, tree.counts)
    assert np.array_equal(again.predict(new), tree.predict(new))


@pytest.mark.parametrize("way", [way for way in WAYS if not {"first", "start"} & set(way)])
def test_fixed_questions_and_answers_stay_however_useless(way):
    outline = """seen <= 2021-03-04?
      yes: age <= 41.37?
        yes: -> 1
        no: town?
      no: age > 500?
        yes: stop
        no: ..."""
    X, y = patients(1)
    tree = tree_of(X, y, start=outline, **way)
    early, late = tree.children(0)
    young, old = tree.children(early)
    assert tree.question(early).threshold == 41.37
    assert tree.is_leaf(young)
    assert tree.decisions[young] == 1
    assert isinstance(tree.question(old), Subset)
    assert tree.counts[young].sum() == ((X["seen"] <= "2021-03-04") & (X["age"] <= 41.37)).sum()
    grown, empty = tree.children(late)
    assert not tree.is_leaf(grown)
    assert tree.counts[empty].sum() == 0
    assert tree.probabilities[empty] == pytest.approx(tree.probabilities[late], abs=0.02)
    assert tree.constraints.fixed == (0, early, old, late)
    assert from_json(to_json(tree)).constraints == tree.constraints


def test_a_taught_tree_keeps_a_fixed_question_that_no_real_row_supports():
    outline = """visits_a_month <= 4?
      yes: plan = monthly?
        yes: months <= 17?
          yes: distance_km <= 120?
          no: stop
        no: stop
      no: stop"""
    table = ramita.read_table(EXAMPLES / "customers.csv")
    tree = TreeClassifier(start=outline).fit(table.drop("churn"), table["churn"]).tree_
    assert tree.question(3).threshold == 120


def test_on_noise_only_the_fixed_question_is_asked():
    X = patients(0)[0]
    labels = np.random.default_rng(99).integers(2, size=(10, len(X)))
    sizes = [tree_of(X, y, first="dose").n_leaves for y in labels]
    assert min(sizes) == 2
    assert sizes.count(2) >= 9


def screening(rows):
    """A free test settles most rows, and the dear one settles them all."""
    rng = np.random.default_rng(0)
    sick = rng.random(rows) < 0.4
    cheap = np.where(rng.random(rows) < 0.3, "unclear", np.where(sick, "high", "low"))
    return {"cheap": cheap, "scan": sick + rng.normal(0, 0.1, rows), "sick": sick}


@pytest.mark.parametrize("rows", [400, 8000])
def test_the_dear_column_is_asked_only_where_the_cheap_one_fails(rows):
    study = ramita.learn(screening(rows), "sick", column_costs={"scan": 100}, folds=2, repeats=1)
    unclear = np.mean(screening(rows)["cheap"] == "unclear")
    assert study.tree.question(0).column.name == "cheap"
    assert study.to_dict()["tree"]["mean_cost"] == pytest.approx(1 + 100 * unclear)
    assert study.plain_mean_cost == 100
    assert study.validation.metrics["accuracy"].value > 0.99


def test_a_dear_column_is_still_asked_if_nothing_else_tells():
    table = screening(300) | {"cheap": np.random.default_rng(1).normal(size=300)}
    tree = tree_of(
        pd.DataFrame(table).drop(columns="sick"), table["sick"], column_costs={"scan": 1e4}
    )
    assert [column.name for column in tree.used_columns] == ["scan"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"increasing": "town"}, "order of that column"),
        ({"increasing": "age", "decreasing": "age"}, "both"),
        ({"increasing": "agee"}, "Did you mean “age”"),
        ({"step": {"town": 2}}, "has categories"),
        ({"step": {"age": 0}}, "above 0"),
        ({"step": {"age": 1e-300}}, "too small"),
        ({"column_costs": {"age": -1}}, "from 0"),
        ({"first": "age", "search": "optimal"}, "can't honour first"),
        ({"increasing": "age", "search": "lookahead"}, "can't honour increasing"),
        ({"first": "age", "start": "age?"}, "not both"),
        ({"start": "age?\n yes: dose?", "max_leaf_nodes": 2}, "already make 3 leaves"),
        ({"start": "age <= 50?\n yes: -> 1\n no: -> 0", "increasing": "age"}, "go against"),
        (
            {"start": "stage in {I, V}?", "increasing": "stage", "order": {"stage": STAGES}},
            "Line 1.*out of order",
        ),
    ],
)
def test_mistakes(options, message):
    with pytest.raises(RamitaError, match=message):
        tree_of(*patients(0, 60), **options)
