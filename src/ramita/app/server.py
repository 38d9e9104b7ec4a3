"""Serving the site on this machine alone, with waitress."""

import logging
import math
import secrets
import socket
import time
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from threading import Thread
from typing import Any

from waitress import create_server, wasyncore

from ramita.app.frame import warm_up
from ramita.app.guard import Guard
from ramita.app.site import create_site
from ramita.app.uploads import MOST_BYTES, Upload
from ramita.app.workspace import Workspace
from ramita.errors import RamitaError
from ramita.messages import _, option
from ramita.messages.reasons import reason_for

_LOOPBACK = "127.0.0.1"
_THREADS = 12
"""A page that waits for a job holds one, so there are more than a browser's six connections."""
_ROOM_FOR_THE_FORM = 1 << 16


@dataclass(frozen=True)
class Server:
    address: str
    workspace: Workspace
    guard: Guard

    def wait(self, idle_seconds: float = math.inf) -> None:
        """Until Quit is pressed, or no request has come for so long."""
        # On Windows, Ctrl-C does not interrupt a wait with no end.
        while not self.workspace.closed.wait(0.2):
            if time.monotonic() - self.guard.last_request > idle_seconds:
                return


@contextmanager
def running(data: str | None = None, port: int = 0, lang: str | None = None) -> Iterator[Server]:
    """`data` is a file to start with. With no `lang`, the page speaks the browser's language."""
    with closing(Workspace()) as workspace, warnings.catch_warnings(action="ignore"):
        if data is not None:
            workspace.given = Upload.of_path(Path(data))
        with _listening(port) as listener:
            port, token = listener.getsockname()[1], secrets.token_urlsafe(24)
            guard = Guard(create_site(workspace), token, port, lang)
            with _serving(guard, listener):
                workspace.jobs.started("warm up", warm_up)
                yield Server(f"http://{_LOOPBACK}:{port}/{token}/", workspace, guard)


def _listening(port: int) -> socket.socket:
    try:
        return socket.create_server((_LOOPBACK, port))
    except OSError as error:
        message = _(
            "Can't listen on port {port}: {reason}. Leave out {option} to take a free one.",
            port=str(port),
            reason=reason_for(error),
            option=option("port"),
        )
        raise RamitaError(message) from None


@contextmanager
def _serving(guard: Guard, listener: socket.socket) -> Iterator[None]:
    logging.getLogger("waitress").setLevel(logging.ERROR)  # It warns whenever a request queues.
    channels: dict[int, Any] = {}
    server: Any = create_server(
        guard,
        channels,
        sockets=[listener],
        threads=_THREADS,
        max_request_body_size=MOST_BYTES + _ROOM_FOR_THE_FORM,
    )
    loop = Thread(target=server.run, daemon=True)
    loop.start()
    try:
        yield
    finally:
        server.task_dispatcher.shutdown(timeout=1)
        # The loop's own thread must close its sockets. It ends when it has none.
        server.trigger.pull_trigger(lambda: wasyncore.close_all(channels))
        loop.join()
