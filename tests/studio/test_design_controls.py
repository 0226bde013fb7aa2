"""The controls that do in a few clicks what would otherwise take nested YAML."""

import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.studio.design import button, drawn, enter, holds, opened, pick, settings, unfold, yaml_of
from tileart import build_job, generate, generate_all


def on_the_picture(page, across, down):
    box = page.get_by_alt_text("Preview").bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def drag(page, handle, across, down):
    button(page, handle).hover()
    page.mouse.down()
    page.mouse.move(*on_the_picture(page, across, down), steps=3)
    page.mouse.up()


BARE = "seed: 1\npage: {size: [100, 100], margin: 0}\n"


def test_a_lattice_is_picked_and_its_tileset_comes_back(visit, studio):
    page, _, _ = opened(visit, studio, "lattice.yaml", "seed: 1\ntileset: reduced10\ngrid: 6\n")
    pick(page, "grid-lattice", "hex")
    holds(page, "lattice: hex")
    assert settings(page) == {"seed": 1, "grid": {"columns": 6, "lattice": "hex"}}
    button(page, "Clear grid lattice").click()
    holds(page, "tileset: reduced10")


def test_a_field_is_dragged_on_the_picture(visit, studio):
    page, _, _ = opened(visit, studio, "field.yaml", BARE + "tileset: truchet2\ngrid: {columns: 8, rows: 8}\n")
    page.locator("#design-style-vary-width").select_option("radial")
    holds(page, "width: radial")
    drawn(page)
    drag(page, "Centre of the width field", 0.25, 0.75)
    holds(page, "centre")
    assert settings(page)["style"]["vary"]["width"]["centre"] == pytest.approx([0.25, 0.75], abs=0.03)
    drag(page, "Radius of the width field", 0.55, 0.75)
    holds(page, "radius")
    assert settings(page)["style"]["vary"]["width"]["radius"] == pytest.approx(0.3, abs=0.03)
    page.locator("#design-style-vary-width").select_option("linear")
    holds(page, "width: linear")
    button(page, "Multiply by another field").first.click()
    holds(page, "width: [linear, noise]")


def test_layers_are_added_placed_and_reordered(visit, studio):
    page, _, _ = opened(visit, studio, "layers.yaml", BARE + "grid: 6\nstyle: pipes\n")
    unfold(page, "Layers")
    button(page, "Add a layer").click()
    holds(page, "mask: circle")
    drawn(page)
    drag(page, "Place of layer 2", 0.1, 0.4)
    holds(page, "at: [")
    place = [float(share.rstrip("%")) for share in settings(page)["layers"][1]["at"]]
    assert place == pytest.approx([10, 40], abs=1)
    enter(unfold(page, "Layers", "Layer 1", "Style").locator("#design-layers-0-style-width"), "0.3")
    holds(page, "- {style: {name: pipes, width: 0.3}}")
    button(page, "Move layer 1 down").click()
    expect(yaml_of(page)).to_have_value(re.compile(r"width: 0.3}}\n(page|$)"))
    assert "grid" in settings(page)["layers"][0]


def test_cells_are_pinned_by_a_click(visit, studio):
    page, _, _ = opened(visit, studio, "pins.yaml", BARE + "grid: {columns: 4, rows: 4}\nstyle: wedges\n")
    button(page, "Pin cells on the picture").click()
    button(page, "Pin tile 15").click()
    expect(page.locator(".pinning")).to_contain_text("Click a cell")
    page.mouse.click(*on_the_picture(page, 0.62, 0.37))
    holds(page, "cell: [1, 2]")
    tiling = generate(build_job(settings(page)))
    assert tiling.tileset.tiles[tiling.tiles[1, 2]].id == "15"
    expect(page.locator(".overlay .pinned polygon:not(.hovered)")).to_have_count(1)
    page.mouse.click(*on_the_picture(page, 0.62, 0.37))
    expect(page.locator(".overlay .pinned polygon:not(.hovered)")).to_have_count(0)
    assert "pins" not in settings(page)["grid"]


def test_a_maze_of_polygons_is_chosen_pinned_and_downloaded(visit, studio, download):
    page, _, _ = opened(visit, studio, "polygons.yaml", BARE + "grid: 8\ngenerator: maze\nstyle: walls\n")
    pick(page, "grid-lattice", "4.8.8")
    holds(page, "lattice: 4.8.8")
    drawn(page)
    button(page, "Pin cells on the picture").click()
    expect(page.locator(".pinning")).to_contain_text("Click a cell")
    page.mouse.click(*on_the_picture(page, 0.52, 0.47))
    expect(page.locator(".overlay .pinned polygon:not(.hovered)")).to_have_count(1)
    assert len(settings(page)["grid"]["pins"]) == 1
    for extension, sign in (("eps", b"EPSF-3.0"), ("dxf", b"ENTITIES")):
        page.get_by_label("What to download").select_option(extension)
        assert sign in download(button(page, "Download")).read_bytes()


