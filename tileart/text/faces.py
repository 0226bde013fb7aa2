"""One face of a TrueType or OpenType file, read by HarfBuzz."""

import io
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from tileart.runtime.errors import ConfigError
from tileart.runtime.files import read_bytes

MAX_MEGABYTES = 64
_OUTLINE_TABLES = {"glyf", "CFF ", "CFF2"}
# The numbers of a font's names: its family (new and old kinds), its full name and its PostScript name.
FAMILY, OLD_FAMILY, FULL_NAME, POSTSCRIPT_NAME = 16, 1, 4, 6
# Values of the OS/2 table's fsType: no embedding at all, and embedding only whole or as bitmaps.
_RESTRICTED, _NO_SUBSET_OF_OUTLINES = 0x0002, 0x0300


@dataclass(frozen=True)
class FontFace:
    """One face of a font file. Its measures are in the font's own units, `em` of which make an em, and y points up."""

    file: Path
    index: int = 0
    """Its place in a collection."""
    weight: int | None = None
    """Where a variable font's weight is set."""
    data: bytes | None = None
    """The file as it was when it was checked. The built-in fonts are read on first use."""

    def __repr__(self) -> str:
        return f"FontFace({self.file.name}, {self.index})"

    @property
    def shaper(self) -> Any:
        """The face as a HarfBuzz font."""
        return _open_font(self)

    @cached_property
    def em(self) -> int:
        return int(self.shaper.face.upem)

    @property
    def family(self) -> str:
        return family_of(self.shaper.face) or self.file.stem

    @property
    def postscript_name(self) -> str:
        if self.weight:
            # A variable font's own name is that of its default weight, such as Montserrat-Thin.
            return f"{self.family.replace(' ', '')}_{self.weight}wght"
        return str(self.shaper.face.get_name(POSTSCRIPT_NAME) or self.file.stem)

    @cached_property
    def _is_coloured(self) -> bool:
        return is_coloured(self.shaper.face)

    def at_weight(self, weight: int) -> "FontFace":
        """A variable face set as near to this weight as it goes, where 400 is regular. Any other stays as it is."""
        if not (weights := weight_range(self.shaper.face)):
            return self
        return replace(self, weight=nearest_weight(weights, weight))

    def has(self, letters: str) -> bool:
        """Whether it can print all these characters. A colour font may list one and have no outline for it."""
        if letters not in self._known:
            self._known[letters] = self._look_up(letters)
        return self._known[letters]

    @cached_property
    def _known(self) -> dict[str, bool]:
        """What `has` has answered so far. It is asked of every letter of every line."""
        return {}

    def _look_up(self, letters: str) -> bool:
        if self._is_coloured:
            return has_outlines(self.shaper, letters)
        return all(self.shaper.get_nominal_glyph(ord(letter)) for letter in letters)

    def advance(self, letter: str) -> int:
        """The width of a letter on its own, neither joined nor kerned."""
        return int(self.shaper.get_glyph_h_advance(self.shaper.get_nominal_glyph(ord(letter)) or 0))

    def draw(self, glyph: int, pen: Any) -> None:
        """Trace a glyph with a fontTools pen."""
        self.shaper.draw_glyph_with_pen(glyph, pen)


def family_of(harfbuzz_face: Any) -> str:
    """The name of a HarfBuzz face's family, or nothing if it has none."""
    return str(harfbuzz_face.get_name(FAMILY) or harfbuzz_face.get_name(OLD_FAMILY) or "")


def weight_range(harfbuzz_face: Any) -> tuple[float, float] | None:
    """The lightest and the heaviest weight of a HarfBuzz face, or None if its weight does not vary."""
    return next(((axis.min_value, axis.max_value) for axis in harfbuzz_face.axis_infos if axis.tag == "wght"), None)


def nearest_weight(weights: tuple[float, float], wanted: int) -> int:
    """The weight within this range that is nearest to the one wanted."""
    lightest, heaviest = weights
    return round(min(max(wanted, lightest), heaviest))


def is_coloured(harfbuzz_face: Any) -> bool:
    """Whether a HarfBuzz face draws in colour, as emoji fonts do."""
    return bool(
        harfbuzz_face.has_color_png
        or harfbuzz_face.has_color_paint
        or harfbuzz_face.has_color_layers
        or harfbuzz_face.has_color_svg
    )


def has_outlines(font: Any, letters: str) -> bool:
    """Whether a HarfBuzz font has a glyph for each character, and one that leaves ink unless it is a space."""
    from fontTools.pens.recordingPen import RecordingPen

    for letter in letters:
        if not (glyph := font.get_nominal_glyph(ord(letter))):
            return False
        font.draw_glyph_with_pen(glyph, pen := RecordingPen())
        if not pen.value and not letter.isspace():
            return False
    return True


@lru_cache(64)
def _open_font(face: FontFace) -> Any:
    import uharfbuzz

    font = uharfbuzz.Font(uharfbuzz.Face(face.data or read_bytes(face.file, MAX_MEGABYTES), face.index))
    if face.weight:
        font.set_variations({"wght": face.weight})
    return font


def checked_face(file: Path, data: bytes, index: int = 0) -> FontFace:
    """A face of this file, which is refused unless it is whole, has outlines and may be embedded.

    HarfBuzz draws a damaged font as blanks without a word, so fontTools looks first.
    """
    from fontTools.ttLib import TTFont, TTLibFileIsCollectionError

    not_whole = ConfigError(f"{file} is not a whole font with outlines", "Use a .ttf, .otf or .ttc file.")
    try:
        font = TTFont(io.BytesIO(data), fontNumber=index, lazy=True)
        is_web_font = bool(font.flavor)
        tables = font.reader.tables.values()
        is_cut_short = not is_web_font and any(table.offset + table.length > len(data) for table in tables)
        licence = font["OS/2"].fsType if "OS/2" in font else 0
    except TTLibFileIsCollectionError as error:
        raise ConfigError(f"{file} has no face #{index}", f"{str(error).capitalize()}.") from None
    except Exception:  # the parser fails in many ways on a file that is no font
        raise not_whole from None
    if is_web_font or is_cut_short:
        raise not_whole
    face = FontFace(file, index, data=data)
    if face.shaper.face.has_color_png:
        cause = f"{file} is a colour emoji font, whose pictures have no outlines to print"
        raise ConfigError(cause, "Use a black-and-white emoji font, such as Noto Emoji.")
    if not face.shaper.face.glyph_count or not _OUTLINE_TABLES & set(font.keys()):
        raise not_whole
    if index and index >= face.shaper.face.count:
        raise ConfigError(f"{file} has no face #{index}", "Remove the number.")
    if licence == _RESTRICTED or licence & _NO_SUBSET_OF_OUTLINES:
        raise ConfigError(f"the licence of {file} forbids embedding it", "Use another font.")
    return face
