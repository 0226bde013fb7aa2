"""Checking what a puzzle adds to a tiling: its stock of tiles and its challenges."""

from collections import Counter

import numpy as np

from tileart.geometry.arrays import cells_of, show_cell
from tileart.model.tiling import Challenge, EdgePuzzle, Tiling
from tileart.runtime.errors import CheckFailed

_RIM = ((-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0))
"""Where each half edge begins, clockwise, across and down from the tile's centre in half cells."""


def check_puzzle(tiling: Tiling, puzzle: EdgePuzzle) -> None:
    for number, times in Counter(tiling.tiles[tiling.inside].tolist()).items():
        if times > (tile := tiling.tileset.tiles[number]).count:
            raise CheckFailed(f"tile '{tile.id}' is used {times} times, but the set holds {tile.count}")
    if outside := puzzle.given - set(cells_of(tiling.inside)):
        raise CheckFailed(f"cell {show_cell(min(outside))} is given, but holds no tile")
    for challenge in puzzle.challenges:
        _check_challenge(tiling, challenge)


def _check_challenge(tiling: Tiling, challenge: Challenge) -> None:
    """Two triangles of a tile must differ wherever the boundary between them lies on the line."""
    cells = np.argwhere(tiling.inside)
    (top, left), (height, width) = cells.min(axis=0).tolist(), (np.ptp(cells, axis=0) + 1).tolist()
    if min(height, width) < 2 if challenge == "border" else height != width or (challenge == "diamond" and width % 2):
        raise CheckFailed(f"a board of {width} × {height} has no {challenge} line")

    def on_line(x: float, y: float) -> bool:
        """In half cells from the middle of the board."""
        lines: dict[Challenge, bool] = {
            "diagonal": x == y,
            "x": abs(x) == abs(y),
            "diamond": abs(x) + abs(y) == width,
            "border": max(abs(x) - width, abs(y) - height) == -1,
        }
        return lines[challenge]

    for row, column in np.ndindex(height, width):
        cell, x, y = (top + row, left + column), 2 * column + 1 - width, 2 * row + 1 - height
        crossed = [n for n, (dx, dy) in enumerate(_RIM) if on_line(x, y) and on_line(x + dx / 2, y + dy / 2)]
        if not crossed:
            continue
        edges, turns = tiling.tileset.tiles[tiling.tiles[cell]].edges, int(tiling.turns[cell])
        if tiling.tiles[cell] < 0 or any(len(edge) != 2 for edge in edges):
            raise CheckFailed(f"cell {show_cell(cell)} holds no tile of eight triangles for the {challenge} line")
        halves = [label for edge in edges for label in edge]
        if any(halves[(n - 2 * turns) % 8] == halves[(n - 1 - 2 * turns) % 8] for n in crossed):
            raise CheckFailed(f"cell {show_cell(cell)} does not change colour along the {challenge} line")
