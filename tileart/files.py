"""Reading users' files, and writing ours so that a failure leaves nothing half done."""

import codecs
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import BinaryIO

from tileart.errors import ConfigError, FileError, suggest

Writer = Callable[[BinaryIO], object]
_allowed: ContextVar[tuple[Path, ...]] = ContextVar("allowed", default=())


@contextmanager
def confined_to(*folders: Path) -> Iterator[None]:
    """Inside, no file is read that lies outside these folders once links are followed."""
    token = _allowed.set(tuple(folder.resolve() for folder in folders))
    try:
        yield
    finally:
        _allowed.reset(token)


def read_bytes(path: Path, most_megabytes: int) -> bytes:
    try:
        if (folders := _allowed.get()) and not any(map(Path(os.path.realpath(path)).is_relative_to, folders)):
            raise FileError(f"cannot read {path}: it is outside {folders[0]}", "Copy it into that folder.")
        if path.exists() and not path.is_file() and not path.is_fifo():
            raise FileError(f"cannot read {path}: it is a folder or a device", "Name a file.")
        with path.open("rb") as file:
            data = file.read(most_megabytes * 2**20 + 1)
    except FileNotFoundError:
        hint = suggest(path.name, (near.name for near in path.parent.glob("*") if near.name.endswith(path.suffix)))
        remedy = hint if hint.endswith("?") else "Check the name and the folder."
        raise FileError(f"cannot read {path}: there is no such file", remedy) from None
    except (OSError, ValueError) as error:
        raise FileError(f"cannot read {path}: {_reason(error)}", "Check the name and the permissions.") from None
    if len(data) > most_megabytes * 2**20:
        raise ConfigError(f"{path} is larger than the limit of {most_megabytes} MB", "Check that it is the right file.")
    return data


def read_text(path: Path, most_megabytes: int) -> str:
    """Text as editors save it: UTF-8, UTF-16 or Windows-1252, with any line ending."""
    data = read_bytes(path, most_megabytes)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif 0 in data[:2]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        with suppress(UnicodeDecodeError):
            if "\0" not in (text := data.decode(encoding)):
                return text.replace("\r\n", "\n").replace("\r", "\n")
    raise ConfigError("this is not a text file", "Check the name, or save it as plain text.", place=str(path))


def write_all(files: Iterable[tuple[Path, Writer]], keep: Sequence[Path] = ()) -> list[Path]:
    """Write every file under a temporary name, then move them all into place. Files in `keep` are never replaced."""
    staged: dict[Path, Path] = {}
    path = Path()
    try:
        for path, write in files:
            if path.exists() and any(kept.exists() and path.samefile(kept) for kept in keep):
                raise ConfigError(f"{path} is an input of this job and would be replaced", "Write to another folder.")
            if path.is_dir():
                raise FileError(f"cannot write {path}: a folder has that name", "Move it, or write to another folder.")
            path.parent.mkdir(parents=True, exist_ok=True)
            staged[path] = path.with_name(f".tileart-{os.urandom(6).hex()}.part")
            with staged[path].open("xb") as file:
                write(file)
        for path, temporary in staged.items():
            temporary.replace(path)
    except OSError as error:
        remedy = "Check that the folder can be written to, the disk has room, and no other program has the file open."
        raise FileError(f"cannot write {path}: {_reason(error)}", remedy) from None
    finally:
        for temporary in staged.values():
            with suppress(OSError):
                temporary.unlink()
    return list(staged)


def _reason(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