def test_own_tiles_are_labelled_round_a_drawing(visit, studio):
    page, _, _ = opened(visit, studio, "own.yaml", "seed: 1\ngrid: 3\n")
    button(page, "Add a tile").click()
    page.locator("#design-tileset-tiles-0-edges").select_option("Hexagon")
    for side in (2, 5):
        enter(page.get_by_label(f"Edge {side}, clockwise"), "road")
    holds(page, "edges: [0, road, 0, 0, road, 0]")
    assert generate(build_job(settings(page))).lattice == "hex"


def test_a_class_gets_mazes_that_grow_harder(visit, studio):
    page, _, _ = opened(visit, studio, "class.yaml", "seed: 1\ngrid: 6\nproduct: handout\n")
    enter(page.get_by_label("Names", exact=True), "First name;Surname\nAda;Byron\nBruno;Mars")
    page.get_by_label("First maze’s difficulty").fill("2")
    holds(page, "difficulty: 2")
    page.get_by_label("Last maze’s difficulty").fill("4")
    holds(page, "difficulty: 2..4")
    assert [maze.maze.level for maze in generate_all(build_job(settings(page)))] == [2, 4]


def test_chapters_and_walls(visit, studio):
    book = "seed: 1\ngrid: 5\nproduct:\n  kind: book\n  chapters:\n    - {count: 20}  # first\n"
    page, text, _ = opened(visit, studio, "chapters.yaml", book)
    button(page, "Add a chapter").click()
    enter(page.locator("#design-product-chapters-1-count"), "2")
    holds(page, "    - {count: 20}  # first\n    - {title: Chapter 2, count: 2}\n")

    text.fill("seed: 1\nproduct: {kind: plan, tile_size: 100, wall: 0.6 x 0.4 m}\n")
    expect(page.locator("#design-product-wall-size")).to_have_value("0.6m")
    button(page, "Add a cut-out").click()
    enter(page.locator("#design-product-wall-cutouts-0-at"), "250")
    holds(page, "at: [250, 100]")
    assert settings(page)["product"]["wall"]["size"] == "0.6 x 0.4 m"


def test_a_colour_changes_in_its_place(visit, studio):
    palette = "style:\n  palette:\n    - white  # ground\n    - {}  # ink\n    - red  # accent\n"
    page, _, _ = opened(visit, studio, "colours.yaml", "grid: 3\n" + palette.format("navy"))
    page.get_by_label("Colour 1", exact=True).fill("#102030")
    holds(page, palette.format('"#102030"'))


def test_a_childrens_book_takes_pages_and_a_cover_picture(visit, studio):
    page, _, _ = opened(visit, studio, "young.yaml", "seed: 1\nproduct: {kind: book, chapters: [{count: 2}], age: 5}\n")
    button(page, "Add a page").click()
    holds(page, "kind: dedication")
    Image.new("RGB", (60, 80), "teal").save(studio.folder / "front.png")
    enter(page.get_by_label("Cover file"), "front.png")
    holds(page, "cover: front.png")
    button(page, "Clear product chapters").click()
    expect(yaml_of(page)).not_to_have_value(re.compile("chapters"))
    expect(button(page, "Edit these chapters")).to_be_visible()


def test_a_class_takes_days_and_a_groups_own_lessons(visit, studio):
    config = "seed: 1\nproduct: {kind: handout, names: {Ada: easy}, lesson: {spell: sun}}\n"
    page, _, _ = opened(visit, studio, "week.yaml", config)
    product = unfold(page, "Product")
    enter(product.locator("#design-product-days"), "Mon, Tue")
    holds(page, "Tue")
    enter(page.locator("#design-product-groups-0-key"), "easy")
    enter(page.locator("#design-product-groups-0-value-spell"), "up, in")
    holds(page, "groups: {easy: {spell: [up, in]}}")
    drawn(page)


def test_a_handout_takes_a_lesson_and_several_shapes(visit, studio):
    page, _, _ = opened(visit, studio, "lesson.yaml", "seed: 1\nproduct: {kind: handout, count: 2}\n")
    enter(unfold(page, "Product", "Lesson").locator("#design-product-lesson-spell"), "sun, moon")
    holds(page, "spell:")
    button(page, "Several").first.click()
    enter(page.locator("#design-grid-mask-shapes"), "cat, fish")
    holds(page, "fish")
    mazes = generate_all(build_job(settings(page)))
    assert [(maze.silhouette, maze.maze.lesson.word) for maze in mazes] == [("cat", "sun"), ("fish", "moon")]
