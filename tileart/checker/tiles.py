"""Checking a tiling, from its tiles' own edges."""

from collections import deque

import numpy as np

from tileart.checker.edge_puzzle import check_puzzle
from tileart.checker.floors import check_floor
from tileart.checker.meetings import Meetings
from tileart.checker.symmetry import check_symmetry
from tileart.geometry.arrays import Bools, Ints, show_cell
from tileart.model.grid import Grid
from tileart.model.tiles import BLANK
from tileart.model.tiling import CROSSING, Maze, Tiling
from tileart.runtime.errors import CheckFailed


def check_tiling(tiling: Tiling, grid: Grid | None) -> None:
    if (
        tiling.tiles.max() >= len(tiling.tileset.tiles)
        or tiling.turns.min() < 0
        or tiling.turns.max() >= tiling.tileset.sides
    ):
        raise CheckFailed("a cell holds a tile or a turn that does not exist")
    _refuse((tiling.turns != 0) & ~tiling.tileset.turning[tiling.tiles], "is turned, but tiles of its kind do not turn")
    _refuse(tiling.inside & ~tiling.geometry.present, "is no cell of this lattice")
    if tiling.geometry.is_aperiodic:
        check_floor(tiling.geometry)
    if tiling.spans is not None:
        _check_spans(tiling, tiling.spans, grid)
        return
    meetings = Meetings(tiling.geometry, tiling.border == "wrap")
    _check_edges(tiling, meetings)
    if grid:
        _check_grid(tiling, grid)
    if tiling.claims:
        _check_claims(tiling, meetings)
    if tiling.symmetry:
        check_symmetry(tiling, tiling.symmetry)
    if tiling.puzzle:
        check_puzzle(tiling, tiling.puzzle)
    if tiling.maze:
        _check_route(tiling, tiling.maze, Meetings(tiling.geometry, False) if meetings.wrap else meetings)


def _refuse(faulty: Bools, fault: str) -> None:
    if faulty.any():
        row, column = np.argwhere(faulty)[0].tolist()
        raise CheckFailed(f"cell {show_cell((row, column))} {fault}")


def _check_edges(tiling: Tiling, meetings: Meetings) -> None:
    sides = tiling.tileset.sides
    laid = [[tile.edges[-turns:] + tile.edges[:-turns] for turns in range(sides)] for tile in tiling.tileset.tiles]
    edges = sorted({way for tile in tiling.tileset.tiles for edge in tile.edges for way in (edge, edge[::-1])})
    number = {edge: place for place, edge in enumerate(edges)}
    table = np.array([[[number[edge] for edge in pose] for pose in poses] for poses in laid], dtype=np.int16)
    partner = np.array([number[edge[::-1]] for edge in edges], dtype=np.int16)
    blank = np.array([all(label == BLANK for label in edge) for edge in edges])
    inside, pose = tiling.inside, tiling.tiles.astype(np.int32) * sides + tiling.turns
    shown = [np.where(inside, table[:, :, side].ravel()[pose], -1) for side in range(sides)]
    for side, name in enumerate(tiling.geometry.shapes[-1].side_names):
        met = meetings.across(shown, side)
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


def _check_spans(tiling: Tiling, spans: Ints, grid: Grid | None) -> None:
    """Tiles of several sizes must each lie on a grid of their own size, and cover every cell once."""
    rows, columns = np.indices(spans.shape)
    _refuse(tiling.inside != (spans > 0), "has a tile with no size, or a size with no tile")
    _refuse(np.bitwise_count(spans) > 1, "has a size that is no power of two")
    _refuse(
        (rows | columns | tiling.rows | tiling.columns) & np.maximum(spans - 1, 0) != 0,
        "is out of line for a tile of its size",
    )
    cover = np.zeros((tiling.rows + 1, tiling.columns + 1), dtype=np.int32)
    for down, across in ((0, 0), (0, 1), (1, 0), (1, 1)):
        np.add.at(cover, (rows + down * spans, columns + across * spans), (-1) ** (down + across))
    cover = cover.cumsum(axis=0).cumsum(axis=1)[:-1, :-1]
    _refuse(cover > 1, "lies under two tiles")
    if grid:
        _refuse(cover != grid.inside, "is empty, or is covered though it is outside the shape")


