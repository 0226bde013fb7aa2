"""On a touch screen, every control of the header, Draw and Play is large enough for a finger."""

import pytest
from playwright.sync_api import expect

from tests.studio import test_play as play
from tests.studio.draw_support import drag, press, result_says

# A checkbox is pressed by its label. A puzzle's cells fit the screen, and zooming enlarges them.
_SMALL_CONTROLS = """() => [...document.querySelectorAll("a, button, input, select, summary")]
    .filter((control) => control.checkVisibility({visibilityProperty: true}) && !control.matches(".board .place"))
    .map((control) => control.type === "checkbox" ? control.closest("label") : control)
    .map((control) => [control.ariaLabel ?? control.textContent, control.getBoundingClientRect()])
    .filter(([, box]) => Math.min(box.width, box.height) < 43.9)
    .map(([name, box]) => `${name}: ${box.width} × ${box.height}`)"""
_CUT_OFF = """() => [...document.querySelectorAll("html, dialog, #draw-view section, button:not(.place, .back)")]
    .filter((element) => element.scrollWidth > element.clientWidth + 1)
    .map((element) => element.className || element.textContent)"""
SCREENS = [(320, 568), (390, 844), (844, 390), (820, 1180), (1180, 820)]


@pytest.fixture
def touch(visit):
    return lambda view: visit(view, has_touch=True, reduced_motion="reduce")


def check_every_screen(page):
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        # Scripts size the board and the tray, in the frame after the page has been laid out.
        page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        assert page.evaluate(_SMALL_CONTROLS) == [], (width, height)
        assert page.evaluate(_CUT_OFF) == [], (width, height)


def test_draw_and_its_dialogs(touch):
    page = touch("draw")
    press(page, "Fill", "New drawing", "Fill", "Remove all", "Draw your own")
    drag(page, "Piece", (0, 0), (0, 4))
    check_every_screen(page)
    press(page, "Keep piece", "Solve")
    result_says(page, "Allow empty cells")
    check_every_screen(page)
    for opener in ("Add pieces", "Other drawings 1", "Backup"):
        page.get_by_role("button", name=opener, exact=True).click()
        check_every_screen(page)
        page.keyboard.press("Escape")


def test_play_and_its_games(touch, studio):
    (studio.folder / "touch-pattern.yaml").write_text("tileset: truchet2")
    page = touch("play")
    for title in (play.EIGHT, "Square maze"):
        play.press(page, title)
        play.press(page, "Hint")
        expect(play.part(page, ".note .good")).to_be_visible()
        check_every_screen(page)
        play.press(page, "Options")
        check_every_screen(page)
        play.press(page, "Games")
    expect(play.part(page, "summary")).to_be_visible()
    check_every_screen(page)


def test_a_board_of_small_cells_can_be_zoomed(touch):
    page = touch("play")
    page.set_viewport_size({"width": 360, "height": 640})
    play.press(page, play.EIGHT)
    play.press(page, "Zoom in")
    assert play.place(page, 0).bounding_box()["width"] >= 44
