"""What each way of writing a cell is read as."""

import pickle

import pytest

from ramita import RamitaError
from ramita.table.text import Cells, Hints, TextColumn, convert, decide
from tests.read.helpers import cells, codes, column, read


@pytest.mark.parametrize(
    ("texts", "values"),
    [
        (["3,14", "1.234,56", "1.234"], [3.14, 1234.56, 1234]),
        (["1,234.56", "1,234", "12,34,567"], [1234.56, 1234, 1234567]),
        (["1 234", "1\u202f234,5", "1'000"], [1234, 1234.5, 1000]),
        (["12 %", "7%", "€ 5", "-$3.5", "4 EUR"], [12, 7, 5, -3.5, 4]),
        (["1e-3", "2,5E+2", "−4", "(7)", "8-", "+.5"], [0.001, 250, -4, -7, -8, 0.5]),
        (["0,123", "1,234"], [0.123, 1.234]),
        (["1,234", "950", "12,500", "3,001", "7"], [1234, 950, 12500, 3001, 7]),
        (["5 kg", "7 kg", "9,5 kg"], [5, 7, 9.5]),
        (["1", "-", "s/d", " ", "#N/D", "none"], [1, None, None, None, None, None]),
        (["\uff11\uff12", "\uff0d\uff13\uff0e5", "\u0664\u0665", "6"], [12, -3.5, 45, 6]),
        (["\uff12\uff10\uff12\uff14/1/\uff13\uff11"], ["2024-01-31"]),
        (["A\uff11", "B"], ["A\uff11", "B"]),
        (["5kg", "7 Kg", "9,5 KG."], [5, 7, 9.5]),
        (["1 año", "30 años", "41 Años"], [1, 30, 41]),
        (["1 mes", "3 meses", "4 meses"], [1, 3, 4]),
        (["1 mW", "2 MW", "3 MW"], ["1 mW", "2 MW", "3 MW"]),
        (["1st", "21st", "31st"], ["1st", "21st", "31st"]),
        (["$ -", "$ 1,200.00", "$ (30.00)", " -   $", "(2) $"], [0, 1200, -30, 0, -2]),
        (["12\u200e", "\u202a14\u202c"], [12, 14]),
        (["007", "12"], ["007", "12"]),
        (["12345678901234567", "1"], ["12345678901234567", "1"]),
        (["5 kg", "300 g", "2 kg"], ["5 kg", "300 g", "2 kg"]),
        (["0", "1", "2", "3+"] * 2, ["0", "1", "2", "3+"] * 2),
        (["None", "Basic", "NA", "-", "Na"], ["None", "Basic", None, "-", "Na"]),
        (["ES", "NA", "FR", ""], ["ES", "NA", "FR", None]),
        (["male", "\uff4d\uff41le", "male"], ["male"] * 3),
        (["SI", "NA", "NO"], ["SI", None, "NO"]),
        (["Sí", "si", "SI ", "Si\u0301", "año", "ano"], ["Sí"] * 4 + ["año", "ano"]),
        (["2024-01-31T10:20:30.5Z", "2024/2/1"], ["2024-01-31 10:20:30.500000", "2024-02-01"]),
        (["31/01/2024", "1/2/24 1:05 p. m."], ["2024-01-31", "2024-02-01 13:05:00"]),
        (["1/31/2024", "1/2/2024 12:00 AM"], ["2024-01-31", "2024-01-02"]),
        (["lunes, 15 de enero de 2024", "3-dic.-99"], ["2024-01-15", "1999-12-03"]),
        (["March 3rd, 2020", "ago-21", "2020-02"], ["2020-03-03", "2021-08-01", "2020-02-01"]),
        (
            ["<5", "12,5", ">100", "40", "≤ 7", "<0,01", "3"],
            [4.999, 12.5, 100.001, 40, 7, 0.00999, 3],
        ),
        (["<30", ">30", "NO"], ["<30", ">30", "NO"]),
        (["0", "1", "2", ">2"] * 2, ["0", "1", "2", ">2"] * 2),
        (["09:04", "3:05 p. m.", "12:00 AM", "0:00:01.5"], [32640, 54300, 0, 1.5]),
        (["30:15:00", "-0:01:00", "1 days 01:00:00", "1h 30min"], [108900, -60, 90000, 5400]),
        (["59:30", "1:02:10", "45:10.5"], [3570, 3730, 2710.5]),
        (["1:16", "1:64", "1:128"], ["1:16", "1:64", "1:128"]),
        (["2024-03-01T15:00Z", "2024-03-01 09:00:00-06:00"], ["2024-03-01 15:00:00"] * 2),
        (["2024-03-01T20:30:00.250000+0530"], ["2024-03-01 15:00:00.250000"]),
        (["21/06/58", "14/02/36", "13/01/44"], ["1958-06-21", "1936-02-14", "1944-01-13"]),
        (["21/06/24", "14/02/36"], ["2024-06-21", "2036-02-14"]),
        (["07", "20", "05", "11", "00", "12"], [7, 20, 5, 11, 0, 12]),
        (["01", "02", "03"], ["01", "02", "03"]),
        (["3.1", "3.10", "3.9"] * 2, ["3.1", "3.10", "3.9"] * 2),
        (["2.5", "2.50", "3.10"] * 2, [2.5, 2.5, 3.1] * 2),
        ([*range(20, 28), 999, "999.0", 998, 99], [*range(20, 28), None, None, None, None]),
        ([*range(20, 90, 5), 99, 999], [*range(20, 90, 5), 99, None]),
        ([*range(0, 900, 100), -99, 999], [*range(0, 900, 100), None, 999]),
        ([*range(130, 560, 30), *[999] * 3], [*range(130, 560, 30), *[None] * 3]),
        ([149, 199, 249, 299, 999] * 3, [149, 199, 249, 299, 999] * 3),
        ([5, 6, 7, 8, "<5"] * 3, [5, 6, 7, 8, 4.999] * 3),
        (["9h30", "14h05"], [34200, 50700]),
        (["45.678", "12.345", "99.001", "3.125", "100"], [45.678, 12.345, 99.001, 3.125, 100]),
        (["AA", "Aa", "AA", "aa"], ["AA", "Aa", "AA", "aa"]),
        (["AB", "ab", "hid", "hId", "Lima", "LIMA"], ["AB", "ab", "hid", "hId", "LIMA", "LIMA"]),
        (["M", "m", "F", "f"], ["M", "M", "F", "F"]),
        (["NY"] * 10 + ["ny", "CA"], ["NY"] * 11 + ["CA"]),
        (["NA", "EMEA", "LatAm"], ["NA", "EMEA", "LatAm"]),
        (["NA", "DEAD", "ALIVE"], [None, "DEAD", "ALIVE"]),
        (["2010-11", "2015-16", "2016-17"], ["2010-11", "2015-16", "2016-17"]),
    ],
)
def test_cells(texts, values):
    assert cells(column(*texts))["x"] == values


