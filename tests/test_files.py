import errno
import os

import pytest

from tileart.runtime.errors import ConfigError, FileError
from tileart.runtime.files import read_text, write_all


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


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes")
@pytest.mark.parametrize("mode", [0o600, 0o664, 0o444])
def test_a_replaced_file_keeps_its_mode(tmp_path, mode):
    (path := tmp_path / "a").touch()
    path.chmod(mode)
    write_all([(path, write_new), (tmp_path / "b", write_new)])
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"new", mode)


DRAWING = "grid:\n  mask: |\n" + "    ..#.##..#.#.###\n    #.##.#.#..#..#.\n" * 9


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", ["grid: 44", DRAWING, "product:\n  title: “Été” à Köln, 8½ × 11\n"])
def test_text_is_read_however_it_was_saved(tmp_path, text, encoding):
    (tmp_path / "a").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert read_text(tmp_path / "a", 1) == text


@pytest.mark.parametrize("text", ["product: {title: ÀÉÎÕÜ}", "a\u200bb\xa0c", "█░█░", "# coding: cp1252\né", ""])
def test_utf8_is_never_taken_for_anything_else(tmp_path, text):
    (tmp_path / "a").write_bytes(text.encode())
    assert read_text(tmp_path / "a", 1) == text
