"""Setting tiles out on a real wall or floor, as a tiler would. Lengths are millimetres from the wall's top left.

1. A lattice that is larger than the wall is laid over it in several *positions*. In a *balanced* one, the wall's middle
   is on a tile's middle or on a joint, so that opposite edges are cut alike. Every position is balanced along the wall.
2. In each position, the tiles that cross the wall's edge or an opening are cut to what is left of them.
3. On a wall, a row of whole tiles stands on the foot, unless that leaves more *slivers* at the edges than need be.
   Otherwise the position with the fewest slivers wins, then a balanced one, and then that with the fewest cuts.
4. If the tiles' size is open, this is done for each size at which rows or columns just fit.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from tileart.geometry.arrays import Bools, Cell, Points, as_rows, bounding_slices, cells_of
from tileart.geometry.boxes import Box, box_around
from tileart.geometry.lattices import LATTICES, lattice_of, laying_of, plane_of
from tileart.geometry.lattices.base import Lattice
from tileart.geometry.spacing import has_slanting_sides, pitch_of, spaced_corners
from tileart.geometry.surfaces import Surface
from tileart.runtime.errors import ConfigError

SLIVER = 1 / 3
"""A piece under this share of a tile's width or height is hard to cut, and looks like a mistake."""
_NARROWEST_PIECE_MM = 2.0
"""A narrower gap is filled with grout."""
_OVERLAP_ALLOWED_MM = 0.3
"""A tile that is over by no more than this is laid whole."""
_LEAST_SHORTFALL = 0.1
"""The width of a strip along a whole side of a tile."""
_LEAST_NOTCH = 0.01
_LEAST_TOE = 2.0
_LEAST_ARM = 30.0
"""These three are in square millimetres."""
_FRAIL_ARM_MM = 8.0
"""A narrower arm beside a notch is likely to snap."""
_SHARPEST_MITRE = 20
_MOST_SIZES = 30
_SPARE_REPEATS = 4
"""How many more repeats the lattice has each way than the wall takes, so that it covers the wall in any position."""
_SPARE_CELLS = 5
"""The same for a floor that never repeats, in cells."""
_BALANCED_SHIFTS = (0, 1 / 2)
_OTHER_SHIFTS = (2 / 8, 6 / 8, 1 / 8, 3 / 8, 5 / 8, 7 / 8)
"""Both are shares of the step from one tile to the next like it."""
_TINY = 1e-6


class CutPiece(NamedTuple):
    """What is left of a tile that must be cut."""

    cell: Cell
    area: BaseGeometry
    is_notched: bool
    """Whether it takes more than level and upright cuts right across the tile."""
    share: float
    """The width or height of the box round its smallest fragment, against the tile's."""

    @property
    def box(self) -> Box:
        """The smallest upright rectangle that holds it."""
        left, top, right, bottom = self.area.bounds
        return Box(left, top, right - left, bottom - top)

    @property
    def is_frail(self) -> bool:
        """Whether a notch leaves it a narrow arm."""
        return self.is_notched and self.area.area - _parts_wider_than(_FRAIL_ARM_MM, self.area).area > _LEAST_ARM


@dataclass(frozen=True, eq=False)
class SettingOut:
    """Where tiles of one size lie on a wall, and which of them are cut."""

    lattice: Lattice
    inside: Bools
    """The cells that hold a tile, whole or cut."""
    at: complex
    """Where the lattice's origin lies."""
    size: float
    grout: float
    cuts: tuple[CutPiece, ...]
    shortfalls: int = 0
    """How many strips that are too narrow to lay would widen the gap at the wall's edges."""

    @property
    def pitch(self) -> float:
        """How long one unit of the lattice is."""
        return pitch_of(self.lattice.kind, self.size, self.grout)

    @property
    def slivers(self) -> int:
        """How many of the cut pieces are too narrow."""
        return sum(piece.share < SLIVER - _TINY for piece in self.cuts)

    @property
    def faults(self) -> tuple[int, int, float]:
        """What makes it worse than another, the worst first: slivers, cuts, and cuts in large tiles and not small.

        A shortfall counts as a sliver.
        """
        shapes = (self.lattice.shape_at(piece.cell) for piece in self.cuts)
        return self.slivers + self.shortfalls, len(self.cuts), round(sum(shape.width for shape in shapes), 6)

    @cached_property
    def centres(self) -> Points:
        """For each row and column, where the cell's middle lies."""
        return self.at + self.lattice.centres * self.pitch

    def corners(self, cells: Bools) -> Points:
        """A row of corners for the uncut tile in each of these cells."""
        return self.at + spaced_corners(self.lattice, cells, self.size, self.grout)

    def corners_at(self, cell: Cell) -> Points:
        """The corners of the uncut tile in one cell."""
        cells = np.zeros_like(self.inside)
        cells[cell] = True
        return np.array([*dict.fromkeys(self.corners(cells)[0].tolist())])


