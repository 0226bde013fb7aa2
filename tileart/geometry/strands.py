"""Pieces of line from many tiles, joined into strands wherever one runs straight on into another."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tileart.geometry import paths
from tileart.geometry.arrays import Ints, Points, as_points
from tileart.geometry.paths import Path

_KEY_STEP = 200
"""Ends are taken to meet if they round to one of so many steps to a tile."""


class Strands(NamedTuple):
    """Points along lines, one line after another."""

    points: Points
    headings: Points
    lines: Ints
    """The line that each point is on."""
    tags: Ints
    """A number that each point carries over from the piece that it came from."""

    def split(self) -> list[Points]:
        return np.split(self.points, np.flatnonzero(np.diff(self.lines)) + 1) if len(self.points) else []


def sampled(part: Path, per_tile: float, most_bend: float = 0.55) -> tuple[Points, Points]:
    """Evenly spaced points along one subpath, and its heading at each."""
    fine = as_points(np.array(paths.flattened(part, 2e-5)))
    fine = fine[np.append(True, np.abs(np.diff(fine)) > 1e-9)]
    if len(fine) < 2:
        return fine[:0], fine[:0]
    along = np.append(0, np.abs(np.diff(fine)).cumsum())
    bends = np.abs(np.angle(np.diff(fine)[1:] / np.diff(fine)[:-1])).sum()
    stops = np.linspace(0, along[-1], max(round(along[-1] * per_tile), math.ceil(bends / most_bend), 1) + 1)
    return np.interp(stops, along, fine), np.sign(
        np.interp(stops, (along[1:] + along[:-1]) / 2, np.sign(np.diff(fine)))
    )


def joined(pieces: Sequence[tuple[Points, Points, int]]) -> Strands:
    """Each entry has a row of points and a row of headings for every copy of a piece, and then its tag."""
    pieces = [piece for piece in pieces if piece[0].size]
    if not pieces:
        return Strands(*(np.zeros(0, dtype=kind) for kind in (complex, complex, int, int)))
    points = np.concatenate([rows.ravel() for rows, _, _ in pieces])
    headings = np.concatenate([rows.ravel() for _, rows, _ in pieces])
    counts = np.concatenate([np.full(len(rows), rows.shape[1]) for rows, _, _ in pieces])
    tags = np.concatenate([np.full(rows.size, tag) for rows, _, tag in pieces])
    ends = np.stack([counts.cumsum() - counts, counts.cumsum() - 1], axis=1)
    # Two cells may each draw the wall between them.
    keys = np.column_stack([np.sort(_keys(points[ends]), axis=1), _keys(np.add.reduceat(points, ends[:, 0]) / counts)])
    kept = np.sort(np.unique(keys, axis=0, return_index=True)[1])
    ends, counts = ends[kept].ravel(), counts[kept]
    entries, lines = chains(_partners(points[ends], headings[ends] * np.tile([1, -1], len(counts))))
    # Where a piece runs on from another, their shared point is kept once.
    skipped, ways = np.append(False, np.diff(lines) == 0), 1 - 2 * (entries & 1)
    lengths = counts[entries >> 1] - skipped
    steps = np.arange(lengths.sum()) - np.repeat(lengths.cumsum() - lengths - skipped, lengths)
    visited = np.repeat(ends[entries], lengths) + steps * np.repeat(ways, lengths)
    return Strands(
        points[visited], headings[visited] * np.repeat(ways, lengths), np.repeat(lines, lengths), tags[visited]
    )


def _keys(points: Points) -> Ints:
    x, y = (np.floor(part * _KEY_STEP + 0.371).astype(np.int64) for part in (points.real, points.imag))
    return np.asarray((x << 32) + y)


def _partners(ends: Points, inward: Points) -> list[int]:
    """For each end, the one that it runs on into, or -1. Piece n has the ends 2n and 2n + 1."""
    keys, partners = _keys(ends), [-1] * len(ends)
    order = np.argsort(keys, kind="stable")
    for apart in range(1, 12):
        one, other = order[:-apart], order[apart:]
        fits = (keys[one] == keys[other]) & (np.abs(inward[one] + inward[other]) < 0.15)
        for a, b in zip(one[fits].tolist(), other[fits].tolist(), strict=True):
            if partners[a] < 0 and partners[b] < 0:
                partners[a], partners[b] = b, a
    return partners


def chains(partners: list[int]) -> tuple[Ints, Ints]:
    """The end by which each piece is entered, in order along the lines, and the line that it is on."""
    seen, entries, lines, line = [False] * (len(partners) // 2), [], [], 0
    # Lines with a loose end come first. What is left is loops.
    for end in [*(end for end, partner in enumerate(partners) if partner < 0), *range(0, len(partners), 2)]:
        if seen[end // 2]:
            continue
        while end >= 0 and not seen[end // 2]:
            seen[end // 2] = True
            entries.append(end)
            lines.append(line)
            end = partners[end ^ 1]
        line += 1
    return np.array(entries), np.array(lines)
