"""New rows as they were typed, with a tree's predictions beside them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from ramita.errors import RamitaError
from ramita.export.spreadsheet import CsvDialect, SheetColumn, write_csv
from ramita.export.xlsx_table import write_xlsx
from ramita.files import FilePath, replacing
from ramita.messages import _, current_language
from ramita.read import ReadOptions
from ramita.read.typed import Rows
from ramita.table import Column, Source
from ramita.table.coverage import Coverage, coverage_of
from ramita.table.names import distinct_names
from ramita.table.retyping import cells_of
from ramita.table.text import Cells
from ramita.tree import Tree

_OTHER_FORMATS = (".xls", ".xlsm", ".xlsb", ".ods", ".parquet", ".arff", ".json", ".gz", ".html")


def reading_for(tree: Tree, reading: ReadOptions) -> ReadOptions:
    """Read as the tree's own rows were. Columns that it doesn't use may hold anything."""
    unused = {spec.name for spec in tree.columns} - {spec.name for spec in tree.used_columns}
    return replace(reading, specs=tree.columns, unused=tuple(unused))


def prediction_columns(
    tree: Tree,
    rows: Rows,
    *,
    why: bool = False,
    leaf: bool = False,
    spell: Callable[[str], str] | None = None,
) -> list[SheetColumn]:
    """The input's columns, `prediction`, `p_<class>` and perhaps `leaf` and `why`.

    An input column that has one of those names is renamed, as in `prediction_2`.
    `spell` is applied to every text.
    """
    leaves = tree.apply(rows.table)
    by_node = [
        Column("prediction", "categorical", tree.decisions.astype(np.int32), tree.classes),
        *(
            Column(f"p_{label}", "numeric", shares)
            for label, shares in zip(tree.classes, tree.probabilities.T, strict=True)
        ),
    ]
    if leaf:
        by_node.append(Column("leaf", "numeric", np.arange(tree.n_nodes, dtype=np.float64)))
    added = [SheetColumn(c.name, cells_of(c).take(leaves), c.take(leaves)) for c in by_node]
    if why:
        from ramita.explain import why_texts  # Here, since plain predictions need none of it.

        added.append(SheetColumn("why", Cells.of(why_texts(tree, rows.table))))
    given = [
        SheetColumn(
            column.reading.stored_name or column.name,
            cells_of(column) if cells is None else cells,
            column,
        )
        for column, cells in zip(rows.table.columns, rows.cells, strict=True)
    ]
    names = distinct_names([column.name for column in added + given])
    names = names[len(added) :] + names[: len(added)]
    columns = [replace(c, name=name) for c, name in zip(given + added, names, strict=True)]
    return [column.spelt(spell) for column in columns] if spell else columns


def coverage_in(tree: Tree, rows: Rows) -> dict[str, Coverage]:
    """Counts for `check_coverage`. Those of a table's parts add up."""
    return coverage_of(tree.line_up(rows.table), tree.columns)


def dialect_for(source: Source | None, path: FilePath | None) -> CsvDialect:
    """The input's own marks. Where it had none, a file for Excel has those of the language."""
    for_excel = path is not None
    if source is None or source.format != "csv":
        comma = for_excel and current_language() == "es"
        dialect = CsvDialect(";", ",") if comma else CsvDialect()
    elif source.separator == ";":
        dialect = CsvDialect(";", source.decimal or ",")
    else:
        dialect = CsvDialect(";", ",") if source.decimal == "," else CsvDialect()
    if Path(path or "").suffix.lower() == ".tsv":
        dialect = replace(dialect, separator="\t")
    return replace(dialect, line_end="\r\n", marks_utf8=True) if for_excel else dialect


def check_format(path: FilePath) -> None:
    if Path(path).suffix.lower() in _OTHER_FORMATS:
        raise RamitaError(
            _("Predictions are written as .csv, .tsv or .xlsx, not {path}.", path=str(path))
        )


def save_predictions(columns: Sequence[SheetColumn], path: FilePath, source: Source | None) -> None:
    with replacing(path) as draft:
        if Path(path).suffix.lower() == ".xlsx":
            write_xlsx(columns, draft, source)
            return
        with draft.open("wb") as file:
            write_csv(columns, file, dialect_for(source, path))
