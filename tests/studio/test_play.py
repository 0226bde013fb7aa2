import re
from itertools import combinations

import pytest

from tileart.generators.edge_puzzle import complete
from tileart.runtime.errors import GaveUp, Impossible
from tileart.studio.tasks.play import hints
from tileart.studio.tasks.play.position import SOLVABLE, Chosen, confirm, puzzle_for

expect = pytest.importorskip("playwright.sync_api").expect
NO_VIEW = "export function mount() {}"


def place(page, number):
    return page.locator(f'#play-view [data-place="{number}"]')


def tile_at(page, number):
    return place(page, number).locator("img").get_attribute("data-tile")


def holds(page, number, tile):
    expect(place(page, number).locator("img")).to_have_attribute("data-tile", str(tile))


def middle(page, number):
    box = place(page, number).bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def store(page, studio, name, value):
    expect(place(page, 0)).to_be_visible()
    key = f"tileart:{studio.folder.resolve()}:{name}"
    page.evaluate("([key, value]) => localStorage.setItem(key, JSON.stringify(value))", [key, value])


def resume(page, studio, laid, size=6, challenge="none"):
    places, turns, order = [None] * size**2, [0] * size**2, [tile for _, tile, _ in laid]
    for cell, tile, turned in laid:
        places[cell], turns[tile] = tile, turned
    places += [None if tile in order else tile for tile in range(size**2)]
    game = {
        "size": size,
        "challenge": challenge,
        "seed": 1,
        "places": places,
        "turns": turns,
        "order": order,
        "hints": 0,
    }
    store(page, studio, "play.history", {"games": [game], "at": 0})
    page.reload()


def ask(laid=(), **more):
    return hints.hint(None, hints.Asking(**{"size": 6, "laid": laid, **more}))


@pytest.mark.parametrize("size", SOLVABLE)
def test_exactly_the_solvable_challenges_are_offered(size):
    puzzle = puzzle_for(Chosen(size=size))
    for count in range(4):
        for lines in combinations(("diagonal", "x", "diamond", "border"), count):
            if lines in SOLVABLE[size].values():
                assert complete(puzzle.tileset, puzzle.grid(), lines, seed=1).inside.all()
            elif not {"diagonal", "x"} <= set(lines):  # the diagonal is part of the x
                with pytest.raises(Impossible):
                    complete(puzzle.tileset, puzzle.grid(), lines)


def test_hints_alone_finish_a_game():
    laid, plan = [], []
    while (answer := ask(laid, challenge="x", plan=plan))["kind"] == "lay":
        laid, plan = [*laid, (answer["cell"], answer["tile"], answer["turns"])], answer["plan"]
    puzzle = puzzle_for(Chosen(size=6, challenge="x"))
    confirm(puzzle, puzzle.pins(laid))
    assert answer["kind"] == "solved"


def test_a_dead_end_names_a_tile_whose_removal_is_enough(monkeypatch):
    plan = ask()["plan"]
    strays = ([*plan[:24], [35, tile, 0]] for _, tile, _ in plan[24:35])
    laid, answer = next((laid, answer) for laid in strays if (answer := ask(laid))["kind"] != "lay")
    assert (answer["kind"], answer["enough"]) == ("dead end", True)
    assert ask([step for step in laid if step[0] != answer["cell"]])["kind"] == "lay"

    def give_up(*_):
        raise GaveUp("out of time")

    monkeypatch.setattr(hints, "complete", give_up)
    assert ask(laid) == {"kind": "unsure", "cell": 35, "enough": False, "plan": []}


@pytest.mark.parametrize(
    "bad",
    [{"size": 7}, {"challenge": "border"}, {"laid": [[36, 0, 0]]}, {"laid": [[0, 1, 0], [1, 1, 0]]}, {"laid": [[0]]}],
)
def test_bad_positions_are_refused(studio, bad):
    assert studio.ask("play/review", **{"size": 6, **bad})["error"]["status"] == "config"


