"""What each way of typing an outline means, and what a mistake is told."""

import pytest

from ramita import RamitaError
from ramita.outline import Ask, Leaf, Open, parse_outline, read_outline_text
from ramita.table import ColumnSpec, Reading
from ramita.tree.wording import condition_text

COLUMNS = [
    ColumnSpec("Contract", "categorical", ("Month-to-month", "One year", "Two year")),
    ColumnSpec("tenure", "numeric"),
    ColumnSpec("income", "numeric", reading=Reading(spans=((900, 90_000),))),
    ColumnSpec("stage", "categorical", ("I", "II", "III", "IV"), ordered=True),
    ColumnSpec("día", "date", reading=Reading(day_first=True)),
    ColumnSpec("hora", "numeric", reading=Reading(time="clock")),
    ColumnSpec("Smoker?", "categorical", ("No", "Sí")),
    ColumnSpec("Time in hospital", "numeric"),
    ColumnSpec("# of visits", "numeric"),
]
DESIGNED = """\
Contract in {Month-to-month}?
  yes: tenure <= 12?
    yes: -> Yes
    no: income?
  no: stop
"""


def parsed(text):
    return parse_outline(text, COLUMNS, ("No", "Yes"))


def meaning(node):
    """The outline as nested dicts, by the condition that holds on each branch."""
    if not isinstance(node, Ask):
        return "..." if isinstance(node, Open) else node.answer or "stop"
    if node.question is None:
        return (COLUMNS[node.column].name, *map(meaning, node.branches))
    return {condition_text(node.question, at): meaning(b) for at, b in enumerate(node.branches)}


def test_the_nodes_know_their_lines():
    root = parsed(DESIGNED)
    assert root.branches[1] == Leaf(None, 5)
    assert root.branches[0].branches == (Leaf("Yes", 3), Ask(2, None, (Open(4), Open(4)), 4))
    assert (root.question.other_branch, root.missing_given) == (1, False)


@pytest.mark.parametrize(
    ("typed", "holds"),
    [
        ("tenure > 1,5?", "tenure > 1.5"),
        ("TENURE≥12", "tenure >= 12"),
        ("¿tenure < 0 o sin valor?", "tenure < 0 or missing"),
        ("tenure <= 2,455 meses", "tenure <= 2.455"),
        ("income <= 52,345?", "income <= 52345"),
        ("income > 50.000 €?", "income > 50000"),
        ("tenure is missing?", "tenure is missing"),
        ("¿falta tenure?", "tenure is missing"),
        ("Contract tiene valor", "Contract is not missing"),
        ("contract = “one year”?", "Contract = One year"),
        ("Contract no en {One year; Two year}", "Contract = Month-to-month"),
        ("Contract in [One year,Two year]", "Contract in {One year, Two year}"),
        ("stage >= iii?", "stage > II"),
        ("dia <= 03/04/2024?", "día <= 2024-04-03"),
        ("día < 2024-04-03?", "día < 2024-04-03"),
        ("hora > 3:30 pm?", "hora > 15:30"),
        ("Smoker?", "Smoker? = Sí"),
        ("Time in hospital <= 3?", "Time in hospital <= 3"),
        ("# of visits <= 3?  # A comment.", "# of visits <= 3"),
    ],
)
def test_yes_means_what_was_asked(typed, holds):
    assert meaning(parsed(f"{typed}\n  sí: -> yes\n  no: -> no"))[holds] == "Yes"


def test_a_branch_for_each_category():
    assert meaning(parsed("stage?\n  I or missing: stop\n  II, III: -> No")) == {
        "stage = I or missing": "stop",
        "stage in {II, III}": "No",
        "stage = IV": "...",
    }


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_as_word_saves_it(encoding, tmp_path):
    text = (
        "¿Contract en {“Month-to-month”}?\r\n•\tSí:\xa0tenure <= 12?\r\n\t•\tSí: –> Yes\r\n\r\n"
        "\t•\tNo:\r\n\t\t\tincome?\r\n\t\t\t\tSí: …\r\n•\tNo: Parar\r\n"
    )
    (tmp_path / "rule.txt").write_bytes(text.encode(encoding))
    assert meaning(parsed(read_outline_text(tmp_path / "rule.txt"))) == meaning(parsed(DESIGNED))


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("tenure?\n\n  yes: tenur <= 3?", "Line 3 .* Did you mean “tenure”"),
        ("Contract in {One yaer}?", "Line 1 .* Did you mean “One year”"),
        ("tenure?\n  no: -> Yess", "Line 2 .* Did you mean “Yes”"),
        ("tenure?\n  no: Yes", "Line 2 .* write -> Yes"),
        ("tenure?\nyes: stop", "Line 2 .* Indent"),
        ("tenure?\n  stop", "Line 2 .* a colon"),
        ("tenure?\n  yes: stop\n  yes: stop", "Line 3 .* twice"),
        ("tenure?\n  maybe: stop", "Line 2 .* “yes:” and “no:”"),
        ("stop\n  yes: stop", "Line 2 .* no question"),
        ("tenure <= many?", "Line 1 .* “many” is not one"),
        ("tenure <= 1.500?", "could be 1.5 or 1500"),
        ("tenure about 3", "After “tenure”"),
        ("tenure = 3?", "categorical"),
        ("Contract <= One year?", "order"),
        ("stage <= IV?", "same answer"),
        ("hora <= 15?", "15:30"),
        ("día <= 2024?", "2024-01-31"),
        (" # Nothing\n", "empty"),
        ("\n" * 50_000 + "stop", "50,000 lines"),
        ("tenure?\n" + "".join(" " * n + "yes: tenure?\n" for n in range(1, 202)), "200 levels"),
    ],
    ids=lambda text: text[:24],
)
def test_a_mistake_names_its_line(text, told):
    with pytest.raises(RamitaError, match=told):
        parsed(text)


def test_the_deepest_outline_is_read():
    node = parsed("tenure?\n" + "".join(" " * n + "yes: tenure?\n" for n in range(1, 201)))
    for _level in range(200):
        node = node.branches[0]
    assert node.line == 201


def test_a_word_document_is_refused(tmp_path):
    (tmp_path / "rule.docx").write_bytes(b"PK\x03\x04\0\0")
    with pytest.raises(RamitaError, match="not plain text"):
        read_outline_text(tmp_path / "rule.docx")
