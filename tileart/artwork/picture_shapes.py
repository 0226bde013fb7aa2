"""The shape that a picture shows: what is opaque, or what stands out from its background.

In a photograph of a drawing, the paper is not one colour, and a shadow may be as dark as a crayon. But a shadow's edge
is soft, and a drawing's is sharp. So the picture is divided along its sharp edges into *smooth regions*. The paper is
the widest light one, and the shape is what that surrounds.

A shape that is drawn only in outline is filled in. This imports Shapely, so import it where it is used.
"""

import contourpy
import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter
from shapely.geometry.base import BaseGeometry

from tileart.drawing.areas import polygons
from tileart.drawing.colours import LUMA
from tileart.geometry.arrays import Bools

Colours = NDArray[np.float32]
"""Rows of pixels, each with its red, green and blue from 0 to 1."""

_SAME_COLOUR = 0.15
"""How far apart a picture's corners may be, in any channel, and still be one colour."""
_THRESHOLD_ROUNDS = 8
_WORKING_SIZE = 600
"""In pixels, as the next four are."""
_EDGE_SPREAD = 2.5
"""How far a sharp edge shows to each side of itself."""
_WIDEST_GAP = 4.0
"""Half of the widest break in a line that still counts as closed."""
_RIM = 8.0
_LEAST_REGION = 30
_MOST_REGIONS = 200
_SHARP = 0.13
"""The share by which the light must change within three pixels at a sharp edge."""
_DARKEST = 0.15
"""Changes are measured against at least this much light, or the noise in a black part would all be edges."""
_LIGHT = 0.75
"""A region may be paper if it has this share of the light of the lightest."""
_UNEVEN = 0.08
"""Paper whose light varies by more than this was photographed."""
_LEAST_SHEET, _MOST_SHEET = 0.3, 0.99
"""The share of a picture that a sheet takes, if some of the table shows round it."""
_MOST_CORNERS = 8
"""A sheet has more than four where the picture's edge cuts some off."""
_CONVEX = 0.97
_SPECK = 0.01
"""As a share of the largest part, or of the picture."""
_MOST_GAPS = 0.3
"""The share of a solid shape that may be bare paper."""
_THIN_LINE = 0.025
"""As a share of the shape's longer side."""
_MOSTLY_EMPTY = 0.4
"""An outline takes less than this share of what it encloses."""


def contrast_with_background(colours: Colours) -> NDArray[np.float32]:
    """For each pixel, how far it is from the usual colour along the picture's edges, in its furthest channel."""
    # A shape may well touch the edges, so corners that agree come first.
    samples = colours[[0, 0, -1, -1], [0, -1, 0, -1]]
    corners_agree = np.ptp(samples, axis=0).max() < _SAME_COLOUR
    if not corners_agree:
        samples = np.concatenate([colours[0], colours[-1], colours[:, 0], colours[:, -1]])
    return np.asarray(np.abs(colours - np.median(samples, axis=0)).max(axis=2))


def stands_out(contrast: NDArray[np.float32]) -> Bools:
    """Where the contrast is nearer to the mean of the high values than to that of the rest (the isodata method)."""
    threshold = float(contrast.max()) / 2
    for _ in range(_THRESHOLD_ROUNDS):
        is_above = contrast > threshold
        threshold = float(contrast[is_above].mean() + contrast[~is_above].mean()) / 2
    return contrast > threshold


def fill_outlines(shape: Bools) -> Bools:
    """The shape or, if it is only thin lines round empty space, all that they enclose."""
    scale = min(_WORKING_SIZE / max(shape.shape), 1)
    size = max(round(shape.shape[1] * scale), 1), max(round(shape.shape[0] * scale), 1)
    smaller = np.asarray(Image.fromarray(shape).convert("L").resize(size, Image.Resampling.BOX)) > 0
    lines = shapely.MultiPolygon(_regions(smaller))
    if lines.is_empty:
        return shape
    left, top, right, bottom = lines.bounds
    is_thin = 2 * lines.area / lines.length < _THIN_LINE * max(right - left, bottom - top)
    if not is_thin:
        return shape
    enclosed = _without_holes(lines.simplify(0.5).buffer(_WIDEST_GAP)).buffer(-_WIDEST_GAP)
    return _as_pixels(enclosed, size) if lines.area < _MOSTLY_EMPTY * enclosed.area else shape


