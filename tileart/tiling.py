"""What a generator makes: a grid of oriented tiles and, for a maze, its ends and route."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from tileart.grid import Bools, Border, Cell, Ints
from tileart.packing import Packing
from tileart.tiles import TileSet

Level = Literal["easy", "medium", "hard", "expert"]
Claim = Literal["connected", "no loops", "no branches"]
"""What a generator says of its paths, for the checker to prove."""
Challenge = Literal["diagonal", "x", "diamond", "border"]
"""A line across a puzzle's board, all along which the colour must change."""
Symmetry = Literal["left-right", "top-bottom", "both", "half-turn", "quarter-turn", "all"]
"""The mirrors and turns that leave a layout's edges as they were."""

CROSSING = 15


@dataclass(frozen=True)
class End:
    """A maze's start or finish."""

    cell: Cell
    opening: int | None
    """The side by which it opens to the outside, or None for an end within the maze."""


@dataclass(frozen=True)
class Difficulty:
    """The effort of solving a maze, and the counts that it comes from."""

    score: float
    route_length: int
    decisions: int
    wrong_turns: int
    wrong_turn_depth: int


@dataclass(frozen=True, eq=False)
class Maze:
    start: End
    finish: End
    solution: Ints
    """The shortest route, as rows of [row, column] from start to finish."""
    difficulty: Difficulty
    level: Level | None = None
    code: str | None = None


@dataclass(frozen=True)
class EdgePuzzle:
    """Marks a tiling as the solution of a puzzle, which lays no tile more often than its set holds it."""

    challenges: tuple[Challenge, ...] = ()
    given: frozenset[Cell] = frozenset()
    """The cells whose tiles the solver is shown: the pins and the hints."""


@dataclass(frozen=True, eq=False)
class Tiling:
    tileset: TileSet
    tiles: Ints = field(repr=False)
    """For each cell, a place in `tileset.tiles`, or -1 outside the shape."""
    turns: Ints = field(repr=False)
    """For each cell, clockwise quarter turns."""
    border: Border
    seed: int
    maze: Maze | None = None
    weave: bool = False
    """Whether the two paths of a four-way tile pass over and under each other instead of meeting."""
    claims: frozenset[Claim] = field(default=frozenset(), repr=False)
    preview: Callable[["Tiling"], str] | None = field(default=None, repr=False)
    """Draws the tiling as SVG in its job's style."""
    puzzle: EdgePuzzle | None = None
    symmetry: Symmetry | None = None
    """What the generator says of the layout, for the checker to prove."""

    def __post_init__(self) -> None:
        self.tiles.setflags(write=False)
        self.turns.setflags(write=False)

    @property
    def rows(self) -> int:
        return int(self.tiles.shape[0])

    @property
    def columns(self) -> int:
        return int(self.tiles.shape[1])

    @property
    def inside(self) -> Bools:
        return self.tiles >= 0

    @property
    def ids(self) -> list[list[str | None]]:
        """The tile ids row by row, with None outside the shape."""
        names = np.array([*(tile.id for tile in self.tileset.tiles), None], dtype=object)
        rows: list[list[str | None]] = names[self.tiles].tolist()
        return rows

    @cached_property
    def path_sides(self) -> NDArray[np.uint8]:
        """For each cell, the sides that a path leaves by: north 1, east 2, south 4, west 8."""
        sides: NDArray[np.uint8] = self.tileset.path_sides[self.tiles, self.turns] * self.inside
        return sides

    def _repr_svg_(self) -> str | None:
        return self.preview(self) if self.preview else None


Layout = Tiling | Packing


def tiling_of_poses(tileset: TileSet, poses: Ints, border: Border, seed: int) -> Tiling:
    """A tiling from a grid of places in `tileset.poses`, with -1 outside the shape."""
    if not tileset.rotate:  # each tile has one pose, so the places are the same
        return Tiling(tileset, poses.astype(np.int16), np.zeros(poses.shape, dtype=np.int8), border, seed)
    # The extra entry is the one that -1 picks.
    tiles, turns = np.append(tileset.poses.tiles, np.int16(-1)), np.append(tileset.poses.turns, np.int8(0))
    return Tiling(tileset, tiles[poses], turns[poses], border, seed)
