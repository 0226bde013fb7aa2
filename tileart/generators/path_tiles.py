"""Between a tileset of paths and plain Wang ids, in which mazes are built whatever the tiles are called.

A *Wang id* is the set of sides that a tile's paths leave by, as bits. A *pose* is a tile that lies some way round.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from tileart.generators.base import Request
from tileart.geometry.arrays import Bools, Cell, Ints
from tileart.model.grid import Grid
from tileart.model.situation import Situation
from tileart.model.tiles import Poses, TileSet
from tileart.model.tiling import Tiling, tiling_of_poses
from tileart.runtime.conditions import Condition, clash, refused
from tileart.runtime.feedback import warn
from tileart.runtime.randomness import Rng
from tileart.solvers.bridges import PATHS_OF_A_FORK
from tileart.solvers.graph import DEGREE
from tileart.tilesets.wang import MEETING_PATHS, every_path, name_of_every_path, use_paths


def needs_paths(setting: str, subject: str) -> Condition[[Any, Situation]]:
    """The condition that refuses this setting on tiles with no paths. `subject` is what needs them, in words."""
    return refused(
        setting,
        beside="tileset.name",
        when=lambda options, situation: not situation.tiles.has_meeting_paths,
        because=f"{subject} needs {MEETING_PATHS}",
        remedy=lambda options, situation: use_paths(situation.lattice),
    )


def warn_of_weights(tileset: TileSet) -> None:
    """Warn of weights that differ, if no two poses have the same paths, so that there is never a choice to weigh."""
    weights = tileset.poses.weights
    if len(set(weights[weights > 0].tolist())) > 1 and len(set(wang_ids(tileset).tolist())) == len(weights):
        warn("a maze's algorithm decides how often each tile is used, so weights other than 0 have no effect")


def wang_ids(tileset: TileSet) -> Ints:
    """The Wang id of each pose."""
    return np.asarray(tileset.path_sides[tileset.poses.tiles, tileset.poses.turns])


def degrees(tileset: TileSet) -> Ints:
    """For each Wang id that the set's shape can have, how many paths leave it."""
    return DEGREE[: 2**tileset.sides]


def _wang_weights(tileset: TileSet) -> Ints:
    """For each Wang id, the weight of all the set's poses that have it."""
    return np.bincount(wang_ids(tileset), tileset.poses.weights, minlength=2**tileset.sides).astype(np.int64)


def as_wang(tileset: TileSet, only: Bools) -> Poses:
    """A pose for each Wang id, weighted as the set's poses with its edges are. Those not in `only` weigh nothing."""
    weights = np.where(only, _wang_weights(tileset), 0).astype(np.int64)
    return replace(every_path(tileset.lattice).poses, weights=weights)


def available(tileset: TileSet) -> Bools:
    """Which Wang ids the set can lay."""
    return _wang_weights(tileset) > 0


def has_dead_ends(tileset: TileSet) -> bool:
    """Whether the set can lay a tile that has just one path."""
    return bool(available(tileset)[degrees(tileset) == 1].any())


def has_every_tile_up_to_a_fork(tileset: TileSet) -> bool:
    """Whether the set has every dead end, straight, bend and fork of three ways."""
    paths = degrees(tileset)
    return bool(available(tileset)[(paths > 0) & (paths <= PATHS_OF_A_FORK)].all())


def as_every_path(tileset: TileSet) -> str:
    """The name of the built-in set that can make any maze on this set's lattice."""
    return name_of_every_path(tileset.lattice)


def require_every_path(tileset: TileSet, subject: str) -> None:
    """Refuse a set that cannot lay every Wang id. `subject` is what needs them, in words."""
    if not available(tileset).all():
        because = f"{subject} needs a tile for every way that paths can leave a cell"
        remedy = f"Use {as_every_path(tileset)}, or method: random."
        raise clash("generator.method", beside="tileset.name", because=because, remedy=remedy)


def pinned_poses(tileset: TileSet, grid: Grid) -> dict[Cell, Bools]:
    """For each pinned cell, which of the set's poses it may take."""
    poses = tileset.poses
    allowed = {}
    for pin in grid.pins:
        allowed[pin.cell] = poses.tiles == pin.tile
        if pin.turns is not None:
            allowed[pin.cell] &= poses.turns == pin.turns
    return allowed


def pinned_wang_ids(tileset: TileSet, grid: Grid) -> dict[Cell, Bools]:
    """For each pinned cell, which Wang ids it may take."""
    every_id = np.arange(2**tileset.sides)
    return {cell: np.isin(every_id, wang_ids(tileset)[poses]) for cell, poses in pinned_poses(tileset, grid).items()}


def pick_by_weight(weights: Ints, count: int, rng: Rng) -> Ints:
    """So many places in `weights`, each picked in proportion to its weight."""
    running = weights.cumsum()
    return np.asarray(np.searchsorted(running, rng.many_below(count, running[-1]), side="right"))


def lay_tiles(request: Request, sides: Ints, rng: Rng) -> Tiling:
    """For each cell of the grid, one of the set's tiles that has these sides. A pinned cell gets its own."""
    tileset = request.tileset
    weights = tileset.poses.weights
    ids = wang_ids(tileset)
    usable = np.flatnonzero(weights)
    pose_of_id = np.zeros(2**tileset.sides, dtype=np.int16)
    pose_of_id[ids[usable]] = usable
    poses = pose_of_id[sides]
    for shared_id in np.flatnonzero(np.bincount(ids[usable]) > 1):
        cells = sides == shared_id
        poses[cells] = pick_by_weight(weights * (ids == shared_id), int(cells.sum()), rng)
    for cell, allowed in pinned_poses(tileset, request.grid).items():
        poses[cell] = (allowed & (ids == sides[cell])).argmax()
    poses[~request.grid.inside] = -1
    return tiling_of_poses(tileset, poses, request.grid.border, request.seed)
