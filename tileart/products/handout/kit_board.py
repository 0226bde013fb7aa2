"""A kit's drawings: the board with its rules marked on it, and the tiles to cut out."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tileart.colours import BLACK, WHITE
from tileart.drawing import paths
from tileart.drawing.fonts import Font
from tileart.drawing.model import Item, Paint, Picture, Shape, Text, TileGrid
from tileart.drawing.paths import Path
from tileart.grid import EAST, NORTH, SIDES, STEPS, Bools, beyond, cells_of, occupied
from tileart.randomness import Rng
from tileart.solvers.edge_puzzle.challenges import SPOKE_ENDS, spokes
from tileart.styles.look import Look
from tileart.tiles import BLANK, Tile
from tileart.tiling import EdgePuzzle, Tiling
from tileart.units import Box

_RULING = Paint("#8c8c8c", 0.2)
_EMPTY = Picture("#f4f4f4", details=(Shape(paths.circle((0.5, 0.5), 0.025), Paint("#b4b4b4")),))
"""The dot tells an empty square from a printed blank tile."""
_LINE = "#d1342f"
_FRAME_SHARE = 6
"""How many of the frame's blank tiles run along one cell."""
_UP = paths.polygon((0.5, 0.05), (0.56, 0.14), (0.44, 0.14))


def extent(tiling: Tiling) -> tuple[float, float]:
    """The board's width and height in cells, with what marks its border."""
    rows, columns = tiling.inside[occupied(tiling.inside)].shape
    marks = {"open": 0, "closed": 2 / _FRAME_SHARE, "wrap": 0.5}[tiling.border]
    return columns + marks, rows + marks


def puzzle_of(tiling: Tiling) -> EdgePuzzle:
    return tiling.puzzle or EdgePuzzle()


def _given(tiling: Tiling) -> Bools:
    given = np.zeros(tiling.tiles.shape, dtype=bool)
    for cell in puzzle_of(tiling).given:
        given[cell] = True
    return given


def board(tiling: Tiling, look: Look, font: Font, box: Box, solved: bool) -> list[Item]:
    """`box` has the proportions of `extent`."""
    size, (rows, columns) = box.width / extent(tiling)[0], occupied(tiling.inside)
    cells = box.centred((columns.stop - columns.start) * size, (rows.stop - rows.start) * size)
    at = cells.left - columns.start * size, cells.top - rows.start * size
    shown = tiling.inside if solved else _given(tiling)
    items: list[Item] = [TileGrid((_EMPTY,), np.where(tiling.inside & ~shown, 0, -1), at, size)] * (not solved)
    if shown.any():
        items.append(look.grid(replace(tiling, tiles=np.where(shown, tiling.tiles, -1)), at, size))
    rim = paths.placed(_sides(tiling.inside, outer=True), at, size)
    if tiling.border == "closed":
        items += _frame(tiling, look, at, size)
    if tiling.border == "wrap":
        items += _wrap_marks(tiling, font, at, size)
    if inner := _sides(tiling.inside, outer=False):
        items.append(Shape(paths.placed(inner, at, size), _RULING))
    items.append(Shape(rim, Paint(BLACK, 0.4, "round")))
    if line := paths.placed(_challenge_line(tiling), at, size):
        width = min(size / (45 if solved else 22), 1.2)
        items += [Shape(line, Paint(WHITE, width + size / 50, "round")), Shape(line, Paint(_LINE, width, "round"))]
    return items


def _sides(inside: Bools, outer: bool) -> Path:
    corners, lines = SPOKE_ENDS[::2], list[paths.Segment]()
    for side in SIDES if outer else (NORTH, EAST):
        for row, column in cells_of(inside & (beyond(inside, side, False) != outer)):
            lines += paths.polyline(*((column + x, row + y) for x, y in (corners[side], corners[(side + 1) % 4])))
    return tuple(lines)


def _challenge_line(tiling: Tiling) -> Path:
    lines: list[paths.Segment] = []
    for (row, column), crossed in spokes(puzzle_of(tiling).challenges, tiling.inside).items():
        for x, y in (SPOKE_ENDS[spoke] for spoke in sorted(crossed)):
            lines += paths.polyline((column + 0.5, row + 0.5), (column + x, row + y))
    return tuple(lines)


def _frame(tiling: Tiling, look: Look, at: paths.Point, size: float) -> list[Item]:
    """A band of small blank tiles, so that any style shows in its own way what the outer edges must match."""
    blank = Tile("frame", ((BLANK,) * len(tiling.tileset.tiles[0].edges[0]),) * 4)
    covered = np.pad(tiling.inside.repeat(_FRAME_SHARE, axis=0).repeat(_FRAME_SHARE, axis=1), 1)
    grown = covered
    for side in SIDES:
        grown = grown | beyond(grown, side, False)
    small = size / _FRAME_SHARE
    corner = at[0] - small, at[1] - small
    band = TileGrid((look.picture(blank),), np.where(grown & ~covered, 0, -1), corner, small)
    return [band, Shape(paths.placed(_sides(grown, outer=True), corner, small), _RULING)]


def _wrap_marks(tiling: Tiling, font: Font, at: paths.Point, size: float) -> list[Item]:
    """The same number at both ends of each row and column whose ends meet."""
    inside, items = tiling.inside, list[Item]()
    columns, rows = np.flatnonzero(inside[0] & inside[-1]), np.flatnonzero(inside[:, 0] & inside[:, -1])
    ends = [(((0, column), 0), ((tiling.rows - 1, column), 2)) for column in columns.tolist()]
    ends += [(((row, 0), 3), ((row, tiling.columns - 1), 1)) for row in rows.tolist()]
    height = min(size / 7, 4.0)
    for number, pair in enumerate(ends, start=1):
        for (row, column), side in pair:
            down, right = (step * (size / 2 + height) for step in STEPS[side])
            place = at[0] + (column + 0.5) * size + right, at[1] + (row + 0.5) * size + down + 0.36 * height
            items.append(Text(str(number), place, height, BLACK, font, "centre"))
    return items


def loose_tiles(tiling: Tiling, look: Look) -> list[Picture]:
    """The tiles that the board does not show, in an order and with turns that say nothing of the solution."""
    tileset, numbers = tiling.tileset, np.sort(tiling.tiles[tiling.inside & ~_given(tiling)])
    # The search drew from the seed's own stream, so the shuffle takes another.
    rng = Rng(~tiling.seed)
    return [
        look.picture(tileset.tiles[number], rng.below(4) if tileset.rotate else 0)
        for number in numbers[rng.order(len(numbers))].tolist()
    ]


def up_marks(boxes: Sequence[Box]) -> list[Item]:
    """A tile that may not turn has to show which way is up once it is cut out."""
    marks = tuple(segment for box in boxes for segment in paths.placed(_UP, (box.left, box.top), box.width))
    return [Shape(marks, Paint(WHITE, boxes[0].width / 30)), Shape(marks, Paint(BLACK))]
