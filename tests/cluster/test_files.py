"""Many files as one table: typed once, and named when one is at fault."""

from itertools import product

import numpy as np
import pandas as pd
import pytest

import ramita
from ramita import RamitaError, read_table
from ramita.read import ReadOptions
from ramita.read.parts.delimited import text_pieces
from ramita.read.parts.folders import files_of, listing_of
from ramita.read.parts.text_sketch import merged_text_sketches, text_sketch_of
from ramita.table.text import Cells
from tests.cluster.tables import TEXTBOOK, assert_same_tree, mixed_table, write_parts

STUMP = {**TEXTBOOK, "max_depth": 1}


def test_a_column_is_typed_once_for_all_files(learn, tmp_path):
    """Alone, the first file would have numbers for codes, and doubtful amounts and dates."""
    first = [f"{n % 3};1.{n:03};0{n % 9 + 1}/02/2024;;Sí" for n in range(100, 140)]
    second = [f"{'ABC'[n % 3]};{n},5;25/03/2024;{n % 2};no" for n in range(60)] + ["A;1;;;si"]
    header = "code;amount;day;late;y"
    for name, lines in ("a", first), ("b", second), ("../whole", first + second):
        (tmp_path / "parts").mkdir(exist_ok=True)
        (tmp_path / "parts" / f"{name}.csv").write_text("\n".join([header, *lines]), "cp1252")
    (tmp_path / "parts" / "empty.csv").touch()
    tree = learn(tmp_path / "parts", ignore=["code", "day", "late"], **STUMP).tree
    assert tree.classes == ("Sí", "no")
    assert tree.shape.threshold[0] == (59.5 + 1100) / 2
    whole = read_table(tmp_path / "whole.csv").drop("y")
    assert learn(tmp_path / "parts", **STUMP).tree.columns == tuple(c.spec for c in whole.columns)


def test_a_tree_remembers_how_its_columns_were_written(learn, tmp_path):
    lines = [f"{n},5 kg;{'ab'[n > 20]}\n" for n in range(60)]
    for name, part in ("a", lines[:30]), ("b", lines[30:]):
        (tmp_path / f"{name}.csv").write_text("".join(["weight;y\n", *part]))
    reading = learn(tmp_path, **STUMP).tree.columns[0].reading
    assert (reading.units, reading.decimal) == (("kg",), ",")


def test_columns_may_come_in_any_order_and_be_empty_in_some_files(learn, tmp_path):
    table = mixed_table(300)
    table[:100].assign(x=None, town=np.nan).to_parquet(tmp_path / "a.parquet")
    table[100:][table.columns[::-1]].to_parquet(tmp_path / "b.parquet")
    kinds = {column.name: column.kind for column in learn(tmp_path, **STUMP).tree.columns}
    assert (kinds["x"], kinds["town"], kinds["day"]) == ("numeric", "categorical", "date")


@pytest.mark.parametrize("suffix", [".parquet", ".csv"])
@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda part: part.drop(columns="few"), "same columns.*“few”"),
        (lambda part: part.assign(extra=1), "same columns.*“extra”"),
        (lambda part: part.assign(x="high"), "“x”.*text"),
    ],
)
def test_a_file_that_disagrees_is_named(learn, tmp_path, suffix, spoil, message):
    table = mixed_table(300)
    write_parts(spoil(table[:40]), write_parts(table, tmp_path, suffix=suffix), (), suffix)
    with pytest.raises(RamitaError, match=message) as caught:
        learn(tmp_path, **STUMP)
    assert f"part0{suffix}" in str(caught.value)


@pytest.mark.parametrize(
    ("suffix", "spoil"),
    [
        (".parquet", lambda data: data[:-20]),
        (".parquet", lambda data: data[:4] + bytes(500) + data[504:]),
        (".parquet", lambda data: b""),
        (".csv", lambda data: data + b'1,2,"3'),
    ],
)
def test_a_damaged_file_is_named(learn, tmp_path, suffix, spoil):
    path = write_parts(mixed_table(300), tmp_path, suffix=suffix) / f"part2{suffix}"
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(RamitaError, match=path.name):
        learn(tmp_path, **STUMP)


