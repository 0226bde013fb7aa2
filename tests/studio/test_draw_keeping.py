"""The Draw view loses no work: to a reload, another tab, a full store or a server that stops."""

import json

from playwright.sync_api import expect

from tests.studio.browsers import in_chromium_only
from tests.studio.draw_support import (
    DOMINOES,
    area_says,
    button,
    drag,
    picture,
    press,
    result,
    result_says,
    type_number,
    with_stored,
)

STRIP = {"region": ["####", "####", "...."], "pieces": DOMINOES, "rotate": True, "reflect": True, "exact": True}


def other_drawings(page):
    page.get_by_role("button", name="Other drawings").click()
    return page.get_by_role("dialog", name="Other drawings").locator(".take")


def test_two_tabs_and_a_new_drawing_overwrite_nothing(visit):
    older = visit("draw")
    drag(older, "Region", (0, 0))
    area_says(older, "61 in region")
    newer = visit("draw", beside=older)
    press(newer, "Ring")
    expect(button(older, "Other drawings 1")).to_be_visible()
    older.bring_to_front()
    drag(older, "Region", (0, 1))
    for page, cells in ((newer, 240), (older, 62)):
        page.reload()
        area_says(page, f"{cells} in region")
    press(older, "New drawing")
    area_says(older, "Paint a region")
    cards = other_drawings(older)
    expect(cards).to_contain_text(["62 squares", "240 squares"])
    expect(cards.locator("svg, time")).to_have_count(4)
    cards.last.click()
    area_says(older, "240 in region")
    expect(button(older, "Undo")).to_be_disabled()
    expect(other_drawings(older)).to_contain_text(["62 squares"])
    expect(cards).to_have_count(1)


def test_answers_outlast_a_reload_a_stray_click_and_another_lattice(visit, studio):
    page = with_stored(visit("draw"), studio, drawing=STRIP)
    press(page, "Count")
    result_says(page, "5 solutions")
    press(page, "Solve")
    result_says(page, "Solved")
    press(page, "Another solution")
    result_says(page, "Solution 2 of 5")
    second = picture(page).get_attribute("href")
    drag(page, "Region", (2, 0))
    expect(picture(page)).to_have_count(0)
    press(page, "Solve")
    result_says(page, "9 cells cannot be split")
    page.reload()
    result_says(page, "9 cells cannot be split")
    press(page, "Undo")
    page.reload()
    result_says(page, "Solution 2 of 5")
    press(page, "Redo")
    result_says(page, "9 cells cannot be split")
    press(page, "Undo", "Hexagons", "Fill")
    page.reload()
    press(page, "Squares")
    result_says(page, "Solution 2 of 5")
    expect(picture(page)).to_have_attribute("href", second)
    press(page, "Hexagons")
    area_says(page, "56 in region")


def test_cells_return_when_the_grid_grows_again(visit):
    page = visit("draw")
    type_number(page, "Columns", 4)
    page.keyboard.press("Enter")
    type_number(page, "Rows", 3)
    page.keyboard.press("Enter")
    area_says(page, "6 in region")
    expect(page.get_by_text("54 cells off the grid")).to_be_visible()
    drag(page, "Region", (1, 1))
    press(page, "Hexagons")
    page.reload()
    press(page, "Squares")
    for label in ("Columns", "Rows"):
        type_number(page, label, 15)  # by way of 1
        page.keyboard.press("Enter")
    area_says(page, "59 in region")
    expect(page.get_by_text("off the grid")).to_have_count(0)
    press(page, "Undo")
    area_says(page, "19 in region")
    press(page, "Clear")
    type_number(page, "Rows", 15)
    page.keyboard.press("Enter")
    area_says(page, "Paint a region")


@in_chromium_only
def test_a_stored_proof_offers_only_what_was_proved(visit, studio):
    for helps, offers in (("rotate", ["Allow turns and solve"]), ("exact", [])):
        reason = {"kind": "exhausted", "cells": [], "facts": {}, "helps": helps}
        page = with_stored(visit("draw"), studio, drawing=STRIP | {"answer": {"reason": reason}})
        result_says(page, "Every arrangement was tried")
        expect(result(page).get_by_role("button")).to_have_text(offers)


