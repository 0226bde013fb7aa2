"""Between a path tileset and plain Wang ids, in which mazes are built whatever the tiles are called."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from tileart.generators.base import Request
from tileart.geometry.arrays import Bools, Cell, Ints
from tileart.model.grid import Grid
from tileart.model.situation import Situation
from tileart.model.tiles import Poses, TileSet
from tileart.model.tiling import Tiling, tiling_of_poses
from tileart.runtime.conditions import Condition, refused
from tileart.runtime.feedback import warn
from tileart.runtime.randomness import Rng
from tileart.solvers.graph import DEGREE
from tileart.tilesets.wang import MEETING_PATHS, every_path, use_paths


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
    weights = tileset.poses.weights
    if len(set(weights[weights > 0])) > 1 and len(set(wang_ids(tileset))) == len(weights):
        warn("a maze's algorithm decides how often each tile is used, so weights other than 0 have no effect")


def wang_ids(tileset: TileSet) -> Ints:
    """The Wang id of each pose."""
    ids: Ints = tileset.path_sides[tileset.poses.tiles, tileset.poses.turns]
    return ids


def degrees(tileset: TileSet) -> Ints:
    """For each Wang id that the set's shape can have, how many paths leave it."""
    return DEGREE[: 2**tileset.sides]


def as_wang(tileset: TileSet, only: Bools | None = None) -> Poses:
    """A tile for each Wang id, weighted as the set's poses with its edges are."""
    weights = np.bincount(wang_ids(tileset), tileset.poses.weights, minlength=2**tileset.sides).astype(np.int64)
    return replace(every_path(tileset.lattice).poses, weights=weights if only is None else weights * only)


def available(tileset: TileSet) -> Bools:
    """Which Wang ids the set can lay."""
    return as_wang(tileset).weights > 0


def pinned_poses(tileset: TileSet, grid: Grid) -> dict[Cell, Bools]:
    poses = tileset.poses
    return {p.cell: (poses.tiles == p.tile) & (p.turns is None or poses.turns == p.turns) for p in grid.pins}


def lay_tiles(request: Request, sides: Ints, inside: Bools, rng: Rng, pins: Mapping[Cell, Bools] = {}) -> Tiling:
    """For each cell, one of the set's tiles that has these sides."""
    tileset = request.tileset
    ids = wang_ids(tileset)
    usable = np.flatnonzero(tileset.poses.weights)
    pose_of = np.zeros(2**tileset.sides, dtype=np.int16)
    pose_of[ids[usable]] = usable
    poses = pose_of[sides]
    for wang_id in np.flatnonzero(np.bincount(ids[usable]) > 1):
        running, here = (tileset.poses.weights * (ids == wang_id)).cumsum(), sides == wang_id
        poses[here] = np.searchsorted(running, rng.words(int(here.sum())) * running[-1] >> 32, side="right")
    for cell, allowed in pins.items():
        poses[cell] = (allowed & (ids == sides[cell])).argmax()
    poses[~inside] = -1
    return tiling_of_poses(tileset, poses, request.grid.border, request.seed)


def has_dead_ends(tileset: TileSet) -> bool:
    return bool(available(tileset)[degrees(tileset) == 1].any())


def as_every_path(tileset: TileSet) -> str:
    """The name of the built-in set that can make any maze on this set's lattice."""
    return every_path(tileset.lattice).name
