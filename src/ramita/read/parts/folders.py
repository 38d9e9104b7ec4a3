"""The files that a folder or a glob stands for, laid out as Hive and Spark do."""

import glob
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path
from urllib.parse import unquote

from ramita.errors import RamitaError
from ramita.files import FilePath
from ramita.messages import Note, _, listed

PARQUET_SUFFIXES = (".parquet", ".parq", ".pq")
_SUFFIXES = (*PARQUET_SUFFIXES, ".csv", ".tsv", ".csv.gz", ".tsv.gz", ".part")
# Such as Spark's part-00000 and Hive's 000000_0, but not README.
_PART_WITH_NO_SUFFIX = re.compile(r"[^.]*\d[^.]*(\.c\d+)?(\.gz)?")
_KEY = re.compile(r"([^=]+)=(.*)")
_NO_VALUE = "__HIVE_DEFAULT_PARTITION__"
# These formats keep the files of deleted rows, and only their logs tell which those are.
_LOGS = {"Delta Lake": "_delta_log", "Hudi": ".hoodie", "Iceberg": "metadata/*.metadata.json"}


@dataclass(frozen=True)
class DataFile:
    path: Path
    name: str
    """Its path below the folder that all the files share."""
    keys: Mapping[str, str]
    """The columns that its folders give it, as `region=north/` does."""


@dataclass(frozen=True)
class Listing:
    files: Sequence[DataFile]
    """In the order of their names, with 2 before 10."""
    notes: Sequence[Note] = ()


def is_glob(path: str) -> bool:
    """`sales [2024].csv` is a file's name if there is such a file."""
    return glob.escape(path) != path and not os.path.lexists(path)


def files_of(data: FilePath) -> list[Path]:
    return [file.path for file in listing_of(data).files]


def listing_of(data: FilePath) -> Listing:
    given = os.fspath(data)
    matches = _matches(given) if is_glob(given) else [Path(given)] * Path(given).exists()
    if not matches:
        raise RamitaError(_("There is no file {path}.", path=given))
    if matches == [Path(given)] and not matches[0].is_dir():
        return Listing([DataFile(matches[0].absolute(), matches[0].name, {})])
    inside = {file for match in matches if match.is_dir() for file in _files_in(match)}
    found = {match for match in matches if not match.is_dir()} | set(filter(_is_table, inside))
    if not found:
        raise RamitaError(_("{path} is a folder with no Parquet or CSV files.", path=given))
    paths = sorted({path.absolute() for path in found}, key=_natural_order)
    _refuse_a_logged_table(paths)
    root = Path(os.path.commonpath([path.parent for path in paths]))
    files = [DataFile(path, path.relative_to(root).as_posix(), _keys(path, root)) for path in paths]
    others = sorted(path.name for path in inside - found)
    left_out = _("Files of other kinds were left out: {names}.", names=listed(others, most=5))
    return Listing(files, [Note("other_files", left_out)] if others else [])


def _matches(pattern: str) -> list[Path]:
    """As in a shell, a hidden name matches only a part of the pattern that starts as it does."""
    explicit = [part for part in Path(pattern).parts if part.startswith((".", "_"))]

    def is_wanted(name: str) -> bool:
        return not _is_hidden(name) or any(fnmatch(name, part) for part in explicit)

    matches = map(Path, glob.glob(pattern, recursive=True))  # noqa: PTH207
    return [match for match in matches if all(map(is_wanted, match.parts))]


def _is_hidden(name: str) -> bool:
    """Markers and drafts, such as Spark's `_SUCCESS` and `_temporary`."""
    return name.startswith(".") or (name.startswith("_") and not _KEY.fullmatch(name))


def _files_in(folder: Path) -> Iterator[Path]:
    for entry in folder.iterdir():
        if not _is_hidden(entry.name):
            yield from _files_in(entry) if entry.is_dir() else [entry]


def _is_table(path: Path) -> bool:
    return path.name.lower().endswith(_SUFFIXES) or bool(_PART_WITH_NO_SUFFIX.fullmatch(path.name))


def _keys(path: Path, root: Path) -> dict[str, str]:
    """A key counts though all the files share it: a model may ask about it."""
    while _KEY.fullmatch(root.name):
        root = root.parent
    pairs = filter(None, map(_KEY.fullmatch, path.parent.relative_to(root).parts))
    return {unquote(pair[1]): "" if pair[2] == _NO_VALUE else unquote(pair[2]) for pair in pairs}


def _refuse_a_logged_table(paths: Sequence[Path]) -> None:
    for folder in sorted({folder for path in paths for folder in path.parents}):
        for kind, log in _LOGS.items():
            if any(folder.glob(log)):
                raise RamitaError(
                    _(
                        "{path} is a table of {kind}, whose files keep rows that were deleted. "
                        "Export its current rows as Parquet, and give that folder.",
                        path=str(folder),
                        kind=kind,
                    )
                )


def _natural_order(path: Path) -> tuple[str, Path]:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), str(path)), path
