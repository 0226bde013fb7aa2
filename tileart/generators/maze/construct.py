"""Building a maze: carve a tree, then bend it to the tiles that the set has."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from tileart.errors import ConfigError, Impossible
from tileart.feedback import warn
from tileart.generators import path_tiles
from tileart.generators.base import Generator, Request
from tileart.generators.maze.braid import braid
from tileart.generators.maze.ends import choose_ends, openings
from tileart.generators.maze.grading import solved
from tileart.generators.maze.levels import CANDIDATES, LEVELS, LOOPED_CANDIDATES, MOST_CELLS_FOR_LOOPED_CANDIDATES
from tileart.generators.maze.loops import looped
from tileart.generators.maze.options import MazeOptions
from tileart.generators.parity import allowed_by_parity
from tileart.generators.path_tiles import CROSSROADS, FORKS, TIPS
from tileart.generators.shapes import bridged, smoothed_if_need_be, spurs
from tileart.grid import Bools, Grid, Ints, cells_of, show_cell
from tileart.randomness import Rng
from tileart.solvers.carvers import CARVERS
from tileart.solvers.connect import connect
from tileart.solvers.fill import fill
from tileart.solvers.fill.problem import fill_problem
from tileart.solvers.graph import DEGREE
from tileart.solvers.spanning import respan
from tileart.tiling import CROSSING, Claim, End, Maze, Tiling

_CELLS_PER_BRIDGE = 7
"""At `weave: 1`."""


def generate(request: Request, options: MazeOptions) -> Tiling:
    _require_suitable(request, options)
    return smoothed_if_need_be(request.grid, partial(_generate, request, options))


def _require_suitable(request: Request, options: MazeOptions) -> None:
    tileset = request.tileset
    path_tiles.require_paths(tileset, "a maze")
    usable = path_tiles.available(tileset)
    if not (usable & (FORKS | CROSSROADS)).any():
        cause = f"a maze needs forks, and {tileset.name} has none"
        raise ConfigError(cause, "Use `method: labyrinth`, which is one path.", setting=("generator", "method"))
    if options.weave and not usable[1:].all():
        cause = f"weaving needs tiles 1 to 14, and 15 for the bridges, and {tileset.name} lacks some"
        raise ConfigError(cause, "Use wang16, or remove `weave`.", setting=("generator", "weave"))
    path_tiles.warn_of_weights(tileset)


def _generate(request: Request, options: MazeOptions, shape: Grid) -> Tiling:
    request, rng = replace(request, grid=bridged(shape)), Rng(request.seed)
    count = _candidate_count(request, options)
    candidates = [_candidate(request, options, rng) for _ in range(count)]
    candidates.sort(key=lambda candidate: candidate[1].difficulty.score)
    sides, maze = candidates[LEVELS[options.difficulty].rank * count // CANDIDATES if options.difficulty else 0]
    inside, weave = request.grid.inside, options.weave > 0
    if options.braid == 1 and (left := int((DEGREE[sides] == 1).sum())):
        warn(f"{left} dead ends are left, where the shape or the bridges allow no other way out")
    claims: set[Claim] = {"connected"}
    if not options.braid and path_tiles.available(request.tileset)[1:CROSSING].all():
        claims.add("no loops")
    tiling = path_tiles.lay_tiles(request, sides, inside, rng)
    return replace(tiling, maze=replace(maze, level=options.difficulty), weave=weave, claims=frozenset(claims))


def _candidate_count(request: Request, options: MazeOptions) -> int:
    if not options.difficulty:
        return 1
    if not _winding(request, options):
        return CANDIDATES
    return LOOPED_CANDIDATES if request.grid.inside.sum() <= MOST_CELLS_FOR_LOOPED_CANDIDATES else 1


def _winding(request: Request, options: MazeOptions) -> float | None:
    """For a maze built from loops, which suits a set with no dead ends, its route's share. None for a carved one."""
    if options.algorithm or options.weave or (path_tiles.available(request.tileset) & TIPS).any():
        return None
    return LEVELS[options.difficulty or "hard"].winding


