"""Filling a wide stroke as a plotter artist would: along its path, and not with ticks across it.

A *band* is an area that is long and narrow. It is filled by shrinking it a step at a time, and drawing its outline
after each step. One band can wind over the whole page, so its patches are merged and shrunk a window at a time.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np
import shapely

from tileart.drawing.areas import area_of_box
from tileart.drawing.plotter import Plotter
from tileart.drawing.plotter.dots import is_dot
from tileart.drawing.plotter.patches import Areas
from tileart.drawing.plotter.windows import MOST_POINTS, margin_of, split_into_windows
from tileart.drawing.polylines import (
    Geometries,
    Lines,
    Polygons,
    clip_lines,
    clip_polygons,
    concatenate,
    count_within,
    lie_within,
    lines_in,
    merge_polygons,
    polygons_in,
)
from tileart.geometry.arrays import Bools, as_points, as_rows
from tileart.geometry.boxes import Box
from tileart.runtime.feedback import progress

_LEAST_SLENDERNESS = 45
"""A band's perimeter squared, over its area, is more than this. A square's is 16, and a leaf's about 25."""
_MANY_BANDS = 0.25
"""Where so much of a pen's area is in bands, an area that is no wider is a short stretch of one, as in a knot."""
_MOSTLY_BANDS = 0.6
"""Where so much of a pen's area is in bands, the rest is short stubs of the same stroke."""
_SMALLEST_RING = 2
"""In widths of the pen: the diameter under which a ring is only a blot."""
_TILT = np.exp(0.41j)
"""Two windows may place a line a hair apart, so it must not run along their cut. No tile's lines have this slope."""
_POINTS_TO_A_SAMPLE = 16
_USUAL_RINGS = 3
"""How many rings deep a window's bands are first taken to be."""
_FIRST_STEP = 0.15
"""As a share of the spacing. A short first step removes thin parts, which a long one takes ten times as long over."""
_RING_TOLERANCE = 0.01
_NEARLY = 0.96
"""Curves are drawn as chords, so a step is never exact. It is more than this share of what was asked."""


def are_bands(areas: Areas, pen: float) -> Bools:
    """Which of a pen's patches are parts of bands."""
    sizes, perimeters = areas.sizes, areas.perimeters

    def size_of(chosen: Bools) -> float:
        return float(sizes[chosen & areas.is_first].sum())

    whole_size = size_of(areas.is_first)
    is_band = perimeters**2 > _LEAST_SLENDERNESS * sizes
    if size_of(is_band) > _MANY_BANDS * whole_size:
        band_width = 2 * size_of(is_band) / perimeters[is_band & areas.is_first].sum()
        is_band |= 2 * sizes <= band_width * perimeters
    if size_of(is_band) > _MOSTLY_BANDS * whole_size:
        is_band[:] = True
    return np.asarray(is_band & ~is_dot(sizes, perimeters, pen))


def thick_parts_in_cell(polygons: Polygons, cell: Box, plotter: Plotter) -> Geometries:
    """Of each polygon in a cell, all that has room for a ring, whatever the neighbouring cells may hold.

    Shrinking these parts gives the same rings as shrinking the polygons does, and on small tiles is far quicker.
    """
    depth = _NEARLY * plotter.hatch
    surroundings = area_of_box(cell.inset(-4 * depth)).difference(area_of_box(cell))
    thick_parts = []
    for polygon, is_inner in zip(polygons, lie_within(polygons, cell), strict=True):
        room = polygons_in(polygon if is_inner else polygon.union(surroundings))
        cores = _shrink(_shrink(room, _FIRST_STEP * depth), (1 - _FIRST_STEP) * depth)
        reach = shapely.buffer(shapely.MultiPolygon(cores.tolist()), plotter.hatch / _NEARLY, quad_segs=4)
        thick_parts.append(polygon.intersection(reach))
    return np.array(thick_parts, dtype=object)


def fill_bands(areas: Areas, is_band: Bools, plotter: Plotter) -> Iterator[Lines]:
    """Lines that run along within the bands, some at a time. Those that are not closed run on in others."""
    whole = polygons_in(areas.patches.thick_parts[is_band & ~areas.is_cut])
    batch_numbers = np.cumsum(shapely.get_num_coordinates(whole)) // MOST_POINTS
    batches = np.split(whole, np.flatnonzero(np.diff(batch_numbers)) + 1)
    for done, batch in enumerate(batches):
        for rings in _rings_within(batch, plotter):
            progress("filling strokes", done / len(batches))
            yield rings
    cut = polygons_in(areas.patches.thick_parts[is_band & areas.is_cut])
    if len(cut):
        for lines in _fill_in_windows(_rotate(cut, _TILT), plotter):
            yield _rotate(lines, 1 / _TILT)


def _fill_in_windows(parts: Polygons, plotter: Plotter) -> Iterator[Lines]:
    """Fill bands a window at a time, since shrinking a long one in one piece takes a great deal of memory."""
    samples = as_points(shapely.get_coordinates(parts)[::_POINTS_TO_A_SAMPLE])

    def points_in(window: Box) -> int:
        # Shrinking takes more memory than tracing, so each point counts twice.
        return 2 * _POINTS_TO_A_SAMPLE * count_within(samples, window)

    left, top, right, bottom = shapely.total_bounds(parts)
    windows = split_into_windows(Box(left, top, right - left, bottom - top), points_in, plotter)
    tree = shapely.STRtree(parts)
    most_rings = _USUAL_RINGS
    for done, window in enumerate(windows):
        while True:
            progress("filling long strokes", done / len(windows))
            # A band also shrinks from where it was cut, and that must not reach the window by its last ring.
            surroundings = window.inset(-most_rings * plotter.hatch - margin_of(plotter))
            near = parts[tree.query(area_of_box(surroundings))]
            bands = merge_polygons(clip_polygons(near, surroundings))
            rings = list(islice(_rings_within(bands, plotter), most_rings + 1))
            if len(rings) <= most_rings:
                break
            most_rings *= 2
        yield clip_lines(concatenate(rings), window)


def _rings_within(bands: Polygons, plotter: Plotter) -> Iterator[Lines]:
    """The outlines of the bands after each step of shrinking."""
    bands = _shrink(bands, _FIRST_STEP * plotter.hatch)
    step = (1 - _FIRST_STEP) * plotter.hatch
    while True:
        bands = shapely.get_parts(shapely.simplify(_shrink(bands, step), _RING_TOLERANCE))
        bands = bands[shapely.length(bands) > np.pi * _SMALLEST_RING * plotter.pen]
        if not len(bands):
            return
        yield lines_in(shapely.boundary(bands))
        step = plotter.hatch


def _shrink(areas: Polygons, step: float) -> Polygons:
    # Nothing is left of an area that is smaller than a disc of this radius.
    large_enough = areas[shapely.area(areas) > np.pi * step**2]
    return polygons_in(shapely.buffer(large_enough, -step, quad_segs=6))


def _rotate(geometries: Geometries, turn: complex) -> Geometries:
    return np.asarray(shapely.transform(geometries, lambda xy: as_rows(as_points(xy) * turn)))
