"""What a symmetric layout asks of its grid and its tiles. Tiles are images of each other when their edges are."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from tileart.errors import ConfigError
from tileart.feedback import note
from tileart.grid import Bools, Cell, Grid, Ints, show_cell
from tileart.randomness import Rng
from tileart.solvers.fill.orbits import MOVES, Move, Orbits
from tileart.tiles import Edge, Poses, TileSet
from tileart.tiling import Symmetry

_SETTING = ("generator", "symmetry")
_MOST_RAGGED = 0.15
"""The share of a traced shape that may have to be added to make it symmetric."""


@dataclass(frozen=True, eq=False)
class Kinds:
    """A set's poses, with those that have the same edges counted as one."""

    poses: Poses
    edges: list[tuple[Edge, ...]]
    of_pose: Ints


def kinds_of(tileset: TileSet) -> Kinds:
    poses = tileset.poses
    laid = [tileset.tiles[tile].turned(turns) for tile, turns in zip(poses.tiles, poses.turns.tolist(), strict=True)]
    numbers = {edges: number for number, edges in enumerate(dict.fromkeys(laid))}
    of_pose = np.array([numbers[edges] for edges in laid])
    first, weights = np.unique(of_pose, return_index=True)[1], np.bincount(of_pose, poses.weights).astype(np.int64)
    return Kinds(
        Poses(poses.tiles[first], poses.turns[first], poses.codes[first], poses.edges, weights), [*numbers], of_pose
    )


def _images(kinds: Kinds, symmetry: Symmetry) -> Ints:
    numbers = {edges: number for number, edges in enumerate(kinds.edges)}
    return np.array([[numbers.get(move.edges(edges), -1) for edges in kinds.edges] for move in MOVES[symmetry]])


def orbits_of(kinds: Kinds, grid: Grid, symmetry: Symmetry) -> Orbits:
    moves = MOVES[symmetry]
    return Orbits(moves, np.array([move.cells(grid.rows, grid.columns) for move in moves]), _images(kinds, symmetry))


def needs_square(symmetry: Symmetry) -> bool:
    return any(move.turns % 2 for move in MOVES[symmetry])


def _lacking(kinds: Kinds, symmetry: Symmetry) -> list[list[int]]:
    """Each move and usable kind whose image is not usable."""
    usable = kinds.poses.weights > 0
    found: list[list[int]] = np.argwhere(usable & ~np.append(usable, False)[_images(kinds, symmetry)]).tolist()
    return found


def require_closed(tileset: TileSet, symmetry: Symmetry) -> None:
    kinds = kinds_of(tileset)
    for number, kind in _lacking(kinds, symmetry)[:1]:
        move, able = MOVES[symmetry][number], [other for other in MOVES if not _lacking(kinds, other)]
        edges = ", ".join(" ".join(edge) for edge in move.edges(kinds.edges[kind]))
        raise ConfigError(
            f"{tileset.name} cannot be laid with symmetry: {symmetry}, as no tile in use is tile "
            f"{tileset.tiles[kinds.poses.tiles[kind]].id} {'mirrored' if move.mirror else 'turned'}",
            f"Add a tile with the edges [{edges}]" + (f", or use symmetry: {' or '.join(able)}." if able else "."),
            setting=_SETTING,
        )


def with_images(grid: Grid, symmetry: Symmetry) -> Grid:
    """The grid with every image of its cells."""
    images = [grid.inside.ravel()[move.cells(grid.rows, grid.columns)] for move in MOVES[symmetry]]
    return replace(grid, inside=np.logical_or.reduce(images).reshape(grid.inside.shape))


def require_symmetric(grid: Grid, symmetry: Symmetry) -> None:
    if needs_square(symmetry) and grid.columns != grid.rows:
        cause = f"symmetry: {symmetry} needs a square grid, and this one is {grid.columns} × {grid.rows}"
        raise ConfigError(cause, "Make the columns and rows equal, or use half-turn or both.", setting=_SETTING)
    added = with_images(grid, symmetry).inside & ~grid.inside
    if added.sum() > _MOST_RAGGED * grid.inside.sum() * grid.traced:
        cell = show_cell(divmod(int(added.argmax()), grid.columns))
        cause = f"the mask does not have symmetry: {symmetry}; cell {cell} is outside it, but an image of it is inside"
        raise ConfigError(cause, "Use a centred, symmetric shape, or another symmetry.", setting=("grid", "mask"))
    if added.any():
        note(f"{added.sum():,} cells were added to the shape to make it symmetric")


def poses_for(tileset: TileSet, kinds: Kinds, laid: Ints, orbits: Orbits, pins: Mapping[Cell, Bools], rng: Rng) -> Ints:
    """For each cell a pose of the kind laid there, the same tile as at the cell's images wherever that can be."""
    flat, weights = laid.ravel(), tileset.poses.weights
    poses: Ints = np.full(flat.shape, -1, dtype=np.int32)
    for kind in np.unique(flat[flat >= 0]):
        members, here = np.flatnonzero(kinds.of_pose == kind), flat == kind
        running = weights[members].cumsum()
        drawn = np.searchsorted(running, rng.words(int(here.sum())) * running[-1] >> 32, side="right")
        poses[here] = members[drawn % len(members)]
    twins = np.array([_twins(tileset, kinds, *pair) for pair in zip(orbits.moves, orbits.poses, strict=True)])
    pinned = {cell: int((allowed & (kinds.of_pose == laid[cell])).argmax()) for cell, allowed in pins.items()}
    for (row, column), pose in pinned.items():
        cell = row * laid.shape[1] + column
        poses[orbits.leader[cell]] = twins[orbits.cells[:, cell].argmin(), pose]
    poses = replace(orbits, poses=twins).unfolded(poses).reshape(laid.shape)
    for place, pose in pinned.items():
        poses[place] = pose
    return poses


def _twins(tileset: TileSet, kinds: Kinds, move: Move, images: Ints) -> list[int]:
    """For each pose its image: the same tile if its edges allow, or else the one of the same rank among its kind."""
    poses, twins = tileset.poses, []
    usable = poses.weights > 0
    for pose, kind in enumerate(kinds.of_pose):
        fitting = kinds.of_pose == images[kind]
        own = np.flatnonzero(fitting & (poses.tiles == poses.tiles[pose]))
        turned = own[poses.turns[own] == move.side(int(poses.turns[pose]))]
        others = np.flatnonzero(fitting & usable if (fitting & usable).any() else fitting).tolist() or [-1]
        rank = int((usable & (kinds.of_pose == kind))[:pose].sum())
        twins.append(int((*turned, *own, others[rank % len(others)])[0]))
    return twins
