"""999 for "no answer" is found however the table is kept."""

import numpy as np
import pandas as pd
import pytest

import ramita

QUICK = {"folds": 2, "repeats": 1}


def ages():
    rng = np.random.default_rng(0)
    age = rng.integers(20, 90, 120)
    return pd.DataFrame({"age": np.where(np.arange(120) % 6, age, 999), "sick": age > 60})


@pytest.fixture(params=["csv", "parquet", "frame"])
def kept(request, tmp_path):
    def keep(frame):
        if request.param == "frame":
            return frame
        path = tmp_path / f"table.{request.param}"
        getattr(frame, f"to_{request.param}")(path, index=False)
        return path

    return keep


def test_the_tree_is_that_of_a_table_with_gaps(kept):
    study = ramita.learn(kept(ages()), "sick", **QUICK)
    clean = ramita.learn(ages().replace(999, np.nan), "sick", **QUICK)
    assert "far_nines" in [note.code for note in study.notes]
    assert study.tree.apply(ages()).tolist() == clean.tree.apply(ages().replace(999, None)).tolist()


def test_numeric_keeps_them(kept):
    sheet = ramita.rank_splits(kept(ages()), "sick", numeric=["age"])
    assert "far_nines" not in [note.code for note in sheet.notes]


def test_a_count_of_999_is_a_count(kept):
    cells = [(truth, said) for truth in "abc" for said in "abc"]
    counts = [999, 3, 5, 2, 40, 6, 1, 7, 30]
    table = kept(pd.DataFrame(cells, columns=["truth", "said"]).assign(n=counts))
    assert ramita.evaluate_table(table, "truth", "said", count="n").to_dict()["rows"] == sum(counts)
    assert ramita.learn(table, "truth", count="n", **QUICK).tree.counts[0].sum() == sum(counts)


def test_a_score_of_999_stops_with_the_remedy(kept):
    with pytest.raises(ramita.RamitaError, match=r"999 was read as missing.*numeric"):
        ramita.evaluate_table(kept(ages()), "sick", scores="age")


def test_nines_that_cap_a_long_tail_are_high_values(kept):
    gains = np.append(np.geomspace(100, 40_000, 100).round(), [99_999] * 5)
    sheet = ramita.rank_splits(kept(pd.DataFrame({"gain": gains, "y": gains > 5000})), "y")
    assert "far_nines" not in [note.code for note in sheet.notes]
