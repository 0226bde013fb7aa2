"""Closing Truchet curves round a tiling's border: a band gets a round end, and a dark corner the rest of its disc.

Where both corners of an outer side are dark, their discs touch. A *fillet*, a hollow arc, leads from one to the other.
"""

import cmath
import math
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tileart.drawing.pictures import Paint, Shape, TileGrid
from tileart.geometry import paths
from tileart.geometry.paths import Path
from tileart.geometry.shapes import xy
from tileart.model.tiling import Tiling
from tileart.styles.lead_outs import draw_lead_outs, exits_of, round_end
from tileart.styles.truchet.tones import DARK

_OVERLAP_DEGREES = 1.5
"""How far an arc runs on at each end, so that no seam shows."""
_OVERLAP = 0.05
"""How far a fill runs on past its corner, in tiles."""
_FILLET_DEGREES = 60
"""How far round a disc a fillet meets it, if there is room. The fillet is then as large as the disc."""
_Piece = tuple[int, Paint, Path]
"""Something to draw, with the depth of the layer that it continues."""


class _Lobe(NamedTuple):
    """The part of a dark corner's disc that one outer side draws. Angles are in degrees from that side."""

    centre: complex
    door: complex
    """The middle of the side."""
    clockwise: int
    """1 if the way from the side to the outside is clockwise about the centre, and otherwise -1."""
    fillet_degrees: float
    """Where a fillet meets the disc, or 0 if it has none."""
    end_degrees: float

    def _heading(self, degrees: float) -> float:
        return math.degrees(cmath.phase(self.door - self.centre)) + self.clockwise * degrees

    def _step(self, length: float, degrees: float) -> complex:
        return cmath.rect(length, math.radians(self._heading(degrees)))

    def rim(self) -> Path:
        """Its curved edge, which begins with its half of any fillet."""
        radius = abs(self.door - self.centre)
        end = self._heading(self.end_degrees + _OVERLAP_DEGREES)
        if not self.fillet_degrees:
            return paths.arc(xy(self.centre), radius, self._heading(-_OVERLAP_DEGREES), end)
        between_centres = radius / math.cos(math.radians(self.fillet_degrees))
        fillet_centre = self.centre + self._step(between_centres, self.fillet_degrees)
        facing_door = self._heading(270 + _OVERLAP_DEGREES)
        facing_disc = self._heading(180 + self.fillet_degrees)
        fillet = paths.arc(xy(fillet_centre), between_centres - radius, facing_door, facing_disc)
        _move, *curves = paths.arc(xy(self.centre), radius, self._heading(self.fillet_degrees), end)
        return (*fillet, *curves)

    def fill(self) -> Path:
        """Its outline, which runs on a little under the tiles."""
        corners = [self.centre - self._step(_OVERLAP, self.end_degrees / 2)]
        if self.fillet_degrees:
            corners.append(self.door + self._step(_OVERLAP, -45))
        return paths.clockwise((*paths.join(paths.polyline(*map(xy, corners)), self.rim()), paths.CLOSE))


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
        tones = tile.edges_after_turns(int(tiling.turns[row, column]))[side]
        ends = [side, (side + 1) % lattice.sides]
        door = (corners[ends[0]] + corners[ends[1]]) / 2
        outside_degrees = 360 - cells_at_vertex[vertices[row, column, ends]] * corner_degrees
        shares = (outside_degrees / 2).tolist()
        fillet_degrees = min(_FILLET_DEGREES, *shares) if tones == (DARK, DARK) else 0
        for corner, tone, clockwise, share in zip(ends, tones, (-1, 1), shares, strict=True):
            if tone != DARK:
                continue
            lobe = _Lobe(corners[corner], door, clockwise, fillet_degrees, share)
            for depth, usual_paint in usual_paints.items():
                layer = picture.layers[depth]
                paint = layer[0].paint if layer else usual_paint
                yield depth, paint, lobe.rim() if paint.width else lobe.fill()
