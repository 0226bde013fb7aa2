"""`method: labyrinth`: one path, or one loop, through every cell or else through as many as it can.

It first looks for a line through every cell. That is a random fill of straights and bends, whose loops are then merged
(`solvers/connect.py`). If none is found, a short line is grown instead (`solvers/longest_line.py`), and the cells that
it does not reach are left blank. With pins, or on a repeating pattern of polygons, it goes straight to growing.

To prove that there is none can take for ever, so that is tried only where it matters and is likely to be quick: on a
small grid, or on regular cells whose outline is exactly what the user asked for.

With a `density`, the line draws a picture instead (`one_line.py`).
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice

import numpy as np
from pydantic import Field

from tileart.artwork.fields import FieldValue
from tileart.generators import path_tiles
from tileart.generators.base import DensityOptions, Generator, Request
from tileart.generators.maze.ends import choose_ends, every_pair, openings
from tileart.generators.maze.grading import solve_maze
from tileart.generators.maze.options import RouteOptions, require_ends_on, with_goal
from tileart.generators.maze.pins import PinnedPaths, pin_fault, settle_pins
from tileart.generators.parity import allowed_by_parity, dark_and_light, shade
from tileart.generators.shapes import gained_by_smoothing, join_islands, smooth_if_need_be, spurs, widen_necks
from tileart.geometry.arrays import Bools, Cell, Ints, cells_of, number_of, show_cell
from tileart.geometry.lattices import LATTICES
from tileart.model.grid import Grid
from tileart.model.situation import Situation
from tileart.model.tiles import TileSet
from tileart.model.tiling import Claim, End, Tiling
from tileart.runtime.conditions import Condition, refused, unused
from tileart.runtime.errors import Impossible, about
from tileart.runtime.feedback import note
from tileart.runtime.randomness import Rng
from tileart.solvers.connect import connect, connect_without_sat, flip_blocks, ring_draft
from tileart.solvers.fill import fill
from tileart.solvers.fill.problem import fill_problem
from tileart.solvers.graph import DEGREE, islands

_PAIRS_BEFORE_SMOOTHING = 8
_MOST_CELLS_OF_A_SMALL_GRID = 30
_MOST_WIDENINGS = 12
_NONE_FOUND = "no line was found that visits them all"
_RESHAPE = "Change the shape, or use `method: maze`."


class LabyrinthOptions(DensityOptions, RouteOptions):
    """The settings of `method: labyrinth`."""

    loop: bool = Field(False, description="Make one closed loop, with no start or finish.")
    density: FieldValue | None = Field(
        None, description="A photograph or other field, to draw as one closed line that crowds where it is dark."
    )

    conditions = (
        unused(
            "generator.start", "generator.finish", when=lambda labyrinth: labyrinth.loop, because="a loop has no ends"
        ),
        unused(
            "generator.start",
            "generator.finish",
            "generator.loop",
            when=lambda labyrinth: labyrinth.density,
            because="a line that follows a density is always closed",
        ),
    )

    @property
    def has_ends(self) -> bool:
        return not (self.loop or self.density)

    @property
    def draws_one_line(self) -> bool:
        return self.density is not None

    def searches_to_the_end(self, grid: Grid) -> bool:
        """Whether to go on until a line through every cell is found, or proved impossible."""
        is_irregular = grid.traced or grid.geometry.kind.is_aperiodic
        return not is_irregular or grid.inside.sum() <= _MOST_CELLS_OF_A_SMALL_GRID


class _StalledError(Exception):
    """The loops of a fill would not merge, and it is not worth proving that none would."""


def generate(request: Request, options: LabyrinthOptions) -> Tiling:
    """A labyrinth, with its ends and its route unless it is a loop."""
    if options.density:
        from tileart.generators.one_line import draw_in_one_line

        return draw_in_one_line(request, options.density)
    grid = request.grid
    if not options.loop:
        options = with_goal(options, grid, request.tileset)
    if _can_grow(request.tileset) and not _is_worth_a_fill(grid):
        return _through_most_cells(request, options, _NONE_FOUND)
    try:
        return smooth_if_need_be(grid, partial(_through_every_cell, request, options))
    except _StalledError:
        return _through_most_cells(request, options, _NONE_FOUND)
    except Impossible as proof:
        if not _can_grow(request.tileset):
            raise
        return _through_most_cells(request, options, proof.cause)


def _can_grow(tileset: TileSet) -> bool:
    """Whether the set has every straight and bend, since a growing line may turn any way."""
    return bool(path_tiles.available(tileset)[path_tiles.degrees(tileset) == 2].all())


def _is_worth_a_fill(grid: Grid) -> bool:
    """Whether to look first for a line through every cell.

    A repeating pattern of polygons often has too many small tiles for one, and SAT would take for ever to prove it.
    Among pins, the choice of ends would multiply that. The floors that never repeat have tiles of about one size,
    but girih has not.
    """
    kind = grid.geometry.kind
    return not grid.pins and not kind.is_seeded and (kind.is_aperiodic or not kind.is_of_polygons)


def _as_tiling(request: Request, options: LabyrinthOptions, sides: Ints, ends: tuple[End, ...], rng: Rng) -> Tiling:
    grid = request.grid
    claims: set[Claim] = {"connected", "no branches"}
    maze = None
    if ends:
        start, finish = ends
        claims.add("no loops")
        maze = replace(solve_maze(sides & grid.exits(), grid.geometry, start, finish), level=options.difficulty)
    return replace(path_tiles.lay_tiles(request, sides, rng), maze=maze, claims=frozenset(claims))


def _require_dead_ends(request: Request, ends: tuple[End, End]) -> None:
    """Refuse an end within the shape, if the set has no tile for it."""
    pinned_cells = {pin.cell for pin in request.grid.pins}
    for key, end in zip(("start", "finish"), ends, strict=True):
        if end.opening is None and end.cell not in pinned_cells and not path_tiles.has_dead_ends(request.tileset):
            raise Impossible(
                f"a path that ends inside, at {show_cell(end.cell)}, needs a dead-end tile, "
                f"and {request.tileset.name} has none",
                f"Put this end on the outside, or use {path_tiles.as_every_path(request.tileset)}.",
                setting=("generator", key),
            )


# Through every cell


def _through_every_cell(request: Request, options: LabyrinthOptions, grid: Grid) -> Tiling:
    request = replace(request, grid=grid)
    rng = Rng(request.seed)
    with about("grid"):
        _require_room_for_one_line(grid, options.loop)
    if options.loop:
        return _as_tiling(request, options, _line_through_every_cell(request, options, (), rng), (), rng)

    required = tuple(cells_of(spurs(grid)))
    best_pairs = list(choose_ends(grid, options.start, options.finish, rng, required))
    _require_dead_ends(request, best_pairs[0])
    pairs = allowed_by_parity(grid, chain(best_pairs, every_pair(grid, options.start, options.finish, required)))
    refusal = _parity_refusal(grid, best_pairs[0])
    # A traced shape is sooner smoothed than searched to the end.
    for ends in islice(pairs, _PAIRS_BEFORE_SMOOTHING if grid.traced else None):
        request.deadline.check("looking for ends that one path can join")
        try:
            return _as_tiling(request, options, _line_through_every_cell(request, options, ends, rng), ends, rng)
        except Impossible as error:
            refusal = error
    raise refusal


def _require_room_for_one_line(grid: Grid, is_loop: bool) -> None:
    """Refuse a shape that has no line through every cell, wherever its ends are."""
    line = "loop" if is_loop else "path"
    parts = len(np.unique(islands(grid)[grid.inside]))
    if parts > 1:
        raise Impossible(f"the shape is in {parts} separate parts, and one {line} cannot visit them all", _RESHAPE)

    dark, light = dark_and_light(grid)
    if abs(dark - light) > (0 if is_loop else 1):
        is_odd_block = grid.inside.all()
        cells = "every cell of an odd × odd grid" if is_odd_block else "every cell"
        raise Impossible(
            f"parity rules out a {line} through {cells}: on a checkerboard it steps on dark and light by turns, "
            f"but there are {dark:,} dark and {light:,} light cells",
            "Make the columns or the rows even, or remove `loop`." if is_odd_block else _RESHAPE,
        )

    spur_cells = cells_of(spurs(grid))
    if len(spur_cells) > (0 if is_loop else 2):
        cells = ", ".join(map(show_cell, spur_cells[:3]))
        ends = "a loop has no ends" if is_loop else "a path has only two ends"
        fact = f"cells {cells} have only one neighbour each"
        if len(spur_cells) == 1:
            fact = f"cell {cells} has only one neighbour"
        raise Impossible(f"{fact}, so a path ends there, and {ends}", _RESHAPE)


def _parity_refusal(grid: Grid, ends: tuple[End, End]) -> Impossible:
    dark, light = dark_and_light(grid)
    more, fewer = ("dark", "light") if dark > light else ("light", "dark")
    needed = "on different colours" if dark == light else f"both on {more} cells, as there is one {fewer} cell fewer"
    start, finish = (f"{show_cell(end.cell)} ({'dark' if shade(grid, end.cell) > 0 else 'light'})" for end in ends)
    return Impossible(
        f"parity rules out a path through every cell from {start} to {finish}: on a checkerboard it steps on dark "
        f"and light by turns, so its ends must be {needed}",
        "Move an end by one cell, leave one on `auto`, or add a row or a column.",
        setting=("generator",),
    )


def _line_through_every_cell(request: Request, options: LabyrinthOptions, ends: tuple[End, ...], rng: Rng) -> Ints:
    """The sides of one line through every cell, between these ends or, with none, in a loop."""
    grid, tileset, deadline = request.grid, request.tileset, request.deadline
    degrees = path_tiles.degrees(tileset)
    dead_ends = (degrees == 1) & path_tiles.available(tileset)
    domains = path_tiles.pinned_wang_ids(tileset, grid)
    for end in ends:
        if end.opening is None:
            domains.setdefault(end.cell, dead_ends)
    for cell, allowed in domains.items():
        domains[cell] = allowed & (degrees <= 2)
    with about("grid"):
        problem = fill_problem(grid, path_tiles.as_wang(tileset, degrees == 2), domains, openings(*ends))
        if grid.geometry.is_rectangular:  # kept for old seeds: squares start from blocks, which kernels flip
            loops = flip_blocks(problem, fill(problem, rng, deadline, ring_draft(grid)), rng, grid.inside)
        else:
            loops = fill(problem, rng, deadline)
        if options.searches_to_the_end(grid) or not _can_grow(tileset):
            return connect(problem, loops, rng, deadline)
    line = connect_without_sat(problem, loops, rng, deadline)
    if line is None:
        raise _StalledError
    return line


# Through most cells


def _through_most_cells(request: Request, options: LabyrinthOptions, why_not_all: str) -> Tiling:
    shape = request.grid
    grid = join_islands(shape, there_and_back=True)
    if (grid.inside != shape.inside).any():
        why_not_all = _NONE_FOUND  # what was proved of the separate parts need not hold once they are joined
    rng = Rng(request.seed)
    sides, ends = _grow_line(replace(request, grid=grid), options, rng)
    # A line that cannot get through a neck and back would leave out a whole letter of a name.
    for _ in range(_MOST_WIDENINGS):
        widened = widen_necks(grid, reached=sides > 0)
        if not widened:
            break
        grid = widened
        sides, ends = _grow_line(replace(request, grid=grid), options, rng)

    is_pinned = _pinned_cells(grid)
    blanks = int((shape.inside & ~is_pinned & (sides == 0)).sum())
    if blanks:
        note(f"the line leaves out {blanks:,} of the {shape.inside.sum():,} cells, as {why_not_all}")
    # A cell that the line misses gets the set's blank tile or, if there is none, no tile.
    no_paths = 0
    has_blank_tile = path_tiles.available(request.tileset)[no_paths]
    tiled = (sides > 0) | is_pinned | (shape.inside & has_blank_tile)
    return _as_tiling(replace(request, grid=replace(grid, inside=tiled)), options, sides, ends, rng)


def _grow_line(request: Request, options: LabyrinthOptions, rng: Rng) -> tuple[Ints, tuple[End, ...]]:
    """The sides and the ends of a long line that passes through every pin."""
    from tileart.solvers.longest_line import longest_line

    grid = request.grid
    pins = settle_pins(grid, request.tileset, rng)
    ends = () if options.loop else _choose_ends(request, options, pins, rng)
    _require_pins_on_one_line(pins, ends)

    end_cells = tuple(number_of(end.cell, grid.columns) for end in ends)
    sides = longest_line(grid, pins.passable, pins.kept, _pinned_cells(grid), end_cells, rng, request.deadline)
    if sides is None:
        cause = "the pins leave no way from the start to the finish" if ends else "the shape is too thin for a loop"
        raise Impossible(cause, _RESHAPE, setting=("grid",))
    for cell, side in openings(*ends):
        sides[cell] |= 1 << side
    for cell, pinned_sides in pins.sides.items():
        if sides[cell] != pinned_sides:
            raise pin_fault(f"no line was found that passes through the pin at {show_cell(cell)}")
    return sides, ends


def _pinned_cells(grid: Grid) -> Bools:
    is_pinned = np.zeros_like(grid.inside)
    for pin in grid.pins:
        is_pinned[pin.cell] = True
    return is_pinned


def _choose_ends(request: Request, options: LabyrinthOptions, pins: PinnedPaths, rng: Rng) -> tuple[End, End]:
    """The best pair of ends, and one that parity allows if there is such. They take in the pins that must be ends."""
    grid = request.grid
    dead_ends = [cell for cell, sides in pins.sides.items() if sides.bit_count() == 1]
    required: tuple[Cell, ...] = tuple(dict.fromkeys([*pins.doors, *dead_ends]))
    pairs = pins.suit_ends(choose_ends(grid, options.start, options.finish, rng, required))
    unpinned = [pair for pair in pairs if all(end.cell in required or end.cell not in pins.sides for end in pair)]
    ends = next(allowed_by_parity(grid, unpinned), pairs[0])
    _require_dead_ends(request, ends)
    return ends


def _require_pins_on_one_line(pins: PinnedPaths, ends: tuple[End, ...]) -> None:
    """Refuse pins that make the line branch, or stop where it has no end."""
    paths = DEGREE[pins.kept].astype(int)
    for end in ends:
        paths[end.cell] += 1
    forks = cells_of(paths > 2)
    if forks:
        raise pin_fault(f"the pins make a fork at {show_cell(forks[0])}, and a labyrinth has none")
    for cell, sides in pins.sides.items():
        if sides and (paths[cell] < 2 or sides.bit_count() > 2):
            raise pin_fault(f"the pin at {show_cell(cell)} would end or fork the line where it cannot")


def _check(request: Request, options: LabyrinthOptions) -> None:
    if options.density:
        from tileart.generators.one_line import require_room

        require_room(request.grid)
    else:
        require_ends_on(request.grid, options, gained_by_smoothing)


_CONDITIONS: Sequence[Condition[[LabyrinthOptions, Situation]]] = (
    path_tiles.needs_paths("generator.method", "a labyrinth"),
    refused(
        "generator.density",
        beside="grid.lattice",
        when=lambda labyrinth, situation: not LATTICES[situation.lattice].is_rectangular,
        because="the line is laid out on squares",
        remedy="Use lattice: square, or method: maze.",
    ),
    refused(
        "generator.density",
        beside="tileset.name",
        when=lambda labyrinth, situation: situation.tiles.has_paths and not _can_grow(situation.tiles),
        because="the line needs every straight and bend",
        remedy="Use labyrinth6 or wang16.",
    ),
    refused(
        "generator.density",
        beside="grid.pins",
        when=lambda labyrinth, situation: situation.has_pins,
        because="the line goes where the field takes it",
    ),
    refused(
        "generator.density",
        beside="product.kind",
        when=lambda labyrinth, situation: situation.is_for_pencil,
        because="a picture in one line has no start or finish to find",
        remedy="Use a poster, or method: maze.",
    ),
    refused(
        "generator.density",
        beside="product.solution",
        when=lambda labyrinth, situation: situation.is_maze and not situation.is_for_pencil,
        because="a picture in one line has no start or finish to join",
    ),
)
GENERATOR = Generator(
    "One path, or one loop, through every cell that it can reach",
    LabyrinthOptions,
    generate,
    borders=("closed",),
    pins=True,
    tileset="labyrinth6",
    own_conditions=_CONDITIONS,
    check=_check,
)
