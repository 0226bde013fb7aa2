"""Where a maze starts and finishes.

An end is a cell and, if that is on the outside, the side by which it opens. A named place such as `top` stands for
several ends, the nearest first, so that a method can pass over those that do not suit it. Places are measured between
the centres of cells, and ties are broken on exact or rounded numbers, so that all machines agree.
"""

from collections.abc import Iterator
from itertools import product
from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from pydantic import PlainValidator

from tileart.generators.shapes import setting_that_leaves_out
from tileart.geometry.arrays import Cell, Ints, Points, bounding_slices, cells_of, show_cell
from tileart.geometry.shapes import CENTRE, EAST, NORTH, SIDES, SOUTH, SQUARE, WEST
from tileart.model.grid import Grid
from tileart.model.tiling import End
from tileart.runtime.conditions import clash
from tileart.runtime.errors import Clash, ConfigError
from tileart.runtime.options import describe, normalise_name, pick, shown_as
from tileart.runtime.randomness import Rng

_PAGE_SIDES = {"top": NORTH, "right": EAST, "bottom": SOUTH, "left": WEST}
_CORNERS = {"top-left": (0, 0), "top-right": (0, 1), "bottom-left": (1, 0), "bottom-right": (1, 1)}
"""As shares of the way down and across."""
_MIDDLE = (0.5, 0.5)
PLACES = ("auto", "centre", *_PAGE_SIDES, *_CORNERS, "anywhere")
"""Maze codes number these in order, so a new one goes last."""
AUTOMATIC = ("auto", "anywhere")
_MOST_CHOICES = 12
_MOST_DIGITS = 9
_SIGHT_STEP = 0.5
_LEAST_FACING = 0.4
"""The cosine of the most that an opening may be turned from the way that it is meant to face."""
_NEARLY_UPRIGHT = 0.8
_NEARLY_FURTHEST = 0.9307
_POINTED = 0.3
"""A shape comes to a point if its top row has less than this share of the cells of its longest."""


def _read_place(value: object) -> str | Cell:
    """A cell, or one of `PLACES`. Compass points and `middle` are taken too."""
    parts = value if isinstance(value, list | tuple) else str(value).strip("[]() ").replace(",", " ").split()
    if len(parts) == 2 and all(_is_whole_number(str(part)) for part in parts):
        return int(parts[0]), int(parts[1])
    if not isinstance(value, str):
        raise ConfigError(f"found {describe(value)}", f"Write [row, column], or one of {', '.join(PLACES)}.")
    word = normalise_name(value).replace("middle", "centre")
    for compass_point, side in zip(SQUARE.side_names, _PAGE_SIDES, strict=True):
        word = word.replace(compass_point, side)
    return pick(word if word in map(normalise_name, PLACES) else value, PLACES, "place")


def _is_whole_number(text: str) -> bool:
    return text.removeprefix("-").isdecimal() and len(text) <= _MOST_DIGITS


Place = Annotated[str | Cell, PlainValidator(_read_place), shown_as("string", "array", examples=[*PLACES])]


def choose_ends(
    grid: Grid, start: Place, finish: Place, rng: Rng, required: tuple[Cell, ...] = ()
) -> Iterator[tuple[End, End]]:
    """Pairs of ends, the best first. Automatic ends take the `required` cells, if there are any."""
    places = {"start": start, "finish": finish}
    choices: dict[str, list[End]] = {}
    for key, place in places.items():
        if isinstance(place, tuple):
            require_inside(grid, key, place)
        if place not in AUTOMATIC:
            choices[key] = _ends_at_place(grid, place, required, is_finish=key == "finish")

    automatic_ends = _ends_anywhere if "anywhere" in (start, finish) else _ends_near_a_corner
    for key in places:
        if key in choices:
            continue
        other_end = next((ends[0] for ends in choices.values()), None)
        untaken = [cell for cell in required if not other_end or cell != other_end.cell]
        if untaken:
            choices[key] = [_end_at(grid, untaken[0], is_finish=key == "finish")]
        elif other_end and other_end.opening is not None and len(_doorways(grid)) > 1:
            choices[key] = _ends_far_from(grid, other_end, rng)
        else:
            choices[key] = automatic_ends(grid, other_end, rng)

    ranked_pairs = [
        (start_rank + finish_rank, first, _with_its_own_opening(grid, last, first))
        for start_rank, first in enumerate(choices["start"])
        for finish_rank, last in enumerate(choices["finish"])
        if first.cell != last.cell or grid.inside.sum() == 1
    ]
    if not ranked_pairs:
        raise same_ends(choices["start"][0].cell)
    ranked_pairs.sort(key=lambda ranked: ranked[0])
    return ((first, last) for _, first, last in ranked_pairs)


