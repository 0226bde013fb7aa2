"""A PNG file written band by band. Pillow needs the whole image in memory, and compresses it slowly, on one core."""

import struct
from collections.abc import Iterable
from typing import BinaryIO, NamedTuple

import numpy as np
from isal import isal_zlib
from numpy.typing import NDArray

from tileart.geometry.units import INCH

_COLOUR_TYPES = {3: 2, 4: 6}
_PERCEPTUAL = b"\0"
_ADLER_MODULUS = 65_521


class Packed(NamedTuple):
    """A band that is compressed, with the checksum and the length that it had."""

    data: bytes
    checksum: int
    length: int


def packed(band: NDArray[np.uint8]) -> Packed:
    """A band is rows of bytes, with a zero, which means no filter, before each row's pixels.

    Its blocks end on a byte and refer to nothing before them, so that bands compress apart and then join.
    """
    compressor = isal_zlib.compressobj(2, wbits=-15)
    data = compressor.compress(band.data) + compressor.flush(isal_zlib.Z_SYNC_FLUSH)
    return Packed(data, isal_zlib.adler32(band.data), band.size)


def write_bands(file: BinaryIO, size: tuple[int, int], channels: int, dpi: float, bands: Iterable[Packed]) -> None:
    """Write a whole PNG of these bands."""
    per_metre = round(dpi / INCH * 1000)
    file.write(b"\x89PNG\r\n\x1a\n")
    _chunk(file, b"IHDR", struct.pack(">IIBBBBB", *size, 8, _COLOUR_TYPES[channels], 0, 0, 0))
    _chunk(file, b"sRGB", _PERCEPTUAL)
    _chunk(file, b"pHYs", struct.pack(">IIB", per_metre, per_metre, 1))
    _chunk(file, b"IDAT", b"\x78\x9c")
    total, weighted = 1, 0
    for data, checksum, length in bands:
        _chunk(file, b"IDAT", data)
        # Adler's two sums for the whole follow from those of its parts.
        weighted = (weighted + (checksum >> 16) + length * (total - 1)) % _ADLER_MODULUS
        total = (total + (checksum & 0xFFFF) - 1) % _ADLER_MODULUS
    _chunk(file, b"IDAT", isal_zlib.compressobj(wbits=-15).flush() + struct.pack(">HH", weighted, total))
    _chunk(file, b"IEND", b"")


def _chunk(file: BinaryIO, kind: bytes, data: bytes) -> None:
    checksum = isal_zlib.crc32(data, isal_zlib.crc32(kind))
    file.write(struct.pack(">I", len(data)) + kind + data + struct.pack(">I", checksum))
