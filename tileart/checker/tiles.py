"""Checking a tiling, from its tiles' own edges."""

from collections import deque

import numpy as np

from tileart.checker.edge_puzzle import check_puzzle
from tileart.checker.symmetry import check_symmetry
from tileart.errors import CheckFailed
from tileart.grid import SIDE_NAMES, STEPS, Bools, Cell, Grid, Ints, show_cell
from tileart.tiles import BLANK
from tileart.tiling import CROSSING, Maze, Tiling


def check_tiling(tiling: Tiling, grid: Grid | None) -> None:
    if tiling.tiles.max() >= len(tiling.tileset.tiles) or tiling.turns.min() < 0 or tiling.turns.max() > 3:
        raise CheckFailed("a cell holds a tile or a turn that does not exist")
    if not tiling.tileset.rotate:
        _refuse(tiling.turns != 0, "is turned, but these tiles do not turn")
    _check_edges(tiling)
    if grid:
        _check_grid(tiling, grid)
    if tiling.claims:
        _check_claims(tiling)
    if tiling.symmetry:
        check_symmetry(tiling, tiling.symmetry)
    if tiling.puzzle:
        check_puzzle(tiling, tiling.puzzle)
    if tiling.maze:
        _check_route(tiling, tiling.maze)


def _refuse(faulty: Bools, fault: str) -> None:
    if faulty.any():
        row, column = np.argwhere(faulty)[0].tolist()
        raise CheckFailed(f"cell {show_cell((row, column))} {fault}")


def _ahead(values: Ints, side: int, wrap: bool) -> Ints:
    padded = np.pad(values, 1, mode="wrap") if wrap else np.pad(values, 1, constant_values=-1)
    row, column = 1 + STEPS[side][0], 1 + STEPS[side][1]
    return padded[row : row + values.shape[0], column : column + values.shape[1]]


def _check_edges(tiling: Tiling) -> None:
    laid = [[tile.edges[-turns:] + tile.edges[:-turns] for turns in range(4)] for tile in tiling.tileset.tiles]
    edges = sorted({way for tile in tiling.tileset.tiles for edge in tile.edges for way in (edge, edge[::-1])})
    number = {edge: place for place, edge in enumerate(edges)}
    table = np.array([[[number[edge] for edge in pose] for pose in poses] for poses in laid], dtype=np.int16)
    partner = np.array([number[edge[::-1]] for edge in edges], dtype=np.int16)
    blank = np.array([all(label == BLANK for label in edge) for edge in edges])
    inside, pose = tiling.inside, tiling.tiles.astype(np.int32) * 4 + tiling.turns
    shown = [np.where(inside, table[:, :, side].ravel()[pose], -1) for side in range(4)]
    for side, name in enumerate(SIDE_NAMES):
        met = _ahead(shown[(side + 2) % 4], side, tiling.border == "wrap")
        _refuse(inside & (met >= 0) & (met != partner[shown[side]]), f"does not match its neighbour to the {name}")
        outer = inside & (met < 0)
        is_open = ~blank[shown[side]]
        for end in (tiling.maze.start, tiling.maze.finish) if tiling.maze else ():
            if end.opening == side:
                if not is_open[end.cell] or (met[end.cell] >= 0 and tiling.border != "wrap"):
                    raise CheckFailed(f"the maze's end at {show_cell(end.cell)} does not open outwards to the {name}")
                outer[end.cell] = False
        if tiling.border == "closed":
            _refuse(outer & is_open, f"is open to the {name}, but the border is closed")


def _check_grid(tiling: Tiling, grid: Grid) -> None:
    if tiling.tiles.shape != grid.inside.shape or tiling.border != grid.border:
        raise CheckFailed("the size or the border is not the one asked for")
    if not grid.traced:
        _refuse(grid.inside & ~tiling.inside, "is empty")
    for pin in grid.pins:
        if tiling.tiles[pin.cell] != pin.tile or pin.turns not in (None, tiling.turns[pin.cell]):
            raise CheckFailed(f"cell {show_cell(pin.cell)} does not hold its pinned tile")


