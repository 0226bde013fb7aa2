"""Filling a wide stroke as a plotter artist would: along its path, and not with ticks across it."""

import numpy as np
import shapely

from tileart.drawing.areas import Area, polygons
from tileart.drawing.pictures import Swollen
from tileart.formats.base import Plotter
from tileart.formats.plotter.lines import NO_LINES, Lines, Numbers, lines_in, lines_through, straight
from tileart.formats.plotter.scene import Scene
from tileart.geometry.arrays import Bools, Ints, Points, as_points
from tileart.runtime.feedback import progress

_BAND = 45
"""The least square of a band's outline for its area. A square's is 16, and a leaf's about 25."""
_SMALLEST = 2
"""In pens' widths, the length under which a line is a blot."""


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


def followed_bands(faces: tuple[Lines, Numbers], pen: int, plotter: Plotter) -> tuple[Lines, Area]:
    """Lines that run along within each long, narrow area of a pen, and those areas."""
    own = np.array(polygons(shapely.union_all(faces[0][faces[1] == pen])), dtype=object)
    is_band = shapely.length(own) ** 2 > _BAND * shapely.area(own)
    # Where most of a pen's ink is in bands, the short ones are stubs of the same stroke.
    own = own if shapely.area(own[is_band]).sum() > 0.6 * shapely.area(own).sum() else own[is_band]
    done, lines = shapely.MultiPolygon([*own]), [NO_LINES]
    shapely.prepare(done)
    while len(own):
        progress("filling strokes")
        own = shapely.get_parts(shapely.simplify(shapely.buffer(own, -plotter.hatch, quad_segs=6), 0.01))
        own = own[shapely.length(own) > _SMALLEST * plotter.pen * np.pi]
        lines.append(lines_in(shapely.boundary(own)))
    return np.concatenate(lines), done


def passes(shape: Swollen, pen: float) -> Lines:
    """A swelling line as its middle and, where it is wider, a pair of lines for each further width of the pen."""
    widths, found = np.abs(shape.halves), [_runs(shape.centres, shape.lines, np.ones(len(shape.lines), dtype=bool))]
    for number in range(int(widths.max() / (0.9 * pen)) + 1):
        # Each pair follows the outline, further in than the last, and closes on the middle where it runs out of room.
        offsets = widths - pen / 2 - 0.9 * pen * number
        needed = offsets > 0.3 * pen
        needed = (
            needed
            | np.roll(needed, 1) & (np.roll(shape.lines, 1) == shape.lines)
            | np.roll(needed, -1) & (np.roll(shape.lines, -1) == shape.lines)
        )
        aside = np.sign(shape.halves) * offsets.clip(0)
        found += [_runs(shape.centres + way * aside, shape.lines, needed) for way in (1, -1)]
    return np.concatenate(found)


def _runs(points: Points, lines: Ints, kept: Bools) -> Lines:
    """The kept stretches of each line, with a point added between every two to round them."""
    runs = np.cumsum(np.append(True, (np.diff(lines) != 0) | ~kept[:-1]))[kept]
    is_long = np.bincount(runs)[runs] > 1 if len(runs) else kept[:0]
    points, runs = points[kept][is_long], np.unique(runs[is_long], return_inverse=True)[1]
    if not len(points):
        return NO_LINES
    has_next = np.append(np.diff(runs) == 0, False)
    after, before = np.arange(len(points)) + has_next, np.arange(len(points)) - np.roll(has_next, 1)
    slopes = (points[after] - points[before]) / (after - before)
    both = np.stack([points, (points + points[after]) / 2 + (slopes - slopes[after]) / 8], axis=1)
    taken = np.stack([np.ones_like(has_next), has_next], axis=1)
    return lines_through(both[taken], np.repeat(runs, 2)[taken.ravel()])
