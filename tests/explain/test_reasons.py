from datetime import date
from itertools import product

import numpy as np
import pytest

from ramita import TreeClassifier, language
from ramita.explain import why_texts
from ramita.tree.wording import value_text
from tests.explain.samples import as_dicts, grow, random_case


def said(tree, row):
    (explanation,) = tree.why(row)
    return str(explanation)


@pytest.mark.parametrize("seed", range(12))
def test_no_row_with_another_answer_differs_in_fewer_columns_or_by_less(seed):
    random = np.random.default_rng(seed)
    pools = {
        "x": [0.0, 1.0, 2.0, 3.0, None],
        "z": [0.0, 1.0, 2.0],
        "k": [*"abc", None],
        "j": [*"pq"],
    }
    train = {
        name: [pool[at] for at in random.integers(len(pool), size=60)]
        for name, pool in pools.items()
    }
    labels = random.choice(3, 60, p=[0.85, 0.1, 0.05])
    tree = grow(train, labels, branching="multiway" if seed % 3 == 0 else "binary")
    every = dict(zip(pools, map(list, zip(*product(*pools.values()), strict=True)), strict=True))
    rows, answers, leaves = as_dicts(every), tree.predict(every), tree.apply(every)
    differs = np.array([[[a[name] != b[name] for name in pools] for b in rows] for a in rows])
    for at, explanation in enumerate(tree.why(every)):
        change, others = explanation.change, answers != answers[at]
        assert len(change.columns) == differs[at, others].sum(axis=1).min()
        exactly_those = (differs[at] == [name in change.columns for name in pools]).all(axis=1)
        reached = exactly_those & (leaves == change.leaf)
        assert set(answers[reached]) == {change.prediction} != {answers[at]}
        x = np.array(every["x"], float)
        if change.columns == ("x",) and np.isfinite(ways := abs(x - x[at]))[reached].any():
            # Within one step, since the way ends at a threshold and not at a row.
            assert np.nanmin(ways[reached]) <= np.nanmin(ways[exactly_those & others]) + 1


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("lang", ["en", "es"])
def test_all_the_rows_at_once_read_as_each_does_alone(seed, lang):
    tree, rows = random_case(seed)
    with language(lang):
        explanations = tree.why(rows)
        assert why_texts(tree, rows) == list(map(str, explanations))
        for explanation in explanations[:40]:
            for step in explanation.steps:
                if step.value is not None:
                    assert value_text(step.question.column, step.value) in str(explanation)


def test_it_gives_the_values_the_answer_and_the_nearer_way_out():
    tree = grow({"age": [10, 30, 50, 70], "sex": list("ffff")}, ["yes", "no", "no", "yes"])
    assert said(tree, {"age": 55.5, "sex": "f"}) == (
        "“age” is 55.5 (more than 20 but at most 60), so the answer is “no”. "
        "It would be “yes” if “age” were more than 60."
    )
    assert said(tree, {"age": 21, "sex": "f"}).endswith("if “age” were at most 20.")


def test_a_patient_is_told_what_they_have():
    table = {
        "buena_circulacion": ["Sí", "Sí", "No", "No", "No"],
        "dolor_pecho": ["No", "Sí", "No", "Sí", "No"],
    }
    tree = grow(table, ["sano", *["enfermo"] * 4])
    with language("es"):
        assert said(tree, {"buena_circulacion": "Sí", "dolor_pecho": "No"}) == (
            "Tiene buena circulación y no tiene dolor de pecho. Por eso, la respuesta es «sano». "
            "Sería «enfermo» si no tuviera buena circulación."
        )


@pytest.mark.parametrize(
    ("name", "labels", "opening"),
    [
        ("ChestPain", ["yes", "no"], "You have chest pain, so"),
        ("has_mortgage", [True, False], "You have a mortgage, so"),
        ("fever", ["no", "yes"], "You do not have a fever, so"),
        ("smoker", ["yes", "no"], "“smoker” is “yes”, so"),
        ("no_fever", ["yes", "no"], "“no_fever” is “yes”, so"),
        ("fever_2019", ["yes", "no"], "“fever_2019” is “yes”, so"),
        ("pain", ["mild", "severe"], "“pain” is “mild”, so"),
        ("fiebre", ["yes", "no"], "“fiebre” is “yes”, so"),
    ],
)
def test_only_a_name_that_is_known_to_fit_is_spoken(name, labels, opening):
    assert said(grow({name: labels}, [1, 0]), {name: labels[0]}).startswith(opening)


def test_it_says_what_is_missing_or_new():
    tree = grow({"x": list("aab")}, ["yes", "yes", "no"])
    assert said(tree, {"x": None}) == (
        "“x” is missing, so the answer is “yes”. It would be “no” if “x” were “b”."
    )
    assert said(tree, {"x": "c"}).startswith("“x” is “c” (new at this point, so it goes with most")


def test_dates_are_earlier_and_later():
    tree = grow({"day": [date(2024, 1, 1), date(2024, 1, 3)]}, [0, 1])
    assert said(tree, {"day": date(2024, 5, 6)}) == (
        "“day” is 2024-05-06 (after 2024-01-02), so the answer is “1”. "
        "It would be “0” if “day” were no later than 2024-01-02."
    )


def test_a_lone_leaf_has_no_way_out():
    (explanation,) = grow({"x": [1, 1, 1]}, list("abb")).why({"x": 5})
    assert (str(explanation), explanation.change) == ("The answer is “b” for everyone.", None)


def test_a_pooled_category_is_not_called_by_the_pool_s_name():
    towns = ["Big"] * 200 + [f"Hamlet {at}" for at in range(60)] * 2
    tree = TreeClassifier().fit({"town": towns}, [town == "Big" for town in towns]).tree_
    assert said(tree, {"town": "Hamlet 7"}).startswith("“town” has an uncommon value, so")
    assert said(tree, {"town": "Big"}).endswith("if “town” were an uncommon value.")
