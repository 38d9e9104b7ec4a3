"""Which columns are set aside."""

import numpy as np
import pytest

import ramita
from ramita.problem.columns import choose_columns
from ramita.table import as_table
from ramita.table.profile import ColumnProfile

EACH = np.arange(240) % 24
SHUFFLED = np.random.default_rng(0).permutation(240)
WORDS = [
    f"{a}{b}" for a in ("Kor", "Tal", "Vim", "Zan") for b in ["ek", "ul", "ia", "os", "ar", "en"]
]


def cells(pattern, among=EACH):
    return [pattern.format(n=number, word=WORDS[number]) for number in among]


def is_used(header, values):
    table = as_table({header: values, "other": np.arange(len(values)) % 3})
    return header in choose_columns(list(map(ColumnProfile, table.columns)), ()).used


@pytest.mark.parametrize(
    ("header", "values"),
    [
        ("Full Name", cells("{word}")),
        ("Nombre y apellidos", cells("{word}")),
        ("primer_apellido", cells("{word}", EACH % 6)),
        ("Dirección", cells("{word} {n}")),
        ("E-mail", cells("{word}")),
        ("teléfono", 600_000_000 + EACH * 977),
        ("DNI", 30_000_000 + EACH % 9 * 977),
        ("patientid", EACH),
        ("customer no", EACH),
        ("id", EACH),
        ("guest_id", EACH),
        ("doctor", cells("{word}")),
        ("q", cells("{word}@example.org")),
        ("q", cells("+34 600 12 34 {n:02}")),
        ("q", cells("(555) 010-99{n:02}")),
        ("q", cells("{n} {word} Street")),
        ("q", cells("C/ {word}, {n}")),
        ("q", cells("María {word}", EACH % 8)),
        ("q", cells("{word}, John", EACH % 8)),
        ("q", cells("Dr. {word}", EACH % 4)),
        ("q", cells("{word} {word}son")),
        ("q", np.arange(240)),
        ("Unnamed: 0", SHUFFLED),
    ],
)
def test_people_and_row_numbers_are_set_aside(header, values):
    assert not is_used(header, values)


@pytest.mark.parametrize(
    ("header", "values"),
    [
        ("phone", np.where(EACH % 2, "yes", "no")),
        ("address", EACH),
        ("product_name", cells("{word} {word}")),
        ("customer_age", EACH + 20),
        ("StoreID", EACH % 5),
        ("humid", EACH),
        ("q", cells("San {word}", EACH % 10)),
        ("q", cells("{word}")),
        ("q", cells("{n}0000-{n}9999")),
        ("q", SHUFFLED),
        ("dose_mg", np.arange(240)),
    ],
)
def test_answers_categories_and_measurements_are_kept(header, values):
    assert is_used(header, values)


def test_no_name_reaches_the_model_or_the_report_unless_it_is_kept(tmp_path):
    table = {"name": cells("{word}"), "pulse": SHUFFLED / 7, "sick": EACH % 2}
    model, report = tmp_path / "model.json", tmp_path / "report.html"
    options = {"prune": "none", "max_depth": 2, "folds": 2, "repeats": 1}
    study = ramita.learn(table, "sick", **options)
    study.tree.save(model)
    study.to_html(report)
    assert not any(word in file.read_text("utf-8") for word in WORDS for file in (model, report))
    assert WORDS[0] in str(ramita.learn(table, "sick", keep="name", **options).tree)
