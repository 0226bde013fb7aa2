"""`method: sashiko`: the counted patterns of Japanese stitching, another for each seed.

On squares it is *hitomezashi*. Along every row and column the thread is over and under the cloth by turns, so a line's
first stitch settles the rest. Where neighbouring lines start differently the stitches make steps, and where they start
alike the pattern is mirrored. So the starts are runs of steps, repeated outwards from the middle of the grid.

On other lattices it is *moyōzashi*, a repeating motif. Sewing from every cell to all its neighbours would give a
traditional ground, such as the tortoiseshell on triangles or the hemp leaf on 3.12.12. The motif is a part of that
ground. Sides that the lattice's turns, mirrors and a few of its repeats lay on each other form an *orbit*, and each
orbit is sewn or left as a whole. Of some random choices, the one with the longest lines and least bare cloth is kept.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tileart.generators import path_tiles
from tileart.generators.base import Generator, GeneratorOptions, Request
from tileart.geometry.arrays import Bools, Ints, Points
from tileart.geometry.lattices import LATTICES, lattice_of
from tileart.geometry.lattices.base import NUDGE, LatticeKind
from tileart.geometry.named_shapes import ShapeName
from tileart.geometry.shapes import EAST, NORTH, SOUTH, WEST, Move, turn
from tileart.geometry.symmetry import move_points, moves_of, pivot_of
from tileart.model.grid import Grid
from tileart.model.situation import Situation
from tileart.model.tiling import Tiling
from tileart.runtime.conditions import Condition, clash, refused
from tileart.runtime.randomness import Rng
from tileart.solvers.graph import with_mates

_CENTRAL_RUNS = 4, 5, 6, 7, 8, 9
_LONG_RUNS = 4, 5, 6, 7
_SHORT_RUNS = 1, 1, 2, 2, 3
"""How many lines there are from one mirror to the next. Two long runs make a flower, and short ones frame it."""
_MOST_SHORT_RUNS = 3
_CELLS_IN_A_WEDGE = 3, 4, 5
"""About how many cells a motif has that are not each other's images."""
_PETALS = 12
"""A round grid has one motif, a rosette."""
_SAMPLE_SIDE = 48
"""So many rows and columns of any lattice hold several motifs."""
_CHOICES = 24
_PERCENT_SEWN = 62
"""Of the orbits, before any that end in the air are unpicked."""
_BEST_SHARE_SEWN = 0.6
_STEPS_TO_A_MOTIF = 5040
"""Places within a motif are told apart to so many steps. Most simple fractions are whole steps."""


class SashikoOptions(GeneratorOptions):
    """Sashiko has no settings of its own."""

    @property
    def prefers_odd_sides(self) -> bool:
        """Its mirrors lie between two lines, so only even sides end alike."""
        return False


def generate(request: Request, options: SashikoOptions) -> Tiling:
    """A tiling whose paths are a sashiko pattern."""
    grid = request.grid
    rng = Rng(request.seed)
    sides = _hitomezashi(grid, rng) if grid.geometry.is_rectangular else _moyozashi(grid, rng)
    if grid.border == "closed":
        sides &= grid.geometry.exits(grid.inside)
    return path_tiles.lay_tiles(request, sides, rng)


def check(request: Request, options: SashikoOptions) -> None:
    """Refuse a set that lacks some tile, and a repeat that the stitches would not run on across."""
    path_tiles.require_every_path(request.tileset, "sashiko")
    grid = request.grid
    has_even_sides = grid.columns % 2 == 0 and grid.rows % 2 == 0
    if grid.wraps and not (grid.geometry.is_rectangular and has_even_sides):
        because = "sashiko repeats only on squares, with even numbers of columns and rows"
        raise clash("grid.border", beside="generator.method", because=because, remedy="Use those, or method: loops.")


def _hitomezashi(grid: Grid, rng: Rng) -> Ints:
    """The Wang ids of a pattern on squares, which are all bends."""
    starts = _first_stitches(max(grid.rows, grid.columns), rng)
    rows, columns = np.indices(grid.inside.shape)
    rows -= grid.rows // 2
    columns -= grid.columns // 2
    # The mirror at the middle lies between lines -1 and 0.
    goes_east = (columns + starts[np.maximum(rows, -1 - rows)]) % 2
    goes_south = (rows + starts[np.maximum(columns, -1 - columns)]) % 2
    return np.asarray(np.where(goes_east, 1 << EAST, 1 << WEST) | np.where(goes_south, 1 << SOUTH, 1 << NORTH))


