"""Where a maze starts and finishes."""

from collections.abc import Iterator
from itertools import product
from typing import Annotated

import numpy as np
from pydantic import PlainValidator

from tileart.errors import ConfigError, about
from tileart.grid import (
    EAST,
    NORTH,
    SIDE_NAMES,
    SIDES,
    SOUTH,
    WEST,
    Bools,
    Cell,
    Grid,
    Ints,
    cells_of,
    occupied,
    show_cell,
    step,
)
from tileart.options import describe, pick, shown_as, squash
from tileart.randomness import Rng
from tileart.solvers.graph import exits
from tileart.tiling import End

_SIDES = {"top": NORTH, "right": EAST, "bottom": SOUTH, "left": WEST}
_CORNERS = {"top-left": (0, 0), "top-right": (0, 1), "bottom-left": (1, 0), "bottom-right": (1, 1)}
PLACES = ("auto", "centre", *_SIDES, *_CORNERS)
"""Maze codes number these in order, so a new one goes last."""
_MOST_CHOICES = 12


def _place(value: object) -> str | Cell:
    parts = value if isinstance(value, list | tuple) else str(value).strip("[]() ").replace(",", " ").split()
    if len(parts) == 2 and all(str(part).removeprefix("-").isdecimal() and len(str(part)) < 10 for part in parts):
        return int(parts[0]), int(parts[1])
    if not isinstance(value, str):
        raise ConfigError(f"found {describe(value)}", f"Write [row, column], or one of {', '.join(PLACES)}.")
    word = squash(value).replace("middle", "centre")
    for compass, side in zip(SIDE_NAMES, _SIDES, strict=True):
        word = word.replace(compass, side)
    return pick(word if word in map(squash, PLACES) else value, PLACES, "place")


Place = Annotated[str | Cell, PlainValidator(_place), shown_as("string", "array", examples=[*PLACES])]


def choose_ends(
    grid: Grid, start: Place, finish: Place, rng: Rng, required: tuple[Cell, ...] = ()
) -> Iterator[tuple[End, End]]:
    """Pairs of ends, the best first. Automatic ends take the `required` cells, if there are any."""
    places = {"start": start, "finish": finish}
    choices: dict[str, list[End]] = {}
    for key, place in places.items():
        if place != "auto":
            with about("generator", key):
                choices[key] = _named(grid, place, required, key == "finish")
    for key in (key for key in places if key not in choices):
        taken = next((ends[0] for ends in choices.values()), None)
        spare = [cell for cell in required if not taken or cell != taken.cell]
        choices[key] = [_at(grid, spare[0], key == "finish")] if spare else _automatic(grid, taken, rng)
    pairs = [
        (near + far, first, _apart(grid, first, last))
        for near, first in enumerate(choices["start"])
        for far, last in enumerate(choices["finish"])
        if first.cell != last.cell or grid.inside.sum() == 1
    ]
    if not pairs:
        cell = show_cell(choices["start"][0].cell)
        raise ConfigError(f"the start and the finish are both at {cell}", "Move one.", setting=("generator", "finish"))
    return ((first, last) for _, first, last in sorted(pairs, key=lambda pair: pair[0]))


def every_pair(grid: Grid, start: Place, finish: Place, required: tuple[Cell, ...]) -> Iterator[tuple[End, End]]:
    """All pairs that take in the `required` cells, with an automatic end anywhere on the shape's edge."""
    rim = cells_of(grid.inside & (exits(grid.inside) != 15))
    starts, finishes = (
        [_at(grid, cell, leaving) for cell in (rim[::-1] if leaving else rim)]
        if place == "auto"
        else _named(grid, place, required, leaving)
        for place, leaving in ((start, False), (finish, True))
    )
    for first, last in product(starts, finishes):
        if first.cell != last.cell and {first.cell, last.cell}.issuperset(required):
            yield first, last


def _apart(grid: Grid, first: End, last: End) -> End:
    """In a maze of one cell, the two ends still need an opening each."""
    return End(last.cell, last.opening ^ 2) if first == last and last.opening is not None else last


