"""The loops over the bytes and the cells of a text table. See `ramita.table.text.cells`."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

_Codes = NDArray[np.int32]
_Digits = NDArray[np.uint64]

class Shapes:
    """A column's shapes, by code."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[str]: ...
    def __getitem__(self, code: int, /) -> str: ...
    def are_plain(self) -> bool:
        """Whether none has a space at either end, or a character from U+0300 on."""

    def codes_of(self, shapes: Sequence[str], /) -> list[int]: ...
    def join(self, other: Shapes, codes: _Codes, /) -> None:
        """Take in the shapes of another piece of the column, and renumber that piece's `codes`."""

def is_utf8(text: NDArray[np.uint8], /) -> bool: ...
def count_lines(text: NDArray[np.uint8], /) -> int:
    """The lines that aren't empty: no fewer than the records."""

def scan(
    text: NDArray[np.uint8],
    stop: int,
    separator: int | None,
    longest_cell: int,
    codes: list[_Codes],
    digits: list[_Digits],
    records: NDArray[np.uint32],
) -> tuple[list[Shapes], int, int, int]:
    """Fill the arrays with the records that start before `stop`; ARFF's if there is no separator.

    A row of `records` is line, length, filled and reach. Returns each column's shapes, the bytes
    and the line ends passed, and the fault: 0 none, 1 unclosed quote, 2 long cell, 3 bad braces.
    """

def split(texts: list[str], codes: _Codes, digits: _Digits, /) -> Shapes:
    """Fill `codes` and `digits`, and return the shapes."""

def text(shape: str, digits: int, /) -> str:
    """One cell, put together again."""

def count(codes: _Codes, digits: _Digits, counts: NDArray[np.int64], /) -> None:
    """Add to `counts` how often each code comes."""

def scale(
    codes: _Codes,
    digits: _Digits,
    signs: Sequence[float],
    exponents: Sequence[int],
    numbers: NDArray[np.float64],
    /,
) -> None:
    """Fill `numbers` with `sign × digits × 10^exponent`, taking those from each cell's shape."""

def distinct(codes: _Codes, digits: _Digits, out: _Codes, /) -> NDArray[np.int64]:
    """Number the distinct cells into `out`, and return the first row of each."""

def spell(codes: _Codes, digits: _Digits, shapes: Shapes | list[str], out: _Codes, /) -> list[str]:
    """Return the distinct texts, sorted, and fill `out` with each cell's position among them."""

def lines(codes: list[_Codes], digits: list[_Digits], shapes: list[list[str]], /) -> bytes:
    """The cells in UTF-8, row after row, with nothing between them."""
