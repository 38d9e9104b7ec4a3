"""xlsx, xls and ods: which sheet holds the table."""

import io
import re
import zipfile
import zlib
from xml.etree.ElementTree import ParseError

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from ramita.errors import RamitaError
from ramita.messages import Note, _, as_flag, listed, quoted
from ramita.read.contents import Contents, damaged, empty_file, not_a_table
from ramita.read.grid import Grid
from ramita.read.limits import FREE_CELLS, check_cells, check_unpacking
from ramita.read.options import ReadOptions
from ramita.read.sheet_grid import error_notes, sheet_grid
from ramita.read.styles import column_number, styles_of
from ramita.table.matching import match_column, name_key

_DAMAGE = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    NotImplementedError,
    ParseError,
    KeyError,
)
_SAMPLE_ROWS = 50
_PIVOT_TABLE = {"row labels", "etiquetas de fila"}
_REPEATED_ROW = re.compile(rb'[^>]*rows-repeated="(\d{1,18})"')
_REPEATED_CELL = re.compile(rb'<(?=[^<>]*value-type)[^<>]*columns-repeated="(\d{1,18})"')
_CELL_WITH_VALUE = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]{1,3})(\d{1,9})"[^>]*(?<!/)>')


def workbook_grid(
    contents: Contents, options: ReadOptions, *, keep_all: bool
) -> tuple[Grid, str, list[Note]]:
    """The grid of the sheet that was asked for, else of the likeliest; its name; and any note."""
    name = contents.name
    notes: list[Note] = []
    try:
        if contents.data[:2] == b"PK":
            _check_archive(contents)
        book = CalamineWorkbook.from_filelike(io.BytesIO(contents.data))
        if options.sheet is not None:
            sheet = book.get_sheet_by_name(_sheet_name(name, book, options.sheet))
        else:
            sheet, notes = _likeliest_sheet(name, book, options)
        styles = styles_of(bytes(contents.data), sheet.name)
        return sheet_grid(sheet, styles, keep_all=keep_all), sheet.name, notes + error_notes(styles)
    except PasswordError:
        raise _protected(name) from None
    except _DAMAGE:
        is_protected = contents.data.find("EncryptedPackage".encode("utf-16-le")) >= 0
        raise _protected(name) if is_protected else damaged(name) from None
    except BaseException as error:
        if type(error).__name__ == "PanicException":  # Rust's, which can't be imported.
            raise damaged(name) from None
        raise


def _protected(name: str) -> RamitaError:
    return RamitaError(_("{name} has a password. Save a copy without it.", name=name))


def _check_archive(contents: Contents) -> None:
    """Refuse what calamine would run out of memory on: it lays each sheet out in full."""
    name = contents.name
    with zipfile.ZipFile(io.BytesIO(contents.data)) as archive:
        parts = archive.infolist()
        if any(part.flag_bits & 1 for part in parts):
            raise _protected(name)
        if not any(part.filename.startswith(("xl/", "content.xml")) for part in parts):
            raise not_a_table(name)
        check_unpacking(name, len(contents.data), sum(part.file_size for part in parts))
        for part in parts:
            if part.filename.startswith("xl/worksheets/") and part.filename.endswith(".xml"):
                _check_extent(name, _CELL_WITH_VALUE.findall(archive.read(part)))
            elif part.filename == "content.xml":
                check_cells(name, _repeated_cells(archive.read(part)), 1, len(contents.data))


def _repeated_cells(content: bytes) -> int:
    """How many cells with a value an OpenDocument file asks for by repeating rows and cells."""
    cells = 0
    for row in content.split(b"<table:table-row")[1:]:
        repeats = _REPEATED_ROW.match(row)
        if b"value-type" in row and (repeats or b"columns-repeated" in row):
            across = row.count(b"value-type") + sum(map(int, _REPEATED_CELL.findall(row)))
            cells += across * (int(repeats[1]) if repeats else 1)
    return cells


def _check_extent(name: str, cells: list[tuple[bytes, bytes]]) -> None:
    if not cells:
        return
    letters, rows = map(set, zip(*cells, strict=True))
    last_letters, last_row = max(letters, key=lambda x: (len(x), x)), max(map(int, rows))
    width = column_number(last_letters)
    if width * last_row > FREE_CELLS + 10 * len(cells):
        raise RamitaError(
            _(
                "{name} has a sheet that is almost empty and reaches as far as {cell}. "
                "Delete the cells that lie far from the table.",
                name=name,
                cell=last_letters.decode() + str(last_row),
            )
        )


def _sheet_name(name: str, book: CalamineWorkbook, wanted: str | int) -> str:
    names = book.sheet_names
    if isinstance(wanted, str) and (found := match_column(names, wanted)) is not None:
        return found
    if str(wanted) in map(str, range(1, len(names) + 1)):
        return names[int(wanted) - 1]
    raise RamitaError(
        _(
            "{name} has no sheet “{sheet}”. Its sheets are {sheets}.",
            name=name,
            sheet=str(wanted),
            sheets=listed(names, most=20),
        )
    )


def _likeliest_sheet(
    name: str, book: CalamineWorkbook, options: ReadOptions
) -> tuple[CalamineSheet, list[Note]]:
    asked = [spec for spec in options.specs if spec.name not in options.unused]
    known = {name_key(spec.name) for spec in asked or options.specs}
    best, best_merit, others = None, None, []
    for about in book.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = book.get_sheet_by_name(about.name)
        if sheet.start is not None:
            others.append(sheet.name)
            rank, size = _merit(sheet, known, about.visible == SheetVisibleEnum.Visible)
            # People put the data first, and working copies of about its size after it.
            # For new rows, size doesn't count: a long lookup table may share the tree's columns.
            if best_merit is None or (rank, 0 if known else size / 2) > best_merit:
                best, best_merit = sheet, (rank, size)
    if best is None:
        raise empty_file(name)
    others.remove(best.name)
    text = _(
        "Read the sheet “{sheet}”. The workbook also has {others}: choose with {choose}.",
        sheet=best.name,
        others=listed(map(quoted, others), most=6),
        choose=as_flag("sheet", among=others),
    )
    return best, [Note("sheet_chosen", text)] if others else []


def _merit(sheet: CalamineSheet, known: set[str], visible: bool) -> tuple[tuple[int, ...], float]:
    """A rank (visible, has the model's names, is no pivot table), and the filled cells."""
    sample = sheet.to_python(nrows=_SAMPLE_ROWS)
    words = {name_key(cell) for row in sample for cell in row if isinstance(cell, str)}
    filled = sum(len(row) - row.count("") for row in sample)
    rank = visible, len(words & known), not words & _PIVOT_TABLE
    return rank, filled * sheet.height / len(sample)
