"""`method: knot`: a closed, symmetric knot, with as many cords as are asked for.

A knot is a plait with breaks (`geometry/plaits.py`). `breaks.py` says where they may go, `search.py` chooses them, and
`counts.py` knows which numbers of cords a symmetry rules out. A wall is a closed side of a tile. An uncrossed door is
an open one, which the tiling lists in `uncrossed`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field

from tileart.generators import path_tiles, symmetry
from tileart.generators.base import Generator, GeneratorOptions, Request
from tileart.generators.knot.breaks import Design, SymmetricPlait
from tileart.generators.knot.counts import conceivable_counts, fewest_cords
from tileart.generators.knot.search import Brief, design_knot, has_knot
from tileart.generators.shapes import join_islands
from tileart.geometry.lattices import plane_of
from tileart.geometry.lattices.base import LatticeKind
from tileart.geometry.named_shapes import ShapeName
from tileart.geometry.plaits import UNCROSSED, WALL, follows_shape
from tileart.geometry.symmetry import Symmetry
from tileart.model.grid import Grid
from tileart.model.situation import Situation
from tileart.model.tiles import TileSet
from tileart.model.tiling import Tiling
from tileart.runtime.conditions import Condition, refused, unused
from tileart.runtime.errors import Clash, GaveUp, Impossible
from tileart.runtime.options import Share
from tileart.runtime.randomness import Rng
from tileart.tilesets.wang import name_of_every_path

_SYMMETRIES: tuple[Symmetry, ...] = (
    *("all", "sixth-turn", "both", "quarter-turn", "third-turn"),
    *("left-right", "half-turn", "top-bottom"),
)
"""A knot has the first of these that its grid and its number of cords allow."""
_MOST_CORDS_UNASKED = 7
"""A symmetry that would force more cords than this is passed over."""
_MOST_CELLS, _MOST_CELLS_WITH_CORDS = 40_000, 2500
"""A larger knot is symmetric only if that is asked for, since it takes time and can hardly be seen."""
_COUNTS_TO_OFFER = 6
_USUAL_SIDES = 230
_USUAL_CELLS_OF_A_RING = 100
"""This gives it three rows that have equally many cells."""
_USUAL_RHOMBS = 95
"""Fewer would make too ragged a circle."""
_MORE_FOR_A_PANEL, _MORE_FOR_A_MEDALLION = 1.7, 2.0
"""A lattice of polygons loses many cells when it is trimmed to a symmetric shape."""


class KnotLayoutOptions(GeneratorOptions):
    """The settings of `method: knot`."""

    cords: int | None = Field(None, ge=1, description="How many cords there are to be. Without it, there are a few.")
    symmetry: Symmetry | Literal["none"] | None = Field(
        None,
        description="As for `method: random`, or `none`. Without it, the most that the shape and `cords` allow.",
    )
    breaks: Annotated[Share, Field(ge=0, le=0.5)] | None = Field(
        None,
        description="About what share of the plait's crossings are broken, from 0 for a plain plait to 0.5. Without "
        "it, 0.27 on squares and less on other lattices.",
    )
    long_curves: bool = Field(True, description="Let cords pass side by side from one tile to the next.")

    @property
    def wanted_symmetry(self) -> Symmetry | None:
        return None if self.symmetry == "none" else self.symmetry

    @property
    def prefers_odd_sides(self) -> bool:
        """With a half turn, a square of odd sides has an odd number of cords, and one of even sides an even number."""
        return not self.cords or self.cords % 2 == 1

    def for_real_tiles(self) -> Self:
        return self.model_copy(update={"long_curves": False})


def generate(request: Request, options: KnotLayoutOptions) -> Tiling:
    """A knot with the first symmetry that allows its number of cords."""
    rng = Rng(request.seed)
    grid = request.grid
    breaks = _usual_breaks(grid, options.long_curves) if options.breaks is None else options.breaks
    brief = Brief(options.cords, breaks, options.long_curves)
    if options.wanted_symmetry:
        symmetry.note_added_cells(grid, options.wanted_symmetry)
    grid = join_islands(_with_tips(grid))
    if options.wanted_symmetry:
        grid = symmetry.with_images(grid, options.wanted_symmetry)

    most_symmetric = None
    for plain in _plaits_to_try(grid, options, rng):
        most_symmetric = most_symmetric or plain
        if plain is not most_symmetric and plain.symmetry not in ("both", "sixth-turn") and not brief.model:
            model = design_knot(_with_chance(most_symmetric), brief._replace(cords=None), rng, request.deadline)
            brief = brief._replace(model=model)
        is_conceivable = not options.cords or options.cords in conceivable_counts(plain)
        if is_conceivable and (design := design_knot(plain, brief, rng, request.deadline)):
            return _lay_tiles(design, options.cords, request, rng)
    raise _no_such_knot(plain, brief, request)


def check(request: Request, options: KnotLayoutOptions) -> None:
    """Refuse a grid that cannot have the symmetry that is asked for."""
    if options.wanted_symmetry:
        symmetry.require_symmetric(request.grid, options.wanted_symmetry)


def _with_tips(grid: Grid) -> Grid:
    """A diamond of squares with the single cells at its tips, which a mask leaves out. A cord can loop round them."""
    if grid.silhouette != "diamond" or not grid.geometry.is_rectangular or grid.rows != grid.columns:
        return grid
    from_middle = np.abs(np.arange(grid.rows) - (grid.rows - 1) / 2)
    return replace(grid, inside=np.add.outer(from_middle, from_middle) <= grid.rows / 2)


def _plaits_to_try(grid: Grid, options: KnotLayoutOptions, rng: Rng) -> Iterator[SymmetricPlait]:
    """The grid's plait with the symmetry that is asked for, or else with each that it has, the best first."""
    if options.symmetry:
        yield SymmetricPlait(grid, options.wanted_symmetry)
        return
    if grid.inside.sum() > (_MOST_CELLS_WITH_CORDS if options.cords else _MOST_CELLS):
        yield SymmetricPlait(grid, None)
        return
    names = [name for name in _SYMMETRIES if symmetry.lattice_has(name, grid.lattice) and _is_own_image(grid, name)]
    # The fullest symmetry leaves a square or a ring few designs, and many cords. So only every other seed has it.
    has_few_designs = grid.geometry.is_rectangular or grid.silhouette == "ring"
    if has_few_designs and "all" in names and rng.below(2):
        names.remove("all")
    for name in names:
        plain = SymmetricPlait(grid, name)
        if options.cords:
            yield plain
        elif fewest_cords(plain) <= _MOST_CORDS_UNASKED:
            yield _with_chance(plain)
    if grid.geometry.kind.is_aperiodic and not options.cords:
        yield SymmetricPlait(grid, None, uses_chance=True)
    yield SymmetricPlait(grid, None)


