"""How large a file may be. Each limit is checked before the memory is spent."""

from ramita.errors import RamitaError
from ramita.messages import _

MOST_COLUMNS = 100_000
LONGEST_CELL = 1_000_000
"""In bytes."""
MOST_UNPACKING = 200
"""How many bytes, or cells, each byte of a file may stand for, once past the two sizes below."""
FREE_UNPACKING = 200_000_000
FREE_CELLS = 20_000_000


def check_unpacking(name: str, packed: int, unpacked: int) -> None:
    if unpacked > max(FREE_UNPACKING, MOST_UNPACKING * packed):
        raise RamitaError(
            _(
                "{name} unpacks to more than {times} times its size, which is past the limit. "
                "If you trust it, save it as plain CSV.",
                name=name,
                times=MOST_UNPACKING,
            )
        )


def check_columns(name: str, columns: int) -> None:
    if columns > MOST_COLUMNS:
        raise RamitaError(
            _(
                "{name} has {columns:,} columns; the limit is {most:,}.",
                name=name,
                columns=columns,
                most=MOST_COLUMNS,
            )
        )


def check_cells(name: str, rows: int, columns: int, size: int) -> None:
    """Sparse rows and repeated cells let a file of `size` bytes ask for any amount of memory."""
    check_columns(name, columns)
    if rows * columns > (most := max(FREE_CELLS, MOST_UNPACKING * size)):
        raise RamitaError(
            _(
                "{name} is too large: it stands for {cells:,} cells, and the limit for a file of "
                "its size is {most:,}. Use fewer rows or columns.",
                name=name,
                cells=rows * columns,
                most=most,
            )
        )