def every_pair(grid: Grid, start: Place, finish: Place, required: tuple[Cell, ...]) -> Iterator[tuple[End, End]]:
    """All pairs that take in the `required` cells, with an automatic end anywhere on the shape's edge."""

    def every_end(place: Place, is_finish: bool) -> list[End]:
        if place not in AUTOMATIC:
            return _ends_at_place(grid, place, required, is_finish)
        rim = cells_of(grid.rim())
        return [_end_at(grid, cell, is_finish) for cell in (reversed(rim) if is_finish else rim)]

    for first, last in product(every_end(start, is_finish=False), every_end(finish, is_finish=True)):
        if first.cell != last.cell and {first.cell, last.cell}.issuperset(required):
            yield first, last


def require_inside(grid: Grid, key: str, cell: Cell) -> None:
    """Refuse an end whose cell has no tile. `key` is `start` or `finish`."""
    if grid.contains(cell):
        return
    clipped = np.array([cell]).clip(0, (grid.rows - 1, grid.columns - 1))
    nearest = _cell_near(grid, _points_of(grid, clipped).item())
    raise clash(
        f"generator.{key}",
        beside=setting_that_leaves_out(grid, cell),
        because=f"cell {show_cell(cell)} is outside the {'shape' if grid.spans(cell) else 'grid'}",
        remedy=f"Cells are [row, column], counting from 0. The nearest one inside is {show_cell(nearest)}.",
    )


def same_ends(cell: Cell) -> Clash:
    """The error for a start and a finish that are both at this cell."""
    because = f"the start and the finish are both at {show_cell(cell)}"
    return clash("generator.finish", beside="generator.start", because=because, remedy="Move one.")


def outer_ends(grid: Grid) -> list[End]:
    """Ends all round the outside, each of which has room for an arrow."""
    return [end for side in SIDES for end in _as_ends(_visible_from(grid, side))]


def openings(*ends: End) -> list[tuple[Cell, int]]:
    """The cell and the side of each of these ends that opens to the outside."""
    return [(end.cell, end.opening) for end in ends if end.opening is not None]


def outer_openings(sides: Ints, exits: Ints) -> list[End]:
    """Every place where a path leaves the shape. `exits` are the sides that have a neighbour."""
    leaving = sides & ~exits
    highest_side = int(leaving.max()).bit_length()
    return [End(cell, side) for side in range(highest_side) for cell in cells_of(leaving >> side & 1 == 1)]


# The ends for a place


def _ends_at_place(grid: Grid, place: Place, required: tuple[Cell, ...], is_finish: bool) -> list[End]:
    """The ends for a cell or a named place. On a side, any `required` cell there comes first."""
    if isinstance(place, tuple):
        return [_end_at(grid, place, is_finish)]
    if place in _PAGE_SIDES:
        side = _PAGE_SIDES[place]
        end_at = {end.cell: end for end in _as_ends(_visible_from(grid, side))}
        return [end_at[cell] for cell in required if cell in end_at] + _ends_along(grid, side, 0.5)
    point = _point_within(grid, *_CORNERS.get(place, _MIDDLE))
    doorways = _doorways(grid)
    if place in _CORNERS and len(doorways):
        return _as_ends(doorways[_nearest_few(grid, doorways[:, :2], point)[:1]])
    return [_end_at(grid, _cell_near(grid, point), is_finish)]


def _ends_near_a_corner(grid: Grid, other: End | None, rng: Rng) -> list[End]:
    """Ends near one corner or, given the other end, near the corner that is farthest from it."""
    box = grid.geometry.bounds(grid.inside)
    # Kept for old seeds: a block of squares is taken as it is. Other shapes are often a little wider than tall, and may
    # come to a point on top.
    is_block = grid.geometry.is_rectangular and not grid.silhouette
    is_upright = box.height >= (1 if is_block else _NEARLY_UPRIGHT) * box.width - 1e-6
    share = rng.below(1000) / 4000  # up to a quarter of the way along
    if other is None:
        if not is_upright:
            return _ends_along(grid, WEST, share)
        cells_in_rows = grid.inside.sum(axis=1)
        is_pointed = not is_block and cells_in_rows[cells_in_rows > 0][0] < _POINTED * cells_in_rows.max()
        return _ends_along(grid, NORTH, 0.5 if is_pointed else share)
    if other.cell == grid.geometry.kind.goal:  # from a round maze's centre, the top is as far as anywhere
        return _ends_along(grid, NORTH, 0.5)

    from_middle = _from_middle(grid, other.cell)
    is_high = from_middle.imag <= 0
    is_leftward = from_middle.real <= 0
    if is_upright:
        return _ends_along(grid, SOUTH if is_high else NORTH, 1 - share if is_leftward else share)
    return _ends_along(grid, EAST if is_leftward else WEST, 1 - share if is_high else share)


