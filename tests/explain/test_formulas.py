import math
import re

import numpy as np
import pytest

import ramita
from ramita.explain.formulas import impurity_formula, mean_lines


def worked_out(formula):
    """What a student gets who types the left side into a calculator, and what is printed."""
    left, right = formula.split(": ")[-1].split(" = ")
    for sign, typed in {"−": "-", "²": "**2", " log₂": "*log2", "×": "*", ",": ""}.items():
        left = left.replace(sign, typed)
    return eval(left, {"log2": math.log2}), float(re.sub(" bits?", "", right))


@pytest.mark.parametrize(
    ("counts", "criterion", "formula"),
    [
        ([39, 105], "gini", "1 − (105/144)² − (39/144)² = 0.395"),
        ([0, 4], "gini", "1 − (4/4)² − (0/4)² = 0"),
        ([3, 3], "entropy", "−(3/6) log₂(3/6) − (3/6) log₂(3/6) = 1 bit"),
        ([0, 4], "entropy", "−(4/4) log₂(4/4) = 0 bits"),
        ([5, 9], "gain_ratio", "−(9/14) log₂(9/14) − (5/14) log₂(5/14) = 0.940 bits"),
        ([39, 105], "purity", "1 − 105/144 = 0.271"),
        ([1, 0, 2], "gini", "1 − (1/3)² − (2/3)² = 0.444"),
    ],
)
def test_the_forms_of_the_books(counts, criterion, formula):
    assert impurity_formula(np.array(counts), criterion, positive=1) == formula


def test_spanish_has_a_decimal_comma():
    with ramita.language("es"):
        assert impurity_formula(np.array([105, 39]), "gini").endswith("(39/144)² = 0,395")


def test_purity_adds_up_each_branchs_commonest_class():
    lines = mean_lines(np.array([[105, 39], [34, 125]]), "purity")
    assert lines[1] == "purity: (105 + 125)/303 = 0.759"


@pytest.mark.parametrize("criterion", ["gini", "entropy", "purity"])
def test_each_formula_comes_to_its_result(criterion):
    rng = np.random.default_rng(0)
    for _ in range(50):
        weights = rng.integers(0, rng.choice([3, 5000]), rng.integers(2, 6, 2)).astype(float)
        weights[:, 0] += 1
        formulas = [impurity_formula(branch, criterion, 1) for branch in weights]
        for formula in [*formulas, *mean_lines(weights, criterion)]:
            typed, printed = worked_out(formula)
            assert typed == pytest.approx(printed, abs=0.001), formula
