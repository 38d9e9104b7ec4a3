"""`ramita app --shortcut`. tests/test_windows.py starts the app from a real one."""

import os
from types import SimpleNamespace

import pytest

from ramita.app import shortcut
from ramita.cli import main

LAUNCHER = b"#!/somewhere/python\nfrom ramita.app import main\n"
COMMAND = ["app", "--shortcut"]


@pytest.fixture
def desktop(tmp_path, monkeypatch):
    launcher = tmp_path / "José 100% $HOME" / "ramita-app"
    launcher.parent.mkdir()
    launcher.write_bytes(LAUNCHER)
    desktop = tmp_path / "Escritorio"
    desktop.mkdir()
    monkeypatch.setattr(shortcut, "_launcher", lambda: launcher)
    monkeypatch.setattr(shortcut, "user_desktop_path", lambda: desktop)
    monkeypatch.setattr(shortcut, "user_data_path", lambda: tmp_path / "share")
    return desktop


def pretend(platform, monkeypatch):
    monkeypatch.setattr(shortcut, "sys", SimpleNamespace(platform=platform))


@pytest.mark.parametrize(
    ("platform", "name"), [("win32", "Ramita.exe"), ("darwin", "Ramita.command")]
)
def test_the_launcher_is_copied_over_nothing_but_itself(platform, name, desktop, monkeypatch):
    pretend(platform, monkeypatch)
    assert main(COMMAND) == main(COMMAND) == 0
    assert [path.name for path in desktop.iterdir()] == [name]
    assert (desktop / name).read_bytes() == LAUNCHER
    assert os.access(desktop / name, os.X_OK)
    (desktop / name).write_bytes(b"MZ another program")
    assert main(COMMAND) == 2
    assert (desktop / name).read_bytes() == b"MZ another program"


def test_linux_gets_an_entry_on_the_desktop_and_in_the_menu(desktop, monkeypatch):
    pretend("linux", monkeypatch)
    assert main(COMMAND) == main(COMMAND) == 0
    entry = (desktop / "ramita.desktop").read_text(encoding="utf-8")
    in_menu = desktop.parent / "share" / "applications" / "ramita.desktop"
    assert in_menu.read_text(encoding="utf-8") == entry
    assert r"José 100%% \\$HOME" in entry
    assert 'ramita-app" %f\n' in entry
