"""Each journey in a real browser, from the first page to the download.

Any error in the console, or request to another place, fails the test.
"""

import shlex
from contextlib import chdir

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from ramita.app.server import running
from ramita.cli import main
from ramita.examples import EXAMPLES
from ramita.messages import _, language

DESK, TABLET = {"width": 1366, "height": 860}, {"width": 820, "height": 1180}
WAYS = [("en", "mouse", DESK), ("es", "keyboard", TABLET)]
OTHER_WAYS = [("es", "mouse", TABLET), ("en", "keyboard", DESK)]
_MOST_TABS = 150
expect.set_options(timeout=30_000)


class Person:
    """With a mouse, or with Tab, Enter, the space bar and the arrows alone."""

    def __init__(self, page, hand, audits):
        self.page, self.by_mouse, self.audits = page, hand == "mouse", audits

    def reach(self, selector):
        target = self.page.locator(selector).first
        expect(target).to_be_visible()
        handle = target.element_handle()
        for _tab in range(_MOST_TABS):
            if handle.evaluate("e => e === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {selector}")

    def press(self, selector, key="Enter"):
        if self.by_mouse:
            self.page.locator(selector).first.click()
        else:
            self.reach(selector)
            self.page.keyboard.press(key)

    def type(self, selector, text):
        self.press(selector, "Control+a")
        self.page.keyboard.press("Control+a")
        self.page.keyboard.insert_text(text)

    def choose(self, selector, label):
        if self.by_mouse:
            self.page.select_option(selector, label=label)
        else:
            self.reach(selector)
            for keys in ("Space", *label, "Enter"):
                self.page.keyboard.press(keys)

    def send(self, path):
        with self.page.expect_file_chooser() as chooser:
            self.press(".drop .primary" if self.by_mouse else "[type=file]")
        chooser.value.set_files(path)

    def download(self, selector, folder):
        with self.page.expect_download() as started:
            self.press(selector)
        started.value.save_as(path := folder / started.value.suggested_filename)
        return path

    def sees(self, selector, text=None):
        """And finds the screen fit for a screen reader, and no wider than the window."""
        expect(self.page.locator(selector, has_text=text).first).to_be_visible()
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        if self.audits:
            found = Axe().run(self.page, options={"resultTypes": ["violations"]}).response
            serious = [v for v in found["violations"] if v["impact"] in ("serious", "critical")]
            assert [(v["id"], v["nodes"][0]["html"]) for v in serious] == []


@pytest.fixture
def arrive(browser, server):
    faults, pages = [], []

    def at_the_first_page(lang, hand, screen, address=server.address):
        page = browser.new_page(locale=lang, viewport=screen)
        pages.append(page)
        page.on("console", lambda line: faults.append(line.text))
        page.on("pageerror", faults.append)
        page.on("request", lambda sent: sent.url.startswith(address) or faults.append(sent.url))
        page.goto(address)
        assert page.get_attribute("html", "lang") == lang
        return Person(page, hand, audits=lang == "en")

    yield at_the_first_page
    for page in pages:
        page.close()
    assert faults == []


def in_language(lang, message):
    with language(lang):
        return message.again()


