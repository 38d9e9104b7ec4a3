"""What Excel saves needs no flag. Any other code page stops, and shows a garbled word."""

# ruff: noqa: RUF001
from itertools import chain, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ramita import RamitaError
from ramita._kernel.cells import is_utf8
from tests.read.helpers import cells, read

WESTERN = """año León Sí ÁVILA pingüino Nº 1ª 5€ °C µg/m³ m² ½ ¿Fuma? ¡Olé! São não informação ÇÃO
cœur déjà Noël où à l’été d’água Größe Müller Århus blå Søren più così Þór “sí” A–B 10–20 niño’s
Ñuñoa l·l McDonald’s Coca-Cola® ±2 £5 … n.º Mª Ibáñez É é
ações Æsir µmol ¡Él! ¿Ñu? façon «à» ©2024 §3""".split()  # noqa: SIM905


def table(words, encoding):
    return "".join(f"{word};1\n" for word in ["a", *words]).encode(encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_one_word_is_enough_to_tell_a_usual_encoding(encoding):
    for word in WESTERN:
        assert cells(read(table([word], encoding), header_row=1, categorical="a"))["a"] == [word]


@given(st.text("ñáÉü€º−“”©ªЖ東ab", min_size=1), st.sampled_from(["utf-8", "utf-16"]))
def test_unicode_is_never_taken_for_anything_else(word, encoding):
    assert cells(read(f"a,b\nx{word}x,1\n".encode(encoding)))["a"] == [f"x{word}x"]


@pytest.mark.parametrize(
    ("words", "encoding", "shown"),
    [
        ("año León", "mac_roman", "a–o"),
        ("Sí No", "mac_roman", "S’"),
        ("Málaga Cádiz", "mac_roman", "M‡laga"),
        ("Bogotá Medellín", "mac_roman", "Bogot‡"),
        ("été médecin", "mac_roman", "ŽtŽ"),
        ("año León", "cp850", "a¤o"),
        ("Sí No", "cp850", "S¡"),
        ("Wrocław Kraków", "cp1250", "Wroc³aw"),
        ("Plzeň Přerov Děčín", "cp1250", "Dìèín"),
        ("Да Нет", "cp1251", "Äà"),
        ("да нет", "cp866", "\xad¥â"),
        ("São não", "cp850", "SÆo"),
        ("Győr nő", "cp1250", "Gyõr"),
        ("Ναι Όχι", "cp1253", "Íáé"),
    ],
)
def test_another_code_page_stops(words, encoding, shown):
    data = table(words.split(), encoding)
    with pytest.raises(RamitaError, match=f"“{shown}”.*--encoding"):
        read(data)
    assert cells(read(data, encoding=encoding, header_row=1))["a"] == words.split()


@pytest.mark.parametrize("encoding", ["utf-16-le", "mac_roman", "utf-8-sig"])
def test_an_encoding_that_is_told(encoding):
    assert cells(read("año,b\nLeón,1\n".encode(encoding), encoding=encoding))["año"] == ["León"]


def test_one_accent_far_down_decides_the_encoding():
    found = read(b"a,b\n" + b"1,x\n" * 40_000 + "2,ñ\n".encode("cp1252"))
    assert (found.source.encoding, found["b"].categories) == ("cp1252", ("x", "ñ"))


def test_files_joined_in_two_encodings_stop():
    with pytest.raises(RamitaError, match="“LeÃ³n”"):
        read("a,b\nLeón,1\n".encode() + "León,2\n".encode("cp1252"))
    assert not read("a,b\nSÃO PAULO,1\nIRMÃ,2\n".encode("cp1252")).notes


def test_the_kernel_takes_for_utf8_just_what_python_does():
    edges = b"a\x7f\x80\x8f\x90\x9f\xa0\xbf\xc0\xc1\xc2\xdf\xe0\xe1\xed\xef\xf0\xf1\xf4\xf5"
    for at, odd in enumerate(chain(*(product(edges, repeat=length) for length in range(5)))):
        data = b"x" * (at % 19) + bytes(odd) + b"y" * (at % 2 * 17)
        is_valid = data.decode(errors="ignore").encode() == data
        assert is_utf8(np.frombuffer(data, np.uint8)) == is_valid
