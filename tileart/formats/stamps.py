"""A mark in each numbered page, by which a later run can tell that the file is a page of ours and is unedited.

It holds what follows the job's name in the file's own, and a checksum of all that comes before it.
"""

import struct
import zlib
from pathlib import Path
from typing import BinaryIO, cast

from tileart.files import Writer

_LAST_BYTES = {"svg": len("</svg>"), "png": 12, "dxf": len("  0\nEOF\n")}
"""The length of what closes each kind of file. The mark goes just before it."""


def _mark(ending: str, checksum: int) -> bytes:
    text = f"tileart page {ending} {checksum:08x}".encode()
    if ending.endswith("png"):
        chunk = b"tEXtComment\0" + text
        return struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return (b"<!-- %s -->" if ending.endswith("svg") else b"999\n%s\n") % text


class _Summing:
    """Passes on all but the last few bytes."""

    def __init__(self, file: BinaryIO, kept: int) -> None:
        self._file, self._kept = file, kept
        self.checksum, self.last = 0, b""

    def write(self, data: bytes) -> None:
        whole = memoryview(self.last + data)
        passed, self.last = whole[: -self._kept], bytes(whole[-self._kept :])
        self.checksum = zlib.crc32(passed, self.checksum)
        self._file.write(passed)


def write_stamped(ending: str, write: Writer, file: BinaryIO) -> None:
    summing = _Summing(file, _LAST_BYTES[ending.rpartition(".")[2]])
    write(cast(BinaryIO, summing))
    file.write(_mark(ending, summing.checksum) + summing.last)


def is_stamped(path: Path, ending: str) -> bool:
    """Whether the file was written with this ending, and has not changed since."""
    if not (closing := _LAST_BYTES.get(ending.rpartition(".")[2])) or path.is_symlink() or not path.is_file():
        return False
    length, checksum = len(_mark(ending, 0)), 0
    left = path.stat().st_size - length - closing
    with path.open("rb") as file:
        while left > 0 and (data := file.read(min(left, 2**20))):
            left, checksum = left - len(data), zlib.crc32(data, checksum)
        return file.read(length) == _mark(ending, checksum)