def test_edits_to_an_own_piece_outlast_a_reload(visit, studio):
    drawing = STRIP | {"pieces": [{"name": "bar", "count": 2, "shape": "##"}]}
    page = with_stored(visit("draw"), studio, drawing=drawing)
    press(page, "Edit bar")
    drag(page, "Piece", (4, 3))
    page.get_by_role("textbox", name="Name").fill("rod")
    page.reload()
    press(page, "Keep piece")
    area_says(page, "6 in pieces")
    page.reload()
    expect(page.get_by_label("Count of rod")).to_have_value("2")
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_long_count_restarts_is_cancelled_or_gives_up(visit):
    page = visit("draw")
    press(page, "Ring", "Any of each")
    page.get_by_label("Exact").uncheck()
    page.get_by_label("Give up after").select_option("3600")
    press(page, "Count")
    page.reload()
    result_says(page, "The count was cut short by the reload")
    press(page, "Cancel")
    result_says(page, "Cancelled")
    press(page, "Count", "One of each")
    result_says(page, "The puzzle changed during the count")
    page.reload()
    press(page, "Undo")
    expect(result(page)).to_be_empty()
    page.get_by_label("Give up after").select_option("2")
    press(page, "Count")
    result_says(page, "Gave up")


def test_a_search_carries_on_when_the_server_returns(visit, studio):
    page = with_stored(visit("draw"), studio, drawing=STRIP)
    page.evaluate("() => { window.realFetch = fetch; window.fetch = () => Promise.reject(new TypeError()) }")
    press(page, "Solve")
    expect(page.get_by_text("Waiting for the studio")).to_be_visible()
    page.evaluate("() => { window.fetch = realFetch }")
    result_says(page, "4 pieces placed")


def test_a_tab_that_is_short_of_room_keeps_the_newest_steps(visit, studio):
    page = with_stored(visit("draw"), studio, drawing={"region": ["." * 60] * 60})
    page.evaluate("""() => {
        sessionStorage.room = "x".repeat(16_000);
        for (let size = 2 ** 22, key = 0; size > 100; key++) {
            try { sessionStorage[key] = "x".repeat(size) } catch { size /= 2 }
        }
        sessionStorage.removeItem("room");
    }""")
    page.get_by_role("application", name="Region").focus()
    for key in ("Space", *["Shift+ArrowRight"] * 9):
        page.keyboard.press(key)
    page.reload()
    press(page, "Undo", "Undo")
    area_says(page, "8 in region")


def test_what_release_1_stored_is_taken_over(visit, studio):
    first = studio.ask("draw/solve", **STRIP)["result"]["solution"]
    second = studio.ask("draw/solve", **STRIP, seed=2, seen=[first["mark"]])["result"]["solution"]
    solution = {
        "puzzle": json.dumps(STRIP | {"seconds": 0}, separators=(",", ":")),
        "solution": {key: second[key] for key in ("seed", "mark", "placed", "spare", "picture")},
        "seen": [first["mark"], second["mark"]],
    }
    sketch = {"rows": ["###......."] + ["." * 10] * 9, "name": "half done"}
    page = with_stored(visit("draw"), studio, drawing=STRIP | {"seconds": 10}, solution=solution, sketch=sketch)
    result_says(page, "Solution 2")
    expect(picture(page)).to_have_count(1)
    press(page, "Draw your own", "Keep piece")
    expect(button(page, "Edit half done")).to_be_visible()


def test_a_damaged_store_gives_the_usual_drawing(visit, studio):
    damaged = {
        "lattice": "constructor",
        "region": ["#", 3],
        "pieces": [None, {"name": "Q", "count": 1}],
        "answer": {"solution": 1, "reason": {"kind": "island", "cells": []}},
        "aside": {"hex": 4},
        "seconds": [],
    }
    page = with_stored(visit("draw"), studio, drawing=damaged, solution=damaged, sketch=damaged)
    area_says(page, "60 in region")
    press(page, "Hexagons")
    area_says(page, "28 in region")
