"""Half-drop and brick repeats: a wrapped grid of two copies, the second shifted by half."""

import numpy as np

from tileart.generators.base import Request
from tileart.generators.path_tiles import pinned_poses
from tileart.geometry.shapes import STILL
from tileart.geometry.symmetry import own_moves_of
from tileart.model.arrangements import Drop
from tileart.model.grid import Grid
from tileart.model.tiling import Tiling, tiling_of_poses
from tileart.runtime.conditions import clash
from tileart.runtime.errors import about
from tileart.runtime.randomness import Rng
from tileart.solvers.fill.orbits import Orbits
from tileart.solvers.fill.problem import fill_problem
from tileart.solvers.fill.symmetric import fill_symmetric, symmetric_domains


def require_whole_halves(grid: Grid, drop: Drop) -> None:
    """Refuse a grid that cannot be shifted by half of itself."""
    down, across = grid.geometry.kind.wrap_step or (1, 1)
    if grid.rows % (2 * down) or grid.columns % (2 * across):
        side, step = ("rows", 2 * down) if drop == "half" else ("columns", 2 * across)
        because = f"this repeat needs {side} that are a multiple of {step}"
        raise clash(f"grid.{side}", beside="product.repeat.drop", because=because, remedy="Change them.")
    if not grid.inside.all():
        because = "this repeat needs a whole grid"
        raise clash("grid.mask", beside="product.repeat.drop", because=because, remedy="Remove one of the two.")


def fill_with_drop(request: Request) -> Tiling:
    """A random fill whose second half is the first, shifted."""
    grid = request.grid
    poses = request.tileset.poses
    numbers = np.arange(grid.inside.size).reshape(grid.inside.shape)
    shifted = np.roll(numbers, (grid.rows // 2, grid.columns // 2), axis=(0, 1))
    # The shift is a symmetry that moves cells, and leaves the poses in them as they are.
    moves = STILL, STILL
    unmoved_poses = np.tile(np.arange(len(poses)), (len(own_moves_of(moves, grid.geometry.kind)), 1))
    orbits = Orbits(grid.geometry, moves, np.stack([numbers.ravel(), shifted.ravel()]), unmoved_poses)
    with about("grid"):
        domains = symmetric_domains(grid, orbits, poses.weights > 0, pinned_poses(request.tileset, grid))
        laid = fill_symmetric(fill_problem(grid, poses, domains), orbits, Rng(request.seed), request.deadline)
    return tiling_of_poses(request.tileset, laid, grid.border, request.seed)
