import json

import pytest

import tileart
from tests.generators.support import edges_of, make, maze
from tileart.generators.maze.best_route import as_maze
from tileart.layout_file import layouts_as_json

OWN = {"rotate": True, "tiles": [{"id": "é", "edges": [["a", "b"], ["b", "a"], "07", "07"], "weight": 2}]}
KINDS = {
    "maze": lambda: maze("wang16", 6, 5),
    "one cell": lambda: maze("wang16", 1, 1),
    "weave": lambda: maze("wang16", 9, 9, weave=1, braid=0.5, finish="centre", difficulty="hard"),
    "shape": lambda: maze("vine4", mask="####\n#.##\n####"),
    "wrap": lambda: make("segment64", "random", 4, 3, border="wrap"),
    "own tiles": lambda: make(OWN, "random", 3, 3),
    "turning wang tiles": lambda: make({"name": "wang16", "include": [3, 5], "rotate": True}, "random", 4, 4),
    "found": lambda: as_maze(make("reduced10", "random", 6, 6)),
    "found, closed": lambda: as_maze(make("reduced10", "random", 6, 6, border="closed")),
}
RING = {"tileset": "reduced10", "border": "closed", "tiles": [["6", "14", "12"], ["3", "11", "9"]]}


def load(folder, text, **options):
    (folder / "saved.json").write_text(text, encoding="utf-8")
    config = {"generator": {"method": "load", "file": "saved.json", **options}}
    return tileart.generate(tileart.build_job(config, folder=folder))


def file_of(*layouts, **keys):
    return json.dumps({"format": "tileart-layout", "version": 1, "layouts": layouts, **keys})


@pytest.mark.parametrize("kind", KINDS)
def test_round_trip(tmp_path, kind):
    tiling = KINDS[kind]()
    text = layouts_as_json([tiling])
    loaded = load(tmp_path, text)
    assert edges_of(loaded) == edges_of(tiling)
    assert layouts_as_json([loaded]) == text


def test_an_edited_maze_is_solved_again(tmp_path):
    edited = {**RING, "tiles": [[7, 14, 12], [3, 11, 13]], "start": [0, 0], "finish": [1, 2], "solution": [[0, 0]]}
    loaded = load(tmp_path, file_of(edited)).maze
    assert (len(loaded.solution), loaded.start.opening, loaded.finish.opening) == (4, 0, 2)


def test_one_layout_of_several(tmp_path):
    text = file_of(RING, {**RING, "seed": 5})
    assert load(tmp_path, text, layout=2).seed == 5
    with pytest.raises(tileart.ConfigError, match="holds 2"):
        load(tmp_path, text, layout=3)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{\n"format": }', r"saved.json:2.*not JSON"),
        ("[]", "not a tileart layout"),
        (file_of(RING, version=3), "version 3"),
        (file_of(), "no layouts"),
        (file_of({**RING, "tiles": [[6, 10, 12], [3, 11, 9]]}), r"\[0, 1\] does not match|\[1, 1\] does not match"),
        (file_of({**RING, "tiles": [[7, 14, 12], [3, 11, 9]]}), "border is closed"),
        (file_of({**RING, "tiles": [[6, 15, 12], [3, 11, 9]]}), r"tiles\[0\]\[1\].*no tile '15'"),
        (file_of({**RING, "tiles": [[6, 14, 12], [3, 9]]}), "not a row of 3"),
        (file_of({**RING, "tiles": [[None]]}), "no tiles"),
        (file_of({**RING, "tiles": [[]]}), "no tiles"),
        (file_of({**RING, "tiles": [6, 12]}), "row"),
        (file_of({**RING, "rows": 3}), "2 rows, not 3"),
        (file_of({**RING, "turns": [[0, 0, 4], [0, 0, 0]]}), "from 0 to 3"),
        (file_of({**RING, "turns": [[0, 0, 1], [0, 0, 0]]}), "do not turn"),
        (file_of({**RING, "bordr": "open"}), "border"),
        (file_of({**RING, "start": [0, 0]}), "a start and a finish"),
        (file_of({**RING, "start": [0, 0], "finish": [5, 5]}), "outside"),
        (file_of({**RING, "tiles": [[6, 12, 6, 12], [3, 9, 3, 9]], "start": [0, 0], "finish": [0, 3]}), "no path"),
    ],
)
def test_a_fault_made_by_hand_is_named(tmp_path, text, words):
    with pytest.raises(tileart.ConfigError, match=words):
        load(tmp_path, text)
