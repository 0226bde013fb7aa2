"""A kit's drawings: the board with its rules marked on it, and the tiles to cut out."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tileart.drawing.colours import BLACK, WHITE
from tileart.drawing.pages import Item, Text
from tileart.drawing.pictures import Paint, Picture, Shape, TileGrid
from tileart.geometry import paths
from tileart.geometry.arrays import Bools, cells_of
from tileart.geometry.boxes import Box
from tileart.geometry.lattices import lattice_of
from tileart.geometry.paths import Path
from tileart.geometry.polyforms import cell_lines, placed_outline
from tileart.geometry.shapes import CENTRE, SIDES, xy
from tileart.geometry.spacing import has_slanting_sides
from tileart.model.challenges import SPOKE_ENDS, spokes
from tileart.model.tiles import BLANK, Tile
from tileart.model.tiling import EdgePuzzle, Tiling
from tileart.parts.faces import TileFace
from tileart.parts.outlines import Outline, RegularPolygon
from tileart.parts.part import Part
from tileart.products import figure
from tileart.runtime.errors import about
from tileart.runtime.randomness import Rng
from tileart.styles.look import Look

_RULING = Paint("#8c8c8c", 0.2)
_EMPTY = Picture("#f4f4f4", details=(Shape(paths.circle((0.5, 0.5), 0.025), Paint("#b4b4b4")),))
"""The dot tells an empty cell from a printed blank tile."""
_LINE = "#d1342f"
_FRAME_SHARE = 6
"""How many of the frame's blank tiles run along one cell."""
_NUMBER_REACH = 1.6
"""From a side to the far edge of its number, in ems."""
_ROOM_FOR_NUMBERS = "The board's sides are numbered, so use larger tiles, a larger page, or fewer puzzles to a page."
_UP = paths.polygon((0.5, 0.05), (0.56, 0.14), (0.44, 0.14))


def _marks_reach(tiling: Tiling, size: float, numbers: Text) -> float:
    """How far past each side of a board with cells of this size its frame or its numbers reach."""
    if tiling.border == "wrap":
        return max(size / 4, _NUMBER_REACH * numbers.least)
    return size / _FRAME_SHARE if tiling.border == "closed" else 0


def extent(tiling: Tiling, size: float, numbers: Text) -> tuple[float, float]:
    """The width and height of a board with cells of this size, with what marks its border.

    `numbers` is the style of the numbers round a board that wraps.
    """
    cells_box = figure.extent(tiling)
    marks = 2 * _marks_reach(tiling, size, numbers)
    return cells_box.width * size + marks, cells_box.height * size + marks


def largest_size(tiling: Tiling, room: Box, numbers: Text) -> float:
    """The size of a cell at which the board fills this room."""
    cells_box = figure.extent(tiling)
    # The marks take a share of a cell, but numbers take some room however small the cells are.
    in_cells = 2 * _marks_reach(tiling, 1, replace(numbers, least=0))
    at_least = 2 * _marks_reach(tiling, 0, numbers)
    sides = (room.width, cells_box.width), (room.height, cells_box.height)
    return min(min(length / (cells + in_cells), (length - at_least) / cells) for length, cells in sides)


def puzzle_of(tiling: Tiling) -> EdgePuzzle:
    """Its hints and challenges, of which a plain tiling has none."""
    return tiling.puzzle or EdgePuzzle()


def _given(tiling: Tiling) -> Bools:
    given = np.zeros(tiling.tiles.shape, dtype=bool)
    for cell in puzzle_of(tiling).given:
        given[cell] = True
    return given


def board(tiling: Tiling, look: Look, numbers: Text, box: Box, size: float, solved: bool) -> list[Item]:
    """The board in the middle of the box, with cells of this size."""
    lattice = tiling.geometry
    at = figure.centre_in(tiling, box, size).at
    shown = tiling.inside if solved else _given(tiling)
    items = _frame(tiling, look, at, size) if tiling.border == "closed" else []
    if not solved:
        empty = replace(_EMPTY, shape=lattice.shapes[0])
        items.append(TileGrid((empty,), np.where(tiling.inside & ~shown, 0, -1), at, size, lattice=tiling.lattice))
    if shown.any():
        items.append(look.as_made().grid(replace(tiling, tiles=np.where(shown, tiling.tiles, -1)), at, size))
    cells = tuple(cells_of(tiling.inside))
    if tiling.border == "wrap":
        items += _wrap_marks(tiling, numbers, at, size)
    if inner := cell_lines(cells, tiling.lattice):
        items.append(Shape(paths.place(inner, at, size), _RULING))
    items.append(Shape(placed_outline(cells, tiling.lattice, at, size), Paint(BLACK, 0.4, "round")))
    if line := paths.place(_challenge_line(tiling), at, size):
        width = min(size / (45 if solved else 22), 1.2)
        items += [Shape(line, Paint(WHITE, width + size / 50, "round")), Shape(line, Paint(_LINE, width, "round"))]
    return items


