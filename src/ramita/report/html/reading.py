"""How the file was read, and what became of each column. No cell of it is shown."""

from dataclasses import dataclass

from ramita.messages import Note, _, ngettext, number
from ramita.report.sentences.reading import kind_name, source_facts
from ramita.study.result import DataSummary
from ramita.table import Table
from ramita.tree import Tree

_MOST_COLUMNS = 200


@dataclass(frozen=True)
class ColumnRow:
    name: str
    kind: str
    missing: str
    use: str


@dataclass(frozen=True)
class TableFacts:
    name: str | None
    """The file's, if there was one."""
    facts: list[str]
    notes: tuple[Note, ...]
    columns: list[ColumnRow]
    unlisted: int


def table_facts(
    table: Table | None, data: DataSummary | None = None, tree: Tree | None = None
) -> TableFacts | None:
    """Rows that stayed on a cluster have no `table`: the tree then tells of the columns."""
    if table is not None:
        rows, specs = len(table), [column.spec for column in table.columns]
    elif data is not None and tree is not None:
        rows, specs = data.rows + data.dropped_rows, list(tree.columns)
    else:
        return None
    source = table.source if table is not None else None
    facts = [ngettext("{n:,} row", "{n:,} rows", rows), *(source_facts(source) if source else [])]
    uses = _uses(data, tree) if data is not None and tree is not None else {}
    if len(specs) > _MOST_COLUMNS and tree is not None:
        first = {tree.target, *(column.name for column in tree.used_columns)}
        specs.sort(key=lambda spec: spec.name not in first)
    columns = [
        ColumnRow(
            spec.name, kind_name(spec.kind), _missing(table, spec.name), uses.get(spec.name, "")
        )
        for spec in specs[:_MOST_COLUMNS]
    ]
    notes = data.notes if data is not None else table.notes if table is not None else ()
    return TableFacts(
        source.name if source else None, facts, notes, columns, len(specs) - len(columns)
    )


def _missing(table: Table | None, name: str) -> str:
    return "–" if table is None else number(table[name].missing.sum(), ",")


def _uses(data: DataSummary, tree: Tree) -> dict[str, str]:
    return {
        **dict.fromkeys(data.ignored_columns, _("left out")),
        **dict.fromkeys(data.used_columns, _("not needed")),
        **{column.name: _("asked about") for column in tree.used_columns},
        tree.target: _("the target"),
    }