def _check_grid(tiling: Tiling, grid: Grid) -> None:
    if (tiling.tiles.shape, tiling.border, tiling.lattice) != (grid.inside.shape, grid.border, grid.lattice):
        raise CheckFailed("the size or the border is not the one asked for")
    if not grid.traced:
        _refuse(grid.inside & ~tiling.inside, "is empty")
    for pin in grid.pins:
        if tiling.tiles[pin.cell] != pin.tile or pin.turns not in (None, tiling.turns[pin.cell]):
            raise CheckFailed(f"cell {show_cell(pin.cell)} does not hold its pinned tile")


def _check_claims(tiling: Tiling, meetings: Meetings) -> None:
    sides = tiling.path_sides
    nodes = np.where(sides > 0, np.arange(sides.size, dtype=np.int32).reshape(sides.shape), -1)
    # The lower deck of a bridge is a node of its own.
    decks = np.where((sides == CROSSING) & tiling.weave, nodes + sides.size, nodes)
    layers, links = [decks if side % 2 else nodes for side in range(tiling.tileset.sides)], []
    # Each link is counted from one end: a square's east or south side, and otherwise the end of the lower number.
    for side in (1, 2) if tiling.geometry.is_rectangular else range(len(layers)):
        met = meetings.across(layers, side)
        linked = (sides >> side & 1 == 1) & (met >= (0 if tiling.geometry.is_rectangular else nodes))
        links.append(np.stack([layers[side][linked], met[linked]]))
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


def _check_route(tiling: Tiling, maze: Maze, meetings: Meetings) -> None:
    route = maze.solution
    if tuple(route[0]) != maze.start.cell or tuple(route[-1]) != maze.finish.cell:
        raise CheckFailed("the solution does not run from the start to the finish")
    if route.min() < 0 or (route.max(axis=0) >= tiling.tiles.shape).any() or not tiling.inside[tuple(route.T)].all():
        raise CheckFailed("the solution leaves the shape")
    numbers = np.where(tiling.inside, np.arange(tiling.tiles.size, dtype=np.int32).reshape(tiling.tiles.shape), -1)
    sides, steps = range(tiling.tileset.sides), numbers[tuple(route.T)]
    ahead = [meetings.across([numbers] * len(sides), side) for side in sides]
    open_sides, before = tiling.path_sides[tuple(route.T)], tuple(route[:-1].T)
    passable = sum((ahead[side][before] == steps[1:]) & (open_sides[:-1] >> side & 1 == 1) for side in sides)
    if not np.all(passable):
        raise CheckFailed(f"the solution crosses a wall after {show_cell(tuple(route[np.argmin(passable)]))}")
    if tiling.weave and (np.diff(route, 2, axis=0).any(axis=1) & (open_sides[1:-1] == CROSSING)).any():
        raise CheckFailed("the solution turns on a bridge")
    if "no loops" in tiling.claims:
        shortest = not (steps[2:] == steps[:-2]).any()
    else:
        shortest = _fewest_steps(tiling, ahead, int(steps[0]), int(steps[-1])) == len(steps) - 1
    if not shortest:
        raise CheckFailed("the solution is not the shortest route")


def _fewest_steps(tiling: Tiling, ahead: list[Ints], first: int, last: int) -> int | None:
    sides, tables = tiling.path_sides.tobytes(), [np.ascontiguousarray(table).ravel().data for table in ahead]
    ways = [[side for side in range(len(ahead)) if bits >> side & 1] for bits in range(2 ** len(ahead))]
    waiting, seen = deque([(first, -1, 0)]), {(first, -1)}
    while waiting:
        cell, heading, steps = waiting.popleft()
        if cell == last:
            return steps
        for side in ways[sides[cell]]:
            other = tables[side][cell]
            state = other, side if tiling.weave and sides[other] == CROSSING else -1
            if other >= 0 and heading in (-1, side) and state not in seen:
                seen.add(state)
                waiting.append((*state, steps + 1))
    return None
