"""An xlsx file that leaves nothing behind when its writing is stopped."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any


@contextmanager
def new_workbook(file: Path | IO[bytes], kind: str, **options: bool) -> Iterator[Any]:
    """An xlsxwriter Workbook, marked as an output of this `kind` for `files.holds_output`."""
    import xlsxwriter

    # xlsxwriter keeps a copy of each sheet in a temporary file, and removes it only on success.
    with TemporaryDirectory(prefix="ramita-", ignore_cleanup_errors=True) as scratch:
        book = xlsxwriter.Workbook(file, {"tmpdir": scratch, **options})
        book.set_properties({"author": "Ramita", "category": kind})
        try:
            yield book
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None  # The OSError inside.
        finally:
            for sheet in book.worksheets():
                if sheet.row_data_fh:  # Windows can't remove a file that is open.
                    sheet.row_data_fh.close()


def write_text(sheet: Any, row: int, column: int, text: str, style: Any = None) -> None:
    """xlsxwriter takes a text of the form `<r>…</r>` for its own XML, so that goes in pieces."""
    if text.startswith("<r>") and text.endswith("</r>"):
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], *filter(None, [style]))
    else:
        sheet.write_string(row, column, text, style)