def _ends_anywhere(grid: Grid, other: End | None, rng: Rng) -> list[End]:
    """Ends at any place round the outside or, given the other end, about opposite it."""
    side = rng.below(len(SIDES))
    share = rng.below(1000) / 1000
    if other is None or other.opening is None:
        return _ends_along(grid, side, share)
    _, way_out = grid.geometry.door(other.cell, other.opening)
    opposite = min(SIDES, key=lambda side: round((way_out / SQUARE.outward(side)).real, 6))
    from_middle = _from_middle(grid, other.cell)
    is_in_first_half = (from_middle.real if opposite in (NORTH, SOUTH) else from_middle.imag) <= 0
    return _ends_along(grid, opposite, 1 - share / 2 if is_in_first_half else share / 2)


def _ends_far_from(grid: Grid, other: End, rng: Rng) -> list[End]:
    """Some of the doorways that are furthest from the other end. A shape's scenery may leave none just opposite it."""
    doorways = _doorways(grid)
    distances = np.abs(_points_of(grid, doorways[:, :2]) - _points_of(grid, np.array([other.cell]))).round(6)
    far_ones = doorways[distances >= _NEARLY_FURTHEST * distances.max()]
    return _as_ends(far_ones[rng.order(len(far_ones))[:_MOST_CHOICES]])


def _ends_along(grid: Grid, side: int, share: float) -> list[End]:
    """The few ends that are nearest to this share of the way along one side of the page."""
    depth = 1.0 if side in (SOUTH, EAST) else 0.0
    point = _point_within(grid, depth, share) if side in (NORTH, SOUTH) else _point_within(grid, share, depth)
    visible = _visible_from(grid, side)
    return _as_ends(visible[_nearest_few(grid, visible[:, :2], point)])


def _end_at(grid: Grid, cell: Cell, is_finish: bool) -> End:
    """The end at this cell, open towards the longest stretch of free space if the cell has an outer side."""
    (view,) = _sight_distances(grid, np.array([cell]))
    if grid.doorways is not None:
        view[grid.doorways[cell] >> np.arange(len(view)) & 1 == 0] = 0
    _, (ways_out,) = grid.geometry.doors_of(*np.array([cell]).T)
    # Of equal views, a start takes the highest and then the leftmost, and a finish the other way.
    lowness = np.round(2 * ways_out.imag + ways_out.real, 6)
    merit = lowness if is_finish else -lowness
    outer_sides = np.flatnonzero(view).tolist()
    return End(cell, max(outer_sides, key=lambda side: (view[side], merit[side]), default=None))


def _with_its_own_opening(grid: Grid, finish: End, start: End) -> End:
    """The finish, opened on another side if it is just the same as the start, as in a maze of one cell."""
    if finish != start or finish.opening is None:
        return finish
    sides = grid.geometry.shape_at(finish.cell).real_sides
    return End(finish.cell, sides[(sides.index(finish.opening) + 2) % len(sides)])


def _as_ends(triples: Ints) -> list[End]:
    return [End((row, column), opening) for row, column, opening in triples.tolist()]


# Measuring. Cells are given as rows of [row, column].


def _visible_from(grid: Grid, side: int) -> Ints:
    """Rows of [row, column, opening] that can be seen from far off on this side, so that an arrow has room there."""
    doorways = _doorways(grid)
    if len(doorways):
        _, ways_out = grid.geometry.doors_of(*doorways[:, :2].T)
        facing = (ways_out[np.arange(len(doorways)), doorways[:, 2]] / SQUARE.outward(side)).real.round(6)
        return np.asarray(doorways[facing >= min(_LEAST_FACING, facing.max())])
    if grid.geometry.is_rectangular:  # kept for old seeds: they are listed along the side
        return _visible_squares(grid, side)
    cells = np.argwhere(grid.rim())
    _, ways_out = grid.geometry.doors_of(*cells.T)
    facing = (ways_out / SQUARE.outward(side)).real.round(6)
    facing[np.isfinite(_sight_distances(grid, cells))] = -2  # worse than any cosine
    faces_that_way = facing.max(axis=1) >= min(_LEAST_FACING, facing.max())
    return np.asarray(np.column_stack([cells, facing.argmax(axis=1)])[faces_that_way])


