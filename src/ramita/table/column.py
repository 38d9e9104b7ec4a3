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
    date         float64 seconds since 1970-01-01, by `reading.zone`; NaN where missing
    categorical  int32 positions in `categories`, -1 where missing

    The order of `categories` never depends on the order of the rows.
    """

    name: str
    kind: Kind
    values: NDArray[Any]
    categories: tuple[Label, ...] = ()
    reading: Reading = field(default=Reading())
    ordered: bool = False
    as_labels: "Column | None" = None
    """The same cells as labels, kept where numbers lose some of them: ICU among wards 1 to 30."""
    wall_clock: NDArray[np.float64] | None = None
    """Beside instants, what the local clock said, for a tree that learnt with no zones."""

    @property
    def spec(self) -> ColumnSpec:
        return ColumnSpec(self.name, self.kind, self.categories, self.reading, self.ordered)

    @property
    def missing(self) -> NDArray[np.bool_]:
        return self.values < 0 if self.kind == "categorical" else np.isnan(self.values)

    def take(self, rows: ArrayLike | slice) -> Self:
        at = rows if isinstance(rows, slice) else np.asarray(rows)
        return replace(
            self,
            values=self.values[at],
            as_labels=None if self.as_labels is None else self.as_labels.take(at),
            wall_clock=None if self.wall_clock is None else self.wall_clock[at],
        )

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
