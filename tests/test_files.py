import errno

import pytest

from tileart.errors import ConfigError, FileError
from tileart.files import write_all


def write_new(file):
    file.write(b"new")


@pytest.mark.parametrize(
    ("failure", "raised"), [(OSError(errno.ENOSPC, "No space"), FileError), (KeyboardInterrupt(), KeyboardInterrupt)]
)
def test_a_failure_leaves_earlier_files_and_no_partial_one(tmp_path, failure, raised):
    def fail(file):
        file.write(b"half")
        raise failure

    (tmp_path / "a").write_bytes(b"old")
    with pytest.raises(raised):
        write_all([(tmp_path / "a", write_new), (tmp_path / "b", fail)])
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"a": b"old"}


def test_an_input_is_never_replaced(tmp_path):
    (tmp_path / "a").write_bytes(b"old")
    with pytest.raises(ConfigError, match="is an input"):
        write_all([(tmp_path / "a", write_new)], keep=[tmp_path / "a"])
    assert (tmp_path / "a").read_bytes() == b"old"


def test_a_file_where_the_folder_should_be(tmp_path):
    (tmp_path / "a").touch()
    with pytest.raises(FileError, match="cannot write"):
        write_all([(tmp_path / "a" / "b", write_new)])
