"""A file is written whole or not at all."""

import os
import stat

import pytest

from ramita import RamitaError
from ramita.files import refuse_overwriting, replacing, write_text


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "model.json"
    path.write_text("old")
    return path


def test_a_failure_leaves_the_old_file_and_no_draft(old):
    def fail_halfway():
        with replacing(old) as draft:
            draft.write_text("half")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fail_halfway()
    assert [path.read_text() for path in old.parent.iterdir()] == ["old"]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_a_private_file_stays_private(old):
    old.chmod(0o600)
    write_text(old, "año\n")
    assert old.read_bytes() == b"a\xc3\xb1o\n"
    assert stat.S_IMODE(old.stat().st_mode) == 0o600


@pytest.mark.skipif(os.name == "nt", reason="Windows lets few users make links")
def test_a_link_is_followed_and_known_for_its_file(old):
    link = old.with_name("latest.json")
    link.symlink_to(old)
    write_text(link, "new")
    assert link.is_symlink()
    assert old.read_text() == "new"
    with pytest.raises(RamitaError, match="is an input"):
        refuse_overwriting(link, old)
