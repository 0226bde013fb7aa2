"""Tables, tilesets and layouts, drawn in text. A *card* is the few lines that show one tile."""

import shutil
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from tileart.geometry.shapes import EAST, SQUARE
from tileart.model.packing import Packing
from tileart.model.tiles import BLANK, PATH, Tile, TileSet
from tileart.model.tiling import Layout, Tiling
from tileart.tilesets.options import MAX_TILES

_JUNCTIONS = " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"
"""The character with arms to the sides that are its index's bits: north is 1, east 2, south 4 and west 8."""
_GAP = 2
_MOST_CARDS = 2 * MAX_TILES
"""Enough for any user's set, with its mirror images."""
_CARDS_IN_A_SAMPLE = 16
_SEGMENT_CARD_WIDTH = 12
_SEGMENT_CARD_HEIGHT = 6
"""A character is about twice as tall as it is wide, so this is a square."""
_MOST_SEGMENT_COLUMNS = 12
_NARROWEST_CELL = 3
_WIDEST_CELL = 6
"""How many characters a cell of a packing takes."""
_SPARE = -1
_OUTSIDE = -2
"""In place of a piece's number: a cell of the board that no piece covers, and one that is not of the board."""


def count_of(count: int, noun: str) -> str:
    """A number with its noun, as in `1 page` or `2 pages`."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def table(rows: Sequence[Sequence[str]]) -> str:
    """The rows as text, with their columns lined up."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [(" " * _GAP).join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return "\n".join(lines)


# Tilesets