def test_a_large_text_file_is_cut_only_between_rows(tmp_path):
    notes = [f'line one\nline "two", {n}' if n % 3 else "plain" for n in range(400)]
    path = tmp_path / "big.csv"
    pd.DataFrame({"note": notes, "n": range(400)}).to_csv(path, index=False)
    pieces = text_pieces(path, path.name, ReadOptions(), False, 500)
    parts = [part for piece in pieces for part in piece.parts(ReadOptions(), None)]
    assert len(parts) > 10
    assert [p.cells["note"].text(at) for p in parts for at in range(len(p.rows))] == notes

    last_line = path.read_bytes().count(b"\n") + 1
    path.write_bytes(path.read_bytes() + b"a,1,2\nb,3\n")
    with pytest.raises(RamitaError, match=f"big.csv, line {last_line}:"):
        list(text_pieces(path, path.name, ReadOptions(), False, 500)[-1].parts(ReadOptions(), None))


def test_a_folder_gives_its_tables_in_natural_order(tmp_path):
    (tmp_path / "sub").mkdir()
    for name in "p10.csv", "p2.csv", "sub/p1.csv", "_SUCCESS", ".p2.csv.crc", "model.json":
        (tmp_path / name).touch()
    assert [path.name for path in files_of(tmp_path)] == ["p2.csv", "p10.csv", "p1.csv"]
    with pytest.raises(RamitaError, match="There is no file"):
        files_of(tmp_path / "*.parquet")