def _check_claims(tiling: Tiling) -> None:
    sides = tiling.path_sides
    nodes = np.where(sides > 0, np.arange(sides.size, dtype=np.int32).reshape(sides.shape), -1)
    # The lower deck of a bridge is a node of its own.
    decks = np.where((sides == CROSSING) & tiling.weave, nodes + sides.size, nodes)
    links = []
    for side, layer in ((1, decks), (2, nodes)):
        met = _ahead(layer, side, tiling.border == "wrap")
        linked = (sides >> side & 1 == 1) & (met >= 0)
        links.append(np.stack([layer[linked], met[linked]]))
    first, second = np.concatenate(links, axis=1)
    node_count = int((nodes >= 0).sum() + (decks != nodes).sum())
    piece_count = node_count - _merges(first, second, sides.size * (2 if tiling.weave else 1))
    if "connected" in tiling.claims and piece_count > 1:
        raise CheckFailed(f"the paths are in {piece_count} pieces, not one")
    if "no loops" in tiling.claims and len(first) != node_count - piece_count:
        raise CheckFailed("the paths hold a loop")
    if "no branches" in tiling.claims:
        _refuse(np.bitwise_count(sides) > 2, "holds a branch")


def _merges(first: Ints, second: Ints, size: int) -> int:
    """How many links join nodes that no other links have joined, found by contracting all links at once."""
    merges = 0
    while len(first):
        label = np.arange(size, dtype=np.int32)
        np.minimum.at(label, np.maximum(first, second), np.minimum(first, second))
        kept = label == np.arange(size)
        while not np.array_equal(label, jumped := label[label]):
            label = jumped
        merges, size = merges + size - int(kept.sum()), int(kept.sum())
        label = (kept.cumsum(dtype=np.int32) - 1)[label]
        first, second = label[first], label[second]
        first, second = first[first != second], second[first != second]
    return merges


def _check_route(tiling: Tiling, maze: Maze) -> None:
    route = maze.solution
    if tuple(route[0]) != maze.start.cell or tuple(route[-1]) != maze.finish.cell:
        raise CheckFailed("the solution does not run from the start to the finish")
    if route.min() < 0 or (route.max(axis=0) >= tiling.tiles.shape).any() or not tiling.inside[tuple(route.T)].all():
        raise CheckFailed("the solution leaves the shape")
    moves, sides = np.diff(route, axis=0), tiling.path_sides[tuple(route.T)]
    passable = sum((moves == STEPS[side]).all(axis=1) & (sides[:-1] >> side & 1 == 1) for side in range(4))
    if not np.all(passable):
        raise CheckFailed(f"the solution crosses a wall after {show_cell(tuple(route[np.argmin(passable)]))}")
    if tiling.weave and ((moves[1:] != moves[:-1]).any(axis=1) & (sides[1:-1] == CROSSING)).any():
        raise CheckFailed("the solution turns on a bridge")
    if "no loops" in tiling.claims:
        shortest = not (moves[1:] == -moves[:-1]).all(axis=1).any()
    else:
        shortest = _fewest_steps(tiling, maze.start.cell, maze.finish.cell) == len(moves)
    if not shortest:
        raise CheckFailed("the solution is not the shortest route")


def _fewest_steps(tiling: Tiling, start: Cell, finish: Cell) -> int | None:
    # A frame of blank cells catches the steps that leave by an opening.
    width = tiling.columns + 2
    sides = np.pad(tiling.path_sides, 1).tobytes()
    moves = [[(side, STEPS[side][0] * width + STEPS[side][1]) for side in range(4) if n >> side & 1] for n in range(16)]
    first, last = ((row + 1) * width + column + 1 for row, column in (start, finish))
    waiting, seen = deque([(first, -1, 0)]), {(first, -1)}
    while waiting:
        cell, heading, steps = waiting.popleft()
        if cell == last:
            return steps
        for side, move in moves[sides[cell]]:
            state = cell + move, side if tiling.weave and sides[cell + move] == CROSSING else -1
            if heading in (-1, side) and state not in seen:
                seen.add(state)
                waiting.append((*state, steps + 1))
    return None
