"""The lines of a star pattern within one tile, by Hankin's method of polygons in contact.

The middle of each edge is a *contact*. Two rays leave it at the *contact angle* to the edge: a forward one, which leans
clockwise round the tile, and a backward one. A *strand* joins a forward ray to a backward one, and a tile's strands are
its *motif*. The tile beyond the edge has the same rays turned by half a turn, so the lines run straight on into it.

In a small or irregular tile, the rays that meet soonest are paired (Craig Kaplan, Graphics Interface 2005). A large
regular tile would then be bare, so `rosettes.py` carries its rays further.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np
import shapely

from tileart.drawing.areas import Area, area_of_cell
from tileart.geometry.arrays import Ints, Points
from tileart.geometry.shapes import CellShape, turn, xy

Strand = tuple[complex, ...]
"""A polyline from one contact to another."""
Motif = tuple[Strand, ...]

_TINY = 1e-6
_CLEARANCE = 0.07
"""How far a strand keeps from the tile's edge between its contacts, as a share of an edge."""
_STUBS = (0.45, 0.35, 0.25, 0.18)
"""How far two rays that do not meet may run before they turn to each other, as shares of an edge."""
_ROUND_A_CORNER = 0.2
"""How far from a corner a strand passes, if it has no other way, as a share of an edge."""


class Ray(NamedTuple):
    start: complex
    heading: complex
    """Its length is 1."""

    def at(self, distance: float) -> complex:
        return self.start + self.heading * distance


class Contact(NamedTuple):
    """The middle of an edge."""

    point: complex
    along: complex
    """The edge's direction there, clockwise round the tile, with a length of 1."""
    edge_length: float
    next_corner: complex

    def forward_ray(self, angle: float) -> Ray:
        return Ray(self.point, self.along * turn(angle))

    def backward_ray(self, angle: float) -> Ray:
        return Ray(self.point, -self.along * turn(-angle))


@lru_cache(maxsize=1024)
def contacts_of(shape: CellShape) -> tuple[Contact, ...]:
    """A contact on each of a cell's edges, clockwise. A side that is a run of several edges has one on each."""
    if shape.mould:
        edges = pairwise((*shape.mould, shape.mould[0]))
        return tuple(
            Contact((start + end) / 2, (end - start) / abs(end - start), abs(end - start), end) for start, end in edges
        )
    contacts = []
    for side in shape.real_sides:
        start, end = shape.ends(side)
        contacts.append(Contact(shape.middle(side), 1j * shape.outward(side), abs(end - start), end))
    return tuple(contacts)


@lru_cache(maxsize=1024)
def area_of_tile(shape: CellShape) -> Area:
    """Where a tile's motif may lie. Lines take no notice of wavy edges, so the straight tile counts too."""
    cell = area_of_cell(shape)
    return cell.union(shapely.Polygon([xy(corner) for corner in shape.mould])) if shape.waviness else cell


def meeting_point(first: Ray, second: Ray) -> complex | None:
    """Where two rays meet, if they do. Rays that face each other along one line meet halfway."""
    # Seen from the first ray, which then runs along the real axis:
    start = (second.start - first.start) / first.heading
    heading = second.heading / first.heading
    if abs(heading.imag) < _TINY:
        face_each_other = abs(start.imag) < _TINY and start.real > 0 > heading.real
        return first.at(start.real / 2) if face_each_other else None
    along_second = -start.imag / heading.imag
    along_first = start.real + heading.real * along_second
    return first.at(along_first) if min(along_first, along_second) > _TINY else None


def paired_rays(shape: CellShape, angles: Sequence[float]) -> Motif:
    """The motif in which the shortest strands are taken first. `angles` has a contact angle for each contact."""
    contacts = contacts_of(shape)
    forward = [contact.forward_ray(angle) for contact, angle in zip(contacts, angles, strict=True)]
    backward = [contact.backward_ray(angle) for contact, angle in zip(contacts, angles, strict=True)]
    edge = min(contact.edge_length for contact in contacts)
    strands: dict[tuple[int, int], Strand] = {}
    free_starts = set(range(len(contacts)))
    free_ends = set(free_starts)

    # Rays that meet go first. Any that are left over are joined by a short line from one to the other.
    for stub in (None, *_STUBS):
        candidates = {}
        for start, end in product(free_starts, free_ends):
            strand = _join(forward[start], backward[end], stub and stub * edge) if start != end else None
            if strand and _keeps_within(shape, strand, edge):
                candidates[start, end] = strand
        for start, end in sorted(candidates, key=lambda pair: (round(_length(candidates[pair]), 6), pair)):
            if start in free_starts and end in free_ends:
                strands[start, end] = candidates[start, end]
                free_starts.remove(start)
                free_ends.remove(end)
    if not free_starts:
        return tuple(strands.values())
    return tuple(_round_each_corner(shape, forward, backward, edge))


def _join(forward: Ray, backward: Ray, stub: float | None) -> Strand | None:
    """The strand that follows two rays until they meet or, with a `stub`, for that far."""
    if stub:
        return forward.start, forward.at(stub), backward.at(stub), backward.start
    bend = meeting_point(forward, backward)
    return None if bend is None else (forward.start, bend, backward.start)


def _round_each_corner(shape: CellShape, forward: list[Ray], backward: list[Ray], edge: float) -> Iterator[Strand]:
    """A strand from each contact to the next. This can always be done, whatever the tile and the angles."""
    contacts = contacts_of(shape)
    for start, contact in enumerate(contacts):
        end = (start + 1) % len(contacts)
        ways = (_join(forward[start], backward[end], stub and stub * edge) for stub in (None, *_STUBS))
        strand = next((way for way in ways if way and _keeps_within(shape, way, edge)), None)
        if strand is None:
            inward = 1j * (contact.along + contacts[end].along)
            bend = contact.next_corner + inward / abs(inward) * _ROUND_A_CORNER * edge
            stub = _STUBS[-1] * edge
            strand = contact.point, forward[start].at(stub), bend, backward[end].at(stub), contacts[end].point
        yield strand


def _length(strand: Strand) -> float:
    return sum(abs(end - start) for start, end in pairwise(strand))


def _keeps_within(shape: CellShape, strand: Strand, edge: float) -> bool:
    """Whether a strand stays clear of the tile's outline, once it has left its contacts."""
    inside, clear = _insides(shape, edge)
    line = shapely.LineString([xy(point) for point in strand])
    between_bends = shapely.MultiPoint([xy(point) for point in strand[1:-1]]).convex_hull
    return bool(inside.covers(line) and clear.covers(between_bends))


@lru_cache(maxsize=1024)
def _insides(shape: CellShape, edge: float) -> tuple[Area, Area]:
    """The tile with a hair to spare, and the part of it that is well clear of its outline."""
    tile = area_of_tile(shape)
    areas = tile.buffer(1e-3), tile.buffer(-_CLEARANCE * edge)
    shapely.prepare(areas)
    return areas


def depths_at(motif: Motif, points: Points) -> Ints:
    """How many times a motif winds round each point.

    Each strand ends where another starts, so together they are closed curves. The depth is 0 in the tile's corners,
    and changes by 1 across any line. So the faces of odd and of even depth lie like a chequerboard's.
    """
    starts = np.array([point for strand in motif for point in strand[:-1]])
    ends = np.array([point for strand in motif for point in strand[1:]])
    turning = np.angle((ends - points[:, None]) * np.conj(starts - points[:, None])).sum(axis=1)
    return np.asarray(np.rint(turning / (2 * np.pi)), dtype=np.int64)
