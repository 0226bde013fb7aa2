"""Typing in a control: the design follows each key, and nothing typed is lost."""

import pytest
from playwright.sync_api import expect

from tests.studio.design import button, drawn, holds, opened, type_over, yaml_of

POSTER = "seed: 1\ngrid: {columns: 6, mask: {text: O, invert: true}}\nproduct: {title: Old}\n"
HANDOUT = "seed: 1\ngrid: 4\nproduct: {kind: handout, names: [Ada]}\n"
PLAN = "seed: 1\nproduct: plan\n"


@pytest.mark.parametrize(
    ("config", "typings"),
    [
        (POSTER, [("grid-columns", "12", "columns: 12"), ("grid-mask-text", "Hi", "{text: Hi, invert: true}")]),
        (HANDOUT, [("product-names", "Bo\nCy", "[Bo, Cy]"), ("product-days", "Mon, Tue", "days: [Mon, Tue]")]),
        (PLAN, [("product-wall-size", "400", "size: [400, 400]"), ("product-grout", "2mm", "grout: 2mm")]),
    ],
    ids=["poster", "handout", "plan"],
)
def test_the_picture_follows_typing_and_a_reload_keeps_it(visit, studio, config, typings):
    page, _, picture = opened(visit, studio, "typed.yaml", config)
    for setting, text, written in typings:
        before = drawn(page)
        box = page.locator(f"#design-{setting}")
        type_over(box, text)
        expect(picture).not_to_have_attribute("src", before)
        holds(page, written)
        expect(box).to_be_focused()
    page.reload()
    expect(box).to_have_value(text)


def test_what_is_typed_while_the_studio_is_stopped_outlasts_a_reload(visit, studio):
    page, _, _ = opened(visit, studio, "stopped.yaml", POSTER)
    page.evaluate("window.fetch = () => Promise.reject(new TypeError('stopped')); null")
    type_over(page.locator("#design-product-title"), "New")
    type_over(page.locator("#design-grid-mask-text"), "Hi")
    page.locator("#design-grid-mask-crop").select_option("No")
    type_over(page.get_by_label("File name", exact=True), "renamed")
    expect(page.locator("#trouble")).to_contain_text("not running")
    expect(page.locator("#design-product-title")).to_have_value("New")
    page.reload()
    holds(page, "{text: Hi, invert: true, crop: false}}\nproduct: {title: New}")
    expect(page.get_by_label("File name", exact=True)).to_have_value("renamed.yaml")

    page.evaluate("window.working = fetch; window.fetch = () => Promise.reject(new TypeError('stopped')); null")
    type_over(page.locator("#design-product-title"), "Newer")
    expect(page.locator("#trouble")).to_contain_text("not running")
    page.evaluate("window.fetch = working; null")
    holds(page, "title: Newer")


def test_a_slip_is_an_error_and_one_undo_takes_back_the_spell(visit, studio):
    config = "seed: 1\ngrid:\n  columns: 6  # across\n  rows: 4\n"
    page, text, _ = opened(visit, studio, "slip.yaml", config)
    columns = page.get_by_label("Columns", exact=True)
    columns.clear()
    expect(text).not_to_have_value(config)
    columns.press_sequentially("12e")
    columns.press("Tab")
    expect(text).to_have_value(config.replace("6", "12e"))
    expect(page.locator("#design-fault")).to_contain_text("12e")
    button(page, "Undo").click()
    expect(text).to_have_value(config)
    columns.press("ArrowUp")
    holds(page, "columns: 7")


def test_comments_stay_with_their_pupils_while_the_list_is_retyped(visit, studio):
    config = "seed: 1\ngrid: 4\nproduct:\n  kind: handout\n  names:\n{}"
    pupils = "    - Ada  # large print\n    - Bruno  # left-handed\n"
    page, _, _ = opened(visit, studio, "pupils.yaml", config.format(pupils))
    names = page.get_by_label("Names", exact=True)
    type_over(names, "Zoe\nAda\nBruno\nYan, 7")
    expect(yaml_of(page)).to_have_value(config.format(f"    - Zoe\n{pupils}    - {{name: Yan, level: 7}}\n"))
