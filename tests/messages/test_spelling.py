"""A message names an option as the one who reads it would type it."""

import re
from dataclasses import fields

import pytest

import ramita
from ramita.cli import main
from ramita.messages import _, option, translations
from ramita.messages.spelling import options_as_flags
from ramita.options import TreeOptions
from tests.messages.catalogue import forms, source_templates


@pytest.mark.parametrize(
    ("given", "keyword", "flag"),
    [
        (["max_leaf_nodes"], "max_leaf_nodes", "--max-leaf-nodes"),
        (["costs"], "costs", "--cost"),
        (["prune", "none"], 'prune="none"', "--prune none"),
        (["header_row", 0], "header_row=0", "--header-row 0"),
        (["exact_labels", True], "exact_labels=True", "--exact-labels"),
        (["keep", "N.º de socio"], 'keep="N.º de socio"', '--keep "N.º de socio"'),
    ],
)
def test_each_spelling(given, keyword, flag):
    message = _("{name} is needed.", name=option(*given))
    assert message == f"{keyword} is needed."
    with options_as_flags():
        assert message.again() == f"{flag} is needed."
    # What is stored is the same, whoever asked for it.
    assert message.english == translations(message)["en"] == f"{flag} is needed."


@pytest.mark.parametrize(
    ("name", "value"), [("max_leaf_nodes", 1), ("time_limit", 5), ("min_recall", 1), ("folds", 1)]
)
def test_a_refusal_in_python_and_on_the_command_line(name, value, tmp_path, capsys):
    path, flag = tmp_path / "rows.csv", "--" + name.replace("_", "-")
    path.write_text("x,y\n" + "1,a\n2,b\n3,c\n" * 5)
    with pytest.raises(ramita.RamitaError, match=f"^{name} ") as error:
        ramita.learn(path, "y", **{name: value})
    assert "--" not in str(error.value)
    assert main(["learn", str(path), "--target", "y", flag, str(value)]) == 2
    assert capsys.readouterr().err.startswith(f"Error: {flag} ")


def test_no_template_spells_a_keyword_itself():
    keywords = "|".join(field.name for field in fields(TreeOptions) if "_" in field.name)
    texts = [text for template in source_templates() for text in forms(template)]
    assert [text for text in texts if re.search(rf"(?<!{{)\b({keywords})\b", text)] == []
