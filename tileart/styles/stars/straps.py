"""A motif as areas: the straps along its strands, and the faces between them. All are cut to the tile."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from tileart.drawing.areas import Area, polygons
from tileart.geometry.arrays import as_points, as_rows
from tileart.geometry.shapes import CellShape, xy
from tileart.styles.stars.motifs import Motif, Strand, area_of_tile, contacts_of, depths_at

_LONGEST_MITRE = 6
"""In half widths of a strap. A sharper point is cut off."""
_PROBE = 1e-4
"""How far from a crossing its faces are looked at."""
_TINY = 1e-6


class _Crossing(NamedTuple):
    point: complex
    upper: int
    lower: int
    """Both are places among a motif's strands."""


@lru_cache(maxsize=256)
def straps(motif: Motif, shape: CellShape, width: float) -> Area:
    """All of the straps, run together."""
    return shapely.union_all(_strap_of_each(motif, shape, width)).intersection(area_of_tile(shape))


@lru_cache(maxsize=256)
def interlaced_straps(motif: Motif, shape: CellShape, width: float, gap: float) -> Area:
    """The straps, each of which stops `gap` short of any that it passes under."""
    areas = _strap_of_each(motif, shape, width)
    shadows = _strap_of_each(motif, shape, width + 2 * gap)
    crossings = list(_crossings(motif))
    uppers = [crossing.upper for crossing in crossings]
    lowers = [crossing.lower for crossing in crossings]

    hidden = defaultdict(list)
    for crossing, overlap in zip(crossings, shapely.intersection(shadows[uppers], shadows[lowers]), strict=True):
        # Two strands may cross again elsewhere, the other way up.
        point = shapely.Point(xy(crossing.point))
        hidden[crossing.lower].append(min(polygons(overlap), key=point.distance))
    showing = [area.difference(shapely.union_all(hidden[number])) for number, area in enumerate(areas)]
    return shapely.union_all(showing).intersection(area_of_tile(shape))


def _strap_of_each(motif: Motif, shape: CellShape, width: float) -> NDArray[Any]:
    lines = [shapely.LineString(as_rows(np.array(_run_on(strand, shape, width)))) for strand in motif]
    return np.asarray(
        shapely.buffer(lines, width / 2, cap_style="flat", join_style="mitre", mitre_limit=_LONGEST_MITRE)
    )


def _run_on(strand: Strand, shape: CellShape, width: float) -> Strand:
    """The strand, carried on past each contact until the whole width of its strap has left the tile."""
    along_at = {contact.point: contact.along for contact in contacts_of(shape)}

    def beyond(end: complex, bend: complex) -> complex:
        heading = (end - bend) / abs(end - bend)
        return end + heading * width / abs((heading / along_at[end]).imag)

    return beyond(strand[0], strand[1]), *strand[1:-1], beyond(strand[-1], strand[-2])


def _crossings(motif: Motif) -> Iterator[_Crossing]:
    """Where the strands cross, at the contacts and within the tile.

    The upper strand is the one that would sweep over a face of odd depth if it were turned clockwise. As odd and even
    faces alternate along any strand, so do over and under. At a contact, that puts the forward ray on top.
    """
    ending_at = {strand[-1]: number for number, strand in enumerate(motif)}
    for number, strand in enumerate(motif):
        yield _Crossing(strand[0], number, ending_at[strand[0]])

    segments = [(number, start, end) for number, strand in enumerate(motif) for start, end in pairwise(strand)]
    owners, starts, ends = map(np.array, zip(*segments, strict=True))
    steps = ends - starts
    # Each pair comes once: with the second turned clockwise from the first.
    sines = (steps / steps[:, None]).imag
    firsts, seconds = np.nonzero((sines > _TINY) & (owners != owners[:, None]))
    offsets = starts[seconds] - starts[firsts]
    along_seconds = -(offsets / steps[firsts]).imag / sines[firsts, seconds]
    along_firsts = ((offsets + along_seconds * steps[seconds]) / steps[firsts]).real
    points = starts[firsts] + along_firsts * steps[firsts]

    is_on_both = np.maximum(np.abs(along_firsts - 0.5), np.abs(along_seconds - 0.5)) < 0.5 + _TINY
    is_a_contact = np.abs(points[:, None] - np.array([*ending_at])).min(axis=1) < _TINY
    kept = is_on_both & ~is_a_contact
    firsts, seconds, points = firsts[kept], seconds[kept], points[kept]
    headings = steps / np.abs(steps)
    sweeps_odd_face = depths_at(motif, points + _PROBE * (headings[firsts] + headings[seconds])) % 2 == 1
    uppers = owners[np.where(sweeps_odd_face, firsts, seconds)]
    lowers = owners[np.where(sweeps_odd_face, seconds, firsts)]
    yield from map(_Crossing, points.tolist(), uppers.tolist(), lowers.tolist())


def faces_by_depth(motif: Motif) -> dict[int, list[shapely.Polygon]]:
    """The faces that lie wholly within the tile. Those in its corners run on into other tiles, and are left out."""
    lines = shapely.union_all([shapely.LineString(as_rows(np.array(strand))) for strand in motif])
    faces = polygons(shapely.polygonize([lines]))
    depths = depths_at(motif, as_points(shapely.get_coordinates(shapely.point_on_surface(faces))))
    by_depth = defaultdict(list)
    for face, depth in zip(faces, depths.tolist(), strict=True):
        by_depth[depth].append(face)
    return by_depth


def room_for_straps(motif: Motif) -> float:
    """The width of strap that would just cover the smallest kind of face, leaving aside mere specks."""
    faces = [face for faces in faces_by_depth(motif).values() for face in faces]
    # Twice the radius of the circle within it, were there one that touched all its sides.
    widths = [4 * face.area / face.length for face in faces]
    return min((width for width in widths if width > 0.1 * max(widths)), default=math.inf)
