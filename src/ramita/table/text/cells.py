"""A column of text cells, each split without loss into a shape and its digits.

    1.234,56    ->  #.###,##    123456
    2020-01-31  ->  ####-##-##  20200131
    007         ->  00#         7
    Madrid      ->  Madrid      0

A million cells have few shapes. Python works out what each shape means, and the kernel applies that
to the rows. Leading zeros, an exponent and all digits past the 19th stay in the shape.
"""

import unicodedata
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ramita._kernel import cells as kernel

DIGIT = "\0"
"""The # above."""
POINT = "\u2396"
"""The decimal mark of a number that was stored as one, and so can't be a thousands mark."""
_FEW_SHAPES = 1000
_LONGEST_SHOWN = 40
_UNSEEN = "\ufeff\u200b\u200e\u200f\u202a\u202b\u202c\u2060"


def tidy(text: str) -> str:
    """`text` without the spaces round it, and with each accent spelt one way."""
    if text.isascii():
        return text.strip()
    return unicodedata.normalize("NFC", text).strip().strip(_UNSEEN).strip()


def shortened(text: str) -> str:
    """As much of a cell as a message should show."""
    return text if len(text) <= _LONGEST_SHOWN else text[: _LONGEST_SHOWN - 1] + "…"


@dataclass(frozen=True, eq=False)
class Cells:
    shapes: kernel.Shapes | list[str]
    """As typed. The first is empty; some may be unused, or equal. Names have one for each row."""
    codes: NDArray[np.int32]
    digits: NDArray[np.uint64]

    @classmethod
    def of(cls, texts: Iterable[str]) -> Self:
        texts = list(texts)
        codes, digits = np.empty(len(texts), np.int32), np.empty(len(texts), np.uint64)
        return cls(kernel.split(texts, codes, digits), codes, digits)

    def __len__(self) -> int:
        return len(self.codes)

    @cached_property
    def counts(self) -> NDArray[np.int64]:
        """How many cells have each shape."""
        counts = np.zeros(len(self.shapes), np.int64)
        kernel.count(self.codes, self.digits, counts)
        return counts

    @cached_property
    def are_plain(self) -> bool:
        """Whether the kernel vouches that there is nothing to tidy."""
        return isinstance(self.shapes, kernel.Shapes) and self.shapes.are_plain()

    @cached_property
    def tidy_shapes(self) -> kernel.Shapes | list[str]:
        if not self.are_plain:
            return list(map(tidy, self.shapes))
        # The kernel's become texts anew each time they are read, which only pays if they are many.
        return self.shapes if len(self.shapes) > _FEW_SHAPES else list(self.shapes)

    @cached_property
    def census(self) -> dict[str, int]:
        """The tidy shapes in use, with how many cells have each."""
        counts = self.counts.tolist()
        pairs = list(compress(zip(self.tidy_shapes, counts, strict=True), counts))
        if len(census := dict(pairs)) < len(pairs):
            census = dict.fromkeys(census, 0)
            for shape, count in pairs:
                census[shape] += count
        return census

    @cached_property
    def shapes_in_use(self) -> frozenset[str]:
        """A key for what is worked out from shapes alone: a wide table's columns share theirs."""
        return frozenset(self.census)

    def take(self, rows: slice | NDArray[Any]) -> Self:
        return type(self)(self.shapes, self.codes[rows], self.digits[rows])

    def where(self, shapes: Collection[str]) -> NDArray[np.bool_]:
        """Which cells have one of these tidy shapes."""
        return np.array([shape in shapes for shape in self.tidy_shapes]).take(self.codes)

    def codes_of(self, *shapes: str) -> list[int]:
        """Those that stand for these tidy shapes."""
        if isinstance(self.tidy_shapes, kernel.Shapes):
            return self.tidy_shapes.codes_of(shapes)
        return [code for code, each in enumerate(self.tidy_shapes) if each in shapes]

    def equal_to(self, text: str) -> NDArray[np.bool_]:
        wanted = self.of([tidy(text)])
        equal = np.isin(self.codes, self.codes_of(wanted.shapes[wanted.codes[0]]))
        equal[equal] = self.digits[equal] == wanted.digits[0]
        return equal

    def blanked(self, rows: NDArray[np.bool_]) -> Self:
        return replace(self, codes=np.where(rows, 0, self.codes), digits=self.digits * ~rows)

    def as_typed(self, row: int) -> str:
        return kernel.text(self.shapes[self.codes.item(row)], self.digits.item(row))

    def text(self, row: int) -> str:
        """One cell, tidied."""
        return tidy(self.as_typed(row)).replace(POINT, ".")

    def texts(self, *, as_typed: bool = False) -> tuple[NDArray[np.int32], list[str]]:
        """Each cell's position among the distinct texts, and those texts, sorted."""
        shapes = self.shapes if as_typed else self.tidy_shapes
        positions = np.empty_like(self.codes)
        if not self.are_plain:
            shapes = [shape.replace(POINT, ".") for shape in shapes]
        return positions, kernel.spell(self.codes, self.digits, shapes, positions)

    @cached_property
    def distinct(self) -> tuple[NDArray[np.int32], Self]:
        """Each cell's position among the distinct cells, and those cells."""
        positions = np.empty_like(self.codes)
        return positions, self.take(kernel.distinct(self.codes, self.digits, positions))

    def scaled(self, signs: Sequence[float], exponents: Sequence[int]) -> NDArray[np.float64]:
        """Each cell's `sign × digits × 10^exponent`, given those of each shape."""
        numbers = np.empty(len(self))
        kernel.scale(self.codes, self.digits, signs, exponents, numbers)
        return numbers
