"""What a generator makes: a grid of oriented tiles and, for a maze, its ends and route."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tileart.geometry.arrays import Bools, Cell, Ints, Points
from tileart.geometry.boxes import Box, enclosing
from tileart.geometry.lattices import lattice_of, laying_of
from tileart.geometry.lattices.base import Lattice, Laying
from tileart.geometry.named_shapes import ShapeName
from tileart.geometry.plaits import Plait, plait_on
from tileart.geometry.symmetry import Symmetry
from tileart.model.grid import Border, Grid
from tileart.model.lessons import Lesson, Rule, Sign
from tileart.model.levels import Level
from tileart.model.packing import Packing
from tileart.model.tiles import TileSet

Claim = Literal["connected", "no loops", "no branches"]
"""What a generator says of its paths, for the checker to prove."""
Challenge = Literal["diagonal", "x", "diamond", "border"]
"""A line across a puzzle's board, all along which the colour must change."""

LEAST_GAP_OF_A_LINE = 0.81
"""In tiles: how near a tiling's `line` may come to itself. The widest pipe is a little narrower."""
PATHS_OF_A_BRIDGE = 4
"""In a weave, on any lattice, a cell with so many open sides is a bridge. One deck joins the first of them to the
third, and the other joins the second to the fourth."""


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
    """What makes a tiling a maze: its ends and its route."""

    start: End
    finish: End
    solution: Ints
    """The shortest route or, with a rule, the one that obeys it, as rows of [row, column] from start to finish."""
    difficulty: Difficulty
    level: Level | None = None
    code: str | None = None
    reveals: bool = False
    """Whether its route draws a picture."""
    shaded: tuple[Cell, ...] = ()
    """The parts of that picture that are shaded from the start, since the route keeps off them."""
    lesson: Lesson | None = None
    signs: tuple[Sign, ...] = ()

    @property
    def has_rule(self) -> bool:
        """Whether its signs, and not its walls, say where the route may go."""
        return isinstance(self.lesson, Rule)


@dataclass(frozen=True)
class EdgePuzzle:
    """Marks a tiling as the solution of a puzzle, which lays no tile more often than its set holds it."""

    challenges: tuple[Challenge, ...] = ()
    given: frozenset[Cell] = frozenset()
    """The cells whose tiles the solver is shown: the pins and the hints."""


class Tools(NamedTuple):
    """What a tiling's methods need from the layers above the model. The pipeline hands them over."""

    with_tiles: Callable[["Tiling", Mapping[Cell, object]], "Tiling"]
    strands: Callable[["Tiling"], list[NDArray[np.float64]]]
    cords: Callable[["Tiling"], list[NDArray[np.float64]]]


