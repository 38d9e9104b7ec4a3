"""No command loses a file, leaves one behind, or answers a failing system with a traceback."""

import errno
import io
import os
import signal
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path

import openpyxl
import pytest

import ramita
from ramita.cli import main
from tests.explain.samples import grow

LEARN = "learn rows.csv --target y --search greedy --prune none --folds 2 --repeats 1"
WRITERS = {
    f"{LEARN} --out": "",
    f"{LEARN} --report": "",
    "predict model.json rows.csv --out": ".csv",
    "predict model.json rows.csv --why --out": ".xlsx",
    "export model.json --lang es --to rules --out": "",
    "export model.json --to xlsx --out": "",
    "export model.json --to excel --out": "",
    "export model.json --to outline --out": "",
    **{f"export model.json --to {form} --out": "" for form in ("python", "sql", "dot", "onnx")},
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("rows.csv").write_text("x,y\n" + "".join(f"{x % 7},{x % 7 > 3}\n" for x in range(40)))
    grow({"x": [1, 2, 5]}, ["猫", "猫", "no"]).save("model.json")


def test_an_output_replaces_only_its_own_kind(capsys):
    written = {}
    for line, suffix in WRITERS.items():
        out = Path(f"out{len(written)}{suffix}")
        assert main([*line.split(), str(out)]) == main([*line.split(), str(out)]) == 0
        written[line] = out.read_bytes()
    tables = [b"id,prediction,truth\n1,a,b\n", b"x\n1,prediction,p_a,p_b\n", b"PK\3\4 cut short"]
    for line, suffix in WRITERS.items():
        out = Path(f"other{suffix}")
        others = [c for by, c in written.items() if by.split()[0] != "predict" and by != line]
        for contents in (*others, *tables):
            out.write_bytes(contents)
            assert main([*line.split(), str(out)]) == 2
            assert "--force" in capsys.readouterr().err
            assert out.read_bytes() == contents
        assert main([*line.split(), str(out), "--force"]) == 0
        assert out.read_bytes() != contents


def test_a_workbook_that_someone_has_saved_is_theirs():
    line = ["predict", "model.json", "rows.csv", "--out", "out.xlsx"]
    assert main(line) == 0
    book = openpyxl.load_workbook("out.xlsx")
    book.properties.lastModifiedBy = "Marta"
    book.save("out.xlsx")
    assert main(line) == 2


def test_not_even_force_replaces_an_input(capsys):
    assert main(["predict", "model.json", "rows.csv", "--out", "rows.csv", "--force"]) == 2
    assert "is an input" in capsys.readouterr().err


def test_a_file_that_cannot_be_written_is_refused_before_the_work(monkeypatch, capsys):
    def locked(path, mode="r", **options):
        if path.name == "model.json" and mode == "r+b":
            raise PermissionError(errno.EACCES, "")
        return usual(path, mode, **options)

    usual = Path.open
    monkeypatch.setattr(Path, "open", locked)  # Root can write to a read-only file.
    assert main(["learn", "absent.csv", "--target", "y", "--out", "model.json"]) == 2
    assert "Can't write model.json: Permission denied" in capsys.readouterr().err


def test_sigterm_leaves_no_draft_and_no_copy(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(
        "xlsxwriter.worksheet.Worksheet.write_number",
        lambda *cell: signal.raise_signal(signal.SIGTERM),
    )
    assert main(["predict", "model.json", "rows.csv", "--out", "out.xlsx"]) == 143
    assert sorted(path.name for path in tmp_path.iterdir()) == ["model.json", "rows.csv"]
    assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and a POSIX shell")
@pytest.mark.parametrize(("redirect", "reason"), [(">/dev/full", "No space"), (">&-", "is closed")])
def test_output_that_is_lost_gets_one_message(redirect, reason):
    line = f'"{sys.executable}" -m ramita predict model.json rows.csv {redirect}'
    done = subprocess.run(line, shell=True, capture_output=True, text=True, env=os.environ)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert reason in done.stderr


@pytest.mark.parametrize(
    "error",
    [
        MemoryError(),
        ImportError("_ufuncs.so: failed to map segment from shared object"),
        RuntimeError("can't start new thread"),
    ],
)
def test_too_little_memory_gets_one_message_and_warnings_none(error, monkeypatch, capsys, recwarn):
    def fail(path):
        warnings.warn("overflow", RuntimeWarning, stacklevel=1)
        raise error

    monkeypatch.setattr("ramita.tree.load", fail)
    assert main(["show", "model.json"]) == 2
    assert capsys.readouterr().err.startswith("Error: There is not enough memory.")
    assert not recwarn


@pytest.mark.parametrize("encoding", ["cp1252", "cp850", "ascii"])
def test_results_print_on_any_console(encoding, monkeypatch):
    study = ramita.learn("rows.csv", "y", search="greedy", folds=2, repeats=1, lang="es")
    console = io.TextIOWrapper(io.BytesIO(), encoding, write_through=True)
    monkeypatch.setattr(sys, "stdout", console)
    print(ramita.load("model.json"), study)
    assert b"\\u732b" in console.buffer.getvalue()
    assert b"\\u25" not in console.buffer.getvalue()
