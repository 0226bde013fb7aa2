"""A drawing of lines, bent by a warp. Lengths are in tiles.

Strokes keep their widths and dots stay round, as they would if the lines were cords laid along the outline. All else
is stretched with the plane, and so are the strokes of a style whose lines lie too close to keep their widths.

Each curve's ends are moved, and its handles are turned as the warp turns them there. So
two lines that ran on smoothly into each other still do.

Cells that the warp does not reach stay in their `TileGrid`, which is quick. The others become plain shapes. These are
painted first, with a row of their still neighbours, and the grid goes over that row. So no seam shows between the two.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tileart.drawing.canvas import RecordingCanvas
from tileart.drawing.colours import Colour
from tileart.drawing.pages import Item
from tileart.drawing.pictures import (
    Paint,
    Picture,
    Shape,
    SlantingEnds,
    StrokeOutline,
    TileGrid,
    Underpass,
    VariableWidthLines,
)
from tileart.drawing.seams import GridLayer, underlays
from tileart.geometry import paths
from tileart.geometry.arrays import Bools, Ints, Points
from tileart.geometry.paths import Path

if TYPE_CHECKING:
    from tileart.geometry.warp import Warp
    from tileart.products.edges.rim import Rim

_LONGEST_CURVE = 0.5
"""A longer line or curve is split, so that it can follow the warp."""
_SHORTEST_BENT_LINE = 0.12
"""A shorter straight line stays straight, unless it ends a stroke, whose heading must match the next tile's."""
_LARGEST_DOT = 0.48
_RUN_ON = 0.006
"""How far a stroke is carried on past its ends, so that no seam shows at a door that now slants."""
_MOST_CELLS_AS_SHAPES = 1500
_MOST_EXACT_CELLS = 10_000
_TINY = 1e-9
_THINNEST_SLIVER = 0.03
_OUTLINE_TOLERANCE = 0.0005
_Row = tuple[str, tuple[complex, ...]]
"""A command, and four control points."""


def bend(
    warp: "Warp", items: Iterable[Item], paper: Colour, keeps_widths: bool = True, rim: "Rim | None" = None
) -> list[Item]:
    """The items, which are measured in tiles, as the warp leaves them."""
    return list(_Bender(warp, paper, keeps_widths, rim).record(items))


class _Curves(NamedTuple):
    """A path as rows of four control points, so that many copies of it can be bent at once."""

    controls: Points
    commands: list[str]
    """For each row, `C`, `L` or `M`. A `Z` has a row too, which is not used."""
    pivots: Points
    """For each row, the middle of the dot that it is part of."""
    is_dot: Bools


@lru_cache(maxsize=4096)
def _as_curves(path: Path, runs_on: bool, size: float = 1, keeps_dots: bool = True) -> _Curves:
    """A path in pieces that are short enough to bend, in a tile of this `size`."""
    rows: list[_Row] = []
    pivots: list[complex | None] = []
    parts = list(paths.subpaths(path))
    middles = [_middle_of_dot(part) for part in parts]
    if None in middles or not keeps_dots:  # a circle that is part of a larger figure must stretch with that
        middles = [None] * len(parts)
    for part, pivot in zip(parts, middles, strict=True):
        part_rows = list(_rows_of(part, math.inf if pivot is not None else _LONGEST_CURVE / size))
        if runs_on and part[-1] != paths.CLOSE and len(part_rows) > 1:
            part_rows = _with_run_on(part_rows)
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


def _rows_of(part: Path, longest: float) -> Iterator[_Row]:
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


def _split(curve: tuple[complex, ...], longest: float) -> Iterator[_Row]:
    """A cubic curve, halved until its pieces are short enough (de Casteljau's method)."""
    start, first, second, end = curve
    if abs(first - start) + abs(second - first) + abs(end - second) <= longest:
        yield "C", curve
        return
    early = (start + first) / 2
    between = (first + second) / 2
    late = (second + end) / 2
    before = (early + between) / 2
    after = (between + late) / 2
    middle = (before + after) / 2
    yield from _split((start, early, before, middle), longest)
    yield from _split((middle, after, late, end), longest)