@lru_cache(maxsize=8)
def set_out(name: str, surface: Surface, sizes: tuple[float, float], grout: float, seed: int = 0) -> SettingOut:
    """The best setting out on the named lattice, with a tile of any size from the first to the last."""
    sizes_to_try = _sizes_to_try(name, surface.field, sizes, grout)
    candidates = (_best_position(name, surface, size, grout, seed) for size in sizes_to_try)
    with_tiles = [candidate for candidate in candidates if candidate.inside.any()]
    if not with_tiles:
        raise ConfigError("no piece of a tile fits on this wall", "Check its size and its cut-outs.")
    best = min(with_tiles, key=lambda candidate: (*candidate.faults, -candidate.size))
    return _trim(replace(best, cuts=tuple(_without_toes(piece, best) for piece in best.cuts)))


class _Repeat(NamedTuple):
    """How a lattice's first tile recurs, in units of the lattice."""

    across: float
    """From one such tile to the next in its row."""
    down: float
    """From one row of them to the next."""
    middle: complex
    """A place in or near the first tile about which the pattern is cut alike on opposite sides."""
    foot: float
    """How far below that middle the first tile's cell ends."""


@cache
def _repeat_of(name: str) -> _Repeat:
    block_rows, block_columns = LATTICES[name].wrap_step or (1, 1)
    lattice = lattice_of(name, (2 * block_rows, 2 * block_columns))
    steps = lattice.centres.ravel()[lattice.classes == lattice.classes[0]] - lattice.centres[0, 0]
    is_level = np.abs(steps.imag) < _TINY
    across = float(steps.real[is_level & (steps.real > _TINY)].min())
    down = float(steps.imag[steps.imag > _TINY].min())

    corners = lattice.polygons_of(*lattice.cells)
    x, y = box_around(corners[0]).centre
    middle = complex(_axis_near(x, corners.real, across), _axis_near(y, corners.imag, down))
    return _Repeat(across, down, middle, foot=box_around(corners[0]).bottom - middle.imag)


def _axis_near(wanted: float, places: NDArray[np.float64], step: float) -> float:
    """The nearest place about which these places, repeated by the step, are symmetric. If none is, the wanted one."""
    distinct = np.unique(places.round(9))

    def is_axis(axis: float) -> bool:
        steps_apart = np.subtract.outer(2 * axis - distinct, distinct) / step
        return bool((np.abs(steps_apart - steps_apart.round()).min(axis=1) < _TINY).all())

    # An axis takes the first place to one of the others.
    halfway_places = ((distinct[0] + distinct) / 2).tolist()
    nearest_first = [wanted, *sorted(halfway_places, key=lambda axis: abs(axis - wanted))]
    return next(filter(is_axis, nearest_first), wanted)


def _sizes_to_try(name: str, wall: Box, limits: tuple[float, float], grout: float) -> list[float]:
    """The limits, and the sizes between them at which rows just fit down, or whole or half tiles just fit across.

    Only the largest few are kept.
    """
    kind = LATTICES[name]
    smallest, largest = limits
    sizes = {smallest, largest}
    if not kind.is_aperiodic:
        repeat = _repeat_of(name)
        for length, step in ((wall.width, repeat.across / 2), (wall.height, repeat.down)):
            fewest = max(int(length / step / pitch_of(kind, largest, grout)), 1)
            most = int(length / step / pitch_of(kind, smallest, grout)) + 2
            pitches = (length + grout) / (np.arange(fewest, most + 1) * step)
            exact_sizes = (pitches - pitch_of(kind, 0, grout)) * kind.gauge
            sizes.update((np.floor(exact_sizes * 100 + _TINY) / 100).tolist())  # down to a hundredth
    return sorted((size for size in sizes if smallest <= size <= largest), reverse=True)[:_MOST_SIZES]


