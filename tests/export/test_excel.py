"""The formula and the workbook, worked out by LibreOffice and held equal to `predict`.

LibreOffice takes seconds to start, so one run of it works out the sheets of all these tests.
"""

import io
import re
import shutil
import subprocess

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlsxwriter
from python_calamine import CalamineWorkbook

import ramita
from ramita.examples import EXAMPLES
from ramita.export import to_excel, to_xlsx
from ramita.export.case_sheet import add_case_sheet
from ramita.export.excel_syntax import fits
from tests.explain.samples import chain, grow
from tests.export.files import KINDS, case, cells_of, options_of

NEW_LABELS = [None, "never seen", "a", "*", "?", "NA", " sí", "QUIZÁ", "mild", "aA", "AB", "][", 7]
ODD_NAMES = {"a*": [1, 1, 2, 2], "ab": [1, 2, 2, 2], 'say "x"\n~': list("pppq")}
ODD_LABELS = ["=1+1", 'a"b', "c" * 300, "<r>d</r>"]
SHORTENED = ["euros", "percent", "twelve hours", "month first"]
TOO_LONG = ["zones"]
IN_A_FORMULA = [kind for kind in KINDS if kind not in ("race", *TOO_LONG)]
IN_THE_WORKBOOK = [
    "iso",
    "spellings",
    "like formulas",
    "padded codes",
    "bounds",
    "percent",
    "race",
    "zones",
]


def limits_of(kind):
    """One formula has room for few questions about cells that take much reading."""
    column = case(kind)[1].columns[0]
    return {"max_leaf_nodes": 2 if column.kind == "date" or column.reading.time else 6}


def leaves_for(tree, cells):
    """As `predict` reads them from a file."""
    file = io.BytesIO(pd.DataFrame({"n": 0, "x": cells}, dtype=object).to_csv(index=False).encode())
    reading = {"specs": tree.columns, "separator": ",", "decimal": tree.columns[0].reading.decimal}
    return tree.apply(ramita.read_table(file, **reading)).tolist()


def as_typed(kind, **limits):
    """The training cells as text, with some that training never saw."""
    path, tree, _leaves = case(kind, **limits)
    cells = list(dict.fromkeys(pd.read_csv(path, dtype=str, keep_default_na=False)["x"]))[:8]
    is_text = tree.columns[0].kind == "categorical"
    return tree, [*cells, *(NEW_LABELS if is_text else [None])]


def as_opened(kind, **limits):
    """The training cells as Excel types them on opening the file."""
    path, tree, leaves = case(kind, **limits)
    [column] = tree.line_up(ramita.read_table(path, **options_of(kind))).values()
    if column.kind == "categorical":
        kinds = str if kind == "long codes" else None  # Excel's numbers have only 15 digits.
        return tree, cells_of(pd.read_csv(path, dtype=kinds, keep_default_na=False))["x"], leaves
    scale = 86_400 if column.reading.time else 100 if kind == "percent" else 1
    days = column.values / 86_400 + 25_569 if column.kind == "date" else column.values / scale
    return tree, [None if np.isnan(cell) else cell for cell in days.tolist()], leaves


def put(cell, value):
    cell.value = value
    if isinstance(value, str):
        cell.data_type = "s"


def formula_sheet(book, name, formula, rows):
    """The formula in column A, and the table to its right."""
    sheet = book.create_sheet(name)
    for at, (heading, cells) in enumerate(rows.items(), 2):
        for row, value in enumerate([heading, *cells], 1):
            put(sheet.cell(row, at), value)
    for row in range(len(cells)):
        sheet.cell(row + 2, 1, formula.strip().replace("NUMBERVALUE", "_xlfn.NUMBERVALUE"))
    sheet["A1"] = "result"


def cases_workbook(tree, cases):
    """A copy of the workbook's first sheet for each case. The picture would only take time."""
    with xlsxwriter.Workbook(file := io.BytesIO()) as written:
        add_case_sheet(written, tree)
    book = openpyxl.load_workbook(file)
    for at, values in enumerate(cases):
        sheet = book.copy_worksheet(book.worksheets[0])
        sheet.title = f"case {at}"
        for name, cell in sheet.iter_rows(max_col=2):
            if name.value in values and cell.fill.fill_type:
                put(cell, values[name.value])
    return book


@pytest.fixture(scope="module")
def study():
    options = {"search": "greedy", "prune": "none", "max_depth": 3, "folds": 2, "repeats": 1}
    return ramita.learn(EXAMPLES / "heart.csv", "sick", **options)


