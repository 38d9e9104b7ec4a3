"""What the lessons compute, against plain counting."""

import numpy as np
import pytest

import ramita
from ramita.plot.charts.confusion import matrix_chart
from ramita.plot.charts.regions import plane_of, region_chart
from ramita.plot.marks import Words
from ramita.plot.tree.growing import scene_up_to
from ramita.report.html.matrix import matrix_of
from ramita.report.sentences.lessons import about_depth
from ramita.study.memory import MemoryBackend
from ramita.study.overfitting import MOST_ROWS, telling_pair, try_depths
from ramita.study.request import request_of
from ramita.study.roc import steps_of_column
from ramita.study.settling import settle
from tests.explain.samples import WEATHER


def dataset_of(table, **options):
    request = request_of("y", options)
    backend = MemoryBackend(table, request)
    job = settle(request, backend.profile)
    return backend.select(job.problem, job.columns)


def noisy_corner(rows):
    rng = np.random.default_rng(0)
    a, b = rng.random((2, rows))
    return {"a": a, "b": b, "y": ((a > 0.3) & (b > 0.3)) ^ (rng.random(rows) < 0.2)}


@pytest.fixture(scope="module")
def trial():
    table = noisy_corner(3000)
    table["a"][:10] = np.nan
    return try_depths(dataset_of(table))


def test_each_depths_figures_are_those_of_the_rows_drawn(trial):
    assert len(trial.training) == 2 * len(trial.held_out) == MOST_ROWS * 2 // 3
    assert not set(trial.training.table["b"].values) & set(trial.held_out.table["b"].values)
    assert [note.code for note in trial.notes] == ["not_drawn", "sampled"]
    for depth, (tree, point) in enumerate(zip(trial.trees, trial.curve.points, strict=True), 1):
        assert tree.depth == point.size == depth
        for rows, figure in (trial.training, point.train), (trial.held_out, point.held_out):
            right = tree.predict(rows.table) == np.take(tree.classes, rows.labels.values)
            assert figure.value == pytest.approx(right.mean())


def test_a_stump_underfits_and_the_deepest_tree_overfits(trial):
    assert about_depth(trial, 1).startswith("It underfits")
    assert about_depth(trial, len(trial.trees)).startswith("It overfits")


def test_each_row_lies_in_one_region_whose_colour_is_its_answer(trial):
    tree, rows = trial.trees[5], trial.held_out
    chart = region_chart(tree, rows, plane_of(trial.training, rows))
    fills = set()
    cells = (column.values for column in rows.table.columns)
    for answer, x, y in zip(tree.predict(rows.table), *cells, strict=True):
        (patch,) = (p for p in chart.patches if p.x[0] < x <= p.x[1] and p.y[0] < y <= p.y[1])
        fills.add((answer, patch.fill))
    assert len(fills) == len({fill for _answer, fill in fills}) == 2
    wrong = round((1 - trial.curve.points[5].held_out.value) * len(rows))
    assert len(chart.series[-1].x) == wrong


def test_the_first_pair_of_columns_is_the_one_that_tells():
    table = {"noise": np.random.default_rng(1).random(600), **noisy_corner(600)}
    assert sorted(telling_pair(dataset_of(table))) == ["a", "b"]


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("positive", ["cancer", "healthy"])
def test_each_step_of_the_roc_curve_is_the_matrix_at_its_threshold(sign, positive):
    rng = np.random.default_rng(0)
    truth = rng.choice(["cancer", "healthy"], 40)
    scores = sign * (rng.integers(0, 6, 40) + 2.5 * (truth == positive))
    steps = steps_of_column(dataset_of({"s": scores, "y": truth}, positive=positive), "s")
    for step, threshold in enumerate([sign * np.inf, *steps.curve.thresholds]):
        called, actual = sign * scores >= sign * threshold, truth == positive
        tp, fp = (called & actual).sum(), (called & ~actual).sum()
        expected = {"tp": tp, "fp": fp, "fn": actual.sum() - tp, "tn": (~actual).sum() - fp}
        assert steps.at(step).outcomes == expected


def test_the_growing_picture_gives_away_no_later_question():
    tree = ramita.rank_splits(WEATHER, "play", textbook="id3", steps=True).tree

    def words(node):
        marks = (mark for group in scene_up_to(tree, node).groups for mark in group.marks)
        return [mark.text for mark in marks if isinstance(mark, Words)]

    assert [words(node).count("?") for node in range(8)] == [3, 2, 3, 2, 1, 2, 1, 0]
    assert ["humidity" in words(node) for node in range(8)] == [False] * 5 + [True] * 3


@pytest.mark.parametrize("positive", ["a", "b"])
def test_the_confusion_matrix_has_one_layout(positive):
    evaluation = ramita.evaluate(list("aabb"), list("abab"), count=[1, 2, 3, 4], positive=positive)
    expected = [["1", "2"], ["3", "4"]]
    lines = str(evaluation).partition("actual ↓  predicted →")[2].splitlines()[1:3]
    assert [line.split()[2::2] for line in lines] == expected
    assert [[cell.amount for cell in row] for row in matrix_of(evaluation).rows] == expected
    chart = matrix_chart(evaluation)
    assert (chart.y_name, chart.x_name, chart.texts) == ("actual", "predicted", expected)
