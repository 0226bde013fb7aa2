"""The area that a maze fills when its cells are cut to a mask. Lengths are in tiles. This imports Shapely.

It is the mask's true outline, less the islands of an illustration. Some of its parts may be *marks*, such as the dot
of an i or an accent. No path may lead to one, since an i that is joined to its dot reads as an l.
"""

from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tileart.geometry.arrays import Bools, Points, as_rows
from tileart.geometry.boxes import box_around
from tileart.geometry.illustrations import ILLUSTRATIONS, illustration
from tileart.geometry.lattices.base import Lattice
from tileart.geometry.masks import Mask
from tileart.geometry.outlines import area_of_mask, within_disc

_MARK_TO_ITS_LETTER = 0.45
"""A mark has less than this share of the area and of the height of the part that it stands over or under."""
_FURTHEST_MARK = 1.5
"""From that part, in the mark's own heights or widths."""
_SPECK = 1 / 8
"""A part with less than this share of the usual part's area is a mark wherever it stands, as a full stop is."""


class Placing(NamedTuple):
    """Where an illustration lies on a lattice."""

    origin: complex
    scale: float

    def move(self, points: Points) -> Points:
        """Where these points of its file lie."""
        return self.origin + self.scale * points


def placing_of(name: str, lattice: Lattice) -> Placing:
    """Where an illustration lies when its body is as large as the lattice holds."""
    body = illustration(name).body
    extent = box_around(body)
    box = lattice.mask_box
    scale = min(box.width / extent.width, box.height / extent.height)
    if lattice.kind.is_radial:
        scale = box.width / 2 / float(np.abs(body - complex(*extent.centre)).max())
    return Placing(complex(*box.centre) - scale * complex(*extent.centre), scale)


def body_of(name: str, lattice: Lattice) -> BaseGeometry:
    """An illustration's body on a lattice."""
    return _as_polygon(placing_of(name, lattice).move(illustration(name).body))


def islands_of(name: str, lattice: Lattice) -> BaseGeometry:
    """What an illustration's details take up on a lattice."""
    placing = placing_of(name, lattice)
    return shapely.union_all([_as_polygon(placing.move(island)) for island in illustration(name).islands])


def scenery_of(mask: Mask, lattice: Lattice) -> BaseGeometry:
    """The lines that an illustration has round about its maze. Any other mask has none."""
    if mask.name not in ILLUSTRATIONS:
        return shapely.MultiLineString()
    placing = placing_of(mask.name, lattice)
    return shapely.MultiLineString([as_rows(placing.move(line)) for line in illustration(mask.name).scenery])


def silhouette_on(lattice: Lattice, mask: Mask) -> BaseGeometry:
    """The mask's area, as large as the lattice holds it."""
    if mask.name in ILLUSTRATIONS:
        return body_of(mask.name, lattice).difference(islands_of(mask.name, lattice))
    area = area_of_mask(mask, lattice.mask_box)
    return within_disc(area, lattice) if lattice.kind.is_radial else area


def marks_in(area: BaseGeometry) -> BaseGeometry:
    """The parts of an area that are marks."""
    parts = shapely.get_parts(area)
    areas = shapely.area(parts)
    # The usual part is the one that holds the middle of all the ink, so that many specks cannot outvote a few letters.
    by_size = np.sort(areas)
    usual_area = by_size[np.searchsorted(by_size.cumsum(), by_size.sum() / 2)]
    is_mark = areas < _SPECK * usual_area
    is_mark[~is_mark] = _stand_by_a_larger_part(parts[~is_mark])
    return shapely.MultiPolygon(list(parts[is_mark]))


def _stand_by_a_larger_part(parts: np.ndarray) -> Bools:
    """For each part, whether it is close over or under one that is far larger. The tables have a row for each part."""
    lefts, tops, rights, bottoms = shapely.bounds(parts).T
    areas = shapely.area(parts)
    heights = bottoms - tops
    middles = (lefts + rights) / 2
    sizes = np.maximum(heights, rights - lefts)
    is_smaller = (areas[:, None] < _MARK_TO_ITS_LETTER * areas) & (heights[:, None] < _MARK_TO_ITS_LETTER * heights)
    is_in_line = (middles[:, None] > lefts - sizes[:, None]) & (middles[:, None] < rights + sizes[:, None])
    gaps = np.maximum(tops - bottoms[:, None], tops[:, None] - bottoms)
    is_close = (gaps > -heights[:, None] / 2) & (gaps < _FURTHEST_MARK * sizes[:, None])
    return np.asarray((is_smaller & is_in_line & is_close).any(axis=1))


def _as_polygon(outline: Points) -> BaseGeometry:
    return shapely.make_valid(shapely.Polygon(as_rows(outline)), method="structure", keep_collapsed=False)
