import pytest

from ramita import export, load
from ramita.cli import main
from tests.explain.samples import grow


@pytest.fixture
def model(tmp_path):
    path = str(tmp_path / "model.json")
    grow({"año": [1, 2, 2]}, ["sí", "no", "no"]).save(path)
    return path


@pytest.mark.parametrize(
    "form", ["rules", "python", "sql", "dot", "svg", "png", "onnx", "excel", "xlsx"]
)
def test_writes_each_form_to_the_screen_or_a_file(form, model, tmp_path, capsysbinary):
    expected = getattr(export, f"to_{form}")(load(model))
    expected = expected.encode() if isinstance(expected, str) else expected
    assert main(["export", model, "--to", form]) == 0
    assert main(["export", model, "--to", form, "--out", str(tmp_path / "out")]) == 0
    assert capsysbinary.readouterr().out == (tmp_path / "out").read_bytes() == expected


def test_the_file_s_ending_says_what_to_write(model, tmp_path):
    out = tmp_path / "tree.SQL"
    assert main(["export", model, "--out", str(out), "--dialect", "PostgreSQL"]) == 0
    assert 'WHEN "año" <= 1.5 THEN' in out.read_text(encoding="utf-8")


def test_says_whose_probability_it_gives(model, capsys):
    assert main(["export", model, "--to", "sql", "--output", "probability"]) == 0
    out, err = capsys.readouterr()
    assert ("THEN 1.0" in out, "that of “sí”" in err) == (True, True)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ([], "with --to"),
        (["--to", "dot", "--output", "leaf"], "--output is only for python, sql, onnx and excel"),
        (["--to", "python", "--dialect", "mysql"], "--dialect is only for sql"),
        (["--to", "sql", "--output", "probability", "--positive", "maybe"], "no label “maybe”"),
    ],
)
def test_bad_flags_get_one_message(model, flags, message, capsys):
    assert main(["export", model, *flags]) == 2
    out, err = capsys.readouterr()
    assert (out, message in err) == ("", True)


def test_never_overwrites_the_model(model):
    assert main(["export", model, "--to", "rules", "--out", model]) == 2
    assert load(model).n_leaves == 2
