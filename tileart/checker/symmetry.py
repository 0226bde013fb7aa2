"""Checking a symmetry.

Each edge of each tile is marked on the plane by two *markers*, just within the tile and one near either end. A marker
carries the edge's labels as they read from its end. The layout is symmetric if mirroring or turning the plane lays
every marker on one that carries the same.
"""

import numpy as np

from tileart.checker.meetings import as_keys
from tileart.geometry.arrays import Ints, Points
from tileart.geometry.symmetry import Symmetry
from tileart.model.tiling import Tiling
from tileart.runtime.errors import CheckFailed

_SEAM_NUDGE = 0.0123
"""It keeps markers off the lines along which the plane is cut into repeats."""
_FEWEST_CELLS_TRIED = 4


def check_symmetry(tiling: Tiling, symmetry: Symmetry) -> None:
    """Raise `CheckFailed` unless the tiling's edges have this symmetry."""
    markers, readings = _mark_edges(tiling)
    is_endless = tiling.border == "wrap" and np.array_equal(tiling.inside, tiling.geometry.present)

    def sorted_markers(points: Points) -> list[list[int]]:
        if is_endless:
            period = tiling.geometry.period
            points = (points.real + _SEAM_NUDGE) % period.real + 1j * ((points.imag + _SEAM_NUDGE) % period.imag)
        keys = as_keys(points)
        order = np.argsort(keys)
        return [keys[order].tolist(), readings[order].tolist()]

    unmoved = sorted_markers(markers)
    middle = complex(markers.mean())
    pivots = [middle]
    if is_endless:
        pivots += [*_points_near(tiling, middle), tiling.geometry.period / 2]
    for pivot in pivots:
        images = _images(markers - pivot, symmetry, tiling.geometry.kind.turns)
        if all(sorted_markers(image + pivot) == unmoved for image in images):
            return
    raise CheckFailed(f"the layout does not have symmetry: {symmetry}")


def _mark_edges(tiling: Tiling) -> tuple[Points, Ints]:
    """Where the markers lie, and a number for what each carries."""
    tiles = tiling.tileset.tiles
    rows, columns = np.nonzero(tiling.inside)
    edges = {edge for tile in tiles for edge in tile.edges}
    numbers = {reading: number for number, reading in enumerate(edges | {edge[::-1] for edge in edges})}
    by_tile = np.array([[(numbers[edge], numbers[edge[::-1]]) for edge in tile.edges] for tile in tiles])
    sides = tiling.tileset.sides
    unturned_sides = (np.arange(sides) - tiling.turns[rows, columns, None]) % sides
    readings = by_tile[tiling.tiles[rows, columns, None], unturned_sides]
    if tiling.uncrossed is not None:
        is_uncrossed = tiling.uncrossed[rows, columns, None] >> np.arange(sides) & 1
        readings = 2 * readings + is_uncrossed[:, :, None]

    starts = tiling.geometry.corners_of(rows, columns)
    ends = np.roll(starts, -1, axis=1)
    centres = tiling.geometry.centres_of(rows, columns)[:, None]
    markers = np.stack([2 * starts + ends + centres, starts + 2 * ends + centres], axis=2) / 4
    exists = starts != ends
    return markers[exists].ravel(), readings[exists].ravel()


def _points_near(tiling: Tiling, middle: complex) -> Points:
    """The centres, corners and middles of sides round a grid's middle. A ragged repeat may turn about any of them."""
    lattice = tiling.geometry
    repeat_rows, repeat_columns = lattice.kind.wrap_step or (1, 1)
    cell_count = max(_FEWEST_CELLS_TRIED, 3 * repeat_rows * repeat_columns)
    nearest = np.argsort(np.abs(lattice.centres - middle).ravel())[:cell_count]
    cells = np.divmod(nearest, lattice.columns)
    corners = lattice.corners_of(*cells)
    side_middles = (corners + np.roll(corners, -1, axis=1)) / 2
    return np.concatenate([lattice.centres[cells], corners.ravel(), side_middles.ravel()])


def _images(markers: Points, symmetry: Symmetry, most_turns: int) -> list[Points]:
    """Where the markers go under each of the mirrors and turns from which the rest follow."""

    def turn_by_one_in(parts: int) -> Points:
        return np.asarray(markers * np.exp(2j * np.pi / parts))

    images = {
        "left-right": [-markers.conj()],
        "top-bottom": [markers.conj()],
        "both": [-markers.conj(), markers.conj()],
        "half-turn": [-markers],
        "third-turn": [turn_by_one_in(3)],
        "quarter-turn": [turn_by_one_in(4)],
        "sixth-turn": [turn_by_one_in(6)],
        "all": [turn_by_one_in(most_turns), -markers.conj()],
    }
    return images[symmetry]