def _first_stitches(count: int, rng: Rng) -> Ints:
    """For at least so many lines from the middle outwards, whether each starts with a stitch or a gap."""
    frame = [rng.choice(_SHORT_RUNS) for _ in range(rng.below(_MOST_SHORT_RUNS + 1))]
    flower = [rng.choice(_LONG_RUNS)] * 2
    runs = [rng.choice(_CENTRAL_RUNS), *(frame + flower + frame[::-1] + flower) * (count // sum(flower) + 1)]
    # Within a run each line starts unlike the last, and the next run starts as this one ended.
    changes = np.concatenate([[0] + [1] * (run - 1) for run in runs])
    return np.asarray((rng.below(2) + changes.cumsum()) % 2)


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
    from_pivot = doors - pivot_of(lattice, grid.inside, _moves_of(lattice.kind))
    if lattice.kind.is_radial:
        places = _places_in_a_petal(from_pivot)
    else:
        places = _places_in_a_motif(from_pivot, lattice.kind, _motif_step(lattice.kind, rng))
    _, orbits = np.unique(places, return_inverse=True)
    return orbits.reshape(doors.shape)


def _as_steps(shares: NDArray[np.float64]) -> Ints:
    """Shares of something that repeats, as whole steps."""
    return np.rint(shares * _STEPS_TO_A_MOTIF).astype(np.int64) % _STEPS_TO_A_MOTIF


def _places_in_a_petal(points: Points) -> Ints:
    """A number for each point about the origin, the same for its images in every petal of a rosette."""
    shares = np.angle(points * 1j) / (2 * np.pi) * _PETALS
    half_rings = np.rint(2 * np.abs(points)).astype(np.int64)
    return np.asarray(half_rings * _STEPS_TO_A_MOTIF + np.minimum(_as_steps(shares), _as_steps(-shares)))


def _places_in_a_motif(points: Points, kind: LatticeKind, step: complex) -> Ints:
    """A number for each point, the same for its images. The motif repeats by `step`, and by that turned."""
    slant = turn(360 / kind.turns)
    images = np.array([move_points(kind, move, points) for move in _moves_of(kind)]) / step
    along_slant = images.imag / slant.imag
    along_step = images.real - along_slant * slant.real
    return np.asarray((_as_steps(along_step) * _STEPS_TO_A_MOTIF + _as_steps(along_slant)).min(axis=0))


def _motif_step(kind: LatticeKind, rng: Rng) -> complex:
    """From one motif to the next: a step that lays the lattice on itself, and runs along one of its axes."""
    lattice = lattice_of(kind.name, (_SAMPLE_SIDE, _SAMPLE_SIDE))
    alike = lattice.centres.ravel()[lattice.classes == lattice.classes[0]]
    steps = alike[1:] - alike[0]
    steps = steps[np.abs(np.sin(kind.turns * np.angle(steps))) < NUDGE]
    wanted = math.sqrt(rng.choice(_CELLS_IN_A_WEDGE) * len(_moves_of(kind)) * kind.cell_area)
    return complex(steps[np.abs(np.abs(steps) - wanted).round(6).argmin()])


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


def _usual_cells(lattice: LatticeKind, shape: ShapeName | None) -> int:
    """Enough for several motifs, and few enough for bold stitches."""
    if lattice.is_of_polygons:
        return 420
    return 1100 if lattice.is_rectangular else 750


_CONDITIONS: Sequence[Condition[[SashikoOptions, Situation]]] = (
    path_tiles.needs_paths("generator.method", "sashiko"),
    refused(
        "generator.method",
        beside="grid.lattice",
        when=lambda options, situation: not _moves_of(LATTICES[situation.lattice]),
        because="a motif needs a lattice that turns by quarters or sixths",
        remedy="Use another lattice, or method: random.",
    ),
)
GENERATOR = Generator(
    "Hitomezashi on squares, and a repeating motif on other lattices",
    SashikoOptions,
    generate,
    borders=("open", "closed", "wrap"),
    own_conditions=_CONDITIONS,
    check=check,
    usual_cells=_usual_cells,
)