def _best_position(name: str, surface: Surface, size: float, grout: float, seed: int) -> SettingOut:
    """The best setting out with tiles of this size."""
    field = surface.field
    pitch = pitch_of(LATTICES[name], size, grout)
    lattice = _lattice_over(name, field.width / pitch, field.height / pitch, seed)

    def centred_on(place: complex) -> SettingOut:
        origin = complex(*field.centre) - place * pitch
        return _cut_to_wall(SettingOut(lattice, lattice.present, origin, size, grout, cuts=()), surface)

    if lattice.kind.is_aperiodic:  # no position is any better than another
        return centred_on(complex(*lattice.mask_box.centre))

    repeat = _repeat_of(name)
    middle = _middle_of(lattice, repeat)
    half_height = (field.height + grout) / 2 / pitch

    def best_of(shifts_up: tuple[float, ...]) -> SettingOut:
        shifts = (complex(left * repeat.across, up * repeat.down) for up in shifts_up for left in _BALANCED_SHIFTS)
        return min((centred_on(middle - shift) for shift in shifts), key=lambda candidate: candidate.faults)

    best = best_of(_BALANCED_SHIFTS)
    if best.slivers and has_slanting_sides(lattice):
        # Slanting sides leave slivers at most heights, so the balance from top to foot may be given up.
        # The lattice's rows start at whole steps down, so this shift brings one to the top of the wall.
        shift_for_whole_top_row = (middle.imag - half_height) / repeat.down % 1
        unbalanced = best_of((shift_for_whole_top_row, *_OTHER_SHIFTS))
        best = unbalanced if unbalanced.slivers < best.slivers else best
    if not surface.starts_at_foot:
        return best
    shift_for_whole_foot_row = (half_height - repeat.foot) / repeat.down % 1
    from_foot = best_of((shift_for_whole_foot_row,))
    return from_foot if _slivers_at_ends(from_foot, field) <= _slivers_at_ends(best, field) else best


def _slivers_at_ends(setting_out: SettingOut, field: Box) -> int:
    """How many tiles the top or the foot of the wall leaves too low. Any that an opening spoils is not counted."""
    heights = setting_out.corners(setting_out.inside).imag
    tops = heights.min(axis=1)
    bottoms = heights.max(axis=1)
    kept = np.minimum(bottoms, field.bottom) - np.maximum(tops, field.top)
    return int((kept / (bottoms - tops) < SLIVER - _TINY).sum())


def _lattice_over(name: str, width: float, height: float, seed: int) -> Lattice:
    """A lattice that covers a box of this size, with plenty to spare."""
    kind = LATTICES[name]
    if kind.is_aperiodic:
        columns, rows = kind.covering(width + _SPARE_CELLS, height + _SPARE_CELLS)
        shape = math.ceil(rows), math.ceil(columns)
        return lattice_of(name, shape, laying_of(name, shape, seed))
    columns, rows = kind.covering(width, height)
    plane = plane_of(name)
    rows = 2 * math.ceil(rows / 2) + _SPARE_REPEATS * plane.rows
    columns = 2 * math.ceil(columns / 2) + _SPARE_REPEATS * plane.columns
    return lattice_of(name, (rows, columns))


def _middle_of(lattice: Lattice, repeat: _Repeat) -> complex:
    """The copy of the repeat's middle that is halfway across and down the lattice."""
    plane = plane_of(lattice.name)
    width = plane.period.real * lattice.columns / plane.columns
    height = plane.period.imag * lattice.rows / plane.rows
    steps_across = round(width / 2 / repeat.across)
    steps_down = round(height / 2 / repeat.down)
    return repeat.middle + complex(steps_across * repeat.across, steps_down * repeat.down)


def _cut_to_wall(uncut: SettingOut, surface: Surface) -> SettingOut:
    """Leave out the tiles that miss the wall, and cut those that cross its edge or an opening."""
    lattice = uncut.lattice
    corners = uncut.corners(lattice.present)
    inside = _reaches(corners, surface.field)
    may_need_cutting = ~_lies_within(corners, surface.field.inset(-_OVERLAP_ALLOWED_MM))
    for opening in surface.bare:
        may_need_cutting |= _reaches(corners, opening.box.inset(_OVERLAP_ALLOWED_MM))
    may_need_cutting &= inside

    least_width = min(max(_NARROWEST_PIECE_MM, uncut.grout), uncut.size / 8)
    inside = inside.reshape(lattice.rows, lattice.columns)
    cuts = []
    shortfalls = 0
    for cell, tile_corners in zip(
        cells_of(may_need_cutting.reshape(inside.shape)), corners[may_need_cutting], strict=True
    ):
        tile = shapely.Polygon(as_rows(tile_corners))
        fragments = list(_fragments_of(tile, surface.tiled_area, least_width))
        inside[cell] = bool(fragments)
        if surface.gap and not fragments:  # with no gap, such a strip is just one more joint
            shortfalls += tile.intersection(surface.tiled_area).area > _LEAST_SHORTFALL * uncut.size
        area = shapely.union_all(fragments)
        if fragments and area.area < tile.area - _TINY:
            is_notched = _is_notched(tile, area)
            cuts.append(CutPiece(cell, area, is_notched, min(_share_of(tile, fragment) for fragment in fragments)))
    return replace(uncut, inside=inside, cuts=tuple(cuts), shortfalls=shortfalls)