def test_mouse_history_and_reload(visit):
    page = visit("play")
    first, second = tile_at(page, 36), tile_at(page, 37)
    for start, end in ((36, 0), (37, 1), (0, 1)):
        place(page, start).drag_to(place(page, end))
    holds(page, 0, second)
    holds(page, 1, first)
    place(page, 0).drag_to(place(page, 50))
    holds(page, 36, second)
    press(page, "Undo")
    page.reload()
    holds(page, 0, second)
    press(page, "Redo")
    holds(page, 36, second)
    for button in ("Restart", "New game", "8 × 8"):
        press(page, button)
        expect(page.locator("#play-view .count")).to_contain_text("0 of")
        press(page, "Undo")
        expect(page.locator("#play-view .count")).to_have_text("1 of 36 laid")
        holds(page, 1, first)


def test_touch(visit):
    page = visit("play", viewport={"width": 820, "height": 1180}, has_touch=True)
    first, second = tile_at(page, 36), tile_at(page, 37)
    picture = page.locator(f'.place [data-tile="{first}"]')
    angle = int(re.search(r"\d+", picture.get_attribute("style"))[0])
    place(page, 36).tap()
    expect(picture).to_have_css("rotate", f"{angle + 90}deg")
    place(page, 7).tap()
    holds(page, 7, first)
    finger = page.context.new_cdp_session(page)
    for kind, over in (("touchStart", [37]), ("touchMove", [30]), ("touchMove", [8]), ("touchEnd", [])):
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [middle(page, n) for n in over]})
    holds(page, 8, second)


def test_keyboard_faults_and_finish(visit, studio):
    plan = ask(challenge="diagonal")["plan"]
    page = visit("play")
    resume(page, studio, plan[1:], challenge="diagonal")
    place(page, 36 + plan[0][1]).focus()
    for key in ("Enter", "Tab", "ArrowRight", "ArrowLeft", *"r" * (plan[0][2] + 1), "Space"):
        page.keyboard.press(key)
    holds(page, 0, plan[0][1])
    expect(page.locator(".mismatch, .break").first).to_be_visible()
    expect(place(page, 0)).to_have_accessible_name(re.compile("does not match|breaks the line"))
    expect(page.locator(".finish")).to_be_hidden()
    page.keyboard.press("Shift+R")
    expect(page.locator(".finish")).to_contain_text("All 36 tiles match and the line holds, with no hints.")
    expect(page.locator(".finish")).to_be_visible()
    page.keyboard.press("Delete")
    expect(page.locator("#play-view .count")).to_have_text("35 of 36 laid")
    page.keyboard.press("Control+z")
    expect(page.locator(".finish")).to_be_visible()


def test_hints_in_the_page(visit, studio):
    page = visit("play")
    resume(page, studio, [[0, 0, 0], [1, 1, 3]])
    expect(page.locator("#play-view .count")).to_have_text("2 of 36 laid · 1 mismatch")
    page.route("**/play/hint", lambda route: None, times=1)
    press(page, "Hint")
    press(page, "Cancel")
    expect(page.locator("#play-view .note")).to_have_text("Hint cancelled.")
    press(page, "Hint")
    expect(place(page, 1)).to_have_class(re.compile("blamed"), timeout=30_000)
    press(page, "Take it back")
    press(page, "Hint")
    expect(page.locator("#play-view .note")).to_contain_text("This tile fits", timeout=30_000)
    expect(page.locator("#play-view .count")).to_have_text("2 of 36 laid")
    holds(page, 0, 0)


def test_damaged_storage_and_the_kit(visit, studio):
    page = visit("play")
    resume(page, studio, [[0, 0, 0]], challenge="<img src=x>")
    expect(page.locator("#play-view .count")).to_have_text("0 of 36 laid")
    page.locator("#play-view select").select_option("diamond")
    expect(page.locator(".marks .line")).to_be_visible()
    page.route("**/design/design.js", lambda route: route.fulfill(content_type="text/javascript", body=NO_VIEW))
    press(page, "Printable kit")
    expect(page).to_have_url(re.compile("#design$"))
    kit = page.evaluate("Object.entries(sessionStorage).find(([key]) => key.endsWith('design.incoming'))[1]")
    assert all(part in kit for part in ("segment36", "challenge: [diamond]", "kind: handout"))
