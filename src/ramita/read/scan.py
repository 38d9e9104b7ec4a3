"""Text to a grid of cells: the kernel scans it, in as many pieces as there are threads.

One scanner serves CSV and ARFF. No dataframe library would do. Polars, the quickest, pads short
rows silently, where we must name their line; it reads no rows from a file with CR line ends, and
refuses a stray quote as in `5" pipe`. Its cells would also have to be held as text, and read a
second time to be typed.
"""

import re
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np

from ramita._kernel import cells as kernel
from ramita.errors import RamitaError
from ramita.messages import _
from ramita.read.encoding import Text
from ramita.read.grid import Grid
from ramita.read.limits import LONGEST_CELL, check_cells
from ramita.table.text import Cells
from ramita.threads import map_threads, thread_count

BLANKS = "  "
"""As a separator, this stands for any run of spaces and tabs."""
_SMALLEST_PIECE = 1 << 20
_NO_LINE_END = re.compile(rb"[^\r\n]")
_MANY_ROWS = 50_000
_UNCLOSED_QUOTE, _LONG_CELL = 1, 2


@dataclass(frozen=True)
class _Piece:
    """What the kernel found in one stretch of the text."""

    shapes: list[kernel.Shapes]
    end: int
    line_ends: int
    fault: int


@dataclass(frozen=True)
class Scanner:
    text: Text
    separator: str | None
    """`None` for ARFF."""
    first_line: int = 1

    def head(self, rows: int, width: int = 0) -> Grid:
        """The first rows, up to any fault. With no width, their cells are only counted."""
        return self._scan([self.text.start, len(self.text.data)], [rows], width)[0]

    def whole(self, width: int) -> Grid:
        cuts = self._cuts()
        data = np.frombuffer(self.text.data, np.uint8)
        stretches = [data[start:stop] for start, stop in pairwise(cuts)]
        rooms = map_threads(kernel.count_lines, stretches, len(stretches))
        check_cells(self.text.name, sum(rooms), width, len(data))
        grid, pieces = self._scan(cuts, rooms, width)
        if any(piece.end != cut for piece, cut in zip(pieces[:-1], cuts[1:], strict=False)):
            # A cut fell inside a quoted cell, so the piece after it began in the wrong place.
            del grid
            grid, pieces = self._scan([cuts[0], cuts[-1]], [sum(rooms)], width)
        if pieces[-1].fault:
            line = self.first_line + sum(piece.line_ends for piece in pieces)
            raise _fault(self.text.name, pieces[-1].fault, line)
        return grid

    def rows_within(self, size: int) -> tuple[int, int]:
        """Where the rows that start in the first `size` bytes end, and the next row's line."""
        start, data = self.text.start, np.frombuffer(self.text.data, np.uint8)
        # Blank lines go with the row after them: in a table of one column they are rows.
        found = _NO_LINE_END.search(self.text.data, start + size - 1)
        stop = found.end() if found else len(data)
        _grid, [piece] = self._scan([start, stop], [kernel.count_lines(data[start:stop]) + 1], 0)
        if piece.fault:
            raise _fault(self.text.name, piece.fault, self.first_line + piece.line_ends)
        return piece.end, self.first_line + piece.line_ends

    def _cuts(self) -> list[int]:
        data, start = self.text.data, self.text.start
        pieces = min(thread_count(None), (len(data) - start) // _SMALLEST_PIECE)
        guesses = (start + (len(data) - start) * at // pieces for at in range(1, pieces))
        inner = {data.find(b"\n", guess) + 1 for guess in guesses} - {0, len(data)}
        return [start, *sorted(inner), len(data)]

    def _scan(self, cuts: list[int], rooms: list[int], width: int) -> tuple[Grid, list[_Piece]]:
        data = np.frombuffer(self.text.data, np.uint8)
        codes = list(np.zeros((width, sum(rooms)), np.int32))  # One block gets larger pages.
        digits = [np.zeros(sum(rooms), np.uint64) for _column in range(width)]
        records = np.zeros((sum(rooms), 4), np.uint32)
        spans = [slice(*pair) for pair in pairwise([0, *accumulate(rooms)])]
        separator = (
            "\v" if self.separator == BLANKS else self.separator
        )  # The kernel's sign for it.

        def scan_piece(at: int) -> _Piece:
            shapes, length, line_ends, fault = kernel.scan(
                data[cuts[at] :],
                cuts[at + 1] - cuts[at],
                ord(separator) if separator else None,
                LONGEST_CELL,
                [column[spans[at]] for column in codes],
                [column[spans[at]] for column in digits],
                records[spans[at]],
            )
            return _Piece(shapes, cuts[at] + length, line_ends, fault)

        def join_column(at: int) -> Cells:
            shapes = pieces[0].shapes[at]
            for piece, span in zip(pieces[1:], spans[1:], strict=True):
                shapes.join(piece.shapes[at], codes[at][span])
            return Cells(shapes, codes[at], digits[at])

        pieces = map_threads(scan_piece, range(len(spans)), len(spans))
        line = self.first_line
        for piece, span in zip(pieces, spans, strict=True):
            records[span, 0] += line
            line += piece.line_ends
        columns = map_threads(
            join_column, range(width), len(spans) if len(records) > _MANY_ROWS else 1
        )
        grid = Grid(columns, *np.ascontiguousarray(records.T))
        # Comments and quoted line breaks leave room unused.
        used = grid.lengths > 0
        return grid if used.all() else grid.take(np.flatnonzero(used)), pieces


def _fault(name: str, fault: int, line: int) -> RamitaError:
    where = {"name": name, "line": line}
    if fault == _UNCLOSED_QUOTE:
        return RamitaError(_("{name}, line {line}: a quote opens and is never closed.", **where))
    if fault == _LONG_CELL:
        return RamitaError(
            _(
                "{name}, line {line}: a cell is longer than the limit of {most:,} bytes.",
                most=LONGEST_CELL,
                **where,
            )
        )
    return RamitaError(
        _(
            "{name}, line {line}: braces must hold a weight, or pairs of an attribute's number "
            "(from 0, in order) and its value.",
            **where,
        )
    )
