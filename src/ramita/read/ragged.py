"""Rows with too many or too few cells, whose values would land in the wrong columns."""

import numpy as np

from ramita.errors import RamitaError
from ramita.messages import Note, _, as_flag, ngettext
from ramita.read.grid import Grid
from ramita.table.text import Cells


def check_lengths(name: str, header: Grid, body: Grid, *, has_names: bool) -> list[Note]:
    """Raise at the first such row. A separator at the end of a line makes no cell."""
    if not len(body):
        return []
    named, written = int(header.reach[0]), int(header.lengths[0])
    lengths = body.lengths
    usual = int(np.median(lengths[:1001]) + 0.5)
    if not has_names:
        named = written = usual
    too_many = (lengths > written) & (body.reach > named)
    too_few = (lengths < named) | ((lengths < min(usual, written)) & (body.reach < named))
    if (wrong := too_many | too_few).any():
        at = int(np.argmax(wrong))
        raise wrong_length(name, body, at, written if usual == written else named)
    if (spare := lengths > max(usual, written)).any():
        text = _(
            "Line {line} ends with more separators than the others. Check that no cell of it "
            "has slipped into the next column.",
            line=int(body.numbers[np.argmax(spare)]),
        )
        return [Note("spare_separators", text)]
    return []


def has_row_names(header: Grid, body: Grid, separator: str | None) -> bool:
    """R writes the rows' names in a first column that its header has no cell for.

    Where the extra cell could come of a stray comma, the names must be 1, 2, 3…
    """
    if not len(body) or (body.lengths != header.lengths[0] + 1).any():
        return False
    if body.reach.max() <= header.lengths[0]:
        return False
    names = body.columns[0]
    if separator and separator.isspace():
        return len(names.distinct[1]) == len(body)
    return len(body) > 1 and bool((names.digits == np.arange(1, len(body) + 1)).all())


def with_blank_lines(body: Grid, first_line: int) -> Grid:
    """A grid of one column, with an empty cell for each line that the scanner passed over."""
    if not len(body):
        return body
    [cells] = body.columns
    spans = np.array([shape.count("\n") + 1 for shape in cells.shapes])[cells.codes]
    blanks = np.maximum(body.numbers - np.append(first_line, body.numbers + spans)[:-1], 0)
    if len(body) > 2 and (blanks == 1).all():  # Lines that end in CR CR LF, as Python may write.
        return body
    rows = np.repeat(np.arange(len(body)), blanks + 1)
    to_go = np.cumsum(blanks + 1)[rows] - np.arange(len(rows)) - 1

    def spaced(column: Cells) -> Cells:
        return column.take(rows).blanked(to_go > 0)

    columns, copies = [spaced(cells)], list(map(spaced, body.copies))
    numbers, ones = body.numbers[rows] - to_go, np.ones(len(rows), np.int64)
    filled = body.filled[rows] * (to_go == 0)
    return Grid(columns, numbers, ones, filled, filled, copies, body.stored)


def wrong_length(name: str, body: Grid, at: int, expected: int) -> RamitaError:
    found = int(body.lengths[at])
    values = {"name": name, "line": int(body.numbers[at]), "expected": expected}
    if found > expected:
        return RamitaError(
            _(
                "{name}, line {line}: there are {found:,} cells, and should be {expected:,}. Put "
                "quotes round any cell that holds the separator, or check {separator}.",
                found=found,
                separator=as_flag("separator"),
                **values,
            )
        )
    return RamitaError(
        ngettext(
            "{name}, line {line}: there is {n:,} cell, and should be {expected:,}.",
            "{name}, line {line}: there are {n:,} cells, and should be {expected:,}.",
            found,
            **values,
        )
    )
