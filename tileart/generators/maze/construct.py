"""Building a maze: carve a tree, then bend it to the tiles that the set has."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from tileart.generators import path_tiles
from tileart.generators.base import Generator, Request
from tileart.generators.maze import reveal
from tileart.generators.maze.braid import braid
from tileart.generators.maze.ends import choose_ends, openings
from tileart.generators.maze.grading import solved
from tileart.generators.maze.levels import RANKS, aims_of
from tileart.generators.maze.loops import looped
from tileart.generators.maze.options import MazeOptions, require_ends_on, with_goal
from tileart.generators.parity import allowed_by_parity
from tileart.generators.shapes import bridged, causeways, smoothed_if_need_be, spurs
from tileart.geometry.arrays import Bools, Ints, bits_type, cells_of, show_cell
from tileart.geometry.shapes import SIDES
from tileart.model.grid import Grid
from tileart.model.situation import Situation
from tileart.model.tiles import TileSet
from tileart.model.tiling import CROSSING, Claim, End, Maze, Tiling
from tileart.runtime.conditions import Condition, refused
from tileart.runtime.errors import Impossible
from tileart.runtime.feedback import warn
from tileart.runtime.randomness import Rng
from tileart.solvers.carvers import CARVERS
from tileart.solvers.connect import connect
from tileart.solvers.fill import fill
from tileart.solvers.fill.problem import fill_problem
from tileart.solvers.graph import DEGREE
from tileart.solvers.spanning import respan
from tileart.solvers.swaps import tuned

_CELLS_PER_BRIDGE = 7
"""At `weave: 1`."""
_LOOPED_DRAFTS = 4
"""A maze that is built from loops cannot be tuned, so its level chooses among this many."""
_MOST_CELLS_FOR_LOOPED_DRAFTS = 10_000
"""Past this size one is made, and `winding` alone sets the levels apart."""


def generate(request: Request, options: MazeOptions) -> Tiling:
    path_tiles.warn_of_weights(request.tileset)
    if request.hidden:
        options = reveal.with_near_ends(options, request.grid, reveal.picture_on(request.grid, request.hidden))
    options = with_goal(options, request.grid, request.tileset)
    return smoothed_if_need_be(request.grid, partial(_generate, request, options))


def check(request: Request, options: MazeOptions) -> None:
    """Refuse ends that are not on the grid, and a picture that it is too coarse to hide."""
    if request.hidden:
        reveal.picture_on(request.grid, request.hidden)
    # A density makes other islands with each seed, so a causeway may then cross any cell.
    require_ends_on(request.grid, options, _every_cell if options.density else causeways)


def _every_cell(grid: Grid) -> Bools:
    return grid.geometry.present


def can_weave(tileset: TileSet) -> bool:
    """Whether these are squares with every tile that a weave takes, which is all but the blank one."""
    return tileset.lattice == "square" and bool(path_tiles.available(tileset)[1:].all())


def _has_forks(tileset: TileSet) -> bool:
    return bool(path_tiles.available(tileset)[path_tiles.degrees(tileset) > 2].any())


def _has_every_tile_of_a_tree(tileset: TileSet) -> bool:
    """Whether it has every dead end, straight, bend and fork of three ways."""
    degrees = path_tiles.degrees(tileset)
    return bool(path_tiles.available(tileset)[(degrees > 0) & (degrees < 4)].all())


def _generate(request: Request, options: MazeOptions, shape: Grid) -> Tiling:
    request, rng = replace(request, grid=bridged(shape)), Rng(request.seed)
    count = _candidate_count(request, options)
    candidates = [_candidate(request, options, rng) for _ in range(count)]
    candidates.sort(key=lambda candidate: candidate[1].difficulty.score)
    sides, maze = candidates[(options.carving.rank or 0) * count // RANKS]
    inside, weave = request.grid.inside, options.weave > 0
    if options.braid == 1 and (
        left := int((DEGREE[sides] == 1).sum()) - (maze.finish.cell == shape.geometry.kind.goal)
    ):
        warn(f"{left} dead ends are left, where the shape or the bridges allow no other way out")
    claims: set[Claim] = {"connected"}
    if not options.braid and path_tiles.available(request.tileset)[_needed(request.tileset)].all():
        claims.add("no loops")
    tiling = path_tiles.lay_tiles(request, sides, inside, rng)
    return replace(
        tiling,
        maze=replace(maze, level=options.difficulty, reveals=bool(request.hidden)),
        weave=weave,
        claims=frozenset(claims),
    )


def _needed(tileset: TileSet) -> Bools:
    """The Wang ids that a tree may call for. It can do without the crossroads that is open on four sides or more."""
    found: Bools = (path_tiles.degrees(tileset) > 0) & (path_tiles.degrees(tileset) < max(tileset.sides, 4))
    return found


def _candidate_count(request: Request, options: MazeOptions) -> int:
    if options.carving.rank is None:
        return 1
    if not _winding(request, options):
        return options.carving.drafts
    return _LOOPED_DRAFTS if request.grid.inside.sum() <= _MOST_CELLS_FOR_LOOPED_DRAFTS else 1


def _winding(request: Request, options: MazeOptions) -> float | None:
    """For a maze built from loops, which suits a set with no dead ends, its route's share. None for a carved one."""
    if options.algorithm or options.weave or path_tiles.has_dead_ends(request.tileset):
        return None
    if not request.grid.geometry.is_rectangular:
        return None
    return options.carving.winding


