"""Thinned rows give the very worksheet that all the rows do."""

import numpy as np
import pytest

from ramita.explain import Worksheets, thinning
from ramita.explain.thinning import FineBins, NodeRows
from ramita.grow import fit_table
from ramita.grow.rules import Rules
from ramita.options import TreeOptions
from ramita.table import as_table, encode_labels

ROWS = 6000


@pytest.mark.parametrize("criterion", ["gini", "entropy", "gain_ratio", "purity"])
@pytest.mark.parametrize("seed", range(4))
def test_the_worksheet_is_that_of_all_the_rows(seed, criterion, monkeypatch):
    rng = np.random.default_rng(seed)
    signal, noise, gaps = rng.normal(size=(3, ROWS))
    y = encode_labels(np.digitize(signal + rng.normal(size=ROWS), [0, 1][: 1 + seed % 2]))
    table = as_table(
        {
            "signal": signal,
            "noise": noise,
            "repeated": (noise * 200).round(),
            "few": noise.round(),
            "same": np.where(noise > 3.3, noise, 0),
            "vast": noise * 3e307,
            "none": np.full(ROWS, np.nan),
            "gaps": np.where(gaps > 1, np.nan, signal + gaps),
        }
    )
    weights = rng.integers(0, 4, ROWS) * 0.3 if seed > 1 else None
    options = TreeOptions(
        criterion=criterion,
        search="greedy",
        prune="none",
        max_depth=2,
        min_samples_leaf=[1, 700, 40, 1][seed],
    )
    tree = fit_table(table, y, options, weights=weights).tree

    def worksheets(rows_per_corner):
        monkeypatch.setattr(thinning, "_ROWS_PER_CORNER", rows_per_corner)
        sheets = Worksheets(tree, table, y, weights)
        return [sheets.at(node).to_dict() for node in range(3)]

    assert worksheets(0) == worksheets(ROWS)


def test_most_rows_of_a_useless_column_are_merged():
    rng, rows = np.random.default_rng(0), 100_000
    sample = NodeRows(np.arange(rows), rng.integers(2, size=rows, dtype=np.int32), None, 2)
    values, labels, weights = FineBins(rng.normal(size=rows)).thin(sample, Rules())
    assert len(values) < rows / 4
    assert np.bincount(labels, weights).tolist() == np.bincount(sample.labels).tolist()
