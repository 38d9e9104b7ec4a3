"""Workbooks as other programs write them."""

import io

import openpyxl
import pytest
import xlsxwriter
import xlwt
from msoffcrypto.format.ooxml import OOXMLFile
from odf import opendocument, table, text

from ramita import RamitaError
from ramita.read import read_rows
from ramita.read.number_formats import as_shown
from tests.read.helpers import cells, codes, read

ROWS = [["año", "rate", "kind"], [2020, 0.07, "sí"], [2021, 0.125, "no"], [2022, 1.5, "sí"]]
AS_STORED = {"año": [2020, 2021, 2022], "rate": [0.07, 0.125, 1.5], "kind": ["sí", "no", "sí"]}
AS_CSV = "año;rate;kind\n2020;7%;sí\n2021;12,5%;no\n2022;150%;sí\n"


def xlsx(rate_format="General", formatted_rows=(1, 2, 3)):
    """The table is on the second sheet, and starts at C2."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        book.add_worksheet("cover").write(0, 2, 0.5, book.add_format({"num_format": "0%"}))
        sheet, style = book.add_worksheet("data"), book.add_format({"num_format": rate_format})
        for at, row in enumerate(ROWS):
            sheet.write_row(at + 1, 2, row)
            sheet.write(at + 1, 3, row[1], style if at in formatted_rows else None)
    return file.getvalue()


def xls(rate_format="General"):
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("data")
    for at, row in enumerate(ROWS):
        for place, value in enumerate(row):
            style = xlwt.easyxf(num_format_str=rate_format if place == 1 else "General")
            sheet.write(at, place, value, style)
    book.save(file)
    return file.getvalue()


def ods(rate_type="float"):
    book, sheet, file = opendocument.OpenDocumentSpreadsheet(), table.Table(name="a"), io.BytesIO()
    for row in ROWS:
        sheet.addElement(line := table.TableRow())
        line.addElement(table.TableCell(numbercolumnsrepeated=2))
        for place, value in enumerate(row):
            kind = {"valuetype": rate_type if place == 1 else "float", "value": value}
            cell = table.TableCell(**{"valuetype": "string"} if isinstance(value, str) else kind)
            cell.addElement(text.P(text=str(value)))
            line.addElement(cell)
    book.spreadsheet.addElement(sheet)
    book.write(file)
    return file.getvalue()


@pytest.mark.parametrize("write", [xlsx, xls, ods])
def test_each_format(write):
    found = read(write())
    assert cells(found) == AS_STORED
    assert set(codes(found)) <= {"sheet_chosen"}


@pytest.mark.parametrize(
    "workbook",
    [
        xlsx("0%"),
        xlsx("0.0\\ %;[Red]-0.0\\ %"),
        xlsx("0.00%", (1, 2)),
        ods("percentage"),
        xls("0%"),
    ],
    ids=["built in", "custom", "most cells", "ods", "xls"],
)
def test_percentages_read_as_in_the_csv_that_the_workbook_is_saved_as(workbook):
    assert cells(read(workbook)) == cells(read(AS_CSV))
    assert cells(read(workbook))["rate"] == [7, 12.5, 150]


@pytest.mark.parametrize(
    "workbook", [xlsx('0.0"%"'), xlsx("0.0\\%"), xlsx("0%", (3,))], ids=[0, 1, 2]
)
def test_a_sign_that_is_only_drawn_or_a_lone_percentage_changes_nothing(workbook):
    assert cells(read(workbook)) == AS_STORED


def test_a_value_merged_down_a_column_is_in_each_of_its_rows():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.merge_range("B2:C2", "Sales")
        sheet.write_row("B3", ["zone", "amount"])
        sheet.merge_range("B4:B6", "north")
        sheet.write_column("C4", [1, 2, 3, 4])
    assert cells(read(file.getvalue()))["zone"] == ["north", "north", "north", None]


def test_a_workbook_with_a_password():
    locked = io.BytesIO()
    OOXMLFile(io.BytesIO(xlsx())).encrypt("secret", locked)
    with pytest.raises(RamitaError, match="has a password"):
        read(locked.getvalue())


def copied(workbook, name):
    rows = read_rows(io.BytesIO(workbook))
    found = rows.cells[rows.table.names.index(name)]
    return [found.text(row) for row in range(len(found))]


@pytest.mark.parametrize(
    ("code", "number", "text"),
    [
        ("00000", 7, "00007"),
        ("000", 12345, "12345"),
        ("00000", 7.5, "7.5"),
        ("00000\\-0000", 12345678, "01234-5678"),
        ('"ID-"0', 7, "ID-7"),
        ("\\+0", 34600, "+34600"),
        ("[<=9999999]###\\-####;\\(###\\)\\ ###\\-####", 2125550100, "(212) 555-0100"),
        ("0.00", 3.5, "3.50"),
        ("0.00", 3.14159, "3.14159"),
        ('0" kg"', 70, "70"),
        ("#,##0", 1234, "1234"),
        ("0%", 0.125, "12.5%"),
    ],
)
def test_a_number_is_shown_without_loss(code, number, text):
    assert as_shown(number, code).replace("⎖", ".") == text


@pytest.mark.parametrize("write", [xlsx, xls])
def test_a_cell_is_read_as_stored_and_copied_as_shown(write):
    assert cells(read(write("0.00"))) == AS_STORED
    assert copied(write("0.00"), "rate") == ["0.07", "0.125", "1.50"]


def test_errors_and_formulas_with_no_result_are_missing_with_a_note():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [["x", "y"], [1, "a"], ["#NAME?", "b"], ["=1+1", "a"], ["#REF!", "#N/A"]]:
        book.active.append(row)
    book.save(file)
    found = read(file.getvalue())
    assert cells(found)["x"] == [1, None, None]
    assert codes(found) == ["error_cells", "unsaved_formulas"]
    assert "3 cells have errors, such as “#NAME?” in row 3" in str(found.notes[0])
    assert copied(file.getvalue(), "x") == ["1", "#NAME?", "", "#REF!"]
