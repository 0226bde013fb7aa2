import re
import subprocess
import sys
import zipfile

import pytest

expect = pytest.importorskip("playwright.sync_api").expect
SLOW = {"timeout": 30_000}


def button(page, name):
    return page.locator("#design-view").get_by_role("button", name=name, exact=True)


def opened(visit, studio, name, text, **options):
    (studio.folder / name).write_text(text)
    page = visit("design", **options)
    button(page, name).click()
    picture = page.get_by_alt_text("Preview")
    expect(picture).to_be_visible(**SLOW)
    return page, page.get_by_label("Config as YAML"), picture


def test_controls_tiles_and_yaml_stay_in_step(visit):
    page = visit("design", has_touch=True, viewport={"width": 820, "height": 1180})
    page.get_by_role("button", name=re.compile("^wang16 ")).tap()
    text, picture = page.get_by_label("Config as YAML"), page.get_by_alt_text("Preview")
    button(page, "Tile 5").tap(**SLOW)
    button(page, "Weight").tap()
    button(page, "Tile 3").tap()
    button(page, "Next seed").tap()
    button(page, "Next seed").tap()
    expect(text).to_have_value(re.compile(r"seed: 5\ntileset: \{name: wang16, exclude: \[5\], weights: \{3: 2\}\}"))
    expect(button(page, "Tile 5")).to_have_attribute("aria-pressed", "false", **SLOW)
    button(page, "plum").tap()
    expect(text).to_have_value(re.compile("palette: plum +# or your own"))

    text.fill("grid: 4\nstyle: {name: wedges, gap: 0.1}\nproduct: {title: <img src=x>}\n")
    expect(page.get_by_label("Columns", exact=True)).to_have_value("4")
    page.locator("#design-style-name").select_option("pipes")
    expect(text).to_have_value(re.compile(r"style: \{name: pipes\}"))
    expect(page.get_by_label("Picture", exact=True).last).to_have_attribute("aria-busy", "false", **SLOW)
    good = picture.get_attribute("src")
    text.press("Control+End")
    text.press_sequentially("page: <b>")
    expect(page.locator("#design-fault")).to_contain_text(re.compile("Line 4.*'<b>'"), **SLOW)
    expect(page.locator(".lines .faulty")).to_have_text("page: <b>")
    assert picture.get_attribute("src") == good
    page.reload()
    expect(text).to_have_value(re.compile("page: <b>$"))


def test_a_file_is_followed_and_neither_side_is_lost(visit, studio):
    page, text, _ = opened(visit, studio, "followed.yaml", "seed: 1  # lucky\ngrid: 3\n")
    file = studio.folder / "followed.yaml"
    file.write_text("seed: 1  # lucky\ngrid: 3\npage: A5\n")
    expect(page.locator("#design-view .size")).to_have_text("148 × 210 mm", **SLOW)
    button(page, "Next seed").press("Enter")
    expect(text).to_have_value(re.compile("seed: 2"))
    file.write_text("grid: 9\n")
    button(page, "Save mine over it").click()
    expect(page.locator("#design-view .state")).to_have_text("Saved")
    assert file.read_text() == "seed: 2  # lucky\ngrid: 3\npage: A5\n"
    button(page, "Open…").click()
    page.get_by_title("grid: 9").click()
    expect(text).to_have_value("grid: 9\n")


def test_downloads_of_a_seedless_config_match_the_command_line(visit, studio, download, tmp_path):
    config = "grid: 5\nproduct: {kind: handout, count: 2}\noutput: [svg, pdf]\n"
    page, _, picture = opened(visit, studio, "seedless.yaml", config)
    first, width = picture.get_attribute("src"), picture.bounding_box()["width"]
    page.locator("#design-view .table").press("+")
    assert picture.bounding_box()["width"] > 1.3 * width
    button(page, "Next page").click()
    expect(picture).not_to_have_attribute("src", first, **SLOW)
    for choice in ("", "yaml"):
        page.get_by_label("What to download").select_option(choice)
        download(button(page, "Download"))
    subprocess.run([sys.executable, "-m", "tileart", "render", "seedless.yaml"], cwd=tmp_path, check=True)
    with zipfile.ZipFile(tmp_path / "seedless.zip") as archive:
        downloaded = {name: archive.read(name) for name in archive.namelist()}
    assert downloaded == {path.name: path.read_bytes() for path in (tmp_path / "outputs").iterdir()}


def test_a_heavy_page_is_previewed_as_png(studio):
    answer = studio.ask("design/preview", text="grid: {columns: 80, rows: 80}")
    assert answer["result"]["picture"].startswith("data:image/png")
