"""Dividing a cell of any shape into the panels of a plait.

A plait is drawn on a mesh of small *panels*. Two cords cross on each side that two panels share, and cords turn back
at any other side. A square is four panels, a hexagon six, and a small triangle only one.

1. Each edge of the cell gets one crossing, or two if it is long. Both cells that share the edge choose the same.
2. A seed is set a little way behind each of those. Seeds that crowd together, as they do in a corner, become one.
3. Each seed takes the part of the cell that is nearest to it, which makes a circle of panels.
4. In a large cell that keeps to the rim, and what it encloses is one more panel, the hub.
5. Panels that touch are *linked* by a crossing, which `fairing.py` then adjusts.
"""

import cmath
from functools import lru_cache
from itertools import chain, combinations, pairwise
from typing import NamedTuple

import numpy as np
import shapely

from tileart.geometry.arrays import Points, as_rows
from tileart.geometry.shapes import CellShape, xy
from tileart.styles.cell_outlines import cell_polygon, largest_polygon, on_outline, points_of
from tileart.styles.curves import Waypoint, waypoint
from tileart.styles.knot.cords import SQUARE_SLANT, Crossing
from tileart.styles.knot.fairing import fair_links

_LONG_EDGE = 0.9
"""An edge of this length or more has room for two crossings."""
_CRAMPED = 0.5
"""A lattice whose narrowest gap is less than this has corners too sharp for two crossings, however long the edge."""
_SEED_DEPTH = 0.2
_CROWDED = 0.24
"""Seeds that are closer than this become one."""
_EVENING_PASSES = 2
_RIM = 0.42
"""How deep the panels round a hub are."""
_SMALLEST_HUB = 0.25
"""A cell has no hub if its radius would be less than this."""
_SHORTEST_LINK = 0.16
"""Panels that share a side shorter than this have no room for a crossing."""
_CORE_DEPTH = 0.8
"""What lies this deep within a panel, as a share of its inradius, shows which way the panel is long."""
_POINTS_ON_A_CORE = 120
_LEAST_SPREAD = 0.02
"""A panel whose core is less drawn out than this counts as round."""
_STEEP_SLANT = 55
"""For the crossing on a short edge, which tends to be in a narrow panel."""
_TINY = 1e-6


class Panel(NamedTuple):
    """A part of a cell, round which one loop of cord runs."""

    outline: shapely.Polygon
    eye: Waypoint
    """The centre of an ellipse that fits within it, and the heading of its long axis."""
    half_length: float
    half_width: float
    crossings: tuple[Crossing, ...]
    """Clockwise."""


# The crossings on the cell's outline


def _edges_of(shape: CellShape, side: int) -> list[tuple[complex, complex]]:
    """The two ends of each edge along a side."""
    return list(pairwise(shape.runs[side] if shape.runs else shape.ends(side)))


def _edge_crossings(shape: CellShape, side: int, start: complex, end: complex) -> list[Crossing]:
    """The crossings on one edge of a side, if the plait were to leave by it."""
    is_long = abs(end - start) >= _LONG_EDGE
    has_two = is_long and shape.narrowest >= _CRAMPED
    shares = (0.25, 0.75) if has_two else (0.5,)
    slant = SQUARE_SLANT if is_long else _STEEP_SLANT
    return [Crossing(on_outline(shape, start + (end - start) * share), slant, slant, side) for share in shares]


@lru_cache(maxsize=1024)
def door_crossings(shape: CellShape, side: int) -> tuple[Crossing, ...]:
    """The crossings by which the plait leaves by a side, clockwise. They are on the edges that touch its middle."""
    middle = shape.middle(side)
    edges = _edges_of(shape, side)
    detours = [abs(middle - start) + abs(end - middle) - abs(end - start) for start, end in edges]
    door = [edge for edge, detour in zip(edges, detours, strict=True) if detour < min(detours) + _TINY]
    return tuple(crossing for edge in door for crossing in _edge_crossings(shape, side, *edge))


# The panels' outlines


def _seeds(shape: CellShape) -> Points:
    """A point in each panel, other than a hub."""
    crossings = []
    for side in shape.real_sides:
        for edge in _edges_of(shape, side):
            crossings += _edge_crossings(shape, side, *edge)

    groups: list[list[complex]] = []
    for crossing in crossings:
        seed = crossing.line.shift(_SEED_DEPTH, 90).place
        # The seed makes one group of all those that it crowds.
        crowded = [group for group in groups if any(abs(seed - other) < _CROWDED for other in group)]
        groups = [group for group in groups if group not in crowded]
        groups.append([seed, *chain.from_iterable(crowded)])
    return np.array([np.mean(group) for group in groups])


