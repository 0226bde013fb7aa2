"""Which tiles of a set can never be placed, and why.

Cells are grouped by which of their sides are outer ones, and a pose is struck from a group once a side of it matches
nothing that may lie there. So the size of the grid costs nothing, and whatever is reported is certain. A tile that is
not reported may still be ruled out by a longer argument.
"""

from collections.abc import Iterator

import numpy as np

from tileart.grid import SIDE_NAMES, SIDES, Bools, Grid, beyond, opposite
from tileart.tiles import BLANK, TileSet


def _neighbours(grid: Grid) -> dict[int, list[list[int]]]:
    """For each kind of cell, as the sum of its outer sides, the kinds that lie on each side of it."""
    wrap = grid.border == "wrap"
    outer = sum((~beyond(grid.inside, side, False, wrap)).astype(np.int16) << side for side in SIDES)
    kinds = np.where(grid.inside, outer, -1)
    found: dict[int, list[list[int]]] = {kind: [[] for _ in SIDES] for kind in np.unique(kinds[grid.inside]).tolist()}
    for side in SIDES:
        other = beyond(kinds, side, -1, wrap)
        for pair in np.unique((kinds * 16 + other)[grid.inside & (other >= 0)]).tolist():
            found[pair // 16][side].append(pair % 16)
    return found


def _survivors(tileset: TileSet, grid: Grid, usable: Bools) -> tuple[dict[int, Bools], dict[int, tuple[int, int]]]:
    """The poses left for each kind of cell, and for each tile the pose and side at which it last lost one."""
    poses, neighbours = tileset.poses, _neighbours(grid)
    blank = np.array([set(edge) == {BLANK} for edge in poses.edges])[poses.codes]
    alive = {kind: usable.copy() for kind in neighbours}
    for kind in alive if grid.border == "closed" else ():
        alive[kind] &= blank[:, [side for side in SIDES if kind >> side & 1]].all(axis=1)
    faults: dict[int, tuple[int, int]] = {}
    changed = True
    while changed:
        changed = False
        for kind, side in ((kind, side) for kind in alive for side in SIDES if neighbours[kind][side]):
            beside = np.any([alive[other] for other in neighbours[kind][side]], axis=0)
            lost = alive[kind] & ~np.isin(poses.codes[:, side], poses.codes[beside, opposite(side)])
            alive[kind] &= ~lost
            changed |= bool(lost.any())
            faults |= {int(poses.tiles[pose]): (pose, side) for pose in np.flatnonzero(lost).tolist()}
    return alive, faults


def _reason(tileset: TileSet, usable: Bools, number: int, fault: tuple[int, int] | None) -> str:
    poses = tileset.poses

    def partners(pose: int, side: int) -> list[str]:
        fits = usable & (poses.codes[:, opposite(side)] == poses.codes[pose, side])
        return [f"'{tileset.tiles[other].id}'" for other in np.unique(poses.tiles[fits]).tolist()]

    def named(pose: int, side: int) -> str:
        own = (side - int(poses.turns[pose])) % 4
        return f"its {SIDE_NAMES[own]} side ({', '.join(tileset.tiles[number].edges[own])})"

    first = int(np.searchsorted(poses.tiles, number))
    if unmatched := [named(first, side) for side in SIDES if not partners(first, side)]:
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
