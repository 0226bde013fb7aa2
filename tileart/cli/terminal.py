"""Tiles and tables drawn in text."""

import shutil
from collections.abc import Sequence

from tileart.grid import EAST, NORTH, SOUTH, WEST
from tileart.tiles import BLANK, PATH, Tile, TileSet

_JUNCTIONS = " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"


def table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def show_tileset(tileset: TileSet) -> None:
    turning = "may turn" if tileset.rotate else "never turn"
    print(f"{tileset.name}: {len(tileset.tiles)} tiles that {turning}. {tileset.summary}".rstrip(), end="\n\n")
    cards = [[*tile_lines(tileset, tile), tile.id] for tile in tileset.tiles]
    width = max(len(line) for card in cards for line in card) + 2
    across = max(1, shutil.get_terminal_size().columns // width)
    for first in range(0, len(cards), across):
        for lines in zip(*cards[first : first + across], strict=True):
            print("".join(line.center(width) for line in lines).rstrip())
        print()


def tile_lines(tileset: TileSet, tile: Tile, turns: int = 0) -> list[str]:
    edges = tile.turned(turns)
    if tileset.has_paths:
        sides = tile.path_sides(turns)
        north, east, south, west = (edge == (PATH,) for edge in edges)
        middle = f"{'┝━━' if west else '│  '}{_JUNCTIONS[sides]}{'━━┥' if east else '  │'}"
        return [f"┌──{'┰' if north else '─'}──┐", middle, f"└──{'┸' if south else '─'}──┘"]
    if set(tileset.labels) <= {BLANK, PATH} and all(len(edge) == 2 for t in tileset.tiles for edge in t.edges):
        dark = [label == PATH for edge in edges for label in edge]
        return ["".join("█" if dark[segment_at(x - 5.5, 2 * y - 5)] else "░" for x in range(12)) for y in range(6)]
    north_label, east_label, south_label, west_label = (" ".join(edges[side]) for side in (NORTH, EAST, SOUTH, WEST))
    return [north_label, f"{west_label} ╳ {east_label}", south_label]


def segment_at(x: float, y: float) -> int:
    """Which of the eight triangles, counting from 0, holds this offset from a tile's centre."""
    if abs(y) > abs(x):
        return int(x > 0) if y < 0 else 4 + (x < 0)
    return 2 + (y > 0) if x > 0 else 6 + (y < 0)
