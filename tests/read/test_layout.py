"""Finding the table among what people put round it."""

import pytest

from ramita import RamitaError
from tests.read.helpers import cells, codes, read

BODY = "x,1,2\ny,3,4\nx,5,7\n"
TABLE = {"a": ["x", "y", "x"], "b": [1, 3, 5], "c": [2, 4, 7]}


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("Report\nBy,Ana\n\na,b,c\n" + BODY, ["rows_above"]),
        ("Report,May,2024\na,b,c\n" + BODY, ["rows_above"]),
        ("who,size,size\na,b,c\n" + BODY, ["rows_above"]),
        ("a,b,c\n,cm,kg\n" + BODY, ["units_row"]),
        ("a,b,c\n" + BODY + "Total,9,13\n", ["rows_below"]),
        ("a,b,c\n" + BODY + "\nSource: INE, 2020\nAll rights reserved\n", ["rows_below"]),
        ("a,b,c\nx,1,2\na,b,c\ny,3,4\nx,5,7\n", ["repeated_header"]),
        (",a,b,c\n0,x,1,2\n7,y,3,4\n2,x,5,7\n", ["index_column"]),
        ("a,b,c\n1,x,1,2\n2,y,3,4\n3,x,5,7\n", ["index_column"]),
        ("a,b,c\n" + BODY.replace("\n", ",\n"), []),
        ("a,,b,c\nx,,1,2\n,,,\n \ny,,3,4\nx,,5,7\n", []),
        ('"a,b,c"\n"x,1,2"\n"y,3,4"\n"x,5,7"\n', ["rows_in_one_cell"]),
    ],
)
def test_what_surrounds_the_table_is_set_aside_with_a_note(text, notes):
    table = read(text)
    assert (cells(table), codes(table)) == (TABLE, notes)


@pytest.mark.parametrize(
    "last", ["Total,9,13\nx,1,1\nTotal,2,2", "Total Energies,1,2", "z,,", ",9,"]
)
def test_a_last_row_that_may_be_data_is_kept(last):
    assert len(read(f"a,b,c\n{BODY}{last}\n")) == 3 + len(last.splitlines())


def test_a_total_with_no_label():
    assert len(read("a,b\n" + "x,1\ny,2\n" * 3 + ",9\n")) == 6


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (BODY, ("column_1", "column_2", "column_3")),
        ("a,d\nc,d\na,b\nc,b\n", ("column_1", "column_2")),
        ("land,2019,2020\nx,5,3\ny,1,9\n", ("land", "2019", "2020")),
        ("0,1,2\n5.5,3,1\n1,9,0\n", ("0", "1", "2")),
        ("a,,,y\n5,2,3,u\n4,5,7,v\n7,8,1,u\n", ("a", "column_2", "column_3", "y")),
        ("a,a,\n1,2,3\n", ("a", "a_2", "column_3")),
        ("name,colour\nAna,red\nLuis,blue\n", ("name", "colour")),
        ("peso, kg;talla, m\n70,5;1,8\n60,1;1,6\n", ("peso, kg", "talla, m")),
        ("peso\n70,5\n60,1\n", ("peso",)),
        ("a,b\n", ("a", "b")),
    ],
)
def test_names(text, names):
    assert read(text).names == names


def test_the_header_row_can_be_told():
    assert read("1,2\n\n3,4\n5,6\n", header_row=3).names == ("3", "4")
    assert len(read("a,b\n1,2\n", header_row=0)) == 2


def test_a_column_with_no_name_may_start_far_down():
    assert cells(read("a,b,\n" + "1,2,\n" * 300 + "1,2,late\n"))["column_3"][-1] == "late"


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("x,1,5,2\n" + BODY, "line 2: there are 4 cells, and should be 3"),
        (BODY + "y,1\n" + BODY, "line 5: there are 2 cells, and should be 3"),
        (BODY + "y,1\n", "line 5: there are 2 cells"),
        (BODY + "y\n", "line 5: there is 1 cell"),
        (BODY.replace("\n", ",5\n"), "line 2: there are 4 cells"),
        (BODY * 100 + "y,1,2,3\n", "line 302: there are 4 cells"),
    ],
)
def test_a_ragged_row_is_named_by_its_line(rows, message):
    with pytest.raises(RamitaError, match=message):
        read("a,b,c\n" + rows)


def test_a_total_labelled_in_a_later_column():
    assert len(read("a,y\n1,u\n2,v\n3,Total\n")) == 2
    assert len(read("a,y\n1,u\n2,v\n9,Total\n")) == 3


def test_an_unknown_separator_is_pointed_out():
    assert codes(read("a:b\nx:1\n")) == ["one_column"]
    assert read("a:b\nx:1\n", separator=":").names == ("a", "b")


def test_a_comment_with_a_separator_is_no_header():
    assert cells(read("# survey\n# by town, yearly\na,b\n1,2\n3,4\n")) == {"a": [1, 3], "b": [2, 4]}


