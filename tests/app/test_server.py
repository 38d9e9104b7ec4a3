"""Who is let in, what can be read, and how it starts and stops."""

import http.client
import os
import signal
import socket
import subprocess
import sys
import threading
from contextlib import closing
from urllib.parse import urlsplit

import psutil
import pytest

import ramita.app
from ramita.app.uploads import MOST_BYTES
from ramita.cli import main
from ramita.examples import EXAMPLES
from tests.app.visitor import Visitor


def answer_to(address, path=None, method="GET", **headers):
    """Over a real socket. `path` replaces the address's own."""
    parts = urlsplit(address)
    with closing(http.client.HTTPConnection(parts.netloc, timeout=30)) as connection:
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request(method, parts.path if path is None else path, headers=named)
        response = connection.getresponse()
        response.read()
        return response


def test_only_the_token_lets_a_request_in(server):
    token = urlsplit(server.address).path.strip("/")
    assert answer_to(f"{server.address}en/").status == 200
    assert len(token) >= 32
    for path in ("/", "/en/", f"/{token[:-1]}/en/", f"/{token}x/en/", "/%C3%B1/", "/static/app.js"):
        assert answer_to(server.address, path).status == 403


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.example"},
        {"Host": "localhost:1"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec_Fetch_Site": "cross-site"},
        {"Sec_Fetch_Site": "same-site"},
    ],
)
def test_foreign_requests_are_refused_even_with_the_token(server, headers):
    assert answer_to(f"{server.address}en/", **headers).status == 403
    assert answer_to(f"{server.address}en/quit", method="POST", **headers).status == 403
    assert not server.workspace.closed.is_set()


def test_too_large_an_upload_is_refused_before_it_is_sent(server):
    sent = {"Content_Length": str(2 * MOST_BYTES)}
    assert answer_to(f"{server.address}en/open", method="POST", **sent).status == 413


def test_pages_allow_no_foreign_or_inline_script_and_are_not_stored(server):
    response = answer_to(f"{server.address}en/")
    policy = response.getheader("Content-Security-Policy").split("; ")
    assert {"default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"} <= set(policy)
    assert response.getheader("Cache-Control") == "no-store"


def test_the_first_page_speaks_the_browsers_language(server):
    for asked, given in (("es-MX,es;q=0.9,en;q=0.5", "/es/"), ("fr", "/en/")):
        assert given in answer_to(server.address, Accept_Language=asked).getheader("Location")


def test_the_page_cannot_name_a_path(tab, tmp_path):
    (path := tmp_path / "outline.txt").write_text("chest_pain?\n")
    assert tab.send("/example", {"name": str(EXAMPLES / "heart.csv")}).status_code == 400
    assert tab.send("/static/../site.py").status_code == 404
    assert "chest_pain" not in tab.go("/open", {"cells": str(EXAMPLES / "heart.csv")}).said

    tab.learn(EXAMPLES / "heart.csv", "sick")
    offer = {"on": "seeing.see", "word": str(path)}
    assert tab.send("accept", offer | {"keyword": "test"}).status_code == 400
    assert "Line 1 of the outline" in tab.go("accept", offer | {"keyword": "start"}).said


def test_names_stay_text_in_pages_and_headers(server):
    tab, target = Visitor(server), '<img src=x>"; año=1'
    header = '<b>x</b>,"' + target.replace('"', '""') + '"\n'
    tab.upload("../../<i>é.csv", header + "<u>a,<s>p\n<u>b,<s>q\n" * 20)
    tab.go("target", {"target": target}).go("ask", {"aim": "auto"})
    for page in ("table", "ask", "see", "steer", "standing", "take"):
        assert not any(tag in tab.go(page).text for tag in ("<img src=x", "<b>x", "<u>a", "<s>p"))
    assert "<i>é" not in tab.text
    tab.download("export/model")
    headers = tab.send("export/model").headers
    assert headers["Content-Disposition"].endswith("UTF-8''img_src_x_a%C3%B1o_1.json")
    assert headers["Content-Type"] == "application/octet-stream"
    assert ".." not in tab.send("data").headers["Content-Disposition"]


@pytest.mark.skipif(sys.platform == "win32", reason="signals and unnamed files are POSIX's")
@pytest.mark.parametrize("way", ["quit", signal.SIGINT])
def test_the_command_prints_its_address_listens_on_loopback_and_leaves_nothing(tmp_path, way):
    words = [sys.executable, "-m", "ramita", "app", EXAMPLES / "heart.csv", "--no-browser"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(words, env=os.environ | {"TMPDIR": str(tmp_path)}, **pipes) as process:
        try:
            address = process.stdout.readline().strip()
            assert answer_to(f"{address}en/start").getheader("Location").endswith("/table")
            sockets = psutil.Process(process.pid).net_connections()
            assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}
            assert not list(tmp_path.iterdir())
            if way == "quit":
                assert answer_to(f"{address}en/quit", method="POST").status == 204
            else:
                process.send_signal(way)
            printed, said = process.communicate(timeout=30)
        finally:
            process.kill()
    assert (process.returncode, printed) == (0 if way == "quit" else 130, "")
    assert "Traceback" not in said


def test_a_missing_file_and_a_busy_port_are_plain_errors(capsys):
    assert main(["app", "nowhere.csv", "--no-browser"]) == 2
    assert "no file nowhere.csv" in capsys.readouterr().err
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert main(["app", "--no-browser", "--port", str(busy.getsockname()[1])]) == 2
    assert "--port" in capsys.readouterr().err


def test_it_starts_with_no_console_and_quits_from_the_page(monkeypatch):
    statuses = []

    def browser(address):
        statuses.append(answer_to(f"{address}en/").status)
        threading.Timer(0.1, answer_to, [f"{address}en/quit", None, "POST"]).start()

    for name, value in (("stdout", None), ("stderr", None), ("argv", ["ramita-app"])):
        monkeypatch.setattr(sys, name, value)
    monkeypatch.setattr("webbrowser.open", browser)
    ramita.app.main()
    assert statuses == [200]
