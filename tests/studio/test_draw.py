"""Painting, solving and handing over in the Draw view."""

import re

import pytest
from playwright.sync_api import expect

from tests.studio.browsers import in_chromium_only
from tests.studio.draw_support import (
    DOMINOES,
    area_says,
    button,
    centre,
    drag,
    picture,
    press,
    result,
    result_says,
    type_number,
    with_stored,
)
from tileart import pipeline
from tileart.config.reading import load_job

_OVERFLOWING = """() => [...document.querySelectorAll("html, #draw-view, #draw-view :is(section, dialog)")]
    .filter((element) => element.scrollWidth > element.clientWidth)
    .map((element) => element.className || element.tagName)"""


def test_a_drawn_puzzle_is_solved_and_downloaded(visit, download):
    page, name = visit("draw"), '<img src=x>: "no" #'
    press(page, "Clear")
    drag(page, "Region", (1, 1), (1, 4))
    drag(page, "Region", (2, 1), (2, 4))
    press(page, "Remove all", "Draw your own")
    drag(page, "Piece", (0, 0))
    drag(page, "Piece", (1, 1))
    press(page, "Keep piece")
    expect(page.get_by_role("alert")).to_contain_text("falls into parts")
    drag(page, "Piece", (1, 1))
    drag(page, "Piece", (0, 1))
    page.get_by_role("textbox", name="Name").fill(name)
    page.keyboard.press("Enter")
    area_says(page, "6 cells would be left uncovered")
    press(page, f"Any number of {name}", "Solve")
    result_says(page, "4 pieces placed")
    pictures = {picture(page).get_attribute("href")}
    for number in range(2, 6):
        press(page, "Another solution")
        result_says(page, f"Solution {number}")
        pictures.add(picture(page).get_attribute("href"))
    assert len(pictures) == 5
    press(page, "Another solution")
    result_says(page, "All 5 solutions shown")
    expect(button(page, "Another solution")).to_be_disabled()
    job = load_job(download(button(page, "Download config")))
    assert [piece.name for piece in pipeline.generate(job).pieces] == [name] * 4
    press(page, "Maze")
    expect(page).to_have_url(re.compile("#design$"))


@pytest.mark.parametrize(
    ("title", "lattice", "usual", "family", "apart"),
    [("Hexagons", "hex", 7, "dihexes", (2, 0)), ("Triangles", "triangle", 12, "diamonds", (0, 1))],
)
def test_other_lattices_are_painted_and_packed(visit, download, title, lattice, usual, family, apart):
    page = visit("draw")
    press(page, title, "Solve")
    result_says(page, f"{usual} pieces placed")
    press(page, "Clear", "Remove all", "Draw your own")
    for cell in ((1, 1), apart):
        drag(page, "Piece", cell, lattice=lattice)
    press(page, "Keep piece")
    expect(page.get_by_role("alert")).to_contain_text("falls into parts")
    press(page, "Close", "Draw your own")
    drag(page, "Piece", apart, lattice=lattice)
    drag(page, "Piece", (1, 2), lattice=lattice)
    drag(page, "Piece", (2, 1), lattice=lattice)
    press(page, "Keep piece", "Add pieces")
    page.get_by_label("Family").select_option(family)
    press(page, "Add all 1", "Done")
    page.get_by_label("Rotate: pieces").uncheck()
    page.get_by_label("Reflect: pieces").uncheck()
    drag(page, "Region", (1, 1), (1, 2), lattice)
    drag(page, "Region", (4, 2), (4, 3), lattice)
    drag(page, "Region", (2, 1), lattice=lattice)
    area_says(page, "The areas match")
    press(page, "Solve")
    result_says(page, "2 pieces placed")
    packing = pipeline.generate(load_job(download(button(page, "Download config"))))
    assert packing.lattice == lattice
    assert (packing.pieces[0].name, packing.pieces[0].cells) == ("mine1", ((1, 1), (1, 2), (2, 1)))


@pytest.mark.quick
def test_the_keyboard_paints(visit):
    page = visit("draw")
    press(page, "Triangles", "Clear")
    page.get_by_role("application", name="Region").focus()
    for key in ("ArrowDown", "Space", "Shift+ArrowRight", "Shift+ArrowRight", "Shift+ArrowDown", "Control+z"):
        page.keyboard.press(key)
    area_says(page, "3 in region")
    type_number(page, "Columns", 2)
    page.keyboard.press("Enter")
    area_says(page, "2 in region")


