"""The report: one HTML page that needs no network, and its short form for a notebook.

Python works out and words everything. The scripts only choose which of it to show.
"""

from ramita.explain import Walkthrough, Worksheet
from ramita.files import FilePath, write_text
from ramita.messages import language
from ramita.messages.quoting import withholding_cells
from ramita.report.html.boards import boards_html
from ramita.report.html.pages import Result, notebook_html, page_html
from ramita.table import Table

__all__ = ["notebook_html", "write_report"]


def write_report(
    result: Result | Worksheet | Walkthrough,
    path: FilePath,
    lang: str | None = None,
    *,
    table: Table | None = None,
) -> None:
    """`table` is what an evaluation was read from, for the part that says how."""
    with language(lang), withholding_cells():
        if isinstance(result, Worksheet | Walkthrough):
            write_text(path, boards_html(result))
        else:
            write_text(path, page_html(result, table))
