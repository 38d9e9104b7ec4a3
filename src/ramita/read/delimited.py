"""CSV and its relatives: which separator, and the grid of cells that it gives."""

import re
from dataclasses import replace

import numpy as np

from ramita.read.encoding import Text
from ramita.read.grid import Grid
from ramita.read.options import ReadOptions
from ramita.read.scan import BLANKS, Scanner
from ramita.table.matching import name_key

# In order of preference: the earlier ones are less often found inside cells.
SEPARATORS = "\t;|,"
NO_SEPARATOR = "\n"
_HEAD_ROWS = 200
_NEARLY_ALL = 0.9
_EXCEL_HINT = re.compile(rb'"?sep=([\t -~])"?[;,]*(?=[\r\n])', re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r"[-+]?[\d.]*(,\d+)?\W{0,2}|[^\d,;|\t]{1,4}")


def delimited_grid(text: Text, options: ReadOptions) -> tuple[Grid, str | None]:
    """The grid and its separator, which is `None` for a single column."""
    separator = options.separator
    if hint := _EXCEL_HINT.match(text.data, text.start):
        text, separator = replace(text, start=hint.end()), separator or hint[1].decode()
    if separator is None:
        separator = likeliest_separator(text)
        if _is_cut_by_blanks(text, separator, options):
            separator = " "
    if separator == " " and _agreeing(text, " ") <= _agreeing(text, BLANKS):
        separator = BLANKS  # Otherwise two spaces in a row have an empty cell between them.
    if separator == BLANKS and text.data[text.start : text.start + 2] == b"# ":
        text = replace(text, start=text.start + 2)  # numpy writes the names as a comment.
    scanner = Scanner(text, separator)
    head = scanner.head(_HEAD_ROWS)
    grid = scanner.whole(width=int(head.reach.max(initial=1)))
    # A column with no name may have its first value far down.
    width = int(grid.reach.max(initial=0, where=grid.lengths <= head.lengths.max(initial=0)))
    if width > len(grid.columns):
        del grid
        grid = scanner.whole(width)
    return grid, None if scanner.separator == NO_SEPARATOR else scanner.separator


def likeliest_separator(text: Text) -> str:
    """The one that cuts the most rows into the same number of cells."""
    lengths = {each: Scanner(text, each).head(_HEAD_ROWS).lengths for each in SEPARATORS}
    rows = max(map(len, lengths.values()))
    agreeing = {
        separator: np.unique(found[found > 1], return_counts=True)[1].max(initial=0)
        for separator, found in lengths.items()
    }
    best = max(SEPARATORS, key=agreeing.__getitem__)
    if not agreeing[best]:
        return NO_SEPARATOR
    if lengths[best][0] > 1:
        return best
    is_table = np.count_nonzero(lengths[best] > 1) >= rows / 3 and not _are_decimals(text)
    return best if is_table else NO_SEPARATOR


def _agreeing(text: Text, separator: str) -> float:
    """The share of the first rows that it cuts into the usual number of cells, two or more."""
    lengths = Scanner(text, separator).head(_HEAD_ROWS).lengths
    return float(np.bincount(lengths)[2:].max(initial=0) / max(1, len(lengths)))


def _is_cut_by_blanks(text: Text, rival: str, options: ReadOptions) -> bool:
    """Whether spaces cut the rows alike where the `rival` separator doesn't."""
    lines = Scanner(text, rival).head(_HEAD_ROWS, width=1)
    if len(lines) < 2 or name_key(lines.row(0)[0]) in {name_key(s.name) for s in options.specs}:
        return False
    if rival == "\t":  # Numbers may be padded with tabs, or have one before the last column.
        is_doubtful = _agreeing(text, rival) < 1 or "  " in lines.row(0)[0]
        return is_doubtful and _agreeing(text, BLANKS) == 1
    if rival != NO_SEPARATOR and not (rival == "," and lines.lengths[0] == 1):
        return False
    return any(_has_even_rows(Scanner(text, each), len(lines)) for each in (BLANKS, " "))


def _has_even_rows(scanner: Scanner, rows: int) -> bool:
    """A first line of one word names one column, as `name` does over `Ana Ruiz`."""
    lengths = scanner.head(_HEAD_ROWS).lengths
    usual = int(np.bincount(lengths, minlength=1).argmax())
    is_even = np.count_nonzero(lengths[1:] == usual) >= _NEARLY_ALL * (rows - 1)
    return bool(usual > 1 and is_even and lengths[0] > 1)


def _are_decimals(text: Text) -> bool:
    """Whether the lines below the first are one column of numbers with decimal commas."""
    lines = Scanner(text, NO_SEPARATOR).head(_HEAD_ROWS, width=1)
    return all(_DECIMAL_COMMA.fullmatch(lines.row(at)[0]) for at in range(1, len(lines)))


def unfolded(name: str, grid: Grid, separator: str | None) -> tuple[Grid, str] | None:
    """The table inside a single column, if it has one.

    Excel leaves each line whole in one cell when it opens a CSV file with another separator.
    """
    if len(grid) < 2 or grid.reach.max() != 1 or not grid.filled[0]:
        return None
    if not any(mark in grid.columns[0].text(0) for mark in separator or SEPARATORS):
        return None
    positions, texts = grid.columns[0].texts()
    lines = "\n".join(np.array(texts, dtype=object)[positions]).encode()
    text = Text(name, lines)
    separator = separator or likeliest_separator(text)
    lengths = Scanner(text, separator).head(_HEAD_ROWS).lengths
    if len(lengths) < 2 or lengths[0] < 2 or (lengths != lengths[0]).any():
        return None
    return Scanner(text, separator, int(grid.numbers[0])).whole(int(lengths[0])), separator
