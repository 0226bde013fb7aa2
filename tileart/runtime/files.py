"""Reading users' files, and writing ours so that a failure leaves nothing half done."""

import math
import os
import re
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import BinaryIO

from tileart.runtime.errors import ConfigError, FileError, suggest
from tileart.runtime.feedback import progress
from tileart.runtime.signals import defer_signals, tidy_exit

Writer = Callable[[BinaryIO], object]
"""A function that writes a file's contents to an open file."""

_MEGABYTE = 2**20
_readable_folders: ContextVar[tuple[Path, ...]] = ContextVar("readable_folders", default=())
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


@contextmanager
def confined_to(*folders: Path) -> Iterator[None]:
    """Within the block, refuse to read any file that lies outside these folders once links are followed."""
    token = _readable_folders.set(tuple(folder.resolve() for folder in folders))
    try:
        yield
    finally:
        _readable_folders.reset(token)


def read_bytes(path: Path, most_megabytes: int) -> bytes:
    """The contents of a user's file, which is refused if it is larger than the limit."""
    most_bytes = most_megabytes * _MEGABYTE
    try:
        _require_readable_folder(path)
        if path.exists() and not path.is_file() and not path.is_fifo():
            raise FileError(f"cannot read {path}: it is a folder or a device", "Name a file.")
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except FileNotFoundError:
        hint = suggest(path.name, (near.name for near in path.parent.glob("*") if near.name.endswith(path.suffix)))
        remedy = hint if hint.endswith("?") else "Check the name and the folder."
        raise FileError(f"cannot read {path}: there is no such file", remedy) from None
    except (OSError, ValueError) as error:
        raise FileError(f"cannot read {path}: {_reason(error)}", "Check the name and the permissions.") from None
    if len(data) > most_bytes:
        raise ConfigError(f"{path} is larger than the limit of {most_megabytes} MB", "Check that it is the right file.")
    return data


def _require_readable_folder(path: Path) -> None:
    """Refuse a file that `confined_to` has put out of bounds."""
    if folders := _readable_folders.get():
        real_path = Path(os.path.realpath(path))
        if not any(real_path.is_relative_to(folder) for folder in folders):
            raise FileError(f"cannot read {path}: it is outside {folders[0]}", "Copy it into that folder.")


def read_text(path: Path, most_megabytes: int) -> str:
    """Text as editors save it: UTF-8, UTF-16, UTF-32 or Windows-1252, with any line ending."""
    data = read_bytes(path, most_megabytes)
    is_plain_ascii = data.isascii() and 0 not in data
    text = data.decode() if is_plain_ascii else _decode(data, path)  # most files are spared a slow import
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes, path: Path) -> str:
    """A file's text, in whichever known encoding it has."""
    from charset_normalizer import from_bytes

    # The library ranks readings by how much they look like prose, and drawings do not. So none is ruled out for its
    # looks, and sound UTF-8 goes first.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    text = max(readings, key=lambda reading: reading.encoding == "utf_8" and 0 not in data, default=None)
    if text is None:
        raise ConfigError(
            "this is not a text file in a known encoding", "Check the name, or save it as UTF-8.", place=str(path)
        )
    return str(text)


def without_paste_marks(text: str) -> str:
    """Text less what web pages and word processors add: odd spaces, unseen marks and a code fence."""
    if not text.isascii():
        text = re.sub("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]", "", text)
        text = re.sub("[\u00a0\u2000-\u200a\u202f\u3000]", " ", text)
    if text.lstrip().startswith("```"):
        text = re.sub(r"(?m)^```\w* *$", "", text)
    return text.rstrip("\x1a")


def file_identities(paths: Iterable[Path]) -> set[tuple[int, int | str]]:
    """Which files these are, whatever links or spellings lead to them. One that does not exist has none."""
    identities: set[tuple[int, int | str]] = set()
    for path in paths:
        with suppress(OSError, ValueError):
            status = path.stat()
            # Some network drives number every file 0.
            identities.add((status.st_dev, status.st_ino or os.path.normcase(os.path.realpath(path))))
    return identities


