"""Weighted random fill, for any tileset, border, shape and pins."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import numpy as np
from pydantic import Field

from tileart.generators import path_tiles, symmetry
from tileart.generators.base import DensityOptions, Generator, Request
from tileart.generators.drops import dropped, require_whole_halves
from tileart.generators.picture_guide import Guide, require_light_and_dark, steered, warn_if_unlike
from tileart.generators.scales import divided
from tileart.generators.shapes import join_islands, smooth_if_need_be
from tileart.geometry.arrays import Bools, Cell, Ints, cells_of
from tileart.geometry.lattices import LATTICES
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
from tileart.solvers.fill.problem import fill_problem
from tileart.solvers.fill.symmetric import fill_symmetric, refute_one_line, symmetric_pins, with_few_crossings
from tileart.solvers.graph import DEGREE
from tileart.tilesets.wang import every_path

_TRIES_AT_CROSSINGS = 12


class RandomOptions(DensityOptions):
    connected: bool = Field(False, description="Join all the paths into one piece.")
    picture: Annotated[InputFile, a_file("picture")] | None = Field(
        None, description="An image, which the light and dark of the tiles then show."
    )
    symmetry: Symmetry | None = Field(
        None,
        description="Mirror the layout `left-right`, `top-bottom` or `both`, make it the same after a `half-turn`, "
        "`third-turn`, `quarter-turn` or `sixth-turn`, or `all` of these.",
    )

    @property
    def picture_file(self) -> Path | None:
        return self.picture

    @property
    def picks_freely(self) -> bool:
        return not (self.connected or self.symmetry or self.picture)

    @property
    def wanted_symmetry(self) -> Symmetry | None:
        return self.symmetry


def generate(request: Request, options: RandomOptions) -> Tiling:
    if request.scales:
        return divided(request, request.scales)
    if request.drop:
        return dropped(request)
    if options.symmetry:
        symmetry.note_added_cells(request.grid, options.symmetry)
    return smooth_if_need_be(request.grid, lambda grid: _generate(replace(request, grid=grid), options))


def check(request: Request, options: RandomOptions) -> None:
    """Refuse a grid or tiles that cannot have the drop, the symmetry or the picture that is asked for."""
    if request.drop:
        require_whole_halves(request.grid, request.drop)
    if options.symmetry:
        symmetry.require_closed(request.tileset, options.symmetry)
        symmetry.require_symmetric(request.grid, options.symmetry)
    if request.guide:
        require_light_and_dark(request.guide.tones[request.tileset.poses.weights > 0])


def _generate(request: Request, options: RandomOptions) -> Tiling:
    tileset, grid, rng = request.tileset, request.grid, Rng(request.seed)
    pins = path_tiles.pinned_poses(tileset, grid)
    if options.connected:
        return _connected(request, pins, rng, options.symmetry)
    if options.symmetry:
        return _symmetric(request, pins, rng, options.symmetry)
    with about("grid"):
        problem = fill_problem(grid, tileset.poses, pins)
        poses = fill(problem, rng, request.deadline)
    if guide := request.guide:
        poses = steered(problem, poses, guide, guide.tones, rng, request.deadline)
        warn_if_unlike(guide.tones[poses], guide, grid)
    else:
        _warn_if_swamped(tileset, poses[grid.inside])
    return tiling_of_poses(tileset, poses, grid.border, request.seed)


def _warn_if_swamped(tileset: TileSet, laid: Ints) -> None:
    """The edges may leave no other way, but nobody expects a grid of one tile."""
    poses = tileset.poses
    counts, weights = np.bincount(poses.tiles[laid]), np.bincount(poses.tiles, poses.weights)
    most = int(counts.argmax())
    if len(laid) >= 25 and counts[most] >= 0.9 * len(laid) and weights[most] < 0.6 * weights.sum():
        warn(
            f"tile '{tileset.tiles[most].id}' fills {counts[most] / len(laid):.0%} of the grid, as the others fit in "
            "few places; `tileart check` names any that cannot be placed"
        )


def _symmetric(request: Request, pins: dict[Cell, Bools], rng: Rng, name: Symmetry) -> Tiling:
    tileset, grid = request.tileset, symmetry.with_images(request.grid, name)
    kinds = symmetry.kinds_of(tileset)
    orbits = symmetry.orbits_of(kinds, grid, name)
    pinned = {cell: np.isin(np.arange(len(kinds.poses)), kinds.of_pose[allowed]) for cell, allowed in pins.items()}
    with about("generator", "symmetry"):
        problem = fill_problem(grid, kinds.poses, symmetric_pins(grid, orbits, kinds.poses.weights > 0, pinned))
        laid = fill_symmetric(problem, orbits, rng, request.deadline)
    poses = symmetry.poses_for(tileset, kinds, laid, orbits, pins, rng)
    return replace(tiling_of_poses(tileset, poses, grid.border, request.seed), symmetry=name)


def _connected(request: Request, pins: dict[Cell, Bools], rng: Rng, name: Symmetry | None) -> Tiling:
    tileset, guide, deadline = request.tileset, request.guide, request.deadline
    grid, ids, orbits = join_islands(request.grid), path_tiles.wang_ids(tileset), None
    pinned = {cell: np.isin(np.arange(2**tileset.sides), ids[allowed]) for cell, allowed in pins.items()}
    if name:
        grid = symmetry.with_images(grid, name)
        orbits = symmetry.orbits_of(symmetry.kinds_of(every_path(tileset.lattice)), grid, name)
        orbits = replace(orbits, poses=np.where(np.isin(orbits.poses, ids), orbits.poses, -1))
    # The two openings of a single path are not each other's images.
    attempts = [attempt for attempt in _attempts(grid, path_tiles.available(tileset)) if not (name and attempt[2])]
    board, usable, _ = attempts[0]
    # Local changes are slow to rid a mirror of extra crossings, so a single loop first tries chosen ones.
    is_loop = name in ("left-right", "top-bottom", "both") and (DEGREE[np.flatnonzero(usable)] == 2).all() and not pins
    gated = _TRIES_AT_CROSSINGS * bool(is_loop)
    attempts = [(board, usable, []) for _ in range(gated)] + attempts
    for number, attempt in enumerate(attempts):
        board, usable, openings = attempt
        given = with_few_crossings(board, orbits, usable, rng) if orbits and number < gated else pinned
        try:
            with about("generator", "connected"):
                fixed = symmetric_pins(board, orbits, usable, given) if orbits else given
                problem = fill_problem(board, path_tiles.as_wang(tileset, usable), fixed, openings)
                if orbits:
                    refute_one_line(problem, orbits)
                sides = fill_symmetric(problem, orbits, rng, deadline) if orbits else fill(problem, rng, deadline)
                if guide:
                    sides = steered(problem, sides, guide, _wang_tones(guide, ids, 2**tileset.sides), rng, deadline)
                unjoined, sides = sides.copy(), connect(problem, sides, rng, deadline, orbits)
            break
        except Impossible:
            if attempt is attempts[-1]:
                raise
    if guide:
        tones = _wang_tones(guide, ids, 2**tileset.sides)
        warn_if_unlike(tones[sides], guide, grid, tones[unjoined])
    if name:
        kinds = symmetry.kinds_of(tileset)
        kind_of = np.zeros(2**tileset.sides, dtype=np.int32)
        kind_of[ids] = kinds.of_pose
        laid = np.where(grid.inside, kind_of[sides], -1)
        poses = symmetry.poses_for(tileset, kinds, laid, symmetry.orbits_of(kinds, grid, name), pins, rng)
        tiling = tiling_of_poses(tileset, poses, grid.border, request.seed)
    else:
        tiling = path_tiles.lay_tiles(replace(request, grid=grid), sides, rng)
    return replace(tiling, claims=frozenset({"connected"}), symmetry=name)


def _wang_tones(guide: Guide, ids: Ints, count: int) -> Ints:
    """The mean tone of the poses that have each Wang id."""
    return np.bincount(ids, guide.tones, count).astype(np.int64) // np.maximum(np.bincount(ids, minlength=count), 1)


def _attempts(grid: Grid, usable: Bools) -> Iterator[tuple[Grid, Bools, list[tuple[Cell, int]]]]:
    """Easier problems whose answers would do, and last of all the problem as it was set."""
    no_blanks = usable & (DEGREE[: len(usable)] > 0)
    if grid.border == "open" and DEGREE[np.flatnonzero(usable)].max() <= 2:
        # One path without branches has two ends at most, so nearly all of the border is closed in any case.
        closed, cells = replace(grid, border="closed"), cells_of(grid.inside)
        yield closed, no_blanks, []
        outer = [int(grid.geometry.outer_sides(grid.inside)[cell]) for cell in (cells[0], cells[-1])]
        # Squares open to the north and the south, and other cells by their first outer side.
        sides = (NORTH, SOUTH) if grid.geometry.is_rectangular else [(bits & -bits).bit_length() - 1 for bits in outer]
        yield closed, no_blanks, [(cells[0], sides[0]), (cells[-1], sides[1])]
    if usable[0]:
        yield grid, no_blanks, []
    yield grid, usable, []


def _lacks_symmetry(fill: RandomOptions, situation: Situation) -> bool:
    """Whether the lattice lacks the symmetry that is asked for or, if none is, has none at all."""
    known = symmetry.symmetries_of(situation.lattice)
    return fill.symmetry not in known if fill.symmetry else not known


def _use_another_symmetry(fill: RandomOptions, situation: Situation) -> str:
    known = symmetry.symmetries_of(situation.lattice)
    return f"Use {' or '.join(known)}." if known else "Remove it, or use another lattice."


_Condition = Condition[[RandomOptions, Situation]]


def _no_scales_with(setting: str, when: Callable[[RandomOptions, Situation], object]) -> _Condition:
    return refused(
        "grid.scales",
        beside=setting,
        when=when,
        because="tiles of several sizes are picked at random",
        remedy="Use method: random, with no pins or other options.",
    )


def _no_density_with(setting: str, when: Callable[[RandomOptions, Situation], object]) -> _Condition:
    return refused(
        "generator.density",
        beside=setting,
        when=when,
        because="a layout can follow only one of density, picture, symmetry and a drop",
    )


_CONDITIONS: Sequence[_Condition] = (
    _no_scales_with("grid.pins", lambda fill, situation: situation.has_pins),
    _no_scales_with("generator.connected", lambda fill, situation: fill.connected),
    _no_scales_with("generator.symmetry", lambda fill, situation: fill.symmetry),
    _no_scales_with("generator.picture", lambda fill, situation: fill.picture),
    _no_density_with("generator.picture", lambda fill, situation: fill.picture),
    _no_density_with("generator.symmetry", lambda fill, situation: fill.symmetry),
    _no_density_with("product.repeat.drop", lambda fill, situation: situation.has_drop),
    path_tiles.needs_paths("generator.connected", "a layout in one piece"),
    refused(
        "generator.picture",
        beside="grid.lattice",
        when=lambda fill, situation: not LATTICES[situation.lattice].tile_shape,
        because="the cells are too uneven to show a picture",
        remedy="Use the square, hex or triangle lattice.",
    ),
    refused(
        "generator.symmetry",
        beside="generator.picture",
        when=lambda fill, situation: fill.picture,
        because="a layout cannot both follow a picture and be symmetric",
    ),
    refused(
        "generator.symmetry",
        beside="grid.lattice",
        when=_lacks_symmetry,
        because="the lattice does not have that symmetry",
        remedy=_use_another_symmetry,
    ),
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
