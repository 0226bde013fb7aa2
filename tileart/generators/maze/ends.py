"""Where a maze starts and finishes."""

from collections.abc import Iterator
from itertools import product
from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from pydantic import PlainValidator

from tileart.generators.shapes import setting_that_leaves_out
from tileart.geometry.arrays import Cell, Ints, Points, cells_of, occupied, show_cell
from tileart.geometry.shapes import CENTRE, EAST, NORTH, SIDES, SOUTH, SQUARE, WEST
from tileart.model.grid import Grid
from tileart.model.tiling import End
from tileart.runtime.conditions import clash
from tileart.runtime.errors import Clash, ConfigError
from tileart.runtime.options import describe, normalise_name, pick, shown_as
from tileart.runtime.randomness import Rng

_SIDES = {"top": NORTH, "right": EAST, "bottom": SOUTH, "left": WEST}
_CORNERS = {"top-left": (0, 0), "top-right": (0, 1), "bottom-left": (1, 0), "bottom-right": (1, 1)}
PLACES = ("auto", "centre", *_SIDES, *_CORNERS, "anywhere")
"""Maze codes number these in order, so a new one goes last."""
_MOST_CHOICES = 12


def _place(value: object) -> str | Cell:
    parts = value if isinstance(value, list | tuple) else str(value).strip("[]() ").replace(",", " ").split()
    if len(parts) == 2 and all(str(part).removeprefix("-").isdecimal() and len(str(part)) < 10 for part in parts):
        return int(parts[0]), int(parts[1])
    if not isinstance(value, str):
        raise ConfigError(f"found {describe(value)}", f"Write [row, column], or one of {', '.join(PLACES)}.")
    word = normalise_name(value).replace("middle", "centre")
    for compass, side in zip(SQUARE.side_names, _SIDES, strict=True):
        word = word.replace(compass, side)
    return pick(word if word in map(normalise_name, PLACES) else value, PLACES, "place")


Place = Annotated[str | Cell, PlainValidator(_place), shown_as("string", "array", examples=[*PLACES])]


def choose_ends(
    grid: Grid, start: Place, finish: Place, rng: Rng, required: tuple[Cell, ...] = ()
) -> Iterator[tuple[End, End]]:
    """Pairs of ends, the best first. Automatic ends take the `required` cells, if there are any."""
    places = {"start": start, "finish": finish}
    choices: dict[str, list[End]] = {}
    pick_end = _anywhere if "anywhere" in (start, finish) else _automatic
    for key, place in places.items():
        if isinstance(place, tuple):
            require_inside(grid, key, place)
        if place not in ("auto", "anywhere"):
            choices[key] = _named(grid, place, required, key == "finish")
    for key in (key for key in places if key not in choices):
        taken = next((ends[0] for ends in choices.values()), None)
        spare = [cell for cell in required if not taken or cell != taken.cell]
        choices[key] = [_at(grid, spare[0], key == "finish")] if spare else pick_end(grid, taken, rng)
    pairs = [
        (near + far, first, _apart(grid, first, last))
        for near, first in enumerate(choices["start"])
        for far, last in enumerate(choices["finish"])
        if first.cell != last.cell or grid.inside.sum() == 1
    ]
    if not pairs:
        raise same_ends(choices["start"][0].cell)
    return ((first, last) for _, first, last in sorted(pairs, key=lambda pair: pair[0]))


def require_inside(grid: Grid, key: str, cell: Cell) -> None:
    """Refuse an end whose cell has no tile. `key` is `start` or `finish`."""
    if grid.contains(cell):
        return
    clipped = np.array([cell]).clip(0, (grid.rows - 1, grid.columns - 1))
    nearest = _cell_near(grid, _places(grid, clipped).item())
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


def every_pair(grid: Grid, start: Place, finish: Place, required: tuple[Cell, ...]) -> Iterator[tuple[End, End]]:
    """All pairs that take in the `required` cells, with an automatic end anywhere on the shape's edge."""
    rim = cells_of(grid.rim())
    starts, finishes = (
        [_at(grid, cell, leaving) for cell in (rim[::-1] if leaving else rim)]
        if place in ("auto", "anywhere")
        else _named(grid, place, required, leaving)
        for place, leaving in ((start, False), (finish, True))
    )
    for first, last in product(starts, finishes):
        if first.cell != last.cell and {first.cell, last.cell}.issuperset(required):
            yield first, last


