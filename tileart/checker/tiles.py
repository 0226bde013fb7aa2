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
    if tiling.turns.any():
        is_stuck = (tiling.turns != 0) & ~tiling.tileset.turning.take(tiling.tiles)
        _refuse(is_stuck, "is turned, but tiles of its kind do not turn")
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
        _check_route(tiling, tiling.maze, meetings)


def _refuse(faulty: Bools, fault: str) -> None:
    if faulty.any():
        row, column = np.argwhere(faulty)[0].tolist()
        raise CheckFailed(f"cell {show_cell((row, column))} {fault}")


def _check_edges(tiling: Tiling, meetings: Meetings) -> None:
    sides = tiling.tileset.sides
    laid = [[tile.edges[-turns:] + tile.edges[:-turns] for turns in range(sides)] for tile in tiling.tileset.tiles]
    ways = {way for tile in tiling.tileset.tiles for edge in tile.edges for way in (edge, edge[::-1])}
    edges = sorted(ways, key=lambda edge: (set(edge) != {BLANK}, edge))
    number = {edge: place for place, edge in enumerate(edges)}
    # The tables have a last entry for cells with no tile, and are as narrow as they can be, which makes them quick.
    narrow = np.min_scalar_type(-len(edges))
    table = np.array([*([number[edge] for edge in pose] for poses in laid for pose in poses), [-1] * sides], narrow)
    partner = np.array([*(number[edge[::-1]] for edge in edges), -1], dtype=narrow)
    blanks = sum(set(edge) == {BLANK} for edge in edges)
    inside = tiling.inside
    pose = (tiling.tiles * np.int32(sides) + tiling.turns).astype(np.intp)
    pose[~inside] = len(table) - 1
    shown = [table[:, side].take(pose, mode="clip") for side in range(sides)]
    for side, name in enumerate(tiling.geometry.shapes[-1].side_names):
        met, facing = meetings.across(shown, side), partner[table[:, side]]
        wanted = shown[side] if np.array_equal(facing, table[:, side]) else facing.take(pose, mode="clip")
        _refuse(inside & (met >= 0) & (met != wanted), f"does not match its neighbour to the {name}")
        outer, is_open = inside & (met < 0), shown[side] >= blanks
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
    sides, lattice = tiling.path_sides, tiling.geometry
    nodes = np.arange(sides.size, dtype=np.int32).reshape(sides.shape)
    nodes[sides == 0] = -1
    # The lower deck of a bridge is a node of its own.
    decks = np.where(sides == CROSSING, nodes + sides.size, nodes) if tiling.weave else nodes
    layers = [decks if side % 2 else nodes for side in range(tiling.tileset.sides)]
    links, size = [], sides.size * (2 if tiling.weave else 1)
    # Each link is counted from one end: by half of the sides where those face each other, or else the lower number.
    is_halved = lattice.wrap_step and lattice.sides % 2 == 0
    for side in range(1, 1 + lattice.sides // 2) if is_halved else range(len(layers)):
        met = meetings.across(layers, side)
        links.append((layers[side], met, (sides & 1 << side > 0) & (met >= (0 if is_halved else nodes))))
    link_count = sum(np.count_nonzero(linked) for _, _, linked in links)
    merges = _merges_by_runs(links, nodes, size)
    node_count = np.count_nonzero(sides) + (np.count_nonzero(decks != nodes) if tiling.weave else 0)
    piece_count = node_count - merges
    if "connected" in tiling.claims and piece_count > 1:
        raise CheckFailed(f"the paths are in {piece_count} pieces, not one")
    if "no loops" in tiling.claims and link_count != merges:
        raise CheckFailed("the paths hold a loop")
    if "no branches" in tiling.claims:
        _refuse(np.bitwise_count(sides) > 2, "holds a branch")


def _merges_by_runs(links: list[tuple[Ints, Ints, Bools]], nodes: Ints, size: int) -> int:
    """`_merges` for links that are given side by side, as each cell's node, the node it meets, and whether they link.

    Nodes that are linked to the next in number form runs, which one sum makes into single nodes beforehand.
    """
    (own, met, linked), *others = links
    is_next = linked & (own == nodes) & (met == nodes + 1)
    runs_on = np.zeros(size + 1, dtype=bool)
    runs_on[1 : nodes.size + 1] = is_next.ravel()
    run = np.cumsum(~runs_on[:-1], dtype=np.int32) - 1
    left = (own, met, linked & ~is_next), *others
    ends = [(own.take(places := np.flatnonzero(linked)), met.take(places)) for own, met, linked in left]
    first, second = (run.take(np.concatenate(end)) for end in zip(*ends, strict=True))
    return int(np.count_nonzero(runs_on)) + _merges(first, second, int(run[-1]) + 1)


def _merges(first: Ints, second: Ints, size: int) -> int:
    """How many links join nodes that no other links have joined, found by contracting all links at once."""
    merges = 0
    while len(first):
        label = np.arange(size)
        np.minimum.at(label, np.maximum(first, second), np.minimum(first, second).astype(label.dtype))
        kept = np.flatnonzero(label == np.arange(size))
        while not np.array_equal(label, jumped := label.take(label, mode="clip")):
            label = jumped
        places = np.empty(size, dtype=np.intp)
        places[kept] = np.arange(len(kept))
        label, merges, size = places.take(label, mode="clip"), merges + size - len(kept), len(kept)
        first, second = label.take(first, mode="clip"), label.take(second, mode="clip")
        apart = np.flatnonzero(first != second)
        first, second = first.take(apart), second.take(apart)
    return merges


def _check_route(tiling: Tiling, maze: Maze, meetings: Meetings) -> None:
    route = maze.solution
    if tuple(route[0]) != maze.start.cell or tuple(route[-1]) != maze.finish.cell:
        raise CheckFailed("the solution does not run from the start to the finish")
    rows, columns = route.T
    is_off = route.min() < 0 or rows.max() >= tiling.rows or columns.max() >= tiling.columns
    if is_off or tiling.tiles.take(steps := (rows * tiling.columns + columns).astype(np.int32)).min() < 0:
        raise CheckFailed("the solution leaves the shape")
    open_sides, passable = tiling.path_sides.take(steps), np.zeros(len(steps) - 1, dtype=bool)
    for side, ahead in enumerate(meetings.beyond(steps[:-1])):
        passable |= (ahead == steps[1:]) & (open_sides[:-1] & 1 << side > 0)
    if not passable.all():
        raise CheckFailed(f"the solution crosses a wall after {show_cell(tuple(route[np.argmin(passable)]))}")
    if tiling.weave and (np.diff(route, 2, axis=0).any(axis=1) & (open_sides[1:-1] == CROSSING)).any():
        raise CheckFailed("the solution turns on a bridge")
    if "no loops" in tiling.claims:
        shortest = not (steps[2:] == steps[:-2]).any()
    else:
        tables = [*meetings.beyond(np.arange(tiling.tiles.size, dtype=np.int32))]
        shortest = _fewest_steps(tiling, tables, int(steps[0]), int(steps[-1])) == len(steps) - 1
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
