"""What a report and its files give away, and what they let a reader do."""

import html
import json
import re
import shlex
import subprocess
import sys

import numpy as np
import pytest

import ramita
from ramita.cli import main
from ramita.report.html.pages import page_html

QUICK = {"search": "greedy", "folds": 2, "repeats": 1}
FLAGS = ["--target", "buys it", "--search", "greedy", "--folds", "2", "--repeats", "1"]


@pytest.fixture
def shop(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    random = np.random.default_rng(0)
    lines = [
        f"{age},{town},{price},{'yes' if random.random() < (0.6 if age > 50 else 0.1) else 'no'}"
        for age, town, price in random.integers([18, 0, 0], [80, 4, 9], (400, 3))
    ]
    for name, some in (("the shop.csv", lines[:300]), ("later.csv", lines[300:])):
        (tmp_path / name).write_text("\n".join(["age,town,$price,buys it", *some]))
    return tmp_path


def test_the_report_s_command_makes_the_same_model(shop):
    flags = shlex.split(
        "--cost yes no 2.5 --class-weight yes=2 --categorical town --ignore '$price' "
        "--missing age=79 --month-first --exact-labels --max-depth 3"
    )
    assert (
        main(["learn", "the shop.csv", *FLAGS, *flags, "--out", "a.json", "--report", "a.html"])
        == 0
    )
    page = (shop / "a.html").read_text(encoding="utf-8")
    command = html.unescape(re.search('id="command">(.*?)<', page)[1])
    assert "'$price'" in command
    assert main([*shlex.split(command)[1:], "--out", "b.json"]) == 0
    assert (shop / "a.json").read_bytes() == (shop / "b.json").read_bytes()
    assert ramita.load("a.json").provenance.sha256 in page


@pytest.mark.parametrize(
    ("flags", "rows", "said"),
    [([], 300, "flatter"), (["--test", "later.csv"], 100, "did not learn from")],
)
def test_segments_say_whose_rows_they_count(shop, capsys, flags, rows, said):
    words = ["learn", "the shop.csv", *FLAGS[:4], *(flags or FLAGS[4:])]
    assert main([*words, "--json", "--report", "a.html"]) == 0
    segments = json.loads(capsys.readouterr().out)["segments"]
    assert sum(each["rows"] for each in segments) == rows
    assert segments[0]["rate"]["value"] > 0.4 > segments[-1]["rate"]["value"]
    assert main(words) == 0
    assert said in capsys.readouterr().out
    assert said in (shop / "a.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("kind", "start"), [("png", b"\x89PNG"), ("svg", b"<svg"), ("pdf", b"%PDF")]
)
def test_every_chart_of_the_page_is_saved_as_a_file(shop, kind, start):
    words = ["evaluate", "later.csv", "--truth", "buys it", "--score", "age", "--positive", "yes"]
    assert main([*words, "--report", "a.html", "--charts", "out", "--chart-format", kind]) == 0
    on_the_page = re.findall(r'<figure data-chart="(\w+)', (shop / "a.html").read_text("utf-8"))
    files = list((shop / "out").iterdir())
    assert {file.name for file in files} == {
        f"{name}.{kind}" for name in [*on_the_page, "confusion"]
    }
    assert all(file.read_bytes().startswith(start) for file in files)


def test_charts_replace_nothing_else(shop):
    words = ["learn", "the shop.csv", *FLAGS, "--chart-format", "svg", "--charts"]
    (shop / "roc.svg").write_text("my notes")
    assert [main([*words, name]) for name in ("later.csv", "tree.png", "a/b", ".")] == [2] * 4
    assert [file.read_text() for file in shop.glob("*.svg")] == ["my notes"]
    assert main([*words, "new"]) == main([*words, "new"]) == 0
    assert (shop / "new" / "tree.svg").exists()


def test_a_report_loads_no_matplotlib(shop):
    words = ["learn", "the shop.csv", *FLAGS, "--report", "a.html"]
    code = (
        f"import sys, ramita.cli; sys.exit(ramita.cli.main({words}) or 'matplotlib' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0


@pytest.mark.parametrize("branching", ["binary", "multiway"])
def test_worksheets_spell_no_rare_category_of_many(branching):
    random = np.random.default_rng(0)
    places = [*["Bigtown", "Midtown"] * 150, *[f"Hamlet{at}" for at in range(20)] * 3]
    x = random.random(len(places))
    table = {"x": x, "place": places, "y": (x > 0.5) ^ (random.random(len(x)) < 0.1)}
    page = page_html(ramita.learn(table, "y", max_depth=1, branching=branching, **QUICK))
    assert "rare value" in page
    assert "Hamlet" not in page


def test_worksheets_go_by_weights_and_counts():
    table = {"pain": list("yynn"), "sick": list("ynyn"), "n": [105, 39, 34, 125]}
    for keyword in ("count", "weight"):
        repeated = {name: cells * (1 if keyword == "count" else 5) for name, cells in table.items()}
        study = ramita.learn(
            repeated, "sick", prune="none", criterion="gini", **{keyword: "n"}, **QUICK
        )
        assert study.worksheets.at(0).asked.impurity == pytest.approx(0.364, abs=5e-4)
        assert "= 0.364" in page_html(study)
        assert study.segments[0].rate.value == pytest.approx(105 / 144)
