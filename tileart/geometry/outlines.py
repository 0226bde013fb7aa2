"""The true outline of a grid: the smooth shape that its cells stand for. Lengths are in tiles.

A mask's outline is traced from its pixels, or is that of its named shape. A grid with no mask has the largest rectangle
that its cells cover, or a disc if it is round. This imports Shapely, so import it where it is used.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from tileart.geometry import paths
from tileart.geometry.arrays import Bools, Ints, Points, as_points, as_rows
from tileart.geometry.boxes import Box, box_around
from tileart.geometry.lattices.base import Lattice, number_points
from tileart.geometry.masks import Mask
from tileart.geometry.named_shapes import ShapeName, outlines_of, outlines_of_frame
from tileart.geometry.scraps import box_with_fewest_scraps
from tileart.geometry.shapes import xy

Contours = tuple[Points, ...]
"""Closed lines round an area and round its holes, in any order."""

_SIDE_TOLERANCE = 0.001
_BLUR = 2.0
_PIXEL_TOLERANCE = 0.1
"""Both are in pixels. The blur smooths away the steps between them."""
_MOST_BLUR = 0.005
"""As a share of the picture, so that a small one keeps its detail."""
_DECIMALS = 4
"""A layout file holds contours to so many places, and must be drawn just as its layout was."""
_PROBE_STEP = 0.05
_MOST_CUT_TO_A_CENTRE = 1.5
_LEAST_LEFT_BY_CENTRING = 0.5
_MOST_BULGE = 0.1
"""About how far a curved side strays past its cell's corners."""
_HEART_WAIST, _HEART_POINT = 8, 15.4
"""How far down the heart's own curve is kept, and where its point comes, in the units of its formula."""
_HEART_SLIT = ((-0.66, -7.22), (0, -6.1), (0.66, -7.22), (0, -4))
"""The dart that closes its slit, along the tangents to its lobes."""
_FINE_GRID = 45
"""On a grid that is wider than this, the cells show the heart's spike, and its outline must keep that."""
_TINY = 1e-6


def area_within(contours: Sequence[Points]) -> BaseGeometry:
    """What lies within an odd number of the contours."""
    area: BaseGeometry = shapely.Polygon()
    for contour in contours:
        area = area.symmetric_difference(shapely.Polygon(as_rows(contour)).buffer(0))
    return area


def contours_of(area: BaseGeometry) -> Contours:
    """The lines round an area and its holes."""
    rings = shapely.get_rings(shapely.get_parts(area))
    return tuple(as_points(shapely.get_coordinates(ring)[:-1].round(_DECIMALS)) for ring in rings)


def contours_of_box(box: Box) -> Contours:
    """The line round a box."""
    return contours_of(shapely.box(box.left, box.top, box.right, box.bottom))


def area_of_name(name: ShapeName) -> BaseGeometry:
    """A named shape, at a size of its own."""
    area = _area_by_formula(name)
    return _with_plain_point(area) if name == "heart" else area


def _area_by_formula(name: ShapeName) -> BaseGeometry:
    whole, *cut_outs = (shapely.Polygon(as_rows(outline)).buffer(0) for outline in outlines_of(name))
    return whole.difference(shapely.union_all(cut_outs))


def _with_plain_point(heart: BaseGeometry) -> BaseGeometry:
    """The heart with plain corners. Its formula has a spike below and a slit above, too fine for tiles or a frame."""
    left, top, right, _ = heart.bounds
    lobes = heart.intersection(shapely.box(left, top, right, _HEART_WAIST))
    foot = heart.intersection(shapely.box(left, 0, right, _HEART_WAIST))
    foot = foot.union(shapely.Point(0, _HEART_POINT)).convex_hull
    return shapely.union_all([lobes, foot, shapely.Polygon(_HEART_SLIT)])


def area_as_traced(name: ShapeName, lattice: Lattice, inside: Bools) -> BaseGeometry:
    """A named shape at the size at which these cells were traced from it, over their middle."""
    if name == "frame":
        return area_within(outlines_of_frame(lattice.mask_box))
    traced = _area_by_formula(name)
    is_fine = lattice.mask_box.width > _FINE_GRID
    area = fit_into(traced if is_fine else area_of_name(name), lattice.mask_box, box_of(traced))
    shift = xy(lattice.centres[inside].mean() - complex(*area.centroid.coords[0]))
    return shapely.transform(area, lambda points: points + shift)


def area_of_mask(mask: Mask, box: Box) -> BaseGeometry:
    """A mask's smooth shape, as large as the box holds it."""
    if mask.name == "frame":
        return area_within(outlines_of_frame(box))
    if mask.name:
        return fit_into(area_of_name(mask.name), box)
    height, width = mask.figure.shape
    return fit_into(mask.exact_area() or _trace(mask), box, Box(0, 0, width, height))