def drawing_in_photograph(colours: Colours) -> Bools | None:
    """The shape that is drawn on a photographed sheet. None if the picture is no such photograph."""
    image = Image.fromarray(np.rint(colours * 255).astype(np.uint8))
    image.thumbnail((_WORKING_SIZE, _WORKING_SIZE))
    image = image.filter(ImageFilter.GaussianBlur(0.8))
    light = np.asarray(image) @ np.array(LUMA) / 255
    regions = [region for region in _regions(~_sharp_edges(image)) if region.area > _LEAST_REGION]
    if not regions:
        return None
    regions = sorted(regions, key=lambda region: -region.area)[:_MOST_REGIONS]
    lights = [light[_as_pixels(region, image.size)] for region in regions]
    levels = np.array([np.percentile(values, 90) for values in lights])
    spans = shapely.area(shapely.convex_hull(regions))
    place = int((spans * (levels >= _LIGHT * levels.max())).argmax())
    paper = regions[place]
    frame = shapely.box(0, 0, *image.size)
    is_uneven = np.ptp(np.percentile(lights[place], (2, 98))) > _UNEVEN
    if not (is_uneven or _is_a_sheet_on_a_table(paper, frame)):
        return None

    shape = _surrounded_by(paper, regions, frame)
    if shape.area < _SPECK * frame.area:
        return None
    # A gap in a solid shape shows the paper again, and stays a gap.
    beside_shape = light[_as_pixels(shape.buffer(4 * _EDGE_SPREAD).intersection(paper), image.size)]
    is_bare = levels > np.median(beside_shape) - _UNEVEN if beside_shape.size else np.zeros(len(regions), dtype=bool)
    gaps = shapely.union_all(np.array(regions)[is_bare & shapely.within(regions, shape)]).buffer(_EDGE_SPREAD)
    is_solid = gaps.area < _MOST_GAPS * shape.area
    return _as_pixels(shape.difference(gaps) if is_solid else shape, image.size)


def _sharp_edges(image: Image.Image) -> Bools:
    lightest = np.asarray(image.filter(ImageFilter.MaxFilter(3))) / 255
    darkest = np.asarray(image.filter(ImageFilter.MinFilter(3))) / 255
    return np.asarray(((lightest - darkest) / np.maximum(lightest, _DARKEST)).max(axis=2) > _SHARP)


def _is_a_sheet_on_a_table(paper: BaseGeometry, frame: BaseGeometry) -> bool:
    sheet = _without_holes(paper)
    has_few_corners = shapely.get_num_coordinates(sheet.convex_hull.simplify(_WIDEST_GAP)) <= _MOST_CORNERS
    is_convex = sheet.area > _CONVEX * sheet.convex_hull.area
    return bool(has_few_corners and is_convex and _LEAST_SHEET < sheet.area / frame.area < _MOST_SHEET)


def _surrounded_by(paper: BaseGeometry, regions: list[shapely.Polygon], frame: BaseGeometry) -> BaseGeometry:
    """What lies within the paper. The table, and a shadow with a hard edge, are regions that reach the sheet's rim."""
    well_within = paper.envelope.buffer(-_RIM, join_style="mitre")
    outside = shapely.union_all([paper, *(region for region in regions if not well_within.contains(region))])
    # The outside must not leak in through a break in the line. So it is shrunk until it cannot, and grown again.
    shrunk = polygons(outside.simplify(1).buffer(-_WIDEST_GAP, join_style="mitre", mitre_limit=2))
    outside = shapely.union_all([part for part in shrunk if not well_within.buffer(-_WIDEST_GAP).contains(part)])
    outside = outside.buffer(_WIDEST_GAP + _EDGE_SPREAD, join_style="mitre", mitre_limit=2)
    parts = [part for part in polygons(frame.difference(outside)) if paper.envelope.contains_properly(part)]
    most = max((part.area for part in parts), default=0)
    return shapely.MultiPolygon([part for part in parts if part.area > _SPECK * most])


def _regions(is_within: Bools) -> list[shapely.Polygon]:
    """The outline of each connected part of these pixels."""
    tracer = contourpy.contour_generator(z=np.pad(is_within, 1).astype(float), fill_type="OuterOffset")
    regions = []
    for points, ring_starts in zip(*tracer.filled(0.5, 2), strict=True):
        outline, *holes = np.split(np.asarray(points) - 0.5, np.asarray(ring_starts)[1:-1])
        regions.append(shapely.Polygon(outline, holes))
    return regions


def _without_holes(area: BaseGeometry) -> BaseGeometry:
    return shapely.union_all([shapely.Polygon(part.exterior) for part in polygons(area)])


def _as_pixels(area: BaseGeometry, size: tuple[int, int]) -> Bools:
    image = Image.new("1", size)
    pen = ImageDraw.Draw(image)
    # Largest first, so that a part within another's hole is drawn after the hole.
    for part in sorted(polygons(area), key=lambda part: -part.envelope.area):
        pen.polygon(list(part.exterior.coords), fill=1)
        for hole in part.interiors:
            pen.polygon(list(hole.coords), fill=0)
    return np.asarray(image)