def touch(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()


def test_drafts_are_skipped_and_parts_are_read_or_named(tmp_path):
    touch(tmp_path, "a/p.parquet", "_temporary/0/p.parquet", "a/000000_0", "part-00001", "README")
    assert files_of(tmp_path / "**/*.parquet") == [tmp_path / "a/p.parquet"]
    assert len(files_of(tmp_path / "_temp*/*/*.parquet")) == 1
    listing = listing_of(tmp_path)
    assert [file.name for file in listing.files] == ["a/000000_0", "a/p.parquet", "part-00001"]
    assert "README" in listing.notes[0].message


@pytest.mark.parametrize("log", ["_delta_log/0.json", ".hoodie/x", "metadata/v1.metadata.json"])
@pytest.mark.parametrize("given", ["", "day=1", "**/*.parquet"])
def test_a_table_that_keeps_its_deleted_rows_is_refused(tmp_path, log, given):
    touch(tmp_path, log, "day=1/p.parquet")
    with pytest.raises(RamitaError, match="rows that were deleted"):
        files_of(tmp_path / given)


@pytest.mark.parametrize("suffix", [".parquet", ".csv"])
def test_the_keys_of_folders_are_columns(learn, run, tmp_path, suffix):
    for region, year in product(["n", "s%2Fe", "__HIVE_DEFAULT_PARTITION__"], [999, 2024]):
        folder = tmp_path / "t" / f"region={region}" / f"year={year}"
        folder.mkdir(parents=True)
        rows = pd.DataFrame({"x": [1, 2] * 5, "y": "ab"[region == "n" and year == 2024]})
        write_parts(rows, folder, (), suffix)
    tree = learn(tmp_path / "t", **TEXTBOOK, categorical=["region"]).tree
    assert [(c.name, c.kind, c.categories) for c in tree.used_columns] == [
        ("region", "categorical", ("n", "s/e")),
        ("year", "numeric", ()),
    ]
    tree.save(tmp_path / "model.json")
    lines = run("predict", tmp_path / "model.json", tmp_path / "t/region=n")[1].splitlines()
    assert (len(lines), lines[-1].split(",")[:5]) == (21, ["2", "b", "n", "2024", "b"])


def test_an_inch_mark_does_not_move_a_cut_into_a_quoted_cell(tmp_path):
    path, rows = tmp_path / "big.csv", ['5" pipe,1', '"two\nlines",2'] * 200
    path.write_text("\n".join(["item,n", *rows]))
    pieces = text_pieces(path, path.name, ReadOptions(), False, 97)
    parts = [part for piece in pieces for part in piece.parts(ReadOptions(), None)]
    items = [part.cells["item"].text(at) for part in parts for at in range(len(part.rows))]
    assert items == ['5" pipe', "two\nlines"] * 200


def test_far_dates_and_long_codes_are_kept_whole(learn, run, tmp_path):
    shops = 2**60 + np.arange(40) % 2
    until = np.array(["2020-01-01", "9999-12-31"], "M8[us]")[np.arange(40) // 20]
    table = pd.DataFrame(
        {"shop": shops, "until": until, "y": shops % 2 + 2 * (np.arange(40) // 20)}
    )
    parts = write_parts(table, tmp_path / "t", use_deprecated_int96_timestamps=True)
    tree = learn(parts, **TEXTBOOK, categorical=["shop"]).tree
    assert tree.columns[0].categories == (2**60, 2**60 + 1)
    tree.save(tmp_path / "model.json")
    last = run("predict", tmp_path / "model.json", parts)[1].splitlines()[-1]
    assert last.split(",")[:4] == [str(2**60 + 1), "9999-12-31", "3", "3"]


def test_readings_are_those_of_one_machine(learn, tmp_path, monkeypatch):
    monkeypatch.setattr("ramita.cluster.table.BYTES_IN_A_PIECE", 700)
    rng, rows = np.random.default_rng(0), 300
    table = pd.DataFrame(
        {
            "age ": np.append(rng.integers(18, 105, rows - 2), [999, 999]),
            "level": [*rng.integers(5, 100, rows - 3), "<5", ">100", "n/d"],
            "smokes": ["TRUE"] * 150 + ["FALSE"] * 149 + ["?"],
            "town": rng.choice(["León", "león ", "Soria"], rows, p=[0.5, 0.1, 0.4]),
            "at": [f"{hour}:{minute:02}" for hour, minute in rng.integers(0, 24, (rows, 2))],
            "dose": rng.integers(0, 9, rows),
            "y": rng.choice(["a", "b"], rows),
        }
    )
    table.to_csv(path := tmp_path / "t.csv", index=False)
    options = {**STUMP, "missing": {"dose": ["0"]}}
    found, expected = learn(path, **options).tree, ramita.learn(path, "y", folds=2, **options).tree
    assert_same_tree(found, expected)
    for column, alike in zip(found.columns, expected.columns, strict=True):
        assert column.reading == alike.reading
    assert found.columns[0].reading.markers == ("999",)


def test_only_the_end_of_a_file_can_be_a_total(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("item,n,m\n" + "".join(f"a,1,2\nTotal {n},5,\n" for n in range(50)))
    pieces = text_pieces(path, path.name, ReadOptions(), False, 100)
    parts = [part for piece in pieces for part in piece.parts(ReadOptions(), None)]
    assert sum(len(part.rows) for part in parts) == len(read_table(path))


@pytest.mark.parametrize("seed", range(3))
def test_a_text_sketch_does_not_depend_on_the_parts(seed):
    rng = np.random.default_rng(seed)
    texts = [f"{n:.{n % 2}f}" for n in rng.integers(0, 4000, 5000)] + ["", "n/a", "9999"]
    cells, rows = Cells.of(texts), np.arange(len(texts))
    parts = np.split(rows, np.sort(rng.choice(rows, 4)))
    merged = merged_text_sketches([text_sketch_of(cells.take(at), "", at) for at in parts])
    assert merged.cells.tolist() == text_sketch_of(cells, "", rows).cells.tolist()
    assert all(texts.count(texts[row]) == count for *_, count, _file, row in merged.cells[::20])
    assert len(texts) - 1 in merged.cells["row"]
