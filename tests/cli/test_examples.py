"""`ramita examples` gives every shipped table, and loses no file of the user's."""

from ramita.cli import main
from ramita.examples import EXAMPLES


def contents(folder):
    return {table.name: table.read_bytes() for table in folder.glob("*.csv")}


def test_every_table_is_copied_and_named(tmp_path, capsys):
    folder = tmp_path / "new" / "folder"
    for _again in range(2):
        assert main(["examples", str(folder)]) == 0
        printed = capsys.readouterr()
        assert contents(folder) == contents(EXAMPLES)
        assert all(name in printed.out for name in contents(EXAMPLES))
        assert not printed.err


def test_the_users_own_file_is_kept(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "customers.csv").write_bytes(b"mine")
    assert main(["examples"]) == 0
    assert contents(tmp_path) == contents(EXAMPLES) | {"customers.csv": b"mine"}
    assert "customers.csv" in capsys.readouterr().err
    assert main(["examples", "customers.csv"]) == 2
