"""How the five girih tiles are laid in a panel. A tile's edge is 1 long.

A panel is designed as the old pattern scrolls show one: a quarter of it is drawn, and then mirrored both ways.

1. A scaffold of large rhombs covers the quarter (`multigrid.py`). This is most of what differs from seed to seed.
2. A decagon goes on each vertex of the scaffold, and a bow tie on each edge. That spreads the decagons evenly.
3. Each rhomb is filled. A thin one takes two hexagons. A thick one takes another decagon, near one tip or the other,
   or a star of five rhombi if it lies across a mirror.
4. Here and there, three rhombs that make a hexagon take a *medallion* instead: a decagon in a ring of ten pentagons,
   with five pairs of rhombi round that. A corner of 108° must always meet another, so pentagons cannot come singly.

Layout files and maze codes depend on every choice here, so none of them changes once it is released.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tileart.geometry.lattices.multigrid import Rhomb, Vertex, place_of
from tileart.geometry.lattices.periodic import Laid, regular_polygon
from tileart.geometry.lattices.polygons import Mould
from tileart.geometry.shapes import turn
from tileart.runtime.randomness import Rng

_GOLDEN = (1 + math.sqrt(5)) / 2
"""Also the decagon's radius, and the rhombus's length."""
_SIN_72 = math.sin(math.radians(72))
_SIN_36 = math.sin(math.radians(36))
_DECAGON_WIDTH = 2 * _GOLDEN * _SIN_72
_PENTAGON_INRADIUS = _GOLDEN / 4 / _SIN_36
_HEXAGON_TIP = 0.5 + _GOLDEN / 2
SCAFFOLD_EDGE = _DECAGON_WIDTH + 2 * _SIN_72
"""From a decagon's centre, along a bow tie, to the next one's."""
_TINY = 1e-6


def _with_half_turn(*corners: complex) -> Mould:
    return (*corners, *(-corner for corner in corners))


MOULDS = {
    "decagon": tuple(corner * 1j for corner in regular_polygon(10)),
    "hexagon": _with_half_turn(complex(0.5, -_SIN_36), _HEXAGON_TIP, complex(0.5, _SIN_36)),
    "bowtie": _with_half_turn(complex(_SIN_72, -0.5), complex(_SIN_72, 0.5), 1j * (1 - _GOLDEN / 2)),
    "pentagon": tuple(corner * -1j for corner in regular_polygon(5)),
    "rhombus": _with_half_turn(_GOLDEN / 2, 1j * _SIN_36),
}
"""Each is its own mirror image about the x axis, along which it is longest or else points."""

# The fillings. Each lies about the centre of its rhomb, whose tips are on the x axis.

_Filling = Sequence[Laid]


def _ring(mould: str, centre: complex, radius: float, directions: Iterable[float], degrees: float = 0) -> list[Laid]:
    """Tiles that lie in these directions from a centre. They point away from it, or so many `degrees` further round."""
    return [Laid(mould, centre + radius * turn(direction), direction + degrees) for direction in directions]


def _with_left_half(right_half: _Filling) -> list[Laid]:
    return [*right_half, *(Laid(tile.mould, -tile.at.conjugate(), 180 - tile.degrees) for tile in right_half)]


def _hexagons_of_right_tip(*directions: float) -> list[Laid]:
    """Hexagons that line the room which a decagon would take at a thick rhomb's right tip."""
    return _ring("hexagon", _SIN_72, _SIN_72, directions, degrees=90)


_THIN = _with_left_half([Laid("hexagon", SCAFFOLD_EDGE * _SIN_72 - _GOLDEN - _HEXAGON_TIP)])
_RIGHT_TIP = [*_hexagons_of_right_tip(-72, 72), Laid("bowtie", _DECAGON_WIDTH / 2)]
_DECAGON_AT_LEFT = [Laid("decagon", -_SIN_72), *_RIGHT_TIP]
_ALIKE_ALL_ROUND = [Laid("hexagon", 0, 90), *_with_left_half(_RIGHT_TIP)]
_STAR = [
    *_ring("rhombus", 1j * (_GOLDEN - 1) / 2, _GOLDEN / 2, range(-90, 270, 72)),
    *_with_left_half(_hexagons_of_right_tip(-72, 36)),
]

