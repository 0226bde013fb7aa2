"""Challenges: lines across the board along which the colour must change.

Eight spokes run from a tile's centre to its corners and to the middles of its sides, numbered clockwise from the
top left corner. Spoke n parts the half edges n - 1 and n. Every line is made of spokes.
"""

from collections.abc import Iterable, Iterator
from itertools import product

from tileart.geometry.arrays import Bools, Cell, bounding_slices, show_cell
from tileart.model.tiles import TileSet
from tileart.model.tiling import Challenge
from tileart.runtime.errors import ConfigError

SPOKE_ENDS = ((0, 0), (0.5, 0), (1, 0), (1, 0.5), (1, 1), (0.5, 1), (0, 1), (0, 0.5))
"""Across and down, in the unit square."""
_FALLING = (0, 4)
_RISING = (2, 6)
_UP, _RIGHT, _DOWN, _LEFT = 1, 3, 5, 7


def require_two_labels(tileset: TileSet) -> None:
    """Refuse a set whose tiles are not squares of eight triangles."""
    for tile in tileset.tiles:
        if len(tile.edges) != 4 or any(len(edge) != 2 for edge in tile.edges):
            raise ConfigError(
                f"a challenge needs squares with two labels on every edge, unlike tile '{tile.id}' of {tileset.name}",
                "Use tiles of eight triangles, such as segment64, or remove the challenge.",
            )


def spokes(challenges: Iterable[Challenge], inside: Bools) -> dict[Cell, set[int]]:
    """The spokes that the lines follow in each cell that they cross."""
    rows, columns = bounding_slices(inside)
    height, width = inside[rows, columns].shape
    by_cell: dict[Cell, set[int]] = {}
    for challenge in challenges:
        _require_board(challenge, height, width)
        for (row, column), crossed in _line(challenge, height, width):
            cell = row + rows.start, column + columns.start
            if not inside[cell]:
                cause = f"the {challenge} line crosses cell {show_cell(cell)}, which the mask leaves out"
                raise ConfigError(cause, "Change the mask or the challenge.")
            by_cell.setdefault(cell, set()).update(crossed)
    return by_cell


def _require_board(challenge: Challenge, height: int, width: int) -> None:
    if challenge == "border":
        suits = min(height, width) > 1
        needed = "at least two rows and two columns"
    elif challenge == "diamond":
        suits = height == width and width % 2 == 0
        needed = "a square board with an even side"
    else:
        suits = height == width
        needed = "a square board"
    if not suits:
        raise ConfigError(
            f"the {challenge} challenge needs {needed}, and this one is {width} × {height}",
            "Change the grid's columns and rows, or the challenge.",
        )


def _line(challenge: Challenge, height: int, width: int) -> Iterator[tuple[Cell, tuple[int, ...]]]:
    """The cells that a challenge's line crosses, each with some spokes that it follows there."""
    bottom = height - 1
    right = width - 1
    if challenge in ("diagonal", "x"):
        for row in range(height):
            yield (row, row), _FALLING
    if challenge == "x":
        for row in range(height):
            yield (row, right - row), _RISING
    if challenge == "diamond":
        half = width // 2
        for step in range(half):
            yield (step, half + step), _FALLING
            yield (half + step, step), _FALLING
            yield (step, half - 1 - step), _RISING
            yield (half + step, right - step), _RISING
    if challenge == "border":
        for row, column in product((0, bottom), range(right)):
            yield (row, column), (_RIGHT,)
            yield (row, column + 1), (_LEFT,)
        for row, column in product(range(bottom), (0, right)):
            yield (row, column), (_DOWN,)
            yield (row + 1, column), (_UP,)
