"""A tree as a Python module that needs only the standard library."""

from collections.abc import Iterator
from typing import assert_never

from ramita.export.conversion import last_moment
from ramita.export.outputs import Output, check_output, positive_class
from ramita.export.python_cells import PythonCell, helpers_for
from ramita.export.steps import Block, BoundTest, LabelTest, MissingTest, Test, as_block
from ramita.export.stored import as_exported, check_names
from ramita.table import Label
from ramita.tree import Tree

_OPENING = '''\
"""A decision tree, exported by Ramita. Call predict(row), with a dict by column name.

Cells may be as they were in the training file, or typed: None or NaN where missing, and a date as
a date, a datetime or ISO text. A new category takes the branch that most training rows took.
"""
'''

_PREDICT_PROBA = '''\
def predict_proba(row):
    """The probability of each class."""
    return dict(zip(CLASSES, LEAVES[leaf(row)][1]))
'''


def to_python(
    tree: Tree, output: Output = "label", positive: Label | None = None, *, clean: bool = False
) -> str:
    """The source of a module whose `predict(row: dict)` gives `output`.

    The probability is that of the `positive` class or, where more than two classes have none, a
    dict by class. The module also has `predict_proba(row)` and `leaf(row)`.
    With `clean`, it takes values as the tree shows them, and not as its file did.
    """
    check_output(output, positive)
    tree = as_exported(tree, clean=clean)
    check_names(tree.used_columns, ignoring_case=False)
    cells = {column.name: PythonCell(column, at) for at, column in enumerate(tree.used_columns)}
    readers = [cell.reader() for cell in cells.values()]
    imports, helpers = helpers_for(readers)
    parts = [
        f"{_OPENING}{imports}\n{_constants(tree)}",
        _predict(tree, output, positive),
        _PREDICT_PROBA,
        _leaf(tree, cells),
        *readers,
        *helpers,
    ]
    return "\n\n".join(parts)


def _constants(tree: Tree) -> str:
    lines = [
        f"TARGET = {tree.target!r}",
        f"CLASSES = {tree.classes!r}",
        "# By leaf: the label that it gives, and the probability of each class.",
        "LEAVES = {",
        *(
            f"    {leaf}: ({_label(tree, leaf)!r}, {tuple(tree.probabilities[leaf].tolist())!r}),"
            for leaf in range(tree.n_nodes)
            if tree.is_leaf(leaf)
        ),
        "}",
    ]
    return "\n".join(lines) + "\n"


def _predict(tree: Tree, output: Output, positive: Label | None) -> str:
    result = "LEAVES[leaf(row)][0]" if output == "label" else "leaf(row)"
    if output == "probability":
        at = positive_class(tree, positive)
        result = "predict_proba(row)" + ("" if at is None else f"[{tree.classes[at]!r}]")
    return f'def predict(row):\n    """The row\'s {output}."""\n    return {result}\n'


def _leaf(tree: Tree, cells: dict[str, PythonCell]) -> str:
    values = [f"        {name!r}: {cell.call}," for name, cell in cells.items()]
    lines = [
        "def leaf(row):",
        '    """The number of the leaf that the row reaches."""',
        *(["    row = {", *values, "    }"] if values else []),
        *_statements(tree, cells, as_block(tree), "    "),
    ]
    return "\n".join(lines) + "\n"


def _statements(
    tree: Tree, cells: dict[str, PythonCell], block: Block, indent: str
) -> Iterator[str]:
    for test, inner in block.cases:
        yield f"{indent}if {_condition(test, cells[test.column.name])}:"
        yield from _statements(tree, cells, inner, indent + "    ")
    yield f"{indent}return {block.leaf}  # {_label(tree, block.leaf)!r}"


def _condition(test: Test, cell: PythonCell) -> str:
    value = f"row[{test.column.name!r}]"
    match test:
        case BoundTest():
            guard = "is None or" if test.takes_missing else "is not None and"
            return f"{value} {guard} {value} {test.relation} {_bound(test.threshold, cell)}"
        case MissingTest():
            return _membership(value, [None], inside=test.takes_missing)
        case LabelTest():
            missing = [None] if test.takes_missing == test.inside else []
            return _membership(value, [*test.labels, *missing], inside=test.inside)
    assert_never(test)


def _membership(value: str, members: list[Label | None], *, inside: bool) -> str:
    if members == [None]:
        return f"{value} is None" if inside else f"{value} is not None"
    if len(members) == 1:
        return f"{value} {'==' if inside else '!='} {members[0]!r}"
    return f"{value} {'in' if inside else 'not in'} {tuple(members)!r}"


def _bound(threshold: float, cell: PythonCell) -> str:
    if cell.conversion:
        return repr(cell.conversion.bound(threshold))
    bound = last_moment(threshold) if cell.column.kind == "date" else threshold
    return repr(bound).removeprefix("datetime.")


def _label(tree: Tree, leaf: int) -> Label:
    return tree.classes[int(tree.decisions[leaf])]
