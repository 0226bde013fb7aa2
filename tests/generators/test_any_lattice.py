"""Every method on every lattice. Layouts are read back from their cells' outlines alone."""

from dataclasses import replace
from itertools import pairwise
from typing import get_args

import numpy as np
import pytest
import shapely
from PIL import Image

import tileart
from tests.generators.support import distances, make
from tests.generators.test_grades import waste
from tests.lattices.reading import assert_edges_match, assert_sound_maze, cells, graph_of, polygon, sides_by_place
from tests.support import file_of, job_of, mostly_slow, png_pixels
from tileart.geometry.lattices import LATTICES
from tileart.geometry.symmetry import Symmetry
from tileart.tilesets.wang import name_of_every_path

WITH_BRIDGES = [name for name, kind in LATTICES.items() if kind.sides >= 4]
REPEATING = [name for name, kind in LATTICES.items() if kind.wrap_step]
MIRRORS = {"left-right", "top-bottom", "both", "half-turn"}
OF_A_SQUARE = MIRRORS | {"quarter-turn", "all"}
OF_A_HEXAGON = MIRRORS | {"third-turn", "sixth-turn", "all"}
SYMMETRIES = {
    **dict.fromkeys(["square", "4.8.8"], OF_A_SQUARE),
    **dict.fromkeys(["hex", "triangle", "round", "3.6.3.6", "3.4.6.4", "3.12.12", "4.6.12"], OF_A_HEXAGON),
    "cairo": MIRRORS | {"quarter-turn"},
    **dict.fromkeys(["decagon-bowtie", "girih"], MIRRORS | {"all"}),
}
MOVES = {
    "left-right": lambda z: -z.conjugate(),
    "top-bottom": lambda z: z.conjugate(),
    "both": lambda z: z.conjugate(),
    "all": lambda z: -z.conjugate(),
    "half-turn": lambda z: -z,
    "third-turn": lambda z: z * np.exp(2j * np.pi / 3),
    "quarter-turn": lambda z: z * 1j,
    "sixth-turn": lambda z: z * np.exp(1j * np.pi / 3),
}


def on_lattices(names=LATTICES, quick=3):
    return pytest.mark.parametrize("lattice", mostly_slow(names, quick))