@pytest.mark.parametrize(("lang", "hand", "screen"), WAYS)
def test_from_a_file_to_a_steered_tree_and_its_command(arrive, tmp_path, lang, hand, screen):
    name, target, months = {
        "en": ("customers.csv", "churn", "months"),
        "es": ("clientes.csv", "baja", "meses"),
    }[lang]
    person = arrive(lang, hand, screen)
    page = person.page
    person.sees(".welcome")
    person.send(EXAMPLES / name)
    person.press("#column-1")
    person.sees(".mend[open]")
    person.type(".mend[open] [name=marker]", "72")
    person.press(".mend[open] .primary")
    expect(page.locator(".card", has_text=months).locator(".gaps em")).to_be_visible()

    person.press(".heading .primary")
    person.choose("#target", target)
    person.sees(".aims")
    person.type("[name=cost]", "2")
    person.press("[name=use] >> nth=3", "Space")
    person.press(".go button")
    person.sees(".judgement.good", in_language(lang, _("It generalises.")))

    person.press("#size", "End")
    page.keyboard.press("End")
    expect(page.locator("#preview svg")).to_be_visible()
    person.press(".heading .button")
    expect(page.locator(".standing tbody tr")).to_have_count(1)
    person.press(f'.picture a.question[aria-label^="{months}"]')
    expect(page.locator(".cut", has_text=months)).to_be_visible()
    cut = page.input_value("[name=cut]")
    if person.by_mouse:
        page.drag_and_drop(".knife", ".histogram", target_position={"x": 40, "y": 40})
    else:
        person.press(".histogram input", "ArrowLeft")
        person.press("#apply")
    person.sees(".standing .yours", in_language(lang, _("Your tree")))
    moved = page.input_value("[name=cut]")
    assert moved != cut
    leaves = page.locator(".picture .leaf").count()
    person.press("[name=stop]")
    expect(page.locator(".picture .leaf")).not_to_have_count(leaves)
    page.reload()
    person.press("#undo")
    expect(page.locator(".picture .leaf")).to_have_count(leaves)

    person.press(".steps li:last-child a")
    person.sees("#command", "--cost")
    model, command, outline, _data = (
        person.download(f'[href$="/{what}"] >> nth=-1', tmp_path)
        for what in ("export/model", "command", "outline", "data")
    )
    assert f"{months} <= {moved}" in outline.read_text(encoding="utf-8")
    with chdir(tmp_path):
        assert main(shlex.split(command.read_text(encoding="utf-8"))[1:]) == 0
    assert (tmp_path / "model.json").read_bytes() == model.read_bytes()


@pytest.mark.parametrize(("lang", "hand", "screen"), OTHER_WAYS)
def test_from_an_example_to_a_saved_model_and_new_rows(arrive, tmp_path, lang, hand, screen):
    person = arrive(lang, hand, screen)
    for step in (
        "[value=heart]",
        ".heading .primary",
        ".go button",
        ".heading:has(~ #tree) .primary",
    ):
        person.press(step)
    report = person.download('[href$="/report"]', tmp_path).read_text(encoding="utf-8")
    assert f'<html lang="{lang}">' in report
    model = person.download('[href$="/export/model"]', tmp_path)

    person.press(".brand")
    expect(person.page.locator(".recent")).to_be_visible()
    person.send(model)
    person.sees("#tree")
    person.press(".heading .primary")
    person.sees(".other-forms")
    person.send(EXAMPLES / {"en": "heart.csv", "es": "corazon.csv"}[lang])
    person.sees(".first-rows")
    assert person.download("[value=xlsx]", tmp_path).read_bytes().startswith(b"PK")
    person.press('.heading [href$="/check"]')
    person.sees(".judgement.good")


@pytest.mark.parametrize(("lang", "hand", "screen"), WAYS)
def test_judging_a_matrix_and_pasted_predictions(arrive, tmp_path, lang, hand, screen):
    person = arrive(lang, hand, screen)
    person.press('.places [href$="/judge"]')
    person.sees(".boxes")
    for cell, count in {"00": "40", "01": "10", "10": "20", "11": "30"}.items():
        person.type(f"[name=cell{cell}]", count)
    person.press(".boxes .primary")
    person.sees(".figures", "70")
    assert "<html" in person.download(".heading .primary", tmp_path).read_text(encoding="utf-8")

    person.press('.places [href$="/judge"]')
    person.press(".drop summary")
    person.type("[name=cells]", "real\tsaid\n1\t1\n1\t1\n1\t0\n0\t1\n1\t1\n0\t0\n0\t0\n0\t0\n")
    person.press(".drop details button")
    person.sees("[name=truth]")
    person.choose("[name=truth]", "real")
    person.choose("[name=pred]", "said")
    person.press("form.card > .primary")
    expect(person.page.locator(".figures", has_text="75").first).to_be_visible()


