"""Which tiles of a set can never be placed, and why.

This is arc consistency, on kinds of cell rather than on cells. Cells are of one *kind* if they have the same sides, and
the same ones of those are outer sides. A *pose* is a tile at one of its turns. Each kind starts with every pose, and a
pose is struck from it once one of its sides matches nothing that may still lie there. That is repeated until nothing
changes.

So the size of the grid costs little, and whatever is reported is certain. A tile that is not reported may still be
ruled out by a longer argument.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from tileart.geometry.arrays import Bools
from tileart.geometry.lattices import plane_of
from tileart.model.grid import Grid
from tileart.model.tiles import BLANK, TileSet

_MOST_PARTNERS_NAMED = 6
_NO_CELL = -1


@dataclass(eq=False)
class _CellKind:
    outer_sides: list[int]
    possible: Bools
    """For each pose, whether it may still lie in such a cell."""
    neighbours: dict[int, list[tuple["_CellKind", int]]] = field(default_factory=dict)
    """For each side that meets a cell, the kinds that lie there, each with its side that faces this one."""


class _Mismatch(NamedTuple):
    """A pose, and the side of it that nothing could match."""

    pose: int
    side: int


def describe_unplaceable(tileset: TileSet, grid: Grid) -> Iterator[str]:
    """A sentence for each tile that fits nowhere in the grid, or only along its open border."""
    poses = tileset.poses
    is_pinned = np.isin(poses.tiles, [pin.tile for pin in grid.pins])
    usable = (poses.weights > 0) | is_pinned
    kinds = _kinds_of_cell(grid, usable)
    if grid.border == "closed":
        is_blank = poses.blank
        for kind in kinds:
            kind.possible &= is_blank[:, kind.outer_sides].all(axis=1)
    last_mismatch = _strike_unmatched_poses(tileset, kinds)

    placeable = _tiles_that_fit(tileset, kinds)
    inner_kinds = [kind for kind in kinds if not kind.outer_sides]
    needs_no_warning = placeable
    if inner_kinds and grid.border == "open":
        needs_no_warning = _tiles_that_fit(tileset, inner_kinds)
    for number in np.unique(poses.tiles[usable]).tolist():
        if number in needs_no_warning:
            continue
        verdict = "can be placed only at the open border" if number in placeable else "can never be placed"
        reason = _reason(tileset, usable, number, last_mismatch.get(number))
        yield f"tile '{tileset.tiles[number].id}' {verdict}: {reason}"


def _kinds_of_cell(grid: Grid, usable: Bools) -> list[_CellKind]:
    """The kinds of the grid's cells, each with every usable pose."""
    lattice = grid.geometry
    sides = range(lattice.sides)
    outer_bits = lattice.outer_sides(grid.inside, grid.wraps).astype(np.int32)
    signatures = (outer_bits << lattice.sides) | lattice.real_sides()
    distinct = np.unique(signatures[grid.inside])
    kind_at = np.where(grid.inside, np.searchsorted(distinct, signatures), _NO_CELL).astype(np.int32)
    kinds = []
    for bits in (distinct >> lattice.sides).tolist():
        outer_sides = [side for side in sides if bits >> side & 1]
        kinds.append(_CellKind(outer_sides, usable.copy()))

    for side in sides:
        kind_beyond = lattice.beyond(kind_at, side, _NO_CELL, grid.wraps)
        facing_side = lattice.back[:, side].reshape(kind_at.shape)
        meets = grid.inside & (kind_beyond != _NO_CELL)
        occurs = np.zeros((len(kinds), len(kinds), lattice.sides), dtype=bool)
        occurs[kind_at[meets], kind_beyond[meets], facing_side[meets]] = True
        for here, beyond, facing in np.argwhere(occurs).tolist():
            kinds[here].neighbours.setdefault(side, []).append((kinds[beyond], facing))
    return kinds


def _strike_unmatched_poses(tileset: TileSet, kinds: list[_CellKind]) -> dict[int, _Mismatch]:
    """Strike poses from the kinds until all that are left match. Return where each tile last lost a pose."""
    poses = tileset.poses
    last_mismatch: dict[int, _Mismatch] = {}
    has_changed = True
    while has_changed:
        has_changed = False
        for kind in kinds:
            for side, neighbours in kind.neighbours.items():
                offered = np.concatenate([poses.facing[other.possible, facing] for other, facing in neighbours])
                unmatched = kind.possible & ~np.isin(poses.codes[:, side], offered)
                kind.possible &= ~unmatched
                for pose in np.flatnonzero(unmatched).tolist():
                    last_mismatch[int(poses.tiles[pose])] = _Mismatch(pose, side)
                    has_changed = True
    return last_mismatch


def _tiles_that_fit(tileset: TileSet, kinds: list[_CellKind]) -> set[int]:
    """The numbers of the tiles that have a pose left in any of these kinds."""
    is_possible = np.any([kind.possible for kind in kinds], axis=0)
    return set(tileset.poses.tiles[is_possible].tolist())


def _reason(tileset: TileSet, usable: Bools, number: int, mismatch: _Mismatch | None) -> str:
    """Why the tile with this number was struck."""
    first_pose = int(np.searchsorted(tileset.poses.tiles, number))
    unmatched_sides = [side for side in range(tileset.sides) if not _partners(tileset, usable, first_pose, side)]
    if unmatched_sides:
        return "nothing matches " + " or ".join(_describe_side(tileset, first_pose, side) for side in unmatched_sides)
    if mismatch is None:
        return f"every cell lies on the closed border, where its outer sides would have to be {BLANK}"

    partners = [f"'{tile_id}'" for tile_id in _partners(tileset, usable, *mismatch)]
    if len(partners) > _MOST_PARTNERS_NAMED:
        partners[_MOST_PARTNERS_NAMED:] = ["…"]
    return f"{_describe_side(tileset, *mismatch)} matches only {', '.join(partners)}, which cannot lie there"


def _partners(tileset: TileSet, usable: Bools, pose: int, side: int) -> list[str]:
    """The ids of the tiles that match this side of a pose, wherever it lies."""
    poses = tileset.poses
    facing_sides = np.unique(plane_of(tileset.lattice).back[:, side])
    matches = usable & (poses.facing[:, facing_sides] == poses.codes[pose, side]).any(axis=1)
    return [tileset.tiles[number].id for number in np.unique(poses.tiles[matches]).tolist()]


def _describe_side(tileset: TileSet, pose: int, side: int) -> str:
    """A side of a pose as the user knows it, on the tile before it is turned."""
    tile = tileset.tiles[tileset.poses.tiles[pose]]
    unturned_side = (side - int(tileset.poses.turns[pose])) % tileset.sides
    return f"its {tile.shape.side_names[unturned_side]} side ({', '.join(tile.edges[unturned_side])})"
