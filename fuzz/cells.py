"""Cell typing, and the search for the header and the footer that leads to it."""

import io

import atheris
import numpy as np

with atheris.instrument_imports(include=["ramita"]):
    import ramita.read.formats
    from fuzz.harness import run
    from ramita.table import ColumnSpec, Reading

OPTIONS = [
    {},
    {"numeric": [0]},
    {"date": [0], "day_first": False},
    {"categorical": [0], "decimal": ","},
    {"header_row": 0, "missing": ["-999", "x"]},
    {"specs": [ColumnSpec("a", "date"), ColumnSpec("b", "categorical", (1, 2))]},
    {"specs": [ColumnSpec("a", "numeric"), ColumnSpec("b", "categorical", ("Sí", "NA"))]},
    {
        "specs": [
            ColumnSpec(
                "a", "numeric", reading=Reading(units=("%", "kg"), decimal=",", missing=("-9",))
            )
        ]
    },
    {"specs": [ColumnSpec("a", "date", reading=Reading(day_first=False))]},
]
SEEDS = [
    "0Título\n\na;b;c\n1.234,5;Sí;31/01/2024\n−2 %;si ;1/2/24 1:05 pm\ns/d;NA;?\nTotal;;3\n",
    '1a,b\n"1,234.5",007\n€ 5,1e-3\n(7),<5\n\nSource: x\n',
    "2a\tb\n15 de enero de 2024\t2020-01-02T03:04:05.678Z\nJan 3rd, 2020\t2020-02\n",
    "0a;b;dob\n15:30;<5;1/2/44 3:00:00.5+01:00\n1 days 02:00:00;>1,5;13/2/55\n1h 5min;7;?\n",
    "0a,b\n3.1,07\n3.10,999\n3.1,05\n3.10,1\n3.1,2\n3.10,3\n3.1,4\n3.1,4\n3.1,4\n",
    "5a|b|fecha\n45000|1|20200131\n20200229|2.0|45001\n",
]
WORDS = ["sep=;\n", "\ufeff", "\xa0", " kg", "e308", "#N/A", "Total", "dic", "9" * 20, "0000", '""']
WORDS += ["\uff11", "\u0664", "%", "≤", ":00", "-999", " pm"]


def read(data: bytes) -> None:
    options = OPTIONS[(data[0] - ord("0")) % len(OPTIONS)] if data else {}
    table = ramita.read_table(io.BytesIO(data[1:]), **options)
    for column in table.columns:
        assert len(np.asarray(column)) == len(table)
    assert all(str(note) for note in table.notes)


if __name__ == "__main__":
    run(read, SEEDS, WORDS)