def test_dropping_pasting_and_the_questions_that_files_raise(arrive):
    person = arrive(*WAYS[0])
    page = person.page
    drop = """([name, text]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], name));
        document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
    }"""
    page.evaluate(drop, ["report.pdf", "%PDF-1.7"])
    person.sees(".problem", "report.pdf is not a table")
    page.go_back()
    page.evaluate("document.body.dataset.mostBytes = 5")
    page.evaluate(drop, ["large.csv", "a,b\n1,2\n"])
    expect(page.locator("#alert")).to_contain_text("up to 500 MB")

    page.context.grant_permissions(["clipboard-write"])
    cells = "day\tok\n01/02/2024\ta\n03/04/2024\tb\n"
    page.evaluate("text => navigator.clipboard.writeText(text)", cells)
    page.keyboard.press("Control+v")
    page.get_by_role("button", name="Day first").click()
    expect(page.locator(".card", has_text="day")).to_contain_text("2024-02-01")
    page.get_by_role("link", name="Español").click()
    expect(page.locator(".card", has_text="day")).to_contain_text("fechas")


def test_slow_work_ends_by_itself_and_quit_stops_the_server(arrive, monkeypatch):
    monkeypatch.setattr("ramita.app.frame._PATIENCE", 0)
    with running(str(EXAMPLES / "heart.csv")) as server:
        page = arrive("en", "mouse", TABLET, server.address).page
        expect(page.locator(".column-cards")).to_be_visible()
        page.click(".heading .primary")
        page.select_option("#target", "sick")
        page.click(".steps li:last-child a")
        with page.expect_download():
            page.click('[href$="/report"]')
        expect(page.locator("h1")).to_have_text("Your file is ready")
        page.on("dialog", lambda dialog: dialog.accept())
        page.get_by_role("button", name="Quit").click()
        expect(page.locator("h1")).to_contain_text("Ramita has stopped")
        assert server.workspace.closed.wait(30)


@pytest.mark.parametrize(("lang", "hand", "screen"), WAYS)
def test_the_lessons_of_a_class(arrive, lang, hand, screen):
    person = arrive(lang, hand, screen)
    page, point = person.page, {"en": ".", "es": ","}[lang]

    def begin(lesson):
        person.press(".places li:last-child a, .tabs li:last-child a")
        person.press(lesson)

    def slide_to_the_end():
        person.reach("#stepper")
        page.keyboard.press("End")

    begin("a.tile")
    expect(page.locator("#shown")).to_contain_text(f"1 − (105/144)² − (39/144)² = 0{point}395")
    person.type("[name=n00]", "3")
    person.type("[name=n01]", "3")
    person.sees("#shown", "−(3/6) log₂(3/6) − (3/6) log₂(3/6) = 1 bit")

    begin("[value=weather]")
    expect(page.locator(".chosen")).to_contain_text(f"= 0{point}247")
    person.press("[data-step='1']")
    expect(page.locator("output")).to_contain_text("2")
    person.press("[value=gini]" if person.by_mouse else "[value=entropy]", "ArrowLeft")
    person.sees(".board", "Gini")
    slide_to_the_end()
    expect(page.locator(".board")).to_contain_text("1 − (2/2)² − (0/2)² = 0")
    page.reload()
    expect(page.locator("#stepper")).to_have_value("7")

    begin("[value=exams]")
    expect(page.locator(".moral")).to_contain_text({"en": "underfits", "es": "subajuste"}[lang])
    slide_to_the_end()
    person.sees(".moral", {"en": "overfits", "es": "sobreajuste"}[lang])

    begin("[value=scores]")
    expect(page.locator("[data-outcome] b")).to_have_text(["6", "0", "6", "0"])
    for _step in range(3):
        person.press("[data-step='1']")
    expect(page.locator("[data-outcome] b")).to_have_text(["5", "1", "4", "2"])
    slide_to_the_end()
    person.sees("[data-chart=roc]", f"AUC 0{point}764")
