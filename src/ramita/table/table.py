"""A table: columns of one length."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ramita.messages import Note
from ramita.table.column import Column
from ramita.table.matching import find_column, find_columns
from ramita.table.source import Source

_MOST_SHOWN = 20


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    rows: int
    named: bool = True
    """False when the names are ours (`x0`, `x1`, … for an array), so that position counts."""
    weights: NDArray[np.float64] | None = None
    notes: tuple[Note, ...] = ()
    source: Source | None = None
    """How the file was read, for a table that came from one."""

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {name: at for at, name in enumerate(self.names)}

    def __len__(self) -> int:
        return self.rows

    def __repr__(self) -> str:
        shown = [f"{column.name!r} {column.kind}" for column in self.columns[:_MOST_SHOWN]]
        more = ", …" if len(self.columns) > _MOST_SHOWN else ""
        return f"<Table {self.rows} × {len(self.columns)}: {', '.join(shown)}{more}>"

    def _repr_html_(self) -> str:
        from ramita.report.html.notebook import table_html

        return table_html(self)

    def __getitem__(self, name: str) -> Column:
        """The column called `name`, whatever its case and accents if only one fits."""
        if name not in self._positions:
            name = find_column(self.names, name)
        return self.columns[self._positions[name]]

    def __contains__(self, name: object) -> bool:
        return name in self._positions

    def drop(self, *names: str) -> Self:
        dropped = {name for name in names if name in self}
        dropped.update(*(find_columns(self.names, name) for name in names if name not in self))
        return replace(self, columns=tuple(c for c in self.columns if c.name not in dropped))

    def take(self, rows: ArrayLike) -> Self:
        positions = np.arange(self.rows)[np.asarray(rows)] if np.size(rows) else np.arange(0)
        return replace(
            self,
            columns=tuple(column.take(positions) for column in self.columns),
            rows=len(positions),
            weights=None if self.weights is None else self.weights[positions],
        )
