import io
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.font_manager import FontProperties
from matplotlib.image import imread
from matplotlib.textpath import TextPath

from ramita import RamitaError, TreeClassifier
from ramita.plot import tree_png, tree_svg
from ramita.plot.artists import families
from ramita.plot.colours import BLUE, class_colours, rate_shade
from ramita.plot.lettering import Font
from ramita.plot.marks import Box
from ramita.plot.tree.folding import MOST_LEAVES, fold, leaves_below
from ramita.plot.tree.scene import scene_of
from tests.plot.trees import FORMULA, HARD, MARKUP, hard_tree


def texts_of(svg):
    return [text.text for text in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def apart(a, b):
    beside = a.x + a.width <= b.x or b.x + b.width <= a.x
    return beside or a.y + a.height <= b.y or b.y + b.height <= a.y


@pytest.mark.parametrize("kind", HARD)
def test_cards_and_tags_are_apart_and_inside(kind):
    scene = scene_of(hard_tree(kind), 0, MOST_LEAVES)
    boxes = [next(m for m in group.marks if isinstance(m, Box)) for group in scene.groups]
    assert all(apart(a, b) for a, b in combinations(boxes, 2))
    for box in boxes:
        assert 0 <= box.x <= scene.width - box.width
        assert 0 <= box.y <= scene.height - box.height


@pytest.mark.parametrize("kind", HARD)
def test_every_leaf_is_shown_or_counted_in_a_fold(kind):
    tree = hard_tree(kind)
    ends = [shown for shown in fold(tree).walk() if not shown.children]
    nodes = [node for shown in ends for node in (shown.node, *shown.others)]
    assert sum(leaves_below(tree, node) for node in nodes) == tree.n_leaves
    assert len(ends) == (tree.n_leaves if tree.n_leaves <= MOST_LEAVES else MOST_LEAVES // 2)


def test_names_and_categories_are_whole_and_stay_text():
    assert {MARKUP, FORMULA} <= set(texts_of(tree_svg(hard_tree("long names"))))
    tree = hard_tree("40 categories")
    words, question = " ".join(texts_of(tree_svg(tree))), tree.question(0)
    assert question.column.name in words
    assert ", ".join(question.groups[0]) in words


def test_two_categories_name_their_branches():
    smoker = ["no", "no", "yes", None]
    model = TreeClassifier(search="greedy", prune="none").fit({"smoker": smoker}, list("aabb"))
    texts = set(texts_of(tree_svg(model.tree_)))
    assert {"smoker", "no", "yes or missing"} <= texts
    assert not any("=" in text for text in texts)


def test_bars_and_branches_are_to_scale():
    tree = hard_tree("long names")
    for group in scene_of(tree, 0, MOST_LEAVES).groups[1:]:
        counts = tree.counts[group.node]
        if group.role == "branch":
            wanted = max(38 * counts.sum() / tree.counts[0].sum(), 1.5)
            assert group.marks[0].width == pytest.approx(wanted)
        else:
            boxes = [mark for mark in group.marks if isinstance(mark, Box)]
            bars = np.array([box.width for box in boxes if box.stroke is None])
            assert bars / bars.sum() == pytest.approx(counts[counts > 0] / counts.sum())


def test_a_subtree_can_be_drawn_alone():
    tree = hard_tree("60 leaves")
    drawn = {group.node for group in scene_of(tree, 1, MOST_LEAVES).groups[1:]}
    assert drawn == set(range(1, tree.shape.ends[1]))
    with pytest.raises(RamitaError, match="no node 500"):
        tree_svg(tree, node=500)


def test_the_png_has_each_mark_where_the_scene_puts_it():
    tree = hard_tree("long names")
    scene, image = scene_of(tree, 0, MOST_LEAVES), imread(io.BytesIO(tree_png(tree)))
    assert image.shape[:2] == pytest.approx((2 * scene.height, 2 * scene.width), abs=1)
    boxes = [mark for group in scene.groups for mark in group.marks if isinstance(mark, Box)]
    bars = [box for box in boxes if box.stroke is None and box.width > 3]
    assert len(bars) > tree.n_nodes
    for bar in bars:
        pixel = image[round(2 * bar.y + bar.height), round(2 * bar.x + bar.width), :3]
        assert "#" + bytes((255 * pixel).round().astype(np.uint8)).hex() == bar.fill


@pytest.mark.parametrize("text", ["illiterate little", "WMW ñandú ≤ 30,5"])
def test_widths_are_those_of_the_drawn_text(text):
    drawn = TextPath(
        (0, 0), text, 13, FontProperties(family=families(), weight="bold")
    ).get_extents()
    assert Font(13, bold=True).width(text) == pytest.approx(drawn.width, rel=0.04)


def test_a_long_word_is_not_broken():
    assert Font(13).wrap("the Schwangerschaftsabbruch rate_per_year", 60) == [
        "the",
        "Schwangerschaftsabbruch",
        "rate_per_year",
    ]


@pytest.mark.parametrize("positive", ["buys", "leaves"])
def test_leaves_with_one_answer_are_told_apart_by_their_rates(positive):
    other = "leaves" if positive == "buys" else "buys"
    labels = [positive] * 23 + [other] * 27 + [positive] * 2 + [other] * 48
    model = TreeClassifier(search="greedy", prune="none", positive=positive)
    tree = model.fit({"x": np.repeat([0, 1], 50)}, labels).tree_
    assert {f"46.0% “{positive}”", f"4.0% “{positive}”", "#0", "#2"} <= set(
        texts_of(tree_svg(tree))
    )
    groups = scene_of(tree, 0, MOST_LEAVES).groups
    high, low = (group.marks[0] for group in groups if group.role == "leaf")
    assert (high.fill, low.fill) == (rate_shade(0.46 / 0.5), rate_shade(0.04 / 0.5))
    assert high.stroke == low.stroke == BLUE


def test_26_classes_have_26_colours():
    assert len(set(class_colours(26, None))) == 26
