"""Names are numbered only when they are read, and then just as any labels are."""

import pickle
import uuid
from dataclasses import fields, replace
from importlib import import_module

import numpy as np
import pytest

from ramita.table.deferred import DeferredColumn
from tests.read.helpers import read


def names(*others):
    rng = np.random.default_rng(0)
    cells = [*others, *(str(uuid.UUID(bytes=rng.bytes(16))) for _row in range(24_000)), *others]
    return "".join(f"{cell},1\n" for cell in ["id", *cells]).encode()


@pytest.mark.parametrize(
    ("others", "missing"),
    [([], []), (["", "NA", "#DIV/0!", "None", "Núñez"], []), (["NA", "sin dato"], ["sin dato"])],
)
def test_it_is_the_column_that_would_be_made_at_once(others, missing, monkeypatch):
    deferred = read(names(*others), missing=missing, header_row=1)["id"]
    assert isinstance(deferred, DeferredColumn)
    assert "values" not in vars(deferred)
    monkeypatch.setattr(import_module("ramita.table.text.convert"), "_MOST_LABELS", 10**6)
    plain = read(names(*others), missing=missing, header_row=1)["id"]
    assert not isinstance(plain, DeferredColumn)
    for column in pickle.loads(pickle.dumps(deferred)), replace(deferred), deferred:
        for field in fields(plain):
            np.testing.assert_equal(getattr(column, field.name), getattr(plain, field.name))


def test_a_marker_with_digits_is_still_missing():
    column = read(names("none-99"), missing=["none-99"], header_row=1)["id"]
    assert (column.missing.sum(), column.reading.markers) == (2, ("none-99",))
