"""The sheet in which a typed case gets its answer from live formulas.

Each column is read once, beside its cell. Each node then has a row, which shows the node's number
if the case reaches it. Nodes are in preorder, so the greatest number shown is the leaf. No formula
nests another question, and so a tree of any depth fits.
"""

from typing import Any, assert_never

from ramita.errors import RamitaError
from ramita.explain import rules_of
from ramita.explain.conditions import all_text
from ramita.explain.rates import positive_of
from ramita.export.excel_conditions import ExcelColumn
from ramita.export.excel_syntax import Syntax, fits, in_a_cell
from ramita.export.sheets import Entry, SheetWriter
from ramita.export.steps import branch_test
from ramita.messages import _, listed
from ramita.plot.colours import BLUE, tint
from ramita.table import ColumnSpec
from ramita.tree import Tree
from ramita.tree.wording import condition_text

_ANSWER, _INPUTS = 3, 9
"""The first rows of those parts, counted from 0."""
_WIDTHS = (38, 22, 22, 14, 30)
_READ, _CHOICES = 5, 7
"""Hidden columns: what each cell was read as, and from here on the lists to choose from."""
_MOST_INDENTS = 15


def add_case_sheet(book: Any, tree: Tree) -> None:
    title = _("Try a case: {target}", target=tree.target)
    sheet = SheetWriter(book, _("Case"), title, _WIDTHS)
    sheet.paragraph(1, _("Fill in the yellow cells. One that is left empty is a missing value."))
    sheet.write(_INPUTS - 1, _headings(_("column"), _("value"), _("what it takes"), "", ""))
    columns = {
        column.name: _add_input(sheet, _INPUTS + at, column, _CHOICES + at)
        for at, column in enumerate(tree.used_columns)
    }
    first = _INPUTS + len(columns) + 3
    _add_nodes(sheet, first, tree, columns)
    _add_answer(sheet, first, tree)
    sheet.cells.set_column(_READ, _CHOICES + len(columns), None, None, {"hidden": True})
    sheet.cells.set_selection(_INPUTS, 1, _INPUTS, 1)


def _add_input(sheet: SheetWriter, row: int, column: ColumnSpec, list_at: int) -> ExcelColumn:
    from xlsxwriter.utility import xl_range_abs

    excel = ExcelColumn(column, Syntax("file"), f"$B${row + 1}", read_in=f"$F${row + 1}")
    sheet.write(row, [(column.name, "wrapped"), (None, ""), (_hint(column), "note indented")])
    sheet.cells.write_blank(row, 1, None, sheet.style("input left", _input_format(column)))
    _add_formula(sheet, row, _READ, excel.reading, column.name)
    if column.kind == "categorical":
        for at, label in enumerate(column.categories):
            sheet.write(_INPUTS + at, [(str(label), "plain")], start=list_at)
        last = _INPUTS + len(column.categories) - 1
        source = "=" + xl_range_abs(_INPUTS, list_at, last, list_at)
        choices = {"validate": "list", "source": source, "show_error": False}
        sheet.cells.data_validation(row, 1, row, 1, choices)
    return excel


def _input_format(column: ColumnSpec) -> str:
    """In a cell of text, Excel leaves `007`, `1-2` and `=x` as they are typed."""
    reading = column.reading
    match column.kind:
        case "categorical":
            return "@"
        case "date":
            return "yyyy-mm-dd hh:mm"
        case "numeric" if reading.time:
            return "@" if reading.minutes_first else "[h]:mm:ss"
        case "numeric":
            return "0.0##%" if reading.units == ("%",) else "General"
    assert_never(column.kind)


def _hint(column: ColumnSpec) -> str:
    reading = column.reading
    match column.kind:
        case "categorical":
            return listed(column.categories, most=6)
        case "date":
            return _("a date, such as 2024-01-31")
        case "numeric" if reading.time:
            return _("a time, such as 1:30:00")
        case "numeric":
            return (
                _("a number, in {unit}", unit=reading.units[0]) if reading.units else _("a number")
            )
    assert_never(column.kind)


def _add_nodes(sheet: SheetWriter, first: int, tree: Tree, columns: dict[str, ExcelColumn]) -> None:
    """From row `first`, counted from 0."""
    sheet.write(first - 2, [(_("The way through the tree"), "answer")])
    headings = _("branch"), _("node reached"), _("answer"), _("probability"), ""
    sheet.write(first - 1, _headings(*headings))
    sheet.write(first, [(_("all the rows"), "plain"), (0, "left")])
    for node in range(tree.n_nodes):
        for branch, child in enumerate(tree.children(node)):
            question = tree.question(node)
            indent = "   " * min(int(tree.shape.depths[child]), _MOST_INDENTS)
            sheet.write(first + child, [(indent + condition_text(question, branch, 6), "wrapped")])
            holds = columns[question.column.name].condition(branch_test(question, branch))
            formula = f'IF(B{first + node + 1}="","",IF({holds},{child},""))'
            _add_formula(sheet, first + child, 1, formula, question.column.name)
    positive = positive_of(tree)
    for rule in rules_of(tree):
        shown = tree.decisions[rule.leaf] if positive is None else positive
        probability = float(tree.probabilities[rule.leaf, shown])
        entries = [(in_a_cell(rule.prediction), "left"), (probability, "percent left")]
        sheet.write(first + rule.leaf, entries, start=2)
        words = all_text(rule.conditions) or _("all the rows")
        sheet.write(first + rule.leaf, [(words, "plain")], start=_READ)
    reached = {"type": "formula", "criteria": f"=ISNUMBER($B{first + 1})"}
    reached["format"] = sheet.book.add_format({"bg_color": tint(BLUE, 0.18)})
    sheet.cells.conditional_format(first, 0, first + tree.n_nodes - 1, 4, reached)


def _add_answer(sheet: SheetWriter, first: int, tree: Tree) -> None:
    def down(letter: str) -> str:
        return f"{letter}{first + 1}:{letter}{first + tree.n_nodes}"

    def at_the_leaf(letter: str) -> str:
        return f"INDEX({down(letter)},B{_ANSWER + 3}+1)"

    probability = _("probability of that answer")
    if (positive := positive_of(tree)) is not None:
        probability = _("probability of “{label}”", label=str(tree.classes[positive]))
    lines = [
        (_("answer"), at_the_leaf("C"), "answer left"),
        (probability, at_the_leaf("D"), "percent left"),
        (_("leaf"), f"MAX({down('B')})", "left"),
        (_("rule"), at_the_leaf("F"), "wrapped"),
    ]
    rule_row = _ANSWER + len(lines) - 1
    sheet.cells.merge_range(rule_row, 1, rule_row, len(_WIDTHS) - 1, "")
    sheet.fit_height(rule_row, 40 * min(tree.depth, 8), sum(_WIDTHS[1:]))
    for row, (name, formula, style) in enumerate(lines, _ANSWER):
        sheet.write(row, [(name, "answer" if row == _ANSWER else "plain")])
        sheet.cells.write_formula(row, 1, formula, sheet.style(style), "")


def _add_formula(sheet: SheetWriter, row: int, at: int, formula: str, name: str) -> None:
    if not fits(formula):
        raise RamitaError(
            _(
                "The tree tells apart more values of “{name}” than an Excel formula can hold. "
                "Use predict, or learn the tree without that column.",
                name=name,
            )
        )
    # With an empty result stored, every program works the formula out on opening the file.
    sheet.cells.write_formula(row, at, formula, sheet.style("left"), "")


def _headings(*texts: str) -> list[Entry]:
    return [(text, "heading") for text in texts]
