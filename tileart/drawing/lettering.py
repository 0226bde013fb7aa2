"""Words as pixels, from which a grid takes its shape."""

import io
import unicodedata

import numpy as np

from tileart.drawing.fonts import Font
from tileart.geometry import paths
from tileart.geometry.arrays import Bools, occupied
from tileart.geometry.paths import Path
from tileart.runtime.errors import ConfigError
from tileart.text.scripts import script_of
from tileart.text.shaping import needs_shaping, visible

_LONGEST_SIDE = 2400
_SPACING = 0.04
"""Room between letters, in ems, so that neighbours never blur together on the grid."""
_LINE_GAP = 0.2
_CELLS_PER_EM = 24
"""What makes the strokes of heavy letters four cells wide."""
_CELLS_PER_FINE_EM = 36
"""Arabic and Indic letters and Chinese characters have thinner strokes and smaller gaps."""


def lettering(text: str, font: Font, framed: bool) -> tuple[Bools, float]:
    """The ink of centred lines, and the fewest cells to one of its pixels at which it stays legible."""
    lines = [" ".join(line.split()) for line in unicodedata.normalize("NFC", text).strip().split("\n")]
    widths = [font.width(line) for line in lines]
    first, joined = font.faces[0], needs_shaping(text)
    if not joined and not first.weight and first.has(visible("".join(lines))):
        lines = ["".join(filter(first.has, line)) for line in lines]
        widths, draw = [font.nominal_width(line) for line in lines], _letter_by_letter
    else:
        draw = _shaped
    em = max(1, min(240, int(_LONGEST_SIDE / max(len(lines), *widths))))
    if not (ink := draw(lines, font, em)).any():
        raise ConfigError("the text is empty", "Give it some letters.")
    is_fine = joined or "Hani" in map(script_of, text)
    return np.pad(ink[occupied(ink)], em // 5 * framed), (_CELLS_PER_FINE_EM if is_fine else _CELLS_PER_EM) / em


def _letter_by_letter(lines: list[str], font: Font, em: int) -> Bools:
    """A mask is part of a seed's layout, so not one of these pixels may change."""
    from PIL import Image, ImageDraw, ImageFont

    first, width = font.faces[0], font.nominal_width
    data = io.BytesIO(first.data or first.file.read_bytes())
    face = ImageFont.truetype(data, em, first.index, layout_engine=ImageFont.Layout.BASIC)
    image = Image.new("L", (int((max(map(width, lines)) * 1.2 + 2) * em), (len(lines) + 2) * em))
    for number, line in enumerate(lines):
        left = (image.width - em * (width(line) + _SPACING * len(line))) / 2
        for letter in line:
            ImageDraw.Draw(image).text((left, (number + 1.5) * em), letter, fill=255, font=face, anchor="ls")
            left += em * (width(letter) + _SPACING)
    return np.asarray(image) > 127


def _shaped(lines: list[str], font: Font, em: int) -> Bools:
    from PIL import Image, ImageDraw
    from shapely import Polygon

    from tileart.drawing.areas import filled, polygons

    # Lines are stacked by their ink, since some scripts reach far above and below the baseline.
    whole: Path = ()
    top = 0.0
    for line in lines:
        if outline := font.outline(line, _SPACING):
            box = paths.bounds(outline)
            whole += paths.placed(outline, (-box.centre[0] * em, (top - box.top) * em), em)
        top += (box.height if outline else 0.7) + _LINE_GAP
    if not whole:
        return np.zeros((1, 1), dtype=bool)
    box = paths.bounds(whole)
    image = Image.new("1", (int(box.width) + 2, int(box.height) + 2))
    pen = ImageDraw.Draw(image)
    # Largest first, so that a dot inside a letter's hole is drawn after the hole.
    parts = polygons(filled(paths.placed(whole, (-box.left, -box.top)), tolerance=0.1))
    for part in sorted(parts, key=lambda part: -Polygon(part.exterior).area):
        for number, ring in enumerate((part.exterior, *part.interiors)):
            pen.polygon(list(ring.coords), fill=int(number == 0))
    return np.asarray(image)
