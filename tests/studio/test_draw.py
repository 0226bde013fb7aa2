import re

import pytest
import yaml

from tileart import pipeline
from tileart.config.reading import load_job

expect = pytest.importorskip("playwright.sync_api").expect

SLOW = {"timeout": 90_000}  # the first search may have to compile the solver
DOMINOES = [{"name": "I2"}]


def press(page, name):
    page.locator("#draw-view").get_by_role("button", name=name, exact=True).click()


def status(page, name):
    return page.get_by_role("status", name=name)


def centre(page, board, row, column):
    script = "(svg, [x, y]) => { const p = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()); return [p.x, p.y] }"
    return page.get_by_role("application", name=board).locator("svg").evaluate(script, [column + 0.5, row + 0.5])


def drag(page, board, start, end):
    page.mouse.move(*centre(page, board, *start))
    page.mouse.down()
    page.mouse.move(*centre(page, board, *end))
    page.mouse.up()


def test_a_drawn_puzzle_is_solved_kept_and_downloaded(visit, tmp_path):
    page, name = visit("draw"), '<img src=x>: "no" #'
    press(page, "Clear")
    drag(page, "Region", (1, 1), (1, 4))
    drag(page, "Region", (2, 1), (2, 4))
    press(page, "Undo")
    expect(status(page, "Area")).to_contain_text("4 in region")
    press(page, "Redo")
    press(page, "Remove all")
    press(page, "Draw your own")
    drag(page, "Piece", (0, 0), (1, 1))
    press(page, "Keep piece")
    expect(page.get_by_role("alert")).to_contain_text("falls into parts")
    drag(page, "Piece", (1, 1), (1, 1))
    drag(page, "Piece", (0, 1), (0, 1))
    page.get_by_role("textbox", name="Name").fill(name)
    page.keyboard.press("Enter")
    expect(status(page, "Area")).to_contain_text("6 cells would be left uncovered")
    press(page, f"Any number of {name}")
    press(page, "Solve")
    expect(status(page, "Result")).to_contain_text("4 pieces placed", **SLOW)
    picture = page.locator("#draw-view image")
    first = picture.get_attribute("href")
    press(page, "Another solution")
    expect(status(page, "Result")).to_contain_text("Solution 2", **SLOW)
    second = picture.get_attribute("href")
    assert second != first
    page.reload()
    expect(picture).to_have_attribute("href", second)
    expect(page.get_by_role("list", name="Chosen pieces")).to_contain_text(name)
    press(page, "Count")
    expect(status(page, "Result")).to_contain_text("5 solutions", **SLOW)
    with page.expect_download() as download:
        press(page, "Download config")
    download.value.save_as(tmp_path / "drawn.yaml")
    job = load_job(tmp_path / "drawn.yaml")
    assert job.seed > 1
    assert [piece.name for piece in pipeline.generate(job).pieces] == [name] * 4
    press(page, "Maze")
    expect(page).to_have_url(re.compile("#design$"))


def test_touch_keyboard_and_a_damaged_store(visit, studio):
    page = visit("draw", viewport={"width": 820, "height": 1180}, has_touch=True)
    damaged = '{"region": ["#", 3], "pieces": [null, {"name": "Q", "count": 1}], "solution": 1, "seconds": []}'
    for key in ("drawing", "solution"):
        page.evaluate("pair => localStorage.setItem(...pair)", [f"tileart:{studio.folder}:draw.{key}", damaged])
    page.reload()
    expect(status(page, "Area")).to_contain_text("60 in region")
    finger = page.context.new_cdp_session(page)
    for kind, cells in (("touchStart", [(1, 1)]), ("touchMove", [(1, 10)]), ("touchEnd", [])):
        points = [dict(zip("xy", centre(page, "Region", *cell), strict=True)) for cell in cells]
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(status(page, "Area")).to_contain_text("50 in region")
    page.get_by_role("application", name="Region").focus()
    for key in ("ArrowUp", "Space", "Shift+ArrowLeft", "Shift+ArrowLeft", "Control+z"):
        page.keyboard.press(key)
    expect(status(page, "Area")).to_contain_text("52 in region")
    page.get_by_role("spinbutton", name="Rows").fill("1")
    page.keyboard.press("Enter")
    press(page, "Add pieces")
    press(page, "X5")
    press(page, "Done")
    expect(status(page, "Area")).to_contain_text("3 cells too many")
    press(page, "Solve")
    expect(status(page, "Result")).to_contain_text("Impossible", **SLOW)


def test_a_long_count_is_cancelled_or_gives_up(visit):
    page = visit("draw")
    press(page, "Ring")
    press(page, "Any of each")
    page.get_by_label("Exact").uncheck()
    press(page, "Count")
    with page.expect_event("requestfailed"):
        press(page, "Cancel")
    expect(status(page, "Result")).to_contain_text("Cancelled")
    page.get_by_label("Give up after").select_option("2")
    press(page, "Count")
    expect(status(page, "Result")).to_contain_text("Gave up", **SLOW)


@pytest.mark.parametrize("product", ["poster", "handout", "maze"])
def test_each_config_lays_out(studio, tmp_path, product):
    text = studio.ask("draw/config", region=[".....", ".####", ".##.."], pieces=DOMINOES, product=product)
    (tmp_path / "drawn.yaml").write_text(text["result"]["text"])
    assert pipeline.lay_out(load_job(tmp_path / "drawn.yaml")).documents


def test_a_whole_family_goes_by_its_name(studio):
    pieces = [{"name": name, "count": 2} for name in ("I4", "O4", "T4", "L4", "S4", "X5")]
    text = studio.ask("draw/config", region=["##"], pieces=pieces)["result"]["text"]
    assert yaml.safe_load(text)["generator"]["pieces"] == {"tetrominoes": 2, "X5": 2}


def test_an_only_solution_is_not_offered_twice(studio):
    mark = studio.ask("draw/solve", region=["##"], pieces=DOMINOES)["result"]["solution"]["mark"]
    assert studio.ask("draw/solve", region=["##"], pieces=DOMINOES, seen=[mark])["result"] == {"solution": None}


@pytest.mark.parametrize(
    "wrong", [{"region": []}, {"region": ["#" * 61]}, {"region": ["#x"]}, {"pieces": []}, {"pieces": DOMINOES * 2}]
)
def test_a_bad_drawing_is_refused(studio, wrong):
    assert studio.ask("draw/solve", **{"region": ["##"], "pieces": DOMINOES} | wrong)["error"]["status"] == "config"


def test_a_proof_marks_its_cell_and_offers_the_rule_that_would_help(visit):
    page = visit("draw")
    press(page, "Clear")
    drag(page, "Region", (1, 1), (2, 1))
    press(page, "Remove all")
    press(page, "Add pieces")
    page.get_by_label("Family").select_option("dominoes")
    press(page, "Add all 1")
    press(page, "Done")
    page.get_by_label("Rotate: pieces").uncheck()
    press(page, "Solve")
    expect(status(page, "Result")).to_contain_text("I2 fits nowhere", **SLOW)
    press(page, "Allow turns and solve")
    expect(status(page, "Result")).to_contain_text("1 piece placed", **SLOW)
    drag(page, "Region", (5, 5), (5, 5))
    page.get_by_label("Count of I2").fill("2")
    drag(page, "Region", (5, 8), (5, 8))
    press(page, "Solve")
    expect(status(page, "Result")).to_contain_text("row 6, column 6", **SLOW)
    expect(page.locator("#draw-view .fault circle")).to_have_attribute("cx", "5.5")
