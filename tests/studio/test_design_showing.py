"""What the controls and the preview show is true, and what they offer works."""

import re

import pytest
from playwright.sync_api import expect

from tests.studio.browsers import in_chromium_only
from tests.studio.design import button, drawn, holds, opened, settings, unfold
from tileart import build_job
from tileart.config.schema import config_schema

OPEN_EVERY_FOLD = """() => {
    for (const fold of document.querySelectorAll("#design-view .settings details:not([name])")) fold.open = true;
}"""


@in_chromium_only
def test_a_plot_is_previewed_as_its_download_will_be(visit, studio):
    config = "seed: 3\nstyle: truchet\ngrid: 4\noutput: {plotter: true}\n"
    page, text, picture = opened(visit, studio, "plot.yaml", config)
    strokes = drawn(page)
    page.get_by_label("What to download").select_option("pdf")
    expect(page.locator("#design-view .notes")).to_contain_text("PDF will have the plain picture")
    plain = drawn(page)
    page.get_by_label("What to download").select_option("dxf")
    expect(picture).to_have_attribute("src", strokes)
    text.fill(config.replace("true", "false"))
    expect(picture).to_have_attribute("src", plain)


@in_chromium_only
def test_pictures_say_that_they_show_and_can_be_turned_off(visit, studio):
    page, _, picture = opened(visit, studio, "ends.yaml", "seed: 1\nproduct: {kind: handout, age: 4}\n")
    with_pictures = drawn(page)
    menu = page.locator("#design-product-pictures")
    expect(menu.locator(":checked")).to_have_text("Mixed pairs (default)")
    menu.select_option(label="None")
    expect(picture).not_to_have_attribute("src", with_pictures)
    assert build_job(settings(page)).options.pairs == ()


@in_chromium_only
def test_a_book_shows_its_trim_and_its_cover_and_offers_only_sizes_that_work(visit, studio):
    page, _, _ = opened(visit, studio, "trim.yaml", "seed: 1\ngrid: 4\nproduct: {kind: book, chapters: [{count: 2}]}\n")
    trim = page.locator("#design-product-trim")
    expect(trim).to_have_attribute("placeholder", "6 × 9 in")
    button(page, "Cover").click()
    expect(page.locator("#design-view .size")).to_have_text(re.compile(r"^31\d"))

    page_size = unfold(page, "Page").locator("#design-page-size")
    page_size.focus()
    expect(page.locator("#design-page-size-list :enabled")).to_have_count(3)  # A4, A5 and letter
    trim.fill("A5")
    expect(page_size).to_be_disabled()


def test_every_trim_that_is_offered_is_made():
    [book] = [entry for entry in config_schema()["properties"]["product"]["anyOf"] if entry.get("title") == "book"]
    for trim in book["properties"]["trim"]["examples"]:
        assert build_job({"seed": 1, "product": {"kind": "book", "trim": trim}}).paper.width > 100


@in_chromium_only
def test_a_choice_that_would_be_an_error_is_greyed_until_it_would_not(visit, studio):
    page, text, _ = opened(visit, studio, "offers.yaml", "seed: 1\ngrid: {lattice: round, rows: 3}\n")
    unfold(page, "Output").locator("#design-output-formats-svg").hover()
    expect(button(page, "stl")).to_be_disabled()
    expect(button(page, "eps")).to_be_enabled()
    border = page.get_by_label("Border", exact=True)
    border.focus()
    expect(border.locator("[value=wrap]")).to_have_attribute("title", re.compile("no opposite sides"))
    expect(border.locator("option:disabled")).to_have_text(["wrap"])
    text.fill("seed: 1\ngrid: 3\n")
    border.select_option("wrap")
    holds(page, "border: wrap")


SMALL_TARGETS = """() => [...document.querySelectorAll("#design-view :is(button, input, select, summary, textarea)")]
    .filter((target) => target.checkVisibility({ visibilityProperty: true }))
    .filter((target) => {
        // A handle is small, and has a larger target round it.
        const around = getComputedStyle(target, "::after");
        const { width, height } = target.matches(".grip")
            ? { width: parseFloat(around.width), height: parseFloat(around.height) }
            : target.getBoundingClientRect();
        return Math.min(width, height) < 43.9;
    })
    .map((target) => target.id || target.ariaLabel || target.textContent)"""
TOO_WIDE = """() => [...document.querySelectorAll("body, #design-view :is(.bench, .settings, .top)")]
    .filter((element) => element.scrollWidth > element.clientWidth).map((element) => element.className)"""
CROWDED = """seed: 1
tileset: {tiles: [{id: a, edges: [0, 0, 0, 0]}, {id: b, edges: [0, 0, 0, 0]}]}
grid: {columns: 4, mask: circle}
style: {name: pipes, palette: plum, vary: {width: radial}}
"""
CLASS = "seed: 1\ngrid: 4\nproduct: {kind: handout, names: {Ada: Red}, levels: {Red: 2}, answers: separate}\n"


@pytest.mark.parametrize("width", [360, 1100])
@in_chromium_only
def test_every_target_suits_a_finger(visit, studio, width):
    screen = {"viewport": {"width": width, "height": 800}, "has_touch": True, "is_mobile": True}
    page, _, _ = opened(visit, studio, "touched.yaml", CROWDED, **screen)
    page.evaluate(OPEN_EVERY_FOLD)
    unfold(page, "Tileset", "Tile 1").get_by_label("Edge 1, clockwise").wait_for()
    assert page.evaluate(SMALL_TARGETS) == []
    button(page, "Pin cells on the picture").click()
    button(page, "Pin tile a").wait_for()
    assert page.evaluate(SMALL_TARGETS) == []
    assert page.evaluate(TOO_WIDE) == []

    (studio.folder / "touched.yaml").write_text(CLASS)
    button(page, "Answers").wait_for()
    page.evaluate(OPEN_EVERY_FOLD)
    assert page.evaluate(SMALL_TARGETS) == []
    assert page.evaluate(TOO_WIDE) == []

    (studio.folder / "touched.yaml").write_text("grid: lots\n")
    button(page, "Line 1").wait_for()
    assert page.evaluate(SMALL_TARGETS) == []
    button(page, "Open…").click()
    assert page.evaluate(SMALL_TARGETS) == []
