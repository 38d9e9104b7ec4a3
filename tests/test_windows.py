"""What only Windows does: it locks open files, bars some names, and has its own signals.

These run only there, or under Wine with `.ci/windows`. Ramita must be installed.
"""

import _winapi
import locale
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

import ramita
from ramita.cli import main
from ramita.messages import current_language, locales
from tests.explain.samples import grow

PREDICT = ["predict", "model.json", "rows.csv"]
RAMITA = [sys.executable, "-m", "ramita"]
SHARE_READ = 1


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    home = tmp_path / "Mis años 猫"
    home.mkdir()
    monkeypatch.chdir(home)
    Path("rows.csv").write_text("x,y\n1,a\n5,b\n")
    grow({"x": [1, 2, 5]}, ["a", "a", "b"]).save("model.json")


@contextmanager
def open_as_in_excel(name):
    """For writing, and others may only read it."""
    access = _winapi.GENERIC_READ | _winapi.GENERIC_WRITE
    handle = _winapi.CreateFile(name, access, SHARE_READ, 0, _winapi.OPEN_EXISTING, 0, 0)
    try:
        yield
    finally:
        _winapi.CloseHandle(handle)


def test_a_table_that_is_open_in_excel_is_read():
    with open_as_in_excel("rows.csv"):
        assert len(ramita.read_table("rows.csv")) == 2


@pytest.mark.parametrize("holding", [open_as_in_excel, open])
def test_an_output_that_is_open_elsewhere_is_kept_and_the_cause_is_named(holding, capsys):
    assert main([*PREDICT, "--out", "out.xlsx"]) == 0
    before = Path("out.xlsx").read_bytes()
    with holding("out.xlsx"):
        assert main([*PREDICT, "--why", "--out", "out.xlsx"]) == 2
    assert "out.xlsx: Permission denied. If it is open in Excel" in capsys.readouterr().err
    assert Path("out.xlsx").read_bytes() == before
    assert len(list(Path().iterdir())) == 3


@pytest.mark.parametrize("name", ["why?.csv", 'a"b.csv', "a|b.csv"])
def test_a_name_that_windows_bars_is_explained(name, capsys):
    assert main([*PREDICT, "--out", name]) == 2
    assert "Windows allows none of" in capsys.readouterr().err
    assert len(list(Path().iterdir())) == 2


def test_output_can_be_thrown_away():
    assert main([*PREDICT, "--out", "NUL"]) == 0
    assert len(list(Path().iterdir())) == 2


def test_a_large_file_can_be_saved_again_while_its_table_or_its_error_is_kept():
    """A notebook keeps both, and Windows lets nobody write over a file that is mapped."""
    path, rows = Path("large.csv"), b"x,y\n" + b"1,some words\n2,other words\n" * 200_000
    path.write_bytes(rows)
    table = ramita.read_table(path)
    path.write_bytes(rows + b'3,"never closed\n4,a\n')
    with pytest.raises(ramita.RamitaError) as kept:
        ramita.read_table(path)
    path.write_bytes(b"mended")
    assert len(table) == 400_000
    assert "large.csv" in str(kept.value)


def test_what_is_redirected_is_all_utf_8():
    done = subprocess.run([*RAMITA, "show", "猫.json", "--lang", "es"], capture_output=True)
    assert done.returncode == 2
    assert "猫.json" in done.stderr.decode()


def test_a_reader_that_stops_early_gets_no_complaint():
    Path("rows.csv").write_text("x\n" + "1\n5\n" * 100_000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*RAMITA, *PREDICT], **pipes) as process:
        assert process.stdout.readline().startswith(b"x,prediction")
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize(
    ("system", "language"), [("Spanish_Mexico.1252", "es"), ("es-ES", "es"), ("fr-FR", "en")]
)
def test_the_language_is_that_of_the_regional_settings(system, language, monkeypatch):
    for variable in "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG":
        monkeypatch.delenv(variable, raising=False)
    before = locale.setlocale(locale.LC_CTYPE)
    try:
        locale.setlocale(locale.LC_CTYPE, system)
        locales._locale_language.cache_clear()
        assert current_language() == language
    finally:
        locale.setlocale(locale.LC_CTYPE, before)


def test_the_icon_starts_the_app_with_no_console_and_takes_a_dropped_file(monkeypatch):
    monkeypatch.setattr("ramita.app.shortcut.user_desktop_path", Path.cwd)
    assert main(["app", "--shortcut"]) == main(["app", "--shortcut"]) == 0
    Path("browser.py").write_text("import sys; open('address', 'w').write(sys.argv[1])")
    browser = f'"{Path(sys.executable).as_posix()}" browser.py %s'
    command = [Path("Ramita.exe").resolve(), "rows.csv"]
    with subprocess.Popen(command, env=os.environ | {"BROWSER": browser}) as app:
        try:
            written = Path("address")
            while not (written.exists() and (address := written.read_text())):
                assert app.poll() is None
                time.sleep(0.1)
            visit = build_opener(ProxyHandler({})).open
            assert b"rows.csv" in visit(address).read()
            visit(f"{address}en/quit", b"")
            assert app.wait(60) == 0
        finally:
            app.kill()
