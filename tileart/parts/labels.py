"""The labels that tell parts apart: on a part itself, or on the waste below it.

Their type is sized to the part, and not to the page, since it may be engraved.
"""

import cmath
import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from tileart.drawing.colours import BLACK, WHITE, Colour
from tileart.drawing.fonts import Font
from tileart.drawing.pages import LEAST_TYPE, Text
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry import paths
from tileart.geometry.boxes import Box
from tileart.geometry.shapes import SQUARE, xy
from tileart.parts.outlines import Mould, Outline, RegularPolygon, TileOutline
from tileart.parts.part import Cutout, Part
from tileart.runtime.conditions import as_clash
from tileart.runtime.errors import about

LEAST_GAP_FOR_LABELS = 3.0
_HALF_CAPITAL = 0.36
"""From the middle of a capital letter to its baseline, in ems."""
_DESCENT = 0.2
"""How far a letter such as g hangs below its baseline, in ems."""
_LARGEST_ID = 3.0
_LARGEST_NAME = 6.0
_ROOM_FOR_IDS = "Use a larger tile_size or shorter ids, or set `labels: none`."
_ROOM_FOR_NAMES = "Use a larger tile_size, or set `labels: none`."


def label_in_middle(text: Text, outline: Outline, remedy: str = _ROOM_FOR_NAMES) -> Text:
    """The text in the middle of an outline. If it cannot fit there, the job is refused with this remedy."""
    with about("product", "tile_size"):
        centred = replace(text, at=outline.middle, align="centre").within(outline.label_width, remedy)
    return centred.translate(down=_HALF_CAPITAL * centred.size)


def name_in_middle(words: str, outline: Outline, font: Font, colour: Colour = BLACK) -> Text:
    """A part's name in the middle of it, in type that suits the size of its cells."""
    size = min(0.3 * outline.size, _LARGEST_NAME)
    return label_in_middle(Text(words, (0, 0), size, colour, font), outline)


def label_on_patch(words: str, tile: TileOutline, font: Font) -> tuple[Shape, Text]:
    """A white patch that shows on any artwork, and words on it: near a regular tile's foot, or else in the middle."""
    x, y = tile.middle
    size = max(min(tile.size / 12, _LARGEST_ID), LEAST_TYPE)
    text = Text(words, (x, y + _HALF_CAPITAL * size), size, BLACK, font, "centre")
    with about("product", "tile_size"):
        if isinstance(tile, Mould):
            text = text.within(tile.label_width, _ROOM_FOR_IDS)
        else:
            text = _near_foot(text, tile) or text.within(0.9 * tile.cell_width - size, _ROOM_FOR_IDS)
    padding = 0.3 * size
    return Shape(paths.rectangle(text.ink.inset(-padding), padding), Paint(WHITE)), text


def _near_foot(text: Text, tile: RegularPolygon) -> Text | None:
    """The text near the tile's foot, out of the pattern's way, if there is room for it."""
    x, y = tile.middle
    width = tile.cell_width
    if tile.cell == SQUARE:
        text = replace(text, at=(tile.box.left + 1.5 * text.size, tile.box.bottom - 1.5 * text.size), align="left")
    else:
        text = replace(text, at=(x, y + 0.33 * width))
    return text.within(width / 2) if text.fits(width / 2) and width >= 5 * text.size else None


def require_room_on_faces(parts: Sequence[Part], font: Font) -> None:
    """Refuse tiles that are too small to have their labels on their faces."""
    with as_clash("product.tile_size", beside="product.labels"):
        for part in parts:
            if isinstance(part.outline, TileOutline):
                label_on_patch(part.label, part.outline, font)


def fits_below(words: str, tile: RegularPolygon, font: Font) -> bool:
    """Whether `label_below` has room for these words."""
    return Text(words, (0, 0), LEAST_TYPE, font=font).fits(_width_below(tile))


def label_below(words: str, tile: RegularPolygon, gap: float, font: Font, remedy: str = _ROOM_FOR_IDS) -> Text:
    """Words in the gap along a tile's lowest side."""
    sides = [tile.plane.door(tile.cells[0], side) for side in range(tile.plane.sides)]
    # Of two sides that face down equally, the right-hand one is taken.
    middle, outward = max(sides, key=lambda side: (round(side[1].imag, 6), side[1].real))
    size = max(min(0.62 * gap, _LARGEST_ID), LEAST_TYPE)
    to_baseline = min(gap / 2, 2.4) + _HALF_CAPITAL * size
    at = complex(*tile.at) + middle * tile.size + outward * to_baseline
    text = Text(words, xy(at), size, BLACK, font, "centre", degrees=math.degrees(cmath.phase(outward / 1j)))
    with about("product", "tile_size"):
        return text.within(_width_below(tile), remedy)


def label_below_box(wordings: Sequence[str], box: Box, gap: float, font: Font) -> Text | None:
    """The first of these wordings that fits in the gap under a box, if any does."""
    if gap < LEAST_GAP_FOR_LABELS:
        return None
    size = max(min(0.62 * gap, _LARGEST_ID), LEAST_TYPE)
    baseline = box.bottom + min(gap / 2, 2.4) + _HALF_CAPITAL * size - _DESCENT * size / 2
    width = box.width + gap / 2
    texts = (Text(words, (box.centre[0], baseline), size, BLACK, font, "centre") for words in wordings)
    return next((text.within(width) for text in texts if text.fits(width)), None)


def _width_below(tile: RegularPolygon) -> float:
    start, end = tile.cell.ends(0)
    side = abs(end - start) * tile.size
    return side - min(1, side / 4)


def ids_in_words(cutouts: Sequence[Cutout]) -> str:
    """The cutouts' ids in order, such as `a, b × 3`."""
    words = []
    for name, run in groupby(cutout.part.id for cutout in cutouts):
        count = len(list(run))
        words.append(name if count == 1 else f"{name} × {count}")
    return ", ".join(words)
