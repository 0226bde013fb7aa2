"""Setting tiles out on a real wall, as a tiler would. Lengths are millimetres from the wall's top left."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tileart.geometry.arrays import Bools, Cell, Points, occupied
from tileart.geometry.boxes import Box
from tileart.geometry.lattices import lattice_of, plane_of
from tileart.geometry.lattices.base import Lattice
from tileart.geometry.spacing import pitch_of, spaced_corners
from tileart.runtime.errors import ConfigError

SLIVER = 1 / 3
"""A piece under this share of a tile's width or height is hard to cut, and looks like a mistake."""
_LEAST_PIECE = 2.0
"""A narrower gap is filled with grout."""
_CLOSE = 0.3
"""A tile that is over by no more than this is laid whole."""
_MOST_SIZES = 30


class Piece(NamedTuple):
    """What is left of a tile that must be cut."""

    cell: Cell
    area: BaseGeometry
    is_notched: bool
    """Whether a cut-out reaches it."""
    share: float
    """Its narrowest part's width or height, against the tile's."""

    @property
    def box(self) -> Box:
        left, top, right, bottom = self.area.bounds
        return Box(left, top, right - left, bottom - top)


@dataclass(frozen=True, eq=False)
class SettingOut:
    lattice: Lattice
    inside: Bools
    at: complex
    """Where the lattice's origin lies."""
    size: float
    grout: float
    cuts: tuple[Piece, ...]

    @property
    def pitch(self) -> float:
        return pitch_of(self.lattice.kind, self.size, self.grout)

    @property
    def slivers(self) -> int:
        return sum(piece.share < SLIVER - 1e-6 for piece in self.cuts)

    def corners(self, cells: Bools) -> Points:
        return self.at + spaced_corners(self.lattice, cells, self.size, self.grout)


@lru_cache(maxsize=8)
def set_out(name: str, wall: Box, cutouts: tuple[Box, ...], sizes: tuple[float, float], grout: float) -> SettingOut:
    """The best setting out with a tile of any size from the first to the last."""
    best = (_best_for(name, wall, cutouts, size, grout) for size in _sizes(name, wall, sizes, grout))
    return min(best, key=lambda found: (found.slivers, len(found.cuts), -found.size))


def _sizes(name: str, wall: Box, limits: tuple[float, float], grout: float) -> list[float]:
    """Those at which some number of tiles, or of half tiles, just fits across or down."""
    (low, high), plane = limits, plane_of(name)
    joint, found = pitch_of(plane.kind, 0, grout), {low, high}
    for length, step in ((wall.width, 0.5), (wall.height, plane.period.imag / 2)):
        counts = np.arange(max(int(length / step / (high + joint)), 1), int(length / step / (low + joint)) + 3)
        found |= set((np.floor(((length + grout) / (counts * step) - joint) * 100 + 1e-6) / 100).tolist())
    return sorted((size for size in found if low <= size <= high), reverse=True)[:_MOST_SIZES]


def _best_for(name: str, wall: Box, cutouts: tuple[Box, ...], size: float, grout: float) -> SettingOut:
    """The wall's middle lies on a tile's middle or on a joint, so that opposite edges are cut alike."""
    plane = plane_of(name)
    pitch, row = pitch_of(plane.kind, size, grout), plane.period.imag / 2
    columns, rows = (
        2 * math.ceil(count / 2) + 8 for count in plane.kind.covering(wall.width / pitch, wall.height / pitch)
    )
    lattice = lattice_of(name, (rows, columns))
    middle = complex(
        plane.centres[0, 0].real + round(lattice.period.real / 2), plane.shapes[0].box.height / 2 + rows // 2 * row
    )
    # Slanting sides leave slivers at most heights, so those lattices may also give up their balance from top to foot.
    flush = (middle.imag * pitch - wall.height / 2 - grout / 2) / (row * pitch) % 1 * 8
    heights = (0, 4) if lattice.is_rectangular else (0, 4, flush, 2, 6, 1, 3, 5, 7)
    places = (middle - across - 1j * row * eighths / 8 for eighths in heights for across in (0, 0.5))
    tried = (_cut(lattice, complex(*wall.centre) - place * pitch, wall, cutouts, size, grout) for place in places)
    return _trimmed(min(enumerate(tried), key=lambda one: (one[1].slivers, one[0] >= 4, len(one[1].cuts)))[1])


def _cut(lattice: Lattice, at: complex, wall: Box, cutouts: tuple[Box, ...], size: float, grout: float) -> SettingOut:
    corners = at + spaced_corners(lattice, lattice.present, size, grout)
    x, y = corners.real, corners.imag

    def reaches(box: Box) -> Bools:
        return np.asarray(
            (x.max(axis=1) > box.left)
            & (x.min(axis=1) < box.right)
            & (y.max(axis=1) > box.top)
            & (y.min(axis=1) < box.bottom)
        )

    inside, room = reaches(wall), wall.inset(-_CLOSE)
    is_over = (
        (x.min(axis=1) < room.left)
        | (x.max(axis=1) > room.right)
        | (y.min(axis=1) < room.top)
        | (y.max(axis=1) > room.bottom)
    )
    holes = shapely.union_all([shapely.box(box.left, box.top, box.right, box.bottom) for box in cutouts])
    surface = shapely.box(wall.left, wall.top, wall.right, wall.bottom).difference(holes)
    cuts, least = [], min(max(_LEAST_PIECE, grout), size / 8)
    for number in np.flatnonzero(
        inside & np.any([is_over, *(reaches(box.inset(_CLOSE)) for box in cutouts)], axis=0)
    ).tolist():
        tile = shapely.Polygon(np.stack([x[number], y[number]], axis=1))
        parts = [part for part in shapely.get_parts(tile.intersection(surface)) if not part.buffer(-least / 2).is_empty]
        inside[number] = bool(parts)
        if parts and (area := shapely.union_all(parts)).area < tile.area - 1e-6:
            spans = np.diff(shapely.bounds([*parts, tile]).reshape(-1, 2, 2), axis=1)[:, 0]
            cuts.append(
                Piece(
                    divmod(number, lattice.columns),
                    area,
                    tile.intersection(holes).area > 1e-6,
                    float((spans[:-1] / spans[-1]).min()),
                )
            )
    return SettingOut(lattice, inside.reshape(lattice.rows, lattice.columns), at, size, grout, tuple(cuts))


def _trimmed(found: SettingOut) -> SettingOut:
    """Without its empty rows and columns, as far as dropping them keeps the lattice."""
    if not found.inside.any():
        raise ConfigError("no piece of a tile fits on this wall", "Check its size and its cut-outs.")
    spans, steps = occupied(found.inside), found.lattice.kind.wrap_step or (1, 1)
    top, left = (span.start - span.start % step for span, step in zip(spans, steps, strict=True))
    inside = found.inside[top : spans[0].stop, left : spans[1].stop]
    shift = (found.lattice.centres[top, left] - found.lattice.centres[0, 0]) * found.pitch
    cuts = tuple(piece._replace(cell=(piece.cell[0] - top, piece.cell[1] - left)) for piece in found.cuts)
    return replace(
        found, lattice=lattice_of(found.lattice.name, inside.shape), inside=inside, at=found.at + shift, cuts=cuts
    )
