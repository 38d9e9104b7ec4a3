"""Random inputs, and a check that a function answers them as scikit-learn's does."""

import warnings

import numpy as np
import pytest
import sklearn.metrics

import ramita.metrics

VOCABULARIES = [
    np.array([0, 1, 2, 3, 4]),
    np.array([-1, 1, 5, 7, 4000]),
    np.array([1.0, 2.0, 0.0, 3.0, 9.0]),
    np.array([1, 0, 3, 2, 200], dtype=np.uint8),
    np.array(["no", "sí", "a", "Zebra", ""]),
    np.array(["b", "a", "cc", "d", "e"], dtype=object),
    np.array([True, False]),
]


class Case:
    def __init__(self, seed):
        self.random = random = np.random.default_rng(seed)
        self.vocabulary = self.pick(VOCABULARIES)
        self.classes = self.vocabulary[: self.pick([1, 2, 2, 2, 3, 4])]
        self.rows = self.pick([1, 3, 8, 40, 300])
        self.y_true, self.y_pred = random.choice(self.classes, (2, self.rows))
        self.weights = self.pick(
            [None, None, random.integers(0, 4, self.rows), random.random(self.rows)]
        )
        if self.weights is not None:
            self.weights[0] = 2
        some = random.permutation(self.vocabulary)[: random.integers(1, 5)]
        self.labels = self.pick([None, None, some])
        self.label = self.pick([*self.classes.tolist(), self.vocabulary.tolist()[-1], 1])
        self.scores = random.random(self.rows).round(self.pick([0, 1, 8]))
        shares = random.integers(1, self.pick([3, 1000]), (self.rows, len(self.classes)))
        self.shares = shares / shares.sum(axis=1, keepdims=True)

    def pick(self, choices):
        return choices[self.random.integers(len(choices))]


def assert_twins(name, *args, **options):
    """Both give the same answer, or both refuse. Returns whether they answered."""
    with warnings.catch_warnings(action="ignore"):
        try:
            expected = getattr(sklearn.metrics, name)(*args, **options)
        except (ValueError, NotImplementedError):
            with pytest.raises(ramita.RamitaError):
                getattr(ramita.metrics, name)(*args, **options)
            return False
        assert_same(getattr(ramita.metrics, name)(*args, **options), expected)
    return True


def assert_same(ours, theirs):
    if isinstance(theirs, dict):
        assert list(ours) == list(theirs)
        assert_same(tuple(ours.values()), tuple(theirs.values()))
    elif isinstance(theirs, tuple):
        for our, their in zip(ours, theirs, strict=True):
            assert_same(our, their)
    elif theirs is None or isinstance(theirs, str):
        assert ours == theirs
    else:
        assert np.shape(ours) == np.shape(theirs)
        assert isinstance(ours, np.ndarray if isinstance(theirs, np.ndarray) else float)
        np.testing.assert_allclose(ours, theirs, rtol=1e-9, atol=1e-12)
