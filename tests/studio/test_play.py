import re

import pytest

from tests.studio.browsers import in_chromium_only
from tests.studio.test_play_tasks import OWN_TILES

expect = pytest.importorskip("playwright.sync_api").expect
SIX, EIGHT = re.compile(r"^Eight segments, 6.×.6$"), re.compile(r"^Eight segments, 8.×.8$")


def part(page, selector):
    return page.locator(f"#play-view {selector}")


def place(page, number):
    return part(page, f'[data-place="{number}"]')


def tile_at(page, number):
    return place(page, number).locator("img").get_attribute("data-tile")


def holds(page, number, tile):
    expect(place(page, number).locator("img")).to_have_attribute("data-tile", str(tile))


def middle(page, number):
    box = place(page, number).bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def drag(page, start, end):
    page.mouse.move(**middle(page, start))
    page.mouse.down()
    page.mouse.move(**middle(page, end), steps=2)
    page.mouse.up()


def press(page, name):
    page.locator("#play-view").get_by_role("button", name=name, exact=True).click()


def type_at_once(page, keys):
    event = "new KeyboardEvent('keydown', {key, bubbles: true})"
    page.evaluate(f"(keys) => keys.forEach((key) => document.activeElement.dispatchEvent({event}))", keys)


def counts(page, text):
    expect(part(page, ".count")).to_have_text(text)


def hand_over(page, text, path="handed.yaml"):
    """As Design does it."""
    expect(part(page, ":is(.library, .table):visible")).to_be_visible()
    page.evaluate("location.hash = 'draw'")
    expect(page.locator("#play-view")).to_be_hidden()
    script = "async (config) => (await import(new URL('lib/handover.js', location))).handTo('play', config)"
    page.evaluate(script, {"text": text, "path": path})


def resume(page, studio, *games):
    """Opens the last of these games, stored as release 1 stored them. Each is its laid tiles and its choices."""
    states = []
    for laid, choices in games:
        places, turns, order = [None] * 36, [0] * 36, [tile for _, tile, _ in laid]
        for cell, tile, turned in laid:
            places[cell], turns[tile] = tile, turned
        places += [None if tile in order else tile for tile in range(36)]
        state = {"size": 6, "challenge": "none", "seed": 1, "hints": 0, **choices}
        states.append(state | {"places": places, "turns": turns, "order": order})
    expect(part(page, ".library")).to_be_visible()
    stored = [f"tileart:{studio.folder.resolve()}:play.history", {"games": states, "at": len(states) - 1}]
    page.evaluate("([key, value]) => localStorage.setItem(key, JSON.stringify(value))", stored)
    page.reload()


def test_mouse_history_and_reload(visit):
    page = visit("play")
    press(page, SIX)
    first, second = tile_at(page, 36), tile_at(page, 37)
    for start, end in ((36, 0), (37, 1), (0, 1)):
        drag(page, start, end)
    holds(page, 0, second)
    holds(page, 1, first)
    drag(page, 0, 50)
    holds(page, 36, second)
    press(page, "Undo")
    page.reload()
    holds(page, 0, second)
    press(page, "Redo")
    holds(page, 36, second)
    press(page, "Restart")
    counts(page, "0 of 36 laid")
    press(page, "Undo")
    holds(page, 1, first)
    part(page, "[name=size]").select_option("8")
    counts(page, "0 of 64 laid")
    press(page, "Games")
    expect(part(page, ".shelf .take")).to_have_count(1)
    part(page, ".shelf .take").click()
    holds(page, 1, first)


def test_two_tabs_keep_both_games(visit):
    older = visit("play")
    press(older, "Sixteen pipes")
    first, second = tile_at(older, 16), tile_at(older, 17)
    newer = visit("play", beside=older)
    holds(newer, 16, first)
    drag(newer, 16, 0)
    drag(newer, 17, 1)
    holds(newer, 1, second)
    older.bring_to_front()
    drag(older, 16, 5)
    for page, cell in ((older, 5), (newer, 0)):
        page.bring_to_front()
        page.reload()
        holds(page, cell, first)
    press(newer, "Games")
    expect(part(newer, ".shelf b")).to_have_text(["Sixteen pipes · 1 of 16", "Sixteen pipes · 2 of 16"])
    expect(part(newer, ".shelf time")).to_have_count(2)
    expect(part(newer, ".shelf img[src^='data:image/']")).to_have_count(2)


