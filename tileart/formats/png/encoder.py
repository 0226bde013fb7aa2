"""A PNG file written band by band. Pillow needs the whole image in memory, and compresses it slowly, on one core.

A PNG's pixels are one zlib stream: a header, deflate blocks, and an Adler-32 checksum. Each band is deflated apart,
into blocks that end on a byte and refer to nothing before them. So bands can be made on several threads and then
joined, and the whole's checksum follows from theirs.
"""

import struct
from collections.abc import Iterable
from typing import BinaryIO, NamedTuple

import numpy as np
from isal import isal_zlib

from tileart.formats.png.rasteriser import PackedPixels
from tileart.geometry.units import INCH

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS_PER_CHANNEL = 8
_COLOUR_TYPES = {3: 2, 4: 6}
"""PNG's numbers for RGB and RGBA, by how many channels they have."""
_PERCEPTUAL_INTENT = b"\0"
_PER_METRE = 1
_NO_FILTER = 0
_ZLIB_HEADER = b"\x78\x9c"
_WITHOUT_HEADER = -15
"""As `wbits`, this asks for bare deflate blocks."""
_COMPRESSION_LEVEL = 2
_ADLER_MODULUS = 65_521


class CompressedBand(NamedTuple):
    """A band's deflate blocks, with the checksum and the length of the bytes that they hold."""

    data: bytes
    checksum: int
    length: int


def compress_band(band: PackedPixels, channels: int) -> CompressedBand:
    """Compress the first so many channels of a band's pixels."""
    height, width = band.shape
    row_length = 1 + channels * width
    # Pixels are copied whole and in order, so each one's unwanted alpha is overwritten by whatever comes next.
    spacious = np.empty(height * row_length + 1, dtype=np.uint8)
    np.ndarray(band.shape, band.dtype, spacious, offset=1, strides=(row_length, channels))[:] = band
    rows = spacious[:-1]
    rows[::row_length] = _NO_FILTER
    compressor = isal_zlib.compressobj(_COMPRESSION_LEVEL, wbits=_WITHOUT_HEADER)
    data = compressor.compress(rows.data) + compressor.flush(isal_zlib.Z_SYNC_FLUSH)
    return CompressedBand(data, isal_zlib.adler32(rows.data), rows.size)


def write_bands(
    file: BinaryIO, size: tuple[int, int], channels: int, dpi: float, bands: Iterable[CompressedBand]
) -> None:
    """Write a whole PNG of these bands."""
    pixels_per_metre = round(dpi / INCH * 1000)
    file.write(_SIGNATURE)
    _write_chunk(file, b"IHDR", struct.pack(">IIBBBBB", *size, _BITS_PER_CHANNEL, _COLOUR_TYPES[channels], 0, 0, 0))
    _write_chunk(file, b"sRGB", _PERCEPTUAL_INTENT)
    _write_chunk(file, b"pHYs", struct.pack(">IIB", pixels_per_metre, pixels_per_metre, _PER_METRE))
    _write_chunk(file, b"IDAT", _ZLIB_HEADER)
    checksum = isal_zlib.adler32(b"")
    for band in bands:
        _write_chunk(file, b"IDAT", band.data)
        checksum = _extend_checksum(checksum, band)
    last_block = isal_zlib.compressobj(wbits=_WITHOUT_HEADER).flush()
    _write_chunk(file, b"IDAT", last_block + struct.pack(">I", checksum))
    _write_chunk(file, b"IEND", b"")


def _extend_checksum(checksum: int, band: CompressedBand) -> int:
    """The Adler-32 of some bytes and then a band. Its low half is 1 plus their sum, and its high half sums that."""
    high, low = divmod(checksum, 1 << 16)
    band_high, band_low = divmod(band.checksum, 1 << 16)
    high = (high + band_high + band.length * (low - 1)) % _ADLER_MODULUS
    low = (low + band_low - 1) % _ADLER_MODULUS
    return high << 16 | low


def _write_chunk(file: BinaryIO, kind: bytes, data: bytes) -> None:
    checksum = isal_zlib.crc32(data, isal_zlib.crc32(kind))
    file.write(struct.pack(">I", len(data)) + kind + data + struct.pack(">I", checksum))