def _apart(grid: Grid, first: End, last: End) -> End:
    """In a maze of one cell, the two ends still need an opening each."""
    return (
        End(last.cell, (last.opening + 2) % grid.geometry.sides) if first == last and last.opening is not None else last
    )


def _places(grid: Grid, cells: Ints) -> Points:
    """Where these rows of [row, column] lie. On squares that is the column and the row themselves."""
    return grid.geometry.centres_of(*cells.T) - CENTRE


def _clear_view(grid: Grid, cells: Ints) -> NDArray[np.float64]:
    """For each of these cells and sides, how far it is to the next tile straight out: 0 if it has a neighbour there."""
    lattice, inside = grid.geometry, np.append(grid.inside, False)
    middles, ways = lattice.doors_of(*cells.T)
    view = np.where(ways != 0, np.inf, 0)
    box, looking, distance = lattice.bounds(grid.inside), np.flatnonzero(ways), 0.0
    while len(looking):
        points = middles.flat[looking] + ways.flat[looking] * (distance + 0.25)
        is_blocked, away = inside[lattice.numbers_at(points)], points - complex(*box.centre)
        view.flat[looking[is_blocked]] = distance
        # A line of sight that has left the shape's box can meet no more tiles.
        is_near = (np.abs(away.real) < box.width / 2 + 1) & (np.abs(away.imag) < box.height / 2 + 1)
        looking, distance = looking[is_near & ~is_blocked], distance + 0.5
    return view


def _outer(grid: Grid, side: int) -> Ints:
    """Rows of [row, column, opening] that can be seen from far off on this side, so that an arrow has room there."""
    if grid.geometry.is_rectangular:
        view = grid.inside if side in (NORTH, SOUTH) else grid.inside.T
        lines = np.flatnonzero(view.any(axis=0))
        depth = view.argmax(axis=0) if side in (NORTH, WEST) else len(view) - 1 - view[::-1].argmax(axis=0)
        cells = np.stack([depth[lines], lines][:: 1 if side in (NORTH, SOUTH) else -1], axis=1)
        return np.column_stack([cells, np.full(len(cells), side)])
    cells = np.argwhere(grid.rim())
    facing = (grid.geometry.doors_of(*cells.T)[1] / SQUARE.outward(side)).real.round(6)
    facing[np.isfinite(_clear_view(grid, cells))] = -2
    return np.asarray(np.column_stack([cells, facing.argmax(axis=1)])[facing.max(axis=1) >= min(0.4, facing.max())])


def _as_ends(rows: Ints) -> list[End]:
    return [End((row, column), opening) for row, column, opening in rows.tolist()]


def _point(grid: Grid, down: float, across: float) -> complex:
    """The place that lies these shares of the way across the shape's cells."""
    rows, columns = occupied(grid.inside)
    ends = np.array([(rows.start, columns.start), (rows.stop - 1, columns.stop - 1)])
    if not grid.geometry.is_rectangular:
        ends = np.argwhere(grid.rim() if grid.geometry.kind.tile_shape else grid.inside)
    places = _places(grid, ends)
    left, top = places.real.min(), places.imag.min()
    return complex(left + across * (places.real.max() - left), top + down * (places.imag.max() - top))


def _from_middle(grid: Grid, cell: Cell) -> complex:
    return complex(np.round(_places(grid, np.array([cell])).item() - _point(grid, 0.5, 0.5), 6))


def _nearest(grid: Grid, cells: Ints, point: complex) -> list[int]:
    """The places in `cells` of the few that are nearest to the point."""
    away = _places(grid, cells) - point
    distances = away.imag**2 + away.real**2
    # Only squares have exact distances. The others are rounded, so that every machine breaks ties alike.
    order = np.argsort(distances if grid.geometry.is_rectangular else distances.round(6), kind="stable")
    nearest: list[int] = order[:_MOST_CHOICES].tolist()
    return nearest


