"""Challenges: lines across the board along which the colour must change.

Eight spokes run from a tile's centre to its corners and to the middles of its sides, numbered clockwise from the
top left corner. Spoke n parts the half edges n - 1 and n. Every line is made of spokes.
"""

from collections.abc import Iterable, Iterator

from tileart.geometry.arrays import Bools, Cell, occupied, show_cell
from tileart.model.tiles import TileSet
from tileart.model.tiling import Challenge
from tileart.runtime.errors import ConfigError

SPOKE_ENDS = ((0, 0), (0.5, 0), (1, 0), (1, 0.5), (1, 1), (0.5, 1), (0, 1), (0, 0.5))
"""Across and down, in the unit square."""
_FALLING, _RISING = (0, 4), (2, 6)
_UP, _RIGHT, _DOWN, _LEFT = 1, 3, 5, 7


def require_two_labels(tileset: TileSet) -> None:
    for tile in tileset.tiles:
        if len(tile.edges) != 4 or any(len(edge) != 2 for edge in tile.edges):
            raise ConfigError(
                f"a challenge needs squares with two labels on every edge, unlike tile '{tile.id}' of {tileset.name}",
                "Use tiles of eight triangles, such as segment64, or remove the challenge.",
            )


def spokes(challenges: Iterable[Challenge], inside: Bools) -> dict[Cell, set[int]]:
    """The spokes that the lines follow in each cell that they cross."""
    rows, columns = occupied(inside)
    height, width = rows.stop - rows.start, columns.stop - columns.start
    found: dict[Cell, set[int]] = {}
    for challenge in challenges:
        _require_board(challenge, height, width)
        for (row, column), crossed in _line(challenge, height, width):
            cell = row + rows.start, column + columns.start
            if not inside[cell]:
                cause = f"the {challenge} line crosses cell {show_cell(cell)}, which the mask leaves out"
                raise ConfigError(cause, "Change the mask or the challenge.")
            found.setdefault(cell, set()).update(crossed)
    return found


def _require_board(challenge: Challenge, height: int, width: int) -> None:
    if challenge == "border":
        suits, needed = min(height, width) > 1, "at least two rows and two columns"
    elif challenge == "diamond":
        suits, needed = height == width and width % 2 == 0, "a square board with an even side"
    else:
        suits, needed = height == width, "a square board"
    if not suits:
        raise ConfigError(
            f"the {challenge} challenge needs {needed}, and this one is {width} × {height}",
            "Change the grid's columns and rows, or the challenge.",
        )


def _line(challenge: Challenge, height: int, width: int) -> Iterator[tuple[Cell, tuple[int, ...]]]:
    bottom, right, half = height - 1, width - 1, width // 2
    if challenge in ("diagonal", "x"):
        yield from (((n, n), _FALLING) for n in range(width))
    if challenge == "x":
        yield from (((n, right - n), _RISING) for n in range(width))
    if challenge == "diamond":
        for n in range(half):
            yield from (((n, half + n), _FALLING), ((half + n, n), _FALLING))
            yield from (((n, half - 1 - n), _RISING), ((half + n, right - n), _RISING))
    if challenge == "border":
        for row, column in ((row, column) for row in (0, bottom) for column in range(right)):
            yield from (((row, column), (_RIGHT,)), ((row, column + 1), (_LEFT,)))
        for row, column in ((row, column) for row in range(bottom) for column in (0, right)):
            yield from (((row, column), (_DOWN,)), ((row + 1, column), (_UP,)))
