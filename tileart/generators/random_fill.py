"""`method: random`: a weighted random fill, for any tileset, border, shape and pins.

The search itself is `solvers/fill/`. This module says what it is run on. A plain fill is of the set's own poses. A
symmetric one is of their edge patterns (`symmetry.py`), and one that must be connected is of Wang ids
(`path_tiles.py`). For those two, the set's tiles are chosen afterwards.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field

from tileart.generators import path_tiles, symmetry
from tileart.generators.base import DensityOptions, Generator, Request
from tileart.generators.drops import fill_with_drop, require_whole_halves
from tileart.generators.picture_guide import Guide, follow_guide, require_light_and_dark, warn_if_faint, warn_if_unlike
from tileart.generators.scales import fill_with_scales
from tileart.generators.shapes import join_islands, smooth_if_need_be
from tileart.geometry.arrays import Bools, Cell, Ints, cells_of
from tileart.geometry.shapes import NORTH, SOUTH
from tileart.geometry.symmetry import Symmetry
from tileart.model.grid import Grid
from tileart.model.situation import Situation
from tileart.model.tiles import TileSet
from tileart.model.tiling import Tiling, tiling_of_poses
from tileart.runtime.conditions import Condition, refused
from tileart.runtime.errors import Impossible, about
from tileart.runtime.feedback import warn
from tileart.runtime.options import InputFile, a_file
from tileart.runtime.randomness import Rng
from tileart.solvers.connect import connect
from tileart.solvers.fill import fill
from tileart.solvers.fill.orbits import Orbits
from tileart.solvers.fill.problem import fill_problem
from tileart.solvers.fill.symmetric import fill_symmetric, refute_one_line, symmetric_domains, with_few_crossings
from tileart.solvers.graph import DEGREE, sides_in
from tileart.tilesets.wang import every_path

_TRIES_AT_CHOSEN_PLACES = 12
_FEWEST_CELLS_TO_JUDGE = 25
_SWAMPING_SHARE = 0.9
_EXPECTED_SHARE = 0.6
"""A tile that has this share of the weights may well fill most of the grid."""


class RandomOptions(symmetry.SymmetryOptions, DensityOptions):
    """The settings of `method: random`."""

    connected: bool = Field(False, description="Join all the paths into one piece.")
    picture: Annotated[InputFile, a_file("picture")] | None = Field(
        None, description="An image, which the light and dark of the tiles then show."
    )

    @property
    def picture_file(self) -> Path | None:
        return self.picture

    @property
    def picks_freely(self) -> bool:
        return not (self.connected or self.symmetry or self.picture)


def generate(request: Request, options: RandomOptions) -> Tiling:
    """A tiling in which every edge matches."""
    if request.scales:
        return fill_with_scales(request, request.scales)
    if request.drop:
        return fill_with_drop(request)
    if options.symmetry:
        symmetry.note_added_cells(request.grid, options.symmetry)
    return smooth_if_need_be(request.grid, lambda grid: _fill(replace(request, grid=grid), options))


def check(request: Request, options: RandomOptions) -> None:
    """Refuse a grid or tiles that cannot have the drop, the symmetry or the picture that is asked for."""
    if request.drop:
        require_whole_halves(request.grid, request.drop)
    if options.symmetry:
        symmetry.require_every_image(request.tileset, options.symmetry)
        symmetry.require_symmetric(request.grid, options.symmetry)
    if request.guide:
        require_light_and_dark(request.guide.tones[request.tileset.poses.weights > 0])


def _fill(request: Request, options: RandomOptions) -> Tiling:
    rng = Rng(request.seed)
    if options.connected:
        return _fill_connected(request, options.symmetry, rng)
    if options.symmetry:
        return _fill_symmetric(request, options.symmetry, rng)
    return _fill_plainly(request, rng)


def _fill_plainly(request: Request, rng: Rng) -> Tiling:
    tileset, grid, guide = request.tileset, request.grid, request.guide
    with about("grid"):
        problem = fill_problem(grid, tileset.poses, path_tiles.pinned_poses(tileset, grid))
        poses = fill(problem, rng, request.deadline)
    if guide:
        poses = follow_guide(problem, poses, guide, rng, request.deadline)
        warn_if_unlike(problem, poses, guide)
    else:
        _warn_if_swamped(tileset, poses[grid.inside])
    return tiling_of_poses(tileset, poses, grid.border, request.seed)


def _warn_if_swamped(tileset: TileSet, poses: Ints) -> None:
    """Warn if nearly all these poses are of one tile. The edges may leave no other way, but nobody expects it."""
    counts = np.bincount(tileset.poses.tiles[poses])
    weights = np.bincount(tileset.poses.tiles, tileset.poses.weights)
    commonest = int(counts.argmax())
    share = counts[commonest] / len(poses)
    is_expected = weights[commonest] >= _EXPECTED_SHARE * weights.sum()
    if len(poses) >= _FEWEST_CELLS_TO_JUDGE and share >= _SWAMPING_SHARE and not is_expected:
        warn(
            f"tile '{tileset.tiles[commonest].id}' fills {share:.0%} of the grid, as the others fit in "
            "few places; `tileart check` names any that cannot be placed"
        )


def _fill_symmetric(request: Request, name: Symmetry, rng: Rng) -> Tiling:
    tileset = request.tileset
    grid = symmetry.with_images(request.grid, name)
    patterns = symmetry.patterns_of(tileset)
    orbits = symmetry.orbits_of(patterns, grid, name)
    every_pattern = np.arange(len(patterns.poses))
    pins = {
        cell: np.isin(every_pattern, patterns.of_pose[allowed])
        for cell, allowed in path_tiles.pinned_poses(tileset, grid).items()
    }
    with about("generator", "symmetry"):
        domains = symmetric_domains(grid, orbits, patterns.poses.weights > 0, pins)
        laid = fill_symmetric(fill_problem(grid, patterns.poses, domains), orbits, rng, request.deadline)
    poses = symmetry.choose_poses(tileset, patterns, laid, orbits, grid, rng)
    return replace(tiling_of_poses(tileset, poses, grid.border, request.seed), symmetry=name)


class _Attempt(NamedTuple):
    """A problem whose answer would do as a connected fill."""

    grid: Grid
    usable: Bools
    """The Wang ids that it may lay."""
    openings: tuple[tuple[Cell, int], ...] = ()
    chooses_crossings: bool = False
    """Whether paths cross each mirror only at two places, which are chosen first."""


def _fill_connected(request: Request, name: Symmetry | None, rng: Rng) -> Tiling:
    tileset = request.tileset
    grid = join_islands(request.grid)
    if name:
        grid = symmetry.with_images(grid, name)
    request = replace(request, grid=grid)
    with about("generator", "connected"):
        sides = _connected_sides(request, name, rng)

    if name:
        patterns = symmetry.patterns_of(tileset)
        pattern_of_id = np.zeros(2**tileset.sides, dtype=np.int32)
        pattern_of_id[path_tiles.wang_ids(tileset)] = patterns.of_pose
        laid = np.where(grid.inside, pattern_of_id[sides], -1)
        poses = symmetry.choose_poses(tileset, patterns, laid, symmetry.orbits_of(patterns, grid, name), grid, rng)
        tiling = tiling_of_poses(tileset, poses, grid.border, request.seed)
    else:
        tiling = path_tiles.lay_tiles(request, sides, rng)
    return replace(tiling, claims=frozenset({"connected"}), symmetry=name)


def _connected_sides(request: Request, name: Symmetry | None, rng: Rng) -> Ints:
    """The Wang ids of a fill in one piece, from the first attempt that has one."""
    tileset, grid = request.tileset, request.grid
    attempts = list(_attempts(grid, path_tiles.available(tileset)))
    orbits = None
    if name:
        orbits = symmetry.orbits_of(symmetry.patterns_of(every_path(tileset.lattice)), grid, name)
        is_in_the_set = np.isin(orbits.poses, path_tiles.wang_ids(tileset))
        orbits = replace(orbits, poses=np.where(is_in_the_set, orbits.poses, -1))
        # The two openings of a single path are not each other's images.
        attempts = [attempt for attempt in attempts if not attempt.openings]
        # Local changes are slow to rid a mirror of extra crossings, so a single loop first tries chosen ones.
        is_one_loop = (DEGREE[np.flatnonzero(attempts[0].usable)] == 2).all()
        if is_one_loop and name in ("left-right", "top-bottom", "both") and not grid.pins:
            attempts = [attempts[0]._replace(chooses_crossings=True)] * _TRIES_AT_CHOSEN_PLACES + attempts

    *easier_attempts, last_attempt = attempts
    for attempt in easier_attempts:
        try:
            return _try_to_connect(request, attempt, orbits, rng)
        except Impossible:
            continue
    return _try_to_connect(request, last_attempt, orbits, rng)


def _attempts(grid: Grid, usable: Bools) -> Iterator[_Attempt]:
    """Easier problems whose answers would do, and last of all the problem as it was set."""
    without_blank = usable & (DEGREE[: len(usable)] > 0)
    if grid.border == "open" and DEGREE[np.flatnonzero(usable)].max() <= 2:
        # One path without branches has two ends at most, so nearly all of the border is closed in any case.
        closed = replace(grid, border="closed")
        yield _Attempt(closed, without_blank)
        yield _Attempt(closed, without_blank, _first_and_last_openings(grid))
    if usable[0]:
        yield _Attempt(grid, without_blank)
    yield _Attempt(grid, usable)


def _first_and_last_openings(grid: Grid) -> tuple[tuple[Cell, int], ...]:
    """A way out of the first cell that is on the border, and one out of the last."""
    first, *_, last = cells_of(grid.rim()) * 2
    if grid.geometry.is_rectangular:  # kept for old seeds
        return (first, NORTH), (last, SOUTH)
    outer_sides = grid.geometry.outer_sides(grid.inside)
    return tuple((cell, sides_in(int(outer_sides[cell]))[0]) for cell in (first, last))


def _try_to_connect(request: Request, attempt: _Attempt, orbits: Orbits | None, rng: Rng) -> Ints:
    tileset, deadline = request.tileset, request.deadline
    grid, usable = attempt.grid, attempt.usable
    domains = path_tiles.pinned_wang_ids(tileset, grid)
    if orbits:
        if attempt.chooses_crossings:
            domains = with_few_crossings(grid, orbits, usable, rng)
        domains = symmetric_domains(grid, orbits, usable, domains)
    problem = fill_problem(grid, path_tiles.as_wang(tileset, usable), domains, attempt.openings)
    if orbits:
        refute_one_line(problem, orbits)
        return connect(problem, fill_symmetric(problem, orbits, rng, deadline), rng, deadline, orbits)
    unjoined = fill(problem, rng, deadline)
    if not request.guide:
        return connect(problem, unjoined, rng, deadline)

    guide = _for_wang_ids(request.guide, tileset)
    unjoined = follow_guide(problem, unjoined, guide, rng, deadline)
    joined = connect(problem, unjoined, rng, deadline)
    warn_if_faint(problem, unjoined, joined, guide, full_range=int(np.ptp(request.guide.tones)))
    return joined


def _for_wang_ids(guide: Guide, tileset: TileSet) -> Guide:
    """The guide with a tone for each Wang id, which is the mean of the set's poses that have it."""
    ids = path_tiles.wang_ids(tileset)
    sums = np.bincount(ids, guide.tones, minlength=2**tileset.sides).astype(np.int64)
    counts = np.bincount(ids, minlength=2**tileset.sides)
    return replace(guide, tones=sums // np.maximum(counts, 1))


_Condition = Condition[[RandomOptions, Situation]]


def _no_scales_with(setting: str, when: Callable[[RandomOptions, Situation], object]) -> _Condition:
    return refused(
        "grid.scales",
        beside=setting,
        when=when,
        because="tiles of several sizes are picked at random",
        remedy="Use method: random, with no pins or other options.",
    )


_CONDITIONS: Sequence[_Condition] = (
    _no_scales_with("grid.pins", lambda options, situation: situation.has_pins),
    _no_scales_with("generator.connected", lambda options, situation: options.connected),
    _no_scales_with("generator.symmetry", lambda options, situation: options.symmetry),
    _no_scales_with("generator.picture", lambda options, situation: options.picture),
    refused(
        "generator.density",
        beside="product.repeat.drop",
        when=lambda options, situation: situation.has_drop,
        because="a field does not repeat with a drop",
    ),
    path_tiles.needs_paths("generator.connected", "a layout in one piece"),
    refused(
        "generator.symmetry",
        beside="generator.picture",
        when=lambda options, situation: options.picture,
        because="a layout cannot both follow a picture and be symmetric",
    ),
    symmetry.ON_THE_LATTICE,
)
GENERATOR = Generator(
    "A weighted random fill in which every edge matches",
    RandomOptions,
    generate,
    borders=("open", "closed", "wrap"),
    pins=True,
    scales=True,
    own_conditions=_CONDITIONS,
    check=check,
)