def _cell_near(grid: Grid, point: complex) -> Cell:
    cells = np.argwhere(grid.inside)
    row, column = cells[_nearest(grid, cells, point)[0]].tolist()
    return row, column


def _along(grid: Grid, side: int, share: float) -> list[End]:
    depth, ends = float(side in (SOUTH, EAST)), _outer(grid, side)
    point = _point(grid, depth, share) if side in (NORTH, SOUTH) else _point(grid, share, depth)
    return _as_ends(ends[_nearest(grid, ends[:, :2], point)])


def _at(grid: Grid, cell: Cell, leaving: bool) -> End:
    """The end at this cell, open towards the longest stretch of free space if the cell has an outer side."""
    (view,), (ways,) = _clear_view(grid, np.array([cell])), grid.geometry.doors_of(*np.array([cell]).T)[1]
    # Of equal views, a start takes the highest and then the leftmost, and a finish the other way.
    merit = np.round((2 * ways.imag + ways.real) * (1 if leaving else -1), 6)
    return End(cell, max(np.flatnonzero(view).tolist(), key=lambda side: (view[side], merit[side]), default=None))


def _named(grid: Grid, place: Place, required: tuple[Cell, ...], leaving: bool) -> list[End]:
    if isinstance(place, tuple):
        return [_at(grid, place, leaving)]
    if place in _SIDES:
        side = _SIDES[place]
        seen = {end.cell: end for end in _as_ends(_outer(grid, side))}
        return [seen[cell] for cell in required if cell in seen] + _along(grid, side, 0.5)
    return [_at(grid, _cell_near(grid, _point(grid, *_CORNERS.get(place, (0.5, 0.5)))), leaving)]


def _automatic(grid: Grid, other: End | None, rng: Rng) -> list[End]:
    """Near one corner or, given the other end, near the corner that is farthest from it."""
    box = grid.geometry.bounds(grid.inside)
    # Hexagons, triangles and named shapes are often a little wider than tall, and may come to a point on top.
    is_slanted = not grid.geometry.is_rectangular or bool(grid.silhouette)
    upright = box.height >= (0.8 if is_slanted else 1) * box.width - 1e-6
    share = rng.below(1000) / 4000
    if other is None:
        narrow = (
            is_slanted
            and upright
            and grid.inside[occupied(grid.inside)[0].start].sum() < 0.3 * grid.inside.sum(axis=1).max()
        )
        return _along(grid, NORTH if upright else WEST, 0.5 if narrow else share)
    from_middle = _from_middle(grid, other.cell)
    if grid.geometry.kind.goal == other.cell:  # from a round maze's centre, the top is as far as anywhere
        return _along(grid, NORTH, 0.5)
    high, leftward = from_middle.imag <= 0, from_middle.real <= 0
    side = (SOUTH if high else NORTH) if upright else (EAST if leftward else WEST)
    return _along(grid, side, 1 - share if (leftward if upright else high) else share)


def _anywhere(grid: Grid, other: End | None, rng: Rng) -> list[End]:
    """At any place round the outside or, given the other end, about opposite it."""
    side, share = rng.below(4), rng.below(1000) / 1000
    if other is None or other.opening is None:
        return _along(grid, side, share)
    way = grid.geometry.door(other.cell, other.opening)[1]
    side = min(SIDES, key=lambda side: round((way / SQUARE.outward(side)).real, 6))
    from_middle = _from_middle(grid, other.cell)
    is_early = (from_middle.real if side in (NORTH, SOUTH) else from_middle.imag) <= 0
    return _along(grid, side, 1 - share / 2 if is_early else share / 2)


def openings(*ends: End) -> list[tuple[Cell, int]]:
    return [(end.cell, end.opening) for end in ends if end.opening is not None]


def outer_openings(sides: Ints, possible: Ints) -> list[End]:
    """Every place where a path leaves the shape."""
    leaving = sides & ~possible
    return [
        End((r, c), side) for side in range(8 * leaving.itemsize) for r, c in np.argwhere(leaving >> side & 1).tolist()
    ]
