from itertools import combinations
from statistics import median

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from tests.generators.support import (
    assert_shortest_route,
    assert_sound_maze,
    count_cells,
    distances,
    drawn_cells,
    examples,
    graph_of,
    loop_count,
    make,
    masks,
    maze,
    messages,
    paths_of,
)
from tileart import ConfigError, Impossible
from tileart.generators.maze.best_route import as_maze
from tileart.generators.maze.ends import PLACES
from tileart.solvers.carvers import CARVERS

SIZES = [(1, 1), (1, 2), (2, 1), (1, 7), (7, 1), (2, 2), (2, 7), (3, 3), (5, 4), (13, 11)]
ALGORITHMS = st.sampled_from([None, *CARVERS])
SEEDS = st.integers(0, 1000)


@pytest.mark.parametrize("tileset", ["wang16", "vine4"])
@pytest.mark.parametrize("algorithm", CARVERS)
def test_every_algorithm_makes_a_perfect_maze_at_every_size(algorithm, tileset):
    for seed, size in enumerate(SIZES):
        tiling = maze(tileset, *size, seed, algorithm=algorithm)
        assert_sound_maze(tiling)
        assert loop_count(tiling) == 0
        assert None not in (tiling.maze.start.opening, tiling.maze.finish.opening)


@pytest.mark.parametrize("algorithm", [None, *CARVERS])
def test_reduced10_at_every_size(algorithm):
    for seed, size in enumerate(SIZES):
        assert_sound_maze(maze("reduced10", *size, seed, algorithm=algorithm))


def test_reduced10_has_a_long_route_and_loops_that_mislead():
    for seed in range(4):
        tiling = maze("reduced10", 20, 20, seed)
        assert len(tiling.maze.solution) > 2 * 40
        assert loop_count(tiling) > 3
        assert tiling.maze.difficulty.wrong_turn_depth > 40


def test_reduced10_routes_keep_to_neither_side():
    leans = [(route[:, 0] - route[:, 1]).mean() for route in routes("reduced10", 20, range(12))]
    assert abs(sum(leans) / len(leans)) < 3


def routes(tileset, side, seeds):
    return (maze(tileset, side, side, seed).maze.solution for seed in seeds)


@examples(150)
@given(masks(), ALGORITHMS, SEEDS, st.sampled_from([0, 0.5, 1]), st.sampled_from([0, 1]))
def test_wang16_fills_any_shape(mask, algorithm, seed, braid, weave):
    tiling = maze(mask=mask, seed=seed, algorithm=algorithm, braid=braid, weave=weave)
    assert_sound_maze(tiling)
    assert set(paths_of(tiling)) >= drawn_cells(mask)
    assert braid or loop_count(tiling) == 0


def doubled(mask):
    """The smallest rectangle round the mask, at twice the size."""
    lines = mask.split()
    return "\n".join(["#" * 2 * len(lines[0])] * 2 * len(lines))


@pytest.mark.slow
@examples(150)
@given(st.sampled_from(["vine4", "reduced10"]), masks(), ALGORITHMS, SEEDS)
def test_smaller_sets_fill_a_shape_or_say_why_not(tileset, mask, algorithm, seed):
    try:
        tiling = maze(tileset, mask=mask, seed=seed, algorithm=algorithm)
    except Impossible:
        # Both sets can fill any even rectangle.
        tiling = maze(tileset, mask=(mask := doubled(mask)), seed=seed, algorithm=algorithm)
    assert_sound_maze(tiling)
    assert set(paths_of(tiling)) >= drawn_cells(mask)


@pytest.mark.parametrize("tileset", ["wang16", "reduced10", "vine4"])
def test_letters_are_bridged(tileset):
    with messages() as heard:
        assert_sound_maze(maze(tileset, 40, mask={"text": "Bo i"}))
    assert any("parts" in text for text in heard)


@pytest.mark.parametrize(
    ("tileset", "method"), [("wang16", "maze"), ("reduced10", "maze"), ("labyrinth6", "labyrinth")]
)
def test_a_picture_keeps_its_hole(tmp_path, tileset, method):
    picture = Image.new("L", (200, 200), 255)
    ImageDraw.Draw(picture).ellipse((5, 5, 195, 195), outline=0, width=55)
    picture.save(tmp_path / "ring.png")
    tiling = make(tileset, method, 21, mask=str(tmp_path / "ring.png"))
    assert_sound_maze(tiling)
    assert (tiling.inside[10, 10], tiling.inside[10, 3], tiling.inside[0, 0]) == (False, True, False)


