"""A file's bytes, unpacked, and which format they are in, whatever the file is called."""

import gzip
import io
import mmap
import os
import re
import sys
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from ramita.errors import RamitaError
from ramita.files import FilePath
from ramita.messages import _, as_flag
from ramita.messages.reasons import reason_for
from ramita.read.limits import check_unpacking
from ramita.table.source import Format

Readable = FilePath | IO[bytes]
Data = bytes | mmap.mmap
_BLOCK = 1 << 22
_SIGNATURES: dict[Format, bytes] = {
    "parquet": rb"PAR1\x15",
    "workbook": rb"PK\x03\x04|\xd0\xcf\x11\xe0",
    "spss": rb"\$FL[23]@|.{40}ASCII SPSS PORT FILE",
    "stata": rb"<stata_dta>|[h-s][\x01\x02]\x01",
    "sas": rb"\x00{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}LIB",
}
_OTHER_FILES = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|%PDF-|RIFF....WEBP|SQLite format|BZh\d1AY"
    rb"|(\xef\xbb\xbf)?\s*(<\?xml|<!doctype|<html|<table|<svg|\{\\rtf|(\[\s*)?\{\s*\"[^\"]*\"\s*:)",
    re.IGNORECASE | re.DOTALL,
)


@dataclass(frozen=True)
class Contents:
    name: str
    data: Data
    format: Format
    """Any text is `csv`: ARFF can't be told until the text's encoding is known."""
    path: Path | None = None


def contents_of(name: str, data: Data, path: Path | None = None) -> Contents:
    if data[:2] == b"\x1f\x8b":
        data = _unpacked(name, data)
    if not len(data):
        raise empty_file(name)
    for found, signature in _SIGNATURES.items():
        if re.match(signature, data):
            return Contents(name, bytes(data), found, path)
    if _OTHER_FILES.match(data, endpos=1000):
        raise not_a_table(name)
    return Contents(name, data, "csv")


def is_file(data: object) -> bool:
    return isinstance(data, str | os.PathLike) or callable(getattr(data, "read", None))


def empty_file(name: str) -> RamitaError:
    return RamitaError(_("{name} is empty.", name=name))


def not_a_table(name: str) -> RamitaError:
    return RamitaError(
        _(
            "{name} is not a table that Ramita can read. It reads CSV, TSV, xlsx, xls, ods, "
            "ARFF, Parquet, SPSS, Stata and SAS. For text in an unusual encoding, use {told}.",
            name=name,
            told=as_flag("encoding"),
        )
    )


def damaged(name: str) -> RamitaError:
    return RamitaError(
        _("{name} is damaged or incomplete. Save it or download it again.", name=name)
    )


def load(file: Readable) -> tuple[str, Data]:
    if not is_file(file):
        raise RamitaError(_("Expected a file or its path, not {kind}.", kind=type(file).__name__))
    if file == "-":
        return _("Standard input"), sys.stdin.buffer.read()
    if not isinstance(file, str | os.PathLike):
        name = Path(str(getattr(file, "name", "data"))).name
        return name, _drain(file)
    path = Path(file)
    try:
        if path.is_dir():
            raise RamitaError(_("{path} is a folder, not a file.", path=str(file)))
        size = path.stat().st_size
        with path.open("rb") as stream:
            # Mapping is several times quicker than copying. But Windows locks a mapped file, and
            # a notebook's last error would hold the lock while the user tries to mend the file.
            if size > _BLOCK and sys.platform != "win32":
                return path.name, mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)
            return path.name, stream.read()
    except FileNotFoundError:
        raise RamitaError(_("There is no file {path}.", path=str(file))) from None
    except OSError as error:
        reason = reason_for(error)
        raise RamitaError(
            _("Can't read {path}: {reason}.", path=str(file), reason=reason)
        ) from None


def _drain(stream: IO[bytes]) -> bytes:
    whole = stream.read()
    return whole.encode() if isinstance(whole, str) else whole


def _unpacked(name: str, data: Data) -> bytes:
    packed, whole = io.BytesIO(data), io.BytesIO()
    try:
        with gzip.GzipFile(fileobj=packed) as stream:
            while block := stream.read(_BLOCK):
                whole.write(block)
                check_unpacking(name, packed.tell(), whole.tell())
    except (OSError, EOFError, zlib.error):
        raise damaged(name) from None
    return whole.getvalue()
