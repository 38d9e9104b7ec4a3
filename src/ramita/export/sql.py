"""A tree as one SQL `CASE` expression over the names of its columns."""

from collections.abc import Callable, Iterator

from ramita.export.dialects import ALIASES, DIALECTS, Dialect
from ramita.export.outputs import Output, check_choice, check_output, leaf_results
from ramita.export.sql_conditions import SqlColumn
from ramita.export.steps import Block, Test, as_block
from ramita.export.stored import as_exported, check_names
from ramita.table import Label
from ramita.tree import Tree

_DEEPEST_CASE = 10  # SQL Server's limit. SQLite's parser gives out not far past it.
_CASES_IN_A_FORMULA = 6


def to_sql(
    tree: Tree,
    dialect: str = "sqlite",
    output: Output = "label",
    positive: Label | None = None,
    *,
    clean: bool = False,
) -> str:
    """An expression that gives each row's `output`, to go in a `SELECT`.

    dialect   sqlite, postgres, duckdb, mysql, sqlserver or bigquery
    positive  the class whose probability is given; needed if there are more than two
    clean     whether the table holds values as the tree shows them, and not as its file did
    """
    check_output(output, positive)
    name = str(dialect).lower()
    name = ALIASES.get(name, name)
    check_choice("dialect", name, list(DIALECTS))
    tree = as_exported(tree, clean=clean)
    check_names(tree.used_columns, ignoring_case=name != "postgres")
    result = _result(tree, DIALECTS[name], output, positive)
    if tree.n_leaves == 1:
        return f"CASE WHEN 1 = 1 THEN {result(0)} END\n"
    writer = _Writer(tree, DIALECTS[name], result)
    return "\n".join(["CASE", *writer.body(as_block(tree), 1), "END\n"])


def _result(
    tree: Tree, dialect: Dialect, output: Output, positive: Label | None
) -> Callable[[int], str]:
    """From a leaf to the literal that it gives."""
    results = leaf_results(tree, output, positive)
    if output == "probability":
        return lambda leaf: dialect.probability(float(results[leaf]))
    return lambda leaf: dialect.label(results[leaf])


class _Writer:
    def __init__(self, tree: Tree, dialect: Dialect, result: Callable[[int], str]) -> None:
        self.result = result
        self.columns = {column.name: SqlColumn(column, dialect) for column in tree.used_columns}
        has_formula = any(column.conversion for column in self.columns.values())
        self.deepest = _DEEPEST_CASE - _CASES_IN_A_FORMULA * has_formula

    def body(self, block: Block, level: int) -> Iterator[str]:
        indent = "  " * level
        for test, inner in block.cases:
            if inner.cases and level < self.deepest:
                yield f"{indent}WHEN {self.condition(test)} THEN CASE"
                yield from self.body(inner, level + 1)
                yield f"{indent}END"
            else:
                yield from self.flat([self.condition(test)], inner, indent)
        yield f"{indent}ELSE {self.result(block.leaf)}"

    def flat(self, given: list[str], block: Block, indent: str) -> Iterator[str]:
        """With no further `CASE`: each line repeats the conditions above it."""
        for test, inner in block.cases:
            yield from self.flat([*given, self.condition(test)], inner, indent)
        condition = given[0] if len(given) == 1 else " AND ".join(f"({each})" for each in given)
        yield f"{indent}WHEN {condition} THEN {self.result(block.leaf)}"

    def condition(self, test: Test) -> str:
        return self.columns[test.column.name].condition(test)
