"""A drawing of lines, bent by a warp. Lengths are in tiles.

Strokes keep their widths and dots stay round, as they would if the lines were cords laid along the outline. All else
is stretched with the plane. Each curve's ends are moved, and its handles are turned as the warp turns them there. So
two lines that ran on smoothly into each other still do.

Cells that the warp does not reach stay in their `TileGrid`, which is quick. The others become plain shapes. These are
painted first, with a row of their still neighbours, and the grid goes over that row. So no seam shows between the two.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from tileart.drawing.canvas import RecordingCanvas
from tileart.drawing.colours import Colour
from tileart.drawing.pages import Item
from tileart.drawing.pictures import Paint, Picture, Shape, TileGrid, VariableWidthLines
from tileart.drawing.seams import GridLayer, underlays
from tileart.geometry import paths
from tileart.geometry.arrays import Bools, Ints, Points
from tileart.geometry.paths import Path

if TYPE_CHECKING:
    from tileart.geometry.warp import Warp

_LONGEST_CURVE = 0.6
"""A longer line or curve is split, so that it can follow the warp."""
_SHORTEST_BENT_LINE = 0.12
"""A shorter straight line stays straight, unless it ends a stroke, whose heading must match the next tile's."""
_LARGEST_DOT = 0.48
_RUN_ON = 0.006
"""How far a stroke is carried on past its ends, so that no seam shows at a door that now slants."""
_MOST_EXACT_CELLS = 10_000
_TINY = 1e-9


def bend(warp: "Warp", items: Iterable[Item], paper: Colour) -> list[Item]:
    """The items, which are measured in tiles, as the warp leaves them."""
    return list(_Bender(warp, paper).record(items))


class _Curves(NamedTuple):
    """A path as rows of four control points, so that many copies of it can be bent at once."""

    controls: Points
    commands: list[str]
    """For each row, `C`, `L` or `M`. A `Z` has a row too, which is not used."""
    pivots: Points
    """For each row, the middle of the dot that it is part of."""
    is_dot: Bools


@lru_cache(maxsize=4096)
def _as_curves(path: Path, runs_on: bool) -> _Curves:
    rows: list[tuple[str, tuple[complex, ...]]] = []
    pivots: list[complex | None] = []
    parts = list(paths.subpaths(path))
    middles = [_middle_of_dot(part) for part in parts]
    if None in middles:  # a circle that is part of a larger figure must stretch with that
        middles = [None] * len(parts)
    for part, pivot in zip(parts, middles, strict=True):
        part_rows = list(_rows_of(part, math.inf if pivot is not None else _LONGEST_CURVE))
        if runs_on and part[-1] != paths.CLOSE and len(part_rows) > 1:
            _run_on(part_rows)
        rows += part_rows
        pivots += [pivot] * len(part_rows)
    return _Curves(
        np.array([controls for _, controls in rows], dtype=complex).reshape(-1, 4),
        [command for command, _ in rows],
        np.array([pivot or 0 for pivot in pivots], dtype=complex),
        np.array([pivot is not None for pivot in pivots], dtype=bool),
    )


def _middle_of_dot(part: Path) -> complex | None:
    """The centre of a subpath that is a small circle."""
    if [command for command, _ in part] != ["M", "C", "C", "C", "C", "Z"]:
        return None
    quarters = np.array([complex(*points[-1]) for _, points in part[1:-1]])
    middle = complex(quarters.mean())
    radii = np.abs(quarters - middle)
    return middle if np.ptp(radii) < 1e-6 and radii[0] < _LARGEST_DOT else None


def _rows_of(part: Path, longest: float) -> Iterator[tuple[str, tuple[complex, ...]]]:
    """A subpath's commands with four control points each. None is longer than `longest`."""
    first = pen = complex(*part[0][1][0])
    yield "M", (pen,) * 4
    is_open = part[-1] != paths.CLOSE
    for number, (command, points) in enumerate(part[1:], start=1):
        end = complex(*points[-1]) if points else first
        length = abs(end - pen)
        if command == "C":
            yield from _split((pen, complex(*points[0]), complex(*points[1]), end), longest)
        elif length > _SHORTEST_BENT_LINE or (length > _TINY and is_open and number in (1, len(part) - 1)):
            yield from _split((pen, (2 * pen + end) / 3, (pen + 2 * end) / 3, end), longest)
        elif length > _TINY or len(part) == 2:
            yield "L", (pen, pen, end, end)
        if command == "Z":
            yield "Z", (end,) * 4
        pen = end


def _split(curve: tuple[complex, ...], longest: float) -> Iterator[tuple[str, tuple[complex, ...]]]:
    """A cubic curve, halved until its pieces are short enough (de Casteljau's method)."""
    start, first, second, end = curve
    if abs(first - start) + abs(second - first) + abs(end - second) <= longest:
        yield "C", curve
        return
    early, between, late = (start + first) / 2, (first + second) / 2, (second + end) / 2
    before, after = (early + between) / 2, (between + late) / 2
    middle = (before + after) / 2
    yield from _split((start, early, before, middle), longest)
    yield from _split((middle, after, late, end), longest)


def _run_on(rows: list[tuple[str, tuple[complex, ...]]]) -> None:
    """Move the two ends of an open line outwards by a hair."""
    command, (start, *others) = rows[1]
    if (heading := start - others[0]) != 0:
        start += heading / abs(heading) * _RUN_ON
        rows[0] = "M", (start,) * 4
        rows[1] = command, (start, *others)
    command, (*others, end) = rows[-1]
    if (heading := end - others[-1]) != 0:
        rows[-1] = command, (*others, end + heading / abs(heading) * _RUN_ON)


