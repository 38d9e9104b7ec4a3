from ramita.export import to_rules
from tests.explain.samples import chain, grow


def test_each_rule_has_its_merged_conditions_rows_and_precision():
    rows = {"age": [20, 20, 40, 40, 40, 50, 50]}
    text = to_rules(grow(rows, ["no", "no", "yes", "yes", "no", "no", "no"]))
    assert text.startswith("3 rules for y.")
    title = "Rule 2 (node 3): 3 rows, precision 66.7%; 66.7% “yes”"
    assert f"{title}\n  if   30 < age <= 45\n  then y = yes" in text
    assert "precision 100.0%; 0% “yes”" in text


def test_says_when_a_rule_gives_the_less_common_class():
    rows, y = {"x": [1, 1, 1, 2]}, ["good", "good", "bad", "good"]
    assert "less common class" in to_rules(grow(rows, y, costs={("bad", "good"): 5}))
    assert "less common class" not in to_rules(grow(rows, y))


def test_a_lone_leaf():
    assert "  always y = b\n" in to_rules(grow({"x": [1, 1, 1]}, list("abb")))


def test_a_label_can_not_forge_a_line():
    assert "then y = a\\n\\x1b[2J\n" in to_rules(grow({"x": [1, 2]}, ["a\n\x1b[2J", "b"]))


def test_a_long_chain_has_short_rules():
    assert "\n  if   4999.5 < x <= 5000.5\n  then y = 0\n" in to_rules(chain()[0])
