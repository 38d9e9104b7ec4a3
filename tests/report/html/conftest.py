"""A real browser, which fails any test whose page logs an error or asks for anything."""

import pytest

from tests.plot.trees import awkward_table, study_of


@pytest.fixture
def visit(browser):
    faults, pages = [], []

    def open_page(path, **settings):
        page = browser.new_page(**settings)
        pages.append(page)
        page.on("console", faults.append)
        page.on("pageerror", faults.append)
        page.on("request", lambda sent: sent.url == path.as_uri() or faults.append(sent.url))
        page.goto(path.as_uri())
        return page

    yield open_page
    for page in pages:
        page.close()
    assert faults == []


@pytest.fixture(scope="module")
def study():
    return study_of(*awkward_table(), max_leaf_nodes=8)


@pytest.fixture(scope="module")
def report(study, tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "study.html"
    study.to_html(path)
    return path
