"""A column of labels that is sorted and numbered only if someone reads it.

For a million names or identifiers that takes longer than reading the rest of the file, and
`predict`, `evaluate` and `--ignore` never look at them.
"""

from collections.abc import Callable
from dataclasses import fields
from functools import cached_property
from typing import Any, Self

from numpy.typing import NDArray

from ramita.table.column import Column, Label
from ramita.table.reading import Reading


class DeferredColumn(Column):
    """Only `of` defers anything: `replace` and `take` read the cells, and hand them on."""

    _make: Callable[[], Column]

    @classmethod
    def of(cls, name: str, reading: Reading, make: Callable[[], Column]) -> Self:
        """`make` gives the values and the categories."""
        column = cls.__new__(cls)
        vars(column).update(name=name, kind="categorical", reading=reading, _make=make)
        return column

    @cached_property
    def _made(self) -> Column:
        return self._make()

    @cached_property
    def values(self) -> NDArray[Any]:
        return self._made.values

    @cached_property
    def categories(self) -> tuple[Label, ...]:
        return self._made.categories

    def __reduce__(self) -> tuple[Any, ...]:
        return Column, tuple(getattr(self, field.name) for field in fields(self))
