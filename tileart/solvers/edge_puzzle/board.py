"""A puzzle as the arrays that the searches work on."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from tileart.geometry.arrays import Bools, Cell, Ints, show_cell
from tileart.model.challenges import require_two_labels, spokes
from tileart.model.grid import Grid
from tileart.model.tiles import Poses, TileSet
from tileart.model.tiling import Challenge
from tileart.runtime.errors import ConfigError, Impossible, about
from tileart.solvers.fill.problem import fill_problem

MOST_CELLS = 2500


@dataclass(frozen=True, eq=False)
class PuzzleBoard:
    """An edge puzzle, ready to be searched.

    Cells are numbered in reading order, without those outside the shape. A solution is a pose for each.
    """

    tileset: TileSet
    grid: Grid
    challenges: tuple[Challenge, ...]
    poses: Poses
    """Turns of a tile that show the same edges are one pose."""
    pose_of: Ints
    """For each tile and number of turns, its place in `poses`."""
    stock: Ints
    """How many there are of each tile."""
    neighbours: Ints
    """For each cell and side, the cell there, or -1."""
    back: Ints
    """For each cell and side, the neighbour's side that faces it."""
    allowed: Bools
    """For each cell, the poses that it may take."""

    @property
    def size(self) -> int:
        """How many cells there are."""
        return len(self.neighbours)

    @property
    def first_poses(self) -> Ints:
        """For each tile, its first pose. A tile's poses stand together."""
        return self.pose_of[:, 0]

    @property
    def classes(self) -> Ints:
        """The lattice's class of each cell."""
        return self.grid.geometry.classes[self.grid.inside.ravel()]

    @property
    def spare(self) -> int:
        """How many tiles a solution leaves over."""
        return int(self.stock.sum()) - self.size

    def with_fixed_poses(self, pose_by_cell: Mapping[int, int]) -> "PuzzleBoard":
        """The same board, with these cells held to these poses."""
        fixed_poses = np.array(list(pose_by_cell.values())).reshape(-1, 1)
        allowed = self.allowed.copy()
        allowed[list(pose_by_cell)] &= fixed_poses == np.arange(len(self.poses))
        return replace(self, allowed=allowed)


def tiles_in_set(tileset: TileSet) -> int:
    """How many tiles there are to lay, with their copies."""
    return sum(tile.count for tile in tileset.tiles if tile.weight)


def board_for(tileset: TileSet, grid: Grid, challenges: Sequence[Challenge]) -> PuzzleBoard:
    """Set up a puzzle. The border, the pins and the challenges all become limits on each cell's poses."""
    with about("generator", "challenge"):
        if challenges:
            require_two_labels(tileset)
        spokes_by_cell = spokes(challenges, grid.inside)
    with about("grid"):
        stock = _stock(tileset, grid)
    poses, pose_of = _distinct_poses(tileset)

    meets_challenge = _poses_that_meet_challenge(tileset, poses, spokes_by_cell)
    usable = {cell: meets & (poses.weights > 0) for cell, meets in meets_challenge.items()}
    for pin in grid.pins:
        pinned_poses = pose_of[pin.tile] if pin.turns is None else pose_of[pin.tile, pin.turns]
        usable[pin.cell] = np.isin(np.arange(len(poses)), pinned_poses) & meets_challenge.get(pin.cell, True)
    hopeless_cells = [cell for cell in spokes_by_cell if not usable[cell].any()]
    if hopeless_cells:
        cell = hopeless_cells[0]
        cause = f"no tile that may lie in cell {show_cell(cell)} changes colour along the challenge's line"
        raise Impossible(cause, "Change the challenge, the tiles or the pins.", setting=("generator", "challenge"))
    with about("grid"):
        problem = fill_problem(grid, poses, usable)

    inside = grid.inside.ravel()
    numbers = np.append(inside.cumsum() - 1, -1)
    neighbours = numbers[problem.neighbours[inside]]
    allowed = problem.domains[problem.domain_of[inside]]
    return PuzzleBoard(
        tileset, grid, tuple(challenges), poses, pose_of, stock, neighbours, problem.back[inside], allowed
    )


def _poses_that_meet_challenge(
    tileset: TileSet, poses: Poses, spokes_by_cell: Mapping[Cell, set[int]]
) -> dict[Cell, Bools]:
    """For each cell on a challenge's line, the poses whose colour changes at every spoke that the line follows."""
    if not spokes_by_cell:
        return {}
    labels_around = []
    for tile, turns in zip(poses.tiles, poses.turns, strict=True):
        labels_around.append([label for edge in tileset.tiles[tile].edges_after_turns(turns) for label in edge])
    labels = np.array(labels_around)
    changes_at_spoke = labels != np.roll(labels, 1, axis=1)
    return {cell: np.all(changes_at_spoke[:, sorted(followed)], axis=1) for cell, followed in spokes_by_cell.items()}


def _stock(tileset: TileSet, grid: Grid) -> Ints:
    """How many there are of each tile, which must be enough for the pins and for the board."""
    pinned = Counter(pin.tile for pin in grid.pins)
    for number, times in pinned.items():
        tile = tileset.tiles[number]
        if times > tile.count:
            cause = f"tile '{tile.id}' is pinned {times} times, and the set holds {tile.count}"
            raise Impossible(cause, "Remove a pin.", setting=("pins",))
    # A tile of weight 0 lies only where it is pinned.
    stock = np.array([tile.count if tile.weight else pinned[number] for number, tile in enumerate(tileset.tiles)])
    cells = int(grid.inside.sum())
    if cells > stock.sum():
        raise Impossible(
            f"the board has {cells:,} cells, and {tileset.name} has only {stock.sum():,} tiles",
            "Use a smaller board or more tiles, or method: random, which repeats tiles freely.",
        )
    if cells > MOST_CELLS:
        raise ConfigError(f"a puzzle of {cells:,} cells is past the limit of {MOST_CELLS:,}", "Use a smaller board.")
    return stock


def _distinct_poses(tileset: TileSet) -> tuple[Poses, Ints]:
    """The poses that differ in their edges, and the table `pose_of` that leads to them."""
    all_poses = tileset.poses
    numbers: dict[tuple[int, bytes], int] = {}
    distinct_number = []
    for tile, codes in zip(all_poses.tiles.tolist(), all_poses.codes, strict=True):
        distinct_number.append(numbers.setdefault((tile, codes.tobytes()), len(numbers)))
    _, first_of_each = np.unique(distinct_number, return_index=True)

    turn_count = tileset.sides if tileset.turning.any() else 1
    # A tile that may not turn has its one pose for every number of turns.
    turns = np.where(tileset.turning[:, None], np.arange(turn_count), 0)
    unturned_poses = np.searchsorted(all_poses.tiles, np.arange(len(tileset.tiles)))
    pose_of = np.array(distinct_number)[unturned_poses[:, None] + turns]
    return all_poses.only(first_of_each), pose_of
