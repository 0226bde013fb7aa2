"""Everyday steps that must lose nothing: a double click, a change of product, a name, a file that has gone."""

import pytest
from playwright.sync_api import expect

from tests.studio.browsers import in_chromium_only
from tests.studio.design import button, drawn, enter, example, holds, opened, pick, settings, unfold, yaml_of

pytestmark = in_chromium_only


def chapter_titles(page):
    return [chapter["title"] for chapter in settings(page)["product"]["chapters"]]


def test_the_usual_chapters_are_edited_with_their_titles_and_a_double_click_acts_once(visit, studio):
    config = "seed: 1\ngrid: 4\nproduct: {kind: book, words: {titles: {easy: Gently}}}\n"
    page, _, _ = opened(visit, studio, "usual.yaml", config)
    button(page, "Edit these chapters").click()
    holds(page, "chapters:")
    assert chapter_titles(page) == ["Gently", "Finding your way", "Properly lost"]
    unfold(page, "Product", "Chapter 1")
    button(page, "Remove chapter 1").dblclick(delay=100)
    assert chapter_titles(page) == ["Finding your way", "Properly lost"]
    button(page, "Add a chapter").dblclick(delay=100)
    holds(page, "Chapter 3")
    assert len(chapter_titles(page)) == 3


def test_the_second_half_of_a_double_click_does_not_fall_on_the_design(visit, studio):
    page, text, _ = opened(visit, studio, "under.yaml", "seed: 1\n")
    tile = button(page, "Tile 5").bounding_box()
    button(page, "Open…").click()
    # The button is put over the place where the tile is about to be.
    button(page, "Back to the design").evaluate(
        "(back, { x, y }) => Object.assign(back.style, { position: 'fixed', left: `${x}px`, top: `${y}px` })", tile
    )
    button(page, "Back to the design").dblclick(position={"x": 15, "y": 15})
    button(page, "Next seed").click()
    expect(text).to_have_value("seed: 2\n")


def test_a_handouts_count_and_difficulty_go_to_its_book_and_back(visit, studio):
    config = "seed: 1\ngrid: 4\nproduct: {kind: handout, count: 3, difficulty: 2..4}\n"
    page, _, _ = opened(visit, studio, "bound.yaml", config)
    pick(page, "product-kind", "book")
    holds(page, "- {count: 3, difficulty: 2..4}")
    enter(unfold(page, "Product", "Chapter 1").locator("#design-product-chapters-0-count"), "5")
    pick(page, "product-kind", "handout")
    holds(page, "kind: handout")
    assert settings(page)["product"] == {"kind": "handout", "count": 5, "difficulty": "2..4"}


def test_a_board_that_is_no_longer_cut_sets_its_kerf_aside(visit, studio):
    config = "seed: 1\ngrid: 4\nproduct: {kind: board, process: laser, lid: false, kerf: 0.2, layers: {cut: green}}\n"
    page, _, _ = opened(visit, studio, "uncut.yaml", config)
    page.locator("#design-product-process").select_option("print3d")
    expect(page.locator("#design-view .said")).to_contain_text("product.kerf, product.layers")
    assert settings(page)["product"] == {"kind": "board", "process": "print3d", "lid": False}


def test_any_name_is_a_file_beside_the_designs_pictures(visit, studio):
    home = studio.folder / "term"
    home.mkdir()
    (home / "dot.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><path d="M0 0H2V2Z"/></svg>'
    )
    page, _, _ = opened(visit, studio, "term/first.yaml", "seed: 1\ngrid: {columns: 6, mask: dot.svg}\n")
    names = {"Term 1/2 mazes": "Term 1-2 mazes.yaml", "..\\Why: 3?": "-Why- 3-.yaml", "con.yml": "con-.yml"}
    for typed, saved in names.items():
        enter(page.get_by_label("File name", exact=True), typed)
        button(page, "Save").click()
        expect(page.locator("#design-view .said")).to_have_text(f"Saved term/{saved}.")
        drawn(page)
    assert {path.name for path in home.iterdir()} == {"dot.svg", "first.yaml", *names.values()}


@pytest.mark.parametrize("is_noticed", [True, False], ids=["noticed", "unnoticed"])
def test_a_design_whose_file_has_gone_is_kept_when_another_is_opened(visit, studio, is_noticed):
    page, _, _ = opened(visit, studio, "gone.yaml", "seed: 1  # the only copy\ngrid: 3\n")
    if not is_noticed:  # a hidden tab does not watch its file
        page.evaluate("Object.defineProperty(document, 'hidden', { value: true }); null")
    (studio.folder / "gone.yaml").unlink()
    if is_noticed:
        expect(page.locator("#design-view .state")).to_contain_text("Cannot read the file")
    button(page, "Open…").click()
    example(page, "A print", "truchet")
    button(page, "Open…").click()
    page.locator("#design-view .kept .take", has_text="gone.yaml").click()
    holds(page, "# the only copy")
    button(page, "Save").click()
    expect(page.locator("#design-view .state")).to_have_text("Saved")
    assert (studio.folder / "gone.yaml").read_text() == yaml_of(page).input_value()