def _with_chance(plain: SymmetricPlait) -> SymmetricPlait:
    """The plait with twelve repeats and not six, if it is a ring, which then looks rounder."""
    is_a_ring = plain.grid.silhouette == "ring" and plain.grid.geometry.kind.is_radial
    return replace(plain, uses_chance=True) if is_a_ring else plain


def _is_own_image(grid: Grid, name: Symmetry) -> bool:
    try:
        symmetry.require_symmetric(replace(grid, traced=False), name)
    except Clash:
        return False
    return True


def _lay_tiles(design: Design, cords: int | None, request: Request, rng: Rng) -> Tiling:
    """The tiling that a design stands for, which claims to have so many cords if a number was asked for."""
    grid, plait, doors = design.plain.grid, design.plain.plait, design.doors
    open_sides = plait.as_bits(doors != WALL, grid.inside.shape)
    uncrossed = plait.as_bits(doors == UNCROSSED, grid.inside.shape)
    return replace(
        path_tiles.lay_tiles(replace(request, grid=grid), open_sides, rng),
        uncrossed=uncrossed if uncrossed.any() else None,
        cord_count=cords,
        symmetry=design.plain.symmetry,
        framed=design.plain.is_bent
        and grid.geometry.is_rectangular,  # its cords reach the shape's points, which its cells do not
    )


