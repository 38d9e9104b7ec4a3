"""Any tree, written as an outline and read back, answers as it did."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ramita import TreeClassifier
from ramita.export import to_rules
from ramita.outline import Leaf, parse_outline, to_outline
from ramita.table import Column, Reading, Table, as_table
from ramita.table.coverage import spec_with_coverage
from ramita.tree import Subset

AWKWARD = ["yes", "no", "Sí", "other", "missing", "is missing", "stop", "...", "-> x", "a, b", "1"]
AWKWARD += ["a <= 3", "x in y", "a or missing", "falta agua", "{a}", "# 1", "08:00", "why?", " a "]
TEXTS = st.sampled_from(AWKWARD) | st.text('ab1 ,;:"“”«\\{}<=>?#-\n\t\xa0ñ', max_size=5)
ROWS = 40


@st.composite
def tables(draw):
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    names = draw(st.lists(TEXTS.filter(bool), min_size=6, max_size=6, unique=True))
    labels = draw(
        st.lists(TEXTS | st.sampled_from([1, -2, 2.5]), min_size=4, max_size=4, unique=True)
    )
    scale = draw(st.sampled_from([1, 1e-9, 0.01, 1000, 1e20]))
    holes = draw(st.sampled_from([0, 0.2]))

    def holed(values, missing=np.nan):
        return np.where(random.random(ROWS) < holes, missing, values)

    def whole(most):
        return random.integers(0, most, ROWS)

    codes = as_table({"x": [*labels, *([None] * bool(holes))]})["x"]
    columns = (
        Column(names[0], "numeric", holed(whole(400) * scale)),
        replace(codes.take(whole(len(codes))), name=names[1]),
        Column(names[2], "date", holed(whole(20_000) * 43_201.0)),
        Column(names[3], "date", holed(whole(900) * 3600.0), reading=Reading(zone="UTC")),
        Column(names[4], "numeric", holed(whole(3000) * 61.5), reading=Reading(time="duration")),
        Column(
            names[5],
            "categorical",
            holed(whole(3), -1).astype(np.int32),
            ("lo", "mid", "hi"),
            ordered=True,
        ),
    )
    classes = draw(st.lists(TEXTS, min_size=3, max_size=3, unique=True))
    return Table(columns, ROWS), [classes[at] for at in whole(3)]


def cell(column, row):
    if column.missing[row]:
        return None
    return column.categories[column.values[row]] if column.categories else column.values[row]


def assert_alike(outline, tree, node, table):
    """Every value takes the same branch; those that the text doesn't place, the heaviest."""
    if tree.is_leaf(node):
        assert outline == Leaf(tree.classes[tree.decisions[node]], outline.line)
        return
    question, children = tree.question(node), tree.children(node)
    column = table.columns[outline.column]
    assert column.name == question.column.name
    heaviest = int(tree.counts[list(children)].sum(axis=1).argmax())
    branch_of = {}
    values = [None, *(cell(column, row) for row in range(ROWS))]
    for value in [*values, "never seen"] if isinstance(question, Subset) else values:
        is_placed = {None: outline.missing_given, "never seen": outline.other_given}.get(
            value, True
        )
        branch = outline.question.branch(value) if is_placed else heaviest
        assert branch_of.setdefault(question.branch(value), branch) == branch
    for own, branch in branch_of.items():
        assert_alike(outline.branches[branch], tree, children[own], table)


@pytest.mark.parametrize("branching", ["binary", "multiway"])
@pytest.mark.parametrize("lang", ["en", "es"])
def test_pooled_categories_go_with_the_others(branching, lang):
    shops = ["other", "b"] * 40 + [
        f"small {letter * times}" for letter in "cdefgh" for times in range(1, 9)
    ]
    labels = ["x", "y"] * 40 + ["z"] * 48
    table = as_table({"shop": shops})
    tree = TreeClassifier(branching=branching).fit(table, labels).tree_
    assert tree.columns[0].reading.pooled
    assert f"shop = {'(other)' if lang == 'en' else '(otros)'}" in to_rules(tree, lang=lang)
    outline = parse_outline(to_outline(tree, lang=lang), [table["shop"].spec], tree.classes)
    for shop, label in zip(shops, labels, strict=True):
        node = outline
        while not isinstance(node, Leaf):
            node = node.branches[node.question.branch(shop)]
        assert node.answer == label


@settings(max_examples=40)
@given(tables(), st.sampled_from(["binary", "multiway"]), st.sampled_from(["en", "es"]))
def test_round_trip(made, branching, lang):
    table, labels = made
    model = TreeClassifier(search="greedy", prune="none", branching=branching)
    tree = model.fit(table, labels).tree_
    specs = list(map(spec_with_coverage, table.columns))
    text = to_outline(tree, lang=lang)
    assert_alike(parse_outline(text, specs, tree.classes), tree, 0, table)
    again = TreeClassifier(start=text).fit(table, labels)
    mixed = Table(
        tuple(c.take(np.roll(range(ROWS), at)) for at, c in enumerate(table.columns)), ROWS
    )
    for rows in (table, mixed):
        assert again.predict(rows).tolist() == tree.predict(rows).tolist()