def test_a_long_game_takes_little_storage(visit):
    page = visit("play")
    press(page, EIGHT)
    counts(page, "0 of 64 laid")
    type_at_once(page, ["r"] * 320)
    assert 3000 < page.evaluate("JSON.stringify(localStorage).length") < 30_000


def test_touch(visit):
    page = visit("play", viewport={"width": 820, "height": 1180}, has_touch=True)
    press(page, SIX)
    first, second = tile_at(page, 36), tile_at(page, 37)
    picture = part(page, f'.place [data-tile="{first}"]')
    angle = int(re.search(r"\d+", picture.get_attribute("style"))[0])
    page.touchscreen.tap(**middle(page, 36))
    expect(picture).to_have_css("rotate", f"{angle + 90}deg")
    page.touchscreen.tap(**middle(page, 7))
    holds(page, 7, first)
    finger = page.context.new_cdp_session(page)
    for kind, over in (("touchStart", [37]), ("touchMove", [30]), ("touchMove", [8]), ("touchEnd", [])):
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [middle(page, n) for n in over]})
    holds(page, 8, second)


def test_keyboard_faults_and_finish(visit, studio):
    plan = studio.ask("play/hint", size=6, challenge="diagonal")["result"]["plan"]
    page = visit("play")
    resume(page, studio, (plan[1:], {"challenge": "diagonal"}))
    counts(page, "35 of 36 laid")
    page.keyboard.press("ArrowRight")
    expect(place(page, 37)).to_be_focused()
    place(page, 36 + plan[0][1]).focus()
    for key in ("Enter", "Tab", "ArrowRight", "ArrowLeft", *"r" * (plan[0][2] + 1), "Space"):
        page.keyboard.press(key)
    holds(page, 0, plan[0][1])
    expect(part(page, ":is(.mismatch, .break)").first).to_be_visible()
    expect(place(page, 0)).to_have_attribute("aria-label", re.compile("does not match|breaks the line"))
    expect(part(page, ".finish")).to_be_hidden()
    page.keyboard.press("Shift+R")
    expect(part(page, ".finish")).to_contain_text("All 36 tiles match and the line holds, with no hints.")
    page.keyboard.press("Delete")
    counts(page, "35 of 36 laid")
    page.keyboard.press("h")
    expect(part(page, ".finish")).to_contain_text("with 1 hint.")
    for _ in range(2):
        page.keyboard.press("Control+z")
    page.reload()
    expect(part(page, ".finish")).to_contain_text("with 1 hint.")


def test_hints_and_their_advice_on_every_screen(visit, studio):
    page = visit("play")
    resume(page, studio, ([[0, 0, 0], [1, 1, 3]], {}))
    counts(page, "2 of 36 laid · 1 mismatch")
    # Both keys come before any answer can.
    type_at_once(page, ["h", "Escape"])
    expect(part(page, ".note")).to_have_text("Hint cancelled.")
    press(page, "Hint")
    expect(place(page, 1)).to_have_class(re.compile("blamed"))
    press(page, "Take it back")
    press(page, "Hint")
    expect(part(page, ".note")).to_contain_text("This tile fits")
    counts(page, "2 of 36 laid")
    holds(page, 0, 0)
    part(page, "[name=size]").select_option("8")
    counts(page, "0 of 64 laid")
    press(page, "Hint")
    expect(part(page, ".note")).to_contain_text("This tile fits")
    for width, height, least_board in ((768, 1024, 480), (1280, 560, 380), (390, 664, 300), (844, 390, 240)):
        page.set_viewport_size({"width": width, "height": height})
        for shown in (".note .message", ".hint", ".board", ".tray"):
            expect(part(page, shown)).to_be_in_viewport(ratio=0.99)
        # The board is sized by a script, after the page has been laid out.
        expect(part(page, ".board")).to_have_css("width", between(least_board, min(width, height)))
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def between(least, most):
    return re.compile(rf"^({'|'.join(map(str, range(least, most)))})(\.\d+)?px$")


@in_chromium_only
def test_a_double_click_gives_one_hint(visit):
    page = visit("play")
    press(page, "Sixteen pipes")
    part(page, ".hint").dblclick()
    expect(part(page, ".note")).to_contain_text("This tile fits")
    counts(page, "1 of 16 laid")
    press(page, "Games")
    press(page, "Square maze")
    part(page, ".hint").dblclick()
    press(page, "Undo")
    counts(page, "At the start")