# A medallion lies about its own centre. It is a pentagon of the scaffold's edges, whose base is at the top.
_MEDALLION_RADIUS = SCAFFOLD_EDGE / 2 / _SIN_36
_MEDALLION_INRADIUS = SCAFFOLD_EDGE * _PENTAGON_INRADIUS
_MEDALLION = [
    Laid("decagon", 0),
    *_ring("pentagon", 0, _DECAGON_WIDTH / 2 + _PENTAGON_INRADIUS, range(0, 360, 36)),
    *(
        rhombus
        for way in range(-90, 270, 72)
        for rhombus in _ring("rhombus", (_GOLDEN + 1) * turn(way), _GOLDEN / 2, (way - 36, way + 36))
    ),
    # These fill the rest of its hexagon.
    Laid("decagon", 1j * _MEDALLION_RADIUS),
    *_with_left_half(_ring("hexagon", _MEDALLION_RADIUS * turn(18), _GOLDEN + _HEXAGON_TIP, [126])),
]
_MEDALLION_SPACING = 3.4 * SCAFFOLD_EDGE
"""The least distance between two medallions of a quarter."""


class Tile(NamedTuple):
    """A mould as it is laid."""

    mould: str
    centre: complex
    turn: complex


def _lay(filling: _Filling, centre: complex, axis: complex) -> list[Tile]:
    """A filling with its origin at `centre`, and its x axis along `axis`."""
    axis /= abs(axis)
    return [Tile(tile.mould, centre + tile.at * axis, turn(tile.degrees) * axis) for tile in filling]


_Edge = tuple[Vertex, Vertex]


def _edges_of(rhomb: Rhomb) -> list[_Edge]:
    """Its edges, as any rhomb that shares one would give it."""
    first, second, third, fourth = rhomb.vertices
    return [(first, second), (second, third), (fourth, third), (first, fourth)]


def _place(vertex: Vertex) -> complex:
    return place_of(vertex) * SCAFFOLD_EDGE


def _middle(edge: _Edge) -> complex:
    return (_place(edge[0]) + _place(edge[1])) / 2


def _mirrors_through(point: complex, corner: complex) -> tuple[bool, bool]:
    """Whether a point is on an upright side of the quarter that ends at `corner`, and whether on a level one."""
    is_on_upright = min(abs(point.real), abs(point.real - corner.real)) < _TINY
    is_on_level = min(abs(point.imag), abs(point.imag - corner.imag)) < _TINY
    return is_on_upright, is_on_level


class _Medallion(NamedTuple):
    """Where a medallion could go, and what it would take the place of."""

    centre: complex
    axis: complex
    hub: Vertex
    """The vertex amid its three rhombs."""
    rhombs: list[Rhomb]
    edges: list[_Edge]


def lay_quarter(rhombs: Sequence[Rhomb], corner: complex, room: complex, rng: Rng) -> list[Tile]:
    """The tiles whose centres lie from the origin to this corner, on a scaffold of these rhombs.

    The centres of medallions lie no further out than the corner `room`.
    """
    rhombs_at: dict[Vertex, list[Rhomb]] = defaultdict(list)
    for rhomb in rhombs:
        for vertex in rhomb.vertices:
            rhombs_at[vertex].append(rhomb)
    places = [place for place in _places_for_medallions(rhombs_at, corner) if _is_in_quarter(place.centre, room)]
    medallions = _spread_out(places, rng)
    taken = {part for medallion in medallions for part in (medallion.hub, *medallion.rhombs, *medallion.edges)}
    pulls = _pulls(rhombs_at, rng)

    tiles = [Tile("decagon", _place(vertex), 1) for vertex in rhombs_at if vertex not in taken]
    for edge in dict.fromkeys(edge for rhomb in rhombs for edge in _edges_of(rhomb)):
        if edge not in taken:
            tiles.append(Tile("bowtie", _middle(edge), place_of(edge[1]) - place_of(edge[0])))
    for rhomb in rhombs:
        if rhomb not in taken:
            tiles += _fill(rhomb, pulls, corner)
    for medallion in medallions:
        tiles += _lay(_MEDALLION, medallion.centre, medallion.axis)
    return [tile for tile in tiles if _is_in_quarter(tile.centre, corner)]


def _is_in_quarter(point: complex, corner: complex) -> bool:
    return -_TINY < point.real < corner.real + _TINY and -_TINY < point.imag < corner.imag + _TINY


def _pulls(vertices: Iterable[Vertex], rng: Rng) -> dict[Vertex, int]:
    """How strongly each vertex draws the decagons of its thick rhombs. They agree about it, and so form rings."""
    vertices = list(vertices)
    return dict(zip(vertices, rng.order(len(vertices)).tolist(), strict=True))


def _fill(rhomb: Rhomb, pulls: dict[Vertex, int], corner: complex) -> list[Tile]:
    """The tiles within a rhomb. They keep any mirror that runs through it."""
    centre = rhomb.centre * SCAFFOLD_EDGE
    axis = _place(min(rhomb.tips, key=pulls.__getitem__)) - centre
    if not rhomb.is_thick:
        return _lay(_THIN, centre, axis)
    is_on_upright, is_on_level = _mirrors_through(centre, corner)
    if is_on_upright and is_on_level:
        return _lay(_ALIKE_ALL_ROUND, centre, axis)
    # A thick rhomb on a mirror has its tips level, so only an upright mirror parts them.
    return _lay(_STAR if is_on_upright else _DECAGON_AT_LEFT, centre, axis)


def _places_for_medallions(rhombs_at: dict[Vertex, list[Rhomb]], corner: complex) -> Iterator[_Medallion]:
    """Two for each hexagon of two thick rhombs and a thin one, unless they would reach a mirror."""
    for hub, rhombs in rhombs_at.items():
        uses = Counter(edge for rhomb in rhombs for edge in _edges_of(rhomb))
        spokes = [edge for edge in uses if uses[edge] == 2]
        thick_rhombs = [rhomb for rhomb in rhombs if rhomb.is_thick]
        if not (len(rhombs) == len(spokes) == 3 and len(thick_rhombs) == 2):
            continue
        if any(any(_mirrors_through(rhomb.centre * SCAFFOLD_EDGE, corner)) for rhomb in rhombs):
            continue
        first_edges, second_edges = map(_edges_of, thick_rhombs)
        (shared,) = set(first_edges) & set(second_edges)
        for edges in (first_edges, second_edges):
            (base,) = (edge for edge in edges if set(edge).isdisjoint(shared))
            # The medallion's rhombi take the place of the bow ties on its base, and on the edges next to that.
            replaced = [edge for edge in uses if set(edge) & set(base) or edge in spokes]
            if any(any(_mirrors_through(_middle(edge), corner)) for edge in replaced):
                continue
            axis = place_of(base[1]) - place_of(base[0])
            if ((_place(hub) - _middle(base)) / axis).imag < 0:
                axis = -axis
            yield _Medallion(_middle(base) + 1j * axis * _MEDALLION_INRADIUS, axis, hub, rhombs, replaced)


def _spread_out(places: Sequence[_Medallion], rng: Rng) -> list[_Medallion]:
    """Medallions that keep their distance. Those near the middle come first, so that even a small panel has some."""
    delays = (rng.words(len(places)) / 2**32 * SCAFFOLD_EDGE / 2).tolist()
    order = sorted(range(len(places)), key=lambda number: abs(places[number].centre) + delays[number])
    chosen: list[_Medallion] = []
    for number in order:
        centre = places[number].centre
        # The latest are the nearest, so going backwards ends soonest.
        if all(abs(other.centre - centre) > _MEDALLION_SPACING for other in reversed(chosen)):
            chosen.append(places[number])
    return chosen
