"""Answering with a file."""

import io
import re
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import send_file
from werkzeug import Response

_LONGEST_STEM = 60


def attachment(contents: str | bytes, name: str) -> Response:
    """With a type that no browser shows, whatever the file holds."""
    data = contents.encode(errors="replace") if isinstance(contents, str) else contents
    return send_file(io.BytesIO(data), "application/octet-stream", True, name)


def file_name(about: str, ending: str) -> str:
    """A name that any system takes, from a column's or a file's."""
    stem = re.sub(r"[^\w-]+", "_", about).strip("_-")[:_LONGEST_STEM]
    return f"{stem or 'ramita'}{ending}"


def written_by(write: Callable[[Path], None], ending: str) -> bytes:
    """What a function that needs a path writes. Only its owner can enter the folder."""
    with TemporaryDirectory() as folder:
        path = Path(folder, f"file{ending}")
        write(path)
        return path.read_bytes()
