"""Tiles and tables drawn in text."""

import shutil
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from tileart.geometry.shapes import EAST, NORTH, SOUTH, WEST
from tileart.model.packing import Packing
from tileart.model.tiles import BLANK, PATH, Tile, TileSet
from tileart.model.tiling import Layout, Tiling

_JUNCTIONS = " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"


def table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def show_tileset(tileset: TileSet) -> None:
    turning = "may turn" if tileset.turning.all() else "may turn in part" if tileset.turning.any() else "never turn"
    print(f"{tileset.name}: {len(tileset.tiles)} tiles that {turning}. {tileset.summary}".rstrip(), end="\n\n")
    cards = [[*tile_lines(tileset, tile), tile.id] for tile in tileset.tiles]
    width = max(len(line) for card in cards for line in card) + 2
    across = max(1, shutil.get_terminal_size().columns // width)
    for first in range(0, len(cards), across):
        for lines in zip(*cards[first : first + across], strict=True):
            print("".join(line.center(width) for line in lines).rstrip())
        print()


def _is_segments(tileset: TileSet) -> bool:
    return (
        tileset.sides == 4
        and set(tileset.labels) <= {BLANK, PATH}
        and all(len(edge) == 2 for tile in tileset.tiles for edge in tile.edges)
    )


def tile_lines(tileset: TileSet, tile: Tile, turns: int = 0) -> list[str]:
    edges = tile.turned(turns)
    if len(edges) != 4:
        return _slanted_card([" ".join(edge) for edge in edges])
    if tileset.has_paths:
        sides = tile.path_sides(turns)
        north, east, south, west = (edge == (PATH,) for edge in edges)
        middle = f"{'┝━━' if west else '│  '}{_JUNCTIONS[sides]}{'━━┥' if east else '  │'}"
        return [f"┌──{'┰' if north else '─'}──┐", middle, f"└──{'┸' if south else '─'}──┘"]
    if _is_segments(tileset):
        dark = [label == PATH for edge in edges for label in edge]
        return ["".join("█" if dark[segment_at(x - 5.5, 2 * y - 5)] else "░" for x in range(12)) for y in range(6)]
    north_label, east_label, south_label, west_label = (" ".join(edges[side]) for side in (NORTH, EAST, SOUTH, WEST))
    return [north_label, f"{west_label} ╳ {east_label}", south_label]


def _slanted_card(labels: Sequence[str]) -> list[str]:
    """A hexagon's or a triangle's labels, each on its own side."""
    if len(labels) == 3:
        return [f"{labels[2]} △ {labels[0]}", labels[1]]
    return [f"{labels[5]} {labels[0]}", f"{labels[4]}  ⬡  {labels[1]}", f"{labels[3]} {labels[2]}"]


def segment_at(x: float, y: float) -> int:
    """Which of the eight triangles, counting from 0, holds this offset from a tile's centre."""
    if abs(y) > abs(x):
        return int(x > 0) if y < 0 else 4 + (x < 0)
    return 2 + (y > 0) if x > 0 else 6 + (y < 0)


def layout_lines(layout: Layout) -> list[str]:
    if not layout.geometry.is_rectangular:
        return _names_in_rows(layout)
    return _packing_lines(layout) if isinstance(layout, Packing) else _tiling_lines(layout)


def _tiling_lines(tiling: Tiling) -> list[str]:
    if tiling.tileset.has_paths:
        return ["".join(_JUNCTIONS[n] + " ━"[n >> 1 & 1] for n in row).rstrip() for row in tiling.path_sides.tolist()]
    laid = list(zip(tiling.tiles.tolist(), tiling.turns.tolist(), strict=True))
    tiles, lines = tiling.tileset.tiles, list[str]()
    for row in laid if _is_segments(tiling.tileset) and tiling.columns <= 12 else ():
        cards = [
            tile_lines(tiling.tileset, tiles[n], turns) if n >= 0 else [" " * 12] * 6
            for n, turns in zip(*row, strict=True)
        ]
        lines += map("".join, zip(*cards, strict=True))
    return [*lines, *[""] * bool(lines), table(_names(tiling))]


def _packing_lines(packing: Packing) -> list[str]:
    """Each piece outlined, with its name in its first cell. Spare cells hold a dot."""
    owners = np.pad(np.where(packing.inside, packing.owners, -2), 1, constant_values=-2).tolist()
    names = {piece.cells[0]: piece.name for piece in packing.pieces}
    width = min(max(3, *map(len, names.values())), 6) if names else 3
    lines = []
    for row, (above, below) in enumerate(pairwise(owners)):
        joints, cells = "", ""
        for column, ((nw, ne), (sw, se)) in enumerate(zip(pairwise(above), pairwise(below), strict=True)):
            joints += _JUNCTIONS[(nw != ne) + 2 * (ne != se) + 4 * (sw != se) + 8 * (nw != sw)] + " ━"[ne != se] * width
            cells += " ┃"[sw != se] + names.get((row, column), "·" * (se == -1))[:width].center(width)
        lines += [joints.rstrip(), cells.rstrip()]
    return lines[:-1]


def _names(layout: Layout) -> list[list[str]]:
    """What lies in each cell: a piece's name, or a tile's id and its clockwise turns."""
    if isinstance(layout, Packing):
        names = np.array([*(piece.name for piece in layout.pieces), "·"])
        found: list[list[str]] = np.where(layout.inside, names[layout.owners], "").tolist()
        return found
    return [
        [f"{name}{f'↻{turns}' if turns else ''}" if name else "" for name, turns in zip(*row, strict=True)]
        for row in zip(layout.ids, layout.turns.tolist(), strict=True)
    ]


def _names_in_rows(layout: Layout) -> list[str]:
    """Rows are set in as far as they are on the lattice."""
    names = _names(layout)
    width = max(len(name) for row in names for name in row) + 1
    starts = layout.geometry.centres[:, 0].real if layout.geometry.kind.tile_shape else np.zeros(layout.rows)
    indents = (round(width * start) for start in starts - starts.min())
    return [
        (" " * indent + "".join(name.center(width) for name in row)).rstrip()
        for indent, row in zip(indents, names, strict=True)
    ]
