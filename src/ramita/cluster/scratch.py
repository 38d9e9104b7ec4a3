"""Arrays on a worker's own disk, which Dask schedules and recomputes as if they were in memory.

A pass maps one chunk at a time and touches only what it needs, so a worker's memory does not grow
with the table, and the operating system caches as much as there is room for.
"""

import asyncio
import mmap
import pickle
import shutil
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, Any

import numpy as np
from dask.sizeof import sizeof
from distributed import Worker, WorkerPlugin
from distributed.protocol.serialize import dask_deserialize, dask_serialize
from numpy.typing import DTypeLike, NDArray

from ramita.errors import RamitaError
from ramita.messages import _
from ramita.messages.reasons import reason_for

Key = str | int
Arrays = dict[Key, NDArray[Any]]
_ALIGNMENT = 64
# Dask refuses a task whose inputs exceed the worker's memory, as one huge row group's block would.
_MOST_SIZE_TOLD = 200_000_000
_folders: dict[str, Path] = {}


class ScratchFolder(WorkerPlugin):
    """Gives every worker, also one that joins later, a folder for as long as a run lasts."""

    def __init__(self, run: str) -> None:
        self.run = run

    def setup(self, worker: Worker) -> None:
        _folders[self.run] = Path(worker.local_directory) / self.run
        _folders[self.run].mkdir()

    async def teardown(self, worker: Worker) -> None:
        _folders.pop(self.run, None)  # A task that is still running can now write no more.
        # Deleting gigabytes takes seconds, in which the worker must go on answering.
        folder = Path(worker.local_directory) / self.run
        await asyncio.to_thread(shutil.rmtree, folder, ignore_errors=True)


@dataclass(frozen=True)
class ArrayFile:
    """Some flat arrays in one file."""

    path: Path
    size: int
    layout: Mapping[Key, tuple[str, int, int]]
    """Each array's type, length and offset."""

    def open(self) -> Arrays:
        """The file is unmapped when the last of the arrays is let go."""
        mapped = _mapped(self.path)
        return {key: np.frombuffer(mapped, *where) for key, where in self.layout.items()}

    def cache(self, key: Key) -> "CacheFile":
        return CacheFile(self.path.with_suffix(f".{key}"))


@dataclass(frozen=True)
class CacheFile:
    """An array that saves a later task some work. It stays behind if its block moves."""

    path: Path

    def read(self, dtype: DTypeLike) -> NDArray[Any] | None:
        return np.frombuffer(_mapped(self.path), dtype) if self.path.exists() else None

    def write(self, array: NDArray[Any]) -> None:
        """It must be no shorter than the last: a file's pages are much quicker to use again."""
        with _writing(self.path, "r+b" if self.path.exists() else "wb") as file:
            file.write(array.data)


def write_arrays(run: str, arrays: Mapping[Key, NDArray[Any]]) -> ArrayFile:
    path, layout = _folders[run] / uuid.uuid4().hex, {}
    with _writing(path, "wb") as file:
        for key, array in arrays.items():
            layout[key] = (array.dtype.str, array.size, file.tell())
            file.write(np.ascontiguousarray(array).data)
            file.write(bytes(_ALIGNMENT - array.nbytes % _ALIGNMENT))
        return ArrayFile(path, file.tell(), layout)


def _mapped(path: Path) -> mmap.mmap:
    with path.open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


@contextmanager
def _writing(path: Path, mode: str) -> Iterator[IO[Any]]:
    try:
        with path.open(mode) as file:
            yield file
    except OSError as error:
        raise RamitaError(
            _(
                "A worker can't write to {path}: {reason}. Set DASK_TEMPORARY_DIRECTORY to a "
                "folder with more room.",
                path=str(path.parent),
                reason=reason_for(error),
            )
        ) from None


@dataclass(frozen=True, eq=False)
class DiskBlock:
    """The rows of one task, in chunks that are each small enough to hold in memory."""

    run: str
    chunks: tuple[tuple[ArrayFile, ...], ...]
    summary: Any = None
    """What the step that made it has to tell the driver."""

    def open(self, chunk: int) -> Arrays:
        return {key: array for file in self.chunks[chunk] for key, array in file.open().items()}


def summary_of(block: DiskBlock) -> Any:
    return block.summary


def _size(block: DiskBlock) -> int:
    """The size on disk, which tells the scheduler that a task should go to the block."""
    return min(sum(file.size for chunk in block.chunks for file in chunk), _MOST_SIZE_TOLD)


def _pack(block: DiskBlock, context: Mapping[str, Any] | None = None) -> tuple[Any, list[Any]]:
    """For another worker, with the files' bytes. For Dask's own spilling, the paths will do."""
    leaves = context is not None and "recipient" in context
    files = [np.memmap(s.path, mode="r").data for chunk in block.chunks for s in chunk if leaves]
    return {}, [pickle.dumps(block), *files]


def _unpack(header: Any, frames: list[Any]) -> DiskBlock:
    block: DiskBlock = pickle.loads(frames[0])
    if len(frames) == 1:
        return block
    files = iter(frames[1:])

    def moved(arrays: ArrayFile) -> ArrayFile:
        path = _folders[block.run] / uuid.uuid4().hex
        with _writing(path, "wb") as file:
            file.write(next(files))
        return replace(arrays, path=path)

    return replace(block, chunks=tuple(tuple(map(moved, chunk)) for chunk in block.chunks))


sizeof.register(DiskBlock, _size)
dask_serialize.register(DiskBlock, _pack)
dask_deserialize.register(DiskBlock, _unpack)
