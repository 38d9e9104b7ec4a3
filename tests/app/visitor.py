"""Using the app without a browser: requests as its forms would send them."""

import html
import io
import re
from urllib.parse import urlsplit

from werkzeug.test import Client


class Visitor:
    """One tab. It follows redirects, and waits for slow work as the page's script does."""

    def __init__(self, server, lang="en"):
        address = urlsplit(server.address)
        self.origin, self.root = f"http://{address.netloc}", f"{address.path}{lang}"
        self.client = Client(server.guard)
        self.path = self.text = ""

    def send(self, path, data=None, **settings):
        """`path` starts from the draft, or with a slash from the app's first page."""
        if not path.startswith(self.root):
            base = self.root if path.startswith("/") else self.path.rpartition("/")[0] + "/"
            path = base + path
        method = "GET" if data is None else "POST"
        return self.client.open(path, base_url=self.origin, method=method, data=data, **settings)

    def go(self, path, data=None, *, wait=True):
        response = self.send(path, data, follow_redirects=True)
        assert response.status_code == 200, response.text
        if response.request.method == "GET":
            self.path = response.request.path
        self.text = response.text
        if wait and "data-job" in self.text:
            return self.go(f"{self.path}?{response.request.query_string.decode()}")
        return self

    def upload(self, name, contents, to="/open"):
        contents = contents.encode() if isinstance(contents, str) else contents
        return self.go(to, {"file": (io.BytesIO(contents), name)})

    def learn(self, path, target, **answers):
        self.upload(path.name, path.read_bytes()).go("target", {"target": target})
        return self.go("ask", {"aim": "auto"} | answers)

    def edit(self, node, **fields):
        return self.go(f"edit/{node}", {"on": "steering.steer"} | fields)

    def download(self, path):
        response = self.send(path)
        if response.mimetype == "text/html" and "data-job" in response.text:
            return self.download(path)
        assert "attachment" in response.headers.get("Content-Disposition", ""), response.text
        return response.data

    def accept(self, caption):
        """Press the button that a note or an error offers."""
        return self.go("accept", self.offers[caption])

    @property
    def offers(self):
        form = (
            r'name="on" value="([^"]*)"><input type="hidden" name="keyword" value="([^"]*)">\s*'
            r'<button name="word" value="([^"]*)">([^<]*)<'
        )
        found = (map(html.unescape, each) for each in re.findall(form, self.text))
        return {text: {"on": on, "keyword": key, "word": word} for on, key, word, text in found}

    @property
    def said(self):
        """The page's words."""
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", self.text)).split())
