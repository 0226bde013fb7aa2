"""The numbers of cords that a grid and its symmetry rule out, whatever the breaks."""

import numpy as np

from tileart.generators.knot.breaks import Design, SymmetricPlait
from tileart.generators.knot.search import count_cords
from tileart.geometry.symmetry import moves_of


def conceivable_counts(plain: SymmetricPlait) -> range:
    """The counts that no simple argument rules out. The lower ones can nearly always be had."""
    # Rings that are each linked to the next, one to a cell, are the most cords that hold together.
    most = int(plain.grid.inside.sum())
    fewest = max(fewest_cords(plain), 1)
    if not _keeps_parity(plain):
        return range(fewest, most + 1)
    is_wrong_parity = (fewest - count_cords(Design(plain))) % 2
    return range(fewest + is_wrong_parity, most + 1, 2)


def fewest_cords(plain: SymmetricPlait) -> int:
    """The fewest cords that the plait's mirrors allow.

    A cord that cuts a mirror squarely is its own image, and so does that just twice. We count where some cord must.
    """
    if not plain.symmetry:
        return 0
    plait = plain.plait
    fewest = 0
    for move, images in zip(moves_of(plain.symmetry, plain.grid.geometry.kind), plain.images, strict=True):
        if move.mirror:
            arcs_across = np.count_nonzero(images == plait.following)
            walls_across = np.count_nonzero((images == np.arange(len(plait))) & (plait.twins < 0))
            fewest = max(fewest, int(arcs_across + walls_across) // 2)
    return fewest


def _keeps_parity(plain: SymmetricPlait) -> bool:
    """Whether the count is always odd or always even, as it is with a half turn about the middle of an eye.

    Cords that the turn swaps come in pairs. Each of the others winds an odd number of times round the middle, and
    whether all their windings add up to an odd number depends only on whether that eye is a cell or a vertex.
    """
    if not plain.symmetry or plain.grid.wraps:
        return False
    kind = plain.grid.geometry.kind
    for move, images in zip(moves_of(plain.symmetry, kind), plain.images, strict=True):
        if not move.mirror and 2 * move.turns == kind.turns:
            turns_about_a_door = (images == plain.plait.twins).any()
            return not turns_about_a_door
    return False
