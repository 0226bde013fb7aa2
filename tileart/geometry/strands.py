"""Pieces of line from many tiles, joined into strands wherever one runs straight on into another.

Piece n has the ends 2n and 2n + 1. Two ends are partners if they lie at one point and head opposite ways. Following
partners from piece to piece gives the strands, and then all their points are gathered in one step.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tileart.geometry import paths
from tileart.geometry.arrays import Ints, Points, as_points
from tileart.geometry.paths import Path

_KEYS_TO_A_TILE = 200
"""Ends are taken to meet if they round to one of so many steps to a tile."""
_KEY_NUDGE = 0.371
_MOST_ENDS_AT_A_POINT = 12
_MOST_KINK = 0.15
"""In radians, between two pieces that run on into each other."""
_FINE_TOLERANCE = 2e-5


class Strands(NamedTuple):
    """Points along lines, one line after another."""

    points: Points
    headings: Points
    lines: Ints
    """The line that each point is on."""
    tags: Ints
    """A number that each point carries over from the piece that it came from."""

    def split(self) -> list[Points]:
        """The points of each line."""
        if not len(self.points):
            return []
        return np.split(self.points, np.flatnonzero(np.diff(self.lines)) + 1)


def sample_evenly(part: Path, per_tile: float, most_bend: float = 0.55) -> tuple[Points, Points]:
    """Evenly spaced points along one subpath, and its heading at each.

    There are `per_tile` to a length of 1, or more if the path would turn by over `most_bend` radians between two.
    """
    fine = as_points(np.array(paths.flatten(part, _FINE_TOLERANCE)))
    fine = fine[np.append(True, np.abs(np.diff(fine)) > 1e-9)]
    if len(fine) < 2:
        return fine[:0], fine[:0]
    steps = np.diff(fine)
    along = np.append(0, np.abs(steps).cumsum())
    total_bend = np.abs(np.angle(steps[1:] / steps[:-1])).sum()
    gaps = max(round(along[-1] * per_tile), math.ceil(total_bend / most_bend), 1)
    stops = np.linspace(0, along[-1], gaps + 1)
    step_middles = (along[1:] + along[:-1]) / 2
    return np.interp(stops, along, fine), np.sign(np.interp(stops, step_middles, np.sign(steps)))


def join_pieces(pieces: Sequence[tuple[Points, Points, Ints]]) -> Strands:
    """Join pieces into strands. Each entry has a row for every copy of a piece: its points, headings and tag."""
    pieces = [piece for piece in pieces if piece[0].size]
    if not pieces:
        return Strands(*(np.zeros(0, dtype=kind) for kind in (complex, complex, int, int)))
    points = np.concatenate([copies.ravel() for copies, _, _ in pieces])
    headings = np.concatenate([copies.ravel() for _, copies, _ in pieces])
    tags = np.concatenate([np.broadcast_to(tag, copies.shape).ravel() for copies, _, tag in pieces])
    point_counts = np.concatenate([np.full(len(copies), copies.shape[1]) for copies, _, _ in pieces])
    ends = np.stack([point_counts.cumsum() - point_counts, point_counts.cumsum() - 1], axis=1)

    # Two cells may each draw the wall between them. Pieces with the same ends and the same middle are one.
    middles = np.add.reduceat(points, ends[:, 0]) / point_counts
    identities = np.column_stack([np.sort(point_keys(points[ends]), axis=1), point_keys(middles)])
    _, firsts = np.unique(identities, axis=0, return_index=True)
    kept = np.sort(firsts)
    ends = ends[kept].ravel()
    point_counts = point_counts[kept]

    inwards = headings[ends] * np.tile([1, -1], len(point_counts))
    entries, lines = chains(_partners(points[ends], inwards))
    # Where a piece runs on from another, their shared point is kept once.
    skips_a_point = np.append(False, np.diff(lines) == 0)
    lengths = point_counts[entries // 2] - skips_a_point
    directions = np.repeat(np.where(entries % 2, -1, 1), lengths)
    steps_in = np.arange(lengths.sum()) - np.repeat(lengths.cumsum() - lengths - skips_a_point, lengths)
    visited = np.repeat(ends[entries], lengths) + steps_in * directions
    return Strands(points[visited], headings[visited] * directions, np.repeat(lines, lengths), tags[visited])


def point_keys(points: Points) -> Ints:
    """A number for each point, which is the same for points that meet."""
    x = np.floor(points.real * _KEYS_TO_A_TILE + _KEY_NUDGE).astype(np.int64)
    y = np.floor(points.imag * _KEYS_TO_A_TILE + _KEY_NUDGE).astype(np.int64)
    return np.asarray((x << 32) + y)


def _partners(ends: Points, inwards: Points) -> list[int]:
    """For each end, the one that it runs on into, or -1."""
    keys = point_keys(ends)
    order = np.argsort(keys, kind="stable")
    partners = [-1] * len(ends)
    # The ends at one point are together in this order, though not always next to their partners.
    for apart in range(1, _MOST_ENDS_AT_A_POINT):
        earlier = order[:-apart]
        later = order[apart:]
        runs_on = (keys[earlier] == keys[later]) & (np.abs(inwards[earlier] + inwards[later]) < _MOST_KINK)
        for end, other in zip(earlier[runs_on].tolist(), later[runs_on].tolist(), strict=True):
            if partners[end] < 0 and partners[other] < 0:
                partners[end] = other
                partners[other] = end
    return partners


def chains(partners: list[int]) -> tuple[Ints, Ints]:
    """The end by which each piece is entered, in order along the lines, and the line that it is on."""
    is_walked = [False] * (len(partners) // 2)
    entries = []
    lines = []
    line = 0
    # Lines with a loose end come first. What is left is loops.
    loose_ends = [end for end, partner in enumerate(partners) if partner < 0]
    for end in [*loose_ends, *range(0, len(partners), 2)]:
        if is_walked[end // 2]:
            continue
        while end >= 0 and not is_walked[end // 2]:
            is_walked[end // 2] = True
            entries.append(end)
            lines.append(line)
            end = partners[end ^ 1]  # the partner of this piece's other end
        line += 1
    return np.array(entries), np.array(lines)
