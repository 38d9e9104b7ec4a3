"""A tree as one Excel formula, for the user's own sheet.

It finds each column by its heading in row 1 and reads the row that it stands in, so the same text
serves every row, whatever the order of the columns.
"""

import re
from collections.abc import Callable

from ramita.errors import RamitaError
from ramita.export.excel_conditions import ExcelColumn
from ramita.export.excel_syntax import DEEPEST_FORMULA, LONGEST_FORMULA, Syntax, fits
from ramita.export.expressions import PLAIN_NUMBER
from ramita.export.outputs import Output, check_output, leaf_results
from ramita.export.steps import Block, as_block
from ramita.export.stored import as_exported, check_names, stored_name, unfaithful
from ramita.messages import _, current_language, multilingual
from ramita.table import ColumnSpec, Label
from ramita.tree import Tree

_LONGEST_HEADING = 255
"""That `MATCH` can find."""


@multilingual
def to_excel(
    tree: Tree,
    output: Output = "label",
    positive: Label | None = None,
    *,
    clean: bool = False,
    lang: str | None = None,
) -> str:
    """A formula that gives its row's `output`. In Spanish it has that Excel's names and marks."""
    check_output(output, positive)
    tree = as_exported(tree, clean=clean)
    check_names(tree.used_columns, ignoring_case=True)
    syntax = Syntax("es" if current_language() == "es" else "en")
    results = leaf_results(tree, output, positive)

    def result(leaf: int) -> str:
        value = results[leaf]
        return syntax.number(float(value)) if output == "probability" else syntax.label(value)

    for short in False, True:
        if fits(formula := _formula(tree, result, syntax, short)):
            return f"{formula}\n"
    raise RamitaError(
        _(
            "This tree does not fit in one Excel formula, which holds {length:,} characters and "
            "{depth} levels. Export it as xlsx, or learn a smaller tree.",
            length=LONGEST_FORMULA,
            depth=DEEPEST_FORMULA,
        )
    )


def _formula(tree: Tree, result: Callable[[int], str], syntax: Syntax, short: bool) -> str:
    places = {column.name: _place(column, syntax) for column in tree.used_columns}
    columns = {
        column.name: ExcelColumn(column, syntax, _cell(places[column.name], syntax), short=short)
        for column in tree.used_columns
    }
    choice = _choice(as_block(tree), columns, result, syntax)
    # A heading that is absent must give #N/A, and not be taken for a missing value.
    guards = [*places.values(), *(each.guard() for each in columns.values() if each.skips_text)]
    return "=" + (syntax.call("IF", "+".join(guards), choice) if guards else choice)


def _choice(
    block: Block, columns: dict[str, ExcelColumn], result: Callable[[int], str], syntax: Syntax
) -> str:
    formula = result(block.leaf)
    for test, inner in reversed(block.cases):
        if len(formula) > LONGEST_FORMULA:
            break  # It will be refused.
        condition = columns[test.column.name].condition(test)
        formula = syntax.call("IF", condition, _choice(inner, columns, result, syntax), formula)
    return formula


def _place(column: ColumnSpec, syntax: Syntax) -> str:
    """The number of the sheet's column that has this heading."""
    name = stored_name(column)
    literal = re.sub("[~*?]", r"~\g<0>", name)
    if len(literal) > _LONGEST_HEADING:
        raise RamitaError(
            _(
                "Excel can't look for a heading as long as “{name}”. Export the tree as xlsx.",
                name=column.name,
            )
        )
    if column.reading.minutes_first:
        raise unfaithful(column, _("Excel takes 45:30 for hours and minutes"))
    place = syntax.call("MATCH", syntax.text(literal), "$1:$1", "0")
    if re.fullmatch(PLAIN_NUMBER, name):
        as_number = syntax.call("MATCH", syntax.number(float(name)), "$1:$1", "0")
        return syntax.call("IFERROR", place, as_number)
    return place


def _cell(place: str, syntax: Syntax) -> str:
    """`INDEX` over the whole sheet would take in the formula's own cell, and be circular."""
    return syntax.call("OFFSET", "$A$1", f"{syntax.call('ROW')}-1", f"{place}-1")
