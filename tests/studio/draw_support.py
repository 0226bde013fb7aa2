"""What the tests of the Draw view do to its page."""

import json

from playwright.sync_api import expect

from tileart.geometry.lattices import lattice_of

_PATIENCE = 90_000  # the first search may have to compile the solver
DOMINOES = [{"name": "I2", "count": None}]


def button(page, name):
    return page.locator("#draw-view").get_by_role("button", name=name, exact=True)


def press(page, *names):
    for name in names:
        button(page, name).click()


def area_says(page, text):
    expect(page.get_by_role("status", name="Area")).to_contain_text(text)


def result(page):
    return page.get_by_role("status", name="Result")


def result_says(page, text):
    expect(result(page)).to_contain_text(text, timeout=_PATIENCE)


def picture(page):
    return page.locator("#draw-view image")


def centre(page, board, cell, lattice="square"):
    """Where the server's lattice has the cell, so that a page which laid its cells otherwise would be caught."""
    point = complex(lattice_of(lattice, (60, 60)).centres[cell])
    script = "(svg, [x, y]) => { const p = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()); return [p.x, p.y] }"
    return page.get_by_role("application", name=board).locator("svg").evaluate(script, [point.real, point.imag])


def drag(page, board, start, end=None, lattice="square"):
    page.mouse.move(*centre(page, board, start, lattice))
    page.mouse.down()
    page.mouse.move(*centre(page, board, end or start, lattice))
    page.mouse.up()


def type_number(page, label, number):
    """In Firefox, Playwright's `fill` adds to a number field and does not replace it."""
    page.get_by_role("spinbutton", name=label).focus()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type(str(number))


def with_stored(page, studio, **values):
    """Loads the page again with these values under the names that release 1 used."""
    area_says(page, "in region")
    for name, value in values.items():
        pair = [f"tileart:{studio.folder}:draw.{name}", json.dumps(value)]
        page.evaluate("pair => localStorage.setItem(...pair)", pair)
    page.reload()
    area_says(page, "in region")
    return page
