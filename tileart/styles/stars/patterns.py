"""Which motif each tile gets, and the contact angle, the width and the scale that suit a lattice."""

from functools import cache, lru_cache
from statistics import fmean

import numpy as np

from tileart.geometry.arrays import Ints
from tileart.geometry.fields import Field
from tileart.geometry.lattices import lattice_of, plane_of
from tileart.geometry.lattices.base import LatticeKind, number_points
from tileart.geometry.shapes import CENTRE, CellShape
from tileart.model.tiling import Tiling
from tileart.runtime.errors import ConfigError
from tileart.styles.stars import rosettes
from tileart.styles.stars.motifs import Motif, contacts_of, paired_rays
from tileart.styles.stars.rosettes import Span
from tileart.styles.stars.straps import room_for_straps

MAX_VARIED_TILES = 5_000
_CLASSIC_ANGLES = {3: 30.0, 4: 67.5, 6: 30.0, 8: 22.5, 10: 54.0, 12: 30.0}
"""By the edges of a lattice's largest regular tile."""
_ANGLE_FOR_IRREGULAR_TILES = 60.0
"""Steep rays meet well inside a long tile, where flatter ones would miss each other."""
_ANGLE_FOR_SHARP_TILES = 24.0
_SHARP_CORNER = 50
"""In degrees. Steep rays would leave a sharper corner empty."""
_RINGS_IN_A_SAMPLE = 8
_WIDEST_STRAP = 0.13
"""As a share of a tile's edge."""
_SHARE_OF_ROOM = 0.5
"""How much of the smallest face the straps round it may cover."""
_CORNERS_ON_A_PAGE = 1700
"""About how many corners the strands of a good poster have."""
_MORE_WITHOUT_A_REPEAT = 2.6
"""A floor that never repeats shows its order only in a larger patch."""


@lru_cache(maxsize=4096)
def motif_of(shape: CellShape, angles: tuple[float, ...], span: Span, with_rosettes: bool) -> Motif:
    """The richest motif that fits a tile. With no `angles` for its contacts, each has the middle of the span."""
    angles = angles or (span.middle,) * len(contacts_of(shape))
    if not rosettes.is_large_and_regular(shape):
        return paired_rays(shape, angles)
    rosette = rosettes.rosette(shape, angles, span) if with_rosettes else None
    return rosette or rosettes.star(shape, angles, span) or paired_rays(shape, angles)


@cache
def _shapes_on(lattice: str) -> tuple[CellShape, ...]:
    """A shape for each different tile of a lattice."""
    plane = plane_of(lattice)
    if plane.kind.is_radial:  # each ring has a shape of its own
        return lattice_of(lattice, (_RINGS_IN_A_SAMPLE, 1)).shapes
    return tuple({shape.mould: shape for shape in plane.shapes}.values())


def has_rosettes(lattice: str, span: Span) -> bool:
    """Whether any of a lattice's tiles has room for a rosette."""
    large = filter(rosettes.is_large_and_regular, _shapes_on(lattice))
    return any(motif_of(shape, (), span, True) != motif_of(shape, (), span, False) for shape in large)


def usual_angle(lattice: str) -> float:
    """The contact angle of a lattice's best known pattern."""
    shapes = _shapes_on(lattice)
    largest = max(shapes, key=lambda shape: len(contacts_of(shape)))
    if rosettes.is_regular(largest) and not plane_of(lattice).kind.is_radial:
        return _CLASSIC_ANGLES.get(len(contacts_of(largest)), _ANGLE_FOR_IRREGULAR_TILES)
    return _ANGLE_FOR_SHARP_TILES if any(map(_has_sharp_corner, shapes)) else _ANGLE_FOR_IRREGULAR_TILES


def _has_sharp_corner(shape: CellShape) -> bool:
    headings = np.array([contact.along for contact in contacts_of(shape)])
    turns = np.angle(headings / np.roll(headings, 1), deg=True)
    return bool(turns.max() > 180 - _SHARP_CORNER)


@cache
def edge_length(lattice: str) -> float:
    """The mean length of the edges of a lattice's tiles."""
    return fmean(contact.edge_length for shape in _shapes_on(lattice) for contact in contacts_of(shape))


def usual_width(lattice: str, span: Span, with_rosettes: bool) -> float:
    """The width of strap that leaves every face open, as a share of an edge."""
    room = min(room_for_straps(motif_of(shape, (), span, with_rosettes)) for shape in _shapes_on(lattice))
    return min(_SHARE_OF_ROOM * room / edge_length(lattice), _WIDEST_STRAP)


def tiles_per_page(kind: LatticeKind) -> int:
    """How many tiles make a good poster: fewer where their motifs are busier."""
    plane = plane_of(kind.name)
    shapes = [plane.shapes[number] for number in plane.shapes_of(*plane.cells)]
    if not kind.wrap_step:  # so small a sample is not typical
        shapes = list(_shapes_on(kind.name))
    angle = usual_angle(kind.name)
    motifs = [motif_of(shape, (), Span(angle, angle), with_rosettes=True) for shape in shapes]
    corners = _CORNERS_ON_A_PAGE * (_MORE_WITHOUT_A_REPEAT if kind.is_aperiodic else 1)
    return round(corners / fmean(sum(map(len, motif)) for motif in motifs))


def angles_by_field(tiling: Tiling, field: Field, span: Span) -> Ints:
    """For each cell, a row with the angle at each of its contacts, in whole degrees. Short rows end in zeros."""
    _require_few_tiles(tiling)
    lattice = tiling.geometry
    by_shape = [[contact.point for contact in contacts_of(shape)] for shape in lattice.shapes]
    longest = max(map(len, by_shape))
    padded = np.array([points + [CENTRE] * (longest - len(points)) for points in by_shape])[
        lattice.shapes_of(*lattice.cells)
    ]
    points = lattice.place(*lattice.cells, padded)

    # The field is read once at each contact, so that the tiles on either side cannot round it differently.
    numbers = number_points(points)
    places = np.zeros(numbers.max() + 1, dtype=complex)
    places[numbers] = points
    darkness = field.at(places, tiling.frame, tiling.seed, grain=edge_length(tiling.lattice) / 2)
    angles = np.rint(span.flattest + darkness * (span.steepest - span.flattest)).astype(np.int16)
    return np.where(padded == CENTRE, np.int16(0), angles[numbers])


def _require_few_tiles(tiling: Tiling) -> None:
    count = int(tiling.inside.sum())
    if count > MAX_VARIED_TILES:
        cause = f"each tile is then drawn by itself, and {count:,} are past the limit of {MAX_VARIED_TILES:,}"
        raise ConfigError(cause, "Use fewer columns or rows.", setting=("style", "vary", "angle"))
