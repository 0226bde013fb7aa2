"""Whatever a config says, it gives files that can be read back or an error that explains itself."""

import json
from contextlib import suppress

import pytest

import tileart
from tests.any_config import ASSETS, NONSENSE, SAVED, Dice, any_config, mutated, outcome
from tileart.generators.maze import codes

CONFIGS = range(130)
MARKS = ["²", "٣", "\0", "\ud800", "\n", " ", "-", ",", "..", "/", "%", "~", "**", "\u200b", "😀", "0", "9" * 5000]
WORDINGS = {
    "length": (["1", "5/8", "mm", "in", "."], lambda text: {"page": {"margin": text}}),
    "page": (["6", "90", "x", "in", "A"], lambda text: {"page": text}),
    "mask": (["#", ".", "\n", "heart", ".png"], lambda text: {"grid": {"mask": text}}),
    "tileset": (["wang", "16", ".yaml"], lambda text: {"tileset": text}),
    "tiles": (["1", "0", "15", " "], lambda text: {"tileset": {"include": text}}),
    "pieces": (["T4", "L", "5", "dominoes", ","], lambda text: {"generator": {"method": "polyomino", "pieces": text}}),
    "levels": (["easy", "hard", "..", "to"], lambda text: {"product": {"kind": "handout", "difficulty": text}}),
}


def garbled(words, dice):
    return "".join(dice.choice(words if dice.chance(0.7) else MARKS) for _ in range(dice.randint(1, 4)))


@pytest.mark.slow
def test_generated_configs_render_or_are_explained(tmp_path):
    rendered = 0
    for number in CONFIGS:
        try:
            rendered += isinstance(outcome(any_config(number), tmp_path / str(number)), list)
        except Exception as fault:
            fault.add_note(f"any_config({number}) = {any_config(number)!a}")
            raise
    assert rendered >= 30  # the configs are fixed, and this many of them are sound


@pytest.mark.parametrize("name", WORDINGS)
def test_garbled_values_are_read_or_refused(name):
    (words, config_with), dice, messages = WORDINGS[name], Dice(name), []
    for value in (*NONSENSE, *(garbled(words, dice) for _ in range(40))):
        try:
            tileart.build_job({"seed": 1, **config_with(value)}, folder=ASSETS)
        except (tileart.ConfigError, tileart.FileError) as error:
            messages.append(error)
    assert len(messages) > 10
    assert [str(error) for error in messages if not (error.setting and error.remedy and str(error).encode())] == []


def test_a_garbled_maze_code_is_never_read_as_another_maze():
    recipe, dice = codes.Recipe(7, "easy", 9, 12, codes.KINDS[0]), Dice(1)
    code, read = codes.encode(recipe), {recipe}
    for _ in range(500):
        place = dice.randrange(len(code))
        with suppress(tileart.ConfigError):
            read.add(codes.decode(code[:place] + dice.choice([*MARKS, *"AZ19"]) + code[place + 1 :]))
    assert read == {recipe}


@pytest.mark.parametrize("name", ["kit", "maze", "own-tiles", "packing"])
def test_damaged_layout_files_are_drawn_or_refused(name, tmp_path):
    data, dice, file = json.loads((SAVED / f"{name}.json").read_text("utf-8")), Dice(name), tmp_path / "in.json"
    config = {"seed": 1, "generator": {"method": "load", "file": str(file)}, "output": ["svg", "json"]}
    statuses = set()
    for _ in range(20):
        file.write_text(json.dumps(mutated(data, dice, [*NONSENSE, 1, 3, [0, 0], "wrap", "any"])))
        statuses.add(getattr(outcome(config, tmp_path / "out"), "exit_status", 0))
    assert statuses - {0} == {2}


def test_dominoes_that_may_not_turn_fill_a_strip():
    generator = {"method": "polyomino", "pieces": {"dominoes": "any"}, "rotate": False, "engine": "search"}
    job = tileart.build_job({"seed": 1, "grid": {"columns": 4, "rows": 1}, "generator": generator})
    assert [piece.cells for piece in tileart.generate(job).pieces] == [((0, 0), (0, 1)), ((0, 2), (0, 3))]


def test_blank_tiles_may_be_connected_and_symmetric():
    config = {
        "seed": 1,
        "tileset": {"tiles": [{"id": "blank", "edges": [0, 0, 0, 0]}]},
        "grid": {"columns": 2, "rows": 2, "border": "wrap"},
        "generator": {"method": "random", "connected": True, "symmetry": "left-right"},
    }
    assert tileart.generate(tileart.build_job(config)).ids == [["blank", "blank"]] * 2


def test_a_picture_far_smaller_than_its_bleed_is_printed(tmp_path):
    config = {
        "seed": 1,
        "tileset": {"tiles": [{"id": "heart", "edges": [0, 0, 0, 0], "art": "heart.png"}]},
        "product": {"kind": "sheet", "process": "shop", "tile_size": 0.01},
    }
    assert [path.suffix for path in outcome(config, tmp_path)] == [".pdf"]


@pytest.mark.parametrize("name", ["shape.**", "~nobody-here.png", "~\0.png", "~\ud800.png"], ids=ascii)
def test_odd_file_names_cannot_be_read(name, tmp_path):
    for config in ({"grid": {"mask": name}}, {"tileset": f"{name}.yaml"}):
        assert outcome(config, tmp_path).cause.startswith("cannot read")


@pytest.mark.parametrize(("name", "edge"), [(" ", "a"), ("a", "\u200b")], ids=ascii)
def test_a_blank_name_is_refused_since_no_layout_file_could_hold_it(name, edge, tmp_path):
    config = {"tileset": {"tiles": [{"id": name, "edges": [edge] * 4}]}}
    assert outcome(config, tmp_path).cause == "this name is blank"


@pytest.mark.parametrize("config", [{"output": "\ud800"}, {"page": [100, "\ud800"]}, {"\ud800": 1}], ids=ascii)
def test_half_a_surrogate_pair_is_shown_as_its_escape(config, tmp_path):
    assert rb"\ud800" in str(outcome(config, tmp_path)).encode()
