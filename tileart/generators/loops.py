"""`method: loops`: closed loops that pass over and under each other, with no dead ends and no forks.

Round each vertex of the lattice runs a smallest loop. To *flip* the vertex is to open that loop's closed sides and
close its open ones, which leaves every cell an even number of paths. So flips turn loops into loops.

Each cell has a *cost*, which is low for a straight path or a square crossing, and high for a sharp turn or no path at
all. That alone would give plain stripes, so some cells are picked to have a *taste* for a bend or a crossing.

Flips are tried in sweeps over the grid. At first even costly ones are kept, and then ever fewer, which is simulated
annealing. In a symmetric layout a vertex is flipped together with its images.
"""

import cmath
import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from pydantic import Field

from tileart.generators import path_tiles, symmetry
from tileart.generators.base import Generator, Request
from tileart.generators.symmetry import SymmetryOptions
from tileart.geometry.arrays import Bools, Ints
from tileart.geometry.shapes import CellShape
from tileart.geometry.symmetry import Symmetry, cell_images, moves_of, side_images
from tileart.model.grid import Grid
from tileart.model.situation import Situation
from tileart.model.tiling import PATHS_OF_A_BRIDGE, Tiling
from tileart.runtime.conditions import Condition, clash, unused
from tileart.runtime.kernels import Buffer, kernel
from tileart.runtime.randomness import Rng

_RIGHT_ANGLE_COST = 100
"""A turn costs this times the square of its angle, in right angles."""
_SIDESTEP_COST = 200
"""For a path that has to swerve by a whole cell between its doors."""
_BLANK_COST, _BLANK_TRIANGLE_COST = 600, 190
"""Loops that left no triangle blank could only be stripes."""


class _Taste(NamedTuple):
    """What a cell would like, as what it adds to some of its costs."""

    odds: int
    crossing: int
    straight: int = 0
    first_side: int = 0


_TASTES = (
    _Taste(odds=9, crossing=70),
    _Taste(odds=4, crossing=-260),
    _Taste(odds=4, crossing=170, straight=200),
    _Taste(odds=2, crossing=70, first_side=250),
)
"""Most cells like a straight path, and some a crossing or a bend. Triangles have neither, but can shun a side."""
_MOST_ASKEW = 50
"""A crossing may cost so much more than the neatest that its cell allows."""
_STRAIGHT = 20
"""A path that costs less than this counts as straight."""
_FORBIDDEN = 100_000
_FIRST_ALLOWANCE, _LAST_ALLOWANCE = 800, 100
"""The most that a flip may add to the cost and still be kept, in the first sweep and in the last."""
_TRIES_AT_CROSSING = 5
_ENOUGH_CROSSINGS = 0.1
"""As a share of the cells."""
_FLIPS_TO_TRY = 120_000
_FEWEST_SWEEPS, _MOST_SWEEPS = 30, 500


class LoopsOptions(SymmetryOptions):
    """The settings of `method: loops`."""

    crossings: bool = Field(True, description="Let the loops pass over and under each other.")

    @property
    def weaves(self) -> bool:
        return self.crossings


class _Flips(NamedTuple):
    """What each flip does. Flip n has the entries from `starts[n]` up to `starts[n + 1]`."""

    cells: Buffer
    sides: Buffer
    """The sides that it opens or closes in each of those cells, as bits."""
    starts: Buffer


def generate(request: Request, options: LoopsOptions) -> Tiling:
    """A tiling of closed loops. With an open border, they may also run off the grid."""
    grid = request.grid
    if options.symmetry:
        symmetry.note_added_cells(grid, options.symmetry)
        grid = symmetry.with_images(grid, options.symmetry)
    rng = Rng(request.seed)
    request = replace(request, grid=grid)
    flips = _find_flips(grid, options.symmetry)
    weave = options.crossings and grid.geometry.sides >= PATHS_OF_A_BRIDGE
    # A symmetric layout has so few cells of its own that, by chance, none of them may cross.
    for _ in range(_TRIES_AT_CROSSING if weave and options.symmetry else 1):
        sides = _anneal(request, options, flips, rng)
        if (np.bitwise_count(sides[grid.inside]) == PATHS_OF_A_BRIDGE).mean() >= _ENOUGH_CROSSINGS:
            break
    return replace(path_tiles.lay_tiles(request, sides, rng), weave=weave, symmetry=options.symmetry)


