"""What a switch sets aside, and brings back."""

import pytest
import yaml

from tileart.config.examples import examples

ART = [{"id": "a", "edges": [0, 0, 0, 0], "art": "assets/moon.png"}]
PINNED = "tileset: hex-truchet\ngrid: {columns: 4, pins: [{cell: [0, 0], tile: 01-24-35}]}\n"


def change_setting(studio, before, setting, value):
    asked = {"text": before["text"], "aside": before.get("aside", []), "setting": setting.split("."), "value": value}
    return studio.ask("design/change", **asked)["result"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("example", "setting", "there", "back"),
    [
        ("polyomino-handout", "product.kind", "poster", "handout"),
        ("print-red-sun", "product.kind", "handout", None),
        ("hex-maze", "product.kind", "book", "handout"),
        ("maze-poster", "style.name", "circuit", "pipes"),
        ("maze-poster", "generator.method", "polyomino", "maze"),
        ("countryside", "tileset.name", "wang16", "assets/countryside.yaml"),
        ("truchet", "grid.lattice", "round", None),
        ("truchet", "tileset.tiles", ART, None),
        (PINNED, "grid.lattice", "square", None),
    ],
)
def test_a_switch_works_and_going_back_loses_nothing(studio, example, setting, there, back):
    text = examples()[example].read_text(encoding="utf-8") if example in examples() else example
    away = change_setting(studio, {"text": text}, setting, there)
    assert "result" in studio.ask("design/preview", text=away["text"])
    home = change_setting(studio, away, setting, back)
    assert home["aside"] == []
    assert yaml.safe_load(home["text"]) == yaml.safe_load(text)
    assert {line for line in text.splitlines() if "  # " in line} <= set(home["text"].splitlines())


def test_tiles_that_all_have_art_show_it(studio):
    text = change_setting(studio, {"text": "grid: 3\nstyle: {name: vine, palette: plum}\n"}, "tileset.tiles", ART)[
        "text"
    ]
    assert studio.ask("design/survey", text=text)["result"]["chosen"]["style"] == "art"
    assert "plum" in text


def test_the_newest_setting_is_the_one_that_comes_back(studio):
    away = change_setting(studio, {"text": "product: {kind: handout, names: [Old]}\n"}, "product.kind", "poster")
    away = change_setting(studio, away | {"text": "product: {kind: handout, names: [New]}\n"}, "product.kind", "poster")
    assert "[New]" in change_setting(studio, away, "product.kind", "handout")["text"]


def test_another_process_sets_the_first_ones_settings_aside(studio):
    text = "product: {kind: sheet, process: laser, kerf: 0.2, copies: 2}\n"
    away = change_setting(studio, {"text": text}, "product.process", "shop")
    assert away["dropped"] == ["product.kerf"]
    home = change_setting(studio, away, "product.process", "laser")
    assert yaml.safe_load(home["text"]) == yaml.safe_load(text)


def product_in(answer):
    return yaml.safe_load(answer["text"])["product"]


THREE_CHAPTERS = """product:
  kind: book
  chapters:
    # gently
    - {title: One, count: 4, difficulty: 2}  # short
    - {title: Two, count: 5, difficulty: 3..5}
    - {title: Three, count: 6, difficulty: hard}  # long
"""


def test_chapters_are_summed_up_as_a_handout_and_come_back_as_written(studio):
    handout = change_setting(studio, {"text": THREE_CHAPTERS}, "product.kind", "handout")
    assert handout["text"] == "product:\n  kind: handout\n  count: 15\n  difficulty: 2..hard\n"
    book = change_setting(studio, handout, "product.kind", "book")
    assert (book["text"], book["aside"]) == (THREE_CHAPTERS, [])


def test_what_changes_in_a_handout_is_shared_among_its_chapters(studio):
    handout = change_setting(studio, {"text": THREE_CHAPTERS}, "product.kind", "handout")
    handout = change_setting(studio, handout, "product.count", "20")
    handout = change_setting(studio, handout, "product.difficulty", "1..4")
    assert product_in(change_setting(studio, handout, "product.kind", "book"))["chapters"] == [
        {"title": "One", "count": 6, "difficulty": "1..2"},
        {"title": "Two", "count": 7, "difficulty": "2..3"},
        {"title": "Three", "count": 7, "difficulty": "3..4"},
    ]


@pytest.mark.parametrize(
    ("more", "setting", "there", "back"),
    [
        ({"process": "print3d"}, "product.kind", "sheet", "board"),
        ({"process": "laser", "lid": False}, "product.process", "print3d", "laser"),
    ],
)
def test_a_beams_settings_are_set_aside_when_nothing_is_cut(studio, more, setting, there, back):
    product = {"kind": "board", "kerf": 0.2, "layers": {"cut": "green"}, **more}
    away = change_setting(studio, {"text": yaml.safe_dump({"product": product})}, setting, there)
    assert away["dropped"] == ["product.kerf", "product.layers"]
    assert product_in(change_setting(studio, away, setting, back)) == product


def test_what_one_switch_set_aside_another_may_bring_back(studio):
    board = {"text": "product: {kind: board, process: print3d, kerf: 0.2}\n"}
    printed = change_setting(studio, board, "product.kind", "sheet")
    at_home = change_setting(studio, printed, "product.process", "home")
    assert (at_home["dropped"], product_in(at_home)) == ([], {"kind": "sheet", "process": "home"})
    assert product_in(change_setting(studio, at_home, "product.process", "laser"))["kerf"] == 0.2