def _with_run_on(rows: list[_Row]) -> list[_Row]:
    """An open line with a short straight at each end. Some viewers would cut the end of a curve askew."""
    _, *drawn = rows
    _, (start, *after_start) = drawn[0]
    _, (*before_end, end) = drawn[-1]
    before = _just_beyond(start, after_start)
    after = _just_beyond(end, before_end[::-1])
    return [("M", (before,) * 4), ("L", (before, before, start, start)), *drawn, ("L", (end, end, after, after))]


def _just_beyond(end: complex, controls: list[complex]) -> complex:
    """The point a hair past a curve's end, given its other control points from that end."""
    heading = next((end - control for control in controls if abs(end - control) > _TINY), 0)
    return end + complex(np.sign(heading)) * _RUN_ON


class _Copies(NamedTuple):
    """A path, and for each copy of it where its origin goes and how it is turned."""

    curves: _Curves
    origins: Points
    turns: Points


def _once(curves: _Curves) -> _Copies:
    return _Copies(curves, np.zeros(1, dtype=complex), np.ones(1, dtype=complex))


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
    return _as_path(commands, bent)


def _as_path(commands: list[str], controls: Points) -> Path:
    """Rows of control points as a path again."""
    columns = [zip(points.real.tolist(), points.imag.tolist(), strict=True) for points in controls.T[1:]]
    first_point_used = {"C": 0, "L": 2, "M": 2, "Z": 3}
    rows = zip(commands, zip(*columns, strict=True), strict=True)
    return tuple((command, points[first_point_used[command] :]) for command, points in rows)


def _has_square_ends(paint: Paint) -> bool:
    return bool(paint.width) and paint.cap == "butt"


@lru_cache(maxsize=4096)
def _outline_of(stroke: Shape, size: float) -> _Curves:
    """The outline of what a stroke paints, with its run-on."""
    from tileart.drawing.areas import as_path, painted_area

    curves = _as_curves(stroke.path, _has_square_ends(stroke.paint))
    area = painted_area(Shape(_as_path(curves.commands, curves.controls), stroke.paint), _OUTLINE_TOLERANCE)
    return _as_curves(as_path(area), False, size)


def _each_copy(path: Path, count: int) -> list[Path]:
    """A path that is so many copies of one, taken apart."""
    length = len(path) // count
    return [path[first : first + length] for first in range(0, len(path), length)]


def _cut_again(warp: "Warp", shape: Underpass, origins: Points, turns: Points) -> Shape:
    """Copies of a stroke that passes under other lines. Both are bent whole, and then the gap is cut afresh."""
    import shapely

    from tileart.drawing.areas import as_path, lines_as_path, polygons

    def bent_lines(path: Path, runs_on: bool) -> NDArray[Any]:
        bent = _bend_copies(warp, [_Copies(_as_curves(path, runs_on), origins, turns)])
        lines = []
        for copy in _each_copy(bent, len(origins)):
            lines.append(
                shapely.MultiLineString([paths.flatten(part, _OUTLINE_TOLERANCE) for part in paths.subpaths(copy)])
            )
        return np.array(lines)

    centres = bent_lines(shape.whole, runs_on=True)
    gaps = shapely.buffer(bent_lines(shape.above, runs_on=False), shape.gap)
    areas = shapely.difference(shapely.buffer(centres, shape.paint.width / 2, cap_style="flat"), gaps)
    # Where a gap now reaches the tile's edge, it leaves a sliver of the run-on.
    parts = [part for part in polygons(areas) if part.area > _THINNEST_SLIVER * shape.paint.width]
    outline = tuple(segment for part in parts for segment in as_path(part))
    visible_centres = lines_as_path(shapely.difference(centres, gaps))
    return StrokeOutline(outline, replace(shape.paint, width=0), visible_centres, shape.paint.width)


