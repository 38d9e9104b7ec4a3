"""Starting or joining a Dask cluster, giving it work, and leaving nothing behind."""

import logging
import shutil
import tempfile
import uuid
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from numbers import Integral
from typing import Any, TypeVar, cast

import dask
from distributed import Client, Future, KilledWorker, LocalCluster, as_completed, default_client

from ramita.cluster.scratch import ScratchFolder
from ramita.errors import RamitaError
from ramita.messages import Message, _
from ramita.threads import thread_count

Result = TypeVar("Result")
Progress = Callable[[int, int], None]

MOST_LOCAL_WORKERS = 256
_SECONDS_TO_CONNECT = 4
_SECONDS_FOR_A_WORKER = 20
_MERGED_AT_ONCE = 6
# A terminal sends it to the workers too, which would each print a traceback. The driver stops them.
_IGNORE_CTRL_C = "import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\n"
LOCAL_SETTINGS = {
    # On one machine a stolen task copies a whole block from one folder to another, to no gain.
    "distributed.scheduler.work-stealing": False,
    # These watch a cluster for its dashboard, and take a share of the cores that the workers need.
    "distributed.worker.profile.enabled": False,
    "distributed.admin.tick.interval": "1s",
    "distributed.admin.system-monitor.disk": False,
    "distributed.admin.system-monitor.gil.enabled": False,
    # Dask has glibc give back every freed array at once. Ours are soon needed again.
    "distributed.nanny.pre-spawn-environ.MALLOC_TRIM_THRESHOLD_": None,
}


@dataclass(eq=False)
class Cluster:
    client: Client
    run: str
    """The name of this run's folder on every worker."""
    progress: Progress | None = None
    passes_left: int = 0
    """An estimate, for `progress`."""
    _passes_done: int = 0

    @property
    def threads(self) -> int:
        return max(1, sum(self.client.nthreads().values()))

    @property
    def memory_limits(self) -> list[int]:
        """In bytes, of the workers that have one."""
        workers = self.client.scheduler_info(n_workers=-1)["workers"].values()
        return [worker["memory_limit"] for worker in workers if worker["memory_limit"]]

    def map(self, work: Callable[..., Any], *items: Sequence[Any]) -> list[Future[Any]]:
        name = (work.func if isinstance(work, partial) else work).__name__.strip("_")
        # Each pass is a group of its own. Dask sends the tasks of a large group with few inputs to
        # any idle worker, and the blocks would have to follow.
        group = f"{name}-{uuid.uuid4().hex}"
        keys = [(group, at) for at in range(len(items[0]))]
        return list(self.client.map(work, *items, key=keys))

    def gather(self, futures: Sequence[Future[Any]]) -> list[Any]:
        """The results of one pass over the table. The first error ends the wait."""
        for done, future in enumerate(as_completed(futures, loop=self.client.loop), 1):
            if future.status != "finished":
                future.result()
            self._report(done / len(futures))
        self._passes_done += 1
        self.passes_left = max(0, self.passes_left - 1)
        return list(self.client.gather(futures))

    def merge(self, futures: list[Future[Any]], merge: Callable[[list[Result]], Result]) -> Result:
        """`merge` of the results, in order. The driver gets only a few to merge."""
        return self.merging(futures, merge)()

    def merging(
        self, futures: list[Future[Any]], merge: Callable[[list[Result]], Result]
    ) -> Callable[[], Result]:
        """Starts `merge`, and gives what waits for it.

        It overwrites `futures`, so that no worker keeps a result that has been merged.
        """
        while len(futures) > _MERGED_AT_ONCE:
            starts = range(0, len(futures), _MERGED_AT_ONCE)
            batches = [futures[at : at + _MERGED_AT_ONCE] for at in starts]
            # Merging comes first, or the results would pile up on the workers.
            futures[:] = self.client.map(merge, batches, pure=False, priority=1)
        return lambda: merge(self.gather(futures))

    def by_worker(self, futures: Sequence[Future[Any]]) -> list[Future[Any]]:
        """Those that one worker holds together, so that most merging crosses no network."""
        holders = self.client.who_has(futures)
        return sorted(futures, key=lambda future: sorted(holders.get(future.key, ())))

    def _report(self, share_of_pass: float) -> None:
        if self.progress:
            done = self._passes_done + share_of_pass
            self.progress(round(100 * done), 100 * (self._passes_done + max(1, self.passes_left)))


