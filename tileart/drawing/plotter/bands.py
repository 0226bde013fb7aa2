"""Filling a wide stroke as a plotter artist would: along its path, and not with ticks across it.

A *band* is an area that is long and narrow. It is filled by shrinking it a step at a time, and drawing its outline
after each step. One band can wind over the whole page, so the parts that windows cut it into are judged together, and
are shrunk in windows of their own.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from tileart.drawing.areas import area_of_box
from tileart.drawing.plotter import Plotter
from tileart.drawing.plotter.dots import is_dot
from tileart.drawing.plotter.windows import MOST_POINTS, margin_of, split_into_windows
from tileart.drawing.polylines import (
    Geometries,
    Lines,
    Numbers,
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
from tileart.geometry.arrays import as_points, as_rows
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
_OVERLAP = 1e-4
"""The parts of an area that two windows share overlap by so much, so that they merge again without a crack."""
_TILT = np.exp(0.41j)
"""Two windows may place a line a hair apart, so it must not run along their cut. No tile's lines have this slope."""
_POINTS_TO_A_SAMPLE = 16
_USUAL_RINGS = 3
"""How many rings deep a window's bands are first taken to be."""
_FIRST_STEP = 0.15
"""As a share of the spacing. A short first step removes thin parts, which a long one takes ten times as long over."""
_RING_TOLERANCE = 0.01


class AreasInWindow(NamedTuple):
    """One pen's areas in one window."""

    whole: Polygons
    cut: Polygons
    """The parts of areas that reach on into another window."""
    cut_perimeters: NDArray[np.float64]
    """The length of each such part's outline, less where it was cut."""


class Bands(NamedTuple):
    """One pen's bands on the whole page."""

    whole: Polygons
    cut: Polygons
    """The parts of those that reach from one window into another."""


def areas_in_window(areas: Polygons, window: Box) -> AreasInWindow:
    """Cut areas to a window."""
    is_whole = lie_within(areas, window)
    cut = clip_polygons(areas[~is_whole], window.inset(-_OVERLAP))
    outlines = shapely.clip_by_rect(shapely.boundary(cut), window.left, window.top, window.right, window.bottom)
    return AreasInWindow(areas[is_whole], cut, shapely.length(outlines))


def find_bands(windows: Sequence[AreasInWindow], pen: float) -> Bands:
    """Pick out the bands among a pen's areas from all the windows."""
    whole = concatenate([window.whole for window in windows])
    cut = concatenate([window.cut for window in windows])
    # These have an entry for each whole area, and then for each part.
    sizes = shapely.area(concatenate([whole, cut]))
    perimeters = np.concatenate([shapely.length(whole), *(window.cut_perimeters for window in windows)])
    area_numbers = np.append(np.arange(len(whole)), len(whole) + _group_touching(cut))

    whole_sizes = np.bincount(area_numbers, sizes)[area_numbers]
    whole_perimeters = np.bincount(area_numbers, perimeters)[area_numbers]
    is_band = whole_perimeters**2 > _LEAST_SLENDERNESS * whole_sizes
    if sizes[is_band].sum() > _MANY_BANDS * sizes.sum():
        band_width = 2 * sizes[is_band].sum() / perimeters[is_band].sum()
        is_band |= 2 * whole_sizes <= band_width * whole_perimeters
    if sizes[is_band].sum() > _MOSTLY_BANDS * sizes.sum():
        is_band[:] = True
    is_band &= ~is_dot(whole_sizes, whole_perimeters, pen)
    return Bands(whole[is_band[: len(whole)]], cut[is_band[len(whole) :]])


def _group_touching(parts: Polygons) -> Numbers:
    """For each part, the index of the first of those that it is connected to."""
    these, those = shapely.STRtree(parts).query(parts, predicate="intersects")
    firsts = np.arange(len(parts))
    while (firsts[these] != firsts[those]).any():
        np.minimum.at(firsts, firsts[these], firsts[those])
        firsts = firsts[firsts]
    return firsts


def fill_bands(bands: Bands, plotter: Plotter) -> Iterator[Lines]:
    """Lines that run along within the bands, some at a time. Those that are not closed run on in others."""
    batch_numbers = np.cumsum(shapely.get_num_coordinates(bands.whole)) // MOST_POINTS
    batches = np.split(bands.whole, np.flatnonzero(np.diff(batch_numbers)) + 1)
    for done, batch in enumerate(batches):
        for rings in _rings_within(batch, plotter):
            progress("filling strokes", done / len(batches))
            yield rings
    if len(bands.cut):
        for lines in _fill_in_windows(_rotate(bands.cut, _TILT), plotter):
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
