"""Closing Truchet curves round a tiling's border: a band gets a round end, and a dark corner the rest of its disc."""

import cmath
import math
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from tileart.drawing.pictures import Paint, Shape, TileGrid
from tileart.geometry import paths
from tileart.geometry.paths import Path
from tileart.geometry.shapes import xy
from tileart.model.tiling import Tiling
from tileart.styles.lead_outs import draw_lead_outs, exits_of, round_end
from tileart.styles.truchet.tones import DARK

_OVERLAP_DEGREES = 3
"""How far an arc runs on at each end, so that no seam shows."""
_OVERLAP = 0.05
"""How far a fill runs on past its corner, in tiles."""
_Piece = tuple[int, Paint, Path]
"""Something to draw, with the depth of the layer that it continues."""


def round_off_border(tiling: Tiling, grid: TileGrid) -> list[Shape]:
    """What lies outside the tiles, layer by layer, with one shape for each paint."""
    lattice = tiling.geometry
    has_tones = len(tiling.tileset.tiles[0].edges[0]) == 2
    if not has_tones:
        return draw_lead_outs(grid, exits_of(lattice, lattice.outer_sides(tiling.inside)), round_end)
    is_outer = lattice.outer_sides(tiling.inside)[..., None] >> np.arange(lattice.sides) & 1
    pieces = _corner_discs(tiling, grid, np.argwhere(is_outer).tolist())
    merged: dict[tuple[int, Paint], list[paths.Segment]] = defaultdict(list)
    for depth, paint, path in sorted(pieces, key=lambda piece: piece[0]):
        merged[depth, paint] += path
    return [Shape(tuple(segments), paint) for (_, paint), segments in merged.items()]


def _corner_discs(tiling: Tiling, grid: TileGrid, outer_sides: list[list[int]]) -> Iterator[_Piece]:
    """The fill and the arc round each dark corner. The two outer sides that meet there each draw half of the arc."""
    lattice = tiling.geometry
    vertices = lattice.vertices().reshape(tiling.rows, tiling.columns, -1)
    cells_at_vertex = np.bincount(vertices[tiling.inside].ravel())
    corner_degrees = 180 - 360 / lattice.sides
    # A tile that is all dark has no arc of its own to take the paint from.
    usual_paints = {
        depth: layer[0].paint for picture in grid.pictures for depth, layer in enumerate(picture.layers) if layer
    }
    rows, columns, _ = np.reshape(outer_sides, (-1, 3)).T
    for (row, column, side), corners in zip(outer_sides, lattice.corners_of(rows, columns).tolist(), strict=True):
        picture = grid.pictures[grid.cells[row, column]]
        tile = tiling.tileset.tiles[tiling.tiles[row, column]]
        first_tone, last_tone = tile.edges_after_turns(int(tiling.turns[row, column]))[side]
        next_side = (side + 1) % lattice.sides
        middle = (corners[side] + corners[next_side]) / 2
        for corner, tone, clockwise in ((side, first_tone, -1), (next_side, last_tone, 1)):
            if tone != DARK:
                continue
            centre = corners[corner]
            radius = abs(middle - centre)
            outside_degrees = 360 - cells_at_vertex[vertices[row, column, corner]] * corner_degrees
            along_side = math.degrees(cmath.phase(middle - centre))
            start = along_side - clockwise * _OVERLAP_DEGREES
            end = along_side + clockwise * (outside_degrees / 2 + _OVERLAP_DEGREES)
            inwards = cmath.rect(_OVERLAP, math.radians((start + end) / 2))
            for depth, usual_paint in usual_paints.items():
                layer = picture.layers[depth]
                paint = layer[0].paint if layer else usual_paint
                arc = paths.arc(xy(centre), radius, start, end)
                sector = paths.clockwise((*paths.join(paths.polyline(xy(centre - inwards)), arc), paths.CLOSE))
                yield depth, paint, arc if paint.width else sector
