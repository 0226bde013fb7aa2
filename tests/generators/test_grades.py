"""Grades, measured by solvers that share nothing with the search."""

import numpy as np
import pytest

import tileart
from tests.support import job_of
from tileart.generators.maze import codes

HABITS = {
    "nearest": lambda to, here, before, goal: abs(to - goal),
    "blocks": lambda to, here, before, goal: abs((to - goal).real) + abs((to - goal).imag),
    "straight": lambda to, here, before, goal: round(abs(np.angle((to - here) / (here - before))), 3),
    "left": lambda to, here, before, goal: np.angle((to - here) / (here - before)),
    "right": lambda to, here, before, goal: -np.angle((to - here) / (here - before)),
}


def waste(tiling, habit):
    """The share of cells that a solver enters off the route, from the end at which it does better."""
    beside, sides, places = tiling.geometry.neighbours(), tiling.path_sides.ravel(), tiling.geometry.centres.ravel()
    route = (tiling.maze.solution @ [tiling.columns, 1]).tolist()

    def run(first, last):
        seen, way = {first}, [first]
        while (cell := way[-1]) != last:
            ways = [
                n for side, n in enumerate(beside[cell].tolist()) if sides[cell] >> side & 1 and n not in {-1, *seen}
            ]
            before = places[way[-2]] if way[1:] else places[cell] - 1j
            if ways:
                way.append(min(ways, key=lambda n: HABITS[habit](places[n], places[cell], before, places[last])))
                seen.add(way[-1])
            else:
                way.pop()
        return len(seen) - len(route)

    return min(run(route[0], route[-1]), run(route[-1], route[0])) / tiling.inside.sum()


def series(grid=None, generator=None, seed=1, **product):
    return tileart.generate_all(
        job_of(seed=seed, grid=grid, generator=generator, product={"kind": "handout", **product})
    )


@pytest.mark.slow
@pytest.mark.parametrize("lattice", ["square", "hex", "triangle", "round"])
def test_no_habit_gives_a_nine_away(lattice):
    mazes = series({"lattice": lattice}, count=6, difficulty=9)
    for habit, least in {"nearest": 0.35, "blocks": 0.35, "straight": 0.2, "left": 0.2, "right": 0.2}.items():
        assert min(waste(maze, habit) for maze in mazes) >= least, habit
    assert np.median([waste(maze, "nearest") for maze in mazes]) >= 0.5


def test_a_hard_route_keeps_off_the_border():
    for maze in series({"columns": 34, "rows": 39}, count=6, difficulty=9):
        rows, columns = maze.maze.solution.T
        assert np.mean((rows < 3) | (rows > 35) | (columns < 3) | (columns > 30)) <= 0.35


@pytest.mark.slow
@pytest.mark.parametrize("grid", [None, {"columns": 20, "rows": 24}, {"lattice": "hex"}, {"lattice": "round"}])
def test_a_range_rises_steadily(grid):
    mazes = series(grid, count=15, difficulty="2..9")
    scores = np.array([maze.maze.difficulty.score for maze in mazes])
    assert [maze.maze.level for maze in mazes] == [2 + n / 2 for n in range(15)]
    assert (np.diff(scores) >= 0).all()
    assert (scores[1:] / scores[:-1]).max() < 1.8
    assert np.corrcoef(range(15), [waste(maze, "nearest") for maze in mazes])[0, 1] > 0.85


@pytest.mark.parametrize("levels", [["easy"] * 4 + ["medium", "hard"], ["hard", "easy", "medium"], [7, 2.5, "easy", 7]])
def test_a_list_is_taken_as_written(levels):
    assert [maze.maze.level for maze in series(difficulty=levels)] == levels


@pytest.mark.parametrize(
    ("written", "levels"), [("2 - 4", [2, 3, 4]), ("Level 3", [3]), (["7,5"], [7.5]), ("1 to 2", [1, 2])]
)
def test_spellings(written, levels):
    assert [maze.maze.level for maze in series(8, difficulty=written)] == levels


@pytest.mark.parametrize(("written", "words"), [(0, "out of range"), ("3..11", "out of range"), ("9..2", "harder to")])
def test_refusals(written, words):
    with pytest.raises(tileart.ConfigError, match=words):
        series(difficulty=written)


@pytest.mark.parametrize(
    ("grid", "generator"),
    [(None, None), ({"mask": "heart"}, None), ({"lattice": "hex"}, {"start": "anywhere"}), (None, {"weave": 0.5})],
)
def test_a_code_holds_a_grade(grid, generator):
    (maze,) = series(grid, generator, difficulty=4.5)
    assert codes.decode(maze.maze.code).kind
    (again,) = series(seed=9, codes=[maze.maze.code])
    assert (again.ids, again.maze.level, again.silhouette) == (maze.ids, 4.5, maze.silhouette)


