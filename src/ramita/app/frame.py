"""What every page uses: its draft, the work that it waits for, and its template."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar, cast

from flask import abort, current_app, g, redirect, request, url_for
from jinja2 import ChoiceLoader, Environment, PackageLoader, PrefixLoader
from werkzeug import Response

from ramita.app import controls
from ramita.app.choices import Choices
from ramita.app.jobs import Background
from ramita.app.uploads import MOST_BYTES, too_large
from ramita.app.workspace import Draft, Workspace
from ramita.examples import EXAMPLES
from ramita.messages import current_language, listed
from ramita.report.html import headlines
from ramita.report.html.rendering import report_environment
from ramita.study import learn
from ramita.threads import check_stop

T = TypeVar("T")
_PATIENCE = 1.5
"""Seconds that a request waits for its work, before a page of progress is shown instead."""


@dataclass
class StillWorking(Exception):
    job: Background[Any]
    is_download: bool = False


def workspace() -> Workspace:
    return cast(Workspace, current_app.extensions["workspace"])


def draft() -> Draft:
    """The one in the address."""
    return cast(Draft, g.draft)


def choices_with(*keywords: str) -> Choices:
    """The draft's choices, for a page that needs a table and these options."""
    choices = draft().choices
    if choices.upload is None or not all(map(choices.words, keywords)):
        abort(404)
    return choices


def awaited(key: Hashable, work: Callable[[], T], patience: float | None = None) -> T:
    """The result of `work`. If it is slow, the page shows its progress, and asks again after.

    `key` tells one piece of a page's work from another. Each is done once in each language.
    """
    job = workspace().jobs.started((request.endpoint, key, current_language()), work)
    # If another tab has cancelled it, asking again starts it anew.
    if not job.is_done_within(patience or _PATIENCE) or job.stop.is_set():
        raise StillWorking(job)
    return job.future.result()


def finished(key: Hashable, work: Callable[[], T]) -> T:
    """The result of `work`, however long it takes, for a request that can't be made again."""
    while True:
        with suppress(StillWorking):
            return awaited(key, work, patience=1)


def onward(choices: Choices, page: str, **query: Any) -> Response:
    """Answer a form: make a draft of `choices`, and go to one of its pages."""
    previous = g.get("draft")
    page = f"{request.blueprint}{page}" if page.startswith(".") else page
    made_on = request.form.get("on", "opening.home")
    if previous is not None and choices == previous.choices and made_on == page:
        return redirect(url_for(page, **query), 303)
    made = workspace().add(choices, previous, made_on, page)
    return redirect(url_for(page, draft=made.name, **query), 303)


def page(template: str, **values: object) -> str:
    """Fill a template of the app's, or of the report's, which then takes the app's frame."""
    around = {
        "lang": current_language(),
        "draft": g.get("draft"),
    }
    return _environment().get_template(template).render(around | values)


def way_back() -> str:
    """The page from which this draft was made."""
    current: Draft | None = g.get("draft")
    if current is None or current.made_on not in current_app.view_functions:
        return url_for("opening.home")
    if current.previous is None:
        return url_for("judging.start" if current.made_on == "judging.start" else "opening.home")
    return url_for(current.made_on, draft=current.previous.name)


def last_page() -> str:
    """The one that the person has just left, or else `way_back`."""
    left = request.referrer or ""
    return left if left.startswith(request.root_url) and left != request.url else way_back()


def warm_up() -> None:
    """While the person is still choosing a file, load what their first tree will need."""
    for template in _environment().list_templates():
        check_stop()
        _environment().get_template(template)
    validation = learn(EXAMPLES / "heart.csv", "sick", folds=2, repeats=1).validation
    headlines.of_validation(validation)


def _in_language(lang: str) -> str:
    """This page's address in another language."""
    return f"{request.script_root.rpartition('/')[0]}/{lang}{request.full_path.rstrip('?')}"


@cache
def _environment() -> Environment:
    report = report_environment()
    assert report.loader is not None
    # The app's page.html hides the report's. As `report/NAME`, a hidden template can be extended.
    loaders = [PackageLoader("ramita.app"), report.loader, PrefixLoader({"report": report.loader})]
    environment = report.overlay(loader=ChoiceLoader(loaders))
    environment.globals = {
        **report.globals,
        "request": request,
        "url_for": url_for,
        "listed": listed,
        "last_page": last_page,
        "way_back": way_back,
        "in_language": _in_language,
        "label_of": controls.label_of,
        "menu_of": controls.menu_of,
        "offers_in": controls.offers_in,
        "most_bytes": MOST_BYTES,
        "too_large": too_large,
    }
    return environment