def _check_targets(files: Iterable[tuple[Path, Writer]], keep: Sequence[Path]) -> dict[Path, Writer]:
    """The writers by path, once it is sure that none would replace a folder or a file in `keep`."""
    writers = dict(files)
    kept = file_identities(keep)
    for path in writers:
        if file_identities([path]) & kept:
            raise ConfigError(f"{path} is an input of this run and would be replaced", "Write to another folder.")
        with explain_write_errors(path):
            if path.is_dir():
                raise FileError(f"cannot write {path}: a folder has that name", "Move it, or write to another folder.")
    return writers


def rehearse_all(files: Iterable[tuple[Path, Writer]], keep: Sequence[Path] = ()) -> list[Path]:
    """Do all the work of `write_all`, and so meet its refusals, but throw the bytes away."""
    writers = _check_targets(files, keep)
    with Path(os.devnull).open("wb") as nowhere:
        for done, write in enumerate(writers.values()):
            progress("trying the files", done / len(writers))
            write(nowhere)
    return list(writers)


def write_all(files: Iterable[tuple[Path, Writer]], keep: Sequence[Path] = ()) -> list[Path]:
    """Write every file under a temporary name, then move them all into place. Files in `keep` are never replaced."""
    with stage_files(files, keep) as staged:
        move_into_place(staged)
    return list(staged)


@contextmanager
def stage_files(files: Iterable[tuple[Path, Writer]], keep: Sequence[Path] = ()) -> Iterator[dict[Path, Path]]:
    """Write each file beside its place, and give its temporary path by its final one.

    Whatever the block does not move into place is removed. A file that would replace one in `keep` is refused.
    """
    writers = _check_targets(files, keep)
    staged = {path: _temporary_path(path) for path in writers}
    with tidy_exit():
        try:
            for done, (path, write) in enumerate(writers.items()):
                progress("writing files", done / len(writers))
                with explain_write_errors(path):
                    path.parent.mkdir(parents=True, exist_ok=True)
                    with staged[path].open("xb") as file:
                        with suppress(OSError):  # the file is new, or the disk keeps no modes
                            shutil.copymode(path, staged[path])
                        write(file)
            yield staged
        finally:
            with defer_signals():
                _remove(staged.values())


def move_into_place(staged: Mapping[Path, Path], set_aside: Mapping[Path, Path] = {}) -> None:
    """Move each file in `set_aside` to its new place, and then each staged file to its own.

    If one cannot be moved, as when a viewer on Windows has it open, every step before it is undone.
    """
    replaced: list[Path] = []
    with defer_signals(), ExitStack() as undo:

        def move(source: Path, target: Path) -> None:
            source.replace(target)
            undo.callback(_try_to, target.replace, source)

        for path, place in set_aside.items():
            with explain_write_errors(place):
                if not place.parent.exists():
                    place.parent.mkdir()
                    undo.callback(_try_to, place.parent.rmdir)
            with explain_write_errors(path):
                move(path, place)
        for number, (path, temporary) in enumerate(staged.items(), start=1):
            with explain_write_errors(path):
                # Nothing can fail after the last file, so that one is replaced in a single step.
                if number < len(staged) and os.path.lexists(path):
                    replaced.append(_temporary_path(path))
                    move(path, replaced[-1])
                move(temporary, path)
        undo.pop_all()
        _remove(replaced)


def _try_to(step: Callable[..., object], *paths: Path) -> None:
    """Take a step of tidying up. If it fails, there is nothing better to do."""
    with suppress(OSError):
        step(*paths)


def _temporary_path(path: Path) -> Path:
    return path.with_name(f".tileart-{os.urandom(6).hex()}.part")


def _remove(paths: Iterable[Path]) -> None:
    for path in paths:
        _try_to(path.unlink)


@contextmanager
def explain_write_errors(path: Path) -> Iterator[None]:
    """Turn the system's errors from inside the block into a message that this path cannot be written."""
    try:
        yield
    except OSError as error:
        remedy = "Check that the folder can be written to, the disk has room, and no other program has the file open."
        raise FileError(f"cannot write {path}: {_reason(error)}", remedy) from None


def _reason(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