def lay(lattice, generator, rows=10, seed=1, **grid):
    """A layout of about `rows` squared cells, in the set that has every path."""
    columns, rows = (None, rows // 2 + 1) if lattice == "round" else (rows, rows)
    return make(name_of_every_path(lattice), generator, columns, rows, seed, lattice=lattice, **grid)


def handout(lattice, generator="maze", mask=None, **product):
    grid = {"lattice": lattice, "mask": mask}
    return tileart.generate_all(job_of(grid=grid, generator=generator, product={"kind": "handout", **product}))


def inner_cell(tiling):
    """The cell nearest to a point a little off the middle."""
    box = tiling.geometry.bounds(tiling.inside)
    point = complex(*box.centre) + box.width / 6
    return min(cells(tiling), key=lambda cell: abs(tiling.geometry.centres[cell] - point))


def pin_like(tiling, cell):
    return {"cell": list(cell), "tile": tiling.ids[cell[0]][cell[1]]}


# Mazes


@on_lattices(quick=2)
def test_each_grade_is_harder_than_the_last_on_the_same_grid(lattice):
    scores = []
    wastes = []
    for grade in (1, 4, 7, 10):
        mazes = [lay(lattice, {"method": "maze", "difficulty": grade}, 18, seed) for seed in range(5)]
        scores.append(np.median([maze.maze.difficulty.score for maze in mazes]))
        wastes.append(np.median([waste(maze, "nearest") for maze in mazes]))
    assert all(easier < harder for easier, harder in pairwise(scores)), scores
    assert all(easier < harder for easier, harder in pairwise(wastes[:3])), wastes
    assert wastes[-1] > wastes[0] + 0.25


@on_lattices(quick=2)
@pytest.mark.parametrize("mask", [None, "heart"])
@pytest.mark.parametrize("generator", [{"method": "maze", "braid": 0.3, "start": "left"}, "labyrinth"], ids=str)
def test_a_code_alone_makes_the_same_maze(lattice, generator, mask):
    (maze,) = handout(lattice, generator, mask, difficulty=2.5)
    (again,) = tileart.generate_all(job_of(seed=9, product={"kind": "handout", "codes": [maze.maze.code]}))
    assert (again.lattice, again.ids) == (lattice, maze.ids)
    assert again.maze.solution.tolist() == maze.maze.solution.tolist()


def graph_of_weave(tiling):
    """A node is a cell and a deck. Four paths make a bridge, whose decks take them by turns round the cell."""
    doors = {cell: [] for cell in cells(tiling)}
    for place, sides in sides_by_place(tiling).items():
        for cell, edge in sides:
            if edge == ("1",):
                doors[cell].append(place)
    nodes_at = {}
    for cell, places in doors.items():
        places.sort(key=lambda place: polygon(tiling, cell).exterior.project(shapely.Point(place)))
        for number, place in enumerate(places):
            nodes_at.setdefault(place, []).append((cell, number % 2 if len(places) == 4 else 0))
    graph = {node: [] for nodes in nodes_at.values() for node in nodes}
    for first, second in (nodes for nodes in nodes_at.values() if len(nodes) == 2):
        graph[first].append(second)
        graph[second].append(first)
    return graph


@on_lattices(WITH_BRIDGES)
@pytest.mark.parametrize("mask", mostly_slow([None, "ring"], 1))
def test_a_weave_is_one_tree_with_bridges(lattice, mask):
    tiling = lay(lattice, {"method": "maze", "weave": 1, "difficulty": 5}, 16 if mask else 10, mask=mask)
    assert_edges_match(tiling)
    graph = graph_of_weave(tiling)
    from_start = distances(graph, (tiling.maze.start.cell, 0))
    assert len(from_start) == len(graph) > len(cells(tiling)) + 1
    assert sum(map(len, graph.values())) == 2 * (len(graph) - 1)
    assert from_start[tiling.maze.finish.cell, 0] == len(tiling.maze.solution) - 1


def test_a_weave_that_walls_in_a_small_cell_is_spanned_again():
    tiling = make(None, {"method": "maze", "weave": 1, "algorithm": "eller"}, None, 18, seed=51, lattice="3.6.3.6")
    graph = graph_of_weave(tiling)
    assert len(distances(graph, min(graph))) == len(graph)


def test_a_shape_that_needs_a_crossroads_cannot_be_woven():
    cross = "\n".join(["..#..", "..#..", "#####", "..#..", "..#.."])
    with pytest.raises(tileart.Impossible, match="four paths make a bridge"):
        make("wang16", {"method": "maze", "weave": 1}, mask=cross)


@on_lattices()
def test_a_maze_keeps_its_pins_and_goes_round_a_blank_one(lattice):
    other = lay(lattice, "maze", seed=2)
    cell = inner_cell(other)
    tiling = lay(lattice, {"method": "maze", "difficulty": 6}, pins=[pin_like(other, cell)])
    assert assert_sound_maze(tiling) == 0
    assert tiling.path_sides[cell] == other.path_sides[cell]
    assert tiling.ids != other.ids

    graph = graph_of(lay(lattice, "maze", pins=[{"cell": list(cell), "tile": 0}]))
    assert graph.pop(cell) == []
    assert len(distances(graph, min(graph))) == len(graph)


@pytest.mark.parametrize(
    ("pins", "words"),
    [
        ({(2, 2): 6, (2, 3): 12, (3, 2): 3, (3, 3): 9}, "close a loop"),
        ({(2, 2): 2, (2, 3): 1}, "do not match"),
        ({(0, 1): 0, (1, 0): 0}, "cut cell"),
    ],
)
def test_pins_that_no_maze_can_keep_are_explained(pins, words):
    with pytest.raises(tileart.Impossible, match=words):
        lay("square", "maze", pins=[{"cell": list(cell), "tile": tile} for cell, tile in pins.items()])


# Labyrinths


def assert_one_line(tiling, is_loop):
    """Gives the line's cells."""
    assert_edges_match(tiling)
    graph = {cell: others for cell, others in graph_of(tiling).items() if others}
    assert len(distances(graph, min(graph))) == len(graph)
    ends = set() if is_loop else {tiling.maze.start.cell, tiling.maze.finish.cell}
    assert all(len(others) == (1 if cell in ends else 2) for cell, others in graph.items())
    return set(graph)


@on_lattices()
@pytest.mark.parametrize("mask", mostly_slow([None, "heart"], 1))
@pytest.mark.parametrize("loop", [False, True])
def test_a_labyrinth_is_one_line_through_nearly_all_that_it_could_visit(lattice, loop, mask):
    tiling = lay(lattice, {"method": "labyrinth", "loop": loop}, 16, mask=mask)
    # These have two triangles to each large cell, and no two triangles touch, so a third are out of reach.
    least_share = 0.55 if lattice in ("3.6.3.6", "3.12.12") else 0.85
    assert len(assert_one_line(tiling, loop)) >= least_share * tiling.inside.sum()


@on_lattices()
def test_a_labyrinth_passes_through_a_pin(lattice):
    other = lay(lattice, "labyrinth", seed=2)
    cell = tuple(other.maze.solution[len(other.maze.solution) // 2].tolist())
    tiling = lay(lattice, "labyrinth", pins=[pin_like(other, cell)])
    assert cell in assert_one_line(tiling, is_loop=False)
    assert tiling.path_sides[cell] == other.path_sides[cell]


@pytest.mark.parametrize("lattice", mostly_slow(["penrose", "triangle", "3.6.3.6"], 1))
def test_a_loop_reaches_every_letter_of_a_name(lattice):
    job = job_of(grid={"lattice": lattice, "mask": {"text": "Emily"}}, generator={"method": "labyrinth", "loop": True})
    tiling = tileart.generate(job)
    line = np.array([tiling.geometry.centres[cell] for cell in assert_one_line(tiling, is_loop=True)])
    assert np.ptp(line.real) > 0.9 * tiling.geometry.bounds(job.spec.grid().inside).width


def test_the_rings_span_a_wide_mask():
    assert job_of(grid={"lattice": "round", "mask": {"text": "ADA"}}).spec.grid().inside.sum() > 300


def test_sat_joins_polygons_that_meet_with_the_same_side(monkeypatch):
    monkeypatch.setattr("tileart.solvers.connect._join_locally", lambda *arguments: False)
    tiling = lay("penrose", {"connected": True}, 12, border="closed")
    assert_edges_match(tiling)
    graph = {cell: others for cell, others in graph_of(tiling).items() if others}
    assert len(distances(graph, min(graph))) == len(graph)


# Patterns


@on_lattices(REPEATING)
def test_a_wrapped_fill_repeats(lattice):
    repeat_rows, repeat_columns = LATTICES[lattice].wrap_step
    tileset = name_of_every_path(lattice)
    tiling = make(tileset, {"connected": True}, 2 * repeat_columns, 2 * repeat_rows, border="wrap")
    # Four copies side by side match only if opposite sides do.
    assert_edges_match(replace(tiling, tiles=np.tile(tiling.tiles, (2, 2)), turns=np.tile(tiling.turns, (2, 2))))


SYMMETRIC = [(lattice, symmetry) for lattice, symmetries in SYMMETRIES.items() for symmetry in sorted(symmetries)]


@pytest.mark.parametrize("case", [*mostly_slow(SYMMETRIC, 5, "-".join), ("round", "all")])
@pytest.mark.parametrize("connected", [False, True])
def test_a_lattice_s_symmetry_lays_every_path_on_a_path(case, connected):
    lattice, symmetry = case
    tiling = lay(lattice, {"symmetry": symmetry, "connected": connected}, 14, border="closed")
    assert_edges_match(tiling)
    is_path = {complex(*place): sides[0][1] == ("1",) for place, sides in sides_by_place(tiling).items()}
    places = np.array([*is_path]) - np.mean([*is_path])
    paths = places[[*is_path.values()]]
    assert 0 < len(paths) < len(places)
    assert np.abs(MOVES[symmetry](paths)[:, None] - paths).min(axis=1).max() < 1e-3


@pytest.mark.parametrize("lattice", LATTICES)
def test_a_symmetry_that_the_lattice_lacks_is_refused(lattice):
    for symmetry in set(get_args(Symmetry)) - SYMMETRIES.get(lattice, set()):
        with pytest.raises(tileart.ConfigError, match="does not have that symmetry"):
            job_of(grid={"lattice": lattice}, generator={"symmetry": symmetry})


@on_lattices(quick=1)
def test_the_page_is_dark_where_the_picture_is(lattice, tmp_path):
    Image.linear_gradient("L").save(tmp_path / "ramp.png")
    page = file_of(
        "png",
        60,
        grid={"lattice": lattice, "rows": 14 if lattice == "round" else 30},
        generator={"picture": str(tmp_path / "ramp.png")},
        style={"name": "pipes", "palette": "print"},
        page={"size": [100, 100], "margin": 0},
    )
    grey = png_pixels(page)[30:-30, 70:-70, 0]
    assert np.corrcoef(np.arange(6), [band.mean() for band in np.array_split(grey, 6)])[0, 1] > 0.9
