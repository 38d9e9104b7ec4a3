"""The files that were handed to the app. Nothing else on the disk is ever read."""

import io
import shutil
import weakref
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryFile
from threading import Lock
from typing import IO, Self

from ramita.messages import Message, _
from ramita.read.contents import load

MOST_MEGABYTES = 500
MOST_BYTES = MOST_MEGABYTES * 10**6
_LONGEST_NAME = 200


class Upload:
    """A private copy with no name on the disk, which the system removes even after a crash."""

    def __init__(self, name: str, stream: IO[bytes]) -> None:
        printable = "".join(filter(str.isprintable, name))
        self.name = PureWindowsPath(printable).name[-_LONGEST_NAME:] or "data"
        self._file, self._lock = TemporaryFile(), Lock()  # noqa: SIM115
        self.close = weakref.finalize(self, self._file.close)
        shutil.copyfileobj(stream, self._file)

    @classmethod
    def of_path(cls, path: Path) -> Self:
        name, data = load(path)
        return cls(name, io.BytesIO(data))

    @property
    def is_model(self) -> bool:
        return self.name.lower().endswith(".json")

    def open(self) -> io.BytesIO:
        """Its contents under its name, as `read_table` takes them."""
        with self._lock:
            self._file.seek(0)
            contents = io.BytesIO(self._file.read())
        contents.name = self.name
        return contents


def too_large() -> Message:
    return _(
        "The app takes files of up to {most} MB. For a larger one, use the command line.",
        most=MOST_MEGABYTES,
    )
