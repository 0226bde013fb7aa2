"""Dividing a cell of any shape into wedges, one for each side.

Where the cell's centre has a clear view of its whole outline, a wedge is a *fan*: a side, and the lines from its ends
to the centre. In a cell with bays, fans would be slivers or would cross the outline. There a wedge is what lies nearer
to its side than to any other, like one slope of a hipped roof. In a regular polygon the two are the same.

A wedge may be cut into *parts*, each on a piece of the side. A gap is kept between wedges, but not between parts.
"""

import math
from functools import lru_cache
from itertools import pairwise

import numpy as np

from tileart.geometry import paths
from tileart.geometry.arrays import Points, as_rows
from tileart.geometry.paths import Path
from tileart.geometry.shapes import CENTRE, CellShape, xy
from tileart.styles.curves import distances_along, points_along

_TOLERANCE = 1e-3
_POOREST_VIEW = math.radians(15)
"""The least angle at which a fan's lines may meet the outline."""
_SITE_SPACING = 0.025
"""Between the points on a cell's outline that stand for it in a Voronoi diagram."""
_JITTER = 1e-6
_CRACK_MARGIN = 1e-6
_RIDGE_TOLERANCE = 0.01
"""How far the line between two wedges of a roof may be straightened."""
_UNDERLAP = 0.03
_TINY = 1e-9

Parts = dict[int, list[Path]]
"""For each side, the outlines of its wedge's parts, clockwise."""


def _side_line(shape: CellShape, side: int) -> Points:
    return points_along(shape.side_path(side), _TOLERANCE)


def _equal_pieces(line: Points, count: int) -> list[Points]:
    """A line cut into so many pieces of one length."""
    distances = distances_along(line)
    pieces = []
    for start, end in pairwise(np.linspace(0, distances[-1], count + 1)):
        corners = distances[(distances > start + _TINY) & (distances < end - _TINY)]
        pieces.append(np.interp([start, *corners, end], distances, line))
    return pieces


@lru_cache(maxsize=256)
def has_a_clear_view(shape: CellShape) -> bool:
    """Whether the cell's centre sees all of its outline at a fair angle, so that its wedges are fans."""
    for side in shape.real_sides:
        line = _side_line(shape, side)
        edges = np.diff(line)
        for ends in line[:-1], line[1:]:
            sines = np.sin(np.angle(edges / (ends - CENTRE)))
            if sines.min() <= math.sin(_POOREST_VIEW):
                return False
    return True


def _clip(polygon: list[complex], start: complex, end: complex, margin: float) -> list[complex]:
    """The part of a polygon that is at least `margin` to the right of a line, by Sutherland and Hodgman's method."""
    direction = (end - start) / abs(end - start)
    kept = []
    for point, following in zip(polygon, polygon[1:] + polygon[:1], strict=True):
        here = ((point - start) / direction).imag - margin
        there = ((following - start) / direction).imag - margin
        if here >= 0:
            kept.append(point)
        if here * there < 0:
            kept.append(point + (following - point) * here / (here - there))
    return kept


def _fans(pieces: list[Points], gap: float) -> list[Path]:
    """The parts of one wedge that is a fan."""
    first_corner = complex(pieces[0][0])
    last_corner = complex(pieces[-1][-1])
    outlines = []
    for piece in pieces:
        fan = [*piece.tolist(), CENTRE]
        if gap:
            fan = _clip(fan, CENTRE, first_corner, gap / 2)
            fan = _clip(fan, last_corner, CENTRE, gap / 2)
        outlines.append(paths.polygon(*map(xy, fan)) if fan else ())
    return outlines


def _sites_on(piece: Points) -> Points:
    """Points close together along a piece. Those at its ends are inset alike on all, so that ridges bisect corners."""
    distances = distances_along(piece)
    inset = _SITE_SPACING / 8
    stops = np.linspace(inset, distances[-1] - inset, math.ceil(distances[-1] / _SITE_SPACING) + 1)
    return np.interp(stops, distances, piece)


def _roof(shape: CellShape, pieces: dict[int, list[Points]], gap: float) -> Parts:
    """The parts of all the wedges of a cell with bays, from the Voronoi diagram of many sites on its outline."""
    import shapely

    from tileart.drawing.areas import as_path
    from tileart.styles.cell_outlines import cell_polygon

    cell = cell_polygon(shape)
    sites_by_piece = [_sites_on(piece) for side_pieces in pieces.values() for piece in side_pieces]
    sites = np.concatenate(sites_by_piece)
    sites += _JITTER * np.exp(1j * np.arange(len(sites)) ** 2)  # Shapely fails on sites that lie on one circle
    diagram = shapely.voronoi_polygons(shapely.MultiPoint(as_rows(sites)), extend_to=cell, ordered=True)
    piece_ends = np.cumsum([len(piece_sites) for piece_sites in sites_by_piece])
    regions = [
        shapely.union_all(site_regions) for site_regions in np.split(shapely.get_parts(diagram), piece_ends[:-1])
    ]
    slopes = iter(shapely.coverage_simplify(regions, _RIDGE_TOLERANCE))

    parts = {}
    for side, side_pieces in pieces.items():
        wedge_slopes = [next(slopes) for _ in side_pieces]
        wedge = shapely.union_all(wedge_slopes).buffer(-gap / 2, join_style="mitre").intersection(cell)
        parts[side] = [as_path(slope.intersection(wedge)) for slope in wedge_slopes]
    return parts


@lru_cache(maxsize=512)
def underlaps(outlines: tuple[Path, ...]) -> list[Path]:
    """Each of these parts, grown a little way into those of the others that it touches.

    Drawn beneath the parts, these hide the hairlines between them.
    """
    import shapely

    from tileart.drawing.areas import as_path, fill_area

    areas = [fill_area(outline) for outline in outlines]
    whole = shapely.union_all([area.buffer(_CRACK_MARGIN, join_style="mitre") for area in areas])
    return [as_path(area.buffer(_UNDERLAP, join_style="bevel").intersection(whole)) for area in areas]


@lru_cache(maxsize=512)
def wedge_parts(shape: CellShape, counts: tuple[int, ...], gap: float) -> Parts:
    """A cell's wedges, `gap` apart. `counts` says, for each side, into how many parts its wedge is cut."""
    pieces = {side: _equal_pieces(_side_line(shape, side), counts[side]) for side in shape.real_sides}
    if has_a_clear_view(shape):
        return {side: _fans(side_pieces, gap) for side, side_pieces in pieces.items()}
    return _roof(shape, pieces, gap)
