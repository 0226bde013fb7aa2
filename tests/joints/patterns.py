"""Judges repeats and symmetric patterns from their pixels."""

import json

import numpy as np
from scipy import ndimage

_UNLIKE = 48
"""By how much of 255 two colours differ, to count as different."""
_TURNS = {"half-turn": 180, "third-turn": 120, "quarter-turn": 90, "sixth-turn": 60}
_MIRRORS = {"left-right": [1], "top-bottom": [0], "both": [0, 1], "all": [0, 1]}
"""The axes of the pixels that each symmetry reverses."""


def _steps(first, second):
    return np.abs(first - second).max(axis=-1)


def join_faults(pixels):
    """Whether the picture jumps more across its join than across its middle, which is a like line between cells."""
    faults = []
    for name, lines in (("top and bottom", pixels), ("left and right", pixels.swapaxes(0, 1))):
        jumps = (_steps(lines, np.roll(lines, 1, axis=0)) > _UNLIKE).mean(axis=1)
        middle = len(lines) // 2
        if jumps[0] > 2 * jumps[middle - 1 : middle + 2].max() + 0.05:
            faults.append(f"the {name} differ along {jumps[0]:.0%} of their join")
    return faults


def rolled_layout(text, rows, columns):
    """A layout file of the same repeat, starting so many cells further on."""
    data = json.loads(text)
    layout = data["layouts"][0]
    layout.pop("symmetry", None)
    for key in layout.keys() & {"tiles", "turns", "spans", "uncrossed"}:
        layout[key] = np.roll(np.array(layout[key], dtype=object), (-rows, -columns), axis=(0, 1)).tolist()
    return json.dumps(data)


def _edges(pixels, step):
    return np.maximum(*(_steps(pixels, np.roll(pixels, 2, axis)) for axis in (0, 1))) > step


def moved_join_faults(pixels, from_the_middle, down=0.5, across=0.5):
    """Compares a repeat with the same one begun in its middle: an edge that only one has belongs to its join.

    `down` and `across` are the shares of the way at which the second begins. Colours may be dealt out differently in
    the two, so only the edges between them are compared, and only within a cell or so of the join.
    """
    height, width, _ = pixels.shape
    other = np.roll(from_the_middle, (int(down * height), int(across * width)), axis=(0, 1))
    is_near_the_join = np.ones((height, width), dtype=bool)
    is_near_the_join[height // 12 : -height // 12, width // 12 : -width // 12] = False
    explained = ndimage.maximum_filter(_edges(other, _UNLIKE // 4), 7, mode="wrap")
    extra = (_edges(pixels, _UNLIKE) & ~explained & is_near_the_join).sum()
    return [f"{extra} pixels are on edges that move with the join"] if extra > 20 else []


def has_mirror(symmetry):
    return symmetry in _MIRRORS


def unlike_once_shifted(picture, image):
    """Where two pictures differ, once one is shifted to match the other best."""
    first, second = (np.fft.rfft2(np.abs(one).sum(axis=2)) for one in (picture, image))
    match = np.fft.irfft2(first * second.conj(), picture.shape[:2])
    image = np.roll(image, np.unravel_index(match.argmax(), match.shape), axis=(0, 1))
    # A shift by whole pixels leaves up to one between them.
    lowest, highest = (find(image, (3, 3, 1)) for find in (ndimage.minimum_filter, ndimage.maximum_filter))
    return ((picture < lowest - _UNLIKE) | (picture > highest + _UNLIKE)).any(axis=2)


def _near_an_axis(side, symmetry, reach):
    """The pixels of a square picture that are within `reach` of its centre, or of a line that may be a mirror."""
    places = np.add.outer(1j * np.arange(side), np.arange(side)) - (side - 1) / 2 * (1 + 1j)
    degrees = {"left-right": [90], "top-bottom": [0], "both": [0, 90], "all": [0, 30, 45, 60, 90, 120, 135, 150]}
    distances = [np.abs((places / np.exp(1j * np.radians(angle))).imag) for angle in degrees.get(symmetry, ())]
    return np.min([np.abs(places), *distances], axis=0) < reach


def symmetry_faults(pixels, symmetry, excused=0):
    """Whether a square picture changes under a mirror or turn that should leave it as it is. Its top left is paper.

    Cells on a mirror or at the centre are left out if `excused` gives their width, as a share of the picture's.
    """
    # Turning a picture blurs its fine lines, so both are blurred a little first.
    ink = ndimage.gaussian_filter((pixels - pixels[0, 0]).astype(np.float32), (0.8, 0.8, 0))
    images = {f"mirrored along axis {axis}": np.flip(ink, axis) for axis in _MIRRORS.get(symmetry, ())}
    if symmetry in _TURNS:
        images["turned"] = ndimage.rotate(ink, _TURNS[symmetry], reshape=False, order=1)
    assert images, f"say what {symmetry} means"
    judged = ~_near_an_axis(len(ink), symmetry, 0.75 * excused * len(ink))
    inked = (np.abs(ink).max(axis=2) > _UNLIKE).sum()
    shares = {move: (unlike_once_shifted(ink, image) & judged).sum() / inked for move, image in images.items()}
    return [f"{share:.1%} of the ink differs when {move}" for move, share in shares.items() if share > 0.004]
