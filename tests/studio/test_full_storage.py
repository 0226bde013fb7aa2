"""No work is lost when the browser's storage is full, and a backup carries it elsewhere."""

import pytest
from playwright.sync_api import expect

from tests.studio import test_play as play
from tests.studio.draw_support import area_says, button, drag, press

_FILL = """(name) => {
    for (let size = 2 ** 22, key = 0; size >= 1; key++) {
        try { window[name][`filler${key}`] = "x".repeat(size) } catch { size /= 2 }
    }
}"""
_MAKE_ROOM = (
    "() => Object.keys(localStorage).forEach((key) => key.startsWith('filler') && localStorage.removeItem(key))"
)
_STORE = "(await import(new URL('lib/store.js', location))).workStore('design.draft')"


@pytest.fixture
def page(visit):
    """The Draw view, with one earlier drawing of 61 cells, and then no room for more."""
    page = visit("draw")
    drag(page, "Region", (0, 0))
    area_says(page, "61 in region")
    page.evaluate(_FILL, "localStorage")
    return page


def warning(page):
    return page.get_by_role("alert").filter(has_text="no room")


def shelved_drawings(page):
    page.get_by_role("button", name="Other drawings").click()
    return page.get_by_role("dialog", name="Other drawings").locator(".take b")


def test_drawings_wait_in_the_tab_until_there_is_room(page, visit):
    press(page, "New drawing", "Ring")
    expect(warning(page)).to_be_visible()
    page.get_by_role("button", name="Not now").click()
    press(page, "Heart")
    expect(warning(page)).to_be_hidden()
    press(page, "New drawing", "Fill")
    page.reload()
    area_says(page, "96 in region")
    expect(warning(page)).to_be_visible()
    expect(shelved_drawings(page)).to_have_text(["90 squares", "61 squares"])

    other_tab = visit("draw", beside=page)
    area_says(other_tab, "61 in region")
    other_tab.evaluate(_MAKE_ROOM)
    expect(warning(page)).to_be_hidden()
    expect(shelved_drawings(other_tab)).to_have_text(["96 squares", "90 squares"])


def test_a_change_that_waits_does_not_overwrite_another_tabs(page, visit):
    press(page, "Ring")
    expect(warning(page)).to_be_visible()
    other_tab = visit("draw", beside=page)
    drag(other_tab, "Region", (0, 1))
    area_says(other_tab, "62 in region")
    other_tab.evaluate(_MAKE_ROOM)
    expect(warning(page)).to_be_hidden()
    expect(shelved_drawings(other_tab)).to_have_text(["240 squares"])
    other_tab.reload()
    area_says(other_tab, "62 in region")


def test_undo_gives_up_its_room_to_the_work_itself(page):
    for name in ("Ring", "Fill", "Clear", "Fill", "Clear", "Heart", "Window", "Rectangle"):
        press(page, name)
    page.evaluate(_FILL, "sessionStorage")
    press(page, "Ring")
    page.reload()
    area_says(page, "240 in region")


def test_games_and_drafts_are_kept_too(page):
    for text in ("seed: 1", "seed: 2"):
        script = f"async (text) => {{ const store = {_STORE}; store.release(); store.set({{text, path: 'a.yaml'}}) }}"
        page.evaluate(script, text)
    page.get_by_role("link", name="Play").click()
    play.press(page, "Sixteen pipes")
    play.press(page, "Hint")
    play.counts(page, "1 of 16 laid")
    play.press(page, "Games")
    page.reload()
    expect(play.part(page, ".shelf b")).to_have_text(["Sixteen pipes · 1 of 16"])
    assert page.evaluate(f"async () => {_STORE}.others().map((entry) => entry.value.text)") == ["seed: 1"]


def test_a_backup_saves_what_no_storage_has_room_for(page, visit, download, tmp_path):
    page.evaluate("() => sessionStorage.clear()")
    page.evaluate(_FILL, "sessionStorage")
    press(page, "New drawing", "Ring")
    backup = download(warning(page).get_by_role("button", name="Download a backup"))
    expect(warning(page)).to_be_hidden()

    elsewhere = visit("draw")
    press(elsewhere, "Heart")
    elsewhere.get_by_role("button", name="Backup").click()
    dialog = elsewhere.get_by_role("dialog", name="Backup")
    (other_file := tmp_path / "other.json").write_text("[1]")
    for file, outcome in ((other_file, "not a backup"), (backup, "Restored"), (backup, "here already")):
        dialog.locator("input").set_input_files(file)
        expect(dialog).to_contain_text(outcome)
    dialog.get_by_role("button", name="Close").click()
    area_says(elsewhere, "90 in region")
    expect(button(elsewhere, "Other drawings 2")).to_be_visible()
    expect(shelved_drawings(elsewhere)).to_have_text(["240 squares", "61 squares"])