SLEEP = [(20 + at, "AB"[at % 2], ["No", "Yes", "Yes"][at % 3]) for at in range(12)]
SLEEP_TABLE = dict(zip(["age", "ward", "rested"], map(list, zip(*SLEEP, strict=True)), strict=True))


def lines(form, top):
    return top + "".join(form.format(*row, at=3 * at + 2) + "\n" for at, row in enumerate(SLEEP))


@pytest.mark.parametrize(
    "text",
    [
        lines("{} {} {}", "age ward rested\n"),
        lines("  {:6}   {:4}{}  ", "     age   ward  rested\n"),
        lines('{}   {}\t"{}"', "age   ward\trested\n"),
        lines('"{at}" {} "{}" "{}"', '"age" "ward" "rested"\n'),
        lines('"{at}"\t{}\t"{}"\t"{}"', '"age"\t"ward"\t"rested"\n'),
        lines("{} {} {}", "# age ward rested\n"),
        lines("{},0 {} {}", "age ward rested\n"),
        lines("{},{},{}", 'age,ward,rested\nAge?,Ward?,Rested?\n"{""ImportId"":""Q1""}",x,y\n'),
        lines("{},{},{}", "age,ward,rested\nHow old are you?,Your ward,Do you feel rested?\n"),
        lines("{},{},{}", "age,ward,rested\nOpen-Ended Response,Response,Response\n"),
        lines("{}\t{}\t{}", "age\tward\trested\ncontinuous\tdiscrete\tdiscrete\n\t\tclass\n"),
        lines("{}\t{}\t{}", "age\tward\trested\nc\tA B\td\n\tmeta\n"),
        lines("{}\t{}\t{}", "age\tward\trested\nc\td\td\n\n"),
    ],
)
def test_as_other_programs_write_a_table(text):
    assert cells(read(text)) == SLEEP_TABLE


def test_two_spaces_may_have_an_empty_cell_between_them():
    assert cells(read("a b c\n1  3\n4 5 6\n"))["b"] == [None, 5]


@pytest.mark.parametrize(
    "text", ["name\nAna Ruiz\nLuis Gil\n", "full name\nAna Ruiz\nLuis de Gil\n", "a b,c\n1 2,3\n"]
)
def test_spaces_inside_cells_separate_nothing(text):
    assert read(text).names == tuple(text.split("\n")[0].split(","))


def test_names_that_come_again_in_a_table_of_words():
    table = read("sky;wind;go\n" + "sun;low;out\nrain;high;in\n" * 3 + "sky;wind;go\nsun;low;?\n")
    assert (table.names, len(table)) == (("sky", "wind", "go"), 7)


PEOPLE = "".join(
    f"P{at} X,p{at}@x.org,{['cook', 'nurse'][at % 2]},{'ab'[at % 2]}\n" for at in range(9)
)


@pytest.mark.parametrize(
    ("first", "rows"),
    [
        ("Ann Lee,ann@x.org,pilot,c", 10),
        ("Ann Lee,,cook,a", 10),
        ("Q9 Z,,pilot,a", 10),
        ("Full Name,mail,job,group", 9),
        ("name,mail,job,group", 9),
        ("name,mail,cook,group", 9),
    ],
)
def test_a_person_is_no_header(first, rows):
    assert len(read(f"{first}\n{PEOPLE}")) == rows


@pytest.mark.parametrize(
    "last", ["Total Fitness,1,0,", "Total,no,maybe,", "Note: late,0,0,", "Average,1,1,"]
)
def test_a_row_with_its_labels_is_data(last):
    text = "who,y,guess,note\n" + "Ann,1,0,a\nBo,0,1,b\n" * 2
    assert len(read(text + last, categorical=["y", "guess"])) == 5
    assert len(read(text + "Total,2,2,", categorical=["y", "guess"])) == 4


@pytest.mark.parametrize("header", ["", "truth,guess\n"])
@pytest.mark.parametrize("kinds", ["ab", "abc", "abbbbb", "abcdbcd"])
def test_columns_that_go_hand_in_hand_lose_no_row(header, kinds):
    rows = "".join(f"{kind}x,{kind}y\n" for kind in kinds * 9)
    assert len(read(header + rows)) == 9 * len(kinds)


@pytest.mark.parametrize(("first", "others"), [("lion,puma", "cat,dog"), ("unsure,unsure", "0,1")])
def test_a_first_row_of_rare_labels_is_data(first, others):
    rows = f"{others}\n{others[::-1]}\n" * 9
    assert len(read(f"y,guess\n{first}\n{rows}", categorical=["y", "guess"])) == 19


@pytest.mark.parametrize(("last", "rows"), [("Total Fitness,90,,1", 9), ("Total sales,28,,4", 8)])
def test_a_firm_called_total_has_a_class_like_the_others(last, rows):
    body = "".join(f"F{at},{at},n{at},{at % 2}\n" for at in range(8))
    assert len(read(f"firm,x,note,y\n{body}{last}\n")) == rows
