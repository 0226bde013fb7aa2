from itertools import combinations

import pytest

from tileart import pipeline
from tileart.config import examples
from tileart.config.reading import build_job, load_job
from tileart.generators.edge_puzzle import complete
from tileart.runtime.errors import GaveUp, Impossible
from tileart.studio.running import run_task
from tileart.studio.tasks.base import Workspace
from tileart.studio.tasks.play import hints
from tileart.studio.tasks.play.choices import SOLVABLE
from tileart.studio.tasks.play.games import is_playable
from tileart.studio.tasks.play.position import Position, read_position
from tileart.studio.tasks.play.ready_games import MAZES, PUZZLES

# Its tiles have copies, one may not turn, one lies only where it is pinned, and some are left over.
OWN_TILES = """
tileset:
  rotate: true
  tiles:
    - {id: corner, edges: [0, sea, sea, 0], count: 6}
    - {id: side, edges: [0, sea, sea, sea], count: 5}
    - {id: top, edges: [0, sea, sea, sea], rotate: false}
    - {id: deep, edges: [sea, sea, sea, sea], weight: 0}
grid: {columns: 3, rows: 3, border: closed, pins: [{cell: [1, 1], tile: deep}, {cell: [0, 1], tile: top}]}
generator: puzzle
"""


def config(text):
    return {"config": {"text": text}, "own_seed": True}


def example(name):
    return config(examples.examples()[name].read_text(encoding="utf-8"))


@pytest.fixture
def ask(tmp_path):
    def run(task, **arguments):
        answer = run_task(Workspace(tmp_path), "play", task, arguments, lambda _: None)
        return answer.get("result") or answer["error"]

    return run


def position(ask, choice):
    deal = ask("deal", **choice)
    return deal, {**choice, **{key: deal[key] for key in ("pieces", "given", "stamp")}}


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"tileset": "macmahon-triangles"}, True),
        ({"generator": "maze", "grid": {"lattice": "round"}}, True),
        ({"tileset": "wang16", "generator": "random", "product": "handout"}, True),
        ({"layers": [{"tileset": "truchet2"}, {"generator": "labyrinth"}]}, True),
        ({"generator": {"method": "labyrinth", "loop": True}}, False),
        ({"tileset": "truchet2"}, False),
        ({"generator": "polyomino"}, False),
    ],
)
def test_what_is_playable(settings, expected):
    assert is_playable(build_job(settings, seed=1)) is expected


@pytest.mark.slow
@pytest.mark.parametrize("size", SOLVABLE)
def test_exactly_the_solvable_challenges_are_offered(size, tmp_path):
    puzzle, _ = read_position(Workspace(tmp_path), Position(size=size))
    for count in range(4):
        for lines in combinations(("diagonal", "x", "diamond", "border"), count):
            if lines in SOLVABLE[size].values():
                assert complete(puzzle.tileset, puzzle.grid, lines, seed=1).inside.all()
            elif not {"diagonal", "x"} <= set(lines):  # the diagonal is part of the x
                with pytest.raises(Impossible):
                    complete(puzzle.tileset, puzzle.grid, lines)


@pytest.mark.slow
@pytest.mark.parametrize(
    "choice",
    [
        {"size": 6, "challenge": "x"},
        *({"puzzle": name} for name in PUZZLES),
        example("puzzle-kit"),
        config(OWN_TILES),
        config("{tileset: wang16, generator: puzzle, grid: {border: wrap}}"),
    ],
)
def test_hints_alone_finish_a_game(ask, choice):
    """With no plan to begin from. The last review asks the independent checker."""
    _, game = position(ask, choice)
    laid = []
    plan = []
    while (answer := ask("hint", **game, laid=laid, plan=plan))["kind"] == "lay":
        laid.append((answer["cell"], answer["tile"], answer["turns"]))
        plan = answer["plan"]
    assert answer["kind"] == "solved"
    assert ask("review", **game, laid=laid)["solved"]


def test_a_game_has_the_tiles_and_hints_of_its_printed_kit(ask):
    deal = ask("deal", **example("puzzle-kit"))
    kit = pipeline.generate(load_job(examples.examples()["puzzle-kit"]))
    shown = {(divmod(cell, 6), deal["pieces"][piece], turns) for cell, piece, turns in deal["given"]}
    assert shown == {(cell, kit.tiles[cell], kit.turns[cell]) for cell in kit.puzzle.given}
    assert "seed: 77\n" in ask("deal", **example("puzzle-kit") | {"own_seed": False, "seed": 77})["kit"]["text"]


def test_borders_have_their_own_mismatches(ask):
    row = "{tileset: wang16, generator: puzzle, grid: {columns: 4, rows: 4, border: %s}}"
    east, blank = 2, 0

    def faults(border, laid):
        found = ask("review", **config(row % border), laid=laid)
        return found["mismatches"], [side["name"] for side in found["sides"]]

    assert faults("open", [[3, east, 0], [0, blank, 0]]) == ([], [])
    assert faults("closed", [[3, east, 0], [0, blank, 0]]) == ([[3]], ["right"])
    assert faults("wrap", [[3, east, 0], [0, blank, 0]]) == ([[0, 3]], ["left", "right"])


