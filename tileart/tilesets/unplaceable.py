"""Which tiles of a set can never be placed, and why.

Cells are grouped by which of their sides are outer ones, and a pose is struck from a group once a side of it matches
nothing that may lie there. So the size of the grid costs nothing, and whatever is reported is certain. A tile that is
not reported may still be ruled out by a longer argument.
"""

from collections.abc import Iterator

import numpy as np

from tileart.geometry.arrays import Bools
from tileart.geometry.lattices import plane_of
from tileart.model.grid import Grid
from tileart.model.tiles import BLANK, TileSet


def _neighbours(grid: Grid) -> dict[int, list[list[tuple[int, int]]]]:
    """For each kind of cell, as the bits of its outer sides, the kinds on each side and their sides that meet it."""
    lattice = grid.geometry
    kinds = np.where(grid.inside, lattice.outer_sides(grid.inside, grid.wraps).astype(np.int16), -1)
    found = {
        kind: [list[tuple[int, int]]() for _ in range(lattice.sides)] for kind in np.unique(kinds[grid.inside]).tolist()
    }
    for side in range(lattice.sides):
        other, back = lattice.beyond(kinds, side, -1, grid.wraps), lattice.back[:, side].reshape(kinds.shape)
        for key in np.unique(((kinds.astype(np.int32) * 128 + other) * 8 + back)[grid.inside & (other >= 0)]).tolist():
            found[key // 1024][side].append(divmod(key % 1024, 8))
    return found


def _survivors(tileset: TileSet, grid: Grid, usable: Bools) -> tuple[dict[int, Bools], dict[int, tuple[int, int]]]:
    """The poses left for each kind of cell, and for each tile the pose and side at which it last lost one."""
    poses, neighbours = tileset.poses, _neighbours(grid)
    blank, sides = poses.blank, range(tileset.sides)
    alive = {kind: usable.copy() for kind in neighbours}
    for kind in alive if grid.border == "closed" else ():
        alive[kind] &= blank[:, [side for side in sides if kind >> side & 1]].all(axis=1)
    faults: dict[int, tuple[int, int]] = {}
    changed = True
    while changed:
        changed = False
        for kind, side in ((kind, side) for kind in alive for side in sides if neighbours[kind][side]):
            offered = np.concatenate([poses.facing[alive[other], back] for other, back in neighbours[kind][side]])
            lost = alive[kind] & ~np.isin(poses.codes[:, side], offered)
            alive[kind] &= ~lost
            changed |= bool(lost.any())
            faults |= {int(poses.tiles[pose]): (pose, side) for pose in np.flatnonzero(lost).tolist()}
    return alive, faults


def _reason(tileset: TileSet, usable: Bools, number: int, fault: tuple[int, int] | None) -> str:
    poses = tileset.poses

    def partners(pose: int, side: int) -> list[str]:
        backs = np.unique(plane_of(tileset.lattice).back[:, side])
        fits = usable & (poses.facing[:, backs] == poses.codes[pose, side]).any(axis=1)
        return [f"'{tileset.tiles[other].id}'" for other in np.unique(poses.tiles[fits]).tolist()]

    def named(pose: int, side: int) -> str:
        own = (side - int(poses.turns[pose])) % tileset.sides
        return f"its {tileset.tiles[number].shape.side_names[own]} side ({', '.join(tileset.tiles[number].edges[own])})"

    first = int(np.searchsorted(poses.tiles, number))
    if unmatched := [named(first, side) for side in range(tileset.sides) if not partners(first, side)]:
        return f"nothing matches {' or '.join(unmatched)}"
    if fault is None:
        return f"every cell lies on the closed border, where its outer sides would have to be {BLANK}"
    ids = partners(*fault)
    return f"{named(*fault)} matches only {', '.join(ids[:6])}{', …' * (len(ids) > 6)}, which cannot lie there"


def unplaceable(tileset: TileSet, grid: Grid) -> Iterator[str]:
    """A sentence for each tile that fits nowhere in the grid, or only along its open border."""
    poses = tileset.poses
    usable = (poses.weights > 0) | np.isin(poses.tiles, [pin.tile for pin in grid.pins])
    alive, faults = _survivors(tileset, grid, usable)
    anywhere = set(poses.tiles[np.any([*alive.values()], axis=0)].tolist())
    within = set(poses.tiles[alive[0]].tolist()) if 0 in alive and grid.border == "open" else anywhere
    for number in np.unique(poses.tiles[usable]).tolist():
        if number not in within:
            verdict = "can be placed only at the open border" if number in anywhere else "can never be placed"
            yield f"tile '{tileset.tiles[number].id}' {verdict}: {_reason(tileset, usable, number, faults.get(number))}"
