"""Following a job, cancelling it, and stopping the app."""

from flask import Blueprint, redirect, request, url_for
from werkzeug import Response

from ramita.app.frame import draft, way_back, workspace

pages = Blueprint("waiting", __name__)
_POLL_SECONDS = 0.3


@pages.get("/job/<name>")
def progress(name: str) -> dict[str, object]:
    job = workspace().jobs.watched(name)
    if job is None or job.is_done_within(_POLL_SECONDS):
        return {"done": True}
    return {"done": False, "doing": job.doing.again(), "share": job.share}


@pages.post("/<draft>/cancel/<name>")
def cancel(name: str) -> Response:
    if (job := workspace().jobs.watched(name)) is not None:
        job.stop.set()
    if "download" in request.form:
        return redirect(url_for(draft().opens_on), 303)
    return redirect(way_back(), 303)


@pages.post("/quit")
def close() -> Response:
    response = Response(status=204)
    response.call_on_close(workspace().closed.set)
    return response
