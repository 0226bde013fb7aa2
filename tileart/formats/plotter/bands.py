"""Filling a wide stroke as a plotter artist would: along its path, and not with ticks across it."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from tileart.drawing.areas import Area, area_of_box
from tileart.formats.base import Plotter
from tileart.formats.plotter.lines import NO_LINES, Lines, Numbers, clipped, lie_within, lines_in, straight
from tileart.formats.plotter.scene import Scene
from tileart.formats.plotter.windows import MOST_POINTS, count_within, margin, windows_of
from tileart.geometry.arrays import as_points, as_rows
from tileart.geometry.boxes import Box
from tileart.runtime.feedback import progress

_BAND = 45
"""The least square of a band's outline for its area. A square's is 16, and a leaf's about 25."""
_SMALLEST = 2
"""In pens' widths, the length under which a line is a blot."""
_OVERLAP = 1e-4
"""The parts of an area that two windows share overlap by so much, so that they merge again without a crack."""
_TILT = np.exp(0.41j)
"""Two windows may place a line a hair apart, so it must not run along their cut. No tile's lines have this slope."""
_SAMPLED = 16
_FIRST_STEP = 0.15


class Areas(NamedTuple):
    """Of one pen."""

    whole: Lines = NO_LINES
    cut: Lines = NO_LINES
    """Parts of those that reach from one window into another."""
    rims: NDArray[np.float64] = np.zeros(0)
    """The length of each part's outline, less where it was cut."""


def faces_of(scene: Scene, borders: Lines) -> tuple[Lines, Numbers]:
    """The areas between the borders, and the ink of each."""
    # Rounding leaves hairs of gaps between the borders of neighbouring tiles, which would join inside to outside.
    ends, counts = np.unique(
        as_points(shapely.get_coordinates([shapely.get_point(borders, n) for n in (0, -1)])), return_counts=True
    )
    spots = shapely.points(ends.real, ends.imag)
    loose, near = shapely.STRtree(np.asarray(spots)).query_nearest(
        np.asarray(spots)[counts == 1], 0.05, exclusive=True, all_matches=False
    )
    pairs = np.unique(np.sort([np.flatnonzero(counts == 1)[loose], near], axis=0), axis=1)
    faces = shapely.get_parts(shapely.polygonize(np.concatenate([borders, straight(*ends[pairs])])))
    return faces, scene.ink_at(as_points(shapely.get_coordinates(shapely.point_on_surface(faces))))


def areas_within(window: Box, faces: Lines) -> Areas:
    areas = _merged(faces)
    whole = lie_within(areas, window)
    cut = _parts_within(areas[~whole], window.inset(-_OVERLAP))
    rims = shapely.clip_by_rect(shapely.boundary(cut), window.left, window.top, window.right, window.bottom)
    return Areas(areas[whole], cut, shapely.length(rims))


def bands_among(found: Sequence[Areas]) -> tuple[Lines, Lines]:
    """The long, narrow ones among a pen's areas from all of the windows: those that are whole, and parts of others."""
    whole, cut, rims = map(np.concatenate, zip(Areas(), *found, strict=True))
    groups = np.append(np.arange(len(whole)), len(whole) + _groups(cut))
    sizes, rims = shapely.area(np.concatenate([whole, cut])), np.append(shapely.length(whole), rims)
    is_band = (np.bincount(groups, rims) ** 2 > _BAND * np.bincount(groups, sizes))[groups]
    # Where most of a pen's ink is in bands, the short ones are stubs of the same stroke.
    is_band |= sizes[is_band].sum() > 0.6 * sizes.sum()
    return whole[is_band[: len(whole)]], cut[is_band[len(whole) :]]


def _groups(parts: Lines) -> Numbers:
    """For each part, the first part of the area that it belongs to."""
    one, other = shapely.STRtree(parts).query(parts, predicate="intersects")
    firsts = np.arange(len(parts))
    while (firsts[one] != firsts[other]).any():
        np.minimum.at(firsts, firsts[one], firsts[other])
        firsts = firsts[firsts]
    return firsts


def _parts_within(areas: Lines, box: Box) -> Lines:
    return _polygons_in(shapely.intersection(areas, area_of_box(box)))


def _merged(areas: Lines) -> Lines:
    return _polygons_in(shapely.disjoint_subset_union_all(areas))


def _polygons_in(geometry: Area | Lines) -> Lines:
    parts = shapely.get_parts(geometry)
    found: Lines = parts[shapely.area(parts) > 0]
    return found


def followed(whole: Lines, cut: Lines, plotter: Plotter) -> Iterator[Lines]:
    """Lines that run along within the bands, some at a time. Those that are not closed run on in others."""
    turns = np.cumsum(shapely.get_num_coordinates(whole)) // MOST_POINTS
    batches = np.split(whole, np.flatnonzero(np.diff(turns)) + 1)
    for done, batch in enumerate(batches):
        for lines in _rings(batch, plotter):
            progress("filling strokes", done / len(batches))
            yield lines
    if len(cut):
        yield from (_turned(lines, 1 / _TILT) for lines in _followed_in_windows(_turned(cut, _TILT), plotter))


def _followed_in_windows(parts: Lines, plotter: Plotter) -> Iterator[Lines]:
    """One band can wind over the whole page, and shrinking it in one piece would take a great deal of memory."""
    sample, tree = as_points(shapely.get_coordinates(parts)[::_SAMPLED]), shapely.STRtree(parts)
    left, top, right, bottom = shapely.total_bounds(parts)
    whole = Box(left, top, right - left, bottom - top)
    every, depth = list(windows_of(whole, lambda box: 2 * _SAMPLED * count_within(sample, box), plotter)), 3
    for done, window in enumerate(every):
        while True:
            progress("filling long strokes", done / len(every))
            # A band shrinks from where it was cut too, which must not reach the window by its last line.
            around = window.inset(-depth * plotter.hatch - margin(plotter))
            bands = _merged(_parts_within(parts[tree.query(area_of_box(around))], around))
            if len(rings := list(islice(_rings(bands, plotter), depth + 1))) <= depth:
                break
            depth *= 2
        yield clipped(np.concatenate([NO_LINES, *rings]), window)


def _rings(bands: Lines, plotter: Plotter) -> Iterator[Lines]:
    """The outlines of the bands as they shrink, step by step."""
    # A short first step removes the thin parts, which take ten times as long to shrink by more than their width.
    bands, step = _shrunk(bands, _FIRST_STEP * plotter.hatch), (1 - _FIRST_STEP) * plotter.hatch
    while True:
        bands, step = shapely.get_parts(shapely.simplify(_shrunk(bands, step), 0.01)), plotter.hatch
        bands = bands[shapely.length(bands) > _SMALLEST * plotter.pen * np.pi]
        if not len(bands):
            return
        yield lines_in(shapely.boundary(bands))


def _shrunk(areas: Lines, step: float) -> Lines:
    # Nothing is left of an area that is smaller than this disc.
    return _polygons_in(shapely.buffer(areas[shapely.area(areas) > np.pi * step**2], -step, quad_segs=6))


def _turned(shapes: Lines, turn: complex) -> Lines:
    return np.asarray(shapely.transform(shapes, lambda xy: as_rows(as_points(xy) * turn)))
