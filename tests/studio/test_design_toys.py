"""A toy process and a toy product get their controls and their preview, with nothing added to the studio."""

import os

import pytest
from playwright.sync_api import expect

from tests.extending import copy_with_toys
from tests.studio.conftest import running_studio
from tests.studio.design import drawn, enter, holds, opened, pick


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    environment = os.environ | {"PYTHONPATH": str(copy_with_toys(tmp_path_factory.mktemp("toys")))}
    with running_studio(tmp_path_factory.mktemp("home"), environment) as started:
        yield started


def test_the_process_has_its_own_controls_and_no_others(visit, studio):
    page, _, _ = opened(visit, studio, "sawn.yaml", "seed: 1\nproduct: {kind: sheet, process: laser}\n")
    blade, kerf = page.locator("#design-product-blade"), page.locator("#design-product-kerf")
    expect(kerf).to_be_visible()
    expect(blade).to_have_count(0)

    page.locator("#design-product-process").select_option("fretsaw")
    expect(kerf).to_have_count(0)
    thin = drawn(page)
    enter(blade, "2")
    holds(page, "blade: 2")
    expect(page.get_by_alt_text("Preview")).not_to_have_attribute("src", thin)
    drawn(page)


def test_the_product_is_offered_and_its_controls_are_greyed_by_its_conditions(visit, studio):
    page, _, _ = opened(visit, studio, "cards.yaml", "seed: 1\ngrid: 5\n")
    pick(page, "product-kind", "postcards")
    sender, title = page.locator("#design-product-sender"), page.locator("#design-product-title")
    expect(sender).to_be_disabled()
    expect(page.get_by_text("Does not apply: there is no greeting.")).to_be_visible()

    enter(page.locator("#design-product-greeting"), "Hello")
    expect(sender).to_be_enabled()
    expect(title).to_be_disabled()
    holds(page, "greeting: Hello")
    drawn(page)
