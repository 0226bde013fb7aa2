"""Fonts that travel with tileart, so that text looks the same on a machine that has none."""

import io
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path as FilePath
from typing import Any

from tileart.drawing import paths
from tileart.drawing.paths import Path, Segment
from tileart.errors import ConfigError
from tileart.files import read_bytes


@dataclass(frozen=True)
class Font:
    """A TrueType file. Measures are in ems."""

    file: FilePath

    @property
    def embedded(self) -> Any:
        """The font as ReportLab embeds it. All measures come from here, so that every format agrees."""
        return _embedded(self.file)

    def width(self, text: str) -> float:
        self.require(text)
        return float(self.embedded.stringWidth(text, 1))

    def require(self, text: str) -> None:
        if lacking := [letter for letter in dict.fromkeys(text) if ord(letter) not in self.embedded.face.charToGlyph]:
            raise ConfigError(
                f"the font {self.file.stem} has no {', '.join(repr(letter) for letter in lacking[:8])}",
                "Set `font` to a TrueType (.ttf) file that has these characters.",
            )

    def outline(self, text: str, spacing: float = 0) -> Path:
        """The letters' shapes, starting at the origin on the baseline."""
        outline: list[Segment] = []
        left = 0.0
        for letter in text:
            outline += paths.placed(_glyph(self.file, letter), (left, 0))
            left += self.width(letter) + spacing
        return tuple(outline)


def _bundled(weight: str) -> Font:
    package = find_spec("font_roboto")
    folder = FilePath(package.origin).parent if package and package.origin else FilePath("font_roboto")
    return Font(folder / "files" / f"Roboto-{weight}.ttf")


LIGHT, REGULAR, BOLD, HEAVY = map(_bundled, ("Light", "Regular", "Bold", "Black"))


@cache
def _embedded(file: FilePath) -> Any:
    from reportlab.pdfbase import pdfmetrics, ttfonts

    data = read_bytes(file, most_megabytes=64)
    try:
        font = ttfonts.TTFont(f"tileart-{file.stem}-{len(data)}", io.BytesIO(data))
    except Exception:  # the parser fails in many ways on a file that is no font
        remedy = "Use a .ttf file. Fonts with PostScript outlines (most .otf files) cannot be embedded."
        raise ConfigError(f"{file} is not a TrueType font that may be embedded", remedy) from None
    pdfmetrics.registerFont(font)
    return font


@cache
def _outlines(file: FilePath) -> tuple[Any, Any, int]:
    from fontTools.ttLib import TTFont

    font = TTFont(io.BytesIO(file.read_bytes()), fontNumber=0)
    return font.getGlyphSet(), font.getGlyphOrder(), font["head"].unitsPerEm


@cache
def _glyph(file: FilePath, letter: str) -> Path:
    from fontTools.pens.basePen import BasePen

    glyphs, names, em = _outlines(file)
    drawn: list[Segment] = []
    # The base pen resolves composite glyphs and raises quadratic curves to cubic ones.
    pen = BasePen(glyphs)
    pen._moveTo = lambda *points: drawn.append(("M", points))
    pen._lineTo = lambda *points: drawn.append(("L", points))
    pen._curveToOne = lambda *points: drawn.append(("C", points))
    pen._closePath = lambda: drawn.append(paths.CLOSE)
    glyphs[names[_embedded(file).face.charToGlyph.get(ord(letter), 0)]].draw(pen)
    return paths.mapped(tuple(drawn), lambda point: (point[0] / em, -point[1] / em))