@pytest.mark.parametrize("tileset", ["vine4", "reduced10", "hex14"])
def test_other_sets_are_graded_too(tileset):
    easy, hard = (
        tileart.generate(job_of(tileset=tileset, grid=16, generator={"method": "maze", "difficulty": n}))
        for n in (1, 10)
    )
    assert hard.maze.difficulty.score > 1.15 * easy.maze.difficulty.score


@pytest.mark.parametrize("lattice", ["square", "hex", "triangle"])
def test_the_route_draws_the_picture_and_the_walls_do_not(lattice):
    (maze,) = series({"lattice": lattice}, {"reveal": "circle"})
    box, on_route = maze.geometry.bounds(maze.inside), np.zeros(maze.inside.shape, dtype=bool)
    on_route[tuple(maze.maze.solution.T)] = True
    away = np.abs(maze.geometry.centres - complex(*box.centre)) - (min(box.width, box.height) / 2 - 2.5)
    assert on_route[away < -0.5].mean() > 0.85
    assert on_route[away > 1].mean() < 0.06
    corridors = np.bitwise_count(maze.path_sides) == 2
    assert abs(corridors[away < 0].mean() - corridors[away > 0].mean()) < 0.25
    assert min(waste(maze, "left"), waste(maze, "right")) > 0.05


@pytest.mark.parametrize("option", ["braid", "weave"])
def test_loops_and_bridges_leave_the_picture_as_it_is(option):
    plain, changed = (series({"columns": 16}, {"reveal": "circle", option: share})[0] for share in (0, 1))
    assert changed.maze.solution.tolist() == plain.maze.solution.tolist()
    assert np.bitwise_count(changed.path_sides).sum() > np.bitwise_count(plain.path_sides).sum()


@pytest.mark.parametrize(("name", "grade"), [("easy", 3), ("medium", 5), ("hard", 7), ("expert", 9)])
def test_a_name_stands_for_its_grade(name, grade):
    (named,), (graded,) = series(difficulty=name), series(difficulty=grade)
    assert named.ids == graded.ids
    assert series(codes=[named.maze.code])[0].ids == named.ids


def test_a_stated_level_sets_the_size_and_age_sets_it_for_the_rest():
    young, older = series(age=5, names={"Ada": None, "Bo": 9})
    assert young.inside.sum() < 80
    assert older.inside.sum() > 8 * young.inside.sum()
    assert series(age=5, generator={"difficulty": 9})[0].inside.shape == older.inside.shape
    assert [maze.inside.shape for maze in series(age=5, count=2, difficulty=[9, 9])] == [older.inside.shape] * 2


@pytest.mark.parametrize("generator", [{"reveal": "heart"}, {"braid": 1}])
def test_a_grade_acts_on_a_hidden_picture_and_a_braid(generator):
    def score(grade):
        mazes = series({"columns": 16, "rows": 16}, generator, count=3, difficulty=grade)
        return np.median([maze.maze.difficulty.score for maze in mazes])

    assert 1.05 * score(1) < score(5) < score(10) / 1.05


def test_a_graded_route_still_draws_its_picture():
    grid = {"columns": 16, "rows": 16}
    easy, hard = (series(grid, {"reveal": "heart"}, difficulty=grade)[0] for grade in (1, 10))
    assert easy.maze.solution.tolist() == hard.maze.solution.tolist()


def test_a_tiny_grid_is_labelled_with_the_level_that_it_can_hold(heard):
    mazes = series({"columns": 4, "rows": 4}, difficulty=[2, 9, "expert"])
    assert [maze.maze.level for maze in mazes] == [2, 3, 3]
    assert all("16 cells are too few for a level above 3" in warning for warning in heard.warnings)
    assert heard.warnings


@pytest.mark.parametrize("method", ["labyrinth", "random"])
def test_a_level_that_can_only_choose_the_size_is_not_printed_on_a_stated_grid(method, heard):
    assert [maze.maze.level for maze in series(None, method, difficulty=[2, 3])] == [2, 3]
    assert not heard.warnings
    assert [maze.maze.level for maze in series(8, method, difficulty=[2, 9])] == [None, None]
    assert "product.difficulty: this has no effect" in heard.warnings[0]


def test_a_level_keeps_its_number_of_cells_where_a_density_leaves_some_empty():
    easier, harder = series(difficulty=[3, 5])
    (thinned,) = series(None, {"method": "maze", "density": "radial"}, difficulty=4)
    assert easier.inside.sum() < thinned.inside.sum() < harder.inside.sum()
