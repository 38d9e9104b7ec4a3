"""Writing a file whole or not at all, and never over one that the user would miss."""

import codecs
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ramita.errors import RamitaError
from ramita.messages import _
from ramita.messages.reasons import reason_for

FilePath = str | os.PathLike[str]

# How each kind of output begins. A workbook is known by its properties.
_SIGNATURES = {
    "model": rb'\s*\{\s*"format":\s*"ramita',
    "report": rb'\s*<!doctype html>.*<body class="ramita',
    "predictions": rb'(?:[^\n"]|"[^"]*+")*?[,;\t]prediction(?>[^\n]*?[,;\t]"?p_){2}',
    "rules": rb"[^\n]*\n\n(Rule|Regla) 1 \(",
    "outline": rb"([^\n]*\?|(->|stop)[^\n]*)\n( +[^\n]*: |\Z)",
    "python": rb'"""A decision tree, exported by Ramita',
    "sql": rb"CASE\s+WHEN ",
    "excel": rb"=[^\n]*\s*\Z",
    "dot": rb"digraph tree \{",
    "onnx": rb"\x08.\x12\x06ramita",
    "svg": rb"\s*(<[?!][^>]*>\s*)*<svg",
    "png": rb"\x89PNG",
    "pdf": rb"%PDF",
    "shortcut": rb"(MZ|#!|\[Desktop Entry).*ramita[-.]app",
}
_BYTES_TO_KNOW = 1 << 20


@contextmanager
def replacing(path: FilePath) -> Iterator[Path]:
    """Give a draft to write to, which takes the place of `path` only if the block succeeds."""
    try:
        final = Path(path)
        if final.exists() and not final.is_file():
            yield final  # A device or a pipe, such as /dev/stdout, can't be replaced.
            return
        final = final.resolve()
        draft = final.with_name(f".{os.urandom(16).hex()}{final.suffix}")
        try:
            draft.touch()
            if final.exists():
                refuse_unwritable(path)
                shutil.copymode(final, draft)  # A private file stays private.
            yield draft
            draft.replace(final)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise cannot_write(path, error) from error


def refuse_unwritable(path: FilePath) -> None:
    """Raise if the file at `path` is read-only or, on Windows, open in another program."""
    try:
        Path(path).open("r+b").close()
    except OSError as error:
        raise cannot_write(path, error) from error


def cannot_write(path: FilePath, error: OSError) -> RamitaError:
    return RamitaError(_("Can't write {path}: {reason}.", path=path, reason=reason_for(error)))


def write_text(path: FilePath, text: str) -> None:
    """In UTF-8, with the same line ends on every system: one may be part of a label."""
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="")


def refuse_overwriting(output: FilePath | None, *inputs: FilePath | None) -> None:
    """Raise if `output` is one of `inputs`, under any name or link."""
    if output is None or not Path(output).exists():
        return
    for source in inputs:
        if source is not None and Path(source).exists() and Path(output).samefile(source):
            raise RamitaError(
                _("{path} is an input, and would be lost. Choose another name.", path=output)
            )


def holds_output(path: Path, kind: str) -> bool:
    """Whether the file at `path` is what an earlier command wrote as an output of this `kind`."""
    import zipfile

    with path.open("rb") as file:
        beginning = file.read(_BYTES_TO_KNOW).removeprefix(codecs.BOM_UTF8)
    if not beginning.startswith(b"PK\3\4"):
        return kind in _SIGNATURES and bool(re.match(_SIGNATURES[kind], beginning, re.DOTALL))
    try:
        with zipfile.ZipFile(path) as workbook:
            properties = workbook.read("docProps/core.xml").decode(errors="replace")
    except (zipfile.BadZipFile, KeyError):
        return False
    # A spreadsheet program names its user here, so a workbook that was edited is the user's.
    return "lastModifiedBy>Ramita<" in properties and f"category>{kind}<" in properties