def test_strays_are_missing_and_named():
    table = column(*range(100, 130), "inf", "pendiente")
    assert cells(table)["x"][-3:] == [129, None, None]
    assert "“inf” in row 32 and “pendiente” in row 33" in str(table.notes[0])


def test_an_impossible_day_is_missing_and_named():
    table = column("2023-02-28", "2023-02-29", "2024-02-29", "2024-03-01")
    assert cells(table)["x"][1] is None
    assert "“2023-02-29” in row 3" in str(table.notes[0])


@pytest.mark.parametrize(
    ("texts", "separator", "flag", "options", "first"),
    [
        (["1,234", "2,500"], "\t", "--decimal", {"decimal": "."}, 1234),
        (["1.234", "2.500"], ";", "--decimal", {"decimal": "."}, 1.234),
        (["2.262", "950", "1.040", "80", "2.000"], ",", "--decimal", {"decimal": ","}, 2262),
        (["03/04/2024"], ",", "--day-first", {"day_first": False}, "2024-03-04"),
        (["31/01/2024", "01/31/2024"], ";", "--day-first", {"day_first": True}, "2024-01-31"),
    ],
)
def test_what_is_ambiguous_names_its_flag(texts, separator, flag, options, first):
    with pytest.raises(RamitaError, match=f"“x”, “{texts[0]}” in row 2.*{flag}"):
        column(*texts, separator=separator)
    assert cells(column(*texts, separator=separator, **options))["x"][0] == first
    assert cells(column(*texts, separator=separator, unused=["x"]))["x"] == texts


