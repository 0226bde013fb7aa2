"""Giving a knot that has settled its exact symmetry back.

Settling treats a cord and its images alike, but a rounding error may give one of them a bead more, and they then drift
a little apart. So each span is replaced by the mean of itself and its images. Lengths are those of a knot of scale 1.
"""

from dataclasses import replace

import numpy as np

from tileart.geometry.arrays import Ints, Points
from tileart.geometry.lattices.base import LatticeKind
from tileart.geometry.shapes import Move
from tileart.geometry.symmetry import Symmetry, move_points, moves_of
from tileart.geometry.warp import pairs_within
from tileart.styles.curves import distances_along
from tileart.styles.knot.springs import Web

_SAME_PLACE = 0.02
_NO_IMAGE = -1


def even_out(settled: Web, sketched: Web, symmetry: Symmetry, kind: LatticeKind) -> Web:
    """The settled web, as symmetric as it was when it was sketched."""
    moves = moves_of(symmetry, kind)
    # Each span is known by two landmarks, one towards each end. They are numbered as the ends are.
    landmarks = np.concatenate([_resample(span, 4)[1:3] for span in sketched.spans])
    is_a_hoop = np.equal(*sketched.nodes.reshape(-1, 2).T)
    pivot = complex(landmarks[np.repeat(~is_a_hoop, 2)].mean()) if not is_a_hoop.all() else 0j
    images = np.array([_images_of(landmarks, move_points(kind, move, landmarks, pivot)) for move in moves])
    has_images = (images[:, ::2] != _NO_IMAGE).all(axis=0) & (images[:, ::2] == images[:, 1::2] ^ 1).all(axis=0)
    # A hoop may start anywhere, and is tied to nothing. Any other span has to move with those that it is tied to.
    if not (has_images | is_a_hoop).all():
        return settled

    spans = list(settled.spans)
    for number in np.flatnonzero(has_images).tolist():
        first_ends = images[:, 2 * number].tolist()
        count = max(len(settled.spans[end // 2]) for end in first_ends)
        copies = []
        for move, end in zip(moves, first_ends, strict=True):
            image = settled.spans[end // 2][:: -1 if end % 2 else 1]
            undo = move if move.mirror else Move(False, -move.turns)
            copies.append(move_points(kind, undo, image if len(image) == count else _resample(image, count), pivot))
        spans[number] = np.mean(copies, axis=0)
    return replace(settled, spans=spans)


def _resample(line: Points, count: int) -> Points:
    """So many evenly spaced points from one end of a line to the other."""
    distances = distances_along(line)
    return np.asarray(np.interp(np.linspace(0, distances[-1], count), distances, line))


def _images_of(landmarks: Points, moved: Points) -> Ints:
    """For each landmark, the number of the one on which a move has laid it."""
    pairs = pairs_within(moved, landmarks, _SAME_PLACE)
    images = np.full(len(landmarks), _NO_IMAGE)
    images[pairs.points] = pairs.others
    return images
