"""`method: maze`: carve a tree, and then bend it to what the config asks for.

1. The pins are settled (`pins.py`), and the ends are chosen (`ends.py`).
2. An algorithm carves a draft (`solvers/carvers/`).
3. The draft is spanned again if it must keep to some rules (`solvers/spanning.py`): pins, a route that draws a picture
   (`reveal.py`), bridges, cells that are cut to an outline (`cutting.py`), or a set that has no crossroads.
4. Swaps tune it to its grade (`levels.py`, `solvers/swaps.py`), and braiding opens dead ends (`braid.py`).
5. If it then calls for tiles that the set lacks, a fill repairs it (`solvers/fill/`).

Squares of a set with no dead ends are built another way (`loops.py`), and so are most mazes that teach
(`generators/lessons/`). Some levels make several candidates, and keep one by its score.
A maze is held as the sides that paths leave each cell by, and its tiles are laid last.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from tileart.generators import path_tiles
from tileart.generators.base import Generator, Request
from tileart.generators.lesson_sizes import MOST_CELLS
from tileart.generators.lessons import build_round_lesson, spelling
from tileart.generators.lessons.board import Board
from tileart.generators.maze import reveal
from tileart.generators.maze.braid import braid
from tileart.generators.maze.ends import choose_ends, openings
from tileart.generators.maze.grading import solve_maze
from tileart.generators.maze.levels import RANKS, targets_of
from tileart.generators.maze.loops import build_from_loops
from tileart.generators.maze.options import MazeOptions, require_ends_on, with_goal
from tileart.generators.maze.pins import PinnedPaths, require_no_loop, require_one_piece, settle_pins
from tileart.generators.parity import allowed_by_parity
from tileart.generators.shapes import causeways, join_islands, smooth_if_need_be, spurs
from tileart.geometry.arrays import Bools, Ints, cells_of, show_cell
from tileart.geometry.lattices import LATTICES
from tileart.geometry.masks import Mask
from tileart.model.grid import Grid
from tileart.model.lessons import Spelling, Succession
from tileart.model.situation import Situation
from tileart.model.tiles import TileSet
from tileart.model.tiling import PATHS_OF_A_BRIDGE, Claim, End, Maze, Tiling
from tileart.runtime.conditions import Condition, clash, refused
from tileart.runtime.errors import Impossible
from tileart.runtime.feedback import warn
from tileart.runtime.randomness import Rng
from tileart.solvers.bridges import FEWEST_PATHS_OF_A_HUB, PATHS_OF_A_FORK
from tileart.solvers.carvers import CARVERS
from tileart.solvers.connect import connect
from tileart.solvers.fill import fill
from tileart.solvers.fill.problem import fill_problem
from tileart.solvers.graph import DEGREE, pieces
from tileart.solvers.spanning import TreeRules, respan
from tileart.solvers.swaps import tune

_WIDEST_ON_AN_UPRIGHT_PAGE = 2.2
"""The width of a lesson's maze, as a multiple of its height."""
_CELLS_PER_BRIDGE = 7
"""At `weave: 1`."""
_SPANNINGS_OF_A_PATTERN = 8
"""Its small cells are easily walled in, and a fill with only three paths to a cell could hardly reach them all."""
_TRIES_FOR_A_LONG_WORD = 60
_LOOPED_CANDIDATES = 4
"""A maze that is built from loops cannot be tuned, so its level chooses among this many."""
_MOST_CELLS_FOR_LOOPED_CANDIDATES = 10_000
"""Past this size one is made, and `winding` alone sets the levels apart."""


def generate(request: Request, options: MazeOptions) -> Tiling:
    """A maze with its ends, its solution and its score."""
    path_tiles.warn_of_weights(request.tileset)
    if request.hidden and not _has_pinned_door(request):
        picture = reveal.picture_on(request.grid, request.hidden, options.avoids_marks)
        options = reveal.with_near_ends(options, request.grid, picture.cells)
    options = with_goal(options, request.grid, request.tileset)
    return smooth_if_need_be(request.grid, partial(_generate_on, request, options))


def _has_pinned_door(request: Request) -> bool:
    """Whether a pin opens to the outside however it lies, so that an end must be there."""
    exits = request.grid.exits()
    pinned = path_tiles.pinned_wang_ids(request.tileset, request.grid)
    return any((np.flatnonzero(allowed) & ~int(exits[cell])).all() for cell, allowed in pinned.items())