def test_other_columns_are_evidence():
    table = read("a|b|c|d\n1.234|0,5|03/04/2024|12/31/2024\n")
    assert cells(table) == {"a": [1234], "b": [0.5], "c": ["2024-03-04"], "d": ["2024-12-31"]}
    assert codes(table) == ["decimal_assumed", "date_order_assumed"]


def test_times_and_bounds_are_data_and_no_names():
    assert len(read("".join(f"{hour}:30,<5,ward {hour % 2}\n" for hour in range(8, 20)))) == 12


def test_numbers_are_dates_only_under_a_name_that_says_so():
    table = read("fecha alta,StartDate,income\n20240131,45322,45322\n")
    assert list(cells(table).values()) == [["2024-01-31"], ["2024-01-31"], [45322]]


@pytest.mark.parametrize(
    ("texts", "options", "values"),
    [
        (["1", "2.0"], {"categorical": "X"}, [1, 2]),
        (["007", "x"], {"numeric": [0]}, [7, None]),
        (["45322"], {"date": "x"}, ["2024-01-31"]),
        (["-999", "-999.0", "999"], {"missing": -999}, [None, None, 999]),
        (["NA", "b", "c9"], {"missing": "c9"}, ["NA", "b", None]),
        (["Lima", "LIMA"], {"exact_labels": True}, ["Lima", "LIMA"]),
        (["0", "0.0", "NA", "5"], {"missing": {"X": [0]}}, [None, None, None, 5]),
        (["0", "5"], {"missing": "x=0"}, [None, 5]),
        (["0", "5"], {"missing": {"id": 0}}, [0, 5]),
        (["3.10", "3.9"], {"categorical": "x"}, ["3.10", "3.9"]),
        ([*range(20, 28), 999], {"numeric": "x"}, [*range(20, 28), 999]),
    ],
)
def test_flags_override(texts, options, values):
    assert cells(column(*texts, **options))["x"] == values


def test_one_decision_serves_other_cells():
    [(spelling, _notes)] = decide([TextColumn("x", Cells.of(["1,5"]), [1])], Hints())
    copy = pickle.loads(pickle.dumps(spelling))
    assert convert("x", Cells.of(["1.234", "7"]), copy).values.tolist() == [1234, 7]


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["male", "female", "Male."], ["similar_labels"]),
        (["A", "A+", "A-", "etc."], []),
        (["0", "1", "None", "2"], ["missing_or_zero"]),
        (["1", "#NAME?", "#DIV/0!", "#N/A"], ["error_cells"]),
        (["A", "a", "B"], ["similar_labels"]),
        (["AA", "Aa", "aa"], []),
        (["3", "<1", "8", "5"], ["bounds"]),
        ([*map(str, range(20, 30)), "999"], ["far_nines"]),
        (["9.125", "1.234", "12.500", "8", "2.000"], []),
        (["12%", "0.13", "14%"], ["unit_dropped", "mixed_percentages"]),
        ([f"{size} {unit}" for size in range(9) for unit in ("kg", "g")], ["mixed_column"]),
        (["12%", "0", "14%"], ["unit_dropped"]),
        ([*map(str, range(100, 120)), *(f"{code} 175" for code in "ABCDEFG")], []),
        ([*map(str, range(100, 120)), *(f"175 or {word}" for word in "ABCDEFG")], ["mixed_column"]),
    ],
)
def test_what_gets_a_note(texts, expected):
    assert codes(column(*texts)) == expected


def test_labels_that_start_alike_are_sorted_and_kept_apart():
    texts = ["abcdefgh2", "abcdefgh10", "abcdefgh", "ñ", "abc", "abcdefgh2 ", "z"]
    assert column(*texts)["x"].categories == tuple(sorted({text.strip() for text in texts}))
