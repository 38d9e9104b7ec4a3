"""Running an export on rows, given as lists by column."""

from contextlib import suppress
from datetime import datetime

import numpy as np
import onnx
import onnxruntime
import pyarrow

from ramita.export import to_onnx, to_python, to_sql
from tests.explain.samples import as_dicts

_SQL_TYPES = {
    str: "TEXT",
    float: "DOUBLE PRECISION",
    int: "BIGINT",
    bool: "BOOLEAN",
    datetime: "TIMESTAMP",
}


def python_module(tree, **options):
    module = {}
    exec(to_python(tree, **options), module)
    return module


def run_python(tree, rows, **options):
    predict = python_module(tree, **options)["predict"]
    return [predict(row) for row in as_dicts(rows)]


def load_rows(database, dialect, rows, types=None):
    """Fill the table `t`. The values go as parameters, so that they share no code with exports."""
    quote = "`" if dialect == "mysql" else '"'
    names = [quote + name.replace(quote, quote * 2) + quote for name in rows]
    kinds = [next(type(cell) for cell in cells if cell is not None) for cells in rows.values()]
    by_kind = _SQL_TYPES | ({datetime: "DATETIME(6)"} if dialect == "mysql" else {})
    columns = map(" ".join, zip(names, types or map(by_kind.get, kinds), strict=True))
    database.execute("DROP TABLE IF EXISTS t")
    database.execute(f"CREATE TABLE t (position_ INTEGER, {', '.join(columns)})")
    size = len(next(iter(rows.values())))
    if dialect == "duckdb":  # Its parameters would make NULL of a NaN.
        given = pyarrow.table([list(range(size)), *rows.values()], ["position_", *rows])
        database.from_arrow(given).insert_into("t")
        return
    cells = [cell for at, row in enumerate(as_dicts(rows)) for cell in (at, *row.values())]
    if dialect == "sqlite":
        cells = [cell.isoformat() if isinstance(cell, datetime) else cell for cell in cells]
    if dialect == "mysql":  # It has no NaN.
        cells = [cell if cell == cell else None for cell in cells]
    marks = ", ".join(["?" if dialect == "sqlite" else "%s"] * (len(rows) + 1))
    database.execute(f"INSERT INTO t VALUES {', '.join([f'({marks})'] * size)}", cells)


def run_sql(database, dialect, tree, **options):
    query = f"SELECT {to_sql(tree, dialect, **options)} FROM t ORDER BY position_"
    return [row[0] for row in database.execute(query).fetchall()]


def run_onnx(tree, rows, **options):
    """The model's outputs, in order."""
    model = to_onnx(tree, **options)
    onnx.checker.check_model(model, full_check=True)
    settings = onnxruntime.SessionOptions()
    settings.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model, settings, providers=["CPUExecutionProvider"])
    inputs = {port.name: _vector(rows[port.name], port.type) for port in session.get_inputs()}
    return [output.tolist() for output in session.run(None, inputs)]


def _vector(cells, kind):
    if kind == "tensor(string)":
        return np.array(["" if cell is None else str(cell) for cell in cells], dtype=object)
    epoch = datetime(1970, 1, 1)
    cells = [_typed(cell) if isinstance(cell, str) else cell for cell in cells]
    cells = [(c - epoch).total_seconds() if isinstance(c, datetime) else c for c in cells]
    return np.array(cells, dtype=np.float64)


def _typed(text):
    """What the manual asks of a program: an ISO date or a number as such, and a marker as NaN."""
    for kind in float, datetime.fromisoformat:
        with suppress(ValueError):
            return kind(text)
    return None
