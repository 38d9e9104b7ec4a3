"""What calamine doesn't tell of a sheet's cells: their number formats, and their errors."""

import io
import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial
from xml.etree import ElementTree
from zipfile import ZipFile

from ramita.read.number_formats import matters

_BUILT_IN_FORMATS = {"2": "0.00", "4": "#,##0.00", "9": "0%", "10": "0.00%"}
_FILLED_CELL = re.compile(rb"<(?:\w+:)?c ([^>]*)(?<!/)>")
_FORMULA = rb"<(?:\w+:)?f\b[^>]*(?:/>|>[^<]*</[\w:]+>)"
_ERROR = re.compile(rb'<(?:\w+:)?c (?=[^>]*\bt="e")([^>]*)>(?:%s)?<[\w:]+>(#[^<]*)' % _FORMULA)
_UNSAVED = re.compile(rb'<c (?![^>]*\bt="str")([^>]*)>%s(?:<v ?/>|<v></v>)?</c>()' % _FORMULA)
_PLACE, _STYLE = re.compile(rb'\br="([A-Z]{1,3})(\d{1,9})"'), re.compile(rb'\bs="(\d{1,9})"')
_WORTH_PARSING = re.compile(rb'value-type="(percentage|error)"|<text:p>(0\d|[\d() ]+-\d)')
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"

ByColumnAndRow = dict[int, dict[int, str]]


@dataclass(frozen=True)
class Styles:
    """Columns and rows are counted from 0."""

    formats: ByColumnAndRow = field(default_factory=partial(defaultdict, dict))
    """Excel's code of each number format that `matters`."""
    errors: ByColumnAndRow = field(default_factory=partial(defaultdict, dict))
    """Such as `#NAME?`; empty for a formula that was saved without its result."""


def styles_of(workbook: bytes, sheet: str) -> Styles:
    if not workbook.startswith(b"PK"):
        return _in_xls(workbook, sheet)
    with ZipFile(io.BytesIO(workbook)) as archive:
        parts = archive.namelist()
        if "content.xml" in parts:
            return _in_ods(archive.read("content.xml"), sheet)
        return _in_xlsx(archive, sheet) if "xl/workbook.xml" in parts else Styles()


def column_number(letters: bytes) -> int:
    """A is 1, and AA is 27."""
    return sum((letter - 64) * 26**at for at, letter in enumerate(reversed(letters)))


def _in_xlsx(archive: ZipFile, sheet: str) -> Styles:
    styles, cells = Styles(), archive.read(_part_of(archive, sheet))

    def put(found: ByColumnAndRow, attributes: bytes, text: str) -> None:
        if place := _PLACE.search(attributes):
            found[column_number(place[1]) - 1][int(place[2]) - 1] = text

    if codes := _format_codes(archive):
        for attributes in _FILLED_CELL.findall(cells):
            if (style := _STYLE.search(attributes)) and (code := codes.get(int(style[1]))):
                put(styles.formats, attributes, code)
    for sign, pattern in ((b't="e"', _ERROR), (b"<f", _UNSAVED)):
        for attributes, error in pattern.findall(cells) if sign in cells else ():
            put(styles.errors, attributes, error.decode(errors="replace"))
    return styles


def _format_codes(archive: ZipFile) -> dict[int, str]:
    """By the number of the cell's style."""
    if "xl/styles.xml" not in archive.namelist():
        return {}
    root = ElementTree.fromstring(archive.read("xl/styles.xml"))
    formats = _BUILT_IN_FORMATS | {
        each.attrib["numFmtId"]: each.get("formatCode", "")
        for each in root.iterfind("{*}numFmts/{*}numFmt")
    }
    codes = (formats.get(each.get("numFmtId", ""), "") for each in root.iterfind("{*}cellXfs/*"))
    return {at: code for at, code in enumerate(codes) if matters(code)}


def _part_of(archive: ZipFile, sheet: str) -> str:
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet")
    link_of = {
        each.get("name"): value
        for each in sheets
        for key, value in each.items()
        if key.endswith("}id")
    }
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = {link.get("Id"): link.get("Target", "") for link in links}[link_of[sheet]]
    return "xl/" + target.removeprefix("/").removeprefix("xl/")


def _in_xls(workbook: bytes, name: str) -> Styles:
    import xlrd

    styles = Styles()
    try:
        book = xlrd.open_workbook(
            file_contents=workbook,
            logfile=io.StringIO(),
            formatting_info=True,
            on_demand=True,
            ragged_rows=True,
            ignore_workbook_corruption=True,
        )
        sheet = book.sheet_by_name(name)
    except Exception as error:  # On a damaged file, xlrd raises errors of every type.
        raise EOFError from error
    codes = [book.format_map[style.format_key].format_str or "" for style in book.xf_list]
    for row, cells in enumerate(sheet.get_rows()):
        for column, cell in enumerate(cells):
            if cell.ctype == xlrd.XL_CELL_ERROR:
                styles.errors[column][row] = xlrd.error_text_from_code[cell.value]
            elif cell.ctype == xlrd.XL_CELL_NUMBER and matters(codes[cell.xf_index]):
                styles.formats[column][row] = codes[cell.xf_index]
    return styles


def _in_ods(content: bytes, name: str) -> Styles:
    styles, top = Styles(), 0
    if not _WORTH_PARSING.search(content):
        return styles
    tables = ElementTree.fromstring(content).iter(f"{_TABLE}table")
    sheet = {each.get(f"{_TABLE}name"): each for each in tables}[name]
    for row in sheet.iter(f"{_TABLE}table-row"):
        rows, left = range(top, top + int(row.get(f"{_TABLE}number-rows-repeated", 1))), 0
        for cell in row:
            columns = range(left, left + int(cell.get(f"{_TABLE}number-columns-repeated", 1)))
            if style := _ods_style(cell, styles):
                found, text = style
                for column in columns:
                    found[column].update(dict.fromkeys(rows, text))
            left = columns.stop
        top = rows.stop
    return styles


def _ods_style(cell: ElementTree.Element, styles: Styles) -> tuple[ByColumnAndRow, str] | None:
    """OpenDocument has no codes, but each cell has its type and the text that it shows."""
    types = {value for key, value in cell.items() if key.endswith("}value-type")}
    shown = cell.findtext("{*}p", "")
    if "error" in types:
        return styles.errors, shown
    if "percentage" in types:
        return styles.formats, "0%"
    if "float" in types and re.fullmatch(r"0[-\d ]+|[\d() ]+(-\d+)+", shown):
        return styles.formats, re.sub(r"\d", "0", shown)
    return None
