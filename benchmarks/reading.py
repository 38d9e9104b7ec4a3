"""Reading 1,000,000 rows by 20 mixed columns, against `pandas.read_csv` told the right options.

The table has nine columns of decimals (one with gaps), four of whole numbers, six of labels and one
of dates. The Spanish form has semicolons, decimal commas, thousands points, dates day first, CRLF
and cp1252. Ramita is told nothing. Times are the best of a few runs from a warm disk cache; memory
is the rise in the resident peak, in a new process, after the imports.

A second table has other shapes: the clean table without its accents, which needs no decoding;
1,000,000 by 20 floats in full precision; 500 by 5,000 short decimals; and 200,000 rows of two
UUIDs, two names and a number. Ramita sorts and numbers such text only when it is first read, so
the last is also timed with that done, against `read_csv` and then `factorize(sort=True)`.
"""

import os
import tempfile
import uuid
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl

import ramita
from benchmarks.harness import peak_bytes, print_header, print_row, seconds

ROWS = 1_000_000
PANDAS_OPTIONS = {
    "clean": {"parse_dates": ["day"], "date_format": "%Y-%m-%d"},
    "Spanish Excel": {
        "sep": ";",
        "decimal": ",",
        "thousands": ".",
        "encoding": "cp1252",
        "parse_dates": ["day"],
        "date_format": "%d/%m/%Y",
    },
}
WORDS = ["Sí", "No", "Málaga", "León", "autónomo", "por cuenta ajena", "estudiante", "Cádiz"]
SYLLABLES = "ma ri a jo sé lu is an to ni o car men pe dro gar cí fer nán dez ló pez".split()  # noqa: SIM905


def make_table(rows: int) -> pl.DataFrame:
    random = np.random.default_rng(0)
    columns = {f"amount{at}": random.normal(0, 3**at, rows).round(2) for at in range(9)}
    columns["amount0"][random.random(rows) < 0.1] = np.nan
    columns |= {f"count{at}": random.integers(0, 10 ** (at + 1), rows) for at in range(4)}
    for at, count in enumerate([2, 4, 8, 8, 50, 1000]):
        labels = WORDS[:count] if count <= len(WORDS) else [f"zona {n}" for n in range(count)]
        columns[f"label{at}"] = pl.Series(labels).gather(random.integers(0, count, rows))
    columns["day"] = np.datetime64("2015-01-01") + random.integers(0, 3650, rows)
    return pl.DataFrame(columns).fill_nan(None)


def make_identifiers(rows: int) -> pl.DataFrame:
    random = np.random.default_rng(0)

    def words(syllables: int) -> pl.Series:
        parts = [
            pl.Series(SYLLABLES).gather(random.integers(0, len(SYLLABLES), rows))
            for _part in range(syllables)
        ]
        return sum(parts[1:], parts[0]).str.to_titlecase()

    columns = {
        f"id{at}": [str(uuid.UUID(bytes=random.bytes(16))) for _row in range(rows)]
        for at in range(2)
    }
    columns |= {f"name{at}": words(3) + " " + words(4) for at in range(2)}
    return pl.DataFrame({**columns, "amount": random.normal(size=rows).round(2)})


def write(table: pl.DataFrame, form: str, path: Path) -> Path:
    if form == "clean":
        table.write_csv(path)
    elif form == "ARFF":
        types = {pl.String: "string", pl.Date: "date yyyy-MM-dd"}
        header = [f"@attribute {n} {types.get(t, 'numeric')}\n" for n, t in table.schema.items()]
        quoted = table.with_columns(("'" + pl.col(pl.String) + "'").name.keep())
        data = quoted.write_csv(include_header=False, null_value="?")
        path.write_text(f"@relation benchmark\n{''.join(header)}@data\n{data}", encoding="utf-8")
    else:
        numbers = pl.selectors.numeric().cast(pl.String).str.replace(".", ",", literal=True)
        spanish = table.with_columns(numbers.str.replace(r"(\d)(\d{3})(,|$)", "$1.$2$3"))
        text = spanish.write_csv(separator=";", date_format="%d/%m/%Y", line_terminator="\r\n")
        path.write_bytes(text.encode("cp1252"))
    return path


def with_ramita(path: Path) -> Callable[[], object]:
    import charset_normalizer  # noqa: F401

    import ramita.read.formats

    return partial(ramita.read_table, path)


def with_pandas(path: Path, form: str) -> Callable[[], object]:
    return partial(pd.read_csv, path, **PANDAS_OPTIONS[form])


def check(path: Path, table: pl.DataFrame) -> None:
    for column in ramita.read_table(path).columns:
        assert column.kind != "categorical" or table[column.name].dtype == pl.String
        np.testing.assert_array_equal(np.asarray(column), table[column.name].to_numpy())


def read_and_number(path: Path) -> object:
    frame = pd.read_csv(path)
    return [frame[name].factorize(sort=True) for name in frame.select_dtypes(exclude="number")]


def compare_shapes(mixed: pl.DataFrame, path: Path) -> None:
    def race(shape: str, peer: Callable[[Path], object] = pd.read_csv) -> None:
        print_row(shape, f"{seconds(partial(peer, path)) / seconds(with_ramita(path)):.2f}×")

    random = np.random.default_rng(0)
    print_header("shape", "times faster than pandas")
    mixed.with_columns(pl.col(pl.String).str.replace_all("[^ -~]", "a")).write_csv(path)
    race("clean, with no accents", partial(pd.read_csv, **PANDAS_OPTIONS["clean"]))
    pl.DataFrame(random.normal(size=(ROWS, 20))).write_csv(path)
    race("full-precision floats")
    pl.DataFrame(random.normal(size=(500, 5_000)).round(3)).write_csv(path)
    race("500 × 5,000")
    make_identifiers(200_000).write_csv(path)
    race("UUIDs and names")
    ours = seconds(lambda: [column.values for column in ramita.read_table(path).columns])
    theirs = seconds(partial(read_and_number, path))
    print_row("UUIDs and names, numbered by both", f"{theirs / ours:.2f}×")


def main() -> None:
    table = make_table(ROWS)
    print_header(
        "form", "times faster than pandas", "peak memory against pandas", "time for 10× rows"
    )
    with tempfile.TemporaryDirectory() as folder:
        for form in (*PANDAS_OPTIONS, "ARFF"):
            large = write(table, form, Path(folder, "large"))
            small = write(table.head(ROWS // 10), form, Path(folder, "small"))
            check(small, table.head(ROWS // 10))
            os.sync()  # Or the system would still be writing the file while it is read.
            ours = seconds(with_ramita(large), budget=6)
            growth = f"{ours / seconds(with_ramita(small)):.1f}×"
            if form not in PANDAS_OPTIONS:
                print_row(form, "", "", growth)
                continue
            memory = peak_bytes(with_ramita, large) / peak_bytes(with_pandas, large, form)
            speed = seconds(with_pandas(large, form), budget=6) / ours
            print_row(form, f"{speed:.1f}×", f"{memory:.2f}×", growth)
        compare_shapes(table, Path(folder, "large"))


if __name__ == "__main__":
    main()
