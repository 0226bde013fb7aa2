"""The controls reach every setting, with no YAML typed."""

import re

import pytest
import yaml
from playwright.sync_api import expect

from tests.studio.browsers import in_chromium_only
from tests.studio.design import button, enter, holds, opened, settings, unfold
from tileart import build_job
from tileart.config.schema import config_schema

CLICK = object()
"""In place of a value, for a control that is a button."""


pytestmark = in_chromium_only


def use(page, setting, value):
    """Gives a value to a setting's control, whatever its kind, once the folds round it are open."""
    control = page.locator(f"#design-{setting}")
    control.wait_for(state="attached")
    for fold in page.locator("details").filter(has=control).all():
        fold.evaluate("(fold) => (fold.open = true)")
    if value is CLICK:
        control.click()
    elif control.evaluate("(control) => control.matches('select')"):
        control.select_option(value)
    else:
        enter(control, value)


HANDOUT = "product: handout"
RECIPES = {
    "stars": (
        "grid: {columns: 3, lattice: 3.4.6.4}\nstyle: stars",
        {"style-angle": "60", "style-finish": "mosaic", "style-vary-angle": "radial"},
        "style: {name: stars, angle: 60, finish: mosaic, vary: {angle: radial}}",
    ),
    "knot": (
        "grid: 6\ngenerator: knot\nstyle: knot",
        {"generator-cords": "2", "style-colouring": "cord"},
        "{generator: {method: knot, cords: 2}, style: {name: knot, colouring: cord}}",
    ),
    "kolam": (
        "style: knot",
        {"style-finish": "kolam", "generator-cords": "1"},
        "{generator: {cords: 1}, style: {name: knot, finish: kolam}}",
    ),
    "one line": (
        "grid: 12\ngenerator: labyrinth",
        {"generator-density": "radial"},
        "generator: {method: labyrinth, density: radial}",
    ),
    "spelling": (
        HANDOUT,
        {
            "product-age": "6",
            "product-lesson-spell": "sun, moon",
            "product-lesson-clues-0-key": "sun",
            "product-lesson-clues-0-value": "Hot, bright.",
            "product-hide-codes": CLICK,
        },
        "product: {kind: handout, age: 6, lesson: {spell: [sun, moon], clues: {sun: 'Hot, bright.'}}, hide: [codes]}",
    ),
    "numbers": (
        HANDOUT,
        {"product-lesson-multiples": "3, 4", "product-lesson-sequence": "2, 4, 6...\n1 2 3 5 8"},
        "product: {kind: handout, lesson: {multiples: [3, 4], sequence: [[2, 4, 6, ...], [1, 2, 3, 5, 8]]}}",
    ),
    "quiz": (
        HANDOUT,
        {"product-lesson-quiz": "6 × 2 | 12\nA dog, when young | puppy | calf"},
        "product: {kind: handout, lesson: {quiz: [[6 × 2, 12], ['A dog, when young', puppy, calf]]}}",
    ),
    "board": (
        "product: board",
        {
            "product-process": "laser",
            "product-marble": "8mm",
            "product-size": "90",
            "product-lid-exactly": "3",
            "product-lid": "No",
        },
        "product: {kind: board, process: laser, marble: 8mm, size: 90, lid: false}",
    ),
    "moulds": (
        "tileset: minimal4\nproduct: {kind: sheet, process: ceramic, parts: [template]}",
        {"product-parts-mould": CLICK, "product-parts-cutter": CLICK, "product-parts-template": CLICK},
        "product: {kind: sheet, process: ceramic, parts: [mould, cutter]}",
    ),
    "boxed set": (
        "tileset: minimal4\nproduct: {kind: sheet, process: laser}",
        {"product-jigsaw": "Yes", "product-tray": "Yes", "product-tray-exactly": "2 × 2", "product-box": "Yes"},
        "product: {kind: sheet, process: laser, jigsaw: true, tray: 2 × 2, box: true}",
    ),
    "copies": (
        "tileset: wang16\nproduct: sheet",
        {"product-copies-0-key": "5", "product-copies-0-value": "3"},
        "product: {kind: sheet, copies: {5: 3}}",
    ),
    "pieces": (
        "grid: {columns: 4, rows: 2}\ngenerator: {method: polyomino, pieces: {L4: any}}",
        {
            "generator-pieces-1-key": "mine",
            "generator-pieces-1-value-shape": "##",
            "generator-pieces-1-value-count": "any",
        },
        'generator: {method: polyomino, pieces: {L4: any, mine: {count: any, shape: "##\\n"}}}',
    ),
    "formats": (
        "grid: 3\noutput: svg",
        {"output-formats-eps": CLICK, "output-formats-dxf": CLICK},
        "output: [svg, eps, dxf]",
    ),
}


@pytest.mark.parametrize("name", RECIPES)
def test_a_design_is_made_by_its_controls(visit, studio, name):
    start, steps, wanted = RECIPES[name]
    page, _, _ = opened(visit, studio, "reached.yaml", f"seed: 1\n{start}\n")
    for setting, value in steps.items():
        use(page, setting, value)
    assert settings(page) == {"seed": 1} | yaml.safe_load(start) | yaml.safe_load(wanted)


def test_the_lattices_of_polygons_are_offered_by_picture(visit, studio):
    page, _, _ = opened(visit, studio, "floors.yaml", "seed: 1\ngrid: 3\nstyle: stars\n")
    page.locator("#design-grid-lattice").click()
    for lattice in ("4.8.8", "3.6.3.6", "3.4.6.4", "3.12.12", "4.6.12", "cairo", "decagon-bowtie", "girih"):
        expect(button(page, lattice).locator("img")).to_be_visible()
    button(page, "girih").click()
    assert settings(page)["grid"]["lattice"] == "girih"


