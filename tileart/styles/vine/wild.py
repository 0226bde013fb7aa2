"""A vine on any shape of tile. The stems follow the tile's paths, and the rest is grown wherever there is room."""

import cmath
import math
from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from tileart.drawing.pictures import Paint, Picture, Shape
from tileart.geometry import paths
from tileart.geometry.arrays import Points
from tileart.geometry.shapes import CENTRE, CellShape, turn, xy
from tileart.styles.palettes import Palette
from tileart.styles.vine import motifs
from tileart.styles.vine.curves import Curve, Knot, entry, offshoot, samples, through, trace
from tileart.styles.vine.growth import SLANT, Plant
from tileart.styles.vine.motifs import Shapes

_LEAVES = (0.29, 0.24, 0.19)
_GAP = 0.014


class _Bed:
    """The tile, and the circles within it that are taken."""

    def __init__(self, shape: CellShape, zoom: float) -> None:
        self.ways = np.array([shape.outward(side) for side in range(shape.sides)])
        self.reach = shape.width / 2 * zoom
        self.corners = CENTRE + (np.array(shape.corners) - CENTRE) * zoom
        self.centres, self.radii = self.corners.copy(), np.full(shape.sides, 0.11)
        steps = np.linspace(-1, 1, 61) * abs(self.corners[0] - CENTRE)
        self.spots = CENTRE + np.add.outer(steps, 1j * steps).ravel()

    def room(self, points: Points) -> NDArray[np.float64]:
        """The radius of the largest free circle about each point."""
        to_edge = self.reach - ((points[..., None] - CENTRE) / self.ways).real.max(axis=-1)
        found: NDArray[np.float64] = np.minimum(
            to_edge, (np.abs(points[..., None] - self.centres) - self.radii).min(axis=-1)
        )
        return found.round(6) - _GAP

    def take(self, centres: Iterable[complex], radius: float) -> None:
        self.centres = np.append(self.centres, list(centres))
        self.radii = np.append(self.radii, np.full(len(self.centres) - len(self.radii), radius))


def _along(curve: Curve) -> tuple[Points, Points]:
    knots = list(samples(curve))
    return np.array([complex(*knot.at) for knot in knots]), np.array([turn(knot.heading) for knot in knots])


def _stems(shape: CellShape, zoom: float, ends: list[int]) -> list[Curve]:
    """Stems cross each edge on the same slant, so any two join smoothly. At a fork, each leaves the first."""
    doors = [
        Knot(xy(CENTRE + (shape.middle(side) - CENTRE) * zoom), math.degrees(cmath.phase(-shape.outward(side))) + SLANT)
        for side in ends
    ]
    if len(doors) < 2:
        curl = [
            CENTRE + (complex(*door.at) - CENTRE) * size * turn(angle)
            for door in doors
            for size, angle in ((0.62, -50), (0.5, -135), (0.4, -215), (0.2, -270))
        ]
        return [through(door, [*map(xy, curl)]) for door in doors]
    first, last = max(combinations(doors, 2), key=lambda pair: round(math.dist(pair[0].at, pair[1].at), 6))
    waist = CENTRE + ((complex(*first.at) + complex(*last.at)) / 2 - CENTRE) * 0.45
    stems = [through(first, [xy(waist), last.at], last.heading + 180)]
    for door in (door for door in doors if door not in (first, last)):
        points, ways = _along(stems[0])
        # The branch leaves where it has least to turn, which is some way short of its door.
        turning = np.abs(np.angle(((complex(*door.at) - points) / ways) ** 2)) + 0.6 * np.abs(
            np.angle((points - complex(*door.at)) / turn(door.heading))
        )
        root = points[3:-3][turning[3:-3].round(6).argmin()]
        stems.append(offshoot(stems[0], xy(root), [door.at], door.heading + 180))
    return stems


def _flower(plant: Plant, bed: _Bed, stems: list[Curve]) -> Shapes:
    """A blossom on a shoot, in the largest free space."""
    room = bed.room(bed.spots)
    centre, radius = complex(bed.spots[room.argmax()]), min(float(room.max()) * 0.86, 0.135)
    if radius < 0.075:
        return ()
    stem = min(stems, key=lambda one: np.abs(_along(one)[0] - centre).min())
    points, ways = _along(stem)
    root = points[(np.abs(points - centre) + 0.09 * np.abs(np.angle(((centre - points) / ways) ** 2))).argmin()]
    shoot = offshoot(stem, xy(root), [xy(centre)])
    bed.take([centre], radius)
    bed.take(_along(shoot)[0], 0.006)
    return replace(plant, flora=plant.flora._replace(head=None)).scroll(shoot, xy(centre), radius)


