"""`lang=`, `language` and the locale choose the language, and numbers and lists follow it."""

import locale

import numpy as np
import pytest
from matplotlib.figure import Figure
from sklearn.dummy import DummyClassifier

import ramita
from ramita.examples import EXAMPLES
from ramita.messages import _, current_language, language, listed
from ramita.messages.locales import _locale_language

HEART = EXAMPLES / "heart.csv"
QUICK = {"search": "greedy", "prune": "none", "max_depth": 1, "folds": 2, "repeats": 1}
X, Y = np.zeros((40, 1)), [0, 1] * 20


@pytest.fixture(scope="module")
def study():
    return ramita.learn(HEART, "sick", **QUICK)


@pytest.mark.parametrize(
    ("variables", "system", "expected"),
    [
        ({"LANG": "es_MX.UTF-8"}, "C", "es"),
        ({"LANG": "es_ES.UTF-8", "LC_ALL": "C"}, "C", "en"),
        ({"LANG": "en_GB.UTF-8", "LANGUAGE": "ca:es:en"}, "C", "es"),
        ({"LANG": "es_ES.UTF-8", "LANGUAGE": "en_US:es"}, "C", "en"),
        ({"LANG": "fr_FR.UTF-8"}, "fr_FR.UTF-8", "en"),
        ({}, "Spanish_Chile.1252", "es"),
        ({}, "es-419", "es"),
        ({}, "Estonian_Estonia.1257", "en"),
    ],
)
def test_the_locale_chooses_unless_told(variables, system, expected, monkeypatch, request):
    for name in "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG":
        monkeypatch.setenv(name, variables.get(name, ""))
    monkeypatch.setattr(locale, "setlocale", lambda _category: system)
    _locale_language.cache_clear()
    request.addfinalizer(_locale_language.cache_clear)
    assert current_language() == expected
    with language("en"):
        assert current_language() == "en"


@pytest.mark.parametrize(
    ("job", "words"),
    [
        (lambda lang: ramita.learn(HEART, "sick", lang=lang, **QUICK), "Veredicto"),
        (lambda lang: ramita.learn(HEART, "sick", lang=lang, **QUICK).validation, "Veredicto"),
        (lambda lang: ramita.learn(HEART, "sick", lang=lang, **QUICK).tree, "2 hojas"),
        (lambda lang: ramita.compare(HEART, "sick", lang=lang, **QUICK), "bosque aleatorio"),
        (lambda lang: ramita.rank_splits(HEART, "sick", lang=lang), "Impureza"),
        (lambda lang: ramita.evaluate(Y, Y, lang=lang), "exactitud (accuracy)"),
        (lambda lang: ramita.validate(DummyClassifier(), X, Y, lang=lang).verdict, "patrón"),
    ],
)
def test_a_result_prints_in_the_language_it_was_asked_for_in(job, words):
    assert words in str(job("es"))
    assert current_language() == "en"
    with pytest.raises(ramita.RamitaError, match="lang are en and es"):
        job("spanish")


def test_errors_speak_it_too():
    with pytest.raises(ramita.RamitaError, match="No existe la columna «ill»"):
        ramita.learn(HEART, "ill", lang="es")


def test_a_page_takes_its_own_language_before_the_results(tmp_path):
    result, page = ramita.evaluate(Y, Y, lang="es"), tmp_path / "page.html"
    for lang, expected in (None, "es"), ("en", "en"):
        result.to_html(page, lang)
        assert f'lang="{expected}"' in page.read_text(encoding="utf-8")
    assert "exactitud" in result._repr_html_()


def test_exports_and_charts_take_lang(study):
    export, tree = ramita.export, study.tree
    assert "entonces" in export.to_rules(tree, lang="es")
    assert "¿" in export.to_dot(tree, lang="es")
    assert "303 filas" in export.to_svg(tree, lang="es")
    assert export.to_png(tree, lang="es") != export.to_png(tree)
    ax = ramita.plot.roc_curve(study.validation.held_out, Figure().subplots(), lang="es")
    assert ax.get_ylabel() == "sensibilidad"


def test_numbers_take_spanish_marks_and_names_do_not():
    with language("es"):
        assert _("{share:.1%}", share=0.125) == "12,5\u00a0%"
        assert _("{amount:,.0f}", amount=12345.6) == "12\u202f346"
        assert _("“{label}”", label="1.5") == "«1.5»"


@pytest.mark.parametrize(
    ("last", "spanish"), [("ingresos", "e"), ("Hijos", "e"), ("hielo", "y"), ("peso", "y")]
)
def test_and_suits_the_next_word(last, spanish):
    with language("es"):
        both = listed(["edad", last])
    assert both == f"edad {spanish} {last}"
    assert both.english == f"edad and {last}"