class _Bender(RecordingCanvas):
    """Keeps what is drawn on it, bent."""

    def __init__(self, warp: "Warp", paper: Colour, keeps_widths: bool, rim: "Rim | None") -> None:
        super().__init__()
        self._warp = warp
        self._paper = paper
        self._rim = rim
        self._keeps_widths = keeps_widths

    def _bend_path(self, path: Path, runs_on: bool = False) -> Path:
        curves = _as_curves.__wrapped__(path, runs_on, 1, self._keeps_widths)  # too long a path to cache
        return _bend_copies(self._warp, [_once(curves)])

    def draw_shape(self, shape: Shape) -> None:
        runs_on = _has_square_ends(shape.paint)
        bent = shape.map_path(lambda path: self._bend_path(path, runs_on))
        if shape.paint.width and not self._keeps_widths:
            outline = _bend_copies(self._warp, [_once(_outline_of.__wrapped__(shape, 1))])
            bent = StrokeOutline(outline, replace(shape.paint, width=0), bent.path, shape.paint.width)
        self.items.append(bent)

    def draw_variable_lines(self, lines: VariableWidthLines) -> None:
        at_centres = self._warp.at(lines.centres)
        halves = at_centres.carry(lines.halves)
        self.items.append(replace(lines, path=self._bend_path(lines.path), centres=at_centres.moved, halves=halves))

    def draw_tiles(self, grid: TileGrid) -> None:
        lattice = grid.geometry
        is_drawn = grid.cells >= 0
        is_moved = is_drawn & self._warp.disturbs(lattice.centres * grid.size, grid.cell_radius * grid.size)
        # Where a casing and its core end together, a hair of the casing shows. So a small grid of them is not parted.
        if is_drawn.sum() < _MOST_CELLS_AS_SHAPES and any(len(picture.layers) > 1 for picture in grid.pictures):
            is_moved = is_drawn
        is_still = is_drawn & ~is_moved
        borders_a_move = is_still & (lattice.outer_sides(is_still) > 0)
        moved = grid.only(is_moved | borders_a_move)
        for placed in self._layers_of(moved):
            self._draw_layer_of(moved, self._redraw_rim(moved, placed) if self._rim else placed)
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
            if not self._rim:
                yield underlays(grid, GridLayer(depth, fills), len(grid.cells))
            yield [(shape, its_cells) for shapes, its_cells in zip(layer, cells, strict=True) for shape in shapes]
        for place in range(max((len(picture.details) for picture in grid.pictures), default=0)):
            pictures = zip(grid.pictures, cells, strict=True)
            yield [(picture.details[place], its_cells) for picture, its_cells in pictures if picture.details[place:]]

    def _redraw_rim(self, grid: TileGrid, placed: list[tuple[Shape, Ints]]) -> list[tuple[Shape, Ints]]:
        """Draw a layer's shapes in the cells of the rim, and return those in the other cells."""
        assert self._rim
        redrawn: dict[Paint, list[paths.Segment]] = defaultdict(list)
        others = []
        for shape, cells in placed:
            is_on_rim = self._rim.cells[cells[:, 1], cells[:, 0]]
            for column, row in cells[is_on_rim].tolist():
                path = self._rim.redraw(shape.path, grid.geometry.typical_shape, (row, column))
                redrawn[shape.paint] += path if shape.paint.width else paths.clockwise(path)
            if not is_on_rim.all():
                others.append((shape, cells[~is_on_rim]))
        self.items += (Shape(tuple(path), paint) for paint, path in redrawn.items())
        return others

    def _ground_of(self, picture: Picture) -> tuple[Shape, ...]:
        return () if picture.ground == self._paper else picture.shapes()[:1]

    def _draw_layer_of(self, grid: TileGrid, placed: list[tuple[Shape, Ints]]) -> None:
        """One shape for each paint. Fills that wind alike merge, so that no seam shows between them."""
        lines: dict[Paint, list[_Copies]] = defaultdict(list)
        outlines: dict[Paint, list[_Copies]] = defaultdict(list)
        for shape, cells in placed:
            if not shape.path or (self._keeps_widths and isinstance(shape, SlantingEnds)):
                continue
            origins, turns = (column * grid.size for column in grid.placements(cells))
            if self._keeps_widths and isinstance(shape, Underpass):
                self.items.append(_cut_again(self._warp, shape, origins, turns))
                continue
            paint = replace(shape.paint, width=shape.paint.width * grid.size)
            path = shape.path if paint.width else paths.clockwise(shape.path)
            curves = _as_curves(path, _has_square_ends(paint), grid.size, self._keeps_widths)
            lines[paint].append(_Copies(curves, origins, turns))
            if paint.width and not self._keeps_widths:
                outlines[paint].append(_Copies(_outline_of(Shape(path, shape.paint), grid.size), origins, turns))
        for paint, copies in lines.items():
            path = _bend_copies(self._warp, copies)
            if paint in outlines:
                outline = _bend_copies(self._warp, outlines[paint])
                self.items.append(StrokeOutline(outline, replace(paint, width=0), path, paint.width))
            else:
                self.items.append(Shape(path, paint))
