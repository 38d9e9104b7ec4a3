"""A table at a glance: how it was read, and what each column holds."""

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from ramita.messages import Note
from ramita.table.column import Column, Kind, Label
from ramita.table.moments import iso_date, time_text
from ramita.table.source import Source
from ramita.table.table import Table

_COMMONEST = 4


@dataclass(frozen=True)
class ColumnSummary:
    name: str
    kind: Kind
    missing: int
    distinct: int
    values: tuple[Label, ...]
    """The commonest labels; of numbers and dates, all if they are as few, else the extremes."""


@dataclass(frozen=True)
class TableSummary:
    rows: int
    columns: tuple[ColumnSummary, ...]
    source: Source | None
    weighted: bool
    notes: tuple[Note, ...]

    def to_dict(self) -> dict[str, Any]:
        source = asdict(self.source) if self.source else {}
        return {
            "rows": self.rows,
            "columns": [asdict(column) for column in self.columns],
            "source": {key: value for key, value in source.items() if key != "name"},
            "weighted": self.weighted,
            "notes": [note.to_dict() for note in self.notes],
        }


def summarise(table: Table) -> TableSummary:
    columns = tuple(map(_summarise_column, table.columns))
    return TableSummary(len(table), columns, table.source, table.weights is not None, table.notes)


def _summarise_column(column: Column) -> ColumnSummary:
    present = column.values[~column.missing]
    distinct, counts = np.unique(present, return_counts=True)
    values: list[Label]
    if column.kind == "categorical":
        commonest = distinct[np.argsort(-counts, kind="stable")[:_COMMONEST]]
        values = [column.categories[code] for code in commonest]
    else:
        numbers = (distinct if len(distinct) <= _COMMONEST else distinct[[0, -1]]).tolist()
        if column.kind == "date":
            values = [iso_date(value) for value in numbers]
        else:
            values = [time_text(value) for value in numbers] if column.reading.time else numbers
    missing = len(column) - len(present)
    return ColumnSummary(column.name, column.kind, missing, len(distinct), tuple(values))