def _candidate(request: Request, options: MazeOptions, rng: Rng) -> tuple[Ints, Maze]:
    request.deadline.check("carving the maze")
    grid, degrees, has_tips = (
        request.grid,
        path_tiles.degrees(request.tileset),
        path_tiles.has_dead_ends(request.tileset),
    )
    inside, wanted = grid.inside, path_tiles.available(request.tileset) & (degrees > 0)
    required = () if has_tips else tuple(cells_of(spurs(grid)))
    pairs = list(choose_ends(request.grid, options.start, options.finish, rng, required))
    ends, winding = pairs[0], _winding(request, options)
    if winding and options.finish == "auto":
        # Where parity allows, the fill of straights and bends already holds a path between the ends.
        ends = next(allowed_by_parity(grid, (pair for pair in pairs if pair[0] == pairs[0][0])), ends)
    if stuck := [cell for cell in required if cell not in (end.cell for end in ends)]:
        raise Impossible(
            f"cell {show_cell(stuck[0])} sticks out of the shape, and {request.tileset.name} has no dead end for it",
            f"Make the shape at least two cells wide there, or use {path_tiles.as_every_path(request.tileset)}.",
            setting=("grid",),
        )
    doors = np.zeros(inside.shape, dtype=bits_type(grid.geometry.sides))
    for cell, side in openings(*ends):
        doors[cell] |= 1 << side

    inner: Ints | None = None
    if winding:
        with suppress(Impossible):  # in a shape with narrow forks, a carved tree does better
            inner = looped(request, ends, wanted, winding, rng) & ~doors
    if inner is None:
        inner = _carved(request, options, ends, doors, options.braid if has_tips else 1.0, rng)
        if options.braid == 1 and not options.weave and not spurs(grid).any() and not grid.geometry.kind.goal:
            wanted &= degrees != 1
        if not wanted[_needed(request.tileset)].all() and not wanted[inner | doors][inside].all():
            inner = _repaired(request, inner | doors, ends, wanted, rng) & ~doors
    return inner | doors, solved(inner, grid.geometry, *ends, options.weave > 0)


def _carved(request: Request, options: MazeOptions, ends: tuple[End, End], doors: Ints, loops: float, rng: Rng) -> Ints:
    """A tree with no crossroads unless the set has them, then its bridges, then this share of its dead ends opened."""
    grid, weave, degrees = request.grid, options.weave > 0, path_tiles.degrees(request.tileset)
    inner = CARVERS[options.algorithm or options.carving.algorithm](grid, rng)
    most = 3 if weave else max(int(degrees[path_tiles.available(request.tileset)].max()), 3)
    room = np.full(grid.inside.shape, most, dtype=np.uint8)
    for end in ends:
        # An end needs room for its opening, and is never a bridge. An open centre has one way in.
        room[end.cell] = most - DEGREE[doors[end.cell]] if end.opening is not None else most - weave
        if end.cell == grid.geometry.kind.goal and grid.inside[1:2].all(where=grid.geometry.present[1:2]):
            room[end.cell] = 1
    if request.hidden:
        inner = _round_route(request, inner, room, reveal.drawing_edges(request, request.hidden, ends, rng), rng)
    elif most < grid.geometry.sides or grid.geometry.kind.goal:
        bridges = max(1, round(options.weave * grid.inside.sum() / _CELLS_PER_BRIDGE)) if weave else 0
        inner = respan(inner, grid, rng, room, bridges)
        if np.bitwise_count(inner).sum() // 2 < grid.inside.sum() - 1 + weave * (inner == CROSSING).sum():
            # The quick method left cells walled in. Any spanning tree of a connected fill will do instead.
            inner = respan(_repaired(request, inner | doors, ends, (degrees > 0) & (degrees <= most), rng), grid, rng)
    if (grade := options.carving.grade) and ends[0].cell != ends[1].cell:
        if request.hidden:
            fixed = _on_route(inner, grid, ends)
        else:
            fixed = _on_bridges(inner, grid) if weave else np.zeros_like(inner)
        inner = tuned(inner, grid, room, ends, aims_of(grade, grid), fixed, rng, request.deadline)
    return braid(inner, grid, room, ends, loops, weave, rng) if loops else inner


