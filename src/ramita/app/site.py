"""The Flask application: its pages, its headers, and what is shown when something goes wrong."""

from importlib import resources
from typing import Any

from flask import Blueprint, Flask, abort, g, request
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from ramita.app import frame
from ramita.app.choices import LEARNING
from ramita.app.controls import in_words
from ramita.app.frame import StillWorking, page
from ramita.app.pages import (
    asking,
    judging,
    opening,
    seeing,
    steering,
    taking,
    teaching,
    using,
    waiting,
)
from ramita.app.uploads import MOST_BYTES, too_large
from ramita.app.workspace import Workspace
from ramita.errors import RamitaError
from ramita.messages import _
from ramita.messages.spelling import options_spelt_by

PAGES = (opening, asking, seeing, steering, taking, using, judging, teaching, waiting)
"""Each module has a blueprint, `pages`."""

_HEADERS = {
    # Style attributes carry the widths and colours of bars. They can neither run nor fetch.
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline'; "
        "img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
}
_STATIC_SECONDS = 24 * 3600
"""The token is new at each start, so no address outlives its file."""
_STATIC_TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}
"""Python would ask Windows' registry, which on some machines says that scripts are plain text."""


class _Site(Flask):
    def wsgi_app(self, environ: Any, start_response: Any) -> Any:
        with options_spelt_by(in_words):
            return super().wsgi_app(environ, start_response)


def create_site(workspace: Workspace) -> Flask:
    site = _Site("ramita.app")
    site.config.update(MAX_FORM_MEMORY_SIZE=MOST_BYTES, SEND_FILE_MAX_AGE_DEFAULT=_STATIC_SECONDS)
    site.extensions["workspace"] = workspace
    of_the_report = str(resources.files("ramita.report.html") / "static")
    site.register_blueprint(Blueprint("report", __name__, of_the_report, "/report"))
    for module in PAGES:
        site.register_blueprint(module.pages)

    @site.url_value_preprocessor
    def take_draft(_endpoint: str | None, values: dict[str, Any] | None) -> None:
        if values and "draft" in values:
            g.draft = workspace.drafts.get(values.pop("draft")) or abort(404)

    @site.url_defaults
    def keep_draft(endpoint: str, values: dict[str, Any]) -> None:
        if "draft" in g and site.url_map.is_endpoint_expecting(endpoint, "draft"):
            values.setdefault("draft", g.draft.name)

    site.after_request(_with_headers)
    site.register_error_handler(
        StillWorking, lambda slow: page("waiting.html", job=slow.job, is_download=slow.is_download)
    )
    site.register_error_handler(RamitaError, lambda error: _problem(error.args[0]))
    site.register_error_handler(MemoryError, _out_of_memory)
    site.register_error_handler(HTTPException, _failure)
    return site


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    if (request.endpoint or "").endswith("static") and response.status_code == 200:
        response.mimetype = _STATIC_TYPES[request.path.rpartition(".")[2]]
    else:
        response.cache_control.no_store = True  # Or the browser would keep rows on the disk.
    return response


def _problem(message: str) -> str:
    """With the status 200: the page that was asked for has a question to put first."""
    allowed: tuple[str, ...] = ()
    if "draft" in g and request.method == "GET":
        allowed = (*LEARNING, "anyway")
        frame.workspace().refused.add(g.draft)
    return page("problem.html", problem=message, allowed=allowed)


def _out_of_memory(_error: MemoryError) -> str:
    return _problem(_("There is not enough memory. Close other programs, or use a smaller table."))


def _failure(error: HTTPException) -> tuple[str, int]:
    messages = {
        404: _("There is no such page. Work is kept only until Ramita stops."),
        413: too_large(),
        500: _("Ramita has failed, through no fault of yours. Your work so far is kept."),
    }
    status = error.code or 500
    message = messages.get(status, _("The page sent something that Ramita did not expect."))
    return page("problem.html", problem=message, allowed=()), status