def test_a_dead_end_names_a_tile_whose_removal_is_enough(ask, monkeypatch):
    plan = ask("hint", size=6)["plan"]
    strays = ([*plan[:24], [35, tile, 0]] for _, tile, _ in plan[24:35])
    laid, answer = next((laid, answer) for laid in strays if (answer := ask("hint", laid=laid))["kind"] != "lay")
    assert (answer["kind"], answer["enough"]) == ("dead end", True)
    assert ask("hint", laid=[step for step in laid if step[0] != answer["cell"]])["kind"] == "lay"

    def give_up(*_):
        raise GaveUp("out of time")

    monkeypatch.setattr(hints, "complete", give_up)
    assert ask("hint", laid=laid) == {"kind": "unsure", "cell": 35, "enough": False, "plan": []}


def test_the_calls_of_release_1_give_what_they_gave(ask):
    deal = ask("deal", size=6, challenge="diagonal", seed=5)
    assert (deal["tray"][:4], deal["turns"][:4], deal["line"][0]) == ([25, 22, 29, 15], [1, 0, 1, 0], [0.5, 0.5, 0, 0])
    assert deal["tiles"][1]["words"][1] == "top light light, right dark dark, bottom light light, left light light"
    assert deal["kit"]["path"] == "puzzle-kit-6x6-5.yaml"
    assert ask("review", size=6, laid=[[0, 0, 0], [1, 1, 3]])["mismatches"] == [[0, 1]]


@pytest.mark.parametrize(
    "bad",
    [
        {"size": 7},
        {"challenge": "border"},
        {"laid": [[36, 0, 0]]},
        {"laid": [[0, 1, 0], [1, 1, 0]]},
        {"laid": [[0, 1, 0]], "given": [[0, 2, 0]]},
        {"laid": [[0, 0, 4]]},
        {"laid": [[0]]},
        {"pieces": [99] * 36},
        {"puzzle": "sixteen", "laid": [[0, 0, 1]]},
        {"maze": "square"},
    ],
)
def test_bad_positions_are_refused(ask, bad):
    assert ask("review", **{"size": 6, **bad})["status"] == "config"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("tileset: truchet2", "Play takes only edge puzzles and mazes"),
        ("{tileset: segment36, generator: puzzle, grid: {border: wrap}}", "pair"),
        ("{generator: maze, grid: {columns: 2000, rows: 2000}}", "Play takes up to 25,000"),
        (
            "{tileset: wang16, generator: puzzle, grid: {columns: 1, rows: 1, pins: [{cell: [0, 0], tile: 0}]}}",
            "pinned",
        ),
    ],
)
def test_a_config_that_cannot_be_played_says_why(ask, text, cause):
    assert cause in ask("deal", **config(text))["cause"]


def test_a_change_to_the_tiles_file_is_noticed(ask, tmp_path):
    tiles = "tiles: [{id: a, edges: [1, 1, 1, %d], count: 4}]"
    (tmp_path / "tiles.yaml").write_text(tiles % 1)
    choice = config("{tileset: tiles.yaml, generator: puzzle}")
    deal = ask("deal", **choice)
    (tmp_path / "tiles.yaml").write_text(tiles % 0)
    assert "has changed" in ask("deal", **choice, pieces=deal["pieces"], stamp=deal["stamp"])["cause"]


@pytest.mark.parametrize(
    "text",
    [
        *(ready.settings_for(seed=3, difficulty=2) for ready in MAZES.values()),
        "{generator: maze, style: walls, grid: {mask: heart, columns: 12}}",
        "{generator: labyrinth, grid: {columns: 6, rows: 6}}",
    ],
)
def test_a_mazes_stops_are_joined_as_its_passages_are(ask, tmp_path, text):
    """Every way leads back, and the shortest walk is as long as the maze's own checked route."""
    (path := tmp_path / "maze.yaml").write_text(text)
    [tiling] = pipeline.generate_all(load_job(path, seed=3))
    maze = ask("deal", **config(text), seed=3)
    ways = [{way["to"] for way in stop["ways"]} - {None} for stop in maze["stops"]]
    assert all(stop in ways[other] for stop, onward in enumerate(ways) for other in onward)
    reached = {maze["start"]["stop"]}
    length = 1
    while maze["finish"]["stop"] not in reached and length <= len(ways):
        reached = reached.union(*(ways[stop] for stop in reached))
        length += 1
    assert length == len(tiling.maze.solution)


def test_a_configs_own_seed_counts_however_its_key_is_spelled(studio):
    def stamp(line, seed):
        config = {"text": f"{line}\ngrid: 6\ngenerator: maze\n"}
        return studio.ask("play/deal", config=config, own_seed=True, seed=seed)["result"]["stamp"]

    assert stamp("Seed: 3", seed=1) == stamp("seed: 3", seed=2) != stamp("", seed=1)


def test_a_picture_in_one_line_is_no_game():
    assert not is_playable(load_job(examples.examples()["print-moon"]))


@pytest.mark.parametrize("name", [name for name, ready in MAZES.items() if len(ready.subjects) > 1])
def test_every_subject_of_a_ready_made_maze_is_dealt(ask, name):
    seeds = range(len(MAZES[name].subjects))
    configs = {ask("deal", maze=name, seed=seed, difficulty=1)["kit"]["text"].partition("\n")[2] for seed in seeds}
    assert len(configs) == len(seeds)