@pytest.fixture(scope="module")
def worked(tmp_path_factory, study):
    """By workbook and sheet, the rows of values."""
    if (program := shutil.which("soffice")) is None:
        pytest.skip("LibreOffice is not installed")
    folder = tmp_path_factory.mktemp("excel")
    books = {"formulas": (book := openpyxl.Workbook())}
    for kind in IN_A_FORMULA:
        tree, cells = as_typed(kind, **limits_of(kind))
        formula_sheet(book, kind, to_excel(tree, "leaf"), {"x": cells + as_opened(kind)[1]})
    odd = grow(ODD_NAMES, ODD_LABELS)
    formula_sheet(book, "odd", to_excel(odd), dict(reversed(ODD_NAMES.items())))
    for kind in SHORTENED:
        tree, cells, _leaves = as_opened(kind)
        formula_sheet(book, f"all {kind}", to_excel(tree, "leaf"), {"x": [*cells, "NA", "5 or so"]})
    formula_sheet(book, "no heading", to_excel(odd), {"ab": [1]})
    for kind in IN_THE_WORKBOOK:
        tree, cells = as_typed(kind)
        books[kind] = cases_workbook(tree, [{"x": cell} for cell in cells])
    books["deep"] = cases_workbook(chain(100)[0], [{"x": 70}])
    books["odd"] = cases_workbook(odd, [dict(zip(ODD_NAMES, [2, 2, "q"], strict=True))])
    for name, book in books.items():
        book.save(folder / f"{name}.xlsx")
    (folder / "untouched.xlsx").write_bytes(to_xlsx(study.tree))
    command = [program, f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless"]
    command += ["--convert-to", "xlsx", "--outdir", "worked", *folder.glob("*.xlsx")]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    worked = {path.stem: CalamineWorkbook.from_path(path) for path in folder.glob("worked/*")}
    return lambda book, sheet: worked[book].get_sheet_by_name(sheet).to_python()


@pytest.mark.parametrize("kind", IN_A_FORMULA)
def test_the_formula_gives_what_predict_does(kind, worked):
    tree, cells = as_typed(kind, **limits_of(kind))
    found = [row[0] for row in worked("formulas", kind)[1:]]
    assert found == leaves_for(tree, cells) + as_opened(kind, **limits_of(kind))[2]


@pytest.mark.parametrize("kind", SHORTENED)
def test_a_larger_tree_s_formula_takes_typed_cells_and_guesses_at_no_text(kind, worked):
    tree, _cells, leaves = as_opened(kind)
    *found, unread = [row[0] for row in worked("formulas", f"all {kind}")[1:]]
    assert found == [*leaves, tree.apply({"x": [None]})[0]]
    assert unread == ""  # As the reader gives an error.


def test_headings_and_labels_are_only_text(worked):
    assert [row[0] for row in worked("formulas", "odd")[1:]] == ODD_LABELS
    assert worked("odd", "case 0")[3][1] == ODD_LABELS[-1]


def test_a_heading_that_is_absent_gives_no_answer(worked):
    assert worked("formulas", "no heading")[1][0] not in ODD_LABELS


@pytest.mark.parametrize("kind", IN_THE_WORKBOOK)
def test_a_typed_case_gets_what_predict_gives(kind, worked):
    tree, cells = as_typed(kind)
    for at, leaf in enumerate(leaves_for(tree, cells)):
        found = [row[1] for row in worked(kind, f"case {at}")[3:6]]
        decision = tree.decisions[leaf]
        assert found == [
            tree.classes[decision],
            pytest.approx(tree.probabilities[leaf, decision]),
            leaf,
        ]


def test_the_workbook_has_no_limit_on_depth(worked):
    tree = chain(100)[0]
    assert worked("deep", "case 0")[5][1] == tree.apply({"x": [70]})[0]
    with pytest.raises(ramita.RamitaError, match=r"does not fit in one Excel formula.*xlsx"):
        to_excel(tree)


def test_the_limits_are_excel_s():
    assert fits("=" + "N(" * 64 + '"((("' + ")" * 64)
    assert not fits("=" + "N(" * 65 + "1" + ")" * 65)
    assert not fits("=" + "1+" * 4096 + "1")


def test_too_many_labels_for_a_formula_are_refused():
    tree = grow({"x": [f"a long name for shop {at}" for at in range(900)]}, [0, 1] * 450)
    with pytest.raises(ramita.RamitaError, match="more values of “x”"):
        to_xlsx(tree)


def test_the_workbook_has_the_segments_the_figures_and_the_provenance(worked, study):
    tree = study.tree
    assert (
        worked("untouched", "Case")[5][1] == tree.apply({c.name: [None] for c in tree.columns})[0]
    )
    rows = worked("untouched", "Segments")[5:]
    expected = [
        (s.leaf, s.rule, pytest.approx(s.rate.value)) for s in ramita.explain.segments(tree)
    ]
    assert [(row[0], row[1], row[5]) for row in rows] == expected
    figures = {row[0]: row[1] for row in worked("untouched", "Figures")}
    assert figures["accuracy"] == pytest.approx(tree.record.held_out["accuracy"][0])
    assert ["SHA-256", tree.provenance.sha256] in worked("untouched", "Provenance")
    assert to_xlsx(tree) == to_xlsx(tree)


def test_spanish_has_its_own_names_and_marks():
    formula = to_excel(grow({"peso": [1, 2]}, ["1.5, o menos", "más"]), lang="es")
    cell = 'DESREF($A$1;FILA()-1;COINCIDIR("peso";$1:$1;0)-1)'
    choice = f'SI(SI.ERROR(VALOR({cell}&"")<=1,5;VERDADERO);"1.5, o menos";"más")'
    assert formula == f'=SI(COINCIDIR("peso";$1:$1;0);{choice})\n'


@pytest.mark.parametrize("kind", ["spellings", "euros", "month names"])
def test_no_english_is_left_in_a_spanish_formula(kind):
    tree = case(kind, **limits_of(kind))[1]
    english, spanish = (re.sub('"[^"]*"', "", to_excel(tree, lang=lang)) for lang in ("en", "es"))
    assert set(re.findall("[A-Z]{2,}", english)).isdisjoint(re.findall("[A-Z]{2,}", spanish))
    assert spanish.count(";") == english.count(",")