def _without_toes(piece: CutPiece, setting_out: SettingOut) -> CutPiece:
    """A notched piece less any part that is too thin to cut. It may then need only straight cuts."""
    if not piece.is_notched:
        return piece
    area = _parts_wider_than(_NARROWEST_PIECE_MM, piece.area)
    if not _LEAST_TOE < piece.area.area - area.area < piece.area.area / 2:
        return piece
    tile = shapely.Polygon(as_rows(setting_out.corners_at(piece.cell)))
    return piece._replace(area=area, is_notched=_is_notched(tile, area))


def _parts_wider_than(width: float, area: BaseGeometry) -> BaseGeometry:
    """What is left of an area without its narrow arms. Its corners stay sharp."""
    core = area.buffer(-width / 2, join_style="mitre")
    return core.buffer(width / 2, join_style="mitre", mitre_limit=_SHARPEST_MITRE).intersection(area)


def _is_notched(tile: BaseGeometry, piece: BaseGeometry) -> bool:
    return bool(tile.intersection(piece.envelope).area > piece.area + _LEAST_NOTCH)


def _reaches(corners: Points, box: Box) -> Bools:
    """For each row of corners, whether the box round them overlaps this box."""
    reaches_across = (corners.real.max(axis=1) > box.left) & (corners.real.min(axis=1) < box.right)
    reaches_down = (corners.imag.max(axis=1) > box.top) & (corners.imag.min(axis=1) < box.bottom)
    return np.asarray(reaches_across & reaches_down)


def _lies_within(corners: Points, box: Box) -> Bools:
    """For each row of corners, whether they are all in the box."""
    is_within_across = (corners.real >= box.left) & (corners.real <= box.right)
    is_within_down = (corners.imag >= box.top) & (corners.imag <= box.bottom)
    return np.asarray((is_within_across & is_within_down).all(axis=1))


def _fragments_of(tile: BaseGeometry, surface: BaseGeometry, least_width: float) -> Iterator[BaseGeometry]:
    """The separate parts of a tile that are on the surface, and wide enough to lay."""
    for fragment in shapely.get_parts(tile.intersection(surface)):
        if not fragment.buffer(-least_width / 2).is_empty:
            yield fragment


def _share_of(tile: BaseGeometry, fragment: BaseGeometry) -> float:
    """How much of the tile's width or height a fragment has, whichever is less."""
    left, top, right, bottom = fragment.bounds
    tile_left, tile_top, tile_right, tile_bottom = tile.bounds
    return float(min((right - left) / (tile_right - tile_left), (bottom - top) / (tile_bottom - tile_top)))


def _trim(setting_out: SettingOut) -> SettingOut:
    """Drop the empty rows and columns, as far as that leaves each tile in a cell of its own shape."""
    lattice = setting_out.lattice
    if not lattice.kind.wrap_step:
        return setting_out  # with fewer rows or columns, it would be another floor
    block_rows, block_columns = lattice.kind.wrap_step
    rows, columns = bounding_slices(setting_out.inside)
    top = rows.start - rows.start % block_rows
    left = columns.start - columns.start % block_columns
    inside = setting_out.inside[top : rows.stop, left : columns.stop]
    shift = (lattice.centres[top, left] - lattice.centres[0, 0]) * setting_out.pitch
    cuts = tuple(piece._replace(cell=(piece.cell[0] - top, piece.cell[1] - left)) for piece in setting_out.cuts)
    smaller = lattice_of(lattice.name, inside.shape)
    return replace(setting_out, lattice=smaller, inside=inside, at=setting_out.at + shift, cuts=cuts)
