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