def test_a_slow_hint_is_cancelled_by_its_own_button_alone(visit):
    page = visit("play")
    press(page, "Sixteen pipes")
    counts(page, "0 of 16 laid")
    page.evaluate("() => { window.fetch = () => new Promise(() => {}) }")
    press(page, "Hint")
    press(page, "Hint")
    page.keyboard.press("h")
    expect(part(page, ".note")).to_contain_text("Looking for a solution")
    press(page, "Cancel")
    expect(part(page, ".note")).to_have_text("Hint cancelled.")


def test_triangles_turn_by_thirds_and_lie_as_their_cells_do(visit):
    page = visit("play")
    hand_over(page, "{seed: 1, tileset: macmahon-triangles}")
    tile = tile_at(page, 24)
    picture = part(page, f'.place [data-tile="{tile}"]')
    angle = int(re.search(r"\d+", picture.get_attribute("style"))[0])
    page.mouse.click(**middle(page, 24))
    expect(picture).to_have_css("rotate", f"{angle + 120}deg")
    drag(page, 24, 1)
    expect(picture).to_have_css("rotate", f"{angle + 60}deg")
    expect(place(page, 1)).to_have_attribute("aria-label", re.compile(r": top \w+, bottom right \w+, bottom left"))
    place(page, 0).focus()
    page.keyboard.press("ArrowRight")
    expect(place(page, 1)).to_be_focused()


def test_the_folders_own_puzzle_with_pins(visit, studio):
    (studio.folder / "play-&amp;sea.yaml").write_text(OWN_TILES)
    (studio.folder / "play-pattern.yaml").write_text("tileset: truchet2")
    page = visit("play")
    expect(part(page, "details")).to_contain_text(re.compile(r"play-pattern\.yaml.*only edge puzzles and mazes"))
    press(page, "play-&amp;sea.yaml")
    expect(part(page, ".title")).to_contain_text("Outer edges must match the frame. Pinned tiles stay.")
    pinned = tile_at(page, 4)
    for start, end in ((4, 0), (9, 4)):
        drag(page, start, end)
        expect(part(page, ".note")).to_contain_text("pinned")
    for laid in range(7):
        counts(page, f"{laid} of 7 laid")
        press(page, "Hint")
    expect(part(page, ".finish")).to_be_visible()
    page.reload()
    expect(part(page, ".finish")).to_contain_text("All 9 tiles match, with 7 hints.")
    holds(page, 4, pinned)
    hand_over(page, "tileset: truchet2")
    expect(part(page, ".notice")).to_contain_text("Play takes only edge puzzles and mazes.")
    holds(page, 4, pinned)


def test_old_and_damaged_games_and_the_kit(visit, studio):
    page = visit("play")
    earlier = [([], {"seed": 2}), ([[5, 7, 0]], {"seed": 2})]
    resume(page, studio, *earlier, ([[0, 0, 0]], {"challenge": "<img src=x>"}))
    expect(part(page, ".notice")).to_contain_text("<img src=x>")
    press(page, "Close")
    part(page, ".shelf .take").click()
    holds(page, 5, 7)
    press(page, "Undo")
    counts(page, "0 of 36 laid")
    part(page, "[name=challenge]").select_option("diamond")
    expect(part(page, ".marks .line")).to_be_visible()
    press(page, "Printable kit")
    kit = re.compile(r"segment36.*challenge: \[diamond\].*kind: handout", re.DOTALL)
    expect(page.get_by_label("Config as YAML")).to_have_value(kit)


def test_play_carries_on_when_the_server_returns(visit, studio):
    page = visit("play")
    resume(page, studio, ([[0, 0, 0], [2, 1, 3]], {}))
    counts(page, "2 of 36 laid")
    for act, outcome in (
        (lambda: drag(page, 2, 1), "2 of 36 laid · 1 mismatch"),
        (lambda: press(page, "New game"), "0 of 36 laid"),
    ):
        page.route(f"{studio.address}**", lambda route: route.abort())
        act()
        expect(page.locator("#trouble")).to_contain_text("not running")
        page.unroute_all()
        counts(page, outcome)
        expect(part(page, ".message")).to_have_count(0)
        expect(page.locator("#trouble")).to_be_hidden()
