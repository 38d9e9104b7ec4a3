"""The reference leaves nothing out, and the manual's links lead somewhere."""

import json
import re

import pytest

import ramita
from ramita.cli import main
from ramita.metrics import METRICS
from tests.docs import flags
from tests.docs.pages import BLOCK, PAGES, ROOT, among_examples

DOCS = ROOT / "docs"


def test_the_flags_are_those_of_the_commands():
    text = flags.PAGE.read_text(encoding="utf-8")
    assert text == flags.with_todays_flags(text), "Run `python -m tests.docs.pages`."


def keys_in(value):
    if isinstance(value, dict):
        return set(value).union(*map(keys_in, value.values()))
    return set().union(*map(keys_in, value)) if isinstance(value, list) else set()


@pytest.mark.parametrize(
    "command",
    [
        "learn heart.csv --target sick --repeats 1 --alternatives 1 --learning-curve",
        "check model.json heart.csv --by chest_pain",
        "compare weather.csv --target play --first outlook --folds 2 --repeats 1",
        "splits scores.csv --target sick --steps --midpoints score --criterion gain_ratio",
        "evaluate screening.csv --truth actual --score risk --positive sick --against old_risk",
        "columns heart.csv",
    ],
    ids=lambda command: command.split()[0],
)
def test_every_json_key_is_listed(command, capsys):
    listed = set(re.findall(r"`(\w+)`", (DOCS / "json.md").read_text(encoding="utf-8")))
    with among_examples():
        heart = ramita.read_table("heart.csv")
        ramita.learn(heart, "sick", max_depth=1, folds=2, repeats=1).tree.save("model.json")
        assert main([*command.split(), "--json"]) == 0
    from_the_input = {*heart.names, "yes", "no", "first"}
    assert keys_in(json.loads(capsys.readouterr().out)) <= {*listed, *METRICS, *from_the_input}


def test_every_metric_is_defined():
    listed = re.findall(r"`(\w+)`", (DOCS / "evaluation.md").read_text(encoding="utf-8"))
    assert set(METRICS) <= set(listed)


def test_every_public_name_is_listed():
    listed = set(re.findall(r"\w+", (DOCS / "api.md").read_text(encoding="utf-8")))
    assert {*ramita.__all__, *ramita.export.__all__, *ramita.plot.__all__} <= listed


def prose(page):
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def links(page):
    """Each link or picture within the project, as a file and an anchor."""
    for name, anchor in re.findall(r'(?:\]\(|src=")(?!http)([^)#"]*)#?([^)"]*)', prose(page)):
        yield (page.parent / name).resolve() if name else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target), target.name


def test_the_readme_links_to_every_page():
    readme, *others = PAGES
    assert set(others) <= {target for target, _anchor in links(readme)}
