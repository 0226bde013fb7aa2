"""What a symmetric layout asks of its grid and its tiles. Tiles are images of each other when their edges are."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import get_args

import numpy as np

from tileart.geometry.arrays import Bools, Cell, Ints, show_cell
from tileart.geometry.lattices import LATTICES
from tileart.geometry.shapes import Move
from tileart.geometry.symmetry import Symmetry, can_repeat, cell_images, moves_of, own_moves_of
from tileart.model.grid import Grid
from tileart.model.tiles import Poses, Tile, TileSet
from tileart.runtime.conditions import clash
from tileart.runtime.feedback import note
from tileart.runtime.randomness import Rng
from tileart.solvers.fill.orbits import Orbits

_SETTING = "generator.symmetry"
_MOST_RAGGED = 0.15
"""The share of a traced shape that may have to be added to make it symmetric."""


@dataclass(frozen=True, eq=False)
class Kinds:
    """A set's poses, with those that have the same edges counted as one."""

    poses: Poses
    tiles: list[Tile]
    """For each, a nameless tile that lies so."""
    of_pose: Ints


def kinds_of(tileset: TileSet) -> Kinds:
    poses, bare = tileset.poses, [Tile("", tile.edges, links=tile.links) for tile in tileset.tiles]
    laid = [bare[tile].moved(Move(False, turns)) for tile, turns in zip(poses.tiles, poses.turns.tolist(), strict=True)]
    numbers = {tile: number for number, tile in enumerate(dict.fromkeys(laid))}
    of_pose = np.array([numbers[tile] for tile in laid])
    first, weights = np.unique(of_pose, return_index=True)[1], np.bincount(of_pose, poses.weights).astype(np.int64)
    return Kinds(replace(poses.only(first), weights=weights), [*numbers], of_pose)


def _own_moves(symmetry: Symmetry, lattice: str) -> list[Move]:
    return own_moves_of(moves_of(symmetry, LATTICES[lattice]), LATTICES[lattice])


def _images(kinds: Kinds, symmetry: Symmetry, lattice: str) -> Ints:
    numbers = {tile: number for number, tile in enumerate(kinds.tiles)}
    return np.array(
        [[numbers.get(tile.moved(move), -1) for tile in kinds.tiles] for move in _own_moves(symmetry, lattice)]
    )


def _cell_images(grid: Grid, symmetry: Symmetry) -> Ints:
    return cell_images(grid.geometry, grid.inside, grid.wraps, moves_of(symmetry, grid.geometry.kind))


def orbits_of(kinds: Kinds, grid: Grid, symmetry: Symmetry) -> Orbits:
    cells = _cell_images(grid, symmetry)
    cells = np.where(cells >= 0, cells, np.arange(grid.inside.size))
    return Orbits(grid.geometry, moves_of(symmetry, grid.geometry.kind), cells, _images(kinds, symmetry, grid.lattice))


def needs_square(symmetry: Symmetry) -> bool:
    return symmetry in ("quarter-turn", "all")


def _lacking(kinds: Kinds, symmetry: Symmetry, lattice: str) -> list[list[int]]:
    """Each move and usable kind whose image is not usable."""
    usable = kinds.poses.weights > 0
    found: list[list[int]] = np.argwhere(usable & ~np.append(usable, False)[_images(kinds, symmetry, lattice)]).tolist()
    return found


def symmetries_of(lattice: str) -> list[Symmetry]:
    """The symmetries that the lattice has."""
    return [name for name in get_args(Symmetry) if moves_of(name, LATTICES[lattice])]


def require_closed(tileset: TileSet, symmetry: Symmetry) -> None:
    """Refuse a set that lacks an image of one of its tiles."""
    kinds = kinds_of(tileset)
    lattice = tileset.lattice
    lacking = _lacking(kinds, symmetry, lattice)
    if not lacking:
        return
    move_number, kind = lacking[0]
    move = _own_moves(symmetry, lattice)[move_number]
    tile = tileset.tiles[kinds.poses.tiles[kind]]
    edges = ", ".join(" ".join(edge) for edge in move.edges(kinds.tiles[kind].edges))
    able = [name for name in symmetries_of(lattice) if not _lacking(kinds, name, lattice)]
    or_another = f", or use symmetry: {' or '.join(able)}" if able else ""
    raise clash(
        _SETTING,
        beside="tileset.name",
        because=f"no tile in use of {tileset.name} is tile {tile.id} {'mirrored' if move.mirror else 'turned'}",
        remedy=f"Add a tile with the edges [{edges}]{or_another}.",
    )


