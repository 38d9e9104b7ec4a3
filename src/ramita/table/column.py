"""One column: a name, a kind, and its cells as numbers."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ramita.table.reading import Label as Label
from ramita.table.reading import Reading

Kind = Literal["numeric", "categorical", "date"]


@dataclass(frozen=True)
class ColumnSpec:
    """A column without its cells: what a model remembers of it."""

    name: str
    kind: Kind
    categories: tuple[Label, ...] = ()
    reading: Reading = field(default=Reading(), compare=False)
    ordered: bool = False
    """Whether the categories are levels, lowest first."""


@dataclass(frozen=True, eq=False)
class Column:
    """`values` holds, by kind:

    numeric      float64, NaN where missing; may be a strided view of the caller's array
    date         float64 seconds since 1970-01-01, with no time zone; NaN where missing
    categorical  int32 positions in `categories`, -1 where missing

    The order of `categories` never depends on the order of the rows.
    """

    name: str
    kind: Kind
    values: NDArray[Any]
    categories: tuple[Label, ...] = ()
    reading: Reading = field(default=Reading())
    ordered: bool = False

    @property
    def spec(self) -> ColumnSpec:
        return ColumnSpec(self.name, self.kind, self.categories, self.reading, self.ordered)

    @property
    def missing(self) -> NDArray[np.bool_]:
        return self.values < 0 if self.kind == "categorical" else np.isnan(self.values)

    def take(self, rows: ArrayLike) -> Self:
        return replace(self, values=self.values[np.asarray(rows)])

    def __len__(self) -> int:
        return len(self.values)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        """Floats, `datetime64`, or labels with `None` where missing."""
        cells = self.values
        if self.kind == "categorical":
            cells = np.array([*self.categories, None], dtype=object)[cells]
        elif self.kind == "date":
            cells = np.rint(cells * 1000).astype("datetime64[ms]")
        return np.array(cells, dtype=dtype, copy=copy)
