import re
import subprocess
import sys
import zipfile
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.studio.design import button, drawn, example, holds, opened, pick, yaml_of


def test_controls_tiles_and_yaml_stay_in_step(visit):
    page = example(visit("design"), "A print", "wang16")
    text, picture = yaml_of(page), page.get_by_alt_text("Preview")
    button(page, "Tile 5").click()
    button(page, "Weight").click()
    button(page, "Tile 3").click()
    button(page, "Next seed").click()
    button(page, "Next seed").click()
    holds(page, "seed: 5\ntileset: {name: wang16, exclude: [5], weights: {3: 2}}")
    expect(button(page, "Tile 5")).to_have_attribute("aria-pressed", "false")
    pick(page, "style-palette", "plum")
    expect(text).to_have_value(re.compile("palette: plum +# or your own"))

    text.fill("grid: 4\nstyle: {name: wedges, gap: 0.1}\nproduct: {title: <img src=x>}\n")
    expect(page.get_by_label("Columns", exact=True)).to_have_value("4")
    pick(page, "style-name", "pipes")
    holds(page, "style: {name: pipes}")
    good = drawn(page)
    text.press("Control+End")
    text.press_sequentially("page: <b>")
    expect(page.locator("#design-fault")).to_contain_text(re.compile("Line 4.*'<b>'"))
    expect(page.locator(".lines .faulty")).to_have_text("page: <b>")
    assert picture.get_attribute("src") == good


def test_only_styles_that_suit_are_offered_and_trying_one_loses_nothing(visit):
    page = example(visit("design"), "A print", "maze-poster")
    page.locator("#design-style-name").click()
    expect(page.get_by_role("dialog")).to_have_attribute("aria-busy", "false")
    offered = page.locator("dialog .choices button:has(img) b").all_inner_texts()
    assert offered == ["walls", "pipes", "wedges", "segments", "vine", "knot", "ribbons", "stitch", "circuit"]
    page.get_by_role("dialog").get_by_role("button", name="circuit").click()
    expect(page.locator("#design-view .said")).to_contain_text("Set aside")
    page.reload()
    pick(page, "style-name", "pipes")
    for line in ("name: pipes", "width: 0.62", "colouring: distance"):
        holds(page, line)


def test_a_fault_keeps_the_picture_and_the_controls_across_a_reload(visit, studio):
    page, text, picture = opened(visit, studio, "faulty.yaml", "seed: 1\ngrid: {columns: 3, border: closed}\n")
    good = drawn(page)
    text.fill("seed: 1\ngrid: {columns: 5\n")
    page.reload()
    expect(page.locator("#design-fault")).to_contain_text("Line 2")
    expect(picture).to_have_attribute("src", good)
    expect(page.get_by_label("Columns", exact=True)).to_have_value("3")
    page.get_by_label("Border", exact=True).select_option("wrap")
    expect(page.locator("#design-view .said")).not_to_be_empty()
    expect(page.get_by_label("Border", exact=True)).to_have_value("closed")
    button(page, "Undo").click()
    holds(page, "columns: 3")


def test_two_tabs_keep_their_own_drafts(visit):
    older = example(visit("design"), "A print", "truchet")
    yaml_of(older).fill("seed: 1  # shared\ngrid: 3\n")
    drawn(older)
    newer = visit("design", beside=older)
    holds(newer, "# shared")
    yaml_of(newer).fill("seed: 1  # newer\ngrid: 4\n")
    drawn(newer)
    older.bring_to_front()
    button(older, "Next seed").click()
    holds(older, "seed: 2  # shared")
    newer.reload()
    holds(newer, "# newer")
    newer.close()
    button(older, "Open…").click()
    card = older.locator("#design-view .kept .take")
    expect(card.locator("time")).to_have_text(re.compile(r"\d{4}"))
    expect(card.locator("img")).to_be_visible()
    card.click()
    holds(older, "# newer")
    button(older, "Open…").click()
    example(older, "A print", "truchet")
    expect(older.get_by_label("File name", exact=True)).to_have_value("truchet-2.yaml")


def test_drafts_that_release_1_kept_are_still_there(visit, studio):
    page = visit("design")
    expect(button(page, "Start from nothing")).to_be_visible()
    page.evaluate(
        """(prefix) => {
            localStorage.setItem(prefix + "design.draft", JSON.stringify({text: "grid: 2 # open", path: "a.yaml"}));
            localStorage.setItem(prefix + "design.shelf", JSON.stringify([{text: "grid: 3 # aside", path: "b.yaml"}]));
        }""",
        f"tileart:{studio.folder.resolve()}:",
    )
    page.reload()
    holds(page, "# open")
    button(page, "Open…").click()
    page.locator("#design-view .kept .take", has_text="b.yaml").click()
    holds(page, "# aside")