def test_silhouettes_are_gathered_from_a_menu(visit, studio):
    page, _, _ = opened(visit, studio, "shapes.yaml", "seed: 1\nproduct: {kind: handout, count: 2, age: 5}\n")
    button(page, "Several").first.click()
    for shape in ("cat", "rocket"):
        page.get_by_label("Add a shape").first.select_option(shape)
    assert settings(page)["grid"] == {"mask": ["cat", "rocket"]}


def test_a_quiz_comes_from_a_file(visit, studio):
    (studio.folder / "sums.csv").write_text("Question,Answer\n6 × 2,12\n3 + 4,7\n", encoding="utf-8")
    page, _, _ = opened(visit, studio, "sums.yaml", f"seed: 1\n{HANDOUT}\n")
    lesson = unfold(page, "Product", "Lesson")
    lesson.get_by_label("Files in this folder").select_option("sums.csv")
    assert settings(page)["product"]["lesson"] == {"quiz": "sums.csv"}
    expect(lesson.get_by_label("Sheet of questions")).to_be_visible()


def test_a_childrens_book_starts_from_the_chapters_and_pages_of_its_ages(visit, studio):
    page, text, _ = opened(visit, studio, "ages.yaml", "seed: 1\ngrid: 3\n")
    text.fill("seed: 1\nproduct: {kind: book, age: 4-6}\n")  # whose hundred pages need not be waited for
    expect(page.locator("#design-product-trim")).to_have_attribute("placeholder", "8.5 × 11 in")
    button(page, "Add a page").click()
    button(page, "Add a chapter").click()
    holds(page, "Chapter 11")
    book = build_job(yaml.safe_load(text.input_value())).options
    assert [own.kind for own in book.pages] == ["belongs-to", "certificate", "dedication"]
    assert book.chapters[1].title == "Animal friends"
    usual = build_job({"seed": 1, "product": {"kind": "book", "age": "4-6"}})
    edited = build_job(yaml.safe_load(text.input_value()))
    assert [child.options.pairs for child in edited.children[:10]] == [child.options.pairs for child in usual.children]


def test_a_cut_out_is_a_rectangle_or_a_round_hole(visit, studio):
    page, _, _ = opened(visit, studio, "wall.yaml", "seed: 1\nproduct: {kind: plan, wall: 600 x 400}\n")
    use(page, "product-wall-gap", "5")
    use(page, "product-wall-start", "centre")
    button(page, "Add a cut-out").click()
    use(page, "product-wall-cutouts-0-diameter", "28")
    wall = {"size": "600 x 400", "gap": 5, "start": "centre", "cutouts": [{"at": [100, 100], "diameter": 28}]}
    assert settings(page)["product"]["wall"] == wall
    use(page, "product-wall-cutouts-0-size", "146")
    page.keyboard.type("86")
    assert settings(page)["product"]["wall"]["cutouts"] == [{"at": [100, 100], "size": [146, 86]}]


def variants_of(schema):
    return [variant for choice in schema["anyOf"] for variant in variants_of(choice)] if "anyOf" in schema else [schema]


def settings_within(schema, path=()):
    """Every setting that has no keys of its own, with its path."""
    choices = [*variants_of(schema), *variants_of(schema.get("items", {}))]
    forms = [choice for choice in choices if "properties" in choice]
    if not forms:
        yield path, schema
    for form in forms:
        for key, setting in form["properties"].items():
            yield from settings_within(setting, (*path, key))


SHOW_IN_CONTROLS = """async (cases) => {
    const { controlFor } = await import("./design/controls/panel.js");
    const { call } = await import("./lib/api.js");
    const context = {
        catalogue: await call("design/catalogue"),
        folder: { endings: new Proxy({}, { get: () => [] }), namesOf: () => [] },
        survey: () => null,
        usualValue: () => undefined,
        whyNotApplicable: () => undefined,
    };
    return cases.flatMap(({ path, schema, value }) => {
        const control = controlFor({ id: "tried", path, schema, context, set: () => {} });
        const holder = document.createElement("div");
        holder.append(...[control.element].flat());
        control.show(value);
        const boxes = [...holder.querySelectorAll("input, textarea")];
        return boxes.flatMap((box) => [box.value, box.placeholder].map((text) => [path.join("."), text]));
    });
}"""


def samples_for(schema):
    """Nothing, and a value of each kind that would take brackets in YAML."""
    yield None
    types = schema.get("type", ())
    if "array" in types:
        is_nested = "array" in schema.get("items", {}).get("type", ()) or schema.get("control") in ("rows", "quiz")
        yield [["1", "2"], ["3", "4"]] if is_nested else ["1", "2"]
    if "object" in types:
        yield {"kind": "radial"} if schema.get("format") == "field" else {"a": "1"}


def test_no_control_shows_or_asks_for_yaml_or_a_long_decimal(visit):
    cases = [
        {"path": path, "schema": schema, "value": value}
        for path, schema in settings_within(config_schema())
        for value in samples_for(schema)
        if "type" in schema
    ]
    page = visit("design")
    shown = page.evaluate(SHOW_IN_CONTROLS, cases)
    assert len({path for path, _ in shown}) > 200
    assert [(path, text) for path, text in shown if re.search(r"^[\[{]|\[object|\.\d{5}", text)] == []
