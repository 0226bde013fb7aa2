"""`method: sashiko`: the counted patterns of Japanese stitching, another for each seed.

On squares it is *hitomezashi*. Along every row and column the thread is over and under the cloth by turns, so a line's
first stitch settles the rest. Where neighbouring lines start differently the stitches make steps, and where they start
alike the pattern is mirrored. So the starts are runs of steps, repeated to and fro from the middle of the grid.

On other lattices it is *moyōzashi*, a repeating motif. Sewing from every cell to all its neighbours would give a
traditional ground, such as the tortoiseshell on triangles or the hemp leaf on 3.12.12. The motif is a part of that
ground. Sides that the lattice's turns, mirrors and a few of its repeats lay on each other form an *orbit*, and each
orbit is sewn or left as a whole. Of some random choices, the one with the longest lines and least bare cloth is kept.
"""

from collections.abc import Sequence

import numpy as np

from tileart.generators import path_tiles
from tileart.generators.base import Generator, GeneratorOptions, Request
from tileart.geometry.arrays import Bools, Ints, Points
from tileart.geometry.lattices import LATTICES
from tileart.geometry.lattices.base import NUDGE, Lattice, LatticeKind
from tileart.geometry.shapes import EAST, NORTH, SOUTH, WEST, Move, turn
from tileart.geometry.symmetry import move_points, moves_of, pivot_of
from tileart.model.grid import Grid
from tileart.model.situation import Situation
from tileart.model.tiling import Tiling
from tileart.runtime.conditions import Condition, clash, refused
from tileart.runtime.randomness import Rng
from tileart.solvers.graph import with_mates

_LONG_RUNS = 4, 5, 6, 7
_SHORT_RUNS = (), (), (1,), (2,), (3,), (1, 1), (2, 2), (1, 2), (3, 3), (2, 1, 2)
"""How many lines there are from one mirror to the next. A long run makes a flower, and short ones frame it."""
_MOTIF_WIDTHS = 5, 6, 7, 8
"""In cells, roughly."""
_CHOICES = 24
_PERCENT_SEWN = 62
"""Of the orbits, before any that end in the air are unpicked."""
_BEST_SHARE_SEWN = 0.6
_STEPS_TO_A_MOTIF = 509
"""Places within a motif are told apart to so many steps. It is prime, to keep round numbers off a step."""


def generate(request: Request, options: GeneratorOptions) -> Tiling:
    """A tiling whose paths are a sashiko pattern."""
    grid = request.grid
    rng = Rng(request.seed)
    sides = _hitomezashi(grid, rng) if grid.geometry.is_rectangular else _moyozashi(grid, rng)
    if grid.border == "closed":
        sides &= grid.geometry.exits(grid.inside)
    return path_tiles.lay_tiles(request, sides, rng)


def check(request: Request, options: GeneratorOptions) -> None:
    """Refuse a set that lacks some tile, and a repeat that the stitches would not run on across."""
    tileset, grid = request.tileset, request.grid
    if not path_tiles.available(tileset).all():
        because = "a pattern may need paths to leave a tile by any of its sides"
        remedy = f"Use {path_tiles.as_every_path(tileset)}, or method: random."
        raise clash("generator.method", beside="tileset.name", because=because, remedy=remedy)
    has_even_sides = grid.columns % 2 == 0 and grid.rows % 2 == 0
    if grid.wraps and not (grid.geometry.is_rectangular and has_even_sides):
        because = "sashiko repeats only on squares, with even numbers of columns and rows"
        raise clash("grid.border", beside="generator.method", because=because, remedy="Use those, or method: loops.")


def _hitomezashi(grid: Grid, rng: Rng) -> Ints:
    """The Wang ids of a pattern on squares, which are all bends."""
    long_run = rng.choice(_LONG_RUNS)
    runs = (long_run, *rng.choice(_SHORT_RUNS))
    # Within a run each line starts unlike the last, and the next run starts as this one ended.
    changes = np.concatenate([[0] + [1] * (run - 1) for run in runs])
    outwards = (rng.below(2) + changes.cumsum()) % 2
    there_and_back = np.concatenate([outwards, outwards[::-1]])
    rows, columns = np.indices(grid.inside.shape)
    rows -= grid.rows // 2
    columns -= grid.columns // 2
    goes_east = (columns + there_and_back[rows % len(there_and_back)]) % 2
    goes_south = (rows + there_and_back[columns % len(there_and_back)]) % 2
    return np.asarray(np.where(goes_east, 1 << EAST, 1 << WEST) | np.where(goes_south, 1 << SOUTH, 1 << NORTH))


