import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw

import tileart
from tests.generators.support import assert_shortest_route, examples, job
from tests.support import job_of
from tileart.generators.maze import codes
from tileart.generators.maze.ends import PLACES
from tileart.solvers.carvers import CARVERS

LEVELS = ["easy", "medium", "hard", "expert"]


def series(tileset="wang16", generator=None, size=(), seed=1, mask=None, **product):
    return tileart.generate_all(
        job(tileset, generator, *size, seed=seed, mask=mask, product={"kind": "handout", **product})
    )


@pytest.mark.parametrize(
    ("tileset", "size"), [("wang16", ()), ("wang16", (12, 12)), ("reduced10", (12, 12)), ("vine4", (10, 10))]
)
def test_a_range_gives_distinct_mazes_in_rising_order(tileset, size):
    mazes = series(tileset, size=size, count=12, difficulty="easy..hard")
    scores = [tiling.maze.difficulty.score for tiling in mazes]
    assert len({str(tiling.ids) + str(tiling.turns) for tiling in mazes}) == 12
    assert scores == sorted(scores)
    assert [tiling.maze.level for tiling in mazes] == [level for level in LEVELS[:3] for _ in range(4)]


@pytest.mark.parametrize("seed", range(4))
def test_levels_stay_in_order_where_their_scores_overlap(seed):
    mazes = series("wang16", {"method": "maze", "algorithm": "prim"}, (8, 8), seed, count=16, difficulty="easy..expert")
    assert [tiling.maze.level for tiling in mazes] == [level for level in LEVELS for _ in range(4)]


def test_a_grid_with_too_few_mazes_says_so():
    with pytest.raises(tileart.GaveUp, match="found only"):
        series(size=(2, 2), count=30)


def test_a_series_of_found_mazes_skips_layouts_with_no_route():
    for seed in range(12):
        for tiling in series({"name": "wang16", "weights": {0: 12}}, "random", (4, 4), seed, count=2):
            assert_shortest_route(tiling)


@pytest.mark.parametrize(
    ("tileset", "generator"),
    [
        ("wang16", None),
        ("reduced10", None),
        ("vine4", None),
        ("labyrinth6", None),
        ("wang16", {"method": "maze", "algorithm": "eller", "braid": 0.3, "weave": True, "finish": [3, 4]}),
    ],
)
def test_a_code_alone_makes_the_maze_again(tileset, generator):
    for first in series(tileset, generator, (9, 8), seed=2**40, count=2, difficulty="easy..hard"):
        (again,) = series(seed=9, codes=[first.maze.code])
        assert (again.ids, again.turns.tolist(), again.maze.code) == (first.ids, first.turns.tolist(), first.maze.code)


def test_a_shaped_maze_needs_its_shape_again():
    mask = "#####\n##.##\n#####\n#####"
    (first,) = series(mask=mask, count=1)
    assert series(mask=mask, codes=[first.maze.code])[0].ids == first.ids
    with pytest.raises(tileart.ConfigError, match="cannot hold"):
        series(codes=[first.maze.code])


SIDES, SHARES = st.integers(1, 20_000), st.integers(0, 100).map(lambda number: number / 100)
ENDS = st.sampled_from(PLACES) | st.tuples(SIDES, SIDES)
TWEAKS = st.builds(codes.Tweaks, st.sampled_from([None, *CARVERS]), SHARES, SHARES, ENDS, ENDS)


@examples(100)
@given(st.integers(0, 2**63 - 1), st.sampled_from([None, *LEVELS]), SIDES, SIDES, st.sampled_from(codes.KINDS), TWEAKS)
def test_codes_round_trip_however_they_are_typed(seed, level, columns, rows, kind, tweaks):
    recipe = codes.Recipe(seed, level, columns, rows, kind, tweaks)
    code = codes.encode(recipe)
    assert codes.decode(code) == recipe
    assert codes.decode(code.lower().replace("-", " ").replace("0", "o").replace("1", "l")) == recipe


def test_typos_are_caught():
    code = codes.encode(codes.Recipe(987_654, "hard", 24, 30, codes.KINDS[0])).replace("-", "")
    typos = {code[:n] + digit + code[n + 1 :] for n in range(len(code)) for digit in [*"0123456789ABCXYZU?", ""]}
    typos |= {code[:n] + code[n + 1] + code[n] + code[n + 2 :] for n in range(len(code) - 1)}
    for typo in typos - {code}:
        with pytest.raises(tileart.ConfigError, match="not a maze code"):
            codes.decode(typo)


@pytest.mark.parametrize(
    "config",
    [
        {"generator": {"method": "maze", "density": "radial"}},
        {"generator": {"method": "maze", "braid": 0.333}},
        {"generator": {"reveal": "heart"}, "grid": 16},
        {"tileset": {"name": "wang16", "exclude": [15]}},
        {"grid": {"mask": {"shape": "heart", "invert": True}}},
        {"grid": {"mask": {"text": "O"}, "lattice": "round"}},
    ],
)
def test_a_code_that_cannot_hold_a_setting_asks_for_the_config(config):
    first = tileart.generate(job_of(**config, product={"kind": "handout", "difficulty": "easy"}))
    again = {"kind": "handout", "codes": [first.maze.code]}
    assert tileart.generate(job_of(**config, product=again)).ids == first.ids
    with pytest.raises(tileart.ConfigError, match="--config"):
        tileart.generate(job_of(product=again))


def test_a_whole_code_takes_no_setting_from_the_config():
    (first,) = series(size=(9, 8))
    other = job_of(generator={"method": "maze", "density": "radial"}, product={"codes": [first.maze.code]})
    assert tileart.generate(other).ids == first.ids


def test_a_code_of_a_later_version_is_refused():
    code = codes.encode(codes.Recipe(1, None, 9, 8, codes.KINDS[0], version=codes.VERSION + 1))
    with pytest.raises(tileart.ConfigError, match="later tileart"):
        codes.decode(code)


@pytest.mark.parametrize("lattice", ["square", "hex"])
def test_a_picture_is_cropped_to_its_shape_unless_told_not_to(lattice, here):
    picture = Image.new("1", (200, 300), 1)
    ImageDraw.Draw(picture).rectangle((20, 30, 69, 89), fill=0)
    picture.save("block.png")

    def columns_used(crop):
        grid = {"mask": {"image": "block.png", "crop": crop}, "columns": 20, "lattice": lattice}
        maze = tileart.generate(job_of(grid=grid, product="handout"))
        assert tileart.generate(job_of(grid=grid, product={"codes": [maze.maze.code]})).ids == maze.ids
        return maze.inside.any(axis=0).sum()

    assert columns_used(crop=True) == 20
    assert columns_used(crop=False) <= 6