def test_a_finger_paints(visit):
    page = visit("draw", viewport={"width": 390, "height": 844}, has_touch=True)
    press(page, "Hexagons")
    finger = page.context.new_cdp_session(page)
    for kind, cells in (("touchStart", [(1, 1)]), ("touchMove", [(1, 6)]), ("touchEnd", [])):
        points = [dict(zip("xy", centre(page, "Region", cell, "hex"), strict=True)) for cell in cells]
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    area_says(page, "22 in region")


def test_nothing_scrolls_sideways(visit):
    page = visit("draw")
    press(page, "Triangles", "New drawing", "Solve")
    result_says(page, "The region is empty")
    for width in (320, 700, 820, 1024):
        page.set_viewport_size({"width": width, "height": 800})
        for opener in ("Add pieces", "Draw your own", "Other drawings 1"):
            press(page, opener)
            assert page.evaluate(_OVERFLOWING) == [], (width, opener)
            page.keyboard.press("Escape")


def test_a_proof_marks_its_cells_and_offers_the_rule_that_would_help(visit, studio):
    drawing = {"region": ["#...", "#...", "...."], "pieces": [{"name": "I2", "count": 1}], "rotate": False}
    page = with_stored(visit("draw"), studio, drawing=drawing)
    press(page, "Solve")
    result_says(page, "Piece I2 fits nowhere")
    expect(page.locator("#draw-view .misfit")).to_contain_text("I2")
    press(page, "Allow turns and solve")
    result_says(page, "1 piece placed")
    type_number(page, "Count of I2", 2)
    drag(page, "Region", (2, 1))
    drag(page, "Region", (2, 3))
    press(page, "Solve")
    result_says(page, "island of 1 cell, at row 3, column 2")
    expect(page.locator("#draw-view .stage > .board .fault")).to_have_attribute("d", "M1 2L2 2L2 3L1 3z")


def test_an_empty_board_is_no_solution(visit, studio):
    page = with_stored(visit("draw"), studio, drawing={"region": ["#.#"], "pieces": DOMINOES})
    press(page, "Solve")
    result_says(page, "Impossible")
    expect(result(page).get_by_role("button")).to_have_count(0)
    page.get_by_label("Exact").uncheck()
    press(page, "Solve")
    result_says(page, "No piece fits anywhere in the region")


@pytest.mark.parametrize(
    ("drawing", "offer"),
    [
        ({"region": ["###", ".#."]}, "Allow empty cells and solve"),
        ({"region": ["#", "#", "#"], "rotate": False}, "Allow turns and empty cells and solve"),
    ],
)
@in_chromium_only
def test_an_offer_to_relax_the_rules_leads_to_a_solution(visit, studio, drawing, offer):
    page = with_stored(visit("draw"), studio, drawing=drawing | {"pieces": DOMINOES})
    press(page, "Solve")
    result_says(page, "Impossible")
    expect(result(page).get_by_role("button")).to_have_text([offer])
    press(page, offer)
    result_says(page, "1 piece placed")


@in_chromium_only
def test_more_time_is_advised_only_if_there_is_more(visit, studio):
    page = with_stored(visit("draw"), studio, drawing={"seconds": 3600, "answer": {"gaveUp": "solve"}})
    result_says(page, "Use a smaller region")
    expect(result(page)).not_to_contain_text("more time")


def test_the_piece_editor_undoes_and_redoes(visit):
    page = visit("draw")
    press(page, "Remove all", "Draw your own")
    editor = page.get_by_role("dialog")
    undo = editor.get_by_role("button", name="Undo")
    expect(undo).to_be_disabled()
    drag(page, "Piece", (0, 0), (0, 2))
    drag(page, "Piece", (1, 0), (2, 0))
    editor.get_by_role("button", name="Clear").click()
    page.keyboard.press("Control+z")
    page.keyboard.press("Control+z")
    page.reload()
    undo.click()
    expect(undo).to_be_disabled()
    editor.get_by_role("button", name="Redo").click()
    page.keyboard.press("Control+y")
    press(page, "Keep piece")
    area_says(page, "5 in pieces")
    press(page, "Edit mine1")
    expect(undo).to_be_disabled()


@in_chromium_only
def test_a_double_click_removes_one_piece(visit):
    page = visit("draw")
    button(page, "Remove F5").dblclick()
    area_says(page, "55 in pieces")


@in_chromium_only
def test_a_double_click_that_closes_a_dialog_does_not_paint_the_board_under_it(visit):
    page = visit("draw")
    press(page, "Fill", "Draw your own")
    button(page, "Close").dblclick()
    expect(page.get_by_role("dialog")).to_have_count(0)
    area_says(page, "96 in region")
