"""The manual's examples run, and print what it shows."""

import runpy
from pathlib import Path

import pytest

from ramita.examples import EXAMPLES
from tests.docs.pages import BLOCK, PAGES, is_a_job, rerun

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@pytest.mark.parametrize("page", [p for p in PAGES if not is_a_job(p)], ids=lambda page: page.name)
def test_examples_run_and_print_what_the_page_shows(page):
    text = page.read_text(encoding="utf-8")
    assert rerun(page) == text, "Run `python -m tests.docs.pages`, and check the prose."


@each_page
def test_no_block_escapes_being_run(page):
    text = page.read_text(encoding="utf-8")
    kinds = [block["kind"] for block in BLOCK.finditer(text)]
    assert set(kinds) <= {"python", "sh", "console", "text", "json", "sql", "mermaid"}
    assert text.count("```") == 2 * len(kinds), "A block is indented, or never closed."


@pytest.mark.parametrize(
    "block",
    [
        "```python\nimport ramita\nramita.lean\n```",
        "```sh\nramita learn heart.csv --target nothing\n```",
        "```sh\nfalse | cat\n```",
    ],
)
def test_a_broken_example_is_caught(block, tmp_path):
    page = tmp_path / "page.md"
    page.write_text(block, encoding="utf-8")
    with pytest.raises(Exception, match=r"lean|nothing|false"):
        rerun(page)


def test_the_made_up_tables_are_those_that_their_script_makes(tmp_path, monkeypatch):
    monkeypatch.setattr("ramita.examples.EXAMPLES", tmp_path)
    runpy.run_path(str(Path(__file__).with_name("make_examples.py")), run_name="__main__")
    made = {table.name: table.read_text(encoding="utf-8") for table in tmp_path.iterdir()}
    assert {"heart.csv", "customers.csv"} <= made.keys()
    assert made == {name: (EXAMPLES / name).read_text(encoding="utf-8") for name in made}
