"""The charts as the page and the saved files have them."""

import numpy as np
import pytest

import ramita
from ramita.plot.charts import decisions, scores
from ramita.plot.charts.groups import groups_chart
from ramita.plot.charts.scales import linear_scale
from ramita.plot.charts.scenes import chart_scene
from ramita.plot.marks import Polygon, Polyline, Words
from ramita.report.html.pages import page_html
from ramita.report.pictures import pictures_of
from ramita.report.sentences.gains import gains_sentence
from tests.plot.trees import LONG_NAME, MARKUP, awkward_table, study_of


def scored(share=0.3, rows=500, **options):
    random = np.random.default_rng(0)
    risks = random.beta(2 * share, 2 - 2 * share, rows)
    return ramita.evaluate(random.random(rows) < risks, y_score=risks, positive=True, **options)


def test_a_curve_s_points_lie_in_the_frame_where_its_figures_put_them():
    evaluation = scored()
    frame, data, _legend = chart_scene(decisions.gains_chart(evaluation), "").groups
    box, curve = (
        frame.marks[0],
        max(
            (mark for mark in data.marks if isinstance(mark, Polyline)), key=lambda line: line.width
        ),
    )
    x, y = np.array(curve.points[1:]).T
    assert (x - box.x) / box.width == pytest.approx([gain.share for gain in evaluation.gains])
    assert 1 - (y - box.y) / box.height == pytest.approx([g.captured for g in evaluation.gains])


def test_the_gains_sentence_counts_the_best_fifth():
    evaluation = ramita.evaluate(
        [1, 1, 0, 1, 0, 0, 1, 0, 0, 0], y_score=range(10, 0, -1), positive=1, threshold=5
    )
    assert gains_sentence(evaluation) == "The top 20% of rows holds 50% of the “1” rows (lift 2.5)."


@pytest.mark.parametrize(
    "make",
    [
        lambda: study_of(*awkward_table(), max_leaf_nodes=8),
        lambda: scored(0.004, 3000),
        lambda: scored(by=[LONG_NAME, MARKUP] * 250),
        lambda: ramita.evaluate([0, 1], y_score=[0.5, 0.5], positive=1),
        lambda: ramita.evaluate([0, 1, 1], y_score=[0, 1, 1], positive=1),
        lambda: ramita.evaluate([f"a long name {at}" for at in range(12)], ["a long name 0"] * 12),
    ],
)
def test_no_line_or_word_leaves_its_picture(make):
    for name, scene in pictures_of(make()).items():
        for mark in (mark for group in scene.groups for mark in group.marks):
            points = mark.points if isinstance(mark, Polyline | Polygon) else ()
            if isinstance(mark, Words) and not mark.turned:
                width = mark.font.width(mark.text)
                left = mark.x - width * {"start": 0, "middle": 0.5, "end": 1}[mark.anchor]
                points = (left, mark.y), (left + width, mark.y)
            for x, y in points:
                assert -1 <= x <= scene.width + 1, (name, mark)
                assert 0 <= y <= scene.height, (name, mark)


@pytest.mark.parametrize(
    "values", [[0.1, 0.3], [1e-300, 3e-300], [-1.5e308, 1.5e308], [17e8, 17e8 + 1], [5, 5]]
)
def test_ticks_are_distinct_and_within_the_range(values):
    scale = linear_scale("x", values)
    places, texts = zip(*scale.ticks, strict=True)
    assert 2 <= len(set(texts)) == len(texts) <= 7
    assert ((scale.shares(places) >= 0) & (scale.shares(places) <= 1)).all()


def test_each_of_many_classes_has_its_own_roc_curve():
    random = np.random.default_rng(0)
    truth, shares = random.integers(3, size=90), random.dirichlet([1, 1, 1], 90)
    evaluation = ramita.evaluate(truth, y_score=shares)
    _chance, *curves = scores.class_roc_chart(evaluation).series
    areas = [np.trapezoid(curve.y, curve.x) for curve in curves]
    assert areas == pytest.approx([each["auc"].value for each in evaluation.per_class.values()])
    assert 'data-chart="class_roc"' in page_html(evaluation)


def test_groups_have_a_table_and_a_chart():
    evaluation = scored(by=["men", "women"] * 250)
    women = evaluation.by["women"].metrics["recall"]
    assert groups_chart(evaluation, "recall").bars[1].interval == women.interval
    assert f"{women.value:.1%}" in page_html(evaluation).split('id="groups"')[1]