def test_the_page_carries_on_when_the_server_returns(browser, tmp_path):
    def started(port):
        command = [sys.executable, "-m", "tileart", "studio", "mine.yaml", "--port", port, "--no-browser"]
        process = subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True)
        running.enter_context(process)
        running.callback(process.terminate)
        return process, process.stdout.readline().strip()

    (tmp_path / "mine.yaml").write_text("seed: 5  # my own\ngrid: 4\n")
    with ExitStack() as running, browser.new_page() as page:
        process, address = started("0")
        page.goto(address)
        holds(page, "# my own")
        drawn(page)
        process.terminate()
        process.wait()
        yaml_of(page).fill("seed: 5\ngrid: 4\npage: A5\n")
        expect(page.locator("#trouble")).to_contain_text("not running")
        started(str(urlsplit(address).port))
        expect(page.locator("#design-view .size")).to_have_text("148 × 210 mm")
        expect(page.locator("#trouble")).to_be_hidden()


def test_it_fits_a_phone(visit):
    page = visit("design", viewport={"width": 360, "height": 700})
    too_wide = """() => [...document.querySelectorAll("body, #design-view :is(.gallery, .bench, .settings, .top)")]
        .filter((element) => element.scrollWidth > element.clientWidth).map((element) => element.className)"""
    expect(button(page, "Start from nothing")).to_be_visible()
    assert page.evaluate(too_wide) == []
    example(page, "Maze sheets", "young-mazes")
    assert page.evaluate(too_wide) == []
    button(page, "YAML").click()
    expect(yaml_of(page)).to_be_visible()


def test_a_file_is_followed_and_neither_side_is_lost(visit, studio):
    page, text, _ = opened(visit, studio, "followed.yaml", "seed: 1  # lucky\ngrid: 3\n")
    file = studio.folder / "followed.yaml"
    file.write_text("seed: 1  # lucky\ngrid: 3\npage: A5\n")
    expect(page.locator("#design-view .size")).to_have_text("148 × 210 mm")
    button(page, "Next seed").press("Enter")
    expect(text).to_have_value(re.compile("seed: 2"))
    file.write_text("grid: 9\n")
    button(page, "Save mine over it").click()
    expect(page.locator("#design-view .state")).to_have_text("Saved")
    assert file.read_text() == "seed: 2  # lucky\ngrid: 3\npage: A5\n"
    button(page, "Open…").click()
    page.locator("#design-view .kept .take").click()
    expect(text).to_have_value("grid: 9\n")


def test_downloads_of_a_seedless_config_match_the_command_line(visit, studio, download, tmp_path):
    config = "grid: 5\nproduct: {kind: handout, count: 2}\noutput: [svg, pdf]\n"
    page, _, picture = opened(visit, studio, "seedless.yaml", config)
    first, width = picture.get_attribute("src"), picture.bounding_box()["width"]
    page.locator("#design-view .table").press("+")
    assert picture.bounding_box()["width"] > 1.3 * width
    button(page, "Next page").click()
    expect(picture).not_to_have_attribute("src", first)
    for choice in ("", "yaml"):
        page.get_by_label("What to download").select_option(choice)
        download(button(page, "Download"))
    subprocess.run([sys.executable, "-m", "tileart", "render", "seedless.yaml"], cwd=tmp_path, check=True)
    with zipfile.ZipFile(tmp_path / "seedless.zip") as archive:
        downloaded = {name: archive.read(name) for name in archive.namelist()}
    assert downloaded == {path.name: path.read_bytes() for path in (tmp_path / "outputs").glob("[!.]*")}


def test_a_heavy_page_is_previewed_as_png(studio):
    answer = studio.ask("design/preview", text="grid: {columns: 80, rows: 80}")
    assert answer["result"]["picture"].startswith("data:image/png")


@pytest.mark.quick
def test_a_maze_goes_to_play_as_it_is_pictured(visit, studio):
    page, _, _ = opened(visit, studio, "to-play.yaml", "grid: 5\ngenerator: maze\n")
    button(page, "Play it").click()
    expect(page.locator("#play-view").get_by_role("heading", name="to-play.yaml")).to_be_visible()
    page.locator("#play-view").get_by_role("button", name="Open in Design").click()
    holds(page, "seed: 1")


def test_what_is_set_aside_outlasts_undo_and_saving(visit, studio, browser):
    name = f"aside-{browser.browser_type.name}.yaml"
    page, text, _ = opened(visit, studio, name, "grid: 4\nproduct: {kind: handout, names: [Ada, Bo]}\n")
    pick(page, "product-kind", "poster")
    expect(text).not_to_have_value(re.compile("Ada"))
    pick(page, "product-kind", "handout")
    holds(page, "Ada")
    button(page, "Undo").click()
    button(page, "Save").click()
    expect(page.locator("#design-view .state")).to_have_text("Saved")
    button(page, "Open…").click()
    button(page, name).click()
    pick(page, "product-kind", "handout")
    holds(page, "names: [Ada, Bo]")
