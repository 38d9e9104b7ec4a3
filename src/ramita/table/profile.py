"""What can be known of a column without its rows at hand."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from ramita.table.column import Column, Kind, Label

_FIRST_ROWS = 100
"""These settle most questions about most columns, and save a pass over the rest."""


class Profile(Protocol):
    """A cluster merges one from its parts; `ColumnProfile` is that of a column in memory."""

    @property
    def name(self) -> str: ...
    @property
    def kind(self) -> Kind: ...
    @property
    def rows(self) -> int: ...
    @property
    def known(self) -> int:
        """The rows that have a value."""

    @property
    def distinct(self) -> int: ...
    @property
    def varies(self) -> bool:
        """Whether any two rows differ, if only in that one has no value."""

    @property
    def is_whole(self) -> bool: ...
    @property
    def is_ascending(self) -> bool:
        """Whether each known number is above the one before it."""

    @property
    def low(self) -> float: ...
    @property
    def high(self) -> float: ...
    @property
    def labels(self) -> Mapping[Label, int] | None:
        """The rows of each category; `None` if there are too many to keep."""


@dataclass(frozen=True, eq=False)
class ColumnProfile:
    """Each figure is worked out when it is first asked for."""

    column: Column

    @property
    def name(self) -> str:
        return self.column.name

    @property
    def kind(self) -> Kind:
        return self.column.kind

    @property
    def rows(self) -> int:
        return len(self.column)

    @cached_property
    def known(self) -> int:
        return self.rows - int(np.count_nonzero(self.column.missing))

    @cached_property
    def distinct(self) -> int:
        if self.kind == "categorical":
            return int(np.count_nonzero(self._sizes))
        return int(np.count_nonzero(np.diff(np.sort(self._values())))) + (self.known > 0)

    @cached_property
    def varies(self) -> bool:
        values = self.column.values
        if np.isnan(values[0]):
            return self.known > 0
        return any((part != values[0]).any() for part in (values[:_FIRST_ROWS], values))

    @cached_property
    def is_whole(self) -> bool:
        values = self.column.values
        return not any(
            (np.modf(np.abs(part))[0] > 0).any() for part in (values[:_FIRST_ROWS], values)
        )

    @cached_property
    def is_ascending(self) -> bool:
        return bool((np.diff(self._values()) > 0).all())

    @cached_property
    def low(self) -> float:
        return float(self._values().min(initial=np.inf))

    @cached_property
    def high(self) -> float:
        return float(self._values().max(initial=-np.inf))

    @cached_property
    def labels(self) -> Mapping[Label, int]:
        if self.kind != "categorical":
            return {}
        return dict(zip(self.column.categories, self._sizes.tolist(), strict=True))

    @cached_property
    def _sizes(self) -> NDArray[np.intp]:
        return np.bincount(self._values(), minlength=len(self.column.categories))

    def _values(self) -> NDArray[Any]:
        values = self.column.values
        return values if self.known == self.rows else values[~self.column.missing]
