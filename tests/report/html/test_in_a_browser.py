import re

import numpy as np
import pytest

import ramita
from ramita.explain.wording import figure_text as gain_text
from ramita.metrics import figure_text
from ramita.plot import tree_svg
from tests.plot.trees import FORMULA, HARD, MARKUP, awkward_table, hard_tree, study_of

PHONE = {"width": 360, "height": 700}
IDS = "all => all.map((each) => each.id)"
TEXT_OUTSIDE_ITS_BOX = """() => [...document.querySelectorAll("svg text")].filter((text) => {
  const holder = text.closest(".legend") ? text.closest("svg") : text.parentNode;
  const box = holder.querySelector("rect").getBBox(), words = text.getBBox();
  return words.x < box.x || words.x + words.width > box.x + box.width
    || words.y < box.y || words.y + words.height > box.y + box.height;
}).map((text) => text.textContent)"""
PLACE_ON_THE_ROC = """() => {
  const box = (part) => document.querySelector(`[data-chart=roc] ${part}`).getBoundingClientRect();
  const frame = box(".frame"), dot = box(".moving-point");
  return [(dot.x + dot.width / 2 - frame.x) / frame.width,
          (frame.bottom - dot.y - dot.height / 2) / frame.height];
}"""


def keyed_texts(page, attribute, inner=""):
    keys = [each.get_attribute(attribute) for each in page.locator(f"[{attribute}]").all()]
    texts = page.locator(f"[{attribute}] {inner}").all_text_contents()
    return dict(zip(keys, texts, strict=True))


def test_a_node_opens_its_worksheet(visit, study, report):
    page = visit(report)
    for node in np.flatnonzero(~study.tree.shape.is_leaf)[:4]:
        page.click(f".picture a[data-node='{node}']")
        sheet = study.worksheets.at(node)
        gains = [gain_text(split.gain) for split in sheet if split.asks is not None]
        assert page.locator("#drawer .merit").all_inner_texts() == gains
        assert page.inner_text("#drawer .asked .merit") == gain_text(sheet.asked.gain)
        page.click("#drawer > button")
    assert page.is_hidden("#drawer")


def test_the_worksheets_lead_into_a_folded_branch(visit, tmp_path, monkeypatch):
    monkeypatch.setattr("ramita.report.html.tree.MOST_LEAVES", 4)
    monkeypatch.setattr("ramita.report.html.tree._MOST_SHEETS", 12)
    random = np.random.default_rng(0)
    study = study_of({"x": random.random(400)}, random.integers(2, size=400), max_leaf_nodes=12)
    study.to_html(tmp_path / "folded.html")
    page, tree = visit(tmp_path / "folded.html"), study.tree
    node, child = 0, 0
    for _level in range(2):  # The picture has the root and its children alone.
        node, child = child, max(tree.children(child), key=lambda at: tree.counts[at].sum())
    page.click(f".picture a.folded[data-node='{node}']")
    assert page.locator(f".picture a[data-node='{child}']").count() == 0
    page.click(f"#drawer a[href='#node-{child}']")
    assert page.text_content("#drawer h3 small") == f"Node {child}"
    links = page.eval_on_selector_all("a", "all => all.map((each) => each.getAttribute('href'))")
    assert set(links) == {f"#{at}" for at in page.eval_on_selector_all(".sheet[id]", IDS)}
    assert "ramita splits DATA" in page.text_content("#worksheets")


