"""Answering with a file."""

import io
import re
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import request, send_file
from werkzeug import Response

from ramita.app.frame import StillWorking, awaited
from ramita.messages.spelling import options_as_flags

_LONGEST_STEM = 60


def download(make: Callable[[], tuple[str | bytes, str]]) -> Response:
    """`make` gives the contents and the name. In a file, options are named as flags."""

    def work() -> tuple[str | bytes, str]:
        with options_as_flags():
            return make()

    try:
        return attachment(*awaited(request.full_path, work))
    except StillWorking as slow:
        raise StillWorking(slow.job, is_download=True) from None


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