def check(request: Request, options: MazeOptions) -> None:
    """Refuse ends that are not on the grid, and a picture or a lesson that does not suit its size."""
    cells = int(request.grid.inside.sum())
    if request.lesson and cells > MOST_CELLS:
        because = f"{cells:,} cells are too small to hold signs, and the limit is {MOST_CELLS:,}"
        raise clash("product.lesson", beside="grid.columns", because=because, remedy="Use fewer columns and rows.")
    if request.hidden:
        reveal.picture_on(request.grid, request.hidden, options.avoids_marks)
    # A density makes other islands with each seed, so a causeway may then cross any cell.
    require_ends_on(request.grid, options, _every_cell if options.density else causeways)


def _every_cell(grid: Grid) -> Bools:
    return grid.geometry.present


class _Candidate(NamedTuple):
    sides: Ints
    """The paths, with their outer openings."""
    maze: Maze


def _generate_on(request: Request, options: MazeOptions, shape: Grid) -> Tiling:
    request = replace(request, grid=join_islands(shape))
    rng = Rng(request.seed)
    options = _with_ends_for_a_lesson(request, options)
    if request.lesson and not isinstance(request.lesson, Spelling):
        return build_round_lesson(request, options, request.lesson, rng)
    pins = settle_pins(request.grid, request.tileset, rng, options.weaves)
    count = _candidate_count(request, options)
    candidates = [_make_candidate(request, options, pins, rng) for _ in range(count)]
    candidates.sort(key=lambda candidate: candidate.maze.difficulty.score)
    sides, maze = candidates[(options.carving.rank or 0) * count // RANKS]
    if isinstance(request.lesson, Spelling):
        more = (_make_candidate(request, options, pins, rng) for _ in range(_TRIES_FOR_A_LONG_WORD))
        sides, maze = _with_spelling(request, options, request.lesson, chain([_Candidate(sides, maze)], more), rng)

    if options.braid == 1:
        _warn_of_dead_ends(sides, maze, request)
    claims: set[Claim] = {"connected"}
    if not options.braid and _can_lay_any_tree(path_tiles.available(request.tileset), request.tileset):
        claims.add("no loops")
    maze = replace(maze, level=options.difficulty)
    if request.hidden:
        marks = reveal.picture_on(request.grid, request.hidden, options.avoids_marks).marks
        maze = replace(maze, reveals=True, shaded=tuple(cells_of(marks)))
    return replace(
        path_tiles.lay_tiles(request, sides, rng),
        maze=maze,
        weave=options.weaves,
        claims=frozenset(claims),
    )


def _with_ends_for_a_lesson(request: Request, options: MazeOptions) -> MazeOptions:
    """Written work may make a lesson's block squat. Its ends are still above and below, where its page has room."""
    lesson, grid = request.lesson, request.grid
    box = grid.geometry.bounds(grid.inside)
    suits_an_upright_page = grid.inside.all() and box.width < _WIDEST_ON_AN_UPRIGHT_PAGE * box.height
    if not (lesson and suits_an_upright_page and options.start == options.finish == "auto"):
        return options
    ends_with_its_terms = isinstance(lesson, Succession) and not lesson.shown
    return options.model_copy(update={"start": "top", "finish": "auto" if ends_with_its_terms else "bottom"})


def _with_spelling(
    request: Request, options: MazeOptions, word: Spelling, candidates: Iterable[_Candidate], rng: Rng
) -> _Candidate:
    """The first of these mazes whose route is long enough for the word, with its signs."""
    grid = request.grid
    for sides, maze in candidates:
        is_bridge = (DEGREE[sides] == PATHS_OF_A_BRIDGE) & options.weaves
        if spelling.has_room_for(word, maze, is_bridge):
            break
    signs = spelling.spell(word, Board(grid), maze, sides & grid.exits(), is_bridge, rng)
    return _Candidate(sides, replace(maze, lesson=word, signs=signs))


def _warn_of_dead_ends(sides: Ints, maze: Maze, request: Request) -> None:
    count = int((DEGREE[sides] == 1).sum())
    if maze.finish.cell == request.grid.geometry.kind.goal:
        count -= 1
    if count > 0:
        obstacles = "the hidden picture allows" if request.hidden else "the shape or the bridges allow"
        warn(f"{count} dead ends are left, where {obstacles} no other way out")


def _can_lay_any_tree(usable: Bools, tileset: TileSet) -> bool:
    """Whether these Wang ids are all that a tree may call for. It can do without a crossroads open on every side."""
    degrees = path_tiles.degrees(tileset)
    most_paths = max(tileset.sides - 1, PATHS_OF_A_FORK)
    return bool(usable[(degrees > 0) & (degrees <= most_paths)].all())


def _candidate_count(request: Request, options: MazeOptions) -> int:
    if options.carving.rank is None:
        return 1
    if not _is_built_from_loops(request, options):
        return options.carving.drafts
    return _LOOPED_CANDIDATES if request.grid.inside.sum() <= _MOST_CELLS_FOR_LOOPED_CANDIDATES else 1


def _is_built_from_loops(request: Request, options: MazeOptions) -> bool:
    if options.algorithm or options.weaves or path_tiles.has_dead_ends(request.tileset):
        return False
    return request.grid.geometry.is_rectangular  # kept for old seeds: its kernels flip blocks of squares


def _make_candidate(request: Request, options: MazeOptions, pins: PinnedPaths, rng: Rng) -> _Candidate:
    request.deadline.check("carving the maze")
    builder = _MazeBuilder(request, options, pins, _choose_ends(request, options, pins, rng), rng)
    sides = builder.build()
    maze = solve_maze(sides & ~builder.doors, request.grid.geometry, *builder.ends, options.weaves)
    return _Candidate(sides, maze)


def _choose_ends(request: Request, options: MazeOptions, pins: PinnedPaths, rng: Rng) -> tuple[End, End]:
    """The best pair of ends. They take in any pinned doors and, for a set with no dead end, the shape's spurs."""
    grid = request.grid
    spur_cells = [] if path_tiles.has_dead_ends(request.tileset) else cells_of(spurs(grid))
    required = tuple(dict.fromkeys([*pins.doors, *spur_cells]))
    pairs = pins.suit_ends(choose_ends(grid, options.start, options.finish, rng, required))
    ends = pairs[0]
    if _is_built_from_loops(request, options) and options.finish == "auto":
        # Where parity allows, the fill of straights and bends already holds a path between the ends.
        from_the_same_start = (pair for pair in pairs if pair[0] == pairs[0][0])
        ends = next(allowed_by_parity(grid, from_the_same_start), ends)
    for cell in spur_cells:
        if all(end.cell != cell for end in ends):
            raise Impossible(
                f"cell {show_cell(cell)} sticks out of the shape, and {request.tileset.name} has no dead end for it",
                f"Make the shape at least two cells wide there, or use {path_tiles.as_every_path(request.tileset)}.",
                setting=("grid",),
            )
    return ends


@dataclass(frozen=True, eq=False)
class _MazeBuilder:
    """The steps that build one maze between two ends."""

    request: Request
    options: MazeOptions
    pins: PinnedPaths
    ends: tuple[End, End]
    rng: Rng

    @property
    def grid(self) -> Grid:
        return self.request.grid

    @cached_property
    def doors(self) -> Ints:
        """The sides by which the ends open to the outside."""
        doors = np.zeros_like(self.pins.exits)
        for cell, side in openings(*self.ends):
            doors[cell] |= 1 << side
        return doors

    @cached_property
    def _degrees(self) -> Ints:
        return path_tiles.degrees(self.request.tileset)

    @cached_property
    def _most_paths(self) -> int:
        """How many paths a cell has room for."""
        if self.options.weaves:
            return PATHS_OF_A_FORK
        return max(int(self._degrees[path_tiles.available(self.request.tileset)].max()), PATHS_OF_A_FORK)

    def build(self) -> Ints:
        """The maze's paths, with its doors."""
        request, options, grid = self.request, self.options, self.grid
        usable = path_tiles.available(request.tileset) & (self._degrees > 0)
        if _is_built_from_loops(request, options):
            with suppress(Impossible):  # in a shape with narrow forks, a carved tree does better
                sides = build_from_loops(request, self.pins, self.ends, usable, options.carving.winding, self.rng)
                return sides | self.doors

        sides = self._carve() | self.doors
        may_keep_dead_ends = options.weaves or request.hidden or grid.geometry.kind.goal
        if options.braid == 1 and not may_keep_dead_ends and not self._must_have_dead_ends():
            usable &= self._degrees != 1
        if _can_lay_any_tree(usable, request.tileset):
            return sides
        lacks_a_tile = ~usable[sides] & grid.inside
        for cell in self.pins.sides:
            lacks_a_tile[cell] = False
        return self._repair(sides, usable) | self.doors if lacks_a_tile.any() else sides

    def _must_have_dead_ends(self) -> bool:
        """Whether the shape or the pins leave some cell with only one way in."""
        return bool((self.pins.maze_cells & (DEGREE[self.pins.passable] <= 1)).any())

    def _carve(self) -> Ints:
        """A tree that keeps to the rules and is tuned to its grade, with some of its dead ends then opened."""
        request, options, grid, rng = self.request, self.options, self.grid, self.rng
        tree = CARVERS[options.algorithm or options.carving.algorithm](replace(grid, barred=None), rng)
        rules = self._rules()
        if request.hidden:
            rules = self._with_drawn_route(rules, request.hidden)
        has_less_room = self._most_paths < grid.geometry.sides or grid.geometry.kind.goal
        if has_less_room or request.hidden or grid.pins or grid.barred is not None:
            tree = self._respan(tree, rules)
        if options.weaves:
            is_hub = (DEGREE[tree] >= FEWEST_PATHS_OF_A_HUB) & (rules.room == PATHS_OF_A_FORK)
            rules = replace(rules, room=np.where(is_hub, DEGREE[rules.passable], rules.room))

        start, finish = self.ends
        if options.carving.grade and start.cell != finish.cell:
            targets = targets_of(options.carving.grade, grid, options.carving.winds)
            tree = tune(tree, grid, rules, self.ends, targets, rng, request.deadline)
        share = options.braid if path_tiles.has_dead_ends(request.tileset) else 1.0
        return braid(tree, grid, rules, self.ends, share, rng, keeps_route=bool(request.hidden)) if share else tree

    def _rules(self) -> TreeRules:
        """What the set, the ends and the pins ask of the tree."""
        grid, pins, is_weave = self.grid, self.pins, self.options.weaves
        room = np.full(grid.inside.shape, self._most_paths, dtype=np.uint8)
        for end in self.ends:
            if end.opening is not None:
                room[end.cell] = self._most_paths - DEGREE[self.doors[end.cell]]
            elif is_weave:
                room[end.cell] = self._most_paths - 1  # with less room than a fork, it never becomes a bridge
            # An open centre has one way in, if the ring round it is whole.
            if end.cell == grid.geometry.kind.goal and grid.inside[1:2].all(where=grid.geometry.present[1:2]):
                room[end.cell] = 1
        if pins.sides:
            room = np.maximum(room, DEGREE[pins.kept])
            for cell in pins.sides:
                room[cell] = DEGREE[pins.kept[cell]]
        return TreeRules(room, pins.passable, pins.kept, is_weave)

    def _with_drawn_route(self, rules: TreeRules, hidden: Mask) -> TreeRules:
        """The rules, with a route that draws the picture among the paths to keep."""
        grid = self.grid
        passable = rules.passable
        if grid.pins:
            # A route that touched a pinned path twice would close a loop, so it avoids all but those at its ends.
            piece_of = pieces(rules.kept, grid)
            is_at_an_end = np.isin(piece_of, [piece_of[end.cell] for end in self.ends])
            passable = passable & grid.geometry.exits(grid.inside & ((rules.kept == 0) | is_at_an_end))
        picture = reveal.picture_on(grid, hidden, self.options.avoids_marks)
        kept = rules.kept | reveal.draw_route(self.request, picture, passable, self.ends, self.rng)
        if grid.pins:
            require_no_loop(kept, grid, rules.is_weave)
        return replace(rules, kept=kept)

    def _respan(self, draft: Ints, rules: TreeRules) -> Ints:
        """The draft as one tree that keeps to the rules, and has its bridges."""
        grid, rng = self.grid, self.rng
        bridges = max(1, round(self.options.weave * grid.inside.sum() / _CELLS_PER_BRIDGE)) if rules.is_weave else 0
        kind = grid.geometry.kind
        is_pattern = kind.is_of_polygons and not kind.is_aperiodic
        for _ in range(_SPANNINGS_OF_A_PATTERN if is_pattern else 1):
            tree = respan(draft, grid, rng, rules, bridges)
            if self._is_whole(tree):
                return tree

        # Too little room has walled cells in.
        with_any_room = replace(rules, room=np.full_like(rules.room, grid.geometry.sides))
        if self.request.hidden and not rules.is_weave:
            tree = respan(tree, grid, rng, with_any_room)  # a crossroads joins them
        else:
            # Any spanning tree of a connected fill will do instead.
            connected = self._repair(tree | self.doors, (self._degrees > 0) & (self._degrees <= self._most_paths))
            tree = respan(connected, grid, rng, with_any_room)
        if grid.pins:
            require_one_piece(tree, self.pins, rules.is_weave)
        return tree

    def _is_whole(self, forest: Ints) -> bool:
        """Whether paths with no loop are one tree. That has one path fewer than it has cells, and a bridge is two."""
        nodes = int(self.pins.maze_cells.sum())
        if self.options.weaves:
            nodes += int((np.bitwise_count(forest) == PATHS_OF_A_BRIDGE).sum())
        return int(np.bitwise_count(forest).sum()) // 2 == nodes - 1

    def _repair(self, draft: Ints, usable: Bools) -> Ints:
        """The connected fill of the usable Wang ids that is nearest to the draft."""
        tileset, deadline = self.request.tileset, self.request.deadline
        try:
            poses = path_tiles.as_wang(tileset, usable)
            problem = fill_problem(self.grid, poses, self.pins.as_domains(), openings(*self.ends))
            return connect(problem, fill(problem, self.rng, deadline, draft), self.rng, deadline)
        except Impossible as proof:
            if self.options.weaves:
                cause = "some cell here would need four paths that meet, and in a weave four paths make a bridge"
                remedy = "Try another seed, remove `weave`, or change the shape or the pins."
                raise Impossible(cause, remedy, setting=("generator", "weave")) from None
            cause = f"the tiles of {tileset.name} cannot make a maze here: {proof.cause}"
            method = "seeded" if self.grid.geometry.kind.entry_sides else "random"
            every_path = path_tiles.as_every_path(tileset)
            remedy = f"Use {every_path}, or `method: {method}`, in which a handout finds the best route."
            raise Impossible(cause, remedy, setting=("tileset",)) from None


def can_weave(tileset: TileSet) -> bool:
    """Whether the set has every tile that a weave takes, which is all but the blank one."""
    return tileset.sides >= PATHS_OF_A_BRIDGE and bool(path_tiles.available(tileset)[1:].all())


def _has_forks(tileset: TileSet) -> bool:
    return bool(path_tiles.available(tileset)[path_tiles.degrees(tileset) >= PATHS_OF_A_FORK].any())


def _use_every_path(maze: MazeOptions, situation: Situation) -> str:
    return f"Use {path_tiles.as_every_path(situation.tiles)}."


_CONDITIONS: Sequence[Condition[[MazeOptions, Situation]]] = (
    path_tiles.needs_paths("generator.method", "a maze"),
    refused(
        "generator.method",
        beside="tileset.name",
        when=lambda maze, situation: not _has_forks(situation.tiles),
        because="a maze needs forks, and the set has none",
        remedy="Use `method: labyrinth`, which is one path.",
    ),
    refused(
        "generator.weave",
        beside="grid.lattice",
        when=lambda maze, situation: LATTICES[situation.lattice].sides < PATHS_OF_A_BRIDGE,
        because="a bridge needs a cell with four sides or more",
        remedy="Remove `weave`, or use another lattice.",
    ),
    refused(
        "generator.weave",
        beside="tileset.name",
        when=lambda maze, situation: not can_weave(situation.tiles),
        because="weaving takes every dead end, bend, fork and crossing, and the set lacks some",
        remedy=_use_every_path,
    ),
    refused(
        "generator.reveal",
        beside="tileset.name",
        when=lambda maze, situation: not path_tiles.has_every_tile_up_to_a_fork(situation.tiles),
        because="hiding a picture takes every dead end, bend and fork, and the set lacks some",
        remedy=_use_every_path,
    ),
)
GENERATOR = Generator(
    "A maze with an entrance, an exit and a solution",
    MazeOptions,
    generate,
    borders=("closed",),
    pins=True,
    own_conditions=_CONDITIONS,
    check=check,
)