def _doorways(grid: Grid) -> Ints:
    """Rows of [row, column, opening] for the doorways of cut cells, less any that a causeway has blocked."""
    if grid.doorways is None:
        return np.empty((0, 3), dtype=int)
    cells = np.argwhere(grid.doorways)
    is_doorway = grid.doorways[tuple(cells.T)][:, None] >> np.arange(grid.geometry.sides) & 1 == 1
    places, sides = np.nonzero(is_doorway & np.isinf(_sight_distances(grid, cells)))
    return np.column_stack([cells[places], sides])


def _visible_squares(grid: Grid, side: int) -> Ints:
    looks_along_columns = side in (NORTH, SOUTH)
    inside = grid.inside if looks_along_columns else grid.inside.T
    lines = np.flatnonzero(inside.any(axis=0))
    depths = inside.argmax(axis=0) if side in (NORTH, WEST) else len(inside) - 1 - inside[::-1].argmax(axis=0)
    rows, columns = (depths[lines], lines) if looks_along_columns else (lines, depths[lines])
    return np.column_stack([rows, columns, np.full(len(lines), side)])


def _sight_distances(grid: Grid, cells: Ints) -> NDArray[np.float64]:
    """For each of these cells and sides, how far it is to the next tile straight out.

    That is 0 if it has a neighbour there, and infinity if nothing is in the way.
    """
    lattice = grid.geometry
    is_tile = np.append(grid.inside, False)  # -1 picks the last
    doors, ways_out = lattice.doors_of(*cells.T)
    is_outer = ways_out != 0
    if not lattice.kind.tile_shape:  # a line of sight might step right over a thin neighbour
        is_outer &= ~is_tile[lattice.neighbours()[lattice.numbers_of(*cells.T)]]
    view = np.where(is_outer, np.inf, 0)
    box = lattice.bounds(grid.inside)
    looking = np.flatnonzero(is_outer)
    distance = 0.0
    while len(looking):
        points = doors.flat[looking] + ways_out.flat[looking] * (distance + _SIGHT_STEP / 2)
        is_blocked = is_tile[lattice.numbers_at(points)]
        view.flat[looking[is_blocked]] = distance
        # A line of sight that has left the shape's box can meet no more tiles.
        away = points - complex(*box.centre)
        is_near = (np.abs(away.real) < box.width / 2 + 1) & (np.abs(away.imag) < box.height / 2 + 1)
        looking = looking[is_near & ~is_blocked]
        distance += _SIGHT_STEP
    return view


def _points_of(grid: Grid, cells: Ints) -> Points:
    """Where these cells lie. On squares that is the column and the row themselves."""
    return grid.geometry.centres_of(*cells.T) - CENTRE


def _point_within(grid: Grid, down: float, across: float) -> complex:
    """The point that lies these shares of the way down and across the shape's cells."""
    if grid.geometry.is_rectangular:  # for speed: two corners have all the extremes
        rows, columns = bounding_slices(grid.inside)
        cells = np.array([(rows.start, columns.start), (rows.stop - 1, columns.stop - 1)])
    else:
        cells = np.argwhere(grid.rim() if grid.geometry.kind.tile_shape else grid.inside)
    points = _points_of(grid, cells)
    return complex(points.real.min() + across * np.ptp(points.real), points.imag.min() + down * np.ptp(points.imag))


def _from_middle(grid: Grid, cell: Cell) -> complex:
    return complex(np.round(_points_of(grid, np.array([cell])).item() - _point_within(grid, *_MIDDLE), 6))


def _nearest_few(grid: Grid, cells: Ints, point: complex) -> Ints:
    """The indices in `cells` of the few that are nearest to the point."""
    away = _points_of(grid, cells) - point
    distances = away.imag**2 + away.real**2
    if not grid.geometry.is_rectangular:  # kept for old seeds: squares' distances need no rounding, and get none
        distances = distances.round(6)
    return np.argsort(distances, kind="stable")[:_MOST_CHOICES]


def _cell_near(grid: Grid, point: complex) -> Cell:
    cells = np.argwhere(grid.inside)
    row, column = cells[_nearest_few(grid, cells, point)[0]].tolist()
    return row, column
