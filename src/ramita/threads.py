"""Independent jobs on threads, all of which Ctrl-C stops.

Python gives signals to the main thread alone. So the kernel calls `check_stop` every few
hundredths of a second, and that raises in a worker whose caller has been interrupted.
"""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_EXCEPTION, CancelledError, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager
from contextvars import ContextVar, copy_context
from threading import Event
from typing import TypeVar

from ramita.messages.context import holding

Job = TypeVar("Job")
Result = TypeVar("Result")
_stops: ContextVar[tuple[Event, ...]] = ContextVar("stops", default=())


def thread_count(n_jobs: int | None) -> int:
    """`None` and -1 mean all cores, -2 all but one, and so on."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    if n_jobs is None or n_jobs < 0:
        return max(1, (cores or 1) + 1 + (n_jobs or -1))
    return min(n_jobs, 4 * (cores or 1))


def stopped_by(stop: Event) -> AbstractContextManager[None]:
    """Once `stop` is set, work inside this block raises `CancelledError`."""
    return holding(_stops, (*_stops.get(), stop))


def check_stop() -> None:
    if any(stop.is_set() for stop in _stops.get()):
        raise CancelledError


def map_threads(work: Callable[[Job], Result], jobs: Iterable[Job], threads: int) -> list[Result]:
    """`[work(job) for job in jobs]`, on up to `threads` threads."""
    if threads <= 1:
        return [work(job) for job in jobs]
    stop = Event()

    def stoppable(job: Job) -> Result:
        with stopped_by(stop):
            check_stop()
            return work(job)

    with ThreadPoolExecutor(threads) as pool:
        try:
            futures = [pool.submit(copy_context().run, stoppable, job) for job in jobs]
            # A wait with no end would miss a signal that the system gave to another thread.
            while (state := wait(futures, 0.05, FIRST_EXCEPTION)).not_done:
                for future in state.done:
                    future.result()
            return [future.result() for future in futures]
        finally:
            stop.set()