def _sprig(plant: Plant, bed: _Bed, stem: Curve, length: float, kind: int) -> Shapes:
    """A leaf or a bud of this length, wherever along the stem there is most room for one."""
    points, ways = (values[2:-2, None] for values in _along(stem))
    angles = np.array([-135, -115, -65, -45, 45, 65, 115, 135])
    headings = ways * np.exp(1j * np.radians(angles))
    bases = points + headings * 0.075
    body = [(share, length * width) for share, width in ((0.2, 0.15), (0.42, 0.22), (0.7, 0.15), (0.95, 0.03))]
    spare = np.min([bed.room(bases + headings * length * share) - radius for share, radius in body], axis=0)
    spare = np.minimum(spare, bed.room(bases) + _GAP)
    if spare.max() < 0:
        return ()
    place, angle = np.unravel_index(spare.argmax(), spare.shape)
    base, heading = complex(bases[place, angle]), complex(headings[place, angle])
    root = xy(complex(points[place, 0] - ways[place, 0] * math.copysign(0.035, (heading / ways[place, 0]).real)))
    for share, radius in body:
        bed.take([base + heading * length * share], radius)
    if kind:
        return plant.bud(stem, root, xy(base), math.degrees(cmath.phase(heading)), length * 0.85)
    return plant.leaf(stem, root, xy(base), xy(base + heading * length), 38 if angle % 4 < 2 else -38)


def grown(shape: CellShape, ends: list[int], plant: Plant, corners: bool) -> Picture:
    """It is drawn as if the tile had the area of a square, so that its leaves suit their outlines."""
    zoom = 1.1 if shape.sides == 6 else 1.62
    bed, stems, palette = _Bed(shape, zoom), _stems(shape, zoom, ends), plant.palette
    bloom: Shapes = ()
    if len(ends) < 2:
        centre = complex(*stems[0][-1].at) if stems else CENTRE
        bloom = plant.flora.bloom(xy(centre), 0.17, entry(stems[0], xy(centre), 0.15) if stems else 0, palette)
        bed.take([centre], 0.17)
    # With no path, short stalks radiate from the flower.
    stalks = stems or [
        through(Knot(xy(CENTRE + turn(a) * 0.1), a), [xy(CENTRE + turn(a + 25) * 0.3)]) for a in range(30, 390, 120)
    ]
    for stem in stalks:
        bed.take(_along(stem)[0], plant.width / 2)
    ornament = _flower(plant, bed, stalks) if len(ends) > 1 else ()
    for length, kind in (*((length, 0) for length in _LEAVES for _ in range(2)), (0.145, 1), (0.145, 0), (0.125, 1)):
        for stem in stalks:
            ornament += _sprig(plant, bed, stem, length, kind)
    # A stem runs straight on a little past each edge, where the next one follows it.
    lines = [
        (
            *(Knot(k.ahead(-0.03), k.heading) for k in stem[:1] if number == 0),
            *stem,
            *(Knot(k.ahead(0.03), k.heading) for k in stem[-1:] if len(ends) > 1),
        )
        for number, stem in enumerate(stems)
    ]
    drawn = tuple(Shape(trace(line), Paint(palette.ink, plant.width)) for line in lines or stalks)
    florets = (
        [floret for corner in bed.corners.tolist() for floret in _corner(corner, shape, palette)] if corners else []
    )
    picture = Picture(palette.paper, (drawn, tuple(florets[::2])), (*ornament, *bloom, *florets[1::2]))
    return picture.map_shapes(lambda one: one.scaled(1 / zoom))


def _corner(corner: complex, shape: CellShape, palette: Palette) -> Shapes:
    """This tile's share of the flower that grows where tiles meet: its heart, and the petals in this corner."""
    inward, petal = math.degrees(cmath.phase(CENTRE - corner)) - 45, motifs.corner_petal(palette)
    petals = (
        petal.placed(xy(corner), 0.85, inward + spread).path for spread in ((-30, 30) if shape.sides == 6 else (0,))
    )
    return Shape(paths.circle(xy(corner), 0.02), Paint(palette.accent)), replace(petal, path=sum(petals, ()))