def _challenge_line(tiling: Tiling) -> Path:
    lines: list[paths.Segment] = []
    for (row, column), crossed in spokes(puzzle_of(tiling).challenges, tiling.inside).items():
        for x, y in (SPOKE_ENDS[spoke] for spoke in sorted(crossed)):
            lines += paths.polyline((column + 0.5, row + 0.5), (column + x, row + y))
    return tuple(lines)


def _frame(tiling: Tiling, look: Look, at: paths.Point, size: float) -> list[Item]:
    """A band of small blank tiles, so that any style shows in its own way what the outer edges must match."""
    blank = Tile("frame", ((BLANK,) * len(tiling.tileset.tiles[0].edges[0]),) * tiling.tileset.sides)
    if has_slanting_sides(tiling.geometry):
        from tileart.drawing.areas import colour_at

        # Small tiles would not follow such an outline, so the band has the colour of a blank edge.
        picture = look.picture(blank)
        outline = placed_outline(tuple(cells_of(tiling.inside)), tiling.lattice, at, size, -0.8 / _FRAME_SHARE)
        colour = colour_at(picture, 0.9 * picture.shape.middle(0) + 0.1 * CENTRE)
        return [Shape(outline, Paint(colour)), Shape(outline, _RULING)]
    covered = np.pad(tiling.inside.repeat(_FRAME_SHARE, axis=0).repeat(_FRAME_SHARE, axis=1), 1)
    grown = covered
    for side in SIDES:
        grown = grown | lattice_of(tiling.lattice, grown.shape).beyond(grown, side, False)
    small = size / _FRAME_SHARE
    corner = at[0] - small, at[1] - small
    band = TileGrid((look.picture(blank),), np.where(grown & ~covered, 0, -1), corner, small)
    return [band, Shape(placed_outline(tuple(cells_of(grown)), tiling.lattice, corner, small), _RULING)]


def _wrap_marks(tiling: Tiling, numbers: Text, at: paths.Point, size: float) -> list[Item]:
    """The same number at each two outer sides that count as touching."""
    lattice = tiling.geometry
    inside = tiling.inside.ravel()
    style = replace(numbers.at_size(min(size / 7, 4.0)), align="centre")
    start, end = lattice.shapes[0].ends(0)
    side_length = abs(end - start) * size
    beyond = lattice.neighbours(wrap=True)
    crosses = (lattice.neighbours() < 0) & inside[:, None] & inside[beyond]
    pairs = (
        frozenset({(cell, side), (int(beyond[cell, side]), int(lattice.back[cell, side]))})
        for side in lattice.kind.forward_sides[::-1]
        for cell in np.flatnonzero(crosses[:, side]).tolist()
    )
    items: list[Item] = []
    for number, pair in enumerate(dict.fromkeys(pairs), start=1):
        for cell, side in sorted(pair):
            middle, way = lattice.door(divmod(cell, tiling.columns), side)
            place = complex(*at) + middle * size + (way + 0.36j) * style.size
            mark = replace(style, text=str(number), at=xy(place))
            with about("product"):
                items.append(mark.within(0.85 * side_length, _ROOM_FOR_NUMBERS))
    return items


def loose_tiles(tiling: Tiling, look: Look, size: float) -> list[Part]:
    """The tiles that the board does not show, in an order and with turns that say nothing of the solution."""
    tileset = tiling.tileset
    numbers = np.sort(tiling.tiles[tiling.inside & ~_given(tiling)])
    # The search drew from the seed's own stream, so the shuffle takes another.
    rng = Rng(~tiling.seed)
    parts = []
    outline = RegularPolygon(lattice=tileset.lattice, size=size)
    for number in numbers[rng.order(len(numbers))].tolist():
        tile = tileset.tiles[number]
        turns = tileset.may_turn(number)
        face = TileFace(tileset, tile, look, rng.below(tileset.sides) if turns else 0)
        parts.append(Part(tile.id, outline, face, may_turn=turns))
    return parts


def up_marks(tiles: Sequence[Outline]) -> list[Item]:
    """A tile that may not turn has to show which way is up once it is cut out."""
    marks: list[paths.Segment] = []
    for tile in tiles:
        marks += tile.on_face(paths.place(_UP, (0, (0.5 - tile.cell.width / 2) * tile.size), tile.size))
    return [Shape(tuple(marks), Paint(WHITE, tiles[0].size / 30)), Shape(tuple(marks), Paint(BLACK))] if tiles else []
