"""Making tilings as a user does, and reading them with code that shares nothing with the product."""

from collections import deque
from contextlib import contextmanager

from hypothesis import settings
from hypothesis import strategies as st

import tileart
from tileart.runtime.feedback import Listener, report_to

STEPS = ((-1, 0), (0, 1), (1, 0), (0, -1))


def examples(count):
    return settings(max_examples=count, derandomize=True, deadline=None, database=None)


def job(tileset, generator, columns=None, rows=None, seed=1, product=None, **grid):
    grid = {key: value for key, value in {"columns": columns, "rows": rows, **grid}.items() if value is not None}
    config = {"seed": seed, "tileset": tileset, "generator": generator, "grid": grid, "product": product}
    return tileart.build_job(config)


def make(*arguments, **keys):
    return tileart.generate(job(*arguments, **keys))


def maze(tileset="wang16", columns=None, rows=None, seed=1, mask=None, **options):
    return make(tileset, {"method": "maze", **options}, columns, rows, seed, mask=mask)


@contextmanager
def messages():
    """Collects notes and warnings."""
    heard, listener = [], Listener()
    listener.note = listener.warn = heard.append
    with report_to(listener):
        yield heard


@st.composite
def masks(draw, most=7):
    """Lines of `#` and `.`, with holes, islands and spurs."""
    columns, rows = draw(st.integers(2, most)), draw(st.integers(2, most))
    line = st.lists(st.sampled_from("####."), min_size=columns, max_size=columns).map("".join)
    return draw(st.lists(line, min_size=rows, max_size=rows).map("\n".join).filter(lambda text: "#" in text))


def drawn_cells(mask):
    return {(r, c) for r, line in enumerate(mask.split()) for c, mark in enumerate(line) if mark == "#"}


def ahead(cell, side):
    return cell[0] + STEPS[side][0], cell[1] + STEPS[side][1]


def edges_of(tiling):
    """Each cell's four edges, as laid."""
    tiles, turns = tiling.tiles.tolist(), tiling.turns.tolist()
    return {
        (r, c): [tiling.tileset.tiles[tile].edges[(side - turns[r][c]) % 4] for side in range(4)]
        for r, line in enumerate(tiles)
        for c, tile in enumerate(line)
        if tile >= 0
    }


def paths_of(tiling):
    """The sides that paths leave each cell by."""
    return {cell: [side for side in range(4) if edges[side] == ("1",)] for cell, edges in edges_of(tiling).items()}


def neighbour(tiling, cell, side):
    row, column = ahead(cell, side)
    return (row % tiling.rows, column % tiling.columns) if tiling.border == "wrap" else (row, column)


def assert_edges_match(tiling):
    edges = edges_of(tiling)
    ends = {(end.cell, end.opening) for end in (tiling.maze.start, tiling.maze.finish)} if tiling.maze else set()
    for cell, own in edges.items():
        for side in range(4):
            if other := edges.get(neighbour(tiling, cell, side)):
                assert own[side] == other[side ^ 2][::-1]
            elif tiling.border == "closed":
                assert set(own[side]) == {"1" if (cell, side) in ends else "0"}


def graph_of(tiling):
    """Who is joined to whom. A node is a cell and a deck: a bridge has two."""
    paths = paths_of(tiling)

    def node(cell, side):
        return cell, side % 2 if tiling.weave and len(paths[cell]) == 4 else 0

    graph = {}
    for cell, sides in paths.items():
        for side in sides:
            links = graph.setdefault(node(cell, side), [])
            if (other := neighbour(tiling, cell, side)) in paths:
                links.append(node(other, side))
    return graph


def distances(graph, source):
    found, waiting = {source: 0}, deque([source])
    while waiting:
        node = waiting.popleft()
        for other in graph[node]:
            if other not in found:
                found[other] = found[node] + 1
                waiting.append(other)
    return found


def is_one_piece(tiling):
    graph = graph_of(tiling)
    return not graph or len(distances(graph, next(iter(graph)))) == len(graph)


def loop_count(tiling):
    """For a tiling in one piece."""
    graph = graph_of(tiling)
    return sum(map(len, graph.values())) // 2 - len(graph) + 1


def count_cells(tiling, path_ends):
    return sum(len(sides) == path_ends for sides in paths_of(tiling).values())


def assert_shortest_route(tiling):
    route, paths = [tuple(cell) for cell in tiling.maze.solution.tolist()], paths_of(tiling)
    assert (route[0], route[-1]) == (tiling.maze.start.cell, tiling.maze.finish.cell)
    assert all(route[n + 1] in [ahead(cell, side) for side in paths[cell]] for n, cell in enumerate(route[:-1]))
    assert distances(graph_of(tiling), (route[0], 0))[route[-1], 0] == len(route) - 1


def assert_sound_maze(tiling):
    assert_edges_match(tiling)
    assert count_cells(tiling, 0) == 0
    assert is_one_piece(tiling)
    assert_shortest_route(tiling)
