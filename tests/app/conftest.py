"""One server for each module, and tabs on it."""

import pytest

from ramita.app.server import running
from tests.app.visitor import Visitor


@pytest.fixture(scope="module")
def server():
    with running() as served:
        yield served


@pytest.fixture
def tab(server):
    return Visitor(server)
