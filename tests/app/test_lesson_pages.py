"""The lessons on a table of one's own. test_journeys.py takes them in a browser."""

import numpy as np
import pytest


def lesson(tab, text, address):
    tab.upload("own.csv", text).go("target", {"target": "y"})
    return tab.go(f"class/{address}")


def numbers(rows, classes=2):
    rng = np.random.default_rng(0)
    cells = zip(*rng.random((2, rows)), rng.integers(0, classes, rows), strict=True)
    return "<b>a,<b>b,y\n" + "".join(f"{a},{b},<b>{y}\n" for a, b, y in cells)


@pytest.mark.parametrize("address", ["steps?node=99", "depth?depth=99", "roc?score=<b>a&step=999"])
def test_a_long_table_is_not_sent_whole_and_its_names_stay_text(tab, address):
    page = lesson(tab, numbers(6000, classes=3), address)
    assert 'id="shown"' in page.text
    assert page.text.count("<rect") + page.text.count("<tr") < 2000
    assert "<b>a" not in page.text
    assert "<b>0" not in page.text.replace("<b>0</b>", "")


def test_a_table_that_does_not_suit_the_lesson_is_offered_an_example(tab):
    page = lesson(tab, "a,y\nred,no\nblue,yes\n", "depth")
    assert "needs two columns of numbers" in page.said
    assert 'value="exams"' in page.text


def test_counts_in_a_column_are_the_long_table(tab):
    tab.upload("own.csv", "pain,y,n\nyes,yes,105\nyes,no,39\nno,yes,34\nno,no,125\n")
    tab.go("target", {"target": "y"}).go("ask", {"aim": "auto", "count": "n"})
    assert "1 − (105/144)² − (39/144)² = 0.395" in tab.go("class/steps").said


@pytest.mark.parametrize("query", ["n00=-1", "n00=nan", "n00=1e999", "n00=many", "classes=3"])
def test_counts_that_are_none_get_a_message(tab, query):
    assert 'class="problem"' in tab.go(f"/class/counts?{query}").text
