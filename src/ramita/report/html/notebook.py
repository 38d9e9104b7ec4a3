"""A table, and a fitted estimator, in a notebook's cell."""

from collections.abc import Iterator

from ramita.messages import _, ngettext
from ramita.report.html.rendering import render
from ramita.report.html.tree import picture_of
from ramita.report.sentences.reading import kind_name, source_facts
from ramita.table import Column, Table
from ramita.table.text.cells import shortened
from ramita.tree import Tree
from ramita.tree.wording import value_text

_MOST_ROWS_WHOLE, _FIRST_ROWS, _MOST_COLUMNS = 30, 10, 40


def table_html(table: Table) -> str:
    """The cells as they were read: of a long table, the first rows."""
    rows = len(table) if len(table) <= _MOST_ROWS_WHOLE else _FIRST_ROWS
    columns = table.columns[:_MOST_COLUMNS]
    facts = [
        ngettext("{n:,} row", "{n:,} rows", len(table)),
        ngettext("{n:,} column", "{n:,} columns", len(table.columns)),
        *(source_facts(table.source) if table.source else []),
    ]
    return render(
        "table.html",
        name=table.source.name if table.source else _("Table"),
        facts=facts,
        notes=table.notes,
        columns=[(column.name, kind_name(column.kind)) for column in columns],
        rows=list(zip(*(_cells(column.take(range(rows))) for column in columns), strict=True)),
        more_rows=len(table) - rows,
        more_columns=len(table.columns) - len(columns),
    )


def estimator_html(call: str, tree: Tree) -> str:
    return render("estimator.html", call=call, picture=picture_of(tree))


def _cells(column: Column) -> Iterator[str | None]:
    for value, is_missing in zip(column.values.tolist(), column.missing, strict=True):
        if is_missing:
            yield None
        elif column.kind == "categorical":
            yield shortened(str(column.categories[value]))
        else:
            yield value_text(column.spec, value)
