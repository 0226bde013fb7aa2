"""The true outline of words, a shape or drawn cells, where a field places them. A mask's pixels only approach it."""

import numpy as np
import shapely
from shapely import affinity

from tileart.artwork.masks import TextMask
from tileart.drawing.areas import Area, area_of_box, as_path, fill_area
from tileart.drawing.fonts import HEAVY
from tileart.drawing.lettering import lettering_outline
from tileart.geometry import paths
from tileart.geometry.arrays import as_rows
from tileart.geometry.boxes import Box
from tileart.geometry.masks import Mask
from tileart.geometry.named_shapes import outlines_of
from tileart.geometry.paths import Path, Point

_TOLERANCE = 0.005
"""How far a letter's flattened curve may stray, in pixels of its mask."""


def mask_outline(mask: Mask, crop: Box | None, size: float, centre: Point, frame: Box) -> Path:
    """The outline of a mask that takes a share of a frame, about a centre. The crop and the centre are in shares."""
    area, box = _area_of(mask)
    if crop:
        left = box.left + crop.left * box.width
        top = box.top + crop.top * box.height
        box = Box(left, top, crop.width * box.width, crop.height * box.height)
        area = area.intersection(area_of_box(box))
    scale = size * min(frame.width / box.width, frame.height / box.height)
    about_origin = affinity.translate(area, -box.centre[0], -box.centre[1])
    at = frame.left + centre[0] * frame.width, frame.top + centre[1] * frame.height
    return paths.place(as_path(about_origin), at, scale)


def _area_of(mask: Mask) -> tuple[Area, Box]:
    """What the mask covers, and the box that its pixels span."""
    area: Area
    if isinstance(mask, TextMask):
        area = fill_area(lettering_outline(mask.text, HEAVY.as_fallback_for(mask.font)), _TOLERANCE)
    elif mask.name:
        whole, *cut_out = (shapely.make_valid(shapely.Polygon(as_rows(ring))) for ring in outlines_of(mask.name))
        area = whole.difference(shapely.union_all(cut_out))
    else:
        y, x = np.nonzero(mask.shape)
        rows, columns = mask.shape.shape
        return shapely.union_all(shapely.box(x, y, x + 1, y + 1)).simplify(0), Box(0, 0, columns, rows)
    left, top, right, bottom = area.bounds
    return area, Box(left, top, right - left, bottom - top)
