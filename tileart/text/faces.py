"""One face of a TrueType or OpenType file, read by HarfBuzz."""

import io
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from tileart.runtime.errors import ConfigError
from tileart.runtime.files import read_bytes

MAX_MEGABYTES = 64
_OUTLINE_TABLES = {"glyf", "CFF ", "CFF2"}
# Values of the OS/2 table's fsType: no embedding at all, and embedding only whole or as bitmaps.
_RESTRICTED, _NO_SUBSET_OF_OUTLINES = 0x0002, 0x0300


@dataclass(frozen=True)
class Face:
    """Its measures are in the font's own units, `em` of which make an em, and y points up."""

    file: Path
    index: int = 0
    """Its place in a collection."""
    weight: int | None = None
    """Where a variable font's weight is set."""
    data: bytes | None = None
    """The file as it was when it was checked. The built-in fonts are read on first use."""

    def __repr__(self) -> str:
        return f"Face({self.file.name}, {self.index})"

    @property
    def shaper(self) -> Any:
        """The face as a HarfBuzz font."""
        return _opened(self)

    @cached_property
    def em(self) -> int:
        return int(self.shaper.face.upem)

    @property
    def postscript_name(self) -> str:
        return str(self.shaper.face.get_name(6) or self.file.stem)

    def has(self, letters: str) -> bool:
        return all(self.shaper.get_nominal_glyph(ord(letter)) for letter in letters)

    def advance(self, letter: str) -> int:
        """The width of a letter on its own, neither joined nor kerned."""
        return int(self.shaper.get_glyph_h_advance(self.shaper.get_nominal_glyph(ord(letter)) or 0))

    def draw(self, glyph: int, pen: Any) -> None:
        """Trace a glyph with a fontTools pen."""
        self.shaper.draw_glyph_with_pen(glyph, pen)


@lru_cache(64)
def _opened(face: Face) -> Any:
    import uharfbuzz

    font = uharfbuzz.Font(uharfbuzz.Face(face.data or read_bytes(face.file, MAX_MEGABYTES), face.index))
    if face.weight:
        font.set_variations({"wght": face.weight})
    return font


def checked_face(file: Path, data: bytes, index: int = 0, weight: int | None = None) -> Face:
    """A face of this file. HarfBuzz draws a damaged font as blanks without a word, so fontTools looks first."""
    from fontTools.ttLib import TTFont, TTLibFileIsCollectionError

    try:
        font = TTFont(io.BytesIO(data), fontNumber=index, lazy=True)
        whole = not font.flavor and all(one.offset + one.length <= len(data) for one in font.reader.tables.values())
        licence = font["OS/2"].fsType if "OS/2" in font else 0
    except TTLibFileIsCollectionError as error:
        raise ConfigError(f"{file} has no face #{index}", f"{str(error).capitalize()}.") from None
    except Exception:  # the parser fails in many ways on a file that is no font
        whole = False
    face = Face(file, index, weight, data)
    if not whole or not face.shaper.face.glyph_count or not _OUTLINE_TABLES & set(font.keys()):
        raise ConfigError(f"{file} is not a whole font with outlines", "Use a .ttf, .otf or .ttc file.")
    if index and not face.shaper.face.count > index:
        raise ConfigError(f"{file} has no face #{index}", "Remove the number.")
    if licence == _RESTRICTED or licence & _NO_SUBSET_OF_OUTLINES:
        raise ConfigError(f"the licence of {file} forbids embedding it", "Use another font.")
    return face
