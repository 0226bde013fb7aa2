"""Steps that the Design view's tests share."""

import re

import yaml
from playwright.sync_api import expect


def button(page, name):
    return page.locator("#design-view").get_by_role("button", name=name, exact=True)


def yaml_of(page):
    return page.get_by_label("Config as YAML")


def holds(page, text):
    expect(yaml_of(page)).to_have_value(re.compile(re.escape(text)))


def drawn(page):
    """Waits for the picture of the present text, and gives its address."""
    expect(page.locator("#design-view .stage")).to_have_attribute("aria-busy", "false")
    expect(page.locator("#design-fault")).to_be_empty()
    return page.get_by_alt_text("Preview").get_attribute("src")


def settings(page):
    """Waits for the picture, and gives what the YAML then says."""
    drawn(page)
    return yaml.safe_load(yaml_of(page).input_value())


def opened(visit, studio, name, text, **options):
    """Opens a new config from a folder of its own, if its name has one."""
    (studio.folder / name).parent.mkdir(exist_ok=True)
    (studio.folder / name).write_text(text)
    page = visit("design", **options)
    button(page, name).click()
    drawn(page)
    return page, yaml_of(page), page.get_by_alt_text("Preview")


def example(page, purpose, name):
    page.get_by_role("button", name=re.compile(f"^{purpose} ")).click()
    page.get_by_role("button", name=re.compile(f"^{name} ")).click()
    drawn(page)
    return page


def pick(page, setting, name):
    page.locator(f"#design-{setting}").click()
    page.get_by_role("dialog").get_by_role("button", name=name, exact=True).click()


def type_over(box, text):
    """Types key by key in place of what a box holds, and stays in it."""
    box.press("ControlOrMeta+a")
    box.press_sequentially(text)


def enter(box, text):
    """Fills a box, and leaves it."""
    box.fill(text)
    box.press("Tab")


def unfold(page, *names):
    """Opens folds, each within the one before, and gives the last."""
    within = page.locator("#design-view .settings")
    for name in names:
        summary = page.locator("xpath=./summary", has_text=re.compile(f"^{name}"))
        within = within.locator("details").filter(has=summary).first
        if within.get_attribute("open") is None:
            within.locator("summary").first.click()
    return within
