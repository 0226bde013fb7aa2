"""Checking what a puzzle adds to a tiling: its stock of tiles and its challenges.

A challenge is played with squares of eight triangles, which meet along eight *spokes* from the tile's centre. It names
a line across the board, and the two triangles must differ at every spoke that lies on that line.
"""

from collections import Counter

import numpy as np

from tileart.geometry.arrays import Cell, cells_of, show_cell
from tileart.model.tiling import Challenge, EdgePuzzle, Tiling
from tileart.runtime.errors import CheckFailed

_SPOKES = ((-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0))
"""Where each ends, across and down from the tile's centre in half cells. Triangle n lies clockwise from spoke n."""


def check_puzzle(tiling: Tiling, puzzle: EdgePuzzle) -> None:
    """Raise `CheckFailed` unless the tiling is a solution of the puzzle."""
    for number, times in Counter(tiling.tiles[tiling.inside].tolist()).items():
        tile = tiling.tileset.tiles[number]
        if times > tile.count:
            raise CheckFailed(f"tile '{tile.id}' is used {times} times, but the set holds {tile.count}")
    if outside := puzzle.given - set(cells_of(tiling.inside)):
        raise CheckFailed(f"cell {show_cell(min(outside))} is given, but holds no tile")
    for challenge in puzzle.challenges:
        _check_challenge(tiling, challenge)


def _check_challenge(tiling: Tiling, challenge: Challenge) -> None:
    cells = np.argwhere(tiling.inside)
    top, left = cells.min(axis=0).tolist()
    height, width = (np.ptp(cells, axis=0) + 1).tolist()
    if not _has_line(challenge, width, height):
        raise CheckFailed(f"a board of {width} × {height} has no {challenge} line")

    def is_on_line(x: float, y: float) -> bool:
        """In half cells from the middle of the board."""
        lines: dict[Challenge, bool] = {
            "diagonal": x == y,
            "x": abs(x) == abs(y),
            "diamond": abs(x) + abs(y) == width,
            "border": max(abs(x) - width, abs(y) - height) == -1,
        }
        return lines[challenge]

    for row, column in np.ndindex(height, width):
        x = 2 * column + 1 - width
        y = 2 * row + 1 - height
        if is_on_line(x, y):
            spokes = [spoke for spoke, (right, down) in enumerate(_SPOKES) if is_on_line(x + right / 2, y + down / 2)]
            _check_spokes(tiling, (top + row, left + column), spokes, challenge)


def _has_line(challenge: Challenge, width: int, height: int) -> bool:
    if challenge == "border":
        return min(width, height) >= 2
    return width == height and (challenge != "diamond" or width % 2 == 0)


def _check_spokes(tiling: Tiling, cell: Cell, spokes: list[int], challenge: Challenge) -> None:
    if not spokes:
        return
    edges = tiling.tileset.tiles[tiling.tiles[cell]].edges
    if tiling.tiles[cell] < 0 or any(len(edge) != 2 for edge in edges):
        raise CheckFailed(f"cell {show_cell(cell)} holds no tile of eight triangles for the {challenge} line")
    triangles = np.roll([label for edge in edges for label in edge], 2 * int(tiling.turns[cell]))
    if any(triangles[spoke] == triangles[spoke - 1] for spoke in spokes):
        raise CheckFailed(f"cell {show_cell(cell)} does not change colour along the {challenge} line")
