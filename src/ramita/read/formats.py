"""One way in for every format."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from os import PathLike
from pathlib import Path

from ramita.errors import RamitaError
from ramita.messages import Note, _
from ramita.read.arff_header import is_arff
from ramita.read.contents import Contents, Readable, contents_of, damaged, load
from ramita.read.delimited import delimited_grid, unfolded
from ramita.read.encoding import text_of
from ramita.read.layout import find_table
from ramita.read.naming import Sheet
from ramita.read.options import ReadOptions
from ramita.read.typed import Rows, typed_table
from ramita.table import Source

_BINARY_SUFFIXES = (".xlsx", ".xlsm", ".ods", ".parquet", ".sav", ".zsav", ".dta", ".sas7bdat")


def read_file(file: Readable, options: ReadOptions, *, keep_cells: bool) -> Rows:
    try:
        with ThreadPoolExecutor(1) as pool:
            name, data = load(file)
            digest = pool.submit(hashlib.sha256, data)  # It runs while the file is read.
            path = Path(file) if isinstance(file, str | PathLike) else None
            found = _open(contents_of(name, data, path), options, keep_cells)
            del data
            if not isinstance(found, Rows):
                sheet, source = found
                found = Rows(typed_table(sheet, source, options), sheet.copies)
    except MemoryError:
        raise RamitaError(
            _("The table doesn't fit in memory. Use fewer rows or columns.")
        ) from None
    assert found.table.source is not None
    source = replace(found.table.source, sha256=digest.result().hexdigest())
    return replace(found, table=replace(found.table, source=source))


def open_file(
    file: Readable, options: ReadOptions, *, keep_all: bool = False
) -> Rows | tuple[Sheet, Source]:
    """The rows of a format that declares its kinds; of any other, the cells, still untyped."""
    return _open(contents_of(*load(file)), options, keep_all)


def _open(contents: Contents, options: ReadOptions, keep_all: bool) -> Rows | tuple[Sheet, Source]:
    if contents.format == "parquet":
        from ramita.read.parquet import parquet_rows

        return parquet_rows(contents, options, keep_all=keep_all)
    if contents.format in ("spss", "stata", "sas"):
        from ramita.read.statistical import statistical_rows

        return statistical_rows(contents, options, keep_all=keep_all)
    if contents.format == "workbook":
        from ramita.read.workbook import workbook_grid

        grid, sheet_name, notes = workbook_grid(contents, options, keep_all=keep_all)
        source = Source(contents.name, "workbook", sheet=sheet_name)
    else:
        _refuse_a_false_name(contents)
        text = text_of(contents, options.encoding)
        if is_arff(text):
            from ramita.read.arff import arff_rows

            return arff_rows(text, options)
        (grid, separator), notes = delimited_grid(text, options), []
        source = Source(text.name, "csv", text.encoding, separator)
    if inner := unfolded(source.name, grid, options.separator):
        grid, source = inner[0], replace(source, separator=inner[1])
        notes.append(Note("rows_in_one_cell", _("Each row was in one cell, and was split.")))
    sheet = find_table(source.name, grid, options, keep_all=keep_all, separator=source.separator)
    return replace(sheet, notes=[*notes, *sheet.notes]), source


def _refuse_a_false_name(contents: Contents) -> None:
    """A workbook that has lost its start could pass for a text of one column."""
    head = contents.data[:1000]
    if contents.name.lower().endswith(_BINARY_SUFFIXES) and not any(c in head for c in b",;\t"):
        raise damaged(contents.name)
