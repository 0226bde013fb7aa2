"""Checking a packing: every piece is what it says, lies in the region and covers no other."""

from collections import Counter

import numpy as np

from tileart.errors import CheckFailed
from tileart.grid import Grid, show_cell
from tileart.options import squash
from tileart.packing import Cells, Packing, Rules


def check_packing(packing: Packing, grid: Grid | None) -> None:
    allowed = {kind.name: _ways_to_lie(kind.cells, packing.rules) for kind in packing.kinds}
    free = {(row, column) for row, column in np.argwhere(packing.inside).tolist()}
    for piece in packing.pieces:
        if not piece.cells or _key(_drawn(piece.cells)) not in allowed.get(piece.name, ()):
            where = f" at {show_cell(piece.cells[0])}" if piece.cells else ""
            raise CheckFailed(f"the piece{where} is not {piece.name}, lying in a way that the rules allow")
        for cell in piece.cells:
            if cell not in free:
                raise CheckFailed(f"cell {show_cell(cell)} is covered twice, or is outside the region")
            free.remove(cell)
    if packing.rules.exact and free:
        raise CheckFailed(f"cell {show_cell(min(free))} is not covered")
    used = Counter(piece.name for piece in packing.pieces)
    for kind in packing.kinds:
        if kind.count not in (None, used[kind.name]):
            raise CheckFailed(f"there are {used[kind.name]} of {kind.name}, not {kind.count}")
    if grid and not grid.traced and not np.array_equal(grid.inside, packing.inside):
        raise CheckFailed("the region is not the one asked for")
    for pin in grid.piece_pins if grid else ():
        if not any(
            squash(piece.name) == squash(pin.name) and set(pin.cells) <= set(piece.cells) for piece in packing.pieces
        ):
            raise CheckFailed(f"{pin.name} is not where it was pinned")


def _drawn(cells: Cells) -> list[str]:
    rows, columns = zip(*cells, strict=True)
    if max(max(rows) - min(rows), max(columns) - min(columns)) >= len(cells):
        return []
    across = range(min(columns), max(columns) + 1)
    return ["".join(".#"[(row, column) in cells] for column in across) for row in range(min(rows), max(rows) + 1)]


def _key(lines: list[str]) -> str:
    return "/".join(lines)


def _ways_to_lie(cells: Cells, rules: Rules) -> set[str]:
    ways = [_drawn(cells)]
    for _ in range(3 * rules.rotate):
        ways.append(["".join(column) for column in zip(*ways[-1][::-1], strict=True)])
    if rules.reflect:
        ways += [[line[::-1] for line in way] for way in ways]
    return set(map(_key, ways))