def _anneal(request: Request, options: LoopsOptions, flips: _Flips, rng: Rng) -> Ints:
    """The Wang ids of some loops of low cost, for a new choice of the cells' tastes."""
    grid = request.grid
    lattice = grid.geometry
    usable = path_tiles.available(request.tileset)
    tables = [_costs_in(shape, taste, options.crossings) for shape in lattice.shapes for taste in _TASTES]
    costs = np.where(usable, tables, _FORBIDDEN).ravel()
    tastes = path_tiles.pick_by_weight(np.array([taste.odds for taste in _TASTES]), lattice.size, rng)
    if options.symmetry:
        tastes = symmetry.as_at_leaders(tastes, grid, options.symmetry)
    # Where each cell's own table starts in `costs`.
    first_costs = (lattice.shapes_of(*lattice.cells) * len(_TASTES) + tastes) * len(usable)

    sides = np.zeros(lattice.size, dtype=np.int64)
    count = len(flips.starts) - 1
    # A symmetric flip changes several times as many cells, so it takes that much longer and is allowed that much more.
    images = len(moves_of(options.symmetry, lattice.kind)) if options.symmetry else 1
    sweeps = min(max(_FLIPS_TO_TRY // (count * images), _FEWEST_SWEEPS), _MOST_SWEEPS)
    for sweep in range(sweeps):
        request.deadline.check("weaving loops")
        allowance = _FIRST_ALLOWANCE - (_FIRST_ALLOWANCE - _LAST_ALLOWANCE) * sweep // (sweeps - 1)
        allowances = images * rng.many_below(count, allowance)
        _sweep(flips.cells, flips.sides, flips.starts, rng.order(count), allowances, sides, costs, first_costs)
    return sides.reshape(grid.inside.shape)


def check(request: Request, options: LoopsOptions) -> None:
    """Refuse tiles that cannot make loops, and a grid that has no room for one or lacks the symmetry."""
    tileset, grid = request.tileset, request.grid
    usable = path_tiles.available(tileset)
    if not usable[0] or not usable[path_tiles.degrees(tileset) == 2].any():
        because = "loops need a blank tile, and tiles that one path runs through"
        remedy = f"Use {path_tiles.as_every_path(tileset)}, or method: random."
        raise clash("generator.method", beside="tileset.name", because=because, remedy=remedy)
    if options.symmetry:
        symmetry.require_every_image(tileset, options.symmetry)
        symmetry.require_symmetric(grid, options.symmetry)
    if not len(_find_flips(grid, None).cells):
        beside = "grid.columns" if grid.inside.all() else "grid.mask"
        because = "the grid is too narrow for a loop"
        raise clash("generator.method", beside=beside, because=because, remedy="Use more columns and rows.")


@kernel
def _sweep(
    cells: Buffer,
    flipped_sides: Buffer,
    starts: Buffer,
    order: Buffer,
    allowances: Buffer,
    sides: Buffer,
    costs: Buffer,
    first_costs: Buffer,
) -> None:
    """Try each flip once, in this order, and keep those that add no more to the cost than is allowed them."""
    for flip in order:
        added = 0
        for entry in range(starts[flip], starts[flip + 1]):
            cell = cells[entry]
            first = first_costs[cell]
            added += costs[first + (sides[cell] ^ flipped_sides[entry])] - costs[first + sides[cell]]
        if added <= allowances[flip]:
            for entry in range(starts[flip], starts[flip + 1]):
                sides[cells[entry]] ^= flipped_sides[entry]


def _path_cost(shape: CellShape, first: int, last: int) -> int:
    """The cost of a path between two sides, for how far it turns and swerves."""
    heading = -shape.outward(first)
    turn = cmath.phase(shape.outward(last) / heading)
    # One arc would end straight ahead of the heading that it has halfway.
    chord = (shape.middle(last) - shape.middle(first)) / cmath.rect(1, turn / 2) / heading
    return round(_RIGHT_ANGLE_COST * (turn / (math.pi / 2)) ** 2 + _SIDESTEP_COST * abs(chord.imag))


@lru_cache(maxsize=1024)
def _costs_in(shape: CellShape, taste: _Taste, has_crossings: bool) -> Ints:
    """The cost of each Wang id in a cell of this shape."""
    costs = np.full(2**shape.sides, _FORBIDDEN, dtype=np.int64)
    costs[0] = _BLANK_COST if shape.sides >= PATHS_OF_A_BRIDGE else _BLANK_TRIANGLE_COST
    of_path = {pair: _path_cost(shape, *pair) for pair in combinations(shape.real_sides, 2)}
    for (first, last), cost in of_path.items():
        costs[1 << first | 1 << last] = cost + (taste.straight if cost < _STRAIGHT else 0)
    crossings = combinations(shape.real_sides, PATHS_OF_A_BRIDGE) if has_crossings else ()
    of_decks = {sides: of_path[sides[0], sides[2]] + of_path[sides[1], sides[3]] for sides in crossings}
    neatest = min(of_decks.values(), default=0)
    for sides, cost in of_decks.items():
        if cost - neatest <= _MOST_ASKEW:
            costs[sum(1 << side for side in sides)] = taste.crossing + cost
    costs[1::2] += taste.first_side
    return costs


def _find_flips(grid: Grid, name: Symmetry | None) -> _Flips:
    """The flips of all the vertices whose loops the border allows."""
    lattice = grid.geometry
    vertices = lattice.vertices(grid.wraps)
    # These have the vertex at the start of each side of each cell, and the one at its end.
    ends = np.stack([vertices.ravel(), np.roll(vertices, -1, axis=1).ravel()])
    exists = _as_flags(lattice.real_sides() * grid.inside, lattice.sides)
    is_blocked = np.zeros(int(vertices.max()) + 1, dtype=bool)
    if grid.border != "open":
        is_blocked[ends[:, _as_flags(lattice.outer_sides(grid.inside, grid.wraps), lattice.sides)]] = True
    leaders = _leading_vertices(grid, name, ends, exists) if name else np.arange(len(is_blocked))

    side_numbers = np.tile(np.flatnonzero(exists), 2)
    flipped_by = ends[:, exists].ravel()
    is_free = ~is_blocked[flipped_by]
    cells, sides = np.divmod(side_numbers[is_free], lattice.sides)
    entries, entry_of_side = np.unique(leaders[flipped_by[is_free]] * lattice.size + cells, return_inverse=True)
    bits = np.zeros(len(entries), dtype=np.int64)
    np.bitwise_xor.at(bits, entry_of_side, 1 << sides)
    flip_of_entry, cell_of_entry = np.divmod(entries, lattice.size)
    starts = np.flatnonzero(np.diff(flip_of_entry, prepend=-1, append=-1))
    return _Flips(cell_of_entry, bits, starts)


def _as_flags(sides: Ints, count: int) -> Bools:
    """For each side of each cell in turn, whether it is among these bits."""
    return np.asarray(sides.reshape(-1, 1) >> np.arange(count) & 1 == 1).ravel()


def _leading_vertices(grid: Grid, name: Symmetry, ends: Ints, exists: Bools) -> Ints:
    """For each vertex, the lowest of its images."""
    lattice = grid.geometry
    moves = moves_of(name, lattice.kind)
    images = side_images(lattice, moves, cell_images(lattice, grid.inside, grid.wraps, moves))
    leaders = np.arange(int(ends.max()) + 1)
    for move, image_of_side in zip(moves, images, strict=True):
        # A mirror swaps the two ends of a side.
        image_starts = ends[int(move.mirror), image_of_side[exists]]
        np.minimum.at(leaders, ends[0, exists], image_starts)
    return leaders


_CONDITIONS: Sequence[Condition[[LoopsOptions, Situation]]] = (
    path_tiles.needs_paths("generator.method", "a loop"),
    symmetry.ON_THE_LATTICE,
    unused(
        "generator.crossings",
        when=lambda loops, situation: situation.tiles.sides < PATHS_OF_A_BRIDGE,
        because="two paths cannot cross in a triangle",
    ),
)
GENERATOR = Generator(
    "Closed loops that pass over and under each other",
    LoopsOptions,
    generate,
    borders=("closed", "open", "wrap"),
    own_conditions=_CONDITIONS,
    check=check,
)