def with_images(grid: Grid, symmetry: Symmetry) -> Grid:
    """The grid with every image of its cells."""
    images = np.append(grid.inside, False)[_cell_images(grid, symmetry)]
    return replace(grid, inside=np.reshape(images.any(axis=0), grid.inside.shape))


def require_symmetric(grid: Grid, symmetry: Symmetry) -> None:
    """Refuse a grid that is not its own image. A traced shape need only be nearly so."""
    lattice = LATTICES[grid.lattice]
    if grid.wraps and grid.inside.all() and not can_repeat(symmetry, lattice):
        able = [name for name in symmetries_of(grid.lattice) if can_repeat(name, lattice)]
        because = f"a grid with border: wrap repeats as a rectangle, which cannot have symmetry: {symmetry}"
        remedy = f"Use {' or '.join(able)}, or add `mask: hexagon` to the grid."
        raise clash(_SETTING, beside="grid.border", because=because, remedy=remedy)
    if needs_square(symmetry) and lattice.is_rectangular and grid.columns != grid.rows:
        because = f"symmetry: {symmetry} needs a square grid, and this one is {grid.columns} × {grid.rows}"
        remedy = "Make the columns and rows equal, or use half-turn or both."
        raise clash(_SETTING, beside="grid.rows", because=because, remedy=remedy)
    if lattice.is_rectangular and grid.inside.all():
        return  # a whole block of squares is its own image, however large
    changed = _cells_to_change(grid, symmetry)
    most_changed = _MOST_RAGGED * grid.inside.sum() if grid.traced else 0
    if changed.sum() > most_changed:
        cell = show_cell(divmod(int(changed.argmax()), grid.columns))
        because = f"the mask does not have symmetry: {symmetry}; cell {cell} and an image of it are not both inside"
        remedy = "Use a centred, symmetric shape such as `mask: hexagon`, or another symmetry."
        raise clash("grid.mask", beside=_SETTING, because=because, remedy=remedy)


def note_added_cells(grid: Grid, symmetry: Symmetry) -> None:
    """Say so if a traced shape has to grow."""
    count = _cells_to_change(grid, symmetry).sum() if grid.traced else 0
    if count:
        note(f"{count:,} cells were added to the shape to make it symmetric")


def _cells_to_change(grid: Grid, symmetry: Symmetry) -> Bools:
    """The images of the shape's cells that lie outside it, and its cells that have an image off the grid."""
    return with_images(grid, symmetry).inside ^ grid.inside


def poses_for(tileset: TileSet, kinds: Kinds, laid: Ints, orbits: Orbits, pins: Mapping[Cell, Bools], rng: Rng) -> Ints:
    """For each cell a pose of the kind laid there, the same tile as at the cell's images wherever that can be."""
    flat, weights = laid.ravel(), tileset.poses.weights
    poses: Ints = np.full(flat.shape, -1, dtype=np.int32)
    for kind in np.unique(flat[flat >= 0]):
        members, here = np.flatnonzero(kinds.of_pose == kind), flat == kind
        running = weights[members].cumsum()
        drawn = np.searchsorted(running, rng.words(int(here.sum())) * running[-1] >> 32, side="right")
        poses[here] = members[drawn % len(members)]
    twins = np.array(
        [
            _twins(tileset, kinds, *pair)
            for pair in zip(own_moves_of(orbits.moves, orbits.lattice.kind), orbits.poses, strict=True)
        ]
    )
    pinned = {cell: int((allowed & (kinds.of_pose == laid[cell])).argmax()) for cell, allowed in pins.items()}
    for (row, column), pose in pinned.items():
        cell = row * laid.shape[1] + column
        poses[orbits.leader[cell]] = twins[orbits.own(int(orbits.cells[:, cell].argmin()), cell), pose]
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
        turned = own[poses.turns[own] == move.side(int(poses.turns[pose]), tileset.sides)]
        others = np.flatnonzero(fitting & usable if (fitting & usable).any() else fitting).tolist() or [-1]
        rank = int((usable & (kinds.of_pose == kind))[:pose].sum())
        twins.append(int((*turned, *own, others[rank % len(others)])[0]))
    return twins
