"""Reading a layout of any lattice from its public outlines alone."""

from collections import defaultdict
from itertools import pairwise

import numpy as np
import shapely

from tests.generators.support import distances

EVERY_PATH = {"square": "wang16", "hex": "hex64", "triangle": "triangle8", "round": "round"}


def cells(layout):
    return [tuple(cell) for cell in np.argwhere(layout.inside).tolist()]


def polygon(layout, cell):
    return shapely.Polygon(layout.outline(cell))


def sides_by_place(tiling):
    """The cells and the edges that lie at the middle of each side."""
    found = defaultdict(list)
    for cell in cells(tiling):
        shape, tile = tiling.geometry.shape_at(cell), tiling.tileset.tiles[tiling.tiles[cell]]
        for side in shape.real_sides:
            middle = tiling.geometry.door(cell, side)[0]
            assert polygon(tiling, cell).exterior.distance(shapely.Point(middle.real, middle.imag)) < 0.01
            edge = tile.edges[(side - tiling.turns[cell]) % len(tile.edges)]
            found[round(middle.real + 1e-7, 4), round(middle.imag + 1e-7, 4)].append((cell, edge))
    return found


def assert_edges_match(tiling):
    outer = []
    for (_, edge), *other in sides_by_place(tiling).values():
        assert not other or [edge[::-1]] == [theirs for _, theirs in other]
        outer += [] if other or set(edge) == {"0"} else [edge]
    ends = (tiling.maze.start, tiling.maze.finish) if tiling.maze else ()
    assert tiling.border != "closed" or len(outer) == sum(end.opening is not None for end in ends)


def graph_of(tiling):
    graph = {cell: [] for cell in cells(tiling)}
    for pair in sides_by_place(tiling).values():
        if len(pair) == 2 and pair[0][1] == ("1",):
            graph[pair[0][0]].append(pair[1][0])
            graph[pair[1][0]].append(pair[0][0])
    return graph


def assert_sound_maze(tiling):
    """Gives the number of its loops."""
    assert_edges_match(tiling)
    graph, route = graph_of(tiling), [tuple(cell) for cell in tiling.maze.solution.tolist()]
    far = distances(graph, tiling.maze.start.cell)
    assert len(far) == len(graph)
    assert [far[cell] for cell in route] == list(range(far[tiling.maze.finish.cell] + 1))
    assert all(after in graph[before] for before, after in pairwise(route))
    return sum(map(len, graph.values())) // 2 - len(graph) + 1