@dataclass(frozen=True, eq=False)
class Tiling:
    """A grid of tiles, each turned some way."""

    tileset: TileSet
    tiles: Ints = field(repr=False)
    """For each cell, an index into `tileset.tiles`, or -1 outside the shape and under a larger tile."""
    turns: Ints = field(repr=False)
    """For each cell, how many sides its tile is turned by, clockwise."""
    border: Border
    seed: int
    maze: Maze | None = None
    weave: bool = False
    """Whether the paths of a four-way tile pass over and under each other instead of meeting."""
    claims: frozenset[Claim] = field(default=frozenset(), repr=False)
    preview: Callable[["Tiling"], str] | None = field(default=None, repr=False)
    """Draws the tiling as SVG in its job's style."""
    tools: "Tools | None" = field(default=None, repr=False)
    puzzle: EdgePuzzle | None = None
    symmetry: Symmetry | None = None
    """What the generator says of the layout, for the checker to prove."""
    silhouette: ShapeName | None = None
    """The named shape that its cells were traced from, which its outer wall may follow."""
    contours: tuple[Points, ...] = field(default=(), repr=False)
    """The smooth lines round its mask and the holes in that, measured in tiles, if its edge is to follow them."""
    framed: bool = False
    """Whether the empty cells round its shape are part of the picture."""
    spans: Ints | None = field(default=None, repr=False)
    """With several sizes, how many cells wide each tile is. A large tile is stored in its top left cell."""
    undivided_span: int = 0
    """The span that its tiles had before any were divided, if that is known."""
    uncrossed: Ints | None = field(default=None, repr=False)
    """For each cell, the open sides at which a knot's two cords pass side by side and do not cross, as bits."""
    cord_count: int | None = field(default=None, repr=False)
    """How many cords the generator says that its knot has, for the checker to prove."""
    line: Points | None = field(default=None, repr=False)
    """If its paths are one loop that has been relaxed off the grid, the points that the smooth curve runs through."""

    @property
    def lattice(self) -> str:
        """The name of the lattice that its tiles form."""
        return self.tileset.lattice

    @property
    def laying(self) -> Laying:
        """Which way its lattice is laid."""
        return laying_of(self.lattice, self.tiles.shape, self.seed, wraps=self.border == "wrap")

    @property
    def geometry(self) -> Lattice:
        """Where its cells lie, and how they touch."""
        return lattice_of(self.lattice, self.tiles.shape, self.laying)

    def outline(self, cell: Cell) -> NDArray[np.float64]:
        """The x and y of the cell's corners, clockwise. A tile is 1 wide, and y points down."""
        corners = self.geometry.outline((cell[0], cell[1]))
        if self.spans is None:
            return corners
        span = max(int(self.spans[cell[0], cell[1]]), 1)
        return np.asarray(corners[0] + (corners - corners[0]) * span)

    def with_tiles(self, changes: Mapping[Cell, object]) -> "Tiling":
        """A checked copy with other tiles in these cells: each an id, an id and its turns, or None for no tile."""
        assert self.tools
        return self.tools.with_tiles(self, changes)

    def strands(self) -> list[NDArray[np.float64]]:
        """Its paths, joined from tile to tile, as arrays of x and y. They are measured as `outline` is."""
        assert self.tools
        return self.tools.strands(self)

    def cords(self) -> list[NDArray[np.float64]]:
        """The cords that `style: knot` draws for it, as arrays of x and y. They are measured as `outline` is.

        Each ends where it began, unless it runs right round a grid that wraps.
        """
        assert self.tools
        return self.tools.cords(self)

    @cached_property
    def plait(self) -> Plait:
        """The plait on its cells, of which a knot is made."""
        bridges = self.path_sides * self.bridges if self.weave else None
        return plait_on(self.geometry, self.inside, self.border == "wrap", bridges)

    @property
    def plait_doors(self) -> Ints:
        """For each side of its plait, whether that is a wall, a crossing or an uncrossed door."""
        return self.plait.doors_from(self.path_sides, self.uncrossed)

    @cached_property
    def frame(self) -> Box:
        """What the picture takes up, measured in tiles."""
        if self.framed:
            return enclosing([self.geometry.mask_box, self.geometry.bounds(self.inside)])
        if self.spans is None:
            return self.geometry.bounds(self.inside)
        rows, columns = np.nonzero(self.inside)
        spans = self.spans[self.inside]
        left = int(columns.min())
        top = int(rows.min())
        return Box(left, top, int((columns + spans).max()) - left, int((rows + spans).max()) - top)

    @property
    def largest_span(self) -> int:
        """The span of the grid's largest size, whether or not any tile has kept it."""
        return 1 if self.spans is None else max(self.undivided_span, int(self.spans.max()))

    def with_uncrossed(self, sides: Ints) -> "Tiling":
        """A copy in which these sides are uncrossed, less any that an edit has closed or left with no tile beyond."""
        doors = self.path_sides & self.geometry.exits(self.inside, self.border == "wrap")
        return replace(self, uncrossed=sides & doors)

    def without_closed_border(self) -> "Tiling":
        """The same tiling, but that paths may leave it anywhere."""
        return replace(self, border="open") if self.border == "closed" else self

    def by_size(self) -> list[tuple[int, "Tiling"]]:
        """For each size of tile, largest first, its span and the tiling of just those tiles."""
        if self.spans is None:
            return [(1, self)]
        sizes = []
        for span in np.unique(self.spans[self.inside])[::-1].tolist():
            tiles = np.where(self.spans == span, self.tiles, np.int16(-1))[::span, ::span]
            sizes.append((span, replace(self, tiles=tiles, turns=self.turns[::span, ::span], spans=None, framed=True)))
        return sizes

    def __getstate__(self) -> dict[str, object]:
        """The preview holds a whole style, so a pickled layout goes without it."""
        return vars(self) | {"preview": None}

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
        """The cells that hold a tile."""
        return self.tiles >= 0

    @cached_property
    def covered(self) -> Bools:
        """The cells that hold a tile, or lie under a larger one."""
        covered = np.zeros_like(self.inside)
        for span, of_one_size in self.by_size():
            covered |= of_one_size.inside.repeat(span, axis=0).repeat(span, axis=1)
        return covered

    @property
    def ids(self) -> list[list[str | None]]:
        """A copy of the tile ids, row by row, with None outside the shape. To change a tile, use `with_tiles`."""
        names = np.array([*(tile.id for tile in self.tileset.tiles), None], dtype=object)
        rows: list[list[str | None]] = names[self.tiles].tolist()
        return rows

    @cached_property
    def path_sides(self) -> Ints:
        """For each cell, the sides that a path leaves by, as bits."""
        flat_index = self.tiles * np.int32(self.tileset.sides) + self.turns
        # An empty cell's negative index is clipped, and its result is then masked.
        sides: Ints = self.tileset.path_sides.take(flat_index, mode="clip") * self.inside
        return sides

    @property
    def bridges(self) -> Bools:
        """The cells in which one path passes over another."""
        if not self.weave:
            return np.zeros(self.tiles.shape, dtype=bool)
        return np.asarray(np.bitwise_count(self.path_sides) == PATHS_OF_A_BRIDGE)

    def _repr_svg_(self) -> str | None:
        return self.preview(self) if self.preview else None


Layout = Tiling | Packing


def fills_a_rectangle(layout: Layout | Grid) -> bool:
    """Whether a layout has no shape of its own: it has no mask, and is not round. Its edge may still be ragged."""
    lattice = layout.geometry
    cells = layout.covered if isinstance(layout, Tiling) else layout.inside
    return not lattice.kind.is_radial and bool(cells[lattice.panel].all())


def tiling_of_poses(tileset: TileSet, poses: Ints, border: Border, seed: int) -> Tiling:
    """A tiling from a grid of places in `tileset.poses`, with -1 outside the shape."""
    if not tileset.turning.any():  # each tile has one pose, so the places are the same
        return Tiling(tileset, poses.astype(np.int16), np.zeros(poses.shape, dtype=np.int8), border, seed)
    # The extra entry is the one that -1 picks.
    tiles = np.append(tileset.poses.tiles, np.int16(-1))
    turns = np.append(tileset.poses.turns, np.int8(0))
    return Tiling(tileset, tiles[poses], turns[poses], border, seed)


Subject = Literal["tiles", "puzzle", "pieces"]
"""What a layout is to a product: plain tiles, an edge-matching puzzle, or a packing."""
Hints = int | Literal["unique"]
"""How many pieces to show, or as many as leave only one solution."""
