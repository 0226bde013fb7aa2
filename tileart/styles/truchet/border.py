"""Closing Truchet curves round a tiling's border: a band gets a round end, and a dark corner the rest of its disc."""

import cmath
import math
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from tileart.drawing.pictures import Paint, Picture, Shape, TileGrid
from tileart.geometry import paths
from tileart.geometry.paths import Path
from tileart.geometry.shapes import xy
from tileart.model.tiling import Tiling
from tileart.styles.truchet.tones import DARK

_OVERLAP_DEGREES = 3
"""How far an arc runs on at each end, so that no seam shows."""
_AT_THE_DOOR = 0.05
_Piece = tuple[int, Paint, Path]
"""Something to draw, with the depth of the layer that it continues."""


def round_off_border(tiling: Tiling, grid: TileGrid) -> list[Shape]:
    """What lies outside the tiles, layer by layer, with one shape for each paint."""
    lattice = tiling.geometry
    is_outer = lattice.outer_sides(tiling.inside)[..., None] >> np.arange(lattice.sides) & 1
    outer_sides = np.argwhere(is_outer).tolist()
    has_tones = len(tiling.tileset.tiles[0].edges[0]) == 2
    pieces = _corner_discs(tiling, grid, outer_sides) if has_tones else _band_ends(tiling, grid, outer_sides)
    merged: dict[tuple[int, Paint], list[paths.Segment]] = defaultdict(list)
    for depth, paint, path in sorted(pieces, key=lambda piece: piece[0]):
        merged[depth, paint] += path
    return [Shape(tuple(segments), paint) for (_, paint), segments in merged.items()]


def _band_ends(tiling: Tiling, grid: TileGrid, outer_sides: list[list[int]]) -> Iterator[_Piece]:
    """A disc on each outer door, for each stroke that ends there."""
    for row, column, side in outer_sides:
        picture = grid.pictures[grid.cells[row, column]]
        door, _ = tiling.geometry.door((row, column), side)
        for depth, paint in _strokes_ending_on(picture, side):
            yield depth, Paint(paint.colour), paths.circle(xy(door), paint.width / 2)


def _strokes_ending_on(picture: Picture, side: int) -> list[tuple[int, Paint]]:
    """The depths and paints of the strokes that end on one side of a picture."""
    door = picture.shape.middle(side)
    strokes = []
    for depth, layer in enumerate(picture.layers):
        for shape in layer:
            if not shape.paint.width:
                continue
            # A stroke that passes under another is in several parts.
            end_segments = (segment for part in paths.subpaths(shape.path) for segment in (part[0], part[-1]))
            ends = [complex(*points[-1]) for _, points in end_segments if points]
            if any(abs(end - door) < _AT_THE_DOOR for end in ends):
                strokes.append((depth, shape.paint))
    return list(dict.fromkeys(strokes))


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
            for depth, usual_paint in usual_paints.items():
                layer = picture.layers[depth]
                paint = layer[0].paint if layer else usual_paint
                path = paths.arc(xy(centre), radius, start, end) if paint.width else paths.circle(xy(centre), radius)
                yield depth, paint, path
