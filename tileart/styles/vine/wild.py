"""A vine that is grown to fill a cell of any shape.

`stems.py` lays the stems along the tile's paths. Then `foliage.py` grows the rest from them, the largest first:
scrolls, then sprigs, and last of all tendrils.
"""

import math
from itertools import islice

import numpy as np

from tileart.geometry.shapes import CellShape, xy
from tileart.styles.bridges import Bridge
from tileart.styles.cell_outlines import cell_polygon
from tileart.styles.curves import Waypoint, entry, polar, subdivide, through
from tileart.styles.vine.bed import Bed, bed_in
from tileart.styles.vine.flora import FLORAS, Flora
from tileart.styles.vine.florets import corners_of, floret_radius
from tileart.styles.vine.foliage import SPRIGS, Host, grow_flower, grow_sprigs, grow_tendril
from tileart.styles.vine.growth import BERRY, Design, Plant
from tileart.styles.vine.motifs import Shapes
from tileart.styles.vine.stems import bloom_place, bloom_radius, forking_stems, main_stem, mark_taken, tip_stem

_LARGEST_SCROLL, _SMALLEST_FLOWER = 0.27, 0.085
_LARGEST_TENDRIL, _SMALLEST_TENDRIL = 0.1, 0.062
"""The radii of the clearings that they need."""
_BARE_CLEARING = 0.24
"""The radius of a clearing that leaves alone would not fill."""
_LONGEST_LEAD = 0.2
"""How far from a stem a clearing may be. See `Bed.clearings`."""
_CLEARINGS_TO_TRY = 4
_FLOWERS = 1.5
"""In an area of 1."""
_POSY_HEADINGS = 30, 150, 270


def _grow_flower_anywhere(flora: Flora, least_radius: float, hosts: list[Host], bed: Bed) -> Shapes:
    """A flower in the best clearing of at least this radius that its shoot can reach, or nothing if there is none."""
    for most_lead in _LONGEST_LEAD, 0:
        for centre, radius in islice(bed.clearings(_LARGEST_SCROLL, most_lead), _CLEARINGS_TO_TRY):
            if radius < least_radius:
                break
            if flower := grow_flower(flora, centre, radius, hosts, bed):
                return flower
    return ()


def _grow_flowers(wanted: int, hosts: list[Host], bed: Bed) -> Shapes:
    """As many flowers as are wanted and will fit, and then one more in each clearing that would look bare."""
    first_kind = FLORAS.index(hosts[0].plant.flora)
    flowers: list[Shapes] = []
    while True:
        # A large cell would look patchy with one kind, so each is of the next.
        flora = FLORAS[(first_kind + len(flowers)) % len(FLORAS)]
        least_radius = _SMALLEST_FLOWER if len(flowers) < wanted else _BARE_CLEARING
        flower = _grow_flower_anywhere(flora, least_radius, hosts, bed)
        if not flower:
            return sum(flowers, ())
        flowers.append(flower)


def _grow_tendrils(count: int, hosts: list[Host], bed: Bed) -> Shapes:
    """Up to so many tendrils in the clearings that are left."""
    shapes: Shapes = ()
    for _ in range(count):
        centre, radius = next(bed.clearings(_LARGEST_TENDRIL))
        if radius < _SMALLEST_TENDRIL:
            break
        shapes += grow_tendril(centre, radius, hosts, bed)
        bed.take(np.array([centre]), radius)
    return shapes


def _grow_ornament(shape: CellShape, hosts: list[Host], bed: Bed, flowers: int = 0) -> Shapes:
    """All that grows on the stems of a cell that has so many `flowers` already."""
    area = cell_polygon(shape).area
    for host in hosts:
        mark_taken(bed, host.curve, host.plant.width)
    for corner, _ in corners_of(shape):
        bed.take(np.array([corner.place]), floret_radius(shape))
    hosts = list(hosts)  # scrolls join them
    shapes = _grow_flowers(max(round(_FLOWERS * area), 1) - flowers, hosts, bed)
    for sprig in SPRIGS:
        shapes += grow_sprigs(sprig, math.ceil(sprig.most * area), hosts, bed)
    return shapes + _grow_tendrils(math.ceil(area), hosts, bed)


def _posy(shape: CellShape, plant: Plant) -> Design:
    """For a cell with no path: a flower, with shoots that radiate from it."""
    bed = bed_in(shape)
    middle, depth = bloom_place(shape, shape.real_sides[0], bed)
    radius = bloom_radius(depth, is_in_a_coil=False)
    bed.take(np.array([middle]), radius)
    bloom = plant.flora.bloom(xy(middle), radius, _POSY_HEADINGS[0], plant.palette)
    has_room_for_shoots = depth > 1.5 * radius
    if not has_room_for_shoots:
        return Design((), bloom)

    shoots = []
    berries: Shapes = ()
    for heading in _POSY_HEADINGS:
        start = Waypoint(xy(middle), heading).shift(radius / 2)
        end = polar(xy(middle), 0.55 * (depth + radius), heading + 25)
        shoots.append(through(start, [end]))
        berries += plant.flora.berry(end, BERRY, plant.palette)
    ornament = _grow_ornament(shape, [Host(shoot, plant) for shoot in shoots], bed, flowers=1)
    return Design((), (*map(plant.shoot, shoots), *ornament, *berries, *bloom))


def _tip(shape: CellShape, side: int, plant: Plant) -> Design:
    """For a cell in which a path ends: a stem that winds in to a large flower."""
    bed = bed_in(shape)
    middle, depth = bloom_place(shape, side, bed)
    radius = bloom_radius(depth, is_in_a_coil=True)
    stem = tip_stem(shape, side, bed)
    bed.take(np.array([middle]), radius)
    ornament = _grow_ornament(shape, [Host(stem, plant)], bed, flowers=1)
    bloom = plant.flora.bloom(xy(middle), radius, entry(stem, xy(middle), 0.85 * radius), plant.palette)
    return Design((plant.stem(subdivide(stem), ends_at_door=False),), ornament + bloom)


def grow(shape: CellShape, sides: list[int], plant: Plant) -> Design:
    """The vine in a cell whose paths leave by these sides."""
    if not sides:
        return _posy(shape, plant)
    if len(sides) == 1:
        return _tip(shape, sides[0], plant)
    bed = bed_in(shape)
    main, *branches = forking_stems(shape, sides, bed)
    stems = [plant.stem(subdivide(main))]
    stems += (plant.stem(subdivide(branch), starts_at_door=False) for branch in branches)
    hosts = [Host(stem, plant) for stem in (main, *branches)]
    return Design(tuple(stems), _grow_ornament(shape, hosts, bed))


def grow_bridge(shape: CellShape, bridge: Bridge, upper: Plant, lower: Plant) -> Design:
    """The vine in a cell where one stem passes over another."""
    bed = bed_in(shape)
    upper_stem = main_stem(shape, bridge.upper, bed)
    mark_taken(bed, upper_stem, 0)
    lower_stem = main_stem(shape, bridge.lower, bed)
    ornament = _grow_ornament(shape, [Host(upper_stem, upper), Host(lower_stem, lower)], bed)
    above = upper.stem(subdivide(upper_stem))
    below = lower.stem_under(subdivide(lower_stem), upper_stem)
    return Design((above, *below), ornament)
