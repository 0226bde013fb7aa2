"""A tiling's paths as plain lines, whatever style its job has."""

import numpy as np
from numpy.typing import NDArray

from tileart.drawing.colours import BLACK, WHITE
from tileart.drawing.pictures import Paint, Picture, Shape, TileGrid
from tileart.geometry.arrays import as_rows
from tileart.geometry.loops import flatten_loop
from tileart.model.tiling import Tiling
from tileart.styles import STYLES, winged
from tileart.styles.base import DrawContext, Medium
from tileart.styles.look import Look
from tileart.styles.palettes import PALETTES
from tileart.styles.swelling.skeleton import read_skeleton

_POINTS_TO_A_TILE = 12


def centre_lines(tiling: Tiling) -> list[NDArray[np.float64]]:
    """The lines along the middles of the tiling's paths or bands. Tiles that have neither give none."""
    if tiling.line is not None:
        return [as_rows(flatten_loop(tiling.line))]
    tileset = tiling.tileset
    if tileset.is_winged or tiling.spans is not None:
        return _centres_of_winged_bands(tiling)
    is_plain_floor = tiling.geometry.kind.is_aperiodic and not tiling.path_sides.any()
    if is_plain_floor or tileset.has_links:
        names = ["truchet", "pipes"]
    elif tileset.is_terrain:
        names = ["islands", "pipes"]
    else:
        names = ["pipes", "truchet", "islands"]
    style = next((STYLES[name] for name in names if STYLES[name].can_draw(tileset)), None)
    if not style:
        return []
    context = DrawContext(PALETTES["print"], tileset.labels, medium=Medium(is_skeleton=True))
    look = Look(style, style.options(variants=False), context).suited_to(tiling)
    strands = read_skeleton(look.grid(tiling, (0, 0), 1), _POINTS_TO_A_TILE).strands
    return [as_rows(line) for line in strands.split()]


def _centres_of_winged_bands(tiling: Tiling) -> list[NDArray[np.float64]]:
    """Tiles of the next size swap the two tones, so a band joins only those of its own size."""
    pictures = []
    for tile in tiling.tileset.tiles:
        picture = Picture(WHITE, ((Shape(winged.band_centres(tile), Paint(BLACK, winged.WING)),),))
        pictures += [picture.rotate(turns) for turns in range(4)]
    lines = []
    for span, of_one_size in tiling.by_size():
        cells = np.where(of_one_size.inside, 4 * of_one_size.tiles.astype(int) + of_one_size.turns, -1)
        strands = read_skeleton(TileGrid(tuple(pictures), cells, (0, 0), 1), _POINTS_TO_A_TILE).strands
        lines += [as_rows(points * span) for points in strands.split()]
    return lines
