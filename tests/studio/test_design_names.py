"""The Design view's control for a class list."""

import pytest
from playwright.sync_api import expect

from tests.products.handout.test_class_lists import GROUPS, write_xlsx
from tests.studio.design import drawn, enter, holds, opened


@pytest.mark.slow
def test_a_spreadsheet_is_chosen_and_its_sheet_and_columns_are_named(visit, studio, browser, tmp_path):
    write_xlsx(tmp_path / "groups.xlsx", {"4A": [["Cy"]], "4B": GROUPS})
    name = f"class-{browser.browser_type.name}/class.yaml"
    page, _, _ = opened(visit, studio, name, "grid: 8\nproduct: {kind: handout, names: [Ada]}\n")
    expect(page.get_by_label("Sheet", exact=True)).to_be_hidden()
    control = page.locator(".file", has=page.get_by_label("Class list file"))
    control.locator("input[type=file]").set_input_files(tmp_path / "groups.xlsx")
    expect(page.locator("#design-fault")).to_contain_text("several sheets")
    enter(page.get_by_label("Sheet", exact=True), "4B")
    holds(page, "sheet: 4B")
    drawn(page)
    enter(page.get_by_label("Column of levels or groups"), "Colour")
    expect(page.locator("#design-fault")).to_contain_text("levels: {Red: 3}")
    levels = page.locator('[data-setting="product.levels"]')
    for number, (group, level) in enumerate((("Red", "3"), ("Blue", "6")), start=1):
        enter(levels.get_by_label(f"Group {number}", exact=True), group)
        enter(levels.get_by_label(f"Level for group {number}"), level)
    holds(page, "levels: {Red: 3, Blue: 6}")
    drawn(page)
