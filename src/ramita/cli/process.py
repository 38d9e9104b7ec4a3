"""The process round a command: the signals that stop it, its memory and its standard streams."""

import atexit
import errno
import gc
import io
import os
import re
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

if sys.platform == "win32":
    _STOPS = signal.SIGTERM, signal.SIGBREAK
else:
    _STOPS = signal.SIGTERM, signal.SIGHUP
_OBJECTS_BETWEEN_COLLECTIONS = 100_000
_NO_MEMORY = re.compile(
    "failed to map segment|cannot map zero-fill|paging file is too small|can't start new thread"
)


class Terminated(BaseException):
    """Raised as `KeyboardInterrupt` is, so that every `finally` and `with` cleans up."""

    def __init__(self, number: int) -> None:
        self.status = 128 + number


def tune_for_one_job() -> None:
    """For a process that is ours alone. It must come before numpy is imported."""
    # Most objects here are modules' and last to the end: don't search them for garbage so often,
    # or at all on leaving.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    # Our matrices are small, and the threads that OpenBLAS starts spin on the folds' cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@contextmanager
def terminating_cleanly() -> Iterator[None]:
    def stop(number: int, frame: object) -> None:
        signal.signal(number, signal.SIG_IGN)  # A second one must not cut the cleaning short.
        raise Terminated(number)

    with ExitStack() as handlers:
        for number in _STOPS if threading.current_thread() is threading.main_thread() else ():
            if signal.getsignal(number) == signal.SIG_DFL:  # `nohup` has chosen otherwise.
                handlers.callback(signal.signal, number, signal.signal(number, stop))
        yield


def is_closed_pipe(error: OSError) -> bool:
    """When the reader has gone, as `head` does, Windows says only "Invalid argument"."""
    return sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None


def is_out_of_memory(error: BaseException | None) -> bool:
    """A library that can't be loaded, or a thread that can't start, says so only in words."""
    if error is None:
        return False
    says_so = isinstance(error, MemoryError) or _NO_MEMORY.search(str(error))
    return bool(says_so) or is_out_of_memory(error.__context__)


@contextmanager
def own_streams() -> Iterator[None]:
    """The streams are UTF-8, and a failure to write the results is raised here and not at exit."""
    # A stream that was closed is `None`. Lost notes do no harm; lost results must be an error.
    sys.stderr = sys.stderr or os.fdopen(os.open(os.devnull, os.O_WRONLY), "w", errors="replace")
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            # On Windows, what is redirected would be in a code page that lacks our characters.
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        yield
    finally:
        try:
            sys.stdout.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise
