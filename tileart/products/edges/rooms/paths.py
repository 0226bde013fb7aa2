"""A maze's rooms, drawn as outlined paths on a tint. Lengths are in tiles.

Each path is as wide as the style's, but where a room is cut: there it keeps within the room.
"""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
import shapely

from tileart.drawing.areas import Area, as_path, lines_as_path, polygons
from tileart.drawing.pictures import Paint, Shape
from tileart.geometry.arrays import cells_of
from tileart.geometry.rooms import Rooms
from tileart.geometry.shapes import xy
from tileart.model.tiling import Tiling
from tileart.products.edges.rooms.scenery import Scenery
from tileart.products.edges.rooms.ways import Crossing, lines_across, upper_decks
from tileart.styles.look import Look

_GAP = 0.24
"""Between two paths, as a share of a plain cell's narrowest gap."""
_LEAST_GAP = 1.3
"""The same, in widths of their outlines."""
_ROUNDING = 0.38
_MIDDLE = 0.55
"""Both are shares of a path's width: the least radius of its corners, and what it keeps however it is rounded."""
_WIDEST_NICK = 0.9
"""One in a path's side is filled, up to this share of the gap between two paths."""
_MOUTH_DEPTH = 0.9
_PAST_THE_WALL = 0.05
_HAIR = 1e-3
_TOLERANCE = 0.002


def draw(tiling: Tiling, rooms: Rooms, scenery: Scenery, look: Look) -> Iterator[Shape]:
    """The tint, the paths with their outlines, the rails of any bridges, and then the outer wall."""
    corridor = look.corridor
    casing = corridor.casing
    assert casing
    width = corridor.width + casing.width
    body = scenery.body.buffer(scenery.margin, join_style="mitre", mitre_limit=2)
    mouths, past_the_wall = _mouths(rooms, width, body)
    paths = _paths(tiling, rooms, width, casing.width, mouths)

    yield Shape(as_path(body), Paint(scenery.colour or look.context.tint))
    yield Shape(as_path(paths), Paint(corridor.floor))
    outer_wall = scenery.outer_wall(casing)
    # The wall's round ends must not stand out into the path.
    beside_paths = body.boundary.difference(paths.buffer((outer_wall.width - casing.width) / 2 + _HAIR))
    yield Shape(lines_as_path(shapely.line_merge(beside_paths)), outer_wall)
    yield Shape(lines_as_path(shapely.line_merge(paths.boundary.difference(past_the_wall))), casing)
    if decks := upper_decks(tiling):
        middles = lines_across(rooms, tiling, decks)
        rails = [shapely.offset_curve(middles, side * (width / 2 - _HAIR)) for side in (-1, 1)]
        yield Shape(lines_as_path(shapely.intersection(np.concatenate(rails), paths)), casing)


def _crossings(tiling: Tiling) -> Iterator[Crossing]:
    """Every way across every room."""
    bridges = tiling.bridges
    ends = (tiling.maze.start, tiling.maze.finish) if tiling.maze else ()
    marked = [end.cell for end in ends if end.opening is None]
    for cell in cells_of(tiling.path_sides > 0):
        sides = [side for side in range(tiling.geometry.sides) if tiling.path_sides[cell] >> side & 1]
        if len(sides) == 1 or cell in marked:
            yield from ((cell, side, None) for side in sides)
        elif bridges[cell]:
            yield from ((cell, *deck) for deck in zip(sides[:2], sides[2:], strict=True))
        else:
            yield from ((cell, *pair) for pair in combinations(sides, 2))


def _paths(tiling: Tiling, rooms: Rooms, width: float, casing: float, mouths: Area) -> Area:
    """What the paths cover, up to the middles of their outlines."""
    ways = lines_across(rooms, tiling, list(_crossings(tiling)))
    wanted = _with_webs(shapely.union_all(shapely.buffer(ways, width / 2, quad_segs=6)), rooms)
    narrowest = tiling.geometry.typical_shape.narrowest
    gap = max(min(_GAP * narrowest, narrowest - width), _LEAST_GAP * casing)
    by_walls = shapely.union_all(shapely.buffer(rooms.walls, gap / 2, quad_segs=6))
    paths = wanted.intersection(rooms.pieces.area).union(mouths).difference(by_walls)
    # Rounding off its corners must not pinch a path shut, so its middle is put back.
    middles = shapely.union_all(shapely.buffer(ways, _MIDDLE * width / 2, quad_segs=4)).intersection(paths)
    rounded = shapely.union_all([_without_corners(paths, _ROUNDING * width), middles, mouths.difference(by_walls)])
    nick = _WIDEST_NICK * gap / 2
    return rounded.buffer(nick).buffer(-nick).simplify(_TOLERANCE)


def _without_corners(area: Area, radius: float) -> Area:
    """What a disc of this radius can reach within the area."""
    return area.buffer(-radius).buffer(radius)


def _with_webs(paths: Area, rooms: Rooms) -> Area:
    """The paths with the gaps filled that thin ways leave in a large fork. Such a gap lies within one room."""
    holes = np.array([shapely.Polygon(ring) for part in polygons(paths) for ring in part.interiors], dtype=object)
    webs, _ = shapely.STRtree(rooms.pieces.polygons).query(holes, predicate="within")
    return shapely.union_all([paths, *holes[webs]])


def _mouths(rooms: Rooms, width: float, body: Area) -> tuple[Area, Area]:
    """The stretches of path that lead from the entrances through the margin, and a patch over their open ends."""
    within = body.union(rooms.pieces.area)
    mouths = []
    for (cell, side), entrance in rooms.entrances.items():
        _, inwards = rooms.doorstep(cell, side)
        hub, _ = rooms.doorstep(cell, None)
        start = entrance.middle + inwards * min(abs(hub - entrance.middle), width / 2)
        way = shapely.LineString([xy(start), xy(entrance.middle - inwards * _MOUTH_DEPTH)])
        strip = way.buffer(min(width, entrance.width) / 2, cap_style="flat")
        stretches = shapely.get_parts(strip.intersection(within.buffer(_PAST_THE_WALL)))
        mouths.append(stretches[shapely.distance(stretches, shapely.Point(xy(start))).argmin()])
    all_mouths = shapely.union_all([shapely.Polygon(), *mouths])
    return all_mouths, all_mouths.buffer(_PAST_THE_WALL).difference(within)
