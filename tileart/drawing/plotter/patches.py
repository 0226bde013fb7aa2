"""A pen's areas, put together from the patches that windows and tiles cut them into.

An area is judged whole, since one may wind over all the page. But its patches are not merged, which would be slow.
It is enough to know which of them abut, and every cut is level or upright.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from tileart.drawing.polylines import (
    Geometries,
    Numbers,
    Polygons,
    Segments,
    concatenate,
    concatenate_segments,
    segments_of,
)
from tileart.geometry.arrays import Bools, Ints, connected_groups

OVERLAP = 1e-4
"""In millimetres: a patch reaches so far past a cut, so that it merges with the next without a crack."""
_SAME_CUT = 3 * OVERLAP
_LEAST_CONTACT = 0.002
"""Patches that share less than this meet only at a corner."""
_PATCHES_AT_ONCE = 5_000


class Patches(NamedTuple):
    """Polygons that overlap by no more than a hair."""

    polygons: Polygons
    thick_parts: Geometries
    """For each, at least those parts of it that have room for a band's rings."""


class Areas(NamedTuple):
    """All of a pen's patches, each with the measures of the whole area that it is part of."""

    patches: Patches
    sizes: NDArray[Any]
    perimeters: NDArray[Any]
    is_first: Bools
    """One patch of each area is marked, so that the area can be counted once."""
    is_cut: Bools
    """Whether its area has other patches."""


def gather_areas(parts: Sequence[Patches]) -> Areas:
    """Find which patches make up one area, and measure that."""
    polygons = concatenate([part.polygons for part in parts])
    patches = Patches(polygons, concatenate([part.thick_parts for part in parts]))
    these, those, shared_lengths = _contacts_between(polygons)
    areas = connected_groups(len(polygons), these, those)
    outer_lengths = shapely.length(polygons) - 2 * np.bincount(these, shared_lengths, minlength=len(polygons))
    sizes = np.bincount(areas, shapely.area(polygons))[areas]
    perimeters = np.bincount(areas, outer_lengths)[areas]
    return Areas(patches, sizes, perimeters, areas == np.arange(len(areas)), np.bincount(areas)[areas] > 1)


def edges_in_batches(polygons: Polygons) -> Iterator[Segments]:
    """The edges of the polygons, some at a time. Their owners are the polygons' indices."""
    for first in range(0, len(polygons), _PATCHES_AT_ONCE):
        rings, owners = shapely.get_rings(polygons[first : first + _PATCHES_AT_ONCE], return_index=True)
        starts, ends, ring_numbers = segments_of(rings)
        yield Segments(starts, ends, first + owners[ring_numbers])


def _contacts_between(polygons: Polygons) -> tuple[Ints, Ints, NDArray[np.float64]]:
    """Pairs of polygons that abut along a level or an upright line, and the length of each such stretch."""
    level_edges: list[Segments] = []
    upright_edges: list[Segments] = []
    for starts, ends, owners in edges_in_batches(polygons):
        for edges, turn in ((level_edges, 1), (upright_edges, 1j)):
            is_level = np.abs(((ends - starts) * turn).imag) < OVERLAP / 100
            edges.append(Segments(starts[is_level] * turn, ends[is_level] * turn, owners[is_level]))
    contacts = [_level_contacts(concatenate_segments(edges)) for edges in (level_edges, upright_edges)]
    these, those, lengths = map(np.concatenate, zip(*contacts, strict=True))
    return these, those, lengths


def _level_contacts(edges: Segments) -> tuple[Numbers, Numbers, NDArray[np.float64]]:
    """The owners of each pair of level edges that lie along each other, and how far they do."""
    starts, ends, owners = edges
    if not len(owners):
        return owners, owners, np.zeros(0)
    heights = np.unique(starts.imag)
    first_heights = heights[np.append(True, np.diff(heights) > _SAME_CUT)]
    lines = np.searchsorted(first_heights, starts.imag, side="right")
    # With all the lines laid end to end, one sort puts each edge after those that it may lie along.
    line_length = np.ptp([starts.real, ends.real]) + 1
    lefts, rights = np.sort([starts.real, ends.real], axis=0) + lines * line_length
    order = np.argsort(lefts)
    lefts = lefts[order]
    rights = rights[order]
    owners = owners[order]

    # No more than two lie in one place, so an edge can share a stretch only with the earlier one that reaches furthest.
    reach = np.maximum.accumulate(rights)
    furthest = np.maximum.accumulate(np.where(rights == reach, np.arange(len(rights)), 0))
    lengths = np.minimum(rights[1:], reach[:-1]) - lefts[1:]
    is_contact = lengths > _LEAST_CONTACT
    return owners[1:][is_contact], owners[furthest[:-1]][is_contact], lengths[is_contact]