def fit_into(area: BaseGeometry, box: Box, extent: Box | None = None) -> BaseGeometry:
    """The area, scaled and moved so that its `extent` is in the middle of the box and as large as that holds."""
    extent = extent or box_of(area)
    scale = min(box.width / extent.width, box.height / extent.height)
    return shapely.transform(area, lambda points: (points - extent.centre) * scale + box.centre)


def box_of(area: BaseGeometry) -> Box:
    """The smallest box that holds an area."""
    left, top, right, bottom = area.bounds
    return Box(left, top, right - left, bottom - top)


@lru_cache(maxsize=4)
def _trace(mask: Mask) -> BaseGeometry:
    """The area of a mask's pixels, measured in them, with their steps smoothed away."""
    import contourpy
    from PIL import Image, ImageFilter

    # A figure that was cropped gets some margin back, or the blur would flatten it where it touches a side.
    margin = math.ceil(3 * _BLUR) if mask.crops else 0
    sharp = Image.fromarray(np.pad(mask.figure, margin).astype(np.uint8) * 255)
    blur = min(_BLUR, _MOST_BLUR * max(sharp.size))
    greys = np.pad(np.asarray(sharp.filter(ImageFilter.GaussianBlur(blur))), 1)
    tracer = contourpy.contour_generator(z=greys, fill_type="OuterOffset")
    polygons = []
    for points, ring_starts in zip(*tracer.filled(127.5, 256), strict=True):
        # A pixel's value lies at its middle, and there is one more pixel of padding.
        outline, *holes = np.split(np.asarray(points) - 0.5 - margin, np.asarray(ring_starts)[1:-1])
        polygons.append((outline, holes))
    return shapely.MultiPolygon(polygons).simplify(_PIXEL_TOLERANCE).buffer(0)


def area_of_cells(lattice: Lattice, inside: Bools) -> BaseGeometry:
    """What these cells cover. It is built from their outer sides alone, which is quick however many they are."""
    return shapely.build_area(shapely.MultiLineString([*lines_along_sides(lattice, lattice.outer_sides(inside))]))


def lines_along_sides(lattice: Lattice, sides: Ints) -> NDArray[Any]:
    """A line along each of these sides, which are given as bits. Lines that meet have the very same end there."""
    rows, columns = np.nonzero(sides)
    shapes = lattice.shapes_of(rows, columns)
    bundles: list[Points] = []  # each has a row for each line
    for number in np.unique(shapes).tolist():
        shape = lattice.shapes[number]
        for side in shape.real_sides:
            chosen = (shapes == number) & (sides[rows, columns] >> side & 1 == 1)
            line = as_points(np.array(paths.flatten(shape.side_path(side), _SIDE_TOLERANCE)))
            bundles.append(lattice.place(rows[chosen], columns[chosen], line))
    # Two cells may put a corner that they share a hair apart.
    ends = np.concatenate([bundle[:, [0, -1]] for bundle in bundles])
    numbers = number_points(ends)
    corners = np.zeros(numbers.max() + 1, dtype=complex)
    corners[numbers] = ends
    bundle_starts = np.cumsum([len(bundle) for bundle in bundles[:-1]], dtype=int)
    for bundle, shared_ends in zip(bundles, np.split(corners[numbers], bundle_starts), strict=True):
        bundle[:, [0, -1]] = shared_ends
    return np.concatenate([shapely.linestrings(as_rows(bundle)) for bundle in bundles if len(bundle)])


def covered_box(lattice: Lattice, inside: Bools) -> Box | None:
    """The largest box that these cells cover about their middle, or None if they are too few to have one."""
    border = as_points(shapely.get_coordinates(area_of_cells(lattice, inside).segmentize(_PROBE_STEP)))
    bounds = box_around(border)
    offsets = border - complex(*bounds.centre)
    depths_across = bounds.width / 2 - np.abs(offsets.real)
    depths_down = bounds.height / 2 - np.abs(offsets.imag)
    # Each point of the border must be left out by one pair of sides. Of all ways to share them, take the roomiest.
    order = np.argsort(depths_across)
    insets_across = depths_across[order]
    insets_down = np.append(np.maximum.accumulate(depths_down[order][::-1])[::-1][1:], 0)
    widths = bounds.width - 2 * insets_across
    heights = bounds.height - 2 * insets_down
    best = (widths * heights).argmax()
    if min(widths[best], heights[best]) < 1:
        return None
    return bounds.with_size(float(widths[best]), float(heights[best]))