@contextmanager
def connect(
    workers: int | None = None, scheduler: str | None = None, progress: Progress | None = None
) -> Iterator[Cluster]:
    """With neither `workers` nor `scheduler`: the program's own client, or else threads."""
    _check(workers, scheduler)
    with ExitStack() as stack:
        run = f"ramita-{uuid.uuid4().hex}"
        if client := None if workers else _running(stack, scheduler):
            stack.callback(_clean_up, client, run)
        else:
            client = _start(stack, workers)
        try:
            client.register_plugin(ScratchFolder(run), name=run)
            yield Cluster(client, run, progress)
        except RamitaError as error:
            # A worker wrote it, in its own language.
            message = error.args[0]
            if isinstance(message, Message):
                error.args = (_("{message}", message=message),)
            raise
        except KilledWorker:
            raise RamitaError(
                _("Workers died again and again at the same step. Give each more memory.")
            ) from None
        except (CancelledError, OSError) as error:
            raise RamitaError(
                _("The cluster stopped answering: {reason}", reason=str(error))
            ) from error


def _check(workers: object, scheduler: object) -> None:
    if workers is not None and scheduler is not None:
        raise RamitaError(_("Give --workers or --scheduler, not both."))
    is_whole = isinstance(workers, Integral) and not isinstance(workers, bool)
    if workers is not None and not (is_whole and workers in range(1, MOST_LOCAL_WORKERS + 1)):
        raise RamitaError(
            _("--workers must be a whole number from 1 to {most}.", most=MOST_LOCAL_WORKERS)
        )
    if scheduler is not None and not (isinstance(scheduler, str) and scheduler.strip()):
        raise RamitaError(_("--scheduler must be an address, such as tcp://host:8786."))


def _running(stack: ExitStack, scheduler: str | None) -> Client | None:
    if scheduler is not None:
        return _join(stack, scheduler)
    with suppress(ValueError):
        return cast(Client, default_client())
    return None


def _start(stack: ExitStack, workers: int | None) -> Client:
    """All its files are in one folder, which goes whether or not the workers still answer."""
    folder = tempfile.mkdtemp(prefix="ramita-", dir=dask.config.get("temporary-directory", None))
    stack.callback(shutil.rmtree, folder, ignore_errors=True)
    stack.enter_context(dask.config.set({**LOCAL_SETTINGS, "temporary-directory": folder}))
    start = partial(
        LocalCluster,
        n_workers=workers or 1,
        threads_per_worker=1 if workers else thread_count(None),
        processes=workers is not None,
        host="127.0.0.1",
        protocol="tcp://",
        dashboard_address="127.0.0.1:0",  # None would still serve HTTP, on a fixed port.
        scheduler_kwargs={"dashboard": False},
        silence_logs=logging.CRITICAL,
        preload=[_IGNORE_CTRL_C] if workers else [],
    )
    # A signal can't cut this thread short, and leave workers that start after the folder is gone.
    with ThreadPoolExecutor(1) as pool:
        cluster = pool.submit(lambda: stack.enter_context(start())).result()
    return cast(Client, stack.enter_context(Client(cluster, set_as_default=False)))


def _join(stack: ExitStack, address: str) -> Client:
    try:
        client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise RamitaError(
            _(
                "Can't reach a Dask scheduler at {address}: {reason}",
                address=address,
                reason=str(error).partition("\n")[0],
            )
        ) from None
    stack.enter_context(client)
    try:
        client.wait_for_workers(1, timeout=_SECONDS_FOR_A_WORKER)
    except TimeoutError:
        raise RamitaError(
            _(
                "The scheduler at {address} has no workers. Start some with: dask worker {address}",
                address=address,
            )
        ) from None
    return client


def _clean_up(client: Client, run: str) -> None:
    if client.status == "running":
        with suppress(OSError, KeyError, ValueError):  # The cluster, or the plugin, is gone.
            client.unregister_worker_plugin(run)