@pytest.mark.parametrize("tileset", ["wang16", "vine4"])
@pytest.mark.parametrize("share", [0.25, 0.5, 1])
def test_braid_removes_its_share_of_dead_ends(tileset, share):
    before, after = (maze(tileset, 20, 20, algorithm="kruskal", braid=braid) for braid in (0, share))
    assert_sound_maze(after)
    assert count_cells(after, 1) == pytest.approx(count_cells(before, 1) * (1 - share), abs=0.5)


@pytest.mark.parametrize("algorithm", CARVERS)
def test_more_weave_gives_more_bridges_and_still_no_loop(algorithm):
    few, many = (maze("wang16", 14, 14, algorithm=algorithm, weave=weave) for weave in (0.2, 1))
    assert 0 < count_cells(few, 4) < count_cells(many, 4)
    assert_sound_maze(many)
    assert loop_count(many) == 0


@pytest.mark.parametrize(
    ("place", "cell"),
    [("top", (0, 3)), ("west", (2, 0)), ("bottom-left", (4, 0)), ("center", (2, 3)), ([1, 5], (1, 5)), ("3,6", (3, 6))],
)
@pytest.mark.parametrize("tileset", ["wang16", "reduced10", "vine4"])
def test_an_end_is_where_it_was_asked_for(tileset, place, cell):
    for key in ("start", "finish"):
        tiling = maze(tileset, 7, 5, **{key: place})
        assert getattr(tiling.maze, key).cell == cell
        assert_sound_maze(tiling)


@examples(120)
@given(
    st.sampled_from([("wang16", 0), ("wang16", 1), ("vine4", 0), ("reduced10", 0)]),
    st.lists(st.sampled_from(PLACES), min_size=2, max_size=2, unique=True),
    st.tuples(st.integers(4, 8), st.integers(4, 8)),
    SEEDS,
)
def test_any_two_places_make_a_maze(kind, places, size, seed):
    tiling = maze(kind[0], *size, seed, weave=kind[1], start=places[0], finish=places[1])
    assert_sound_maze(tiling)
    assert tiling.maze.start.cell != tiling.maze.finish.cell


def test_automatic_ends_are_far_apart():
    for route in routes("wang16", 12, range(10)):
        assert abs(route[0] - route[-1]).sum() >= 15


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"start": [9, 0]}, "outside the grid"),
        ({"finish": [-1, 0]}, "outside the grid"),
        ({"start": [1, 1], "mask": "###\n#.#\n###", "columns": 3, "rows": 3}, "outside the shape"),
        ({"start": [0, 0], "finish": "top-left"}, "both at"),
        ({"start": "tpo"}, "top"),
        ({"tileset": "labyrinth6"}, "needs forks"),
        ({"tileset": "segment70"}, "needs tiles"),
        ({"tileset": "vine4", "weave": True}, "weaving takes"),
    ],
)
def test_faults_are_named(options, words):
    with pytest.raises(ConfigError, match=words):
        maze(**{"columns": 5, "rows": 5, **options})


def test_a_narrowed_set_makes_a_sound_maze_unless_a_corner_has_no_tile():
    # A corner can take a dead end or a bend, and these pairs never rule out both.
    for excluded in combinations((3, 5, 7, 10, 13, 15), 2):
        assert_sound_maze(maze({"name": "wang16", "exclude": excluded}, 6, 5, sum(excluded)))
    with pytest.raises(Impossible, match="cannot make a maze here"):
        maze({"name": "wang16", "exclude": [2, 4, 6]}, 6, 5, start="right", finish="bottom")


@pytest.mark.slow
@pytest.mark.parametrize("tileset", ["wang16", "reduced10", "vine4"])
def test_levels_differ_on_a_fixed_grid(tileset):
    scores = [
        median(maze(tileset, 16, 16, seed, difficulty=level).maze.difficulty.score for seed in range(7))
        for level in ("easy", "medium", "hard", "expert")
    ]
    assert scores == sorted(set(scores))
    assert scores[-1] > (1.1 if tileset == "reduced10" else 1.4) * scores[0]


@pytest.mark.parametrize(("tileset", "method"), [("minimal4", "seeded"), ("wang16", "random"), ("reduced10", "random")])
def test_a_found_maze_takes_the_openings_that_are_farthest_apart(tileset, method):
    for seed in range(5):
        tiling = as_maze(make(tileset, method, 9, 8, seed))
        graph = graph_of(tiling)
        doors = [(cell, 0) for cell, sides in paths_of(tiling).items() if len(sides) > len(graph.get((cell, 0), ()))]
        farthest = max(far for door in doors for node, far in distances(graph, door).items() if node in doors)
        assert_shortest_route(tiling)
        assert len(tiling.maze.solution) == farthest + 1


def test_a_layout_with_no_route_is_not_a_maze():
    with pytest.raises(Impossible, match="cannot be a maze"):
        as_maze(make({"name": "wang16", "include": [0]}, "random", 5, 5))
