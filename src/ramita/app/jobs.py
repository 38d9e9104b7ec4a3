"""Work that runs on a thread of its own, so that a page can show its progress and cancel it."""

import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from contextvars import ContextVar, copy_context
from secrets import token_urlsafe
from threading import Event, Lock, Thread
from typing import Any, Generic, TypeVar

from ramita.messages import Message, _
from ramita.threads import check_stop, stopped_by

T = TypeVar("T")
_MOST_KEPT = 12
_SECONDS_UNWATCHED = 5
"""After this, a job that no page waits for gives way to those that one does."""
_current: "ContextVar[Background[Any]]" = ContextVar("job")


class Background(Generic[T]):
    def __init__(self, work: Callable[[], T]) -> None:
        self.name, self.stop = token_urlsafe(6), Event()
        self.doing, self.share = _("Working…"), 0.0
        self.wanted_until = time.monotonic() + _SECONDS_UNWATCHED
        self.future: Future[T] = Future()
        # A daemon, since reading a file can't be stopped, and must not hold up the exit.
        self.thread = Thread(target=copy_context().run, args=(self._run, work), daemon=True)
        self.thread.start()

    def is_done_within(self, seconds: float) -> bool:
        self.wanted_until = time.monotonic() + seconds + _SECONDS_UNWATCHED
        return bool(wait([self.future], seconds).done)

    def _run(self, work: Callable[[], T]) -> None:
        _current.set(self)
        try:
            with stopped_by(self.stop):
                self.future.set_result(work())
        except Exception as error:
            self.future.set_exception(error)


class Jobs:
    """The latest jobs, by what they were asked, so that a reload finds its own again."""

    def __init__(self) -> None:
        self._jobs: OrderedDict[Hashable, Background[Any]] = OrderedDict()
        self._lock = Lock()

    def started(self, key: Hashable, work: Callable[[], T]) -> Background[T]:
        with self._lock:
            if key not in self._jobs or self._jobs[key].stop.is_set():
                self._jobs[key] = Background(work)
            self._jobs.move_to_end(key)
            finished = [each for each, job in self._jobs.items() if job.future.done()]
            for old in finished[:-_MOST_KEPT]:
                del self._jobs[old]
            return self._jobs[key]

    def watched(self, name: str) -> Background[Any] | None:
        """The job that a page is following. Those that were left behind are stopped."""
        with self._lock:
            for job in self._jobs.values():
                if (
                    job.name != name
                    and job.wanted_until < time.monotonic()
                    and not job.future.done()
                ):
                    job.stop.set()
            return next((job for job in self._jobs.values() if job.name == name), None)

    def close(self) -> None:
        with self._lock:
            jobs, self._jobs = list(self._jobs.values()), OrderedDict()
        for job in jobs:
            job.stop.set()
        for job in jobs:
            job.thread.join(timeout=2)


def announce(doing: Message) -> None:
    """Say what the job that calls this is doing now. It is also a place to stop."""
    check_stop()
    job = _current.get()
    job.doing, job.share = doing, 0


def advance(done: int, total: int) -> None:
    """A `Progress` for the job that calls it."""
    check_stop()
    _current.get().share = done / total
