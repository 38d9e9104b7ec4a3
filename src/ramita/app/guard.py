"""What stands between a request and the site: any web page can send requests to localhost.

An address is `/TOKEN/LANGUAGE/…`. The token is not a cookie, since cookies are shared among ports.
"""

import secrets
import time
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment
from wsgiref.util import shift_path_info

from werkzeug import Request, Response
from werkzeug.utils import redirect

from ramita.messages import LANGUAGES, _, current_language, language


class Guard:
    def __init__(self, site: WSGIApplication, token: str, port: int, lang: str | None) -> None:
        self._site, self._token, self._lang = site, token.encode(), lang
        suffix = "" if port == 80 else f":{port}"
        self._hosts = {f"127.0.0.1{suffix}", f"localhost{suffix}"}
        self.last_request = time.monotonic()

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        request = Request(environ)
        first = shift_path_info(environ) or ""
        if not (secrets.compare_digest(first.encode(), self._token) and self._is_ours(request)):
            with language(self._language_for(request)):
                text = _("Open the whole address that Ramita gave when it started.")
            return Response(text, 403)(environ, start)
        self.last_request = time.monotonic()
        home, lang = environ["SCRIPT_NAME"], shift_path_info(environ)
        if lang not in LANGUAGES:
            return redirect(f"{home}/{self._language_for(request)}/start")(environ, start)
        with language(lang):
            return self._site(environ, start)

    def _is_ours(self, request: Request) -> bool:
        """A foreign `Host` is DNS rebinding, and a foreign origin is a forged request."""
        host = request.headers.get("Host")
        return (
            host in self._hosts
            and request.origin in (None, f"http://{host}")
            and request.headers.get("Sec-Fetch-Site") in (None, "none", "same-origin")
        )

    def _language_for(self, request: Request) -> str:
        if self._lang is not None:
            return self._lang
        # Many people keep either their system or their browser in English, and read Spanish.
        system = current_language()
        return system if system != "en" else request.accept_languages.best_match(LANGUAGES, "en")