def _no_such_knot(plain: SymmetricPlait, brief: Brief, request: Request) -> Impossible | GaveUp:
    """The error for a number of cords that was not found. It offers the nearest numbers that were."""
    wanted = brief.cords or 0
    conceivable = conceivable_counts(plain)
    # Very high counts are seldom found, so the lowest are always tried too.
    nearest = sorted(conceivable, key=lambda count: abs(count - wanted))[: _COUNTS_TO_OFFER // 2]
    candidates = sorted({*conceivable[:_COUNTS_TO_OFFER], *nearest} - {wanted})
    rng = Rng(request.seed)
    possible = [count for count in candidates if has_knot(plain, brief._replace(cords=count), rng, request.deadline)]

    knot = f"knot of {wanted:,} cord{'s' if wanted > 1 else ''} on this grid"
    ways_out = "change the size"
    if plain.symmetry:
        knot += f" with symmetry: {plain.symmetry}"
        ways_out += " or the symmetry"
    remedy = f"{ways_out.capitalize()}."
    if possible:
        remedy = f"Possible counts include {', '.join(map(str, possible))}. Use one of those, or {ways_out}."
    setting = ("generator", "cords")
    if wanted in conceivable:
        return GaveUp(f"found no {knot}, though there may be one", remedy, setting=setting)
    return Impossible(f"there is no {knot}: {_describe(conceivable)}", remedy, setting=setting)


def _describe(counts: range) -> str:
    """What is sure of a knot's number of cords, in words."""
    parity = "" if counts.step == 1 else "odd, and " if counts.start % 2 else "even, and "
    return f"the count must be {parity}from {counts[0]:,} to {counts[-1]:,}"


def _usual_breaks(grid: Grid, has_long_curves: bool) -> float:
    """The more varied a grid's own plait is, the fewer breaks it needs."""
    kind = grid.geometry.kind
    if kind.is_aperiodic:
        return 0.05
    if has_long_curves and follows_shape(grid.geometry, grid.silhouette, grid.contours):
        return 0.06  # besides those that draw the outline
    return 0.27 if kind.is_rectangular else 0.15


def _usual_cells(kind: LatticeKind, shape: ShapeName | None) -> int:
    """So many cells give a knot about the same number of crossings on any lattice."""
    if kind.is_radial and shape == "ring":
        return _USUAL_CELLS_OF_A_RING
    if not kind.wrap_step:
        return _USUAL_RHOMBS if kind.sides == 4 else _USUAL_SIDES // (4 if kind.is_radial else 6)
    plane = plane_of(kind.name)
    sides_of_a_cell = np.bitwise_count(plane.real_sides()[plane.present]).mean()
    cells = _USUAL_SIDES / float(sides_of_a_cell)
    if kind.is_of_polygons:
        cells *= _MORE_FOR_A_MEDALLION if kind.turns == 6 else _MORE_FOR_A_PANEL
    return round(cells)


def _lacks_some_tile(tileset: TileSet) -> bool:
    """Whether a cell of the set's lattice could have open sides that no tile has."""
    if not tileset.has_meeting_paths:
        return True
    missing = np.flatnonzero(~path_tiles.available(tileset))
    return bool((missing > 0).any())


_CONDITIONS: Sequence[Condition[[KnotLayoutOptions, Situation]]] = (
    refused(
        "generator.method",
        beside="tileset.name",
        when=lambda options, situation: _lacks_some_tile(situation.tiles),
        because="a knot needs a tile for every choice of open sides",
        remedy=lambda options, situation: f"Use tileset: {name_of_every_path(situation.lattice)}.",
    ),
    refused(
        "generator.symmetry",
        beside="grid.lattice",
        when=lambda options, situation: (
            options.wanted_symmetry and not symmetry.lattice_has(options.wanted_symmetry, situation.lattice)
        ),
        because="the lattice does not have that symmetry",
        remedy=lambda options, situation: symmetry.use_another_symmetry(situation.lattice),
    ),
    unused(
        "generator.long_curves",
        when=lambda options, situation: situation.is_real and options.long_curves,
        because="real tiles of one kind are all alike, so cords cross at every open side",
    ),
)
GENERATOR = Generator(
    "A closed, symmetric knot, with any number of cords",
    KnotLayoutOptions,
    generate,
    borders=("closed", "wrap"),
    style="knot",
    usual_cells=_usual_cells,
    own_conditions=_CONDITIONS,
    check=check,
)
