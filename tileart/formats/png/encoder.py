"""A PNG file written band by band. Pillow needs the whole image in memory, and compresses it on one core."""

import struct
import zlib
from collections import deque
from collections.abc import Iterable
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from tileart.geometry.units import INCH

_COLOUR_TYPES = {3: 2, 4: 6}
_PERCEPTUAL = b"\0"
_WORKERS = 2


def write_bands(
    file: BinaryIO, size: tuple[int, int], channels: int, dpi: float, bands: Iterable[NDArray[np.uint8]]
) -> None:
    """Each band is rows of bytes, with a zero, which means no filter, before each row's pixels."""
    from concurrent.futures import Future, ThreadPoolExecutor

    per_metre = round(dpi / INCH * 1000)
    file.write(b"\x89PNG\r\n\x1a\n")
    _chunk(file, b"IHDR", struct.pack(">IIBBBBB", *size, 8, _COLOUR_TYPES[channels], 0, 0, 0))
    _chunk(file, b"sRGB", _PERCEPTUAL)
    _chunk(file, b"pHYs", struct.pack(">IIB", per_metre, per_metre, 1))
    _chunk(file, b"IDAT", b"\x78\x9c")
    level, checksum = 6 if size[0] * size[1] < 8_000_000 else 3, zlib.adler32(b"")
    waiting: deque[Future[bytes]] = deque()
    with ThreadPoolExecutor(_WORKERS) as pool:
        for band in bands:
            checksum = zlib.adler32(band.data, checksum)
            waiting.append(pool.submit(_deflate, band, level))
            if len(waiting) > _WORKERS:
                _chunk(file, b"IDAT", waiting.popleft().result())
        for future in waiting:
            _chunk(file, b"IDAT", future.result())
    _chunk(file, b"IDAT", zlib.compressobj(wbits=-15).flush() + struct.pack(">I", checksum))
    _chunk(file, b"IEND", b"")


def _deflate(band: NDArray[np.uint8], level: int) -> bytes:
    """Blocks that end on a byte and refer to nothing before them, so that bands compress apart and then join."""
    compressor = zlib.compressobj(level, wbits=-15)
    return compressor.compress(band.data) + compressor.flush(zlib.Z_SYNC_FLUSH)


def _chunk(file: BinaryIO, kind: bytes, data: bytes) -> None:
    file.write(struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(data, zlib.crc32(kind))))
