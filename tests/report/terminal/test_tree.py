import re

import numpy as np
from rich.cells import cell_len

from ramita.grow import fit_table
from ramita.options import TreeOptions
from ramita.report.terminal import as_text
from ramita.report.terminal.tree import tree_view
from ramita.table import as_table, encode_labels


def grown(columns, labels):
    options = TreeOptions(search="greedy", prune="none")
    return fit_table(as_table(columns), encode_labels(labels), options).tree


def test_a_small_tree():
    tree = grown({"age": [1, 2, 3, 4, 5, 6]}, ["no", "no", "no", "yes", "yes", "no"])
    assert str(tree).splitlines() == [
        "The tree for y: 3 leaves, 1.5 questions per row on average",
        "node                    predicts  no  yes  % yes",
        "   0  all 6 rows",
        "   1  ├─ age <= 3.5     → no       3    0     0%",
        "   2  └─ age > 3.5",
        "   3     ├─ age <= 5.5  → yes      0    2   100%",
        "   4     └─ age > 5.5   → no       1    0     0%",
    ]


def test_users_text_stays_text():
    text = str(grown({"[red]a\x1b[2J": [1, 2]}, [":smile:", "two\nlines"]))
    assert "[red]a\\x1b[2J <= 1.5" in text
    assert "→ :smile:" in text
    assert "→ two\\nlines" in text


def test_long_lists_of_categories_are_wrapped_and_not_cropped():
    towns = [f"東京{at:03}" for at in range(200)]
    text = str(grown({"town": towns}, np.arange(200) % 2))
    assert sorted(re.findall(r"東京\d+", text)) == towns
    assert max(map(cell_len, text.splitlines())) <= 100


def test_many_classes_fit_the_width_and_a_large_tree_can_be_shortened():
    x = np.arange(260)
    tree = grown({"x": x}, x // 10)
    assert str(tree).count("→") == 26
    assert max(map(len, str(tree).splitlines())) <= 100
    short = as_text(tree_view(tree, most_leaves=10))
    assert short.count("→") + sum(map(int, re.findall(r"… (\d+) leaves", short))) == 26
    assert len(short.splitlines()) < 15


def test_a_very_deep_chain_keeps_to_the_width():
    x = np.arange(3000)
    tree = grown({"x": x}, x % 2)
    lines = str(tree).splitlines()
    assert tree.depth == 2999
    assert len(lines) == tree.n_nodes + 2
    assert max(map(len, lines)) <= 100
    assert "(2999)" in lines[-1]