class _Copies(NamedTuple):
    """A path, and for each copy of it where its origin goes and how it is turned."""

    curves: _Curves
    origins: Points
    turns: Points


def _bend_copies(warp: "Warp", all_copies: list[_Copies]) -> Path:
    """All the copies of some paths, bent, as one path."""

    def gather(table: str) -> Points:
        placed = (
            copies.origins[:, None] + copies.turns[:, None] * getattr(copies.curves, table).ravel()
            for copies in all_copies
        )
        return np.concatenate([points.ravel() for points in placed])

    controls = gather("controls").reshape(-1, 4)
    is_dot = np.concatenate([np.tile(copies.curves.is_dot, len(copies.origins)) for copies in all_copies])
    commands = [command for copies in all_copies for command in copies.curves.commands * len(copies.origins)]

    bent = warp.move_curves(controls)
    pivots = gather("pivots")[is_dot]
    bent[is_dot] = controls[is_dot] + (warp.move(pivots) - pivots)[:, None]
    columns = [zip(points.real.tolist(), points.imag.tolist(), strict=True) for points in bent.T[1:]]
    first_point_used = {"C": 0, "L": 2, "M": 2, "Z": 3}
    rows = zip(commands, zip(*columns, strict=True), strict=True)
    return tuple((command, points[first_point_used[command] :]) for command, points in rows)


def _curves_of(shape: Shape) -> _Curves:
    return _as_curves(shape.path, bool(shape.paint.width) and shape.paint.cap == "butt")


class _Bender(RecordingCanvas):
    """Keeps what is drawn on it, bent."""

    def __init__(self, warp: "Warp", paper: Colour) -> None:
        super().__init__()
        self._warp = warp
        self._paper = paper

    def _bend_path(self, path: Path, runs_on: bool = False) -> Path:
        once = _Copies(_as_curves.__wrapped__(path, runs_on), np.zeros(1, dtype=complex), np.ones(1, dtype=complex))
        return _bend_copies(self._warp, [once])

    def draw_shape(self, shape: Shape) -> None:
        runs_on = bool(shape.paint.width) and shape.paint.cap == "butt"
        self.items.append(shape.map_path(lambda path: self._bend_path(path, runs_on)))

    def draw_variable_lines(self, lines: VariableWidthLines) -> None:
        centres = self._warp.move(lines.centres)
        halves = self._warp.carry(lines.centres, lines.halves)
        self.items.append(replace(lines, path=self._bend_path(lines.path), centres=centres, halves=halves))

    def draw_tiles(self, grid: TileGrid) -> None:
        lattice = grid.geometry
        is_drawn = grid.cells >= 0
        is_moved = is_drawn & self._warp.disturbs(lattice.centres * grid.size, grid.cell_radius * grid.size)
        is_still = is_drawn & ~is_moved
        borders_a_move = is_still & (lattice.outer_sides(is_still) > 0)
        moved = grid.only(is_moved | borders_a_move)
        for placed in self._layers_of(moved):
            self._draw_layer_of(moved, placed)
        if is_still.any():
            still = grid.only(is_still)
            # A PNG would copy opaque squares to whole pixels, and their lines would miss the bent ones by a hair.
            self.items.append(replace(still, clear=self._paper) if is_still.sum() < _MOST_EXACT_CELLS else still)

    def _layers_of(self, grid: TileGrid) -> Iterator[list[tuple[Shape, Ints]]]:
        """The grid's shapes in painting order, a layer at a time, each with the [column, row] of its cells."""
        cells = [grid.columns_and_rows(numbers) for numbers in grid.numbers_by_picture]
        depths = max((len(picture.layers) for picture in grid.pictures), default=0)
        layers = [[self._ground_of(picture) for picture in grid.pictures]]
        layers += [[sum(picture.layers[depth : depth + 1], ()) for picture in grid.pictures] for depth in range(depths)]
        for depth, layer in enumerate(layers, start=-1):
            # Strokes run on into each other, so only fills need their seams hidden.
            fills = [tuple(shape for shape in shapes if shape.path and not shape.paint.width) for shapes in layer]
            yield underlays(grid, GridLayer(depth, fills), len(grid.cells))
            yield [(shape, its_cells) for shapes, its_cells in zip(layer, cells, strict=True) for shape in shapes]
        for place in range(max((len(picture.details) for picture in grid.pictures), default=0)):
            pictures = zip(grid.pictures, cells, strict=True)
            yield [(picture.details[place], its_cells) for picture, its_cells in pictures if picture.details[place:]]

    def _ground_of(self, picture: Picture) -> tuple[Shape, ...]:
        return () if picture.ground == self._paper else picture.shapes()[:1]

    def _draw_layer_of(self, grid: TileGrid, placed: list[tuple[Shape, Ints]]) -> None:
        """One shape for each paint. Fills that wind alike merge, so that no seam shows between them."""
        by_paint: dict[Paint, list[_Copies]] = defaultdict(list)
        for shape, cells in placed:
            if not shape.path:
                continue
            wound = shape if shape.paint.width else Shape(paths.clockwise(shape.path), shape.paint)
            origins, turns = grid.placements(cells)
            paint = replace(shape.paint, width=shape.paint.width * grid.size)
            by_paint[paint].append(_Copies(_curves_of(wound), origins * grid.size, turns * grid.size))
        self.items += (Shape(_bend_copies(self._warp, copies), paint) for paint, copies in by_paint.items())