def test_the_threshold_moves_the_matrix_the_rates_and_the_point(visit, tmp_path):
    random = np.random.default_rng(0)
    truth = random.random(900) < 0.3
    scores = 1 / (1 + np.exp(1 - 2 * truth - random.normal(size=900)))
    ramita.evaluate(truth, y_score=scores, positive=True).to_html(tmp_path / "scores.html")
    page = visit(tmp_path / "scores.html")
    at_first = keyed_texts(page, "data-outcome", "b")
    last = int(page.get_attribute("#threshold", "max"))
    for stop in (0, 7, last // 2, last - 1):
        page.fill("#threshold", str(stop))
        threshold = float(re.search(r"score of (\S+)", page.inner_text("output"))[1])
        wanted = ramita.evaluate(truth, scores >= threshold, positive=True)
        rates = {key: estimate.value for key, estimate in wanted.metrics.items()}
        counts = {outcome: str(count) for outcome, count in wanted.outcomes.items()}
        assert keyed_texts(page, "data-outcome", "b") == counts
        shown = keyed_texts(page, "data-rate")
        assert shown == {key: figure_text(key, rates[key]) for key in shown}
        point = [1 - rates["specificity"], rates["recall"]]
        assert page.evaluate(PLACE_ON_THE_ROC) == pytest.approx(point, abs=0.005)
    page.fill("#threshold", str(last))
    assert keyed_texts(page, "data-rate")["precision"] == "undefined"
    page.click(".slider button")
    assert keyed_texts(page, "data-outcome", "b") == at_first


def test_answering_reaches_the_leaf_that_python_does(visit, study, report):
    page, tree, (columns, _target) = visit(report), study.tree, awkward_table()
    rows = [{name: cells[at].item() for name, cells in columns.items()} for at in (0, 1)]
    rows += [dict.fromkeys(columns), rows[0] | {MARKUP: None}]
    for row in rows:
        while not tree.is_leaf(node := int(page.get_attribute("#walk", "data-node"))):
            question = tree.question(node)
            value = row[question.column.name]
            unknown = value is None or value != value
            answer = "don’t know" if unknown else ("yes", "no")[question.branch(value)]
            page.locator("#walk").get_by_role("button", name=answer, exact=True).press("Enter")
        assert node == tree.apply(row)[0] == int(page.get_attribute(".reached", "data-node"))
        assert page.inner_text("#walk .prompt") == tree.predict(row)[0]
        page.press("#walk .again", "Enter")


def test_it_works_by_keyboard(visit, report):
    page = visit(report)
    page.press(".picture a[data-node='0']", "Enter")
    assert page.evaluate("document.activeElement.id") == "drawer"
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.dataset.node") == "1"
    page.press("#threshold", "End")
    assert keyed_texts(page, "data-outcome", "b")["tp"] == "0"


def test_it_fits_a_phone_and_names_stay_text(visit, report):
    page = visit(report, viewport=PHONE)
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert page.locator("img").count() == 0
    for part in (".picture", ".matrix", "#segments", "[data-chart=importance]", "#reading"):
        assert MARKUP in page.text_content(part)
        assert FORMULA in page.text_content(part)
    ids = page.eval_on_selector_all("[id]", IDS)
    assert len(ids) == len(set(ids))


@pytest.mark.parametrize("size", [PHONE, {"width": 1280, "height": 720}])
def test_the_whole_tree_is_in_view_and_stays_so_beside_a_worksheet(visit, report, size):
    page = visit(report, viewport=size)
    picture = page.locator(".picture svg")
    box = picture.bounding_box()
    assert 0 <= box["x"] <= box["x"] + box["width"] <= size["width"]
    page.click(".picture a[data-node='1']")
    box, sheet = picture.bounding_box(), page.locator("#drawer").bounding_box()
    assert -1 <= box["y"] <= box["y"] + box["height"] <= size["height"]
    assert sheet["y"] >= box["y"] + box["height"] or sheet["x"] >= box["x"] + box["width"]
    assert sheet["y"] < 0.6 * size["height"]
    assert sheet["width"] > 300


def test_it_reads_with_scripts_off(visit, study, report):
    page = visit(report, java_script_enabled=False)
    assert page.inner_text(".verdict strong") == study.validation.verdict.title
    assert page.locator("button:visible, [type=range]:visible").count() == 0
    assert page.is_visible("[data-outcome=tp]")
    page.click(".picture a[data-node='1']")
    page.wait_for_selector("#node-1 .rivals")


def test_paper_has_the_rules_and_no_controls(visit, report):
    page = visit(report, viewport={"width": 680, "height": 1000})
    page.emulate_media(media="print")
    assert page.locator("button:visible, input:visible").count() == 0
    assert page.evaluate("document.querySelector('.segments').checkVisibility()")
    assert page.evaluate("document.querySelector('.picture').scrollWidth") <= 680


def test_a_dark_notebook_does_not_stripe_a_cell(visit, study, tmp_path):
    theme = "<style>.output tbody tr:nth-child(odd) { background: #222 }</style>"
    cell = f"<!doctype html><meta charset=utf-8>{theme}<div class=output>{study._repr_html_()}"
    (tmp_path / "cell.html").write_text(cell, encoding="utf-8")
    colours = visit(tmp_path / "cell.html").eval_on_selector_all(
        "tr", "all => all.map((each) => getComputedStyle(each).backgroundColor)"
    )
    assert set(colours) == {"rgba(0, 0, 0, 0)", "rgb(245, 242, 251)"}


def test_no_text_leaves_its_card(visit, tmp_path):
    path = tmp_path / "trees.html"
    pictures = "".join(tree_svg(hard_tree(kind)) for kind in HARD)
    path.write_text(f"<!doctype html><meta charset=utf-8>{pictures}", encoding="utf-8")
    assert visit(path).evaluate(TEXT_OUTSIDE_ITS_BOX) == []