def _outer(inside: Bools, side: int) -> Ints:
    """The cells that can be seen from far off on this side, so that an arrow has room to point at them."""
    view = inside if side in (NORTH, SOUTH) else inside.T
    lines = np.flatnonzero(view.any(axis=0))
    depth = view.argmax(axis=0) if side in (NORTH, WEST) else len(view) - 1 - view[::-1].argmax(axis=0)
    return np.stack([depth[lines], lines][:: 1 if side in (NORTH, SOUTH) else -1], axis=1)


def _point(grid: Grid, down: float, across: float) -> tuple[float, float]:
    rows, columns = occupied(grid.inside)
    return rows.start + down * (rows.stop - 1 - rows.start), columns.start + across * (columns.stop - 1 - columns.start)


def _nearest(cells: Ints, point: tuple[float, float], count: int = _MOST_CHOICES) -> list[Cell]:
    away = (cells[:, 0] - point[0]) ** 2 + (cells[:, 1] - point[1]) ** 2
    return [(row, column) for row, column in cells[np.argsort(away, kind="stable")[:count]].tolist()]


def _along(grid: Grid, side: int, share: float) -> list[End]:
    depth = float(side in (SOUTH, EAST))
    point = _point(grid, depth, share) if side in (NORTH, SOUTH) else _point(grid, share, depth)
    return [End(cell, side) for cell in _nearest(_outer(grid.inside, side), point)]


def _at(grid: Grid, cell: Cell, leaving: bool) -> End:
    """The end at this cell, open towards the longest stretch of free space if the cell has an outer side."""
    row, column = cell
    column_cells, row_cells = grid.inside[:, column], grid.inside[row]
    views = column_cells[:row][::-1], row_cells[column + 1 :], column_cells[row + 1 :], row_cells[:column][::-1]
    order = (SOUTH, EAST, WEST, NORTH) if leaving else (NORTH, WEST, EAST, SOUTH)
    open_sides = [side for side in order if not grid.contains(step(cell, side))]
    return End(cell, max(open_sides, key=lambda s: views[s].argmax() if views[s].any() else np.inf, default=None))


def _named(grid: Grid, place: Place, required: tuple[Cell, ...], leaving: bool) -> list[End]:
    if isinstance(place, tuple):
        if not grid.contains(place):
            within = 0 <= place[0] < grid.rows and 0 <= place[1] < grid.columns
            nearest = show_cell(_nearest(np.argwhere(grid.inside), place, 1)[0])
            raise ConfigError(
                f"cell {show_cell(place)} is outside the {'shape' if within else 'grid'}",
                f"Cells are [row, column], counting from 0. The nearest one inside is {nearest}.",
            )
        return [_at(grid, place, leaving)]
    if place in _SIDES:
        side = _SIDES[place]
        seen = _outer(grid.inside, side).tolist()
        return [End(cell, side) for cell in required if list(cell) in seen] + _along(grid, side, 0.5)
    point = _point(grid, *_CORNERS.get(place, (0.5, 0.5)))
    return [_at(grid, _nearest(np.argwhere(grid.inside), point, 1)[0], leaving)]


def _automatic(grid: Grid, other: End | None, rng: Rng) -> list[End]:
    """Near one corner or, given the other end, near the corner that is farthest from it."""
    rows, columns = occupied(grid.inside)
    upright = rows.stop - rows.start >= columns.stop - columns.start
    share = rng.below(1000) / 4000
    if other is None:
        return _along(grid, NORTH if upright else WEST, share)
    middle = _point(grid, 0.5, 0.5)
    high, leftward = other.cell[0] <= middle[0], other.cell[1] <= middle[1]
    side = (SOUTH if high else NORTH) if upright else (EAST if leftward else WEST)
    return _along(grid, side, 1 - share if (leftward if upright else high) else share)


def openings(*ends: End) -> list[tuple[Cell, int]]:
    return [(end.cell, end.opening) for end in ends if end.opening is not None]


def outer_openings(sides: Ints, possible: Ints) -> list[End]:
    """Every place where a path leaves the shape."""
    leaving = sides & ~possible
    return [End((r, c), side) for side in SIDES for r, c in np.argwhere(leaving >> side & 1).tolist()]
