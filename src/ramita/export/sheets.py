"""What the sheets of a workbook share: their styles, and rows in which text stays text."""

from collections.abc import Sequence
from typing import Any

from ramita.export.xlsx_file import write_text
from ramita.messages.escaping import legible
from ramita.plot.colours import FAINT, INK, MUTED, RULE

_STYLES: dict[str, dict[str, Any]] = {
    "plain": {},
    "title": {"bold": True, "font_size": 15},
    "note": {"font_color": MUTED},
    "wrapped": {"text_wrap": True},
    "heading": {"bold": True, "bg_color": FAINT, "bottom": 1, "border_color": RULE},
    "answer": {"bold": True, "font_size": 13},
    "input": {"bg_color": "#fff8dc", "border": 1, "border_color": RULE},
    "count": {"num_format": "#,##0"},
    "percent": {"num_format": "0.0%"},
    "decimal": {"num_format": "0.000"},
    "amount": {"num_format": "#,##0.0"},
    "times": {"num_format": '0.0"×"'},
    "left": {"align": "left"},
    "indented": {"align": "left", "indent": 1},
    "right": {"align": "right"},
}
_LINE_HEIGHT, _TALLEST = 15, 409

Entry = tuple[str | float | None, str]
"""A value, and the names of its styles with spaces between them."""


class SheetWriter:
    def __init__(self, book: Any, name: str, title: str, widths: Sequence[int]) -> None:
        self.book, self.cells, self.widths = book, book.add_worksheet(name), widths
        self._styles: dict[tuple[str, str], Any] = {}
        self.cells.hide_gridlines(2)
        self.cells.set_landscape()
        self.cells.fit_to_pages(1, 0)
        for at, width in enumerate(widths):
            self.cells.set_column(at, at, width)
        self.cells.set_row(0, 2 * _LINE_HEIGHT)
        self.write(0, [(title, "title")])

    def style(self, names: str, num_format: str = "") -> Any:
        if (names, num_format) not in self._styles:
            settings: dict[str, Any] = {"font_color": INK, "valign": "top"}
            for name in names.split():
                settings |= _STYLES[name]
            settings |= {"num_format": num_format} if num_format else {}
            self._styles[names, num_format] = self.book.add_format(settings)
        return self._styles[names, num_format]

    def write(self, row: int, entries: Sequence[Entry], start: int = 0) -> None:
        for at, (value, names) in enumerate(entries, start):
            if isinstance(value, str):
                write_text(self.cells, row, at, value, self.style(names))
            elif isinstance(value, bool):
                self.cells.write_boolean(row, at, value, self.style(names))
            elif value is not None:
                self.cells.write_number(row, at, value, self.style(names))

    def paragraph(self, row: int, text: str, names: str = "note") -> None:
        """Across the sheet. Excel doesn't fit the height of merged cells, so it is estimated."""
        style = self.style(f"{names} wrapped")
        self.cells.merge_range(row, 0, row, len(self.widths) - 1, "", style)
        write_text(self.cells, row, 0, legible(text), style)
        self.fit_height(row, len(text), sum(self.widths))

    def fit_height(self, row: int, characters: int, width: int) -> None:
        self.cells.set_row(row, min(_LINE_HEIGHT * (characters // width + 1), _TALLEST))