def show_tileset(tileset: TileSet) -> None:
    """Print a card for each tile, as many to a row as the terminal has room for. Of a huge set, print a sample."""
    contents = "1 tile" if len(tileset.tiles) == 1 else f"{len(tileset.tiles)} tiles that {_how_tiles_turn(tileset)}"
    heading = f"{tileset.name}: {contents}. {tileset.summary}"
    print(heading.rstrip(), end="\n\n")

    is_huge = len(tileset.tiles) > _MOST_CARDS
    tiles = tileset.tiles[:_CARDS_IN_A_SAMPLE] if is_huge else tileset.tiles
    cards = [[*_card(tileset, tile), tile.id] for tile in tiles]
    width = max(len(line) for card in cards for line in card) + _GAP
    cards_in_a_row = max(1, shutil.get_terminal_size().columns // width)
    for first in range(0, len(cards), cards_in_a_row):
        for lines in zip(*cards[first : first + cards_in_a_row], strict=True):
            print("".join(line.center(width) for line in lines).rstrip())
        print()
    if is_huge:
        print(f"…and so on, up to {tileset.tiles[-1].id}. Add --json for every tile.")


def _how_tiles_turn(tileset: TileSet) -> str:
    if tileset.turning.all():
        return "may turn"
    return "may turn in part" if tileset.turning.any() else "never turn"


def _card(tileset: TileSet, tile: Tile) -> list[str]:
    if tileset.sides == 4 and tileset.has_paths:
        return _path_card(tile)
    if _has_eight_segments(tileset):
        return _segment_card(tile, turns=0)
    return _label_card(tile)


def _path_card(tile: Tile) -> list[str]:
    """A square with its paths."""
    north, east, south, west = (edge == (PATH,) for edge in tile.edges)
    top = "┌──┰──┐" if north else "┌─────┐"
    left = "┝━━" if west else "│  "
    right = "━━┥" if east else "  │"
    bottom = "└──┸──┘" if south else "└─────┘"
    return [top, left + _JUNCTIONS[tile.path_sides()] + right, bottom]


def _label_card(tile: Tile) -> list[str]:
    """A tile's labels, each on its own side of a triangle, a square or a hexagon. Any other's are listed in order."""
    labels = [" ".join(edge) for edge in tile.edges]
    match labels:
        case [right, bottom, left]:
            return [f"{left} △ {right}", bottom]
        case [north, east, south, west]:
            return [north, f"{west} ╳ {east}", south]
        case [north_east, east, south_east, south_west, west, north_west]:
            return [f"{north_west} {north_east}", f"{west}  ⬡  {east}", f"{south_west} {south_east}"]
    return [f"[{' '.join(labels)}]"]


def _has_eight_segments(tileset: TileSet) -> bool:
    """Whether each tile is a square of eight triangles, each light or dark."""
    if tileset.sides != 4 or not set(tileset.labels) <= {BLANK, PATH}:
        return False
    return all(len(edge) == 2 for tile in tileset.tiles for edge in tile.edges)


def _segment_card(tile: Tile, turns: int) -> list[str]:
    """A square of eight triangles, shaded."""
    shades = ["█" if label == PATH else "░" for edge in tile.edges_after_turns(turns) for label in edge]
    # Offsets from the card's centre, in widths of a character.
    across = [column - (_SEGMENT_CARD_WIDTH - 1) / 2 for column in range(_SEGMENT_CARD_WIDTH)]
    down = [2 * row - (_SEGMENT_CARD_HEIGHT - 1) for row in range(_SEGMENT_CARD_HEIGHT)]
    return ["".join(shades[_segment_at(x, y)] for x in across) for y in down]


def _segment_at(x: float, y: float) -> int:
    """Which of the eight triangles holds this offset from a tile's centre. They count clockwise from the top left."""
    if abs(y) > abs(x):
        if y < 0:
            return 1 if x > 0 else 0
        return 5 if x < 0 else 4
    if x > 0:
        return 3 if y > 0 else 2
    return 7 if y < 0 else 6


# Layouts


def layout_lines(layout: Layout) -> list[str]:
    """A layout as lines of text. Box-drawing characters can show only squares, so other cells are given by name."""
    if layout.geometry.kind.tile_shape != SQUARE:
        return _names_in_rows(layout)
    if isinstance(layout, Packing):
        return _piece_outlines(layout)
    if layout.tileset.has_paths:
        return _path_lines(layout)
    names = table(_names(layout))
    if _has_eight_segments(layout.tileset) and layout.columns <= _MOST_SEGMENT_COLUMNS:
        return [*_segment_lines(layout), "", names]
    return [names]


def _path_lines(tiling: Tiling) -> list[str]:
    """The paths of a square tiling. A cell is two characters: its junction, and the way on to the east."""
    cell_text = [junction + ("━" if sides >> EAST & 1 else " ") for sides, junction in enumerate(_JUNCTIONS)]
    return ["".join(cell_text[sides] for sides in row).rstrip() for row in tiling.path_sides.tolist()]


def _segment_lines(tiling: Tiling) -> list[str]:
    """The cards of a tiling of 8-segment tiles, side by side."""
    empty_card = [" " * _SEGMENT_CARD_WIDTH] * _SEGMENT_CARD_HEIGHT
    lines: list[str] = []
    for row_tiles, row_turns in zip(tiling.tiles.tolist(), tiling.turns.tolist(), strict=True):
        cards = [
            _segment_card(tiling.tileset.tiles[number], turns) if number >= 0 else empty_card
            for number, turns in zip(row_tiles, row_turns, strict=True)
        ]
        lines += ["".join(parts) for parts in zip(*cards, strict=True)]
    return lines


def _piece_outlines(packing: Packing) -> list[str]:
    """Each piece outlined, with its name in its first cell. Spare cells hold a dot.

    Each row of the board takes two lines: the walls along its top, and its cells with the walls between them. A wall
    stands wherever two neighbours have different owners.
    """
    owners = np.where(packing.inside, packing.owners, _OUTSIDE)
    padded_owners = np.pad(owners, 1, constant_values=_OUTSIDE).tolist()
    name_at = {piece.cells[0]: piece.name for piece in packing.pieces}
    longest_name = max(map(len, name_at.values()), default=0)
    width = min(max(longest_name, _NARROWEST_CELL), _WIDEST_CELL)

    lines = []
    for row, (row_above, this_row) in enumerate(pairwise(padded_owners)):
        walls = ""
        cells = ""
        for column in range(len(this_row) - 1):
            # The four cells that meet at this cell's top left corner.
            above_left, above = row_above[column : column + 2]
            left, here = this_row[column : column + 2]
            walls += _junction(above_left != above, above != here, left != here, above_left != left)
            walls += ("━" if above != here else " ") * width
            text = name_at.get((row, column), "·" if here == _SPARE else "")
            cells += "┃" if left != here else " "
            cells += text[:width].center(width)
        lines += [walls.rstrip(), cells.rstrip()]
    return lines[:-1]  # the last row of cells is only padding


def _junction(north: bool, east: bool, south: bool, west: bool) -> str:
    arms = (north, east, south, west)
    return _JUNCTIONS[sum(1 << side for side, has_arm in enumerate(arms) if has_arm)]


def _names(layout: Layout) -> list[list[str]]:
    """What lies in each cell: a piece's name, or a tile's id and its clockwise turns."""
    if isinstance(layout, Packing):
        name_of_owner = np.array([*(piece.name for piece in layout.pieces), "·"])  # `_SPARE` picks the last
        names: list[list[str]] = np.where(layout.inside, name_of_owner[layout.owners], "").tolist()
        return names
    rows = zip(layout.ids, layout.turns.tolist(), strict=True)
    return [list(map(_id_with_turns, row_ids, row_turns)) for row_ids, row_turns in rows]


def _id_with_turns(tile_id: str | None, turns: int) -> str:
    if not tile_id:
        return ""
    return f"{tile_id}↻{turns}" if turns else tile_id


def _names_in_rows(layout: Layout) -> list[str]:
    """The names of a layout's cells. Rows of equal cells are indented as far as they are on the lattice."""
    names = _names(layout)
    width = max(len(name) for row in names for name in row) + 1
    lattice = layout.geometry
    row_starts = lattice.centres[:, 0].real if lattice.kind.tile_shape else np.zeros(layout.rows)
    lines = []
    for start, row in zip(row_starts - row_starts.min(), names, strict=True):
        indent = " " * round(width * start)
        lines.append((indent + "".join(name.center(width) for name in row)).rstrip())
    return lines