def _nearest_part(area: shapely.Polygon, seed: complex, seeds: Points) -> shapely.Polygon:
    """The part of an area that is nearer to this seed than to any other: its Voronoi cell."""
    # Shapely's own Voronoi diagram fails on seeds that lie on one circle, as they do in any regular polygon.
    part: shapely.Geometry = area
    for other in seeds[seeds != seed]:
        towards_seed = (seed - other) / abs(seed - other) * area.length
        half_plane = (seed + other) / 2 + towards_seed * np.array([-1j, 1 - 1j, 1 + 1j, 1j])
        part = shapely.intersection(part, shapely.Polygon(as_rows(half_plane)))
    return largest_polygon(part)


def hub_radius(shape: CellShape) -> float:
    """The radius of a cell's hub, or 0 if it is too small to have one."""
    cell = cell_polygon(shape)
    radius = float(cell.exterior.distance(cell.centroid)) - _RIM
    return radius if radius >= _SMALLEST_HUB else 0


def _outlines(shape: CellShape) -> list[shapely.Polygon]:
    """The outlines of the panels. Any hub is the last."""
    cell = cell_polygon(shape)
    seeds = _seeds(shape)
    for _ in range(_EVENING_PASSES):  # of Lloyd's algorithm, which evens out the panels' sizes
        seeds = points_of(shapely.centroid([_nearest_part(cell, seed, seeds) for seed in seeds]))
    rim = [_nearest_part(cell, seed, seeds) for seed in seeds]
    if not hub_radius(shape):
        return rim
    hub = cell.centroid.buffer(hub_radius(shape), quad_segs=60)
    return [*(largest_polygon(part.difference(hub)) for part in rim), largest_polygon(hub)]


def _panel_within(outline: shapely.Polygon) -> Panel:
    """The panel with this outline, as yet with no crossings."""
    inradius = shapely.maximum_inscribed_circle(outline, 1e-4).length
    core = largest_polygon(outline.buffer(-_CORE_DEPTH * inradius))
    shares = np.arange(_POINTS_ON_A_CORE) / _POINTS_ON_A_CORE
    rim = points_of(shapely.line_interpolate_point(core.exterior, shares, normalized=True))
    # Squaring makes opposite offsets alike. Their mean is 0 for a regular polygon, and else lies along the length.
    spread = cmath.sqrt(np.mean((rim - rim.mean()) ** 2))
    centre = complex(*core.centroid.coords[0])
    half_width = outline.exterior.distance(core.centroid)
    if abs(spread) <= _LEAST_SPREAD:
        return Panel(outline, waypoint(centre, 1), half_width, half_width, crossings=())
    half_length = half_width + 1.3 * abs(spread)
    return Panel(outline, waypoint(centre, spread), half_length, half_width, crossings=())


# The crossings within the cell


def _link_line(outline: shapely.Polygon, other: shapely.Polygon, eyes: Points) -> Waypoint | None:
    """Where two panels' cords cross, heading clockwise round the first, if they share enough of a side.

    It is the place on that side which is nearest to halfway between their `eyes`.
    """
    pieces = shapely.get_parts(outline.exterior.intersection(other.buffer(_TINY)))
    shared = shapely.line_merge(shapely.MultiLineString([piece for piece in pieces if piece.length > 10 * _TINY]))
    if shared.length < _SHORTEST_LINK:
        return None
    reach = _SHORTEST_LINK / 2
    along = shared.project(shapely.Point(xy(eyes.mean())))
    along = min(max(along, reach), shared.length - reach)  # away from the ends
    before, middle, after = points_of(shapely.line_interpolate_point(shared, [along - reach, along, along + reach]))
    has_eye_on_its_right = ((eyes[0] - middle) / (after - before)).imag > 0
    return waypoint(middle, after - before if has_eye_on_its_right else before - after)


def _clockwise(outline: shapely.Polygon, crossings: list[Crossing]) -> list[Crossing]:
    """A panel's crossings in their order round its outline."""
    return sorted(crossings, key=lambda crossing: outline.exterior.project(shapely.Point(crossing.line.at)))


@lru_cache(maxsize=256)
def panels_of(shape: CellShape) -> tuple[Panel, ...]:
    """A cell's panels, each with every crossing that it has when all the cell's sides are open."""
    outlines = _outlines(shape)
    panels = [_panel_within(outline) for outline in outlines]
    by_panel: list[list[Crossing]] = [[] for _ in panels]
    for side in shape.real_sides:
        for crossing in door_crossings(shape, side):
            distances = shapely.distance(outlines, shapely.Point(crossing.line.at))
            by_panel[distances.argmin()].append(crossing)

    eyes = np.array([panel.eye.place for panel in panels])
    links = 0
    for first, second in combinations(range(len(panels)), 2):
        if line := _link_line(outlines[first], outlines[second], eyes[[first, second]]):
            by_panel[first].append(Crossing(line, link=links))
            by_panel[second].append(Crossing(line.turn(180), link=links))
            links += 1

    by_panel = [_clockwise(outline, crossings) for outline, crossings in zip(outlines, by_panel, strict=True)]
    by_panel = fair_links(by_panel, shape)
    return tuple(panel._replace(crossings=tuple(crossings)) for panel, crossings in zip(panels, by_panel, strict=True))
