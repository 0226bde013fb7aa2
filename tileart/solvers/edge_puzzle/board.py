"""A puzzle as the arrays that the searches work on."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from tileart.geometry.arrays import Bools, Ints, show_cell
from tileart.model.challenges import require_two_labels, spokes
from tileart.model.grid import Grid
from tileart.model.tiles import Poses, TileSet
from tileart.model.tiling import Challenge
from tileart.runtime.errors import ConfigError, Impossible, about
from tileart.solvers.fill.problem import fill_problem

MOST_CELLS = 2500


@dataclass(frozen=True, eq=False)
class Board:
    """Cells are numbered in reading order, without those outside the shape. A solution is a pose for each."""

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
    back: Ints
    allowed: Bools
    """For each cell, the poses that it may take."""

    @property
    def size(self) -> int:
        return len(self.neighbours)

    @property
    def classes(self) -> Ints:
        """The lattice's class of each cell."""
        return self.grid.geometry.classes[self.grid.inside.ravel()]

    @property
    def spare(self) -> int:
        """How many tiles a solution leaves over."""
        return int(self.stock.sum()) - self.size

    def fixing(self, poses: Mapping[int, int]) -> "Board":
        """The same board, with these cells held to these poses."""
        allowed = self.allowed.copy()
        allowed[list(poses)] &= np.array(list(poses.values())).reshape(-1, 1) == np.arange(len(self.poses))
        return replace(self, allowed=allowed)


def tiles_in_set(tileset: TileSet) -> int:
    return sum(tile.count for tile in tileset.tiles if tile.weight)


def board_for(tileset: TileSet, grid: Grid, challenges: Sequence[Challenge]) -> Board:
    with about("generator", "challenge"):
        if challenges:
            require_two_labels(tileset)
        lines = spokes(challenges, grid.inside)
    with about("grid"):
        stock = _stock(tileset, grid)
    poses, pose_of = _distinct_poses(tileset)

    limits = {}
    if lines:
        halves = np.array([sum(tileset.tiles[t].turned(n), ()) for t, n in zip(poses.tiles, poses.turns, strict=True)])
        changes = halves != np.roll(halves, 1, axis=1)
        limits = {cell: changes[:, sorted(crossed)].all(axis=1) for cell, crossed in lines.items()}
    usable = {cell: fits & (poses.weights > 0) for cell, fits in limits.items()}
    for pin in grid.pins:
        pinned = np.isin(np.arange(len(poses)), pose_of[pin.tile, slice(None) if pin.turns is None else pin.turns])
        usable[pin.cell] = pinned & limits.get(pin.cell, True)
    for cell in (cell for cell in lines if not usable[cell].any()):
        cause = f"no tile that may lie in cell {show_cell(cell)} changes colour along the challenge's line"
        raise Impossible(cause, "Change the challenge, the tiles or the pins.", setting=("generator", "challenge"))
    with about("grid"):
        problem = fill_problem(grid, poses, usable)

    inside = grid.inside.ravel()
    numbers = np.append(inside.cumsum() - 1, -1)
    neighbours, allowed = numbers[problem.neighbours[inside]], problem.domains[problem.domain_of[inside]]
    return Board(tileset, grid, tuple(challenges), poses, pose_of, stock, neighbours, problem.back[inside], allowed)


def _stock(tileset: TileSet, grid: Grid) -> Ints:
    pinned = Counter(pin.tile for pin in grid.pins)
    for number, times in pinned.items():
        if times > (tile := tileset.tiles[number]).count:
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
    every, places = tileset.poses, dict[tuple[int, bytes], int]()
    place_of = [
        places.setdefault((tile, codes.tobytes()), len(places))
        for tile, codes in zip(every.tiles.tolist(), every.codes, strict=True)
    ]
    kept = np.unique(place_of, return_index=True)[1]
    poses = every.only(kept)
    # A tile that may not turn has its one pose for every number of turns.
    turns = np.arange(tileset.sides if tileset.turning.any() else 1) * tileset.turning[:, None]
    return poses, np.array(place_of)[np.searchsorted(every.tiles, np.arange(len(tileset.tiles)))[:, None] + turns]
