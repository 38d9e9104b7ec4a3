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
        yield book
        try:
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None  # The OSError inside.
