"""Checking a symmetry: each edge is pinned to the plane, where it must land on its like when flipped or turned."""

import numpy as np

from tileart.checker.meetings import as_keys
from tileart.geometry.symmetry import Symmetry
from tileart.model.tiling import Tiling
from tileart.runtime.errors import CheckFailed


def check_symmetry(tiling: Tiling, symmetry: Symmetry) -> None:
    """Raise `CheckFailed` unless the tiling's edges have this symmetry."""
    tiles, (rows, columns) = tiling.tileset.tiles, np.nonzero(tiling.inside)
    readings = sorted({way for tile in tiles for edge in tile.edges for way in (edge, edge[::-1])})
    number = {edge: place for place, edge in enumerate(readings)}
    # Each edge is pinned as its two readings, one near either end, so that a mirror swaps them.
    table = np.array([[(number[edge], number[edge[::-1]]) for edge in tile.edges] for tile in tiles])
    own_sides = (np.arange(table.shape[1]) - tiling.turns[rows, columns, None]) % table.shape[1]
    labels = table[tiling.tiles[rows, columns, None], own_sides].ravel()
    starts = tiling.geometry.corners_of(rows, columns)
    ends, centres = np.roll(starts, -1, axis=1), starts.mean(axis=1, keepdims=True)
    pins = np.stack([2 * starts + ends + centres, starts + 2 * ends + centres], axis=2).ravel() / 4
    is_endless = tiling.border == "wrap" and bool(tiling.inside.all())
    period = tiling.geometry.period
    middle = starts.mean()
    # A block of hexagons or triangles has ragged sides, so the centre of its repeat is only near its middle.
    nearest = np.argsort(np.abs(centres - middle).ravel())[:4]
    pivots = [middle, *centres[nearest].ravel(), *starts[nearest].ravel()] if is_endless else [middle]

    def seen(points: np.ndarray) -> list[list[int]]:
        if is_endless:
            # The nudge keeps pins off the lines along which the plane is cut into repeats.
            points = (points.real + 0.0123) % period.real + 1j * ((points.imag + 0.0123) % period.imag)
        order = np.argsort(keys := as_keys(points))
        return [keys[order].tolist(), labels[order].tolist()]

    def holds_about(pivot: complex) -> bool:
        return all(
            seen(image + pivot) == seen(pins) for image in _images(pins - pivot, symmetry, tiling.geometry.turns)
        )

    if not any(map(holds_about, pivots)):
        raise CheckFailed(f"the layout does not have symmetry: {symmetry}")


def _images(pins: np.ndarray, symmetry: Symmetry, most_turns: int) -> list[np.ndarray]:
    """Where the pins go under each of the mirrors and turns from which the rest follow."""

    def turned(parts: int) -> np.ndarray:
        return np.asarray(pins * np.exp(2j * np.pi / parts))

    images = {
        "left-right": [-pins.conj()],
        "top-bottom": [pins.conj()],
        "both": [-pins.conj(), pins.conj()],
        "half-turn": [-pins],
        "third-turn": [turned(3)],
        "quarter-turn": [turned(4)],
        "sixth-turn": [turned(6)],
        "all": [turned(most_turns), -pins.conj()],
    }
    return images[symmetry]