def _round_route(request: Request, draft: Ints, room: Ints, route: Ints, rng: Rng) -> Ints:
    """A tree that has this route. Too little room can wall cells in, and a crossroads then has to join them."""
    inner = respan(draft, request.grid, rng, room, kept=route)
    is_whole = np.bitwise_count(inner).sum() // 2 == request.grid.inside.sum() - 1
    return inner if is_whole else respan(inner, request.grid, rng, kept=route)


def _on_route(tree: Ints, grid: Grid, ends: tuple[End, End]) -> Ints:
    """The paths of a tree that its route takes."""
    is_on_route = np.zeros(tree.shape, dtype=bool)
    rows, columns = solved(tree, grid.geometry, *ends).solution.T
    is_on_route[rows, columns] = True
    return np.asarray(grid.geometry.exits(is_on_route) & tree)


def _on_bridges(inner: Ints, grid: Grid) -> Ints:
    """The paths that lead on to a bridge or off one."""
    bridges = inner == CROSSING
    return np.asarray(
        sum((bridges | grid.geometry.beyond(bridges, side, False)).view(np.uint8) << side for side in SIDES) & inner
    )


def _repaired(request: Request, draft: Ints, ends: tuple[End, End], wanted: Bools, rng: Rng) -> Ints:
    """The connected fill of the wanted tiles that is nearest to the draft."""
    try:
        problem = fill_problem(request.grid, path_tiles.as_wang(request.tileset, wanted), openings=openings(*ends))
        return connect(problem, fill(problem, rng, request.deadline, draft), rng, request.deadline)
    except Impossible as proof:
        cause = f"the tiles of {request.tileset.name} cannot make a maze here: {proof.cause}"
        full = path_tiles.as_every_path(request.tileset)
        method = "seeded" if request.grid.geometry.kind.entry_sides else "random"
        remedy = f"Use {full}, or `method: {method}`, in which a handout finds the best route."
        raise Impossible(cause, remedy, setting=("tileset",)) from None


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
        when=lambda maze, situation: situation.lattice != "square",
        because="a weave's bridges need square cells",
        remedy="Remove `weave`, or use `lattice: square`.",
    ),
    refused(
        "generator.weave",
        beside="tileset.name",
        when=lambda maze, situation: not can_weave(situation.tiles),
        because="weaving needs tiles 1 to 14, and 15 for the bridges, and the set lacks some",
        remedy="Use wang16, or remove `weave`.",
    ),
    refused(
        "generator.reveal",
        beside="generator.braid",
        when=lambda maze, situation: maze.braid,
        because="loops would cut across the picture",
    ),
    refused(
        "generator.reveal",
        beside="generator.weave",
        when=lambda maze, situation: maze.weave,
        because="bridges would cut across the picture",
    ),
    refused(
        "generator.reveal",
        beside="tileset.name",
        when=lambda maze, situation: not _has_every_tile_of_a_tree(situation.tiles),
        because="hiding a picture takes every dead end, bend and fork, and the set lacks some",
        remedy=lambda maze, situation: f"Use {path_tiles.as_every_path(situation.tiles)}.",
    ),
)
GENERATOR = Generator(
    "A maze with an entrance, an exit and a solution",
    MazeOptions,
    generate,
    borders=("closed",),
    own_conditions=_CONDITIONS,
    check=check,
)
