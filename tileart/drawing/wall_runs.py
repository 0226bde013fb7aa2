"""A maze's walls as strokes, each drawn once and as long as it runs, in place of every cell's own share of them.

That makes a file several times smaller, and gives an editor whole lines. A cell's walled sides are held as bits.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from tileart.drawing.pictures import Paint, Picture, Shape, TileGrid, Walls
from tileart.geometry import paths
from tileart.geometry.arrays import Bools, Ints, bits_type
from tileart.geometry.lattices.base import Lattice
from tileart.geometry.paths import Path
from tileart.geometry.shapes import EAST, NORTH, SOUTH, WEST, CellShape

_SAME_POINT = 0.001
"""In tiles."""


def wall_runs(grid: TileGrid, depth: int) -> list[tuple[Shape, Ints]] | None:
    """The strokes that can stand for a layer, each with its rows of [column, row] in reading order.

    There are none unless the layer of every picture is nothing but walls of one kind.
    """
    walls = [share for picture in grid.pictures if (share := _only_walls(picture, depth))]
    kinds = {(share.paint, share.width) for share in walls}
    if not grid.matched or len(walls) < len(grid.pictures) or len(kinds) != 1:
        return None
    lattice = grid.geometry
    shapes = [picture.shape for picture in grid.pictures]
    by_picture = [_walled_sides(share.centre, shape) for share, shape in zip(walls, shapes, strict=True)]
    walled = np.array([*by_picture, 0], dtype=bits_type(lattice.sides))[grid.cells]
    # For speed, a straight wall among squares is one line, however many cells it passes.
    runs = _straight_runs(walled) if lattice.is_rectangular else _runs_round_cells(grid, shapes, walled)
    paint = Paint(walls[0].paint.colour, walls[0].width, "round")
    return [(Shape(path, paint), cells) for path, cells in runs]


def _only_walls(picture: Picture, depth: int) -> Walls | None:
    """A picture's walls, if they are all that it has in this layer."""
    if depth >= len(picture.layers) or len(picture.layers[depth]) != 1:
        return None
    return picture.layers[depth][0].as_walls()


@lru_cache(maxsize=8192)
def _walled_sides(centre: Path, shape: CellShape) -> int:
    """The sides that these lines run along, as bits. A line may run either way, so it is known by its middle."""
    middles = [_between_ends(line) for line in paths.subpaths(centre)]
    walled = 0
    for side in shape.real_sides:
        side_middle = sum(shape.ends(side)) / 2
        if any(abs(middle - side_middle) < _SAME_POINT for middle in middles):
            walled |= 1 << side
    return walled


def _between_ends(line: Path) -> complex:
    _, first_points = line[0]
    _, last_points = line[-1]
    return (complex(*first_points[0]) + complex(*last_points[-1])) / 2


def _runs_round_cells(grid: TileGrid, shapes: Sequence[CellShape], walled: Ints) -> Iterator[tuple[Path, Ints]]:
    """A path for each shape of cell and each set of its sides. `shapes` has each picture's."""
    sides = grid.geometry.sides
    keys = _without_repeats(grid.geometry, walled).ravel()
    numbering = {shape: number for number, shape in enumerate(dict.fromkeys(shapes))}
    distinct_shapes = list(numbering)
    if len(distinct_shapes) > 1:
        shape_numbers = np.array([numbering[shape] for shape in shapes])[grid.cells.ravel()]
        keys = shape_numbers << sides | keys
    order = np.argsort(keys, kind="stable")
    counts = np.bincount(keys)
    ends = counts.cumsum()
    for key in np.flatnonzero(counts).tolist():
        shape_number, drawn_sides = divmod(key, 1 << sides)
        if drawn_sides:
            numbers = order[ends[key] - counts[key] : ends[key]]
            yield _path_along(drawn_sides, distinct_shapes[shape_number]), grid.columns_and_rows(numbers)


def _without_repeats(lattice: Lattice, walled: Ints) -> Ints:
    """The sides that each cell draws. A wall that two cells share is left to the earlier one."""
    drawn = walled.copy()
    numbers = np.arange(walled.size, dtype=np.int32).reshape(walled.shape)
    for side in range(lattice.sides):
        back = lattice.back[:, side].reshape(walled.shape).astype(walled.dtype)
        neighbour_has_wall = lattice.beyond(walled, side, 0) >> back & 1
        neighbour_is_earlier = lattice.beyond(numbers, side, -1) < numbers
        drawn &= ~((neighbour_has_wall & neighbour_is_earlier) << side)
    return drawn


def _path_along(sides: int, shape: CellShape) -> Path:
    """Lines along these sides of a shape. Those that follow each other are one line."""
    path: Path = ()
    continues_last_wall = False
    for side in shape.real_sides:
        is_walled = bool(sides >> side & 1)
        if is_walled:
            wall = shape.side_path(side)
            path += wall[1:] if continues_last_wall else wall  # without its opening move
        continues_last_wall = is_walled
    return path


def _straight_runs(walled: Ints) -> Iterator[tuple[Path, Ints]]:
    """A line of each length and direction, with the corners of squares at which such walls start."""
    north, east, south, west = (walled >> side & 1 for side in (NORTH, EAST, SOUTH, WEST))
    level = np.pad(north, ((0, 1), (0, 0))) | np.pad(south, ((1, 0), (0, 0)))
    rows, columns, lengths = _runs_along_rows(level.view(bool))
    for length, corners in _by_length(columns, rows, lengths):
        yield paths.polyline((0, 0), (length, 0)), corners
    upright = np.pad(west, ((0, 0), (0, 1))) | np.pad(east, ((0, 0), (1, 0)))
    columns, rows, lengths = _runs_along_rows(upright.T.view(bool))
    for length, corners in _by_length(columns, rows, lengths):
        yield paths.polyline((0, 0), (0, length)), corners


def _runs_along_rows(walled: Bools) -> tuple[Ints, Ints, Ints]:
    """For each unbroken run along a row: the row, where it starts, and its length."""
    changes = np.flatnonzero(np.diff(walled, axis=1, prepend=False, append=False))
    rows, starts = np.divmod(changes[::2], walled.shape[1] + 1)
    return rows, starts, changes[1::2] - changes[::2]


def _by_length(columns: Ints, rows: Ints, lengths: Ints) -> Iterator[tuple[int, Ints]]:
    """Each length of run, with the rows of [column, row] of such runs, from the top down."""
    # NumPy sorts 16-bit keys by radix, which is several times quicker.
    order = np.argsort(rows.astype(np.uint16), kind="stable")
    order = order[np.argsort(lengths[order].astype(np.uint16), kind="stable")]
    corners = np.stack([columns[order], rows[order]], axis=1)
    first = 0
    for length, count in enumerate(np.bincount(lengths).tolist()):
        if count:
            yield length, corners[first : first + count]
            first += count
