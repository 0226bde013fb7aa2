"""Trays that hold a set's tiles or a puzzle's pieces."""

import itertools
import math
from collections.abc import Sequence

import numpy as np

from tileart.drawing.colours import mix
from tileart.drawing.fonts import Font
from tileart.geometry.arrays import Bools, cells_of
from tileart.geometry.lattices import lattice_of
from tileart.geometry.named_shapes import board_of, is_exact
from tileart.geometry.polyforms import at_origin
from tileart.model.tiling import Layout
from tileart.parts.faces import PlainFace
from tileart.parts.marks import RimTitle
from tileart.parts.outlines import RecessedPlate
from tileart.parts.part import Part
from tileart.styles.palettes import Palette

TRAY_PLAY = 0.3
"""The usual clearance in a tray. With none at all, the last piece would not go in."""
_NARROWEST_RIM = 6.0
_WIDEST_RIM = 15.0
_LONGEST_BOARD = 1.6
"""How many times longer than wide a hexagonal tray may be."""


def make_tray(
    region: Bools, lattice: str, size: float, palette: Palette, title: str, font: Font, tab_reach: float = 0
) -> Part:
    """A tray for these cells, with the title on its rim. The rim is wider by as much as the tiles' tabs stand out."""
    rim = min(max(size / 2, _NARROWEST_RIM), _WIDEST_RIM) + tab_reach
    outline = RecessedPlate(lattice=lattice, size=size, cells=at_origin(cells_of(region), lattice), rim=rim)
    colour = mix(palette.paper, palette.text, 0.2)
    marks = (RimTitle(title, font, palette.strongest_on(colour), rim),) if title else ()
    return Part("tray", outline, PlainFace(colour), marks=marks)


def region_for(count: int, lattice: str, layouts: Sequence[Layout]) -> Bools:
    """The cells of a tray for so many tiles: the layout's if they are enough to fill it, or else room for them all."""
    if layouts and layouts[0].inside.sum() <= count:
        return layouts[0].inside
    if is_exact("hexagon", lattice):
        return _compact_hexagon(count, lattice)
    return _compact_rectangle(count)


def _compact_hexagon(count: int, lattice: str) -> Bools:
    """The smallest hexagonal board that has at least so many cells and is not long and thin."""

    def is_compact(board: Bools) -> bool:
        box = lattice_of(lattice, board.shape).bounds(board)
        return max(box.width, box.height) < _LONGEST_BOARD * min(box.width, box.height)

    boards = (board_of(cells, lattice) for cells in itertools.count(count))
    return next(board for board in boards if board is not None and is_compact(board))


def _compact_rectangle(count: int) -> Bools:
    """Exactly so many cells, if they make a rectangle under twice as wide as it is tall. Otherwise, nearly a square."""
    most_rows = math.isqrt(count)
    too_few_rows = int(math.sqrt(count / 2))
    exact_rows = (rows for rows in range(most_rows, too_few_rows, -1) if count % rows == 0)
    rows = next(exact_rows, most_rows)
    return np.ones((rows, math.ceil(count / rows)), dtype=bool)