def tilers_box(lattice: Lattice, inside: Bools) -> Box | None:
    """The rectangle to which a tiler would cut these cells.

    In a pattern that repeats, a ragged side is cut through the middles of the largest tiles, so that it has no slivers.
    """
    box = covered_box(lattice, inside)
    if not box or not lattice.kind.wrap_step:
        return box
    return _box_through_centres(box, lattice, inside)


def best_cut_within(box: Box, lattice: Lattice, inside: Bools) -> Box:
    """A rectangle a little within a box, at which to cut a floor that has no repeat.

    A panel that is laid round large tiles is cut through their middles. Any other is cut to leave fewest scraps.
    """
    if lattice.kind.is_seeded:
        return _box_through_centres(box, lattice, inside)
    return box_with_fewest_scraps(box, lattice, inside)


def _box_through_centres(box: Box, lattice: Lattice, inside: Bools) -> Box:
    centres = _centres_of_largest(lattice, inside)
    bounds = lattice.bounds(inside)
    left, right = _ends_on_centres(box.left, box.right, centres.real, bounds.width)
    top, bottom = _ends_on_centres(box.top, box.bottom, centres.imag, bounds.height)
    return Box(left, top, right - left, bottom - top)


def _centres_of_largest(lattice: Lattice, inside: Bools) -> Points:
    widths = np.array([shape.width for shape in lattice.shapes])[lattice.shapes_of(*np.nonzero(inside))]
    return np.asarray(lattice.centres[inside][widths > widths.max() - _TINY])


def _centre_on_a_tile(box: Box, lattice: Lattice) -> Box:
    """The largest part of a box that has one of the largest tiles at its centre, about which a pattern is symmetric."""
    offsets = _centres_of_largest(lattice, lattice.panel) - complex(*box.centre)
    widths = box.width - 2 * np.abs(offsets.real)
    heights = box.height - 2 * np.abs(offsets.imag)
    scales = np.minimum(widths / box.width, heights / box.height)
    best = scales.argmax()
    if scales[best] < _LEAST_LEFT_BY_CENTRING:
        return box
    centre = complex(*box.centre) + offsets[best]
    return Box(*xy(centre), 0, 0).with_size(float(widths[best]), float(heights[best]))


def _ends_on_centres(start: float, end: float, centres: NDArray[np.float64], whole: float) -> tuple[float, float]:
    """A stretch shortened to the outermost centres within it, unless it is the `whole` length or they are too far."""
    within = centres[(centres > start - _PROBE_STEP) & (centres < end + _PROBE_STEP)]
    if end - start > whole - _TINY or len(within) < 2:
        return start, end
    first, last = float(within.min()), float(within.max())
    if max(first - start, end - last) > _MOST_CUT_TO_A_CENTRE or last - first < (end - start) / 2:
        return start, end
    return first, last


def cover_with_cells(mask: Mask, lattice: Lattice) -> tuple[Bools, Contours]:
    """A mask's outline, as large as the lattice can cover it, and all the cells that it takes to do so."""
    box = covered_box(lattice, lattice.panel) if not lattice.is_rectangular else None
    if box and lattice.kind.wrap_step:
        box = _centre_on_a_tile(box, lattice)
    area = area_of_mask(mask, box or lattice.mask_box)
    if lattice.kind.is_radial:
        area = within_disc(area, lattice)
    has_curved_sides = lattice.kind.is_radial or lattice.typical_shape.waviness
    reach = area.buffer(_MOST_BULGE if has_curved_sides else -_SIDE_TOLERANCE)
    shapely.prepare(reach)
    rows, columns = np.nonzero(lattice.present)
    inside = np.zeros_like(lattice.present)
    inside[rows, columns] = shapely.intersects(reach, shapely.polygons(as_rows(lattice.polygons_of(rows, columns))))
    if lattice.kind.is_radial:  # the middle cell is a disc, whose corners do not span it
        inside[0, 0] |= area.distance(shapely.Point(lattice.mask_box.centre)) < math.sqrt(2)
    return inside, contours_of(area)


def within_disc(area: BaseGeometry, lattice: Lattice) -> BaseGeometry:
    """The area, scaled about the centre of a round lattice until it just touches the rim."""
    disc = lattice.mask_box
    offsets = as_points(shapely.get_coordinates(area)) - complex(*disc.centre)
    scale = disc.width / 2 / np.abs(offsets).max(initial=_TINY)
    return shapely.transform(area, lambda points: (points - disc.centre) * scale + disc.centre)


def hull_of_centres(lattice: Lattice, inside: Bools) -> Contours:
    """The polygon through the middles of the outermost cells."""
    hull = shapely.MultiPoint(as_rows(lattice.centres[inside])).convex_hull.simplify(_TINY)
    return contours_of(hull) if hull.area > _TINY else ()
