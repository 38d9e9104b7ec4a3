"""Which row has the columns' names: below any title, above any row of units, or nowhere."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from numpy.typing import NDArray

from ramita.read.grid import Grid
from ramita.table.matching import folded
from ramita.table.text import Cells
from ramita.table.text.markers import is_marker
from ramita.table.text.survey import is_quantity

_ROWS, _COLUMNS = 120, 60
_LONGEST_PREAMBLE = 10
_ANSWERS = {"yes", "no", "si", "true", "false"}
_ADDRESS, _DIGITS = re.compile(r"[^\s@]+@[^\s@]+\.\w+"), re.compile(r"\d+")


@dataclass(frozen=True)
class _Row:
    texts: Sequence[str]
    quantities: Sequence[bool | None]
    """Whether each cell is a number or a date; `None` where it has no value."""
    length: int
    filled: int


class Top:
    """The first of some `rows` of a grid, none empty: enough to tell names from data."""

    def __init__(self, grid: Grid, rows: NDArray[Any]) -> None:
        grid = replace(grid, columns=grid.columns[:_COLUMNS]).take(rows[:_ROWS])
        columns = list(map(_texts, grid.columns))
        texts = list(zip(*columns, strict=True))
        quantities = list(zip(*map(_quantities, columns), strict=True))
        sizes = zip(grid.lengths.tolist(), grid.filled.tolist(), strict=True)
        self.rows = [_Row(texts[at], quantities[at], *size) for at, size in enumerate(sizes)]
        self.width = len(columns)

    def first_row(self, known: Collection[str] = ()) -> tuple[int, bool]:
        """Where the table starts, and whether that row has names. Some may be `known`."""
        keys = set(map(folded, known))
        matches = [len(keys.intersection(map(folded, row.texts))) for row in self.rows]
        if max(matches) > min(1, len(keys) - 1) and keys:
            return matches.index(max(matches)), True
        at = self._first_wide_row()
        for below in range(at + 1, min(at + _LONGEST_PREAMBLE, len(self.rows) - 1)):
            if matches[below] >= matches[at] and self._is_better_header(below, than=at):
                at = below
        if matches[at] > 0 or not self._is_data(at):
            return at, True
        return (at - 1, True) if at and self._has_few_names(at - 1) else (at, False)

    def starts_with_captions(self, labels: Collection[int] = ()) -> bool:
        """Whether the first row has units or a survey's questions: no number, and no known word.

        It must have several words over numbers or few labels, and with no numbers they must be
        phrases. One word over numbers is enough if it is all that the row has. The columns
        `labels` may have any word among their numbers.
        """
        row, numeric = self.rows[0], self._numeric(0)
        if any(row.quantities) or self._recurring(0):
            return False
        words = [column for column, kind in enumerate(row.quantities) if kind is False]
        over_numbers = [column for column in words if numeric[column] and column not in labels]
        if words == over_numbers:
            return bool(words) and self.width > 1
        if not over_numbers:
            return sum(_is_phrase(text, below) for text, below in self._words(0)) > 1
        strange = [_are_labels(below) for _text, below in self._words(0)]
        return (
            sum(numeric[c] or is_strange for c, is_strange in zip(words, strange, strict=True)) > 1
        )

    def _first_wide_row(self) -> int:
        # Titles may outnumber the rows of a small table, so the widest rows have a say too.
        filled = sorted(row.filled for row in self.rows)
        usual = max(filled[len(filled) // 2], min(filled[-2:][0], 3))
        for at, row in enumerate(self.rows):
            is_indexed = not row.texts[0] and row.filled == usual - 1  # pandas names no index.
            if row.filled > usual / 2 or is_indexed:
                return at
        return 0

    def _has_few_names(self, at: int) -> bool:
        """Whether this row, too sparse for a header, is less like a title: that starts the row."""
        row = self.rows[at]
        fits = row.length == self.rows[at + 1].length and not any(row.quantities)
        return fits and (row.filled > 1 or not row.texts[0])

    def _is_better_header(self, at: int, than: int) -> bool:
        row, above = self.rows[at], self.rows[than]
        [(usual_length, _rows)] = Counter(other.length for other in self.rows[at:]).most_common(1)
        names, names_above = (set(each.texts) - {""} for each in (row, above))
        is_wider = len(names) > len(names_above) or row.length == usual_length > above.length + 1
        is_title = any(above.quantities) or above.texts[0].startswith("# ")
        is_under_a_title = is_title and all(row.texts) and not self._recurring(at)
        if (
            not (is_wider or is_under_a_title)
            or any(row.quantities)
            or len(names) < sum(map(bool, row.texts))
        ):
            return False
        numeric = self._numeric(at)
        has_every_name = all(row.quantities[c] is False for c in range(self.width) if numeric[c])
        if any(numeric):
            return has_every_name
        between = {text for other in self.rows[than + 1 : at] for text in other.texts}
        is_new = not self._recurring(at) and not names & between
        return is_new and above.filled < row.filled and bool(above.texts[0])

    def _is_data(self, at: int) -> bool:
        row, numeric = self.rows[at], self._numeric(at)
        if at + 1 == len(self.rows):
            return False not in row.quantities and any(row.quantities)
        over_numbers = [c for c in range(self.width) if numeric[c] and row.texts[c]]
        if any(row.quantities[c] is False for c in over_numbers):
            return False
        if self._counts_up(at, over_numbers):
            return False
        if not over_numbers and self._is_repeated_header(at):
            return False
        recurring, lone = self._recurring(at), self._lone_labels(at)
        if over_numbers:
            return len(over_numbers) + recurring > lone
        return recurring > max(1, self.width / 2) or self._has_values(at, lone)

    def _is_repeated_header(self, at: int) -> bool:
        """Whether the row comes again now and then, and its words never come in any other row."""
        row, below = self.rows[at], self.rows[at + 1 :]
        others = [other.texts for other in below if other.texts != row.texts]
        columns = list(map(set, zip(*others, strict=True)))
        if not (self.width > 1 and 0.75 * len(below) <= len(others) < len(below)):
            return False
        pairs = zip(row.texts, columns, strict=True)
        are_new = all(text not in column and len(column) > 1 for text, column in pairs)
        # In columns that go hand in hand, such as a code and its name, every row is like that.
        return are_new and len(set(others)) > min(map(len, columns))

    def _has_values(self, at: int, lone: int) -> bool:
        """Whether a row of words has cells like those below, which no column would be named."""
        known = alike = 0
        for text, below in self._words(at):
            if text in below and folded(text) in _ANSWERS:
                return True
            if _ADDRESS.fullmatch(text) and any(map(_ADDRESS.fullmatch, below)):
                return True
            if text in below:
                # A column of ticks, as surveys export them, holds its own name or nothing.
                known += len(below.keys() - {""}) > 1
            elif " " in text or _DIGITS.search(text):
                alike += 2 * sum(_form(other) == _form(text) for other in below) > below.total()
        return known > 0 and known + alike > max(1, lone)

    def _counts_up(self, at: int, columns: list[int]) -> bool:
        """Whether the row has 2019, 2020, 2021 or 0, 1, 2 where other rows have nothing like it."""

        def counts(row: _Row) -> bool:
            texts = [row.texts[column] for column in columns]
            if not all(text.isascii() and text.isdigit() and len(text) < 5 for text in texts):
                return False
            steps = {int(b) - int(a) for a, b in pairwise(texts)}
            are_years = all(1900 <= int(text) <= 2100 for text in texts)
            are_places = steps == {1} and int(texts[0]) < 2 and len(texts) > 2
            return are_places or (are_years and len(steps) == 1)

        return counts(self.rows[at]) and not any(map(counts, self.rows[at + 1 :]))

    def _numeric(self, at: int) -> list[bool]:
        """Which columns are mostly numbers or dates, below this row."""
        below = [row.quantities for row in self.rows[at + 1 :]] or [[None] * self.width]
        return [kinds.count(True) > kinds.count(False) for kinds in zip(*below, strict=True)]

    def _recurring(self, at: int) -> int:
        """How many of this row's words come again below."""
        return sum(text in below for text, below in self._words(at))

    def _lone_labels(self, at: int) -> int:
        """How many of this row's words never come again, in columns whose words nearly all do."""
        return sum(text not in below and _are_labels(below) for text, below in self._words(at))

    def _words(self, at: int) -> list[tuple[str, Counter[str]]]:
        """Each word of the row, with the cells below it."""
        row, others = self.rows[at], self.rows[at + 1 :]
        return [
            (text, Counter(other.texts[column] for other in others))
            for column, text in enumerate(row.texts)
            if row.quantities[column] is False
        ]


def _form(text: str) -> str:
    """`12 High St` is `0 Aa Aa`."""
    classes = (
        "0" if c.isdigit() else "A" if c.isupper() else "a" if c.isalpha() else c for c in text
    )
    return re.sub(r"([0a])\1+", r"\1", "".join(classes))


def _is_phrase(text: str, labels: Collection[str]) -> bool:
    is_long = " " in text and len(text) > 2 * max(map(len, labels), default=0)
    return is_long or text.endswith(("?", ":"))


def _are_labels(uses: Counter[str]) -> bool:
    counts = [count for text, count in uses.items() if text]
    return sum(count for count in counts if count > 2) > 0.9 * sum(counts)


def _texts(cells: Cells) -> list[str]:
    return [cells.text(row) for row in range(len(cells))]


def _quantities(texts: list[str]) -> list[bool | None]:
    cells = Cells.of(texts)
    kinds = [None if is_marker(shape) else is_quantity(shape) for shape in cells.shapes]
    return [kinds[code] for code in cells.codes.tolist()]
