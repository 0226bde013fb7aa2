"""What a maker of boxes is given: what the box must hold, and how it is to look."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tileart.drawing.fonts import Font
from tileart.parts.part import Part
from tileart.styles.palettes import Palette

TITLE_REMEDY = "Shorten it, or use a larger tile_size, which makes the box larger."
_TALLEST_PILE = 1.3
"""How many times taller than wide a pile of tiles may be."""


class Dimensions(NamedTuple):
    """The room that something takes."""

    width: float
    length: float
    height: float


@dataclass(frozen=True)
class BoxDesign:
    """A box, whatever its construction."""

    contents: tuple[Part, ...]
    """What it holds, besides any tray."""
    space: Dimensions
    """The room that the contents and their tray take."""
    stock: float
    """The thickness of the material."""
    title: str
    font: Font
    palette: Palette


def space_in_tray(contents: Sequence[Part], tray: Part, thickness: float) -> Dimensions:
    """The room for a tray, with whatever it cannot hold in layers on top."""
    cells = sum(part.total * part.outline.cell_count for part in contents)
    cells_in_layer = sum(recess.cell_count for recess in tray.outline.recesses)
    layers = math.ceil(cells / cells_in_layer) + 1  # the tray's floor is one more
    box = tray.outline.box
    return Dimensions(box.width, box.height, layers * thickness)


def space_in_piles(contents: Sequence[Part], thickness: float, tab_reach: float) -> Dimensions:
    """The room for the parts in piles, of which there are as many across as down, or one more."""
    boxes = [part.outline.box.inset(-tab_reach) for part in contents]
    width = max(box.width for box in boxes)
    length = max(box.height for box in boxes)
    count = sum(part.total for part in contents)
    piles = count * thickness / (_TALLEST_PILE * max(width, length))
    across = math.ceil(math.sqrt(piles))
    down = across - 1 if across * (across - 1) >= piles else across
    return Dimensions(across * width, down * length, math.ceil(count / (across * down)) * thickness)