def _candidate(request: Request, options: MazeOptions, rng: Rng) -> tuple[Ints, Maze]:
    request.deadline.check("carving the maze")
    inside, wanted = request.grid.inside, path_tiles.available(request.tileset) & (DEGREE > 0)
    has_tips = bool((wanted & TIPS).any())
    required = () if has_tips else tuple(cells_of(spurs(inside)))
    pairs = list(choose_ends(request.grid, options.start, options.finish, rng, required))
    ends, winding = pairs[0], _winding(request, options)
    if winding and options.finish == "auto":
        # Where parity allows, the fill of straights and bends already holds a path between the ends.
        ends = next(allowed_by_parity(inside, (pair for pair in pairs if pair[0] == pairs[0][0])), ends)
    if stuck := [cell for cell in required if cell not in (end.cell for end in ends)]:
        raise Impossible(
            f"cell {show_cell(stuck[0])} sticks out of the shape, and {request.tileset.name} has no dead end for it",
            "Make the shape at least two cells wide there, or use wang16 or vine4.",
            setting=("grid",),
        )
    doors = np.zeros(inside.shape, dtype=np.uint8)
    for cell, side in openings(*ends):
        doors[cell] |= 1 << side

    inner: Ints | None = None
    if winding:
        with suppress(Impossible):  # in a shape with narrow forks, a carved tree does better
            inner = looped(request, ends, wanted, winding, rng) & ~doors
    if inner is None:
        inner = _carved(request, options, ends, doors, options.braid if has_tips else 1.0, rng)
        if options.braid == 1 and not options.weave and not spurs(inside).any():
            wanted &= ~TIPS
        if not wanted[1:CROSSING].all() and not wanted[inner | doors][inside].all():
            inner = _repaired(request, inner | doors, ends, wanted, rng) & ~doors
    return inner | doors, solved(inner, *ends, options.weave > 0)


def _carved(request: Request, options: MazeOptions, ends: tuple[End, End], doors: Ints, loops: float, rng: Rng) -> Ints:
    """A tree with no crossroads unless the set has them, then its bridges, then this share of its dead ends opened."""
    inside, weave = request.grid.inside, options.weave > 0
    inner = CARVERS[options.algorithm or LEVELS[options.difficulty or "expert"].algorithm](inside, rng)
    most = 4 if path_tiles.available(request.tileset)[CROSSING] and not weave else 3
    room = np.full(inside.shape, most, dtype=np.uint8)
    for end in ends:
        # An end needs room for its opening, and is never a bridge.
        room[end.cell] = most - DEGREE[doors[end.cell]] if end.opening is not None else most - weave
    if most < 4:
        bridges = max(1, round(options.weave * inside.sum() / _CELLS_PER_BRIDGE)) if weave else 0
        inner = respan(inner, inside, rng, room, bridges)
        if np.bitwise_count(inner).sum() // 2 < inside.sum() - 1 + (inner == CROSSING).sum():
            # The quick method left cells walled in. Any spanning tree of a connected fill will do instead.
            joined = _repaired(request, inner | doors, ends, (DEGREE > 0) & ~CROSSROADS, rng)
            inner = respan(joined, inside, rng)
    return braid(inner, inside, room, ends, loops, weave, rng) if loops else inner


def _repaired(request: Request, draft: Ints, ends: tuple[End, End], wanted: Bools, rng: Rng) -> Ints:
    """The connected fill of the wanted tiles that is nearest to the draft."""
    try:
        problem = fill_problem(request.grid, path_tiles.as_wang(request.tileset, wanted), openings=openings(*ends))
        return connect(problem, fill(problem, rng, request.deadline, draft), rng, request.deadline)
    except Impossible as proof:
        cause = f"the tiles of {request.tileset.name} cannot make a maze here: {proof.cause}"
        remedy = "Use wang16 or vine4, or `method: seeded` or `random`, in which a handout finds the best route."
        raise Impossible(cause, remedy, setting=("tileset",)) from None


GENERATOR = Generator("A maze with an entrance, an exit and a solution", MazeOptions, generate, borders=("closed",))