def _moves_of(kind: LatticeKind) -> tuple[Move, ...]:
    """The turns and mirrors of a motif, or none if the lattice does not turn by less than a half."""
    return moves_of("all", kind) or moves_of("quarter-turn", kind) if kind.turns > 2 else ()


def _moyozashi(grid: Grid, rng: Rng) -> Ints:
    """The Wang ids of a pattern on any other lattice."""
    lattice = grid.geometry
    doors, ways_out = lattice.doors_of(*lattice.cells)
    exists = (ways_out != 0) & lattice.present.reshape(-1, 1)
    orbits = np.where(exists, _orbits_of(doors, grid, rng), -1)
    # Cells whose sides are in the same orbits are sewn alike, so one of each kind is enough to judge by.
    kinds, examples = np.unique(orbits, axis=0, return_index=True)
    is_in_line = np.abs(ways_out[examples, :, None] + ways_out[examples, None, :]) < NUDGE

    choices = [_choose_orbits(kinds, rng) for _ in range(_CHOICES)]
    best = max(choices, key=lambda is_sewn: _merit(is_sewn[kinds], kinds >= 0, is_in_line))
    sides = (best[orbits] << np.arange(lattice.sides)).sum(axis=1)
    return with_mates(sides.reshape(grid.inside.shape), lattice)


def _orbits_of(doors: Points, grid: Grid, rng: Rng) -> Ints:
    """For each door, the number of its orbit."""
    lattice = grid.geometry
    moves = _moves_of(lattice.kind)
    from_pivot = doors - pivot_of(lattice, grid.inside, moves)
    # The motif repeats across, and also along a slant that is one of the lattice's turns from that.
    width = _motif_width(lattice, rng)
    slant = turn(360 / lattice.kind.turns)
    least = np.full(doors.shape, _STEPS_TO_A_MOTIF**2)
    for move in moves:
        places = move_points(lattice.kind, move, from_pivot) / width
        along_slant = places.imag / slant.imag
        across = places.real - along_slant * slant.real
        first, second = (np.floor((share % 1 + 1e-6) % 1 * _STEPS_TO_A_MOTIF) for share in (across, along_slant))
        least = np.minimum(least, first * _STEPS_TO_A_MOTIF + second)
    _, orbits = np.unique(least, return_inverse=True)
    return orbits.reshape(doors.shape)


def _motif_width(lattice: Lattice, rng: Rng) -> float:
    """A whole number of the lattice's repeats. On rings, one motif is wider than the whole grid."""
    if not lattice.kind.wrap_step:
        return 4 * lattice.rows
    _, columns_to_a_repeat = lattice.kind.wrap_step
    repeat = lattice.period.real / lattice.columns * columns_to_a_repeat
    wanted = rng.choice(_MOTIF_WIDTHS) * lattice.kind.cell_area**0.5
    return float(repeat * max(round(wanted / repeat), 2))


def _choose_orbits(kinds: Ints, rng: Rng) -> Bools:
    """Which orbits to sew, at random but with no dead end. One more entry is False, for -1 to pick."""
    is_sewn = np.append(rng.many_below(int(kinds.max()) + 1, 100) < _PERCENT_SEWN, False)
    while True:
        dead_ends = kinds[is_sewn[kinds].sum(axis=1) == 1]
        if not len(dead_ends):
            return is_sewn
        is_sewn[dead_ends] = False


def _merit(is_open: Bools, exists: Bools, is_in_line: Bools) -> float:
    """How good a choice is. The first two have a row for each kind of cell, and the last a table of its sides."""
    share_sewn = is_open.sum() / exists.sum()
    share_bare = (exists.any(axis=1) & ~is_open.any(axis=1)).mean()
    runs_straight_on = (is_in_line & is_open[:, None, :]).any(axis=2) & is_open
    share_straight = runs_straight_on.sum() / max(is_open.sum(), 1)
    return round(float(share_straight / 2 - share_bare - 2 * abs(share_sewn - _BEST_SHARE_SEWN)), 6)


_CONDITIONS: Sequence[Condition[[GeneratorOptions, Situation]]] = (
    path_tiles.needs_paths("generator.method", "sashiko"),
    refused(
        "generator.method",
        beside="grid.lattice",
        when=lambda options, situation: not _moves_of(LATTICES[situation.lattice]),
        because="a motif needs a lattice that turns by quarters or sixths",
        remedy="Use method: loops, or another lattice.",
    ),
)
GENERATOR = Generator(
    "Hitomezashi on squares, and a repeating motif on other lattices",
    GeneratorOptions,
    generate,
    borders=("open", "closed", "wrap"),
    own_conditions=_CONDITIONS,
    check=check,
)
